"""One piece of a file after an amendment, wrapped as the file wraps its rules.

A line that did not change is given by its index.
"""

from __future__ import annotations

import difflib
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from nomictool.importers import about
from nomictool.importers.labels import Label
from nomictool.importers.page import BookPage, Original, Piece
from nomictool.importers.rewriting.edition import Edition, history_line
from nomictool.importers.rewriting.redraw import drawn_like, redrawn
from nomictool.inbox.inline import escaped
from nomictool.rulebook.lists import MARKER
from nomictool.rulebook.model import Book, HistoryLine, Rule, Section
from nomictool.rulebook.spans import margin_of
from nomictool.rulebook.wording import deed, facts

Line = int | str
_BREAKS = {"markdown": "  ", "mediawiki": "<br>", "moin": "<<BR>>"}
_WIDTHS = range(40, 133)  # of files that are wrapped at all
_DRAWN = re.compile(r"[^\s.?!:]  +\S.*\S  +\S|\S {4,}\S|\t|\||^\s*(?:[#=]+ |\W+$)")
_STOPS = (".", ":", ";", "!", "?", ")", "]", '"', ",", " and", " or")


class Reprinter:
    def __init__(self, source: Original, edition: Edition, typed: list[str]) -> None:
        self._edition = edition
        self.page = page = source.page
        rules = [piece for piece in source.pieces if isinstance(piece.part, Rule)]
        below = [i for p in rules if p.about is not None for i in range(p.about, p.end)]
        labels = {about.label_of(page, index): index for index in reversed(below)}
        self._history = labels.get("history")  # a line that shows how the file writes one
        self._facts_below = bool(page.declared or labels.keys() & set(about.FACTS))
        headings = [piece.heading for piece in rules if piece.heading]
        self._marks_mutable = any(h.label.attributes.get("immutable") is False for h in headings)
        self._margin = next((p.margin for p in rules if p.margin), "")
        self._samples = [c for p in rules if isinstance(p.part, Rule) for c in p.part.history]
        self._width = (
            None if page.declared else usual_width([page[i] for i in p.rows] for p in rules)
        )
        blanks = Counter(typed[i] for piece in rules for i, row in piece.rows.items() if not row)
        self._blank = max(blanks, key=blanks.__getitem__, default="")  # some keep the margin on it

    def changed(self, piece: Piece, part: Book | Section | Rule, immutable: bool) -> list[Line]:
        """`immutable` says that its section makes a rule so, unless the rule's heading objects."""
        lines: dict[int, list[Line]] = {i: [i] for i in range(piece.start, piece.end)}
        heading, page = piece.heading, self.page
        edits = redrawn(page, heading, self._label(piece, part, immutable)) if heading else {}
        rows = self._text(piece, part.text)
        if heading and heading.lead is not None:
            first, *rest = rows.pop(heading.line) or [""]
            text = piece.rows[heading.line] if isinstance(first, int) else first.lstrip()
            edits[heading.line] = f"{edits[heading.line]}{text}".rstrip()
            rows[heading.line] = [
                heading.line,
                *(piece.rows[r] if isinstance(r, int) else r for r in rest),
            ]
        lines |= rows
        for index, line in edits.items():
            if line != page[index]:
                lines[index][:1] = [] if line is None else [line]
        if isinstance(part, Rule) and isinstance(piece.part, Rule):
            self._tell_about(piece, piece.part, part, lines)
        return [line for index in sorted(lines) for line in lines[index]]

    def new(self, model: Piece, rule: Rule, immutable: bool, deeper: int) -> list[Line]:
        """A rule laid out as `model` is, `deeper` levels further in."""
        heading, page = model.heading, self.page
        assert heading is not None
        lines = drawn_like(page, heading, self._label(model, rule, immutable), deeper)
        text = self._written(model, self._wrapped(model, [], rule.text))
        if heading.lead is not None:
            lines[-1] += text.pop(0).lstrip()
        elif rule.text:
            lines += page.lines[heading.end : min(model.rows, default=heading.end)]
        below = self._facts(rule) + self._changes(rule.history, opening=True)
        return [*lines, *(text if rule.text else ()), *self._opening(below), *below]

    def _label(self, piece: Piece, part: Book | Section | Rule, immutable: bool) -> Label:
        assert piece.heading is not None
        label, old = piece.heading.label, piece.part
        if not isinstance(part, Rule) or not isinstance(old, Rule):
            return label if part.title == old.title else replace(label, title=part.title)
        attributes = {name: value for name, value in part.attributes.items() if name != "tag"}
        state = bool(attributes.pop("immutable", False))
        if (
            state != immutable
            or self._marks_mutable
            or (state and label.attributes.get("immutable"))
        ):
            attributes["immutable"] = state
        if self._facts_below or (
            part.id == old.id and part.attributes == old.attributes and not immutable
        ):
            attributes = dict(label.attributes)
        written = part.id if label.id == old.id else part.id.rpartition(".")[2]
        return replace(
            label, id=written, title=part.title, revision=part.revision, attributes=attributes
        )

    def _text(self, piece: Piece, text: str) -> dict[int, list[Line]]:
        """What becomes of each line of the text."""
        indexes, old = list(piece.rows), list(piece.rows.values())
        new = self._wrapped(piece, old, text) if text else []
        written = self._written(piece, new)
        if not indexes:
            last = piece.heading.end - 1 if piece.heading else -1
            return {last: [last, *written]} if last >= 0 and new else {}
        rows: dict[int, list[Line]] = {index: [index] for index in indexes}
        for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
            if kind == "insert" and a:
                rows[indexes[a - 1]] += written[c:d]
            elif kind == "insert":
                rows[indexes[0]][:0] = written[c:d]
            elif kind != "equal":
                for index in indexes[a:b]:
                    rows[index] = []
                    if self.page.escaped and self.page[index].startswith("<!-- typed:"):
                        rows[index - 1] = []  # the sub-heading that it stands for
                rows[indexes[a]] = list(written[c:d])
        return rows

    def _wrapped(self, piece: Piece, old: list[str], text: str) -> list[str]:
        new, heading = text.split("\n"), piece.heading
        if not self._width or not heading or not isinstance(piece.part, Rule):
            return new
        width = self._width - len((piece.margin if piece.rows else self._margin).expandtabs())
        if heading.lead is None:
            return wrapped(old, new, width)
        lead = "x" * max(heading.lead - len(piece.margin), 0)  # the heading's share of the line
        old = [lead + line for line in old[:1]] + old[1:]
        first, *rest = wrapped(old, [lead + new[0], *new[1:]], width)
        return [first.removeprefix(lead), *rest]

    def heading(self, model: Piece, section: Section) -> list[Line]:
        """A new section, headed as `model` is."""
        assert model.heading is not None
        label = replace(model.heading.label, id=section.id, title=section.title)
        text = section.text.split("\n") if section.text else []
        return [*drawn_like(self.page, model.heading, label, 0), *self._written(model, text)]

    def _written(self, piece: Piece, lines: list[str]) -> list[str]:
        if self.page.escaped:
            ends = [_BREAKS[self.page.dialect] * bool(below) for below in [*lines[1:], ""]]
            return [line and escaped(line) + end for line, end in zip(lines, ends, strict=False)]
        margin = piece.margin if piece.rows else self._margin
        blank = self._blank if isinstance(piece.part, Rule) else ""
        return [margin + line if line else blank for line in lines]

    def _tell_about(self, piece: Piece, old: Rule, new: Rule, lines: dict[int, list[Line]]) -> None:
        """Add to the rule's history where the file keeps one, and mend the facts beside it."""
        page, label, last_change, last = self.page, None, None, piece.end - 1
        stale = self._facts(new) != self._facts(old)
        renewed = self._facts(new) if stale else []
        for index in range(piece.end if piece.about is None else piece.about, piece.end):
            if about.words_of(page, index):
                label, last = about.label_of(page, index) or label, index
                last_change = index if label == "history" else last_change
                if stale and label in about.FACTS:
                    lines[index] = []
        changes = self._changes(new.history[len(old.history) :], opening=last_change is None)
        if piece.about is None:
            lines[last] += self._opening(renewed + changes)
        lines[last] += renewed
        lines[last if last_change is None else last_change] += changes

    def _opening(self, below: list[str]) -> list[str]:
        return [] if not below else ["", about.MARKER] if self.page.declared else [""]

    def _facts(self, rule: Rule) -> list[str]:
        return [_item(self.page, line) for line in facts(rule)] if self._facts_below else []

    def _changes(self, changes: tuple[HistoryLine, ...], *, opening: bool) -> list[str]:
        page, sample = self.page, self._history
        if sample is None or not changes:
            return []
        listed = about.words_of(page, sample).rstrip(":").lower() == "history"
        if page.declared or not (listed or any(change.note for change in self._samples)):
            told = [deed(change.kind.capitalize(), change.by, change.date) for change in changes]
        else:
            told = [history_line(change, self._samples, self._edition) for change in changes]
        if page.declared or not listed:
            return [_item(page, f"History: {line}") for line in told]
        first = page.following(sample + 1)
        bullet = page[first][: -len(page[first].lstrip(" \t*-"))]
        width = self._width if page.markup == "plain" else None
        hang = " " * len(bullet) + "   " * (not bullet.strip())
        entries = [
            row
            for line in told
            for row in textwrap.wrap(bullet + line, width or 10_000, subsequent_indent=hang)
        ]
        return page.lines[sample:first] * opening + entries


def _item(page: BookPage, line: str) -> str:
    return line if page.markup == "plain" else f"* {escaped(line)}"


def usual_width(texts: Iterable[list[str]]) -> int | None:
    """The width that explains most of the line breaks within sentences, if any does."""
    rows = list(texts)
    breaks = [
        (len(line), len(line) + 1 + len(below.split()[0]))
        for lines in rows
        for line, below in pairwise(lines)
        if line.strip() and below.lstrip()[:1].islower() and not MARKER.match(below.lstrip())
    ]
    fitting = {width: sum(a <= width < b for a, b in breaks) for width in _WIDTHS}
    width = max(fitting, key=lambda width: fitting[width])
    longer = sum(len(line) > width + 10 for lines in rows for line in lines)
    wrapped = fitting[width] >= max(len(breaks) / 3, 3, longer)
    return width if wrapped else None


def wrapped(old: list[str], new: list[str], width: int) -> list[str]:
    """The lines of `new`. A paragraph or an item whose words stay keeps its lines."""
    if old == new:
        return new
    before = list(_runs(old, width, set(old), set()))
    ran_on = {line for run in before for line in run[1:]}
    kept = {_key(run): run for run in before}
    lines: list[str] = []
    for run in _runs(new, width, set(old), ran_on):
        if _key(run) in kept or _DRAWN.search(run[0]):
            lines += kept.get(_key(run), run)
        else:
            lines += _filled(run, width, old)
    return lines


def _key(run: list[str]) -> tuple[object, ...]:
    return margin_of(run[0]), *" ".join(run).split()


def _runs(lines: list[str], width: int, old: set[str], ran_on: set[str]) -> Iterator[list[str]]:
    """Lines that run on into each other. A blank line, a table's row and code stand alone.

    `old` are the lines that the file had, and `ran_on` those of them that continued another.
    """
    run: list[str] = []
    fenced = False
    for line in lines:
        above = run[-1] if run else ""
        joins = above and (line in ran_on or _runs_on(run, line, width, 1 if above in old else 0.8))
        if run and (fenced or not joins):
            yield run
            run = []
        fenced ^= line.lstrip().startswith("```")
        run.append(line)
    yield from [run] * bool(run)


def _runs_on(run: list[str], line: str, width: int, full: float) -> bool:
    """`full` is the share of the width past which a sentence's end may be a mere wrapping."""
    above, words = run[-1], line.strip()
    if not above.strip() or not words or _DRAWN.search(above) or _DRAWN.search(line):
        return False
    ended = above.endswith(_STOPS)
    if MARKER.match(words):  # "2." may be the end of a sentence that was wrapped
        hangs = margin_of(line) == _hang(run) and not ended
        return hangs and words[0].isalnum() and len(above) > width * 0.8
    if words[0].islower() and not above.endswith((":", ";")):
        return True
    needed = len(above) + 1 + len(words.split()[0])
    if above.endswith((".", ":", ";")):
        return needed > width * full and margin_of(line) in (margin_of(above), _hang(run))
    return needed > width * 0.8 or len(run) > 1 or len(line) > width * 0.6


def _hang(run: list[str]) -> int:
    marker = MARKER.match(run[0].lstrip())
    return margin_of(run[0]) + (marker.end() if marker else 0)


def _filled(run: list[str], width: int, old: list[str]) -> list[str]:
    hang = _hang(run)
    if len(run) > 1 and run[1] in old:
        hang = margin_of(run[1])
    words, whole = " ".join(line.strip() for line in run), "\n".join(old)
    spaced = whole.count(".  ") > len(re.findall(r"\. [A-Z]", whole))  # after each sentence
    return textwrap.wrap(
        words if spaced else " ".join(words.split()),
        width,
        initial_indent=" " * margin_of(run[0]),
        subsequent_indent=" " * hang,
        break_long_words=False,
        break_on_hyphens=False,
    ) or [""]
