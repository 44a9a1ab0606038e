"""A match between a person and a bot."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Protocol

from nomictool.mechanics.world import Offer
from nomictool.selfplay.bots import BOTS
from nomictool.selfplay.declared import MATCH
from nomictool.selfplay.moves import Listing, list_moves
from nomictool.selfplay.search import Try
from nomictool.selfplay.table import LONGEST_TURN, NAME, Deck, MatchTable

PERSON, BOT = "Player", "Bot"


class Person(Protocol):
    def move(self, listing: Listing) -> Try | None:
        """One of the legal moves, or None to leave the table."""

    def choose(self, offer: Offer) -> list[int]:
        """The places of the options taken."""

    def hear(self, lines: Sequence[str]) -> None: ...


def duel(
    table: MatchTable, person: Person, bot: str, decks: Sequence[Deck], seed: str, second: bool
) -> list[str] | None:
    """The winners, or None if the match was not finished. The person has the first deck."""
    luck, mind, order = Random(f"{seed}/l"), Random(f"{seed}/m"), -1 if second else 1

    def decide(offer: Offer) -> object:
        taken = [offer.among[place] for place in person.choose(offer)]
        return taken if offer.several else taken[0]

    with table.world.provisional():
        table.begin(decks[::order], luck, (PERSON, BOT)[::order])
        in_a_row = 0
        while (by := table.ask("whose_turn")) is not None:
            if by == PERSON:
                chosen = person.move(list_moves(table.referee, by, {MATCH: NAME}))
                if chosen is None:
                    return None
                move, in_a_row = table.again(by, chosen, luck, decide), 0
                person.hear(table.world.said if move.kind == "legal" else [move.message])
                continue
            made, in_a_row = BOTS[bot](table, by, luck, mind, lambda _: None), in_a_row + 1
            if made is None or in_a_row > LONGEST_TURN:
                person.hear([f"{BOT} cannot end its turn"])
                return None
            # What follows a pick may name a card that the person should not see.
            hidden = made.chance and made.chance.picks
            person.hear(
                [*made.said, f"({BOT}: {made.action.name})"] if hidden else table.world.said
            )
        return list(table.ask("winners"))
