"""Catalogue entries laid out as cards."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from nomictool.files.node import Node
from nomictool.publish.catalogue import column_key
from nomictool.rulebook.model import Entry

_HUES = 8  # as many as the style sheet has
_SHORT = 24  # characters of a property that can stand in a card's foot
_USUAL = {"corner": ("Cost",), "line": ("Type", "Subtype"), "text": ("Text", "Effect", "Ability")}


@dataclass(frozen=True)
class Face:
    entry: Entry
    corner: tuple[str, str] | None  # a property's name and value
    line: tuple[str, ...]
    picture: str
    text: tuple[str, ...]
    foot: tuple[tuple[str, str], ...]

    @property
    def hue(self) -> int:
        """Cards with the same type line share a colour."""
        return zlib.crc32(" ".join(self.line or [self.entry.name]).encode()) % _HUES


def faces(
    catalogue: Sequence[Entry], report: Node | None, omit: Collection[str] = ()
) -> dict[str, Face]:
    """By ref: the kinds that the game gives a face, or else each entry that holds no others.

    `omit` has the `column_key` of each property to leave out.
    """
    declared = dict(report["faces"].pairs()) if report else {}
    for node in declared.values():
        node.only("corner", "line", "picture", "text")
    owners = {entry.belongs_to for entry in catalogue}
    return {
        entry.ref: _face(entry, declared.get(entry.kind), omit)
        for entry in catalogue
        if (entry.kind in declared if declared else entry.ref not in owners)
    }


def _face(entry: Entry, layout: Node | None, omit: Collection[str]) -> Face:
    """Every property has a place, even if the layout does not name it."""
    shown = ((name, v) for name, v in entry.properties.items() if column_key(name) not in omit)
    left = {name.casefold(): (name, value) for name, value in shown if value}

    def take(part: str) -> list[tuple[str, str]]:
        node = layout[part] if layout and part in layout else None
        names = (node.texts() if isinstance(node.value, list) else [node.text()]) if node else []
        names = _USUAL.get(part, ()) if layout is None else names
        return [left.pop(name.casefold()) for name in names if name.casefold() in left]

    corner, line, picture, text = map(take, ("corner", "line", "picture", "text"))
    rest = [*corner[1:], *left.values()]
    long = [f"{name}: {value}" for name, value in rest if len(value) > _SHORT]
    return Face(
        entry,
        corner[0] if corner else None,
        tuple(value for _, value in line),
        " ".join(value for _, value in picture),
        tuple(row for value in (*(v for _, v in text), *long) for row in value.splitlines() if row),
        tuple((name, value) for name, value in rest if len(value) <= _SHORT),
    )
