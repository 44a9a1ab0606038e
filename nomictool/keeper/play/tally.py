"""One count of the votes on a proposal, by the rule that defines `tally`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from nomictool.history.folder import Folder
from nomictool.problems import Problem, Refusal
from nomictool.referee.referee import Referee
from nomictool.referee.verdict import shown

if TYPE_CHECKING:
    from nomictool.proposal.model import Proposal
TALLY = "tally"
OVERRULED = "overruled"  # a proposal's attribute: why the keeper decided it by eir own word
WAITING = "cannot be decided yet"
JUST_BEFORE = timedelta(microseconds=1)
_SHAPE = 'It should return {"adopted": True or False, "ballots": {VOTER: VOTE}} and any figures.'


@dataclass(frozen=True)
class Tally:
    rule: str
    outcome: str  # "adopted", "rejected", or the rule's own words, such as "failed quorum"
    adopted: bool | None = None  # None: the rule waits, or its mechanics failed: see `warnings`
    ballots: Mapping[str, Any] = field(default_factory=dict)
    figures: Mapping[str, Any] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()
    mentioned: bool = False  # some entry is about the proposal, even if it counts for nothing

    @property
    def summary(self) -> str:
        figures = ", ".join(f"{name} {figure_text(value)}" for name, value in self.figures.items())
        return f"{self.outcome} ({figures})" if figures else self.outcome

    def as_data(self) -> list[Any]:
        warnings = [[warning.message, warning.remedy] for warning in self.warnings]
        return [self.rule, self.outcome, self.adopted, self.ballots, self.figures, warnings]

    @classmethod
    def from_data(cls, data: list[Any]) -> Tally:
        return replace(cls(*data[:5]), warnings=tuple(Problem(m, remedy=r) for m, r in data[5]))

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "adopted": self.adopted,
            "outcome": self.outcome,
            "figures": dict(self.figures),
            "ballots": dict(self.ballots),
        }


def figure_text(value: Any) -> str:
    return value if isinstance(value, str) else shown(value)


def closing_time(folder: Folder, proposal: Proposal) -> datetime | None:
    """When its voting ended: it was decided, or it took effect."""
    version = folder.versions.applying(proposal.id)
    ends = (proposal.decided, version.effective if version else None)
    return min(filter(None, ends), default=None)


def counted_at(folder: Folder, proposal: Proposal) -> datetime | None:
    closed = closing_time(folder, proposal)
    return closed and closed - JUST_BEFORE


def count_votes(referee: Referee, name: str) -> Tally | None:
    if not referee.defines(TALLY):
        return None
    ref = referee.world.program.owners[TALLY][0]
    rule = referee.era.ruleset.rule(ref)
    assert rule and rule.mechanics
    try:
        result = referee.call(TALLY, name)
    except Refusal as refusal:
        return Tally(ref, "cannot be counted", warnings=refusal.problems)
    figures = dict(result) if isinstance(result, dict) else {}
    adopted, ballots = figures.pop("adopted", None), figures.pop("ballots", None)
    if not isinstance(adopted, bool) or not isinstance(ballots, dict):
        message = f"rule {ref}: {TALLY}() returned {shown(result)}"
        fault = Problem.at(rule.mechanics.origin, message, remedy=_SHAPE)
        return Tally(ref, "cannot be counted", warnings=(fault,))
    if waiting := figures.pop("waiting", None):
        reason = Problem(f"{name} waits: {figure_text(waiting)}")
        return Tally(ref, WAITING, None, ballots, figures, (reason,))
    outcome = figure_text(figures.pop("outcome", None) or ("adopted" if adopted else "rejected"))
    remedy = "Check the count against the rule's text, then confirm or replace its mechanics."
    stale = tuple(
        Problem(f"{name} is counted by rule {each}, whose mechanics are stale", remedy=remedy)
        for each in dict.fromkeys([ref, *referee.world.consulted])
        if each in referee.world.program.stale
    )
    return Tally(ref, outcome, adopted, ballots, figures, stale)
