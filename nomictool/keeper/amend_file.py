"""Amending a rulebook's file, with no game around it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nomictool.amend import Amended, amend
from nomictool.files.node import is_yaml, load_yaml
from nomictool.files.text import decode, read_bytes
from nomictool.importers import Imported, import_book
from nomictool.importers.sources import read_page_file
from nomictool.keeper.proposals.remedies import file_problems
from nomictool.problems import Problem
from nomictool.proposal.model import Proposal
from nomictool.proposal.stored import read_proposal
from nomictool.rulebook.exchange import book_json
from nomictool.rulebook.model import Book, Ruleset

BOOK = "rules"  # the rulebook's id, unless a YAML proposal's steps give it another


@dataclass(frozen=True)
class AmendedFile:
    file: str
    raw: bytes
    imported: Imported
    amended: Amended
    warnings: tuple[Problem, ...]

    @property
    def book(self) -> Book:
        return self.amended.ruleset.books[0]

    def rewritten(self) -> tuple[bytes, list[Problem]]:
        """The amended rulebook in the format that it was given, and every warning."""
        from nomictool.importers.rewriting.rewrite import rewrite

        written, more = rewrite(self.raw, self.file, self.imported, self.book)
        # Text that the import set aside is still in the rewritten file.
        aside = self.imported.source.page.skipped if self.imported.source else ()
        doubts = [w for w in self.imported.warnings if (w.line or 0) - 1 not in aside]
        return written, [*doubts, *self.warnings, *more]

    def as_json(self) -> dict[str, Any]:
        return {
            "rulebook": book_json(self.book),
            "steps": [step.as_json() for step in self.amended.steps],
            "notes": list(self.amended.notes),
            "warnings": [str(warning) for warning in (*self.imported.warnings, *self.warnings)],
        }


def amend_file(rulebook: Path, proposal: Path, outcomes: Mapping[str, bool]) -> AmendedFile:
    """Neither file is changed."""
    raw, file = read_page_file(rulebook)
    text = decode(raw, file)
    typed = read_proposal(load_yaml(proposal)) if is_yaml(proposal) else None
    imported = import_book(text, file, _book_id(typed) if typed else BOOK)
    ruleset = Ruleset((imported.book,))
    read = typed or _read_english(proposal, ruleset)
    amended = amend(ruleset, read, outcomes=outcomes, explain=file_problems)
    repairs = [Problem(warning, str(proposal)) for warning in read.warnings]
    return AmendedFile(file, raw, imported, amended, (*repairs, *amended.warnings))


def _read_english(path: Path, ruleset: Ruleset) -> Proposal:
    from nomictool.reader import read_english

    return read_english(read_bytes(path, str(path)), str(path), ruleset)


def _book_id(proposal: Proposal) -> str:
    """A file has no id, so it answers to the one rulebook that the steps name."""
    named = {step.at.book for step in proposal.steps if step.at.book}
    return named.pop() if len(named) == 1 else BOOK
