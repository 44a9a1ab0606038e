"""Adding matches up into rates and counts, in room that does not grow with their number."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from nomictool.selfplay.match import Played, Sign

_TURNS_CHARTED = 60


def z_for(risk: float, tests: int = 1) -> float:
    """How many standard errors it takes for all of these two-sided tests to run that risk."""
    return NormalDist().inv_cdf(1 - risk / 2 / max(tests, 1))


USUAL = z_for(0.05)


@dataclass
class Rate:
    count: int = 0
    of: int = 0

    def add(self, happened: bool) -> None:
        self.count += happened
        self.of += 1

    def __str__(self) -> str:
        return f"{self.count} of {self.of}"

    def interval(self, z: float = USUAL) -> tuple[float, float]:
        """Wilson's."""
        if not self.of:
            return 0, 1
        middle = self.count + z * z / 2
        half = z * sqrt(self.count * (self.of - self.count) / self.of + z * z / 4)
        whole = self.of + z * z
        return max(0, (middle - half) / whole), min(1, (middle + half) / whole)

    def apart(self, other: Rate) -> float:
        """The difference, in standard errors."""
        if not self.of or not other.of:
            return 0
        pooled = (self.count + other.count) / (self.of + other.of)
        error = sqrt(pooled * (1 - pooled) * (1 / self.of + 1 / other.of))
        return abs(self.count / self.of - other.count / other.of) / error if error else 0

    def as_json(self) -> dict[str, Any]:
        rate = round(self.count / self.of, 3) if self.of else None
        interval = [round(end, 3) for end in self.interval()]
        return {"count": self.count, "of": self.of, "rate": rate, "interval": interval}


def _quantile(counts: Counter[Any], share: float) -> Any:
    left = share * counts.total()
    for value in sorted(counts):
        if (left := left - counts[value]) <= 0:
            return value
    return None


def mean(counts: Counter[int]) -> float:
    return sum(value * n for value, n in counts.items()) / max(counts.total(), 1)


class Witness(NamedTuple):
    match: int
    sign: Sign


@dataclass
class CardTotals:
    played: int = 0
    dealt: int = 0  # matches in which a deck had it
    refused: int = 0  # matches in which it was held, and could not be played
    playable: bool = False
    when_played: Rate = field(default_factory=Rate)  # wins, where one side alone played it
    when_held: Rate = field(default_factory=Rate)  # wins, where one deck alone had it


class Totals:
    def __init__(self, cards: Iterable[str]) -> None:
        self.outcomes: Counter[str] = Counter()
        self.moves = 0
        self.first_seat = Rate()  # its wins, of the matches that have one winner
        self.bots: dict[str, Rate] = defaultdict(Rate)
        self.decks: dict[str, Rate] = defaultdict(Rate)
        self.pairs: dict[tuple[str, str], Rate] = defaultdict(Rate)
        self.lengths: Counter[int] = Counter()  # of finished matches
        self.cards = defaultdict(CardTotals, {card: CardTotals() for card in cards})
        self.course: dict[tuple[str, str, int], Counter[float]] = defaultdict(Counter)
        self.signs: Counter[tuple[str, str]] = Counter()
        self.witnesses: dict[tuple[str, str], Witness] = {}  # the shortest of each

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def share(self, outcome: str) -> Rate:
        return Rate(self.outcomes[outcome], self.games)

    @property
    def ties(self) -> Rate:
        """The matches that ended without a single winner."""
        return Rate(self.outcomes["finished"] - self.first_seat.of, self.games)

    def add(self, played: Played) -> None:
        self.outcomes[played.outcome] += 1
        self.moves += played.moves
        for key, sign in played.signs.items():
            self.signs[key] += 1
            self._witness(key, played, sign)
        for card in dict.fromkeys(card for deck in played.decks for card in deck):
            totals = self.cards[card]
            totals.dealt += 1
            totals.played += sum(plays[card] for plays in played.plays)
            totals.playable |= card in played.playable
            if card in played.refused and not totals.playable:
                totals.refused += 1
                self._witness(("unplayable", card), played, played.refused[card])
        if played.outcome == "finished":
            self.lengths[played.turns] += 1
            if played.winner is None:
                self._witness(("tie", ""), played, Sign("", played.steps))
        if played.winner is not None:
            self._add_win(played, played.winner, 1 - played.winner)

    def _add_win(self, played: Played, won: int, lost: int) -> None:
        whole = Sign("", played.steps)
        self.first_seat.add(won == 0)
        self._witness(("seat", str(won)), played, whole)
        for seat in (won, lost):
            own, other = played.deck_names[seat], played.deck_names[1 - seat]
            self.bots[played.bots[seat]].add(seat == won)
            self.decks[own].add(seat == won)
            self.pairs[own, other].add(seat == won)
            for card in played.plays[seat].keys() - played.plays[1 - seat].keys():
                self.cards[card].when_played.add(seat == won)
                if seat == won:
                    self._witness(("dominant", card), played, whole)
            for card in played.decks[seat].keys() - played.decks[1 - seat].keys():
                self.cards[card].when_held.add(seat == won)
            for turn, numbers in enumerate(played.course[:_TURNS_CHARTED]):
                for title, value in numbers[seat].items():
                    self.course[title, "winner" if seat == won else "loser", turn][value] += 1

    def _witness(self, key: tuple[str, str], played: Played, sign: Sign) -> None:
        if key not in self.witnesses or sign.steps < self.witnesses[key].sign.steps:
            self.witnesses[key] = Witness(played.number, sign)

    def as_json(self) -> dict[str, Any]:
        outcomes, first = ("finished", "stuck", "unjudged"), self.first_seat
        course: dict[str, dict[str, list[Any]]] = {}
        for (title, side, turn), values in self.course.items():
            if values.total() * 5 >= first.of:  # while a fifth of the matches last
                band = [turn, *(_quantile(values, share) for share in (0.25, 0.5, 0.75))]
                course.setdefault(title, {}).setdefault(side, []).append(band)
        return {
            "games": self.games,
            **{outcome: self.outcomes[outcome] for outcome in outcomes},
            "moves": self.moves,
            "wins_by_seat": [first.count, first.of - first.count],
            "wins_by_bot": {name: rate.count for name, rate in sorted(self.bots.items())},
            "wins_by_deck": {name: rate.count for name, rate in sorted(self.decks.items())},
            "rates": {
                **{outcome: self.share(outcome).as_json() for outcome in outcomes},
                "first_seat": first.as_json(),
                "bots": {name: rate.as_json() for name, rate in sorted(self.bots.items())},
                "decks": {name: rate.as_json() for name, rate in sorted(self.decks.items())},
            },
            "deck_against_deck": [
                {"deck": deck, "against": other, **rate.as_json()}
                for (deck, other), rate in sorted(self.pairs.items())
                if deck != other
            ],
            "turns": {
                "median": _quantile(self.lengths, 0.5),
                "quartiles": [_quantile(self.lengths, share) for share in (0.25, 0.75)],
                "mean": round(mean(self.lengths), 1) if self.lengths else None,
                "counts": sorted(self.lengths.items()),
            },
            "cards": {
                card: {
                    "played": totals.played,
                    "matches": totals.dealt,
                    "wins_when_played": totals.when_played.as_json(),
                    "wins_when_in_deck": totals.when_held.as_json(),
                }
                for card, totals in self.cards.items()
            },
            "course": course,
        }
