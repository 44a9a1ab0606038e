"""A proposal's text, with its brackets paired and its comments told from its words."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Hashable
from typing import Any

_SPACE = re.compile(r"\s*")
_INDENT = re.compile(r"[ \t]*")
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n|\Z")
_LINE_COMMENT = re.compile(r"//.*(?:\n[a-z(].*)*|#+ .*")  # a wrapped line goes on in lower case
_ASIDE = re.compile(r"\(\s*(?:comments?|notes?|n\.?b\.?|rationale|explanation)\s*[:.]", re.I)
_MARKS = re.compile(r"/\*|\*/|<!--|-->|[][{}()]")
_OPENER = {"]": "[", "}": "{", ")": "(", "*/": "/*", "-->": "<!--"}


class Unclear(Exception):
    """The words can be read in more ways than one, or in none. The message says why."""


class Source:
    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text = text
        self._first_line = first_line
        self.comments: dict[int, str] = {}  # those met so far, by position
        self.parses: dict[Hashable, Any] = {}  # of the clause being read
        self.effort = 0  # spent on that clause
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self._breaks = [found.start() for found in _PARAGRAPH_END.finditer(text)]
        self._closers = _pair_brackets(text)
        self._skips: dict[int, int] = {}

    def closer(self, start: int) -> int | None:
        """The position just past the bracket that closes the one at `start`."""
        return self._closers.get(start)

    def space(self, at: int) -> int:
        return _end(_SPACE, self.text, at)

    def skip(self, at: int) -> int:
        """The position of the next word, past white space and comments."""
        if at not in self._skips:
            start = self.space(at)
            while end := self.comment_end(start):
                self.comments[start] = self.text[start:end]
                start = self.space(end)
            self._skips[at] = start
        return self._skips[at]

    def comment_end(self, start: int) -> int | None:
        if self.text.startswith(("[", "/*", "<!--"), start) or _ASIDE.match(self.text, start):
            return self.closer(start)
        if self.opens_line(start) and (found := _LINE_COMMENT.match(self.text, start)):
            return found.end()
        return None

    def line(self, at: int) -> int:
        """The number, in the file, of the line that holds the position."""
        return bisect_right(self._lines, at) + self._first_line - 1

    def line_start(self, at: int) -> int:
        return self._lines[bisect_right(self._lines, at) - 1]

    def line_end(self, at: int) -> int:
        line = bisect_right(self._lines, at)
        return self._lines[line] - 1 if line < len(self._lines) else len(self.text)

    def paragraph_end(self, at: int) -> int:
        return self._breaks[min(bisect_right(self._breaks, at - 1), len(self._breaks) - 1)]

    def indent(self, at: int) -> int:
        start = self.line_start(at)
        return _end(_INDENT, self.text, start) - start

    def opens_line(self, at: int) -> bool:
        return at <= self.line_start(at) + self.indent(at)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _pair_brackets(text: str) -> dict[int, int]:
    """Each kind of bracket is paired apart from the others, innermost first."""
    closers: dict[int, int] = {}
    waiting: dict[str, list[int]] = {opener: [] for opener in _OPENER.values()}
    for mark in _MARKS.finditer(text):
        if mark[0] in waiting:
            waiting[mark[0]].append(mark.start())
        elif opened := waiting[_OPENER[mark[0]]]:
            closers[opened.pop()] = mark.end()
    return closers
