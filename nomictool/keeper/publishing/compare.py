"""The game's rules against a rulebook that was published some other way."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from nomictool.files.yaml_read import spelling
from nomictool.history.folder import Folder
from nomictool.importers import Imported
from nomictool.importers.sources import read_book_source
from nomictool.problems import BadInput, Problem
from nomictool.publish.render import find_book
from nomictool.rulebook.model import Book, Rule, Ruleset
from nomictool.rulebook.redline import Changed, ChangedField, word_diff

MISSING, EXTRA, CHANGED = "only in the game", "only in the file", "differs"


@dataclass(frozen=True)
class Comparison:
    rules: int
    differences: tuple[Changed, ...]  # from the game's words to the file's
    warnings: tuple[Problem, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "differences": [
                {
                    "rule": each.ref,
                    "title": each.title,
                    "difference": each.change,
                    "fields": list(map(asdict, each.fields)),
                }
                for each in self.differences
            ],
        }


def compare(folder: Folder, ruleset: Ruleset, path: Path, name: str | None) -> Comparison:
    imported = read_book_source(path, "published")
    book = find_book(ruleset, name) if name else _likeliest(ruleset, imported.book)
    theirs = _under_our_ids(book, imported)
    differences = []
    for rule_id in {**book.rules, **theirs}:
        ours, other = book.rules.get(rule_id), theirs.get(rule_id)
        old, new = _fields(ours), _fields(other)
        fields = tuple(
            ChangedField(field.strip(), word_diff(old.get(field, ""), new.get(field, "")))
            for field in {**old, **new}
            if old.get(field, "").split() != new.get(field, "").split()
        )
        if fields or not (ours and other):
            change = CHANGED if ours and other else MISSING if ours else EXTRA
            title = (ours or theirs[rule_id]).title
            differences.append(Changed("rule", f"{book.id}/{rule_id}", title, change, fields))
    listing = imported.source.page.contents if imported.source else None
    doubts = [w for w in imported.warnings if (w.line or 0) - 1 != listing]
    return Comparison(len(book.rules), tuple(differences), (*doubts, *folder.unrecorded()))


def _likeliest(ruleset: Ruleset, published: Book) -> Book:
    """The rulebook that shares most with the file."""
    books = [book for book in ruleset.books if book.printed]
    names = {name for rule in published.rules.values() for name in (rule.id, rule.title)} - {""}
    shared = [sum((r.id in names) + (r.title in names) for r in b.rules.values()) for b in books]
    if not books or shared.count(max(shared)) > 1:
        remedy = f"Name one with --book: {', '.join(book.id for book in ruleset.books)}."
        raise BadInput(Problem("it is not clear which rulebook the file is", remedy=remedy))
    return books[shared.index(max(shared))]


def _under_our_ids(book: Book, imported: Imported) -> dict[str, Rule]:
    """Where a file gives no numbers, its ids are positions, and a rule is known by its title."""
    pieces = imported.source.pieces if imported.source else ()
    if all(p.heading.label.id for p in pieces if p.heading and isinstance(p.part, Rule)):
        return dict(imported.book.rules)
    ours, theirs = dict(book.rules), dict(imported.book.rules)
    matched: dict[str, Rule] = {}
    for fields in (("title", "text"), ("title",), ("text",), ("id",)):
        keys = [
            {i: tuple(" ".join(getattr(r, f).split()) for f in fields) for i, r in side.items()}
            for side in (ours, theirs)
        ]
        uses = Counter(keys[0].values()) | Counter(keys[1].values())
        known = {key: i for i, key in keys[0].items() if uses[key] == 1 and any(key)}
        for rule_id, key in keys[1].items():
            if key in known:
                matched[ours.pop(known[key]).id] = theirs.pop(rule_id)
    renamed = {f"{i} in the file" if i in book.rules else i: rule for i, rule in theirs.items()}
    return matched | {i: replace(rule, id=i) for i, rule in renamed.items()}


def _fields(rule: Rule | None) -> dict[str, str]:
    if rule is None:
        return {}
    # The trailing space keeps an attribute called "text" apart from the rule's text.
    attributes = {
        f"{name} ": f"{value:g}" if isinstance(value, float) else spelling(value)
        for name, value in rule.attributes.items()
        if value is not False and name != "tag"
    }
    return {"title": rule.title, **attributes, "text": rule.text}
