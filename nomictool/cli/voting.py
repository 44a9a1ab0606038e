"""The `proposals` and `resolve` commands."""

from __future__ import annotations

from datetime import datetime

import click

from nomictool import times
from nomictool.cli.boxes import show_tables
from nomictool.cli.common import (
    TIME,
    dry_run_option,
    game_path,
    json_option,
    reason,
    show,
    show_json,
    warn,
)
from nomictool.history.folder import changing, reading
from nomictool.keeper.resolve import Resolved, resolve
from nomictool.keeper.standing import Standing, standings
from nomictool.keeper.votes import as_text


@click.command("proposals")
@click.option("--open", "only_open", is_flag=True, help="Only those that may yet be applied.")
@json_option
def proposals_command(only_open: bool, as_json: bool) -> None:
    """List the proposals, their votes, and whether each still applies.

    \b
    Example:
      nomictool proposals --open
    """
    from nomictool.publish.tables import Table

    found = standings(reading(game_path()), only_open=only_open)
    if as_json:
        show_json({"proposals": [standing.as_json() for standing in found]})
        return
    columns = ("Id", "Title", "Author", "Status", "Votes", "Applies")
    show_tables([Table("Proposals", columns, tuple(map(_row, found)))])
    for standing in found:
        if standing.obstacles:
            show(f"\n{standing.proposal.id} cannot be applied as it stands", bold=True)
            show("\n".join(map(str, standing.obstacles)))


def _row(standing: Standing) -> tuple[str, ...]:
    proposal, tally = standing.proposal, standing.tally
    status = f"applied (version {standing.version})" if standing.version else standing.status
    votes = tally.summary if tally else ""
    if votes and standing.status == "pending":
        votes = f"so far {votes}"
    applies = "" if standing.obstacles is None else "no" if standing.obstacles else "yes"
    return proposal.id, proposal.title, proposal.author, status, votes, applies


@click.command("resolve")
@click.argument("proposal")
@click.option("--at", type=TIME, help="When its voting ended, if not now.")
@click.option(
    "--as",
    "ruled",
    type=click.Choice(["adopted", "rejected", "withdrawn"], case_sensitive=False),
    help="Give this outcome, whatever the votes say.",
)
@click.option("--why", metavar="REASON", default="", help="With --as: for the record.")
@dry_run_option
@json_option
def resolve_command(
    proposal: str, at: datetime | None, ruled: str | None, why: str, dry_run: bool, as_json: bool
) -> None:
    """Count a proposal's votes by the rule in force, and record the outcome.

    This ends the voting. A proposal that is already decided is counted again, as at that time.

    \b
    Example:
      nomictool record --by Ada vote proposal=p7 vote=FOR
      nomictool resolve p7
    """
    why = reason(why)
    if bool(ruled) != bool(why):
        raise click.UsageError("--as and --why go together")
    with changing(game_path()) as folder:
        resolved = resolve(folder, proposal, at=at, ruled=ruled, why=why, dry_run=dry_run)
        applied = folder.versions.applying(resolved.proposal)
    if as_json:
        show_json(resolved.as_json())
    else:
        _show_resolved(resolved, dry_run)
        if resolved.status == "adopted" and not applied and not dry_run:
            show(f"Put it into effect with: nomictool apply {resolved.proposal}")
    warn(resolved.warnings)


def _show_resolved(resolved: Resolved, dry_run: bool) -> None:
    if tally := resolved.tally:
        width = max(map(len, tally.ballots), default=0)
        for voter, vote in tally.ballots.items():
            show(f"  {voter:{width}}  {as_text(vote)}")
        show(f"By rule {tally.rule}: {tally.summary}." if tally.ballots else "No votes were cast.")
    if resolved.overruled:
        show(f"By the keeper's word: {resolved.overruled}")
    verb = "was already" if not resolved.changed else "would be" if dry_run else "is"
    when = f", as of {times.format_time(resolved.decided)}" if resolved.decided else ""
    show(f"{resolved.proposal} {verb} {resolved.status}{when}.", bold=True)
