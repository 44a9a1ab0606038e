"""Reading the catalogue's texts with the phrases that the rules declare."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any

from nomictool.mechanics.grammar import Grammar, Named
from nomictool.mechanics.matching import Matcher, Phrase
from nomictool.mechanics.patterns import (
    KINDS,
    Pattern,
    PatternError,
    always_binds,
    compile_pattern,
    kinds_in,
    slot_meant,
    slots,
)
from nomictool.mechanics.tokens import tokenize
from nomictool.problems import Problem, did_you_mean
from nomictool.rulebook.model import Entry, Ruleset

UNREAD = "unread"
LINE_LIMIT = 2000  # characters
SEE_WORDINGS = "nomictool actions --wordings"
_NAMES = ".name"  # after a kind of the catalogue
_CACHE_LIMIT = 10_000

Parsed = Mapping[str, Any]  # "phrase", "text" and the value of each slot
Readings = dict[tuple[str, str], tuple[Parsed | None, str]]  # by group and text, or why none


class Phrasebook:
    """The phrases of all the rules in force. Rules may add to each other's groups."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._declared = [
            (ref, code_name(group), source, name)
            for ref, rule in ruleset.rules()
            for group, patterns in (rule.mechanics.phrases if rule.mechanics else {}).items()
            for source, name in patterns.items()
        ]
        self.groups = frozenset(row[1] for row in self._declared)
        self.names = frozenset(row[3] for row in self._declared)
        self.owner = lru_cache(maxsize=_CACHE_LIMIT)(self._owner)

    @cached_property
    def usable(self) -> list[tuple[str, str, str, str]]:
        """Each one's rule, group, pattern and name."""
        return [row for row in self._declared if not self._fault(*row[1:])]

    @property
    def grammar(self) -> Grammar:
        return self._compiled[0]

    @cached_property
    def _compiled(self) -> tuple[Grammar, Readings]:
        return _compiled(tuple(row[1:] for row in self.usable), tuple(self._names.items()))

    @cached_property
    def _names(self) -> dict[str, tuple[str, ...]]:
        """Those of each kind of the catalogue, and the items of each list that a rule reads."""
        from nomictool.mechanics.reads import bound_values

        wanted = kinds_in(" ".join(row[2] for row in self._declared)) - self.groups
        names = {
            kind: tuple({item.lower(): item for item in items}.values())
            for _, rule in reversed([*self._ruleset.rules()])  # the first to read a list gives it
            if (m := rule.mechanics) and (m.kept or any(kind in str(m.reads) for kind in wanted))
            for kind, items in bound_values(rule).items()
            if kind in wanted and isinstance(items, tuple)
        }
        entries = self._ruleset.catalogue
        for kind in sorted(kind for kind in wanted if kind.endswith(_NAMES)):
            names[kind] = tuple(e.name for e in entries if code_name(e.kind) + _NAMES == kind)
        return names

    @cached_property
    def fingerprint(self) -> str:
        """Of all that a reading depends on, besides its text."""
        return hashlib.sha256(ascii([self._declared, self._names]).encode()).hexdigest()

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

    def _owner(self, name: str) -> str | None:
        """The ref of the rule that declares the phrase of this name."""
        rows = (row for row in self._declared if row[3] == name)
        return next((row[0] for row in rows if not self._fault(*row[1:])), None)

    def why_unread(self, group: str, text: str) -> str:
        """A sentence on why `parse` gave None."""
        from nomictool.mechanics.unread import not_understood

        return self._reading(group, text)[1] or not_understood(self.grammar, code_name(group), text)

    def problems(self) -> list[Problem]:
        """The patterns that cannot be used."""
        rules = dict(self._ruleset.rules())
        return [
            Problem.at(
                rules[ref].origin,
                f'rule {ref}: the pattern "{source[:100]}" {fault}',
                remedy='Mend the pattern in the rule\'s "phrases".',
            )
            for ref, group, source, name in self._declared
            if (fault := self._fault(group, source, name))
        ]

    def _fault(self, group: str, source: str, name: str) -> str:
        try:
            self._check(group, compile_pattern(source), name)
        except PatternError as error:
            return str(error)
        return ""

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
            if (kind := slot.kind) in KINDS or kind in self.groups:
                continue
            if kind not in self._names:
                hint = did_you_mean(kind, [*KINDS, *sorted(self.groups)])
                raise PatternError(f'uses "{kind}", which is no kind or group. {hint}'.strip())
            if slot.repeated or not slot.name:
                raise PatternError(f'uses the names "{kind}", which only {{NAME:{kind}}} can take')

    def _reading(self, group: str, text: str) -> tuple[Parsed | None, str]:
        read = self._compiled[1]
        if (known := read.get((group, text))) is None:
            if len(text) > LINE_LIMIT:
                return None, f"It is longer than {LINE_LIMIT:,} characters."
            if len(read) >= _CACHE_LIMIT:
                read.clear()
            known = read[group, text] = self._match(code_name(group), text)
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
) -> tuple[Grammar, Readings]:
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
