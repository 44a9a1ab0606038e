"""Reading the catalogue's texts with the phrases that the rules declare."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from nomictool.mechanics.matching import Matcher, Phrase
from nomictool.mechanics.patterns import KINDS, Pattern, PatternError, compile_pattern, slots
from nomictool.mechanics.tokens import tokenize
from nomictool.problems import Problem, did_you_mean
from nomictool.rulebook.model import Entry, Rule, Ruleset

UNREAD = "unread"
LINE_LIMIT = 2000  # characters
_CACHE_LIMIT = 10_000

Parsed = Mapping[str, Any]  # "phrase", "text" and the value of each slot


class Phrasebook:
    """The phrases of all the rules in force. Rules may add to each other's groups."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._grammar: dict[str, list[tuple[Pattern, str]]] = {}
        self._sources: dict[str, list[str]] = {}
        self._owners: dict[str, str] = {}
        self._read: dict[tuple[str, str], tuple[Parsed | None, str]] = {}
        self._faults: list[tuple[str, Rule, str, str]] = []
        declared = list(_declared(ruleset))
        self.groups = frozenset(group for _, _, group, _, _ in declared)
        for ref, rule, group, source, name in declared:
            try:
                pattern = self._compiled(source, name)
            except PatternError as error:
                self._faults.append((ref, rule, source, str(error)))
                continue
            self._grammar.setdefault(group, []).append((pattern, name))
            self._sources.setdefault(group, []).append(source)
            self._owners.setdefault(name, ref)

    def parse(self, group: str, text: str) -> Parsed | None:
        """The text as a phrase of the group, or None if it has no reading or more than one."""
        return self._reading(group, text)[0]

    def lines(self, entry: Entry, property: str) -> tuple[Parsed, ...]:
        """A phrase for each line of the property that holds more than a comment."""
        group = code_name(f"{entry.kind}.{property}")
        texts = (
            text
            for name, text in entry.properties.items()
            if code_name(name) == code_name(property)
        )
        return tuple(
            self.parse(group, line) or MappingProxyType({"phrase": UNREAD, "text": line})
            for line in map(str.strip, next(texts, "").split("\n"))
            if tokenize(line)
        )

    def owner(self, name: str) -> str | None:
        """The ref of the rule that declares the phrase of this name."""
        return self._owners.get(name)

    def nearest(self, group: str, text: str) -> str | None:
        """The pattern, in the group or one that it uses, most like the part that is unread."""
        groups = self._reached(code_name(group))
        clauses = [clause.strip() for clause in re.split("[,;:]", text[:300])]
        unread = [c for c in clauses if c and not any(self.parse(g, c) for g in groups)]
        sources = [source for g in groups for source in self._sources.get(g, ())]
        outlines = {source: _outline(source) for source in sources}
        # A clause such as "If in a harbour" is no phrase itself, but part of one.
        unread = [c for c in unread if not any(_is_part(c, source) for source in sources)]
        wanted = _outline(unread[0] if unread else text[:300])
        return max(
            sources,
            key=lambda source: difflib.SequenceMatcher(None, wanted, outlines[source]).ratio(),
            default=None,
        )

    def why_unread(self, group: str, text: str) -> str:
        """A sentence on why `parse` gave None."""
        if reason := self._reading(group, text)[1]:
            return reason
        nearest = self.nearest(group, text)
        return f'The nearest phrase is "{nearest}".' if nearest else ""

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

    def _compiled(self, source: str, name: str) -> Pattern:
        pattern = compile_pattern(source)
        if name == UNREAD:
            raise PatternError(f'is named "{UNREAD}", which stands for a line that nothing matches')
        for slot in slots(pattern):
            if slot.name in ("phrase", "text"):
                raise PatternError(f'binds "{slot.name}", a name that every phrase has already')
            if slot.kind not in KINDS and slot.kind not in self.groups:
                hint = did_you_mean(slot.kind, [*KINDS, *sorted(self.groups)])
                raise PatternError(f'uses "{slot.kind}", which is no kind or group. {hint}'.strip())
        return pattern[:-1] if pattern[-1] == "." and len(pattern) > 1 else pattern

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
            phrases = Matcher(text, self._grammar).parse(group)
        except PatternError as error:
            return None, f"A pattern {error}."
        if len(phrases) > 1:
            return None, f"It is ambiguous: {_sketch(phrases[0])}, or {_sketch(phrases[1])}."
        return (_as_data(phrases[0]) if phrases else None), ""

    def _reached(self, group: str) -> list[str]:
        groups = [group]
        for reached in groups:
            for pattern, _ in self._grammar.get(reached, ()):
                kinds = dict.fromkeys(slot.kind for slot in slots(pattern))
                groups += [kind for kind in kinds if kind in self.groups and kind not in groups]
        return groups


def unread_lines(ruleset: Ruleset) -> list[Problem]:
    """The lines of the catalogue that a group of phrases should read, and does not."""
    phrasebook = Phrasebook(ruleset)
    return [
        Problem.at(
            entry.origin,
            f'{entry.kind} "{entry.name}": no phrase reads "{line["text"][:200]}"',
            phrasebook.why_unread(group, line["text"]),
            remedy="Reword it, or add a phrase to a rule. Until then, using it cannot be judged.",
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


def code_name(name: str) -> str:
    """A group's or property's name as mechanics spell it."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _as_data(value: object) -> Any:
    if isinstance(value, Phrase):
        values = {name: _as_data(item) for name, item in value.values}
        return MappingProxyType({"phrase": value.name, "text": value.text, **values})
    return tuple(map(_as_data, value)) if isinstance(value, tuple) else value


def _sketch(value: object) -> str:
    if isinstance(value, Phrase):
        return f"{value.name}({', '.join(_sketch(item) for _, item in value.values)})"
    return ", ".join(map(_sketch, value)) if isinstance(value, tuple) else str(value)


def _outline(text: str) -> str:
    return re.sub(r"\{[^{}]*\}|[0-9]+", "#", text.lower())


def _is_part(clause: str, source: str) -> bool:
    """Whether the clause matches one of the clauses of a pattern that has several."""
    for part in re.split(r"[,;:](?![^{}]*\})", source)[:-1]:
        try:
            if Matcher(clause, {"": [(compile_pattern(part.lstrip("(")), "")]}).parse(""):
                return True
        except PatternError:
            continue
    return False
