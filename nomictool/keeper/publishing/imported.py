"""A rulebook printed in the layout of the file that it was imported from."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from nomictool.files.text import characters, read_bytes
from nomictool.history.folder import Folder
from nomictool.history.proposals import proposal_number
from nomictool.history.store import Edits
from nomictool.history.version import Version
from nomictool.importers import Imported, import_book
from nomictool.importers.rewriting.edition import Edition, current_header
from nomictool.importers.rewriting.rewrite import rewrite
from nomictool.problems import BadInput, Problem
from nomictool.publish.render import find_book, render
from nomictool.rulebook.model import Book, Ruleset

_SUFFIXES = {"markdown": ".md", "mediawiki": ".wiki", "moin": ".moin", "json": ".json"}


def layout_edits(imported: Imported) -> Edits:
    """The copy of an imported file that a game keeps, for its layout."""
    name = f"ruleset/{imported.book.id}/imported{_SUFFIXES.get(imported.format, '.txt')}"
    return {name: imported.text} if imported.text else {}


def render_imported(
    folder: Folder, version: Version, name: str | None, at: datetime | None
) -> tuple[str, list[Problem]]:
    """The text, and warnings about what its layout cannot say."""
    ruleset = folder.ruleset_at(version)
    book, file = _with_layout(folder, ruleset, name)
    text = characters(read_bytes(folder.root / file, file), file)[0].replace("\r\n", "\n")
    imported = import_book(text, file, book.id)
    if imported.source and imported.source.page.declared:
        return render(ruleset, imported.format, book=book.id), []
    written, warnings = rewrite(text.encode(), file, imported, book, _edition(folder, version, at))
    return written.decode(), warnings


def with_current_headers(folder: Folder, version: Version, at: datetime | None) -> Ruleset:
    """The counts and dates that imported rulebooks open with, for any other format."""
    ruleset, edition = folder.ruleset_at(version), _edition(folder, version, at)
    books = (replace(b, text=current_header(Book(b.id), b, edition)) for b in ruleset.books)
    return replace(ruleset, books=tuple(books))


def _edition(folder: Folder, version: Version, at: datetime | None) -> Edition:
    def credit(proposal: str) -> tuple[str, str]:
        found = folder.proposals.get(proposal)
        return (found.title, found.author) if found else ("", "")

    passed = [proposal_number(v.proposal or "") for v in folder.versions.line(version.number)]
    when = at or version.effective
    return Edition(when.date() if when else None, max(passed), credit)


def _with_layout(folder: Folder, ruleset: Ruleset, name: str | None) -> tuple[Book, str]:
    books = [find_book(ruleset, name)] if name else [b for b in ruleset.books if b.printed]
    found = [
        (book, f"ruleset/{book.id}/{path.name}")
        for book in books
        for path in sorted((folder.root / "ruleset" / book.id).glob("imported.*"))[:1]
    ]
    if len(found) > 1:
        remedy = f"Name one: {', '.join(book.id for book, _ in found)}."
        raise BadInput(Problem("several rulebooks were imported", remedy=remedy))
    if not found:
        place = f"ruleset/{books[0].id if len(books) == 1 else 'BOOK'}/imported.txt"
        remedy = f"Copy a published edition to {place} (or .md, or .wiki), and commit it."
        raise BadInput(Problem("the game keeps no file to take a layout from", remedy=remedy))
    return found[0]
