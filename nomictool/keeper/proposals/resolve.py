"""Deciding a proposal, by its votes or by the keeper's word."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.history.proposals import edited
from nomictool.history.store import Edits
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.play.tally import OVERRULED, TALLY, WAITING, Tally, closing_time, figure_text
from nomictool.keeper.proposals.choosing import chosen, unapplied
from nomictool.keeper.proposals.milestones import Entered, decision, entered, has_milestones
from nomictool.keeper.proposals.votes import tallies
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal

_MOST_NAMED = 10
_VOTABLE = ("pending", "adopted", "rejected")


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


@dataclass(frozen=True)
class Resolution:
    resolved: tuple[Resolved, ...]
    warnings: tuple[Problem, ...]
    waiting: tuple[str, ...]  # those adopted, and not yet applied
    text: str | None = None  # ready to post
    said: tuple[str, ...] = ()  # what the rules made of the decisions

    def as_json(self) -> dict[str, Any]:
        return {
            "resolved": [each.as_json() for each in self.resolved],
            "warnings": [warning.as_json() for warning in self.warnings],
            "text": self.text,
            "said": list(self.said),
        }


def resolve(
    folder: Folder,
    typed: Sequence[str],
    at: datetime | None,
    *,
    ruled: str | None = None,
    why: str = "",
    format: str | None = None,
    dry_run: bool = False,
) -> Resolution:
    """Count the votes and record the outcomes, or else the status `ruled`, for the reason `why`.

    With none `typed`, it takes those that are due. It is one commit, or none if any is refused. A
    proposal that is already decided is counted again, as at the time of its decision.
    """
    now, due = at or present(folder, deciding=True), not typed
    names = unapplied(folder, "pending") if due else chosen(folder, typed, _VOTABLE)
    proposals = [folder.proposals[name] for name in names]
    proposals = [p for p in proposals if not due or (p.submitted or now) <= now]
    closings = {proposal.id: closing_time(folder, proposal) for proposal in proposals}
    for proposal in proposals:
        _require_votable(folder, proposal, ruled, at, closings[proposal.id])
    counts = tallies(folder, [replace(p, decided=closings[p.id] or now) for p in proposals])
    warnings = []
    if early := [p.id for p in proposals if due and not _is_due(counts.get(p.id))]:
        proposals = [proposal for proposal in proposals if proposal.id not in early]
        remedy = "To decide one all the same, name it."
        held = (t for name in early if (t := counts.get(name)) and t.outcome == WAITING)
        reasons = tuple(tally.warnings[0].message for tally in held)
        message = f"not yet due, and left pending: {_listed(early)}"
        warnings.append(Problem(message, detail=reasons, remedy="" if reasons else remedy))
    together = {proposal.id for proposal in proposals} | set(early)
    found = [
        _decide(folder, p, counts.get(p.id), closings[p.id], now, ruled, why, together)
        for p in proposals
    ]
    text = _posted(folder, found, format) if format and found else None
    play = Entered() if dry_run else _entered(folder, found, now)
    changed = [each for each in found if each.changed]
    if (changed or play.edits) and not dry_run:
        commit = _record(folder, changed or [e for e in found if e.decided], play.edits)
        found = [replace(each, commit=commit) if each.changed else each for each in found]
    warnings += dict.fromkeys(warning for each in found for warning in each.warnings)
    warnings += play.warnings
    applied = folder.versions.applied
    waiting = (e.proposal for e in found if e.status == "adopted" and e.proposal not in applied)
    return Resolution(tuple(found), tuple(warnings), tuple(waiting), text, tuple(play.said))


def _entered(folder: Folder, found: Sequence[Resolved], now: datetime) -> Entered:
    if not has_milestones(folder.ruleset):
        return Entered()
    journal, entries, decided = Journal(folder), [], []
    for each in found:
        proposal = folder.proposals[each.proposal]
        decided.append(replace(proposal, status=each.status, decided=each.decided))
        if each.decided:
            entries += decision(journal, proposal.id, each.status, each.decided, now)
    return entered(journal, entries, folder.eras(), decided)


def _is_due(tally: Tally | None) -> bool:
    """As the rule says, with a figure "due", or else once it has been voted on."""
    if not tally or tally.outcome == WAITING:
        return False
    return bool(tally.figures.get("due", tally.ballots or tally.adopted is None))


def _posted(folder: Folder, found: Sequence[Resolved], format: str) -> str:
    from nomictool.keeper.publishing.text import TEMPLATES
    from nomictool.publish.render import Decision, render_resolution

    decisions = []
    for each in found:
        tally = each.tally or Tally("", each.status)
        proposal = replace(
            folder.proposals[each.proposal], status=each.status, decided=each.decided
        )
        by_count = not each.overruled and tally.adopted == (each.status == "adopted")
        ballots = {voter: figure_text(vote) for voter, vote in tally.ballots.items()}
        figures = {
            name: figure_text(value) for name, value in tally.figures.items() if name != "due"
        }
        outcome = tally.outcome if by_count else each.status
        decisions.append(Decision(proposal, outcome, ballots, figures, each.overruled))
    return render_resolution(decisions, format, folder.root / TEMPLATES)


def _decide(
    folder: Folder,
    proposal: Proposal,
    tally: Tally | None,
    closed: datetime | None,
    now: datetime,
    ruled: str | None,
    why: str,
    together: Container[str],
) -> Resolved:
    decided = closed or now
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
    warnings = (*(tally.warnings if tally else ()), *_older_pending(folder, proposal, together))
    return Resolved(proposal.id, status, decided_now, tally, why, changed, warnings)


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
        remedy += "\nIt may also be rejected, or withdrawn."
        if tally.outcome == WAITING:
            reason, *others = tally.warnings
            raise Refusal(
                Problem(f"{name} {WAITING}", file, None, (reason.message,), remedy), *others
            )
        lead = Problem(f"the votes on {name} cannot be counted", file, remedy=remedy)
        raise Refusal(lead, *tally.warnings)
    if not _voted_on(proposal, tally) and folder.versions.applying(name):
        return "adopted"  # applying it was the keeper's word
    return "adopted" if tally.adopted else "rejected"


def _older_pending(folder: Folder, proposal: Proposal, together: Container[str]) -> list[Problem]:
    """Older by time of submission where both have one, and otherwise by number."""
    place = {name: number for number, name in enumerate(folder.proposals)}
    applied = folder.versions.applied
    older = [
        other.id
        for other in (folder.proposals[name] for name in place if name not in applied)
        if other.status == "pending"
        and other.id not in together
        and (
            other.submitted < proposal.submitted
            if other.submitted and proposal.submitted and other.submitted != proposal.submitted
            else place[other.id] < place[proposal.id]
        )
    ]
    if not older:
        return []
    message = f"{_listed(older)} {'is' if len(older) == 1 else 'are'} older, and still pending"
    remedy = f"If your rules take proposals in order, decide and apply {older[0]} first."
    return [Problem(message, folder.proposals.file(older[0]), remedy=remedy)]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", ..." if len(names) > _MOST_NAMED else "")


def _record(folder: Folder, found: Sequence[Resolved], entries: Edits) -> str:
    edits = dict(entries)
    accounts = [f"Resolve {_listed([each.proposal for each in found])}"] * (len(found) > 1)
    for each in found:
        file, edits[file], account = _recorded(folder, each)
        accounts.append(account)
    return folder.commit(edits, "\n\n".join(accounts))


def _recorded(folder: Folder, resolved: Resolved) -> tuple[str, str, str]:
    """The proposal's file, its new text, and the account of the decision."""
    assert resolved.decided
    node = folder.proposals.node(resolved.proposal)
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
    return node.file, text, "\n\n".join(lines)
