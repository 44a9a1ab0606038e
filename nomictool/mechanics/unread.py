"""Why a text has no reading, or two."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from contextlib import suppress

from nomictool.mechanics.grammar import Grammar
from nomictool.mechanics.matching import Matcher, Phrase
from nomictool.mechanics.patterns import PatternError

_LONGEST = 300  # characters of a reading


def not_understood(grammar: Grammar, group: str, text: str) -> str:
    """The text, with marks around the words at which every reading stopped."""
    matcher = Matcher(text, grammar)
    matcher.wanted = {}
    with suppress(PatternError):
        matcher.readings(group)
    prose, stop = matcher.prose, matcher.furthest
    if stop >= prose.size - (prose.word(prose.size - 1) == "."):
        return "It ends where more words are needed."
    known = grammar.vocabulary(group)
    counted = {at for start, (end, _) in matcher.numbers.items() for at in range(start, end)}
    strange = [
        at
        for at in range(stop, prose.size)
        if prose.words[at][0].isalnum() and prose.words[at] not in known and at not in counted
    ]
    marked, done = "", 0
    for first, last in _spans(matcher, stop, strange):
        start, end = prose.tokens[first].start, prose.tokens[last].end
        marked, done = f"{marked}{text[done:start]}«{text[start:end]}»", end
    told = f"Not understood: {marked}{text[done:]}"
    word = prose.words[stop]  # only a slip of spelling gets a hint
    wanted = matcher.wanted.get(stop, ()) if stop in strange else ()
    alike = sorted(w for w in wanted if w[0] == word[0] and abs(len(w) - len(word)) <= 1)
    for near in difflib.get_close_matches(word, alike, 1, 0.82):
        told += f'{"" if told.endswith(".") else "."} Did you mean "{near}"?'
    return told


def _spans(matcher: Matcher, stop: int, strange: list[int]) -> Iterator[tuple[int, int]]:
    """In each clause, from its first strange word to its last. The first opens at the stop."""
    prose, first = matcher.prose, stop
    while prose.within_word(first):
        first -= 1
    for end in range(stop + 1, prose.size + 1):
        if end == prose.size or (prose.words[end] in ",;:.!?" and not prose.within_word(end)):
            inside = [at for at in strange if first <= at < end]
            if first <= stop:
                yield first, inside[-1] if inside else end - 1
            elif inside:
                yield inside[0], inside[-1]
            first = end


def ambiguous(one: object, other: object) -> str:
    """Where the words group differently, that is shown; otherwise, the phrases' names."""
    readings = [_grouped(one), _grouped(other)]
    if readings[0] == readings[1]:
        readings = [_named(one), _named(other)]
    return f"It is ambiguous: {readings[0][:_LONGEST]}, or {readings[1][:_LONGEST]}."


def _grouped(value: object) -> str:
    if not isinstance(value, Phrase):
        return " ".join(map(_grouped, value)) if isinstance(value, tuple) else str(value)
    shown, rest = "", value.text
    for _, item in value.values:
        for inner in item if type(item) is tuple else ():
            if isinstance(inner, Phrase):
                before, found, rest = rest.partition(inner.text)
                shown += f"{before}[{_grouped(inner)}]" if found else before
    return shown + rest


def _named(value: object) -> str:
    if isinstance(value, Phrase):
        return f"{value.name}({', '.join(_named(item) for _, item in value.values)})"
    return ", ".join(map(_named, value)) if isinstance(value, tuple) else str(value)
