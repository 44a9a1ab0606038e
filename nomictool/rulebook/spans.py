"""Stretches of a text, and the comments that addresses do not count."""

from __future__ import annotations

import re
from dataclasses import dataclass

_COMMENT = re.compile(r"\[\[(?:(?!\[\[|\]\]).)*\]\]", re.DOTALL)


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    inner = text[start:end]
    start += len(inner) - len(inner.lstrip())
    return Span(start, start + len(inner.strip()))


def whole(text: str) -> Span:
    return trimmed(text, 0, len(text))


def lines(text: str) -> list[Span]:
    """Each line with its indentation, and without its line break."""
    return [Span(*line.span()) for line in re.finditer(r"^[^\r\n]*", text, re.MULTILINE)]


def margin_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def column(text: str, position: int) -> int:
    return position - text.rfind("\n", 0, position) - 1


def comments(text: str) -> list[Span]:
    return [Span(*comment.span()) for comment in _COMMENT.finditer(text)]


def without_comments(text: str) -> str:
    """The text with spaces in place of its comments, so that every position stays."""
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
