"""What the rules in force are called. Without that, "Remove Lamps." looks like a move in play."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from nomictool.rulebook.model import Rule, Ruleset
from nomictool.rulebook.quotes import find_quote, name_key
from nomictool.rulebook.words import other_numbers

_LONGEST_TITLE = 12  # words
_WORD = re.compile(r"\s*(\w+(?:['’]\w+)?|[^\w\s])")


def _key(title: str) -> str:
    return " ".join(_WORD.findall(name_key(title))).removeprefix("the ")


def _runs_of(text: str) -> list[tuple[str, ...]]:
    words = re.findall(r"\w+", text.casefold())
    return list(zip(words, words[1:], words[2:], words[3:], strict=False))


class Names:
    def __init__(self, ruleset: Ruleset | None = None) -> None:
        self._books = ruleset.books if ruleset else ()
        self._rules = [rule for book in self._books for rule in book.rules.values()]
        self.ids = {rule.id: rule for rule in self._rules}
        self.nested = any(rule.parent for rule in self._rules)
        self.attributes = {name.casefold() for rule in self._rules for name in rule.attributes}
        self._titles: dict[str, list[Rule]] = {}
        for rule in self._rules:
            self._titles.setdefault(_key(rule.title), []).append(rule)
        self._titles.pop("", None)

    @cached_property
    def _sections(self) -> set[str]:
        return {_key(s.title) for book in self._books for s in book.sections} - {""}

    @cached_property
    def _openings(self) -> set[str]:
        return {key.partition(" ")[0] for key in (*self._titles, *self._sections)}

    @cached_property
    def _runs(self) -> set[tuple[str, ...]]:
        return {run for rule in self._rules for run in _runs_of(rule.text)}

    def in_force(self, sentence: str) -> bool:
        """Whether most of a long sentence is in the very words of a rule."""
        runs = _runs_of(sentence)
        return 2 * sum(run in self._runs for run in runs) > len(runs) > 4

    def has_words(self, quotation: str) -> bool:
        return any(find_quote(rule.text, quotation) for rule in self._rules)

    def titled(self, title: str) -> list[Rule]:
        return self._titles.get(_key(title), [])

    def is_section(self, title: str) -> bool:
        return _key(title) in self._sections

    def is_subject(self, words: str) -> bool:
        """Whether a rule is titled so, in the singular or the plural."""
        return any(map(self.titled, (words, *other_numbers(words))))

    def stands_under(self, title: str, outer: str) -> bool:
        """Whether a rule of that title is a sub-rule of `outer`, which is an id or a title."""
        return any(
            above.id == outer or _key(above.title) == _key(outer)
            for rule in self.titled(title)
            for above in rule.above(self.ids).values()
        )

    def ends(self, text: str, at: int) -> Iterator[int]:
        """Where a rule's or a section's title that starts at `at` ends."""
        end = at
        for count in range(_LONGEST_TITLE):
            word = _WORD.match(text, end)
            if word is None or (not count and _key(word[1]) not in self._openings):
                return
            end = word.end()
            if word[1][-1] not in ".,:;\"'”" and (
                self.titled(text[at:end]) or self.is_section(text[at:end])
            ):
                yield end

    def in_sentence(self, sentence: str) -> str | None:
        """A title that the sentence holds, written with a capital."""
        for word in re.finditer(r"\b[^\W\d_a-z]", sentence):
            if end := max(self.ends(sentence, word.start()), default=None):
                return sentence[word.start() : end]
        return None
