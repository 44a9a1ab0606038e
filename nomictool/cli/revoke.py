"""The `revoke` and `reapply` commands."""

from __future__ import annotations

from datetime import datetime

import click

from nomictool.cli.common import (
    TIME,
    assume_option,
    dry_run_option,
    game_path,
    json_option,
    why_option,
)
from nomictool.cli.outcome import drop_option, show_outcome
from nomictool.history.folder import changing
from nomictool.keeper.revoke import reapply, revoke


@click.command("revoke")
@click.argument("proposal", metavar="ID")
@why_option
@drop_option
@dry_run_option
@json_option
def revoke_command(
    proposal: str, why: str, drop: tuple[int, ...], dry_run: bool, as_json: bool
) -> None:
    """Take back a proposal that was applied in error.

    Later proposals are applied again as new versions, and nothing past is rewritten. If one no
    longer applies, nothing changes.

    \b
    Example:
      nomictool whatif --without p7
      nomictool revoke p7 --why "It missed quorum"
    """
    with changing(game_path()) as folder:
        outcome = revoke(folder, proposal, why, drop=drop, dry_run=dry_run)
    show_outcome(outcome)


@click.command("reapply")
@click.argument("proposal", metavar="ID")
@why_option
@click.option("--at", type=TIME, help="When it takes effect. By default, when it did.")
@assume_option
@drop_option
@dry_run_option
@json_option
def reapply_command(
    proposal: str,
    why: str,
    at: datetime | None,
    assume: dict[str, bool],
    drop: tuple[int, ...],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Apply a proposal again, at another time or as mended.

    \b
    Example:
      nomictool reapply p7 --at 2026-02-01 --why "Voting closed earlier"
    """
    with changing(game_path()) as folder:
        outcome = reapply(folder, proposal, why, at=at, assume=assume, drop=drop, dry_run=dry_run)
    show_outcome(outcome)
