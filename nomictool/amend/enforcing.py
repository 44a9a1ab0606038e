"""What a step says beside its verb about a rule's mechanics and rulings."""

from __future__ import annotations

from dataclasses import replace

from nomictool.amend.draft import Draft
from nomictool.amend.result import StepError, listed
from nomictool.amend.targets import rule_name
from nomictool.proposal.model import Enforce, Step
from nomictool.rulebook.model import Mechanics


def says_more(step: Step) -> bool:
    return step.mechanics is not None or step.rulings is not None or step.confirm


def give_mechanics(draft: Draft, step: Enforce) -> str:
    ref, rule = draft.rule(step.at)
    if not says_more(step):
        remedy = 'Give it "mechanics", "rulings" or "confirm: true".'
        raise StepError("The step changes nothing.", remedy=remedy)
    draft.refs.append(ref)
    return f"Kept the prose of {rule_name(ref, rule)}"


def attach(draft: Draft, step: Step) -> str:
    """Give the step's mechanics and rulings to the rule that it touched, and say so."""
    refs = list(dict.fromkeys(draft.refs))
    rule = draft.ruleset.rule(refs[0]) if len(refs) == 1 else None
    if rule is None:
        raise StepError(
            "Only a step on one rule in force takes mechanics, rulings or a confirmation.",
            remedy='Move them to an "enforce" step.',
        )
    mechanics, done = rule.mechanics, []
    if step.mechanics is not None:
        mechanics = _merged(mechanics, step.mechanics)
        done.append("new mechanics" if mechanics else "no mechanics")
    if step.confirm and mechanics is not None:
        mechanics = replace(mechanics, written_for=None)
        done.append("its mechanics confirmed")
    if step.confirm or (step.mechanics is not None and step.mechanics.code):
        draft.vouched.add(refs[0])
    if step.rulings is not None:
        rule = replace(rule, rulings=step.rulings)
        draft.ruled.add(refs[0])
        done.append("new rulings")
    draft.ruleset = draft.ruleset.with_rule(refs[0], replace(rule, mechanics=mechanics))
    return f", with {listed(done)}" if done else ""


def _merged(present: Mechanics | None, given: Mechanics) -> Mechanics | None:
    if given == Mechanics():
        return None
    if given.code or present is None:
        return given
    return replace(
        present,
        reads=given.reads or present.reads,
        phrases=given.phrases or present.phrases,
        examples=given.examples or present.examples,
    )
