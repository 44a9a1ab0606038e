from dataclasses import replace

import pytest
from amending import ruleset

from nomictool.amend import amend
from nomictool.reader import read_english

RULING = "A handcart counts as a wagon, and pays the toll."


def warnings(orders, **beside):
    before = ruleset("Each wagon pays a toll. Geese may rest on Sundays.", "Sleds go free.")
    (ref, rule), _ = before.rules()
    before = before.with_rule(ref, replace(rule, rulings=(RULING,)))
    read = read_english(orders.encode(), "p.txt", before)
    done = amend(before, replace(read, steps=(replace(read.steps[0], **beside),)))
    return [warning.message for warning in done.warnings]


@pytest.mark.parametrize(
    "orders",
    [
        'In rule 1, replace "wagon" with "carriage".',
        'Append "A handcart pays no toll." to rule 1.',
    ],
)
def test_a_ruling_on_words_that_change_is_named(orders):
    (warning,) = warnings(orders)
    assert "may overtake a ruling on rule" in warning and "A handcart counts" in warning


def test_a_ruling_on_another_sentence_is_not():
    assert warnings('In rule 1, replace "Sundays" with "Mondays".') == []


@pytest.mark.parametrize("beside", [{"confirm": True}, {"rulings": (RULING,)}])
def test_a_step_that_vouches_for_the_rule_draws_none(beside):
    assert warnings('In rule 1, replace "wagon" with "carriage".', **beside) == []
