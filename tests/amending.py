"""Small rulebooks, and steps written as they stand in a proposal's file."""

import pytest

from nomictool.amend import amend
from nomictool.files.node import parse_yaml
from nomictool.problems import Refusal
from nomictool.proposal.stored import read_proposal
from nomictool.rulebook.model import Book, Rule, Ruleset, Section


def ruleset(*rules, catalogue=(), **book):
    """The rulebook `roads` with one section. A bare text is the rule numbered by its place."""
    made = tuple(Rule(str(n), text=r) if isinstance(r, str) else r for n, r in enumerate(rules, 1))
    return Ruleset((Book("roads", "The Roads", (Section(rules=made),), **book),), catalogue)


def proposal(*steps):
    lines = "".join(f"- {{{step}}}\n" for step in steps)
    return read_proposal(parse_yaml(f"id: p7\nsteps:\n{lines}", "p7.yaml"))


def applied(before, *steps, **options):
    return amend(before, proposal(*steps), **options)


def after(before, *steps, **options):
    return applied(before, *steps, **options).ruleset


def edited(text, *steps):
    return after(ruleset(text), *steps).rule("roads/1").text


def refusal(before, *steps, **options):
    with pytest.raises(Refusal) as caught:
        applied(ruleset(before) if isinstance(before, str) else before, *steps, **options)
    return str(caught.value)
