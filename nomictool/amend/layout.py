"""Changing a span of a text, with spaces, breaks and lists laid out as a keeper would."""

from __future__ import annotations

import re
import textwrap

from nomictool.rulebook.labels import next_label
from nomictool.rulebook.lists import MARKER, Item, TextList, every_list, lists, outermost
from nomictool.rulebook.outline import block_spans, heading_level
from nomictool.rulebook.sentences import sentences
from nomictool.rulebook.spans import Span, column, margin_of, trimmed

_CLOSES = re.compile(r"[,;:!?)]|\.(?![\w.])|['’]s\b")  # takes no space before it
_JOINS = re.compile(r"/|-\w")  # joins the word before it
_NAME = re.compile(r"(?!(?:and|or)\b)\w[^,;:.!?\n]*")
_OPENS = ("(", "[", "“", "‘")  # takes no space after it


def without_margin(new: str) -> str:
    """New text without its margin, and without the white space at the ends of its lines."""
    rows = "\n".join(row.rstrip() for row in new.splitlines()).strip("\n")
    return textwrap.dedent(rows).strip()


def replaced(text: str, span: Span, new: str, kind: str | None) -> str:
    """`kind` is that of the part that `span` is, or None for the whole text."""
    new = without_margin(new)
    if not new:
        return deleted(text, span, kind)
    old = span.of(text)
    if kind == "heading" and not heading_level(new.partition("\n")[0]):
        under = trimmed(text, span.start + len(old.partition("\n")[0]), span.end)
        if under.start == under.end:
            return _spliced(text, Span(span.end, span.end), f"\n{new}")
        span = under
    elif kind in ("item", "paragraph") and (lead_in := _lead_in(text, span, new)):
        return replaced(text, lead_in, new, kind)
    elif kind in ("item", "paragraph") and not MARKER.match(new):
        item = _item_at(text, span.start)
        if item and item.span.end >= span.end:
            span = Span(item.body, span.end)
    elif kind == "quote" and MARKER.match(new) and not MARKER.match(old):
        span = _with_marker(text, span, new)
    left, right = text[: span.start], text[span.end :]
    new = _indented(new, _margin(text, span.start))
    if kind == "quote":
        if _CLOSES.match(new) and not _CLOSES.match(old):
            left = left.rstrip()
        elif _CLOSES.match(old) and left[-1:].strip() and re.match(r"[\w(]", new):
            left += " "
        if right[:1].isalnum() and new[-1].isalnum():
            new += " "
    return left + new + right


def _lead_in(text: str, span: Span, new: str) -> Span | None:
    """New words that end in a colon take the place of those before a list, and not of the list."""
    starts = [run.span.start for run in lists(text) if span.start < run.span.start < span.end]
    if not starts or not new.endswith(":"):
        return None
    lead_in = trimmed(text, span.start, starts[0])
    return lead_in if lead_in.of(text).endswith(":") else None


def _with_marker(text: str, span: Span, new: str) -> Span:
    """The span with the marker before it, if new text brings that marker again."""
    for run in lists(text):
        for item in run.items:
            if item.body == span.start and new.startswith(item.marker):
                return Span(item.span.start, span.end)
    return span


def deleted(text: str, span: Span, kind: str | None) -> str:
    if kind in ("sentence", "paragraph") and _lacks_its_stop(text, span):
        span = Span(span.start, span.end + 1)
    for run in lists(text):
        for item in run.items:
            if item.body == span.start and item.span.end == span.end:
                span = item.span
    left, right = text[: span.start].rstrip(), text[span.end :].lstrip()
    before, after = text[len(left) : span.start], text[span.end : len(text) - len(right)]
    if not right:
        return left + after if left else ""
    if not left:
        return (after.rpartition("\n")[2] if "\n" in after else before) + right
    if "\n" in after:
        breaks = max(before, after, key=lambda gap: gap.count("\n")).rpartition("\n")[0]
        return f"{left}{breaks}\n{after.rpartition(chr(10))[2]}{right}"
    if _CLOSES.match(right) or left.endswith(_OPENS):
        return left + right
    return left + (before or after) + right


def _lacks_its_stop(text: str, span: Span) -> bool:
    opens = re.search(r"(?:\A|[.!?:]\s|\n)\s*\Z", text[: span.start])
    return bool(opens) and text[span.end : span.end + 1] == "." and text[span.end - 1] != "."


def inserted(
    text: str, span: Span, new: str, kind: str | None, where: str, unit: str | None
) -> str:
    """`where` and `unit` are as in the step. With no unit, the part and the text decide it."""
    new, ahead = without_margin(new), where in ("before", "start")
    if not text.strip():
        return new
    if kind == "heading" and where == "start":
        line_end = span.start + len(span.of(text).partition("\n")[0])
        if line_end == span.end:
            return _spliced(text, Span(line_end, line_end), f"\n{new}")
        span = trimmed(text, line_end, span.end)
    unit = unit or _unit(new, kind, where)
    if new and (anchor := _list_anchor(text, span, new, kind, where, unit)):
        return _with_item(text, *anchor, new, ahead=ahead)
    if kind in ("item", "paragraph") and where == "start" and unit != "paragraph":
        item = _item_at(text, span.start)
        span = Span(item.body, span.end) if item else span
    position = span.start if ahead else span.end
    if unit == "line":
        return _with_line(text, position, new)
    if unit in ("paragraph", "item"):
        return _with_paragraph(text, position, new, span if kind == "paragraph" else None)
    if where == "end" and _goes_before_stop(text[:position], new):
        position, new = position - 1, new.removesuffix(".")
    return _with_words(text, position, _indented(new, _margin(text, position)))


def is_item_like(text: str, span: Span, new: str) -> bool:
    """Whether a span is all of an item that is only a name, and the new text is such a name."""
    old = span.of(text)
    if not (_NAME.fullmatch(old) and _NAME.fullmatch(new)) or old[0].isupper() != new[0].isupper():
        return False
    return any(Span(i.body, i.span.end) == span for run in every_list(text) for i in run.items)


def to_sentence_edge(text: str, span: Span, *, ahead: bool) -> Span:
    """The span, grown on one side to the edge of the sentence in which it stops short."""
    edge = span.start if ahead else span.end
    for sentence in sentences(text):
        if sentence.start < edge < sentence.end:
            return Span(sentence.start, span.end) if ahead else Span(span.start, sentence.end)
    return span


def _goes_before_stop(left: str, new: str) -> bool:
    """Words added to the end of a finished sentence go on with it."""
    goes_on = re.match(r"[,;]|(?:and|or|but|unless|except|provided)\b", new)
    fragment = new[:1].islower() and new[-1] not in ".!?"
    return bool(re.search(r"[^.]\.\Z", left[-2:]) and (goes_on or fragment))


def _unit(new: str, kind: str | None, where: str) -> str:
    beside = where in ("before", "after")
    if (kind == "list" and not beside) or (kind == "item" and beside):
        return "item"
    if MARKER.match(new) and new not in "-–+*#" and kind not in ("quote", "sentence"):
        return "item"
    if heading_level(new.partition("\n")[0]):
        return "paragraph"
    if _CLOSES.match(new) or kind in ("quote", "sentence"):
        return "words"
    if kind in ("paragraph", "item") and not beside:
        return "words"
    return "words" if new[:1].islower() and not beside else "paragraph"


def _list_anchor(
    text: str, span: Span, new: str, kind: str | None, where: str, unit: str
) -> tuple[TextList, Item] | None:
    """The list that new text joins, and the item beside which it goes."""
    ahead, marked = where in ("before", "start"), MARKER.match(new)
    if unit != "item" and not (marked or (kind == "list" and where in ("start", "end"))):
        return None
    runs = lists(text) if marked else every_list(text)
    if unit == "item" and kind != "list" and where in ("start", "end"):
        inner = outermost([run for run in runs if span.holds(run.span) and run.span != span])
        if len(inner) == 1:
            return inner[0], inner[0].items[0 if ahead else -1]
    beside = [
        (run, item)
        for run in runs
        for item in run.items
        if (span.start in (item.span.start, item.body) if ahead else span.end == item.span.end)
        or (unit == "item" and kind in ("quote", "sentence") and item.span.holds(span))
    ]
    exact = [(run, item) for run, item in beside if span in (item.span, run.span)]
    alike = [(r, i) for r, i in beside if marked and _shape(i.marker) == _shape(marked[0])]
    if exact or alike:
        return (exact or alike)[0]
    return beside[-1 if kind in ("quote", "sentence") else 0] if beside and not marked else None


def _shape(marker: str) -> str:
    return re.sub(r"\d+", "1", re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", marker.strip())))


def _with_item(text: str, run: TextList, item: Item, new: str, *, ahead: bool) -> str:
    margin = " " * column(text, item.span.start)
    pair = run.items[:2]
    between = text[pair[0].span.end : pair[-1].span.start] or text[: item.span.start][-20:]
    gap = ("\n\n" if re.search(r"\n\s*\n[ \t]*\Z", between) else "\n") + margin
    if not MARKER.match(new):
        marker = text[item.span.start : item.body]
        if item.label and not ahead:
            marker = marker.replace(item.label, next_label(item.label, run.items[0].label))
        hangs = not re.search(r"\n\S", run.span.of(text).replace("\n" + item.marker, ""))
        new = marker + _indented(new, len(marker) if hangs or item.label else 0)
    new = _indented(new, len(margin))
    position = item.span.start if ahead else item.span.end
    return _spliced(text, Span(position, position), new + gap if ahead else gap + new)


def relabelled(text: str, run: TextList) -> str:
    """The text with a list's items labelled in sequence from the first."""
    label, changes = run.items[0].label, []
    for item in run.items[1:]:
        label = next_label(label, run.items[0].label)
        start = item.span.start + item.marker.index(item.label)
        changes.append((Span(start, start + len(item.label)), label))
    for span, new in reversed(changes):
        text = _spliced(text, span, new)
    return text


def _with_paragraph(text: str, position: int, new: str, beside: Span | None) -> str:
    left, right = text[:position].rstrip(), text[position:].lstrip()
    gap = text[len(left) : len(text) - len(right)]
    one_line = beside is not None and not any(
        beside.start == block.start and beside.end >= block.end for block in block_spans(text)
    )
    apart = "\n" if one_line else "\n\n"
    margin = gap.rpartition("\n")[2] if "\n" in gap or not left else ""
    if not right:
        return left + apart + new + gap if new else text
    if not left:
        return new + apart + margin + right if new else text
    under_heading = heading_level(left.rpartition("\n")[2]) and gap.count("\n") == 1
    if not new:
        return left + (gap if gap.count("\n") > 1 else apart + margin) + right
    return left + ("\n" if under_heading else apart) + new + apart + margin + right


def _with_line(text: str, position: int, new: str) -> str:
    left, right = text[:position].rstrip(), text[position:].lstrip()
    gap = text[len(left) : len(text) - len(right)]
    if position == len(left) and left and ("\n" in gap or not right):
        return f"{left}\n{new}{gap}{right}"
    return f"{left}{gap if chr(10) in gap or not left else chr(10)}{new}\n{right}"


def _with_words(text: str, position: int, new: str) -> str:
    left, right = text[:position], text[position:]
    if _CLOSES.match(new):
        right = left[len(left.rstrip()) :] + right
        left = left.rstrip()
    elif _JOINS.match(new):
        pass
    elif left[-1:].strip() and not left.endswith(_OPENS) and not re.search(r'(?<!\S)"\Z', left):
        new = f" {new}"
    if right[:1].strip() and not _CLOSES.match(right) and not re.match(r'["”’\]](?!\w)', right):
        new += "" if new.endswith(_OPENS) or re.search(r"\w[-/]\Z", new) else " "
    return left + new + right


def _item_at(text: str, position: int) -> Item | None:
    return next((i for run in lists(text) for i in run.items if i.span.start == position), None)


def _margin(text: str, position: int) -> int:
    """How far new lines at a position are indented: as far as the lines around it."""
    line = text[text.rfind("\n", 0, position) + 1 : position]
    marker = MARKER.match(line.lstrip())
    return margin_of(line) + (marker.end() if marker else 0)


def _indented(new: str, margin: int) -> str:
    """Later lines move in with the first, unless they open items of their own."""
    if re.search(r"\n(?=\S)", new) and any(MARKER.match(row) for row in new.split("\n")[1:]):
        margin = margin if MARKER.match(new) else 0
    return re.sub(r"\n(?=.)", "\n" + " " * margin, new)


def _spliced(text: str, span: Span, new: str) -> str:
    return text[: span.start] + new + text[span.end :]
