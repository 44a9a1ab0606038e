"""Deck lists as players write them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

from nomictool.files.text import read_text
from nomictool.keeper.play.fields import read_list
from nomictool.mechanics.fields import FieldType
from nomictool.problems import BadInput, Problem, Refusal, did_you_mean
from nomictool.selfplay.table import Deck, MatchTable

_COUNTS = FieldType("mapping", item=FieldType("count"), key=FieldType())
_HEADING = re.compile(
    r"//.*|[^:]*:|(main ?)?deck( ?list)?|(card|name|count|copies|qty)[,;\t]\w+", re.I
)
_BULLET = re.compile(r"^[-*•] +")


def read_decks(files: Sequence[Path], table: MatchTable) -> dict[str, Deck]:
    """Each by the name of its file. The rules must let a match begin with it."""
    catalogue = table.referee.era.ruleset.catalogue
    cards = [entry.name for entry in catalogue if entry.kind == table.kind.lower()]
    decks: dict[str, Deck] = {}
    for file in files:
        alike = sum(other.stem == file.stem for other in set(files)) > 1
        deck = decks[str(file) if alike else file.stem] = _read_deck(file, cards)
        try:
            with table.world.provisional():
                table.begin([deck, deck], Random(0))
        except Refusal as refusal:
            why = refusal.problems[0].message
            raise BadInput(Problem(why, str(file), remedy="Mend the deck.")) from None
    return decks


def _read_deck(file: Path, cards: Collection[str]) -> Deck:
    lines = [line.strip() for line in read_text(file).split("\n")]
    text = "\n".join("" if _HEADING.fullmatch(line) else _BULLET.sub("", line) for line in lines)
    listed = read_list(text, _COUNTS, str(file))
    if not isinstance(listed, dict) or not listed:
        raise BadInput(Problem("lists no cards", str(file), remedy='Write lines like "3 Oats".'))
    spelt, deck = {card.casefold(): card for card in cards}, dict[str, int]()
    for typed, copies in listed.items():
        line = next((n for n, each in enumerate(lines, 1) if typed in each), None)
        if (card := spelt.get(" ".join(typed.split()).casefold())) is None:
            remedy = did_you_mean(typed, cards) or 'Write each line like "3 Oats".'
            raise BadInput(Problem(f'there is no card "{typed}"', str(file), line, remedy=remedy))
        if type(copies) is not int or copies < 1:
            message = f"the count of {card} is not a positive whole number"
            raise BadInput(Problem(message, str(file), line, remedy="Correct it."))
        deck[card] = deck.get(card, 0) + copies
    return deck
