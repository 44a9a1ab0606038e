"""What every layout's module provides, and what it returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from nomictool.problems import Problem
from nomictool.rulebook.model import Book


@dataclass(frozen=True)
class Imported:
    book: Book
    format: str  # "json" or "text"
    warnings: tuple[Problem, ...] = ()  # text that went nowhere, and lines that were in doubt


class Layout(Protocol):
    def recognises(self, text: str, file: str) -> bool: ...

    def read(self, text: str, file: str, book_id: str) -> Imported: ...
