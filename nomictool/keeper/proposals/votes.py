"""The votes on each proposal, and how it stands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.play.tally import Tally, counted_at
from nomictool.keeper.rules.enact import Outcomes, enact
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.proposal.numbering import mend_lines
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import kind_of
from nomictool.referee.verdict import where

_LATE = "It comes after the count."
OVERRULED = "overruled"  # a proposal's attribute: why the keeper decided it by eir own word


def tallies(
    folder: Folder, proposals: Sequence[Proposal], at: datetime | None = None
) -> dict[str, Tally]:
    """Each one's votes when its voting ended, or else at `at` or now, with those that do not count.

    A proposal is left out if no rule then in force defines `tally`.
    """
    return _explained(Journal(folder), moments(folder, proposals, at))


def moments(
    folder: Folder, proposals: Iterable[Proposal], at: datetime | None
) -> dict[str, datetime]:
    at = at or present(folder)
    return {proposal.id: counted_at(folder, proposal) or at for proposal in proposals}


def _explained(journal: Journal, moments: Mapping[str, datetime]) -> dict[str, Tally]:
    if not moments:
        return {}
    run = journal.replay(max(moments.values()), counting=moments)
    faults = {where(verdict.entry): verdict.message for verdict in run.faults}
    found = journal.tallies(moments)
    for name, tally in found.items():
        about = [entry for entry in journal.mentioning(name) if _is_about(entry, name)]
        uncounted = [
            Problem.at(entry, f"{entry.by}'s {entry.do} on {name} does not count", why)
            for entry in about
            if (why := _LATE if entry.at > moments[name] else faults.get(where(entry)))
        ]
        found[name] = replace(tally, warnings=(*tally.warnings, *uncounted), mentioned=bool(about))
    return found


def _is_about(entry: JournalEntry, name: str) -> bool:
    values = entry.fields.values()
    return not kind_of(entry) and any(isinstance(v, str) and v.lower() == name for v in values)


def require_passed(folder: Folder, proposals: Sequence[Proposal], at: datetime) -> list[Problem]:
    """Refuse the proposals that the recorded votes reject, and give the warnings on the rest."""
    journal = Journal(folder)
    voted = [
        proposal
        for proposal in proposals
        if not (proposal.status == "adopted" and OVERRULED in proposal.attributes)
        and journal.mentioning(proposal.id)
    ]
    refusals: list[Problem] = []
    warnings: list[Problem] = []
    # Votes recorded since a back-dated `at` are on the record too.
    counting = moments(folder, voted, max(at, present(folder)))
    for name, tally in _explained(journal, counting).items():
        if tally.adopted or (tally.adopted is False and not tally.ballots):
            warnings += tally.warnings
            continue
        message = f"the recorded votes reject {name}"
        if tally.adopted is None:
            message = f"the votes on {name} cannot be counted"
        detail = (f"Rule {tally.rule}: {tally.summary}.", *map(str, tally.warnings))
        remedy = (
            "Record any votes that are missing, or overrule the count with:\n"
            f'nomictool resolve {name} --as adopted --why "REASON"'
        )
        refusals.append(Problem(message, folder.proposals.file(name), None, detail, remedy))
    if refusals:
        raise Refusal(*refusals)
    return warnings


_OPEN = ("draft", "pending", "adopted")


@dataclass(frozen=True)
class Standing:
    proposal: Proposal
    version: int | None  # the one in force that applies it
    tally: Tally | None  # None: no votes are on record
    obstacles: tuple[Problem, ...] | None  # to applying it now; None if it is no longer open

    @property
    def status(self) -> str:
        return "applied" if self.version else self.proposal.status

    def as_json(self) -> dict[str, Any]:
        proposal = self.proposal
        return {
            "id": proposal.id,
            "title": proposal.title,
            "author": proposal.author,
            "revision": proposal.revision,
            "status": self.status,
            "decided": proposal.decided and times.format_time(proposal.decided),
            "version": self.version,
            "tally": self.tally and self.tally.as_json(),
            "mends": mend_lines(proposal),
            "applies": None if self.obstacles is None else not self.obstacles,
            "problems": [problem.as_json() for problem in self.obstacles or ()],
        }


def standings(
    folder: Folder,
    *,
    only_open: bool = False,
    journal: Journal | None = None,
    at: datetime | None = None,
) -> list[Standing]:
    applied = folder.versions.applied()

    def is_open(proposal: Proposal) -> bool:
        return proposal.status in _OPEN and proposal.id not in applied

    proposals = [p for p in folder.proposals.values() if is_open(p) or not only_open]
    counted = {
        name: tally
        for name, tally in (journal or Journal(folder))
        .tallies(moments(folder, proposals, at))
        .items()
        if tally.ballots or tally.adopted is None
    }
    return [
        Standing(
            proposal,
            applied[proposal.id].number if proposal.id in applied else None,
            counted.get(proposal.id),
            _obstacles(folder, proposal) if is_open(proposal) else None,
        )
        for proposal in proposals
    ]


def _obstacles(folder: Folder, proposal: Proposal) -> tuple[Problem, ...]:
    try:
        enact(folder.ruleset, proposal, times.now(), Outcomes(folder, {}))
    except Refusal as refusal:
        return refusal.problems
    return ()
