"""Drawing decks within the rules' limits."""

from __future__ import annotations

from random import Random
from zlib import crc32

from nomictool.selfplay.declared import ask, misdeclared
from nomictool.selfplay.table import Deck, MatchTable

_SHARE = 0.6  # of the cards that a deck has, where it has room for them
_COPIES = 3  # of each, that it should have room for


class Dealer:
    """Whether a deck has a card is a matter of chance alone, so its effect can be measured."""

    def __init__(self, table: MatchTable) -> None:
        limits = ask(table.world, "deck_limits")
        self.size, self.copies = limits.get("size"), limits.get("copies")
        numbers = [self.size, *self.copies.values()] if isinstance(self.copies, dict) else [None]
        if any(type(n) is not int for n in numbers) or not 0 < self.size <= 10_000:
            raise misdeclared("deck_limits")

    def draw(self, seed: str) -> Deck:
        """A card's lot depends on the seed and its name, so a new card leaves the others' alone."""
        lots = {
            card: Random(crc32(f"{seed}/{card}".encode())).random()
            for card, most in self.copies.items()
            if most > 0
        }
        share = min(_SHARE, self.size / _COPIES / max(len(lots), 1))
        chosen: list[str] = []
        for card in sorted(lots, key=lots.__getitem__):
            if lots[card] < share or sum(self.copies[c] for c in chosen) < self.size:
                chosen.append(card)
        deck: dict[str, int] = {}
        left = self.size
        while left and (room := [c for c in chosen if deck.get(c, 0) < self.copies[c]]):
            for card in room[:left]:
                deck[card] = deck.get(card, 0) + 1
                left -= 1
        return dict(sorted(deck.items()))
