"""Lines that open a rule or a section by their words alone: "Rule 7: Tolls", "**101.**", "2.3"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from nomictool.importers.labels import is_sentence, is_short, is_title_case, titled
from nomictool.importers.page import BOLD, BookHeading, BookPage, most
from nomictool.rulebook.sentences import is_finished

RULE, NUMBER, BARE = "rule", "number", "bare"
_WORD_LEVEL, _NUMBER_LEVEL, _RULE_LEVEL = 11, 30, 60  # below every drawn heading
_STOPS = ".:;!?"
_MUTABLE_RULES = re.compile(r"(?i)(?:the )?(?:im)?mutable rules:?")


def with_openers(page: BookPage, drawn: list[BookHeading]) -> list[BookHeading]:
    """The drawn headings and the lines that open rules, in order."""
    if page.declared or most([heading.label.word == RULE for heading in drawn]):
        return drawn
    taken = {index for heading in drawn for index in range(heading.start, heading.end)}
    found = [
        BookHeading(index, index, index + 1, label, label.word or NUMBER)
        for index in page.open_lines()
        if index not in taken and (label := page.label(index)).id
    ]
    rules = _rules(page, [h for h in found if h.style == RULE], found, taken)
    if any(h.label.word == RULE for h in drawn) or not _covers(page, rules, drawn):
        rules = []
    if page.markup == "plain" and rules and all(page.is_ruled(h.line - 1) for h in rules):
        column = page.indent(rules[0].line)  # a ruled layout keeps its headings in one column
        found = [h for h in found if page.indent(h.line) <= column]
        drawn = [h for h in drawn if page.indent(h.start) <= column]
    parts = _parts(page, [h for h in found if h.style not in (RULE, NUMBER)], rules, taken)
    if not rules:
        above = _merged(drawn, parts)
        numbers = [h for h in found if h.style == NUMBER or (h.style == RULE and _is_bold(page, h))]
        rules = _numbers(page, numbers, above)
    if page.markup != "plain" and not rules and not _covers(page, parts, drawn):
        parts = []
    headings = _merged(drawn, parts, rules)
    headings = _merged(headings, _bare(page, headings, drawn))
    if any(heading.style == RULE for heading in headings):
        _report_near_misses(page, found, headings)
    return headings


def _merged(*groups: Sequence[BookHeading]) -> list[BookHeading]:
    return sorted((heading for group in groups for heading in group), key=lambda h: h.line)


def _is_bold(page: BookPage, heading: BookHeading) -> bool:
    return page.markup != "plain" and bool(BOLD.match(page[heading.line]))


def _is_formal(page: BookPage, heading: BookHeading) -> bool:
    """Not a sentence such as "Rule 3 does not apply"."""
    label = heading.label
    marked = label.separator or label.attributes or _is_bold(page, heading)
    marked = (
        marked or label.title[:1] == "(" or ("." in (label.id or "") and label.title[:1].isupper())
    )
    revised = label.revision is not None and is_short(label.title)
    return bool(marked or not label.title or is_title_case(label.title) or revised)


def _rules(
    page: BookPage, found: list[BookHeading], others: list[BookHeading], taken: set[int]
) -> list[BookHeading]:
    """The lines that are laid out as this file's rules are, not lines of a rule's text."""
    found = [heading for heading in found if _is_formal(page, heading)]
    if not found:
        return []
    above = taken | {heading.line for heading in others if heading.style not in (RULE, NUMBER)}
    set_off = {h.line: h is found[0] or page.set_off(h.line) or h.line - 1 in above for h in found}
    column = min(page.indent(h.line) for h in found if set_off[h.line])
    flush = [heading for heading in found if page.indent(heading.line) <= column]
    if all(page.is_ruled(heading.line - 1) for heading in flush):
        return [replace(heading, level=_RULE_LEVEL) for heading in flush]
    revised = 2 * sum(heading.label.revision is not None for heading in found) >= len(found)
    spaced = most(set_off.values())

    def is_heading(heading: BookHeading) -> bool:
        apart = set_off[heading.line] or _is_bold(page, heading)
        in_column, sentence = page.indent(heading.line) <= column, is_sentence(heading.label.title)
        if heading.label.revision is not None:
            return apart or (in_column and not (spaced and sentence))
        if revised:
            return apart and in_column and not sentence
        return apart or (in_column and not spaced)

    return [replace(heading, level=_RULE_LEVEL) for heading in found if is_heading(heading)]


def _parts(
    page: BookPage, found: list[BookHeading], rules: list[BookHeading], taken: set[int]
) -> list[BookHeading]:
    """Sections, articles and the like. Their levels go by the order of first appearance."""
    rule_lines = {rule.line for rule in rules}
    levels: dict[str, int] = {}
    kept: list[BookHeading] = []
    for heading in found:
        line, label = heading.line, heading.label
        after_heading = line - 1 in taken or bool(kept and line - kept[-1].line <= 2)
        if rules:
            closes = after_heading or is_finished(page[line - 1], _STOPS) or line < rules[0].line
            placed = page.set_off(line) or (closes and page.following(line + 1) in rule_lines)
            fits = placed and not is_sentence(label.title)
        else:
            fits = page.set_off(line) or after_heading or is_finished(page[line - 1], _STOPS)
            fits = fits and not label.title[:1].islower()
        if fits and (_is_formal(page, heading) or (rules and is_short(label.title))):
            depth = 0 if rules else _depth(heading)
            style = label.word + "." * depth
            level = _WORD_LEVEL + levels.setdefault(style, len(levels))
            kept.append(replace(heading, style=style, level=level))
    return kept


def _numbers(
    page: BookPage, found: list[BookHeading], above: list[BookHeading]
) -> list[BookHeading]:
    """Numbers that open rules, where they are not the items of lists."""
    found = [
        h for h in found if (h.label.id or "")[-1].isdigit() or (h.label.id or "")[0].isdigit()
    ]
    bold = [heading for heading in found if _is_bold(page, heading)]
    ends = {heading.end for heading in above}
    for family in (bold, [heading for heading in found if _opens_item(page, heading, ends)]):
        kept = [
            replace(
                h,
                label=replace(h.label, word=""),
                style=NUMBER + "." * _depth(h),
                level=_NUMBER_LEVEL + _depth(h),
            )
            for h in _outside_lists(page, family, above)
        ]
        if len(kept) > 1 and _covers(page, kept, above, by_count=family is bold):
            return kept
    return []


def _opens_item(page: BookPage, heading: BookHeading, ends: set[int]) -> bool:
    label, before = heading.label, page[heading.line - 1]
    marked = label.separator or _depth(heading) or label.attributes or len(label.id or "") > 2
    if label.title[:1].islower() or not (marked or is_title_case(label.title)):
        return False
    after_title = is_short(before.strip()) and page.indent(heading.line - 1) < 4
    after_title = after_title and (page.set_off(heading.line - 1) or before[:1].isdigit())
    return (
        page.set_off(heading.line)
        or is_finished(before, _STOPS)
        or after_title
        or heading.line in ends
    )


def _outside_lists(
    page: BookPage, found: list[BookHeading], above: list[BookHeading]
) -> list[BookHeading]:
    whole = {int(h.label.id) for h in found if h.label.id and h.label.id.isdecimal()}
    in_hundreds = len([n for n in whole if n >= 100]) > 1 and 99 not in whole and whole & {101, 201}
    ends = {page.following(heading.end) for heading in above}
    starts = [heading.line for heading in above]
    kept: list[BookHeading] = []
    last, item = None, None  # the last rule's number, and the next item's in a list
    for heading, after in zip(found, [*found[1:], None], strict=False):
        number = heading.label.id or ""
        if not number.isdecimal():
            kept.append(heading)
            item = None
            continue
        value = int(number)
        if in_hundreds and value < 100:
            continue
        next_id = after.label.id if after else None
        if value == 1 and kept and not (next_id or "").startswith("1."):
            if heading.line in ends or any(kept[-1].line < s < heading.line for s in starts):
                return []  # the numbers start again under each heading
            item = 2
        elif value == item and not _resumes(page, heading, last, next_id):
            item = value + 1
        elif not last or page.indent(heading.line) <= page.indent(last.line) + 1:
            kept.append(heading)
            last, item = heading, None
    return kept


def _resumes(
    page: BookPage, heading: BookHeading, last: BookHeading | None, next_id: str | None
) -> bool:
    """Whether a number that could continue a list is the next rule's."""
    number = heading.label.id or ""
    if not last or int(number) != int(last.label.id or 0) + 1 or next_id == number:
        return False
    alike = heading.label.separator == last.label.separator
    return alike and page.indent(heading.line) <= page.indent(last.line)


def _covers(
    page: BookPage, openers: list[BookHeading], above: list[BookHeading], *, by_count: bool = True
) -> bool:
    """Whether these lines, and not the headings above them, are what divides the text."""
    if not openers:
        return False
    styles = {heading.style for heading in above if heading.line < openers[0].line}
    cuts = [h for h in above if h.style in styles or page.markup != "plain"]
    if not cuts or (by_count and len(openers) >= max(len(cuts), 3)):
        return True
    lines = {opener.line for opener in openers}
    sizes = {True: 0, False: 0}
    for start, end in pairwise([*(h.line for h in _merged(cuts, openers)), len(page.lines)]):
        first = start if start in lines else start + 1
        sizes[start in lines] += sum(len(page[i]) for i in range(first, end) if not page.is_gap(i))
    return sizes[True] >= sizes[False]


def _bare(
    page: BookPage, headings: list[BookHeading], drawn: list[BookHeading]
) -> list[BookHeading]:
    """Titles that nothing marks but the blank line above them."""
    if len(drawn) > 1 and not any(h.style.startswith((RULE, NUMBER)) for h in headings):
        return []
    taken = {index for heading in headings for index in range(heading.start, heading.end)}
    openers = {heading.line: heading for heading in headings if heading.level >= _WORD_LEVEL}
    lines = page.open_lines()
    found = []
    for index in lines:
        if index in taken or not page.set_off(index) or len(page[index]) > 80:
            continue
        label, below = page.label(index), page.following(index + 1)
        if label.word or (label.id or "")[:1].isdigit():
            continue
        label = label if label.id else titled(page.words(index))
        if _MUTABLE_RULES.fullmatch(label.title) and openers:
            found.append(BookHeading(index, index, index + 1, label, BARE, _WORD_LEVEL - 1))
        elif (
            (index == lines[0] and not label.id)
            or not is_title_case(label.title)
            or below == len(page.lines)
        ):
            continue
        elif not openers:
            level = _WORD_LEVEL - label.title.isupper()
            found.append(BookHeading(index, index, index + 1, label, f"{BARE} {level}", level))
        elif below in openers and _stands_alone(page, index, openers):
            found.append(BookHeading(index, index, index + 1, label, BARE, _WORD_LEVEL - 1))
    if not openers:
        return found if len(found) > 1 else []
    return found if found and found[0].line < min(openers) else []


def _stands_alone(page: BookPage, index: int, openers: dict[int, BookHeading]) -> bool:
    """Not the whole text of the rule above it, nor in the margin of that text."""
    before = index - 1
    while before >= 0 and page.is_gap(before):
        before -= 1
    below = openers[page.following(index + 1)]
    if before in openers and not is_sentence(openers[before].label.title):
        return False
    outside = page.indent(index) != page.indent(before) or not page.indent(index)
    return outside and below.level >= _NUMBER_LEVEL


def _report_near_misses(
    page: BookPage, found: list[BookHeading], headings: list[BookHeading]
) -> None:
    taken = {heading.line for heading in headings}
    column = max(page.indent(heading.line) for heading in headings if heading.style == RULE)
    for heading in found:
        line = heading.line
        if line in taken or heading.style not in (RULE, "section") or page.indent(line) > column:
            continue
        if _is_formal(page, heading) or (page.set_off(line) and heading.label.title[0].isupper()):
            page.warn(
                line,
                "this line looks like a heading, and was kept as part of the text above it",
                'If it is a heading, write it after a blank line as "Rule 2-1/0: Title" or '
                '"Section 2: Title".',
            )


def _depth(heading: BookHeading) -> int:
    return min(len(re.findall("[-.]", heading.label.id or "")), 9)
