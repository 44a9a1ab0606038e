"""Replaying the journal against the versions in force, for verdicts or for the state."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.ledger import Ledger
from nomictool.problems import Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import read_journal
from nomictool.referee.replay import Audit


@dataclass(frozen=True)
class GameAudit:
    play: Audit
    unrecorded: tuple[Problem, ...]  # edits to the rule files that no version records

    @property
    def clean(self) -> bool:
        return self.play.clean and not self.unrecorded

    def as_json(self) -> dict[str, Any]:
        return {**self.play.as_json(), "unrecorded": [edit.as_json() for edit in self.unrecorded]}


def journal_entries(folder: Folder, journal: Path | None = None) -> list[JournalEntry]:
    """The game's journal, or the file that stands in for it."""
    return read_journal([(journal, str(journal))] if journal else folder.journal_files())


def audit_game(folder: Folder, journal: Path | None = None, cached: bool = True) -> GameAudit:
    ledger = Ledger(folder, journal, cached)
    return GameAudit(ledger.play().audit(), tuple(folder.unrecorded(ledger.eras[-1].ruleset)))


def game_state(folder: Folder, journal: Path | None = None, at: datetime | None = None) -> Audit:
    """The replay up to `at`. By default that is now, or a stand-in journal's last action."""
    return Ledger(folder, journal).play(at or (None if journal else times.now())).audit()
