"""The `audit` and `state` commands."""

from __future__ import annotations

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nomictool.cli.boxes import show_tables
from nomictool.cli.common import FILE, TIME, counted, game_path, json_option, show, show_json, warn
from nomictool.history.folder import reading
from nomictool.publish.tables import state_tables
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import uncollected
from nomictool.referee.verdict import Verdict, where
from nomictool.times import format_time

if TYPE_CHECKING:
    from nomictool.keeper.audit import GameAudit
    from nomictool.keeper.explain import Explanation

_MOST_WARNINGS = 50
_KINDS = {
    "legal": ("legal", "green"),
    "illegal": ("illegal", "red"),
    "unjudged": ("cannot judge", "yellow"),
    "void": ("void", None),
}

journal_option = click.option("--journal", type=FILE, help="A file to stand in for the journal.")


@click.command("audit")
@journal_option
@click.option("--explain", metavar="ENTRY", help="One entry, by its id, FILE:LINE or number.")
@click.option("--no-cache", is_flag=True, help="Replay the whole journal, and keep no checkpoint.")
@json_option
def audit_command(journal: Path | None, explain: str | None, no_cache: bool, as_json: bool) -> None:
    """Judge each action by the rules in force at its time.

    Also lists the keeper's overrides, and edits to the rule files that no version records.

    \b
    Example:
      nomictool audit
      nomictool audit --journal last-week.yaml --json
      nomictool audit --explain journal.yaml:12
    """
    from nomictool.keeper.audit import audit_game

    folder = reading(game_path())
    if explain is not None:
        from nomictool.keeper.explain import explain_entry

        explanation = explain_entry(folder, explain, journal)
        show_json(explanation.as_json()) if as_json else _show_explanation(explanation)
        warn(explanation.verdict.warnings)
        sys.exit(0 if explanation.verdict.kind in ("legal", "void") else 1)
    audit = audit_game(folder, journal, cached=not no_cache)
    show_json(audit.as_json()) if as_json else show_audit(audit)
    warnings = audit.play.warnings
    warn(warnings[:_MOST_WARNINGS])
    if more := len(warnings[_MOST_WARNINGS:]):
        warn([f"and {more:,} more, which audit --json lists"])
    sys.exit(0 if audit.clean else 1)


def show_audit(audit: GameAudit) -> None:
    play = audit.play
    followers: dict[int | None, list[Verdict]] = {}
    for verdict in sorted(
        [*play.illegal, *play.unjudged], key=lambda v: (v.entry.at, v.entry.event)
    ):
        followers.setdefault(verdict.follows, []).append(verdict)
    firsts = followers.pop(None, [])
    for verdict in firsts:
        _show_verdict(verdict)
        _show_following(followers.get(verdict.entry.event, []))
    if play.overrides:
        show("Overrides:", bold=True)
    for override in play.overrides:
        show(f"  {_heading(override.entry)}")
        show(
            f"    {'' if override.ok else 'fails: '}{override.message}",
            fg=None if override.ok else "red",
        )
        if override.why:
            show(f"    Reason: {override.why}")
    for edit in audit.unrecorded:
        show(str(edit))
    show(_summary(audit, sum(map(len, followers.values()))), bold=True)


def _show_following(verdicts: list[Verdict]) -> None:
    if verdicts:
        verb = "follows" if len(verdicts) == 1 else "follow"
        show(f"  {counted(len(verdicts), 'illegal action')} {verb} from it:")
    for verdict in verdicts:
        entry, why = verdict.entry, f"{verdict.message} ({verdict.rule})"
        show(f"    {where(entry)}: {entry.by}, {entry.do}: {why}", dim=True)


def _summary(audit: GameAudit, following: int) -> str:
    play = audit.play
    failing = sum(not override.ok for override in play.overrides)
    found = [f"{len(play.illegal):,} illegal"]
    if following:
        found[0] += f" ({following:,} only because of an earlier one)"
    found += [f"{len(play.unjudged):,} not judged"] if play.unjudged else []
    if play.overrides:
        found += [
            counted(len(play.overrides), "override") + f" ({failing:,} failing)" * bool(failing)
        ]
    found += [counted(len(audit.unrecorded), "unrecorded edit")] if audit.unrecorded else []
    return f"{counted(play.events - len(play.overrides), 'action')}: {', '.join(found)}."


def _heading(entry: JournalEntry) -> str:
    if not entry.event:
        what = f"the effect of {entry.by}" if entry.do == "effect" else f"a {entry.do} hook"
        return f"{where(entry)}: {what}, {format_time(entry.at)}"
    name = f", id {entry.id}" if entry.id else ""
    return f"{where(entry)}: {entry.by}, {entry.do}, {format_time(entry.at)}{name}"


def _show_verdict(verdict: Verdict) -> None:
    show(_heading(verdict.entry))
    word, colour = _KINDS[verdict.kind]
    rule = f" under {verdict.rule} (version {verdict.version})" if verdict.rule else ""
    show(f"  {word}{rule}{': ' * bool(verdict.message)}{verdict.message}", fg=colour)
    if verdict.fault and verdict.fault.file and verdict.entry.event:
        show(f"  The mechanics stopped at {verdict.fault.file}:{verdict.fault.line}.")
    if verdict.stale:
        show(f"  It leans on the stale mechanics of {', '.join(verdict.stale)}.")


def _show_explanation(explanation: Explanation) -> None:
    verdict = explanation.verdict
    _show_verdict(verdict)
    if explanation.first_fault:
        show(f"  It follows from {_heading(explanation.first_fault)}.")
    for title, lines in (
        ("Upheld against", [f"{rule}: {message}" for rule, message in verdict.waived]),
        (
            "Rules consulted",
            [f"{ref} {rule.title}".strip() for ref, rule in explanation.rules.items()],
        ),
        ("What happened", verdict.said),
        ("Changes to the state", [*map(str, verdict.changes)] or ["none"]),
    ):
        if lines:
            show(f"{title}:", bold=True)
        for line in lines:
            show(f"  {line}")


@click.command("state")
@journal_option
@click.option("--at", type=TIME, help="The state at this time.")
@json_option
@uncollected()
def state_command(journal: Path | None, at: datetime | None, as_json: bool) -> None:
    """Show the state of play, computed from the journal.

    It is the state now, or with --journal, at the last action.

    \b
    Example:
      nomictool state --at 2026-03-01
    """
    from nomictool.keeper.audit import game_state

    folder = reading(game_path())
    play = game_state(folder, journal, at)
    if as_json:
        show_json(play.state)
    else:
        ruleset = folder.ruleset_at(folder.versions.get(play.version))
        show_tables(tables := state_tables(play.state, folder.report(), ruleset))
        if not tables:
            show("The state is empty.")
    warn(folder.unrecorded())
    if play.unjudged:
        warn([f"{counted(len(play.unjudged), 'entry', 'entries')} could not be judged: run audit"])
