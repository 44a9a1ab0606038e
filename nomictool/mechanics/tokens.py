"""Prose cut into tokens, without the differences that patterns ignore."""

from __future__ import annotations

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"(?P<comment>\[\[(?:[^\[\]]|\[(?!\[)|\](?!\]))*+\]\])"
    r"|(?:(?<![\w.])\.)?[0-9]+(?:[.,][0-9]+)*|[^\W0-9_]+|\S"
)
_FOLDED = str.maketrans(dict.fromkeys('"‘’‚“”„«»`', "'") | dict.fromkeys("‐‑–−", "-"))


class Token(NamedTuple):
    """A run of letters, a run of digits or one mark. "2d6" is three, and "1.5" one."""

    text: str  # in lower case, with plain quotes and hyphens
    start: int
    end: int
    gap: str  # the white space before it


def plain_marks(text: str) -> str:
    return text.translate(_FOLDED)


def tokenize(text: str) -> list[Token]:
    """The tokens, without those of `[[ comments ]]`."""
    tokens, last, gap = [], 0, " "
    for found in _TOKEN.finditer(text):
        # A line that holds only a comment does not end a paragraph.
        space, last = text[last : found.start()], found.end()
        gap = max(gap, space, key=lambda g: (g.count("\n"), len(g))) if gap else space
        if found["comment"]:
            gap = gap or " "
        else:
            tokens.append(Token(plain_marks(found[0]).casefold(), found.start(), last, gap))
            gap = ""
    return tokens


class Prose:
    """A text and its tokens. A position counts the tokens before it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.words = [token.text for token in self.tokens]
        self.size = len(self.tokens)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < self.size else ""

    def touches(self, at: int) -> bool:
        """Whether no space parts the token from the one before it."""
        return 0 < at < self.size and not self.tokens[at].gap

    def newlines(self, at: int) -> int:
        """The line breaks before the token. Either end of the text is a paragraph's end."""
        return self.tokens[at].gap.count("\n") if 0 < at < self.size else 2

    def within_word(self, at: int) -> bool:
        """Whether the position lies inside something like 2d6, 1/2, -5, 5% or well-known."""
        if not self.touches(at):
            return False
        before, after = self.words[at - 1], self.words[at]
        if before[-1].isalnum():
            return after[0].isalnum() or after == "%" or self._joins(at)
        return self._joins(at - 1) or (before == "-" and after[-1].isdigit())

    def ends_sentence(self, at: int) -> bool:
        """Whether a sentence ends at the position, before its full stop if it has one."""
        if self.newlines(at) > 1:
            return True
        runs_on = self.touches(at + 1) and self.words[at + 1][0].isalnum()
        return self.words[at] in ".!?" and not runs_on

    def typed(self, start: int, end: int) -> str:
        """The tokens as they were typed, on one line."""
        parts = (" " * bool(t.gap) + self.text[t.start : t.end] for t in self.tokens[start:end])
        return "".join(parts).strip()

    def _joins(self, at: int) -> bool:
        if not (self.touches(at) and self.touches(at + 1)):
            return False
        around = self.words[at - 1][-1] + self.words[at + 1][0]
        mark = self.words[at]
        return (mark in "-'_" and around.isalnum()) or (mark in "/:^*" and around.isdigit())
