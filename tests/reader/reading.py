"""A small invented rulebook, and what a proposal does to it."""

from functools import cache

from nomictool.amend import amend
from nomictool.proposal.model import Unread
from nomictool.reader import read_english
from nomictool.rulebook.model import Book, Entry, Rule, Ruleset, Section

TOLLS = "A toll is 2 coins. Carts pay double.\n\nThe Mason keeps the tolls.\n\nGeese cross free."
FERRIES = "A ferry sails when:\n\n1. the tide is high;\n2. the bell has rung; and\n3. it is day."
WAGES = "Wages are:\n\n* Mason: 3 coins\n* Pilot: 4 coins"
LAMPS = "A lamp burns oil. A lamp is lit at dusk."
RULES = (
    Rule("1", "Tolls", TOLLS, attributes={"power": 1}),
    Rule("2", "The Ferry", FERRIES, attributes={"power": 2}),
    Rule("3", "Wages and Fees", WAGES),
    Rule("4", "Lamps", LAMPS),
)
CHARTER = Rule("9", "Charter", "The town is free.", attributes={"immutable": True})
BOOK = Book(
    "roads",
    "Roads Rulebook",
    (Section("A", "Crossings", RULES), Section("7", "Town", (CHARTER,))),
    repealed=(Rule("8", "Fords", "A ford is free."),),
)
SPAN = Entry("bridge", "Old Span", {"Length": "40 feet", "Text": "Pay 2 coins."})
RULESET = Ruleset((BOOK,), (SPAN,))


@cache
def read(text):
    return read_english(text, "p.txt", RULESET)


def unread(text):
    return [step for step in read(text).steps if isinstance(step, Unread)]


def applied(text, **outcomes):
    return amend(RULESET, read(text), outcomes=outcomes).ruleset


def changes(text, **outcomes):
    """The rules whose text differs afterwards, each on one line. None for one that is gone."""
    before, after = (
        {rule.id: " ".join(rule.text.split()) for _, rule in ruleset.rules()}
        for ruleset in (RULESET, applied(text, **outcomes))
    )
    return {i: after.get(i) for i in before | after if before.get(i) != after.get(i)}


def edited(text, *pairs):
    """What `changes` gives for a text in which each old string has become its new one."""
    text = " ".join(text.split())
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return " ".join(text.split())


def new_rules(text):
    return [rule for _, rule in applied(text).rules() if rule.id not in BOOK.rules]


def table(rows):
    """One phrasing a line, with ⏎ for a line break."""
    return [row.strip().replace("⏎", "\n") for row in rows.strip().splitlines()]
