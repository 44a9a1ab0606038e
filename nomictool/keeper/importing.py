"""Adding a rulebook to a game."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

from nomictool import times
from nomictool.files.text import read_text
from nomictool.files.yaml_edit import revise
from nomictool.history.folder import Folder
from nomictool.history.store import BOOK_ID_REMEDY, GAME_FILE, Edits, is_book_id
from nomictool.history.version import Version
from nomictool.keeper.plan import Outcome, Plan
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.rulebook.importers import Imported, import_book


def read_rulebook(path: Path, book: str) -> Imported:
    if not is_book_id(book):
        raise BadInput(Problem(f'"{book}" cannot name a rulebook', remedy=BOOK_ID_REMEDY))
    return import_book(read_text(path), str(path), book)


def import_rulebook(folder: Folder, path: Path, book: str, at: datetime | None = None) -> Outcome:
    """Until a game has a dated version, what it imports is in force from the beginning."""
    imported = read_rulebook(path, book)
    folder.require_settled()
    if folder.ruleset.book(book):
        remedy = "Choose another name with --as, or amend it by proposal."
        raise Refusal(Problem(f'the game already has a rulebook "{book}"', remedy=remedy))
    if at is None and folder.versions.latest.effective:
        at = times.now()
    plan = Plan.at(folder, at) if at else Plan(folder)
    version = Version(effective=at, cause="import", why=f"{path.name} as {book}")
    plan.add(version, plan.ruleset.with_book(imported.book), warnings=imported.warnings)
    plan.redo_later()
    edits: Edits = {}
    if (highest := imported.highest_proposal) > folder.settings.highest_proposal:
        node = folder.settings.node
        books = [book.id for book in plan.ruleset.books]
        settings = {**node.value, "books": books, "highest_proposal": highest}
        edits[GAME_FILE] = revise(node.document.text, settings)
    return plan.outcome(plan.commit(f"Import {path.name} as {book}", edits))
