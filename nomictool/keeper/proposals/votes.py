"""The votes on each proposal, and how it stands."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.play.audit import journal_entries
from nomictool.keeper.play.glance import journal_mentions
from nomictool.keeper.rules.enact import Outcomes, enact
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.proposal.numbering import mend_lines
from nomictool.referee.changes import shown
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import gather, kind_of
from nomictool.referee.referee import Referee
from nomictool.referee.replay import Replay, in_order

TALLY = "tally"
OVERRULED = "overruled"  # a proposal's attribute: why the keeper decided it by eir own word
_JUST_BEFORE = timedelta(microseconds=1)
_SHAPE = 'It should return {"adopted": True or False, "ballots": {VOTER: VOTE}} and any figures.'


@dataclass(frozen=True)
class Tally:
    rule: str
    outcome: str  # "adopted", "rejected", or the rule's own words, such as "failed quorum"
    adopted: bool | None = None  # None: the rule's mechanics failed, and `warnings` says how
    ballots: Mapping[str, Any] = field(default_factory=dict)
    figures: Mapping[str, Any] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()
    mentioned: bool = False  # some entry is about the proposal, even if it counts for nothing

    @property
    def summary(self) -> str:
        figures = ", ".join(f"{name} {as_text(value)}" for name, value in self.figures.items())
        return f"{self.outcome} ({figures})" if figures else self.outcome

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "adopted": self.adopted,
            "outcome": self.outcome,
            "figures": dict(self.figures),
            "ballots": dict(self.ballots),
        }


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else shown(value)


def closing_time(folder: Folder, proposal: Proposal) -> datetime | None:
    """When its voting ended: it was decided, or it took effect."""
    version = folder.versions.applying(proposal.id)
    ends = (proposal.decided, version.effective if version else None)
    return min(filter(None, ends), default=None)


def tallies(
    folder: Folder, proposals: Iterable[Proposal], at: datetime | None = None
) -> dict[str, Tally]:
    """Each one's votes when its voting ended, or else at `at` or now, all in one replay.

    A proposal is left out if no rule then in force defines `tally`.
    """
    moments = {}
    for proposal in proposals:
        closed = closing_time(folder, proposal)
        moments[proposal.id] = closed - _JUST_BEFORE if closed else at or times.now()
    if not moments:
        return {}
    entries = journal_entries(folder)
    run = Replay(Referee(folder.eras(), folder.proposals), gather(entries))
    waiting, about, found = deque(in_order(entries)), _entries_about(entries, moments), {}
    for name in sorted(moments, key=moments.__getitem__):
        while waiting and waiting[0].at <= moments[name]:
            run.play(waiting.popleft())
        run.referee.advance(moments[name])
        if run.referee.defines(TALLY):
            tally = _count(run.referee, name)
            uncounted = _uncounted(run, about.get(name, ()), name)
            warnings = (*tally.warnings, *uncounted)
            found[name] = replace(tally, warnings=warnings, mentioned=name in about)
    return found


def _count(referee: Referee, name: str) -> Tally:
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
    outcome = as_text(figures.pop("outcome", None) or ("adopted" if adopted else "rejected"))
    remedy = "Check the count against the rule's text, then confirm or replace its mechanics."
    stale = Problem(f"{name} is counted by rule {ref}, whose mechanics are stale", remedy=remedy)
    return Tally(ref, outcome, adopted, ballots, figures, (stale,) if rule.mechanics.stale else ())


def _entries_about(
    entries: Iterable[JournalEntry], names: Container[str]
) -> dict[str, list[JournalEntry]]:
    about: dict[str, list[JournalEntry]] = {}
    for entry in entries:
        for value in entry.fields.values():
            if isinstance(value, str) and value.lower() in names and not kind_of(entry):
                about.setdefault(value.lower(), []).append(entry)
    return about


def _uncounted(run: Replay, entries: Sequence[JournalEntry], name: str) -> Iterator[Problem]:
    """The entries about a proposal that are at fault, or that come after the count."""
    faults = {verdict.entry.event: verdict.message for verdict in run.faults} if entries else {}
    for entry in entries:
        late = entry.at > run.referee.time
        if why := "It comes after the count." if late else faults.get(entry.event):
            yield Problem.at(entry, f"{entry.by}'s {entry.do} on {name} does not count", why)


def require_passed(folder: Folder, proposals: Sequence[Proposal], at: datetime) -> list[Problem]:
    """Refuse the proposals that the recorded votes reject, and give the warnings on the rest."""
    voted = [
        proposal
        for proposal in proposals
        if not (proposal.status == "adopted" and OVERRULED in proposal.attributes)
        and journal_mentions(folder, proposal.id)
    ]
    refusals: list[Problem] = []
    warnings: list[Problem] = []
    # Votes recorded since a back-dated `at` are on the record too.
    for name, tally in tallies(folder, voted, max(at, times.now())).items():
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
