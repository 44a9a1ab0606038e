"""Finding the parts of a text that an address names, or the reason why there are none."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from nomictool.amend.result import AmbiguousError, MissingError, or_void, quoted
from nomictool.proposal.addresses import POSITIONS, TESTS
from nomictool.proposal.model import Part, Step
from nomictool.rulebook.lists import MARKER, every_list, lists, outermost
from nomictool.rulebook.outline import block_spans, headings, paragraphs
from nomictool.rulebook.quotes import find_quote, nearest_text, straightened
from nomictool.rulebook.sentences import line_paragraphs, sentences
from nomictool.rulebook.spans import Span, lines, trimmed, whole, without_comments
from nomictool.rulebook.words import capitalised, counted, listed

_IN_FULL = 400  # characters of a quotation that a refusal shows

_GLOSS = re.compile(r"[A-Z][\w' ]{0,30}(?: [-–—]|:) ")  # "Cart - ", the plainest definition


@dataclass(frozen=True)
class Passage:
    """A span of the text of a rule or a property."""

    ref: str  # the rule's, or the property's name
    text: str
    span: Span


class ManyPlacesError(AmbiguousError):
    """The part at `depth` in an address matches once in each of `refs`."""

    def __init__(self, *detail: str, remedy: str, depth: int, refs: list[str]) -> None:
        super().__init__(*detail, remedy=remedy)
        self.depth, self.refs = depth, refs


def find_passages(texts: dict[str, str], parts: Sequence[Part], holder: str) -> list[Passage]:
    """What `parts` name in `texts`, which are by ref. `holder` is what messages call those."""
    found = [Passage(ref, text, whole(text)) for ref, text in texts.items()]
    many = False
    for depth, part in enumerate(parts):
        where = describe_all(parts[:depth], holder)
        inner = [[Passage(p.ref, p.text, s) for s in _matches(p.text, part, p.span)] for p in found]
        if not any(inner):
            raise _missing(found, part, where)
        groups = inner if many else [[passage for group in inner for passage in group]]
        for group in groups:
            if len(group) > 1 and (not part.every or part.through):
                raise _ambiguous(group, part, where, depth)
        found = [passage for group in inner for passage in group]
        many = many or part.every
    return found


def _missing(scopes: list[Passage], part: Part, where: str) -> MissingError:
    lacking = f"{capitalised(where)} does not contain {describe(part, _IN_FULL)}."
    for each in filter(None, (part, part.through)):
        for words in wordings(each):
            if not any(_matches(p.text, Part("quote", text=words), p.span) for p in scopes):
                return _misquoted(scopes, words, lacking)
    count = ""
    if part.nth and not part.through:
        plain = Part(part.kind, text=part.text if part.kind == "quote" else None)
        number = sum(len(_matches(p.text, plain, p.span)) for p in scopes)
        count = f"It has {counted(number, 'instance' if part.kind == 'quote' else part.kind)}."
    elif part.kind != "quote" and len(scopes) == 1:
        text = scopes[0].text
        spans = _units(text, part.kind, scopes[0].span)
        openings = [quoted(" ".join(span.of(text).split()[:5])) for span in spans]
        count = f"Its {part.kind}s begin {listed(openings)}." if spans else ""
    return MissingError(lacking, count, remedy=or_void("Correct the address"))


def _misquoted(scopes: list[Passage], words: str, lacking: str) -> MissingError:
    (likeness, near), ref = max((nearest_text(p.span.of(p.text), words), p.ref) for p in scopes)
    remedy = or_void("Correct the quotation")
    if likeness < 0.4:
        return MissingError(lacking, remedy=remedy)
    elsewhere = f", in {ref}" if len({scope.ref for scope in scopes}) > 1 else ""
    hint = f"The nearest text is {quoted(near, _IN_FULL)}{elsewhere}."
    return MissingError(lacking, hint, remedy=remedy, near=(words, near))


def _ambiguous(found: list[Passage], part: Part, where: str, depth: int) -> ManyPlacesError:
    shown = [
        f"{p.ref}: {quoted(p.text[max(p.span.start - 20, 0) : p.span.end + 20], 100)}"
        for p in found[:8]
    ]
    return ManyPlacesError(
        f"In {where}, {describe(part)} matches {len(found)} times:",
        *(f"  {n}. {line}" for n, line in enumerate(shown, 1)),
        remedy='Narrow the address, choose one with "nth", or say "every: true".',
        depth=depth,
        refs=[passage.ref for passage in found],
    )


def _matches(text: str, part: Part, scope: Span) -> list[Span]:
    """Every span within `scope` that the part may mean."""
    found = [span for group in _groups(text, part, scope) for span in _nth(group, part.nth)]
    if part.through is None:
        return found
    counts_on = part.through.kind == "quote"  # among the quotations that follow
    return [
        Span(first.start, last.end)
        for first in found
        for last in _matches(
            text, part.through, Span(first.start, scope.end) if counts_on else scope
        )
        if last.end >= first.end and (last.start >= first.start or part.kind != part.through.kind)
    ]


def _nth(group: list[Span], nth: int | None) -> list[Span]:
    if nth is None:
        return group
    return [group[nth - (nth > 0)]] if 0 < abs(nth) <= len(group) else []


def _groups(text: str, part: Part, scope: Span) -> list[list[Span]]:
    """The spans that pass the part's tests, in the groups within which `nth` counts."""
    if part.kind == "item" and not wordings(part):
        runs = outermost([run for run in every_list(text) if scope.holds(run.span)])
        return [[i.span for i in run.items if scope.holds(i.span)] for run in runs]
    for reading in _readings(text, part, scope):
        if passing := [span for span in reading if _passes(text, span, part)]:
            return [_innermost(passing)]
    return []


def _innermost(spans: list[Span]) -> list[Span]:
    ordered = sorted(set(spans), key=lambda span: (span.start, -span.end))
    return [a for a, b in zip_longest(ordered, ordered[1:]) if b is None or not a.holds(b)]


def _units(text: str, kind: str, scope: Span) -> list[Span]:
    """The headings, paragraphs, lists, items or sentences within a scope."""
    match kind:
        case "heading":
            spans = [h.span for h in headings(text) if h.span != scope or scope.start == 0]
        case "paragraph":
            spans = [span for span in paragraphs(text) if scope.holds(span)]
            if not spans or (spans == [scope] and MARKER.match(text, scope.start)):
                spans = _clipped(text, block_spans(text), scope)
        case "list":
            spans = [
                r.span for r in outermost([r for r in every_list(text) if scope.holds(r.span)])
            ]
        case "item":
            spans = sorted(item.span for run in every_list(text) for item in run.items)
        case _:
            spans = _clipped(text, sentences(text), scope)
    return [span for span in spans if scope.holds(span)]


def _clipped(text: str, spans: list[Span], scope: Span) -> list[Span]:
    return [
        trimmed(text, max(span.start, scope.start), min(span.end, scope.end))
        for span in spans
        if span.start < scope.end and scope.start < span.end
    ]


def _readings(text: str, part: Part, scope: Span) -> list[list[Span]]:
    """What the part may be, the usual sense first. A later one counts if no earlier one fits."""
    if part.kind == "quote":
        return [find_quote(text, part.text or "", scope)]
    usual = _units(text, part.kind, scope)
    if part.kind == "heading":
        return [[span for span in usual if _is_named(text, span, part.text)]]
    if part.text is not None:
        labelled = [
            item.span
            for run in lists(text)
            for item in run.items
            if item.label == part.text.strip("(). ") and scope.holds(item.span)
        ]
        quotes = find_quote(text, part.text, scope)
        worded = [unit for unit in usual for quote in quotes if _fills(text, quote, unit)]
        if part.kind == "item":
            return [labelled, worded, quotes if len(part.text.split()) > 2 else []]
        exact = [quote for quote in quotes if any(_fills(text, quote, unit) for unit in usual)]
        return [labelled, exact, quotes if len(part.text.split()) > 1 else []]
    if part.kind == "paragraph" and (part.nth or wordings(part)):
        usual = [span for span in line_paragraphs(text) if scope.holds(span)] or usual
    if part.kind == "paragraph" and wordings(part):
        readings = [usual, _clipped(text, block_spans(text), scope), _units(text, "item", scope)]
        if part.containing is not None and part.beginning is None:
            return readings[:2]
        if part.defining is not None:
            whole = [*usual, *readings[2]]
            glossed = [span for span in whole if _GLOSS.match(text, span.start)]
            return [_definitions(text, readings[1]), glossed, whole, readings[1]]
        return readings
    return [usual]


def _definitions(text: str, spans: list[Span]) -> list[Span]:
    """Each definition in blocks that hold several, one to a line."""
    found = []
    for block in spans:
        starts = [
            line.start
            for line in lines(text)
            if block.start <= line.start < block.end and _GLOSS.match(line.of(text))
        ]
        if len(starts) > 1:
            ends = [*starts[1:], block.end]
            found += [trimmed(text, a, b) for a, b in zip(starts, ends, strict=True)]
    return found


def _fills(text: str, quote: Span, unit: Span) -> bool:
    """Whether a quotation is all of a unit, but for its marker and its last stop."""
    marker = MARKER.match(text, unit.start)
    starts = (unit.start, marker.end() if marker else unit.start)
    return unit.holds(quote) and quote.start in starts and text[quote.end : unit.end] in ("", ".")


def _is_named(text: str, heading: Span, name: str | None) -> bool:
    line = heading.of(text).partition("\n")[0]
    return name is None or re.findall(r"\w+", line.lower()) == re.findall(r"\w+", name.lower())


def _passes(text: str, span: Span, part: Part) -> bool:
    marker = MARKER.match(text, span.start)
    body = Span(min(marker.end(), span.end), span.end) if marker else span
    known_by = _with_lead_in(text, span) if part.kind == "list" else span
    if part.defining is not None and not defines(body.of(text), part.defining):
        return False
    if part.beginning is not None:
        quotes = find_quote(text, _opening(part.beginning), known_by)
        starts = (known_by.start, span.start, body.start)
        if not any(
            a <= q.start and not text[a : q.start].strip("*_`") for q in quotes for a in starts
        ):
            return False
    if part.ending is not None:
        quotes = find_quote(text, part.ending, span)
        if not any(text[quote.end : span.end] in ("", ".", ":", ";") for quote in quotes):
            return False
    return part.containing is None or bool(find_quote(text, part.containing, known_by))


def _with_lead_in(text: str, span: Span) -> Span:
    """A list is known by the words that introduce it too."""
    starts = [block.start for block in block_spans(text) if block.start < span.start]
    return Span(starts[-1] if starts else span.start, span.end)


def _opening(words: str) -> str:
    """Opening words, without the dots or the comma that closed their quotation."""
    return re.sub(r"(?:\.\.\.|…|,)\s*$", "", words) or words


def defines(paragraph: str, term: str) -> bool:
    words = straightened(without_comments(paragraph))
    name = rf"""["'*_]*{re.escape(straightened(term))}s?["'*_]*"""
    opening = r"(?:(?:an?|the|each) )?(?:(?:term|phrase|word) )?"
    pattern = rf"{opening}{name}(?: \([^()]*\))?(?: ?:| ?[–—]| -|- | (?:is|are|means)\b)"
    return bool(re.match(pattern, words, re.IGNORECASE))


def wordings(part: Part) -> list[str]:
    """The words by which a part is named."""
    return [words for test in TESTS if (words := getattr(part, test)) is not None]


def describe(part: Part, most: int = 60) -> str:
    """The part in a keeper's words, such as `the last sentence`."""
    position = POSITIONS.get(part.nth or 0)
    noun = "instance" if part.kind == "quote" else part.kind
    if part.nth and not position:
        name = f"{noun} {abs(part.nth)}{' from the end' if part.nth < 0 else ''}"
    else:
        name = " ".join(filter(None, ["every" if part.every else "the", position, noun]))
    if part.kind == "quote":
        words = quoted(part.text or "", most)
        name = f"{name} of {words}" if part.nth or part.every else words
    elif part.text is not None:
        name += f" {quoted(part.text, most)}"
    for test in ("defining", "beginning", "ending", "containing"):
        if (value := getattr(part, test)) is not None:
            name += f" {test} {quoted(value, most)}"
    return f"{name} through {describe(part.through, most)}" if part.through else name


def describe_all(parts: Sequence[Part], holder: str) -> str:
    """Nested parts from the inside out, such as `"3 coins" in the last sentence of rule 2`."""
    inner = (f"{describe(p)} {'in' if p.kind == 'quote' else 'of'} " for p in reversed(parts))
    return "".join(inner) + holder


def requoted(step: Step, old: str, new: str) -> Step:
    """The step with other words in place of a quotation in its address."""

    def mended(part: Part) -> Part:
        tests: dict[str, Any] = {key: new for key in TESTS if getattr(part, key) == old}
        return replace(part, **tests, through=part.through and mended(part.through))

    return replace(step, at=replace(step.at, parts=tuple(map(mended, step.at.parts))))
