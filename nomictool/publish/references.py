"""Links to rules: their anchors, and the words of a text that lead to them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nomictool.rulebook.model import Book, Ruleset
from nomictool.rulebook.references import mentions

_FRAGMENT = re.compile(r"(?:\]\(|\[\[)#([\w .-]+)[])|]")
_BRACKETS = re.compile(r"(?:\(\w+\)){1,4}+(?!(?:/\d+)?\s+(?:of|in)\s+(?:the\s+)?[A-Z])")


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
    for start, end, rule_id, books in mentions(text, book, ruleset):
        more = _BRACKETS.match(text, end)  # "rule 7(a)" may be a rule, or a part of rule 7
        if more and any(rule_id + more[0] in each.rules for each in books):
            rule_id, end = rule_id + more[0], more.end()
        holders = [each.id for each in books if rule_id in each.rules]
        if len(holders) == 1:
            yield start, end, f"{holders[0]}/{rule_id}"
