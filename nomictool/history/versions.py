"""All of a game's versions: which are in force, and the ruleset at each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path

from nomictool.files.node import Node, load_yaml, parse_yaml
from nomictool.files.text import read_text
from nomictool.history.snapshot import GROUPS
from nomictool.history.store import in_order, yaml_files
from nomictool.history.version import CHANGES, FOLDER, Version, read_version, version_file
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.model import Book, Era, Rule, Ruleset
from nomictool.rulebook.stored import read_book, read_entry, read_rule

RESTORE = "Version files are never edited by hand. Restore them from git."
_MENDS = ("correction", "confirmation")


class Versions:
    """With no version file, a game is at version 1 as its rule files stand."""

    def __init__(self, root: Path, rule_files: Callable[[], Ruleset]) -> None:
        self._root, self._rule_files = root, rule_files
        self._heads: dict[int, Version] = {}
        self._whole = lru_cache(8)(lambda file: load_yaml(root / file, file))

    @cached_property
    def stored(self) -> int:
        """How many version files there are."""
        names = set(yaml_files(self._root, FOLDER))
        expected = [version_file(number + 1) for number in range(len(names))]
        if missing := [name for name in expected if name not in names]:
            stray = f"The folder holds {min(names - set(expected))}."
            raise BadInput(Problem("is missing", missing[0], None, (stray,), RESTORE))
        return len(names)

    @property
    def latest(self) -> Version:
        return self.get(max(self.stored, 1))

    def all(self) -> list[Version]:
        """Superseded versions too."""
        return [self.get(number + 1) for number in range(max(self.stored, 1))]

    def get(self, number: int) -> Version:
        last = max(self.stored, 1)
        if not 1 <= number <= last:
            remedy = (
                f"The versions run from 1 to {last}." if last > 1 else "There is only version 1."
            )
            raise BadInput(Problem(f"there is no version {number}", remedy=remedy))
        if number not in self._heads:
            self._heads[number] = self._read_head(number) if self.stored else Version(number=1)
        return self._heads[number]

    def line(self, number: int | None = None) -> list[Version]:
        """The versions that lead to one. Those that lead to the latest are in force."""
        versions = [self.latest if number is None else self.get(number)]
        while (follows := versions[-1].follows) is not None:
            versions.append(self.get(follows))
        return versions[::-1]

    def at(self, time: datetime) -> Version:
        version = self.latest
        while version.effective and version.effective > time and version.follows:
            version = self.get(version.follows)
        return version

    def in_force(self, number: int) -> Version:
        """That version, unless it was superseded."""
        if (version := self.get(number)) not in self.line():
            remedy = "See the versions in force with: nomictool log"
            raise BadInput(Problem(f"version {number} was superseded", remedy=remedy))
        return version

    def applying(self, proposal: str) -> Version | None:
        """The version in force that applied a proposal."""
        unread = len(self._heads) < self.stored
        return None if unread and not self._naming(proposal) else self.applied.get(proposal)

    def last_naming(self, proposal: str) -> Version | None:
        """The last version that applied a proposal, even if it was superseded."""
        return next(reversed(self._naming(proposal)), None)

    @cached_property
    def applied(self) -> Mapping[str, Version]:
        return {version.proposal: version for version in self.line() if version.proposal}

    def revoked(self) -> dict[str, str]:
        """The proposals that were taken back and not applied again, each with the reason."""
        taken = ((version.revokes, version.why) for version in self.all())
        return {name: why for name, why in taken if name and name not in self.applied}

    def ruleset(self, number: int) -> Ruleset:
        ruleset = Ruleset()
        for era in self.eras(number):
            ruleset = era.ruleset
        return ruleset

    def eras(self, number: int | None = None) -> Iterator[Era]:
        ruleset = Ruleset()
        for version in self.line(number):
            if self.stored:
                ruleset = changed_ruleset(ruleset, self.changes(version))
            yield version.era(ruleset if self.stored else self._rule_files())

    def _naming(self, proposal: str) -> list[Version]:
        """A plain search first, which spares a long game from parsing every version."""
        word = re.compile(re.escape(proposal).encode() + rb"\b")
        heads = enumerate(self._raw_heads, 1)
        found = (self.get(n) for n, head in heads if word.search(head) or b"\0" in head)
        return [version for version in found if version.proposal == proposal]

    @cached_property
    def _raw_heads(self) -> list[bytes]:
        heads = []
        for number in range(1, self.stored + 1):
            with open(f"{self._root}/{version_file(number)}", "rb", buffering=0) as file:  # noqa: PTH123
                heads.append(file.read(2048).partition(f"\n{CHANGES}:".encode())[0])
        return heads

    def _read_head(self, number: int) -> Version:
        name = version_file(number)
        node = parse_yaml(read_text(self._root / name, name).partition(f"\n{CHANGES}:")[0], name)
        version = read_version(node)
        if version.number != number:
            raise node["version"].bad(f"this file should hold version {number}", RESTORE)
        if version.follows not in (range(1, number) if number > 1 else [None]):
            raise node["follows"].bad("a version must follow an earlier one", RESTORE)
        return version

    def changes(self, version: Version) -> Node:
        """What a stored version changed: outlines, rules and catalogue entries by ref."""
        return self._whole(version.file)[CHANGES].only("books", *GROUPS)


def with_mends(eras: Iterable[tuple[Version, Era]]) -> Iterator[Era]:
    """A correction at the very time of the version before it mends that version's mechanics."""
    held: Era | None = None
    for version, era in eras:
        if held and version.cause in _MENDS and era.effective == held.effective:
            era = replace(held, version=era.version, ruleset=era.ruleset)
        elif held:
            yield held
        held = era
    if held:
        yield held


def changed_ruleset(ruleset: Ruleset, changes: Node) -> Ruleset:
    ids = changes["books"].texts() if "books" in changes else [b.id for b in ruleset.books]
    books = tuple(_changed_book(ruleset.book(i) or Book(i), changes) for i in ids)
    if not changes["catalogue"].given:
        return replace(ruleset, books=books)
    entries = [e for e in ruleset.catalogue if e.ref not in changes["catalogue"]]
    entries += [read_entry(node) for _, node in changes["catalogue"].pairs() if node.given]
    return Ruleset(books, in_order(entries))


def _changed_book(book: Book, changes: Node) -> Book:
    changed = {
        ref.partition("/")[2]: read_rule(node) if node.given else None
        for ref, node in changes["rules"].pairs()
        if ref.partition("/")[0] == book.id
    }
    if book.id in changes["outlines"]:
        rules = {**book.rules, **{rule.id: rule for rule in book.repealed}, **changed}
        kept = {rule_id: rule for rule_id, rule in rules.items() if rule}
        return read_book(book.id, changes["outlines"][book.id], kept)
    if not changed:
        return book

    def updated(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        return tuple(changed.get(rule.id) or rule for rule in rules)

    sections = tuple(replace(section, rules=updated(section.rules)) for section in book.sections)
    return replace(book, sections=sections, repealed=updated(book.repealed))
