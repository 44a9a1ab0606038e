"""Looking back: the versions, one rule's revisions, and a rule as it stood."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from nomictool.history.folder import Folder
from nomictool.history.trail import Changes, Key, State, states_in, trail
from nomictool.history.version import Version
from nomictool.problems import BadInput, Problem, Refusal, did_you_mean
from nomictool.rulebook.model import Entry, Rule, Ruleset
from nomictool.rulebook.quotes import name_key
from nomictool.rulebook.redline import Changed, redline


def version_at(folder: Folder, number: int | None, at: datetime | None) -> Version:
    if number is not None and at is not None:
        raise BadInput(Problem("--version and --at both choose a version", remedy="Give one."))
    if number is not None:
        return folder.versions.get(number)
    return folder.versions.latest if at is None else folder.versions.at(at)


def _keys(key: Key, state: State) -> list[Key]:
    """The refs that a thing has had."""
    formerly = state.thing.formerly if isinstance(state.thing, Rule) else ()
    return [key, *(("rules", f"{state.ref.partition('/')[0]}/{old}") for old in formerly)]


def _named(name: str, states: dict[Key, State]) -> dict[Key, State]:
    """The things with that ref, or else that id or name, or else that title."""
    wanted = name_key(name)
    refs = {key: [name_key(ref) for _, ref in _keys(key, state)] for key, state in states.items()}
    now = [key for key, state in states.items() if state.in_force]
    for found in (
        {key for key in now if name in (key[1], key[1].partition("/")[2])},
        {key for key in states if wanted in refs[key]},
        {key for key in states if wanted in (ref.partition("/")[2] for ref in refs[key])},
        {key for key, state in states.items() if wanted == name_key(state.title)},
    ):
        if found and wanted:
            in_force = {key for key in found if states[key].in_force}
            return {key: state for key, state in states.items() if key in (in_force or found)}
    return {}


def find_keys(folder: Folder, name: str) -> list[Key]:
    """Every ref of the rule or entry that the keeper means, though it be gone from the ruleset."""
    present = states_in(folder.ruleset, folder.versions.latest)
    found = _named(name, present)
    for version in reversed([] if found else folder.versions.all()):
        changes = Changes(folder, version)
        if changes.may_hold(name.rpartition("/")[2]):
            states = {key: state for key, state in changes.states({}).items() if state.thing}
            if found := _named(name, states):
                break
    return _keys(*_only(name, found, present, "rule or catalogue entry"))


def rule_meant(ruleset: Ruleset, name: str, *, repealed: bool = False) -> tuple[str, Rule]:
    """The rule that the keeper means, with its ref."""
    states = states_in(ruleset, Version()).items()
    present = {key: s for key, s in states if key[0] == "rules" and s.repealed == repealed}
    kind = "repealed rule" if repealed else "rule in force"
    _, state = _only(name, _named(name, present), present, kind)
    assert isinstance(state.thing, Rule)
    return state.ref, state.thing


def _only(
    name: str, found: dict[Key, State], present: dict[Key, State], kind: str
) -> tuple[Key, State]:
    if not found:
        known = [words for s in present.values() for words in (s.ref, s.title) if words]
        remedy = did_you_mean(name, known) or "Look for it with: nomictool search WORDS --all"
        raise BadInput(Problem(f'no {kind} is called "{name}"', remedy=remedy))
    if len(found) > 1:
        refs = tuple(ref for _, ref in found)
        raise BadInput(
            Problem(f'"{name}" may mean several', None, None, refs, "Give one of these.")
        )
    return found.popitem()


def states_until(folder: Folder, name: str, version: Version) -> list[State]:
    """A thing's states up to a version, in which it must exist, if only as repealed."""
    keys = find_keys(folder, name)
    states = list(trail(folder, keys, version))
    if not states or states[-1].thing is None:
        gone = f"It was removed in version {states[-1].version.number}." if states else ""
        message = f"{keys[0][1]} is not in version {version.number}"
        remedy = f'See when it was with: nomictool log "{keys[0][1]}"'
        raise Refusal(Problem(message, detail=tuple(filter(None, [gone])), remedy=remedy))
    return states


@dataclass(frozen=True)
class Logged:
    version: Version
    superseded: bool
    changed: tuple[str, ...]  # the refs of rules and entries

    def as_json(self) -> dict[str, Any]:
        return self.version.as_json() | {"superseded": self.superseded, "changed": self.changed}


def log_versions(folder: Folder, *, superseded: bool, most: int | None) -> Iterator[Logged]:
    """The newest first."""
    line = folder.versions.line()
    in_force = {version.number for version in line}
    for version in (folder.versions.all() if superseded else line)[::-1][:most]:
        if folder.versions.stored:
            changes = folder.versions.changes(version)
            refs = [ref for group in ("rules", "catalogue") for ref, _ in changes[group].pairs()]
        else:
            refs = [ref for _, ref in states_in(folder.ruleset, version)]
        yield Logged(version, version.number not in in_force, tuple(refs))


@dataclass(frozen=True)
class Revised:
    state: State
    changes: tuple[str, ...]  # "enacted", "text", "mechanics", "renumbered", ...

    @property
    def revision(self) -> int | None:
        return self.state.thing.revision if isinstance(self.state.thing, Rule) else None

    def as_json(self) -> dict[str, Any]:
        ours = {"ref": self.state.ref, "revision": self.revision, "changes": self.changes}
        return self.state.version.as_json() | ours


def log_revisions(folder: Folder, name: str, most: int | None) -> list[Revised]:
    """The newest first."""
    keys = find_keys(folder, name)
    states = list(trail(folder, keys, folder.versions.latest))
    if not states:
        message = f"{keys[0][1]} is only in versions that were superseded"
        raise Refusal(Problem(message, remedy="See those with: nomictool log --all"))
    pairs = zip([None, *states], states, strict=False)
    return [Revised(now, tuple(_differences(was, now))) for was, now in pairs][::-1][:most]


def _differences(was: State | None, now: State) -> Iterator[str]:
    old, new = was.thing if was else None, now.thing
    if new is None:
        yield "removed"
    elif was is None or old is None:
        made = "enacted" if isinstance(new, Rule) else "created"
        yield made if now.version.proposal else "first recorded"
        yield from ["repealed"] * now.repealed
    elif isinstance(old, Rule) and isinstance(new, Rule):
        if was.repealed != now.repealed:
            yield "repealed" if now.repealed else "re-enacted"
        if old.id != new.id:
            yield f"renumbered from {old.id}"
        fields = ("title", "text", "attributes", "parent", "rulings", "mechanics", "silenced")
        yield from (field for field in fields if getattr(old, field) != getattr(new, field))
        yield from (c.kind for c in new.history[len(old.history) :] if c.kind == "moved")
    elif isinstance(old, Entry) and isinstance(new, Entry):
        names = {**old.properties, **new.properties}
        yield from (n for n in names if old.properties.get(n) != new.properties.get(n))


def diff(folder: Folder, first: Version, second: Version, only: str | None) -> list[Changed]:
    wanted, later = (first.number, second.number), max(first, second, key=lambda v: v.number)
    on_the_way = () if later == folder.versions.latest else folder.versions.eras(later.number)
    found = {era.version: era.ruleset for era in on_the_way if era.version in wanted}
    changes = redline(*(found.get(v.number) or folder.ruleset_at(v) for v in (first, second)))
    if only is None:
        return changes
    keys = {("rule" if g == "rules" else "entry", ref) for g, ref in find_keys(folder, only)}
    return [changed for changed in changes if (changed.kind, changed.ref) in keys]
