"""Deck lists as players write them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

from nomictool.files.sheet import (
    heading_key,
    is_headed,
    is_sheet,
    read_sheet,
    sheet_text,
    unguarded,
)
from nomictool.keeper.play.fields import read_as
from nomictool.mechanics.fields import FieldType
from nomictool.problems import BadInput, Place, Problem, Refusal, did_you_mean
from nomictool.publish.catalogue import NAMES, QUANTITIES, copies_in
from nomictool.rulebook.quotes import name_key
from nomictool.selfplay.table import Deck, MatchTable

Listed = list[tuple[Place, str, object]]  # each name as typed, with its count

_COUNTS = FieldType("mapping", item=FieldType("count"), key=FieldType())
_HEADING = re.compile(
    r"//.*|[^:]*:|(main ?)?deck( ?list)?|(card|name|count|copies|qty)[,;\t]\w+", re.I
)
_BULLET = re.compile(r"^[-*•] +")


def read_decks(files: Sequence[Path], table: MatchTable) -> dict[str, Deck]:
    """Each by the name of its file. The rules must let a match begin with it."""
    cards = [entry.name for entry in table.cards]
    decks: dict[str, Deck] = {}
    for file in files:
        alike = sum(other.stem == file.stem for other in set(files)) > 1
        deck = decks[str(file) if alike else file.stem] = read_deck(file, cards)
        try:
            with table.world.provisional():
                table.begin([deck, deck], Random(0))
        except Refusal as refusal:
            why = refusal.problems[0].message
            raise BadInput(Problem(why, str(file), remedy="Mend the deck.")) from None
    return decks


def read_deck(file: Path, cards: Collection[str]) -> Deck:
    """A line for each card, or a spreadsheet with a column of names and one of counts."""
    text = sheet_text(file)
    listed = (_in_columns(text, str(file)) if is_sheet(file) else None) or _in_lines(
        text, str(file)
    )
    spelt, deck = {name_key(card): card for card in cards}, dict[str, int]()
    for place, typed, copies in listed:
        if (card := spelt.get(name_key(typed))) is None:
            remedy = did_you_mean(typed, cards) or 'Write each line like "3 Oats".'
            raise BadInput(Problem.at(place, f'there is no card "{typed}"', remedy=remedy))
        if type(copies) is not int or copies < 0:
            message = f"the count of {card} is not a whole number"
            raise BadInput(Problem.at(place, message, remedy="Write one, or 0 for none."))
        if copies:
            deck[card] = deck.get(card, 0) + copies
    if not deck:
        raise BadInput(Problem("lists no cards", str(file), remedy='Write lines like "3 Oats".'))
    return deck


def _in_lines(text: str, file: str) -> Listed:
    lines = [line.strip() for line in text.split("\n")]
    text = "\n".join("" if _HEADING.fullmatch(line) else _BULLET.sub("", line) for line in lines)
    listed = read_as(text, _COUNTS, file, from_file=True)
    return [
        (
            Place(file, next((n for n, line in enumerate(lines, 1) if name in line), None)),
            name,
            copies,
        )
        for name, copies in (listed.items() if isinstance(listed, dict) else ())
    ]


def _in_columns(text: str, file: str) -> Listed:
    """Nothing, if no column is headed as the names."""
    if not is_headed(text, NAMES):
        return []
    sheet = read_sheet(text, file, NAMES)
    keys = list(map(heading_key, sheet.header.cells))
    names = next(keys.index(key) for key in NAMES if key in keys)
    counts = [n for n, key in enumerate(keys) if key in QUANTITIES]
    counts = counts or [n for n in range(len(keys)) if n != names]
    if len(counts) > 1:
        message = "does not say which column holds the counts"
        raise BadInput(Problem.at(sheet.header.place, message, remedy='Head one "Quantity".'))
    listed: Listed = []
    for row in sheet.rows:
        cells = [*map(unguarded, row.cells), *[""] * len(keys)]
        listed.append((row.place, cells[names], copies_in(cells[counts[0]]) if counts else 1))
    return listed
