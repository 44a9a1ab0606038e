"""The rules, a proposal or the keeper's report, as text in some format."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.history.repository import Repository
from nomictool.history.version import Version
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.problems import BadInput, NomicWarning, Problem, Refusal
from nomictool.publish import render as writing
from nomictool.publish.tables import State, Table, state_changes, state_tables
from nomictool.rulebook.redline import redline
from nomictool.rulebook.wording import edition, moment

TEMPLATES = "templates"


def render_game(
    folder: Folder,
    format: str,
    version: Version,
    *,
    book: str | None = None,
    at: datetime | None = None,
    short: bool = False,
) -> str:
    """One rulebook, or all of them with the catalogue. `at` dates an imported header."""
    ruleset = folder.ruleset_at(version)
    if format != "json" and version.number > 1 and any(each.text for each in ruleset.books):
        from nomictool.keeper.publishing.imported import with_current_headers

        ruleset = with_current_headers(folder, version, at)
    return writing.render(
        ruleset,
        format,
        book=book,
        title=folder.settings.title,
        version=version.number,
        effective=version.effective,
        templates=folder.root / TEMPLATES,
        short=short,
    )


def catalogue_page(folder: Folder, format: str, version: Version) -> str:
    return writing.render_catalogue(
        folder.ruleset_at(version),
        format,
        edition=edition(version.number, version.effective),
        templates=folder.root / TEMPLATES,
    )


def proposal_page(folder: Folder, format: str, name: str) -> str:
    """A proposal as it was submitted and, once it is applied, what it changed."""
    proposal = folder.proposals.find(name)
    made = folder.versions.applied.get(proposal.id)
    changes = []
    if made and made.follows:
        changes = redline(folder.versions.ruleset(made.follows), folder.ruleset_at(made))
    return writing.render_proposal(
        proposal,
        format,
        edition=edition(made.number, made.effective) if made else "",
        changes=changes,
        templates=folder.root / TEMPLATES,
    )


@dataclass(frozen=True)
class Report:
    text: str
    unjudged: int


def report_game(
    folder: Folder,
    format: str,
    *,
    at: datetime | None = None,
    since: datetime | None = None,
    dated: bool = True,
) -> Report:
    """The state now, or at `at`. Undated, its text changes only when the game does."""
    at = at or present(folder)
    if since and since > at:
        message = f"{times.format_time(since)} is after the time of the report"
        raise BadInput(Problem(message, remedy="Give an earlier time for --since."))
    journal = Journal(folder)
    play, version, layout = journal.replay(at).audit(), folder.versions.at(at), folder.report()
    tables = state_tables(play.state, layout, folder.ruleset_at(version))
    if since:
        before = journal.replay(since).audit().state
        changes = state_changes(before, play.state, layout, f"Changes since {moment(since)}")
        corrections = _corrections(folder, since, before)
        tables = [*corrections, changes, *_new_versions(folder, since, at), *tables]
    notes = [f"As of {moment(at)}."] if dated else []
    notes.append(f"The rules are at version {version.number}.")
    counts = {
        "Entries in the journal": play.events,
        "Illegal, and so without effect": len(play.illegal),
        "Not judged, and so without effect": len(play.unjudged),
    }
    notes += [f"{label}: {count:,}." for label, count in counts.items() if count]
    title = f"{folder.settings.title}: report" if folder.settings.title else "Report"
    text = writing.render_report(
        tables, format, title=title, notes=notes, templates=folder.root / TEMPLATES
    )
    return Report(text, len(play.unjudged))


def _corrections(folder: Folder, since: datetime, state: State) -> list[Table]:
    """How the state at a time differs from what the record, as committed by then, made of it."""
    repository = Repository(folder.root)
    if not (commit := repository.exists() and repository.last_commit_by(since)):
        return []
    with TemporaryDirectory() as scratch:
        try:
            then = Folder(repository.export(".", Path(scratch), commit))
            reported = Journal(then, cached=False).replay(since).audit().state
        except (BadInput, Refusal):
            message = f"corrections are not listed: commit {commit[:8]} holds no readable game"
            problem = Problem(message, remedy="Give a later time for --since.")
            warnings.warn(NomicWarning(problem), stacklevel=2)
            return []
    title = f"Corrections to the state of {moment(since)}"
    table = state_changes(reported, state, folder.report(), title)
    return [table] if table.rows else []


def _new_versions(folder: Folder, since: datetime, at: datetime) -> list[Table]:
    rows = tuple(
        (str(version.number), moment(version.effective), version.proposal or version.cause)
        for version in folder.versions.line()
        if version.effective and since < version.effective <= at
    )
    return [Table("New rules", ("Version", "In force from", "Cause"), rows)] if rows else []
