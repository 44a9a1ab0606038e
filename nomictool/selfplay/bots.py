"""The bots. Each makes one move, or gives None if it has none."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush
from random import Random

from nomictool.selfplay.search import Try
from nomictool.selfplay.table import MatchTable

Seen = Callable[[Try], None]  # is told of the moves that a bot considers
# `luck` is the match's chance, and `mind` the bot's own: it tells nothing of what is to come.
Bot = Callable[[MatchTable, str, Random, Random, Seen], Try | None]
_SAMPLES = 3  # of a move that rolls dice


def random_bot(table: MatchTable, by: str, luck: Random, mind: Random, seen: Seen) -> Try | None:
    """Any action that it can take, then any value of each field that leaves it legal."""
    for tried in table.tries(by, luck, mind):
        seen(tried)
        if tried.kind == "legal":
            return tried
    return None


def greedy_bot(table: MatchTable, by: str, luck: Random, mind: Random, seen: Seen) -> Try | None:
    """The move after which the rules' `goal` is highest."""
    heap: list[tuple[float, float, bool, Try]] = []
    for tried in table.tries(by, mind):
        seen(tried)
        if tried.kind == "legal":
            rolled = bool(tried.chance and tried.chance.rolls)
            heappush(heap, (-table.ask("goal", by), mind.random(), rolled, tried))
    while heap:
        cost, lot, rolled, tried = heappop(heap)
        if rolled and heap:  # it may lead by luck
            more = sum(_sample(table, by, tried, mind, -cost) for _ in range(1, _SAMPLES))
            heappush(heap, ((cost - more) / _SAMPLES, lot, False, tried))
        elif (made := table.again(by, tried, luck)).kind == "legal":
            return made
        else:
            seen(made)
    return None


def _sample(table: MatchTable, by: str, move: Try, mind: Random, otherwise: float) -> float:
    machine = table.world.machine
    mark = len(machine.undo)
    score = table.ask("goal", by) if table.again(by, move, mind).kind == "legal" else otherwise
    machine.roll_back(mark)
    return score


BOTS: dict[str, Bot] = {"greedy": greedy_bot, "random": random_bot}
