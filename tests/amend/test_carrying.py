"""Mechanics that are carried into a revision remember the prose that they were written for."""

import pytest
from amending import proposal, ruleset

from nomictool.amend.carrying import carry_into_revision
from nomictool.rulebook.model import Rule


@pytest.mark.parametrize("immutable", [False, True])  # a game may let such a rule be amended
def test_new_prose_makes_them_stale(immutable):
    rules = ruleset(Rule("1", text="Tolls are free.", attributes={"immutable": immutable}))
    old = proposal("replace: roads/1, with: Carts pay., mechanics: TOLL = 1")
    new = proposal("replace: roads/1, with: Riders pay.")
    (step,) = carry_into_revision(rules, old, new, {}).steps
    assert step.mechanics.written_for == "Carts pay."
