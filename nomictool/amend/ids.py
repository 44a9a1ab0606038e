"""Ids for new rules, in the scheme that their rulebook follows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable

from nomictool.rulebook.labels import ROMAN, roman
from nomictool.rulebook.model import Book, Rule, Section

_NUMBERED = re.compile(r"(.*?)([0-9]{1,15})", re.DOTALL)


def used_ids(book: Book, reserved: Collection[str] = ()) -> set[str]:
    used = {rule_id for rule in book.all_rules for rule_id in (rule.id, *rule.formerly)}
    prefix = f"{book.id}/"
    used |= {ref.removeprefix(prefix) for ref in reserved if ref.startswith(prefix)}
    return used | ({book.highest_rule} if book.highest_rule else set())


def new_rule_id(
    book: Book, section: Section, parent: Rule | None, title: str, used: set[str]
) -> str:
    ids = [rule.id for rule in book.all_rules if rule.parent is None]
    if parent is None and len(ids) > 1 and all(i.isupper() and i.lower() in ROMAN for i in ids):
        return roman(max(ROMAN.get(i.lower(), 0) for i in used) + 1).upper()
    if sum(not re.search("[0-9]", i) for i in ids) * 2 > len(ids):
        return _named(title, used)
    prefix = _prefix(book, section, parent)
    taken = [m[2] for i in used if (m := _NUMBERED.fullmatch(i)) and m[1] == prefix]
    width = max((len(number) for number in taken if number.startswith("0")), default=0)
    return prefix + str(max(map(int, taken), default=0) + 1).zfill(width)


def _named(title: str, used: set[str]) -> str:
    """Where rules have no numbers, an id is made from the title."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "rule"
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(used) + 2))
    return next(name for name in names if name not in used)


def _prefix(book: Book, section: Section, parent: Rule | None) -> str:
    """What stands before the number of a new rule."""
    if parent is not None:
        marks = _marks((rule.parent, rule.id) for rule in book.rules.values())
        return parent.id + (_commonest(marks) or ".")
    tops = [(s.id, rule.id) for s in book.sections for rule in s.rules if rule.parent is None]
    marks = _marks(tops)
    if section.id and len(marks) * 2 > len(tops):
        return section.id + _commonest(marks)
    siblings = [rule.id for rule in section.rules if rule.parent is None]
    ids = siblings or [rule_id for _, rule_id in tops] or [rule.id for rule in book.repealed]
    return _commonest([match[1] for i in reversed(ids) if (match := _NUMBERED.fullmatch(i))])


def _marks(pairs: Iterable[tuple[str | None, str]]) -> list[str]:
    """The marks that join an outer id to a number, as the dash does in 2-1."""
    return [
        match[1]
        for outer, inner in pairs
        if outer and (match := re.fullmatch(rf"{re.escape(outer)}(\D)[0-9]+", inner))
    ]


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0] if values else ""


def home_section(book: Book, rule_id: str) -> Section | None:
    """The section whose id opens a rule's id."""
    fitting = (s for s in book.sections if s.id and _marks([(s.id, rule_id)]))
    return next(fitting, None)
