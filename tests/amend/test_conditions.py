from dataclasses import replace

import pytest
from amending import after, refusal, ruleset

from nomictool.amend import amend
from nomictool.reader import read_english
from nomictool.rulebook.model import Rule

ORDER = b'If rule 1 defines "toll", then repeal rule 2.'


@pytest.mark.parametrize(
    ("text", "left"),
    [("A toll is a fee.", 1), ('A fee (syn. "toll") is due.', 1), ("Carts are free.", 2)],
)
def test_whether_a_rule_defines_a_term_is_read_from_the_rule(text, left):
    before = ruleset(text, "Geese pay.")
    done = amend(before, read_english(ORDER, "p.txt", before))
    assert len(done.ruleset.books[0].rules) == left


def test_a_term_that_is_only_used_is_left_to_the_keeper():
    step = """repeal: {rule: 2}, if: {claim: 'rule 1 defines "toll"'}"""
    assert "It depends on whether" in refusal(ruleset("Carts pay the toll.", "Geese pay."), step)


def test_a_new_rule_has_power_1_where_every_rule_has_a_power():
    before = ruleset(Rule("1", attributes={"power": 1}), Rule("2", attributes={"power": 3}))
    assert after(before, "enact: {}, text: Geese pay.").rule("roads/3").attributes == {"power": 1}


def test_a_proposals_own_class_settles_a_condition_on_it():
    before = ruleset("Carts pay.", "Geese pay.")
    read = read_english(b"If this proposal is democratic, repeal rule 2.", "p.txt", before)
    done = amend(before, replace(read, attributes={"class": "Democratic"}))
    assert list(done.ruleset.books[0].rules) == ["1"]


def test_a_rule_that_is_amended_and_then_repealed_is_named():
    before = ruleset("Carts pay.", "Sleds go free.")
    orders = b'In rule 2, replace "Sleds" with "Skis". Repeal rule 2.'
    (warning,) = amend(before, read_english(orders, "p.txt", before)).warnings
    assert warning.message.startswith("step 2 repeals")
    assert warning.message.endswith("which an earlier step amends")
