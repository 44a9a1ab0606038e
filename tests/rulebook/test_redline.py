from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from nomictool.rulebook.model import Book, Entry, Mechanics, Rule, Ruleset, Section
from nomictool.rulebook.redline import redline, word_diff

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
