"""The lists in a text, and their items."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nomictool.rulebook.labels import BARE_LABEL, is_first, next_label
from nomictool.rulebook.spans import Span, lines, trimmed

MARKER = re.compile(
    r"(?P<marker>[-+•–]|[*#]{1,4}"
    r"|(?:\(|(?:Section |Article |§ ?)(?=[0-9]))?"
    rf"(?P<label>(?:[0-9]{{1,3}}|[A-Z])(?:\.[0-9]{{1,3}}){{1,4}}|{BARE_LABEL})"
    r"(?:\.\)|[.)]|(?<=\.[0-9])(?= +[A-Z][a-z]* +[a-z])))(?:[ \t]+|$)"
    r"|(?P<tight>\*)(?=[^\s*][^*\n]*$)",
    re.MULTILINE,
)
_ROW = re.compile(r".+")
_AFTER_COLON = re.compile(r":[ \t]*\n(?:[ \t]*\n)?((?:[ \t]*[^\s:][^\n:]*(?:\n|\Z)){2,}+)(?!.*:)")
_PROSE = re.compile(r"[,;.!?=|]|\b(?:and|or)\b|.{50}")


@dataclass(frozen=True)
class Item:
    span: Span  # from its marker to the end of all that stands under it
    body: int  # where its words begin
    marker: str  # "*", "(b)"; empty in a list of bare lines
    label: str  # "b"; empty for a bullet


@dataclass(frozen=True)
class TextList:
    items: tuple[Item, ...]

    @property
    def span(self) -> Span:
        return Span(self.items[0].span.start, self.items[-1].span.end)


@dataclass
class _Open:
    """A list while it is being read."""

    indent: int
    style: str
    first: str
    starts: list[tuple[int, re.Match[str]]] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # -1: up to the next item
    hangs: bool = False  # whether the later lines of its items are indented

    def continued_by(self, label: str) -> bool:
        last = self.starts[-1][1]["label"]
        if not last:
            return False
        return next_label(last, self.first) == label or (label == last and not is_first(label))


def marker_of(match: re.Match[str]) -> str:
    return match["marker"] or match["tight"]


def _style(match: re.Match[str]) -> str:
    label = match["label"]
    if not label:
        return marker_of(match)
    kind = "1" if label[-1].isdigit() else "aA"[label.isupper()]
    return match["marker"].replace(label, kind * (label.count(".") + 1))


def lists(text: str) -> list[TextList]:
    """Every list, nested ones too, in the order in which they begin."""
    found: list[_Open] = []
    stack: list[_Open] = []
    previous, after_blank = "", True
    for line in lines(text):
        words = trimmed(text, line.start, line.end)
        if words.start == words.end:
            after_blank = True
            continue
        indent, content = words.start - line.start, words.of(text)
        match = MARKER.match(content)
        if re.match(r"=.*=$|#{2,6} ", content) and not (stack and stack[0].style == "#"):
            stack = []
        elif match and (after_blank or _opens_item(match, indent, previous, stack)):
            stack = _with_item(match, indent, stack, found)
            stack[-1].starts.append((words.start, match))
            stack[-1].ends.append(words.end)
        elif after_blank or _ends_bullet(indent, previous, stack):
            stack = [run for run in stack if run.indent < indent]
        for run in stack:
            run.ends[-1] = words.end
            run.hangs |= not match and indent > run.indent
        previous, after_blank = content, False
    return [_listing(text, run) for run in found]


def _opens_item(match: re.Match[str], indent: int, previous: str, stack: list[_Open]) -> bool:
    """Whether a marker in the middle of a block is one, and no accident of wrapping."""
    label = match["label"]
    if any(
        run.style == _style(match) and (run.indent == indent or run.continued_by(label))
        for run in stack
    ):
        return True
    if label and not is_first(label):
        return previous.endswith(":")
    return bool(re.search(r"[:.;=\]]$", previous)) or match["marker"] not in ("-", "–", "+")


def _ends_bullet(indent: int, previous: str, stack: list[_Open]) -> bool:
    """A finished bullet does not go on in a line that is not indented."""
    return (
        bool(stack) and not stack[-1].first and indent <= stack[-1].indent and previous[-1] == "."
    )


def _with_item(
    match: re.Match[str], indent: int, stack: list[_Open], found: list[_Open]
) -> list[_Open]:
    """The open lists, from the outermost to the one that takes this item."""
    style, label = _style(match), match["label"] or ""
    for depth in reversed(range(len(stack))):
        run = stack[depth]
        if run.style == style and run.continued_by(label) and abs(run.indent - indent) <= 2:
            return stack[: depth + 1]
    for depth in reversed(range(len(stack))):
        run = stack[depth]
        if run.style == style and run.indent == indent and not is_first(label):
            return stack[: depth + 1]
    if not stack and not is_first(label):  # "B." may follow paragraphs, which are under "A."
        # unless the list is indented or hangs, which sets it off from them.
        for run in reversed(found):
            if (run.style, run.indent) == (style, indent) and run.continued_by(label):
                run.ends[-1] = run.ends[-1] if run.indent or run.hangs else -1
                return [run]
    stack = [run for run in stack if run.indent < indent or _nests(style, label, indent, run)]
    found.append(_Open(indent, style, label))
    return [*stack, found[-1]]


def _nests(style: str, label: str, indent: int, outer: _Open) -> bool:
    """Whether a new list that is not indented stands under an item."""
    return outer.indent == indent and (
        style != outer.style or label.lower() == "i" != outer.first.lower()
    )


def _listing(text: str, run: _Open) -> TextList:
    items = []
    for index, (start, match) in enumerate(run.starts):
        end = run.ends[index] if run.ends[index] >= 0 else run.starts[index + 1][0]
        span = trimmed(text, start, end)
        items.append(Item(span, start + match.end(), marker_of(match), match["label"] or ""))
    return TextList(tuple(items))


def every_list(text: str) -> list[TextList]:
    """The lists with markers, and those that only have a name on each line."""
    return sorted([*lists(text), *_bare_lists(text)], key=lambda run: run.span.start)


def _bare_lists(text: str) -> Iterator[TextList]:
    """Lines with no punctuation, from a line that ends in a colon to the end of a block."""
    for found in _AFTER_COLON.finditer(text):
        rows = [
            trimmed(text, *row.span()) for row in _ROW.finditer(text, found.start(1), found.end(1))
        ]
        if not any(MARKER.match(row.of(text)) or _PROSE.search(row.of(text)) for row in rows):
            yield TextList(tuple(Item(row, row.start, "", "") for row in rows))


def outermost(listings: list[TextList]) -> list[TextList]:
    found: list[TextList] = []
    for listing in listings:
        if not (found and found[-1].span.holds(listing.span)):
            found.append(listing)
    return found
