"""The fastest reader, for the one layout that long files have: `- {key: value}` on every line.

Such lines repeat a few thousand pieces, so each is read once, and equal texts share their memory.
Anything else is left to the readers of `yaml_read`.
"""

from __future__ import annotations

import re
import sys
from functools import lru_cache
from typing import Any

from nomictool.files.yaml_read import scalar

_KEPT = 50_000  # pieces
_PLAIN = re.compile(r"(?:-?[0-9]|[^\W_])(?:[\w .'/()+-]|:[0-9])*+(?<! )")
_QUOTED = re.compile(r""" "[^"\\]*+" | '[^']*+' """, re.VERBOSE)
# Only a guess at where pieces end. It is right if each can be read, and nothing is left between.
_PIECE = re.compile(r"""((?:[^,"\[{]++|"[^"]*+"|\[[^\]]*+\]|\{[^}]*+\})++)(?:, |$)""")


class LineReader(dict[str, tuple[str, Any]]):
    """Remembers the key and the value of each piece between two commas."""

    def mapping(self, text: str) -> dict[str, Any]:
        """What stands between two braces, or ValueError where it is not so simple."""
        try:
            mapping = dict(map(self.__getitem__, pieces := text.split(", ")))
        except ValueError:  # a comma may lie within a value
            mapping = dict(map(self.__getitem__, pieces := _pieces(text)))
        if len(mapping) < len(pieces):
            raise ValueError("duplicate key")
        return mapping

    def __missing__(self, piece: str) -> tuple[str, Any]:
        typed, _, value = piece.partition(": ")
        if type(key := _single(typed)) is not str or len(typed) > 200:
            raise ValueError("an unusual key")
        ends, inner = value[:1] + value[-1:], value[1:-1]
        if ends == "{}" and "{" not in inner:
            return key, self.mapping(inner) if inner else {}
        if len(self) > _KEPT:
            self.clear()
        items = inner.split(", ") if inner else []
        pair = self[piece] = key, [*map(_single, items)] if ends == "[]" else _single(value)
        return pair


def _pieces(text: str) -> list[str]:
    pieces = _PIECE.findall(text)
    if ", ".join(pieces) != text:
        raise ValueError("unusual YAML")
    return pieces


@lru_cache(maxsize=_KEPT)
def _single(text: str) -> Any:
    if _PLAIN.fullmatch(text):
        value = scalar(text)
        return sys.intern(value) if type(value) is str else value
    if _QUOTED.fullmatch(text) and text.isprintable():
        return text[1:-1]
    raise ValueError("unusual YAML")
