"""The journal's entries in memory, where those of a very long file are kept packed."""

from __future__ import annotations

import pickle
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain
from operator import attrgetter

from nomictool import times
from nomictool.files.text import MEGABYTE
from nomictool.problems import BadInput
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import is_open_list, parse_journal
from nomictool.referee.timeline import NEVER

LOOSE = 16 * MEGABYTE  # of text; a longer journal is packed, in a tenth of the memory
_PIECE = MEGABYTE
_at = attrgetter("at")


class Entries:
    """To iterate is to go through them in file order."""

    def __init__(self, entries: list[JournalEntry] | None = None) -> None:
        self.size = self.past = 0  # how many there are, and how many are not in the future
        self.overrides: list[JournalEntry] = []  # and others with a slash in their action
        self._pieces: list[tuple[datetime, list[JournalEntry] | bytes]] = []  # by earliest time
        self.add(entries or [])

    def add(self, entries: list[JournalEntry], packed: bool = False) -> None:
        if entries:
            now, moments = times.now(), [*map(_at, entries)]
            self.size += len(entries)
            moments.sort()
            self.past += bisect_right(moments, now)
            self.overrides += [entry for entry in entries if "/" in entry.do]
            # These bytes never leave the process.
            held = pickle.dumps([*zip(*entries, strict=True)]) if packed else entries
            self._pieces.append((moments[0], held))

    def read(self, text: str, file: str, packed: bool) -> None:
        """Add a file's entries. If its pieces cannot be read alone, it is read whole."""
        if packed and is_open_list(text):
            before = self.size, self.past, self.overrides[:], self._pieces[:]
            with suppress(BadInput):
                start = lines = 0
                while start < len(text):
                    end = text.find("\n- ", start + _PIECE) + 1 or len(text)
                    self.add(read_piece(text[start:end], file, self.size + 1, lines), packed)
                    start, lines = end, lines + text.count("\n", start, end)
                return
            self.size, self.past, self.overrides, self._pieces = before
        self.add(parse_journal(text, file, self.size + 1), packed)

    def __iter__(self) -> Iterator[JournalEntry]:
        return chain.from_iterable(_unpacked(held) for _, held in self._pieces)

    def in_order(self, new: list[JournalEntry]) -> Iterator[JournalEntry]:
        """With the new ones, by time and then by number. A piece is unpacked when it is due."""
        pieces = sorted(self._pieces, key=lambda piece: piece[0])
        waiting = sorted(new, key=_at)
        for place, (_, held) in enumerate(pieces, 1):
            waiting += _unpacked(held)
            if new or place > 1:
                waiting.sort(key=attrgetter("event"))
            waiting.sort(key=_at)
            following = pieces[place][0] if place < len(pieces) else NEVER
            due = bisect_left(waiting, following, key=_at)
            yield from waiting[:due]
            del waiting[:due]
        yield from waiting


def read_piece(text: str, file: str, event: int, lines: int) -> list[JournalEntry]:
    """The entries of a part of a file, which has so many lines before it."""
    read = parse_journal(text, file, event)
    return [JournalEntry._make((*e[:-1], lines + (e.line or 0))) for e in read]


def _unpacked(held: list[JournalEntry] | bytes) -> list[JournalEntry]:
    if isinstance(held, list):
        return held
    return [*map(JournalEntry._make, zip(*pickle.loads(held), strict=True))]
