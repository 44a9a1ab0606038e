"""The syntax of the patterns in `reads` and `phrases`."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from nomictool.mechanics.tokens import tokenize

LENGTH_LIMIT = 500
KINDS = ("number", "word", "text", "list")

_PIECE = re.compile(r"\{[^{}]*\}|\.\.\.|…|[{}()|]|(?:(?!\.\.\.)[^{}()|…])+")
_SLOT = re.compile(r"\{\s*([A-Za-z]\w*)\s*(?::\s*(\w[\w. -]*?)\s*(\+)?\s*)?\}", re.ASCII)
_LETTERS = r"[^\W\d_]*"
_IN_WORD = re.compile(rf"({_LETTERS})\(({_LETTERS}(?:\|{_LETTERS})+)\)({_LETTERS})")
_DEPTH_LIMIT = 10


class PatternError(ValueError):
    """A pattern is malformed, or too costly to match."""


@dataclass(frozen=True)
class Slot:
    name: str
    kind: str  # one of KINDS, or a group of phrases
    repeated: bool = False
    joined_before: bool = False  # the pattern has no space there, as in {column:word}{row}
    joined_after: bool = False


@dataclass(frozen=True)
class Choice:
    options: tuple[Pattern, ...]


@dataclass(frozen=True)
class Gap:
    """Any words, or none."""


Part = str | Slot | Choice | Gap
Pattern = tuple[Part, ...]


@lru_cache(maxsize=4096)
def compile_pattern(source: str) -> Pattern:
    if len(source) > LENGTH_LIMIT:
        raise PatternError(f"is longer than {LENGTH_LIMIT} characters")
    pieces = _PIECE.findall(_IN_WORD.sub(_whole_words, source))
    opened: list[list[list[Part]]] = [[[]]]  # for each open bracket, its options so far
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece == "(":
            opened.append([[]])
            if len(opened) > _DEPTH_LIMIT:
                raise PatternError(f"nests brackets more than {_DEPTH_LIMIT} deep")
        elif piece in "|)" and len(opened) == 1:
            raise PatternError(f'has "{piece}" with no "(" before it')
        elif piece == "|":
            opened[-1].append([])
        elif piece == ")":
            options = opened.pop()
            choice = Choice(tuple(map(tuple, options)))
            opened[-1][-1] += [choice] if len(options) > 1 else ["(", *options[0], ")"]
        elif piece in ("...", "…"):
            opened[-1][-1].append(Gap())
        elif piece[0] in "{}":
            opened[-1][-1].append(_slot(piece, before, after))
        else:
            opened[-1][-1] += [token.text for token in tokenize(piece)]
    if len(opened) > 1:
        raise PatternError('has "(" with no ")" after it')
    if not opened[0][0]:
        raise PatternError("is empty")
    pattern = tuple(opened[0][0])
    _names(pattern)
    return pattern


def slots(pattern: Pattern) -> Iterator[Slot]:
    for part in pattern:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Choice):
            for option in part.options:
                yield from slots(option)


def _whole_words(found: re.Match[str]) -> str:
    """`coin(s|)` as `(coins|coin)`."""
    return "(" + "|".join(found[1] + option + found[3] for option in found[2].split("|")) + ")"


def _slot(piece: str, before: str, after: str) -> Slot:
    found = _SLOT.fullmatch(piece)
    if not found or keyword.iskeyword(found[1]):
        raise PatternError(f'has "{piece}" where {{name}} or {{name:kind}} should be')
    kind = re.sub("[ -]+", "_", (found[2] or "number").lower())
    if found[3] and kind in KINDS:
        raise PatternError(f'has "{piece}", but only a group of phrases takes "+"')
    return Slot(found[1], kind, bool(found[3]), _joins(before[-1:]), _joins(after[:1]))


def _joins(character: str) -> bool:
    return character.isalnum() or character in ("{", "}", "-", "'", "’")


def _names(pattern: Pattern) -> set[str]:
    """The names that a pattern binds. Only the options of one choice may share a name."""
    names: set[str] = set()
    for part in pattern:
        new = {part.name} if isinstance(part, Slot) else set()
        if isinstance(part, Choice):
            new = new.union(*map(_names, part.options))
        if twice := names & new:
            raise PatternError(f'binds "{min(twice)}" twice')
        names |= new
    return names
