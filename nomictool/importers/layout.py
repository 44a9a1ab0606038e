"""What an import gives: the rulebook, and where each of its parts stood in the file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from nomictool.importers.page import BookHeading, BookPage
from nomictool.problems import Problem
from nomictool.rulebook.model import Book, Rule, Section


@dataclass(frozen=True)
class Piece:
    """The lines of one rule, of one section's heading and text, or of the rulebook's front."""

    part: Book | Section | Rule
    heading: BookHeading | None
    start: int
    end: int  # after its last line of words
    rows: Mapping[int, str]  # the lines of its text, and what each gave
    margin: str  # the spaces before each of them
    about: int | None = None  # the first line of its history and the like


@dataclass(frozen=True)
class Original:
    page: BookPage
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Imported:
    book: Book
    format: str  # "json", "text", "markdown" or "mediawiki"
    warnings: tuple[Problem, ...] = ()  # text that went nowhere, and lines that were in doubt
    highest_proposal: int = 0  # the highest number in its front matter and its rules' histories
    source: Original | None = field(default=None, compare=False, repr=False)  # None for JSON
    text: str = field(default="", repr=False)  # the file's, for its layout; a folder has none
