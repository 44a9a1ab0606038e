"""How a job's result is printed: as lines, tables or JSON, in which users' text stays text."""

from __future__ import annotations

import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nomictool.arguments import CONTROL, escaped_controls
from nomictool.game import Game
from nomictool.game.base import Json
from nomictool.problems import Problem
from nomictool.rulebook.words import counted as counted
from nomictool.rulebook.words import padded, width_of

if TYPE_CHECKING:
    from nomictool.keeper.rules.plan import Made, Outcome
    from nomictool.publish.tables import Table
    from nomictool.rulebook.redline import Changed, ChangedField

_MARKS = {"removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}
_CONTEXT = 12  # words kept on each side of a change
_WIDEST, _NARROWEST = 60, 4  # for a column
_PIPED = 160  # the width where there is no terminal


def game(show: Callable[[Any], object] | None = None) -> Game:
    """The game that -C names. Its methods print their JSON, or else give their result to `show`."""
    return game_class(show or show_outcome)(game_path())


def game_class(show: Callable[[Any], object]) -> type[Game]:
    class Printing(Game):
        def _done(
            self,
            result: Any,
            data: Json | None = None,
            *,
            warnings: Iterable[Problem | str] | None = None,
            problems: Iterable[Problem] = (),
            found: bool = False,
        ) -> Json:
            show_json(result.as_json() if data is None else data) if wants_json() else show(result)
            warn(getattr(result, "warnings", ()) if warnings is None else warnings)
            for problem in problems:
                tell(str(problem))
            return sys.exit(1) if found else {}

        def _written(self, text: str, warnings: Iterable[Problem | str]) -> str:
            click.echo(text, nl=False)
            warn(warnings)
            return text

    return Printing


def game_path() -> Path:
    """The folder that -C names, or the current one."""
    path: Path = click.get_current_context().find_root().obj
    return path


def show(text: str = "", **style: Any) -> None:
    """A line of the result. `style` is click's, and is used only on a terminal."""
    click.echo(styled(text, **style))


def show_list(title: str, lines: Sequence[object]) -> None:
    """Lines under their title, or nothing if there are none."""
    if lines:
        show(f"{title}:", bold=True)
    for line in lines:
        show(f"  {line}")


def styled(text: str, **style: Any) -> str:
    return click.style(escaped_controls(text), **style) if style else escaped_controls(text)


def show_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    click.echo(CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def tell(text: str) -> None:
    """A line that is no part of the result."""
    click.echo(escaped_controls(text), err=True)


def warn(problems: Iterable[Problem | str]) -> None:
    for problem in problems:
        click.echo(f"{styled('warning:', fg='yellow')} {styled(str(problem))}", err=True)


def notes_to_do(notes: Iterable[str], proposal: str) -> str:
    """Orders in play, in full, as nothing but the keeper carries them out."""
    lines = ["  - " + note.strip().replace("\n", "\n    ") for note in notes]
    return "\n".join([f"Left for the keeper to do, from {proposal}:", *lines])


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def show_redline(changes: Sequence[Changed]) -> None:
    """Removed words are red and in [- -], added ones green and in {+ +}."""
    for changed in changes:
        title = f" ({changed.title})" if changed.title and changed.title not in changed.ref else ""
        show(f"\n{changed.kind} {changed.ref}{title}: {changed.change}", bold=True)
        for field in changed.fields:
            marked = _marked(field)
            if "\n" in marked or len(click.unstyle(marked)) > 70:
                show(f"  {field.name}:", dim=True)
                click.echo(textwrap.indent(marked, "    "))
            else:
                click.echo(f"  {styled(field.name + ':', dim=True)} {marked}")


def _marked(field: ChangedField) -> str:
    from nomictool.rulebook.redline import abridged

    gap, keep = ("\n", 3) if field.code else (" ", _CONTEXT)
    pieces = []
    for index, run in enumerate(field.runs):
        if run.kind in _MARKS:
            opening, closing, colour = _MARKS[run.kind]
            lines = f"{opening}{run.text}{closing}".split("\n")
            pieces.append("\n".join(styled(line, fg=colour) if line else "" for line in lines))
        else:
            near = abridged(
                run.text.split(gap), keep, "…", index == 0, index == len(field.runs) - 1
            )
            pieces.append(escaped_controls(gap.join(near)))
    return "".join(pieces)


def show_outcome(outcome: Outcome) -> None:
    """With no commit it was a dry run, and the redline is shown too."""
    for made in outcome.made:
        _show_made(made)
    for line in outcome.said:
        show(line)
    for made in outcome.made:
        if made.amended and not made.redoes and made.amended.notes:
            show(f"\n{notes_to_do(made.amended.notes, made.version.proposal or '')}")
    if not outcome.commits:
        from nomictool.rulebook.redline import redline

        show_redline(redline(outcome.before, outcome.after))
        show("\nThis was a dry run: nothing was changed.")


def _show_made(made: Made) -> None:
    again = f", in place of version {made.redoes.number}" if made.redoes else ""
    show(f"Version {made.version.number}: {made.version.summary}{again}", bold=True)
    if made.amended and not made.redoes:
        for step in made.amended.steps:
            show(f"{step.number:>4}. {step.summary}", **({"dim": True} if step.skipped else {}))


def show_tables(tables: Iterable[Table]) -> None:
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED
    for number, table in enumerate(tables):
        show(("\n" if number else "") + table.title, bold=True)
        click.echo("\n".join(drawn(table, room)) if table.rows else "  (none)")


def drawn(table: Table, room: int) -> Iterator[str]:
    head = [table.columns] if any(table.columns) else []
    rows = [[escaped_controls(cell).expandtabs(4) for cell in row] for row in (*head, *table.rows)]
    widths = [min(max(map(width_of, column)), _WIDEST) or 1 for column in zip(*rows, strict=True)]
    while sum(widths) + 3 * len(widths) + 1 > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1

    def rule(left: str, between: str, right: str) -> str:
        return left + between.join("─" * (width + 2) for width in widths) + right

    yield rule("┌", "┬", "┐")
    for number, row in enumerate(rows):
        if number and (table.board or number == len(head)):
            yield rule("├", "┼", "┤")
        for line in zip_longest(*map(_folded, row, widths), fillvalue=""):
            yield f"│ {' │ '.join(map(padded, line, widths))} │"
    yield rule("└", "┴", "┘")


def _folded(text: str, width: int) -> Sequence[str]:
    if "\n" in text:
        return [line for part in text.split("\n") for line in _folded(part, width)]
    lines = []
    while width_of(text) > width:
        end = width
        while end > 1 and width_of(text[:end]) > width:
            end -= 1
        space = text.rfind(" ", 1, end + 1)
        lines.append(text[: space if space > 0 else end])
        text = text[space + 1 if space > 0 else end :]
    return [*lines, text]
