"""Which words could give away a card of a running match."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nomictool.publish.site.matches import Match, Matches
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import kind_of
from nomictool.rulebook.model import Era


class Secrets:
    def __init__(self, matches: Matches | None, eras: Iterable[Era]) -> None:
        self._matches = matches
        catalogues = {id(era.ruleset.catalogue): era.ruleset.catalogue for era in eras}
        names = {entry.name.casefold() for each in catalogues.values() for entry in each}
        # With no catalogue, nothing tells a card from another word.
        self._cards = re.compile("|".join(rf"(?<!\w){re.escape(name)}" for name in sorted(names)))

    def could_show(self, words: str, entry: JournalEntry) -> bool:
        """Whether words about an entry name a card, or a field of it that is not public."""
        matches = self._matches
        running = [match for match in matches.about(entry) if not match.over] if matches else []
        if not (matches and running and words):
            return False
        if self._cards.search(words := words.casefold()):
            return True
        private = () if kind_of(entry) else _private(matches, running[0], entry)
        return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", words) for word in private)


def _private(matches: Matches, match: Match, entry: JournalEntry) -> set[str]:
    hidden = [value for name, value in entry.fields.items() if name not in matches.layout.public]
    return {word.casefold() for word in set(_leaves(hidden)) - {match.name, *match.players, ""}}


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item)
    else:
        yield str(value)
