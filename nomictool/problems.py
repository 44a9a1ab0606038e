"""What went wrong, where, and what to do about it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol


class Located(Protocol):
    """Anything that stands at a line of a file. The line may be costly to find."""

    @property
    def file(self) -> str | None: ...

    @property
    def line(self) -> int | None: ...


@dataclass(frozen=True)
class Place:
    file: str | None = None
    line: int | None = None


NOWHERE = Place()


@dataclass(frozen=True)
class Problem:
    """A refusal or a warning: a one-line message, lines of detail, and a remedy."""

    message: str
    file: str | None = None
    line: int | None = None
    detail: tuple[str, ...] = ()
    remedy: str = ""

    @classmethod
    def at(cls, place: Located, message: str, *detail: str, remedy: str = "") -> Problem:
        return cls(message, place.file, place.line, tuple(filter(None, detail)), remedy)

    def __str__(self) -> str:
        where = ":".join(str(part) for part in (self.file, self.line) if part)
        lines = [line for text in (*self.detail, self.remedy) for line in text.splitlines()]
        return "\n  ".join([f"{where}: {self.message}" if where else self.message, *lines])

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.file,
            "line": self.line,
            "message": "\n".join([self.message, *self.detail]),
            "remedy": self.remedy,
        }


class NomicError(Exception):
    """A command stopped and changed nothing. `problems` says why."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Refusal(NomicError):
    """The request was understood and cannot be carried out (exit status 1)."""


class BadInput(NomicError):
    """A file or an argument cannot be used (exit status 2)."""


class NomicWarning(UserWarning):
    """A doubt about an input, raised with `warnings.warn` where no result could carry it."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name most like `word`, if any is close."""
    folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold()[:200], folded, n=1)
    return folded[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known name, or nothing."""
    close = nearest(word, known)
    return f'Did you mean "{close}"?' if close else ""
