"""The lists in prose: "A, B or C", or one item a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from nomictool.mechanics.numbers import find_numbers
from nomictool.mechanics.tokens import Prose

CONJUNCTIONS = ("and", "or")
_BULLET = re.compile(r"(?:[-*•#]+|\(?(?:[0-9]+|[a-z])[.)])\s+")

Items = tuple[str, ...]


def lines_list(prose: Prose, start: int) -> tuple[int, Items] | None:
    """The end and the items of a list that has one item a line, if one starts here."""
    if start >= prose.size or not prose.newlines(start):
        return None
    breaks = [start]
    for at in range(start + 1, prose.size + 1):
        if prose.newlines(at):
            breaks.append(at)
        if prose.newlines(at) > 1:
            break
    lines = [prose.typed(a, b) for a, b in pairwise(breaks)]
    if _BULLET.match(lines[0]):
        items: list[str] = []
        for line in lines:
            if bullet := _BULLET.match(line):
                items.append(line[bullet.end() :])
            else:
                items[-1] += f" {line}"
        return breaks[-1], tuple(_item(re.sub(r"[,;.]( and| or)?$", "", i)) for i in items)
    # Anything else is a wrapped sentence.
    marks = {",", ";", ".", *CONJUNCTIONS}.intersection(prose.words[start : breaks[-1]])
    if marks or len(lines) < 2 or (prose.word(start - 1) != ":" and prose.newlines(start) < 2):
        return None
    return breaks[-1], tuple(map(_item, lines))


def inline_lists(prose: Prose, start: int) -> Iterator[tuple[int, Items]]:
    """Each place where a list within a sentence could end, with its items."""
    items: list[str] = []
    first, closing = start, False
    for at in range(start, prose.size):
        word = prose.words[at]
        if (at > start and prose.ends_sentence(at)) or word in ";:.":
            return
        if word == "," or (word in CONJUNCTIONS and not prose.within_word(at)):
            if closing and word == ",":
                return
            if first < at:
                items.append(_item(prose.typed(first, at)))
            elif word == "," or not items:
                return
            first, closing = at + 1, word != ","
        elif not prose.within_word(at + 1):
            yield at + 1, (*items, _item(prose.typed(first, at + 1)))


def _item(text: str) -> str:
    """An item without its quotes, and in digits if it is a number."""
    prose = Prose(text.strip("\"“”'‘’"))
    end, value = find_numbers(prose).get(0, (-1, 0))
    return str(value) if end == prose.size and not prose.text.isdigit() else prose.text
