"""Finding "rule 2-1" and "rules 3 and 4 of the Harbour Rulebook" in prose."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nomictool.rulebook.model import Book, Ruleset

_ID = r"\d+(?:[-.]\d+)*[a-z]?(?![\w-]|\.\d)"
_MORE = rf"(?:/\d+)?(?:,?\s+(?:and|or|to|through)\s+|,\s*){_ID}"
_REFERENCE = re.compile(rf"\b(?:(rules\s+{_ID}(?:{_MORE})*)|rule\s+{_ID})", re.IGNORECASE)
_EACH = re.compile(rf"(?:\Arules?\s+|(?<![/\d]))({_ID})", re.IGNORECASE)
_OF = re.compile(r"(?:/\d+)?\s+(?:of|in)\s+(?:the\s+)?(.{1,120})", re.DOTALL)
_FRAGMENT = re.compile(r"(?:\]\(|\[\[)#([\w .-]+)[])|]")
_NAMED_BOOK = re.compile(r"(?:[A-Z]\S* )+(?i:rule ?books?|rule ?sets?|rules)\b")


def anchor(ref: str) -> str:
    """A fragment for a ref, in letters, digits, dots and hyphens. No two refs share one."""
    book, _, rest = ref.partition("/")

    def spelt(text: str, odd: str) -> str:
        return re.sub(odd, lambda found: f"_{ord(found[0]):x}_", text)

    return spelt(book, "[^A-Za-z0-9-]") + (f".{spelt(rest, '[^A-Za-z0-9.-]')}" if rest else "")


def own_anchors(book: Book) -> dict[str, list[str]]:
    """By ref, the fragments that links in a book's own markup use for a rule or a section.

    They were written for its headings as they stood before it was imported.
    """
    named = [(f"{book.id}/{rule.id}", rule.attributes.get("tag")) for rule in book.rules.values()]
    for rule in book.rules.values():
        named += [(f"{book.id}/{rule.id}", name) for name in (rule.title, rule.id + rule.title)]
    for number, section in enumerate(book.sections, 1):
        names = (section.title, (section.id or "") + section.title)
        named += [(f"{book.id}/section {number}", name) for name in names]
    refs = {_letters(str(name)): ref for ref, name in reversed(named) if name}
    texts = [book.text, *(s.text for s in book.sections), *(r.text for r in book.rules.values())]
    text = "\n".join(texts)
    found: dict[str, list[str]] = {}
    for fragment in dict.fromkeys(name.replace(" ", "_") for name in _FRAGMENT.findall(text)):
        if ref := refs.get(_letters(fragment)):
            found.setdefault(ref, []).append(fragment)
    return found


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def references(text: str, book: str | None, ruleset: Ruleset) -> list[tuple[str, str | None]]:
    """The text in pieces, each with the ref of the rule in force that it names, or None."""
    pieces: list[tuple[str, str | None]] = []
    done = 0
    for start, end, ref in _spans(text, book, ruleset):
        pieces += [(text[done:start], None), (text[start:end], ref)]
        done = end
    return [piece for piece in (*pieces, (text[done:], None)) if piece[0]]


def _spans(text: str, book: str | None, ruleset: Ruleset) -> Iterator[tuple[int, int, str]]:
    for found in _REFERENCE.finditer(text):
        books = _books_meant(_OF.match(text, found.end()), book, ruleset)
        for each in _EACH.finditer(found[0]):
            holders = [b.id for b in books if each[1] in b.rules]
            if len(holders) == 1:
                start = each.start(1 if found[1] or "\n" in each[0] else 0)
                yield found.start() + start, found.start() + each.end(), f"{holders[0]}/{each[1]}"


def _books_meant(of: re.Match[str] | None, book: str | None, ruleset: Ruleset) -> list[Book]:
    if of:
        words = " ".join(of[1].split())
        named = [b for b in ruleset.books if b.title and words.lower().startswith(b.title.lower())]
        if named or _NAMED_BOOK.match(words):
            return sorted(named, key=lambda b: len(b.title))[-1:]
    return [b for b in ruleset.books if book in (None, b.id)]
