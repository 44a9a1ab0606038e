"""A redline as HTML, with its sub-headings set as such and its wrapped lines reflowed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from markupsafe import Markup, escape

from nomictool.publish.blocks import Heading
from nomictool.publish.dialects.base import printable
from nomictool.publish.site.reflow import reflowed
from nomictool.rulebook.redline import Run, abridged

_TAGS = {"added": Markup("<ins>{}</ins>"), "removed": Markup("<del>{}</del>"), "same": Markup("{}")}
_ROW = re.compile(r"^.*\S.*$", re.MULTILINE)
_HEADING = re.compile(r"={1,9} ?\] ?([^][]+?) ?\[ ?={1,9}")
# What becomes of each character:
_KEPT, _TITLE, _DROPPED, _SPACE = "ktds"


def redline_html(runs: Sequence[Run], *, code: bool = False) -> Markup:
    sides = [
        "".join(run.text for run in runs if run.kind != other) for other in ("added", "removed")
    ]
    old, new = (_KEPT * len(side) if code else _roles(side) for side in sides)
    html, i, j = [], 0, 0
    for number, run in enumerate(runs):
        size = len(run.text)
        roles = old[i : i + size] if run.kind == "removed" else new[j : j + size]
        if run.kind == "added" and number and _whole_lines(sides[0], i, runs[number - 1]):
            html.append(Markup("\n"))
        i, j = i + size * (run.kind != "added"), j + size * (run.kind != "removed")
        words = Markup().join(_set(run.text, roles))
        if run.kind == "same":
            near = abridged(words.split("\n\n"), 1, "⋯", number == 0, number == len(runs) - 1)
            words = Markup("\n\n").join(near)
        html.append(_TAGS[run.kind].format(words) if words else words)
    return Markup().join(html)


def unmarked(quotation: str) -> str:
    """Words on one line, without the marks of any sub-heading among them."""
    return _HEADING.sub(r"\1:", quotation)


def _whole_lines(old: str, end: int, run: Run) -> bool:
    """Whether a run that ends here takes out whole lines, so that the new ones go below it."""
    start = end - len(run.text)
    edges = old[max(start - 1, 0) : start] + old[end : end + 1]
    return run.kind == "removed" and " " in run.text.strip() and not edges.strip("\n")


def _roles(text: str) -> str:
    roles, rows = [_KEPT] * len(text), _ROW.finditer(text)
    for block in reflowed(text):
        if isinstance(block, Heading):
            row = next(rows)
            start = text.index(block.title, text.index("]", row.start()) + 1)
            roles[row.start() : row.end()] = _DROPPED * len(row[0])
            roles[start : start + len(block.title)] = _TITLE * len(block.title)
            continue
        for line in block:
            next(rows)
            for _ in range(line.count("\n")):
                row = next(rows)
                margin = len(row[0]) - len(row[0].lstrip())
                roles[row.start() - 1 : row.start() + margin] = _SPACE + _DROPPED * margin
    return "".join(roles)


def _set(text: str, roles: str) -> Iterator[Markup]:
    for role, group in groupby(zip(roles, text, strict=True), itemgetter(0)):
        words = printable("".join(map(itemgetter(1), group)))
        if role == _TITLE:
            yield Markup('<b class="subheading">{}</b>').format(words)
        elif role != _DROPPED:
            yield escape(" " if role == _SPACE else words)
