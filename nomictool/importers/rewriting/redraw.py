"""A heading drawn again for a changed or a new rule, in the manner of one that the file has."""

from __future__ import annotations

import re
from collections.abc import Mapping

from nomictool.files.yaml_read import spelling
from nomictool.importers.labels import Columns, Label, attributes_in
from nomictool.importers.page import BookHeading, BookPage
from nomictool.inbox.inline import escaped, unescaped
from nomictool.rulebook.model import Attribute

_ANCHOR = re.compile(r"<(a|span) [^<>]*>(?:</\1>)? ?| ?\{#[\w-]+\}|\{\{[Aa]nchor\|[^{}]*\}\}")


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
