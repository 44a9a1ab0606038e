"""The grammar's building blocks. A phrase matches at a position and reports facts.

`a + b` is one phrase after another and `a | b` is either. A phrase gives every way in which it
matches, so the order of alternatives matters only between readings of the same length.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from nomictool.reader.source import Post, Unclear
from nomictool.reader.vocabulary import worded

MOST_EFFORT = 200_000  # matches tried in one clause
_LOOSE = "loosely"  # the one fact that outlasts a folding


class Facts(tuple[tuple[str, Any], ...]):
    """What a phrase found: named values, in the order of the text."""

    def all(self, name: str) -> list[Any]:
        return [value for key, value in self if key == name]

    def get(self, name: str, default: Any = None) -> Any:
        return next((value for key, value in self if key == name), default)

    def has(self, name: str) -> bool:
        return any(key == name for key, _ in self)


Found = tuple[tuple[str, Any], ...]
Parse = tuple[int, Found]  # where the phrase ends, and its facts


class Parser:
    def __init__(self, match: Callable[[Post, int], Iterable[Parse]]) -> None:
        self._match = match

    def __call__(self, source: Post, at: int) -> Sequence[Parse]:
        key = (self, at)
        readings: Sequence[Parse] | None = source.parses.get(key)
        if readings is None:
            readings = source.parses[key] = tuple(self._match(source, at))
        source.effort += 1 + len(readings)
        if source.effort > MOST_EFFORT:
            raise Unclear("it is too long or too tangled")
        return readings

    def __add__(self, other: Parser) -> Parser:
        def match(source: Post, at: int) -> list[Parse]:
            readings = []
            for middle, first in self(source, at):
                for end, second in other(source, middle):
                    readings.append((end, first + second))
            return readings

        return Parser(match)

    def __or__(self, other: Parser) -> Parser:
        return either(self, other)

    def gives(self, name: str, make: Callable[[Facts], Any]) -> Parser:
        """Folds the facts into one. A reading for which `make` returns None is dropped."""

        def match(source: Post, at: int) -> Iterator[Parse]:
            for end, found in self(source, at):
                if (value := make(Facts(found))) is not None:
                    yield end, ((name, value), *(fact for fact in found if fact[0] == _LOOSE))

        return Parser(match)

    def named(self, name: str) -> Parser:
        """The same phrase with each of its facts under `name`."""
        return Parser(
            lambda source, at: (
                (end, tuple((key if key == _LOOSE else name, value) for key, value in found))
                for end, found in self(source, at)
            )
        )

    def where(self, test: Callable[[Post, Facts], bool]) -> Parser:
        """Only the readings that pass the test."""
        return Parser(lambda source, at: (r for r in self(source, at) if test(source, Facts(r[1]))))

    def means(self, **facts: Any) -> Parser:
        """The same phrase with more facts."""
        return self + Parser(lambda _, at: [(at, tuple(facts.items()))])


NOTHING = Parser(lambda _, at: [(at, ())])


def say(*patterns: str, any_case: bool = True) -> Parser:
    """Any of these wordings. Each named group that matches is a fact."""

    def match(source: Post, at: int) -> Iterator[Parse]:
        start = source.skip(at)
        for pattern in patterns:
            if found := worded(pattern, any_case=any_case).match(source.text, start):
                groups = found.groupdict().items()
                yield found.end(), tuple((k, " ".join(v.split())) for k, v in groups if v)

    return Parser(match)


def link(*patterns: str) -> Parser:
    """Words that carry a sentence on. With a capital they would begin the next one."""
    return say(*patterns, any_case=False)


def loosely(phrase: Parser) -> Parser:
    """The same phrase, as a reading that gives way to any plainer one of the same length."""
    return phrase.means(loosely=True)


def either(*phrases: Parser) -> Parser:
    return Parser(lambda source, at: [r for phrase in phrases for r in phrase(source, at)])


def maybe(phrase: Parser | str) -> Parser:
    return (say(phrase) if isinstance(phrase, str) else phrase) | NOTHING


def repeated(phrase: Parser, most: int = 500) -> Parser:
    """The phrase any number of times, or not at all: as few times as reach each position."""

    def match(source: Post, at: int) -> Iterator[Parse]:
        readings: list[Parse] = [(at, ())]
        reached = {at}
        for _ in range(most + 1):
            yield from readings
            further: dict[int, list[Found]] = {}
            for middle, before in readings:
                for end, found in phrase(source, middle):
                    if end not in reached:
                        further.setdefault(end, []).append(before + found)
            reached |= further.keys()
            readings = [(end, found) for end, ways in further.items() for found in ways[:2]]
            if not readings:
                return

    return Parser(match)


def any_order(*phrases: Parser, between: Parser = NOTHING) -> Parser:
    """Each phrase once at most, in any order, with `between` before each."""

    def match(source: Post, at: int, left: tuple[Parser, ...]) -> Iterator[Parse]:
        for start, gap in between(source, at):
            for phrase in dict.fromkeys(left):
                rest = list(left)
                rest.remove(phrase)
                for middle, first in phrase(source, start):
                    for end, second in match(source, middle, tuple(rest)):
                        source.effort += 1
                        yield end, gap + first + second
        yield at, ()

    return Parser(lambda source, at: match(source, at, phrases))


def one_or_more(phrase: Parser) -> Parser:
    """One or several: "A, B and C"."""
    return phrase + repeated(link(r"[,;]\s*(and|&)|and|&|[,;]") + phrase)


def longest(phrase: Parser) -> Parser:
    """Only the readings of `phrase` that take the most words."""

    def match(source: Post, at: int) -> list[Parse]:
        readings = phrase(source, at)
        furthest = max((end for end, _ in readings), default=at)
        return [reading for reading in readings if reading[0] == furthest]

    return Parser(match)


def ahead(phrase: Parser) -> Parser:
    """Matches, and takes no words, where `phrase` comes next."""
    return Parser(lambda source, at: [(at, ())] if phrase(source, at) else [])


def unless(phrase: Parser) -> Parser:
    """Matches, and takes no words, where `phrase` does not come next."""
    return Parser(lambda source, at: [] if phrase(source, at) else [(at, ())])


SAME_LINE = Parser(
    lambda source, at: [(at, ())] if source.skip(at) <= source.line_end(at) else [],
)
SAME_PARAGRAPH = Parser(
    lambda source, at: [(at, ())] if source.skip(at) <= source.paragraph_end(at) else [],
)
COMMA = maybe(",")
