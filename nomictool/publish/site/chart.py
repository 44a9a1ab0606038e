"""A match's numbers by turn, as the coordinates of line charts."""

from __future__ import annotations

import math
from dataclasses import dataclass

from nomictool.publish.site.matches import Match

WIDTH, HEIGHT = 420, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, WIDTH - 14, 12, HEIGHT - 42

Tick = tuple[float, str]


@dataclass(frozen=True)
class Chart:
    title: str
    lines: dict[str, list[str]]  # by player, each point as x,y
    across: list[Tick]
    up: list[Tick]
    frame: tuple[int, ...] = (WIDTH, HEIGHT, _LEFT, _RIGHT, _BOTTOM)


def charts(match: Match) -> list[Chart]:
    return [_chart(match, title) for title, values in match.turns[-1].items() if values]


def _chart(match: Match, title: str) -> Chart:
    values = [value for turn in match.turns for value in turn.get(title, {}).values()]
    step = _step(max(0, *values) - min(0, *values), 5)
    low = math.floor(min(0, *values) / step) * step
    high = max(math.ceil(max(0, *values) / step) * step, low + step)
    last = max(len(match.turns) - 1, 1)

    def x(turn: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / last, 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    heights = {value: str(y(value)) for value in set(values)}
    lines: dict[str, list[str]] = {player: [] for player in match.players}
    for number, turn in enumerate(match.turns):
        along = f"{x(number)},"
        for player, value in turn.get(title, {}).items():
            lines.setdefault(player, []).append(along + heights[value])
    across = [(x(turn), str(turn)) for turn in range(0, last + 1, _step(last, 10))]
    return Chart(title, lines, across, [(y(v), f"{v:g}") for v in range(low, high + 1, step)])


def _step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20, ... that divides a span into so many parts at most."""
    steps = (digit * int(10**power) for power in range(20) for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most)
