from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomictool.rulebook.model import Book, Entry, Mechanics, Rule, Ruleset, Section
from nomictool.rulebook.redline import align, redline, word_diff

TOLL = Rule("1", "Tolls", "A toll is 2 coins.", mechanics=Mechanics("def toll():\n    return 2"))
MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
prose = st.lists(st.sampled_from(["a", "toll", "1.5", ",", " ", "  ", "\n", "\n\n"])).map("".join)


def marked(runs):
    return "".join(MARKS[run.kind].format(run.text) for run in runs)


def roads(*rules, catalogue=()):
    return Ruleset((Book("roads", "Roads", (Section("1", "Travel", rules),)),), catalogue)


def changes(before, after):
    return [
        (c.ref, c.change, {f.name: marked(f.runs) for f in c.fields})
        for c in redline(before, after)
    ]


def test_only_the_changed_words_are_marked():
    assert marked(word_diff("Pay 1.5 coins.", "Pay 2.5 coins.")) == "Pay [-1.5-]{+2.5+} coins."


def test_fresh_wrapping_is_marked_only_where_nothing_else_changed():
    assert marked(word_diff("Pay two\ncoins now", "Pay two coins")) == "Pay two coins[- now-]"
    assert marked(word_diff("Pay two\ncoins", "Pay two coins")) == "Pay two[-\n-]{+ +}coins"


@given(prose, prose, st.booleans())
def test_both_texts_can_be_read_back_from_the_runs(before, after, code):
    runs = word_diff(before, after, code=code)
    old = "".join(run.text for run in runs if run.kind != "added")
    assert "".join(run.text for run in runs if run.kind != "removed") == after
    assert old == before if code else old.split() == before.split()
    assert (before == after) == all(run.kind == "same" for run in runs)


def test_a_rule_shows_only_the_fields_that_differ():
    code = Mechanics("def toll():\n    return 3")
    after = replace(TOLL, title="Fees", attributes={"text": True}, mechanics=code)
    fields = {"title": "[-Tolls-]{+Fees+}", "text": "{+true+}"}
    fields["mechanics"] = "def toll():\n    return [-2-]{+3+}"
    assert changes(roads(TOLL), roads(after)) == [("roads/1", "changed", fields)]


def test_a_renumbered_rule_is_changed_and_not_replaced():
    after = replace(TOLL, id="7", formerly=("1",))
    assert changes(roads(TOLL), roads(after)) == [("roads/7", "changed", {"id": "[-1-]{+7+}"})]


def test_removed_and_added_things_show_in_full():
    after = roads(catalogue=(Entry("bridge", "Old Span", {"Toll": "2"}),))
    assert changes(roads(Rule("2", "Carts", "None.")), after) == [
        ("roads/2", "removed", {"title": "[-Carts-]", "text": "[-None.-]"}),
        ("bridge/Old Span", "added", {"Toll": "{+2+}"}),
    ]


def test_a_rewritten_paragraph_is_one_change_beside_an_amended_one():
    old = "At the start of the turn, the player draws a card from the deck, and shows it."
    new = "Nobody may look at the cards of a rival, and the loser of a match pays for the table."
    runs = word_diff(f"{old}\n\nA toll is 2 coins.", f"{new}\n\nA toll is 3 coins.")
    assert marked(runs) == f"[-{old}-]{{+{new}+}}\n\nA toll is [-2-]{{+3+}} coins."


def test_a_paragraph_that_is_split_or_extended_keeps_its_words():
    first, second = "A toll is paid at the gate.", "Carts pay double on a market day."
    assert marked(word_diff(f"{first} {second}", f"{first}\n\n{second}")) == (
        f"{first}[- -]{{+\n\n+}}{second}"
    )
    assert marked(word_diff(first, f"{first} {second}")) == f"{first}{{+ {second}+}}"


@pytest.mark.parametrize(
    "line", ["Square {} costs 3 coins.\n", "It costs 3 coins.\n\n", "3 a coins "]
)
def test_a_long_list_shows_only_the_word_changed_in_each_line(line):
    before = "".join(map(line.format, range(1000)))
    runs = word_diff(before, before.replace("coins", "gems"))
    assert marked(runs) == before.replace("coins", "[-coins-]{+gems+}")


@given(*[st.lists(st.integers(0, 30), min_size=70, max_size=200)] * 2)
def test_long_sequences_are_aligned_in_order(old, new):
    pairs = list(align(old, new))
    assert all(old[a] == new[b] for a, b in pairs)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))
