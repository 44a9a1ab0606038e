"""Reading a rulebook that was written elsewhere, whose layout is recognised by its content.

All but JSON is a `page`, which `document` reads in stages: its `furniture` is set aside, `headings`
and `openers` are found, `titles` are told from text, and the `outline` says which are sections and
which rules. `rewrite` puts an amended rulebook back.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from nomictool.files.text import clean
from nomictool.importers.page import Original
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.exchange import check_ids, is_json, read_json
from nomictool.rulebook.model import Book

__all__ = ["Imported", "import_book"]

_REMEDY = (
    'Open each rule with a heading, a number or a line such as "Rule 2-1/0: Tolls", '
    "or give the rulebook as JSON."
)
_PROPOSAL = re.compile(r"(?i)\bproposal(?:\s+#?|[^\n:.]{0,30}:\s*)(\d{1,9})\b")


@dataclass(frozen=True)
class Imported:
    book: Book
    format: str  # "json", "text", "markdown" or "mediawiki"
    warnings: tuple[Problem, ...] = ()  # text that went nowhere, and lines that were in doubt
    highest_proposal: int = 0  # the highest number in its front matter and its rules' histories
    source: Original | None = field(default=None, compare=False, repr=False)  # None for JSON
    text: str = field(default="", repr=False)  # the file's, for its layout; a folder has none


def import_book(text: str, file: str, book_id: str) -> Imported:
    """The rulebook that `text` holds, in whichever layout. `file` is what messages call it."""
    if is_json(text, file):
        imported = Imported(read_json(text, file, book_id), "json")
    else:
        from nomictool.importers import document

        imported = document.read_document(clean(text), file, book_id)
    if not imported.book.all_rules:
        raise BadInput(Problem("no rules were found in this file", file, remedy=_REMEDY))
    check_ids(imported.book)
    return replace(imported, highest_proposal=highest_proposal(imported.book))


def highest_proposal(book: Book) -> int:
    causes = [c.by for rule in book.all_rules for c in rule.history]
    numbers = [by[1:] for by in causes if re.fullmatch("p[0-9]{1,9}", by)]
    return max(map(int, numbers + _PROPOSAL.findall(book.text)), default=0)
