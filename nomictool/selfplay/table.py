"""One match under way: its decks, setting it up, and the moves that can be made in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any
from zlib import crc32

from nomictool.mechanics.program import Action
from nomictool.referee.chance import RandomChance
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import check_override, kind_of, set_or_assert
from nomictool.referee.referee import Referee
from nomictool.selfplay.declared import MATCH, ask, cannot_begin, misdeclared
from nomictool.selfplay.search import Decide, Search, Try

Deck = Mapping[str, int]
Step = tuple[str, str, dict[str, Any]]  # by, do and fields
PLAYERS = ("North", "South")
NAME = "trial"
LONGEST_TURN = 200  # moves
_IN_MATCH = {MATCH: NAME}

_SHARE = 0.6  # of the cards that a deck has, where it has room for them
_COPIES = 3  # of each, that it should have room for


class MatchTable:
    """All that is done here must be within `world.provisional()`, which takes it back."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.world, self.search = referee, referee.world, Search(referee)
        conceding: Any = self.world.program.function(":CONCEDING")
        playing = str(self.world.program.function(":PLAYING")).partition(".")
        if not isinstance(conceding, list):
            raise misdeclared("CONCEDING")
        self.playing, self.card = playing[0], playing[2]
        action = referee.actions.get(self.playing)
        if not action or self.card not in action.by_name:
            raise misdeclared("PLAYING")
        kind = action.by_name[self.card].type.of.lower()
        self.cards = [entry for entry in referee.era.ruleset.catalogue if entry.kind == kind]
        moves = [
            a for a in referee.actions.values() if MATCH in a.by_name and a.name not in conceding
        ]
        self.unlisted = {
            a.name: lacks for a in moves if (lacks := self.search.unlisted(a, _IN_MATCH))
        }
        self.actions = [action for action in moves if action.name not in self.unlisted]
        self.steps: list[Step] = []

    def ask(self, name: str, *args: Any) -> Any:
        return ask(self.world, name, NAME, *args)

    def begin(self, decks: Sequence[Deck], luck: Random, players: Sequence[str] = PLAYERS) -> None:
        self.steps = []
        for step in self.ask("match_setup", players, decks):
            if not (isinstance(step, dict) and type(step.get("by")) is type(step.get("do")) is str):
                raise misdeclared("match_setup")
            entry = JournalEntry(self.search.time, step.pop("by"), step.pop("do"), step)
            if kind_of(entry) == "set":
                check_override(entry)
                done, why = set_or_assert(self.referee, entry)
            else:
                chance = RandomChance(dict(step), luck)
                verdict = self.referee.judge(entry, chance)
                done, why = verdict.kind == "legal", f"{verdict.message} ({verdict.rule})"
                step |= {n: r for n, r in (("rolls", chance.rolls), ("picks", chance.picks)) if r}
            if not done:
                raise cannot_begin(why)
            self.steps.append((entry.by, entry.do, step))

    def tries(self, by: str, luck: Random, order: Random | None = None) -> Iterator[Try]:
        """Every move, legal or not. To stop at a legal one is to make it."""
        actions: list[Action] = self.actions
        if order:
            order.shuffle(actions := actions.copy())
        for action in actions:
            yield from self.search.tries(by, action, _IN_MATCH, luck, order)

    def again(self, by: str, move: Try, luck: Random, decide: Decide | None = None) -> Try:
        """Make a move that was tried before, with other chance."""
        return next(self.search.tries(by, move.action, move.fields, luck, None, decide), move)

    def note(self, by: str, move: Try) -> None:
        self.steps.append((by, move.action.name, move.written))

    def card_of(self, move: Try) -> str | None:
        return move.fields.get(self.card) if move.action.name == self.playing else None

    def numbers(self) -> list[dict[str, float]]:
        found = [self.ask("match_numbers", name) for name in PLAYERS]
        if any(type(value) not in (int, float) for each in found for value in each.values()):
            raise misdeclared("match_numbers")
        return found


class Dealer:
    """Draws decks within the rules' limits.

    Whether a deck has a card is a matter of chance alone, so its effect can be measured.
    """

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
