"""A proposal's steps carried out on a ruleset, with the checks on its mechanics."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from nomictool.amend import Amended
from nomictool.amend.doubts import too_weak
from nomictool.history.folder import Folder
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.keeper.rules.procedure import carried_out
from nomictool.keeper.rules.renamed import stale_by_rename
from nomictool.mechanics import drift
from nomictool.mechanics.check import check_mechanics, loose_ends
from nomictool.mechanics.reads import pattern_problems
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.referee.unplayable import unplayable
from nomictool.rulebook.model import Effect, Ruleset
from nomictool.rulebook.quotes import name_key

_ADOPTED = {"adopted": True, "in effect": True, "rejected": False, "withdrawn": False}


class Outcomes(Mapping[str, bool]):
    """Whether each proposal was adopted, by id or title: by the keeper's word, or the record."""

    def __init__(self, folder: Folder, assumed: Mapping[str, bool]) -> None:
        self._folder, self._assumed = folder, assumed

    def key(self, name: str) -> str:
        """The id of the proposal with this title, or else the name itself."""
        known = name in self._assumed or name in self._folder.proposals
        return name if known else self._titles.get(name, name)

    @cached_property
    def _titles(self) -> dict[str, str]:
        proposals = self._folder.proposals.values()
        uses = Counter(name_key(proposal.title) for proposal in proposals)
        return {p.title: p.id for p in proposals if p.title and uses[name_key(p.title)] == 1}

    def __getitem__(self, name: str) -> bool:
        if (name := self.key(name)) in self._assumed:
            return self._assumed[name]
        if self._folder.versions.applying(name):
            return True
        return _ADOPTED[self._folder.proposals[name].status]

    def __iter__(self) -> Iterator[str]:
        names = dict.fromkeys([*self._assumed, *self._folder.proposals, *self._titles])
        return (name for name in names if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def enact(
    ruleset: Ruleset,
    proposal: Proposal,
    effective: datetime,
    outcomes: Mapping[str, bool],
    ids: Mapping[int, str] | None = None,
    reserved: Collection[str] = (),
    occasion: Occasion | None = None,
) -> Amended:
    explain = (occasion or Occasion()).problems
    amended = carried_out(ruleset, proposal, effective, outcomes, ids or {}, reserved, explain)
    after = stale_by_rename(ruleset, drift.settle(ruleset, amended.ruleset), proposal, amended)
    effects = [happening for happening in amended.happenings if isinstance(happening, Effect)]
    warnings = (
        *amended.warnings,
        *new_troubles(ruleset, after, effects),
        *too_weak(proposal, ruleset, after),
    )
    return replace(amended, ruleset=after, warnings=warnings)


def require_runnable(before: Ruleset, after: Ruleset, effects: Sequence[Effect] = ()) -> None:
    """Refuse the mechanics that cannot run, unless they could not before."""
    was = {ref: rule.mechanics for ref, rule in before.rules()}
    changed = {ref for ref, rule in after.rules() if rule.mechanics != was.get(ref)}
    if (broken := check_mechanics(after, effects, changed)) and (
        new := not_among(broken, check_mechanics(before, (), changed))
    ):
        raise Refusal(*new)


def new_troubles(before: Ruleset, after: Ruleset, effects: Sequence[Effect] = ()) -> list[Problem]:
    """Refuse mechanics that cannot run, and give the warnings that `after` adds to `before`."""
    require_runnable(before, after, effects)
    if found := [*loose_ends(after, effects), *pattern_problems(after)]:
        found = not_among(found, [*loose_ends(before), *pattern_problems(before)])
    return [*found, *newly_unplayable(before, after)]


def newly_unplayable(before: Ruleset, after: Ruleset) -> list[Problem]:
    """A card that was unplayable already is told of again only if it has itself been changed."""
    found = unplayable(after)
    told = unplayable(before) if found else {}
    was, now = ({entry.ref: entry for entry in each.catalogue} for each in (before, after))
    return [p for ref in found if ref not in told or was[ref] != now[ref] for p in found[ref]]


def not_among(found: Sequence[Problem], known: Sequence[Problem]) -> list[Problem]:
    old = {(problem.message, problem.detail) for problem in known}
    return [problem for problem in found if (problem.message, problem.detail) not in old]
