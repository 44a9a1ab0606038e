"""A game's play so far, resumed from a checkpoint where that gives what a whole replay would.

A checkpoint lags some entries behind the journal's end, so that a new entry may be back-dated a
little. It is used only if the rule files, and the proposals that play has looked at, are the same,
each journal file has only grown, and nothing new reaches back before it.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from nomictool import times
from nomictool.files.text import read_bytes, read_text
from nomictool.history.cache import fingerprint, keep, recall
from nomictool.history.folder import REPORT_FILE, Folder
from nomictool.history.store import yaml_files
from nomictool.problems import BadInput
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import SIZE_LIMIT, is_open_list, parse_journal, uncollected
from nomictool.referee.overrides import Reach, gather
from nomictool.referee.referee import Referee
from nomictool.referee.replay import Replay, in_order
from nomictool.referee.saved import Restorer, entry_data, save_replay
from nomictool.rulebook.model import Era

LAG = 300  # entries; a checkpoint moves up once it is twice as far behind


@dataclass(frozen=True)
class _Checkpoint:
    data: Any
    restorer: Restorer
    time: datetime  # of the last entry that it holds
    reach: Reach  # of the voids and upholds that it knows
    later: list[JournalEntry]  # in file order
    counts: list[int]  # of the entries in each file


class Ledger:
    """The journal as it stood when first read. `journal` is a file that stands in for it."""

    def __init__(self, folder: Folder, journal: Path | None = None, cached: bool = True) -> None:
        self._folder, self._cached = folder, cached
        self._files = [(journal, str(journal))] if journal else folder.journal_files()
        self._key = self._rules_key()  # taken first: rules that change meanwhile must not match it
        self._slot = "stand-in.json" if journal else "play.json"

    @cached_property
    def eras(self) -> list[Era]:
        return list(self._folder.eras())

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {name: read_text(path, name, SIZE_LIMIT) for path, name in self._files}

    @cached_property
    def _whole(self) -> tuple[list[JournalEntry], list[int]]:
        entries: list[JournalEntry] = []
        counts = []
        for name, text in self._texts.items():
            counts.append(len(some := parse_journal(text, name, len(entries) + 1)))
            entries += some
        return entries, counts

    @property
    def entries(self) -> list[JournalEntry]:
        """All of them, in file order, which takes a reading of the whole journal."""
        return self._whole[0]

    @property
    def count(self) -> int:
        return sum(self._checkpoint.counts) if self._checkpoint else len(self.entries)

    def since(self, time: datetime) -> list[JournalEntry]:
        """The entries at or after this time, in file order."""
        point = self._checkpoint
        return [
            e
            for e in (point.later if point and time > point.time else self.entries)
            if e.at >= time
        ]

    @uncollected()
    def play(self, until: datetime | None = None, extra: Sequence[JournalEntry] = ()) -> Replay:
        """The replay up to a time, or else to the last entry. `extra` entries are tried out."""
        point = self._checkpoint
        referee = Referee(self.eras, self._folder.proposals)
        if point and (until is None or until >= point.time) and _after(point, extra):
            run, waiting = point.restorer.replay(point.data["replay"], referee), point.later
            referee.proposals_seen.update(dict.fromkeys(point.data["proposals"]))
            reach, counts = point.reach, point.counts
        else:
            waiting, counts = self._whole
            run, reach = Replay(referee, gather([*waiting, *extra])), Reach.of(waiting)
        ordered = in_order([*waiting, *extra])
        end = bisect_right(ordered, until, key=_time) if until else len(ordered)
        start = bisect_right(ordered, times.now(), key=_time) - LAG
        if self._cached and not extra and LAG <= start <= end:
            run.play_all(ordered[:start])
            self._keep(run, ordered[start:], reach, counts)
            run.play_all(ordered[start:end])
        else:
            run.play_all(ordered[:end])
        referee.advance(until or referee.time)
        return run

    def _rules_key(self) -> str:
        names = [n for n in yaml_files(self._folder.root, "ruleset", deep=True) if n != REPORT_FILE]
        return fingerprint(
            part for name in names for part in (ascii(name).encode(), self._bytes(name))
        )

    def _bytes(self, name: str) -> bytes:
        with suppress(BadInput):
            return read_bytes(self._folder.root / name, name)
        return b""

    def _proposal_key(self, name: str) -> str | None:
        proposals = self._folder.proposals
        return fingerprint([self._bytes(proposals.file(name))]) if name in proposals else None

    def _keep(
        self, run: Replay, later: list[JournalEntry], reach: Reach, counts: list[int]
    ) -> None:
        files = [
            [name, len(text), fingerprint([text.encode()]), is_open_list(text), count]
            for (name, text), count in zip(self._texts.items(), counts, strict=True)
        ]
        data = {
            "files": files,
            "proposals": {name: self._proposal_key(name) for name in run.referee.proposals_seen},
            "reach": [sorted(reach.ids), [moment.isoformat() for moment in sorted(reach.moments)]],
            "later": [*map(entry_data, later)],
            "replay": save_replay(run),
        }
        keep(self._folder.root, self._slot, self._key, data)

    @cached_property
    def _checkpoint(self) -> _Checkpoint | None:
        data = recall(self._folder.root, self._slot, self._key) if self._cached else None
        if not data or any(self._proposal_key(n) != was for n, was in data["proposals"].items()):
            return None
        known = {name: rest for name, *rest in data["files"]}
        if not known.keys() <= self._texts.keys():
            return None
        new: list[JournalEntry] = []
        counts: list[int] = []
        shifts = []  # for each known file, how many new entries stand before it
        for name, text in self._texts.items():
            shifts += [len(new)] if name in known else []
            old = known[name][-1] if name in known else 0
            added = _added(text, name, sum(counts) + old + 1, known.get(name))
            if added is None:
                return None
            new += added
            counts.append(old + len(added))
        ends = list(accumulate(rest[-1] for rest in known.values()))
        restorer = Restorer(lambda event: event + shifts[bisect_left(ends, event)])
        later = sorted([*map(restorer.entry, data["later"]), *new], key=lambda entry: entry.event)
        ids, moments = data["reach"]
        reach = Reach(frozenset(ids), frozenset(map(datetime.fromisoformat, moments)))
        time = datetime.fromisoformat(data["replay"]["referee"]["time"])
        point = _Checkpoint(data, restorer, time, reach, later, counts)
        return point if _after(point, new) else None


def _added(text: str, name: str, event: int, was: list[Any] | None) -> list[JournalEntry] | None:
    """The entries at the end of a file that has only grown. None if it has to be read whole."""
    lines = 0
    if was:
        length, digest, extendable, _ = was
        head, text = text[:length], text[length:]
        if fingerprint([head.encode()]) != digest:
            return None
        if text and not (extendable and text[0] in "-#" and is_open_list(text)):
            return None
        lines = head.count("\n") if text else 0
    with suppress(BadInput):
        return [e._replace(line=lines + (e.line or 0)) for e in parse_journal(text, name, event)]
    return None


def _after(point: _Checkpoint, entries: Sequence[JournalEntry]) -> bool:
    """Whether new entries leave all that the checkpoint holds as it is."""
    if any(entry.at <= point.time or point.reach.touches(entry) for entry in entries):
        return False
    with suppress(BadInput):
        return Reach.of(entries) == Reach()
    return False


def _time(entry: JournalEntry) -> datetime:
    return entry.at
