"""Taking an applied proposal back, or applying it again at another time or as mended."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from datetime import datetime

from nomictool.files.node import load_yaml
from nomictool.files.yaml_edit import revise
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.keeper.plan import Outcome, Plan
from nomictool.problems import Problem, Refusal
from nomictool.times import format_time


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
    file = folder.proposals.file(revocation.revokes)
    node = load_yaml(folder.root / file, file)
    decided = node["decided"].text(format_time(revocation.effective))
    text = revise(node.document.text, {**node.value, "status": "rejected", "decided": decided})
    return plan.outcome(plan.commit(f"Revoke {revocation.revokes}: {why}", {file: text}))


def reapply(
    folder: Folder,
    name: str,
    why: str,
    *,
    at: datetime | None = None,
    assume: Mapping[str, bool] | None = None,
    drop: Collection[int] = (),
    dry_run: bool = False,
) -> Outcome:
    folder.require_settled()
    plan = plan_again(folder, name, why, at, assume or {}, drop)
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
