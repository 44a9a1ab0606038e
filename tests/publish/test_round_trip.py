"""Rendering, then importing, gives the same rules back."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomictool.history.folder import reading
from nomictool.importers import import_book
from nomictool.publish.render import render
from nomictool.rulebook.model import Book, HistoryLine, Rule, Ruleset, Section

FILES = {"mediawiki": "rules.wiki", "markdown": "rules.md", "text": "rules.txt", "json": "r.json"}
WORDS = [
    *("A", "toll", "is", "1.5", "coins.", "Zoë", "rule 1", "Rule 2/0:", "Section 3:", "History:"),
    *("[[x]]", "{{x}}", "<script>", "</nowiki>", "<br>", "<!-- about -->", "<!-- generated -->"),
    *("~~~~", "|", "=", "==", "#", "*", "-", "1.", "(a)", ":", "''", "`", "```", "_", "\\", "&lt;"),
    *("[x](y)", "http://example.org", "----", "__NOTOC__", "a long stretch of quite plain words"),
]
words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)
line = words | words.map("  {}".format) | st.sampled_from(["", "=== ]Dawn[ ==="])
prose = st.builds(lambda a, b: "\n".join([a, *b]).rstrip(), words, st.lists(line, max_size=5))
title = st.just("") | words
change = st.builds(
    HistoryLine, st.sampled_from(["enacted", "amended"]), st.just("p3"), st.just("2026-01-02")
)
rule = st.builds(
    Rule,
    id=st.just(""),
    title=title,
    text=prose,
    revision=st.integers(0, 40),
    attributes=st.dictionaries(
        st.sampled_from(["power", "immutable"]), st.sampled_from([3, 1.5, True, False, "high"])
    ),
    rulings=st.lists(words, max_size=2).map(tuple),
    history=st.lists(change, max_size=2).map(tuple),
)


@st.composite
def books(draw):
    spelling = draw(st.sampled_from(["{}-{}", "{}.{}0", "{}0{}"]))
    sections = []
    for number in range(1, draw(st.integers(1, 3)) + 1):
        rules = draw(st.lists(rule, min_size=1, max_size=3))
        rules = [replace(r, id=spelling.format(number, n)) for n, r in enumerate(rules, 1)]
        if len(rules) > 1 and draw(st.booleans()):
            rules[1] = replace(rules[1], parent=rules[0].id)
        sections.append(Section(str(number), draw(title), tuple(rules), draw(st.just("") | prose)))
    return Book("roads", "The Roads", tuple(sections), text=draw(st.just("") | prose))


def essentials(book, format):
    """What a format carries. Plain text is wrapped afresh, so it keeps paragraphs but not lines."""

    def text(part):
        return [p.split() for p in part.text.split("\n\n")] if format == "text" else part.text

    found = [(book.title, text(book))]
    for section in book.sections:
        found.append((section.id, section.title, text(section)))
        for r in section.rules:
            history = [(c.kind, c.by, c.date) for c in r.history]
            found.append((r.id, r.revision, r.title, text(r), r.parent, r.attributes))
            found.append((r.rulings, history))
    return found


def assert_round_trip(book, format):
    page = render(Ruleset((book,)), format, book=book.id, title="Tolls", version=2)
    again = import_book(page, FILES[format], book.id).book
    assert essentials(again, format) == essentials(book, format)


@pytest.mark.parametrize("format", FILES)
@given(book=books())
def test_any_rulebook_comes_back(format, book):
    assert_round_trip(book, format)


@pytest.mark.parametrize("format", FILES)
def test_the_cards_starter_comes_back(cards, format):
    for book in reading(cards).ruleset.books:
        assert_round_trip(book, format)


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize("file", ["agora/slr.txt", "rulesets/nomic-iv.txt", "rulesets/quonauts.md"])
def test_real_rulesets_come_back(shared, file, format):
    text = (shared / file).read_text(encoding="utf-8")
    assert_round_trip(import_book(text, file, "rules").book, format)
