"""Confirming or replacing a rule's mechanics, from the version in which the rule last changed."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from nomictool.files.node import is_yaml, load_yaml
from nomictool.files.text import read_text
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.keeper.enact import new_troubles
from nomictool.keeper.plan import Outcome, Plan
from nomictool.mechanics.reads import pattern_problems
from nomictool.problems import BadInput, Place, Problem, Refusal, did_you_mean
from nomictool.rulebook.model import Mechanics, Rule, Ruleset
from nomictool.rulebook.stored import MECHANICS_KEYS, read_mechanics


def confirm(folder: Folder, typed: Sequence[str], why: str = "") -> Outcome:
    """The keeper's word that the mechanics of these rules, or of all, fit their prose."""
    folder.require_settled()
    stale = [ref for ref, rule in folder.ruleset.rules() if rule.mechanics and rule.mechanics.stale]
    refs = list(dict.fromkeys(find_rule(folder.ruleset, each)[0] for each in typed)) or stale
    if (fresh := [ref for ref in refs if ref not in stale]) or not refs:
        message = f"the mechanics of {fresh[0]} are not stale" if refs else "no rule is stale"
        raise Refusal(Problem(message, remedy="There is nothing to confirm."))
    since = {ref: _last_changed(folder, ref) for ref in refs}
    plan = Plan(folder, min(since.values(), key=lambda version: version.number))
    for number in sorted({version.number for version in since.values()}):
        plan.redo_later(through=number)
        after, due = plan.ruleset, [ref for ref in refs if since[ref].number == number]
        for ref in due:
            if (rule := after.rule(ref)) and rule.mechanics:
                mechanics = replace(rule.mechanics, written_for=None)
                after = after.with_rule(ref, replace(rule, mechanics=mechanics))
        reason = ": ".join(filter(None, [", ".join(due), why]))
        plan.add(Version(effective=plan.tip.effective, cause="confirmation", why=reason), after)
    plan.redo_later()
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
        plan = Plan(folder, _last_changed(folder, find_rule(folder.ruleset, typed)[0]))
    else:
        plan = Plan(folder, folder.versions.in_force(since))
    ref, rule = find_rule(plan.ruleset, typed)
    after = plan.ruleset.with_rule(ref, replace(rule, mechanics=_from_file(rule, file)))
    if after == plan.ruleset:
        raise Refusal(Problem(f"{ref} already has these mechanics", str(file), remedy="Edit them."))
    version = Version(effective=plan.start.effective, cause="correction", why=f"{ref}: {why}")
    plan.drop(drop)
    plan.add(version, after, warnings=new_troubles(plan.ruleset, after))
    plan.redo_later()
    if dry_run:
        return plan.outcome()
    return plan.outcome(plan.commit(f"Replace the mechanics of {version.why}"))


def find_rule(ruleset: Ruleset, typed: str) -> tuple[str, Rule]:
    """The rule in force that the keeper means, by `book/id` or by an id that only one book has."""
    rules = dict(ruleset.rules())
    found = [typed] if typed in rules else [ref for ref in rules if rules[ref].id == typed]
    if len(found) == 1:
        return found[0], rules[found[0]]
    if found:
        raise BadInput(Problem(f"several rules are {typed}", remedy=f"Write {' or '.join(found)}."))
    remedy = did_you_mean(typed, rules) or "Name it as BOOK/ID."
    raise BadInput(Problem(f'there is no rule "{typed}" in force', remedy=remedy))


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
