"""Whether a proposal is strong enough for the rules that it changes, in games that weigh both."""

from __future__ import annotations

from nomictool.problems import Problem
from nomictool.proposal.model import Proposal
from nomictool.rulebook.model import Rule, Ruleset


def too_weak(proposal: Proposal, before: Ruleset, after: Ruleset) -> list[Problem]:
    """A warning for each rule that it changes whose power is above its adoption index."""
    index = proposal.attributes.get("adoption index")
    if not isinstance(index, int | float):
        return []
    old, new = ({ref: rule.wording for ref, rule in each.rules()} for each in (before, after))
    remedy = "If the rules do not let it, void that step with: nomictool mend"
    return [
        Problem.at(
            proposal.origin,
            f"{proposal.id or 'the proposal'} has adoption index {index:g}, "
            f"and changes {ref}, of power {power:g}",
            remedy=remedy,
        )
        for ref in old | new
        if old.get(ref) != new.get(ref)
        and (power := max(_power(before.rule(ref)), _power(after.rule(ref)))) > index
    ]


def _power(rule: Rule | None) -> float:
    power = rule.attributes.get("power") if rule else None
    return power if isinstance(power, int | float) else 0
