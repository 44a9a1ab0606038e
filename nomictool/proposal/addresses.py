"""Addresses and conditions to and from the data that a proposal's file holds."""

from __future__ import annotations

import re
from collections.abc import Sequence

from nomictool.files.node import Node
from nomictool.proposal.model import Address, Condition, Part, Position
from nomictool.rulebook.stored import Data, filled
from nomictool.rulebook.words import NTH

KINDS = ("heading", "paragraph", "list", "item", "sentence", "quote")  # from the outside in
ORDINALS = {word: n for word, n in NTH.items() if n <= 5} | {"last": -1}
POSITIONS = {n: word for word, n in ORDINALS.items()}
PART_KEYS = (*KINDS, "defining", "parts")
TESTS = ("text", "defining", "beginning", "ending", "containing")  # the words that name a part
_KEYS = ("book", "in", "section", "rule", "titled", "revision", "kind", "name", "property")


def read_address(node: Node, *own_keys: str) -> Address:
    """An address, or the short form `book/rule`. `own_keys` are the verb's, and are left alone."""
    if node.given and not isinstance(node.value, dict):
        book, rule_id = _split(node.text())
        return Address(book=book, rule=rule_id)
    node.only(*_KEYS, "title", "under", *PART_KEYS, *own_keys)
    for key, _ in node.pairs():
        if key not in own_keys and not node[key].given:
            raise node[key].bad(f'"{key}" is empty', "Give it a value, or take it out.")
    for one, other in (("book", "in"), ("title", "titled")):
        if one in node and other in node and one not in own_keys:
            raise node[other].bad(f'"{one}" and "{other}" mean the same', "Keep one of them.")
    book = node["in" if "in" in node else "book"].optional_text()
    section, rule = node["section"].optional_text(), node["rule"].optional_text()
    if book is None and section is not None:
        book, section = _split(section)
    if rule is not None and (book is None or rule.startswith(f"{book}/")):
        book, rule = _split(rule)
    title = node["titled" if "titled" in node or "title" in own_keys else "title"]
    return Address(
        book=book or None,
        section=section,
        rule=rule,
        title=title.optional_text(),
        revision=node["revision"].optional_number(),
        kind=node["kind"].text("").lower() or None,
        name=node["name"].optional_text(),
        property=node["property"].optional_text(),
        parts=read_parts(node),
        under=node["under"].texts(),
    )


def _split(ref: str) -> tuple[str | None, str]:
    book, slash, rest = ref.partition("/")
    return (book, rest) if slash else (None, ref)


def address_data(at: Address, *, book_key: str = "book", title_key: str = "title") -> Data:
    data = filled(section=at.section, rule=at.rule)
    if at.book and len(data) == 1 and re.fullmatch(r"[\w.-]+", at.book):
        data = {key: f"{at.book}/{name}" for key, name in data.items()}
    elif at.book or any("/" in name for name in data.values()):
        data = {book_key: at.book or ""} | data  # once the book is given, "/" divides nothing
    return (
        data
        | filled(**{title_key: at.title}, under=list(at.under), revision=at.revision)
        | filled(kind=at.kind, name=at.name, property=at.property)
        | parts_data(at.parts)
    )


def read_position(step: Node) -> Position | None:
    """The `before` or `after` of a new rule: another rule, or `all`."""
    sides = [side for side in ("before", "after") if side in step]
    if len(sides) > 1:
        raise step["after"].bad('"before" and "after" both say where it goes', "Keep one of them.")
    if not sides:
        return None
    node = step[sides[0]]
    return Position(sides[0], None if node.value == "all" else read_address(node))


def position_data(position: Position | None) -> Data:
    if position is None:
        return {}
    return {position.side: address_data(position.rule) if position.rule else "all"}


def read_parts(node: Node) -> tuple[Part, ...]:
    """The parts among the keys of an address."""
    parts = []
    for kind in KINDS:
        if kind in node:
            parts.append(_read_part(kind, node[kind]))
        if kind == "paragraph" and "defining" in node:
            parts.append(Part(kind, defining=node["defining"].text()))
    return (*parts, *map(_read_one_part, node["parts"].items()))


def _read_one_part(node: Node) -> Part:
    parts = read_parts(node.only(*KINDS, "defining"))
    if len(parts) != 1:
        raise node.bad("exactly one part is needed here", "Write, say, {paragraph: last}.")
    return parts[0]


def _read_part(kind: str, node: Node) -> Part:
    if isinstance(node.value, dict):
        node.only("nth", *TESTS, "through", "every")
        tests: Data = {key: node[key].optional_text() for key in TESTS}
        return Part(
            kind,
            nth=_read_nth(node["nth"]) if "nth" in node else None,
            through=_read_one_part(node["through"]) if "through" in node else None,
            every=node["every"].flag(),
            **tests,
        )
    word = node.text()
    if kind in ("heading", "quote") or (kind == "item" and _is_label(word)):
        return Part(kind, text=word)
    return Part(kind, every=True) if word == "every" else Part(kind, nth=_read_nth(node))


def _is_label(word: str) -> bool:
    return word not in (*ORDINALS, "every") and not re.fullmatch(r"-?[0-9]+", word)


def _read_nth(node: Node) -> int:
    word = node.text()
    if not re.fullmatch(r"-?[1-9][0-9]{0,8}", word) and word not in ORDINALS:
        remedy = "Write first, last or a number: from 1 at the start, or from -1 at the end."
        raise node.bad(f'"{word}" is not a position', remedy)
    return ORDINALS.get(word) or int(word)


def parts_data(parts: Sequence[Part]) -> Data:
    depths = [KINDS.index(part.kind) for part in parts]
    if depths != sorted(set(depths)):
        return {"parts": [_part_data(part) for part in parts]}
    return {key: value for part in parts for key, value in _part_data(part).items()}


def _part_data(part: Part) -> Data:
    kind = part.kind
    data: Data = filled(nth=POSITIONS.get(part.nth or 0, part.nth))
    data |= {key: value for key in TESTS if (value := getattr(part, key)) is not None}
    data |= filled(through=part.through and _part_data(part.through), every=part.every or None)
    named = kind in ("heading", "quote")
    match list(data):
        case ["defining"] if kind == "paragraph":
            return data
        case ["text"] if named or (kind == "item" and _is_label(data["text"])):
            return {kind: data["text"]}
        case ["nth"] | ["every"] if not named:
            return {kind: data.get("nth", "every")}
    return {kind: data}


def read_conditions(step: Node) -> tuple[Condition, ...]:
    return tuple(
        _read_condition(test, holds=key == "if")
        for key, node in step.pairs()
        if key in ("if", "unless")
        for test in (node.items() if isinstance(node.value, list) else [node])
    )


def _read_condition(node: Node, *, holds: bool) -> Condition:
    if len(node.only("adopted", "exists", "claim", "presumed").pairs()) != 1 + ("presumed" in node):
        remedy = "Write {adopted: p7} or {exists: {rule: 3}}. For several, make a list."
        raise node.bad("a condition needs exactly one test", remedy)
    if "adopted" in node:
        return Condition(node["adopted"].text(), holds=holds, presumed=node["presumed"].flag())
    if "claim" in node:
        return Condition(claim=node["claim"].text(), holds=holds)
    if not node["exists"].value:
        raise node["exists"].bad('"exists" is empty', "Give it an address, such as {rule: 3}.")
    return Condition(exists=read_address(node["exists"]), holds=holds)


def conditions_data(conditions: Sequence[Condition]) -> Data:
    tests: dict[str, list[Data]] = {}
    for condition in conditions:
        test = filled(
            adopted=condition.adopted,
            presumed=condition.presumed or None,
            claim=condition.claim,
            exists=condition.exists and address_data(condition.exists),
        )
        tests.setdefault("if" if condition.holds else "unless", []).append(test)
    return {key: found[0] if len(found) == 1 else found for key, found in tests.items()}
