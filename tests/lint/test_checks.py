from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomictool.lint import CHECKS, lint_proposal, lint_ruleset
from nomictool.reader import read_english
from nomictool.rulebook.model import Book, Entry, Mechanics, Rule, Ruleset, Section


def ruleset(*rules, repealed=()):
    rules = [Rule(str(n), "", r) if isinstance(r, str) else r for n, r in enumerate(rules, 1)]
    return Ruleset((Book("roads", "Roads", (Section("1", "Carts", tuple(rules)),), repealed),))


def said(report):
    return [(finding.check, finding.where, finding.message) for finding in report.findings]


@pytest.mark.parametrize(
    ("text", "check", "words"),
    [
        ("A cart may recieve a coin.", "misspelling", '"receive"'),
        ("Wait untill dawn.", "misspelling", '"until"'),
        ("It has occured.", "misspelling", '"occurred"'),
        ("Carts hold Timebr. All Timebr is wood, and Timebr burns.", "misspelling", '"Timber"'),
        ("Ferries may unmoor. First, unmoer the ferry.", "misspelling", '"unmoor"'),
        ("A cart pays the the toll.", "repeated-word", '"the the"'),
        ("The the toll is due.", "repeated-word", '"The the"'),
        ("A cart pays of\n   of its own will.", "repeated-word", '"of of"'),
        ("You may raise or raise your toll.", "repeated-alternative", '"raise or raise"'),
        ("Tolls are paid in coins and coins.", "repeated-alternative", '"coins and coins"'),
        ("A cart must is weighed.", "clashing-verbs", '"must is"'),
        ("A cart (if laden pays twice.", "unclosed-block", "("),
        ("A cart pays. [[ Why?", "unclosed-block", "[["),
        ('A cart is called "laden when full.', "unclosed-block", '"'),
        ("A cart is called “laden when full.", "unclosed-block", "“"),
        ("Carts may:\n(1) stop;\n(2) go;\n(2) turn.", "misnumbered-list", "(2) twice"),
        ("a. Stop.\n\nb. Go.\n\nd. Turn.", "misnumbered-list", "(d) after (b)"),
        ("Carts may: (1) stop; (2) go; or (2) turn.", "misnumbered-list", "(2) twice"),
        ("Tolls are not due from a Royal Courier.", "undefined-term", '"Royal Courier"'),
        ("Tolls fall on Laden carts.", "undefined-term", '"Laden"'),
        ("Pay as rule 9 says.", "missing-rule", "no rule 9"),
        ("See rules 1, 8 and 1/0.", "missing-rule", "no rule 8"),
    ],
)
def test_a_slip_is_found(text, check, words):
    [(found, where, message)] = said(lint_ruleset(ruleset(text)))
    assert (found, where) == (check, "roads/1")
    assert words in message


@pytest.mark.parametrize(
    "text",
    [
        "If e harms emself, eir cart and all that is eirs go to em.",
        "The neighbours authorise a traveller to honour the catalogue, and vice versa.",
        "A player may unmoor a nonsinkable rowboat in the gamestate.",
        "The Tollkeepor is an office. The Tollkeepor pays the Tollkeepor.",
        'A "florn" is a coin.',
        "Each zweek lasts ten zdays.",
        "Thanks are due to Marrik.",
        "See https://example.org/recieve and `recieve`. [[ teh the the ]]",
        "If e had had a cart, e knows that that cart is gone.",
        "The berths are:\nStern\nStern\nBow",
        "Tolls rise more and more. Pay at a toll or toll gate.",
        "The can is full.",
        'a) Stop (at once).\nb) Go 6" further.',
        "1. Stop.\n   1. Now.\n   2. Here.\n2. Go.\n\nThen:\n\n1. Turn.\n2. Wait.",
        "Carts: (1) stop; (2) go, and (1) comes first.",
        "A Courier is a cart with a flag. Tolls are not due from a Courier.",
        "Courier - A cart with a flag.\n\nTolls are not due from any Couriers.",
        "Tolls are due on a Monday.",
        "Rule 1 binds, as do rules 101-117 and rule 7 of the Harbour Rulebook.",
    ],
)
def test_sound_text_passes(text):
    assert said(lint_ruleset(ruleset(text))) == []


def test_a_reference_says_what_became_of_its_rule():
    moved = Rule("5", text="Pay.", formerly=("3",))
    report = lint_ruleset(ruleset("See rule 2 and rule 3.", moved, repealed=(Rule("2"),)))
    assert [f.message for f in report.findings] == [
        "rule 2 has been repealed",
        "rule 3 is now rule 5",
    ]


def test_a_term_that_lost_its_definition_is_found_wherever_it_is_used():
    uses = ("Tolls fall on every Barge.", "Nobody may sink Barges.")
    before, after = (ruleset(f"A {boat} is a boat.", *uses) for boat in ("Barge", "Punt"))
    assert said(lint_ruleset(after)) == []
    assert said(lint_ruleset(after, [before])) == [
        ("abandoned-term", "roads/2", '"Barge" is no longer defined'),
        ("abandoned-term", "roads/3", '"Barges" is no longer defined'),
    ]


def test_the_catalogue_is_read_and_defines_its_names():
    entry = Entry("bridge", "Old Span", {"Toll": "Pay the the keeper."})
    report = lint_ruleset(replace(ruleset("Carts cross an Old Span."), catalogue=(entry,)))
    assert [found[:2] for found in said(report)] == [("repeated-word", "bridge/Old Span")]


def test_stale_and_broken_mechanics_are_found():
    mechanics = Mechanics("def toll():\n    return fee()", written_for="Carts go free.")
    report = lint_ruleset(ruleset(Rule("1", text="Carts pay.", mechanics=mechanics)))
    assert [found[:2] for found in said(report)] == [
        ("stale-mechanics", "roads/1"),
        ("broken-mechanics", "roads/1"),
    ]


def test_a_silence_covers_one_check_in_one_rule():
    text = "Carts recieve the the toll."
    report = lint_ruleset(ruleset(Rule("1", text=text, silenced={"repeated-word": "A joke"}), text))
    assert [found[:2] for found in said(report)] == [
        ("misspelling", "roads/1"),
        ("repeated-word", "roads/2"),
        ("misspelling", "roads/2"),
    ]
    assert [(finding.where, why) for finding, why in report.silenced] == [("roads/1", "A joke")]


def test_a_silence_that_hides_nothing_is_found():
    rule = Rule("1", text="Pay.", silenced={"mispelling": "?", "repeated-word": "Was a joke"})
    typo, idle = lint_ruleset(ruleset(rule)).findings
    assert 'Did you mean "misspelling"?' in typo.message
    assert "finds nothing" in idle.message


def test_a_proposal_answers_only_for_what_it_adds():
    rules = ruleset("Carts pay the the toll.", "Fords are free.", "Rule 2 binds.")
    text = 'Append "Barges recieve a coin." to rule 1.\n\nRepeal rule 2.\n'
    report = lint_proposal(read_english(text, "p.txt"), rules, {})
    assert [found[:2] for found in said(report)] == [
        ("misspelling", "roads/1"),
        ("missing-rule", "roads/3"),
    ]


def test_the_words_of_a_step_that_fails_are_still_read():
    text = 'Append "Pay the the toll." to rule 9.\n\nAmend rule 1 by making it rhyme.\n'
    report = lint_proposal(read_english(text, "p.txt"), ruleset("Carts pay."), {})
    assert {found[:2] for found in said(report)} == {
        ("failing-step", "the proposal, step 1"),
        ("repeated-word", "the proposal, step 1"),
        ("unread-sentence", "the proposal, step 2"),
    }


PIECES = (
    "a",
    "the",
    "Barge",
    " ",
    "\n",
    "(",
    ")",
    "1.",
    "(2)",
    '"',
    "[[",
    "rule 1",
    " or ",
    "é",
    ":",
)


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_can_be_linted(text):
    assert {finding.check for finding in lint_ruleset(ruleset(text)).findings} <= set(CHECKS)
