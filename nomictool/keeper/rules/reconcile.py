"""Settling a git merge of two clones: the other's numbers stand, and this one's work is redone.

It is worked out on copies of the two commits, so a refusal leaves the merge as it was.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nomictool.files.node import load_yaml
from nomictool.files.yaml_edit import revise
from nomictool.history.clones import Merge, write_files
from nomictool.history.folder import Folder
from nomictool.history.merge import Conflict, carry_over
from nomictool.history.proposals import proposal_number
from nomictool.history.version import FOLDER, Version
from nomictool.keeper.play.audit import audit_game
from nomictool.keeper.rules.apply import plan_again, plan_without
from nomictool.keeper.rules.plan import Made, Plan
from nomictool.problems import Problem, Refusal
from nomictool.referee.ballots import wording

_BY_HAND = "Run git merge --abort, undo that change in this clone, merge again, and then redo it."


@dataclass(frozen=True)
class Reconciled:
    renumbered: dict[str, str]  # this clone's proposals, and their new ids
    made: tuple[Made, ...]
    warnings: tuple[Problem, ...]
    commit: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "renumbered": self.renumbered,
            "versions": [made.as_json() for made in self.made],
            "warnings": [warning.as_json() for warning in self.warnings],
            "commit": self.commit,
        }


def reconcile(root: Path, *, dry_run: bool = False) -> Reconciled:
    with TemporaryDirectory() as scratch:
        merge = Merge(root, Path(scratch).resolve())
        renumbered = _renumber(merge)
        base, ours, theirs = Folder(merge.base), Folder(merge.ours), Folder(merge.theirs)
        if problems := [*ours.unrecorded(), *theirs.unrecorded()]:
            lead = "one of the clones has edits to its rules that no version records"
            raise Refusal(Problem(lead, remedy="Run git merge --abort first."), *problems)
        first = merge.changed_by_both(f"{FOLDER}/0001.yaml")
        if first and ours.versions.ruleset(1) != theirs.versions.ruleset(1):
            raise Refusal(Problem("the two clones differ about version 1", remedy=_BY_HAND))
        redo = ours.versions.stored > base.versions.stored and (
            theirs.versions.stored > base.versions.stored or bool(renumbered)
        )
        rule_files = {n.file for side in (base, ours, theirs) for n in side.files.nodes.values()}
        merge.combine(lambda name: redo and (name in rule_files or name.startswith(FOLDER)))
        made: list[Made] = []
        warnings: list[Problem] = []
        for plan in _redone(base, ours, merge.result) if redo else ():
            outcome = plan.outcome()
            made += outcome.made
            warnings += outcome.warnings
            write_files(merge.result, plan.edits())
        if redo:
            _keep_comments(merge, rule_files)
        audit = audit_game(Folder(merge.result), cached=False)
        if not audit.clean:
            remedy = "What was in order in each clone may not be in both. See: nomictool audit"
            warnings.append(Problem("audit objects to the merged game", remedy=remedy))
        done = Reconciled(renumbered, tuple(made), tuple(dict.fromkeys(warnings)))
        if dry_run:
            return done
        lines = [f"This clone's {old} is now {new}" for old, new in renumbered.items()]
        lines += [f"Version {each.version.number}: {each.version.summary}" for each in made]
        return replace(done, commit=merge.commit("\n".join(["Reconcile two clones", "", *lines])))


def _renumber(merge: Merge) -> dict[str, str]:
    """Give a free number to each proposal of ours whose number they gave to another text."""
    base, ours, theirs = (Folder(side) for side in (merge.base, merge.ours, merge.theirs))
    highest = max(map(proposal_number, [*ours.proposals, *theirs.proposals]), default=0)
    free = count(max(highest, ours.settings.highest_proposal) + 1)
    new = [name for name in ours.proposals if name not in base.proposals]
    names = {
        name: f"p{next(free)}"
        for name in new
        if name in theirs.proposals
        and wording(ours.proposals[name]) != wording(theirs.proposals[name])
    }
    if names:
        merge.rename_ours(names)
    return names


def _redone(base: Folder, ours: Folder, result: Path) -> Iterator[Plan]:
    """A plan for each change that only this clone made. Each is written before the next."""
    shared = base.versions.all()
    rulesets = {era.version: era.ruleset for era in ours.versions.eras()}
    moved: dict[str, str] = {}  # rules that we enacted under ids which they gave out too
    for version in ours.versions.line():
        folder = Folder(result)
        known = [*shared, *folder.versions.line()]
        if not version.follows or _what(version) in map(_what, known):
            continue
        was = Made(version, rulesets[version.follows], rulesets[version.number])
        for ref in moved:
            if was.before.rule(ref) != was.after.rule(ref):
                message = f"this clone's version {version.number} ({version.summary}) changes {ref}"
                detail = (f"That id is the other clone's now, and this rule is {moved[ref]}.",)
                raise Refusal(Problem(message, None, None, detail, _BY_HAND))
        if not (plan := _again(folder, was)):
            continue
        now = next(
            (m.version for m in plan.made if m.version.proposal == version.proposal), version
        )
        for step, old in version.ids.items():
            if (new := now.ids.get(step, old)) != old:
                made = (ref for ref, rule in was.after.rules() if rule.id == old)
                moved |= {ref: new for ref in made if not was.before.rule(ref)}
                message = f"the rule that {version.proposal} made is now {new}, and no longer {old}"
                remedy = f"Mend any rule or open proposal of this clone that calls it {old}."
                plan.warnings.append(Problem(message, remedy=remedy))
        yield plan


def _what(version: Version) -> object:
    """What stays the same when a version is made again."""
    return version.cause, version.proposal, version.revokes, version.effective, version.why


def _again(folder: Folder, was: Made) -> Plan | None:
    version, at = was.version, was.version.effective
    if version.revokes and folder.versions.applying(version.revokes):
        return plan_without(folder, version.revokes, version.why)
    if version.proposal and (applied := folder.versions.applying(version.proposal)):
        assert at and applied.effective
        if not version.why and applied.effective <= at:
            return None  # both applied it, and the earlier time stands
        return plan_again(folder, version.proposal, version.why, at, version.assumed)
    undated = [each for each in folder.versions.line() if not each.effective]
    plan = Plan.at(folder, at) if at else Plan(folder, undated[-1])
    if version.proposal and at:
        proposal = folder.proposals.find(version.proposal)
        try:
            plan.add_proposal(proposal, at, version.assumed, why=version.why)
        except Refusal as refusal:
            message = f"this clone's {proposal.id} no longer applies after the other's changes"
            raise Refusal(Problem(message, remedy=_BY_HAND), *refusal.problems) from None
        plan.compare_last(was)
    else:
        try:
            plan.add(version, carry_over(was.before, was.after, plan.ruleset))
        except Conflict as conflict:
            message = f"both clones changed {conflict}, this one in its version {version.number}"
            raise Refusal(Problem(message, remedy=_BY_HAND)) from None
    plan.redo_later()
    return plan


def _keep_comments(merge: Merge, rule_files: set[str]) -> None:
    """A rule file that only this clone changed keeps this clone's comments and layout."""
    for name in rule_files:
        ours, result = merge.ours / name, merge.result / name
        only_ours = merge.changed(merge.ours, name) and not merge.changed(merge.theirs, name)
        if only_ours and ours.is_file() and result.is_file():
            text = revise(load_yaml(ours).document.text, load_yaml(result).value)
            write_files(merge.result, {name: text})
