"""Running a proposal's steps in order: all of them, or none."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from nomictool.amend import catalogue, renaming, rules, texts
from nomictool.amend.conditions import Decider
from nomictool.amend.doubts import overtaken_rulings
from nomictool.amend.draft import Draft
from nomictool.amend.result import Amended, StepDone, StepError, or_void, quoted
from nomictool.amend.targets import as_meant, as_section, find_rule, names_entry, names_rule
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import MOST_STEPS, Note, Proposal, Rename, RunEffect, Step, Unread
from nomictool.rulebook.model import Effect, Ruleset
from nomictool.rulebook.quotes import straightened

_NOTHING: Mapping[Any, Any] = MappingProxyType({})

Explain = Callable[[Proposal, Mapping[int, StepError]], list[Problem]]


def amend(
    ruleset: Ruleset,
    proposal: Proposal,
    *,
    outcomes: Mapping[str, bool] = _NOTHING,
    date: str = "",
    ids: Mapping[int, str] = _NOTHING,
    reserved: Collection[str] = (),
    explain: Explain | None = None,
    guarded: bool = True,
) -> Amended:
    """The ruleset after the proposal, or a Refusal that lists every problem.

    `outcomes` says which other proposals were adopted. `ids` forces the id of the rule that a
    step enacts, by step number. `reserved` holds refs that no new rule may take. `explain`
    words the failures, with the remedies that its caller has. Unless `guarded`, an immutable rule
    is changed like any other.
    """
    amended, failures = rehearse(ruleset, proposal, outcomes, ids, reserved, guarded, date)
    if failures:
        plain = (refused(proposal, n, error, (), error.remedy) for n, error in failures.items())
        raise Refusal(*(explain(proposal, failures) if explain else plain))
    if amended.ruleset == ruleset:
        idle = Problem(changes_no_rule(proposal), proposal.origin.file)
        return replace(amended, warnings=(*amended.warnings, idle))
    return amended


def changes_no_rule(proposal: Proposal) -> str:
    return f"{proposal.id or 'the proposal'} changes no rule"


def require_few_steps(proposal: Proposal) -> None:
    if len(proposal.steps) > MOST_STEPS:
        message = f"has {len(proposal.steps):,} steps, and the limit is {MOST_STEPS:,}"
        raise Refusal(Problem.at(proposal.origin, message, remedy="Divide the proposal."))


def rehearse(
    ruleset: Ruleset,
    proposal: Proposal,
    outcomes: Mapping[str, bool],
    ids: Mapping[int, str] = _NOTHING,
    reserved: Collection[str] = (),
    guarded: bool = True,
    date: str = "",
) -> tuple[Amended, dict[int, StepError]]:
    """What the steps that can be applied come to, and why the others cannot, by step number."""
    require_few_steps(proposal)
    draft = Draft(ruleset, ruleset, proposal.id, date, ids, reserved, guarded)
    draft.quotations = {
        straightened(p.text) for step in proposal.steps for p in step.at.parts if p.text
    }
    draft.quotations |= {
        straightened(w) for s in proposal.steps if isinstance(s, Rename) for w in s.words
    }
    done: list[StepDone] = []
    failures: dict[int, StepError] = {}
    decider = Decider(draft, outcomes, proposal.attributes)
    warnings: list[Problem] = []
    for number, step in enumerate(proposal.steps, 1):
        draft.number, draft.refs, draft.warnings, before = number, [], [], draft.ruleset
        try:
            skipped = decider.reason_to_skip(step)
            summary = f"Skipped ({skipped})" if skipped else _carry_out(draft, step)
        except StepError as error:
            draft.ruleset, failures[number] = before, error
            error.ruleset, error.about_rule = before, _lacks_its_rule(draft, step)
            continue
        done.append(StepDone(number, step.verb, summary, tuple(dict.fromkeys(draft.refs)), skipped))
        warnings += [Problem.at(step.origin, f"step {number} {said}") for said in draft.warnings]
    warnings += [Problem.at(proposal.origin, said) for said in texts.repeated_labels(draft)]
    unchecked = [ref for ref in draft.kinds if ref not in draft.vouched | draft.ruled]
    remedy = 'If it does, change the rule\'s "rulings", and record that with: nomictool correct'
    warnings += [
        Problem.at(proposal.origin, f"{proposal.id or 'the proposal'} {said}", remedy=remedy)
        for said in overtaken_rulings(ruleset, draft.ruleset, unchecked)
    ]
    amended = Amended(
        ruleset=draft.ruleset,
        steps=tuple(done),
        happenings=tuple(draft.happenings),
        notes=tuple(draft.notes),
        warnings=tuple(warnings),
        consulted=decider.consulted,
        ids=draft.ids,
    )
    return amended, failures


def _lacks_its_rule(draft: Draft, step: Step) -> bool:
    if not names_rule(at := as_meant(draft.ruleset, step.at)):
        return False
    try:
        find_rule(draft.ruleset, at, repealed=True) if step.verb == "re-enact" else draft.rule(at)
    except StepError:
        return True
    return False


def refused(
    proposal: Proposal, number: int, error: StepError, more: Sequence[str], remedy: str
) -> Problem:
    message, origin = f"step {number} cannot be applied", proposal.steps[number - 1].origin
    return Problem.at(origin, message, *error.detail, *more, remedy=remedy)


def _carry_out(draft: Draft, step: Step) -> str:
    step = replace(step, at=as_meant(draft.ruleset, step.at))
    if step.verb == "enact":
        step = replace(step, at=as_section(draft.ruleset, step.at))
    _require_whole_address(step)
    summary = _VERBS[step.verb](draft, step)
    return summary + rules.attach(draft, step) if rules.says_more(step) else summary


def _require_whole_address(step: Step) -> None:
    """No key of an address may be ignored: the step would then touch more than it names."""
    at, verb = step.at, step.verb
    if verb in ("effect", "note", "unread"):
        return
    edits = verb in ("replace", "insert", "delete", "renumber", "swap")
    if (at.parts or at.property is not None) and not (
        edits and (names_entry(at) or not at.property)
    ):
        remedy = 'Take it out of the address, or use "replace", "insert" or "delete".'
        raise StepError(f'"{verb}" cannot act on this part or property.', remedy=remedy)
    if names_entry(at) and not edits and verb not in ("create", "change", "remove"):
        remedy = 'Name a rule, or use "change" or "remove".'
        raise StepError(f'"{verb}" cannot act on a catalogue entry.', remedy=remedy)
    if names_entry(at) and (at.rule or at.title or at.section):
        raise StepError("The step names both a rule and a catalogue entry.", remedy="Keep one.")


def _effect(draft: Draft, step: RunEffect) -> str:
    draft.happenings.append(Effect(step.code, step.code_origin))
    return "At the effective time: " + (
        quoted(step.says, 100) if step.says else "its mechanics run"
    )


def _note(draft: Draft, step: Note) -> str:
    draft.notes.append(step.text)
    return f"For the keeper: {quoted(step.text, 100)}"


def _unread(_draft: Draft, step: Unread) -> str:
    raise StepError(
        f"This was not understood: {quoted(step.text, 600)}",
        step.why,
        remedy=or_void("Write the step that it means"),
    )


_VERBS: Mapping[str, Callable[[Draft, Any], str]] = {
    "enact": rules.enact_rule,
    "repeal": rules.repeal,
    "re-enact": rules.reenact,
    "retitle": rules.retitle,
    "set": rules.set_attributes,
    "move": rules.move,
    "replace": texts.replace_text,
    "insert": texts.insert_text,
    "delete": texts.delete_text,
    "swap": texts.swap_parts,
    "renumber": texts.renumber_list,
    "rename": renaming.rename,
    "create": catalogue.create_entry,
    "change": catalogue.change_entry,
    "remove": catalogue.remove_entry,
    "enforce": rules.give_mechanics,
    "effect": _effect,
    "note": _note,
    "unread": _unread,
}
