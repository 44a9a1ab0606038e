"""The methods of `Game` that list moves and play matches."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nomictool.arguments import Assumed, File, outcomes, path
from nomictool.game.base import Base, Json

if TYPE_CHECKING:
    from nomictool.selfplay.match import Person


class Testing(Base):
    def moves(
        self, fields: Mapping[str, Any] | None = None, *, by: str, journal: File | None = None
    ) -> Json:
        from nomictool.keeper.play.fields import as_text, player_name
        from nomictool.keeper.play.moves import moves_of

        folder, given = self._reading(), as_text(fields or {})
        return self._done(moves_of(folder, player_name(by), given, path(journal)))

    def simulate(
        self,
        *,
        games: int = 200,
        seed: int | str = 1,
        bots: str | Sequence[str] = "greedy,greedy",
        decks: Iterable[File] = (),
        with_: str | None = None,
        assume: Assumed = (),
        journals: File | None = None,
        html: File | None = None,
        jobs: int | None = None,
    ) -> Json:
        from nomictool.keeper.play.simulate import Setting, simulate

        folder, names = self._reading(), bots.split(",") if isinstance(bots, str) else bots
        pair = tuple(name.strip().lower() for name in names)
        setting = Setting(
            folder.root, str(seed), pair, {}, path(journals), with_, assume=outcomes(assume)
        )
        done = simulate(folder, setting, games, [*map(Path, decks)], jobs, path(html))
        return self._done(done, found=bool(done.data["findings"]))

    def play(
        self,
        person: Person,
        *,
        bot: str = "greedy",
        decks: Iterable[File] = (),
        seed: int | str | None = None,
        second: bool = False,
    ) -> Json:
        """`person` is asked for each move. "winners" is None if the match was not finished."""
        from nomictool.keeper.play.simulate import play_against

        lot, files = os.urandom(4).hex() if seed is None else str(seed), [*map(Path, decks)]
        winners = play_against(self._reading(), person, bot.lower(), files, lot, second)
        return self._done(winners, {"winners": winners})
