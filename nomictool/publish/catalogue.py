"""The catalogue as tables: one for each kind of entry, under the entry that they belong to."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from nomictool.publish.dialects.base import printable
from nomictool.publish.tables import Table
from nomictool.rulebook.model import Entry
from nomictool.rulebook.words import capitalised, plural

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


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
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    names = _property_names(catalogue)
    rows = [["Kind", "Name", "Belongs to", *names]]
    for entry in catalogue:
        owner = (entry.belongs_to or "").partition("/")[2]
        rows.append([entry.kind, entry.name, owner, *(entry.properties.get(n, "") for n in names)])
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(
        [f"'{c}" if _FORMULA.match(c) and not _NUMBER.fullmatch(c) else c for c in row]
        for row in (map(printable, row) for row in rows)
    )
    return out.getvalue()
