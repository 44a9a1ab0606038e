"""Recording an edit that the keeper made to the rule files by hand."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.history.merge import Conflict, carry_over
from nomictool.history.snapshot import difference, snapshot
from nomictool.history.version import Version
from nomictool.keeper.enact import new_troubles
from nomictool.keeper.plan import Outcome, Plan
from nomictool.mechanics import drift
from nomictool.problems import Problem, Refusal
from nomictool.rulebook.model import Change, Ruleset
from nomictool.times import format_time

_MEND = "To change the mechanics that a rule had earlier, use: nomictool enforce"


def correct(
    folder: Folder,
    why: str,
    *,
    at: datetime | None = None,
    since: int | None = None,
    confirm: bool = False,
    drop: Collection[int] = (),
    dry_run: bool = False,
) -> Outcome:
    """The edit holds from `at`, from the start of the version `since`, or from now."""
    folder.recall_first_version()
    recorded, edited = folder.ruleset, folder.files.ruleset
    if recorded == edited:
        raise _nothing_to_record(folder)
    if since is not None:
        plan = Plan(folder, folder.versions.in_force(since))
        at = plan.start.effective
    else:
        plan = Plan.at(folder, at := at or times.now())
    if not confirm:
        edited = drift.track(recorded, edited)
    edited = _with_history(recorded, drift.settle(recorded, edited), why, at)
    warnings = new_troubles(recorded, edited)
    plan.drop(drop)
    version = Version(effective=at, cause="correction", why=why)
    if not plan.later and not drop:
        plan.add(version, edited, warnings=warnings)
    else:
        plan.add(version, _back_dated(recorded, edited, plan.ruleset, at), warnings=warnings)
        plan.redo_later()
        _require_kept(recorded, edited, plan.ruleset)
    if dry_run:
        return plan.outcome()
    return plan.outcome(plan.commit(f"Correct the ruleset: {why}", also=folder.edited_rule_files()))


def _nothing_to_record(folder: Folder) -> Refusal:
    detail = "" if folder.versions.stored else "Until its first change, a game is its rule files."
    remedy = "Edit the files under ruleset/ first."
    return Refusal(Problem("there is no edit to record", None, None, (detail,), remedy))


def _with_history(before: Ruleset, after: Ruleset, why: str, at: datetime | None) -> Ruleset:
    """A line of history for each rule whose published words changed."""
    for ref, rule in list(after.rules()):
        old = before.rule(ref)
        words = (rule.title, rule.text, rule.attributes, rule.rulings)
        if not old or words != (old.title, old.text, old.attributes, old.rulings):
            date = at.date().isoformat() if at else ""
            line = Change("corrected" if old else "added", date=date, note=why)
            after = after.with_rule(ref, replace(rule, history=(*rule.history, line)))
    return after


def _back_dated(recorded: Ruleset, edited: Ruleset, then: Ruleset, at: datetime | None) -> Ruleset:
    try:
        return carry_over(recorded, edited, then)
    except Conflict as conflict:
        when = format_time(at) if at else "the beginning"
        message = f"the edit to {conflict} does not fit it as it stood at {when}"
        raise Refusal(Problem(message, remedy=f"Give a later time. {_MEND}")) from None


def _require_kept(recorded: Ruleset, edited: Ruleset, result: Ruleset) -> None:
    """The later versions must not undo the keeper's edit."""
    made, got = snapshot(recorded), snapshot(result)
    for group, changed in difference(made, snapshot(edited)).items():
        for ref, data in changed.items():
            old, new, final = made[group].get(ref, {}), data or {}, got[group].get(ref, {})
            keys = {key for key in old | new if old.get(key) != new.get(key)}
            if any(new.get(key) != final.get(key) for key in keys - {"history", "written_for"}):
                message = f"a later version would overwrite the edit to {ref}"
                raise Refusal(Problem(message, remedy=f"Give a later time. {_MEND}"))
