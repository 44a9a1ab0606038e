"""Writing YAML that people read."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from nomictool.files.yaml_read import scalar

WIDTH = 100
_BARE = re.compile(r"[^\W_](?:[\w .'/()+!?;=<>&*%$@-]|:(?=\w))*(?<! )")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\xa0\u2007\u2028\u2029\u202f\ufeff\ufffe\uffff]")
# Other YAML readers would take these for numbers or booleans, so they are quoted too.
_LOOKS_TYPED = re.compile(
    r"(?i)[0-9][0-9_.:]*(e[-+]?[0-9]+)?|0[xob]\w+|y|n|yes|no|on|off|null|true|false"
)


class LiteralText(str):
    """Text to write as a `|` block even if it is one line. It is read back with a newline."""


def dump(data: Any) -> str:
    """Data as YAML: text of several lines as blocks, and short flat collections on one line."""
    if isinstance(data, Mapping | list | tuple) and data:
        return "".join(f"{line}\n" for line in _lines(data))
    return inline(data) + "\n"


def inline(value: Any) -> str:
    """Any value on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if _is_bare(value) and "?" not in value:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _is_bare(text: str) -> bool:
    return bool(_BARE.fullmatch(text)) and scalar(text) == text and not _LOOKS_TYPED.fullmatch(text)


def _lines(data: Any) -> list[str]:
    lines: list[str] = []
    if isinstance(data, Mapping):
        for key, value in data.items():
            head, body = _value(value, len(key))
            lines += [f"{inline(key)}: {head}".rstrip(), *_indented(body)]
        return lines
    for value in data:
        head, body = _value(value, 0)
        if not head:
            head, *body = body
        lines += [f"- {head}", *_indented(body)]
    return lines


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def _value(value: Any, used: int) -> tuple[str, list[str]]:
    """What follows a key or a dash: the rest of its line, and the lines below."""
    if isinstance(value, str):
        text = _stored(value)
        if "\n" in text and _fits_block(text):
            return "|" if text.endswith("\n") else "|-", text.removesuffix("\n").split("\n")
        if _is_bare(re.sub(r'(?<=.)[,"\[\]{}’“”–—]', "x", text)):
            return text, []
        return inline(text), []
    if not isinstance(value, Mapping | list | tuple) or not value:
        return inline(value), []
    if _is_small(value, 3) and len(line := inline(value)) + used <= WIDTH - 10:
        return line, []
    return "", _lines(value)


def _stored(text: str) -> str:
    return f"{text}\n" if isinstance(text, LiteralText) and text else str(text)


def _fits_block(text: str) -> bool:
    return not (text[0] in " \t\n" or text.endswith("\n\n") or _UNPRINTABLE.search(text)) and not (
        text.rstrip("\n").rpartition("\n")[2].isspace()
    )


def _is_small(value: Any, depth: int) -> bool:
    if isinstance(value, str):
        return "\n" not in _stored(value)
    if isinstance(value, Mapping):
        return depth > 0 and all(_is_small(item, depth - 1) for item in value.values())
    if isinstance(value, list | tuple):
        return not any(isinstance(item, Mapping | list | tuple) for item in value) and all(
            _is_small(item, 0) for item in value
        )
    return True


def as_read_back(data: Any) -> Any:
    """The data as it will be read back."""
    if isinstance(data, Mapping):
        return {key: as_read_back(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [as_read_back(value) for value in data]
    return _stored(data) if isinstance(data, str) else data
