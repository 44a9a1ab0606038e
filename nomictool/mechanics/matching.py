"""Matching patterns against prose.

Every way of matching is followed at once, so that a second reading is seen and never lost to the
first. Patterns are untrusted, so the work is counted.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nomictool.mechanics.grammar import Grammar
from nomictool.mechanics.patterns import (
    KINDS,
    Choice,
    Gap,
    Part,
    Pattern,
    PatternError,
    Slot,
    Verb,
    slot_meant,
)
from nomictool.mechanics.tokens import ARTICLES, Prose, find_numbers, inline_lists, lines_list

STEP_LIMIT = 200_000  # for the reads of one rule, or for one line of phrases
NESTING_LIMIT = 12
STRICT_NESTING_LIMIT = 30

_SEPARATORS = [
    (*mark, *words)
    for mark in ((), (",",), (";",), (".",))
    for words in ((), ("and",), ("then",), ("and", "then"))
]


class Found(NamedTuple):
    """What one slot took."""

    name: str
    value: object  # a bound value, a Phrase or a tuple of phrases
    start: int
    end: int


class Phrase(NamedTuple):
    name: str
    text: str
    values: tuple[tuple[str, object], ...]


class Reading(NamedTuple):
    """One way of matching so far."""

    end: int
    found: tuple[Found, ...] = ()
    loose: int = 0  # tokens that no pattern spelt out
    phrases: int = 0


class Matcher:
    def __init__(self, text: str, grammar: Grammar | None = None) -> None:
        self.prose = Prose(text)
        self.grammar = grammar or Grammar()
        self.numbers = find_numbers(self.prose)
        self.articles = True  # whether "a", "an" and "no" count as numbers
        self.furthest = 0  # the position that some reading has come to
        self.wanted: dict[int, set[str]] | None = None  # if kept: the words tried at each position
        self._steps = 0
        self._strict = self._third = False
        self._groups: dict[tuple[str, int, bool, bool], list[Reading]] = {}
        self._open: list[tuple[str, int]] = []

    def search(self, pattern: Pattern) -> set[Found]:
        """What the slots take in every match, anywhere. Articles are a last resort."""
        prose, first, last = self.prose, pattern[0], pattern[-1]
        places: Iterable[int] = range(prose.size)
        if isinstance(first, str):
            places = (at for at in places if prose.words[at] == first)
        elif _is_open_ended(first):
            places = (at for at in places if prose.newlines(at) > 1 or prose.word(at - 1) in ".!?:")
        starts = [Reading(at) for at in places if not prose.within_word(at)]
        for self.articles in (False, True):
            readings = [r for r in self._sequence(pattern, starts) if not prose.within_word(r.end)]
            if _is_open_ended(last):  # it takes all that it can
                longest = {r.found[-1].start: r.end for r in sorted(readings, key=lambda r: r.end)}
                readings = [r for r in readings if r.end == longest[r.found[-1].start]]
            if readings:
                break
        return {found for reading in readings for found in reading.found}

    def parse(self, group: str) -> list[Phrase]:
        """The closest readings of the whole text as a phrase of the group."""
        return [value for value in self.readings(group) if isinstance(value, Phrase)]

    def readings(self, group: str) -> list[object]:
        """The same, with what the patterns that stand for one of their slots give."""
        self._strict, size = self.grammar.is_strict(group), self.prose.size
        ends = (size, size - 1) if self.prose.word(size - 1) == "." else (size,)
        whole = _closest(r._replace(end=size) for r in self._group(group, 0) if r.end in ends)
        values = [reading.found[0].value for reading in whole]
        return list(
            {(v.name, v.values) if isinstance(v, Phrase) else v: v for v in values}.values()
        )

    def _spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > STEP_LIMIT:
            raise PatternError(f"takes more than {STEP_LIMIT:,} steps to match")

    def _sequence(
        self, pattern: Pattern, readings: list[Reading], then: Pattern = ()
    ) -> list[Reading]:
        for index, part in enumerate(pattern):
            if not readings:
                break
            self._spend(len(readings))
            if isinstance(part, Verb):
                part = part.third if self._third else part.plain
            if isinstance(part, str):
                readings = [Reading(r.end + 1, *r[1:]) for r in readings if self._is(part, r)]
                continue
            rest = (*pattern[index + 1 : index + 2], *then)[:1]
            if isinstance(part, Choice):
                each = (self._sequence(option, readings, rest) for option in part.options)
                readings = [r for option in each for r in option]
            else:
                readings = [new for r in readings for new in self._extended(r, part, rest)]
            if len(readings) > 1:
                readings = list(dict.fromkeys(readings))
        return readings

    def _is(self, word: str, reading: Reading) -> bool:
        seen = self.prose.word(reading.end)
        if self.wanted is not None:
            self.wanted.setdefault(reading.end, set()).add(word)
            self.furthest = max(self.furthest, reading.end + (seen == word))
        if seen == word:
            return True
        last = reading.found[-1] if reading.found else None
        counted = last and last.end == reading.end and isinstance(last.value, int)
        return bool(counted) and same_noun(seen, word)

    def _extended(self, reading: Reading, part: Slot | Gap, rest: Pattern) -> Iterator[Reading]:
        start, found, loose, phrases = reading
        if isinstance(part, Gap):
            if not self.prose.within_word(start):
                self._spend(self.prose.size - start)
                for end in range(start, self.prose.size + 1):
                    if not self.prose.within_word(end):
                        yield Reading(end, found, loose + end - start, phrases)
        elif part.kind in KINDS:
            for end, value in self._values(part, start, rest):
                self._spend(1 + (end - start) // 4)
                taken = 0 if part.kind == "number" else end - start
                slot = Found(part.name, value, start, end)
                yield Reading(end, (*found, slot), loose + taken, phrases)
        elif part.kind in self.grammar.names:
            for end, name in self._names(part.kind, start):
                yield Reading(end, (*found, Found(part.name, name, start, end)), loose, phrases)
        else:
            for inner in self._inner(part, start):
                self._spend()
                new = inner.found
                if part.name:
                    value = self._listed(new) if part.repeated else new[0].value
                    new = (Found(part.name, value, start, inner.end),)
                elif found and not {f.name for f in found}.isdisjoint(f.name for f in new):
                    continue
                nested = bool(part.name or inner.phrases) if self._strict else inner.phrases
                yield Reading(inner.end, found + new, loose + inner.loose, phrases + nested)

    def _inner(self, slot: Slot, start: int) -> list[Reading]:
        before, self._third = self._third, self._third or slot.third
        if slot.joint:
            readings = list(self._joined(slot.kind, slot.joint, start))
        elif slot.repeated:
            readings = list(self._run(slot.kind, start))
        else:
            readings = self._group(slot.kind, start, inline=not slot.name)
        self._third = before
        return readings

    def _listed(self, found: tuple[Found, ...]) -> tuple[object, ...]:
        """A phrase that stands for a list gives its items."""
        lists = (f.value if type(f.value) is tuple else (f.value,) for f in found)
        return tuple(item for items in lists for item in items)

    def _names(self, kind: str, start: int) -> Iterator[tuple[int, str]]:
        """The names that stand here. One may be in the plural, unless that is a name too."""
        spellings, found = self.grammar.spellings(kind), []
        self._spend(1 + len(spellings) // 20)
        for words, name in spellings:
            seen = self.prose.words[start : (end := start + len(words))]
            whole = end <= self.prose.size and not self.prose.within_word(end)
            if whole and seen[:-1] == words[:-1] and same_noun(seen[-1], words[-1]):
                found.append((end, name, seen == words))
        exact = {end for end, _, same in found if same}
        return ((end, name) for end, name, same in found if same or end not in exact)

    def _values(self, slot: Slot, start: int, rest: Pattern) -> Iterator[tuple[int, object]]:
        prose = self.prose
        if slot.kind == "number":
            if start in self.numbers:
                yield self.numbers[start]
            elif self.articles and prose.word(start) in ARTICLES and _opens_with_word(rest):
                yield start + 1, ARTICLES[prose.words[start]]
        elif prose.within_word(start) and not slot.joined_before:
            return
        elif slot.kind == "list":
            lines = lines_list(prose, start)
            yield from [lines] if lines else inline_lists(prose, start)
        elif slot.kind == "text" or prose.word(start).isalnum():
            for end in range(start + 1, prose.size + 1):
                inside = prose.within_word(end)
                if prose.words[end - 1] in ",;:.!?" and not inside:
                    return
                if slot.joined_after or not inside:
                    yield end, prose.typed(start, end)
                if not inside and (slot.kind == "word" or prose.ends_sentence(end)):
                    return

    def _group(self, group: str, start: int, inline: bool = False) -> list[Reading]:
        """The phrases of a group that start here, each as the one find of a reading.

        If `inline`, a reading has instead the finds of the pattern's own slots.
        """
        key = group, start, self._third, inline
        if key in self._groups:
            return self._groups[key]
        if (group, start) in self._open:
            raise PatternError(f'has the group "{group}" begin with itself')
        if len(self._open) >= (limit := STRICT_NESTING_LIMIT if self._strict else NESTING_LIMIT):
            raise PatternError(f"nests phrases more than {limit} deep")
        self._open.append((group, start))
        readings = []
        for pattern, name in self._patterns(group, start):
            for end, found, loose, phrases in self._sequence(pattern, [Reading(start)]):
                if end > start:
                    self._spend(1 + (end - start) // 4)
                    if not inline:
                        found = (Found("", self._value(name, found, start, end), start, end),)
                    # Read strictly, all that counts is whether a phrase has others within it.
                    phrases = min(phrases, 1) if self._strict else phrases + (not inline)
                    readings.append(Reading(end, found, loose, phrases))
        self._open.pop()
        self._groups[key] = _closest(readings) if len(readings) > 1 else readings
        return self._groups[key]

    def _patterns(self, group: str, start: int) -> Iterable[tuple[Pattern, str]]:
        if self.wanted is not None:
            return self.grammar.groups.get(group, ())
        word = self.prose.word(start)
        return self.grammar.opening_with(group, word, start in self.numbers or word in ARTICLES)

    def _value(self, name: str, found: tuple[Found, ...], start: int, end: int) -> object:
        values = tuple((slot.name, slot.value) for slot in found)
        if slot := slot_meant(name):
            return dict(values)[slot]
        return Phrase(name, self.prose.typed(start, end), values)

    def _joined(self, group: str, joint: str, start: int) -> Iterator[Reading]:
        """Phrases of a group, parted by the joint's words, for as long as another follows."""
        waiting = [r._replace(phrases=0) for r in self._group(group, start)]
        while waiting:
            end = min(reading.end for reading in waiting)
            done = _closest(reading for reading in waiting if reading.end == end)
            waiting = [reading for reading in waiting if reading.end > end]
            places = dict.fromkeys(r.end for r in self._group(joint, end, inline=True))
            following = [reading for at in places for reading in self._group(group, at)]
            self._spend(len(waiting) + len(following) * sum(len(r.found) for r in done))
            waiting += [
                Reading(b.end, a.found + b.found, a.loose + b.loose)
                for a in done
                for b in following
            ]
            if not following:
                yield from done

    def _run(self, group: str, start: int) -> Iterator[Reading]:
        """One or more phrases of a group."""
        waiting = list(self._group(group, start))
        while waiting:
            end = min(reading.end for reading in waiting)
            done = _closest(reading for reading in waiting if reading.end == end)
            waiting = [reading for reading in waiting if reading.end > end]
            yield from done
            for separator in _SEPARATORS:
                at = end + len(separator)
                if tuple(self.prose.words[end:at]) == separator and not self.prose.within_word(at):
                    following = self._group(group, at)
                    self._spend(len(waiting) + len(following) * sum(len(r.found) for r in done))
                    waiting += [
                        Reading(b.end, a.found + b.found, a.loose + b.loose, a.phrases + b.phrases)
                        for a in done
                        for b in following
                    ]


def same_noun(one: str, other: str) -> bool:
    """Whether two words differ at most as a singular and its plural do."""
    short, long = sorted((one, other), key=len)
    plurals = (short + "s", short + "es", short.removesuffix("y") + "ies")
    return one == other or (len(short) > 1 and long in plurals)


def _closest(readings: Iterable[Reading]) -> list[Reading]:
    """For each end, the readings that spell out most, in the fewest phrases. Two show a tie."""
    best: dict[int, list[Reading]] = {}
    for reading in sorted(readings, key=lambda r: (r.loose, r.phrases)):
        kept = best.setdefault(reading.end, [])
        if not kept or (len(kept) < 2 and kept[0][2:] == reading[2:] and _differ(kept[0], reading)):
            kept.append(reading)
    return [reading for kept in best.values() for reading in kept]


def _differ(one: Reading, other: Reading) -> bool:
    return [found[:2] for found in one.found] != [found[:2] for found in other.found]


def _is_open_ended(part: Part) -> bool:
    return isinstance(part, Slot) and part.kind in ("text", "list")


def _opens_with_word(pattern: Pattern) -> bool:
    first = pattern[0] if pattern else None
    if isinstance(first, Choice):
        return all(map(_opens_with_word, first.options))
    return isinstance(first, Verb) or (isinstance(first, str) and first.isalpha())
