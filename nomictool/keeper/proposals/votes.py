"""The votes on each proposal, and how it stands."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.history.proposals import FOLDER
from nomictool.history.store import yaml_files
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.play.tally import JUST_BEFORE, OVERRULED, Tally, counted_at
from nomictool.keeper.proposals.milestones import DECIDED, FINISHED
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal, mend_lines
from nomictool.referee.ballots import CAST_ON
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import kind_of
from nomictool.referee.replay import Replay
from nomictool.referee.verdict import where

_LATE = "It comes after the count."


def tallies(folder: Folder, proposals: Sequence[Proposal]) -> dict[str, Tally]:
    """Each one's votes when its voting ended, or else now, with those that do not count.

    A proposal is left out if no rule then in force defines `tally`.
    """
    return _explained(Journal(folder), moments(folder, proposals, None))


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
        about_texts = [
            *lapsed_votes(run, about),
            *_unmarked(journal.folder, name, about if tally.ballots else []),
        ]
        warnings = (*tally.warnings, *uncounted, *about_texts)
        found[name] = replace(tally, warnings=warnings, mentioned=bool(about))
    return found


def lapsed_votes(run: Replay, entries: Iterable[JournalEntry]) -> list[Problem]:
    places = {(entry.file, entry.line) for entry in entries if CAST_ON in entry.fields}
    return [warning for warning in run.warnings if (warning.file, warning.line) in places]


def _unmarked(folder: Folder, name: str, about: Sequence[JournalEntry]) -> list[Problem]:
    """Votes that were typed by hand, or stored by release 0.1, do not say which text they meant."""
    places = [where(entry) for entry in about if CAST_ON not in entry.fields]
    former = re.compile(rf"/{re.escape(name)}-[0-9.]+\.yaml$")
    if not places or not any(map(former.search, yaml_files(folder.root, f"{FOLDER}/revisions"))):
        return []
    message = f"{name} was revised, and some votes do not say which revision they were cast on"
    remedy = 'They count. If one meant an earlier text: nomictool void FILE:LINE --why "REASON"'
    return [Problem(message, folder.proposals.file(name), None, (", ".join(places),), remedy)]


def without_majority(journal: Journal) -> list[Problem]:
    """The proposals in force that their votes do not adopt, and that the keeper did not decide."""
    folder = journal.folder
    counting = in_force_by_vote(folder)
    problems = []
    for name, tally in journal.tallies(counting).items():
        decided = folder.proposals[name].decided
        if tally.adopted or not (
            tally.ballots
            or any(
                _is_about(entry, name) and (decided or entry.at <= counting[name])
                for entry in journal.mentioning(name)
            )
        ):
            continue
        remedy = (
            f'Undo it with: nomictool revoke {name} --why "REASON"\n'
            f'Or let it stand: nomictool resolve {name} --as adopted --why "REASON"'
        )
        message = f"{name} is in force, but its votes do not adopt it"
        detail = (f"Rule {tally.rule}: {tally.summary}.",)
        problems.append(Problem(message, folder.proposals.file(name), None, detail, remedy))
    return problems


def in_force_by_vote(folder: Folder) -> dict[str, datetime]:
    """When each is counted."""
    applied = (folder.proposals[p] for p in folder.versions.applied if p in folder.proposals)
    by_vote = (proposal for proposal in applied if OVERRULED not in proposal.attributes)
    return {p.id: at for p in by_vote if (at := counted_at(folder, p))}


def _is_about(entry: JournalEntry, name: str) -> bool:
    values = (*entry.fields.values(), f"p{entry.fields.get('proposal')}")
    by_keeper = kind_of(entry) or entry.do in (DECIDED, FINISHED)
    return not by_keeper and any(isinstance(v, str) and v.lower() == name for v in values)


def require_passed(folder: Folder, proposals: Sequence[Proposal], at: datetime) -> list[Problem]:
    """Refuse the proposals that the recorded votes reject, and give the warnings on the rest."""
    journal = Journal(folder, cached=False)  # to search it needs no checkpoint
    voted = [
        proposal
        for proposal in proposals
        if not (proposal.status == "adopted" and OVERRULED in proposal.attributes)
        and journal.mentioning(proposal.id)
    ]
    if not voted:
        return []
    journal = Journal(folder)
    refusals: list[Problem] = []
    warnings: list[Problem] = []
    # They are counted as `resolve` would then. Votes cast since a back-dated `at` are heeded too.
    counting = {p.id: min(counted_at(folder, p) or at, at - JUST_BEFORE) for p in voted}
    since = [
        proposal
        for proposal in voted
        if any(e.at >= at and _is_about(e, proposal.id) for e in journal.mentioning(proposal.id))
    ]
    counts = _explained(journal, counting)
    latest = _explained(journal, moments(folder, since, max(at, present(folder))))
    for name, tally in latest.items():
        if tally.ballots and not tally.adopted:
            counts[name] = tally
    for name, tally in counts.items():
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
    revoked: str | None = None  # the keeper's reason, if it was applied and taken back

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
            "revoked": self.revoked,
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
    applied, revoked = folder.versions.applied, folder.versions.revoked()

    def is_open(proposal: Proposal) -> bool:
        return proposal.status in _OPEN and proposal.id not in applied

    proposals = [p for p in folder.proposals.values() if is_open(p) or not only_open]
    counts = (journal or Journal(folder)).tallies(moments(folder, proposals, at))
    counted = {name: t for name, t in counts.items() if t.ballots or t.adopted is None}
    return [
        Standing(
            proposal,
            applied[proposal.id].number if proposal.id in applied else None,
            counted.get(proposal.id),
            obstacles(folder, proposal) if is_open(proposal) else None,
            revoked.get(proposal.id) if proposal.status == "rejected" else None,
        )
        for proposal in proposals
    ]


def obstacles(folder: Folder, proposal: Proposal) -> tuple[Problem, ...]:
    from nomictool.keeper.rules.enact import Outcomes, enact  # `audit` need not wait for it

    try:
        enact(folder.ruleset, proposal, times.now(), Outcomes(folder, {}))
    except Refusal as refusal:
        return refusal.problems
    return ()
