"""Looking ahead from a position, for a turn or a match without end. Nothing is changed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from random import Random

from nomictool.selfplay.search import Try
from nomictool.selfplay.table import PLAYERS, MatchTable

LONGEST_TURN = 200  # moves
_MOST_POSITIONS = 200


def endless_turn(table: MatchTable, by: str, mind: Random) -> list[Try]:
    """Moves by which the player keeps the turn for longer than any turn should last, if found."""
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


def cannot_finish(table: MatchTable) -> bool:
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
