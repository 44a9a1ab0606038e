"""A heading or a table of contents drawn again, in the manner of those that the file has."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nomictool.files.yaml_read import spelling
from nomictool.importers.labels import Columns, Label, attributes_in
from nomictool.importers.page import BookHeading, BookPage
from nomictool.inbox.inline import escaped, unescaped
from nomictool.rulebook.model import Attribute, Book, Rule, Section

_ANCHOR = re.compile(r"<(a|span) [^<>]*>(?:</\1>)? ?| ?\{#[\w-]+\}|\{\{[Aa]nchor\|[^{}]*\}\}")

# In a table of contents:
_TARGET = re.compile(r"(?<=\]\(#)[^()\s]*(?=\))|(?<=\[\[#)[^][|]*(?=\|)")
_PAGE_NUMBER = re.compile(r"(?:\s?\.){3}[\s.]*\d+$")


def redrawn(page: BookPage, heading: BookHeading, wanted: Label) -> dict[int, str | None]:
    """The heading's lines that must change to say `wanted`. None drops a line.

    A heading that shares its line with the text is given up to where that text begins.
    """
    label, line = heading.label, page[heading.line][: heading.lead]
    changed: dict[int, str | None] = {}
    edits: list[tuple[Columns, str]] = []
    if label.id and wanted.id != label.id:
        edits.append((label.spans["id"], wanted.id or ""))
    if label.revision is not None and wanted.revision != label.revision:
        edits.append((label.spans["revision"], str(wanted.revision)))
    attributes = dict(wanted.attributes)
    if heading.state_line is not None:
        state = bool(attributes.pop("immutable", False))
        changed[heading.state_line] = re.sub(
            "[A-Za-z]+", lambda old: _piece("immutable", state, old[0]), page[heading.state_line]
        )
    if wanted.attributes != label.attributes:
        edits += _attribute_edits(line, label, attributes)
    last = heading.state_line or heading.end
    if wanted.title != label.title and heading.title_line is not None:
        changed |= dict.fromkeys(range(heading.title_line, last))
        indent = " " * page.indent(heading.title_line)
        changed[heading.title_line] = indent + wanted.title if wanted.title else None
    elif wanted.title != label.title:
        changed |= {i: None for i in range(heading.line + 1, last) if not page.is_gap(i)}
        edits.append(_title_edit(page, heading, wanted.title))
    for (start, end), text in sorted(edits, key=lambda edit: edit[0])[::-1]:
        line = line[:start] + text + line[end:]
    return {**changed, heading.line: line}


def drawn_like(page: BookPage, model: BookHeading, wanted: Label, deeper: int) -> list[str]:
    """A new heading, `deeper` levels further in than its model, and without the model's anchor."""
    edits, first = redrawn(page, model, wanted), model.start
    if page.markup != "plain":
        edits[model.line], first = _as_new(page, edits[model.line] or "", deeper), model.line
    drawn = (edits.get(index, page[index]) for index in range(first, model.end))
    return [line for line in drawn if line is not None]


def _as_new(page: BookPage, line: str, deeper: int) -> str:
    line = _ANCHOR.sub("", line)
    marks = re.match("#+" if page.markup == "markdown" else "=+", line)
    if not marks or page.declared or not deeper:
        return line
    new = marks[0][0] * min(max(len(marks[0]) + deeper, 1), 6)
    line = new + line.removeprefix(marks[0])
    return line.removesuffix(marks[0]) + new if line.endswith(marks[0]) else line


def _title_edit(page: BookPage, heading: BookHeading, title: str) -> tuple[Columns, str]:
    label = heading.label
    start, end = label.spans["title"]
    if page.markup != "plain" and (page.declared or unescaped(title, page.markup) != title):
        title = escaped(title)
    if not title:
        before = page[heading.line][:start]
        if heading.lead is not None:
            return (start, heading.lead), ""
        return (len(before.rstrip(" :–—-")), end), ""
    if label.title:
        return (start, end), title
    if heading.lead is not None:
        return (heading.lead, heading.lead), f"{title}. "
    return (start, end), f" {title}" if label.separator else f": {title}"


def _attribute_edits(
    line: str, label: Label, wanted: Mapping[str, Attribute]
) -> list[tuple[Columns, str]]:
    """Each attribute that was there keeps its spelling."""
    left, edits = dict(wanted), []
    bare = label.spans.get("state") or label.spans.get("attributes")
    if bare and line[bare[0]] not in "([":
        immutable = bool(left.pop("immutable", False))
        edits.append((bare, _piece("immutable", immutable, line[slice(*bare)])))
    span = label.spans.get("attributes")
    if not span or line[span[0]] not in "([":
        _, end = label.spans.get("revision") or label.spans.get("id") or label.spans["title"]
        pieces = [_piece(name, value, "") for name, value in left.items()]
        return [*edits, ((end, end), f" ({', '.join(pieces)})" if pieces else "")]
    pieces = []
    for old in map(str.strip, re.split("[,;]", line[span[0] + 1 : span[1] - 1])):
        for name, value in (attributes_in(old) or {}).items():
            if name in left:
                new = left.pop(name)
                pieces.append(old if new == value else _piece(name, new, old))
    pieces += [_piece(name, value, "") for name, value in left.items()]
    if not pieces:
        return [*edits, ((len(line[: span[0]].rstrip()), span[1]), "")]
    return [*edits, ((span[0] + 1, span[1] - 1), ", ".join(pieces))]


def _piece(name: str, value: Attribute, old: str) -> str:
    if name == "immutable":
        word = "Immutable" if value else "Mutable"
        return word.upper() if old.isupper() else word.lower() if old.islower() else word
    kept = re.match(r".*?[=:]\s*|\w+\s+", old)
    written = f"{value:g}" if isinstance(value, float) else spelling(value)
    return (kept[0] if kept else f"{name.capitalize()}=") + written


@dataclass(frozen=True)
class _Entry:
    part: Section | Rule
    depth: int  # 0 for a section

    @property
    def key(self) -> tuple[bool, str]:
        return bool(self.depth), self.part.id or self.part.title


def depth(rule: Rule, book: Book) -> int:
    return len({rule.id, *rule.above(book.rules)})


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
