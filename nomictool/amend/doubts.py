"""Warnings about what a whole proposal does: to rulings, and to rules too powerful for it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from nomictool.amend.result import quoted
from nomictool.amend.targets import rule_name
from nomictool.problems import Problem
from nomictool.proposal.model import Proposal
from nomictool.rulebook.model import Rule, Ruleset
from nomictool.rulebook.sentences import sentences

_TERM = re.compile(r"\d+|[^\W\d_]{4,}")
_SHARED = 2  # the fewest terms that a ruling has in common with a change, to be about it


def overtaken_rulings(before: Ruleset, after: Ruleset, refs: Iterable[str]) -> Iterator[str]:
    """A warning for each ruling that was left as it was, about words or sentences that were not."""
    for ref in refs:
        old, new = before.rule(ref), after.rule(ref)
        if not (old and new and new.rulings) or old.text == new.text:
            continue
        gone = _terms(old.text) - _terms(new.text)
        was, now = _sentences(old.text), _sentences(new.text)
        changed = _terms(" ".join(was - now)) ^ _terms(" ".join(now - was))
        for ruling in (ruling for ruling in new.rulings if ruling in old.rulings):
            terms = _terms(ruling)
            if terms & gone or len(terms & changed) >= max(_SHARED, len(terms) / 2):
                yield f"may overtake a ruling on {rule_name(ref, new)}: {quoted(ruling)}"


def _terms(text: str) -> set[str]:
    return {term.removesuffix("s") for term in _TERM.findall(text.casefold())}


def _sentences(text: str) -> set[str]:
    return {" ".join(span.of(text).split()) for span in sentences(text)}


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
