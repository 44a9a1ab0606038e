"""The sentences of a text."""

from __future__ import annotations

import re
from bisect import bisect_left

from nomictool.rulebook.lists import lists
from nomictool.rulebook.outline import block_spans
from nomictool.rulebook.spans import Span, lines, trimmed, without_comments

_CLOSERS = "\"'”’)]*"  # what may stand between a full stop and the end of its sentence
SHORTENED = r"(?i:e\.g|i\.e|cf|viz|vs|syn|approx|incl|resp)|Mr|Mrs|Ms|Dr|St|Prof"
ABBREVIATION = re.compile(rf"(?<![\w.])(?:{SHORTENED})\Z")
_STOP = re.compile(rf"[.!?]+[{re.escape(_CLOSERS)}]*(?=\s+(\S)|\s*\Z)")
_INITIAL = re.compile(r"(?:\A\s*|[A-Z]\.\s*|\b[A-Z][a-z]+\s+)[A-Z]\Z")
_OPENER = re.compile(  # words that begin sentences, and are nobody's name
    r"A|An|The|This|That|These|Those|There|Each|Every|Any|All|No|If|When|Whenever|Unless|Once"
    r"|It|Its|E|Eir|He|She|They|In|On|At|For|To|By|After|Before|Otherwise|However|Such|Only"
)
_BRACKETS = (("(", ")", re.compile(r"[^(]*\)")), ("[", "]", re.compile(r"[^[]*\]")))
_WORD = re.compile(r"[^\W\d]+")
_BEFORE_NUMBER = re.compile(r"(?<![\w.])(?i:nos?|art|sec|para|ch|p|pp|fig|min|max)\Z")


def sentences(text: str) -> list[Span]:
    """Each sentence, without the marker of its item. Comments and headings are not counted."""
    bare = without_comments(text)
    found = []
    for passage in _passages(text, bare):
        start = passage.start
        for stop in _STOP.finditer(bare, passage.start, passage.end):
            if _ends_sentence(bare, start, stop):
                found.append(trimmed(bare, start, stop.end()))
                start = stop.end()
        found.append(trimmed(bare, start, passage.end))
    return [span for span in found if any(letter.isalnum() for letter in span.of(bare))]


def is_finished(text: str, stops: str = ".!?") -> bool:
    """Whether the text ends as a sentence does."""
    return text.rstrip().rstrip(_CLOSERS).endswith(tuple(stops))


def line_paragraphs(text: str) -> list[Span]:
    """The lines of a text that has no blank line and no wrapping, and so a paragraph to a line."""
    bare = without_comments(text)
    rows = [trimmed(text, row.start, row.end) for row in lines(text) if row.of(bare).strip()]
    finished = all(is_finished(row.of(bare)) for row in rows)
    return rows if finished and len(block_spans(text)) == 1 and not lists(text) else []


def _passages(text: str, bare: str) -> list[Span]:
    """Blocks and items. One that goes on in lower case continues the sentence before."""
    items = sorted((item.span.start, item.body) for run in lists(text) for item in run.items)
    found: list[Span] = []
    for block in block_spans(text):
        inside = items[bisect_left(items, (block.start,)) : bisect_left(items, (block.end,))]
        starts = [block.start, *(body for _, body in inside)]
        for start, end in zip(starts, [*(marker for marker, _ in inside), block.end], strict=True):
            passage = trimmed(bare, start, end)
            if passage.start == passage.end:
                continue
            if found and bare[passage.start].islower() and bare[found[-1].end - 1] not in ".!?":
                passage = Span(found.pop().start, passage.end)
            found.append(passage)
    return found


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = stop[1]
    if following is None:
        return True
    before = text[max(start, stop.start() - 12) : stop.start()]
    word = _WORD.match(text, stop.start(1))
    after = word[0] if word else ""
    if following.islower() and after not in ("e", "eir"):
        return False
    if stop[0] == "." and _abbreviates(text[max(start, stop.start() - 40) : stop.start()], after):
        return False
    if following.isdigit() and _BEFORE_NUMBER.search(before):
        return False
    if re.search(r"\n[ \t]*\(?(?:\d{1,3}|[A-Za-z])\Z", before) and re.search(
        r"(?:[:;,]|\band|\bor)\s*\n.*\Z", text[start : stop.start()]
    ):
        return False  # the label of an item within the sentence
    so_far = text[start : stop.end()]
    return not any(
        so_far.count(opening) > so_far.count(closing) and closed.match(text, stop.end())
        for opening, closing, closed in _BRACKETS
    )


def _abbreviates(before: str, after: str) -> bool:
    """Whether a full stop between these only shortens a word."""
    if ABBREVIATION.search(before):
        return True
    if re.search(r"\b[ap]\.m\Z", before):
        return after.endswith("day") or (len(after) > 1 and after.isupper())
    return bool(_INITIAL.search(before)) and bool(after) and not _OPENER.fullmatch(after)
