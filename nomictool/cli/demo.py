"""The `demo` command."""

from __future__ import annotations

import shlex
import tempfile
from pathlib import Path

import click

from nomictool.cli.audit import show_audit
from nomictool.cli.common import FILE, game_path, show
from nomictool.cli.outcome import show_outcome


@click.command("demo")
@click.argument("folder", metavar="[DIR]", type=FILE, required=False)
def demo_command(folder: Path | None) -> None:
    """See the whole job: apply a proposal, audit play and publish.

    It works in a new folder, by default a temporary one.

    \b
    Example:
      nomictool demo my-demo
    """
    from nomictool.keeper.demo import PLAY, SITE, WIKI, run_demo

    root = game_path() / folder if folder else Path(tempfile.mkdtemp(prefix="nomictool-demo-"))
    demo = run_demo(root)
    _heading(f'1. Start from "{demo.starter}", and apply the waiting proposal')
    show_outcome(demo.applied)
    _heading("\n2. Add some play, and audit it")
    show_audit(demo.audit)
    _heading(f"\n3. Look around in {root}")
    for path, what in (
        ("ruleset/", "the rules with their mechanics, and each version"),
        ("proposals/", "the proposals, as steps"),
        (PLAY, "the play that was added"),
        (WIKI, "the rules as MediaWiki text"),
        (f"{SITE}/index.html", "the players' site: open it in a browser"),
    ):
        show(f"  {path:28}{what}")
    _heading("\nTry next")
    show(f"  cd {shlex.quote(str(root))}")
    for command in demo.next_commands:
        show(f"  nomictool {command}")


def _heading(text: str) -> None:
    show(text, bold=True, fg="cyan")
