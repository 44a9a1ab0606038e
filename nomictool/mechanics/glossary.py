"""What a game's rules offer to new cards and new mechanics: wordings, functions and events."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from nomictool.mechanics.patterns import Choice, Pattern, PatternError, Slot, compile_pattern
from nomictool.mechanics.phrases import code_name
from nomictool.mechanics.source import read_source
from nomictool.mechanics.yielding import enforced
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

Row = dict[str, Any]
Grammar = Mapping[str, Sequence[Pattern]]


def glossary(ruleset: Ruleset) -> dict[str, list[Row]]:
    rules = {ref: rule.mechanics for ref, rule in enforced(ruleset).items() if rule.mechanics}
    wordings, events = _wordings(rules), _events(rules)
    phrases = {row["name"] for row in wordings}
    functions = [
        {"name": name, "parameters": _parameters(node), "rule": ref}
        for ref, mechanics in rules.items()
        for name, node in read_source(mechanics.code).functions.items()
        if not node.decorator_list and name not in phrases
    ]
    return {"wordings": wordings, "functions": functions, "events": events}


def _wordings(rules: Mapping[str, Mechanics]) -> list[Row]:
    found: dict[str, list[tuple[Pattern, Row]]] = {}
    for ref, mechanics in rules.items():
        for group, patterns in mechanics.phrases.items():
            for source, name in patterns.items():
                row = {"group": code_name(group), "pattern": source, "name": name, "rule": ref}
                with suppress(PatternError):
                    pattern = compile_pattern(source)
                    found.setdefault(code_name(group), []).append((pattern, row))
    grammar = {group: [pattern for pattern, _ in listed] for group, listed in found.items()}
    examples = _Examples(grammar)
    return [row | {"example": examples.of(p)} for listed in found.values() for p, row in listed]


class _Examples:
    """A text that each pattern matches. A group is shown by its first phrase that can be ended."""

    def __init__(self, grammar: Grammar) -> None:
        self._usual: dict[str, str] = {}
        while new := {
            group: words
            for group, patterns in grammar.items()
            if group not in self._usual
            if (words := next(filter(None, map(self._words, patterns)), None))
        }:
            self._usual |= new

    def of(self, pattern: Pattern) -> str:
        words = _LOOSE_MARK.sub("", " ".join((self._words(pattern) or "").split()))
        return re.sub(r"\bi\b", "I", words)

    def _words(self, pattern: Pattern) -> str | None:
        pieces = [*map(self._piece, pattern)]
        return None if None in pieces else " ".join(filter(None, pieces))

    def _piece(self, part: object) -> str | None:
        if isinstance(part, Choice):
            options = (self._words(option) for option in part.options)
            return "" if () in part.options else next(filter(None, options), None)
        if not isinstance(part, Slot):
            return part if isinstance(part, str) else ""
        free = part.kind in ("word", "text", "list")
        words = "2" if part.kind == "number" else self._usual.get(part.kind)
        words = part.name.rstrip("_").upper() if free else words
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
