"""The `apply` command."""

from __future__ import annotations

from datetime import datetime

import click

from nomictool.cli.common import TIME, assume_option, dry_run_option, game_path, json_option
from nomictool.cli.outcome import drop_option, show_outcome
from nomictool.history.folder import changing
from nomictool.keeper.apply import apply_proposals


@click.command("apply")
@click.argument("proposals", metavar="ID...", nargs=-1, required=True)
@click.option("--at", type=TIME, help="When it takes effect. By default, now.")
@assume_option
@drop_option
@dry_run_option
@json_option
def apply_command(
    proposals: tuple[str, ...],
    at: datetime | None,
    assume: dict[str, bool],
    drop: tuple[int, ...],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Apply proposals in order, each as one version and one commit.

    If a step cannot be applied, nothing changes. With a time before the latest version, the
    later versions are made again on top of it.

    \b
    Example:
      nomictool apply p7 --dry-run
      nomictool apply p7 --at 2026-03-01 --assume p6=rejected
    """
    with changing(game_path()) as folder:
        outcome = apply_proposals(
            folder, proposals, at=at, assume=assume, drop=drop, dry_run=dry_run
        )
    show_outcome(outcome)
