"""The headings and paragraphs of a text."""

from __future__ import annotations

import re
from dataclasses import dataclass

from nomictool.rulebook.lists import lists
from nomictool.rulebook.spans import Span, comments, lines, trimmed, without_comments

_WIKI = re.compile(r"(={1,6})(?![=\s]*$)(.+?)(={1,6})\s*(?:<!--.*-->)?")
_HASHES = re.compile(r" {0,3}(#{1,6}(?=\s+\S))")
_TIGHT_HASHES = re.compile(r" {0,3}(#{2,6}(?=\w))")  # in wiki text, an item within an item
_STRESSED = re.compile(r"'''[^.']+'''|\*\*[^.*]+\*\*|__[^._]+__|\][^.\[\]]+\[")


@dataclass(frozen=True)
class Subheading:
    line: Span
    span: Span  # the line, and all that stands under it


def marked_heading(line: str, markup: str | None = None) -> tuple[int, Span] | None:
    """The level and the words of "## Tolls" or "== Tolls ==", in that markup or in either."""
    if markup in (None, "mediawiki") and (found := _WIKI.fullmatch(line)):
        return min(len(found[1]), len(found[3])), Span(*found.span(2))
    tight = _TIGHT_HASHES.match(line) if markup else None
    if markup in (None, "markdown") and (found := _HASHES.match(line) or tight):
        bare = line.rstrip("#")
        return len(found[1]), Span(found.end(), len(bare if bare.endswith(" ") else line))
    return None


def heading_level(line: str) -> int | None:
    if marked := marked_heading(line.strip()):
        return marked[0]
    return 7 if _STRESSED.fullmatch(line.strip()) else None


def headings(text: str) -> list[Subheading]:
    # In wiki text, "# " opens a numbered item: there, such lines stand together.
    numbered = {i.span.start for run in lists(text) if len(run.items) > 1 for i in run.items}
    found = [
        (trimmed(text, line.start, line.end), level)
        for line in lines(text)
        if (level := heading_level(line.of(text))) and line.start not in numbered
    ]
    result = []
    for index, (line, level) in enumerate(found):
        ends = (later.start for later, other in found[index + 1 :] if other <= level)
        result.append(Subheading(line, trimmed(text, line.start, next(ends, len(text)))))
    return result


def block_spans(text: str) -> list[Span]:
    """Text between blank lines. Headings, and comments that stand alone, are left out."""
    notes = comments(text)
    gaps = [
        Span(*gap.span())
        for gap in re.finditer(r"\n\s*\n", text)
        if not any(note.start < gap.start() < note.end for note in notes)
    ]
    gaps += [heading.line for heading in headings(text)]
    bare, start, found = without_comments(text), 0, []
    for gap in (*sorted(gaps), Span(len(text), len(text))):
        if bare[start : gap.start].strip():
            found.append(trimmed(text, start, gap.start))
        start = gap.end
    return found


def paragraphs(text: str) -> list[Span]:
    """The blocks, each with the list that it introduces."""
    runs = {run.span.start: run.span for run in lists(text)}
    bare = without_comments(text)
    found: list[Span] = []
    reach = 0
    for block in block_spans(text):
        if found and block.start in runs and found[-1].of(bare).rstrip().endswith(":"):
            reach = max(reach, runs[block.start].end)
        if block.start < reach:
            found[-1] = Span(found[-1].start, block.end)
        else:
            found.append(block)
    return found
