"""The `render` command."""

from __future__ import annotations

from datetime import datetime

import click

from nomictool.cli.common import TIME, game_path, warn
from nomictool.history.folder import reading
from nomictool.keeper.render import render_catalogue, render_game, render_proposal
from nomictool.publish.render import FORMATS

json_format_option = click.option("--json", "as_json", is_flag=True, help="As --format json.")


@click.command("render")
@click.argument("book", required=False)
@click.option(
    "--format",
    "format",
    type=click.Choice([*FORMATS, "csv"], case_sensitive=False),
    help="The default is mediawiki. Only the catalogue can be csv.",
)
@json_format_option
@click.option("--version", type=int, help="This version, not the latest.")
@click.option("--at", type=TIME, help="The version in force at this time.")
@click.option("--short", is_flag=True, help="Leave out history and repealed rules.")
@click.option("--catalogue", is_flag=True, help="Only the catalogue.")
@click.option("--proposal", metavar="ID", help="A proposal, not the rules.")
def render_command(
    book: str | None,
    format: str | None,
    as_json: bool,
    version: int | None,
    at: datetime | None,
    short: bool,
    catalogue: bool,
    proposal: str | None,
) -> None:
    """Write the rules as wiki text, Markdown, plain text or JSON.

    With no BOOK, it writes every rulebook and the catalogue.

    \b
    Example:
      nomictool render --format mediawiki > rules.wiki
      nomictool render core --format text --short --version 1
      nomictool render --proposal p7 --format markdown
    """
    format = chosen_format(format, as_json, "mediawiki")
    if (book is not None) + catalogue + (proposal is not None) > 1:
        raise click.UsageError("Give only one of BOOK, --catalogue and --proposal.")
    if proposal is not None and (version is not None or at):
        raise click.UsageError("--version and --at choose rules, not a proposal.")
    if format == "csv" and not catalogue:
        raise click.UsageError("Only the catalogue can be csv: add --catalogue.")
    folder = reading(game_path())
    if proposal is not None:
        text = render_proposal(folder, format, proposal)
    elif catalogue:
        text = render_catalogue(folder, format, version=version, at=at)
    else:
        text = render_game(folder, format, book=book, version=version, at=at, short=short)
    click.echo(text, nl=False)
    if proposal is None and version is None:
        warn(folder.unrecorded())


def chosen_format(format: str | None, as_json: bool, default: str) -> str:
    if as_json and format not in (None, "json"):
        raise click.UsageError("Give either --json or another --format.")
    chosen = "json" if as_json else format or default
    click.get_current_context().meta["json"] = chosen == "json"  # so that problems are JSON too
    return chosen
