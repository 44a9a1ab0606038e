"""What a site shows, gathered from a game."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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


@dataclass
class Chapter:
    era: Era
    rule: Rule | None  # None: it went out of force
    was: Rule | None = None
    until: Era | None = None
    anchors: list[int] = field(default_factory=list)  # versions whose address leads here


@dataclass(frozen=True)
class Story:
    """One rule's whole past, under every id that it has had, and what is to come."""

    shown: Chapter  # at the head of the page: the wording in force, or else the nearest to it
    chapters: list[Chapter]  # the oldest first
    taken_back: list[Chapter]


def story(contents: Contents, ref: str) -> Story:
    own = contents.wordings.get(ref, [])
    chapters: list[Chapter] = []
    for era, rule in (*_under_former_ids(contents, ref), *own):
        was = next((c.rule for c in reversed(chapters) if c.rule), None)
        if chapters:
            chapters[-1].until = era
        chapters.append(Chapter(era, rule, was, anchors=[era.version]))
    worded = [chapter for chapter in chapters[len(chapters) - len(own) :] if chapter.rule]
    alike = {(c.rule.title, c.rule.text): c for c in reversed(worded) if c.rule}
    taken_back = []
    for version, (era, rule) in contents.taken_back.get(ref, {}).items():
        if rule and (same := alike.get((rule.title, rule.text))):
            same.anchors.append(version)
        else:
            taken_back.append(Chapter(era, rule, anchors=[version]))
    past = [chapter for chapter in worded if not contents.is_coming(chapter.era)]
    return Story((past[-1:] or worded[:1] or taken_back[-1:])[0], chapters, taken_back)


def _under_former_ids(contents: Contents, ref: str) -> list[Wording]:
    if ref not in contents.wordings:
        return []
    (began, first), book = contents.wordings[ref][0], ref.partition("/")[0]
    return [
        wording
        for former in (first.formerly if first else ())
        for wording in contents.wordings.get(f"{book}/{former}", ())
        if wording.rule and wording.era.version < began.version
    ]
