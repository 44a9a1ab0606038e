"""The `publish` command."""

from __future__ import annotations

import os

import click

from nomictool.cli.common import counted, dry_run_option, game_path, json_option, show, show_json
from nomictool.history.folder import reading
from nomictool.problems import BadInput, Problem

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
    from nomictool.keeper.publish import publish_game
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
