"""Applying proposals, revoking one, and applying one again."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from nomictool.history.folder import Folder
from nomictool.history.proposals import edited
from nomictool.history.store import Edits
from nomictool.history.version import Version
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.proposals.choosing import to_apply
from nomictool.keeper.proposals.milestones import Entered, decision, entered, finish, has_milestones
from nomictool.keeper.proposals.votes import require_passed
from nomictool.keeper.rules.enact import Outcomes
from nomictool.keeper.rules.plan import Outcome, Plan
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.referee.trial import example_warnings
from nomictool.times import format_time


def apply_proposals(
    folder: Folder,
    typed: Sequence[str],
    at: datetime | None,
    assume: Mapping[str, bool],
    *,
    drop: Collection[int] = (),
    dry_run: bool = False,
) -> Outcome:
    """Apply those named, or else those due, in order and at one time. One refusal stops all."""
    if not (proposals := [folder.proposals[name] for name in to_apply(folder, typed)]):
        return Outcome((), folder.ruleset, folder.ruleset, ())
    for proposal in proposals:
        require_open(folder, proposal)
    folder.require_settled()
    at = at or present(folder, deciding=True)
    of_votes = require_passed(folder, proposals, at)
    plan = plan_proposals(folder, proposals, at, assume, drop)
    plan.warnings += of_votes
    plan.warnings += example_warnings(plan.ruleset)
    outcome = plan.outcome()
    if dry_run:
        return outcome
    play = _entered(plan, proposals, "adopted", at)
    if play.edits or len(plan.made) > len(proposals) or len(proposals) == 1:
        return _told(outcome, play, _commit(plan, proposals, play.edits))
    commits = []
    for proposal, made in zip(proposals, plan.made, strict=True):
        single = Plan(Folder(folder.root))
        single.add(made.version, made.after, amended=made.amended)
        commits.append(_commit(single, [proposal]))
    return replace(outcome, commits=tuple(commits))


def _entered(plan: Plan, proposals: Sequence[Proposal], outcome: str, at: datetime) -> Entered:
    if not has_milestones(plan.folder.ruleset, plan.ruleset):
        return Entered()
    journal, entries = Journal(plan.folder), []
    for proposal in proposals:
        entries += decision(journal, proposal.id, outcome, min(proposal.decided or at, at), at)
        entries += [finish(proposal.id, at)] * (outcome == "adopted")
    return entered(journal, entries, plan.eras())


def _told(outcome: Outcome, play: Entered, commit: str) -> Outcome:
    warnings = (*outcome.warnings, *play.warnings)
    return replace(outcome, commits=(commit,), said=tuple(play.said), warnings=warnings)


def plan_proposals(
    folder: Folder,
    proposals: Sequence[Proposal],
    at: datetime,
    assume: Mapping[str, bool],
    drop: Collection[int] = (),
    trial: bool = False,
) -> Plan:
    plan = Plan.at(folder, at, trial)
    plan.drop(drop)
    for proposal in proposals:
        plan.add_proposal(proposal, at, assume)
    plan.redo_later()
    plan.warnings += _doubts(plan, assume)
    return plan


def require_open(folder: Folder, proposal: Proposal) -> None:
    """Refuse a proposal that is applied already, or that the record says did not pass."""
    name, file = proposal.id, folder.proposals.file(proposal.id)
    if version := folder.versions.applying(name):
        remedy = f'To apply it at another time, or as mended: nomictool reapply {name} --why "..."'
        message = f"{name} is already applied, as version {version.number}"
        raise Refusal(Problem(message, file, remedy=remedy))
    if proposal.status == "in effect":
        remedy = "Write a new proposal to change the rules again."
        raise Refusal(Problem(f"{name} is already in effect in version 1", file, remedy=remedy))
    if proposal.status not in ("pending", "adopted"):
        state = "is a draft" if proposal.status == "draft" else f"was {proposal.status}"
        remedy = 'If it did pass, change its "status" to adopted.'
        raise Refusal(Problem(f"{name} {state}, and cannot be applied", file, remedy=remedy))


def _doubts(plan: Plan, assume: Mapping[str, bool]) -> list[Problem]:
    """Assumptions that go against the record, or that nothing needed."""
    record = Outcomes(plan.folder, {})
    used = {name for made in plan.made for name in made.version.assumed}
    doubts = []
    for name, adopted in assume.items():
        if name not in used:
            doubts.append(Problem(f"no step depends on {name}, so --assume changed nothing"))
        elif record.get(name, adopted) != adopted:
            said, kept = ("adopted", "rejected") if adopted else ("rejected", "adopted")
            doubts.append(Problem(f"{name} is assumed {said}, but the record has it {kept}"))
    return doubts


def _commit(plan: Plan, proposals: Sequence[Proposal], edits: Edits | None = None) -> str:
    subject = ", ".join(f"{p.id}: {p.title}" if p.title else p.id for p in proposals)
    return plan.commit(f"Apply {subject}", edits)


def revoke(
    folder: Folder, name: str, why: str, *, drop: Collection[int] = (), dry_run: bool = False
) -> Outcome:
    """The proposal counts as rejected, as if it had never been applied."""
    folder.require_settled()
    plan = plan_without(folder, name, why, drop)
    if dry_run:
        return plan.outcome()
    revocation = plan.made[0].version
    assert revocation.revokes and revocation.effective
    node = folder.proposals.node(revocation.revokes)
    decided = node["decided"].text(format_time(revocation.effective))
    text, _ = edited(node, {**node.value, "status": "rejected", "decided": decided})
    play = _entered(plan, [folder.proposals[revocation.revokes]], "rejected", present(folder))
    commit = plan.commit(f"Revoke {revocation.revokes}: {why}", {node.file: text, **play.edits})
    return _told(plan.outcome(), play, commit)


def reapply(
    folder: Folder,
    name: str,
    why: str,
    at: datetime | None,
    assume: Mapping[str, bool],
    *,
    drop: Collection[int] = (),
    dry_run: bool = False,
) -> Outcome:
    folder.require_settled()
    plan = plan_again(folder, name, why, at, assume, drop)
    if dry_run:
        return plan.outcome()
    return plan.outcome(plan.commit(f"Apply {folder.proposals.find(name).id} again: {why}"))


def plan_without(
    folder: Folder, name: str, why: str, drop: Collection[int] = (), trial: bool = False
) -> Plan:
    applied = _applied(folder, name)
    plan = Plan(folder, folder.versions.get(applied.follows or 1), trial)
    plan.later.remove(applied)
    plan.drop(drop)
    plan.known[applied.proposal or name] = False
    revocation = Version(
        effective=applied.effective, cause="revocation", revokes=applied.proposal, why=why
    )
    plan.add(revocation, plan.ruleset)
    plan.redo_later()
    return plan


def plan_again(
    folder: Folder,
    name: str,
    why: str,
    at: datetime | None,
    assume: Mapping[str, bool],
    drop: Collection[int] = (),
    trial: bool = False,
) -> Plan:
    applied = _applied(folder, name)
    at = at or applied.effective
    assert at and applied.follows
    after = applied.follows if at == applied.effective else folder.versions.at(at).number
    plan = Plan(folder, folder.versions.get(min(applied.follows, after)), trial)
    plan.later.remove(applied)
    plan.drop(drop)
    plan.redo_later(through=after)
    assumed = {**applied.assumed, **assume}
    plan.add_proposal(folder.proposals.find(name), at, assumed, why=why)
    plan.redo_later()
    return plan


def _applied(folder: Folder, name: str) -> Version:
    proposal = folder.proposals.find(name)
    if version := folder.versions.applying(proposal.id):
        return version
    if proposal.status == "in effect":
        message = f"{proposal.id} is part of version 1, which has no earlier ruleset"
        raise Refusal(Problem(message, remedy="Undo it with a proposal or a correction."))
    raise Refusal(Problem(f"{proposal.id} is not applied", remedy="See: nomictool log"))
