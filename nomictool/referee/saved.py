"""A replay in mid-course as JSON, and back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import astuple, replace
from datetime import datetime
from typing import Any

from nomictool.problems import Place, Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.followers import Group
from nomictool.referee.overrides import Rulings
from nomictool.referee.referee import Referee
from nomictool.referee.replay import Replay
from nomictool.referee.verdict import Override, Verdict

Data = Any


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
