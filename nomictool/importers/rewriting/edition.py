"""What a file says about its own edition: counts, dates and lines of history."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from nomictool.importers.about import find_date
from nomictool.rulebook.model import Book, HistoryLine
from nomictool.rulebook.wording import deed

_FIGURE = re.compile(r"(?P<label>[^:]{3,80}:[\s*'_]*)(?P<figure>\d{1,9})[\s*'_.]*")
_COUNT = re.compile(r"(?i)\W*(?:(?:total )?number of|total)?\s*(?:\w+ )?rules\b(?!.*repeal)")
_DATED = re.compile(
    r"(?i)\W*(?:date(?: of this \w+)?\W*|(?:\w+ )?(?:updated|revised|amended|as of)(?: on)?\W*)"
)
_TALLY = re.compile(r"(?P<count>\d+ +)(?P<words>(?:rules? )?with (?P<name>\w+) ?= ?)(?P<is>[\d.]+)")
_LINE = re.compile(
    r"(?P<verb>[^()]+?)(?P<revision> ?\(\d+\))?(?P<by> by (?:[Pp]roposal #?|[Pp]))\d+"
    r"""(?P<title>,? (?P<quote>['"]).*(?P=quote))?(?P<author> \([^()]*\))?(?P<comma>,? (?:on )?)"""
)


@dataclass(frozen=True)
class Edition:
    """What only a game knows about the rulebook that is printed."""

    day: date | None = None
    passed: int = 0  # the highest number of an adopted proposal
    credit: Callable[[str], tuple[str, str]] = field(default=lambda _: ("", ""))  # title, author


def current_header(before: Book, after: Book, edition: Edition) -> str:
    """The text above the first section, with its figures brought up to date."""
    lines: list[str] = []
    for tallied, run in groupby(after.text.split("\n"), lambda x: bool(_TALLY.fullmatch(x))):
        if tallied:
            lines += _tally(list(run), before, after)
        else:
            lines += [_current(line, before, after, edition) for line in run]
    return "\n".join(lines)


def _current(line: str, before: Book, after: Book, edition: Edition) -> str:
    if (day := find_date(line)) and _DATED.fullmatch(line, 0, day.start()):
        return line[: day.start()] + _like(day, edition.day) + line[day.end() :]
    if not (found := _FIGURE.fullmatch(line)):
        return line
    label, figure = found["label"].lower(), int(found["figure"])
    highest = re.search(r"highest|latest|last\b", label)
    if highest and "proposal" in label:
        causes = [c.by[1:] for rule in after.all_rules for c in rule.history]
        figure = max(figure, edition.passed, _highest(causes))
    elif highest and re.search(r"\brule\b", label) and re.search("in this|current", label):
        figure = _highest(after.rules)
    elif highest and re.search(r"\brule\b", label):
        figure = max(figure, _highest(rule.id for rule in after.all_rules))
    elif _COUNT.match(label) and (count := _count(label, after)) is not None:
        counts = figure == _count(label, before) or re.search("number of rules|total", label)
        figure = count if counts else figure
    return line[: found.start("figure")] + str(figure) + line[found.end("figure") :]


def _count(label: str, book: Book) -> int | None:
    if "mutable" not in label:
        return None if re.search(r"\b(?:with|per|of) (?!rules)", label) else len(book.rules)
    states = [bool(rule.attributes.get("immutable")) for rule in book.rules.values()]
    return states.count("immutable" in label)


def _highest(ids: Iterable[str]) -> int:
    return max((int(each) for each in ids if re.fullmatch("[0-9]{1,9}", each)), default=0)


def _tally(lines: list[str], before: Book, after: Book) -> list[str]:
    """Lines such as "12 with Power=3"."""
    rows = [row for line in lines if (row := _TALLY.fullmatch(line))]
    old, new = (
        Counter(
            value
            for rule in book.rules.values()
            if isinstance(value := rule.attributes.get(rows[0]["name"].lower()), int | float)
        )
        for book in (before, after)
    )
    if old == new:
        return lines
    spelt: Mapping[str, str] = {row["is"].removesuffix(".0"): row["is"] for row in rows}
    return [
        f"{count} ".ljust(len(rows[0]["count"])) + rows[0]["words"] + spelt.get(name, name)
        for value, count in sorted(new.items())
        for name in [f"{value:g}"]
    ]


def _like(sample: re.Match[str], day: date | None) -> str:
    """A day, written as the sample is."""
    if day is None:
        return sample[0]
    if sample["month"].isdigit():
        return day.isoformat()
    ending = "th" if day.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10)

    def part(found: re.Match[str]) -> str:
        if found["month"]:
            return f"{day:%B}" if len(found["month"]) > 3 else f"{day:%b}"
        if len(found["number"]) == 4:
            return str(day.year)
        number = f"{day.day:02}" if found["number"][0] == "0" else str(day.day)
        return number + ((ending or "th") if found["ending"] else "")

    return re.sub(r"(?P<number>\d+)(?P<ending>[a-z]{2})?|(?P<month>[A-Za-z]+)", part, sample[0])


def history_line(change: HistoryLine, samples: list[HistoryLine], edition: Edition) -> str:
    """A change in the words of the file's latest line of that kind, or else of any kind."""
    forms = [(s, form) for s in samples if (form := _LINE.match(s.note))]
    forms.sort(key=lambda pair: (pair[0].kind == change.kind, pair[0].date))
    days = [day for s in (*samples, *(s for s, _ in forms)) if (day := find_date(s.note))]
    when = _like(days[-1], date.fromisoformat(change.date)) if days and change.date else change.date
    verb, numbered = change.kind.capitalize(), re.fullmatch(r"p\d+", change.by)
    if not forms or not numbered:
        return deed(verb, f"Proposal {change.by[1:]}" if numbered else change.by, when)
    sample, form = forms[-1]
    title, author = edition.credit(change.by)
    if sample.kind == change.kind:
        verb = form["verb"] + re.sub(r"\d+", str(change.revision), form["revision"] or "")
    line = verb + form["by"] + change.by[1:]
    if title and form["title"]:
        line += form["title"].partition(form["quote"])[0] + form["quote"] + title + form["quote"]
    line += f" ({author})" if author and form["author"] else ""
    return line + (form["comma"] + when if when else "")
