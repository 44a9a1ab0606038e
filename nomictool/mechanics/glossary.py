"""What a game's rules offer to new cards and new mechanics: wordings, functions and events."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from nomictool.mechanics.grammar import Grammar
from nomictool.mechanics.matching import STRICT_NESTING_LIMIT
from nomictool.mechanics.patterns import KINDS, Choice, Pattern, Slot, Verb, compile_pattern
from nomictool.mechanics.phrases import LINE_LIMIT, Phrasebook
from nomictool.mechanics.source import enforced, read_source
from nomictool.rulebook.model import Mechanics, Ruleset

# The referee's own events, and their arguments.
EVENTS = {
    "start": (),
    "action": ("actor", "name"),
    "remove": ("kind", "name"),
    "review": (),
    "check": ("kind", "name"),
    "enact": ("motion",),
}
_LOOSE_MARK = re.compile(r" (?=[,.:;)'-])|(?<=[('-]) |\s*\0\s*")
# A word that may take an s has both forms, until it is seen what stands before it.
_EITHER = re.compile(r"\x01(\w+)\|(\w+)")
_COUNTED = re.compile(r"\b(an?|each|every|another|any|you)( (?:\w+ )?)\x01(\w+)\|\w+")

Row = dict[str, Any]


def glossary(ruleset: Ruleset) -> dict[str, list[Row]]:
    rules = {ref: rule.mechanics for ref, rule in enforced(ruleset).items() if rule.mechanics}
    wordings, events = _wordings(ruleset), _events(rules)
    phrases = {row["name"] for row in wordings}
    functions = [
        {"name": name, "parameters": _parameters(node), "rule": ref}
        for ref, mechanics in rules.items()
        for name, node in read_source(mechanics.code).functions.items()
        if not node.decorator_list and name not in phrases
    ]
    return {"wordings": wordings, "functions": functions, "events": events}


def _wordings(ruleset: Ruleset) -> list[Row]:
    """Group by group: whole lines first, and then in the order in which the rules open them."""
    book = Phrasebook(ruleset)
    examples = _Examples(book.grammar)
    return [
        {"group": group, "pattern": source, "name": name, "rule": ref}
        | {"example": examples.of(compile_pattern(source))}
        for wanted in sorted(book.grammar.groups, key=lambda group: "." not in group)
        for ref, group, source, name in book.usable
        if group == wanted
    ]


class _Examples:
    """A text that each pattern matches. A group is shown by its first phrase that can be ended."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._usual: dict[tuple[str, bool], str | None] = {}
        self._open: list[str] = []

    def of(self, pattern: Pattern) -> str:
        self._usual = {key: words for key, words in self._usual.items() if words}
        words = _COUNTED.sub(r"\1\2\3", self._words(pattern, False) or "")
        words = _LOOSE_MARK.sub("", " ".join(_EITHER.sub(r"\2", words).split()))
        return re.sub(r"\bi\b", "I", words)

    def _group(self, group: str, third: bool) -> str | None:
        if group in self._open or len(self._open) >= STRICT_NESTING_LIMIT:
            return None
        if (group, third) not in self._usual:
            self._open.append(group)
            each = (self._words(p, third) for p, _ in self._grammar.groups.get(group, ()))
            self._usual[group, third] = next((words[:LINE_LIMIT] for words in each if words), None)
            self._open.pop()
        return self._usual[group, third]

    def _words(self, pattern: Pattern, third: bool) -> str | None:
        pieces = [self._piece(part, third) for part in pattern]
        return None if None in pieces else " ".join(filter(None, pieces))

    def _piece(self, part: object, third: bool) -> str | None:
        match part:
            case Choice(((str(plural),), (str(singular),))) if plural == f"{singular}s":
                return f"\1{singular}|{plural}"
            case Choice(options):
                each = (self._words(option, third) for option in options)
                return "" if () in options else next(filter(None, each), None)
            case Verb():
                return part.third if third else part.plain
            case Slot(kind="number"):
                words: str | None = "6" if part.joined_before else "2"
            case Slot() if part.kind in KINDS:
                words = part.name.rstrip("_").upper()
            case Slot() if part.kind in self._grammar.names:
                words = next(iter(self._grammar.names[part.kind]), None)
            case Slot():
                words = self._group(part.kind, third or part.third)
            case _:
                return part if isinstance(part, str) else ""
        return words and "\0" * part.joined_before + words + "\0" * part.joined_after


def _events(rules: Mapping[str, Mechanics]) -> list[Row]:
    events: dict[str, Row] = {
        name: {"name": name, "arguments": [*given], "emitted_by": ["the referee"], "hooks": []}
        for name, given in EVENTS.items()
    }
    for key in ("emitted_by", "hooks"):
        for ref, mechanics in rules.items():
            for name, arguments in _uses(mechanics, "emit" if key == "emitted_by" else "on"):
                new = {"name": name, "arguments": arguments, "emitted_by": [], "hooks": []}
                if ref not in (refs := events.setdefault(name, new)[key]):
                    refs.append(ref)
    return list(events.values())


def _uses(mechanics: Mechanics, called: str) -> Iterator[tuple[str, list[str]]]:
    for statement in read_source(mechanics.code).statements:
        for node in ast.walk(statement):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(str(event)), *rest]) if name == called:
                    yield event, [*map(ast.unparse, rest)]


def _parameters(function: ast.FunctionDef) -> list[str]:
    given = function.args
    rest = [f"*{given.vararg.arg}"] if given.vararg else []
    return [*(arg.arg for arg in given.args), *rest, *(arg.arg for arg in given.kwonlyargs)]
