"""The commands that start a game."""

from __future__ import annotations

import shlex
import tempfile
from datetime import datetime
from pathlib import Path

import click

from nomictool.cli.options import FILE, TIME, counted, game_path, json_option, show, show_json, warn
from nomictool.cli.output import show_outcome
from nomictool.cli.play import show_audit
from nomictool.history.folder import changing, reading
from nomictool.keeper.start import import_rulebook, start_game, starters
from nomictool.rulebook.model import Book


@click.command("init")
@click.argument("folder", metavar="DIR", type=FILE)
@click.option(
    "--from",
    "source",
    metavar="STARTER|FILE",
    default="blank",
    show_default=True,
    help=f"A starter ({', '.join(starters())}), or the rulebook of a running game.",
)
@click.option("--as", "book", metavar="BOOK", default="rules", help="The name for FILE's rulebook.")
@json_option
def init_command(folder: Path, source: str, book: str, as_json: bool) -> None:
    """Start a game in a new git repository.

    \b
    Example:
      nomictool init my-game --from blank
      nomictool init my-game --from ruleset.txt
    """
    warnings = start_game(game_path() / folder, source, book)
    warn(warnings)
    game = reading(game_path() / folder)
    if as_json:
        books = [book.id for book in game.ruleset.books]
        found = [warning.as_json() for warning in warnings]
        show_json({"folder": str(game.root), "books": books, "warnings": found})
        return
    show(f"Started a game in {game_path() / folder}, at version 1.")
    for each in game.ruleset.books:
        _show_book(each)


@click.command("import")
@click.argument("file", type=FILE)
@click.option("--as", "book", metavar="BOOK", required=True, help="A short name for the rulebook.")
@click.option("--at", type=TIME, help="When it comes into force.")
@json_option
def import_command(file: Path, book: str, at: datetime | None, as_json: bool) -> None:
    """Add a rulebook from text, wiki text, Markdown or JSON.

    It is in force from now, or from the beginning if no version has a date yet.

    \b
    Example:
      nomictool import roads.txt --as roads
    """
    with changing(game_path()) as folder:
        outcome = import_rulebook(folder, file, book, at)
    show_outcome(outcome)
    if not as_json and (added := outcome.after.book(book)):
        _show_book(added)


def _show_book(book: Book) -> None:
    size = f"{counted(len(book.rules), 'rule')} in {counted(len(book.sections), 'section')}"
    show(f"  {book.id}: {book.title or 'untitled'}, {size}")


@click.command("demo")
@click.argument("folder", metavar="[DIR]", type=FILE, required=False)
def demo_command(folder: Path | None) -> None:
    """See the whole job: apply a proposal, audit play and publish.

    It works in a new folder, by default a temporary one.

    \b
    Example:
      nomictool demo my-demo
    """
    from nomictool.keeper.start import PLAY, SITE, WIKI, run_demo

    root = game_path() / folder if folder else Path(tempfile.mkdtemp(prefix="nomictool-demo-"))
    demo = run_demo(root)
    _heading(f'1. Start from "{demo.starter}", and apply the waiting proposal')
    show_outcome(demo.applied)
    _heading("\n2. Add some play, and audit it")
    show_audit(demo.audit)
    _heading(f"\n3. Look around in {root}")
    for path, what in (
        ("ruleset/", "the rules with their mechanics, and each version"),
        ("proposals/", "the proposals, as steps"),
        (PLAY, "the play that was added"),
        (WIKI, "the rules as MediaWiki text"),
        (f"{SITE}/index.html", "the players' site: open it in a browser"),
    ):
        show(f"  {path:28}{what}")
    _heading("\nTry next")
    show(f"  cd {shlex.quote(str(root))}")
    for command in demo.next_commands:
        show(f"  nomictool {command}")


def _heading(text: str) -> None:
    show(text, bold=True, fg="cyan")
