"""Values read from prose, and drift."""

from dataclasses import replace

import pytest

from nomictool.mechanics.drift import settle, stale_warnings, track
from nomictool.mechanics.reads import bind, bound_values, pattern_problems
from nomictool.rulebook.model import Book, Mechanics, Rule, Ruleset, Section


def rule(text, *reads):
    return Rule("1", text=text, mechanics=Mechanics(code="x = 1", reads=reads))


def ruleset(*rules):
    return Ruleset((Book("roads", sections=(Section(rules=rules),)),))


def amended(before, text):
    """The rule after a proposal has given it this text."""
    former = before.mechanics.written_for or before.text
    after = replace(before, text=text, mechanics=replace(before.mechanics, written_for=former))
    return settle(ruleset(before), ruleset(after)).rule("roads/1")


@pytest.mark.parametrize(
    ("typed", "value"),
    {
        "5": 5, "1,200": 1200, "-3": -3, "Twenty": 20, "twenty-one": 21, "twenty\none": 21,
        "five hundred": 500, "a hundred and six": 106, "two dozen": 24, "3 million": 3_000_000,
        "one thousand, two hundred": 1200, "twelve hundred": 1200, "negative two": -2, "twice": 2,
    }.items(),
)  # fmt: skip
def test_a_number_is_read_whole(typed, value):
    for pattern in ("is {n} coins", "is {n}", "{n} coins"):
        assert bound_values(rule(f"A toll is {typed} coins.", pattern)) == {"n": value}


@pytest.mark.parametrize(
    "typed",
    [
        *("1.5", ".5", "1,5", "1/2", "5-10", "5%", "5k", "2d6", "5th", "10:00", "2 1/2", "5½"),
        *("two and a half", "one third", "twenty-first", "one point five", "1 000", "1.5 million"),
        *("half a dozen", "two three", "9" * 30, "two hundred hundred"),
    ],
)
def test_part_of_a_number_is_never_bound(typed):
    for pattern in ("is {n} coins", "is {n}", "{n} coins"):
        toll = rule(f"The toll is {typed} coins.", pattern)
        assert bound_values(toll) == {}
        assert "does not match" in str(*pattern_problems(ruleset(toll)))


@pytest.mark.parametrize(
    ("pattern", "text", "values"),
    [
        ("between {a} and {b} carts", "Between two and\n 9 CARTS.", {"a": 2, "b": 9}),
        ("roll {dice}d{sides}", "Roll 2d6.", {"dice": 2, "sides": 6}),
        ("{n}-sided", "a twenty-sided die", {"n": 20}),
        ("to {column:word}{row}", "A1 to D4.", {"column": "D", "row": 4}),
        ("pays {n} coins", "E pays one coin.", {"n": 1}),
        ("pays {n} coins", "E pays a coin.", {"n": 1}),
        ("pays {n} gold coin(s|)", "E pays 1 gold coin.", {"n": 1}),
        ("(at most|up to) {n} (full|) carts", "Up to 3 carts.", {"n": 3}),
        ("wagon ... {n} coins", "A cart pays 1 coin. A wagon of any size pays 2 coins.", {"n": 2}),
        ('"toll" is {n}', "The “toll” is 3.", {"n": 3}),
        ("({n} a day)", "Tolls (3 a day) apply.", {"n": 3}),
        ("{n} coins", "It is 3 coins. [[ It was 2 coins. ]]", {"n": 3}),
        ("{n} coins", "It is 3 coins. Yes, three coins.", {"n": 3}),
        ("title of {t:text} may", "The title of Toll\nKeeper may pass.", {"t": "Toll Keeper"}),
        ("is called {t:text}", "It is called Old Span. It is long.", {"t": "Old Span"}),
        ("vote {v:list} on", "Vote YES, NO or PASS on it.", {"v": ("YES", "NO", "PASS")}),
        ("on a {v:list}, you", "On a four, 5, or 6, you pass.", {"v": ("4", "5", "6")}),
        ("are: {v:list}", "They are:\nOx, Ass and\nPack Mule.", {"v": ("Ox", "Ass", "Pack Mule")}),
        ("are: {v:list}", "They are:\nOx\nOx\nMule\n\nMore.", {"v": ("Ox", "Ox", "Mule")}),
        ("are: {v:list}", "They are:\n\n- Ox;\n- Pack\n  Mule.", {"v": ("Ox", "Pack Mule")}),
    ],
)
def test_patterns(pattern, text, values):
    assert bound_values(rule(text, pattern)) == values
    assert pattern_problems(ruleset(rule(text, pattern))) == []


@pytest.mark.parametrize(
    ("reads", "fault"),
    [
        (["{n} coins"], 'ambiguous: n could be "1" or "2"'),
        (["cart pays {n}", "wagon pays {n}"], "ambiguous"),
        (["cart ... {n} coins"], "ambiguous"),
        (["{n"], "where {name} or {name:kind} should be"),
        (["(cart|wagon {n}"], 'no ")"'),
        (["{n} or {n}"], "twice"),
        (["{n:lsit}"], "not one of number"),
        (["cart"], "binds no name"),
        ([""], "is empty"),
        (["{n} " + "x" * 500], "longer than"),
    ],
)
def test_a_faulty_pattern_binds_nothing_and_is_reported(reads, fault):
    toll = rule("A cart pays 1 coin. A wagon pays 2 coins.", *reads)
    assert bound_values(toll) == {}
    assert fault in str(*pattern_problems(ruleset(toll)))


def test_matching_is_bounded():
    costly = rule("1 a " * 2000, " ... ".join(f"{{n{i}}}" for i in range(20)))
    assert "steps to match" in str(*pattern_problems(ruleset(costly)))


TOLL = rule("A toll is 3 coins. It's due from Carts or Wagons.", "is {n} coins", "from {v:list}")


@pytest.mark.parametrize(
    ("old", "new", "stale", "n"),
    [
        ("3 coins", "twelve coins", False, 12),
        ("3 coins", "one coin", False, 1),
        (" It's", "\nIt’s", False, 3),
        ("Carts or", "Carts, Hay Sleds or", False, 3),
        ("A toll is 3", "No toll is 4", True, 4),
        ("3 coins", "3.5 coins", True, 3),
        ("is 3", "costs 4", True, 3),
        ("Wagons.", "Wagons. A fine is 9 coins.", True, 3),
        ("Wagons", "Wagons unless it rains", True, 3),
        ("Carts or", "Carts and", True, 3),
    ],
)
def test_only_bound_values_and_wrapping_may_change_without_drift(old, new, stale, n):
    text = TOLL.text.replace(old, new)
    by_hand = track(ruleset(TOLL), ruleset(replace(TOLL, text=text))).rule("roads/1")
    assert by_hand == amended(TOLL, text)
    assert (by_hand.mechanics.stale, bound_values(by_hand)["n"]) == (stale, n)


def test_the_last_value_is_kept_until_the_pattern_matches_again():
    stale = amended(TOLL, "Note: " + TOLL.text.replace("3", "4"))
    lost = amended(amended(stale, "Tolls vary."), "Tolls vary a lot.")
    assert bound_values(lost) == {"n": 4, "v": ("Carts", "Wagons")}
    assert "n keeps its last value, 4." in str(pattern_problems(ruleset(lost))[0])
    assert amended(lost, TOLL.text) == TOLL


def test_a_renumbered_rule_keeps_its_values():
    moved = replace(TOLL, id="2", formerly=("1",), text="Tolls vary.")
    assert bound_values(track(ruleset(TOLL), ruleset(moved)).rule("roads/2"))["n"] == 3


def test_rewriting_the_code_by_hand_ends_the_drift():
    stale = amended(TOLL, "Note: " + TOLL.text)
    rewritten = replace(stale, mechanics=replace(stale.mechanics, code="x = 2"))
    assert stale_warnings(track(ruleset(stale), ruleset(rewritten))) == []


def test_a_warning_shows_the_change_and_the_remedy():
    [warning] = stale_warnings(ruleset(amended(TOLL, TOLL.text.replace("A toll", "No toll"))))
    assert warning.detail == ('"A" became "No".',)
    assert warning.remedy.endswith("nomictool confirm roads/1")


@pytest.mark.parametrize(
    "words",
    [
        "holding 12 `honey pots`.",
        "holding **12** honey pots.",
        "*holding __12 honey__ pots*.",
        "holding '''12''' [honey pots](#pots).",
    ],
)
def test_a_pattern_reads_marked_words_as_players_see_them(words):
    assert bind(f"One wins on {words}", ("holding {goal} honey pots",)).values == {"goal": 12}


def test_a_pattern_may_spell_out_the_marks():
    assert bind("A toll is **3** coins.", ("is **{toll}** coins",)).values == {"toll": 3}
