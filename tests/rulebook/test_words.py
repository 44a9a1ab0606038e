"""The words and labels that the reader, the importers and the publishers share."""

import re

import pytest

from nomictool.rulebook.labels import NUMERAL, ROMAN
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.references import mentions
from nomictool.rulebook.words import counted, singular


@pytest.mark.parametrize("pair", ["card cards", "entry entries", "day days", "pass passes"])
def test_singular_and_plural_undo_each_other(pair):
    one, many = pair.split()
    assert (counted(1, one), counted(1000, one)) == (f"1 {one}", f"1,000 {many}")
    assert singular(many) == singular(one) == one


def test_the_pattern_of_a_numeral_takes_every_numeral_and_never_nothing():
    assert all(re.fullmatch(NUMERAL, numeral.upper()) for numeral in ROMAN)
    assert not re.match(f"{NUMERAL}I$", "I")


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("See rule B2, and Rule IV.", ["B2", "IV"]),
        ("Rules 2-1, 7.10 and XI apply.", ["2-1", "7.10", "XI"]),
        ("The rule I wrote overrides rule X, as rules 3 and I agree.", ["3"]),
        ("A Rule Change lets the Rule Lawyer rule Civilly.", []),
    ],
)
def test_prose_cites_a_rule_by_the_ids_that_a_proposal_does(text, ids):
    assert [mention.id for mention in mentions(text, None, Ruleset())] == ids
