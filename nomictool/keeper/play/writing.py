"""Where new entries go: in a file that no other clone writes to."""

from __future__ import annotations

import hashlib
import os
import random
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC
from pathlib import PurePosixPath

from nomictool.files.node import FORMAT
from nomictool.files.text import read_text
from nomictool.history.commit import WORK
from nomictool.history.folder import Folder
from nomictool.problems import BadInput, Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import SIZE_LIMIT, entry_line, parse_journal

RECORDED = "gamestate/recorded"
_LETTERS = "bcdfghjkmnpqrstvwxz"  # no vowels, so an id is never a word or a number
_DIGITS = "23456789"


def new_id() -> str:
    """Eight characters, one of about 2e11."""
    chance = random.SystemRandom()
    return chance.choice(_LETTERS) + "".join(chance.choices(_LETTERS + _DIGITS, k=7))


def placed_in_file(
    folder: Folder, entries: Sequence[JournalEntry], last_tie: str
) -> tuple[list[JournalEntry], str, str]:
    """The entries with their file and line, and that file's name and new text.

    Ties are judged in file order, so it comes no earlier than the last file that holds one.
    """
    lines = "".join(map(entry_line, entries))
    for given, read in zip(entries, parse_journal(lines, "the new entry"), strict=True):
        if read[:5] != given[:5]:
            fault = f"an entry would not read back as it was given: {entry_line(read).strip()}"
            raise BadInput(Problem(fault, remedy="Give its names and values as plain text."))
    at, clone = max(entry.at for entry in entries).astimezone(UTC), _clone(folder)
    name = f"{RECORDED}/{at.year:04}-{at.month:02}-{clone}.yaml"
    if last_tie > name:
        name = last_tie if PurePosixPath(last_tie).stem.endswith(clone) else _after(last_tie, clone)
    while (text := _extended(folder, name, lines, entries[-1])) is None:
        name = _after(name, clone)
    first = text.count("\n") - len(entries) + 1
    placed = [e._replace(event=0, file=name, line=n) for n, e in enumerate(entries, first)]
    return placed, name, text


def _extended(folder: Folder, name: str, lines: str, last: JournalEntry) -> str | None:
    """The file with more lines, or None if the keeper has given it a layout that takes none."""
    if not (path := folder.root / name).exists():
        return f"- {{format: {FORMAT}}}\n{lines}"
    text = read_text(path, name, SIZE_LIMIT)
    text += "\n" * (text[-1:] not in ("", "\n")) + lines
    with suppress(BadInput):
        if any(read[:5] == last[:5] for read in parse_journal(text, name)[-1:]):
            return text
    return None


def _after(name: str, clone: str) -> str:
    return f"{name.rpartition('.')[0]}_{clone}.yaml"


def _clone(folder: Folder) -> str:
    """A name for this copy of the game. The path counts, as a copied folder has the same seed."""
    path = folder.root / WORK / "clone"
    if not path.is_file() or not path.stat().st_size:
        path.unlink(missing_ok=True)
        path.write_bytes(os.urandom(16).hex().encode())
    return hashlib.sha256(path.read_bytes() + os.fsencode(folder.root)).hexdigest()[:6]
