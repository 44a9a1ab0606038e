"""The keeper's last word: entries that void or uphold another, or set or assert a value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from nomictool import times
from nomictool.files.yaml_read import spelling
from nomictool.mechanics.limits import Fault
from nomictool.mechanics.values import exported
from nomictool.problems import BadInput, Problem, did_you_mean
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee
from nomictool.referee.verdict import Change, Override, Verdict, changes, shown, where

PREFIX = "keeper/"  # no action's name can hold a slash
_NAMING = ("entry", "time", "player", "nth")
_FIELDS = {
    "void": _NAMING,
    "uphold": _NAMING,
    "set": ("path", "value"),
    "assert": ("path", "value"),
}
_HOW = 'Name it by "entry: ID", or by "time" and "player" (and "nth", if they fit several).'


def kind_of(entry: JournalEntry) -> str | None:
    """Which override an entry is, if any."""
    if "/" not in entry.do or not entry.do.lower().startswith(PREFIX):
        return None
    return entry.do.lower().removeprefix(PREFIX)


def check_override(entry: JournalEntry) -> None:
    """An override that cannot be read stops the command, as any such entry does."""
    kind = kind_of(entry) or ""

    def bad(message: str, remedy: str) -> BadInput:
        return BadInput(Problem.at(entry, message, remedy=remedy))

    if kind not in _FIELDS:
        known = ", ".join(PREFIX + name for name in _FIELDS)
        raise bad(f'there is no override "{entry.do}"', f"The overrides are {known}.")
    names, given = (*_FIELDS[kind], "why"), entry.fields
    for name, value in given.items():
        if name not in names:
            remedy = did_you_mean(name, names) or f"Its fields are {', '.join(names)}."
            raise bad(f'{entry.do} has no field "{name}"', remedy)
        parts = value if name == "path" and isinstance(value, list) else [value]
        if name != "value" and (not parts or any(isinstance(p, list | dict | None) for p in parts)):
            raise bad(f'"{name}" should be text', "Give it a value, in quotes.")
    if kind != "assert" and not spelling(given.get("why", "")).strip():
        raise bad(f"{entry.do} needs a reason", 'Add "why: ...".')
    if kind in ("set", "assert"):
        if "path" not in given or "value" not in given:
            raise bad(f'{entry.do} needs "path" and "value"', "As in path: players.Ada.coins.")
    elif given.keys() - {"why", "nth"} not in ({"entry"}, {"time", "player"}):
        raise bad(f"{entry.do} does not say which entry it means", _HOW)
    elif type(nth := given.get("nth", 1)) is not int or nth < 1:
        raise bad('"nth" should be a positive whole number', "The first in file order is 1.")
    elif "time" in given:
        try:
            times.parse_time(spelling(given["time"]))
        except ValueError as error:
            raise bad(str(error), times.REMEDY) from None


def named_by(fields: dict[str, Any], entries: Iterable[JournalEntry]) -> list[JournalEntry]:
    """The entries that the fields of a void or an uphold fit, in file order."""
    if "entry" in fields:
        wanted = spelling(fields["entry"])
        found = [entry for entry in entries if entry.id == wanted]
    else:
        time, player = times.parse_time(spelling(fields["time"])), spelling(fields["player"])
        found = [entry for entry in entries if entry.at == time and entry.by == player]
    found.sort(key=lambda entry: entry.event)
    return found[fields["nth"] - 1 : fields["nth"]] if "nth" in fields else found


class Reach(NamedTuple):
    """The ids and the times that some voids and upholds name."""

    ids: frozenset[str] = frozenset()
    moments: frozenset[datetime] = frozenset()

    @classmethod
    def of(cls, entries: Iterable[JournalEntry]) -> Reach:
        named = [entry.fields for entry in _naming(entries)]
        return cls(
            frozenset(spelling(fields["entry"]) for fields in named if "entry" in fields),
            frozenset(times.parse_time(spelling(f["time"])) for f in named if "time" in f),
        )

    def touches(self, entry: JournalEntry) -> bool:
        return entry.id in self.ids or entry.at in self.moments


def _naming(entries: Iterable[JournalEntry]) -> list[JournalEntry]:
    """The voids and upholds, once every override has been checked."""
    overrides = [entry for entry in entries if "/" in entry.do and kind_of(entry)]
    for entry in overrides:
        check_override(entry)
    return [entry for entry in overrides if kind_of(entry) in ("void", "uphold")]


@dataclass
class Rulings:
    """Voids and upholds reach back to their entry, so they are gathered before the replay."""

    on: dict[int, JournalEntry] = field(default_factory=dict)  # event, the override in force on it
    outcomes: dict[int, Override] = field(default_factory=dict)  # by the override's event

    def note(self, entry: JournalEntry, message: str, ok: bool, target: int | None = None) -> None:
        why = spelling(entry.fields.get("why", ""))
        self.outcomes[entry.event] = Override(entry, kind_of(entry) or "", why, message, ok, target)

    def upheld(self, verdict: Verdict) -> None:
        """Note what came of upholding an entry."""
        entry, passed = verdict.entry, verdict.waived
        if verdict.kind != "legal":
            message = f"cannot uphold {_named(entry)}: {verdict.message}"
        elif passed:
            rules = "; ".join(f"{rule}: {message}" for rule, message in passed)
            message = f"upholds {_named(entry)}, against {rules}"
        else:
            message = f"upholds {_named(entry)}, which is legal without it"
        self.note(self.on[entry.event], message, verdict.kind == "legal", entry.event)


def gather(overrides: Iterable[JournalEntry], entries: Iterable[JournalEntry]) -> Rulings:
    """The latest word on an entry stands, and an override can itself be voided."""
    rulings = Rulings()
    naming = _naming(overrides)
    reach = Reach.of(naming)
    named = [entry for entry in entries if reach.touches(entry)] if naming else []
    for entry in sorted(naming, key=lambda entry: (entry.at, entry.event), reverse=True):
        if void := rulings.on.get(entry.event):
            rulings.note(entry, f"is itself voided by {where(void)}", ok=True)
        else:
            _rule_on(rulings, entry, [e for e in named_by(entry.fields, named) if e is not entry])
    return rulings


def _rule_on(rulings: Rulings, entry: JournalEntry, found: list[JournalEntry]) -> None:
    if len(found) != 1:
        fits = f"fits {len(found)} entries. {_HOW}" if found else "names no entry of the journal"
        return rulings.note(entry, fits, ok=False)
    (target,) = found
    if kind_of(target) and kind_of(entry) == "uphold":
        return rulings.note(entry, "an override cannot be upheld", False, target.event)
    if target.event in rulings.outcomes:
        return rulings.note(
            entry, "cannot void an override that comes after it", False, target.event
        )
    if later := rulings.on.get(target.event):
        return rulings.note(entry, f"gives way to {where(later)}", True, target.event)
    rulings.on[target.event] = entry
    return rulings.note(entry, f"{kind_of(entry)}s {_named(target)}", True, target.event)


def _named(entry: JournalEntry) -> str:
    return f"{entry.by}'s {entry.do} at {where(entry)}"


def set_or_assert(referee: Referee, entry: JournalEntry) -> tuple[bool, str]:
    """Whether it held or could be done, and a line about it. To set None is to remove."""
    referee.advance(entry.at)
    value = entry.fields["value"]
    try:
        path, holder, key = _find(referee.state, entry.fields["path"])
    except LookupError as error:
        return kind_of(entry) == "assert" and value is None, str(error)
    old, name = exported(holder[key] if type(key) is int else holder.get(key)), ".".join(path)
    if kind_of(entry) == "assert":
        if not any(changes(old, value)):
            return True, f"{name} is {shown(old)}, as expected"
        return False, f"{name}: expected {shown(value)}, computed {shown(old)}"
    referee.world.begin(entry.at)
    try:
        put(referee, entry)
    except Fault as fault:
        return False, f"{name} cannot be set: {fault.message}"
    return True, str(Change(path, old, value))


def put(referee: Referee, entry: JournalEntry) -> None:
    """Carry out a set, within a change that has begun."""
    _, holder, key = _find(referee.state, entry.fields["path"])
    if (value := entry.fields["value"]) is not None:
        referee.world.machine.put(value, holder, key)
    elif type(key) is int or key in holder:
        referee.world.machine.delete(holder, key)


def undoing_of(referee: Referee, entry: JournalEntry) -> JournalEntry | None:
    """The set that would take back one which is about to be made."""
    try:
        path, holder, key = _find(referee.state, entry.fields["path"])
    except LookupError:
        return None
    old = exported(holder[key] if type(key) is int else holder.get(key))
    return entry._replace(fields={"path": list(path), "value": old})


def _find(state: dict[str, Any], given: Any) -> tuple[tuple[str, ...], Any, Any]:
    """A path's keys, what holds its end, and the last key. A dot may be part of a key."""
    dotted = not isinstance(given, list)
    parts = spelling(given).split(".") if dotted else [*map(spelling, given)]
    path: list[str] = []
    holder: Any = state
    while True:
        keys = [*map(str, range(len(holder)))] if isinstance(holder, list) else holder
        spans = range(len(parts), 0, -1) if dotted else (1,)
        span = next((n for n in spans if ".".join(parts[:n]) in keys), 0)
        if not span and (len(parts) > 1 or isinstance(holder, list)):
            lacks = f'{".".join(path) or "the state"} has no "{parts[0]}"'
            raise LookupError(f"{lacks}. {did_you_mean(parts[0], keys)}".rstrip(". "))
        path.append(".".join(parts[: span or 1]))
        key = int(path[-1]) if isinstance(holder, list) else path[-1]
        if not (parts := parts[span or 1 :]):
            return tuple(path), holder, key
        if not isinstance(holder := holder[key], list | dict):
            raise LookupError(f"{'.'.join(path)} is {shown(holder)}, which has no parts")
