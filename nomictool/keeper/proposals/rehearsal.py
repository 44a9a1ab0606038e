"""One step of a proposal, tried on the rules that it will meet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from nomictool.amend.result import Amended, StepError
from nomictool.amend.run import rehearse
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.keeper.play.clock import present
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.keeper.rules.enact import Outcomes
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal, Step
from nomictool.proposal.numbering import ids_after
from nomictool.rulebook.model import Ruleset


def version_met(folder: Folder, name: str, at: datetime | None) -> Version:
    """The version that a proposal amends: the one before its own, or the one in force then."""
    applied = folder.versions.applying(name)
    if applied is None:
        return folder.versions.at(at or present(folder))
    then = folder.versions.at(at).number if at else applied.number
    return folder.versions.get(min(applied.follows or 1, then))


def ids_given(proposal: Proposal, version: Version | None) -> Mapping[int, str]:
    """The ids that the proposal's rules got in a version, by the steps' present numbers."""
    return ids_after(version.ids, proposal.mends[version.mends :]) if version else {}


@dataclass(frozen=True)
class Rehearsal:
    folder: Folder
    proposal: Proposal
    number: int  # one past the last, where steps are to be added
    occasion: Occasion

    @property
    def step(self) -> Step | None:
        return next(iter(self.proposal.steps[self.number - 1 :]), None)

    @cached_property
    def ruleset(self) -> Ruleset:
        return self.folder.ruleset_at(version_met(self.folder, self.proposal.id, self.occasion.at))

    @cached_property
    def outcomes(self) -> Outcomes:
        applied = self.folder.versions.applying(self.proposal.id)
        return Outcomes(
            self.folder, {**(applied.assumed if applied else {}), **self.occasion.assumed}
        )

    @cached_property
    def earlier(self) -> tuple[Amended, dict[int, StepError]]:
        """What the steps before this one come to."""
        return self.run(replace(self.proposal, steps=self.proposal.steps[: self.number - 1]))

    def run(self, proposal: Proposal) -> tuple[Amended, dict[int, StepError]]:
        versions = self.folder.versions
        ids = ids_given(proposal, versions.last_naming(proposal.id))
        return rehearse(self.ruleset, proposal, self.outcomes, ids, versions.latest.retired)

    def with_steps(self, steps: Sequence[Step]) -> Proposal:
        """The proposal with these in the step's place."""
        old = self.proposal.steps
        return replace(self.proposal, steps=(*old[: self.number - 1], *steps, *old[self.number :]))

    def failure(self, step: Step) -> StepError | None:
        """Why a step in this place could not be applied, whatever its conditions."""
        return self.run(self.with_steps([replace(step, conditions=())]))[1].get(self.number)

    def refusal(self, message: str, *detail: str, remedy: str) -> Refusal:
        origin = (self.step or self.proposal).origin
        return Refusal(Problem.at(origin, f"step {self.number} {message}", *detail, remedy=remedy))
