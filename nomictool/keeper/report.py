"""The report on the state of play that a keeper publishes."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.keeper.audit import game_state
from nomictool.keeper.render import TEMPLATES
from nomictool.problems import BadInput, Problem
from nomictool.publish.render import render_report
from nomictool.publish.tables import Table, state_changes, state_tables
from nomictool.publish.wording import moment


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
    at = at or times.now()
    if since and since > at:
        message = f"{times.format_time(since)} is after the time of the report"
        raise BadInput(Problem(message, remedy="Give an earlier time for --since."))
    play, version, layout = game_state(folder, at=at), folder.versions.at(at), folder.report()
    tables = state_tables(play.state, layout, folder.ruleset_at(version))
    if since:
        before = game_state(folder, at=since).state
        changes = state_changes(before, play.state, layout, f"Changes since {moment(since)}")
        tables = [changes, *_new_versions(folder, since, at), *tables]
    notes = [f"As of {moment(at)}."] if dated else []
    notes.append(f"The rules are at version {version.number}.")
    counts = {
        "Entries in the journal": play.events,
        "Illegal, and so without effect": len(play.illegal),
        "Not judged, and so without effect": len(play.unjudged),
    }
    notes += [f"{label}: {count:,}." for label, count in counts.items() if count]
    title = f"{folder.settings.title}: report" if folder.settings.title else "Report"
    text = render_report(
        tables, format, title=title, notes=notes, templates=folder.root / TEMPLATES
    )
    return Report(text, len(play.unjudged))


def _new_versions(folder: Folder, since: datetime, at: datetime) -> list[Table]:
    rows = tuple(
        (str(version.number), moment(version.effective), version.proposal or version.cause)
        for version in folder.versions.line()
        if version.effective and since < version.effective <= at
    )
    return [Table("New rules", ("Version", "In force from", "Cause"), rows)] if rows else []
