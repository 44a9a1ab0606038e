"""The values that a rule's `reads` take from its prose."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from types import MappingProxyType
from typing import Any, NamedTuple, cast

from nomictool.mechanics.matching import Found, Matcher
from nomictool.mechanics.patterns import KINDS, PatternError, compile_pattern, slots
from nomictool.mechanics.phrases import Phrasebook
from nomictool.mechanics.tokens import Prose
from nomictool.problems import Problem
from nomictool.rulebook.model import Bound, Rule, Ruleset

_MARKED = re.compile(
    r"(?<![\w*`'])(?P<mark>\*{1,3}|_{1,3}|`{1,2}|'{2,5})(?![\s*_`'])"
    r"(?P<words>(?:[^\n]|\n(?!\n)){1,300}?)(?<!\s)(?P=mark)(?![\w*`])"
    r"|(?<!\[)\[(?P<label>[^][]{1,300})\]\([^()\s]{1,500}\)"
)

_WHOLE = re.compile(r"\{(?P<name>\w+):whole (?P<group>\w[\w -]*)\}")  # the text, for a group


class Binding(NamedTuple):
    """What some patterns make of a text."""

    prose: Prose
    values: Mapping[str, Bound]
    found: tuple[Found, ...]  # where the values stand, in order
    names: tuple[str, ...]  # all that the patterns name, bound or not
    faults: tuple[tuple[str, str, tuple[str, ...]], ...]  # pattern, what is wrong, its names


def bound_values(rule: Rule, known: dict[str, Any] | None = None) -> Mapping[str, Bound]:
    """One that the prose no longer gives is as it last was. `known` remembers them, as JSON."""
    if not rule.mechanics or not (reads := rule.mechanics.reads):
        return {}
    known = {} if known is None else known
    if (key := sha256(ascii([rule.text, reads]).encode()).hexdigest()) not in known:
        known[key] = dict(bind(rule.text, reads).values)
    return {**rule.mechanics.kept, **known[key]}


def unread_by_group(rule: Rule, ruleset: Ruleset) -> dict[str, str] | None:
    """Why each `whole` pattern's group does not read the text. None if the rule has no such one."""
    wholes = [*filter(None, map(_WHOLE.fullmatch, rule.mechanics.reads if rule.mechanics else ()))]
    if not wholes:
        return None
    book, text = Phrasebook(ruleset), _unmarked(rule.text)
    return {
        whole[0]: book.why_unread(whole["group"], text)
        for whole in wholes
        if not book.parse(whole["group"], text)
    }


@lru_cache(maxsize=1024)
def bind(text: str, reads: tuple[str, ...]) -> Binding:
    """The words as players see them, unless the patterns spell out their marks."""
    seen = _bind(shown := _unmarked(text), reads)
    if (
        seen.faults
        and shown != text
        and len((typed := _bind(text, reads)).faults) < len(seen.faults)
    ):
        return typed
    return seen


def _unmarked(text: str) -> str:
    """With spaces for the marks of emphasis, code and links, so that each word keeps its place."""

    def blanked(found: re.Match[str]) -> str:
        start, end = found.span("words" if found["words"] else "label")
        return (
            " " * (start - found.start()) + _unmarked(text[start:end]) + " " * (found.end() - end)
        )

    return _MARKED.sub(blanked, text)


def _bind(text: str, reads: tuple[str, ...]) -> Binding:
    """A name is bound only if every match of every pattern gives it the same value."""
    matcher = Matcher(text)
    names: dict[str, tuple[str, ...]] = {}
    places: dict[str, list[Found]] = {}
    faults: dict[str, str] = {}
    values: dict[str, Bound] = {}
    for source in reads:
        if whole := _WHOLE.fullmatch(source):
            names[source], values[whole["name"]] = (whole["name"],), text
            continue
        try:
            pattern = compile_pattern(source)
            names[source] = tuple(dict.fromkeys(slot.name for slot in slots(pattern)))
            if not names[source]:
                raise PatternError("binds no name")
            if unknown := [slot.kind for slot in slots(pattern) if slot.kind not in KINDS]:
                raise PatternError(f'has the kind "{unknown[0]}", not one of {", ".join(KINDS)}')
            matches = matcher.search(pattern)
            if not matches:
                raise PatternError("does not match the text")
        except PatternError as error:
            faults[source] = str(error)
            continue
        for found in sorted(matches, key=_position):
            places.setdefault(found.name, []).append(found)
    for name, finds in places.items():
        rival = next((f for f in finds if _folded(f.value) != _folded(finds[0].value)), None)
        if rival is None:
            values[name] = cast(Bound, finds[0].value)
            continue
        one, other = (matcher.prose.typed(f.start, f.end)[:60] for f in (finds[0], rival))
        source = next(source for source in names if name in names[source])
        faults[source] = f'is ambiguous: {name} could be "{one}" or "{other}"'
    return Binding(
        matcher.prose,
        MappingProxyType(values),
        tuple(sorted({found for name in values for found in places.get(name, ())}, key=_position)),
        tuple(dict.fromkeys(name for group in names.values() for name in group)),
        tuple((source, fault, names.get(source, ())) for source, fault in faults.items()),
    )


def pattern_problems(ruleset: Ruleset) -> list[Problem]:
    """The reads that are malformed, ambiguous or unmatched, and the malformed phrases."""
    problems = []
    for ref, rule in ruleset.rules():
        if not rule.mechanics or not rule.mechanics.reads:
            continue
        binding, values = bind(rule.text, rule.mechanics.reads), bound_values(rule)
        for source, fault, names in binding.faults:
            detail = [
                f"{name} keeps its last value, {shown_value(values[name])}."
                if name in values
                else f"{name} has no value, so an action that needs it cannot be judged."
                for name in names
                if name not in binding.values
            ]
            message = f'rule {ref}: the pattern "{source[:100]}" {fault}'
            remedy = 'Mend the pattern in the rule\'s "reads".'
            problems.append(Problem.at(rule.origin, message, *detail, remedy=remedy))
        for source, why in (unread_by_group(rule, ruleset) or {}).items():
            message = f'rule {ref}: the phrases of "{source}" do not read its text'
            remedy = "Reword the text, or give the rule a phrase for it with: nomictool enforce"
            problems.append(Problem.at(rule.origin, message, why, remedy=remedy))
    return problems + Phrasebook(ruleset).problems()


def shown_value(value: Bound) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def _position(found: Found) -> tuple[int, int, str]:
    return found.start, found.end, found.name


def _folded(value: object) -> str:
    return repr(value).casefold()
