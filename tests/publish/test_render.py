import csv
import io
import json
from dataclasses import replace

import pytest
from playing import write

from nomictool.problems import BadInput
from nomictool.publish.blocks import blocks
from nomictool.publish.references import anchor, references
from nomictool.publish.render import render, render_catalogue
from nomictool.rulebook.model import Book, Entry, HistoryLine, Rule, Ruleset, Section

TOLLS = Rule(
    "2",
    "Tolls",
    "Pay as rule 1 says. [[ Cheap! ]]",
    revision=1,
    attributes={"power": 2},
    rulings=("A goat is a cart.",),
    history=(HistoryLine("amended", "p3", "2026-01-02", 1),),
)
ROADS = Book(
    "roads",
    "The Roads",
    (Section("1", "Travel", (Rule("1", "Coins", "Coins exist."), TOLLS)),),
    repealed=(Rule("3", "Fords", "Former wording.", history=(HistoryLine("repealed", "p4"),)),),
)
HARBOUR = Book("harbour", "Harbour Rulebook", (Section(rules=(Rule("1"), Rule("7.1"))),))
CATALOGUE = (
    Entry("town", "Eastwick"),
    Entry("ferry", "Raft #2", {"Town": "Eastwick", "Toll": "=1+1"}, "town/Eastwick"),
    Entry("coin", "Groat", {"Worth": "-4"}),
)
RULESET = Ruleset((ROADS, HARBOUR), CATALOGUE)


def test_a_rule_has_its_revision_links_rulings_and_history():
    lines = render(RULESET, "mediawiki", book="roads").splitlines()
    assert '=== <span id="roads.2"></span>Rule 2/1: Tolls ===' in lines
    assert (
        "Pay as [[#roads.1|rule 1]] says. <nowiki>[[</nowiki> Cheap! <nowiki>]]</nowiki>" in lines
    )
    assert "* '''Section 1: Travel''' — [[#roads.1|1 Coins]] · [[#roads.2|2 Tolls]]" in lines
    assert "* Ruling: A goat is a cart." in lines
    assert "* History: Amended by p3, 2026-01-02" in lines
    assert "* Rule 3/0: Fords. Repealed by p4" in lines


@pytest.mark.parametrize("format", ["mediawiki", "moin", "markdown", "text"])
def test_the_short_form_drops_only_history_and_neither_form_has_former_wording(format):
    full, short = render(RULESET, format), render(RULESET, format, short=True)
    for text in (full, short):
        assert all(part in text for part in ("A goat is a cart.", "Raft #2", "Ferries", "Groat"))
        assert "Former wording" not in text
    assert ("p3" in full, "p3" in short, "Fords" in short) == (True, False, False)


def test_json_has_one_book_in_the_fixed_shape_or_all_with_the_catalogue():
    book = json.loads(render(RULESET, "json", book="the roads"))
    assert [rule["id"] for rule in book["sections"][0]["rules"]] == ["1", "2"]
    whole = json.loads(render(RULESET, "json", version=4))
    assert [each["id"] for each in whole["rulebooks"]] == ["roads", "harbour"]
    assert (whole["version"], len(whole["catalogue"])) == (4, 3)


def test_an_unknown_book_or_format_gets_a_suggestion():
    with pytest.raises(BadInput, match='Did you mean "roads"'):
        render(RULESET, "text", book="raods")
    with pytest.raises(BadInput, match='Did you mean "markdown"'):
        render(RULESET, "markdwn")


def test_plain_text_wraps_at_72_with_hanging_items_and_no_forged_heading():
    text = "(a) " + "word " * 30 + "\nRule 9/0: Forged"
    ruleset = RULESET.with_rule("roads/2", replace(TOLLS, text=text, title="A\nRule 8/0: B"))
    lines = render(ruleset, "text", book="roads").splitlines()
    assert max(map(len, lines)) == 72
    assert [line[:12] for line in lines if "word" in line] == [
        "    (a) word",
        *["        word"] * 2,
    ]
    assert [line[:8] for line in lines if line.startswith("Rule")] == ["Rule 1/0", "Rule 2/1"]


def test_a_wrapped_line_may_be_reflowed_and_a_list_may_not():
    wrapped = "Each traveller who comes to the bridge before the dawn bell must\nwait there."
    assert blocks(wrapped)[0].lines == (wrapped,)
    assert blocks("The goods are:\nSalt\nHay")[0].lines == ("The goods are:", "Salt", "Hay")


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See rule 2.", [("rule 2", "roads/2")]),
        ("Rules 1, 9 and 2/1 apply", [("1", "roads/1"), ("2", "roads/2")]),
        ("Rule 1 of the Harbour\nRulebook", [("Rule 1", "harbour/1")]),
        ("rule 7.1 in the Harbour Rulebook", [("rule 7.1", "harbour/7.1")]),
        ("rule 1 of the Lost Rulebook", []),
        ("rule 1, 2 coins", [("rule 1", "roads/1")]),
        ("rule 3, rule 1.5, rule 2-1, rule 21, overrule 1", []),
    ],
)
def test_a_reference_is_linked_only_to_the_rule_that_it_names(text, links):
    pieces = references(text, "roads", RULESET)
    assert [piece for piece in pieces if piece[1]] == links
    assert "".join(piece for piece, _ in pieces) == text


def test_no_two_rules_share_an_anchor():
    refs = ["a/1-1", "a-1/1", "a/1.1", "a/1 1", "a/1_20_1", "a", 'a/"><b']
    assert len(set(map(anchor, refs))) == len(refs)
    assert anchor(refs[-1]) == "a._22__3e__3c_b"


def test_a_spreadsheet_cell_is_never_a_formula():
    rows = list(csv.reader(io.StringIO(render_catalogue(RULESET, "csv"))))
    assert rows[2] == ["ferry", "Raft #2", "Eastwick", "Eastwick", "'=1+1", ""]
    assert rows[3][-1] == "-4"


def with_template(folder, template, name="rule.j2"):
    write(folder / "mediawiki" / name, template)
    return render(RULESET, "mediawiki", book="roads", templates=folder)


@pytest.mark.parametrize(
    "template",
    [
        "{{ rule.text }}",
        "{{ bold('') ~ rule.text }}",
        "{{ bold('') + rule.text }}",
        "{{ [bold(''), rule.text]|join }}",
        "{% macro show(text) %}{{ text }}{% endmacro %}{{ show(rule.text) }}",
    ],
)
def test_a_games_own_template_is_used_and_escapes_by_itself(tmp_path, template):
    text = with_template(tmp_path, "''Own:'' " + template)
    assert "''Own:'' Pay as rule 1 says. <nowiki>[[</nowiki> Cheap! <nowiki>]]</nowiki>" in text


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ rule.titel }}", "titel"),
        ("{{ rule.__class__.__mro__ }}", "unsafe"),
        ("{{ rule.attributes.update(a=1) }}", "unsafe"),
        ("{% include '../../secret' %}", 'there is no template "../../secret"'),
        ("{{ heading() }}", "missing"),
        ("{% include 'rule.j2' %}", "recursion"),
    ],
)
def test_a_faulty_template_is_refused_at_its_line(tmp_path, template, cause):
    with pytest.raises(BadInput) as error:
        with_template(tmp_path, f"first line\n{template}")
    assert str(error.value).startswith("templates/mediawiki/rule.j2:2: ")
    assert cause in str(error.value)


def test_a_misnamed_template_is_not_passed_over(tmp_path):
    with pytest.raises(BadInput, match=r'Did you mean "rule\.j2"'):
        with_template(tmp_path, "text", "rules.j2")


@pytest.mark.parametrize(
    ("markup", "text", "anchors"),
    [
        ("markdown", "[a](#fees) [b](#old-coins) [c](#travel)", ["fees", "old-coins", "travel"]),
        ("mediawiki", "[[#Old Coins]] [[#Travel|b]]", ["Old_Coins", "Travel"]),
    ],
)
def test_an_imported_rulebooks_own_links_still_lead_somewhere(markup, text, anchors):
    rules = (Rule("1", "Old Coins", text), Rule("2", "Tolls", attributes={"tag": "fees"}))
    book = Book("roads", "Roads", (Section("1", "Travel", rules),), markup=markup)
    page = render(Ruleset((book,)), markup)
    assert text in page
    assert all(f' id="{name}">' in page for name in anchors)


def test_an_imported_line_of_history_is_not_said_twice():
    line = "Amended(1) by Proposal 3 (Ada), 2 Jan 2026"
    rule = replace(TOLLS, history=(HistoryLine("amended", "p3", "2026-01-02", 1, line),))
    assert f"\nHistory: {line}\n" in render(RULESET.with_rule("roads/2", rule), "text")
