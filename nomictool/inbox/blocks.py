"""A message's lines as a tree of blocks: headings, paragraphs, quotations and a signature."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from nomictool.inbox.inline import RULED
from nomictool.inbox.markup import Line
from nomictool.rulebook.outline import marked_heading

DIVIDER = re.compile(rf"(?:{RULED}|\s*[{{}}]{{10,}})\s*")
_STRESSED = re.compile(r"('''|\*\*|__?)(?!\1|=)\s*((?:(?!\1).){1,200}?)\s*\1")
_QUOTED = re.compile(r" *> ?")
_SIGNED = re.compile(r"-- ?|_{20,}\s*|Sent from my \w+(?: \w+)?\.?\s*")
_LONGEST_SIGNATURE = 25  # lines with words, a list's footer included


@dataclass(frozen=True)
class Block:
    kind: str  # "heading", "paragraph", "quote", "divider" or "signature"
    lines: tuple[Line, ...]
    index: int  # of its first line, among those that it was cut from

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def inner(self) -> list[Line]:
        """A quotation's lines, without one level of marks."""
        return [Line(_QUOTED.sub("", line.text, count=1), line.number) for line in self.lines]

    @cached_property
    def children(self) -> tuple[Block, ...]:
        return read_blocks(self.inner) if self.kind == "quote" else ()


def read_blocks(lines: Sequence[Line]) -> tuple[Block, ...]:
    """Unlike in Markdown, a line with no ">" ends a quotation: chat and mail both mean it so."""
    signed = _signature_start(lines)
    found, index = [], 0
    for kind, run in groupby(lines[:signed], key=_kind):
        rows = tuple(run)
        if kind in ("paragraph", "quote"):
            found.append(Block(kind, rows, index))
        elif kind:
            found += [Block(kind, (row,), index + n) for n, row in enumerate(rows)]
        index += len(rows)
    if signed < len(lines):
        found.append(Block("signature", tuple(lines[signed:]), signed))
    return tuple(found)


def heading_words(line: str) -> str | None:
    """A line after one "#" is none: that may be a comment, or an item of a wiki's list."""
    line = line.strip() if len(line) < 300 else ""
    if (marked := marked_heading(line)) and (line[0] == "=" or marked[0] > 1):
        return marked[1].of(line).strip("*_ \t")
    found = _STRESSED.fullmatch(line)
    return found and found[2].strip("*_ ")


def _kind(line: Line) -> str:
    if not line.text.strip():
        return ""
    if _QUOTED.match(line.text):
        return "quote"
    if DIVIDER.fullmatch(line.text):
        return "divider"
    return "heading" if heading_words(line.text) else "paragraph"


def _signature_start(lines: Sequence[Line]) -> int:
    filled = [n for n, line in enumerate(lines) if line.text.strip()][-_LONGEST_SIGNATURE:]
    for n in filled:
        if _SIGNED.fullmatch(mark := lines[n].text):
            rest = "\n".join(line.text for line in lines[n:])
            fence = mark[0] == "_" and sum(line.text == mark for line in lines) > 1
            footer = re.match(r".*\n.*(?i:mailing list|unsubscribe)", rest)
            within = rest.count("}") > rest.count("{") or rest.count("```") % 2
            if (footer or not fence) and not within:
                return n
    return len(lines)
