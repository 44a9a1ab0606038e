"""A rulebook as JSON, in the shape that `exchange` defines."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any

from nomictool.files.node import root_of
from nomictool.files.text import clean
from nomictool.files.yaml_read import Document, KeyPath, scalar
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.exchange import book_from_json
from nomictool.rulebook.model import Book

_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*\{\s*")')
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def recognises(text: str, file: str) -> bool:
    return file.lower().endswith(".json") or bool(_OPENING.match(text))


def read_json(text: str, file: str, book_id: str) -> Book:
    return book_from_json(root_of(_JsonDocument(text, file)), book_id)


class _JsonDocument(Document):
    """Read as strict JSON. The slow YAML reader is asked only for the line of a problem."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file, self.first_line = text + "\n", file, 1
        try:
            # `scalar` keeps 7.10 apart from 7.1.
            data = json.loads(
                text,
                object_pairs_hook=self._object,
                parse_float=scalar,
                parse_int=scalar,
                parse_constant=str,
            )
            self.data = self._cleaned(data, ())
        except json.JSONDecodeError as error:
            message = f"is not JSON: {error.msg.lower()} (column {error.colno})"
            remedy = "Check the commas, quotes and brackets there."
            raise BadInput(Problem(message, file, error.lineno, remedy=remedy)) from None
        except RecursionError:
            remedy = "A rulebook holds sections, and a section holds rules."
            raise BadInput(Problem("is nested too deeply", file, remedy=remedy)) from None

    def line(self, path: KeyPath) -> int:
        return super().line(path) if "\n" in self.text.rstrip() else 1

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                message = f"one object has the key {json.dumps(key)} twice"
                raise BadInput(Problem(message, self.file, remedy="Keep one of them."))
        return dict(pairs)

    def _cleaned(self, value: Any, path: KeyPath) -> Any:
        """Escapes can spell what a text file may not hold, so strings are cleaned as files are."""
        if isinstance(value, dict):
            return {self._cleaned(k, path): self._cleaned(v, (*path, k)) for k, v in value.items()}
        if isinstance(value, list):
            return [self._cleaned(item, (*path, i)) for i, item in enumerate(value)]
        if isinstance(value, str):
            value = clean(value)
            if odd := _NOT_TEXT.search(value):
                message = f"a string holds U+{ord(odd[0]):04X}, which is not text"
                raise BadInput(Problem(message, self.file, self.line(path), remedy="Remove it."))
        return value
