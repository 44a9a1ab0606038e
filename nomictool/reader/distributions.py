"""Divides a message that holds several proposals."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate

from nomictool.inbox.blocks import DIVIDER, heading_words
from nomictool.inbox.markup import Line
from nomictool.reader.envelope import coverings
from nomictool.reader.headers import FIELD, LABELLED, NUMBERED
from nomictool.reader.signs import gives_orders
from nomictool.reader.source import Post


def divided(source: Post, lines: list[Line]) -> list[list[Line]]:
    """Each proposal's lines. A distribution's greeting, contents and footer belong to none."""
    rows = [line.text for line in lines]
    offsets = [0, *accumulate(len(row) + 1 for row in rows)]
    outside = _outside_brackets(source, rows, offsets)
    numbered = _numbered(rows, outside)
    if len(numbered) > 1 or (numbered and _is_lone_distribution(rows, numbered[0])):
        return _distributed(lines, numbered)
    covered = [bisect_right(offsets, found.start()) - 1 for found in coverings(source.text)]
    for starts in (covered, _titled(rows, outside), _braced(rows, outside)):
        starts = [n for n in starts if n in outside]
        ends = [*starts[1:], len(rows)]
        starts = [a for a, b in zip(starts, ends, strict=False) if _orders(rows[a + 1 : b])]
        if len(starts) > 1:
            return [lines[a:b] for a, b in zip([0, *starts[1:]], [*starts[1:], None], strict=True)]
    return [lines]


def _orders(rows: list[str]) -> bool:
    return gives_orders("\n".join(rows))


def _outside_brackets(source: Post, rows: list[str], offsets: list[int]) -> set[int]:
    outside, hidden_until = set(), 0
    for n, row in enumerate(rows):
        if offsets[n] >= hidden_until:
            outside.add(n)
        if not DIVIDER.fullmatch(row):
            for bracket in re.finditer(r"[\[{]", row):
                hidden_until = max(hidden_until, source.closer(offsets[n] + bracket.start()) or 0)
    return outside


def _apart(rows: list[str], n: int) -> bool:
    return n == 0 or not rows[n - 1].strip() or bool(DIVIDER.fullmatch(rows[n - 1]))


def _heading(row: str) -> str:
    return heading_words(row) or row.removeprefix("# ").rstrip()


def _numbered(rows: list[str], outside: set[int]) -> list[int]:
    """The lines at which a header with a number begins."""
    starts: list[int] = []
    header = None  # the first line of the run of header lines that is being read
    for n, row in enumerate(rows):
        field = FIELD.fullmatch(row.rstrip())
        header = (n if header is None else header) if field else None
        if n not in outside:
            continue
        if header is not None and field and field["name"].lower() in ("id", "number"):
            starts += [header] if header not in starts[-1:] else []
        elif _apart(rows, n) and NUMBERED.fullmatch(_heading(row)) and row.rstrip()[-1] != ",":
            starts.append(n)
    # A list of contents has headings with nothing under them.
    return [
        start
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=False)
        if (gives_orders(rows[start].partition(":")[2]) and rows[start].rstrip().endswith("."))
        or any(
            row.strip() and not DIVIDER.fullmatch(row) and not NUMBERED.fullmatch(row.strip())
            for row in rows[start + 1 : end]
        )
    ]


def _titled(rows: list[str], outside: set[int]) -> list[int]:
    """The lines that begin "Proposal: ...", or "Title: ..." with an author or an index below."""

    def heads(n: int) -> bool:
        fields = [FIELD.fullmatch(row.rstrip()) for row in rows[n : n + 2]]
        names = [field["name"].lower() for field in fields if field]
        return len(names) == 2 and names[0] == "title"

    return [
        n
        for n in sorted(outside)
        if _apart(rows, n) and (LABELLED.fullmatch(_heading(rows[n])) or heads(n))
    ]


def _braced(rows: list[str], outside: set[int]) -> list[int]:
    """The blocks that nothing announces, and that open with a title."""
    starts, before = [], ""
    for n, row in enumerate(rows):
        if n in outside and row.startswith("{") and before in ("", "}"):
            title = row.lstrip("{ ") or "".join(rows[n + 1 : n + 2])
            starts += [n] if heading_words(title) else []
        before = row.rstrip()[-1:] or before
    return starts


def _divider_above(rows: list[str], start: int) -> str | None:
    above = next((row for row in reversed(rows[:start]) if row.strip()), "")
    return above.strip() if DIVIDER.fullmatch(above) else None


def _is_lone_distribution(rows: list[str], start: int) -> bool:
    field = FIELD.fullmatch(rows[start].strip()) or rows[start].startswith("ID ")
    return bool(field and _divider_above(rows, start))


def _distributed(lines: list[Line], starts: list[int]) -> list[list[Line]]:
    rows = [line.text for line in lines]
    divider, pieces = _divider_above(rows, starts[-1]), []
    if _orders([row for row in rows[: starts[0]] if "  " not in row.strip()]):
        pieces.append(lines[: starts[0]])  # not a table of contents, nor a greeting
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        last = max((n for n in range(start, end) if rows[n].strip() == divider), default=end)
        pieces.append(lines[start : end if _orders(rows[last:end]) else last])
    return pieces
