"""The verdicts that differ between two replays of a journal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from nomictool.problems import Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.replay import Audit
from nomictool.referee.verdict import Verdict, entry_json, where

_MOST_LISTED = 8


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
