"""A rulebook from a folder with one file a rule. Its subfolders are the sections."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from nomictool.files.node import parse_yaml
from nomictool.files.text import read_text
from nomictool.importers import Imported, highest_proposal, import_book
from nomictool.importers.headings import drawn_headings
from nomictool.importers.labels import Label, read_label
from nomictool.importers.page import read_page
from nomictool.inbox.inline import visible
from nomictool.problems import BadInput, Place, Problem
from nomictool.rulebook.exchange import check_ids
from nomictool.rulebook.model import Book, Rule, Section
from nomictool.rulebook.stored import read_attribute

_YAML = (".yaml", ".yml")
_SUFFIXES = ("", ".txt", ".md", ".markdown", ".wiki", ".mediawiki", ".moin", *_YAML)
_NO_RULES = ("readme", "license", "licence", "index", "contributing", "changelog")
_FRONT = re.compile(r"---\n(\w+:.*?\n)---(?:\n|$)", re.DOTALL)
_NAMED = re.compile(r"(?i)(?:rule[-_ ]?)?(\d+(?:\.\d+|-\d+)*)(?:[-_. ]+(.*))?")


def read_folder(folder: Path, book_id: str) -> Imported:
    paths = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    paths = [path for path in paths if not any(part.startswith(".") for part in path.parts)]
    warnings, found = [], []
    for path in sorted(paths, key=lambda p: (_natural(p.parent), _natural(Path(_stem(p))))):
        known = path.suffix.lower() in _SUFFIXES or _stem(path) == path.name
        if known and path.stem.lower() not in _NO_RULES:
            found.append((path.parent, *_rule(folder / path)))
        else:
            remedy = "If it is a rule, name it by its number, as in 101.txt."
            warnings.append(Problem("was not imported", str(folder / path), remedy=remedy))
    if not found:
        remedy = "Name a rulebook's file, or a folder with one file a rule."
        raise BadInput(Problem("holds no rules", str(folder), remedy=remedy))
    sections = tuple(
        Section(None, " / ".join(parent.parts), tuple(rule for _, rule, _ in group))
        for parent, group in groupby(found, lambda row: row[0])
    )
    markups = Counter(markup for _, _, markup in found if markup != "plain") or Counter(["plain"])
    book = Book(book_id, folder.resolve().name, sections, markup=markups.most_common(1)[0][0])
    check_ids(book)
    return Imported(book, "folder", tuple(warnings), highest_proposal(book))


def _natural(path: Path) -> list[str | int]:
    pieces = re.split(r"(\d{1,9})", path.as_posix().lower())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)]


def _stem(path: Path) -> str:
    return path.name if path.suffix[1:].isdigit() else path.stem


def _rule(path: Path) -> tuple[Rule, str]:
    """The rule, and its markup. What its file does not say, the file's name does."""
    file, text, fields = str(path), read_text(path), ""
    if path.suffix.lower() in _YAML:
        text, fields = "", text
    elif front := _FRONT.match(text):
        text, fields = text[front.end() :], front[1]
    named = _NAMED.fullmatch(_stem(path))
    words = (named[2] or "") if named else _stem(path)
    rule_id = named[1] if named else re.sub(r"\s+", "-", words)
    rule = Rule(rule_id, re.sub("[-_]+", " ", words), origin=Place(file, 1))
    page = read_page(text, file)
    first = page.following(0)
    heading = next((h for h in drawn_headings(page) if h.start <= first <= h.line), None)
    opening = read_label(visible(page[first], "plain"))
    formal = opening.revision is not None or opening.separator or not opening.title
    if not heading and opening.word == "rule" and formal:
        whole = import_book(text, file, "rules").book
        if len(whole.rules) > 1:
            remedy = "Give each rule a file of its own, or import this file alone."
            raise BadInput(Problem(f"holds {len(whole.rules)} rules", file, remedy=remedy))
        rule = next(iter(whole.rules.values()))
    else:
        label = heading.label if heading else Label()
        if named and not label.word and label.id != rule.id and heading:
            label = Label(page.words(heading.line).text.strip("#= "))
        rule = replace(
            rule,
            id=label.id or rule.id,
            title=label.title or rule.title,
            text="\n".join(page.lines[heading.end if heading else 0 :]).strip("\n"),
            revision=label.revision or 0,
            attributes=label.attributes,
        )
    return _with_fields(rule, fields, file), page.dialect


def _with_fields(rule: Rule, fields: str, file: str) -> Rule:
    for name, node in parse_yaml(fields, file).pairs() if fields else ():
        if name in ("id", "number"):
            rule = replace(rule, id=node.text())
        elif name in ("title", "name"):
            rule = replace(rule, title=node.text())
        elif name == "text":
            rule = replace(rule, text=node.prose())
        elif name == "revision":
            rule = replace(rule, revision=node.number())
        elif isinstance(node.value, list | dict):
            raise node.bad(f'"{name}" cannot be an attribute', "Make it one value, or remove it.")
        elif node.given:
            rule = replace(rule, attributes={**rule.attributes, name: read_attribute(node)})
    return rule
