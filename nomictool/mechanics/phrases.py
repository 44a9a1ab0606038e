"""Reading the catalogue's texts with the phrases that the rules declare."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any

from nomictool.mechanics.grammar import Grammar, Named
from nomictool.mechanics.matching import Matcher, Phrase
from nomictool.mechanics.patterns import (
    KINDS,
    Pattern,
    PatternError,
    Slot,
    always_binds,
    compile_pattern,
    slot_meant,
    slots,
)
from nomictool.mechanics.tokens import tokenize
from nomictool.problems import Problem, did_you_mean
from nomictool.rulebook.model import Entry, Rule, Ruleset

UNREAD = "unread"
LINE_LIMIT = 2000  # characters
SEE_WORDINGS = "nomictool actions --wordings"
_NAMES = ".name"  # after a kind of the catalogue
_CACHE_LIMIT = 10_000

Parsed = Mapping[str, Any]  # "phrase", "text" and the value of each slot


class Phrasebook:
    """The phrases of all the rules in force. Rules may add to each other's groups."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._owners: dict[str, str] = {}
        self._names: dict[str, tuple[str, ...]] = {}
        self._faults: list[tuple[str, Rule, str, str]] = []
        self.usable: list[tuple[str, str, str, str]] = []  # rule, group, pattern and name
        declared = list(_declared(ruleset))
        self.groups = frozenset(group for _, _, group, _, _ in declared)
        for ref, rule, group, source, name in declared:
            try:
                self._check(group, compile_pattern(source), name)
            except PatternError as error:
                self._faults.append((ref, rule, source, str(error)))
                continue
            self.usable.append((ref, group, source, name))
            self._owners.setdefault(name, ref)
        patterns = tuple(row[1:] for row in self.usable)
        self._declared = patterns, tuple(self._names.items())
        self.grammar, self._read = _compiled(*self._declared)

    @cached_property
    def fingerprint(self) -> str:
        """Of all that a reading depends on, besides its text."""
        return hashlib.sha256(ascii(self._declared).encode()).hexdigest()

    def parse(self, group: str, text: str) -> Parsed | None:
        """The text as a phrase of the group, or None if it has no reading or more than one."""
        return self._reading(group, text)[0]

    def lines(self, entry: Entry, property: str) -> tuple[Parsed, ...]:
        """A phrase for each line of the property that holds more than a comment."""
        group = code_name(f"{entry.kind}.{property}")
        return tuple(
            self.parse(group, line) or MappingProxyType({"phrase": UNREAD, "text": line})
            for line in map(str.strip, property_text(entry, property).split("\n"))
            if tokenize(line)
        )

    def owner(self, name: str) -> str | None:
        """The ref of the rule that declares the phrase of this name."""
        return self._owners.get(name)

    def why_unread(self, group: str, text: str) -> str:
        """A sentence on why `parse` gave None."""
        from nomictool.mechanics.unread import not_understood

        return self._reading(group, text)[1] or not_understood(self.grammar, code_name(group), text)

    def problems(self) -> list[Problem]:
        """The patterns that cannot be used."""
        return [
            Problem.at(
                rule.origin,
                f'rule {ref}: the pattern "{source[:100]}" {fault}',
                remedy='Mend the pattern in the rule\'s "phrases".',
            )
            for ref, rule, source, fault in self._faults
        ]

    def _check(self, group: str, pattern: Pattern, name: str) -> None:
        if name == UNREAD:
            raise PatternError(f'is named "{UNREAD}", which stands for a line that nothing matches')
        if meant := slot_meant(name):
            if "." in group:
                raise PatternError(f'is named "{name}", but a whole line must be a phrase')
            if not always_binds(pattern, meant):
                raise PatternError(f'is named "{name}", but does not always bind "{meant}"')
        for slot in slots(pattern):
            if slot.name in ("phrase", "text"):
                raise PatternError(f'binds "{slot.name}", a name that every phrase has already')
            if slot.joint and slot.joint not in self.groups:
                hint = did_you_mean(slot.joint, sorted(self.groups))
                raise PatternError(
                    f'is joined by "{slot.joint}", which is no group. {hint}'.strip()
                )
            if slot.kind not in KINDS and slot.kind not in self.groups:
                self._find_names(slot)

    def _find_names(self, slot: Slot) -> None:
        """Those of a kind of the catalogue, or the items of a list that a rule reads."""
        from nomictool.mechanics.reads import bound_values

        kind = slot.kind
        if kind.endswith(_NAMES) and kind not in self._names:
            entries = self._ruleset.catalogue
            self._names[kind] = tuple(e.name for e in entries if code_name(e.kind) + _NAMES == kind)
        for _, rule in () if kind in self._names else self._ruleset.rules():
            reads = rule.mechanics.reads if rule.mechanics else ()
            items = bound_values(rule).get(kind) if kind in " ".join(reads) else None
            if isinstance(items, tuple):
                self._names[kind] = tuple({item.lower(): item for item in items}.values())
        if kind not in self._names:
            hint = did_you_mean(kind, [*KINDS, *sorted(self.groups)])
            raise PatternError(f'uses "{kind}", which is no kind or group. {hint}'.strip())
        if slot.repeated or not slot.name:
            raise PatternError(f'uses the names "{kind}", which only {{NAME:{kind}}} can take')

    def _reading(self, group: str, text: str) -> tuple[Parsed | None, str]:
        known = self._read.get((group, text))
        if known is None:
            if len(text) > LINE_LIMIT:
                return None, f"It is longer than {LINE_LIMIT:,} characters."
            if len(self._read) >= _CACHE_LIMIT:
                self._read.clear()
            known = self._read[group, text] = self._match(code_name(group), text)
        return known

    def _match(self, group: str, text: str) -> tuple[Parsed | None, str]:
        try:
            readings = Matcher(text, self.grammar).readings(group)
        except PatternError as error:
            return None, f"A pattern {error}."
        if len(readings) > 1:
            from nomictool.mechanics.unread import ambiguous

            return None, ambiguous(readings[0], readings[1])
        return (_as_data(readings[0]) if readings else None), ""


@lru_cache(maxsize=8)
def _compiled(
    patterns: tuple[tuple[str, str, str], ...], names: tuple[tuple[str, tuple[str, ...]], ...]
) -> tuple[Grammar, dict[tuple[str, str], tuple[Parsed | None, str]]]:
    """Versions with the same phrases share them, and what has been read with them."""
    groups: dict[str, list[Named]] = {}
    for group, source, name in patterns:
        pattern = compile_pattern(source)
        pattern = pattern[:-1] if pattern[-1] == "." and len(pattern) > 1 else pattern
        groups.setdefault(group, []).append((pattern, name))
    return Grammar(groups, dict(names)), {}


def unread_lines(ruleset: Ruleset) -> list[Problem]:
    """The lines of the catalogue that a group of phrases should read, and does not."""
    phrasebook = Phrasebook(ruleset)
    return [
        Problem.at(
            entry.origin,
            f'{entry.kind} "{entry.name}": no phrase reads "{line["text"][:200]}"',
            phrasebook.why_unread(group, line["text"]),
            remedy="Reword it, or add a phrase to a rule. Until then, using it cannot be judged. "
            f"For the wordings that the rules know: {SEE_WORDINGS}",
        )
        for entry in ruleset.catalogue
        for name in entry.properties
        if (group := code_name(f"{entry.kind}.{name}")) in phrasebook.groups
        for line in phrasebook.lines(entry, name)
        if line["phrase"] == UNREAD
    ]


def _declared(ruleset: Ruleset) -> Iterator[tuple[str, Rule, str, str, str]]:
    for ref, rule in ruleset.rules():
        for group, patterns in rule.mechanics.phrases.items() if rule.mechanics else ():
            for source, name in patterns.items():
                yield ref, rule, code_name(group), source, name


def property_text(entry: Entry, property: str) -> str:
    wanted = code_name(property)
    return next((text for name, text in entry.properties.items() if code_name(name) == wanted), "")


@lru_cache(maxsize=1024)
def code_name(name: str) -> str:
    """A group's or property's name as mechanics spell it."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _as_data(value: object) -> Any:
    if isinstance(value, Phrase):
        values = {name: _as_data(item) for name, item in value.values}
        return MappingProxyType({"phrase": value.name, "text": value.text, **values})
    return tuple(map(_as_data, value)) if isinstance(value, tuple) else value
