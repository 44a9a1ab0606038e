"""The catalogue and the phrases of one version, as read-only values for mechanics."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from sys import intern
from typing import Any

from nomictool.mechanics import limits
from nomictool.mechanics.limits import CannotJudge, Fault
from nomictool.mechanics.machine import Machine
from nomictool.mechanics.phrases import UNREAD, Phrasebook, code_name, property_text
from nomictool.mechanics.values import MAPPINGS, SCALARS, Fixed, Frozen, frozen, wrong
from nomictool.rulebook.model import Entry, Ruleset

# What is slow to read. The lines of properties are by the phrases' fingerprint, then by group and
# text, and the rules' bound values and outlines of code are under "rules".
Remembered = dict[str, dict[str, Any]]

_MOST_KEPT = 10_000  # beyond which a property that has no lines is not remembered
_PARSE_STEPS = 2000  # and 100 for each character


class Catalogue:
    """What is remembered here costs the same steps either way, so that a resumed run agrees."""

    def __init__(self, ruleset: Ruleset, machine: Machine, read: Remembered) -> None:
        self._ruleset, self._machine, self._remembered = ruleset, machine, read
        self._kinds: dict[str, Any] = {}
        self._lines: dict[tuple[str, str, str], Any] = {}
        self.held: set[int] = set()  # the ids of the phrases in `_lines`
        self._groups: dict[int, str] = {}  # by the id of a whole line
        self._within: dict[int, set[str]] = {}  # and the names of the phrases in it
        self._holding: dict[tuple[str, str, str], Any] = {}  # by kind, property and phrase
        self._spellings: dict[str, dict[str, str]] = {}

    def is_of(self, ruleset: Ruleset) -> bool:
        return self._ruleset.catalogue is ruleset.catalogue

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook(self._ruleset)

    @cached_property
    def _entries(self) -> dict[tuple[str, str], Entry]:
        return {(entry.kind, entry.name): entry for entry in self._ruleset.catalogue}

    def of_kind(self, kind: Any, /) -> Any:
        if (known := self._kinds.get(kind)) is None:
            if type(kind) is not str:
                raise wrong("catalogue()", "the name of a kind", kind)
            entries = {
                intern(e.name): _value(e)
                for (k, _), e in self._entries.items()
                if k == kind.lower()
            }
            known = Frozen(entries)
            if entries:
                self._kinds[kind] = known
            else:
                self._machine.charge(len(self._entries))
        return known

    def spellings(self, kind: str) -> dict[str, str]:
        if (spellings := self._spellings.get(kind)) is None:
            names = [intern(n) for k, n in self._entries if k == kind.lower()]
            spellings = {n.casefold(): n for n in names} | {n: n for n in names}
            self._spellings[kind] = spellings
        return spellings

    def respell(self, kind: str, name: str) -> str:
        spellings = self._spellings.get(kind) or self.spellings(kind)
        return spellings.get(name) or spellings.get(name.casefold(), name)

    def parse(self, group: Any, text: Any, /) -> Any:
        if type(group) is not str or type(text) is not str:
            raise Fault("parse() needs the name of a group, and a text")
        self._machine.charge(_PARSE_STEPS + 100 * len(text))
        return frozen(self.phrasebook.parse(group, text))

    def lines(self, entry: Any, name: Any, phrase: Any = None, /) -> Any:
        if phrase is not None:
            known = self._holding.get((entry, name, phrase))
            return self._find(entry, name, phrase) if known is None else known
        if type(entry) not in MAPPINGS:
            raise wrong("lines()", "an entry of the catalogue", entry)
        key = entry["kind"], entry["name"], name
        if (known := self._lines.get(key)) is None:
            if key[:2] not in self._entries or type(name) is not str:
                raise Fault("lines() needs an entry of the catalogue, and a property's name")
            known = self._read(key)
        if not known:
            self._machine.charge(_PARSE_STEPS // 10)
        return known

    def _read(self, key: tuple[str, str, str]) -> Any:
        if (known := self._lines.get(key)) is None:
            known = frozen(self._recalled(self._entries[key[:2]], key[2]))
            if known or len(self._lines) < _MOST_KEPT:
                self._lines[key] = known
            self._within.update({id(line): set(self._phrases(line)) for line in known})
            self._groups.update({id(line): f"{key[0]}.{key[2]}" for line in known})
        return known

    def _recalled(self, entry: Entry, name: str) -> Any:
        if not (text := property_text(entry, name)):
            return ()
        read = self._remembered.setdefault(self.phrasebook.fingerprint, {})
        if (key := ascii([entry.kind, name, text])) not in read:
            read[key] = self.phrasebook.lines(entry, name)
        return read[key]

    def _find(self, kind: Any, name: Any, phrase: Any) -> Any:
        """By the name of each entry that has any, the lines that are or hold the phrase."""
        if not type(kind) is type(name) is type(phrase) is str:
            raise Fault("lines() with a phrase needs the names of a kind, a property and a phrase")
        declared = phrase == UNREAD or phrase in self.phrasebook.names
        if not declared or f"{kind}.{name}" not in self.phrasebook.groups:
            return Frozen({})  # and so what is remembered is bounded by the rules
        found: dict[str, Fixed] = {}
        for of, entry in self._entries:
            for line in self._read((of, entry, name)) if code_name(of) == kind else ():
                if phrase in self._within[id(line)]:
                    found.setdefault(intern(entry), Fixed()).append(line)
        return self._holding.setdefault((kind, name, phrase), Frozen(found))

    def _phrases(self, value: Any) -> Iterator[str]:
        """The names of those within a value, each of which is noted as held."""
        if type(value) is Frozen:
            self.held.add(id(value))
            yield value["phrase"]
        for item in value.values() if type(value) is Frozen else value:
            if type(item) not in SCALARS:
                yield from self._phrases(item)

    def meaning(self, phrase: Any) -> tuple[str, str, dict[str, Any]]:
        """The rule that declares a phrase, its name, and its slots."""
        if id(phrase) not in self.held:
            if type(phrase) not in MAPPINGS or type(phrase.get("phrase")) is not str:
                raise wrong("perform()", "a phrase", phrase)
            self._machine.charge(30 + 8 * len(phrase))
        if (name := phrase["phrase"]) == UNREAD and type(phrase.get("text")) is str:
            group = self._groups.get(id(phrase))
            hint = self.phrasebook.why_unread(group, phrase["text"]) if group else ""
            raise CannotJudge(f'no phrase reads "{phrase["text"]}"' + (f". {hint}" if hint else ""))
        if (rule := self.phrasebook.owner(name)) is None:
            raise Fault(f'no rule in force declares the phrase "{name[:80]}"')
        slots = {key: value for key, value in phrase.items() if key not in ("phrase", "text")}
        return rule, name, slots


def _value(entry: Entry) -> Any:
    properties = {intern(code_name(k)): v for k, v in entry.properties.items()}
    if any(len(text) > limits.TEXT_LENGTH for text in (entry.name, *properties.values())):
        raise Fault(f"{limits.TOO_WORDY}, in {entry.ref[:80]}")
    owner = entry.belongs_to and entry.belongs_to.partition("/")[2]
    return Frozen(
        {**properties, "kind": entry.kind, "name": intern(entry.name), "belongs_to": owner}
    )
