"""What a proposal does to the rules, as mechanics are shown it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nomictool.amend.run import rehearse
from nomictool.proposal.model import Proposal
from nomictool.rulebook.model import Rule, Ruleset


def foreseen(ruleset: Ruleset, proposal: Proposal) -> dict[str, Any]:
    """As if each condition that the rules themselves cannot settle were met."""
    steps = tuple(
        replace(step, conditions=tuple(c for c in step.conditions if c.exists))
        for step in proposal.steps
    )
    amended, _ = rehearse(ruleset, replace(proposal, steps=steps), {}, guarded=False)
    return rule_changes(ruleset, amended.ruleset)


def rule_changes(before: Ruleset, after: Ruleset) -> dict[str, Any]:
    """Each changed rule with the new lines of its history, and all the rules then in force."""
    changes = []
    for book in after.books:
        former = before.book(book.id)
        known = {r.id: r for r in (*former.repealed, *former.rules.values())} if former else {}
        for rule in book.all_rules:
            old = next((known[i] for i in (rule.id, *rule.formerly) if i in known), None)
            if kinds := [line.kind for line in rule.history[len(old.history) if old else 0 :]]:
                was = old if old and former and old.id in former.rules else None
                now = rule if rule.id in book.rules else None
                changes.append(
                    {
                        "rule": f"{book.id}/{rule.id}",
                        "kinds": kinds,
                        "was": was and _shown(was),
                        "now": now and _shown(now),
                    }
                )
    return {"changes": changes, "rules": [_shown(rule) for _, rule in after.rules()]}


def _shown(rule: Rule) -> dict[str, Any]:
    about = {"id": rule.id, "title": rule.title, "attributes": rule.attributes}
    return {**about, "immutable": rule.immutable}
