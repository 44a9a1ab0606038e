"""The shape of plain prose: sub-headings, paragraphs, and which line breaks mean something."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from nomictool.rulebook.labels import LABEL

_HEADING = re.compile(r"=+ *\](.*\S.*)\[ *=+")
ITEM = re.compile(rf"(?:[-*+•]|{LABEL}) +")
_WRAPPED = range(50, 101)  # the widths at which mail programs and editors wrap


@dataclass(frozen=True)
class Heading:
    """A line such as `=== ]Dawn[ ===`."""

    title: str
    typed: str
    gap: int = 0  # blank lines before it


@dataclass(frozen=True)
class Paragraph:
    lines: tuple[str, ...]  # a line that was only wrapped keeps its newlines, and may be reflowed
    gap: int = 0


def blocks(text: str, *, headings: bool = True) -> list[Heading | Paragraph]:
    def kind(line: str) -> str:
        return "heading" if headings and _HEADING.fullmatch(line) else "text" if line else "blank"

    found: list[Heading | Paragraph] = []
    gap = 0
    for name, group in groupby((line.rstrip() for line in text.split("\n")), kind):
        lines = list(group)
        if name == "text":
            found.append(Paragraph(_unwrapped(lines), gap))
        elif name == "heading":
            for line in lines:
                found.append(Heading(line.strip("= ")[1:-1].strip(), line, gap))
                gap = 0
        gap = len(lines) if name == "blank" and found else 0
    return found


def _unwrapped(lines: list[str]) -> tuple[str, ...]:
    """A break is taken for wrapping only where the next word would hardly have fitted."""
    lengths = sorted(map(len, lines))
    width = lengths[(len(lengths) - 1) * 3 // 4 + (len(lengths) == 2)]  # one long line is no guide
    joined = [lines[0]]
    for line, following in pairwise(lines):
        full = width in _WRAPPED and len(line) + len(following.split()[0]) >= width - 4
        fresh = following[0].isspace() or ITEM.match(following)
        ended = line[-1] in ".:;!?]" and not following[0].islower()
        if full and not fresh and not ended:
            joined[-1] += f"\n{following}"
        else:
            joined.append(following)
    return tuple(joined)
