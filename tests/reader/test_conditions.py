import pytest
from reader.reading import LAMPS, changes, edited, read, table

from nomictool.problems import Refusal

WAX = 'replace "oil" with "wax" in rule 4'
WAXED = {"4": edited(LAMPS, "oil", "wax")}


@pytest.mark.parametrize(
    "proposal",
    table(f"""
    If p6 passes, {WAX}.
    If Proposal 6 (Bees) has been adopted, then {WAX}.
    Provided that proposal 6 was enacted, {WAX}.
    Unless p6 fails, {WAX}.
    Amend rule 4 by replacing "oil" with "wax", if p6 passed.
    If p6 has passed:⏎  {WAX}.
    If p6 has passed: {{ {WAX}. }}
    If p6 does not pass, this proposal has no effect.⏎⏎{WAX}.
    {WAX}.⏎⏎This proposal has no effect unless p6 passes.
    If p6 was rejected, this proposal has no effect. Otherwise:⏎⏎{WAX}.
    """),
)
def test_ways_to_depend_on_a_proposal(proposal):
    assert changes(proposal, p6=True) == WAXED
    assert changes(proposal, p6=False) == {}
    with pytest.raises(Refusal, match="--assume p6=adopted"):
        changes(proposal)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("rule 1 exists", True),
        ("rule 77 exists", False),
        ("rule 77 does not exist", True),
        ('there is a rule titled "Tolls"', True),
        ('there is no rule titled "Tolls"', False),
        ('a rule called "Mills" exists', False),
        ('rule 1 contains the text "Geese"', True),
        ('rule 1 doesn\'t already include "Geese"', False),
        ('the text "Geese" appears in rule 1', True),
        ('any rule contains "Swans"', False),
        ("the last paragraph of rule 1 ends with a full stop", True),
        ('rule 1 exists and rule 1 contains "Swans"', False),
        ("rule 8 has been repealed", True),
    ],
)
def test_conditions_on_the_ruleset(condition, holds):
    assert changes(f"If {condition}, {WAX}.") == (WAXED if holds else {})


def test_a_condition_names_the_rule_for_it():
    assert changes('If there is a rule "Lamps", repeal it.') == {"4": None}
    assert changes('Repeal the rule "Mills", if it exists.') == {}


def test_otherwise_is_decided_before_the_first_branch_runs():
    assert changes("If rule 4 exists, repeal it. Otherwise, repeal rule 3.") == {"4": None}
    assert changes("If rule 77 exists, repeal it. Otherwise, repeal rule 3.") == {"3": None}


def test_a_condition_covers_its_sentence_and_no_more():
    proposal = "If p6 passes, repeal rule 1 and repeal rule 2.\n\nRepeal rule 3."
    assert changes(proposal, p6=False) == {"3": None}


def test_an_indented_branch_ends_with_its_indentation():
    proposal = "If p6 passes:\n  Repeal rule 1.\nOtherwise:\n  Repeal rule 2.\n\nRepeal rule 3."
    assert changes(proposal, p6=True) == {"1": None, "3": None}
    assert changes(proposal, p6=False) == {"2": None, "3": None}


def test_any_other_condition_is_a_claim_for_the_keeper():
    (step,) = read(f"If the moon is full, {WAX}.").steps
    assert [condition.claim for condition in step.conditions] == ["the moon is full"]


def test_a_condition_on_an_order_in_play_stays_in_its_note():
    (step,) = read("If Ada has no coins, grant em 5 coins.").steps
    assert (step.verb, step.conditions) == ("note", ())
