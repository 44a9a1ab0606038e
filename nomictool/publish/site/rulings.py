"""The keeper's overrides and the referee's words, less what could give away a running match."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from nomictool.publish.site.contents import Contents
from nomictool.publish.site.matches import Match, Matches
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import kind_of
from nomictool.referee.verdict import Override, where
from nomictool.rulebook.model import Era
from nomictool.rulebook.wording import moment

_VERBS = {"set": "sets ", "assert": "checks "}


class Secrets:
    """Which words could give away a card of a running match."""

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


class Ruling(NamedTuple):
    override: Override
    about: JournalEntry  # the entry that it voids or upholds, or else its own
    does: str
    why: str
    withheld: bool  # some of it, until a match is over


def rulings(contents: Contents, secrets: Secrets) -> Iterator[Ruling]:
    """The overrides in a player's words: by time, never by file and line."""
    overrides = contents.audit.overrides
    named = {where(e): e for e in (*contents.overruled.values(), *(o.entry for o in overrides))}
    files = {re.escape(place.rstrip("0123456789")) for place in named}
    places = re.compile(rf"( at )?((?:{'|'.join(sorted(files))})\d+)")

    def by_time(found: re.Match[str]) -> str:
        entry = named.get(found[2])
        when = f" of {moment(entry.at)}" if entry else ""
        return when if found[1] else f"the keeper's word{when}"

    for override in overrides:
        about = contents.overruled.get(override.target or 0, override.entry)
        does = places.sub(by_time, override.message)
        if does == override.message and override.ok:
            does = _VERBS.get(override.kind, "") + does
        elif not does.startswith((override.kind, "cannot")):
            does = f"{override.kind}: {does}"
        # What a void says of its entry is in the log anyway.
        hidden = override.kind != "void" and secrets.could_show(does, about)
        if hidden and override.target:
            does = f"{override.kind}s {about.by}'s {about.do} of {moment(about.at)}"
        elif hidden:
            does = f"{_VERBS[override.kind]}a value"
        quiet = secrets.could_show(override.why, about)
        yield Ruling(override, about, does, "" if quiet else override.why, hidden or quiet)
