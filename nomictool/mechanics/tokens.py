"""Prose as patterns see it: its tokens, its whole numbers and its lists.

A number is in digits or in words, and is taken whole or not at all.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nomictool.rulebook.words import BELOW_TWENTY, TENS

_TOKEN = re.compile(
    r"(?P<comment>\[\[(?:[^\[\]]|\[(?!\[)|\](?!\]))*+\]\])"
    r"|(?:(?<![\w.])\.)?[0-9]+(?:[.,][0-9]+)*|[^\W0-9_]+|\S"
)
_FOLDED = str.maketrans(dict.fromkeys('"‘’‚“”„«»`', "'") | dict.fromkeys("‐‑–−", "-"))
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000}
_SCALES |= {"hundred": 100, "dozen": 12}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_DIGITS = re.compile(r"[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}")
_FRACTION = re.compile(
    r"half|halves|[¼-¾⅐-⅞]|(?:third|quarter|(?:four|fif|six|seven|eigh|nin|\w*teen|ten|twelf"
    r"|eleven|\w+tie|hundred|thousand|million)th)s?|hundreds|thousands|millions|dozens"
)
_LONGEST = 40  # tokens

ARTICLES = {"a": 1, "an": 1, "no": 0}  # numbers only where a pattern has a word after them
CONJUNCTIONS = ("and", "or")
_BULLET = re.compile(r"(?:[-*•#]+|\(?(?:[0-9]+|[a-z])[.)])\s+")

Items = tuple[str, ...]


class Token(NamedTuple):
    """A run of letters, a run of digits or one mark. "2d6" is three, and "1.5" one."""

    text: str  # in lower case, with plain quotes and hyphens
    start: int
    end: int
    gap: str  # the white space before it


def plain_marks(text: str) -> str:
    return text.translate(_FOLDED)


def tokenize(text: str) -> list[Token]:
    """The tokens, without those of `[[ comments ]]`."""
    tokens, last, gap = [], 0, " "
    for found in _TOKEN.finditer(text):
        # A line that holds only a comment does not end a paragraph.
        space, last = text[last : found.start()], found.end()
        gap = max(gap, space, key=lambda g: (g.count("\n"), len(g))) if gap else space
        if found["comment"]:
            gap = gap or " "
        else:
            tokens.append(Token(plain_marks(found[0]).casefold(), found.start(), last, gap))
            gap = ""
    return tokens


class Prose:
    """A text and its tokens. A position counts the tokens before it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.words = [token.text for token in self.tokens]
        self.size = len(self.tokens)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < self.size else ""

    def touches(self, at: int) -> bool:
        """Whether no space parts the token from the one before it."""
        return 0 < at < self.size and not self.tokens[at].gap

    def newlines(self, at: int) -> int:
        """The line breaks before the token. Either end of the text is a paragraph's end."""
        return self.tokens[at].gap.count("\n") if 0 < at < self.size else 2

    def within_word(self, at: int) -> bool:
        """Whether the position lies inside something like 2d6, 1/2, -5, 5% or well-known."""
        if not self.touches(at):
            return False
        before, after = self.words[at - 1], self.words[at]
        if before[-1].isalnum():
            return after[0].isalnum() or after == "%" or self._joins(at)
        return self._joins(at - 1) or (before == "-" and after[-1].isdigit())

    def ends_sentence(self, at: int) -> bool:
        """Whether a sentence ends at the position, before its full stop if it has one."""
        if self.newlines(at) > 1:
            return True
        runs_on = self.touches(at + 1) and self.words[at + 1][0].isalnum()
        return self.words[at] in ".!?" and not runs_on

    def typed(self, start: int, end: int) -> str:
        """The tokens as they were typed, on one line."""
        parts = (" " * bool(t.gap) + self.text[t.start : t.end] for t in self.tokens[start:end])
        return "".join(parts).strip()

    def _joins(self, at: int) -> bool:
        if not (self.touches(at) and self.touches(at + 1)):
            return False
        around = self.words[at - 1][-1] + self.words[at + 1][0]
        mark = self.words[at]
        return (mark in "-'_" and around.isalnum()) or (mark in "/:^*" and around.isdigit())


def find_numbers(prose: Prose) -> dict[int, tuple[int, int]]:
    """For each position where a whole number starts, its end and its value."""
    found = {}
    at = 0
    while at < prose.size:
        end = _extent(prose, at)
        value = _value(prose.words[at:end]) if at < end <= at + _LONGEST else None
        if value is not None:
            signed = prose.word(at - 1) == "-" and prose.touches(at) and not prose.touches(at - 1)
            if signed or prose.word(at - 1) == "negative":
                found[at - 1] = end, -value
            if prose.word(at - 1) != "negative":
                found[at] = end, value
        at = max(end, at + 1)
    return found


def _is_digits(word: str) -> bool:
    return word[-1:].isascii() and word[-1:].isdigit()


def _is_named(word: str) -> bool:
    return word in BELOW_TWENTY or word in TENS or word in _SCALES


def _extent(prose: Prose, at: int) -> int:
    """The end of all that a reader would take as one number, be it whole or not."""
    word = prose.word(at)
    if word in _TIMES:
        return at + 1
    if not (_is_digits(word) or _is_named(word) or word in ("a", "half")):
        return at
    end = at + 1
    while prose.newlines(end) < 2 and (more := _continuation(prose, end)):
        end += more
    return end


def _continuation(prose: Prose, at: int) -> int:
    """How many tokens at the position carry on the number before it."""
    last, word, then = prose.word(at - 1), prose.word(at), prose.word(at + 1)
    if word in _SCALES or _FRACTION.fullmatch(word):
        return 1
    if last in ("a", "half"):
        return int(last == "half" and word == "a")
    if word == "-" and prose.touches(at) and (_is_named(then) or _FRACTION.fullmatch(then)):
        return 2
    if word == "point" and (_is_named(then) or _is_digits(then)) and not prose.newlines(at + 1):
        return 2
    if word == "and" and (then == "a" or then in BELOW_TWENTY):
        hyphen = prose.word(at + 2) == "-"
        if _FRACTION.fullmatch(prose.word(at + 2 + hyphen)):
            return 3 + hyphen
    if _is_digits(last):  # "1 000" and "2 1/2"
        spaced = _is_digits(word) and not prose.newlines(at)
        return int(spaced and (len(word) == 3 or (then == "/" and prose.touches(at + 1))))
    if last in _SCALES and word in ("and", ",") and _is_named(then):
        return 2
    return int(_is_named(word) and not prose.within_word(at + 1))


def _value(words: list[str]) -> int | None:
    if len(words) == 1 and words[0] in _TIMES:
        return _TIMES[words[0]]
    if words[0] == "a" and len(words) > 1:
        words = ["one", *words[1:]]
    return _cardinal([word for word in words if word not in ("-", "and", ",")])


def _cardinal(words: list[str], below: int = 10**18) -> int | None:
    for name, scale in _SCALES.items():
        if name in words:
            at = words.index(name)
            many = _cardinal(words[:at], 100 if scale <= 100 else 1000)
            rest = _cardinal(words[at + 1 :], scale) if words[at + 1 :] else 0
            if many is None or rest is None or many * scale >= below:
                return None
            return many * scale + rest
    value = None
    if len(words) == 2 and words[0] in TENS and 0 < BELOW_TWENTY.get(words[1], 0) < 10:
        value = TENS[words[0]] + BELOW_TWENTY[words[1]]
    elif len(words) == 1 and _DIGITS.fullmatch(words[0]):
        value = int(words[0].replace(",", ""))
    elif len(words) == 1:
        value = BELOW_TWENTY.get(words[0], TENS.get(words[0]))
    return value if value is not None and value < below else None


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
