"""Deciding a proposal, by its votes or by the keeper's word."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.tally import TALLY, Tally, closing_time
from nomictool.keeper.proposals.editing import edited, proposal_file
from nomictool.keeper.proposals.votes import OVERRULED, tallies
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal

_MOST_NAMED = 10


@dataclass(frozen=True)
class Resolved:
    proposal: str
    status: str
    decided: datetime | None
    tally: Tally | None
    overruled: str  # the keeper's reason, if it was not decided by the count
    changed: bool  # False if the record already said so
    warnings: tuple[Problem, ...]
    commit: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "proposal": self.proposal,
            "status": self.status,
            "decided": self.decided and times.format_time(self.decided),
            "tally": self.tally and self.tally.as_json(),
            "overruled": self.overruled or None,
            "changed": self.changed,
            "commit": self.commit,
            "warnings": [warning.as_json() for warning in self.warnings],
        }


def resolve(
    folder: Folder,
    name: str,
    *,
    at: datetime | None = None,
    ruled: str | None = None,
    why: str = "",
    dry_run: bool = False,
) -> Resolved:
    """Count the votes and record the outcome, or else the status `ruled`, for the reason `why`.

    A proposal that is already decided is counted again, as at the time of its decision.
    """
    proposal = folder.proposals.find(name)
    closed = closing_time(folder, proposal)
    _require_votable(folder, proposal, ruled, at, closed)
    decided = closed or at or present(folder, deciding=True)
    tally = tallies(folder, [replace(proposal, decided=decided)]).get(proposal.id)
    why = why if ruled else str(proposal.attributes.get(OVERRULED, "")) if closed else ""
    on_keepers_word = why or (proposal.status != "pending" and not _voted_on(proposal, tally))
    if not ruled and on_keepers_word:
        status, decided_now = proposal.status, proposal.decided
    else:
        status, decided_now = ruled or _by_count(folder, proposal, tally), decided
    if status != "adopted" and (version := folder.versions.applying(proposal.id)):
        message = f"{proposal.id} is in force as version {version.number}, and would be {status}"
        detail = (f"Rule {tally.rule}: {tally.summary}.",) if tally else ()
        remedy = f'Undo it, and what followed, with: nomictool revoke {proposal.id} --why "REASON"'
        raise Refusal(Problem(message, folder.proposals.file(proposal.id), None, detail, remedy))
    changed = bool(ruled) or (status, decided_now) != (proposal.status, proposal.decided)
    warnings = (*(tally.warnings if tally else ()), *_older_pending(folder, proposal))
    resolved = Resolved(proposal.id, status, decided_now, tally, why, changed, warnings)
    return (
        replace(resolved, commit=_record(folder, resolved)) if changed and not dry_run else resolved
    )


def _voted_on(proposal: Proposal, tally: Tally | None) -> bool:
    """True also if the votes that decided it have all been voided since."""
    return bool(tally and (tally.ballots or (tally.mentioned and proposal.decided)))


def _require_votable(
    folder: Folder,
    proposal: Proposal,
    ruled: str | None,
    at: datetime | None,
    closed: datetime | None,
) -> None:
    name, status = proposal.id, proposal.status
    if status == "in effect":
        message, remedy = f"{name} is in effect in version 1", "It needs no decision."
    elif status in ("draft", "withdrawn") and not ruled:
        message = f"{name} is a draft" if status == "draft" else f"{name} was withdrawn"
        remedy = 'To put it to the vote, change its "status" to pending and remove any "decided".'
    elif at and closed and at != closed:
        message = f"the voting on {name} ended at {times.format_time(closed)}"
        remedy = 'Leave out --at to count it again, or change its "decided".'
    elif at and proposal.submitted and at < proposal.submitted:
        message = f"{name} was not submitted until {times.format_time(proposal.submitted)}"
        remedy = "Give a later time."
    else:
        return
    raise Refusal(Problem(message, folder.proposals.file(name), remedy=remedy))


def _by_count(folder: Folder, proposal: Proposal, tally: Tally | None) -> str:
    name, file = proposal.id, folder.proposals.file(proposal.id)
    remedy = f'Give the outcome yourself: nomictool resolve {name} --as adopted --why "REASON"'
    if tally is None:
        detail = (f"None defines the function {TALLY}.",)
        raise Refusal(Problem("no rule in force counts votes", file, None, detail, remedy))
    if tally.adopted is None:
        lead = Problem(f"the votes on {name} cannot be counted", file, remedy=remedy)
        raise Refusal(lead, *tally.warnings)
    if not _voted_on(proposal, tally) and folder.versions.applying(name):
        return "adopted"  # applying it was the keeper's word
    return "adopted" if tally.adopted else "rejected"


def _older_pending(folder: Folder, proposal: Proposal) -> list[Problem]:
    """Older by time of submission where both have one, and otherwise by number."""
    place = {name: number for number, name in enumerate(folder.proposals)}
    applied = folder.versions.applied()
    older = [
        other.id
        for other in (folder.proposals[name] for name in place if name not in applied)
        if other.status == "pending"
        and (
            other.submitted < proposal.submitted
            if other.submitted and proposal.submitted and other.submitted != proposal.submitted
            else place[other.id] < place[proposal.id]
        )
    ]
    if not older:
        return []
    named = ", ".join(older[:_MOST_NAMED]) + (", ..." if len(older) > _MOST_NAMED else "")
    message = f"{named} {'is' if len(older) == 1 else 'are'} older, and still pending"
    remedy = f"If your rules take proposals in order, decide and apply {older[0]} first."
    return [Problem(message, folder.proposals.file(older[0]), remedy=remedy)]


def _record(folder: Folder, resolved: Resolved) -> str:
    assert resolved.decided
    node = proposal_file(folder, resolved.proposal)
    old = node.value
    attributes = {k: v for k, v in (old.get("attributes") or {}).items() if k != OVERRULED}
    if resolved.overruled:
        attributes[OVERRULED] = resolved.overruled
    new = {"status": resolved.status, "decided": times.format_time(resolved.decided)}
    head = {key: value for key, value in old.items() if key not in ("steps", "text")}
    data = head | new | {"attributes": attributes} | {k: old[k] for k in old if k not in head}
    text, _ = edited(node, {k: v for k, v in data.items() if v or k != "attributes"})
    lines = [f"Resolve {resolved.proposal}: {resolved.status}"]
    if tally := resolved.tally:
        lines.append(f"By rule {tally.rule}: {tally.summary}")
    if resolved.overruled:
        lines.append(f"By the keeper's word: {resolved.overruled}")
    return folder.commit({node.file: text}, "\n\n".join(lines))
