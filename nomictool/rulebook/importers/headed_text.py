"""Plain text with headings such as "Section 2: Roads" and "Rule 2-1/0: Tolls"."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, replace

from nomictool.problems import Place, Problem
from nomictool.rulebook.importers.layout import Imported
from nomictool.rulebook.model import Book, Rule, Section

_ID = r"[A-Za-z]{0,3}-?\d\w*(?:[-.]\w+)*"
_TITLE = r"(?:\s*:\s*(?P<title>.*))?"
_RULE = re.compile(rf"(?:Rule|RULE)\s+(?P<id>{_ID})(?:/(?P<revision>\d{{1,9}}))?{_TITLE}")
_SECTION = re.compile(rf"(?:Section|SECTION)\s+(?P<id>{_ID}|[IVXLC]+|[A-Z]){_TITLE}")
# "Rule 2-1/0 Tolls", "Rule 2-1 - Tolls": too loose for a heading, too like one to pass unremarked.
_LOOSE = re.compile(rf"(?i:rule|section)\s+{_ID}(?:/\d+\b|\s*:|\.?\s+(?:[-–—]\s|[A-Z]))")
_UNDERLINE = re.compile(r"([-=~_*])\1{2,}")


@dataclass(frozen=True)
class _Heading:
    index: int  # of its line
    indent: int
    is_rule: bool
    id: str
    revision: int | None
    title: str
    set_off: bool  # by a blank line or another heading above it


def recognises(text: str, file: str) -> bool:
    return any(_RULE.fullmatch(line.strip()) for line in text.split("\n"))


def read(text: str, file: str, book_id: str) -> Imported:
    lines = [line.rstrip() for line in text.split("\n")]
    candidates = _candidates(lines)
    headings = _headings(candidates, lines)
    starts = [heading.index for heading in headings] + [len(lines)]
    sections: list[tuple[Section, list[Rule]]] = []
    for heading, end in zip(headings, starts[1:], strict=True):
        body = _body(lines[heading.index + 1 : end])
        if not heading.is_rule:
            sections.append((Section(heading.id, heading.title, text=body), []))
            continue
        if not sections:
            sections.append((Section(), []))
        place = Place(file, heading.index + 1)
        rule = Rule(heading.id, heading.title, body, heading.revision or 0, origin=place)
        sections[-1][1].append(rule)
    front = [line for line in lines[: starts[0]] if not _UNDERLINE.fullmatch(line.strip())]
    title, _, preamble = _body(front).partition("\n")
    book = Book(
        id=book_id,
        title=title.strip(),
        sections=tuple(replace(section, rules=tuple(rules)) for section, rules in sections),
        text=_body(preamble.split("\n")),
    )
    passed_over = {heading.index for heading in candidates} | _loose(lines)
    doubts = [_doubt(Place(file, i + 1), lines[i]) for i in sorted(passed_over - set(starts))]
    empty = [
        Problem.at(rule.origin, f"rule {rule.id} has no text", remedy="Put it below the heading.")
        for rule in book.rules.values()
        if not rule.text
    ]
    return Imported(book, "text", (*doubts, *empty))


def _candidates(lines: list[str]) -> list[_Heading]:
    """Every line that has the form of a heading."""
    found: list[_Heading] = []
    for index, line in enumerate(lines):
        if match := _RULE.fullmatch(line.strip()) or _SECTION.fullmatch(line.strip()):
            revision = match.groupdict().get("revision")
            above = found[-1] if found and found[-1].index == index - 1 else None
            heading = _Heading(
                index=index,
                indent=len(line) - len(line.lstrip()),
                is_rule=match.re is _RULE,
                id=match["id"],
                revision=int(revision) if revision else None,
                title=match["title"] or "",
                set_off=not found
                or _after_break(lines, index)
                or bool(above and not above.is_rule),
            )
            found.append(heading)
    return found


def _headings(candidates: list[_Heading], lines: list[str]) -> list[_Heading]:
    """The candidates that are laid out as this file's headings are, not lines of a rule's text."""
    rules = [heading for heading in candidates if heading.is_rule]
    revised = sum(heading.revision is not None for heading in rules) * 2 >= len(rules)
    spaced = sum(heading.set_off for heading in rules) * 2 > len(rules)
    rule_lines = {heading.index for heading in rules}

    def is_heading(heading: _Heading) -> bool:
        if not heading.is_rule:
            opens_rules = heading.index + 1 in rule_lines or (
                heading.index + 2 in rule_lines and not lines[heading.index + 1]
            )
            return (heading.set_off or opens_rules) and not _is_sentence(heading.title)
        in_column = heading.indent <= rules[0].indent
        if heading.revision is not None:
            return heading.set_off or (in_column and not (spaced and _is_sentence(heading.title)))
        if revised:
            return heading.set_off and in_column and not _is_sentence(heading.title)
        return heading.set_off or (in_column and not spaced)

    return [heading for heading in candidates if is_heading(heading)]


def _is_sentence(title: str) -> bool:
    return title[:1].islower() or (title.endswith((".", ",", ";")) and len(title.split()) > 3)


def _after_break(lines: list[str], index: int) -> bool:
    above = lines[index - 1].strip() if index else ""
    return not above or bool(_UNDERLINE.fullmatch(above))


def _loose(lines: list[str]) -> set[int]:
    return {
        i for i, line in enumerate(lines) if _LOOSE.match(line.strip()) and _after_break(lines, i)
    }


def _doubt(place: Place, line: str) -> Problem:
    return Problem.at(
        place,
        "this line looks like a heading, and was kept as part of the text above it",
        line.strip(),
        remedy='If it is a heading, write it after a blank line as "Rule 2-1/0: Title" or '
        '"Section 2: Title".',
    )


def _body(lines: list[str]) -> str:
    """The text below a heading, without its margin or the lines that rule it off."""
    filled = [i for i, line in enumerate(lines) if line and not _UNDERLINE.fullmatch(line.strip())]
    return textwrap.dedent("\n".join(lines[filled[0] : filled[-1] + 1])) if filled else ""
