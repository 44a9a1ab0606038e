"""Finding "rule 2-1" and "rules 3 and 4 of the Harbour Rulebook" in prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomictool.rulebook.labels import ROMAN_ID, RULE_ID
from nomictool.rulebook.model import Book, Ruleset

# One letter alone is a word or a blank, as in "the rule I wrote" and "rule X".
_ID = rf"(?:(?-i:{RULE_ID})|(?![A-Z]\b(?!\.\d)){ROMAN_ID})(?![\w-]|\.\d)"
_MORE = rf"(?:/\d+)?(?:,?\s+(?:and|or|to|through)\s+|,\s*){_ID}"
_REFERENCE = re.compile(rf"\b(?:(rules\s+{_ID}(?:{_MORE})*)|rule\s+{_ID})", re.IGNORECASE)
_EACH = re.compile(rf"(?:\Arules?\s+|(?<![/\w]))({_ID})", re.IGNORECASE)
_OF = re.compile(r"(?:/\d+)?\s+(?:of|in)\s+(?:the\s+)?(.{1,120})", re.DOTALL)
_NAMED_BOOK = re.compile(r"(?:[A-Z]\S* )+(?i:rule ?books?|rule ?sets?|rules)\b")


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
