"""A rulebook as JSON, the form in which other programs give and take one."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nomictool.files.node import Node
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.model import Book, Rule
from nomictool.rulebook.stored import filled, read_outline, read_rule

_FIXED_KEYS = ("id", "revision", "title", "text", "parent", "attributes")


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


def book_from_json(node: Node, book_id: str) -> Book:
    if "rulebooks" in node:
        remedy = "Import one at a time: `render BOOK --format json` writes a single rulebook."
        raise node["rulebooks"].bad("holds a whole ruleset, not one rulebook", remedy)
    node.only("format", "id", "title", "text", "markup", "highest_rule", "sections", "repealed")
    if not node["sections"].given:
        remedy = 'Write {"sections": [{"rules": [{"id": "1", "text": "..."}]}]}.'
        raise node.bad('a rulebook needs "sections"', remedy)
    return read_outline(book_id, node, lambda rules: tuple(map(_rule, rules.items())))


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
