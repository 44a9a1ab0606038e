"""Matching patterns against prose.

Every way of matching is followed at once, so that a second reading is seen and never lost to the
first. Patterns are untrusted, so the work is counted.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from nomictool.mechanics.lists import inline_lists, lines_list
from nomictool.mechanics.numbers import ARTICLES, find_numbers
from nomictool.mechanics.patterns import KINDS, Choice, Gap, Part, Pattern, PatternError, Slot
from nomictool.mechanics.tokens import Prose

STEP_LIMIT = 200_000  # for the reads of one rule, or for one line of phrases
NESTING_LIMIT = 12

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


Grammar = Mapping[str, Sequence[tuple[Pattern, str]]]


class Matcher:
    def __init__(self, text: str, grammar: Grammar | None = None) -> None:
        self.prose = Prose(text)
        self.grammar = grammar or {}
        self.numbers = find_numbers(self.prose)
        self.articles = True  # whether "a", "an" and "no" count as numbers
        self._steps = 0
        self._groups: dict[tuple[str, int], list[Reading]] = {}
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
        size = self.prose.size
        ends = (size, size - 1) if self.prose.word(size - 1) == "." else (size,)
        whole = _closest(r._replace(end=size) for r in self._group(group, 0) if r.end in ends)
        phrases = [value for r in whole if isinstance(value := r.found[0].value, Phrase)]
        return list({(phrase.name, phrase.values): phrase for phrase in phrases}.values())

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
            rest = (*pattern[index + 1 : index + 2], *then)[:1]
            if isinstance(part, str):
                readings = [r._replace(end=r.end + 1) for r in readings if self._is(part, r)]
            elif isinstance(part, Choice):
                each = (self._sequence(option, readings, rest) for option in part.options)
                readings = list(dict.fromkeys(r for option in each for r in option))
            else:
                longer = (new for r in readings for new in self._extended(r, part, rest))
                readings = list(dict.fromkeys(longer))
        return readings

    def _is(self, word: str, reading: Reading) -> bool:
        seen = self.prose.word(reading.end)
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
        else:
            for inner in (self._run if part.repeated else self._group)(part.kind, start):
                self._spend()
                values = tuple(item.value for item in inner.found)
                slot = Found(part.name, values if part.repeated else values[0], start, inner.end)
                yield Reading(
                    inner.end, (*found, slot), loose + inner.loose, phrases + inner.phrases
                )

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

    def _group(self, group: str, start: int) -> list[Reading]:
        """The phrases of a group that start here, each as the one find of a reading."""
        key = group, start
        if key in self._groups:
            return self._groups[key]
        if key in self._open:
            raise PatternError(f'has the group "{group}" begin with itself')
        if len(self._open) >= NESTING_LIMIT:
            raise PatternError(f"nests phrases more than {NESTING_LIMIT} deep")
        self._open.append(key)
        readings = []
        for pattern, name in self.grammar.get(group, ()):
            for end, found, loose, phrases in self._sequence(pattern, [Reading(start)]):
                if end > start:
                    self._spend(1 + (end - start) // 4)
                    values = tuple((slot.name, slot.value) for slot in found)
                    phrase = Phrase(name, self.prose.typed(start, end), values)
                    readings.append(
                        Reading(end, (Found("", phrase, start, end),), loose, phrases + 1)
                    )
        self._open.pop()
        self._groups[key] = _closest(readings)
        return self._groups[key]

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
    for reading in sorted(dict.fromkeys(readings), key=lambda r: (r.loose, r.phrases)):
        kept = best.setdefault(reading.end, [])
        if not kept or (len(kept) < 2 and kept[0][2:] == reading[2:]):
            kept.append(reading)
    return [reading for kept in best.values() for reading in kept]


def _is_open_ended(part: Part) -> bool:
    return isinstance(part, Slot) and part.kind in ("text", "list")


def _opens_with_word(pattern: Pattern) -> bool:
    first = pattern[0] if pattern else None
    if isinstance(first, Choice):
        return all(map(_opens_with_word, first.options))
    return isinstance(first, str) and first.isalpha()
