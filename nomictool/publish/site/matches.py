"""Following each match through a replay: its numbers by turn, their charts, and its log."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from nomictool.files.node import Node
from nomictool.files.yaml_read import spelling
from nomictool.publish.layout import Keys, children, is_name, read_path, value_at
from nomictool.publish.tables import cell
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import kind_of
from nomictool.referee.referee import Referee
from nomictool.referee.verdict import Verdict

Numbers = dict[str, dict[str, float]]  # by title, then by player
_NUMBERS = frozenset({int, float})

_WIDTH, _HEIGHT = 420, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, _WIDTH - 14, 12, _HEIGHT - 42


@dataclass(frozen=True)
class MatchLayout:
    """Where a game keeps its matches. The paths after `at` are within one match or seat."""

    at: Keys
    seats: Keys
    over: Keys
    turn: Keys
    status: Keys
    numbers: Mapping[str, Keys] | Keys  # each by title, or one mapping that holds them all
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
        given = node["numbers"]
        numbers = (
            read_path(given.text(), given)
            if isinstance(given.value, str)
            else {title: read_path(path.text(), path) for title, path in given.pairs()}
        )
        return cls(at, seats, over, turn, status, numbers, node["public"].texts())


@dataclass(slots=True)
class LoggedMove:
    verdict: Verdict
    turn: int
    before: Numbers  # the match's
    after: Numbers

    @property
    def changes(self) -> list[str]:
        return [
            f"{player}'s {title}: {self.before[title][player]} → {value}"
            for title, values in self.after.items()
            for player, value in values.items()
            if self.before.get(title, {}).get(player, value) != value
        ]


@dataclass
class Match:
    name: str
    turns: list[Numbers]  # as it began, then as each turn ended or now stands
    whose: list[str]  # each turn was, from the first
    numbers: Numbers  # as they now stand
    moves: list[LoggedMove] = field(default_factory=list)
    over: bool = False
    players: dict[str, str] = field(default_factory=dict)  # each one's status
    coming: str = ""  # whose turn has come, and has no move yet
    held: Any = None  # the match in the state, which may come to drop it


class Matches:
    def __init__(self, layout: MatchLayout) -> None:
        self.layout = layout
        self._field, self._home = layout.at[-1][1:-1], layout.at[:-1]
        self.by_name: dict[str, Match] = {}

    def name_in(self, entry: JournalEntry) -> str:
        """The match that an action names, or in which the keeper sets a value."""
        return cell(entry.fields.get(self._field)) or self._name_on_path(entry)

    def about(self, entry: JournalEntry) -> list[Match]:
        """The matches that an entry is about, of those that had begun by then."""
        path = _path(entry)
        if path and path == self._home[: len(path)]:
            return list(self.by_name.values())
        match = self.by_name.get(self.name_in(entry))
        began = match.moves[0].verdict.entry if match else entry
        return [match] if match and (began.at, began.event) <= (entry.at, entry.event) else []

    def _name_on_path(self, entry: JournalEntry) -> str:
        path, depth = _path(entry), len(self._home)
        if len(path) <= depth or path[:depth] != self._home:
            return ""
        names = (".".join(path[depth:end]) for end in range(len(path), depth, -1))
        return next((name for name in names if name in self.by_name), path[depth])

    def watch(self, referee: Referee, verdict: Verdict) -> None:
        entry = verdict.entry
        if not (name := self.name_in(entry)):
            return
        match, held = self.by_name.get(name), value_at(referee.world.state, (*self._home, name))
        if match and (held is None or verdict.kind != "legal"):
            match.moves.append(LoggedMove(verdict, len(match.whose), {}, {}))
            return
        if held is None:
            return
        numbers = self._numbers(held)
        if match is None:
            match = self.by_name[name] = Match(name, [numbers], [], numbers)
        elif numbers == match.numbers:
            numbers = match.numbers  # and so a long log holds them once
        keepers = kind_of(entry)
        if match.coming and not keepers:
            match.whose.append(match.coming)
            match.turns.append(numbers)
        if match.whose or keepers:
            match.turns[-1] = numbers
        turn = cell(value_at(held, self.layout.turn))
        match.coming = turn if [turn] != match.whose[-1:] else ""
        match.moves.append(LoggedMove(verdict, len(match.whose), match.numbers, numbers))
        match.numbers, match.held = numbers, held

    def finish(self, state: Mapping[str, Any]) -> None:
        """A proposal or the keeper may have ended a match since its last action."""
        for name, match in self.by_name.items():
            if (held := value_at(state, (*self._home, name))) is None:
                self._settle(match, match.held)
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
        seats = children(value_at(held, self.layout.seats)).items()
        numbers: Numbers = {}
        if isinstance(paths := self.layout.numbers, tuple):
            titles = (title for _, seat in seats for title in children(value_at(seat, paths)))
            paths = {title: (*paths, title) for title in titles}
        for title, path in paths.items():
            values = numbers[title] = {}
            key = path[0] if len(path) == 1 else None
            for name, seat in seats:
                value: Any = seat.get(key) if key and type(seat) is dict else value_at(seat, path)
                if type(value) in _NUMBERS:
                    values[name] = value
        return numbers


def _path(entry: JournalEntry) -> Keys:
    """Of the value that the keeper sets or asserts."""
    if "path" not in entry.fields or not kind_of(entry):
        return ()
    given = entry.fields["path"]
    return tuple(map(spelling, given) if isinstance(given, list) else spelling(given).split("."))


@dataclass(frozen=True)
class Chart:
    """One of a match's numbers by turn, as the coordinates of a line chart."""

    title: str
    lines: dict[str, list[str]]  # by player, each point as x,y
    across: list[tuple[str, str]]
    up: list[tuple[float, str]]
    frame: tuple[int, ...] = (_WIDTH, _HEIGHT, _LEFT, _RIGHT, _BOTTOM)


def charts(match: Match) -> list[Chart]:
    return [_chart(match, title) for title, values in match.turns[-1].items() if values]


def _chart(match: Match, title: str) -> Chart:
    values = [value for turn in match.turns for value in turn.get(title, {}).values()]
    step = _step(max(0, *values) - min(0, *values), 5)
    low = math.floor(min(0, *values) / step) * step
    high = max(math.ceil(max(0, *values) / step) * step, low + step)
    last = max(len(match.turns) - 1, 1)

    x = _places(last)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    heights = {value: str(y(value)) for value in set(values)}
    lines: dict[str, list[str]] = {player: [] for player in match.players}
    for along, turn in zip(x, match.turns, strict=False):
        for player, value in turn.get(title, {}).items():
            lines.setdefault(player, []).append(f"{along},{heights[value]}")
    across = [(x[turn], str(turn)) for turn in range(0, last + 1, _step(last, 10))]
    return Chart(title, lines, across, [(y(v), f"{v:g}") for v in range(low, high + 1, step)])


@lru_cache
def _places(last: int) -> list[str]:
    """How far along each turn lies."""
    return [str(round(_LEFT + (_RIGHT - _LEFT) * turn / last, 1)) for turn in range(last + 1)]


def _step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20, ... that divides a span into so many parts at most."""
    steps = (digit * int(10**power) for power in range(20) for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most)
