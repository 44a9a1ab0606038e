"""Gathering what a game's static site shows, and writing it to a folder."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from nomictool.amend import Amended
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.history.versions import changed_ruleset
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.proposals.votes import Standing, moments, standings
from nomictool.keeper.publishing.printing import Printing, print_run
from nomictool.keeper.rules.enact import Outcomes, ids_given
from nomictool.keeper.rules.procedure import carried_out, with_orders_read
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.model import Note, Proposal, RunEffect, mend_lines
from nomictool.publish.render import proposal_text
from nomictool.publish.site.contents import Contents, Done, Motion, Superseded
from nomictool.publish.site.matches import Matches, MatchLayout
from nomictool.publish.site.pages import site_files
from nomictool.referee.journal import uncollected
from nomictool.rulebook.model import Effect, Era, Ruleset
from nomictool.rulebook.redline import redline
from nomictool.rulebook.words import capitalised

MANIFEST = ".nomictool-site"  # the files that the last run wrote, and so the next may replace

_FOR_THE_KEEPER = re.compile(r"\b[Ll]ines? \d|\.yaml\b|\[-|\{\+")
_RUNS = "Its mechanics run once, when it takes effect."


@dataclass(frozen=True)
class Site:
    home: Path
    pages: int
    printed: int  # how many cards the sheets to print have
    warnings: list[Problem]


@uncollected()
def write_site(
    folder: Folder, target: Path, versions: int, printing: Printing | None = None
) -> Site:
    """Files that an earlier run did not write are never overwritten or removed."""
    contents = _contents(folder, present(folder))
    printed, doubts = print_run(
        contents.present.ruleset.catalogue, contents.report, printing or Printing()
    )
    files = {name: text.encode() for name, text in site_files(contents, versions, printed)}
    manifest = target / MANIFEST
    ours = set(manifest.read_text(encoding="utf-8").split()) if manifest.is_file() else set()
    home = target.resolve()

    def lies_within(path: Path) -> bool:
        return path.resolve().is_relative_to(home)

    for name in (*files, MANIFEST):
        path = target / name
        foreign = name not in ours and not name.startswith(".") and path.exists()
        if foreign or not lies_within(path):
            remedy = "Move it away, or name another folder."
            raise BadInput(Problem("was not written by this command", str(path), remedy=remedy))
    target.mkdir(parents=True, exist_ok=True)
    _list(manifest, ours | set(files))  # first, so that a run that is cut short can be run again
    for parent in {(target / name).parent for name in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, raw in files.items():
        (target / name).write_bytes(raw)
    for path in (target / name for name in ours - set(files)):
        if path.suffix == ".html" and lies_within(path):
            path.unlink(missing_ok=True)
    _list(manifest, set(files))
    pages = sum(name.endswith(".html") for name in files)
    return Site(target / "index.html", pages, len(printed), [*folder.unrecorded(), *doubts])


def _list(manifest: Path, names: set[str]) -> None:
    manifest.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")


def _contents(folder: Folder, at: datetime) -> Contents:
    journal, report = Journal(folder), folder.report()
    layout = MatchLayout.of(report)
    matches = Matches(layout) if layout else None
    watch = matches.watch if matches else None
    counting = moments(folder, folder.proposals.values(), at)
    audit = journal.replay(at, watch=watch, counting=counting).audit()
    if matches:
        matches.finish(audit.state)
    eras = _every_era(folder, journal.eras)
    named = {override.target for override in audit.overrides} - {None}
    return Contents(
        title=folder.settings.title or folder.root.name,
        at=at,
        eras=journal.eras,
        superseded=_superseded(folder, eras, journal.eras),
        causes={version.number: _cause(version) for version in folder.versions.all()},
        motions={motion.proposal.id: motion for motion in _motions(journal, at, eras)},
        audit=audit,
        overruled={e.event: e for e in journal.entries if e.event in named} if named else {},
        matches=matches,
        report=report,
    )


def _every_era(folder: Folder, in_line: Sequence[Era]) -> dict[int, Era]:
    """Superseded versions too."""
    known, eras = {era.version: era.ruleset for era in in_line}, dict[int, Era]()
    for version in folder.versions.all():
        ruleset = known.get(version.number)
        if ruleset is None:
            before = eras[version.follows].ruleset if version.follows else Ruleset()
            ruleset = changed_ruleset(before, folder.versions.changes(version))
        eras[version.number] = version.era(ruleset)
    return eras


def _superseded(
    folder: Folder, eras: Mapping[int, Era], in_line: Sequence[Era]
) -> dict[int, Superseded]:
    versions, kept = folder.versions.all(), {era.version for era in in_line}
    # One that is in the line and yet no era was mended by the next, at its own instant.
    by = {v.follows: v for v in versions} | {n: v for v in versions for n in v.supersedes}
    return {
        v.number: Superseded(
            eras[v.number],
            v.follows or 0,
            eras[v.follows].ruleset if v.follows else Ruleset(),
            _why(by[v.number]),
        )
        for v in versions
        if v.number not in kept
    }


def _why(version: Version) -> str:
    what = f"version {version.number} ({version.cause}) took its place"
    if version.revokes:
        what = f"proposal {version.revokes} was revoked"
    elif version.proposal:
        what = f"proposal {version.proposal} was applied from the same time or earlier"
    return f"{what}. Reason: {version.why}" if version.why else f"{what}."


def _cause(version: Version) -> str:
    return f"{version.revokes} revoked" if version.revokes else version.cause


def _motions(journal: Journal, at: datetime, eras: Mapping[int, Era]) -> Iterator[Motion]:
    """Each proposal: how it stands, its steps and its redline. `eras` has superseded ones too."""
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
