"""The `record` and `actions` commands."""

from __future__ import annotations

from datetime import datetime

import click

from nomictool.cli.common import TIME, dry_run_option, game_path, json_option, show, show_json, warn
from nomictool.history.folder import changing, reading
from nomictool.keeper.actions import list_actions
from nomictool.keeper.record import Recorded, record
from nomictool.keeper.typed import split_fields
from nomictool.referee.entry import JournalEntry
from nomictool.referee.verdict import where

_MOST_CHANGES = 20


@click.command("record")
@click.argument("action")
@click.argument("fields", metavar="[FIELD=VALUE]...", nargs=-1)
@click.option("--by", metavar="PLAYER", required=True, help="Who acts.")
@click.option("--at", type=TIME, help="When. By default, now.")
@click.option("--anyway", is_flag=True, help="Write it even if it is illegal.")
@dry_run_option
@json_option
def record_command(
    action: str,
    fields: tuple[str, ...],
    by: str,
    at: datetime | None,
    anyway: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Judge an action, and add it to the journal.

    Rolls and picks are made for you, unless you give them as rolls=3,5 or picks=A,B. Part the
    items of a list with commas, and write counts as "3 Oats, 2 Hay". FIELD=@FILE reads a value
    from a file, one item a line.

    \b
    Example:
      nomictool record --by Ada cross bridge="Old Span"
      nomictool record --by Ada --at "2026-03-01 12:00" load goods=@cart.txt
    """
    given = split_fields(fields)
    with changing(game_path()) as folder:
        done = record(folder, by, action, given, at=at, anyway=anyway, dry_run=dry_run)
    if as_json:
        show_json(done.as_json())
    else:
        _show_recorded(done)
    warn(done.warnings)


def _show_recorded(done: Recorded) -> None:
    verdict, entry = done.verdict, done.verdict.entry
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


def show_written(entry: JournalEntry, commit: str | None) -> None:
    if commit:
        show(f"Recorded as {entry.id}, at {where(entry)}.", bold=True)
    else:
        show("Nothing was written: this was a dry run.", bold=True)


@click.command("actions")
@click.option("--at", type=TIME, help="By the rules in force then. By default, now.")
@json_option
def actions_command(at: datetime | None, as_json: bool) -> None:
    """List the actions that the rules define, with their fields.

    A field in [brackets] is not always needed.

    \b
    Example:
      nomictool actions --at 2026-03-01
    """
    actions, problems = list_actions(reading(game_path()), at)
    if as_json:
        show_json({"actions": actions, "warnings": [problem.as_json() for problem in problems]})
    elif not actions:
        show("The rules in force define no action.")
    else:
        width = max(len(action["rule"]) for action in actions)
        for action in actions:
            forms = [(f"{f['name']}={f['form']}", f["required"]) for f in action["fields"]]
            fields = [form if required else f"[{form}]" for form, required in forms]
            show(" ".join([f"{action['rule']:{width}} ", action["action"], *fields]))
    warn(problems)
