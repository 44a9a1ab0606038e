"""The resolution of some proposals, ready to post."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nomictool.proposal.model import Proposal
from nomictool.publish.render import page_of
from nomictool.publish.tables import Table
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.wording import moment


@dataclass(frozen=True)
class Decision:
    proposal: Proposal  # with its status and the time of its decision
    outcome: str
    ballots: Mapping[str, str]
    figures: Mapping[str, str]
    overruled: str = ""

    @property
    def number(self) -> str:
        return re.sub(r"^p(?=\d+$)", "", self.proposal.id)

    @property
    def details(self) -> list[tuple[str, str]]:
        """Voters are grouped by their votes, with whatever a ballot has in brackets."""
        voters: dict[str, list[str]] = {}
        for voter, ballot in self.ballots.items():
            vote, bracket, note = ballot.partition(" (")
            voters.setdefault(vote, []).append(voter + bracket + note)
        rows = [
            ("Author", self.proposal.author),
            *((f"{vote} ({len(names)})", ", ".join(names)) for vote, names in voters.items()),
            ("Count", ", ".join(f"{name} {value}" for name, value in self.figures.items())),
            ("By the keeper's word", self.overruled),
            ("Decided", moment(self.proposal.decided) if self.proposal.decided else ""),
            ("Outcome", self.outcome.upper()),
        ]
        return [(label, value) for label, value in rows if value]


def render_resolution(
    decisions: Sequence[Decision], format: str, templates: Path | None = None
) -> str:
    rows = tuple((each.number, each.proposal.title, each.outcome.upper()) for each in decisions)
    numbers = ", ".join(each.number for each in decisions)
    values = {
        "title": f"Resolution of proposal{'s' * (len(decisions) != 1)} {numbers}".strip(),
        "summary": Table("Outcomes", ("Proposal", "Title", "Outcome"), rows),
        "decisions": decisions,
    }
    return page_of("resolution.j2", format, templates, Ruleset(), {}, values)
