"""The verdicts on a journal, the state that it leaves, and why one action was judged so."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.problems import Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.replay import Audit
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


def audit_game(folder: Folder, journal: Path | None = None, cached: bool = True) -> GameAudit:
    play = Journal(folder, journal, cached)
    return GameAudit(play.replay().audit(), tuple(folder.unrecorded(play.eras[-1].ruleset)))


def game_state(folder: Folder, journal: Path | None = None, at: datetime | None = None) -> Audit:
    """The replay up to `at`. By default that is now, or a stand-in journal's last action."""
    return Journal(folder, journal).replay(at or (None if journal else present(folder))).audit()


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
    play = Journal(folder, journal)
    verdict = play.explain(play.find(typed))
    ruleset = next(era.ruleset for era in play.eras if era.version == verdict.version)
    rules = {ref: ruleset.rule(ref or "") for ref in (*verdict.consulted, verdict.rule)}
    first_fault = next((entry for entry in play.entries if entry.event == verdict.follows), None)
    return Explanation(verdict, {ref: r for ref, r in rules.items() if ref and r}, first_fault)
