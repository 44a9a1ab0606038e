"""A proposal's text, with its brackets paired and its comments told from its words."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from nomictool.inbox.blocks import Block, read_blocks
from nomictool.inbox.markup import Line
from nomictool.reader import prose
from nomictool.reader.names import Names

MAIL_WIDTH, WIDEST_MAIL = 70, 80  # of a line that a mail program may have wrapped

_SPACE = re.compile(r"\s*")
_INDENT = re.compile(r"[ \t]*")
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n|\Z")
_SLASHED = re.compile(r"//.*(?:\n[a-z(].*)*")  # a wrapped line goes on in lower case
_HASHED = re.compile(r"#+ .*")
_ONE_HASH = re.compile(r"^[ \t]*# +(.*\S)", re.M)
_ASIDE = re.compile(r"\(\s*(?:comments?|notes?|n\.?b\.?|rationale|explanation)\s*[:.]", re.I)
_NO_COMMENT = re.compile(r"\[(?:start|begin|end|%[\w-]+| )\]", re.I)
_MARKS = re.compile(r"/\*|\*/|<!--|-->|[][{}()]")
_OPENER = {"]": "[", "}": "{", ")": "(", "*/": "/*", "-->": "<!--"}


class Unclear(Exception):
    """The words can be read in more ways than one, or in none. The message says why."""


class Post:
    def __init__(self, lines: Sequence[Line], names: Names, end: int | None = None) -> None:
        """The text stops at `end`, so that nothing in it can run on into what stands there."""
        self.text = text = "\n".join(line.text for line in lines)[:end]
        self.names = names
        self.is_cut = end is not None
        self.comments: dict[int, int] = {}  # where each that has been met starts and ends
        self.parses: dict[Hashable, Any] = {}  # of the clause being read
        self.effort = 0  # spent on that clause
        self.chosen_end: int | None = None  # of its unmarked text, while the ends are tried
        self._numbers = [line.number for line in lines]
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self._breaks = [found.start() for found in _PARAGRAPH_END.finditer(text)]
        self._closers = _pair_brackets(text)
        self._skips: dict[int, int] = {}
        self._quotes = {
            self._lines[block.index]: block
            for block in read_blocks(lines[: len(self._lines)])
            if block.kind == "quote"
        }
        # "# " opens a comment or a heading, or else an item of a wiki's list of instructions.
        orders = [words for words in _ONE_HASH.findall(text) if prose.is_order(words, names)]
        listed = len(orders) > 1 or any(words[-1] in '.:-"”}' for words in orders)
        self.hashes_are_bullets = listed and not prose.declares_hashes(text)

    def closer(self, start: int) -> int | None:
        """The position just past the bracket that closes the one at `start`."""
        return self._closers.get(start)

    def quote(self, at: int) -> tuple[int, Block] | None:
        """The quotation whose first ">" is at `at`, and its end."""
        start = self.line_start(at)
        block = self._quotes.get(start) if self.opens_line(at) else None
        return (min(start + len(block.text.rstrip()), len(self.text)), block) if block else None

    def space(self, at: int) -> int:
        return _end(_SPACE, self.text, at)

    def skip(self, at: int) -> int:
        """The position of the next word, past white space and comments."""
        passed = []
        while at not in self._skips:
            passed.append(at)
            start = self.space(at)
            if end := self.comment_end(start):
                self.comments[start] = at = end
            else:
                self._skips[at] = start
        self._skips |= dict.fromkeys(passed, self._skips[at])
        return self._skips[at]

    def comment_end(self, start: int) -> int | None:
        text = self.text
        if text.startswith(("[", "/*", "<!--"), start) or _ASIDE.match(text, start):
            return None if _NO_COMMENT.match(text, start) else self.closer(start)
        if not text.startswith(("#", "//"), start) or not self.opens_line(start):
            return None
        if self.hashes_are_bullets and text.startswith("# ", start):
            return None
        found = _SLASHED.match(text, start) or _HASHED.match(text, start)
        return found and found.end()

    def line(self, at: int) -> int:
        """The number, in the file, of the line that holds the position."""
        return self._numbers[bisect_right(self._lines, at) - 1]

    def line_start(self, at: int) -> int:
        return self._lines[bisect_right(self._lines, at) - 1]

    def line_end(self, at: int) -> int:
        line = bisect_right(self._lines, at)
        return self._lines[line] - 1 if line < len(self._lines) else len(self.text)

    def rest_of_line(self, at: int) -> str:
        return self.text[at : self.line_end(at)].rstrip()

    def paragraph_end(self, at: int) -> int:
        return self._breaks[min(bisect_right(self._breaks, at - 1), len(self._breaks) - 1)]

    def indent(self, at: int) -> int:
        start = self.line_start(at)
        return _end(_INDENT, self.text, start) - start

    def opens_line(self, at: int) -> bool:
        return at <= self.line_start(at) + self.indent(at)

    @cached_property
    def is_wrapped(self) -> bool:
        """Whether the message was broken into lines of one width, sentences or no."""
        ends = (found.start() for found in re.finditer(r"(?<=[\w,])\n(?=[ \t]*[a-z])", self.text))
        return any(map(self.wraps, ends))

    def wraps(self, end: int) -> bool:
        """Whether the line that ends here was broken only because the next word did not fit."""
        start, following = self.line_start(end), self.space(end)
        word = self.text[following : following + 40].split()[:1]
        if not word or self.text.count("\n", end, following) != 1:
            return False
        return end - start <= WIDEST_MAIL and end - start + len(word[0]) >= MAIL_WIDTH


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
