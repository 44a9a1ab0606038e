"""Each proposal as the site shows it: how it stands, its steps and its redline."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime

from nomictool.amend import Amended
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.proposals.rehearsal import ids_given
from nomictool.keeper.proposals.votes import Standing, standings
from nomictool.keeper.rules.enact import Outcomes
from nomictool.keeper.rules.procedure import carried_out, with_orders_read
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Note, Proposal, RunEffect
from nomictool.proposal.numbering import mend_lines
from nomictool.publish.render import proposal_text
from nomictool.publish.site.contents import Done, Motion
from nomictool.rulebook.model import Effect, Era, Ruleset
from nomictool.rulebook.redline import redline
from nomictool.rulebook.words import capitalised

_FOR_THE_KEEPER = re.compile(r"\b[Ll]ines? \d|\.yaml\b|\[-|\{\+")
_RUNS = "Its mechanics run once, when it takes effect."


def motions(journal: Journal, at: datetime, eras: Mapping[int, Era]) -> Iterator[Motion]:
    """`eras` has every version, superseded or not."""
    folder = journal.folder
    for standing in standings(folder, journal=journal, at=at):
        proposal, tally, status = standing.proposal, standing.tally, standing.status
        if proposal.status == "draft":
            continue
        version = folder.versions.get(standing.version) if standing.version else None
        if version and version.effective and version.effective > at:
            status = "coming"
        elif standing.revoked is not None:
            status, version = "revoked", folder.versions.last_naming(proposal.id)
        met = eras[(version.follows or 1) if version else _would_meet(folder, standing)]
        tried = (
            None if status == "in effect" else _tried(folder, proposal, met.ruleset, version, at)
        )
        after = eras[version.number].ruleset if version else tried.ruleset if tried else None
        if version and tried and after and _words(tried.ruleset) != _words(after):
            tried = None
        yield Motion(
            proposal,
            status,
            made=eras[version.number] if version else None,
            met=met.version,
            revoked=standing.revoked or "",
            text=proposal_text(proposal),
            steps=list(
                _steps(with_orders_read(met.ruleset, proposal), tried)
                if tried
                else _effects(version)
            ),
            changes=redline(met.ruleset, after) if after else [],
            obstacles=[_sentences(problem) for problem in standing.obstacles or ()],
            outcome=tally.summary if tally else "",
            ballots=tally.ballots if tally else {},
            mends=[capitalised(line) for line in mend_lines(proposal)],
        )


def _would_meet(folder: Folder, standing: Standing) -> int:
    decided = standing.proposal.decided if standing.obstacles is None else None
    return (folder.versions.at(decided) if decided else folder.versions.latest).number


def _tried(
    folder: Folder, proposal: Proposal, ruleset: Ruleset, version: Version | None, at: datetime
) -> Amended | None:
    outcomes = Outcomes(folder, version.assumed if version else {})
    ids, retired = ids_given(proposal, version), folder.versions.latest.retired
    with suppress(Refusal):
        return carried_out(ruleset, proposal, at, outcomes, ids, retired)
    return None


def _words(ruleset: Ruleset) -> object:
    """Enough to tell whether the steps still come to what was applied."""
    return [(ref, rule.title, rule.text) for ref, rule in ruleset.rules()], ruleset.catalogue


def _steps(proposal: Proposal, amended: Amended) -> Iterator[Done]:
    """An effect or a note shows nowhere in a redline, so its words are given whole."""
    for step, done in zip(proposal.steps, amended.steps, strict=True):
        if isinstance(step, RunEffect) and not done.skipped:
            says = f"When it takes effect: {step.says}" if step.says else _RUNS
            yield Done(done.number, says, step.code)
        elif isinstance(step, Note) and not done.skipped:
            yield Done(done.number, f"For the keeper: {step.text}")
        else:
            yield Done(done.number, done.summary)


def _effects(version: Version | None) -> Iterator[Done]:
    """What a version itself records of its steps, beyond the rules."""
    effects = [h for h in version.happenings if isinstance(h, Effect)] if version else []
    return (Done(number, _RUNS, effect.code) for number, effect in enumerate(effects, 1))


def _sentences(problem: Problem) -> str:
    """The cause, without the further detail that points into the keeper's files."""
    further = [line for line in problem.detail[1:] if not _FOR_THE_KEEPER.search(line)]
    return " ".join([f"{capitalised(problem.message)}.", *problem.detail[:1], *further])
