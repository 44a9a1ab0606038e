"""The commands with which a keeper mends the rules: `correct`, `confirm` and `enforce`."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

import click

from nomictool.cli.common import FILE, TIME, dry_run_option, game_path, json_option, why_option
from nomictool.cli.outcome import drop_option, show_outcome
from nomictool.history.folder import changing
from nomictool.keeper.correct import correct
from nomictool.keeper.enforce import confirm, enforce

since_option = click.option(
    "--since", metavar="VERSION", type=int, help="It holds from the start of this version."
)


@click.command("correct")
@why_option
@click.option("--at", type=TIME, help="It holds from this time. By default, from now.")
@since_option
@click.option("--confirm", "fits", is_flag=True, help="The mechanics still fit the new prose.")
@drop_option
@dry_run_option
@json_option
def correct_command(
    why: str,
    at: datetime | None,
    since: int | None,
    fits: bool,
    drop: tuple[int, ...],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Record your own edit to the rule files as a version.

    \b
    Example:
      nomictool correct --why "Typo in rule 2" --confirm
    """
    if at and since is not None:
        raise click.UsageError("Give --at or --since, not both.")
    with changing(game_path()) as folder:
        outcome = correct(folder, why, at=at, since=since, confirm=fits, drop=drop, dry_run=dry_run)
    show_outcome(outcome)


@click.command("confirm")
@click.argument("rules", metavar="[RULE]...", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Every stale rule.")
@click.option("--why", metavar="REASON", default="", help="For the record.")
@json_option
def confirm_command(rules: tuple[str, ...], every: bool, why: str, as_json: bool) -> None:
    """Say that stale mechanics still fit their rule's prose.

    If they do not, replace them with `enforce`.

    \b
    Example:
      nomictool confirm roads/2
    """
    if every == bool(rules):
        raise click.UsageError("Name the rules, or give --all.")
    with changing(game_path()) as folder:
        outcome = confirm(folder, rules, why)
    show_outcome(outcome)


@click.command("enforce")
@click.argument("rule")
@click.argument("file", type=FILE)
@why_option
@since_option
@drop_option
@dry_run_option
@json_option
def enforce_command(
    rule: str,
    file: Path,
    why: str,
    since: int | None,
    drop: tuple[int, ...],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Replace a rule's mechanics, now or in an old version.

    FILE holds the code, or is YAML with any of mechanics, reads, phrases and examples. They hold
    from when the rule last changed, so play since then is judged again.

    \b
    Example:
      nomictool enforce roads/2 bridge.py --why "Carts now pay double"
      nomictool enforce roads/2 bridge.py --since 1 --why "The toll was never taken"
    """
    with changing(game_path()) as folder:
        outcome = enforce(folder, rule, file, why, since=since, drop=drop, dry_run=dry_run)
    show_outcome(outcome)
