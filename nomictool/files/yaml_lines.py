"""The fastest reader, for the one layout that long files have: `- {key: value}` on every line.

Such lines repeat a few thousand pieces, so each is spelt in JSON once and the JSON decoder does the
rest. Anything else is left to the readers of `yaml_read`.
"""

from __future__ import annotations

import json
import re
from typing import Any

from nomictool.files.yaml_read import DEPTH_LIMIT, scalar

_QUOTED = re.compile(r""" "[^"\\\n]*+" | '[^'\n]*+' """, re.VERBOSE)
_TOKEN = re.compile(
    rf"{_QUOTED.pattern} | [\[\]{{}},:\n][\[\]{{}}, ]*+ | (?:[^\[\]{{}},:\n]|:[0-9])++", re.VERBOSE
)
_PLAIN = re.compile(r"(?:-?[0-9]|[^\W_])[\w .:'/()+-]*(?<! )")
_OPENING = re.compile(r"\n\{at: [0-9]{4}-[0-9-]{5}T[0-9:]{7}[0-9]Z")
_BREAK = object()


class LineReader(dict[str, str]):
    """Remembers the JSON of each piece between two commas."""

    def read(self, text: str) -> list[Any]:
        """One item for each line, or ValueError where the text is not so simple."""
        count = text.count("\n")
        if not (text.startswith("- {") and text.count("}\n- {") == count - 1 and text[-1] == "\n"):
            raise ValueError("another layout")
        if max(line.count("[") + line.count("{") for line in text.split("\n")) > DEPTH_LIMIT:
            raise ValueError("perhaps too deep")
        if len(self) > 20_000:
            self.clear()
        pieces = text[2:-1].replace("\n- ", ", \n").split(", ")
        spelt = ",".join(map(self.__getitem__, pieces))
        mappings: list[dict[str, Any]] = []

        def noted(mapping: dict[str, Any]) -> dict[str, Any]:
            mappings.append(mapping)
            return mapping

        try:
            items = json.loads(f"[{spelt}]", object_hook=noted, parse_constant=lambda _: _BREAK)
        except RecursionError:
            raise ValueError("too deep") from None
        if len(items) != 2 * count - 1 or items[1::2].count(_BREAK) != count - 1:
            raise ValueError("a bracket is open at the end of a line")
        if sum(map(len, mappings)) != spelt.count(":\t"):
            raise ValueError("duplicate key")
        return list(items[::2])

    def __missing__(self, piece: str) -> str:
        if _OPENING.fullmatch(piece):  # seldom seen twice
            return f'NaN,{{"at":\t"{piece[6:]}"'
        self[piece] = "".join(map(_as_json, _TOKEN.findall(piece)))
        return self[piece]


def _as_json(token: str) -> str:
    """A colon gets a tab, by which keys are counted, and a line break becomes an item NaN."""
    if token[0] in "[]{},\n" or token.startswith(": "):
        return token.replace(":", ":\t").replace("\n", "NaN,")
    if _PLAIN.fullmatch(token):
        return json.dumps(scalar(token))
    if _QUOTED.fullmatch(token) and token.isprintable():
        return json.dumps(token[1:-1])
    raise ValueError("unusual YAML")
