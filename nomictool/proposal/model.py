"""A proposal, the steps that carry it out, and their mends. A step is a verb and an address."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from nomictool.problems import NOWHERE, Located
from nomictool.rulebook.model import Attribute, Mechanics

# "in effect" marks a proposal that version 1 already includes. "Applied" is never stored: a
# proposal is applied if a version in force names it.
STATUSES = ("draft", "pending", "adopted", "rejected", "withdrawn", "in effect")
UNITS = ("paragraph", "line", "item", "sentence", "words", "heading")

VOID = "is void"  # what a mend did, if it only skipped its step

MOST_STEPS = 2000  # in one proposal


@dataclass(frozen=True)
class Part:
    """One narrowing of a text. Each field that is given must hold."""

    kind: str  # "heading", "paragraph", "list", "item", "sentence" or "quote"
    nth: int | None = None  # from 1, or from -1 at the end
    text: str | None = None  # a quotation, a heading's name or an item's label
    defining: str | None = None  # "Rarity" in the paragraph "Rarity - ..."
    beginning: str | None = None
    ending: str | None = None
    containing: str | None = None
    through: Part | None = None  # the span runs on to the end of this part
    every: bool = False


@dataclass(frozen=True)
class Address:
    """What a step acts on. With nothing given, it is the whole ruleset."""

    book: str | None = None  # a rulebook's id or title
    section: str | None = None  # a section's id or title
    rule: str | None = None
    title: str | None = None  # the rule's title; with `rule`, the two must agree
    revision: int | None = None
    kind: str | None = None  # with `name`, a catalogue entry
    name: str | None = None
    property: str | None = None
    parts: tuple[Part, ...] = ()  # each within the one before
    under: tuple[str, ...] = ()  # the section and rules above the rule, from the outside in


@dataclass(frozen=True)
class Condition:
    """A test that decides whether a step runs. It has one of `adopted`, `exists` and `claim`."""

    adopted: str | None = None  # a proposal's id or title
    exists: Address | None = None
    claim: str | None = None  # words that only the keeper can judge
    holds: bool = True  # False for "unless"
    presumed: bool = False  # an outcome that is not known is taken to be as it needs


@dataclass(frozen=True)
class Position:
    """Where a rule stands among the others."""

    side: str  # "before" or "after"
    rule: Address | None = None  # None: all the others


@dataclass(frozen=True, kw_only=True)
class Step:
    at: Address = Address()
    conditions: tuple[Condition, ...] = ()
    void: str | None = None  # the keeper's reason for skipping it
    # For a step on one rule, afterwards: its new mechanics and rulings, or the keeper's word that
    # its present mechanics fit the new prose.
    mechanics: Mechanics | None = None
    rulings: tuple[str, ...] | None = None
    confirm: bool = False
    origin: Located = field(default=NOWHERE, compare=False, repr=False)

    @property
    def verb(self) -> str:
        return next(verb for verb, kind in VERBS.items() if isinstance(self, kind))


@dataclass(frozen=True, kw_only=True)
class Enact(Step):
    """A new rule in the book or section `at`, or a sub-rule of the rule `at`."""

    title: str = ""
    text: str
    id: str | None = None
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    position: Position | None = None


@dataclass(frozen=True, kw_only=True)
class Repeal(Step):
    pass


@dataclass(frozen=True, kw_only=True)
class Reenact(Step):
    text: str | None = None


@dataclass(frozen=True, kw_only=True)
class Replace(Step):
    """New text for a whole rule, a part of one, or a catalogue entry's property."""

    text: str


@dataclass(frozen=True, kw_only=True)
class Insert(Step):
    """Text before or after the last part of `at`, or at the start or end of all of `at`."""

    text: str
    where: str = "end"  # "before", "after", "start" or "end"
    unit: str | None = None  # one of UNITS, if the proposal says
    source: Address | None = None  # the rule or part whose words are the text
    moves: bool = False  # they are taken from there


@dataclass(frozen=True, kw_only=True)
class Exchange(Step):
    """Two parts change places."""

    other: Address


@dataclass(frozen=True, kw_only=True)
class Delete(Step):
    pass


@dataclass(frozen=True, kw_only=True)
class Renumber(Step):
    """The items of the one list within `at`, labelled in sequence from the first."""


@dataclass(frozen=True, kw_only=True)
class Retitle(Step):
    title: str


@dataclass(frozen=True, kw_only=True)
class SetAttributes(Step):
    attributes: Mapping[str, Attribute | None]  # None removes one
    was: Mapping[str, Attribute] = field(default_factory=dict)  # what they must be before


@dataclass(frozen=True, kw_only=True)
class MoveRule(Step):
    """A rule to another section, another id, or both."""

    section: str | None = None
    id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Rename(Step):
    words: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Create(Step):
    """The catalogue entry `at`."""

    belongs_to: str | None = None  # the name or ref of the entry that it is created for
    properties: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ChangeEntry(Step):
    properties: Mapping[str, str | None]  # None removes one


@dataclass(frozen=True, kw_only=True)
class Remove(Step):
    """The catalogue entry `at`, and those created for it."""


@dataclass(frozen=True, kw_only=True)
class Enforce(Step):
    """Only the `mechanics`, `rulings` or `confirm` of the rule `at`."""


@dataclass(frozen=True, kw_only=True)
class RunEffect(Step):
    """Mechanics that run once, at the effective time."""

    code: str
    says: str = ""  # the proposal's order that they carry out
    code_origin: Located = field(default=NOWHERE, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Note(Step):
    """An order that changes no rule, for the keeper to carry out."""

    text: str


@dataclass(frozen=True)
class StepReading:
    """One of the things that an unclear instruction may mean."""

    says: str  # what sets it apart, as in: the text ends at line 5, with "burns gas."
    steps: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class Unread(Step):
    """A sentence that may change a rule and was not understood. It stops the proposal."""

    text: str
    why: str = ""
    readings: tuple[StepReading, ...] = ()  # for the keeper to choose from


VERBS: Mapping[str, type[Step]] = {
    "enact": Enact,
    "repeal": Repeal,
    "re-enact": Reenact,
    "replace": Replace,
    "insert": Insert,
    "delete": Delete,
    "swap": Exchange,
    "renumber": Renumber,
    "retitle": Retitle,
    "set": SetAttributes,
    "move": MoveRule,
    "rename": Rename,
    "create": Create,
    "change": ChangeEntry,
    "remove": Remove,
    "enforce": Enforce,
    "effect": RunEffect,
    "note": Note,
    "unread": Unread,
}


@dataclass(frozen=True)
class Mend:
    """A change that the keeper made to a step, on the record."""

    step: int  # its number at the time
    did: str  # as in: is void
    why: str
    was: Step | None = None  # None: steps were added at the end
    became: int = 1  # how many steps took its place
    heir: int | None = None  # the one that keeps the id which its rule was given

    @property
    def growth(self) -> int:
        return self.became - (self.was is not None)


@dataclass(frozen=True, kw_only=True)
class Proposal:
    id: str  # "p88"; empty until a game numbers it
    title: str = ""
    author: str = ""
    revision: int = 0
    status: str = "pending"
    submitted: datetime | None = None
    decided: datetime | None = None
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    text: str = ""  # as submitted
    comments: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # repairs that the reader made, shown again by `apply`
    steps: tuple[Step, ...] = ()
    mends: tuple[Mend, ...] = ()
    origin: Located = field(default=NOWHERE, compare=False, repr=False)


def number_after(number: int, mends: Sequence[Mend]) -> int:
    """A step that became several goes by the first of them."""
    for mend in mends:
        number += mend.growth if number > mend.step else 0
    return number


def ids_after(ids: Mapping[int, str], mends: Sequence[Mend]) -> Mapping[int, str]:
    """The ids that steps gave their rules, by the steps' numbers after these mends."""
    for mend in mends:
        moved = {number_after(n, [mend]): given for n, given in ids.items() if n != mend.step}
        ids = moved | ({mend.heir: ids[mend.step]} if mend.heir and mend.step in ids else {})
    return ids


def warning_after(warning: str, mend: Mend) -> str:
    return re.sub(r"(?<=^step )[0-9]{1,9}", lambda n: str(number_after(int(n[0]), [mend])), warning)


def mends_since(proposal: Proposal, steps: int) -> Sequence[Mend] | None:
    """The mends that have moved steps since the proposal had so many, if it ever had."""
    count = len(proposal.steps)
    for index in reversed(range(len(proposal.mends) + 1)):
        if count == steps:
            return proposal.mends[index:]
        count -= proposal.mends[index - 1].growth if index else 0
    return None


def mend_lines(proposal: Proposal) -> list[str]:
    """What each mend did and why, under the present number of its step."""
    return [
        f"step {number_after(mend.step, proposal.mends[index:])} {mend.did}: {mend.why}"
        for index, mend in enumerate(proposal.mends, 1)
    ]
