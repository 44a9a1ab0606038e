"""Amended text, wrapped as the file wraps its rules."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import pairwise

from nomictool.rulebook.lists import MARKER
from nomictool.rulebook.spans import margin_of

_WIDTHS = range(40, 133)  # of files that are wrapped at all
_DRAWN = re.compile(r"[^\s.?!:]  +\S.*\S  +\S|\S {4,}\S|\t|\||^\s*(?:[#=]+ |\W+$)")
_STOPS = (".", ":", ";", "!", "?", ")", "]", '"', ",", " and", " or")


def usual_width(texts: Iterable[list[str]]) -> int | None:
    """The width that explains most of the line breaks within sentences, if any does."""
    rows = list(texts)
    breaks = [
        (len(line), len(line) + 1 + len(below.split()[0]))
        for lines in rows
        for line, below in pairwise(lines)
        if line.strip() and below.lstrip()[:1].islower() and not MARKER.match(below.lstrip())
    ]
    fitting = {width: sum(a <= width < b for a, b in breaks) for width in _WIDTHS}
    width = max(fitting, key=lambda width: fitting[width])
    longer = sum(len(line) > width + 10 for lines in rows for line in lines)
    wrapped = fitting[width] >= max(len(breaks) / 3, 3, longer)
    return width if wrapped else None


def wrapped(old: list[str], new: list[str], width: int) -> list[str]:
    """The lines of `new`. A paragraph or an item whose words stay keeps its lines."""
    if old == new:
        return new
    before = list(_runs(old, width, set(old), set()))
    ran_on = {line for run in before for line in run[1:]}
    kept = {_key(run): run for run in before}
    lines: list[str] = []
    for run in _runs(new, width, set(old), ran_on):
        if _key(run) in kept or _DRAWN.search(run[0]):
            lines += kept.get(_key(run), run)
        else:
            lines += _filled(run, width, old)
    return lines


def _key(run: list[str]) -> tuple[object, ...]:
    return margin_of(run[0]), *" ".join(run).split()


def _runs(lines: list[str], width: int, old: set[str], ran_on: set[str]) -> Iterator[list[str]]:
    """Lines that run on into each other. A blank line, a table's row and code stand alone.

    `old` are the lines that the file had, and `ran_on` those of them that continued another.
    """
    run: list[str] = []
    fenced = False
    for line in lines:
        above = run[-1] if run else ""
        joins = above and (line in ran_on or _runs_on(run, line, width, 1 if above in old else 0.8))
        if run and (fenced or not joins):
            yield run
            run = []
        fenced ^= line.lstrip().startswith("```")
        run.append(line)
    yield from [run] * bool(run)


def _runs_on(run: list[str], line: str, width: int, full: float) -> bool:
    """`full` is the share of the width past which a sentence's end may be a mere wrapping."""
    above, words = run[-1], line.strip()
    if not above.strip() or not words or _DRAWN.search(above) or _DRAWN.search(line):
        return False
    ended = above.endswith(_STOPS)
    if MARKER.match(words):  # "2." may be the end of a sentence that was wrapped
        hangs = margin_of(line) == _hang(run) and not ended
        return hangs and words[0].isalnum() and len(above) > width * 0.8
    if words[0].islower() and not above.endswith((":", ";")):
        return True
    needed = len(above) + 1 + len(words.split()[0])
    if above.endswith((".", ":", ";")):
        return needed > width * full and margin_of(line) in (margin_of(above), _hang(run))
    return needed > width * 0.8 or len(run) > 1 or len(line) > width * 0.6


def _hang(run: list[str]) -> int:
    marker = MARKER.match(run[0].lstrip())
    return margin_of(run[0]) + (marker.end() if marker else 0)


def _filled(run: list[str], width: int, old: list[str]) -> list[str]:
    hang = _hang(run)
    if len(run) > 1 and run[1] in old:
        hang = margin_of(run[1])
    words, whole = " ".join(line.strip() for line in run), "\n".join(old)
    spaced = whole.count(".  ") > len(re.findall(r"\. [A-Z]", whole))  # after each sentence
    return textwrap.wrap(
        words if spaced else " ".join(words.split()),
        width,
        initial_indent=" " * margin_of(run[0]),
        subsequent_indent=" " * hang,
        break_long_words=False,
        break_on_hyphens=False,
    ) or [""]
