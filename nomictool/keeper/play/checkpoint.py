"""A replay saved some way before the journal's end, so that a new entry may be back-dated a little.

It is used only if the versions up to its time, and what play has seen of proposals, are the same,
each journal file has only grown, and nothing new reaches back before it. Beside it is kept what is
slow to read in the rules: the cards' texts, bound values, and the outlines of code.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from datetime import datetime
from itertools import accumulate, takewhile
from typing import Any, NamedTuple

from nomictool.files.text import read_bytes
from nomictool.history.cache import fingerprint, keep, recall
from nomictool.history.folder import REPORT_FILE, Folder
from nomictool.history.snapshot import digest
from nomictool.history.store import yaml_files
from nomictool.keeper.play.entries import read_piece
from nomictool.mechanics.catalogue import Remembered
from nomictool.problems import BadInput, Place, Problem
from nomictool.referee.ballots import wording
from nomictool.referee.entry import JournalEntry
from nomictool.referee.followers import Group
from nomictool.referee.journal import is_open_list
from nomictool.referee.overrides import Reach, Rulings
from nomictool.referee.referee import Referee
from nomictool.referee.replay import Replay
from nomictool.referee.verdict import Override, Verdict
from nomictool.rulebook.model import Era

Data = Any
_READINGS = "readings.json"
_MOST_GRAMMARS = 8


def save_replay(run: Replay) -> Data:
    referee, rulings = run.referee, run.rulings
    outcomes = rulings.outcomes.values()
    return {
        "referee": referee.save(),
        "failures": [*map(_verdict_data, referee.failures)],
        "problems": [*map(astuple, referee.problems)],
        "events": run.events,
        "faults": [*map(_verdict_data, run.faults)],
        "warnings": [*map(astuple, run.warnings)],
        "leaned": run.leaned,
        "first_leaned": run.first_leaned,
        "groups": [
            [[*map(entry_data, g.entries)], g.names, g.shared, g.seen] for g in run.followers.groups
        ],
        "rulings": [[event, entry_data(entry)] for event, entry in rulings.on.items()],
        "outcomes": [
            [entry_data(o.entry), o.kind, o.why, o.message, o.ok, o.target] for o in outcomes
        ],
    }


def entry_data(entry: JournalEntry) -> Data:
    return [entry.at.isoformat(), *entry[1:]]


def _verdict_data(v: Verdict) -> Data:
    fault = v.fault and astuple(v.fault)
    return [v.kind, entry_data(v.entry), v.version, v.rule, v.message, fault, v.stale, v.follows]


class Restorer:
    """Events are numbered in file order, so `renumber` allows for files that have grown."""

    def __init__(self, renumber: Callable[[int], int]) -> None:
        self._renumber = renumber

    def replay(self, data: Data, referee: Referee) -> Replay:
        referee.restore(data["referee"])
        referee.failures = [*map(self._verdict, data["failures"])]
        referee.problems = dict.fromkeys(map(_problem, data["problems"]))
        rulings = Rulings({self._renumber(n): self.entry(entry) for n, entry in data["rulings"]})
        for entry, *rest in data["outcomes"]:
            outcome = Override(self.entry(entry), *rest)
            target = outcome.target and self._renumber(outcome.target)
            rulings.outcomes[outcome.entry.event] = replace(outcome, target=target)
        run = Replay(referee, rulings)
        run.events, run.first_leaned = data["events"], data["first_leaned"]
        run.faults = [*map(self._verdict, data["faults"])]
        run.warnings = [*map(_problem, data["warnings"])]
        run.leaned = {ref: [*map(self._renumber, events)] for ref, events in data["leaned"].items()}
        run.followers.keep(
            [Group([*map(self.entry, some)], *rest) for some, *rest in data["groups"]]
        )
        return run

    def entry(self, data: Data) -> JournalEntry:
        at, by, do, fields, entry_id, event, file, line = data
        event = event and self._renumber(event)
        return JournalEntry(datetime.fromisoformat(at), by, do, fields, entry_id, event, file, line)

    def _verdict(self, data: Data) -> Verdict:
        kind, entry, version, rule, message, fault, stale, follows = data
        place, follows = fault and Place(*fault), follows and self._renumber(follows)
        entry = self.entry(entry)
        return Verdict(kind, entry, version, rule, message, place, tuple(stale), follows=follows)


def _problem(data: Data) -> Problem:
    message, file, line, detail, remedy = data
    return Problem(message, file, line, tuple(detail), remedy)


class Checkpoint(NamedTuple):
    data: Any
    restorer: Restorer
    time: datetime  # of the last entry that it holds
    reach: Reach  # of the voids and upholds that it knows
    later: list[JournalEntry]  # in file order
    sizes: list[int]  # how many entries each file has

    def resume(self, referee: Referee) -> Replay:
        referee.proposals_seen.update(dict.fromkeys(self.data["proposals"]))
        return self.restorer.replay(self.data["replay"], referee)

    def outlasts(self, new: Sequence[JournalEntry]) -> bool:
        """Whether new entries leave all that it holds as it is."""
        if any(entry.at <= self.time or self.reach.touches(entry) for entry in new):
            return False
        with suppress(BadInput):
            return Reach.of(new) == Reach()
        return False


class Checkpoints:
    """Where the checkpoint of one journal is kept."""

    def __init__(self, folder: Folder, slot: str) -> None:
        self._folder, self._slot = folder, slot
        # Taken before the rules are read: rules that change meanwhile must not match them.
        names = (n for n in yaml_files(folder.root, "ruleset", deep=True) if n != REPORT_FILE)
        self._rule_files = {name: self._fingerprint(name) for name in names}

    def keep(
        self,
        run: Replay,
        first: Era,
        texts: Mapping[str, str],
        sizes: list[int],
        reach: Reach,
        later: list[JournalEntry],
        tallies: list[Any],
    ) -> None:
        referee = run.referee
        placed = bool(referee.failures or referee.problems or any(v.fault for v in run.faults))
        data = {
            "rules": [placed, self._rules(first, referee.time, placed)],
            "files": [
                [name, len(text), fingerprint([text.encode()]), is_open_list(text), size]
                for (name, text), size in zip(texts.items(), sizes, strict=True)
            ],
            "proposals": {
                name: [self._proposal_file(name), self._as_seen(name, referee.time)]
                for name in referee.proposals_seen
            },
            "reach": [sorted(reach.ids), [moment.isoformat() for moment in sorted(reach.moments)]],
            "later": [*map(entry_data, later)],
            "tallies": tallies,
            "replay": save_replay(run),
        }
        keep(self._folder.root, self._slot, data)

    def recall_readings(self, read: Remembered) -> int:
        """Add the cards and the code as they were read before. Gives how many there then are."""
        read |= recall(self._folder.root, _READINGS) or {}
        return sum(map(len, read.values()))

    def keep_readings(self, read: Remembered, recalled: int) -> None:
        """To read them afresh takes longer than to judge the play since a checkpoint."""
        if sum(map(len, read.values())) > recalled:
            keep(self._folder.root, _READINGS, dict(list(read.items())[-_MOST_GRAMMARS:]))

    def recall(self, texts: Mapping[str, str], first: Era) -> Checkpoint | None:
        if not (data := recall(self._folder.root, self._slot)):
            return None
        time = datetime.fromisoformat(data["replay"]["referee"]["time"])
        known, (placed, rules) = {name: rest for name, *rest in data["files"]}, data["rules"]
        if not known.keys() <= texts.keys() or self._rules(first, time, placed) != rules:
            return None
        for name, (file, seen) in data["proposals"].items():
            if self._proposal_file(name) != file and self._as_seen(name, time) != seen:
                return None
        new: list[JournalEntry] = []
        sizes: list[int] = []
        shifts = []  # for each known file, how many new entries stand before it
        for name, text in texts.items():
            shifts += [len(new)] if name in known else []
            old = known[name][-1] if name in known else 0
            added = _added(text, name, sum(sizes) + old + 1, known.get(name))
            if added is None:
                return None
            new += added
            sizes.append(old + len(added))
        ends = list(accumulate(rest[-1] for rest in known.values()))
        restorer = Restorer(lambda event: event + shifts[bisect_left(ends, event)])
        later = sorted([*map(restorer.entry, data["later"]), *new], key=lambda entry: entry.event)
        ids, moments = data["reach"]
        reach = Reach(frozenset(ids), frozenset(map(datetime.fromisoformat, moments)))
        point = Checkpoint(data, restorer, time, reach, later, sizes)
        return point if point.outlasts(new) else None

    def _rules(self, first: Era, time: datetime, placed: bool) -> str:
        """The versions up to a time. Faults that are `placed` in the latest name its rule files."""
        _, *line = self._folder.versions.line()
        since = list(takewhile(lambda version: (version.effective or time) <= time, line))
        # Version 1 gets its file only with version 2, and so is known by what it holds.
        parts: list[object] = [digest(first.ruleset), first.effective, len(first.happenings)]
        parts += [self._rule_files.get(version.file) for version in since]
        parts += [self._rule_files] if placed and since == line else []
        return fingerprint([ascii(parts).encode()])

    def _fingerprint(self, name: str) -> str:
        with suppress(BadInput):
            return fingerprint([read_bytes(self._folder.root / name, name)])
        return ""

    def _proposal_file(self, name: str) -> str:
        return self._fingerprint(self._folder.proposals.file(name))

    def _as_seen(self, name: str, time: datetime) -> str:
        """What mechanics can have known of a proposal by a time, which a later decision leaves."""
        try:
            p = self._folder.proposals[name]
        except (KeyError, BadInput):
            return self._proposal_file(name)
        over = (p.decided <= time and p.decided) if p.decided else p.status != "pending"
        return ascii([p.title, p.author, p.attributes, p.submitted, over, wording(p), p.steps])


def _added(text: str, name: str, event: int, was: list[Any] | None) -> list[JournalEntry] | None:
    """The entries at the end of a file that has only grown. None if it has to be read whole."""
    lines = 0
    if was:
        length, held, extendable, _ = was
        head, text = text[:length], text[length:]
        if fingerprint([head.encode()]) != held:
            return None
        if text and not (extendable and text[0] in "-#" and is_open_list(text)):
            return None
        lines = head.count("\n") if text else 0
    with suppress(BadInput):
        return read_piece(text, name, event, lines)
    return None
