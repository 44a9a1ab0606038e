"""What a distribution or a resolution says of its proposals: their quorum and their outcomes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from nomictool import times
from nomictool.inbox.markup import Line
from nomictool.proposal.model import Proposal
from nomictool.reader.headers import FIELD, NUMBERED
from nomictool.reader.signs import starts_order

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
_FIELD = re.compile(r"(?i)(author|class|quorum) *: *(.+)")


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
            title = result["title"].strip(' ,:-()"')
            found[f"p{result['id']}"] = _decided(
                Proposal(id=f"p{result['id']}", title=title), result
            )
            taken.add(n)
        elif head := _head(row):
            end = next((m for m in range(n + 2, len(rows)) if not rows[m]), len(rows))
            block = list(takewhile(lambda x: not _head(x), rows[n + 1 : end]))
            outcome = next(filter(None, map(_OUTCOME_LINE.fullmatch, block)), None)
            if outcome and any(map(_TALLY_LINE.fullmatch, block)):
                found[f"p{head['id']}"] = _decided(_headed(head, block), outcome)
                taken.update(range(n, n + 1 + len(block)))
    return found, [line for n, line in enumerate(lines) if n not in taken]


def _head(row: str) -> re.Match[str] | None:
    return _TITLED.fullmatch(row) or NUMBERED.fullmatch(row)


def _headed(head: re.Match[str], block: list[str]) -> Proposal:
    said = {m[1].lower(): m[2] for m in map(_FIELD.fullmatch, block) if m}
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
