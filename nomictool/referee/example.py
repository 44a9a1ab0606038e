"""A rule's examples, as its file holds them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from nomictool.files.node import Node
from nomictool.files.yaml_read import Document
from nomictool.rulebook.model import Ruleset

VERDICTS = ("legal", "illegal", "unjudged")


@dataclass(frozen=True, eq=False)
class Example:
    rule: str
    number: int  # from 1, within its rule
    node: Node

    @property
    def name(self) -> str:
        name = self.node["name"].value
        return f"example {self.number}" if name is None else str(name)

    def check(self) -> None:
        """Refuse a form that would test nothing, or not what it seems to."""
        node = self.node.only("name", "from", "given", "when", "verdict", "cites", "then")
        verdict = node["verdict"].choice(VERDICTS, "legal")
        if "verdict" in node and "when" not in node:
            raise node["verdict"].bad('a verdict needs an action in "when"', "Add the action.")
        if "cites" in node and verdict != "illegal":
            raise node["cites"].bad('"cites" needs "verdict: illegal"', "Add it.")
        if not any(node[key].given for key in ("given", "when", "then")):
            raise node.bad("it does nothing", 'Give it "given", "when" or "then".')

    def several(self, key: str) -> list[Node]:
        """The items of a key that takes one or a list."""
        node = self.node[key]
        return [node] if node.given and not isinstance(node.value, list) else node.items()


def examples_of(ruleset: Ruleset) -> Iterator[Example]:
    printed = Ruleset(tuple(book for book in ruleset.books if book.printed))
    for ref, rule in printed.rules():
        if not rule.mechanics or not rule.mechanics.examples:
            continue
        origin = rule.mechanics.origin
        if not isinstance(origin, Node):
            origin = Node(Document("", origin.file or ""), ("mechanics",), None)
        for index, data in enumerate(rule.mechanics.examples):
            path = (*origin.path[:-1], "examples", index)
            yield Example(ref, index + 1, Node(origin.document, path, dict(data)))
