"""A rulebook from a page of plain text, Markdown or wiki text."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from nomictool.importers import Imported, about
from nomictool.importers.furniture import BY_HAND, skip_contents, skip_furniture
from nomictool.importers.headings import RENDERED_MARGIN, drawn_headings, rendered_headings
from nomictool.importers.labels import is_sentence, is_short, titled
from nomictool.importers.openers import with_openers
from nomictool.importers.outline import Branch, outline, title_heading
from nomictool.importers.page import DRAWN, BookHeading, BookPage, Original, Piece, most, read_page
from nomictool.importers.titles import settle_titles
from nomictool.inbox.inline import unescaped
from nomictool.rulebook.model import Attribute, Book, Rule, Section

_TYPED = re.compile(r"<!-- typed: (.*) -->")
_IMMUTABLE = re.compile(r"(?i)(?:the )?immutable(?: rules)?:?(?: \(.*\))?")
_REPEALED = re.compile(r"(?i)repealed rules:?")
_HIGHEST_RULE = re.compile(r"(?im)^\s*highest\b[^\n:]{0,40}\brule\b[^\n:]{0,40}:\s*(\d{1,9})\s*$")


def read_document(text: str, file: str, book_id: str) -> Imported:
    page = read_page(text, file)
    skip_furniture(page)
    rendered = rendered_headings(page)
    numbers = {} if rendered else skip_contents(page)
    headings = rendered or settle_titles(page, with_openers(page, drawn_headings(page)))
    title = title_heading(page, headings)
    branches = outline(page, headings[1:] if title else headings, numbers)
    starts = [branch.heading.start for branch in branches] + [len(page.lines)]
    margin = RENDERED_MARGIN if rendered else _usual_margin(page, branches, starts[1:])
    pieces = [_front(page, title, starts[0], book_id)]
    for branch, end in zip(branches, starts[1:], strict=True):
        pieces.append(_piece(page, branch, end, margin))
    book = _book(page, pieces, branches)
    if len(book.rules) == 1 and branches[-1].heading.label.word != "rule":
        remedy = "If there are more, give each a heading or a number of its own."
        page.warn(branches[-1].heading.line, "only one rule was found", remedy)
    warnings = sorted(page.warnings, key=lambda problem: problem.line or 0)
    name = "text" if page.markup == "plain" else page.dialect
    return Imported(book, name, tuple(warnings), source=Original(page, tuple(pieces)))


def _usual_margin(page: BookPage, branches: list[Branch], ends: list[int]) -> int:
    """The least indent of rules' texts, where they are set in from their headings."""
    rules = [(b.heading, end) for b, end in zip(branches, ends, strict=True) if b.role == "rule"]
    indents = [
        (page.indent(first), page.indent(heading.line))
        for heading, end in rules
        if heading.lead is None and (first := page.following(heading.end)) < end
        if not about.label_of(page, first) or page.indent(first) > page.indent(heading.line)
    ]
    deeper = [text for text, heading in indents if text > heading]
    if page.markup == "plain" and not indents and rules and page.is_ruled(rules[0][0].line - 1):
        return 1
    return min(deeper) if most([text > heading for text, heading in indents]) else 0


def _front(page: BookPage, title: BookHeading | None, end: int, book_id: str) -> Piece:
    first = page.following(0)
    if not title and first < end:
        words = page.words(first)
        alone = not is_sentence(words.text) and (page.markup == "plain" or is_short(words.text))
        if alone and len(page[first]) <= 120 and not page[first].startswith(("{{", "[!", "<")):
            title = BookHeading(first, first, first + 1, titled(words), "title")
    taken = range(title.start, title.end) if title else range(0)
    rows, margin = _rows(page, [i for i in range(end) if i not in taken])
    name = page.whole_title(title).text if title else ""
    book = Book(book_id, name, text="\n".join(rows.values()), markup=page.declared or page.dialect)
    last = max([*rows, *taken], default=-1)
    return Piece(book, title, 0, last + 1, rows, margin)


def _piece(page: BookPage, branch: Branch, end: int, usual_margin: int) -> Piece:
    heading = branch.heading
    if branch.role == "rule" and usual_margin:
        end = _before_strays(page, heading.end, end, usual_margin)
    filled = [i for i in range(heading.end, end) if not _is_spacing(page, i, usual_margin)]
    start = about.about_start(page, filled, usual_margin) if branch.role == "rule" else None
    rows, margin = _rows(page, range(heading.end, start or end), usual_margin, heading)
    label, text = heading.label, "\n".join(rows.values())
    part: Section | Rule = Section(branch.id, label.title, text=text)
    if branch.role == "rule":
        part = Rule(
            id=branch.id or "",
            title=label.title,
            text=text,
            revision=label.revision or 0,
            parent=branch.parent,
            attributes=_attributes(branch),
            origin=page.place(heading.line),
        )
        if start is not None:
            part = about.with_about(part, page, [i for i in filled if i >= start])
        if not text and not branch.below:
            page.warn(heading.line, f"rule {part.id} has no text", "Put it below the heading.")
    last = max(filled, default=heading.end - 1)
    return Piece(part, heading, heading.start, last + 1, rows, margin, start)


def _attributes(branch: Branch) -> dict[str, Attribute]:
    found: dict[str, Attribute] = {}
    above = branch.above
    while above and not found:
        if above.role == "section" and lists_immutable(above.heading.label.title):
            found["immutable"] = True
        above = above.above
    tag = {"tag": branch.heading.tag} if branch.heading.tag else {}
    return {**found, **branch.heading.label.attributes, **tag}


def lists_repealed(section: Section) -> bool:
    return bool(_REPEALED.fullmatch(section.title))


def lists_immutable(section_title: str) -> bool:
    return bool(_IMMUTABLE.fullmatch(section_title))


def _before_strays(page: BookPage, start: int, end: int, margin: int) -> int:
    """Words in the headings' column, below the line that closes a rule, are no part of it."""
    closed = False
    for index in range(page.following(start), end):
        if page.is_ruled(index) and page.indent(index) < margin:
            closed = True
        elif page[index]:
            if closed and page.indent(index) < margin and not about.label_of(page, index):
                remedy = "Indent it to make it part of the rule above, or give it a heading."
                page.leave_out(range(index, end), "text outside any rule", remedy)
                return index
            closed = False
    return end


def _is_spacing(page: BookPage, index: int, margin: int) -> bool:
    """A blank line, or a ruled one that is not in the margin of the text."""
    if page.declared or (margin and page.indent(index) >= margin):
        return not page[index]
    return page.is_gap(index)


def _rows(
    page: BookPage, lines: Sequence[int], usual_margin: int = 0, heading: BookHeading | None = None
) -> tuple[dict[int, str], str]:
    """The lines of a text without their margin or the spacing around them, and that margin."""
    filled = [i for i in lines if not _is_spacing(page, i, usual_margin)]
    leading = heading is not None and heading.lead is not None
    first = (lines[0] if leading else filled[0]) if filled else 0
    kept = [i for i in lines if filled and first <= i <= filled[-1] and i not in page.skipped]
    margin = min((page[i][: -len(page[i].lstrip())] for i in kept if page[i]), key=len, default="")
    if page.markup != "plain" and (not heading or heading.level <= DRAWN):
        margin = ""  # an indent is markup
    rows = {index: page[index].removeprefix(margin) for index in kept}
    if page.escaped:
        rows = _unescaped(page, rows)
    if heading and leading:
        rows = {heading.line: page[heading.line][heading.lead :], **rows}
    return rows, margin


def _unescaped(page: BookPage, rows: dict[int, str]) -> dict[int, str]:
    plain: dict[int, str] = {}
    for index, line in rows.items():
        if typed := _TYPED.fullmatch(line):
            plain.pop(index - 1, None)
            plain[index] = html.unescape(typed[1])
        else:
            plain[index] = unescaped(line, page.markup)
    return plain


def _book(page: BookPage, pieces: list[Piece], branches: list[Branch]) -> Book:
    groups: list[tuple[Section, list[Rule]]] = []
    within: Branch | None = None
    for piece, branch in zip(pieces[1:], branches, strict=True):
        if isinstance(piece.part, Section):
            groups.append((piece.part, []))
            within = branch
        elif isinstance(piece.part, Rule):
            if not groups or (within and not branch.above and branch.heading.label.word != "rule"):
                groups.append((Section(), []))
                within = None
            groups[-1][1].append(piece.part)
    repealed = [r for s, rules in groups if lists_repealed(s) for r in rules]
    gone = set(map(id, repealed))
    known = {rule.id for _, rules in groups for rule in rules}
    sections = tuple(
        replace(s, rules=tuple(_nested(page, r, known) for r in rules if id(r) not in gone))
        for s, rules in groups
        if not lists_repealed(s)
    )
    for piece in pieces:
        if isinstance(piece.part, Section) and lists_repealed(piece.part) and piece.rows:
            message = "the text above the repealed rules was not imported"
            page.warn(min(piece.rows), message, BY_HAND)
    front = pieces[0].part
    assert isinstance(front, Book)
    numbers = [
        n for n in (*known, *_HIGHEST_RULE.findall(front.text)) if re.fullmatch(r"[0-9]{1,9}", n)
    ]
    highest = max(numbers, key=int, default=None)
    return replace(front, sections=sections, repealed=tuple(repealed), highest_rule=highest)


def _nested(page: BookPage, rule: Rule, known: set[str]) -> Rule:
    """Rule 2.1 is part of rule 2, where there is one."""
    parent = rule.id.rpartition(".")[0]
    if rule.parent or page.declared or parent not in known:
        return rule
    return replace(rule, parent=parent)
