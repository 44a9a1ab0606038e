"""A referee for a few lines of mechanics, with no game on disk."""

from datetime import UTC, datetime, timedelta
from textwrap import dedent, indent

from nomictool.problems import Place
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee
from nomictool.rulebook.model import Book, Era, Mechanics, Rule, Ruleset, Section

START = datetime(2026, 1, 1, tzinfo=UTC)


def ruleset(*codes):
    """A rule for each piece of code, numbered from 1, whose file starts with that code."""
    rules = tuple(
        Rule(str(n), mechanics=Mechanics(dedent(code).strip(), origin=Place(f"{n}.yaml", 1)))
        for n, code in enumerate(codes, 1)
    )
    return Ruleset((Book("roads", sections=(Section(rules=rules),)),))


def referee(*codes, state=None):
    return Referee([Era(1, None, ruleset(*codes))], {}, state)


def action(body):
    """The action `go`, whose body starts on line 3."""
    return f'@action("go")\ndef go(by):\n{indent(dedent(body).strip(), "    ")}\n'


def entry(do="go", days=0, by="Ada", **fields):
    return JournalEntry(START + timedelta(days=days), by, do, fields)
