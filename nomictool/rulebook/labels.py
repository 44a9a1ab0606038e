"""The labels of list items and rules (2.1, b, iii), and references to them, as "rule 2-1"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomictool.rulebook.model import Book, Ruleset

# Patterns, for the reader, the importers and the publishers alike.
NUMERAL = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])"
ROMAN_ID = rf"(?-i:{NUMERAL}(?:\.\d+)*)"
RULE_ID = r"(?:[A-Z]{1,4}[-.]?)?\d+[A-Za-z]?\d*(?:[-.](?:\d+[a-z]?|[A-Z](?![a-z])))*"
BARE_LABEL = r"(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})"
LABEL = rf"\(?{BARE_LABEL}[.)]"
BULLET = r"[-*+•]"

_NUMERALS = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"))
# One letter alone is a word or a blank, as in "the rule I wrote" and "rule X".
_ID = rf"(?:(?-i:{RULE_ID})|(?![A-Z]\b(?!\.\d)){ROMAN_ID})(?![\w-]|\.\d)"
_MORE = rf"(?:/\d+)?(?:,?\s+(?:and|or|to|through)\s+|,\s*){_ID}"
_REFERENCE = re.compile(rf"\b(?:(rules\s+{_ID}(?:{_MORE})*)|rule\s+{_ID})", re.IGNORECASE)
_EACH = re.compile(rf"(?:\Arules?\s+|(?<![/\w]))({_ID})", re.IGNORECASE)
_OF = re.compile(r"(?:/\d+)?\s+(?:of|in)\s+(?:the\s+)?(.{1,120})", re.DOTALL)
_NAMED_BOOK = re.compile(r"(?:[A-Z]\S* )+(?i:rule ?books?|rule ?sets?|rules)\b")


def roman(number: int) -> str:
    numeral = ""
    for value, letters in (*_NUMERALS, (4, "iv"), (1, "i")):
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


ROMAN = {roman(number): number for number in range(1, 400)}


def is_first(label: str) -> bool:
    return label.lower().rpartition(".")[2] in ("0", "1", "a", "i")


def next_label(label: str, first: str) -> str:
    """The label after `label`, in a list that begins with `first`."""
    if "." in label:
        outer, _, last = label.rpartition(".")
        return f"{outer}.{next_label(last, first)}"
    if label.isdecimal():
        return str(int(label) + 1).zfill(len(label))
    lower = label.lower()
    if lower in ROMAN and first.lower() in ROMAN and (first.lower() == "i" or len(first) > 1):
        following = roman(ROMAN[lower] + 1)
    elif lower[-1] == "z":
        following = "a" * (len(label) + 1)
    else:
        following = chr(ord(lower[-1]) + 1) * len(label)
    return following.upper() if label.isupper() else following


class Mention(NamedTuple):
    start: int
    end: int
    id: str
    books: list[Book]  # those that it may mean; none if it names a rulebook from elsewhere


def mentions(text: str, book: str | None, ruleset: Ruleset) -> Iterator[Mention]:
    """Each rule that the text names by number, whether or not there is such a rule."""
    for found in _REFERENCE.finditer(text):
        books = _books_meant(_OF.match(text, found.end()), book, ruleset)
        for each in _EACH.finditer(found[0]):
            start = each.start(1 if found[1] or "\n" in each[0] else 0)
            yield Mention(found.start() + start, found.start() + each.end(), each[1], books)


def _books_meant(of: re.Match[str] | None, book: str | None, ruleset: Ruleset) -> list[Book]:
    if of:
        words = " ".join(of[1].split())
        named = [b for b in ruleset.books if b.title and words.lower().startswith(b.title.lower())]
        if named or _NAMED_BOOK.match(words):
            return sorted(named, key=lambda b: len(b.title))[-1:]
    return [b for b in ruleset.books if book in (None, b.id)]
