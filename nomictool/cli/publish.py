"""The commands that publish the rules."""

from __future__ import annotations

import os
from datetime import datetime
from pathlib import Path

import click

from nomictool.cli.options import (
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
from nomictool.history.folder import reading
from nomictool.keeper.publishing.text import (
    render_catalogue,
    render_game,
    render_proposal,
    report_game,
)
from nomictool.problems import BadInput, Problem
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


USER, PASSWORD = "NOMICTOOL_WIKI_USER", "NOMICTOOL_WIKI_PASSWORD"
_DONE = {"create": "created", "update": "updated", "overwrite": "overwrote"}


@click.command("publish")
@click.argument("url", envvar="NOMICTOOL_WIKI")
@dry_run_option
@click.option("--adopt", is_flag=True, help="Overwrite pages that were edited by hand.")
@click.option("--maxlag", default=5, help="Wait while the wiki lags by more seconds than this.")
@json_option
def publish_command(url: str, dry_run: bool, adopt: bool, maxlag: int, as_json: bool) -> None:
    """Bring the game's pages on a MediaWiki up to date.

    URL is the wiki's api.php, by default $NOMICTOOL_WIKI. The login is a bot password, in
    $NOMICTOOL_WIKI_USER and $NOMICTOOL_WIKI_PASSWORD.

    \b
    Example:
      nomictool publish https://wiki.example.org/w/api.php --dry-run
    """
    from nomictool.keeper.publishing.wiki import publish_game
    from nomictool.publish.wiki import Login, Wiki

    folder = reading(game_path())
    user, password = os.environ.get(USER), os.environ.get(PASSWORD)
    login = Login(user, password) if user and password else None
    if not login and not dry_run:
        remedy = f"Make one at the wiki's page Special:BotPasswords, and set {USER} and {PASSWORD}."
        raise BadInput(Problem("publishing needs a bot password", remedy=remedy))
    edits = publish_game(folder, Wiki(url, login, maxlag), dry_run=dry_run, adopt=adopt)
    if as_json:
        show_json({"dry_run": dry_run, "pages": [edit.as_json() for edit in edits]})
        return
    made = [edit for edit in edits if edit.action != "unchanged"]
    for edit in made:
        verb = f"would {edit.action}" if dry_run else _DONE[edit.action]
        show(f"{verb} {edit.title}: {edit.summary.rpartition(' [')[0]}")
    done = f"{counted(len(made), 'page')} {'to edit' if dry_run else 'edited'}"
    show(f"{done}, {len(edits) - len(made):,} unchanged.", bold=True)


@click.command("site")
@click.argument("target", metavar="DIR", type=FILE)
@click.option(
    "--versions",
    type=click.IntRange(min=1),
    default=50,
    show_default=True,
    metavar="N",
    help="How many versions of each rulebook the picker offers.",
)
@json_option
def site_command(target: Path, versions: int, as_json: bool) -> None:
    """Write a static site of the rules, proposals, cards and play.

    It works from the disk and on any static host. Run it again to bring DIR up to date.

    \b
    Example:
      nomictool site published/site
    """
    from nomictool.keeper.publishing.site import write_site

    site = write_site(reading(game_path()), target, versions)
    if as_json:
        show_json({"home": str(site.home), "pages": site.pages})
    else:
        show(f"Wrote {counted(site.pages, 'page')}. Open {site.home.resolve().as_uri()}")
    warn(site.warnings)
