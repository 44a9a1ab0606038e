"""Naming the version behind each sentence of a rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from nomictool.history.trail import State
from nomictool.history.version import Version
from nomictool.rulebook.lists import MARKER
from nomictool.rulebook.model import Entry, Rule
from nomictool.rulebook.sentences import sentences
from nomictool.rulebook.spans import Span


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
