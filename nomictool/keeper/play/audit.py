"""The verdicts on a journal, and why one action was judged so."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nomictool.history.chain import broken_links
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.proposals.votes import in_force_by_vote, without_majority
from nomictool.problems import Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.replay import Audit
from nomictool.referee.timeline import NEVER
from nomictool.referee.verdict import Verdict
from nomictool.rulebook.model import Rule


@dataclass(frozen=True)
class GameAudit:
    play: Audit
    unrecorded: tuple[Problem, ...]  # edits to the rule files that no version records
    record: tuple[Problem, ...] = ()  # where the versions, the journal and the votes disagree

    @property
    def clean(self) -> bool:
        return self.play.clean and not self.unrecorded and not self.record

    def as_json(self) -> dict[str, Any]:
        return {
            **self.play.as_json(),
            "unrecorded": [edit.as_json() for edit in self.unrecorded],
            "record": [problem.as_json() for problem in self.record],
        }


def audit_game(folder: Folder, journal: Path | None = None, cached: bool = True) -> GameAudit:
    play = Journal(folder, journal, cached)
    record = [*broken_links(folder, cached), *play.repeated_ids()]
    counting = {} if cached or journal else in_force_by_vote(folder)
    run, now = play.replay(counting=counting), present(folder)
    for era in () if journal else play.eras:  # effects after the last entry must be done too
        if era.happenings and era.effective and era.effective <= now:
            play.count_on(run, counting, era.effective)
            run.referee.advance(era.effective)
    audit = run.audit()
    if not journal:
        audit = replace(audit, warnings=[*folder.unread_files(), *audit.warnings])
        play.count_on(run, counting, NEVER)
        # A new Journal finds the checkpoint that the replay has just kept.
        record += without_majority(Journal(folder) if cached else play)
    return GameAudit(audit, tuple(folder.unrecorded(play.eras[-1].ruleset)), tuple(record))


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
