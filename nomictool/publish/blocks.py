"""The shape of plain prose: sub-headings, paragraphs, and which line breaks mean something."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from nomictool.rulebook.labels import LABEL

_HEADING = re.compile(r"=+ *\](.*\S.*)\[ *=+")
ITEM = re.compile(rf"(?:[-*+•]|{LABEL}) +")
_WRAPPED = range(50, 101)  # the widths at which mail programs and editors wrap

_INSET = range(44, 101)  # the widths of wrapped text, once its margin is taken off
_SLACK = 8  # characters by which a full line may fall short of the longest
_CUT = 55  # a longer line that stops in mid-sentence was wrapped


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


def reflowed(text: str) -> Iterator[Heading | list[str]]:
    """Headings and paragraphs that fit any screen, though wrapped by hand or set in.

    A line that was only wrapped keeps its newlines.
    """
    width = max((n for line in text.split("\n") if (n := len(line.rstrip())) in _INSET), default=0)
    for block in blocks(text):
        if isinstance(block, Heading):
            yield block
            continue
        lines: list[list[str]] = []
        wrapped = any("\n" in line for line in block.lines)
        for line in block.lines:
            if lines and _runs_on(lines[-1], line, width, wrapped):
                lines[-1] += line.split("\n")
            else:
                lines.append(line.split("\n"))
        yield ["\n".join(rows) for rows in lines]


def indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _runs_on(rows: list[str], line: str, width: int, wrapped: bool) -> bool:
    """Whether a line only continues the last. `wrapped`: another in its paragraph does."""
    first, last, words = rows[0], rows[-1], line.lstrip()
    item = ITEM.match(first.lstrip())
    full = 0 < width - _SLACK < len(last) + 1 + len(words.split()[0]) and len(last) <= width
    if ITEM.match(words):  # as where a line happens to begin "(a) the"
        hangs = item and indent(line) == indent(first) + item.end()
        return bool(full and hangs and len(rows) > 1 and last[-1] not in ".;")
    if item and indent(line) > indent(first):
        return full or words[0].islower()
    prose = wrapped or bool(indent(line)) or (len(last) > _CUT and last[-1].isalnum())
    return full and prose and indent(line) == indent(last) and "   " not in words
