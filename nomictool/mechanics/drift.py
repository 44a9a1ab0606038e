"""Noticing when a rule's prose has moved on from what its mechanics were written for."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nomictool.mechanics.matching import same_noun
from nomictool.mechanics.reads import bind, bound_values, unread_by_group
from nomictool.mechanics.tokens import CONJUNCTIONS, plain_marks
from nomictool.problems import Problem
from nomictool.rulebook.model import Mechanics, Rule, Ruleset

_WORD = re.compile(r"\w+|\S")


class _Value(NamedTuple):
    """A bound value in the outline of a text."""

    name: str
    words: int  # in its longest item, so that a clause cannot slip in as part of a name
    conjunctions: frozenset[str]


def settle(before: Ruleset, after: Ruleset) -> Ruleset:
    """`after`, where a rule stays stale only if more than bound values and wrapping changed."""
    for ref, old, rule, mechanics in _changed(before, after):
        after = after.with_rule(ref, _settled(old, rule, mechanics, after))
    return after


def track(before: Ruleset, after: Ruleset) -> Ruleset:
    """`after`, edited by hand, with the rules marked stale whose prose changed and code did not."""
    for ref, old, rule, mechanics in _changed(before, after):
        if old and old.mechanics and old.mechanics.code != mechanics.code:
            mechanics = replace(mechanics, written_for=None)
        elif old and old.mechanics and old.text != rule.text and not mechanics.stale:
            mechanics = replace(mechanics, written_for=old.text)
        after = after.with_rule(ref, _settled(old, rule, mechanics, after))
    return after


def stale_warnings(ruleset: Ruleset) -> list[Problem]:
    return [
        Problem.at(
            rule.origin,
            f"rule {ref} is stale: its text has changed since its mechanics were written",
            *_differences(rule.mechanics.written_for, rule.text),
            remedy=f'To replace them: nomictool enforce {ref} FILE --why "REASON"\n'
            f"If they still fit: nomictool confirm {ref}",
        )
        for ref, rule in ruleset.rules()
        if rule.mechanics and rule.mechanics.written_for is not None
    ]


def same_but_for_values(old: str, new: str, reads: tuple[str, ...]) -> bool:
    """Whether two texts differ only in bound values, wrapping and the style of quotes."""
    was, now = _outline(old, reads), _outline(new, reads)
    if len(was) != len(now):
        return False
    for before, a, b in zip(["", *was], was, now, strict=False):
        if isinstance(a, _Value) and isinstance(b, _Value):
            joined_alike = len(a.conjunctions | b.conjunctions) < 2 or a[2] == b[2]
            same = a.name == b.name and b.words <= max(a.words, 2) and joined_alike
        elif isinstance(a, str) and isinstance(b, str) and isinstance(before, _Value):
            same = same_noun(a, b)
        else:
            same = a == b
        if not same:
            return False
    return True


def _changed(before: Ruleset, after: Ruleset) -> Iterator[tuple[str, Rule | None, Rule, Mechanics]]:
    """Each changed rule that has mechanics, with what it was, also under a former id."""
    for ref, rule in after.rules():
        book = ref.partition("/")[0]
        refs = [ref, *(f if "/" in f else f"{book}/{f}" for f in reversed(rule.formerly))]
        old = next(filter(None, map(before.rule, refs)), None)
        if rule.mechanics and old != rule:
            yield ref, old, rule, rule.mechanics


def _settled(old: Rule | None, rule: Rule, mechanics: Mechanics, ruleset: Ruleset) -> Rule:
    former, reads = mechanics.written_for, mechanics.reads
    binding = bind(rule.text, reads)
    last = {**(bind(former, reads).values if former else {}), **mechanics.kept}
    last |= bound_values(old) if old else {}
    kept = {n: last[n] for n in binding.names if n in last and n not in binding.values}
    if former is not None and (
        same_but_for_values(former, rule.text, reads) or unread_by_group(rule, ruleset) == {}
    ):
        former = None
    return replace(rule, mechanics=replace(mechanics, written_for=former, kept=kept))


def _outline(text: str, reads: tuple[str, ...]) -> list[str | _Value]:
    """The words of a text, with a marker in place of each bound value."""
    binding = bind(text, reads)
    outline: list[str | _Value] = []
    done = 0
    for name, value, start, end in binding.found:
        first, last = binding.prose.tokens[start].start, binding.prose.tokens[end - 1].end
        if first < done:
            continue
        items = value if isinstance(value, tuple) else (value,)
        joins = binding.prose.words[start:end] if isinstance(value, tuple) else ()
        words = max(len(str(item).split()) for item in items)
        outline += _WORD.findall(plain_marks(text[done:first]))
        outline.append(_Value(name, words, frozenset(CONJUNCTIONS).intersection(joins)))
        done = last
    return [*outline, *_WORD.findall(plain_marks(text[done:]))]


def _differences(old: str, new: str, most: int = 3) -> list[str]:
    was, now = old.split(), new.split()
    lines = []
    for tag, a, b, c, d in difflib.SequenceMatcher(None, was, now).get_opcodes():
        gone, come = _quoted(was[a:b]), _quoted(now[c:d])
        if tag == "replace":
            lines.append(f"{gone} became {come}.")
        elif tag != "equal":
            lines.append(f"{gone} was removed." if tag == "delete" else f"{come} was added.")
    return lines if len(lines) <= most else [*lines[:most], f"And {len(lines) - most} more."]


def _quoted(words: list[str]) -> str:
    return '"' + " ".join(words if len(words) <= 12 else [*words[:8], "...", *words[-3:]]) + '"'
