"""The catalogue as tables: one for each kind of entry, under the entry that they belong to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nomictool.files.sheet import heading_key, write_sheet
from nomictool.publish.dialects.base import printable
from nomictool.publish.tables import Table
from nomictool.rulebook.model import Entry
from nomictool.rulebook.quotes import name_key
from nomictool.rulebook.words import capitalised, plural

KIND, NAME, OWNER = "Kind", "Name", "Belongs to"  # a spreadsheet's columns that are no properties
PROPERTY = " (property)"  # after the heading of a property that has one of those names
# Other headings that people give to the names, and to the numbers of copies, best first.
NAMES = ("name", "card name", "cardname", "card title", "title", "card", "names")
QUANTITIES = ("quantity", "qty", "copies", "number of copies", "count")


@dataclass(frozen=True)
class Shelf:
    owner: Entry | None  # None for the entries that stand alone
    tables: tuple[Table, ...]


def shelves(catalogue: Sequence[Entry]) -> list[Shelf]:
    """Every entry appears: as a shelf's owner, as a row, or as both."""
    by_ref = {entry.ref: entry for entry in catalogue}
    held: dict[str | None, list[Entry]] = {}
    for entry in catalogue:
        held.setdefault(entry.belongs_to if entry.belongs_to in by_ref else None, []).append(entry)
    found = [Shelf(e, _by_kind(held[e.ref], e)) for e in catalogue if e.ref in held]
    alone = [entry for entry in held.get(None, ()) if entry.ref not in held]
    return [*found, Shelf(None, _by_kind(alone, None))] if alone else found


def _by_kind(entries: Sequence[Entry], owner: Entry | None) -> tuple[Table, ...]:
    tables = []
    for kind in dict.fromkeys(entry.kind for entry in entries):
        listed = [entry for entry in entries if entry.kind == kind]
        names = _property_names(listed)
        if owner:  # a column that only repeats the shelf's name says nothing
            names = [
                name
                for name in names
                if name.lower() != owner.kind
                or any(entry.properties.get(name) != owner.name for entry in listed)
            ]
        rows = tuple((e.name, *(e.properties.get(name, "") for name in names)) for e in listed)
        tables.append(Table(capitalised(plural(kind)), ("Name", *names), rows))
    return tuple(tables)


def _property_names(entries: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(name for entry in entries for name in entry.properties))


def catalogue_csv(catalogue: Sequence[Entry]) -> str:
    """One column for each property, however entries spell its name. `propose` reads it back."""
    names: dict[str, str] = {}
    for name in _property_names(catalogue):
        names.setdefault(column_key(name), name)
    taken = set(map(heading_key, (KIND, NAME, OWNER)))
    rows = [[KIND, NAME, OWNER, *(n + PROPERTY * (key in taken) for key, n in names.items())]]
    for entry in catalogue:
        owner = (entry.belongs_to or "").partition("/")[2]
        has = {column_key(n): v for n, v in reversed(list(entry.properties.items()))}
        rows.append([entry.kind, entry.name, owner, *(has.get(key, "") for key in names)])
    return write_sheet(map(printable, row) for row in rows)


def copies_in(cell: str) -> int | None:
    """A quantity, as in 3, x3 or 3.00."""
    count = re.fullmatch(r"(?i)[x×]? ?([0-9]{1,9})(?:[.,]00?)? ?[x×]?", cell)
    return int(count[1]) if count else None


def column_key(name: str) -> str:
    """What a property's name has in common with the heading of its column."""
    return name_key(heading_key(name))
