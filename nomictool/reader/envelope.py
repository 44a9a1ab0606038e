"""What stands around a proposal: mail quoting, a list's wrapper, a signature, header lines.

Lines that are no part of the body are blanked and not removed, so every line keeps its number.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise

from nomictool.reader import landmarks
from nomictool.rulebook.model import Attribute

_QUOTED = re.compile(r" *> ?")
_ATTRIBUTION = re.compile(r".{0,200}\b(?:wrote|writes):\s*")
_SIGNATURE = re.compile(r"-- ?|_{20,}\s*")
DIVIDER = re.compile(r"([-=/*#~])\1{9,}\s*|[{}]{10,}\s*")
NUMBERED = re.compile(
    r"(?i:proposal|rule change|motion) +(?:#|p|No\.? ?)?(?P<id>\d{1,9})(?:/(?P<revision>\d{1,6}))?"
    r"(?: *\((?P<aside>[^()]*)\))?(?: by (?P<author>[^:]{1,60}))?(?: *[:.–—-] *(?P<title>.*))? *"
)
_BYLINE = re.compile(
    r"(?:An? (?:\w+ ){0,3}Proposal|Proposed|Submitted) by:? (?P<author>[^.]{1,80}\.?)"
)
_DATELINE = re.compile(r"Last (?:modified|amended|revised) (?:on|at) .*")
FIELD = re.compile(
    r"(?P<name>id|number|title|name|(?:co-?)?authors?(?:\(s\))?|proposer|adoption index|ai|chamber"
    r"|class|date|pended by|sponsors?|revision) *[:=] *(?P<value>.*)",
    re.IGNORECASE,
)
_COVERING = re.compile(
    r"I (?:hereby )?(?:submit|create|make|propose)(?: and \w+)? (?:the following|this|a) proposal"
    r"(?:,? (?:(?:en)?titled |called )?[\"“](?P<title>[^\"”]+)[\"”])?"
    r"(?:,? \(?AI[ =-]*[\d.]+\)?)?[:.]?"
)
_COMMENTED = re.compile(r"\[\[ *(?P<id>\d{1,9})/(?P<revision>\d{1,6}): *(?P<title>[^]]*?) *\]\]")


@dataclass
class Letter:
    """A proposal's body, and what its header said."""

    lines: list[str]
    id: str = ""
    title: str = ""
    author: str = ""
    revision: int = 0
    attributes: dict[str, Attribute] = field(default_factory=dict)


def plain_lines(text: str) -> list[str]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ").replace("\u200b", "")
    return [re.sub("^>(?=From )", "", line).expandtabs(8) for line in text.split("\n")]


def gives_orders(lines: list[str]) -> bool:
    text = "\n".join(line.strip() for line in lines)
    starts = [0, *(found.end() for found in re.finditer(r"\n+|\. +", text))]
    return any(landmarks.starts_order(text, start) for start in starts)


def _blank(lines: list[str], start: int, end: int) -> None:
    """Drops wrapping, unless it holds an instruction: the reader must then see it."""
    if not gives_orders(lines[start:end]):
        lines[start:end] = [""] * len(lines[start:end])


def unquoted(lines: list[str]) -> list[str]:
    """A proposal that is quoted as a whole, without the marks."""
    for _ in range(10):
        own = [line for line in lines if not _QUOTED.match(line)]
        first = next((n for n, line in enumerate(lines) if _QUOTED.match(line)), None)
        if first is None or gives_orders(own):
            break
        lines = [
            "" if n < first and _ATTRIBUTION.fullmatch(line) else _without_mark(line)
            for n, line in enumerate(lines)
        ]
    return lines


def _without_mark(line: str) -> str:
    mark = _QUOTED.match(line)
    return line[mark.end() :] if mark else line


def _unwrap(lines: list[str]) -> None:
    """Keeps only what lies between the dividers, where a mailer put the proposal there."""
    filled = [n for n, line in enumerate(lines) if line.strip()]
    for top, heading in pairwise(filled):
        if DIVIDER.fullmatch(lines[top]) and NUMBERED.fullmatch(lines[heading].strip()):
            same = [n for n in filled if n > top and lines[n].strip() == lines[top].strip()]
            if same:
                _blank(lines, same[-1], len(lines))
            _blank(lines, 0, heading)
            return


def _unsign(lines: list[str]) -> None:
    filled = [n for n, line in enumerate(lines) if line.strip()][-12:]
    for n in filled:
        rest = "".join(lines[n:])
        if _SIGNATURE.fullmatch(lines[n]) and rest.count("}") <= rest.count("{"):
            fenced = sum(line == lines[n] for line in lines) > 1
            if not fenced:
                _blank(lines, n, len(lines))


def open_letter(lines: list[str]) -> Letter:
    letter = Letter(list(lines))
    _unwrap(letter.lines)
    _unsign(letter.lines)
    _drop_covering_words(letter)
    for n, line in enumerate(letter.lines):
        line = line.strip()
        if commented := _COMMENTED.fullmatch(line):
            _take_number(letter, commented)
        elif DIVIDER.fullmatch(line):
            letter.lines[n] = ""
        elif line.strip("{-"):
            kept = _take_header(letter, line)
            if kept is None:
                break
            letter.lines[n] = kept
    return letter


def _drop_covering_words(letter: Letter) -> None:
    """Takes off "I submit the following proposal:" and the greeting before it."""
    for n, line in enumerate(letter.lines[:30]):
        if (found := _COVERING.fullmatch(line.strip())) and not gives_orders(letter.lines[:n]):
            letter.title = (found["title"] or "").rstrip(",")
            letter.lines[: n + 1] = [""] * (n + 1)
            return


def _take_number(letter: Letter, found: re.Match[str]) -> None:
    letter.id, letter.revision = f"p{found['id']}", int(found["revision"] or 0)
    said = found.groupdict()
    aside = said.get("aside") if "=" not in (said.get("aside") or "") else None
    letter.title = (said["title"] or aside or letter.title).strip()
    letter.author = said.get("author") or letter.author


def _take_header(letter: Letter, line: str) -> str | None:
    """Notes what a header line says. Gives what is left of it, or None if it is no header."""
    if not letter.id and (found := NUMBERED.fullmatch(line)):
        _take_number(letter, found)
        following = any(other.strip() not in ("", line) for other in letter.lines)
        goes_on = letter.title.endswith((":", ".", '."', "”")) and gives_orders([letter.title])
        if letter.title and (goes_on or not following):  # "Proposal 7: Repeal rule 3."
            body, letter.title = letter.title, ""
            return body
    elif found := _BYLINE.fullmatch(line):
        letter.author = found["author"].strip()
    elif found := FIELD.fullmatch(line):
        _take_field(letter, found["name"].lower(), found["value"].strip())
    elif not _DATELINE.fullmatch(line):
        return None
    return ""


def _take_field(letter: Letter, name: str, value: str) -> None:
    if name in ("id", "number"):
        number = re.match(r"[pP#]?(\d{1,9})", value)
        letter.id = f"p{number[1]}" if number else letter.id
    elif name in ("title", "name"):
        letter.title = value
    elif name in ("author", "authors", "proposer"):
        letter.author = value
    elif name == "revision" and re.fullmatch(r"[0-9]{1,6}", value):
        letter.revision = int(value)
    elif value:
        name = {"ai": "adoption index"}.get(name, name)
        name = "co-authors" if name.startswith("co") else name
        number = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", value)
        letter.attributes[name] = (float(value) if number[1] else int(value)) if number else value
