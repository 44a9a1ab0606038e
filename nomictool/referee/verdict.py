"""What the referee made of an entry, and what that changed in the state."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from nomictool.problems import Place, Problem
from nomictool.referee.entry import JournalEntry
from nomictool.times import format_time


class Change(NamedTuple):
    """None stands for a value that is not there."""

    path: tuple[str, ...]
    before: Any
    after: Any

    def __str__(self) -> str:
        return f"{'.'.join(self.path)}: {shown(self.before)} → {shown(self.after)}"

    def as_json(self) -> dict[str, Any]:
        return {"path": list(self.path), "before": self.before, "after": self.after}


def changes(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from changes(before.get(key), after.get(key), (*path, key))
    elif before != after or isinstance(before, bool) != isinstance(after, bool):
        if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
            for place, pair in enumerate(zip(before, after, strict=True)):
                yield from changes(*pair, (*path, str(place)))
        else:
            yield Change(path, before, after)


def shown(value: Any) -> str:
    return "nothing" if value is None else json.dumps(value, ensure_ascii=False)


class Verdict(NamedTuple):
    """A hook or an effect that fails has a verdict too, on an entry whose `event` is 0."""

    kind: str  # "legal", "illegal", "unjudged" or "void"
    entry: JournalEntry
    version: int
    rule: str | None = None
    message: str = ""
    fault: Place | None = None  # where the mechanics stopped, if they could not judge
    stale: tuple[str, ...] = ()  # the stale rules that it leaned on
    warnings: tuple[Problem, ...] = ()
    waived: tuple[tuple[str | None, str], ...] = ()  # what an upheld action passed: rule, message
    follows: int | None = None  # the earlier event without whose failure this would be legal
    # Only from a referee that is telling:
    said: tuple[str, ...] = ()
    consulted: tuple[str, ...] = ()  # if it is telling "all"
    changes: tuple[Change, ...] = ()

    def as_json(self) -> dict[str, Any]:
        data = entry_json(self.entry)
        data.update(version=self.version, rule=self.rule, message=self.message)
        if self.fault:
            data["fault"] = {"file": self.fault.file, "line": self.fault.line}
        if self.follows:
            data["follows"] = self.follows
        if self.stale:
            data["stale"] = list(self.stale)
        return data


def plainly_legal(entry: JournalEntry, version: int, rule: str, said: tuple[str, ...]) -> Verdict:
    """In a third of the time that `Verdict()` takes."""
    parts = "legal", entry, version, rule, "", None, (), (), (), None, said, (), ()
    return tuple.__new__(Verdict, parts)


@dataclass(frozen=True)
class Override:
    """An entry in which the keeper had the last word, and what came of it."""

    entry: JournalEntry
    kind: str  # "void", "uphold", "set" or "assert"
    why: str
    message: str
    ok: bool = True
    target: int | None = None  # the event that it voids or upholds

    def as_json(self) -> dict[str, Any]:
        outcome = {"why": self.why, "message": self.message, "ok": self.ok, "target": self.target}
        return {**entry_json(self.entry), "kind": self.kind, **outcome}


def entry_json(entry: JournalEntry) -> dict[str, Any]:
    return {
        "event": entry.event or None,
        "file": entry.file,
        "line": entry.line,
        "id": entry.id,
        "at": format_time(entry.at),
        "by": entry.by,
        "do": entry.do,
    }


def where(entry: JournalEntry) -> str:
    """An entry as a message names it."""
    if entry.line:
        return f"{entry.file}:{entry.line}" if entry.file else f"line {entry.line}"
    return f"event {entry.event}"
