"""The keeper's own changes to a rule: its prose, its mechanics, or what lint says of it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from nomictool.files.node import is_yaml, load_yaml
from nomictool.files.text import read_text
from nomictool.history.folder import REPORT_FILE, Folder
from nomictool.history.log import rule_meant
from nomictool.history.merge import Conflict, carry_over
from nomictool.history.snapshot import difference, snapshot
from nomictool.history.version import Version
from nomictool.keeper.play.clock import present
from nomictool.keeper.rules.enact import new_troubles
from nomictool.keeper.rules.plan import Outcome, Plan
from nomictool.mechanics import drift
from nomictool.mechanics.reads import pattern_problems
from nomictool.problems import BadInput, Place, Problem, Refusal, did_you_mean
from nomictool.rulebook.model import MECHANICS_KEYS, HistoryLine, Mechanics, Rule, Ruleset
from nomictool.rulebook.stored import read_mechanics
from nomictool.times import format_time


def confirm(folder: Folder, typed: Sequence[str], why: str = "") -> Outcome:
    """The keeper's word that the mechanics of these rules, or of all, fit their prose."""
    folder.require_settled()
    stale = folder.ruleset.stale()
    refs = list(dict.fromkeys(rule_meant(folder.ruleset, each)[0] for each in typed)) or stale
    if (fresh := [ref for ref in refs if ref not in stale]) or not refs:
        message = f"the mechanics of {fresh[0]} are not stale" if refs else "no rule is stale"
        raise Refusal(Problem(message, remedy="There is nothing to confirm."))
    since = {ref: _last_changed(folder, ref) for ref in refs}
    plan = Plan(folder, min(since.values(), key=lambda version: version.number))
    numbers = sorted({version.number for version in since.values()})
    for number, following in pairwise([*numbers, None]):
        due = [ref for ref in refs if since[ref].number == number]
        after = _confirmed(plan.ruleset, due)
        reason = ": ".join(filter(None, [", ".join(due), why]))
        plan.add_edit(after, plan.tip.effective, reason, cause="confirmation", through=following)
    plan.warnings += pattern_problems(plan.ruleset)
    return plan.outcome(plan.commit(f"Confirm the mechanics of {', '.join(refs)}"))


def enforce(
    folder: Folder,
    typed: str,
    file: Path,
    why: str,
    *,
    since: int | None = None,
    drop: Collection[int] = (),
    dry_run: bool = False,
) -> Outcome:
    """Give a rule the mechanics in a file, from the start of a version."""
    folder.require_settled()
    if since is None:
        plan = Plan(folder, _last_changed(folder, rule_meant(folder.ruleset, typed)[0]))
    else:
        plan = Plan(folder, folder.versions.in_force(since))
    ref, rule = rule_meant(plan.ruleset, typed)
    after = plan.ruleset.with_rule(ref, replace(rule, mechanics=_from_file(rule, file)))
    if after == plan.ruleset:
        raise Refusal(Problem(f"{ref} already has these mechanics", str(file), remedy="Edit them."))
    plan.drop(drop)
    try:
        warnings = new_troubles(plan.ruleset, after)
        if any(version.cause == "import" for version in plan.later):
            warnings = []  # it may bring the names that they lack: the outcome has what is left
        plan.add_edit(after, plan.start.effective, f"{ref}: {why}", warnings)
        if dry_run:
            return plan.outcome()
        return plan.outcome(plan.commit(f"Replace the mechanics of {ref}: {why}"))
    except Refusal as refusal:
        raise Refusal(*(_in_file(problem, ref, file) for problem in refusal.problems)) from None


def _in_file(problem: Problem, ref: str, file: Path) -> Problem:
    """What is wrong with the rule is mended in the file given, and not where its code is stored."""
    stored = problem.file is None or problem.file.startswith("ruleset/")
    if stored and problem.message.startswith(f"rule {ref} defines"):
        return replace(problem, file=str(file), line=None)
    return problem


def silence(folder: Folder, typed: str, check: str, why: str, *, undo: bool = False) -> Outcome:
    """Keep a check of `lint` quiet about a rule, from now on."""
    from nomictool.lint import CHECKS

    if check not in CHECKS and not undo:
        remedy = did_you_mean(check, CHECKS) or f"The checks are: {', '.join(CHECKS)}."
        raise BadInput(Problem(f'there is no check "{check}"', remedy=remedy))
    folder.require_settled()
    plan = Plan.at(folder, at := present(folder, deciding=True))
    ref, rule = rule_meant(plan.ruleset, typed)
    silenced = {name: reason for name, reason in rule.silenced.items() if name != check}
    if not undo:
        silenced[check] = why
    if silenced == rule.silenced:
        message = f"{check} is {'not' if undo else 'already'} silenced in {ref}"
        raise Refusal(Problem(message, remedy="There is nothing to change."))
    said = f"{'Restore' if undo else 'Silence'} {check} in {ref}"
    after = plan.ruleset.with_rule(ref, replace(rule, silenced=silenced))
    plan.add_edit(after, at, f"{said}: {why}")
    return plan.outcome(plan.commit(said))


def _from_file(rule: Rule, file: Path) -> Mechanics:
    """A YAML file replaces the keys that it has. Any other file is the code alone."""
    old = replace(rule.mechanics or Mechanics(), written_for=None)
    if not is_yaml(file):
        return replace(old, code=read_text(file).rstrip("\n"), origin=Place(str(file), 1))
    node = load_yaml(file).only("format", *MECHANICS_KEYS)
    if (new := read_mechanics(node)) is None:
        raise node.bad("holds no mechanics", f"Give it any of: {', '.join(MECHANICS_KEYS)}.")
    if "mechanics" in node:
        old = replace(old, code=new.code, origin=new.origin)
    if "reads" in node:
        old = replace(old, reads=new.reads, kept={})
    return replace(
        old,
        phrases=new.phrases if "phrases" in node else old.phrases,
        examples=new.examples if "examples" in node else old.examples,
    )


def _last_changed(folder: Folder, ref: str) -> Version:
    """The version since which a rule stands as it does, or the last mend of that same instant."""
    number, before = 1, None
    for era in folder.versions.eras():
        rule = era.ruleset.rule(ref)
        if (standing := rule and (rule.text, rule.mechanics)) != before:
            number, before = era.version, standing
    last = folder.versions.get(number)
    for version in folder.versions.line():
        if version.follows == last.number and version.effective == last.effective:
            last = last if version.proposal else version
    return last


_MEND = "To change the mechanics that a rule had earlier, use: nomictool enforce"


def correct(
    folder: Folder,
    why: str,
    at: datetime | None,
    *,
    since: int | None = None,
    confirm: bool = False,
    drop: Collection[int] = (),
    dry_run: bool = False,
) -> Outcome:
    """The edit holds from `at`, from the start of the version `since`, or from now."""
    folder.recall_first_version()
    recorded, edited = folder.ruleset, folder.files.ruleset
    if recorded == edited and folder.uncommitted(REPORT_FILE):
        note = Problem("needs no version, and is only committed", REPORT_FILE)
        folder.report()  # refuses one that cannot be read
        commits = () if dry_run else (folder.commit({}, f"Edit the report: {why}", [REPORT_FILE]),)
        return Outcome((), recorded, recorded, (note,), commits)
    if recorded == edited:
        raise _nothing_to_record(folder)
    if since is not None:
        plan = Plan(folder, folder.versions.in_force(since))
        at = plan.start.effective
    else:
        plan = Plan.at(folder, at := at or present(folder, deciding=True))
    touched = (ref for ref, rule in edited.rules() if rule != recorded.rule(ref))
    edited = _confirmed(edited, touched) if confirm else drift.track(recorded, edited)
    edited = _with_history(recorded, drift.settle(recorded, edited), why, at)
    warnings = new_troubles(recorded, edited)
    plan.drop(drop)
    if not plan.later and not drop:
        plan.add_edit(edited, at, why, warnings)
    else:
        plan.add_edit(_back_dated(recorded, edited, plan.ruleset, at), at, why, warnings)
        _require_kept(recorded, edited, plan.ruleset)
    if dry_run:
        return plan.outcome()
    return plan.outcome(plan.commit(f"Correct the ruleset: {why}", also=folder.edited_rule_files()))


def _confirmed(ruleset: Ruleset, refs: Iterable[str]) -> Ruleset:
    """These rules are fresh, even those that were stale before."""
    for ref in refs:
        if (rule := ruleset.rule(ref)) and rule.mechanics:
            mechanics = replace(rule.mechanics, written_for=None)
            ruleset = ruleset.with_rule(ref, replace(rule, mechanics=mechanics))
    return ruleset


def _nothing_to_record(folder: Folder) -> Refusal:
    if files := tuple(folder.uncommitted("ruleset")):
        remedy = "They change no rule, and need no version: commit them with git."
        return Refusal(
            Problem("there is no edit to record in these files", None, None, files, remedy)
        )
    detail = "" if folder.versions.stored else "Until its first change, a game is its rule files."
    remedy = "Edit the files under ruleset/ first."
    return Refusal(Problem("there is no edit to record", None, None, (detail,), remedy))


def _with_history(before: Ruleset, after: Ruleset, why: str, at: datetime | None) -> Ruleset:
    """A line of history for each rule whose published words changed."""
    for ref, rule in list(after.rules()):
        old = before.rule(ref)
        if not old or (rule.wording, rule.rulings) != (old.wording, old.rulings):
            date = at.date().isoformat() if at else ""
            line = HistoryLine("corrected" if old else "added", date=date, note=why)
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
