"""Typed access to a YAML file, with errors that name the file, the line and the key."""

from __future__ import annotations

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool import times
from nomictool.files.text import read_text
from nomictool.files.yaml_read import Document, KeyPath, spelling
from nomictool.problems import BadInput, Located, Problem, did_you_mean

FORMAT = 1


class Node:
    """A value in a document. A missing key gives a node whose value is None."""

    def __init__(self, document: Document, path: KeyPath, value: Any) -> None:
        self.document, self.path, self.value = document, path, value

    @property
    def file(self) -> str:
        return self.document.file

    @property
    def line(self) -> int:
        return self.document.line(self.path)

    @property
    def given(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> Node:
        return Node(self.document, (*self.path, key), self._mapping().get(key))

    def __contains__(self, key: str) -> bool:
        return key in self._mapping()

    def bad(self, message: str, remedy: str = "") -> BadInput:
        return BadInput(Problem.at(self, message, remedy=remedy))

    def only(self, *keys: str) -> Node:
        """Refuse any other key, so that a misspelt one is never ignored."""
        for key in self._mapping():
            if key not in keys:
                remedy = did_you_mean(key, keys) or f"The keys here are: {', '.join(keys)}."
                raise self[key].bad(f'unknown key "{key}"', remedy)
        return self

    def pairs(self) -> list[tuple[str, Node]]:
        return [(key, self[key]) for key in self._mapping()]

    def items(self) -> list[Node]:
        if self.given and not isinstance(self.value, list):
            raise self._expected("a list", 'Write it as [a, b], or one "- " item a line.')
        return [Node(self.document, (*self.path, i), v) for i, v in enumerate(self.value or ())]

    def text(self, default: str | None = None) -> str:
        """The scalar as typed. With no default, it must be there."""
        if not self.given and default is not None:
            return default
        if not self.given or isinstance(self.value, list | dict):
            raise self._expected("text", 'Quote text that opens with a bracket or holds ": ".')
        return spelling(self.value)

    def optional_text(self) -> str | None:
        return self.text() if self.given else None

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def prose(self) -> str:
        """Text without the newline that ends a YAML block."""
        return self.text("").rstrip("\n")

    def choice(self, choices: Collection[str], default: str | None = None) -> str:
        word = self.text(default).lower()
        if word not in choices:
            raise self._expected(f"one of: {', '.join(choices)}", did_you_mean(word, choices))
        return word

    def number(self, default: int | None = None) -> int:
        if not self.given and default is not None:
            return default
        digits = self.text("").removeprefix("-") if not isinstance(self.value, list | dict) else ""
        if not (digits.isascii() and digits.isdigit() and len(digits) < 19):
            raise self._expected("a whole number", "Write it in digits.")
        return int(self.value)

    def optional_number(self) -> int | None:
        return self.number() if self.given else None

    def flag(self) -> bool:
        return self.choice(("true", "false", "yes", "no"), "false") in ("true", "yes")

    def time(self) -> datetime:
        try:
            return times.parse_time(self.text())
        except ValueError as error:
            raise self.bad(str(error), times.REMEDY) from None

    def optional_time(self) -> datetime | None:
        return self.time() if self.given else None

    def _mapping(self) -> dict[str, Any]:
        if self.given and not isinstance(self.value, dict):
            raise self._expected("a mapping", 'Write it as "key: value" lines.')
        return self.value or {}

    def _expected(self, what: str, remedy: str) -> BadInput:
        keys = [key for key in self.path if isinstance(key, str)]
        name = f'"{keys[-1]}"' if keys else "an entry" if self.path else "the file"
        if keys and isinstance(self.path[-1], int):
            name = f"each item of {name}"
        if not self.given:
            return self.bad(f"{name} is missing or empty", f"Give it {what}.")
        return self.bad(f"{name} should be {what}", remedy)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def parse_yaml(text: str, file: str) -> Node:
    return root_of(Document(text, file))


def root_of(document: Document) -> Node:
    root = Node(document, (), document.data)
    if isinstance(root.value, dict):
        check_format(root["format"].number(FORMAT), root["format"])
    return root


def load_yaml(path: Path, name: str | None = None) -> Node:
    """Read a YAML or JSON file. `name` is what messages call it."""
    return parse_yaml(read_text(path, name), name or str(path))


def check_format(number: int, place: Located) -> None:
    if number > FORMAT:
        message = f"is in format {number}, and this nomictool reads formats up to {FORMAT}"
        raise BadInput(Problem.at(place, message, remedy="Upgrade nomictool."))
