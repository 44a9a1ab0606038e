"""Replaying a whole journal: its verdicts, the state that results, and how two replays differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from nomictool.mechanics.limits import SAY_STEPS, STEPS
from nomictool.mechanics.values import exported
from nomictool.problems import Problem
from nomictool.referee.ballots import CAST_ON, cast_on, unbound
from nomictool.referee.entry import JournalEntry
from nomictool.referee.followers import Followers
from nomictool.referee.overrides import Rulings, kind_of, set_or_assert, undoing_of
from nomictool.referee.referee import Referee
from nomictool.referee.verdict import Override, Verdict, changes, entry_json, plainly_legal, where

_MOST_NAMED = 5  # entries that a warning about many of them names
_MOST_LISTED = 8

Watch = Callable[[Referee, Verdict], None]


@dataclass(frozen=True)
class Audit:
    events: int
    illegal: list[Verdict]
    unjudged: list[Verdict]
    overrides: list[Override]
    warnings: list[Problem]
    export: Callable[[], dict[str, Any]] = field(repr=False, compare=False)
    version: int  # in force at the end
    leaned: dict[str, list[int]]  # a stale rule, and the events whose verdicts leaned on it

    @property
    def state(self) -> dict[str, Any]:
        return self.export()

    @property
    def clean(self) -> bool:
        return not self.illegal and not self.unjudged and all(o.ok for o in self.overrides)

    def as_json(self) -> dict[str, Any]:
        return {
            "events": self.events,
            "illegal": [verdict.as_json() for verdict in self.illegal],
            "unjudged": [verdict.as_json() for verdict in self.unjudged],
            "overrides": [override.as_json() for override in self.overrides],
            "warnings": [warning.as_json() for warning in self.warnings],
            "stale": self.leaned,
        }


class Replay:
    """A referee, and the record of what it has found so far."""

    def __init__(self, referee: Referee, rulings: Rulings) -> None:
        self.referee, self.rulings = referee, rulings
        self.events = 0
        self.faults: list[Verdict] = []  # illegal and unjudged
        self.followers = Followers()
        self.warnings: list[Problem] = []
        self.leaned: dict[str, list[int]] = {}
        self.first_leaned: dict[str, list[str]] = {}  # where the first few of those stand

    def play(self, entry: JournalEntry, explain: bool = False) -> Verdict:
        """Judge the next entry in order of time, as the keeper's overrides have it."""
        self.events += 1
        do, ruled = entry.do, entry.event in self.rulings.on
        if CAST_ON in entry.fields:
            if not ruled and self.referee.lapsed(entry):
                return self._lapsed(entry)
            entry = unbound(entry)
        if ruled or "/" in do:
            verdict = self._overruled(entry, explain)
        else:
            verdict = self.referee.judge(entry, explain=explain)
        if verdict.kind == "legal":
            if (entry.by, do) in self.followers.attempted:
                self.followers.mended(entry)
        elif verdict.kind != "void" and not kind_of(entry):
            if verdict.kind == "illegal" and verdict.rule:
                follows = self.followers.place(self.referee, entry, self.events)
                verdict = verdict._replace(follows=follows)
            self.faults.append(verdict._replace(said=(), consulted=(), changes=()))
        if verdict.warnings:
            self.warnings += verdict.warnings
        for rule in verdict.stale:
            self.leaned.setdefault(rule, []).append(entry.event)
            if len(self.leaned[rule]) <= _MOST_NAMED:
                self.first_leaned.setdefault(rule, []).append(where(entry))
        return verdict

    def skim(
        self, entries: Iterator[JournalEntry], until: datetime, watch: Watch | None = None
    ) -> JournalEntry | None:
        """Play on while actions are legal and draw no remark, as most do.

        Gives the first entry that is left for `play`, or that is not before `until`.
        """
        referee, world, followers = self.referee, self.referee.world, self.followers
        program, machine, ruled = world.program, world.machine, self.rulings.on
        if program.telling == "all" or program.stale or program.unusable:
            return next(entries, None)
        until, actions, version = min(until, referee.next_due), program.actions, referee.era.version
        world.begin(referee.time)
        for entry in entries:
            at, by, do, fields, _, event = entry[:6]
            action = actions.get(do)
            if at >= until or not action or event in ruled or not action.takes.issuperset(fields):
                return entry
            world.time, machine.steps = at, STEPS
            machine.undo.clear()
            if program.telling:
                world.said, world.say_steps = [], SAY_STEPS
            try:
                world.act(action, by, fields, None)
            except Exception:
                machine.roll_back()
                return entry
            referee.time = at
            self.events += 1
            if (by, do) in followers.attempted:
                followers.mended(entry)
            if watch:
                watch(referee, plainly_legal(entry, version, action.rule, tuple(world.said)))
        return None

    def _lapsed(self, vote: JournalEntry) -> Verdict:
        self.referee.advance(vote.at)
        message = (
            f"{vote.by}'s {vote.do} was cast on another text of {cast_on(vote)[0]}, and lapses"
        )
        remedy = (
            f'To count it all the same: nomictool uphold {vote.id or where(vote)} --why "REASON"'
        )
        self.warnings.append(Problem.at(vote, message, remedy=remedy))
        return Verdict("void", unbound(vote), self.referee.era.version, None, message)

    def _overruled(self, entry: JournalEntry, explain: bool) -> Verdict:
        referee, rulings = self.referee, self.rulings
        ruling, kind = rulings.on.get(entry.event), kind_of(entry)
        referee.advance(entry.at)
        version = referee.era.version
        if ruling and kind_of(ruling) == "void":
            if kind:
                rulings.note(entry, f"is itself voided by {where(ruling)}", ok=True)
            message = f"{ruling.fields['why']} ({ruling.by}, {where(ruling)})"
            return Verdict("void", entry, version, None, message)
        if not kind:
            verdict = referee.judge(entry, uphold=bool(ruling), explain=explain)
            if ruling:
                rulings.upheld(verdict)
            return verdict
        before = exported(referee.state) if explain else referee.state
        if kind in ("set", "assert"):
            undoing = undoing_of(referee, entry) if kind == "set" else None
            ok, message = set_or_assert(referee, entry)
            if ok and undoing:
                self.followers.suspect(undoing, self.events)
            rulings.note(entry, message, ok)
        outcome = rulings.outcomes[entry.event]
        changed = tuple(changes(before, exported(referee.state))) if explain else ()
        kind = "legal" if outcome.ok else "unjudged"
        return Verdict(kind, entry, version, None, outcome.message, changes=changed)

    def audit(self) -> Audit:
        referee = self.referee
        faults = sorted(
            [*referee.failures, *self.faults], key=lambda v: (v.entry.at, v.entry.event)
        )
        overrides = sorted(
            self.rulings.outcomes.values(), key=lambda o: (o.entry.at, o.entry.event)
        )
        return Audit(
            events=self.events,
            illegal=[verdict for verdict in faults if verdict.kind == "illegal"],
            unjudged=[verdict for verdict in faults if verdict.kind == "unjudged"],
            overrides=[o for o in overrides if o.entry.at <= referee.time],
            warnings=[*referee.problems, *map(self._stale_warning, self.leaned), *self.warnings],
            export=referee.world.export(),
            version=referee.era.version,
            leaned=self.leaned,
        )

    def _stale_warning(self, rule: str) -> Problem:
        count, named = len(self.leaned[rule]), ", ".join(self.first_leaned[rule])
        more = f" and {count - _MOST_NAMED:,} more" if count > _MOST_NAMED else ""
        verdicts = "1 verdict" if count == 1 else f"{count:,} verdicts"
        return Problem(
            f"{verdicts} leaned on rule {rule}, whose mechanics were stale",
            detail=(f"At {named}{more}.",),
            remedy="Check them against the rule's text, then confirm or replace its mechanics.",
        )


class Rejudged(NamedTuple):
    """An entry with its verdict as things are and as they would be. None is legal."""

    entry: JournalEntry
    now: Verdict | None
    then: Verdict | None

    def as_json(self) -> dict[str, Any]:
        return {**entry_json(self.entry), "now": _short(self.now), "then": _short(self.then)}


def rejudged(as_is: Audit, would_be: Audit) -> list[Rejudged]:
    """In order of time. Hooks, effects and overrides that fail count too."""
    now, then = _faults(as_is), _faults(would_be)
    found = [
        Rejudged(verdict.entry, now.get(key), then.get(key))
        for key, verdict in (now | then).items()
        if _ruling(now.get(key)) != _ruling(then.get(key))
    ]
    return sorted(found, key=lambda each: (each.entry.at, each.entry.event))


def warn_of(differing: Sequence[Rejudged]) -> list[Problem]:
    lines = [
        f"{where(entry)}: {entry.by}'s {entry.do} is now "
        + (f"{then.kind}: {then.message}" if then else "in order.")
        for entry, _, then in differing
    ]
    message = f"this changes {len(lines):,} other verdict{'s' * (len(lines) > 1)}"
    remedy = "See them all with: nomictool audit"
    return [Problem(message, None, None, tuple(lines[:_MOST_LISTED]), remedy)] if lines else []


def _faults(audit: Audit) -> dict[object, Verdict]:
    failed = [Verdict("failing", o.entry, 0, None, o.message) for o in audit.overrides if not o.ok]
    faults = (*audit.illegal, *audit.unjudged, *failed)
    return {v.entry.event or (v.entry.at, v.entry.do): v for v in faults}


def _ruling(verdict: Verdict | None) -> object:
    return verdict and (verdict.kind, verdict.rule)


def _short(verdict: Verdict | None) -> dict[str, Any]:
    if verdict is None:
        return {"verdict": "legal", "rule": None, "message": ""}
    return {"verdict": verdict.kind, "rule": verdict.rule, "message": verdict.message}
