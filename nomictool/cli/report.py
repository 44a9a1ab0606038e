"""The `report` command."""

from __future__ import annotations

from datetime import datetime

import click

from nomictool.cli.common import TIME, counted, game_path, warn
from nomictool.cli.render import chosen_format, json_format_option
from nomictool.history.folder import reading
from nomictool.keeper.report import report_game
from nomictool.publish.render import FORMATS


@click.command("report")
@click.option(
    "--format",
    "format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The default is text.",
)
@json_format_option
@click.option("--since", type=TIME, help="Open with what changed after this time.")
@click.option("--at", type=TIME, help="The state at this time, not now.")
def report_command(
    format: str | None, as_json: bool, since: datetime | None, at: datetime | None
) -> None:
    """Write the state of play for the players.

    The game's ruleset/report.yaml says which tables it has, and what it leaves out.

    \b
    Example:
      nomictool report --since 2026-03-01
      nomictool report --format mediawiki
    """
    format = chosen_format(format, as_json, "text")
    folder = reading(game_path())
    report = report_game(folder, format, at=at, since=since)
    click.echo(report.text, nl=False)
    warn(folder.unrecorded())
    if report.unjudged:
        warn([f"{counted(report.unjudged, 'entry', 'entries')} could not be judged: run audit"])
