import json
import textwrap

import pytest

from nomictool.importers import import_book
from nomictool.problems import BadInput
from nomictool.rulebook.exchange import book_json
from nomictool.rulebook.model import Book, HistoryLine, Rule, Section

ROADS = """\
Road Rulebook

Adopted at the first meeting.

Section 1: Tolls

Rule 1-1/2: Carts
A cart pays 2 coins.

A full cart pays 3.

Rule 1-2/0: Walkers: The Exception
Walkers pay nothing.

Section 2: Bridges
These rules apply over water.

Rule 2-1/0: Weight
One cart at a time.
"""


def imported(text, file="roads.txt"):
    return import_book(text, file, "roads")


def texts(text):
    return {rule.id: rule.text for rule in imported(text).book.rules.values()}


def refused(text, file="roads.txt"):
    with pytest.raises(BadInput) as error:
        imported(text, file)
    return error.value.problems


def test_every_part_of_a_text_rulebook_is_kept():
    tolls = (
        Rule("1-1", "Carts", "A cart pays 2 coins.\n\nA full cart pays 3.", 2),
        Rule("1-2", "Walkers: The Exception", "Walkers pay nothing."),
    )
    weight = Rule("2-1", "Weight", "One cart at a time.")
    sections = (
        Section("1", "Tolls", tolls),
        Section("2", "Bridges", (weight,), "These rules apply over water."),
    )
    result = imported(ROADS)
    assert result.book == Book(
        "roads", "Road Rulebook", sections, text="Adopted at the first meeting."
    )
    assert (result.format, result.warnings) == ("text", ())


def test_a_margin_is_not_part_of_the_text():
    assert imported(textwrap.indent(ROADS, "    ")).book == imported(ROADS).book
    assert texts("Rule 1/0: Tolls\n------\n\n   Carts pay:\n     - coins\n------\n") == {
        "1": "Carts pay:\n  - coins"
    }


@pytest.mark.parametrize(
    "body",
    [
        "Rule 3-1 does not apply.",
        "Carts pay.\n\nRule 3-1 does not apply.",
        "Carts pay as set out in\nRule 3-1\nand nowhere else.",
        "Carts pay as set out in\nRule 3-1: Two coins\neach way.",
        "Carts pay as set out in\nRule 3-1/0: two coins each way.",
        "Carts pay as set out in\nSection 3: Two coins\neach way.",
        "Two rules are suspended.\n\nRule 3-1: It does not apply at night.",
    ],
)
def test_a_line_that_mentions_a_rule_is_not_a_heading(body):
    text = f"Rule 1/0: Tolls\n{body}\n\nRule 2/0: Fords\nFree."
    assert texts(text) == {"1": body, "2": "Free."}


@pytest.mark.parametrize("revision", ["", "/0"])
def test_rules_need_no_blank_lines_between_them(revision):
    text = "".join(f"Rule {n}{revision}: Title\nText {n}.\n" for n in "123")
    assert texts(text) == {"1": "Text 1.", "2": "Text 2.", "3": "Text 3."}


def test_a_mistyped_heading_is_reported():
    [warning] = imported("Rule 1/0: Tolls\nPay.\n\nRule 2 Fords are free\nto all.").warnings
    assert (warning.line, warning.detail) == (4, ("Rule 2 Fords are free",))


def test_each_repeated_id_is_an_error():
    problems = refused("Rule 1/0: A\na\n\nRule 1/1: B\nb\n\nRule 1/0: C\nc")
    assert [(p.line, p.message) for p in problems] == [(n, "rule 1 appears twice") for n in (4, 7)]


@pytest.mark.parametrize("text", ["", "Dear all,\nhello.", "Section 1: Tolls", '{"sections": []}'])
def test_a_file_with_no_rules_is_an_error(text):
    assert "no rules" in refused(text)[0].message


def test_json_gives_back_all_that_it_was_given():
    history = (HistoryLine("amended", "p3", "2020-01-02", 1),)
    rule = Rule(
        "2.1", "Carts", "Pay 🐴.", 1, "2", {"power": 1.5, "fixed": True}, history, ("9",), ("So.",)
    )
    sections = (Section(None, "Tolls", (Rule("2"), rule), "Read on."),)
    book = Book("roads", "Roads", sections, (Rule("1", text="Gone."),), "Hello.", "markdown", "12")
    result = imported(json.dumps(book_json(book)))
    assert (result.book, result.format) == (book, "json")


def test_json_ids_are_kept_as_typed():
    text = '{"sections": [{"rules": [{"id": 7.1, "text": "a"}, {"id": 7.10, "text": "b"}]}]}'
    assert texts(text) == {"7.1": "a", "7.10": "b"}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('{"id": "1", "txet": "a"}', 'unknown key "txet"'),
        ('{"id": "1"}', '"text" is missing'),
        ('{"id": " ", "text": "a"}', "id is empty"),
        ('{"id": "1", "text": "a",}', "is not JSON"),
        ('{"id": "1", "text": "a\\u001b"}', "U+001B"),
        ('{"id": "1", "text": "a"}, {"id": 1, "text": "b"}', "appears twice"),
    ],
)
def test_bad_json_is_refused_at_its_line(rule, message):
    [problem] = refused('{"sections": [\n{"rules": [\n' + rule + "\n]}]}", "roads.json")
    assert message in problem.message
    assert (problem.file, problem.line) == ("roads.json", 3)


def test_a_repeated_json_key_is_refused():
    assert "twice" in refused('{"sections": [], "sections": []}')[0].message


def test_a_real_rulebook_loses_no_word_when_wrapped_and_indented(shared):
    text = (shared / "cards/rulebook.txt").read_text(encoding="utf-8")
    wrapped = "\n".join(
        line
        if line.startswith(("Rule ", "Section "))
        else textwrap.indent(textwrap.fill(line, 40), "   ")
        for line in text.splitlines()
    )
    plain = {i: body.split() for i, body in texts(text).items()}
    assert len(plain) == text.count("\nRule ")
    assert {i: body.split() for i, body in texts(wrapped).items()} == plain
