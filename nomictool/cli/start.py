"""The commands that start a game."""

from __future__ import annotations

import shlex
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nomictool.cli.options import (
    FILE,
    at_option,
    command,
)
from nomictool.cli.output import (
    counted,
    game,
    game_class,
    game_path,
    show,
    show_outcome,
    warn,
)
from nomictool.cli.play import show_audit

if TYPE_CHECKING:
    from nomictool.keeper.rules.plan import Outcome
    from nomictool.keeper.start import Demo
    from nomictool.rulebook.model import Book


@command("init")
@click.argument("folder", metavar="DIR", type=FILE)
@click.option(
    "--from",
    "source",
    metavar="STARTER|FILE",
    default="blank",
    show_default=True,
    help="A starter's name, or the rulebook of a running game.",
)
@click.option("--as", "book", metavar="BOOK", default="rules", help="The name for FILE's rulebook.")
def init_command(folder: Path, source: str, book: str) -> None:
    """Start a game in a new git repository.

    \b
    The starters:
      blank     players, currencies and majority voting
      classic   Peter Suber's Initial Set, with turns and points
      cards     B Nomic's collectable card game
      nebraska  a card game of scrap-built mechs

    For a card game of your own, start from blank and import "piles".

    \b
    Example:
      nomictool init my-game --from blank
      nomictool init my-game --from ruleset.txt
    """
    root = game_path() / folder

    def show_books(books: Iterable[Book]) -> None:
        show(f"Started a game in {root}, at version 1.")
        for each in books:
            if each.printed:
                _show_book(each)
            else:
                show(f"  {each.id}: joining and voting, kept out of the printed rules")

    game_class(show_books).init(root, source, book=book)


@command("import")
@click.argument("file", metavar="FILE|NAME", type=FILE)
@click.option("--as", "book", metavar="BOOK", help="A short name for the rulebook. FILE needs one.")
@at_option("When it comes into force.")
def import_command(file: Path, book: str | None, at: str | None) -> None:
    """Add a rulebook from a file or a folder, or a shipped one.

    A file is text, wiki text, Markdown, HTML or JSON. A folder holds one file a rule.
    The shipped rulebook "piles" has decks, hands, turns and phases, with their mechanics.

    An import is in force from now, or from the beginning if no version has a date yet.

    \b
    Example:
      nomictool import roads.txt --as roads
      nomictool import piles
    """

    def show_import(outcome: Outcome) -> None:
        show_outcome(outcome)
        for added in outcome.after.books:
            if not outcome.before.book(added.id):
                _show_book(added)

    game(show_import).import_book(file, book, at=at)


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
    root = game_path() / folder if folder else Path(tempfile.mkdtemp(prefix="nomictool-demo-"))
    game_class(partial(_show_demo, root)).demo(root)


def _show_demo(root: Path, demo: Demo) -> None:
    from nomictool.cli.selfplay import show_simulation
    from nomictool.keeper.start import PLAY, SITE, TRIAL, WIKI

    _heading(f'1. Start from "{demo.starter}", and apply the waiting proposal')
    show_outcome(demo.applied)
    warn(demo.applied.warnings)
    _heading("\n2. Add some play, and audit it")
    show_audit(demo.audit)
    _heading("\n3. Before the vote, let bots try a proposal for a shorter match")
    show_simulation(demo.simulation, cards=False)
    _heading(f"\n4. Look around in {root}")
    for path, what in (
        ("ruleset/", "the rules with their mechanics, and each version"),
        ("proposals/", "the proposals, as steps"),
        (PLAY, "the play that was added"),
        (WIKI, "the rules as MediaWiki text"),
        (f"{SITE}/index.html", "the players' site: open it in a browser"),
        (TRIAL, "the bots' matches, charted"),
    ):
        show(f"  {path:28}{what}")
    _heading("\nTry next")
    show(f"  cd {shlex.quote(str(root))}")
    for typed in demo.next_commands:
        show(f"  nomictool {typed}")


def _heading(text: str) -> None:
    show(text, bold=True, fg="cyan")
