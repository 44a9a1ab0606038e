"""Writing a game's static site to a folder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from nomictool.amend import amend
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.proposals.votes import Standing, moments, standings
from nomictool.keeper.rules.enact import Outcomes
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.numbering import mend_lines
from nomictool.publish.render import proposal_text
from nomictool.publish.site.contents import Contents, Motion
from nomictool.publish.site.matches import Matches, MatchLayout
from nomictool.publish.site.pages import site_files
from nomictool.referee.journal import uncollected
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.redline import Changed, redline
from nomictool.rulebook.words import capitalised

MANIFEST = ".nomictool-site"  # the files that the last run wrote, and so the next may replace


@dataclass(frozen=True)
class Site:
    home: Path
    pages: int
    warnings: list[Problem]


@uncollected()
def write_site(folder: Folder, target: Path, versions: int) -> Site:
    """Files that an earlier run did not write are never overwritten or removed."""
    files = dict(site_files(_contents(folder, present(folder)), versions))
    manifest = target / MANIFEST
    ours = set(manifest.read_text(encoding="utf-8").split()) if manifest.is_file() else set()
    for name in (*files, MANIFEST):
        path = target / name
        foreign = path.exists() and name not in ours and not name.startswith(".")
        if foreign or not _lies_in(path, target):
            remedy = "Move it away, or name another folder."
            raise BadInput(Problem("was not written by this command", str(path), remedy=remedy))
    target.mkdir(parents=True, exist_ok=True)
    _list(manifest, ours | set(files))  # first, so that a run that is cut short can be run again
    for name, text in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_text(text, encoding="utf-8", newline="\n")
    for path in (target / name for name in ours - set(files)):
        if path.suffix == ".html" and _lies_in(path, target):
            path.unlink(missing_ok=True)
    _list(manifest, set(files))
    pages = sum(name.endswith(".html") for name in files)
    return Site(target / "index.html", pages, folder.unrecorded())


def _lies_in(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _list(manifest: Path, names: set[str]) -> None:
    manifest.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")


def _contents(folder: Folder, at: datetime) -> Contents:
    journal, report = Journal(folder), folder.report()
    layout = MatchLayout.of(report)
    matches = Matches(layout) if layout else None
    watch = (lambda referee, verdict: matches.watch(referee.state, verdict)) if matches else None
    counting = moments(folder, folder.proposals.values(), at)
    audit = journal.replay(at, watch=watch, counting=counting).audit()
    if matches:
        matches.finish(audit.state)
    return Contents(
        title=folder.settings.title or folder.root.name,
        at=at,
        eras=journal.eras,
        causes={version.number: version.cause for version in folder.versions.line()},
        motions={motion.proposal.id: motion for motion in _motions(journal, at)},
        audit=audit,
        matches=matches,
        report=report,
    )


def _motions(journal: Journal, at: datetime) -> Iterator[Motion]:
    folder = journal.folder
    rulesets = {era.version: era.ruleset for era in folder.versions.eras()}
    for standing in standings(folder, journal=journal, at=at):
        proposal, tally = standing.proposal, standing.tally
        if proposal.status != "draft":
            yield Motion(
                proposal,
                standing.status,
                standing.version,
                text=proposal_text(proposal),
                changes=_changes(folder, standing, rulesets),
                obstacles=[_sentences(problem) for problem in standing.obstacles or ()],
                outcome=tally.summary if tally else "",
                ballots=tally.ballots if tally else {},
                mends=[capitalised(line) for line in mend_lines(proposal)],
            )


def _sentences(problem: Problem) -> str:
    return " ".join([f"{capitalised(problem.message)}.", *problem.detail])


def _changes(folder: Folder, standing: Standing, rulesets: Mapping[int, Ruleset]) -> list[Changed]:
    """What a proposal changed, or would change in the rules of its time."""
    proposal = standing.proposal
    if standing.version:
        follows = folder.versions.get(standing.version).follows
        return redline(rulesets[follows or 1], rulesets[standing.version])
    if proposal.status == "in effect":
        return []
    before = folder.ruleset
    if standing.obstacles is None and proposal.decided:
        before = rulesets[folder.versions.at(proposal.decided).number]
    with suppress(Refusal):
        return redline(before, amend(before, proposal, outcomes=Outcomes(folder, {})).ruleset)
    return []
