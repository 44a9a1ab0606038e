"""Writing a game's static site to a folder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.history.versions import changed_ruleset
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.proposals.votes import moments
from nomictool.keeper.publishing.motions import motions
from nomictool.keeper.publishing.printing import Printing, print_run
from nomictool.problems import BadInput, Problem
from nomictool.publish.site.contents import Contents, Superseded
from nomictool.publish.site.matches import Matches, MatchLayout
from nomictool.publish.site.pages import site_files
from nomictool.referee.journal import uncollected
from nomictool.rulebook.model import Era, Ruleset

MANIFEST = ".nomictool-site"  # the files that the last run wrote, and so the next may replace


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
    files = dict(site_files(contents, versions, printed))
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
    return Site(target / "index.html", pages, len(printed), [*folder.unrecorded(), *doubts])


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
    eras = _every_era(folder, journal.eras)
    named = {override.target for override in audit.overrides} - {None}
    return Contents(
        title=folder.settings.title or folder.root.name,
        at=at,
        eras=journal.eras,
        superseded=_superseded(folder, eras, journal.eras),
        causes={version.number: _cause(version) for version in folder.versions.all()},
        motions={motion.proposal.id: motion for motion in motions(journal, at, eras)},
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
