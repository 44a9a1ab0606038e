"""Following a rule or a catalogue entry through the versions, down to each of its sentences.

A version's file is parsed only if a plain search finds the words in it, so a long game stays quick.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from nomictool.files.text import read_text
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.rulebook.lists import MARKER
from nomictool.rulebook.model import Entry, Rule, Ruleset
from nomictool.rulebook.sentences import sentences
from nomictool.rulebook.spans import Span
from nomictool.rulebook.stored import read_entry, read_rule

Key = tuple[str, str]  # "rules" or "catalogue", and a ref


@dataclass(frozen=True)
class State:
    """A rule or an entry as a version left it."""

    version: Version
    ref: str
    thing: Rule | Entry | None  # None: it is no longer under this ref
    repealed: bool = False

    @property
    def in_force(self) -> bool:
        return self.thing is not None and not self.repealed

    @property
    def title(self) -> str:
        return self.thing.title if isinstance(self.thing, Rule) else ""


def states_in(ruleset: Ruleset, version: Version) -> dict[Key, State]:
    found = {("rules", ref): State(version, ref, rule) for ref, rule in ruleset.rules()}
    for book in ruleset.books:
        for rule in book.repealed:
            ref = f"{book.id}/{rule.id}"
            found["rules", ref] = State(version, ref, rule, repealed=True)
    return found | {("catalogue", e.ref): State(version, e.ref, e) for e in ruleset.catalogue}


class Changes:
    """What one version did to rules and entries."""

    def __init__(self, folder: Folder, version: Version) -> None:
        self._folder, self._version, self._stored = folder, version, folder.versions.stored
        self._text = read_text(folder.root / version.file, version.file) if self._stored else ""

    def may_hold(self, words: str) -> bool:
        """False only if the words are surely not in the file, however YAML spelt them."""
        longest = max(re.findall("[a-z0-9]+", words.lower()), key=len, default="")
        return not self._stored or longest in self._text.lower()

    def may_touch(self, keys: Iterable[Key]) -> bool:
        return not self._stored or any(self._may_name(ref) for _, ref in keys)

    def _may_name(self, ref: str) -> bool:
        if not re.fullmatch(r"[A-Za-z0-9_./ -]+", ref):
            return self.may_hold(ref)
        # An outline lists rules by id alone, and may repeal one with no other change.
        return any(f"{ref}{end}" in self._text for end in ":\"'") or (
            "repealed:" in self._text and f"{ref.partition('/')[0]}:" in self._text
        )

    def states(
        self, known: dict[Key, State], *, only: Iterable[Key] | None = None
    ) -> dict[Key, State]:
        """The new states. `known` holds earlier ones, which an outline alone may change."""
        version, wanted = self._version, None if only is None else set(only)
        if not self._stored:
            every = states_in(self._folder.ruleset, version)
            return {key: state for key, state in every.items() if wanted is None or key in wanted}
        changes = self._folder.versions.changes(version)
        found = {}
        for group, read in (("rules", read_rule), ("catalogue", read_entry)):
            for ref, node in changes[group].pairs():
                if wanted is None or (group, ref) in wanted:
                    was = known.get((group, ref))
                    thing = read(node) if node.given else None
                    found[group, ref] = State(version, ref, thing, bool(was and was.repealed))
        for book, outline in changes["outlines"].pairs():
            gone = {f"{book}/{rule_id}" for rule_id in outline["repealed"].texts()}
            for (group, ref), state in (known | found).items():
                ours = group == "rules" and ref.startswith(f"{book}/") and state.thing
                if ours and state.repealed != (ref in gone):
                    found[group, ref] = State(version, ref, state.thing, ref in gone)
        return found


def trail(folder: Folder, keys: Iterable[Key], last: Version) -> Iterator[State]:
    """One thing's state after each version up to `last` that changed it, under any of its refs."""
    keys, known = set(keys), dict[Key, State]()
    for version in folder.versions.line(last.number):
        changes = Changes(folder, version)
        if changes.may_touch(keys) and (states := changes.states(known, only=keys)):
            known |= states
            yield max(states.values(), key=lambda state: state.thing is not None)


@dataclass(frozen=True)
class Blamed:
    text: str
    changed: Version  # the one that gave it its present wording
    written: Version  # the one that brought it in, if a later one only reworded it

    def as_json(self) -> dict[str, Any]:
        return {"text": self.text, **self.changed.as_json(), "written": self.written.as_json()}


def blame(states: Sequence[State]) -> list[Blamed]:
    """The sentences of the last state, with its headings and comments."""
    blamed: list[Blamed] = []
    for state in states:
        blamed = _carried(blamed, list(_pieces(state.thing)), state.version)
    return blamed


def _pieces(thing: Rule | Entry | None) -> Iterator[str]:
    if isinstance(thing, Entry):
        for name, value in thing.properties.items():
            yield from (f"{name}: {line.strip()}" for line in value.splitlines() if line.strip())
    elif thing is not None:
        done, text = 0, thing.text
        for span in (*sentences(text), Span(len(text), len(text))):
            for piece in (text[done : span.start], span.of(text)):
                if piece.strip() and not MARKER.fullmatch(piece.strip()):
                    yield " ".join(piece.split())
            done = span.end


def _carried(old: list[Blamed], new: list[str], version: Version) -> list[Blamed]:
    matcher = SequenceMatcher(None, [piece.text for piece in old], new, autojunk=False)
    same = {b + n: a + n for a, b, size in matcher.get_matching_blocks() for n in range(size)}
    staying = set(same.values())
    gone = [piece for index, piece in enumerate(old) if index not in staying]
    return [
        old[same[index]] if index in same else _successor(gone, text, version)
        for index, text in enumerate(new)
    ]


def _successor(gone: list[Blamed], text: str, version: Version) -> Blamed:
    """A sentence that was moved, reworded or newly written."""
    likeness = [SequenceMatcher(None, piece.text.split(), text.split()).ratio() for piece in gone]
    if max(likeness, default=0) < 0.6:
        return Blamed(text, version, version)
    former = gone[likeness.index(max(likeness))]
    return former if former.text == text else replace(former, text=text, changed=version)
