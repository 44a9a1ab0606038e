"""The state that a journal leaves, and the part of it that is about one match or one player."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.problems import BadInput, NomicWarning, Problem, did_you_mean
from nomictool.referee.replay import Audit


def game_state(folder: Folder, journal: Path | None = None, at: datetime | None = None) -> Audit:
    """The replay up to `at`. By default that is now, or a stand-in journal's last action."""
    play = Journal(folder, journal)
    for problem in (*play.repeated_ids(), *([] if journal else folder.unread_files())):
        warnings.warn(NomicWarning(problem), stacklevel=2)
    return play.replay(at or (None if journal else present(folder))).audit()


def narrowed(state: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """What is kept under all these keys, with the single values on the way there."""
    if not names:
        return state
    kept = {key: part for key in state if (part := _under(state[key], set(names) - {key}))}
    if not kept:
        keys = set(_keys(state))
        hints = [did_you_mean(name, keys) for name in names if name not in keys]
        message = f"the state has nothing about {' and '.join(names)}"
        raise BadInput(Problem(message, remedy=" ".join(hints).strip() or "See: nomictool state"))
    return kept


def _under(value: Any, names: set[str]) -> Any:
    if not names:
        return value
    if not isinstance(value, dict):
        return None
    kept = {k: part for k, v in value.items() if (part := _under(v, names - {k})) is not None}
    if not kept or names & value.keys():
        return kept or None
    return {k: v for k, v in value.items() if not isinstance(v, dict | list)} | kept


def _keys(value: Any) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else ():
        yield key
        yield from _keys(item)
