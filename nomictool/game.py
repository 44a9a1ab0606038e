"""The Python API. Each method imports what it needs, so that the package is quick to import."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool import times
from nomictool.problems import BadInput, Problem

File = str | os.PathLike[str]
Time = str | datetime


@dataclass(frozen=True)
class Game:
    """A game's folder. Methods do what the commands do, and return what `--json` prints.

    They raise `Refusal` or `BadInput` where a command would stop, and then change nothing.
    """

    folder: Path

    @classmethod
    def init(cls, folder: File, starter: File = "blank") -> Game:
        """Start a game from a starter's name or a rulebook's file."""
        from nomictool.keeper.start import start_game

        start_game(Path(folder), starter if isinstance(starter, str) else Path(starter))
        return cls.open(folder)

    @classmethod
    def open(cls, folder: File = ".") -> Game:
        from nomictool.history.folder import reading

        return cls(reading(Path(folder)).root)

    def import_book(self, file: File, book: str, *, at: Time | None = None) -> dict[str, Any]:
        from nomictool.history.folder import changing
        from nomictool.keeper.start import import_rulebook

        with changing(self.folder) as folder:
            return _plain(import_rulebook(folder, Path(file), book, _time(at)).as_json())

    def propose(self, file: File, *, replace: bool = False) -> dict[str, Any]:
        from nomictool.history.folder import changing
        from nomictool.keeper.proposals.filing import propose

        with changing(self.folder) as folder:
            return _plain(propose(folder, Path(file), replacing=replace).as_json())

    def apply(
        self,
        *proposals: str,
        at: Time | None = None,
        assume: Mapping[str, str] | None = None,
        dry_run: bool = False,
    ) -> dict[str, Any]:
        """`assume` maps other proposals to "adopted" or "rejected"."""
        from nomictool.history.folder import changing
        from nomictool.history.proposals import proposal_id
        from nomictool.keeper.rules.apply import apply_proposals

        if not proposals:
            raise BadInput(Problem("no proposal is named", remedy='Name one, as in apply("p7").'))
        if stray := set((assume or {}).values()) - {"adopted", "rejected"}:
            remedy = 'Write "adopted" or "rejected".'
            raise BadInput(Problem(f"{stray.pop()!r} is not an outcome", remedy=remedy))
        assumed = {proposal_id(name): word == "adopted" for name, word in (assume or {}).items()}
        with changing(self.folder) as folder:
            done = apply_proposals(folder, proposals, at=_time(at), assume=assumed, dry_run=dry_run)
        return _plain(done.as_json())

    def render(self, format: str, *, book: str | None = None, version: int | None = None) -> str:
        from nomictool.history.folder import reading
        from nomictool.keeper.publishing.text import render_game

        return render_game(reading(self.folder), format, book=book, version=version)

    def audit(self, *, journal: File | None = None) -> dict[str, Any]:
        from nomictool.history.folder import reading
        from nomictool.keeper.play.audit import audit_game

        return _plain(audit_game(reading(self.folder), _path(journal)).as_json())

    def state(self, *, journal: File | None = None, at: Time | None = None) -> dict[str, Any]:
        from nomictool.history.folder import reading
        from nomictool.keeper.play.audit import game_state

        return _plain(game_state(reading(self.folder), _path(journal), _time(at)).state)


def _plain(data: object) -> dict[str, Any]:
    return dict(json.loads(json.dumps(data)))


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def _time(time: Time | None) -> datetime | None:
    if time is None:
        return None
    try:
        return times.parse_time(time.isoformat() if isinstance(time, datetime) else time)
    except ValueError as error:
        raise BadInput(Problem(str(error), remedy=times.REMEDY)) from None
