"""What a game's rules offer to new cards and new mechanics: wordings, functions and events."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from nomictool.mechanics.grammar import Grammar
from nomictool.mechanics.matching import STRICT_NESTING_LIMIT
from nomictool.mechanics.patterns import KINDS, Choice, Pattern, Slot, Verb, compile_pattern, slots
from nomictool.mechanics.phrases import LINE_LIMIT, Phrasebook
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
    """Each group after the first that uses it, so that the list reads from the whole line down."""
    book = Phrasebook(ruleset)
    examples, groups = _Examples(book.grammar), book.grammar.groups
    uses = {
        group: [s for pattern, _ in listed for s in slots(pattern)]
        for group, listed in groups.items()
    }
    used = {kind for listed in uses.values() for s in listed for kind in (s.kind, s.joint)}
    order = [group for group in groups if group not in used or "." in group]
    for group in order:
        kinds = dict.fromkeys(kind for s in uses[group] for kind in (s.kind, s.joint))
        order += [kind for kind in kinds if kind in groups and kind not in order]
    return [
        {"group": group, "pattern": source, "name": name, "rule": ref}
        | {"example": examples.of(compile_pattern(source))}
        for wanted in dict.fromkeys([*order, *groups])
        for ref, group, source, name in book.usable
        if group == wanted
    ]


class _Examples:
    """A text that each pattern matches. A group is shown by its first phrase that can be ended."""

    def __init__(self, grammar: Grammar) -> None:
        self._names = grammar.names
        self._usual: dict[tuple[str, bool], str] = {}
        ranks: dict[tuple[str, bool], int] = {}
        for _ in range(STRICT_NESTING_LIMIT):
            before = dict(ranks)
            for (group, patterns), third in product(grammar.groups.items(), (False, True)):
                earlier = patterns[: ranks.get((group, third))]
                for rank, (pattern, _) in enumerate(earlier):
                    if words := self._words(pattern, third):
                        self._usual[group, third], ranks[group, third] = words[:LINE_LIMIT], rank
                        break
            if ranks == before:
                break

    def of(self, pattern: Pattern) -> str:
        words = _LOOSE_MARK.sub("", " ".join((self._words(pattern, False) or "").split()))
        return re.sub(r"\bi\b", "I", words)

    def _words(self, pattern: Pattern, third: bool) -> str | None:
        pieces = [self._piece(part, third) for part in pattern]
        return None if None in pieces else " ".join(filter(None, pieces))

    def _piece(self, part: object, third: bool) -> str | None:
        if isinstance(part, Choice):
            options = (self._words(option, third) for option in part.options)
            return "" if () in part.options else next(filter(None, options), None)
        if isinstance(part, Verb):
            return part.third if third else part.plain
        if not isinstance(part, Slot):
            return part if isinstance(part, str) else ""
        if part.kind in KINDS:
            words: str | None = "2" if part.kind == "number" else part.name.rstrip("_").upper()
        elif part.kind in self._names:
            words = next(iter(self._names[part.kind]), None)
        else:
            words = self._usual.get((part.kind, third or part.third))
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
