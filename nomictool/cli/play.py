"""The commands that record play and judge it."""

from __future__ import annotations

import re
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import (
    FILE,
    at_option,
    command,
    dry_run_option,
)
from nomictool.cli.output import (
    counted,
    game,
    show,
    show_list,
    show_tables,
)
from nomictool.times import format_time

if TYPE_CHECKING:
    from nomictool.history.folder import Folder
    from nomictool.keeper.play.audit import Explanation, GameAudit
    from nomictool.keeper.play.balances import Loaded
    from nomictool.keeper.play.record import Recorded
    from nomictool.referee.entry import JournalEntry
    from nomictool.referee.verdict import Verdict


_MOST_CHANGES = 20


@command("record")
@click.argument("action")
@click.argument("fields", metavar="[FIELD=VALUE]...", nargs=-1)
@click.option("--by", metavar="PLAYER", required=True, help="Who acts.")
@at_option("When. By default, now.")
@click.option("--anyway", is_flag=True, help="Write it even if it is illegal.")
@dry_run_option
def record_command(fields: tuple[str, ...], **given: Any) -> None:
    """Judge an action, and add it to the journal.

    ACTION may be a number from the list of moves. A field with one possible value may be left out.

    Rolls and picks are made for you, unless you give them as rolls=3,5 or picks=A,B. Part the
    items of a list with commas, and write counts as "3 Oats, 2 Hay". FIELD=@FILE reads a value
    from a file, one item a line.

    \b
    Example:
      nomictool record --by Ada cross bridge="Old Span"
      nomictool record --by Ada --at "2026-03-01 12:00" load goods=@cart.txt
    """
    from nomictool.keeper.play.fields import split_fields

    game(_show_recorded).record(**given, fields=split_fields(fields), read_files=True)


def _show_recorded(done: Recorded) -> None:
    from nomictool.keeper.play.fields import typed_value

    verdict, entry = done.verdict, done.verdict.entry
    if done.filled:
        show(f"Filled in: {' '.join(f'{n}={typed_value(v)}' for n, v in done.filled.items())}")
    for name in ("rolls", "picks"):
        if isinstance(results := entry.fields.get(name), list) and results:
            show(f"{name.capitalize()}: {', '.join(map(str, results))}")
    for line in verdict.said or verdict.changes[:_MOST_CHANGES]:
        show(str(line))
    if len(verdict.changes) > _MOST_CHANGES:
        show(f"And {len(verdict.changes) - _MOST_CHANGES:,} more changes.")
    if verdict.kind != "legal":
        word = "Illegal" if verdict.kind == "illegal" else "Cannot be judged"
        rule = f" under {verdict.rule}" if verdict.rule else ""
        show(f"{word}{rule}, so it changes nothing: {verdict.message}", fg="red")
    show_written(entry, done.commit)
    if done.commit and verdict.kind == "illegal" and verdict.rule:
        show(f'To let it stand: nomictool uphold {entry.id} --why "REASON"')


def where(entry: JournalEntry) -> str:
    from nomictool.referee import verdict

    return verdict.where(entry)


def show_written(entry: JournalEntry, commit: str | None) -> None:
    if commit:
        show(f"Recorded as {entry.id}, at {where(entry)}.", bold=True)
    else:
        show("Nothing was written: this was a dry run.", bold=True)


@command("actions")
@at_option("By the rules in force then. By default, now.")
@click.option(
    "--wordings",
    is_flag=True,
    help="Also the wordings of cards and mail, and the functions and events.",
)
def actions_command(**given: Any) -> None:
    """List the actions that the rules define, with their fields.

    A field in [brackets] is not always needed.

    \b
    Example:
      nomictool actions --at 2026-03-01
      nomictool actions --wordings
    """
    game(_show_actions).actions(**given)


def _show_actions(listed: dict[str, list[dict[str, Any]]]) -> None:
    from nomictool.keeper.play.fields import typed_form

    if not (actions := listed["actions"]):
        show("The rules in force define no action.")
    width = max((len(action["rule"]) for action in actions), default=0)
    for action in actions:
        show(f"{action['rule']:{width}}  {typed_form(action)}")
    if "wordings" in listed:
        _show_glossary(listed)


def _show_glossary(listed: dict[str, list[dict[str, Any]]]) -> None:
    groups = {group: [*rows] for group, rows in groupby(listed["wordings"], itemgetter("group"))}
    used = " ".join(row["pattern"] for row in listed["wordings"]).replace(" ", "_")
    synonyms = {  # groups that are only words within other patterns
        group: rows
        for group, rows in groups.items()
        if (f"{{:{group}}}" in used or f"+{group}}}" in used)
        and not any(re.search(r"\{[^-:]", row["pattern"]) for row in rows)
    }
    for group, rows in groups.items():
        if group not in synonyms:
            show(f"\nWordings of {group}", bold=True)
            for row in rows:
                show(f"  {row['example'] or row['pattern']}")
                show(f"      {row['rule']}  {row['pattern']}: {row['name']}", dim=True)
    if synonyms:
        show("\nSynonyms", bold=True)
    for group, rows in synonyms.items():
        show(f"  {group}: {' or '.join(row['pattern'] for row in rows)}")
    show("\nFunctions", bold=True)
    for row in listed["functions"]:
        show(f"  {row['rule']}  {row['name']}({', '.join(row['parameters'])})")
    show("\nEvents", bold=True)
    for row in listed["events"]:
        heard = f"; heard by {', '.join(row['hooks'])}" if row["hooks"] else ""
        sender = ", ".join(row["emitted_by"]) or "nobody"
        show(f"  {row['name']}({', '.join(row['arguments'])}): from {sender}{heard}")


@command("load-balances")
@click.argument("file", type=FILE)
@at_option("When the balances stood so, if not now.")
@click.option("--by", metavar="NAME", default="Keeper", show_default=True, help="Who opens them.")
@dry_run_option
def load_command(**given: Any) -> None:
    """Enter opening balances from a CSV file.

    FILE has a line for each player and a column for each currency, under a line such as
    "Player,coins,gems". Or it has a line for each balance, under "player,currency,amount".
    An empty cell is 0.

    Each balance becomes an action open-balance, which the starter blank defines. If the rules
    refuse one, none is written.

    \b
    Example:
      nomictool load-balances balances.csv --at 2026-01-01
    """
    game(partial(_show_loaded, given["dry_run"])).load_balances(**given)


def _show_loaded(dry_run: bool, loaded: Loaded) -> None:
    players = {entry.fields["player"] for entry in loaded.entries}
    currencies = dict.fromkeys(entry.fields["currency"] for entry in loaded.entries)
    show(
        f"{'Would open' if dry_run else 'Opened'} {counted(len(loaded.entries), 'balance')} "
        f"of {counted(len(players), 'player')}, in {', '.join(currencies)}."
    )


_KINDS = {
    "legal": ("legal", "green"),
    "illegal": ("illegal", "red"),
    "unjudged": ("cannot judge", "yellow"),
    "void": ("void", None),
}

journal_option = click.option("--journal", type=FILE, help="A file to stand in for the journal.")


@command("audit")
@journal_option
@click.option("--explain", metavar="ENTRY", help="One entry, by its id, FILE:LINE or number.")
@click.option("--no-cache", is_flag=True, help="Replay the whole journal, and keep no checkpoint.")
def audit_command(no_cache: bool, **given: Any) -> None:
    """Judge each action by the rules in force at its time.

    Also lists the keeper's overrides, and edits to the rule files that no version records.

    \b
    Example:
      nomictool audit
      nomictool audit --journal last-week.yaml --json
      nomictool audit --explain journal.yaml:12
    """
    shown = show_audit if given["explain"] is None else _show_explanation
    game(shown).audit(**given, cached=not no_cache)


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
        _show_following(followers.get(override.entry.event, []))
    for edit in (*audit.unrecorded, *audit.record):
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
    found += [f"{counted(len(audit.record), 'fault')} in the record"] if audit.record else []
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
    consulted = [f"{ref} {rule.title}".strip() for ref, rule in explanation.rules.items()]
    show_list("Upheld against", [f"{rule}: {message}" for rule, message in verdict.waived])
    show_list("Rules consulted", consulted)
    show_list("What happened", verdict.said)
    show_list("Changes to the state", verdict.changes or ["none"])


@command("state")
@journal_option
@at_option("The state at this time.")
@click.option("--match", metavar="NAME", help="Only what is about this match.")
@click.option("--player", metavar="NAME", help="Only what is about this player.")
def state_command(**given: Any) -> None:
    """Show the state of play, computed from the journal.

    It is the state now, or with --journal, at the last action.

    \b
    Example:
      nomictool state --at 2026-03-01
    """
    from nomictool.referee.journal import uncollected

    with uncollected():
        game(lambda done: _show_state(*done)).state(**given)


def _show_state(folder: Folder, version: int, state: dict[str, Any]) -> None:
    from nomictool.publish.tables import state_tables

    ruleset = folder.ruleset_at(folder.versions.get(version))
    show_tables(tables := state_tables(state, folder.report(), ruleset))
    if not tables:
        show("The state is empty.")
