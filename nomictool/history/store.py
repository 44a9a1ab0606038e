"""The rule files under ruleset/: reading them, and the edits that make them say something new."""

from __future__ import annotations

import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from nomictool.files.node import FORMAT, Node, load_yaml
from nomictool.files.yaml_edit import revise
from nomictool.files.yaml_write import dump
from nomictool.history.snapshot import difference, snapshot
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.model import Book, Entry, Rule, Ruleset
from nomictool.rulebook.stored import read_book, read_entry, read_rule

GAME_FILE = "ruleset/game.yaml"
OUTLINE = "book.yaml"
BOOK_ID_REMEDY = 'Use lower-case letters, digits and dashes, but not "versions" or "catalogue".'
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # no file, on Windows
_BOOK_ID = re.compile(r"(?!versions$|catalogue$)[a-z0-9][a-z0-9_-]{0,60}")

Edits = dict[str, str | None]  # a file's path within the game, and its new text or None to delete


class Settings(NamedTuple):
    title: str
    books: tuple[str, ...]
    highest_proposal: int  # the last number used before the game moved in
    node: Node


class RuleFiles(NamedTuple):
    settings: Settings
    ruleset: Ruleset
    nodes: dict[tuple[str, str], Node]  # by group and ref


def is_book_id(text: str) -> bool:
    return bool(_BOOK_ID.fullmatch(text))


def yaml_files(root: Path, folder: str, deep: bool = False) -> list[str]:
    """The YAML files of a folder in name order, as paths within the game."""
    base = root / folder
    if not base.is_dir():
        return []
    skip = len(base.parts)
    found = (path.parts[skip:] for path in base.rglob("*")) if deep else zip(os.listdir(base))  # noqa: PTH208
    return sorted(
        "/".join((folder, *parts))
        for parts in found
        if parts[-1].lower().endswith((".yaml", ".yml")) and not parts[-1].startswith(".")
    )


def load_settings(root: Path) -> Settings:
    node = load_yaml(root / GAME_FILE, GAME_FILE).only(
        "format", "title", "books", "highest_proposal"
    )
    books = node["books"].texts()
    for item in node["books"].items():
        if not is_book_id(item.text()):
            raise item.bad(f'"{item.text()}" cannot name a rulebook', BOOK_ID_REMEDY)
        if books.count(item.text()) > 1:
            raise item.bad(f'the rulebook "{item.text()}" is listed twice', "List it once.")
    return Settings(node["title"].text(""), books, node["highest_proposal"].number(0), node)


def load_rule_files(root: Path) -> RuleFiles:
    """Read every rule file, and report all that cannot be read at once."""
    settings = load_settings(root)
    loader = _Loader(root)
    for folder in sorted((root / "ruleset").iterdir()):
        if folder.name not in settings.books and (folder / OUTLINE).is_file():
            message = f'the rulebook in ruleset/{folder.name} is not listed under "books"'
            raise settings.node["books"].bad(message, "List it, or move its folder away.")
    books = [loader.book(book_id) for book_id in settings.books]
    catalogue = loader.catalogue()
    if loader.problems:
        raise BadInput(*loader.problems)
    return RuleFiles(settings, Ruleset(tuple(filter(None, books)), catalogue), loader.nodes)


def in_order(entries: list[Entry]) -> tuple[Entry, ...]:
    return tuple(sorted(entries, key=lambda entry: (not entry.number, entry.number, entry.ref)))


class _Loader:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.nodes: dict[tuple[str, str], Node] = {}
        self.problems: list[Problem] = []

    def book(self, book_id: str) -> Book | None:
        outline, known = f"ruleset/{book_id}/{OUTLINE}", len(self.problems)
        rules: dict[str, Rule] = {}
        for name in yaml_files(self.root, f"ruleset/{book_id}"):
            if name != outline:
                try:
                    rule = read_rule(node := load_yaml(self.root / name, name))
                    self._note("rules", f"{book_id}/{rule.id}", node)
                    rules[rule.id] = rule
                except BadInput as error:
                    self.problems += error.problems
        try:
            self._note("outlines", book_id, node := load_yaml(self.root / outline, outline))
            return read_book(book_id, node, rules) if len(self.problems) == known else None
        except BadInput as error:
            self.problems += error.problems
            return None

    def catalogue(self) -> tuple[Entry, ...]:
        entries = []
        for name in yaml_files(self.root, "ruleset/catalogue", deep=True):
            try:
                entry = read_entry(node := load_yaml(self.root / name, name))
                self._note("catalogue", entry.ref, node)
                entries.append(entry)
            except BadInput as error:
                self.problems += error.problems
        refs = {entry.ref for entry in entries}
        for entry in entries if not self.problems else ():
            if entry.belongs_to and entry.belongs_to not in refs:
                place = self.nodes["catalogue", entry.ref]["belongs_to"]
                message = f'the catalogue has no "{entry.belongs_to}"'
                self.problems += place.bad(message, "Name an entry as KIND/NAME.").problems
        return in_order(entries)

    def _note(self, group: str, ref: str, node: Node) -> None:
        if other := self.nodes.get((group, ref)):
            raise node.bad(f"{ref} is also in {other.file}", "Keep one of the two files.")
        self.nodes[group, ref] = node


def rule_edits(files: RuleFiles, ruleset: Ruleset) -> Edits:
    """The edits after which the rule files hold `ruleset`."""
    edits: Edits = {}
    taken = {node.file.casefold() for node in files.nodes.values()}
    for group, changed in difference(snapshot(files.ruleset), snapshot(ruleset)).items():
        for ref, data in changed.items():
            node = files.nodes.get((group, ref))
            if node and data is None:
                edits[node.file] = None
            elif node:
                edits[node.file] = revise(node.document.text, {"format": FORMAT, **data})
            else:
                edits[_new_name(group, ref, taken)] = dump({"format": FORMAT, **data})
    if (books := [book.id for book in ruleset.books]) != list(files.settings.books):
        node = files.settings.node
        edits[GAME_FILE] = revise(node.document.text, {**node.value, "books": books})
    return edits


def new_book_edits(book: Book) -> Edits:
    """The files of a rulebook in a game that has no other."""
    taken: set[str] = set()
    return {
        _new_name(group, ref, taken): dump({"format": FORMAT, **data})
        for group, items in snapshot(Ruleset((book,))).items()
        for ref, data in items.items()
    }


def _new_name(group: str, ref: str, taken: set[str]) -> str:
    if group == "outlines":
        return f"ruleset/{ref}/{OUTLINE}"
    folder, _, name = ref.partition("/")
    if group == "catalogue":
        folder = f"catalogue/{safe_name(folder)}"
    taken.add(f"ruleset/{folder}/{OUTLINE}")
    path, copy = f"ruleset/{folder}/{safe_name(name)}.yaml", 1
    while path in taken:
        copy += 1
        path = f"ruleset/{folder}/{safe_name(name)}_{copy}.yaml"
    taken.add(path)
    return path


def safe_name(name: str) -> str:
    """A file name that is safe on every system and cannot leave its folder."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    safe = re.sub(r"[^a-z0-9.]+|\.{2,}", "-", letters)[:60].strip("-.") or "x"
    return f"_{safe}" if DEVICE.match(safe) else safe
