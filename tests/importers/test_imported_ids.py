"""What the importers take for an id or a label, a proposal can name."""

import pytest

from nomictool.amend import amend
from nomictool.importers import import_book
from nomictool.reader import read_english
from nomictool.rulebook.model import Ruleset


def amended(rulebook, english):
    before = Ruleset((import_book(rulebook, "rules.txt", "roads").book,))
    return amend(before, read_english(english, "p1.txt", before)).ruleset.books[0].rules


@pytest.mark.parametrize("name", ["II", "IV.2", "A", "One", "2.a", "2-1", "b2", "R-12", "12ab"])
def test_a_proposal_can_cite_any_imported_id(name):
    rulebook = f"Rule {name}: Carts\n\nA cart pays.\n\nRule 2: Sleds\n\nA sled pays.\n"
    assert list(amended(rulebook, f"Repeal Rule {name}.")) == ["2"]


@pytest.mark.parametrize("item", ["item (xviii) of rule 1", "item xviii of rule 1"])
def test_a_proposal_can_cite_a_long_numeral(item):
    rulebook = "Rule 1: Tolls\n\nThese pay:\n\n(xvii) carts\n(xviii) sleds\n"
    assert amended(rulebook, f"Delete {item}.")["1"].text == "These pay:\n\n(xvii) carts"
