"""What commands share: their options, and printing in which users' text stays text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from nomictool import times
from nomictool.files.text import clean
from nomictool.problems import Problem

# Characters with which a name could move a terminal's cursor or reorder its line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_OUTCOMES = dict.fromkeys(("adopted", "passed", "true"), True) | dict.fromkeys(
    ("rejected", "failed", "false"), False
)


def game_path() -> Path:
    """The folder that -C names, or the current one."""
    path: Path = click.get_current_context().find_root().obj
    return path


def printable(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def show(text: str = "", **style: Any) -> None:
    """A line of the result. `style` is click's, and is used only on a terminal."""
    click.echo(styled(text, **style))


def styled(text: str, **style: Any) -> str:
    return click.style(printable(text), **style) if style else printable(text)


def show_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    click.echo(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def tell(text: str) -> None:
    """A line that is no part of the result."""
    click.echo(printable(text), err=True)


def warn(problems: Iterable[Problem | str]) -> None:
    for problem in problems:
        click.echo(f"{styled('warning:', fg='yellow')} {styled(str(problem))}", err=True)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def notes_to_do(notes: Iterable[str], proposal: str) -> str:
    """Orders in play, in full, as nothing but the keeper carries them out."""
    lines = ["  - " + note.strip().replace("\n", "\n    ") for note in notes]
    return "\n".join([f"Left for the keeper to do, from {proposal}:", *lines])


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


class _Time(click.ParamType[datetime]):
    name = "time"

    def convert(self, value: Any, param: Any, ctx: click.Context | None) -> datetime:
        try:
            return times.parse_time(value)
        except ValueError as error:
            self.fail(f"{printable(str(error))}. {times.REMEDY}", param, ctx)


def _note_json(ctx: click.Context, param: click.Parameter, value: bool) -> bool:
    ctx.meta["json"] = value
    return value


def _read_outcomes(ctx: click.Context, param: click.Parameter, given: Any) -> dict[str, bool]:
    from nomictool.history.proposals import proposal_id

    outcomes: dict[str, bool] = {}
    for pair in given:
        name, _, word = pair.lower().rpartition("=")
        if not name or word not in _OUTCOMES:
            raise click.BadParameter("write it as p7=adopted or p7=rejected")
        if outcomes.setdefault(proposal_id(name), _OUTCOMES[word]) != _OUTCOMES[word]:
            raise click.BadParameter(f"{printable(name)} cannot be both adopted and rejected")
    return outcomes


def _read_reason(ctx: click.Context, param: click.Parameter, given: str) -> str:
    if not given.strip():
        raise click.BadParameter("give a reason")
    return reason(given)


def reason(typed: str) -> str:
    return printable(" ".join(clean(typed).split()))


TIME = _Time()
FILE = click.Path(path_type=Path)

json_option = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, callback=_note_json, help="Print JSON."
)
assume_option = click.option(
    "--assume",
    metavar="ID=OUTCOME",
    multiple=True,
    callback=_read_outcomes,
    help="Take a proposal as adopted or rejected, or a condition as true or false.",
)
why_option = click.option(
    "--why", metavar="REASON", required=True, callback=_read_reason, help="For the record."
)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what would change, and change nothing."
)
