"""A rulebook as JSON, the form in which other programs give and take one."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from nomictool.files.node import Node, root_of
from nomictool.files.text import clean
from nomictool.files.yaml_read import Document, KeyPath, scalar
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.model import Book, Rule
from nomictool.rulebook.stored import filled, read_outline, read_rule

_FIXED_KEYS = ("id", "revision", "title", "text", "parent", "attributes")
_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*\{\s*")')
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def book_json(book: Book) -> dict[str, Any]:
    """The keys of the fixed shape always, and the others where they hold something."""
    return {
        "title": book.title,
        **filled(
            text=book.text,
            markup=None if book.markup == "plain" else book.markup,
            highest_rule=book.highest_rule,
        ),
        "sections": [
            {
                "id": section.id,
                "title": section.title,
                **filled(text=section.text),
                "rules": [rule_json(rule) for rule in section.rules],
            }
            for section in book.sections
        ],
        "repealed": [rule_json(rule) for rule in book.repealed],
    }


def rule_json(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "revision": rule.revision,
        "title": rule.title,
        "text": rule.text,
        "parent": rule.parent,
        "attributes": dict(rule.attributes),
    } | filled(
        formerly=list(rule.formerly),
        rulings=list(rule.rulings),
        history=[filled(**vars(change)) for change in rule.history],
    )


def check_ids(book: Book) -> None:
    """Refuse a rulebook in which two rules share an id, naming every such rule."""
    first: dict[str, Rule] = {}
    problems = []
    for rule in (*(rule for section in book.sections for rule in section.rules), *book.repealed):
        other = first.setdefault(rule.id, rule)
        if other is not rule:
            message = f"rule {rule.id} appears twice"
            detail = f"It first appears at line {other.origin.line}."
            remedy = "Give each rule an id of its own."
            problems.append(Problem.at(rule.origin, message, detail, remedy=remedy))
    if problems:
        raise BadInput(*problems)


def _rule(node: Node) -> Rule:
    node.only(*_FIXED_KEYS, "formerly", "rulings", "history")
    if not node["id"].text().strip():
        raise node["id"].bad("a rule's id is empty", "Give the rule an id.")
    node["text"].text()  # unlike a rule's file, this must give one
    return replace(read_rule(node), id=node["id"].text().strip(), origin=node["id"])


def is_json(text: str, file: str) -> bool:
    return file.lower().endswith(".json") or bool(_OPENING.match(text))


def read_json(text: str, file: str, book_id: str) -> Book:
    node = root_of(_JsonDocument(text, file))
    if "rulebooks" in node:
        remedy = "Import one at a time: `render BOOK --format json` writes a single rulebook."
        raise node["rulebooks"].bad("holds a whole ruleset, not one rulebook", remedy)
    node.only("format", "id", "title", "text", "markup", "highest_rule", "sections", "repealed")
    if not node["sections"].given:
        remedy = 'Write {"sections": [{"rules": [{"id": "1", "text": "..."}]}]}.'
        raise node.bad('a rulebook needs "sections"', remedy)
    return read_outline(book_id, node, lambda rules: tuple(map(_rule, rules.items())))


class _JsonDocument(Document):
    """Read as strict JSON. The slow YAML reader is asked only for the line of a problem."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file, self.first_line = text + "\n", file, 1
        try:
            # `scalar` keeps 7.10 apart from 7.1.
            data = json.loads(
                text,
                object_pairs_hook=self._object,
                parse_float=scalar,
                parse_int=scalar,
                parse_constant=str,
            )
            self.data = self._cleaned(data, ())
        except json.JSONDecodeError as error:
            message = f"is not JSON: {error.msg.lower()} (column {error.colno})"
            remedy = "Check the commas, quotes and brackets there."
            raise BadInput(Problem(message, file, error.lineno, remedy=remedy)) from None
        except RecursionError:
            remedy = "A rulebook holds sections, and a section holds rules."
            raise BadInput(Problem("is nested too deeply", file, remedy=remedy)) from None

    def line(self, path: KeyPath) -> int:
        return super().line(path) if "\n" in self.text.rstrip() else 1

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                message = f"one object has the key {json.dumps(key)} twice"
                raise BadInput(Problem(message, self.file, remedy="Keep one of them."))
        return dict(pairs)

    def _cleaned(self, value: Any, path: KeyPath) -> Any:
        """Escapes can spell what a text file may not hold, so strings are cleaned as files are."""
        if isinstance(value, dict):
            return {self._cleaned(k, path): self._cleaned(v, (*path, k)) for k, v in value.items()}
        if isinstance(value, list):
            return [self._cleaned(item, (*path, i)) for i, item in enumerate(value)]
        if isinstance(value, str):
            value = clean(value)
            if odd := _NOT_TEXT.search(value):
                message = f"a string holds U+{ord(odd[0]):04X}, which is not text"
                raise BadInput(Problem(message, self.file, self.line(path), remedy="Remove it."))
        return value
