"""The verdicts on a journal, the state that it leaves, and why one action was judged so."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.play.ledger import Ledger
from nomictool.keeper.play.verdicts import find_entry
from nomictool.problems import Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import read_journal
from nomictool.referee.replay import Audit, explain
from nomictool.referee.verdict import Verdict
from nomictool.rulebook.model import Rule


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


@dataclass(frozen=True)
class Explanation:
    verdict: Verdict
    rules: dict[str, Rule]  # those consulted or cited, as they then stood
    first_fault: JournalEntry | None  # that it follows from

    def as_json(self) -> dict[str, Any]:
        verdict = self.verdict
        return {
            **verdict.as_json(),
            "fields": verdict.entry.fields,
            "verdict": verdict.kind,
            "consulted": list(self.rules),
            "waived": [{"rule": rule, "message": message} for rule, message in verdict.waived],
            "said": list(verdict.said),
            "changes": [change.as_json() for change in verdict.changes],
        }


def explain_entry(folder: Folder, typed: str, journal: Path | None = None) -> Explanation:
    ledger = Ledger(folder, journal)
    entries = ledger.entries
    verdict = explain(ledger.eras, entries, folder.proposals, find_entry(entries, typed))
    ruleset = next(era.ruleset for era in ledger.eras if era.version == verdict.version)
    rules = {ref: ruleset.rule(ref or "") for ref in (*verdict.consulted, verdict.rule)}
    first_fault = entries[verdict.follows - 1] if verdict.follows else None
    return Explanation(verdict, {ref: r for ref, r in rules.items() if ref and r}, first_fault)
