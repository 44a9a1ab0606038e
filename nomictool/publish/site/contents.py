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
from nomictool.referee.entry import JournalEntry
from nomictool.referee.replay import Audit
from nomictool.referee.unplayable import reason_in, unplayable
from nomictool.rulebook.model import Era, Rule, Ruleset
from nomictool.rulebook.redline import Changed


class Wording(NamedTuple):
    """A rule from one version on. With no rule, it was no longer in force."""

    era: Era
    rule: Rule | None


class Superseded(NamedTuple):
    """A version that was taken back or made again. Its addresses are kept."""

    era: Era
    follows: int
    before: Ruleset
    why: str


class Done(NamedTuple):
    """One step of a proposal."""

    number: int
    summary: str
    code: str = ""  # of an effect


@dataclass(frozen=True)
class Motion:
    """A proposal, and what came or would come of it."""

    proposal: Proposal
    status: str  # as the commands have it, or "coming" or "revoked"
    made: Era | None  # even if it was revoked
    met: int  # the version that it amended, or would have
    revoked: str  # the reason
    text: str
    steps: Sequence[Done]
    changes: Sequence[Changed]
    obstacles: Sequence[str]  # to applying it now
    outcome: str  # of the count, if there are votes
    ballots: Mapping[str, Any]
    mends: Sequence[str]  # what the keeper changed in its steps, and why


@dataclass(frozen=True)
class Contents:
    title: str
    at: datetime
    eras: Sequence[Era]  # those still to come too
    superseded: Mapping[int, Superseded]
    causes: Mapping[int, str]  # of each version
    motions: Mapping[str, Motion]
    audit: Audit
    overruled: Mapping[int, JournalEntry]  # what voids and upholds name, by event
    matches: Matches | None
    report: Node | None

    def is_coming(self, era: Era) -> bool:
        return era.effective is not None and era.effective > self.at

    @cached_property
    def present(self) -> Era:
        return next(era for era in reversed(self.eras) if not self.is_coming(era))

    @cached_property
    def unplayable(self) -> dict[str, list[str]]:
        """Why an entry of the present catalogue can never be played, by ref."""
        found = unplayable(self.present.ruleset)
        return {ref: [*map(reason_in, problems)] for ref, problems in found.items()}

    @cached_property
    def wordings(self) -> dict[str, list[Wording]]:
        """For each rule that was or will be in force, the oldest first."""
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

    @cached_property
    def taken_back(self) -> dict[str, dict[int, Wording]]:
        """The wordings that superseded versions gave, by ref and version."""
        found: dict[str, dict[int, Wording]] = {}
        for era, _, before, _ in self.superseded.values():
            old = dict(before.rules())
            for ref, rule in era.ruleset.rules():
                if old.get(ref) is not rule and old.get(ref) != rule:
                    found.setdefault(ref, {})[era.version] = Wording(era, rule)
        return found

    @cached_property
    def heirs(self) -> dict[str, str]:
        """For a rule that was renumbered, the ref that it was given next."""
        return {
            f"{ref.partition('/')[0]}/{former}": ref
            for ref, (first, *_) in reversed(self.wordings.items())
            for former in (first.rule.formerly if first.rule else ())
        }

    def worded(self, ref: str, version: int) -> int | None:
        """The version that gave a rule the wording which it has in a later one."""
        while version in self.superseded:
            if version in self.taken_back.get(ref, ()):
                return version
            version = self.superseded[version].follows
        wordings = self.wordings.get(ref, ())
        place = bisect_right(wordings, version, key=lambda wording: wording.era.version)
        return wordings[place - 1].era.version if place else None
