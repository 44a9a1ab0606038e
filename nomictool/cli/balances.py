"""The `load-balances` command."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

import click

from nomictool.cli.common import (
    FILE,
    TIME,
    counted,
    dry_run_option,
    game_path,
    json_option,
    show,
    show_json,
    warn,
)
from nomictool.history.folder import changing
from nomictool.keeper.balances import load_balances
from nomictool.keeper.record import player_name


@click.command("load-balances")
@click.argument("file", type=FILE)
@click.option("--at", type=TIME, help="When the balances stood so, if not now.")
@click.option("--by", metavar="NAME", default="Keeper", show_default=True, help="Who opens them.")
@dry_run_option
@json_option
def load_command(file: Path, at: datetime | None, by: str, dry_run: bool, as_json: bool) -> None:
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
    with changing(game_path()) as folder:
        loaded = load_balances(folder, file, player_name(by), at=at, dry_run=dry_run)
    if as_json:
        show_json(loaded.as_json())
    else:
        players = {entry.fields["player"] for entry in loaded.entries}
        currencies = dict.fromkeys(entry.fields["currency"] for entry in loaded.entries)
        show(
            f"{'Would open' if dry_run else 'Opened'} {counted(len(loaded.entries), 'balance')} "
            f"of {counted(len(players), 'player')}, in {', '.join(currencies)}."
        )
    warn(loaded.warnings)
