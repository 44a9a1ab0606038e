"""How the referee came to its verdict on one entry."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nomictool.history.folder import Folder
from nomictool.keeper.ledger import Ledger
from nomictool.keeper.play import find_entry
from nomictool.referee.entry import JournalEntry
from nomictool.referee.replay import explain
from nomictool.referee.verdict import Verdict
from nomictool.rulebook.model import Rule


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
