"""Rules, rulebooks and catalogue entries to and from the data that their YAML files hold."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from nomictool.files.node import Node
from nomictool.files.yaml_write import LiteralText
from nomictool.rulebook.model import (
    MECHANICS_KEYS,
    Attribute,
    Book,
    Bound,
    Entry,
    HistoryLine,
    Mechanics,
    Rule,
    Section,
)

Data = dict[str, Any]

_DRIFT_KEYS = ("written_for", "kept", "renamed")
_RULE_KEYS = ("format", "id", "title", "revision", "parent", "formerly", "attributes", "text")
_BOOK_KEYS = ("format", "title", "markup", "highest_rule", "printed")
MARKUPS = ("plain", "mediawiki", "markdown", "moin")


def filled(**fields: Any) -> Data:
    """The fields that hold something."""
    return {k: v for k, v in fields.items() if v is not None and v not in ("", (), [], {})}


def read_rule(node: Node) -> Rule:
    node.only(*_RULE_KEYS, "rulings", *MECHANICS_KEYS, *_DRIFT_KEYS, "silenced", "history")
    return Rule(
        id=node["id"].text(),
        title=node["title"].text(""),
        text=node["text"].prose(),
        revision=node["revision"].number(0),
        parent=node["parent"].optional_text(),
        attributes=read_attributes(node["attributes"]),
        history=tuple(map(read_history_line, node["history"].items())),
        formerly=node["formerly"].texts(),
        rulings=read_rulings(node["rulings"]),
        mechanics=read_mechanics(node),
        silenced={check: why.text() for check, why in node["silenced"].pairs()},
        origin=node["text"],
    )


def rule_data(rule: Rule) -> Data:
    return filled(
        id=rule.id,
        title=rule.title,
        revision=rule.revision,
        parent=rule.parent,
        formerly=list(rule.formerly),
        attributes=dict(rule.attributes),
        text=LiteralText(rule.text),
        rulings=list(rule.rulings),
        **mechanics_data(rule.mechanics),
        silenced=dict(rule.silenced),
        history=[filled(**vars(change)) for change in rule.history],
    )


def read_rulings(node: Node) -> tuple[str, ...]:
    return tuple(ruling.prose() for ruling in node.items())


def read_attributes(node: Node) -> dict[str, Attribute]:
    return {name: read_attribute(value) for name, value in node.pairs()}


def read_attribute(node: Node) -> Attribute:
    return node.value if isinstance(node.value, int | float) else node.text()


def read_history_line(node: Node) -> HistoryLine:
    node.only("kind", "by", "date", "revision", "note")
    return HistoryLine(
        node["kind"].text(),
        node["by"].text(""),
        node["date"].text(""),
        node["revision"].optional_number(),
        node["note"].text(""),
    )


def read_mechanics(node: Node) -> Mechanics | None:
    """The mechanics among the keys of a rule or a step, if it has any."""
    if not any(key in node for key in MECHANICS_KEYS):
        return None
    for example in node["examples"].items():
        example.pairs()
    return Mechanics(
        code=node["mechanics"].prose(),
        reads=node["reads"].texts(),
        phrases={
            group: {pattern: name.text() for pattern, name in patterns.pairs()}
            for group, patterns in node["phrases"].pairs()
        },
        examples=tuple(example.value or {} for example in node["examples"].items()),
        written_for=node["written_for"].prose() if "written_for" in node else None,
        kept={name: _read_bound(value) for name, value in node["kept"].pairs()},
        renamed=tuple(
            (old, new.text()) for pair in node["renamed"].items() for old, new in pair.pairs()
        ),
        origin=node["mechanics"],
    )


def _read_bound(node: Node) -> Bound:
    if isinstance(node.value, list):
        return node.texts()
    return node.value if type(node.value) is int else node.text()


def mechanics_data(mechanics: Mechanics | None) -> Data:
    if mechanics is None:
        return {}
    data = filled(
        reads=list(mechanics.reads),
        phrases={group: dict(patterns) for group, patterns in mechanics.phrases.items()},
        mechanics=LiteralText(mechanics.code),
        examples=list(mechanics.examples),
    ) or {"mechanics": ""}
    if mechanics.written_for is not None:
        data["written_for"] = LiteralText(mechanics.written_for)
    return data | filled(
        kept=dict(mechanics.kept), renamed=[{old: new} for old, new in mechanics.renamed]
    )


def read_book(book_id: str, node: Node, rules: Mapping[str, Rule]) -> Book:
    """A rulebook from its outline and its rules by id."""
    node.only(*_BOOK_KEYS, "text", "sections", "repealed")
    seen: set[str] = set()

    def listed(ids: Node) -> tuple[Rule, ...]:
        for item in ids.items():
            if item.text() not in rules:
                remedy = "Restore the rule's file, or take its id out of this list."
                raise item.bad(f'no rule of this rulebook has the id "{item.text()}"', remedy)
            if item.text() in seen:
                raise item.bad(f"rule {item.text()} is listed twice", "List it once.")
            seen.add(item.text())
        return tuple(rules[rule_id] for rule_id in ids.texts())

    book = read_outline(book_id, node, listed)
    if unlisted := [rule_id for rule_id in rules if rule_id not in seen]:
        message = f"rule {unlisted[0]} has a file, but no section lists it"
        raise node["sections"].bad(message, 'Add its id to the "rules" of a section.')
    return book


def read_outline(book_id: str, node: Node, listed: Callable[[Node], tuple[Rule, ...]]) -> Book:
    """`listed` gives the rules of a list, which holds either their ids or the rules themselves."""
    sections = tuple(
        Section(s["id"].optional_text(), s["title"].text(""), listed(s["rules"]), s["text"].prose())
        for s in (item.only("id", "title", "text", "rules") for item in node["sections"].items())
    )
    return Book(
        id=book_id,
        title=node["title"].text(""),
        sections=sections,
        repealed=listed(node["repealed"]),
        text=node["text"].prose(),
        markup=node["markup"].choice(MARKUPS, "plain"),
        highest_rule=node["highest_rule"].optional_text(),
        printed="printed" not in node or node["printed"].flag(),
    )


def outline_data(book: Book) -> Data:
    """A rulebook with its rules by id alone."""
    return filled(
        title=book.title,
        markup=None if book.markup == "plain" else book.markup,
        highest_rule=book.highest_rule,
        printed=None if book.printed else False,
        text=LiteralText(book.text),
        sections=[
            filled(id=s.id, title=s.title, text=LiteralText(s.text), rules=[r.id for r in s.rules])
            for s in book.sections
        ],
        repealed=[rule.id for rule in book.repealed],
    )


def read_entry(node: Node) -> Entry:
    node.only("format", "kind", "name", "belongs_to", "number", "properties")
    return Entry(
        kind=node["kind"].text().lower(),
        name=node["name"].text(),
        properties={name: value.prose() for name, value in node["properties"].pairs()},
        belongs_to=node["belongs_to"].optional_text(),
        number=node["number"].number(0),
        origin=node["properties"],
    )


def catalogue_data(entry: Entry) -> Data:
    return filled(
        kind=entry.kind,
        name=entry.name,
        belongs_to=entry.belongs_to,
        number=entry.number or None,
        properties=dict(entry.properties),
    )
