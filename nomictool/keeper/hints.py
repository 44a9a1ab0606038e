"""Suggestions for the names in an action that the game does not know."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from nomictool.files.yaml_read import spelling
from nomictool.mechanics.fields import FieldType
from nomictool.mechanics.program import Action
from nomictool.problems import nearest
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee

_MOST = 5


def misspellings(referee: Referee, action: Action | None, entry: JournalEntry) -> list[str]:
    """A sentence for each unknown player or name that is close to a known one."""
    named: list[tuple[str, Collection[str]]] = [(entry.by, known_names(referee))]
    for declared in action.fields if action else ():
        for value, kind in _scalars(entry.fields.get(declared.name), declared.type):
            if kind.kind == "key":
                known = referee.state.get(kind.of)
                named.append((value, known if isinstance(known, dict) else ()))
            elif kind.kind == "entry":
                names = [e.name for e in referee.era.ruleset.catalogue if e.kind == kind.of.lower()]
                if value.casefold() not in map(str.casefold, names):
                    named.append((value, names))
    unknown = {name: known for name, known in named if name not in known}
    close = ((name, nearest(name, known)) for name, known in list(unknown.items())[: 4 * _MOST])
    return [f'"{name}" is unknown. Did you mean "{to}"?' for name, to in close if to][:_MOST]


def known_names(referee: Referee) -> set[str]:
    """The keys of the state's mappings, among which a game keeps its players."""
    return {key for part in referee.state.values() if isinstance(part, dict) for key in part}


def _scalars(value: Any, kind: FieldType) -> Iterator[tuple[str, FieldType]]:
    if isinstance(value, dict) and kind.key and kind.item:
        for key, item in value.items():
            yield key, kind.key
            yield from _scalars(item, kind.item)
    elif isinstance(value, list) and kind.item:
        for item in value:
            yield from _scalars(item, kind.item)
    elif value is not None and not isinstance(value, list | dict):
        yield spelling(value), kind
