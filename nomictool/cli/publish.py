"""The commands that publish the rules."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import (
    FILE,
    at_option,
    command,
    dry_run_option,
    in_force_option,
    version_option,
)
from nomictool.cli.output import (
    counted,
    game,
    show,
    show_redline,
)

if TYPE_CHECKING:
    from nomictool.keeper.publishing.compare import Comparison
    from nomictool.keeper.publishing.site import Site
    from nomictool.keeper.publishing.wiki import Edit


json_format_option = click.option("--json", "as_json", is_flag=True, help="As --format json.")


@click.command("render")
@click.argument("book", required=False)
@click.option(
    "--format",
    metavar="FORMAT",
    help="mediawiki (the default), moin, markdown, text, json, imported; csv for the catalogue.",
)
@json_format_option
@version_option
@in_force_option
@click.option("--short", is_flag=True, help="Leave out history and repealed rules.")
@click.option("--catalogue", is_flag=True, help="Only the catalogue.")
@click.option("--proposal", metavar="ID", help="A proposal, not the rules.")
def render_command(format: str | None, as_json: bool, **given: Any) -> None:
    """Write the rules as wiki text, Markdown, plain text or JSON.

    With no BOOK, it writes every rulebook and the catalogue. The format "imported" is the layout
    of the file that a rulebook came from.

    \b
    Example:
      nomictool render --format mediawiki > rules.wiki
      nomictool render core --format text --short --version 1
      nomictool render --format imported > ruleset.txt
      nomictool render --proposal p7 --format markdown
      nomictool render --catalogue --format csv > cards.csv
    """
    game().render(_chosen_format(format, as_json, "mediawiki"), **given)


def _chosen_format(format: str | None, as_json: bool, default: str) -> str:
    format = format and format.lower()
    if as_json and format not in (None, "json"):
        raise click.UsageError("Give either --json or another --format.")
    chosen = "json" if as_json else format or default
    click.get_current_context().meta["json"] = chosen == "json"  # so that problems are JSON too
    return chosen


@command("compare")
@click.argument("file", type=FILE)
@click.option("--book", metavar="BOOK", help="The rulebook, if the file does not show which.")
@version_option
@in_force_option
def compare_command(**given: Any) -> None:
    """List the rules in which a published rulebook differs.

    Words, titles and attributes count, and wrapping does not. Exits 1 if any rule differs.

    \b
    Example:
      nomictool compare published-ruleset.txt
    """
    game(_show_comparison).compare(**given)


def _show_comparison(done: Comparison) -> None:
    if not done.differences:
        show(f"The file agrees with the game's {counted(done.rules, 'rule')}.")
        return
    show("[-Only in the game-], {+only in the file+}.")
    show_redline(done.differences)
    show(f"\nDifferences in {counted(len(done.differences), 'rule')}.", bold=True)


@click.command("report")
@click.option(
    "--format",
    metavar="FORMAT",
    help="text (the default), mediawiki, moin, markdown or json.",
)
@json_format_option
@at_option("Open with what changed after this time.", "--since")
@at_option("The state at this time, not now.")
def report_command(format: str | None, as_json: bool, **given: Any) -> None:
    """Write the state of play for the players.

    The game's ruleset/report.yaml says which tables it has, and what it leaves out.

    \b
    Example:
      nomictool report --since 2026-03-01
      nomictool report --format mediawiki
    """
    game().report(_chosen_format(format, as_json, "text"), **given)


USER, PASSWORD = "NOMICTOOL_WIKI_USER", "NOMICTOOL_WIKI_PASSWORD"
_DONE = {"create": "created", "update": "updated", "overwrite": "overwrote"}


@command("publish")
@click.argument("url", envvar="NOMICTOOL_WIKI")
@dry_run_option
@click.option("--adopt", is_flag=True, help="Overwrite pages that were edited by hand.")
@click.option("--maxlag", default=5, help="Wait while the wiki lags by more seconds than this.")
def publish_command(**given: Any) -> None:
    """Bring the game's pages on a MediaWiki up to date.

    URL is the wiki's api.php, by default $NOMICTOOL_WIKI. The login is a bot password, in
    $NOMICTOOL_WIKI_USER and $NOMICTOOL_WIKI_PASSWORD.

    \b
    Example:
      nomictool publish https://wiki.example.org/w/api.php --dry-run
    """
    given |= {"user": os.environ.get(USER), "password": os.environ.get(PASSWORD)}
    game(partial(_show_edits, given["dry_run"])).publish(**given)


def _show_edits(dry_run: bool, edits: list[Edit]) -> None:
    made = [edit for edit in edits if edit.action != "unchanged"]
    for edit in made:
        verb = f"would {edit.action}" if dry_run else _DONE[edit.action]
        show(f"{verb} {edit.title}: {edit.summary.rpartition(' [')[0]}")
    done = f"{counted(len(made), 'page')} {'to edit' if dry_run else 'edited'}"
    show(f"{done}, {len(edits) - len(made):,} unchanged.", bold=True)


@command("site")
@click.argument("target", metavar="DIR", type=FILE)
@click.option(
    "--versions",
    type=click.IntRange(min=1),
    default=50,
    show_default=True,
    metavar="N",
    help="How many versions of each rulebook the picker offers.",
)
@click.option(
    "--deck",
    "decks",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="Print the cards of this deck list.",
)
@click.option("--quantity", metavar="PROPERTY", help="It says how many of each card to print.")
@click.option("--omit", multiple=True, metavar="PROPERTY", help="Leave it off the printed cards.")
def site_command(target: Path, **given: Any) -> None:
    """Write a static site of the rules, proposals, cards and play.

    It works from the disk and on any static host. Run it again to bring DIR up to date.

    Its page print.html has the cards to print: one of each, or as many as a property "Quantity"
    says. --deck and --omit may be given several times.

    \b
    Example:
      nomictool site published/site
      nomictool site to-print --deck red.txt --omit Notes
    """
    game(_show_site).site(target, **given)


def _show_site(site: Site) -> None:
    show(f"Wrote {counted(site.pages, 'page')}. Open {site.home.resolve().as_uri()}")
    if site.printed:
        show(f"{counted(site.printed, 'card')} to print: see print.html.")
