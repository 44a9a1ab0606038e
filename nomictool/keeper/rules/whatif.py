"""What a proposal, or the lack of one, would change. Nothing is written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, NamedTuple

from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.keeper.rules.apply import plan_again, plan_proposals, plan_without, require_open
from nomictool.keeper.rules.enact import Outcomes, not_among
from nomictool.keeper.rules.plan import Plan
from nomictool.keeper.rules.procedure import rehearsed
from nomictool.mechanics.world import Holding
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.referee.overrides import kind_of
from nomictool.referee.replay import Audit, Rejudged, Replay, rejudged
from nomictool.referee.trial import run_examples
from nomictool.referee.verdict import Change, changes
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.redline import Changed, redline


class Affected(NamedTuple):
    """A proposal or a correction that would fail, or would do something else."""

    name: str
    problems: tuple[Problem, ...] = ()
    refs: tuple[str, ...] = ()  # what it would change differently

    def as_json(self) -> dict[str, Any]:
        problems = [problem.as_json() for problem in self.problems]
        return {"name": self.name, "problems": problems, "differs_in": list(self.refs)}


@dataclass(frozen=True)
class Forecast:
    redline: list[Changed]
    stale: list[str]
    examples: list[Problem]
    holdings: list[Holding]
    pending: list[Affected]
    later: list[Affected]
    verdicts: list[Rejudged]
    state: list[Change]
    warnings: list[Problem]

    def as_json(self) -> dict[str, Any]:
        return {
            "redline": [asdict(changed) for changed in self.redline],
            "stale": self.stale,
            "examples": [problem.as_json() for problem in self.examples],
            "holdings": [holding._asdict() for holding in self.holdings],
            "pending": [affected.as_json() for affected in self.pending],
            "later": [affected.as_json() for affected in self.later],
            "verdicts": [rejudged.as_json() for rejudged in self.verdicts],
            "state": [change.as_json() for change in self.state],
            "warnings": [warning.as_json() for warning in self.warnings],
        }


class _Play(NamedTuple):
    audit: Audit
    holdings: list[Holding]
    warnings: list[Problem]


def what_if(folder: Folder, name: str, at: datetime | None, assume: Mapping[str, bool]) -> Forecast:
    """As if the proposal took effect now or at `at`, even if it is applied at another time."""
    proposal = folder.proposals.find(name)
    applied = folder.versions.applying(proposal.id)
    if (applied and not at) or proposal.status == "in effect":
        require_open(folder, proposal)
    at = at or present(folder, deciding=True)
    if applied:
        plan = plan_again(folder, name, "", at, assume, trial=True)
    else:
        plan = plan_proposals(folder, [proposal], at, assume, trial=True)
    return _forecast(plan, proposal.id)


def what_if_without(folder: Folder, name: str) -> Forecast:
    return _forecast(plan_without(folder, name, "", trial=True), folder.proposals.find(name).id)


def _forecast(plan: Plan, subject: str) -> Forecast:
    folder, before, after = plan.folder, plan.folder.ruleset, plan.ruleset
    until = max(filter(None, [present(folder), plan.tip.effective, plan.latest.effective]))
    journal = Journal(folder)
    now, then = _play(journal.replay(until)), _play(journal.replay(until, eras=plan.eras()))
    held = {holding.name for holding in now.holdings}
    return Forecast(
        redline=redline(before, after),
        stale=[ref for ref in after.stale() if ref not in before.stale()],
        examples=_newly_failing(before, after),
        holdings=[holding for holding in then.holdings if holding.name not in held],
        pending=list(_pending(plan, subject)),
        later=[*(Affected(*failure) for failure in plan.failures), *_redone(plan, subject)],
        verdicts=[each for each in rejudged(now.audit, then.audit) if not kind_of(each.entry)],
        state=list(changes(now.audit.state, then.audit.state)),
        warnings=[*folder.unrecorded(), *plan.outcome().warnings, *then.warnings],
    )


def _play(run: Replay) -> _Play:
    try:
        return _Play(run.audit(), run.referee.review(), [])
    except Refusal as refusal:
        return _Play(run.audit(), [], list(refusal.problems))


def _newly_failing(before: Ruleset, after: Ruleset) -> list[Problem]:
    was, now = (
        {
            (result.example.rule, result.example.name): result.problem
            for result in run_examples(ruleset)
            if result.problem and result.outcome == "failed"
        }
        for ruleset in (before, after)
    )
    return [problem for example, problem in now.items() if example not in was]


def _pending(plan: Plan, subject: str) -> Iterator[Affected]:
    """The waiting proposals that would meet a problem which they do not meet now."""
    folder = plan.folder
    for name, proposal in folder.proposals.items():
        waiting = proposal.status in ("pending", "adopted") and not folder.versions.applying(name)
        if name != subject and waiting:
            found = _problems(plan.ruleset, proposal, Outcomes(folder, plan.known))
            known = found and _problems(folder.ruleset, proposal, Outcomes(folder, {}))
            if new := not_among(found, known):
                yield Affected(name, tuple(new))


def _problems(ruleset: Ruleset, proposal: Proposal, outcomes: Outcomes) -> tuple[Problem, ...]:
    try:
        _, failures = rehearsed(ruleset, proposal, outcomes)
    except Refusal as refusal:
        return refusal.problems
    return tuple(Occasion(on_record=False).problems(proposal, failures))


def _redone(plan: Plan, subject: str) -> Iterator[Affected]:
    """The later proposals that would still apply, but to other effect."""
    redone = [made for made in plan.made if made.version.proposal not in (None, subject)]
    old = {era.version: era.ruleset for era in plan.folder.versions.eras()} if redone else {}
    for made in redone:
        if (was := made.redoes) and was.proposal:
            did = _edits(old[was.follows or 1], old[was.number])
            does = _edits(made.before, made.after)
            if refs := tuple(ref for ref in did | does if did.get(ref) != does.get(ref)):
                yield Affected(was.proposal, refs=refs)


def _edits(before: Ruleset, after: Ruleset) -> dict[str, object]:
    """The words that go and come, by ref, without those that stand around them."""
    return {
        changed.ref: [
            (field.name, [run for run in field.runs if run.kind != "same"])
            for field in changed.fields
            if field.name != "revision"
        ]
        for changed in redline(before, after)
    }
