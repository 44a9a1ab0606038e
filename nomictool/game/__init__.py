"""The Python API: a method for each command. See docs/python.md.

Each method imports its job, so that the package is quick to import.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from nomictool.arguments import Assumed, File, outcomes
from nomictool.game.base import Json
from nomictool.game.checks import Checking
from nomictool.game.history import LookingBack
from nomictool.game.mail import Mailing
from nomictool.game.play import Playing
from nomictool.game.proposals import Proposing
from nomictool.game.publish import Publishing
from nomictool.game.rules import Amending
from nomictool.game.selfplay import Testing


@dataclass(frozen=True)
class Game(Proposing, Amending, LookingBack, Playing, Checking, Publishing, Testing, Mailing):
    """A game's folder. Methods do what the commands do, and return what `--json` prints.

    They raise `Refusal` or `BadInput` where a command would stop, and then change nothing.
    """

    @classmethod
    def init(cls, folder: File, starter: File = "blank", *, book: str = "rules") -> Game:
        """Start a game from a starter's name, or from a rulebook's file that becomes `book`."""
        from nomictool.keeper.start import start_game

        game, source = cls(Path(folder)), starter if isinstance(starter, str) else Path(starter)
        warnings = start_game(game.folder, source, book)
        started = game._reading()
        books = [each.id for each in started.ruleset.books if each.printed]
        data: Json = {"folder": str(started.root), "books": books}
        data["warnings"] = [warning.as_json() for warning in warnings]
        game._done(started.ruleset.books, data, warnings=warnings)
        return cls(started.root)

    @classmethod
    def open(cls, folder: File = ".") -> Game:
        return cls(cls(Path(folder))._reading().root)

    @classmethod
    def demo(cls, folder: File) -> Game:
        """Start the demo's game in a new folder, and take it through the whole job."""
        from nomictool.keeper.start import run_demo

        cls(Path(folder))._done(run_demo(Path(folder)), {})
        return cls.open(folder)

    @classmethod
    def amend(cls, rulebook: File, proposal: File, *, assume: Assumed | None = None) -> Json:
        """Apply a proposal to a rulebook's file, with no game. Neither file is changed."""
        from nomictool.keeper.amend_file import amend_file

        done = amend_file(Path(rulebook), Path(proposal), outcomes(assume))
        return cls(Path())._done(done, warnings=())
