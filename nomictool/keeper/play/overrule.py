"""The keeper's last word, each time as an entry of the journal."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.fields import player_name
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.play.record import ANYWAY
from nomictool.keeper.play.writing import new_id
from nomictool.mechanics.values import exported
from nomictool.problems import Problem, Refusal, did_you_mean
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import PREFIX, check_override, gather, kind_of, set_or_assert
from nomictool.referee.verdict import Override, changes, shown, where


@dataclass(frozen=True)
class Overruled:
    override: Override
    warnings: tuple[Problem, ...]
    commit: str | None  # None in a dry run

    def as_json(self) -> dict[str, Any]:
        warnings = [warning.as_json() for warning in self.warnings]
        return {"override": self.override.as_json(), "warnings": warnings, "commit": self.commit}


def rule_on_entry(
    folder: Folder, kind: str, typed: str, why: str, *, by: str | None, dry_run: bool = False
) -> Overruled:
    """Void or uphold an entry, as `kind` says."""
    journal = Journal(folder)
    entries, target = journal.entries, journal.find(typed)
    standing = gather(entries.overrides, entries).on.get(target.event)
    _require_needed(journal, kind, target, standing)
    # The latest word stands, so this must not come before what it rules on.
    at = max(present(folder), target.at, (standing or target).at)
    entry = _ruling(at, by, kind, {**_naming(target, entries), "why": why})
    _, audit, warnings, _ = journal.judge([entry])
    override = next(o for o in audit.overrides if o.entry.id == entry.id)
    if not override.ok:
        remedy = "Void it and record it afresh, or put the state right with: nomictool set"
        raise Refusal(Problem(override.message, remedy=remedy))
    return _written(journal, override, warnings, dry_run)


def rule_on_state(
    folder: Folder,
    kind: str,
    path: str | list[str],
    value: Any,
    why: str,
    by: str | None,
    at: datetime | None,
    *,
    anyway: bool = False,
    dry_run: bool = False,
) -> Overruled:
    """Set or assert a value, as `kind` says. An assertion that fails is written only `anyway`."""
    at = at or present(folder)
    entry = _ruling(at, by, kind, {"path": path, "value": value} | ({"why": why} if why else {}))
    journal = Journal(folder)
    referee = journal.at(at)
    before = exported(referee.state)
    ok, message = set_or_assert(referee, entry)
    if not ok and not anyway:
        remedy = ANYWAY if kind == "assert" else "See the paths with: nomictool state --json"
        raise Refusal(Problem(message, remedy=remedy))
    warnings = _slips(before, exported(referee.state))
    if kind == "set" and any(other.at > at for other in journal.since(at)):
        warnings += journal.judge([entry]).warnings
    return _written(journal, Override(entry, kind, why, message, ok), warnings, dry_run)


def _ruling(at: datetime, by: str | None, kind: str, fields: dict[str, Any]) -> JournalEntry:
    name = "keeper" if by is None else player_name(by)
    entry = JournalEntry(at, name, PREFIX + kind, fields, new_id())
    check_override(entry)
    return entry


def _require_needed(
    journal: Journal, kind: str, target: JournalEntry, standing: JournalEntry | None
) -> None:
    named = f"{target.by}'s {target.do}"
    if standing and kind_of(standing) == kind:
        message = f"{named} is already {'void' if kind == 'void' else 'upheld'}"
        remedy = f"To take that back: nomictool void {standing.id or where(standing)} --why ..."
        raise Refusal(Problem.at(target, message, remedy=remedy))
    if kind != "uphold" or kind_of(target):
        return
    if journal.explain(target).kind == "legal":
        remedy = "See the illegal entries with: nomictool audit"
        raise Refusal(Problem.at(target, f"{named} is legal as it stands", remedy=remedy))


def _naming(target: JournalEntry, entries: Iterable[JournalEntry]) -> dict[str, Any]:
    """Fields that name the entry however the files around it change."""
    if target.id and sum(entry.id == target.id for entry in entries) == 1:
        return {"entry": target.id}
    alike = [entry.event for entry in entries if entry.at == target.at and entry.by == target.by]
    # `nth` is always there, as a later entry of the same time and player would fit too.
    nth = alike.index(target.event) + 1
    return {"time": times.format_time(target.at), "player": target.by, "nth": nth}


def _slips(before: dict[str, Any], after: dict[str, Any]) -> list[Problem]:
    """Signs that a path or a value was mistyped."""
    slips = []
    for path, old, new in changes(before, after):
        holder: Any = before
        for key in path[:-1]:
            holder = holder[int(key) if isinstance(holder, list) else key]
        if old is None and isinstance(holder, dict) and path[-1] not in holder:
            if hint := did_you_mean(path[-1], holder):
                slips.append(Problem(f"{'.'.join(path)} is new", remedy=hint))
        elif old is not None and new is not None and _sort(old) != _sort(new):
            message = f"{'.'.join(path)} was {_sort(old)}, and {shown(new)[:80]} is {_sort(new)}"
            slips.append(Problem(message))
    return slips


def _sort(value: Any) -> str:
    names = {bool: "true or false", str: "text", list: "a list", dict: "a mapping"}
    return names.get(type(value), "a number")


def _written(
    journal: Journal, override: Override, warnings: list[Problem], dry_run: bool
) -> Overruled:
    fields = override.entry.fields
    about = fields.get("path") or fields.get("entry") or f"{fields['player']} at {fields['time']}"
    subject = " ".join(f"{override.kind.capitalize()} {about}".split())
    message = f"{subject}\n\n{override.message}\n{override.why}"
    (entry,), commit = journal.write([override.entry], message, dry_run)
    return Overruled(replace(override, entry=entry), tuple(warnings), commit)
