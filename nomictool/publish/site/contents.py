"""What a site shows, gathered from a game."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from nomictool.files.node import Node
from nomictool.proposal.model import Proposal
from nomictool.publish.site.matches import Matches
from nomictool.referee.replay import Audit
from nomictool.rulebook.model import Era, Rule
from nomictool.rulebook.redline import Changed


class Wording(NamedTuple):
    """A rule from one version on. With no rule, it was no longer in force."""

    era: Era
    rule: Rule | None


@dataclass(frozen=True)
class Motion:
    """A proposal, and what came or would come of it."""

    proposal: Proposal
    status: str
    version: int | None
    text: str
    changes: Sequence[Changed]
    obstacles: Sequence[str]  # to applying it now
    outcome: str  # of the count, if there are votes
    ballots: Mapping[str, Any]
    mends: Sequence[str]  # what the keeper changed in its steps, and why


@dataclass(frozen=True)
class Contents:
    title: str
    at: datetime
    eras: Sequence[Era]
    causes: Mapping[int, str]  # of each version
    motions: Mapping[str, Motion]
    audit: Audit
    matches: Matches | None
    report: Node | None

    @cached_property
    def wordings(self) -> dict[str, list[Wording]]:
        """For each rule that was ever in force, the oldest first."""
        found: dict[str, list[Wording]] = {}
        before: dict[str, Rule] = {}
        for era in self.eras:
            after = dict(era.ruleset.rules())
            for ref in before | after:
                old, new = before.get(ref), after.get(ref)
                if old is not new and old != new:
                    found.setdefault(ref, []).append(Wording(era, new))
            before = after
        return found

    def worded(self, ref: str, version: int) -> int | None:
        """The version that gave a rule the wording which it has in a later one."""
        versions = [wording.era.version for wording in self.wordings.get(ref, ())]
        place = bisect_right(versions, version)
        return versions[place - 1] if place else None
