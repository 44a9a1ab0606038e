"""A table of contents drawn again, each entry in the manner of one that the file has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nomictool.importers.page import BookPage
from nomictool.rulebook.model import Book, Rule, Section

_TARGET = re.compile(r"(?<=\]\(#)[^()\s]*(?=\))|(?<=\[\[#)[^][|]*(?=\|)")
_PAGE_NUMBER = re.compile(r"(?:\s?\.){3}[\s.]*\d+$")


@dataclass(frozen=True)
class _Entry:
    part: Section | Rule
    depth: int  # 0 for a section

    @property
    def key(self) -> tuple[bool, str]:
        return bool(self.depth), self.part.id or self.part.title


def depth(rule: Rule, book: Book) -> int:
    above = [rule.id]
    while rule.parent and rule.parent in book.rules and rule.parent not in above:
        rule = book.rules[rule.parent]
        above.append(rule.id)
    return len(above)


def _entries(book: Book) -> Iterator[_Entry]:
    for section in book.sections:
        if section.id or section.title:
            yield _Entry(section, 0)
        yield from (_Entry(rule, depth(rule, book)) for rule in section.rules)


def is_stale(before: Book, after: Book) -> bool:
    old, new = ([(e.key, e.part.title) for e in _entries(book)] for book in (before, after))
    return old != new


def redrawn_contents(page: BookPage, before: Book, after: Book) -> list[int | str] | None:
    """The lines that take the place of `page.entries`. None if their manner is not understood."""
    if not page.entries or any(_PAGE_NUMBER.search(page.lines[i]) for i in page.entries):
        return None
    waiting, listed = list(_entries(before)), dict[tuple[bool, str], tuple[int, _Entry]]()
    for index, label in page.entries.items():
        for n, entry in enumerate(waiting):
            same_title = label.title.casefold() == entry.part.title.casefold()
            same_id = label.id and label.id == entry.part.id
            if (same_id or (same_title and not label.id)) and (entry.depth or label.word != "rule"):
                listed[entry.key], waiting = (index, entry), waiting[n + 1 :]
                break
    if 2 * len(listed) <= len(page.entries):
        return None
    deepest = {entry.depth for _, entry in listed.values()}
    complete = any(e.depth > max(deepest) for e in _entries(before))
    lines: list[int | str] = []
    for entry in _entries(after):
        own = listed.get(entry.key)
        if entry.depth not in deepest and (complete or entry.depth < max(deepest)):
            continue
        index, model = own or min(
            reversed(listed.values()), key=lambda pair: abs(pair[1].depth - entry.depth)
        )
        spaced = [i for i, e in listed.values() if e.depth == model.depth][-1]
        lines += [""] * bool(lines and not page.lines[spaced - 1])
        same = own and own[1].part.title == entry.part.title
        lines.append(index if same else _line(page, index, entry, entry.depth - model.depth, own))
    return lines


def _line(page: BookPage, index: int, entry: _Entry, deeper: int, own: object) -> str:
    label, part = page.entries[index], entry.part
    line = page.lines[index]
    tag = part.attributes.get("tag") if isinstance(part, Rule) else None
    slug = re.sub(r"[^\w -]", "", part.title.lower()).replace(" ", "-")
    target = str(tag or (slug if page.markup == "markdown" else part.title))
    anchored = any(f"{found}{quote}" in text for found in _TARGET.findall(line) for quote in "'\""
                   for text in page.lines if own)  # fmt: skip
    line = _TARGET.sub("\0", line) if not anchored else line
    start = line.find(label.title) if label.title else len(line)
    head, tail = line[:start], line[start + len(label.title) :]
    if label.id and part.id:
        number = re.compile(rf"(?P<pad>(?<=\S) {{2,}})?(?<![\w.]){re.escape(label.id)}(?!\w)")
        widths = {len(page.lines[i].partition(":")[0]) for i, e in page.entries.items() if e.id}
        new_id = part.id

        def aligned(found: re.Match[str]) -> str:
            padded = found["pad"] and len(widths) == 1
            return f" {new_id}".rjust(len(found[0])) if padded else (found["pad"] or "") + new_id

        head = number.sub(aligned, head, count=1)
    return " " * 4 * max(deeper, 0) + (head + part.title + tail).replace("\0", target).rstrip()
