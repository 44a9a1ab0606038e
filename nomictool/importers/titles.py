"""What follows a rule's number: its title, its text or both. A file does it one way throughout."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from nomictool.importers.labels import attributes_in, is_sentence, is_short, is_title_case
from nomictool.importers.page import BOLD, DRAWN, BookHeading, BookPage, most

_FULL = 55  # characters in a line that may have been wrapped
_RUN_IN = re.compile(r"([^.:]{1,80}?)(?:[.:]|\s[-–—]+)\s+(?=\S)")
_AFTER_LABEL = re.compile(r"(?:\*{1,3}(?!\w)|_{1,3}(?!\w)|'{2,5}(?!\w)|</\w+>|[.:)–—-]|\s)*")
_OPENING_MARKS = re.compile(r"(?<=\s)(?:[*_]+|'{2,}|\[+|<\w[^<>]*>|\\)+$")


def settle_titles(page: BookPage, headings: list[BookHeading]) -> list[BookHeading]:
    if page.declared:
        return headings
    limits = {h.line: after.start for h, after in pairwise(headings)}
    groups: dict[str, list[BookHeading]] = {}
    for heading in headings:
        groups.setdefault(heading.style, []).append(heading)
    settled: list[BookHeading] = []
    for style, group in groups.items():
        ends = [limits.get(heading.line, len(page.lines)) for heading in group]
        if group[0].level > DRAWN and not style.startswith("bare"):
            group = _same_line(page, group, ends)
        group = _wrapped(page, _next_line(page, group, ends), ends)
        settled += (_state_below(page, *pair) for pair in zip(group, ends, strict=True))
    return sorted(settled, key=lambda heading: heading.line)


def _same_line(page: BookPage, group: list[BookHeading], ends: list[int]) -> list[BookHeading]:
    worded = [(h, end) for h, end in zip(group, ends, strict=True) if h.label.title]
    run_ins = {heading.line: _run_in(page, heading) for heading, _ in worded}
    titles = most([_is_title(page, h, end) and not run_ins[h.line] for h, end in worded])
    run_in = most([run_ins[h.line] or _is_title(page, h, end) for h, end in worded])

    def settle(heading: BookHeading, end: int) -> BookHeading:
        label, bodied = heading.label, page.following(heading.end) < end
        if not label.title:
            return heading
        if titles and (bodied or label.revision is not None or not is_sentence(label.title)):
            return heading
        if run_in and (
            split := run_ins[heading.line] or _run_in(page, heading, expected=not titles)
        ):
            return split
        if _is_title(page, heading, end) and (run_in or _is_all_bold(page, heading)):
            return heading
        start = label.spans["title"][0]
        spans = {**label.spans, "title": (start, start)}
        if label.spans.get("attributes", (0, 0))[0] > start:  # the end of a sentence, after all
            del spans["attributes"]
            label = replace(label, attributes={})
        label = replace(label, title="", spans=spans)
        return replace(heading, label=label, lead=_lead(page[heading.line], start))

    return [settle(heading, end) for heading, end in zip(group, ends, strict=True)]


def _is_title(page: BookPage, heading: BookHeading, end: int) -> bool:
    label, below = heading.label, page[heading.end].lstrip()
    if _is_all_bold(page, heading) or (label.revision is not None and page.is_gap(heading.end)):
        return not is_sentence(label.title) or page.following(heading.end) < end
    if label.revision is not None and not is_sentence(label.title):
        return True
    runs_on = heading.end < end and below[:1].islower()
    return (is_short(label.title) or is_title_case(label.title.rstrip(".:"))) and not runs_on


def _is_all_bold(page: BookPage, heading: BookHeading) -> bool:
    closing = _bold_end(page, heading)
    return closing is not None and closing >= heading.label.spans["title"][1] - 1


def _bold_end(page: BookPage, heading: BookHeading) -> int | None:
    line = page[heading.line]
    if page.markup == "plain" or not (bold := BOLD.match(line)):
        return None
    closing = line.find(bold["mark"].replace("<", "</"), bold.end())
    return closing if closing > 0 else None


def _run_in(page: BookPage, heading: BookHeading, *, expected: bool = False) -> BookHeading | None:
    """The heading, where a title and then the text follow the number: "2. Dues. Members pay"."""
    start, end = heading.label.spans["title"]
    line, closing = page[heading.line], _bold_end(page, heading)
    if closing is not None and start < closing < end - 1:
        words = page.words(heading.line, start, closing)
        length = len(words.text.rstrip(".:–—- "))
    else:
        words = page.words(heading.line, max(start - 2, 0) if line[start - 1] in "*_'" else start)
        found = _RUN_IN.match(words.text)
        title = found[1] if found else ""
        length = len(title) * (is_title_case(title) or (expected and len(title.split()) <= 4))
    if not length:
        return None
    span = words.span(0, length)
    label = replace(
        heading.label, title=words.text[:length], spans={**heading.label.spans, "title": span}
    )
    marks = _AFTER_LABEL.match(line, span[1])
    return replace(heading, label=label, lead=marks.end() if marks else span[1])


def _lead(line: str, start: int) -> int:
    """Where the text begins, with any markup that opens before its first letter."""
    marks = _OPENING_MARKS.search(line, 0, start)
    return marks.start() if marks else start


def _wrapped(page: BookPage, group: list[BookHeading], ends: list[int]) -> list[BookHeading]:
    """Where a blank line follows each heading, a full heading may run on to a second line."""

    def runs_on(heading: BookHeading, end: int) -> bool:
        below = heading.line + 1
        if heading.end != below or heading.lead is not None or len(page[heading.line]) < _FULL:
            return False
        alone = (
            not page.is_gap(below) and page.is_gap(below + 1) and page.following(below + 1) < end
        )
        return alone and not page[below].endswith((".", ":"))

    if page.markup != "plain" or not most(
        [page.is_gap(h.end) or runs_on(h, e) for h, e in zip(group, ends, strict=True)]
    ):
        return group
    return [
        replace(
            h, end=h.end + 1, label=replace(h.label, title=f"{h.label.title} {page[h.end].strip()}")
        )
        if runs_on(h, end)
        else h
        for h, end in zip(group, ends, strict=True)
    ]


def _state_below(page: BookPage, heading: BookHeading, end: int) -> BookHeading:
    """A line that says only "Immutable" or "Mutable" belongs to the heading above it."""
    below = page.following(heading.end)
    words = page.words(below).text.strip("()[].")
    if below >= end or heading.lead is not None or words.lower() not in ("mutable", "immutable"):
        return heading
    attributes = {**heading.label.attributes, **(attributes_in(words) or {})}
    label = replace(heading.label, attributes=attributes)
    return replace(heading, label=label, state_line=below, end=below + 1)


def _next_line(page: BookPage, group: list[BookHeading], ends: list[int]) -> list[BookHeading]:
    """A title may stand alone below the number."""
    bare = [
        (heading, _title_below(page, heading, end))
        for heading, end in zip(group, ends, strict=True)
        if heading.label.id and not heading.label.title and heading.lead is None
    ]
    if page.markup != "plain" or not most([end for _, end in bare]) or 2 * len(bare) < len(group):
        return group
    moved = {
        heading.line: replace(
            heading,
            label=replace(
                heading.label, title=" ".join(page[i].strip() for i in range(heading.end, end))
            ),
            title_line=heading.end,
            end=end,
        )
        for heading, end in bare
        if end
    }
    return [moved.get(heading.line, heading) for heading in group]


def _title_below(page: BookPage, heading: BookHeading, limit: int) -> int | None:
    """The line after the title that stands below the heading, if one does."""
    first = end = heading.end
    if first >= limit or page.is_gap(first):
        return None
    while end < limit and not page.is_gap(end) and page.indent(end) == page.indent(first):
        end += 1
    body = page.following(end)
    flush = page.indent(first) <= page.indent(heading.line)
    if flush and body < limit and page.indent(body) > page.indent(first) and end - first <= 2:
        return None if page[end - 1].endswith(":") else end
    title = page[first].strip()
    if not is_short(title) or page[first + 1].lstrip()[:1].islower():
        return None
    apart = page.is_gap(first + 1) and page.following(first + 1) < limit
    headed = page.following(first + 1) < limit or heading.label.word != "rule"
    return first + 1 if apart or (headed and is_title_case(title)) else None
