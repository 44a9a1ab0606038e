"""Catalogue text read with phrases."""

import pytest

from nomictool.mechanics.phrases import Phrasebook, unread_lines
from nomictool.mechanics.reads import pattern_problems
from nomictool.rulebook.model import Book, Entry, Mechanics, Rule, Ruleset, Section

LINE = {"(If on {road:word},|) {costs:cost+}: {effects:effect+}": "use", "{effects:effect+}": "do"}
EFFECT = {
    "gain {n} coins": "gain",
    "gain {n}x coins": "gain_times",
    "drop {n} of them": "drop",
    "move to {place:text}": "move",
    "move to jail": "jail",
}
PHRASES = {"sign.text": LINE, "effect": EFFECT, "cost": {"{n} (hay|æp)": "hay"}}


def ruleset(text="", phrases=PHRASES):
    rules = tuple(
        Rule(str(n), mechanics=Mechanics(phrases={group: patterns}))
        for n, (group, patterns) in enumerate(phrases.items(), 1)
    )
    book = Book("roads", sections=(Section(rules=rules),))
    return Ruleset((book,), (Entry("sign", "Halt", {"Text": text}),))


def effects(text):
    phrase = Phrasebook(ruleset()).parse("sign.text", text)
    return phrase and [(e["phrase"], e.get("n", e.get("place"))) for e in phrase["effects"]]


def test_a_phrase_is_a_read_only_mapping():
    phrase = Phrasebook(ruleset()).parse("effect", "Gain three coins")
    assert phrase == {"phrase": "gain", "text": "Gain three coins", "n": 3}
    with pytest.raises(TypeError):
        phrase["n"] = 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gain a coin.", [("gain", 1)]),
        ("gain 2x coins", [("gain_times", 2)]),
        ("gain 5 coins drop 2 of them", [("gain", 5), ("drop", 2)]),
        ("move to Old Span, and then gain 1 coin", [("move", "Old Span"), ("gain", 1)]),
        ("move to Old Span and gain 1 coin", [("move", "Old Span"), ("gain", 1)]),
        ("move to jail", [("jail", None)]),
        ("If on gravel, 2 hay, 1 ÆP : gain 3 coins [[ cheap ]]", [("gain", 3)]),
        ("gain 1.5 coins", None),
        ("gain 2 coins at night", None),
        ("move to Old Span, sing", None),
    ],
)
def test_phrases_combine_and_must_cover_the_whole_line(text, expected):
    assert effects(text) == expected


def test_lines_skips_blanks_and_marks_what_is_unread():
    rules = ruleset("gain 1 coin\n\n  [[ a comment ]]\n  sing\n")
    lines = Phrasebook(rules).lines(rules.catalogue[0], "text")
    assert [(line["phrase"], line["text"]) for line in lines] == [
        ("do", "gain 1 coin"),
        ("unread", "sing"),
    ]
    assert Phrasebook(rules).lines(rules.catalogue[0], "colour") == ()
    assert Phrasebook(rules).owner("gain") == "roads/2"


def test_an_unread_line_is_reported_with_the_phrase_nearest_its_unread_part():
    [problem] = unread_lines(ruleset("If on gravel, 2 hay: gain 1 coin, drop 2 of those"))
    assert problem.message.startswith('sign "Halt": no phrase reads "If on gravel')
    assert problem.detail == ('The nearest phrase is "drop {n} of them".',)


@pytest.mark.parametrize(
    ("patterns", "text", "why"),
    [
        ({"pay {n}": "pay", "(pay|give) {n}": "give"}, "pay 1", "ambiguous: pay(1), or give(1)"),
        ({"{a:sign.text} x": "loop"}, "x x", "begin with itself"),
        ({"x {a:sign.text}": "deep", "y": "end"}, "x " * 50 + "y", "nests phrases"),
        ({"{a:text} {b:text} {c:text} {d:text} {e:text}": "any"}, "x " * 500, "steps to match"),
        ({"...": "any"}, "x" * 2001, "longer than"),
    ],
)
def test_a_line_with_no_one_reading_is_unread(patterns, text, why):
    assert why in str(*unread_lines(ruleset(text, {"sign.text": patterns})))


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [("{a:efect}", 'Did you mean "effect"?'), ("{text:word}", "every phrase has"), ("a|b", '"|"')],
)
def test_a_faulty_phrase_is_reported(pattern, fault):
    assert fault in str(*pattern_problems(ruleset(phrases={"effect": {pattern: "x"}})))
