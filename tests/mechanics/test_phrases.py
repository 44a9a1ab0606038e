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


def test_an_unread_line_is_reported_with_its_unread_words_marked():
    [problem] = unread_lines(ruleset("If on gravel, 2 hay: gain 1 coin, drop 2 of those"))
    assert problem.message.startswith('sign "Halt": no phrase reads "If on gravel')
    assert problem.detail == (
        "Not understood: If on gravel, 2 hay: gain 1 coin, drop 2 of «those»",
    )
    assert "actions --wordings" in problem.remedy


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


COMBINING = {
    "sign.text": {"{effects:step+joint}": "line"},
    "step": {"{it:clause}": "{it}", "{effects:clause+and} if it rains": "if"},
    "clause": {
        "(you|) {deed:deed}": "{deed}",
        "each rival {deeds:deed+joint, -s}": "rival",
        "all rivals {deeds:deed+joint}": "rivals",
        "{it:pair}": "{it}",
    },
    "pair": {"both {deeds:deed+and}": "{deeds}"},
    "joint": {"({:and}|,|then|, then|.)": "words"},
    "and": {"and": "words"},
    "deed": {
        "(gain|fetch|carry off){-s} {:lot}": "gain",
        "lose{-s} {:lot} ({:lot}|)": "lose",
        "gain{-s} 7 coins": "jackpot",
        "read{-s} {sign:sign.name}": "read",
    },
    "lot": {"{n:amount} {what:resource}": "words", "{what:resource} equal to {n:amount}": "words"},
    "amount": {"{n}": "{n}", "d{sides}": "die"},
    "resource": {"(coin(s|)|gold)": "coins"},
}


def sketch(value):
    if isinstance(value, tuple):
        return " ".join(map(sketch, value))
    if isinstance(value, int | str):
        return str(value)
    slots = [sketch(value[key]) for key in sorted(value) if key not in ("phrase", "text")]
    return value["phrase"] + (f"({' '.join(slots)})" if slots else "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fetch two gold.", "gain(2 coins)"),
        ("You gain coins equal to d6", "gain(die(6) coins)"),
        ("Each rival fetches 1 coin and carries off 2 gold", "rival(gain(1 coins) gain(2 coins))"),
        ("Each rival gains 1 coin and lose 2 gold", "rival(gain(1 coins)) lose(2 coins)"),
        ("All rivals gain 1 coin and lose 2 gold", "rivals(gain(1 coins) lose(2 coins))"),
        ("All rivals gain 1 coin and you lose 2 gold", "rivals(gain(1 coins)) lose(2 coins)"),
        ("Gain 1 coin, then lose 2 gold if it rains", "gain(1 coins) if(lose(2 coins))"),
        ("Both gain 1 coin and lose 2 gold", "gain(1 coins) lose(2 coins)"),
        ("Gain 7 coins", "jackpot"),
        ("Read halts", "read(Halt)"),
    ],
)
def test_parts_declared_once_combine(text, expected):
    read = Phrasebook(ruleset(phrases=COMBINING)).parse("sign.text", text)
    assert sketch(read["effects"]) == expected


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Gains 1 coin", "Not understood: «Gains 1 coin»"),
        ("Each rival gain 1 coin", "Not understood: Each rival «gain 1 coin»"),
        ("Gain 1 coin lose 1 coin", "Not understood: Gain 1 coin «lose 1 coin»"),
        ("Gain many gold. Hum a tune.", "Not understood: Gain «many» gold. «Hum a tune»."),
        ("Gain 2 coinz", 'Not understood: Gain 2 «coinz». Did you mean "coin"?'),
        ("Read Yield", "Not understood: Read «Yield»"),
        ("Lose 1 coin 2 coins", "It ends where more words are needed."),
        ("Gain 2.", "It ends where more words are needed."),
        (
            "Gain 1 coin and lose 1 coin if it rains",
            "It is ambiguous: [[Gain 1 coin] and [lose 1 coin] if it rains], "
            "or [Gain 1 coin] and [[lose 1 coin] if it rains].",
        ),
    ],
)
def test_the_reason_marks_what_was_not_understood(text, why):
    [problem] = unread_lines(ruleset(text, COMBINING))
    assert problem.detail == (why,)


def test_the_number_of_phrases_settles_a_reading_only_where_no_joint_is_named():
    parts = {"part": {"{a:bit} {b:bit}": "two", "{a:bit}": "one"}, "bit": {"x": "x"}}
    loose = {"sign.text": {"{parts:part+}": "line"}, **parts}
    assert sketch(Phrasebook(ruleset("", loose)).parse("sign.text", "x x")) == "line(two(x x))"
    parts["part"]["{a:bit} and {b:bit}"] = "both"
    strict = {"sign.text": {"{parts:part+and}": "line"}, "and": {"and": "words"}, **parts}
    assert "ambiguous" in str(*unread_lines(ruleset("x and x", strict)))


@pytest.mark.parametrize(
    ("group", "pattern", "name", "fault"),
    [
        ("deed", "{a:deed+jiont}", "x", 'Did you mean "joint"?'),
        ("deed", "{n}{-s}", "x", "no verb before it"),
        ("deed", "{:deed+}", "x", "needs a name"),
        ("deed", "{:word}", "x", "needs a name"),
        ("deed", "{a:word, -s}", "x", "only a group"),
        ("deed", "{a:sign.name+}", "x", "only {NAME:sign.name}"),
        ("deed", "wait ({n}|)", "{n}", 'does not always bind "n"'),
        ("sign.text", "wait {n}", "{n}", "a whole line must be a phrase"),
    ],
)
def test_a_faulty_combining_phrase_is_reported(group, pattern, name, fault):
    phrases = COMBINING | {group: COMBINING[group] | {pattern: name}}
    assert fault in str(*pattern_problems(ruleset(phrases=phrases)))
