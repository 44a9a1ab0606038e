"""Reading and writing the journal.

A journal in the usual layout is cut at its top-level dashes, which gives each entry's line, and
read in chunks by the fast YAML readers. Any other layout is read whole by the locating reader.
"""

from __future__ import annotations

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool import times
from nomictool.files.node import Node, check_format
from nomictool.files.text import MEGABYTE, read_text
from nomictool.files.yaml_lines import LineReader
from nomictool.files.yaml_read import Document, read_quickly, spelling
from nomictool.files.yaml_write import inline
from nomictool.problems import BadInput, Place, Problem, nearest
from nomictool.progress import tracked
from nomictool.referee.entry import JournalEntry

SIZE_LIMIT = 256 * MEGABYTE
_CHUNK = 250  # entries
_MOST_PROBLEMS = 20
_EXAMPLE = "- {at: 2005-06-01T12:00:00Z, by: Ada, do: join}"
_PREAMBLE = re.compile(r"(?:[ \t]*+(?:#.*+)?\n|---[ \t]*+(?:#.*+)?\n)*+")
_LINES = LineReader()
_DASH = re.compile(r"( *)-\s")
_ANCHOR = re.compile(r"[\s\[{,]&[^\s\[\]{},]")


def read_journal(files: Iterable[tuple[Path, str]]) -> list[JournalEntry]:
    """The entries of the files, each given with its name for messages, in file order."""
    entries: list[JournalEntry] = []
    for path, name in files:
        entries += parse_journal(read_text(path, name, SIZE_LIMIT), name, len(entries) + 1)
    return entries


@contextmanager
def uncollected() -> Iterator[None]:
    """Entries hold no cycles, and looking for some takes a third of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000, 1000, 1000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@uncollected()
def parse_journal(text: str, file: str, first_event: int = 1) -> list[JournalEntry]:
    """The entries of one file. All that cannot be read are reported together."""
    entries: list[JournalEntry] = []
    problems: list[Problem] = []
    for line, item in _items(text if text.endswith("\n") else text + "\n", file):
        try:
            if type(item) is dict and len(item) == 1 and "format" in item:
                _check_format(item["format"], Place(file, line))
            else:
                entries.append(make_entry(item, first_event + len(entries), file, line))
        except BadInput as error:
            problems += error.problems
            if len(problems) >= _MOST_PROBLEMS:
                break
    if problems:
        raise BadInput(*problems)
    return entries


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
    return JournalEntry(_time(at, file, line), by, do, fields, entry_id, event, file, line)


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
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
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
    marked = text.startswith("---") or any(mark in text for mark in ("\n---", "\n..."))
    return text.startswith("- ", start) and text.endswith("\n") and not marked


def _items(text: str, file: str) -> Iterator[tuple[int, Any]]:
    """The line and the data of each item of the top-level list."""
    preamble = _PREAMBLE.match(text)
    start = preamble.end() if preamble else 0
    dash = _DASH.match(text, start)
    if not dash or _has_aliases(text) or "\n---" in text[start:] or "\n..." in text:
        yield from _whole(text, file)
        return
    starts = [start, *(m.start() + 1 for m in _dashes(dash[1]).finditer(text, start)), len(text)]
    line = text.count("\n", 0, start) + 1
    for index in tracked(range(0, len(starts) - 1, _CHUNK), "Reading the journal"):
        chunk = starts[index : index + _CHUNK + 1]
        yield from _chunk(text, chunk, file, line)
        line += text.count("\n", chunk[0], chunk[-1])


def _dashes(indent: str) -> re.Pattern[str]:
    return re.compile(rf"\n{indent}-(?=\s)")


def _has_aliases(text: str) -> bool:
    return "&" in text and "*" in text and bool(_ANCHOR.search(text))


def _chunk(text: str, starts: list[int], file: str, line: int) -> Iterable[tuple[int, Any]]:
    """The items between the offsets. Halving finds the few that need the slow reader."""
    piece, count = text[starts[0] : starts[-1]], len(starts) - 1
    items = None
    for read in (_LINES.read, read_quickly):
        with suppress(ValueError):
            items = read(piece)
            break
    if type(items) is list and len(items) == count:
        if piece.count("\n") == count:
            return enumerate(items, line)
        lines = [line]
        for index in range(count - 1):
            lines.append(lines[-1] + text.count("\n", starts[index], starts[index + 1]))
        return zip(lines, items, strict=True)
    if count == 1:
        return _whole(piece, file, line)
    half = count // 2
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
