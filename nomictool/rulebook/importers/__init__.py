"""Reading a rulebook that was written elsewhere. One module a layout."""

from __future__ import annotations

from nomictool.problems import BadInput, Problem
from nomictool.rulebook.exchange import check_ids
from nomictool.rulebook.importers import headed_text, json_book
from nomictool.rulebook.importers.layout import Imported, Layout

__all__ = ["Imported", "import_book"]

LAYOUTS: tuple[Layout, ...] = (json_book, headed_text)  # the first to recognise a file reads it

_REMEDY = 'Open each rule with a line such as "Rule 2-1/0: Tolls", or give the rulebook as JSON.'


def import_book(text: str, file: str, book_id: str) -> Imported:
    """The rulebook that `text` holds, in whichever layout. `file` is what messages call it."""
    for layout in LAYOUTS:
        if layout.recognises(text, file):
            imported = layout.read(text, file, book_id)
            check_ids(imported.book)
            if imported.book.rules or imported.book.repealed:
                return imported
    raise BadInput(Problem("no rules were found in this file", file, remedy=_REMEDY))
