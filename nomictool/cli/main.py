"""The `nomictool` command: its table of commands, and how it starts, fails and ends."""

from __future__ import annotations

import atexit
import gc
import importlib
import io
import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from nomictool import progress
from nomictool.cli import output
from nomictool.problems import NomicError, NomicWarning, Problem, Refusal, did_you_mean

MEMORY = 4 << 30  # bytes

# By job: each command, and the module of this package that holds it.
COMMANDS: dict[str, dict[str, str]] = {
    "Start a game": {
        "demo": "start",
        "init": "start",
        "import": "start",
    },
    "Change the rules": {
        "propose": "proposals",
        "mend": "proposals",
        "proposals": "proposals",
        "resolve": "proposals",
        "apply": "rules",
        "correct": "rules",
        "revoke": "rules",
        "reapply": "rules",
        "reconcile": "rules",
        "amend": "rules",
    },
    "Look back and ahead": {
        "whatif": "rules",
        "log": "history",
        "show": "history",
        "diff": "history",
        "blame": "history",
        "search": "history",
        "compare": "publish",
    },
    "Keep the play": {
        "record": "play",
        "read": "mail",
        "actions": "play",
        "load-balances": "play",
        "audit": "play",
        "state": "play",
        "moves": "selfplay",
        "play": "selfplay",
        "simulate": "selfplay",
    },
    "Have the last word": {
        "void": "overrule",
        "uphold": "overrule",
        "set": "overrule",
        "assert": "overrule",
    },
    "Check the rules": {
        "lint": "checks",
        "silence": "checks",
        "test": "checks",
        "confirm": "rules",
        "enforce": "rules",
    },
    "Publish": {
        "render": "publish",
        "report": "publish",
        "publish": "publish",
        "site": "publish",
    },
}


class _Commands(click.Group):
    """Imports a command's module only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for job in COMMANDS.values() for name in job]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for job in COMMANDS.values():
            if cmd_name in job:
                found = vars(importlib.import_module(f"nomictool.cli.{job[cmd_name]}")).values()
                return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            hint = did_you_mean(cmd_name, self.list_commands(ctx))
            ctx.fail(f'There is no command "{cmd_name}". {hint}'.strip())
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for title, job in COMMANDS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in job))
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{c.name:{width}}", c.get_short_help_str(90)) for c in commands]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("default", NomicWarning)
                warnings.showwarning = lambda said, *_: output.warn([str(said)])
                return super().invoke(ctx)
        except NomicError as error:
            _stop(error.problems, 1 if isinstance(error, Refusal) else 2)
        except MemoryError:
            remedy = "Look for a huge file, or for mechanics that make the state grow and grow."
            _stop([Problem("the command ran out of memory", remedy=remedy)], 2)
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            remedy = "Check the path, its permissions and the room on its disk."
            _stop([Problem(cause, error.filename and str(error.filename), remedy=remedy)], 2)


def _stop(problems: Any, status: int) -> None:
    for problem in problems:
        output.tell(str(problem))
    if output.wants_json():
        with suppress(OSError):  # stdout may be what failed
            output.show_json({"problems": [problem.as_json() for problem in problems]})
    sys.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "game",
    metavar="GAME",
    type=click.Path(path_type=Path),
    default=".",
    help="The game's folder, if it is not the current one.",
)
@click.version_option(package_name="nomictool")
def nomictool(game: Path) -> None:
    """Keep a nomic: apply proposals, publish the rules and audit play.

    Exit status: 0 done or nothing found, 1 refused or something found, 2 unusable input.

    \b
    Example:
      nomictool demo my-game
      nomictool -C my-game audit
    """
    click.get_current_context().obj = game


def main() -> None:
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    _cap_memory()
    # A command makes few cycles, and looking for them costs a tenth of a short one.
    gc.set_threshold(100_000, 20, 100)
    status: list[Any] = []
    atexit.register(_leave, status)  # before any other, and so it runs last
    progress.wanted.set(sys.stderr.isatty())
    try:
        # On Windows, click would take "*" and "$" in a player's text for files and variables.
        nomictool(prog_name="nomictool", windows_expand_args=False)
    except SystemExit as stop:
        status.append(stop.code)
        raise


def _leave(status: list[Any]) -> None:
    """End without freeing every object in turn, which takes a twentieth of a command."""
    if status and type(status[0]) is int:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):  # each line was flushed, so a failure has been reported
                stream.flush()
        os._exit(status[0])


def _cap_memory() -> None:
    """In case mechanics grow the state for ever. Only on Linux, and `ulimit -d` overrides it."""
    # yaml-rs would reserve a gigabyte on import, and leave little under a low cap.
    os.environ.setdefault("MIMALLOC_ARENA_RESERVE", "64MiB")
    os.environ.setdefault("MIMALLOC_ALLOW_THP", "0")  # its huge pages hold 13 MB for nothing
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, hard))
