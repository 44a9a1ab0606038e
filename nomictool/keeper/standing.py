"""Where each proposal stands: its status, its votes, and whether it could still be applied."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.enact import Outcomes, enact
from nomictool.keeper.votes import Tally, tallies
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.proposal.numbering import mend_lines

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


def standings(folder: Folder, *, only_open: bool = False) -> list[Standing]:
    applied = folder.versions.applied()

    def is_open(proposal: Proposal) -> bool:
        return proposal.status in _OPEN and proposal.id not in applied

    proposals = [p for p in folder.proposals.values() if is_open(p) or not only_open]
    counted = {
        name: tally
        for name, tally in tallies(folder, proposals).items()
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
