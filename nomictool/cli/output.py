"""What several commands print alike: an outcome, a redline and a table."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from nomictool.cli.options import notes_to_do, printable, show, show_json, styled, wants_json, warn
from nomictool.keeper.rules.plan import Made, Outcome

if TYPE_CHECKING:
    from nomictool.publish.tables import Table

_WIDEST, _NARROWEST = 60, 4  # for a column


def show_tables(tables: Iterable[Table]) -> None:
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for number, table in enumerate(tables):
        show(("\n" if number else "") + table.title, bold=True)
        click.echo("\n".join(drawn(table, room)) if table.rows else "  (none)")


def drawn(table: Table, room: int) -> Iterator[str]:
    head = [table.columns] if any(table.columns) else []
    rows = [[printable(cell).expandtabs(4) for cell in row] for row in (*head, *table.rows)]
    widths = [min(max(map(_width, column)), _WIDEST) or 1 for column in zip(*rows, strict=True)]
    while sum(widths) + 3 * len(widths) + 1 > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1

    def rule(left: str, between: str, right: str) -> str:
        return left + between.join("─" * (width + 2) for width in widths) + right

    yield rule("┌", "┬", "┐")
    for number, row in enumerate(rows):
        if number and (table.board or number == len(head)):
            yield rule("├", "┼", "┤")
        for line in zip_longest(*map(_folded, row, widths), fillvalue=""):
            yield f"│ {' │ '.join(map(_padded, line, widths))} │"
    yield rule("└", "┴", "┘")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _folded(text: str, width: int) -> Sequence[str]:
    if "\n" in text:
        return [line for part in text.split("\n") for line in _folded(part, width)]
    lines = []
    while _width(text) > width:
        end = width
        while end > 1 and _width(text[:end]) > width:
            end -= 1
        space = text.rfind(" ", 1, end + 1)
        lines.append(text[: space if space > 0 else end])
        text = text[space + 1 if space > 0 else end :]
    return [*lines, text]


if TYPE_CHECKING:
    from nomictool.rulebook.redline import Changed, Field

_MARKS = {"removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}
_CONTEXT = 12  # words kept on each side of a change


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


def _marked(field: Field) -> str:
    pieces = []
    for index, run in enumerate(field.runs):
        if run.kind in _MARKS:
            opening, closing, colour = _MARKS[run.kind]
            lines = f"{opening}{run.text}{closing}".split("\n")
            pieces.append("\n".join(styled(line, fg=colour) if line else "" for line in lines))
        else:
            first, last = index == 0, index == len(field.runs) - 1
            pieces.append(printable(_shortened(run.text, field.code, first, last)))
    return "".join(pieces)


def _shortened(text: str, code: bool, first: bool, last: bool) -> str:
    """Unchanged text, cut down to what stands next to a change."""
    gap, keep = ("\n", 3) if code else (" ", _CONTEXT)
    parts = text.split(gap)
    head, tail = [] if first else parts[:keep], [] if last else parts[-keep:]
    if len(parts) <= len(head) + len(tail) + keep:
        return text
    return gap.join([*head, "…", *tail])


drop_option = click.option(
    "--drop",
    metavar="VERSION",
    type=int,
    multiple=True,
    help="Leave out a later correction that would no longer apply.",
)


def show_outcome(outcome: Outcome) -> None:
    """With no commit it was a dry run, and the redline is shown too."""
    if wants_json():
        show_json(outcome.as_json())
    else:
        for made in outcome.made:
            _show_made(made)
        for made in outcome.made:
            if made.amended and not made.redoes and made.amended.notes:
                show(f"\n{notes_to_do(made.amended.notes, made.version.proposal or '')}")
        if not outcome.commits:
            from nomictool.cli.output import show_redline
            from nomictool.rulebook.redline import redline

            show_redline(redline(outcome.before, outcome.after))
            show("\nThis was a dry run: nothing was changed.")
    warn(outcome.warnings)


def _show_made(made: Made) -> None:
    again = f", in place of version {made.redoes.number}" if made.redoes else ""
    show(f"Version {made.version.number}: {made.version.summary}{again}", bold=True)
    if made.amended and not made.redoes:
        for step in made.amended.steps:
            show(f"{step.number:>4}. {step.summary}", **({"dim": True} if step.skipped else {}))
