"""The `site` command."""

from __future__ import annotations

from pathlib import Path

import click

from nomictool.cli.common import FILE, counted, game_path, json_option, show, show_json, warn
from nomictool.history.folder import reading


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
    from nomictool.keeper.site import write_site

    site = write_site(reading(game_path()), target, versions)
    if as_json:
        show_json({"home": str(site.home), "pages": site.pages})
    else:
        show(f"Wrote {counted(site.pages, 'page')}. Open {site.home.resolve().as_uri()}")
    warn(site.warnings)
