"""Which headings are sections and which are rules, how they nest, and their ids."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from nomictool.importers.page import DRAWN, BookHeading, BookPage, most

_DIVISIONS = ("part", "chapter", "article", "title", "book")


@dataclass(eq=False)
class Branch:
    heading: BookHeading
    has_text: bool
    above: Branch | None = None
    below: list[Branch] = field(default_factory=list)
    role: str = "text"  # "section", "rule", or "text" for a sub-heading within a text
    id: str | None = None

    @property
    def parent(self) -> str | None:
        return self.above.id if self.above and self.above.role == "rule" else None

    def walk(self) -> Iterator[Branch]:
        yield self
        for branch in self.below:
            yield from branch.walk()


def title_heading(page: BookPage, headings: list[BookHeading]) -> BookHeading | None:
    """The first heading is the rulebook's title if it stands above all the others."""
    if len(headings) < 2 or headings[0].level > DRAWN or headings[0].label.word == "rule":
        return None
    first, second = headings[:2]
    if page.declared:
        return first if first.level == 1 else None
    opens_file = page.following(0) >= first.start
    if first.label.word or not (opens_file or page.markup != "plain"):
        return None
    if all(heading.level > first.level for heading in headings[1:]):
        return first
    empty = page.following(first.end) >= second.start and second.level <= first.level
    return first if opens_file and empty and not first.label.id else None


def outline(
    page: BookPage, headings: list[BookHeading], numbers: Mapping[str, str]
) -> list[Branch]:
    """The sections and rules in order. `numbers` are the ids that a table of contents gives."""
    headings = _without_sub_headings(page, headings)
    roots = _tree(page, headings)
    branches = [branch for root in roots for branch in root.walk()]
    if any(heading.label.word == "rule" for heading in headings):
        for branch in branches:
            branch.role = _role_beside_rules(branch)
    else:
        numbered = most([b.heading.label.id for b in branches if b.has_text])
        numbered = numbered or any(b.heading.style.startswith("number") for b in branches)
        with_text = most([root.has_text for root in roots])
        roots_are_rules = with_text and any(root.has_text and not root.below for root in roots)
        dividing = {root.heading.style for root in roots if root.below}
        level = _numbered_level(branches)
        for branch in branches:
            if level and branch.heading.level >= level:
                branch.role = "rule" if branch.heading.level == level else "text"
                continue
            branch.role = _role(branch, numbered, roots_are_rules, dividing)
    branches = [branch for branch in branches if branch.role != "text"]
    _number(branches, numbers)
    return branches


def _without_sub_headings(page: BookPage, headings: list[BookHeading]) -> list[BookHeading]:
    """Where rules open with their words, a drawn heading of a new kind is part of a rule's text."""
    first = next((h.line for h in headings if h.style.startswith(("rule", "number"))), None)
    if first is None:
        return headings
    known = {heading.style for heading in headings if heading.line < first}
    deepest = max((h.level for h in headings if h.line < first and h.level <= DRAWN), default=2)
    ends = [heading.start for heading in headings[1:]] + [None]

    def stands(heading: BookHeading, end: int | None) -> bool:
        if heading.level > DRAWN or heading.style in known or heading.label.word:
            return True
        if page.markup != "plain" and heading.level <= deepest:
            return True
        return heading.style == "below =" or (
            end is not None and page.following(heading.end) >= end
        )

    return [heading for heading, end in zip(headings, ends, strict=True) if stands(heading, end)]


def _tree(page: BookPage, headings: list[BookHeading]) -> list[Branch]:
    roots: list[Branch] = []
    path: list[Branch] = []
    ends = [heading.start for heading in headings[1:]] + [len(page.lines)]
    for heading, end in zip(headings, ends, strict=False):
        while path and not _holds(path[-1].heading, heading):
            path.pop()
        has_text = heading.lead is not None or page.following(heading.end) < end
        branch = Branch(heading, has_text, path[-1] if path else None)
        (path[-1].below if path else roots).append(branch)
        path.append(branch)
    return roots


def _holds(outer: BookHeading, inner: BookHeading) -> bool:
    if outer.style.startswith("number") and inner.style.startswith("number"):
        return inner.level > outer.level and _extends(inner.label.id, outer.label.id)
    return inner.level > outer.level


def _extends(inner: str | None, outer: str | None) -> bool:
    return bool(inner and outer and inner.startswith((f"{outer}.", f"{outer}-")))


def _numbered_level(branches: list[Branch]) -> int | None:
    """The one level whose headings are numbered, if they are rules and not sections."""
    levels = {branch.heading.level for branch in branches if branch.heading.label.id}
    level = max(levels, default=0)
    peers = [branch for branch in branches if branch.heading.level == level]
    if not peers or level > DRAWN or not all(branch.heading.label.id for branch in peers):
        return None
    if any(branch.heading.label.word for branch in peers) or len(levels) > 1:
        return None
    plain = any(branch.has_text and not branch.below for branch in peers)
    counted = all(len(branch.heading.label.id or "") > 2 for branch in peers)  # as in 101
    return (
        level if counted or (plain and 2 * sum(b.has_text for b in peers) >= len(peers)) else None
    )


def _role_beside_rules(branch: Branch) -> str:
    label, above = branch.heading.label, branch.above
    if label.word == "rule":
        return "rule"
    if not above or above.role == "section":
        return "section"
    nested = above.role == "rule" and _extends(label.id, above.heading.label.id)
    return "rule" if nested else "text"


def _role(branch: Branch, numbered: bool, roots_are_rules: bool, dividing: set[str]) -> str:
    """`dividing` are the styles of heading that have others below them."""
    label, above = branch.heading.label, branch.above
    if above and above.role != "section":
        return "rule" if above.role == "rule" and (label.id or not numbered) else "text"
    if numbered and not label.id:
        holds_numbers = any(below.heading.label.id for below in branch.walk())
        return "rule" if above and above.heading.label.id and not holds_numbers else "section"
    if not branch.below:
        titled_number = label.id and not label.word and branch.heading.style not in dividing
        alone = above or titled_number or (roots_are_rules and not label.word)
        return "rule" if branch.has_text or alone else "section"
    if branch.heading.lead is not None:
        return "rule"
    if not above:
        return "rule" if branch.has_text and roots_are_rules and not label.word else "section"
    divides = label.word in _DIVISIONS or (numbered and not above.heading.label.id)
    return "section" if divides and not branch.has_text else "rule"


def _number(branches: list[Branch], numbers: Mapping[str, str]) -> None:
    """A heading with no number takes its position, and numbers that start again are qualified."""
    written = Counter(b.heading.label.id for b in branches if b.role == "rule")
    by_position = None in written
    restarting = _restarting(branches, written)
    counts: Counter[Branch | None] = Counter()
    taken = set(written)
    for branch in branches:
        label, above = branch.heading.label, branch.above
        counts[above] += 1
        prefix = f"{above.id}." if above and above.id else ""
        if label.id:
            qualified = branch.role == "rule" and branch.heading.style in restarting
            branch.id = prefix + label.id if qualified else label.id
        elif by_position:
            branch.id = numbers.get(label.title) or f"{prefix}{counts[above]}"
            while branch.role == "rule" and branch.id in taken:
                branch.id = re.sub(r"\d+$|$", lambda n: str(int(n[0] or 0) + 1), branch.id, count=1)
            taken.add(branch.id)


def _restarting(branches: list[Branch], written: Counter[str | None]) -> set[str]:
    """The styles of heading whose numbers begin again in each section or rule."""
    firsts: dict[tuple[str, Branch | None], str] = {}
    for branch in branches:
        if branch.role == "rule" and branch.heading.label.id:
            firsts.setdefault((branch.heading.style, branch.above), branch.heading.label.id)
    repeats = Counter((style, first) for (style, _), first in firsts.items())
    styles = {style for (style, _), count in repeats.items() if count > 1}
    clashing = {style for (style, above), first in firsts.items() if above and written[first] > 1}
    counting_on = {style for (style, _), first in firsts.items() if first != "1"}
    return styles | (clashing - counting_on)
