"""A rulebook that is not printed gives way to the mechanics of those that are."""

from __future__ import annotations

from collections.abc import Callable

from nomictool.mechanics.source import Source, read_source
from nomictool.rulebook.model import Rule, Ruleset


def enforced(ruleset: Ruleset, read: Callable[[str], Source] = read_source) -> dict[str, Rule]:
    """The rules whose mechanics run, by ref."""
    rules = {ref: rule for ref, rule in ruleset.rules() if rule.mechanics}
    unprinted = tuple(f"{book.id}/" for book in ruleset.books if not book.printed)
    if not unprinted or all(ref.startswith(unprinted) for ref in rules):
        return rules
    sources = {ref: read(r.mechanics.code) for ref, r in rules.items() if r.mechanics}
    claims = {
        ref: {*source.defines, *(f"@{action.name}" for action in source.actions)}
        for ref, source in sources.items()
    }
    gone = {name for ref in rules if not ref.startswith(unprinted) for name in claims[ref]}
    for ref in [ref for ref in rules if ref.startswith(unprinted)]:  # each builds on earlier ones
        if gone & {*claims[ref], *sources[ref].uses}:
            gone |= claims[ref]
            del rules[ref]
    return rules
