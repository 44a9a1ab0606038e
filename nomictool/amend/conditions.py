"""Deciding whether a step runs."""

from __future__ import annotations

from collections.abc import Mapping

from nomictool.amend.draft import Draft
from nomictool.amend.result import AmbiguousError, MissingError, StepError
from nomictool.amend.targets import as_meant, find_entry, find_scope, names_entry, names_rule
from nomictool.amend.texts import passages
from nomictool.proposal.model import Address, Step


def reason_to_skip(
    draft: Draft, step: Step, outcomes: Mapping[str, bool], consulted: dict[str, bool]
) -> str | None:
    """Why the step does not run, if so. The outcomes that were used go into `consulted`."""
    if step.void is not None:
        return f"void: {step.void}"
    unknown = []
    for condition in step.conditions:
        if condition.exists is not None:
            lacking = _lacking(draft, as_meant(draft.ruleset, condition.exists))
            if (lacking is None) != condition.holds:
                return lacking or "what its condition names exists"
        elif (other := condition.adopted or "") not in outcomes:
            unknown.append(other)
        else:
            consulted[other] = outcomes[other]
            if outcomes[other] != condition.holds:
                return f"{other} was {'adopted' if outcomes[other] else 'not adopted'}"
    if unknown:
        raise StepError(
            *(f"It depends on the outcome of {other}, which is not known." for other in unknown),
            remedy=f"Give --assume {unknown[0]}=adopted or --assume {unknown[0]}=rejected.",
        )
    return None


def _lacking(draft: Draft, at: Address) -> str | None:
    """What an address fails to find, if anything."""
    try:
        if at.parts or at.property is not None:
            passages(draft, at)
        elif names_entry(at):
            find_entry(draft.ruleset, at)
        elif names_rule(at):
            draft.rule(at)
        else:
            find_scope(draft.ruleset, at)
    except MissingError as error:
        said = " ".join(error.detail).removesuffix(".")
        return said[:1].lower() + said[1:]
    except AmbiguousError:
        pass
    return None
