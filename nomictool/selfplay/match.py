"""Playing one match, between bots or with a person, and looking ahead for play without end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, permutations
from random import Random
from typing import NamedTuple, Protocol

from nomictool.mechanics.world import Offer
from nomictool.selfplay.bots import BOTS
from nomictool.selfplay.declared import MATCH
from nomictool.selfplay.moves import Listing, list_moves
from nomictool.selfplay.search import Try
from nomictool.selfplay.table import LONGEST_TURN, NAME, PLAYERS, Dealer, Deck, MatchTable, Step

DRAWN = "drawn"  # the name of every deck that was not given
QUIET_TURNS = 40  # without new numbers, after which a match is given up
MOST_TURNS = 400
_EARLY_PROOF = 6  # quiet turns
_PROBE_EVERY = 40  # turns, and first within a quarter of that
_SHOWN_OF_LOOP = 30  # moves

_MOST_POSITIONS = 200
PERSON, BOT = "Player", "Bot"


class Sign(NamedTuple):
    """Something that a match has shown. Its journal is the match's first steps, and then more."""

    message: str
    steps: int
    then: tuple[Step, ...] = ()


@dataclass
class Played:
    number: int
    bots: tuple[str, ...]  # all by seat
    deck_names: tuple[str, ...]
    decks: tuple[Deck, ...]
    outcome: str = "stuck"  # or "finished" or "unjudged"
    winner: int | None = None
    turns: int = 0
    moves: int = 0
    steps: int = 0
    course: list[list[dict[str, float]]] = field(default_factory=list)  # by turn, then seat
    plays: tuple[Counter[str], ...] = field(default_factory=lambda: (Counter(), Counter()))
    playable: set[str] = field(default_factory=set)
    refused: dict[str, Sign] = field(default_factory=dict)  # by card
    signs: dict[tuple[str, str], Sign] = field(default_factory=dict)  # by kind and subject


class Series:
    """Numbered matches, each of which depends on its number and the seed alone."""

    def __init__(
        self, table: MatchTable, seed: str, bots: Sequence[str], decks: Mapping[str, Deck]
    ) -> None:
        self.table, self.seed, self.bots, self.decks = table, seed, tuple(bots), decks
        self._pairs = list(permutations(decks, 2)) or [(name, name) for name in decks]
        self._dealer = None if decks else Dealer(table)

    def decks_of(self, number: int) -> tuple[tuple[str, ...], tuple[Deck, ...]]:
        if self._dealer:
            drawn = (self._dealer.draw(f"{self.seed}/{number}/{name}") for name in PLAYERS)
            return (DRAWN, DRAWN), tuple(drawn)
        names = self._pairs[(number - 1) // 2 % len(self._pairs)]
        names = names if number % 2 or len(set(self.bots)) > 1 else names[::-1]
        return names, tuple(self.decks[name] for name in names)

    def play(self, number: int) -> Played:
        """The table's `steps` then hold its journal."""
        played = Played(number, self.bots[:: 1 if number % 2 else -1], *self.decks_of(number))
        with self.table.world.provisional():
            _Match(self.table, played, f"{self.seed}/{number}").run()
        return played


class _Match:
    def __init__(self, table: MatchTable, played: Played, seed: str) -> None:
        self.table, self.played = table, played
        self.luck, self.mind, self.probing = (Random(f"{seed}/{use}") for use in "lmp")
        self.by, self.opening, self.faulty = "", True, False

    def run(self) -> None:
        table, played = self.table, self.played
        table.begin(played.decks, self.luck)
        played.course.append(table.numbers())
        known, quiet = {repr(played.course[0])}, 0
        probe = self.probing.randrange(_PROBE_EVERY // 4)
        while (by := table.ask("whose_turn")) is not None:
            if by not in PLAYERS or played.turns == MOST_TURNS or quiet == QUIET_TURNS:
                self._give_up(quiet)
                break
            if quiet == _EARLY_PROOF and self._is_endless():
                break
            if played.turns % _PROBE_EVERY == probe:
                self._note_loop(by, _endless_turn(table, by, self.probing))
            played.turns += 1
            if not self._turn(by):
                break
            played.course.append(numbers := table.numbers())
            quiet = quiet + 1 if repr(numbers) in known else 0
            known.add(repr(numbers))
        else:
            won = [seat for seat, name in enumerate(PLAYERS) if name in table.ask("winners")]
            played.outcome, played.winner = "finished", won[0] if len(won) == 1 else None
        played.steps = len(table.steps)

    def _turn(self, by: str) -> bool:
        """False if the match cannot go on."""
        table, played, seat = self.table, self.played, PLAYERS.index(by)
        bot, moves, self.by = BOTS[played.bots[seat]], list[Try](), by
        while len(moves) < LONGEST_TURN:
            self.opening, self.faulty = not moves, False
            if (move := bot(table, by, self.luck, self.mind, self._seen)) is None:
                if self.faulty:
                    played.outcome = "unjudged"
                elif not self._is_endless():
                    self._sign("stall", f"{by} has the turn, and no move but to concede")
                return False
            table.note(by, move)
            moves.append(move)
            played.moves += 1
            if card := table.card_of(move):
                played.plays[seat][card] += 1
            if table.ask("whose_turn") != by:
                return True
        self._note_loop(by, moves, made=True)
        return False

    def _seen(self, tried: Try) -> None:
        table, played = self.table, self.played
        card = table.card_of(tried)
        if tried.kind == "unjudged":
            self.faulty = True
            about = str(tried.fields.get(table.card) or tried.rule)
            message = f"{tried.action.name} cannot be judged under {tried.rule}: {tried.message}"
            played.signs.setdefault(("fault", about), self._tried(message, tried))
        elif card is None or card in played.playable:
            return
        elif tried.kind == "legal":
            played.playable.add(card)
        elif not self.opening and card not in played.refused:
            played.refused[card] = self._tried(f"{tried.message} ({tried.rule})", tried)

    def _tried(self, message: str, tried: Try) -> Sign:
        fields = {name: value for name, value in tried.written.items() if value is not None}
        return Sign(message, len(self.table.steps), ((self.by, tried.action.name, fields),))

    def _note_loop(self, by: str, moves: list[Try], made: bool = False) -> None:
        if moves:
            late = moves[len(moves) // 2 :]
            used = Counter(
                str(m.fields[self.table.card]) for m in late if self.table.card in m.fields
            )
            about = (used or Counter(move.action.name for move in late)).most_common(1)[0][0]
            then = tuple((by, move.action.name, move.written) for move in moves[:_SHOWN_OF_LOOP])
            message = f"one turn was still going after {len(moves)} moves, mostly with {about}"
            start = len(self.table.steps) - len(moves) * made
            self.played.signs.setdefault(("loop", about), Sign(message, start, then))

    def _is_endless(self) -> bool:
        if endless := _cannot_finish(self.table):
            self._sign("endless", "no legal moves but conceding can ever finish it")
        return endless

    def _give_up(self, quiet: int) -> None:
        if not self._is_endless():
            stood = f"nothing new happened to the players' numbers in {quiet} turns"
            self._sign("stall", stood if quiet == QUIET_TURNS else "it went on too long")

    def _sign(self, kind: str, message: str) -> None:
        self.played.signs[kind, "match"] = Sign(message, len(self.table.steps))


def _endless_turn(table: MatchTable, by: str, mind: Random) -> list[Try]:
    """Moves that would keep the turn for longer than any should last, if found. None is made."""
    moves: list[Try] = []
    with table.world.provisional():
        while len(moves) < LONGEST_TURN:
            for tried in table.tries(by, mind, mind):
                if tried.kind == "legal" and table.ask("whose_turn") == by:
                    moves.append(tried)
                    break
            else:
                return []
    return moves


def _cannot_finish(table: MatchTable) -> bool:
    """True only if every position that the players can reach has been seen, and none ends it."""
    luck = Random(0)

    def moves() -> Iterator[Try]:
        return chain.from_iterable(table.tries(name, luck) for name in PLAYERS)

    with table.world.provisional():
        seen, path = {repr(table.world.state)}, [moves()]
        while path:
            if (tried := next(path[-1], None)) is None:
                path.pop()
            elif tried.kind == "unjudged" or tried.chance or tried.late:
                return False
            elif tried.kind == "legal" and (position := repr(table.world.state)) not in seen:
                if table.ask("whose_turn") is None or len(seen) == _MOST_POSITIONS:
                    return False
                seen.add(position)
                path.append(moves())
    return True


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
