"""Recording an action or saying on what grounds it is refused, and listing those allowed."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from nomictool import times
from nomictool.files.yaml_read import spelling
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.completing import filled_in, forget_drawn, with_drawn
from nomictool.keeper.play.fields import (
    action_form,
    plain_text,
    player_name,
    read_typed_fields,
    spelt_out,
)
from nomictool.keeper.play.journal import Journal, with_chance
from nomictool.keeper.play.moves import numbered
from nomictool.keeper.play.writing import new_id
from nomictool.mechanics.fields import FieldType
from nomictool.mechanics.program import Action
from nomictool.mechanics.world import World
from nomictool.problems import BadInput, Problem, Refusal, did_you_mean, nearest
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import PREFIX
from nomictool.referee.referee import Referee
from nomictool.referee.verdict import Verdict, entry_json
from nomictool.rulebook.model import Rule, Ruleset
from nomictool.rulebook.sentences import sentences

_MOST = 5
_WORD = re.compile(r"[^\W_]+")
_STEM = 4
_COMMON = {"", "a", "an", "the", "i", "it", "of", "to", "in", "and", "or", "f", "by", "thi"}


def misspellings(referee: Referee, action: Action | None, entry: JournalEntry) -> list[str]:
    """A sentence for each unknown player or name that is close to a known one."""
    named: list[tuple[str, Collection[str]]] = [(entry.by, known_names(referee))]
    for declared in action.fields if action else ():
        for value, kind in _scalars(entry.fields.get(declared.name), declared.type):
            if kind.kind == "key":
                known = referee.state.get(kind.of)
                named.append((value, known if isinstance(known, dict) else ()))
            elif kind.kind == "entry":
                names = [e.name for e in referee.era.ruleset.catalogue if e.kind == kind.of.lower()]
                if value.casefold() not in map(str.casefold, names):
                    named.append((value, names))
    unknown = {name: known for name, known in named if name not in known}
    close = ((name, nearest(name, known)) for name, known in list(unknown.items())[: 4 * _MOST])
    return [f'"{name}" is unknown. Did you mean "{to}"?' for name, to in close if to][:_MOST]


def known_names(referee: Referee) -> set[str]:
    """The keys of the state's mappings, among which a game keeps its players."""
    return {key for part in referee.state.values() if isinstance(part, dict) for key in part}


def _scalars(value: Any, kind: FieldType) -> Iterator[tuple[str, FieldType]]:
    if isinstance(value, dict) and kind.key and kind.item:
        for key, item in value.items():
            yield key, kind.key
            yield from _scalars(item, kind.item)
    elif isinstance(value, list) and kind.item:
        for item in value:
            yield from _scalars(item, kind.item)
    elif value is not None and not isinstance(value, list | dict):
        yield spelling(value), kind


def list_actions(
    folder: Folder, at: datetime | None = None, wordings: bool = False
) -> tuple[dict[str, list[dict[str, Any]]], list[Problem]]:
    """Each action in the order of the rules, and the problems that may hide others."""
    from nomictool.mechanics.glossary import glossary

    ruleset = folder.ruleset_at(folder.versions.at(at or present(folder)))
    world = World()
    world.load(ruleset)
    titles = {ref: rule.title for ref, rule in ruleset.rules()}
    actions = [action_form(a) | {"title": titles[a.rule]} for a in world.program.actions.values()]
    return {"actions": actions, **(glossary(ruleset) if wordings else {})}, world.program.problems


ANYWAY = "Nothing was written. To record it all the same, add --anyway."


@dataclass(frozen=True)
class Recorded:
    verdict: Verdict  # on the entry as written
    warnings: tuple[Problem, ...]
    commit: str | None  # None in a dry run
    filled: Mapping[str, Any]  # the fields that were left out, and had one possible value

    def as_json(self) -> dict[str, Any]:
        verdict = self.verdict
        return {
            "entry": {**entry_json(verdict.entry), "fields": verdict.entry.fields},
            "verdict": verdict.kind,
            "rule": verdict.rule,
            "message": verdict.message,
            "said": list(verdict.said),
            "changes": [change.as_json() for change in verdict.changes],
            "warnings": [warning.as_json() for warning in self.warnings],
            "commit": self.commit,
            "filled": dict(self.filled),
        }


def record(
    folder: Folder,
    by: str,
    do: str,
    fields: Mapping[str, Any],
    *,
    at: datetime | None = None,
    anyway: bool = False,
    dry_run: bool = False,
) -> Recorded:
    """Fields given as text are read as their types have it, or from a file after "@"."""
    by, do = player_name(by), plain_text(do, "the action").lower()
    if not do or do.startswith(PREFIX):
        remedy = "See nomictool actions. The keeper's commands are void, uphold, set and assert."
        raise BadInput(Problem(f'"{do}" is no action of a player', remedy=remedy))
    now, journal = present(folder), Journal(folder)
    at = at or now
    referee = journal.at(at, telling=True)
    listed: dict[str, Any] = {}
    if do.isdecimal() and do not in referee.actions:
        listed = numbered(folder, referee, by, do)
        do = listed.pop("do")
    action = referee.actions.get(do)
    fields = listed | _read(fields, action, referee.era.ruleset)
    drawn = entry = JournalEntry(at, by, do, fields, new_id())
    warnings = [*_doubts(referee, entry, now), *folder.unrecorded()]
    if action and not anyway:
        _require_known(action, fields)
        entry = filled_in(referee, action, entry)
        drawn = with_drawn(folder, referee, entry)
    filled = {name: value for name, value in entry.fields.items() if name not in fields}
    referee.refusal = None
    verdict = _judged(referee, drawn)
    if verdict.kind != "legal":
        hints = misspellings(referee, action, entry)
        if not anyway:
            raise Refusal(_refusal(verdict, referee, hints))
        warnings += map(Problem, hints)
        # The rolls and picks that it would need if upheld are made now, like any others.
        verdict = verdict._replace(entry=with_chance(referee, verdict.entry, uphold=True))
    warnings += [*verdict.warnings, *_notes(verdict, entry)]
    if verdict.kind == "legal" and any(other.at > at for other in journal.since(at)):
        warnings += journal.judge([verdict.entry]).warnings
    subject = " ".join(f"Record {by}'s {do}".split())
    (written,), commit = journal.write([verdict.entry], subject, dry_run)
    if commit and drawn is not entry:
        forget_drawn(folder, written)
    return Recorded(verdict._replace(entry=written), tuple(warnings), commit, filled)


def _read(typed: Mapping[str, Any], action: Action | None, ruleset: Ruleset) -> dict[str, Any]:
    types = {field.name: field.type for field in action.fields} if action else {}
    fields = read_typed_fields(typed, types)
    for name, kind in types.items():
        if kind.item and kind.item.kind == "entry" and isinstance(fields.get(name), list):
            names = [e.name for e in ruleset.catalogue if e.kind == kind.item.of.lower()]
            fields[name] = spelt_out(fields[name], names)
    return fields


def _require_known(action: Action, fields: Mapping[str, Any]) -> None:
    listed = f"Its fields are: {', '.join(action.by_name)}." if action.fields else "It takes none."
    if unknown := [name for name in fields if name not in action.takes]:
        hints = ((name, did_you_mean(name, sorted(action.takes)) or listed) for name in unknown)
        raise Refusal(*(Problem(f'{action.name} has no field "{n}"', remedy=h) for n, h in hints))


def _judged(referee: Referee, entry: JournalEntry) -> Verdict:
    """The verdict with what the rules say of it, or if they say nothing, with its changes."""
    verdict = referee.judge(with_chance(referee, entry))
    if verdict.kind != "legal" or verdict.said:
        return verdict
    referee.world.machine.roll_back()
    return referee.judge(verdict.entry, explain=True)


def _doubts(referee: Referee, entry: JournalEntry, now: datetime) -> list[Problem]:
    doubts = []
    known = known_names(referee)
    twins = sorted(name for name in known if name.casefold() == entry.by.casefold())
    if twins and entry.by not in known:
        doubts.append(Problem(f'"{entry.by}" and "{twins[0]}" are different names'))
    if entry.at > now:
        doubts.append(Problem(f"{times.format_time(entry.at)} is in the future"))
    return doubts


def _notes(verdict: Verdict, typed: JournalEntry) -> list[Problem]:
    notes = [
        Problem(
            f"the verdict leans on rule {ref}, whose mechanics are stale",
            remedy=f"Check it against the rule's text. If they fit: nomictool confirm {ref}",
        )
        for ref in verdict.stale
    ]
    for name in ("rolls", "picks"):
        given, written = typed.fields.get(name), verdict.entry.fields.get(name)
        if isinstance(given, list) and written and len(written) > len(given):
            message = f"{len(given)} of {len(written)} {name} were given, and the rest were made"
            notes.append(Problem(message))
    return notes


def _refusal(verdict: Verdict, referee: Referee, hints: list[str]) -> Problem:
    entry, ruleset = verdict.entry, referee.era.ruleset
    word = "is illegal" if verdict.kind == "illegal" else "cannot be judged"
    detail = list(hints)
    if verdict.fault and verdict.fault.file:
        detail.append(f"The mechanics stopped at {verdict.fault.file}:{verdict.fault.line}.")
    if rule := ruleset.rule(verdict.rule or ""):
        title = f" ({rule.title})" if rule.title else ""
        site = referee.refusal and referee.refusal.site
        sentence, ruling = grounds(rule, verdict.message, site[1] if site else 0)
        source = "A ruling on rule" if ruling else "Rule"
        detail.append(f"{source} {verdict.rule}{title}, in version {verdict.version}:")
        detail += [f"> {part}" for part in textwrap.wrap(sentence, 92)]
    else:
        detail.append("List the actions with: nomictool actions")
    message = f"{entry.by}'s {entry.do} {word}: {verdict.message}"
    return Problem(message, None, None, tuple(detail), ANYWAY)


def grounds(rule: Rule, message: str, line: int = 0) -> tuple[str, bool]:
    """The sentence nearest to the message and to its `require`, and whether it is a ruling's."""
    texts = [(rule.text, False), *((ruling, True) for ruling in rule.rulings)]
    found = [
        (" ".join(text[span.start : span.end].split()), ruled)
        for text, ruled in texts
        for span in sentences(text)
    ]
    if not found:
        return "", False
    code = ""
    if line and rule.mechanics:
        lines = rule.mechanics.code.split("\n")[line - 1 :]
        code = " ".join(lines[: 3 if lines and lines[0].endswith("(") else 1])
        above = rule.mechanics.code.split("\n")[:line]
        code += next(
            (f" {text[4:].partition('(')[0]} " for text in above[::-1] if text[:4] == "def "), " "
        )
        # A number that the test takes from the prose leads straight to its sentence.
        names = set(re.findall(r"\w+", code))
        reads = (p for p in rule.mechanics.reads if names & set(re.findall(r"\{(\w+)", p)))
        code += " ".join(re.sub(r"\{.*?\}", " ", pattern) for pattern in reads)
    said, tested = _stems(message), _stems(code)
    stems = [_stems(sentence) for sentence, _ in found]
    uses = Counter(stem for each in stems for stem in each)

    def nearness(place: int) -> float:
        shared = sum((2 * (s in said) + (s in tested)) / uses[s] for s in sorted(stems[place]))
        return shared * (0.7 if found[place][1] else 1)

    return found[max(range(len(found)), key=nearness)]


def _stems(text: str) -> set[str]:
    return {word[:_STEM].rstrip("s") for word in _WORD.findall(text.lower())} - _COMMON
