"""The ruleset: rulebooks, rules with their mechanics, and the catalogue."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from nomictool.problems import NOWHERE, Located

Attribute = str | int | float | bool
Bound = int | str | tuple[str, ...]  # a value that `reads` takes from a rule's prose

# The groups of phrases that read players' mail. Most others read the catalogue.
ACTIONS = "action"
VOTES = "vote"  # other words for a vote, each named after the vote that it stands for
ORDERS = "order"  # the group that reads what a proposal does in play, such as a payment
MECHANICS_KEYS = ("reads", "phrases", "mechanics", "examples")  # as a rule's file has them


@dataclass(frozen=True)
class HistoryLine:
    """One line of a rule's history."""

    kind: str  # "enacted", "amended", "retitled", "repealed", ...
    by: str = ""  # the proposal's id, or another cause
    date: str = ""
    revision: int | None = None
    note: str = ""  # a reason, or the line as an imported rulebook had it


@dataclass(frozen=True)
class Mechanics:
    """The code that enforces a rule, and what ties it to the prose."""

    code: str = ""
    reads: tuple[str, ...] = ()
    phrases: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # group, pattern, name
    examples: tuple[Mapping[str, Any], ...] = ()
    written_for: str | None = None  # the former prose, while the rule is stale
    kept: Mapping[str, Bound] = field(default_factory=dict)  # of patterns that stopped matching
    renamed: tuple[tuple[str, str], ...] = ()  # words to change in messages, in order
    origin: Located = field(default=NOWHERE, compare=False, repr=False)  # the code's first line

    @property
    def stale(self) -> bool:
        return self.written_for is not None


@dataclass(frozen=True)
class Rule:
    id: str
    title: str = ""
    text: str = ""
    revision: int = 0
    parent: str | None = None
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    history: tuple[HistoryLine, ...] = ()
    formerly: tuple[str, ...] = ()  # ids that it had before renumbering
    rulings: tuple[str, ...] = ()
    mechanics: Mechanics | None = None
    silenced: Mapping[str, str] = field(default_factory=dict)  # lint check, reason
    origin: Located = field(default=NOWHERE, compare=False, repr=False)

    @property
    def immutable(self) -> bool:
        return str(self.attributes.get("immutable")).lower() in ("true", "yes", "1")

    @property
    def wording(self) -> tuple[str, str, Mapping[str, Attribute]]:
        """What an amendment can change."""
        return self.title, self.text, self.attributes

    def above(self, rules: Mapping[str, Rule]) -> dict[str, Rule]:
        """Its parent among `rules`, that rule's parent and so on, by id. Each comes once."""
        found: dict[str, Rule] = {}
        parent = self.parent
        while parent and parent in rules and parent not in found:
            found[parent] = rules[parent]
            parent = rules[parent].parent
        return found


@dataclass(frozen=True)
class Section:
    id: str | None = None
    title: str = ""
    rules: tuple[Rule, ...] = ()
    text: str = ""  # what stands between the heading and the first rule


@dataclass(frozen=True)
class Book:
    id: str
    title: str = ""
    sections: tuple[Section, ...] = ()
    repealed: tuple[Rule, ...] = ()
    text: str = ""  # what stands before the first section
    markup: str = "plain"  # or "mediawiki", "markdown", "moin": what its texts are written in
    highest_rule: str | None = None  # the highest id used before the game moved in
    printed: bool = True  # False: published and amended only where it is named

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        """The rules in force by id, in order."""
        return {rule.id: rule for section in self.sections for rule in section.rules}

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        """Those in force, and then the repealed."""
        return (*self.rules.values(), *self.repealed)

    def with_rule(self, rule: Rule) -> Book:
        """The book with `rule` in place of the rule in force that has its id."""
        sections = tuple(
            replace(section, rules=tuple(rule if r.id == rule.id else r for r in section.rules))
            for section in self.sections
        )
        return replace(self, sections=sections)


@dataclass(frozen=True)
class Entry:
    """Something in the catalogue. Its kind is free-form and lower case."""

    kind: str
    name: str
    properties: Mapping[str, str] = field(default_factory=dict)
    belongs_to: str | None = None  # the ref of the entry that it was created for
    number: int = 0  # its place in the order of creation
    origin: Located = field(default=NOWHERE, compare=False, repr=False)

    @property
    def ref(self) -> str:
        return f"{self.kind}/{self.name}"


@dataclass(frozen=True)
class Ruleset:
    books: tuple[Book, ...] = ()
    catalogue: tuple[Entry, ...] = ()

    def book(self, book_id: str) -> Book | None:
        return next((book for book in self.books if book.id == book_id), None)

    def book_of(self, ref: str) -> Book:
        book = self.book(ref.partition("/")[0])
        assert book is not None
        return book

    def rules(self) -> Iterator[tuple[str, Rule]]:
        """Each rule in force with its ref, `book/id`."""
        for book in self.books:
            for rule in book.rules.values():
                yield f"{book.id}/{rule.id}", rule

    def stale(self) -> list[str]:
        """The refs of the rules whose mechanics were written for other prose."""
        return [ref for ref, rule in self.rules() if rule.mechanics and rule.mechanics.stale]

    def rule(self, ref: str) -> Rule | None:
        book_id, _, rule_id = ref.partition("/")
        book = self.book(book_id)
        return book.rules.get(rule_id) if book else None

    def with_book(self, book: Book) -> Ruleset:
        """The ruleset with `book` in place of the one that has its id, or else added."""
        if self.book(book.id) is None:
            return replace(self, books=(*self.books, book))
        return replace(self, books=tuple(book if b.id == book.id else b for b in self.books))

    def with_rule(self, ref: str, rule: Rule) -> Ruleset:
        return self.with_book(self.book_of(ref).with_rule(rule))


@dataclass(frozen=True)
class Removal:
    """A catalogue entry was removed: the rules' `remove` hooks run."""

    kind: str
    name: str


@dataclass(frozen=True)
class Effect:
    """Mechanics of a proposal, which run once."""

    code: str
    origin: Located = field(default=NOWHERE, compare=False, repr=False)


Happening = Removal | Effect


@dataclass(frozen=True)
class Era:
    """A version as the referee sees it. It lasts until the next era's effective time."""

    version: int
    effective: datetime | None  # None: from the beginning
    ruleset: Ruleset
    happenings: tuple[Happening, ...] = ()  # in order, at the effective time
    proposal: str | None = None
