"""The lines below a rule's text that tell about it: history, annotations and attributes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from nomictool.importers.labels import attribute_value
from nomictool.importers.page import BookPage
from nomictool.inbox.inline import unescaped
from nomictool.rulebook.labels import BULLET
from nomictool.rulebook.model import HistoryLine, Rule

MARKER = "<!-- about -->"
FACTS = ("attributes", "part of", "formerly")
_LABEL = re.compile(
    r"(?i)(history|annotations?|judge?ments?|rulings?|attributes|part of|formerly)\s*(?::\s*|$)"
)
_DECORATION = re.compile(rf"^(?:(?:{BULLET}|>)\s+|[#=;]+\s*)")
_KINDS = {
    "initial|enacted|created|adopted|added|proposed": "enacted",
    "amended|changed|modified|revised": "amended",
    "retitled|renamed|title changed": "retitled",
    "re-?enacted": "re-enacted",
    "repealed": "repealed",
    "renumbered|moved": "moved",
    "transmuted": "transmuted",
    "mutated|power changed": "power changed",
}
_VERB = re.compile("(?i)" + "|".join(f"({words})" for words in _KINDS))
_RENDERED = re.compile(
    r"(?P<kind>[A-Z][a-z -]*?)(?: by (?P<by>[^,()]+?))?(?:, (?P<date>\d{4}-\d\d-\d\d))?"
    r"(?: \((?P<note>.*)\))?"
)
_PROPOSAL = re.compile(r"\b(?:(?i:proposal)\s+#?|[Pp])(\d{1,9})\b")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>(?i:{'|'.join(_MONTHS)}))[a-z]*\.?"
_DATES = (
    re.compile(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b"),
    re.compile(rf"\b(?P<day>\d\d?) {_MONTH},? (?P<year>\d{{4}})\b"),
    re.compile(rf"\b{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})\b"),
)


def words_of(page: BookPage, index: int) -> str:
    """A line as it shows, without its bullet or a heading's marks."""
    line = page[index].strip()
    bulleted = line.startswith(("- ", "* ")) and index not in page.verbatim
    if page.markup == "plain" and not bulleted:
        return line
    line = line.rstrip("=") if line.startswith("=") else line
    return unescaped(_DECORATION.sub("", line), page.markup).strip()


def label_of(page: BookPage, index: int) -> str | None:
    found = _LABEL.match(words_of(page, index))
    return found[1].lower() if found else None


def about_start(page: BookPage, lines: Sequence[int], margin: int) -> int | None:
    """The first of `lines` that is about the rule. `margin` is the indent of rules' texts."""
    for index in lines:
        if page.declared:
            if page[index] == MARKER:
                return index
        elif page.indent(index) < margin:
            bracketed = page[index].lstrip().startswith("[") and page.set_off(index)
            if label_of(page, index) or (bracketed and index != lines[0]):
                return index
        elif not margin and page.set_off(index) and label_of(page, index) == "history":
            entry = _LABEL.sub("", words_of(page, index), count=1)
            if _VERB.match(entry or words_of(page, page.following(index + 1))):
                return index
    return None


def with_about(rule: Rule, page: BookPage, lines: Sequence[int]) -> Rule:
    for label, text, inline in _entries(page, lines):
        if label == "history":
            pieces = text.split("; ") if inline and not page.declared else [text]
            pieces = pieces if all(map(_VERB.match, pieces)) else [text]
            rule = replace(rule, history=(*rule.history, *map(parse_history, pieces)))
        elif label == "attributes" and re.match(r"[^=]+=", text):
            pairs = (piece.partition("=") for piece in re.split(r"; (?=[^;=]+=)", text))
            found = {name: attribute_value(value) for name, _, value in pairs}
            rule = replace(rule, attributes={**rule.attributes, **found})
        elif label == "part of":
            rule = replace(rule, parent=text.removeprefix("rule "))
        elif label == "formerly":
            rule = replace(rule, formerly=tuple(text.split(", ")))
        else:
            rule = replace(rule, rulings=(*rule.rulings, text))
    return rule


def _entries(page: BookPage, lines: Sequence[int]) -> list[tuple[str, str, bool]]:
    """Each entry's label and text, and whether the two share a line."""
    entries: list[tuple[str, str, bool]] = []
    label, column = "annotations", None
    for index in lines:
        if not (text := words_of(page, index)):
            continue
        deeper = column is not None and page.indent(index) > column
        if not deeper and (found := _LABEL.match(text)):
            label, text, column = found[1].lower(), text[found.end() :], None
            if text:
                entries.append((label, text, True))
                column = page.indent(index)
        elif deeper or (column is not None and _runs_on(page, index, label, entries[-1][1])):
            entries[-1] = (label, f"{entries[-1][1]} {text}", entries[-1][2])
        else:
            label = "annotations" if label in FACTS else label  # a fact takes one entry
            entries.append((label, text, False))
            column = page.indent(index)
    return entries


def _runs_on(page: BookPage, index: int, label: str, above: str) -> bool:
    """Whether a line in the same column continues the entry above it."""
    if page.set_off(index) or _DECORATION.match(page[index].strip()):
        return False
    if label == "history":
        return not _VERB.match(words_of(page, index)) and not _date(above)
    return not above.endswith((".", ")", "]"))


def parse_history(line: str) -> HistoryLine:
    """The line is kept as a note, unless the other fields say all that it does."""
    verb = _VERB.match(line)
    found = _RENDERED.fullmatch(line) if len(line) <= 1000 else None
    if found and (found["date"] or re.fullmatch(r"p\d+", found["by"] or "")):
        by = found["by"] or ""
        if " " not in by or not _PROPOSAL.search(by):
            note = found["note"] or ""
            return HistoryLine(
                found["kind"].lower(), by, found["date"] or "", _revision(note), note
            )
    kind = list(_KINDS.values())[(verb.lastindex or 1) - 1] if verb else "noted"
    proposal = _PROPOSAL.search(line)
    return HistoryLine(
        kind, f"p{proposal[1]}" if proposal else "", _date(line), _revision(line), line
    )


def _revision(line: str) -> int | None:
    found = re.match(r"[\w-]+ ?\((\d{1,9})\)", line)
    return int(found[1]) if found else None


def find_date(line: str) -> re.Match[str] | None:
    """The last date in the line: a proposal's title may hold another."""
    matches = [found for pattern in _DATES for found in pattern.finditer(line)]
    return max(matches, key=lambda match: match.end(), default=None)


def _date(line: str) -> str:
    if not (found := find_date(line)):
        return ""
    name = found["month"].lower()
    month = int(name) if name.isdigit() else _MONTHS.index(name) + 1 if name in _MONTHS else 0
    try:
        return date(int(found["year"]), month, int(found["day"])).isoformat()
    except ValueError:
        return ""
