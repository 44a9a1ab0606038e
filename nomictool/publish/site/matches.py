"""Following each match through a replay: its numbers by turn, and its log."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nomictool.files.node import Node
from nomictool.publish.layout import Keys, children, is_name, read_path, value_at
from nomictool.publish.tables import cell
from nomictool.referee.entry import JournalEntry
from nomictool.referee.verdict import Verdict

Numbers = dict[str, dict[str, float]]  # by title, then by player


@dataclass(frozen=True)
class MatchLayout:
    """Where a game keeps its matches. The paths after `at` are within one match or seat."""

    at: Keys
    seats: Keys
    over: Keys
    turn: Keys
    status: Keys
    numbers: Mapping[str, Keys]
    public: tuple[str, ...]  # the fields of an action that show while its match runs

    @classmethod
    def of(cls, report: Node | None) -> MatchLayout | None:
        if report is None or "matches" not in report:
            return None
        node = report["matches"].only("at", "seats", "over", "turn", "status", "numbers", "public")
        at, seats, over, turn, status = (
            read_path(node[key].text(key), node[key])
            for key in ("at", "seats", "over", "turn", "status")
        )
        if not is_name(at[-1]) or any(key == "*" or is_name(key) for key in at[:-1]):
            remedy = "End it with the field that names a match, as in games.<game>."
            raise node["at"].bad('"at" does not lead to each match', remedy)
        numbers = {title: read_path(path.text(), path) for title, path in node["numbers"].pairs()}
        return cls(at, seats, over, turn, status, numbers, node["public"].texts())


class Move(NamedTuple):
    verdict: Verdict
    turn: int
    changes: tuple[str, ...]  # of the match's numbers


@dataclass
class Match:
    name: str
    turns: list[Numbers]  # as it began, then as each turn ended or now stands
    whose: list[str]  # each turn was, from the first
    moves: list[Move] = field(default_factory=list)
    over: bool = False
    players: dict[str, str] = field(default_factory=dict)  # each one's status


class Matches:
    def __init__(self, layout: MatchLayout) -> None:
        self.layout = layout
        self.by_name: dict[str, Match] = {}
        self._turn: dict[str, str] = {}  # whose it is now

    @property
    def any_running(self) -> bool:
        return not all(match.over for match in self.by_name.values())

    def name_in(self, entry: JournalEntry) -> str:
        return cell(entry.fields.get(self.layout.at[-1][1:-1]))

    def is_hidden(self, entry: JournalEntry) -> bool:
        """Whether an action may give away a hand: it names a match that has not ended."""
        name = self.name_in(entry)
        return bool(name) and not (name in self.by_name and self.by_name[name].over)

    def watch(self, state: Mapping[str, Any], verdict: Verdict) -> None:
        name = self.name_in(verdict.entry)
        held = value_at(state, (*self.layout.at[:-1], name)) if name else None
        if held is None:
            return
        numbers, match = self._numbers(held), self.by_name.get(name)
        if match is None:
            match = self.by_name[name] = Match(name, [numbers], [])
        before = match.turns[-1]
        if verdict.kind == "legal" and match.moves and (turn := self._turn.pop(name, "")):
            match.whose.append(turn)
            match.turns.append(before)
        if match.whose:
            match.turns[-1] = numbers
        turn = cell(value_at(held, self.layout.turn))
        if turn and [turn] != match.whose[-1:]:
            self._turn[name] = turn
        match.moves.append(Move(verdict, len(match.whose), tuple(_changes(before, numbers))))
        self._settle(match, held)

    def finish(self, state: Mapping[str, Any]) -> None:
        """A proposal or the keeper may have ended a match since its last action."""
        for name, match in self.by_name.items():
            if (held := value_at(state, (*self.layout.at[:-1], name))) is None:
                match.over = True
            else:
                match.turns[-1] = self._numbers(held)
                self._settle(match, held)

    def details(self, match: Match, entry: JournalEntry) -> dict[str, str]:
        """The fields of an action that may be shown."""
        return {
            name: cell(value)
            for name, value in entry.fields.items()
            if (match.over or name in self.layout.public) and f"<{name}>" != self.layout.at[-1]
        }

    def _settle(self, match: Match, held: Any) -> None:
        seats = children(value_at(held, self.layout.seats))
        match.over = bool(value_at(held, self.layout.over))
        match.players = {
            name: cell(value_at(seat, self.layout.status)) for name, seat in seats.items()
        }

    def _numbers(self, held: Any) -> Numbers:
        seats = children(value_at(held, self.layout.seats))
        return {
            title: {
                name: value
                for name, seat in seats.items()
                if type(value := value_at(seat, path)) in (int, float)
            }
            for title, path in self.layout.numbers.items()
        }


def _changes(before: Numbers, after: Numbers) -> list[str]:
    return [
        f"{player}'s {title}: {before[title][player]} → {value}"
        for title, values in after.items()
        for player, value in values.items()
        if before[title].get(player, value) != value
    ]
