"""What a page holds beside its rules: contents, wiki switches, and what `render` generates."""

from __future__ import annotations

import re
from collections import Counter

from nomictool.importers.labels import Label, read_label
from nomictool.importers.page import HEADING_LIMIT, THICK, BookPage
from nomictool.inbox.inline import visible
from nomictool.rulebook.outline import marked_heading

_CONTENTS = re.compile(r"(?i)\W*(?:(?:table of )?contents|index(?: of rules)?)\W*")
_BULLET = re.compile(r"^[\s*#:+=•-]+")
_LEADER = re.compile(r"(?:\s?\.){3}[\s.]*+\d*$|[\s=#]+$")
_SWITCH = re.compile(r"(?i)(?:__[A-Z]+__\s*|\{\{\s*TOC[^{}]*\}\}\s*)+")
_CATEGORY = re.compile(r"(?i)(?:\[\[Category:[^][]*\]\]\s*)+")
_EDITION = re.compile(r"Version \d+(?:, in force from [^,]+)?\.")
BY_HAND = "Add it to the rulebook's text if it is needed."
_REPEALED = "the list of repealed rules"
_AS_JSON = "Import the rulebook as JSON to keep them."


def skip_furniture(page: BookPage) -> None:
    if page.declared:
        _skip_generated(page)
    elif page.markup == "markdown":
        _skip_front_matter(page)
    elif page.markup == "mediawiki":
        page.skipped.update(i for i, line in enumerate(page.lines) if _SWITCH.fullmatch(line))
        categories = [i for i, line in enumerate(page.lines) if _CATEGORY.fullmatch(line)]
        for index in categories:
            page.leave_out([index], "a wiki category", BY_HAND)
    elif page[1].startswith(THICK):  # the title as `render` underlines it
        if _EDITION.fullmatch(page[2]):
            page.skipped.add(2)
        for index in page.open_lines()[1:]:
            if (page[index], page[index + 1]) == ("Catalogue", page[1]):
                page.leave_out(range(index, len(page.lines)), "the catalogue", BY_HAND)
            elif (page[index - 1], page[index]) == (page[1], "Repealed rules"):
                end = page.following(index + 1)
                if page.indent(end):
                    page.leave_out(range(index - 1, len(page.lines)), _REPEALED, _AS_JSON)


def _skip_generated(page: BookPage) -> None:
    opened = None
    for index, line in enumerate(page.lines):
        if line.startswith("<!-- nomictool markup:"):
            page.skipped.add(index)
        elif line == "<!-- generated -->":
            opened = index
            page.contents = page.contents or index
        elif line == "<!-- /generated -->" and opened is not None:
            name = page[opened + 1].strip("#= ")
            if name == "Repealed rules":
                page.leave_out(range(opened + 1, index), _REPEALED, _AS_JSON)
            elif name == "Catalogue":
                page.leave_out(range(opened + 1, index), "the catalogue", BY_HAND)
            page.skipped.update(range(opened, index + 1))
            opened = None


def _skip_front_matter(page: BookPage) -> None:
    if page[0] == "---" and re.match(r"\w+:", page[1]) and "---" in page.lines[2:40]:
        page.leave_out(range(page.lines.index("---", 2) + 1), "the front matter", BY_HAND)


def skip_contents(page: BookPage) -> dict[str, str]:
    """Leave out a table of contents, and give the number that it gives to each title."""
    lines = page.open_lines()
    start = next((i for i in lines[:200] if _CONTENTS.fullmatch(page[i][:100])), None)
    if start is None or page.declared or page.indent(start) == 4:
        return {}
    entries: dict[int, Label] = {}
    for index in (i for i in lines if i > start):
        entry = _entry(page, index)
        first = next(iter(entries.values()), None)
        bulleted = page[index].lstrip().startswith(("* ", "- "))
        heading = marked_heading(page[index][:HEADING_LIMIT], page.markup)
        if heading or (first and _same(first, entry) and not bulleted):
            break
        ruled_off = entries and any(map(page.is_ruled, range(next(reversed(entries)), index)))
        if ruled_off or len(entry.title.split()) > 14:
            break
        entries[index] = entry
    below = max(entries, default=start)
    later = {_name(_entry(page, index)) for index in lines if index > below}
    listed = [index for index, entry in entries.items() if _name(entry) in later]
    if len(entries) < 2 or 2 * len(listed) < len(entries):
        return {}
    last = max(listed + [index for index, entry in entries.items() if entry.id])  # it may be stale
    page.contents = start
    page.entries = {index: entry for index, entry in entries.items() if index <= last}
    remedy = "`render` makes a new one from the headings."
    page.leave_out(range(start, last + 1), "the table of contents", remedy)
    counts = Counter(entry.title for entry in entries.values())
    return {e.title: e.id for e in entries.values() if e.id and counts[e.title] == 1}


def _entry(page: BookPage, index: int) -> Label:
    words = page.words(index).text
    return read_label(visible(_LEADER.sub("", _BULLET.sub("", words)), "plain"))


def _name(label: Label) -> str:
    return label.title.casefold().lstrip("#") or label.id or ""


def _same(first: Label, other: Label) -> bool:
    if first.id and other.id:
        return (first.word, first.id) == (other.word, other.id)
    return _name(first) == _name(other)
