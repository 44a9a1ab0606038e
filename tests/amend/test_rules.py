from dataclasses import replace

import pytest
from amending import after, applied, proposal, refusal, ruleset

from nomictool.amend import amend
from nomictool.amend.run import MOST_STEPS
from nomictool.files.node import parse_yaml
from nomictool.files.yaml_write import dump
from nomictool.problems import Refusal
from nomictool.proposal.model import Enact, Proposal
from nomictool.proposal.stored import proposal_data, read_proposal
from nomictool.rulebook.model import Book, Effect, Entry, Mechanics, Removal, Rule, Ruleset, Section

TRAVEL = Section("1", "Travel", (Rule("1-1", "Tolls", "Pay a Toll."), Rule("1-2", "Carts", "Go.")))
RIVERS = Section("2", "Rivers", (Rule("2-1", "Boats", "Row."), Rule("2-1.1", parent="2-1")))
ROADS = Ruleset((Book("roads", "The Roads Rulebook", (TRAVEL, RIVERS, Section("3", "Sky"))),))
CODE = Mechanics('say("No toll")', reads=("{toll} Toll",), phrases={"g": {"a toll {toll}": "f"}})
ENFORCED = ruleset(Rule("1", "Tolls", "Pay 1 Toll.", mechanics=CODE, rulings=("A toll is due.",)))
BRIDGES = ruleset(
    "A Toll.",
    catalogue=(
        Entry("river", "Toll Water", number=1),
        Entry("bridge", "Span", {"River": "Toll Water", "Text": "A toll."}, "river/Toll Water", 2),
    ),
)


def ids(rules):
    return list(rules.books[0].rules)


@pytest.mark.parametrize(
    "address",
    [
        "1-2",
        "roads/1-2",
        "{title: carts}",
        "{rule: 1-2, title: Carts, revision: 0}",
        "{book: the roads rulebook, rule: 1-2}",
        "{section: 1, rule: 2}",
        "{book: Travel, title: Carts}",
        "{section: 1-2}",
    ],
)
def test_ways_to_name_a_rule(address):
    assert ids(after(ROADS, f"repeal: {address}")) == ["1-1", "2-1", "2-1.1"]


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("repeal: 1-20", "no rule 1-20"),
        ("repeal: {rule: 1-1, title: Carts}", 'titled "Tolls", not "Carts"'),
        ("repeal: {title: Cart}", 'Did you mean "Carts"'),
        ("repeal: {title: Travel}", "no rule titled"),
        ("repeal: {rule: 1-1, revision: 2}", "revision 0, not 2"),
        ("repeal: {book: seas, rule: 1-1}", 'no rulebook "seas"'),
        ("repeal: {rule: 1-1, sentence: 1}", "cannot act on this part"),
        ("repeal: {book: roads}", "names no rule"),
        ("re-enact: 1-1", "is in force"),
        ("enact: {section: 9}, text: A.", 'no section "9"'),
        ("enact: {id: 1-1}, text: A.", "never reused"),
        ("enact: {id: ../x}, text: A.", "cannot be an id"),
        ("move: 1-1, to: {id: 1-2}", "never reused"),
        ("set: 1-1, attributes: {power: 2}, was: {power: 1}", "is not set, not 1"),
        ("rename: {words: {Ox: Yak}}", 'does not contain the word "Ox"'),
        ("repeal: 1-1, confirm: true", "one rule in force"),
        ("unread: Tidy it all up.", "Tidy it all up."),
        ("repeal: 1-1, unless: {adopted: p6}", "--assume p6=rejected"),
        ("repeal: 1-1, if: {claim: it rains}", "--assume 'it rains=true'"),
    ],
)
def test_refusals(step, said):
    assert said in refusal(ROADS, step)


def test_every_problem_is_listed():
    said = refusal(ROADS, "repeal: 8", "repeal: 1-1", "repeal: 9")
    assert "step 1 " in said and "step 2 " not in said and "step 3 " in said


def test_a_proposal_has_a_limit_on_its_steps():
    one = proposal("note: Hello")
    with pytest.raises(Refusal, match="the limit is 2,000"):
        amend(ROADS, replace(one, steps=one.steps * (MOST_STEPS + 1)))


@pytest.mark.parametrize(
    ("before", "address", "expected"),
    [
        (ROADS, "section: 1", "1-3"),
        (ROADS, "section: Sky", "3-1"),
        (ROADS, "rule: 2-1", "2-1.2"),
        (ROADS, "titled: Rivers", "2-2"),
        (ruleset(Rule("9"), Rule("4"), repealed=(Rule("12"),)), "", "13"),
        (ruleset(Rule("9"), highest_rule="40"), "", "41"),
        (ruleset(Rule("4E9", formerly=("4E10",))), "", "4E11"),
        (ruleset(Rule("II"), Rule("III")), "", "IV"),
        (ruleset(Rule("tolls"), Rule("carts")), "title: Old Boats", "old-boats"),
        (Ruleset((Book("roads"),)), "", "1"),
    ],
)
def test_a_new_id_follows_the_scheme_of_its_book(before, address, expected):
    assert applied(before, f"enact: {{{address}}}, text: New.").ids == {1: expected}


def test_ids_may_be_reserved_or_forced():
    step = "enact: {section: 1}, text: New."
    assert applied(ROADS, step, reserved=["roads/1-3"]).ids == {1: "1-4"}
    assert applied(ROADS, step, step, ids={2: "1-3"}).ids == {1: "1-4", 2: "1-3"}


def test_a_revision_goes_up_once_a_proposal():
    steps = ["replace: 1-1, with: A.", "insert: 1-1, text: B.", "retitle: 1-1, to: Fees"]
    rule = after(ROADS, *steps, date="2026-01-02").rule("roads/1-1")
    assert rule.revision == 1
    assert [(c.kind, c.by, c.date) for c in rule.history] == [
        ("amended", "p7", "2026-01-02"),
        ("retitled", "p7", "2026-01-02"),
    ]


def test_a_rule_that_is_enacted_and_amended_at_once_is_at_revision_0():
    rule = after(ROADS, "enact: {section: 1}, text: A.", "insert: 1-3, text: B.").rule("roads/1-3")
    assert (rule.revision, len(rule.history)) == (0, 1)


def test_a_step_that_changes_nothing_is_warned_of():
    done = applied(ROADS, "replace: 1-2, with: Go.")
    assert done.ruleset == ROADS and "changes nothing" in done.warnings[0].message


def test_repeal_takes_sub_rules_and_a_rule_comes_back_under_its_id():
    repealed = after(ROADS, "repeal: 2-1")
    assert [rule.id for rule in repealed.books[0].repealed] == ["2-1", "2-1.1"]
    (back,) = after(repealed, "re-enact: 2-1, text: Sail.").books[0].sections[1].rules
    assert (back.id, back.text, back.revision) == ("2-1", "Sail.", 1)


def test_a_moved_rule_takes_its_sub_rules_and_remembers_its_id():
    first, second = after(ROADS, "move: 2-1, to: {section: 3, id: 3-1}").books[0].sections[2].rules
    assert (first.id, first.formerly, second.parent) == ("3-1", ("2-1",), "3-1")


@pytest.mark.parametrize(
    "step",
    [
        "replace: 1, with: A.",
        "repeal: 1",
        "retitle: 1, to: A",
        "set: 1, attributes: {power: 2}",
        "move: 1, to: {id: 2}",
        "rename: {words: {Go: Run}}",
    ],
)
def test_an_immutable_rule_must_be_transmuted_first(step):
    before = ruleset(Rule("1", text="Go.", attributes={"immutable": True}))
    assert "is immutable" in refusal(before, step)
    assert len(applied(before, "set: 1, attributes: {immutable: false}", step).steps) == 2


def test_conditions():
    done = applied(
        ROADS,
        "repeal: 1-1, if: {adopted: p6}",
        "repeal: 1-2, if: {exists: 1-2}",
        "repeal: 2-1, if: {exists: 1-2}",
        "repeal: 9, if: {exists: 9}",
        "unread: Tidy up., void: too vague",
        outcomes={"p5": True, "p6": False},
    )
    assert ids(done.ruleset) == ["1-1"] and done.consulted == {"p6": False}
    assert [step.skipped for step in done.steps] == [
        "p6 was not adopted",
        None,
        None,
        "there is no rule 9 in rulebook roads",
        "void: too vague",
    ]


@pytest.mark.parametrize(
    ("steps", "written_for"),
    [
        (["replace: 1, with: A.", "replace: 1, with: B."], "Pay 1 Toll."),
        (["replace: 1, with: A., reads: [a]"], "Pay 1 Toll."),
        (["replace: 1, with: A.", "rename: {words: {Toll: Fee, A: B}}"], "Pay 1 Fee."),
        (["replace: 1, with: A., confirm: true"], None),
        (["enforce: 1, mechanics: pass", "replace: 1, with: A."], None),
        (["retitle: 1, to: Fees"], None),
    ],
)
def test_mechanics_remember_the_prose_that_they_were_written_for(steps, written_for):
    assert after(ENFORCED, *steps).rule("roads/1").mechanics.written_for == written_for


def test_mechanics_may_be_removed():
    assert after(ENFORCED, "enforce: 1, mechanics: ''").rule("roads/1").mechanics is None


def test_a_rename_takes_prose_and_patterns_but_no_code():
    done = applied(ENFORCED, "rename: {in: roads, words: {Toll: Fee, Tolls: Fees}}")
    rule = done.ruleset.rule("roads/1")
    assert (rule.title, rule.text, rule.rulings) == ("Fees", "Pay 1 Fee.", ("A fee is due.",))
    assert rule.mechanics == Mechanics(
        CODE.code, ("{toll} Fee",), {"g": {"a fee {toll}": "f"}}, renamed=(("Toll", "Fee"),)
    )


def test_a_rename_leaves_the_names_of_entries_and_says_which_spellings_it_took():
    done = applied(BRIDGES, "rename: {words: {Toll: Fee}}")
    assert done.ruleset.catalogue[1].properties == {"River": "Toll Water", "Text": "A fee."}
    assert 'also as "toll"' in done.steps[0].summary


def test_removing_an_entry_removes_those_created_for_it_in_step_order():
    done = applied(
        BRIDGES,
        "create: {kind: bridge, name: Arch}, properties: {River: Toll Water}",
        "effect: pass",
        "remove: {name: toll water}",
    )
    assert not done.ruleset.catalogue
    gone = [("river", "Toll Water"), ("bridge", "Span"), ("bridge", "Arch")]
    assert done.happenings == (Effect("pass"), *(Removal(*entry) for entry in gone))


def test_an_entry_is_changed_by_property_or_by_quotation():
    changed = after(
        BRIDGES,
        "change: {name: Span}, properties: {river: null, Length: 40}",
        "replace: {kind: bridge, name: Span, quote: toll}, with: fee",
    )
    assert changed.catalogue[1].properties == {"Text": "A fee.", "Length": "40"}
    assert "already has" in refusal(BRIDGES, "create: {kind: bridge, name: span}")


def test_steps_come_back_from_their_file_as_they_were():
    written = proposal(
        "renumber: {rule: roads/1, list: 2}, if: [{claim: it rains}, {adopted: p1}]",
        "set: '7.10', attributes: {power: 2, tag: null}, was: {power: 1}",
        "insert: {rule: 1, after: {sentence: {ending: a, nth: last}}}, text: b, as: line",
        "delete: {title: T, parts: [{item: b}, {paragraph: 2}]}, void: no longer needed",
    )
    assert read_proposal(parse_yaml(dump(proposal_data(written)), "p7.yaml")) == written


@pytest.mark.parametrize(("first", "given"), [(1, {"rank": 1}), (2, {}), (True, {}), ("1", {})])
def test_a_new_rule_gets_1_for_a_number_that_every_rule_has(first, given):
    rules = (Rule("1", attributes={"rank": first}), Rule("2", attributes={"rank": 3}))
    before = Ruleset((Book("rules", sections=(Section(rules=rules),)),))
    amended = amend(before, Proposal(id="p1", steps=(Enact(text="Geese fly."),)))
    assert amended.ruleset.rule("rules/3").attributes == given
    assert len(amended.warnings) == len(given)
