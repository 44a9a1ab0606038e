"""Tables in boxes, folded to the terminal's width."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from nomictool.arguments import escaped_controls
from nomictool.cli.output import show
from nomictool.rulebook.words import padded, width_of

if TYPE_CHECKING:
    from nomictool.publish.tables import Table

_WIDEST, _NARROWEST = 60, 4  # for a column
_PIPED = 160  # the width where there is no terminal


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
