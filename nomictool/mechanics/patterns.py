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

_PIECE = re.compile(r"\{[^{}]*\}|\.\.\.|…|[{}()|]|(?:[^{}()|….]|\.(?!\.\.))+")
_GROUP = r"\w[\w. -]*?"
_SLOT = re.compile(
    rf"\{{\s*(?P<name>[A-Za-z]\w*|(?=:))\s*(?::\s*(?P<kind>{_GROUP})\s*"
    rf"(?:(?P<repeated>\+)\s*(?:(?P<joint>{_GROUP})\s*)?)?(?P<third>,\s*-s\s*)?)?\}}",
    re.ASCII,
)
_ENDING = "{-s}"
_LETTERS = r"[^\W\d_]*"
_IN_WORD = re.compile(rf"(?<![^\W\d_])({_LETTERS}+)\(({_LETTERS}(?:\|{_LETTERS})+)\)({_LETTERS})")
_TOUCHING = re.compile(r"\((?<=[^\W\d_]\()|\)[^\W\d_]")  # a bracket and a letter
_DEPTH_LIMIT = 10


class PatternError(ValueError):
    """A pattern is malformed, or too costly to match."""


@dataclass(frozen=True)
class Slot:
    name: str  # empty if the group stands as if its patterns were written here
    kind: str  # one of KINDS, a group of phrases or a list of names
    repeated: bool = False
    joined_before: bool = False  # the pattern has no space there, as in {column:word}{row}
    joined_after: bool = False
    joint: str = ""  # the group whose words part the repeated phrases
    third: bool = False  # the verbs within are in the third person


@dataclass(frozen=True)
class Verb:
    """A word that agrees with its subject."""

    plain: str
    third: str


@dataclass(frozen=True)
class Choice:
    options: tuple[Pattern, ...]


@dataclass(frozen=True)
class Gap:
    """Any words, or none."""


Part = str | Verb | Slot | Choice | Gap
Pattern = tuple[Part, ...]


@lru_cache(maxsize=4096)
def compile_pattern(source: str) -> Pattern:
    if len(source) > LENGTH_LIMIT:
        raise PatternError(f"is longer than {LENGTH_LIMIT} characters")
    source = _IN_WORD.sub(_whole_words, source) if _TOUCHING.search(source) else source
    pieces = _PIECE.findall(source)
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
        elif piece == _ENDING:
            opened[-1][-1][-1:] = _agreeing(tuple(opened[-1][-1][-1:]))
        elif piece[0] in "{}":
            opened[-1][-1].append(_slot(piece, _joins(before[-1:]), _joins(after[:1])))
        else:
            opened[-1][-1] += _words(piece)
    if len(opened) > 1:
        raise PatternError('has "(" with no ")" after it')
    if not opened[0][0]:
        raise PatternError("is empty")
    pattern = tuple(opened[0][0])
    _names(pattern)
    return pattern


def slot_meant(name: str) -> str:
    """A pattern named "{n}" is no phrase, but stands for what its slot `n` took."""
    return name[1:-1].strip() if name[:1] + name[-1:] == "{}" else ""


def always_binds(pattern: Pattern, name: str) -> bool:
    return any(
        all(always_binds(option, name) for option in part.options)
        if isinstance(part, Choice)
        else isinstance(part, Slot) and part.name == name
        for part in pattern
    )


def slots(pattern: Pattern) -> Iterator[Slot]:
    for part in pattern:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Choice):
            for option in part.options:
                yield from slots(option)


@lru_cache(maxsize=8)
def kinds_in(source: str) -> frozenset[str]:
    """Those that its slots name, found without compiling it."""
    return frozenset(map(_group, {found["kind"] for found in _SLOT.finditer(source)} - {None}))


def _group(typed: str) -> str:
    return re.sub("[ -]+", "_", typed.lower())


@lru_cache(maxsize=4096)
def _words(piece: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(piece))


def _whole_words(found: re.Match[str]) -> str:
    """`coin(s|)` as `(coins|coin)`."""
    return "(" + "|".join(found[1] + option + found[3] for option in found[2].split("|")) + ")"


def _agreeing(pattern: Pattern) -> Pattern:
    """With its first word as a verb, or that of each option."""
    first = pattern[0] if pattern else None
    if isinstance(first, Choice):
        return Choice(tuple(map(_agreeing, first.options))), *pattern[1:]
    if not (isinstance(first, str) and first.isalpha()):
        raise PatternError(f'has "{_ENDING}" with no verb before it')
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|z|ch|sh|o)$", r"\1e", first))
    return Verb(first, "has" if first == "have" else f"{stem}s"), *pattern[1:]


@lru_cache(maxsize=4096)
def _slot(piece: str, joined_before: bool, joined_after: bool) -> Slot:
    found = _SLOT.fullmatch(piece)
    if not found or keyword.iskeyword(found["name"]):
        raise PatternError(f'has "{piece}" where {{name}} or {{name:kind}} should be')
    name, repeated, third = found["name"], bool(found["repeated"]), bool(found["third"])
    kind, joint = _group(found["kind"] or "number"), _group(found["joint"] or "")
    if repeated and kind in KINDS:
        raise PatternError(f'has "{piece}", but only a group of phrases takes "+"')
    if third and kind in KINDS:
        raise PatternError(f'has "{piece}", but only a group of phrases takes "-s"')
    if not name and (repeated or kind in KINDS):
        raise PatternError(f'has "{piece}", which needs a name before the colon')
    return Slot(name, kind, repeated, joined_before, joined_after, joint, third)


def _joins(character: str) -> bool:
    return character.isalnum() or character in ("{", "}", "-", "'", "’")


def _names(pattern: Pattern) -> set[str]:
    """The names that a pattern binds. Only the options of one choice may share a name."""
    names: set[str] = set()
    for part in pattern:
        if isinstance(part, Choice):
            new = set[str]().union(*map(_names, part.options))
        elif isinstance(part, Slot) and part.name:
            new = {part.name}
        else:
            continue
        if twice := names & new:
            raise PatternError(f'binds "{min(twice)}" twice')
        names |= new
    return names
