"""The `audit` and `state` commands."""

from __future__ import annotations

import sys
from datetime import datetime
from pathlib import Path

import click

from nomictool.cli.common import FILE, TIME, counted, game_path, json_option, show, show_json, warn
from nomictool.cli.display import show_tables
from nomictool.history.folder import reading
from nomictool.keeper.audit import GameAudit, audit_game, game_state
from nomictool.publish.tables import state_tables
from nomictool.referee.verdict import Verdict
from nomictool.times import format_time, now

journal_option = click.option("--journal", type=FILE, help="A file to stand in for the journal.")


@click.command("audit")
@journal_option
@json_option
def audit_command(journal: Path | None, as_json: bool) -> None:
    """Judge each action by the rules in force at its time.

    Also reports edits to the rule files that no version records.

    \b
    Example:
      nomictool audit
      nomictool audit --journal last-week.yaml --json
    """
    audit = audit_game(reading(game_path()), journal)
    if as_json:
        show_json(audit.as_json())
    else:
        show_audit(audit)
    warn(audit.play.warnings)
    sys.exit(0 if audit.clean else 1)


def show_audit(audit: GameAudit) -> None:
    play = audit.play
    for verdict in sorted(
        [*play.illegal, *play.unjudged], key=lambda v: (v.entry.at, v.entry.event)
    ):
        _show_verdict(verdict)
    for edit in audit.unrecorded:
        show(str(edit))
    found = [f"{len(play.illegal):,} illegal"]
    found += [f"{len(play.unjudged):,} not judged"] if play.unjudged else []
    found += [counted(len(audit.unrecorded), "unrecorded edit")] if audit.unrecorded else []
    show(f"{counted(play.events, 'action')}: {', '.join(found)}.", bold=True)


def _show_verdict(verdict: Verdict) -> None:
    entry = verdict.entry
    where = ":".join(str(part) for part in (entry.file, entry.line) if part)
    show(f"{where}: {entry.by}, {entry.do}, {format_time(entry.at)}")
    word, colour = ("illegal", "red") if verdict.kind == "illegal" else ("cannot judge", "yellow")
    rule = f" under {verdict.rule} (version {verdict.version})" if verdict.rule else ""
    show(f"  {word}{rule}: {verdict.message}", fg=colour)


@click.command("state")
@journal_option
@click.option("--at", type=TIME, help="The state at this time.")
@json_option
def state_command(journal: Path | None, at: datetime | None, as_json: bool) -> None:
    """Show the state of play, computed from the journal.

    It is the state now, or with --journal, at the last action.

    \b
    Example:
      nomictool state --at 2026-03-01
    """
    folder = reading(game_path())
    play = game_state(folder, journal, at)
    if as_json:
        show_json(play.state)
    else:
        ruleset = folder.ruleset_at(folder.versions.at(at or now()))
        show_tables(state_tables(play.state, folder.report(), ruleset))
    warn(folder.unrecorded())
    if play.unjudged:
        warn([f"{counted(len(play.unjudged), 'entry', 'entries')} could not be judged: run audit"])
