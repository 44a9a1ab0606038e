"""A message that holds several proposals: dividing it, and their quorum and outcomes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import accumulate, pairwise, takewhile

from nomictool import times
from nomictool.inbox.blocks import DIVIDER, heading_words
from nomictool.inbox.markup import Line
from nomictool.proposal.model import Proposal
from nomictool.reader.envelope import coverings
from nomictool.reader.headers import FIELD, LABELLED, NUMBERED
from nomictool.reader.signs import gives_orders, starts_order
from nomictool.reader.source import Post

_OUTCOMES = {
    **dict.fromkeys(("adopted", "passed", "passes", "enacted", "accepted"), "adopted"),
    **dict.fromkeys(("rejected", "failed", "fails", "failed quorum", "defeated"), "rejected"),
    **dict.fromkeys(("withdrawn", "retracted"), "withdrawn"),
}
_OUTCOME = rf"(?P<outcome>{'|'.join(sorted(_OUTCOMES, key=len, reverse=True))})"
_OUTCOME_LINE = re.compile(rf"(?i)(?:outcome|result|status) *: *{_OUTCOME}\b.*")
_RESULT_LINE = re.compile(
    rf"(?i)(?:proposal |p)(?P<id>\d{{1,9}})(?:/\d+)?(?P<title>.{{0,200}}?)(?:\)|[:-]| is| was) +"
    rf"{_OUTCOME}(?: \(?\d.{{0,40}})?\.?"
)
_RESULTS = re.compile(r"(?i)\b(?:results|resolution|I (?:hereby )?resolve)\b")
_TITLED = re.compile(r"(?i)proposal (?P<id>\d{1,9}) \((?P<title>.*)\)")
_TALLY_LINE = re.compile(r"(?i)(?:for|against|present|abstain|yes|no|decided)(?: \(\d+\))? *:.*")
_DECIDED = re.compile(r"(?m)^Decided: (\d{4}-\d\d-\d\d [\d:]{5,8}) UTC$")
_TEXT_OF = re.compile(r"The text of proposal (\d{1,9})")  # as `resolve` wraps it anew
_QUORUM = re.compile(
    r"(?i)\bquorum(?: (?:for|on) [a-z\s]{1,40}?)?(?:\s+(?:is|was)\s+|: *)(\d{1,6})\b"
)
_INDEX = re.compile(r"\(AI=(\d{1,9}(?:\.\d{1,9})?)\)")
_TERM = re.compile(r"(?i)(author|class|quorum) *: *(.+)")


def divided(source: Post, lines: list[Line]) -> list[list[Line]]:
    """Each proposal's lines. A distribution's greeting, contents and footer belong to none."""
    rows = [line.text for line in lines]
    offsets = [0, *accumulate(len(row) + 1 for row in rows)]
    outside = _outside_brackets(source, rows, offsets)
    numbered = _numbered(rows, outside)
    if len(numbered) > 1 or (numbered and _is_lone_distribution(rows, numbered[0])):
        return _distributed(lines, numbered)
    covered = [bisect_right(offsets, found.start()) - 1 for found in coverings(source.text)]
    for starts in (covered, _titled(rows, outside), _braced(rows, outside)):
        starts = [n for n in starts if n in outside]
        starts = [a for a, b in pairwise([*starts, len(rows)]) if _orders(rows[a + 1 : b])]
        if len(starts) > 1:
            return [lines[a:b] for a, b in pairwise([0, *starts[1:], len(rows)])]
    return [lines]


def _orders(rows: list[str]) -> bool:
    return gives_orders("\n".join(rows))


def _outside_brackets(source: Post, rows: list[str], offsets: list[int]) -> set[int]:
    outside, hidden_until = set(), 0
    for n, row in enumerate(rows):
        if offsets[n] >= hidden_until:
            outside.add(n)
        if not DIVIDER.fullmatch(row):
            for bracket in re.finditer(r"[\[{]", row):
                hidden_until = max(hidden_until, source.closer(offsets[n] + bracket.start()) or 0)
    return outside


def _apart(rows: list[str], n: int) -> bool:
    return n == 0 or not rows[n - 1].strip() or bool(DIVIDER.fullmatch(rows[n - 1]))


def _heading(row: str) -> str:
    return heading_words(row) or row.removeprefix("# ").rstrip()


def _numbered(rows: list[str], outside: set[int]) -> list[int]:
    """The lines at which a header with a number begins."""
    starts: list[int] = []
    header = None  # the first line of the run of header lines that is being read
    for n, row in enumerate(rows):
        field = FIELD.fullmatch(row.rstrip())
        header = (n if header is None else header) if field else None
        if n not in outside:
            continue
        if header is not None and field and field["name"].lower() in ("id", "number"):
            starts += [header] if header not in starts[-1:] else []
        elif _apart(rows, n) and NUMBERED.fullmatch(_heading(row)) and row.rstrip()[-1] != ",":
            starts.append(n)
    # A list of contents has headings with nothing under them.
    return [
        start
        for start, end in pairwise([*starts, len(rows)])
        if (gives_orders(rows[start].partition(":")[2]) and rows[start].rstrip().endswith("."))
        or any(
            row.strip() and not DIVIDER.fullmatch(row) and not NUMBERED.fullmatch(row.strip())
            for row in rows[start + 1 : end]
        )
    ]


def _titled(rows: list[str], outside: set[int]) -> list[int]:
    """The lines that begin "Proposal: ...", or "Title: ..." with an author or an index below."""

    def heads(n: int) -> bool:
        fields = [FIELD.fullmatch(row.rstrip()) for row in rows[n : n + 2]]
        names = [field["name"].lower() for field in fields if field]
        return len(names) == 2 and names[0] == "title"

    return [
        n
        for n in sorted(outside)
        if _apart(rows, n) and (LABELLED.fullmatch(_heading(rows[n])) or heads(n))
    ]


def _braced(rows: list[str], outside: set[int]) -> list[int]:
    """The blocks that nothing announces, and that open with a title."""
    starts, before = [], ""
    for n, row in enumerate(rows):
        if n in outside and row.startswith("{") and before in ("", "}"):
            title = row.lstrip("{ ") or "".join(rows[n + 1 : n + 2])
            starts += [n] if heading_words(title) else []
        before = row.rstrip()[-1:] or before
    return starts


def _divider_above(rows: list[str], start: int) -> str | None:
    above = next((row for row in reversed(rows[:start]) if row.strip()), "")
    return above.strip() if DIVIDER.fullmatch(above) else None


def _is_lone_distribution(rows: list[str], start: int) -> bool:
    field = FIELD.fullmatch(rows[start].strip()) or rows[start].startswith("ID ")
    return bool(field and _divider_above(rows, start))


def _distributed(lines: list[Line], starts: list[int]) -> list[list[Line]]:
    rows = [line.text for line in lines]
    divider, pieces = _divider_above(rows, starts[-1]), []
    if _orders([row for row in rows[: starts[0]] if "  " not in row.strip()]):
        pieces.append(lines[: starts[0]])  # not a table of contents, nor a greeting
    for start, end in pairwise([*starts, len(rows)]):
        last = max((n for n in range(start, end) if rows[n].strip() == divider), default=end)
        pieces.append(lines[start : end if _orders(rows[last:end]) else last])
    return pieces


def tallied(lines: Sequence[Line], subject: str) -> tuple[dict[str, Proposal], list[Line]]:
    """The proposals whose outcomes are given apart from their texts, and the lines that remain."""
    found: dict[str, Proposal] = {}
    taken: set[int] = set()
    rows = [line.text.rstrip().removeprefix("## ").removeprefix("- ") for line in lines]
    # Within a proposal's text, "Proposal 7 is withdrawn" would be an instruction.
    listing = bool(_RESULTS.search("\n".join([subject, *rows[:5]])))
    for n, row in enumerate(rows):
        if len(row) > 300:
            continue
        result = _RESULT_LINE.fullmatch(row) if listing and row.count(" : ") < 2 else None
        listing = listing and bool(result or not (starts_order(row, 0) or FIELD.fullmatch(row)))
        if (text := _TEXT_OF.fullmatch(row)) and f"p{text[1]}" in found:
            taken.update(range(n, len(rows)))
            break
        if result:
            name, title = f"p{result['id']}", result["title"].strip(' ,:-()"')
            found[name] = _decided(Proposal(id=name, title=title), result)
            taken.add(n)
        elif head := _result_head(row):
            end = next((m for m in range(n + 2, len(rows)) if not rows[m]), len(rows))
            block = list(takewhile(lambda x: not _result_head(x), rows[n + 1 : end]))
            outcome = next(filter(None, map(_OUTCOME_LINE.fullmatch, block)), None)
            if outcome and any(map(_TALLY_LINE.fullmatch, block)):
                found[f"p{head['id']}"] = _decided(_headed(head, block), outcome)
                taken.update(range(n, n + 1 + len(block)))
    return found, [line for n, line in enumerate(lines) if n not in taken]


def _result_head(row: str) -> re.Match[str] | None:
    return _TITLED.fullmatch(row) or NUMBERED.fullmatch(row)


def _headed(head: re.Match[str], block: list[str]) -> Proposal:
    said = {m[1].lower(): m[2] for m in map(_TERM.fullmatch, block) if m}
    author = said.pop("author", head.groupdict().get("author") or "")
    attributes: dict[str, str | int | float] = {
        k: int(v) if v.isdecimal() else v for k, v in said.items()
    }
    if index := _INDEX.search("\n".join(block)):
        attributes["adoption index"] = float(index[1])
    title = head["title"] or head.groupdict().get("aside") or ""
    proposal = Proposal(id=f"p{head['id']}", title=title, author=author, attributes=attributes)
    with suppress(ValueError):
        if decided := _DECIDED.search("\n".join(block)):
            return replace(proposal, decided=times.parse_time(decided[1]))
    return proposal


def _decided(proposal: Proposal, outcome: re.Match[str]) -> Proposal:
    return replace(proposal, status=_OUTCOMES[outcome["outcome"].lower()])


def with_terms(
    proposals: list[Proposal], results: dict[str, Proposal], preamble: str, sent: datetime | None
) -> list[Proposal]:
    """A resolution's date is that of the decisions, and a distribution's opens the voting."""
    quorums = {int(number) for number in _QUORUM.findall(preamble)}
    terms = {"quorum": min(quorums)} if len(quorums) == 1 else {}
    unsure = ("the message gives several quorums, so none was kept",) * (len(quorums) > 1)
    texts = {proposal.id for proposal in proposals}
    untold = ("its text was not taken from the resolution",)
    found = []
    for one in [
        *proposals,
        *(replace(r, warnings=untold) for r in results.values() if r.id not in texts),
    ]:
        result = results.get(one.id, one)
        status = _own_outcome(one) or result.status
        found.append(
            replace(
                one,
                title=one.title or result.title,
                author=one.author or result.author,
                status=status,
                submitted=sent if status == "pending" else None,
                decided=None if status == "pending" else result.decided or sent,
                attributes={**terms, **result.attributes, **one.attributes},
                warnings=(*one.warnings, *unsure),
            )
        )
    return found


def _own_outcome(proposal: Proposal) -> str | None:
    """From a line "Status: Passed", or a heading "Proposal 7 : date : author : Passed"."""
    record = proposal.text.partition("\n")[0].split(" : ")
    said = proposal.attributes.get("status") or (record[-1] if len(record) > 3 else "")
    return _OUTCOMES.get(str(said).strip(" .").lower())
