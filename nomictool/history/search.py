"""Finding words in the rules in force, or in all that ever were."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from nomictool.history.folder import Folder
from nomictool.history.trail import Changes, Key, State, states_in
from nomictool.history.version import Version
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.model import Entry, Rule
from nomictool.rulebook.quotes import straightened
from nomictool.rulebook.sentences import sentences


@dataclass(frozen=True)
class Hit:
    ref: str
    title: str
    field: str  # "title", "text", "ruling", "mechanics" or a property
    text: str  # the sentence or line that holds the words
    first: int  # the version in which it appeared, or that was searched
    until: int | None = None  # the version in which it was gone
    superseded: bool = False


@dataclass(frozen=True)
class TextSearch:
    words: str
    code: bool = False  # whether to look in mechanics too

    def __post_init__(self) -> None:
        if not self.words.strip():
            raise BadInput(Problem("there is nothing to look for", remedy="Give some words."))

    def in_version(self, folder: Folder, version: Version) -> list[Hit]:
        states = states_in(folder.ruleset_at(version), version).values()
        return [hit for state in states if state.in_force for hit in self._hits(state)]

    def in_history(self, folder: Folder) -> list[Hit]:
        """Each wording once for each run of versions that had it, the earliest first."""
        ended: list[Hit] = []
        standing: dict[Key, list[Hit]] = {}
        known: dict[Key, State] = {}
        in_force = {version.number for version in folder.versions.line()}
        for version in folder.versions.all():
            changes = Changes(folder, version)
            if not (changes.may_hold(self.words) or changes.may_touch(known)):
                continue
            for key, state in changes.states(known).items():
                found = self._hits(state)
                if version.number not in in_force:
                    seen = {(hit.field, hit.text) for hit in standing.get(key, ())}
                    new = (hit for hit in found if (hit.field, hit.text) not in seen)
                    ended += [replace(hit, superseded=True) for hit in new]
                elif found or key in known:
                    former = standing.get(key, [])
                    standing[key] = _continued(former, found if state.in_force else [])
                    over = [hit for hit in former if hit not in standing[key]]
                    if key not in known and not state.in_force:
                        over = found  # it had been repealed before the record began
                    ended += [replace(hit, until=version.number) for hit in over]
                    known[key] = state
        hits = [*ended, *(hit for hits in standing.values() for hit in hits)]
        return sorted(hits, key=lambda hit: hit.first)

    def _hits(self, state: State) -> list[Hit]:
        found = (
            Hit(state.ref, state.title, field, piece, state.version.number)
            for field, text in self._fields(state.thing)
            if self._in(text)
            for piece in self._pieces(text, by_line=field == "mechanics")
        )
        return list(dict.fromkeys(found))

    def _fields(self, thing: Rule | Entry | None) -> Iterator[tuple[str, str]]:
        if isinstance(thing, Entry):
            yield from (("name", thing.name), *thing.properties.items())
        elif thing is not None:
            yield from (("title", thing.title), ("text", thing.text))
            yield from (("ruling", ruling) for ruling in thing.rulings)
            if self.code and (mechanics := thing.mechanics):
                patterns = [pattern for group in mechanics.phrases.values() for pattern in group]
                yield "mechanics", "\n".join([*mechanics.reads, *patterns, mechanics.code])

    def _in(self, text: str) -> bool:
        return straightened(self.words).lower() in straightened(text).lower()

    def _pieces(self, text: str, *, by_line: bool) -> list[str]:
        """The sentences that hold the words. Failing those, the lines, or else the whole text."""
        spoken = [] if by_line else [span.of(text) for span in sentences(text)]
        found = [piece for piece in spoken if self._in(piece)]
        rest = text
        for piece in found:
            rest = rest.replace(piece, "\n\0\n")
        found += [line for line in rest.splitlines() if self._in(line)]
        return [" ".join(piece.split()) for piece in found or [text]]


def _continued(former: list[Hit], found: list[Hit]) -> list[Hit]:
    """The hits found, of which those that stood before keep their first version."""
    standing = {(hit.field, hit.text): hit for hit in former}
    return [standing.get((hit.field, hit.text), hit) for hit in found]
