"""Reading and writing the journal."""

import json
from datetime import UTC, datetime

import pytest

from nomictool.problems import BadInput
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import entry_line, parse_journal

NOON = datetime(2020, 1, 2, 12, tzinfo=UTC)
LINE = "- {at: 2020-01-02T12:00:00Z, by: Ada, do: pay, coins: [1, 2]}\n"
BLOCK = "- at: 2020-01-02 12:00\n  by: Ada\n  do: pay\n  coins:\n  - 1\n  - 2\n"
DATA = {"at": "2020-01-02T14:00+02:00", "by": "Ada", "do": "pay", "coins": [1, 2]}


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (LINE * 2, [1, 2]),
        (LINE + LINE.rstrip(), [1, 2]),
        (f"# play\n\n---\n{LINE}\n# more\n{LINE}", [4, 7]),
        (f"- {{format: 1}}\n{BLOCK}{LINE}", [2, 8]),
        (f"  {LINE}  {LINE}", [1, 2]),
        (LINE.replace(", by", ",\n   by") * 2, [1, 3]),
        (LINE.replace("Ada", "&a Ada") + LINE.replace("Ada", "*a"), [1, 2]),
        (f"%YAML 1.2\n---\n{LINE}{LINE}...\n", [3, 4]),
        (json.dumps([DATA, DATA], indent=1), [2, 11]),
        ("# nothing yet\n", []),
        ("[]\n", []),
        ("", []),
    ],
)
def test_any_yaml_spelling_gives_the_same_entries_with_their_lines(text, lines):
    assert parse_journal(text, "j") == [
        JournalEntry(NOON, "Ada", "pay", {"coins": [1, 2]}, None, event, "j", line)
        for event, line in enumerate(lines, 1)
    ]


@pytest.mark.parametrize("name", ["010", "no", "7.10", "7.1", "10:00", "12", "True", "true", "1e3"])
def test_names_stay_as_typed_deep_in_a_long_journal(name):
    odd = f"- {{at: 2020-01-02, by: {name}, do: pay, to: {{{name}: 1}}, id: {name}}}\n"
    entry = parse_journal(LINE * 300 + odd + LINE * 9, "j")[300]
    assert (entry.by, entry.id, entry.fields, entry.line) == (name, name, {"to": {name: 1}}, 301)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("- {at: 03/04/2005, by: Ada, do: pay}", "ambiguous"),
        ("- {at: 2020-02-30T12:00:00Z, by: Ada, do: pay}", "not a time"),
        ("- {at: 2020-01-02, By: Ada, do: pay}", 'no "by"\n  Is "By" a slip'),
        ("- {at: 2020-01-02, by: [Ada], do: pay}", '"by" should be text'),
        ("- {at: 2020-01-02, by: Ada, do: pay, do: pay}", "appears twice"),
        ("- {at: 2020-01-02, by: Ada, do: pay", "not valid YAML"),
        ("- Ada pays", "not a mapping"),
        ("-", "not a mapping"),
        ("- {format: 2}", "Upgrade nomictool"),
        ("<<<<<<< HEAD", "not valid YAML"),
        ("- {a: " + "[" * 100 + "]" * 100 + "}", "nested more than"),
    ],
)
def test_an_unreadable_entry_stops_the_reading_at_its_line(entry, cause):
    with pytest.raises(BadInput, match=cause) as caught:
        parse_journal(f"{LINE * 260}{entry}\n{LINE}", "j")
    assert [(p.file, p.line) for p in caught.value.problems] == [("j", 261)]


def test_a_journal_must_be_a_list():
    with pytest.raises(BadInput, match="should be a list"):
        parse_journal("at: 2020-01-02\n", "j")


def test_events_are_counted_on_from_an_earlier_file():
    entries = parse_journal(LINE + BLOCK, "b", first_event=3)
    assert [(e.event, e.file, e.line) for e in entries] == [(3, "b", 1), (4, "b", 2)]


def test_a_written_line_reads_back():
    fields = {"to": "010", "cart": {"Part #6, blue": 2}, "why": 'a "b"\nc', "rolls": [1]}
    entry = JournalEntry(NOON, "no", "pay", fields, "12e345", 1, "j", 1)
    assert entry_line(entry).count("\n") == 1
    assert parse_journal(entry_line(entry), "j") == [entry]
