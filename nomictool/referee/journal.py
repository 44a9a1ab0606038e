"""Reading and writing the journal.

A journal in the usual layout is cut at its top-level dashes, which gives each entry's line, and
read in chunks by the fast readers. Any other layout is read whole by the locating reader.
"""

from __future__ import annotations

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from itertools import count, pairwise, repeat
from typing import Any

from nomictool import times
from nomictool.files.node import Node, check_format
from nomictool.files.text import MEGABYTE
from nomictool.files.yaml_lines import LineReader
from nomictool.files.yaml_read import Document, read_quickly, spelling
from nomictool.files.yaml_write import inline
from nomictool.problems import NOWHERE, BadInput, Place, Problem, nearest
from nomictool.progress import tracked
from nomictool.referee.entry import JournalEntry

SIZE_LIMIT = 256 * MEGABYTE
_CHUNK = 25_000  # characters
_MANY = 20_000  # new objects
_REMEMBERED = 5000  # lines
_MOST_PROBLEMS = 20
_EXAMPLE = "- {at: 2005-06-01T12:00:00Z, by: Ada, do: join}"
_PREAMBLE = re.compile(r"(?:[ \t]*+(?:#.*+)?\n|---[ \t]*+(?:#.*+)?\n)*+")
_LINES = LineReader()
_WRITTEN = re.compile(  # as `entry_line` does
    r"^- \{at: ([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z), (.*)\}\n", re.MULTILINE
)
_FIELD = re.compile(r"[^\sA-Z]+")
_DASH = re.compile(r"( *)-\s")
_MARK = re.compile(r"\n(?:---|\.\.\.)")  # of a document's start or end
_ANCHOR = re.compile(r"[\s\[{,]&[^\s\[\]{},]")

_Action = tuple[str, str, dict[str, Any], str | None]  # by, do, fields and id


@contextmanager
def uncollected() -> Iterator[None]:
    """Entries hold no cycles, and looking for some takes a third of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(5_000_000, 1000, 1000)
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY:  # count them as old, or all would be looked through at once
            gc.freeze()
            gc.unfreeze()
        gc.set_threshold(*usual)


@uncollected()
def parse_journal(text: str, file: str, first_event: int = 1) -> list[JournalEntry]:
    """The entries of one file. All that cannot be read are reported together."""
    entries: list[JournalEntry] = []
    problems: list[Problem] = []
    text = text if text.endswith("\n") else text + "\n"
    starts, dashes = _cuts(text)
    first = text.count("\n", 0, starts[0]) + 1
    for start, end in tracked([*pairwise([*starts, len(text)])], "Reading the journal"):
        piece = text[start:end]
        with suppress(ValueError, BadInput):
            plain = _as_written(piece, first_event + len(entries), file, first)
            entries += plain
            first += len(plain)
            continue
        for line, item in _items(piece, file, first, dashes):
            try:
                if type(item) is dict and len(item) == 1 and "format" in item:
                    _check_format(item["format"], Place(file, line))
                else:
                    entries.append(make_entry(item, first_event + len(entries), file, line))
            except BadInput as error:
                problems += error.problems
                if len(problems) >= _MOST_PROBLEMS:
                    raise BadInput(*problems) from None
        first += piece.count("\n")
    if problems:
        raise BadInput(*problems)
    return entries


def _as_written(text: str, event: int, file: str, line: int) -> list[JournalEntry]:
    """Entries that are each a plain line. An error means that some need a closer look."""
    parts = _WRITTEN.split(text)
    if any(parts[::3]):
        raise ValueError("another layout")
    moments, rests = parts[1::3], parts[2::3]
    columns = (map(datetime.fromisoformat, moments), *zip(*map(_action, rests), strict=True))
    rows = zip(*columns, count(event), repeat(file), count(line), strict=False)
    return [*map(tuple.__new__, repeat(JournalEntry), rows)]


@lru_cache(_REMEMBERED)
def _action(text: str) -> _Action:
    first, second, *rest = text.split(", ", 2)
    (who, by), (what, do) = _LINES[first], _LINES[second]
    if not (who == "by" and what == "do" and type(by) is type(do) is str and by and do):
        raise ValueError("an unusual name")
    return by, do, *_fields(*rest)


@lru_cache(_REMEMBERED)
def _fields(text: str | None = None) -> tuple[dict[str, Any], str | None]:
    """With the id. Entries that say the same share their fields."""
    fields = {} if text is None else _LINES.mapping(text)
    if "at" in fields or "by" in fields or "do" in fields:
        raise ValueError("duplicate key")
    if (entry_id := fields.pop("id", None)) is not None and type(entry_id) is not str:
        entry_id = _name({"id": entry_id}, "id", NOWHERE)
    return fields, entry_id


def entry_line(entry: JournalEntry) -> str:
    """The entry as one line of a journal, with its newline."""
    last = {} if entry.id is None else {"id": entry.id}
    rest = inline({"by": entry.by, "do": entry.do, **entry.fields, **last})
    return f"- {{at: {times.format_time(entry.at)}, {rest[1:]}\n"


def make_entry(item: Any, event: int, file: str | None, line: int | None) -> JournalEntry:
    """An entry from its YAML data."""
    if type(item) is not dict:
        message = "this entry is not a mapping of keys to values"
        raise BadInput(Problem(message, file, line, remedy=f"Write it as: {_EXAMPLE}"))
    fields = item.copy()
    at, by, do = fields.pop("at", None), fields.pop("by", None), fields.pop("do", None)
    entry_id = fields.pop("id", None)
    if not (type(at) is type(by) is type(do) is str and by and do):
        at, by, do = (_name(item, key, Place(file, line)) for key in ("at", "by", "do"))
    if entry_id is not None and type(entry_id) is not str:
        entry_id = _name(item, "id", Place(file, line))
    if rest := _after_comma(fields):
        remedy = "Write a number with no separator, as 1000, and put text with a comma in quotes."
        raise BadInput(
            Problem(f'a comma cuts a value short, before "{rest}"', file, line, (), remedy)
        )
    return JournalEntry(_time(at, file, line), by, do, fields, entry_id, event, file, line)


def _after_comma(fields: dict[str, Any], nested: bool = False) -> str:
    """Between braces, YAML reads `1,000` and `Smith, Jo` as a value and then a key with none."""
    for key, value in fields.items():
        if value is None and (key[:1].isdigit() or not (nested or _FIELD.fullmatch(key))):
            return key
        if type(value) is dict and (rest := _after_comma(value, nested=True)):
            return rest
    return ""


def _name(item: dict[str, Any], key: str, place: Place) -> str:
    value = item.get(key)
    if isinstance(value, list | dict):
        raise BadInput(Problem.at(place, f'"{key}" should be text', remedy="Put it in quotes."))
    if value is None or value == "":
        close = nearest(key, item.keys() - {"at", "by", "do", "id", "to"})
        remedy = f'Is "{close}" a slip for it?' if close else f"Write it as: {_EXAMPLE}"
        raise BadInput(Problem.at(place, f'this entry has no "{key}"', remedy=remedy))
    return spelling(value)


def _time(text: str, file: str | None, line: int | None) -> datetime:
    if len(text) == 20 and text[4::3] == "--T::Z":
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    try:
        return times.parse_time(text)
    except ValueError as error:
        raise BadInput(Problem(str(error), file, line, remedy=times.REMEDY)) from None


def _check_format(number: object, place: Place) -> None:
    if type(number) is not int:
        remedy = "Write it as: - {format: 1}"
        raise BadInput(Problem.at(place, '"format" should be a whole number', remedy=remedy))
    check_format(number, place)


def is_open_list(text: str) -> bool:
    """Whether more such text at its end would add entries, and change none of these."""
    preamble = _PREAMBLE.match(text)
    start = preamble.end() if preamble else 0
    marked = text.startswith("---") or _MARK.search(text)
    return text.startswith("- ", start) and text.endswith("\n") and not marked


def _cuts(text: str) -> tuple[list[int], re.Pattern[str] | None]:
    """Where each run of whole items starts, and what finds their dashes if anything can."""
    preamble = _PREAMBLE.match(text)
    start = preamble.end() if preamble else 0
    dash = _DASH.match(text, start)
    if not dash or _has_aliases(text) or _MARK.search(text, start):
        return [0], None
    dashes, starts = re.compile(rf"\n{dash[1]}-(?=\s)"), [start]
    while found := dashes.search(text, starts[-1] + _CHUNK):
        starts.append(found.start() + 1)
    return starts, dashes


def _items(
    text: str, file: str, line: int, dashes: re.Pattern[str] | None
) -> Iterable[tuple[int, Any]]:
    """The line and the data of each item of the top-level list."""
    if dashes is None:
        return _whole(text, file)
    return _chunk(text, [0, *(m.start() + 1 for m in dashes.finditer(text)), len(text)], file, line)


def _has_aliases(text: str) -> bool:
    return "&" in text and "*" in text and bool(_ANCHOR.search(text))


def _chunk(text: str, starts: list[int], file: str, line: int) -> Iterable[tuple[int, Any]]:
    """The items between the offsets. Halving finds the few that need the slow reader."""
    piece, size = text[starts[0] : starts[-1]], len(starts) - 1
    items = None
    with suppress(ValueError):
        items = read_quickly(piece)
    if type(items) is list and len(items) == size:
        if piece.count("\n") == size:
            return enumerate(items, line)
        lines = [line]
        for index in range(size - 1):
            lines.append(lines[-1] + text.count("\n", starts[index], starts[index + 1]))
        return zip(lines, items, strict=True)
    if size == 1:
        return _whole(piece, file, line)
    half = size // 2
    later = line + text.count("\n", starts[0], starts[half])
    return [
        *_chunk(text, starts[: half + 1], file, line),
        *_chunk(text, starts[half:], file, later),
    ]


def _whole(text: str, file: str, first_line: int = 1) -> list[tuple[int, Any]]:
    document = Document(text, file, first_line)
    root = Node(document, (), document.data)
    if root.given and not isinstance(root.value, list):
        raise root.bad("a journal should be a list of entries", f"Write each as: {_EXAMPLE}")
    return [(item.line, item.value) for item in root.items()]
