"""Doubts about a column that a spreadsheet brings to the catalogue for the first time."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from nomictool.keeper.proposals.card_sheet import CardRow
from nomictool.problems import Place, Problem
from nomictool.publish.catalogue import QUANTITIES, column_key, copies_in
from nomictool.rulebook.model import Entry

_COPIES = re.compile(r"(?i)cop(?:y|ies)|quantit|\bqty|how many|in (?:the )?deck|\bcount\b")
_COPIES_OR_SERIAL = re.compile(r"(?i)(?:#|amount|amt|n|no|nr|num|number)\.?(?: of cards)?")


def column_doubts(
    rows: Sequence[CardRow], known: Mapping[tuple[str, str], Entry]
) -> Iterator[Problem]:
    """A count of copies under an unknown heading, and a property under a new one."""
    headings = {column_key(heading): heading for row in rows for heading in row.properties}
    used = {column_key(name) for entry in known.values() for name in entry.properties}
    counted = any(key in used or key in headings for key in QUANTITIES)
    place = Place(rows[0].place.file)
    for heading in (heading for key, heading in headings.items() if key not in used):
        cells = {row.key: text for row in rows if (text := row.properties.get(heading))}
        if not counted and _counts_copies(heading, list(cells.values())):
            message = f'the column "{heading}" does not count as the number of copies'
            yield Problem.at(place, message, remedy='If it is meant to, head it "Quantity".')
        repeated = Counter(
            name
            for key in cells.keys() & known.keys()
            for name, text in known[key].properties.items()
            if text.split() == cells[key].split() and column_key(name) not in headings
        )
        for name in sorted(name for name, count in repeated.items() if 2 * count > len(cells)):
            message = f'the new column "{heading}" repeats "{name}", which the cards keep too'
            remedy = f'If it is renamed, add an empty column "{name}" to take that off them.'
            yield Problem.at(place, message, remedy=remedy)


def _counts_copies(heading: str, cells: Sequence[str]) -> bool:
    if not cells or any(copies_in(cell) is None for cell in cells):
        return False
    serial = len(set(cells)) == len(cells)
    return bool(_COPIES.search(heading) or (_COPIES_OR_SERIAL.fullmatch(heading) and not serial))
