"""Which cards go on the sheets to print, how many of each, and with what on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nomictool.files.node import Node
from nomictool.keeper.play.decks import read_deck
from nomictool.problems import BadInput, Problem, did_you_mean
from nomictool.publish.catalogue import QUANTITIES, column_key, copies_in
from nomictool.publish.site.faces import Face, faces
from nomictool.rulebook.model import Entry

MOST_COPIES = 500  # of one card


@dataclass(frozen=True)
class Printing:
    decks: tuple[Path, ...] = ()
    quantity: str | None = None  # a property's name, or empty for one of each
    omit: tuple[str, ...] = ()


def print_run(
    catalogue: Sequence[Entry], report: Node | None, printing: Printing
) -> tuple[list[Face], list[Problem]]:
    """A face for each copy, and the warnings. The quantity itself is never printed."""
    entries = [face.entry for face in faces(catalogue, report).values()]
    names = {column_key(name): name for entry in entries for name in entry.properties}
    omit = {_property(name, names) for name in printing.omit}
    quantity = next((key for key in QUANTITIES if key in names), "")
    if printing.quantity is not None:
        quantity = printing.quantity and _property(printing.quantity, names)
    drawn = faces(catalogue, report, omit | {quantity})
    warnings: list[Problem] = []
    if printing.decks:
        copies = _in_decks(printing.decks, entries)
    else:
        copies = {entry.ref: _copies(entry, quantity, warnings) for entry in entries}
    return [drawn[ref] for ref, count in copies.items() for _ in range(count)], warnings


def _property(typed: str, names: Mapping[str, str]) -> str:
    if column_key(typed) not in names:
        known = f"The cards have: {', '.join(names.values()) or 'no properties'}."
        remedy = did_you_mean(typed, names.values()) or known
        raise BadInput(Problem(f'no card has the property "{typed}"', remedy=remedy))
    return column_key(typed)


def _in_decks(files: Sequence[Path], entries: Sequence[Entry]) -> dict[str, int]:
    refs = {entry.name: entry.ref for entry in sorted(entries, key=lambda e: e.kind == "card")}
    copies = Counter[str]()
    for file in files:
        for name, count in read_deck(file, refs).items():
            if count > MOST_COPIES:
                message = f"has {count:,} of {name}, and at most {MOST_COPIES} are printed"
                raise BadInput(Problem(message, str(file), remedy="Print the pages several times."))
            copies[refs[name]] += count
    return copies


def _copies(entry: Entry, quantity: str, warnings: list[Problem]) -> int:
    for name, value in entry.properties.items():
        if column_key(name) == quantity and value:
            if (count := copies_in(value)) is not None and count <= MOST_COPIES:
                return count
            message = f'the {name} of "{entry.name}" is "{value[:60]}", so one is printed'
            remedy = f"Make it a whole number up to {MOST_COPIES}, or name another with --quantity."
            warnings.append(Problem.at(entry.origin, message, remedy=remedy))
    return 1
