"""Wrapped plain text, for mailing lists. Only headings and labels start in the first column."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from nomictool.publish.blocks import ITEM, Heading, Paragraph
from nomictool.publish.dialects.base import Dialect, Links, no_links, one_line, printable
from nomictool.publish.tables import Table
from nomictool.rulebook.words import padded, width_of

WIDTH = 72
INDENT = "    "
_NARROWEST = 28  # for a column that wraps


def wrap(text: str, first: str = "", rest: str = INDENT) -> str:
    """A word that is too long for a line, such as an address, stays whole."""
    if len(first + text) <= WIDTH:
        return (first + text).rstrip()
    wrapper = textwrap.TextWrapper(WIDTH, first, rest, expand_tabs=False, replace_whitespace=False)
    wrapper.break_long_words = wrapper.break_on_hyphens = False
    return wrapper.fill(text)


class Text(Dialect):
    name = "text"
    line_break = "\n"
    cell_break = " "
    bullet = ""
    strong = ""
    opening = re.compile(r"(?!)")

    def words(self, text: str) -> str:
        return text

    def comment(self, text: str) -> str:
        return ""

    def heading(self, level: int, text: str, *anchors: str) -> str:
        title = one_line(text).strip()
        if level == 1:
            return f"{title}\n{'=' * WIDTH}"
        return f"{'=' * WIDTH}\n{title}" if level == 2 else f"{'-' * WIDTH}\n{title}"

    def link(self, target: str, label: str) -> str:
        return one_line(label)

    def item(self, text: str, links: Links = no_links) -> str:
        return wrap(one_line(text), "", "  ")

    def sub_heading(self, level: int, heading: Heading) -> str:
        return INDENT + heading.typed

    def paragraph(self, paragraph: Paragraph, links: Links) -> str:
        return "\n".join(map(self._wrapped, paragraph.lines))

    def _wrapped(self, line: str) -> str:
        if all(len(INDENT + part) <= WIDTH for part in line.split("\n")):
            return textwrap.indent(line, INDENT)
        words = line.lstrip()
        margin = INDENT + line[: len(line) - len(words)]
        marker = ITEM.match(words)
        hanging = margin + " " * (marker.end() if marker else 0)
        return wrap(words.replace("\n", " "), margin, hanging)

    def table(self, table: Table) -> str:
        """The last column wraps. Wide ones that leave it no room go under each row."""
        head, *rows = ([printable(c).strip() for c in row] for row in (table.columns, *table.rows))
        widths = _fitted([head, *rows])
        *fixed, last = widths

        def aligned(row: Sequence[str]) -> list[str]:
            lead = "".join(f"  {padded(one_line(row[n]), widths[n])}" for n in fixed) + "  "
            margin = " " * width_of(lead)
            lines = "\n".join(wrap(line, margin, margin) for line in row[last].split("\n"))
            return (lead + lines[len(margin) :]).rstrip().split("\n")

        lines = aligned(head) + aligned(["-" * widths.get(n, 0) for n in range(len(head))])
        for row in rows:
            lines += aligned(row)
            for n, cell in enumerate(row):
                if cell and n not in widths:
                    first, *rest = f"{one_line(head[n])}: {cell}".split("\n")
                    lines.append(wrap(first, " " * 6, " " * 10))
                    lines += [wrap(line, " " * 8, " " * 10) for line in rest]
        return "\n".join(lines)


def _fitted(rows: Sequence[Sequence[str]]) -> dict[int, int]:
    """The columns that fit side by side, with their widths."""
    columns = enumerate(zip(*rows, strict=True))
    widths = {n: max(map(width_of, cells)) for n, cells in columns}
    while True:
        *fixed, last = widths
        room = WIDTH - 2 - sum(widths[n] + 2 for n in fixed)
        broken = [n for n in fixed[1:] if any("\n" in row[n] for row in rows)]
        if not broken and room >= min(widths[last], _NARROWEST):
            return {**widths, last: min(widths[last], room)}
        del widths[broken[0] if broken else max(list(widths)[1:], key=widths.__getitem__)]
