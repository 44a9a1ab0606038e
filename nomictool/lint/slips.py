"""Slips that show in one text by itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from nomictool.lint.finding import LintedText, LintFinding
from nomictool.rulebook.labels import is_first, next_label
from nomictool.rulebook.lists import lists

_GAP = r"(?:[ \t]++\n?+|\n)[ \t]*+"  # within a paragraph
_WORD = r"(?<![\w'’-])([^\W\d_]++)"
_REPEATED = re.compile(rf"{_WORD}(?=({_GAP})(\1)(?![\w'’-]))", re.IGNORECASE)
_MAY_REPEAT = ("had", "that", "very")
# "A toll or toll gate" is sound, so what follows must be no noun.
_AFTER = "a|an|the|its|eir|your|their|his|her|any|all|each|by|to|in|of|on|at|for|from|it|them"
_ALTERNATIVE = re.compile(
    rf"{_WORD},?{_GAP}(?:and/or|or|nor|and){_GAP}\1(?=[.,;:)]|\s*\Z|\s+(?:{_AFTER}|\d+)\b)",
    re.IGNORECASE,
)
_IDIOMS = ("more", "less", "again", "over", "on", "so", "such", "round", "through", "by", "half")
_CLASHING = re.compile(
    r"(?<!\b[Aa] )(?<!\b[Tt]he )(?<![Ee]ir )"
    r"\b(?:may|can|cannot|shall|must|should|MAY|CAN|SHALL|MUST)"
    rf"{_GAP}(?:not{_GAP})?(?:is|are|was|were|has|had|does|may|can|shall|must)\b"
)
_BRACKET = re.compile(r"\[\[|\]\]|\{\{|\}\}|[()“”]")
_OPENERS = {"]]": "[[", "}}": "{{", ")": "(", "”": "“"}
_INLINE_LABEL = re.compile(r"(?<=[:;,.] )(?:(?:and|or) )?\((\d{1,2}|[a-h])\)(?= \w)")


def slips(passage: LintedText) -> Iterator[LintFinding]:
    yield from _repeated_words(passage)
    yield from _repeated_alternatives(passage)
    yield from _clashing_verbs(passage)
    yield from _unclosed(passage)
    yield from _misnumbered(passage)


def _repeated_words(passage: LintedText) -> Iterator[LintFinding]:
    text = passage.prose
    for found in _REPEATED.finditer(text):
        first, gap, second = found.groups()
        opens_line = "\n" in gap and second[0].isupper()  # as in a list, or below a heading
        other_sense = second != first and second != first.lower()
        if first.lower() not in _MAY_REPEAT and not opens_line and not other_sense:
            message = f'"{first} {second}" has the word twice'
            yield passage.finding("repeated-word", message, found.start(), found.end(3))


def _repeated_alternatives(passage: LintedText) -> Iterator[LintFinding]:
    for found in _ALTERNATIVE.finditer(passage.prose):
        if found[1].lower() not in _IDIOMS:
            message = f'"{" ".join(found[0].split())}" names the same thing twice'
            yield passage.finding("repeated-alternative", message, *found.span())


def _clashing_verbs(passage: LintedText) -> Iterator[LintFinding]:
    for found in _CLASHING.finditer(passage.prose):
        message = f'"{" ".join(found[0].split())}" has one verb too many'
        yield passage.finding("clashing-verbs", message, *found.span())


def _unclosed(passage: LintedText) -> Iterator[LintFinding]:
    """A closing mark alone is no slip: "a)" labels an item."""
    opened: dict[str, list[int]] = {mark: [] for mark in _OPENERS.values()}
    for found in _BRACKET.finditer(passage.prose):
        if found[0] in opened:
            opened[found[0]].append(found.start())
        elif opened[_OPENERS[found[0]]]:
            opened[_OPENERS[found[0]]].pop()
    if '"' in passage.prose:  # straight and curly marks may pair up, and 6" is a length
        marks = [found.start() for found in re.finditer('["“”]', passage.prose)]
        odd = len(marks) % 2 and not re.search(r'\d"', passage.prose)
        opened |= {"“": [], '"': marks[-1:] if odd else []}
    for mark, starts in opened.items():
        for start in starts[:1]:
            yield passage.finding("unclosed-block", f"{mark} is never closed", start, start + 1)


def _misnumbered(passage: LintedText) -> Iterator[LintFinding]:
    runs = [
        [(item.label, item.span.start) for item in listing.items]
        for listing in lists(passage.text)
        if listing.items[0].label
    ]
    listed = {start for run in runs for _, start in run}
    for paragraph in re.finditer(r"(?:.+\n?)+", passage.prose):
        flat = paragraph[0].replace("\n", " ")
        inline = [(f[1], paragraph.start() + f.start(1) - 1) for f in _INLINE_LABEL.finditer(flat)]
        runs += _twice_running([pair for pair in inline if pair[1] not in listed])
    for run in runs:
        first = run[0][0]
        for (above, _), (label, start) in pairwise(run):
            expected = next_label(above, first)
            if label != expected and not is_first(label):
                said = "twice" if label == above else f"after ({above})"
                message = f"the list has item ({label}) {said}"
                yield passage.finding("misnumbered-list", message, start, start + len(label))


def _twice_running(labels: list[tuple[str, int]]) -> list[list[tuple[str, int]]]:
    """Within a sentence a label may be a reference, so only an immediate repeat is a slip."""
    return [[a, b] for a, b in pairwise(labels) if a[0] == b[0]]
