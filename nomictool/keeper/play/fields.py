"""An action's fields as a keeper types them: `to=Ada`, `rolls=3,5`, `load=@load.txt`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from nomictool.files.text import decode, read_text
from nomictool.files.yaml_read import Document, scalar
from nomictool.mechanics.fields import FieldType
from nomictool.problems import BadInput, Place, Problem

CHANCE = {
    "rolls": FieldType("list", item=FieldType("number")),
    "picks": FieldType("list", item=FieldType()),
}
_ELSEWHERE = {
    "at": "Give the time with --at.",
    "by": "Name the player with --by.",
    "do": "Name the action before its fields.",
    "id": "Leave it out: each entry gets an id of its own.",
}
_NAME_FIRST = re.compile(r"(?P<name>.*[^\s:=,;])\s*[:=,;\t]\s*(?P<value>[^:=,;\t]+)")
_COUNT_FIRST = re.compile(r"(?P<value>-?[0-9]+)\s*[x×]?[\s,;]+(?P<name>.+)")
_NUMERAL = re.compile(r"[-+]?[0-9][0-9.]*")


def plain_text(typed: str, what: str) -> str:
    """An argument, cleaned as a file's text would be."""
    return decode(typed.encode("utf-8", "surrogateescape"), what).strip()


def player_name(typed: str) -> str:
    if not (name := " ".join(plain_text(typed, "--by").split())):
        raise BadInput(Problem("the player's name is empty", remedy="Give it with --by."))
    return name


def split_fields(arguments: Sequence[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = plain_text(argument, "a field").partition("=")
        if not (name := name.strip()) or not equals:
            remedy = 'Write each as name=value, and quote a value with spaces: road="Old Span".'
            raise BadInput(Problem(f'"{name or argument}" is not a field', remedy=remedy))
        if name in fields:
            raise BadInput(Problem(f'the field "{name}" is given twice', remedy="Give it once."))
        fields[name] = value.strip()
    return fields


def read_fields(given: Mapping[str, Any], types: Mapping[str, FieldType]) -> dict[str, Any]:
    """Text is read as its field's type has it. Other values are taken as they are."""
    types = {**types, **CHANCE}
    spelt = {name.lower(): name for name in types}
    fields: dict[str, Any] = {}
    for typed, value in given.items():
        name = typed if typed in types else spelt.get(typed.lower().replace("-", "_"), typed)
        if name in _ELSEWHERE or name in fields:
            remedy = _ELSEWHERE.get(name, "Give it once.")
            raise BadInput(Problem(f'"{typed}" cannot be a field here', remedy=remedy))
        if isinstance(value, str):
            value = _argument(value, types.get(name, FieldType()), name)
        fields[name] = value
    return fields


def read_value(text: str, what: str) -> Any:
    """A value of no known type: YAML if it opens with a bracket or a quote, else a scalar."""
    return Document(text, what).data if text[:1] in tuple("[{\"'") else scalar(text)


def _argument(text: str, wanted: FieldType, name: str) -> Any:
    if not text.startswith("@"):
        return _value(text, wanted, name, from_file=False)
    if text.startswith("@@"):
        return text[1:]
    if wanted.item and not wanted.key and re.search(r", *@", text):
        return [_argument(part.strip(), wanted.item, name) for part in text.split(",")]
    return _value(read_text(Path(text[1:]).expanduser()), wanted, text[1:], from_file=True)


def _value(text: str, wanted: FieldType, source: str, from_file: bool) -> Any:
    if not wanted.item:
        return _scalar(text.strip())
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    lines = [(n, line) for n, line in numbered if line.strip(",;") and not line.startswith("#")]
    if wanted.item.item or (lines and lines[0][1].startswith(("[", "{", "- ", "---"))):
        return Document(text, source).data
    if len(lines) == 1 and not source.lower().endswith(".csv"):
        lines = [(lines[0][0], part.strip()) for part in lines[0][1].split(",") if part.strip()]
    if not wanted.key:
        return [_scalar(_unquoted(line)) for _, line in lines]
    mapping: dict[str, Any] = {}
    counted = wanted.item.kind in ("count", "number")
    for number, line in lines:
        place = Place(source, number if from_file else None)
        key, value = _pair(line.rstrip(",; "), counted, place)
        if key in mapping and not (type(value) is type(mapping[key]) is int and value > 0):
            raise BadInput(Problem.at(place, f'"{key}" is given twice', remedy="Give it once."))
        mapping[key] = mapping[key] + value if key in mapping else value
    return mapping


def _pair(line: str, counted: bool, place: Place) -> tuple[str, Any]:
    """`Name: value`, and for counts also `3 Name`, or `Name` for one."""
    found = _NAME_FIRST.fullmatch(line) if len(line) < 1000 else None
    if counted and not (found and _NUMERAL.fullmatch(_unquoted(found["value"]))):
        found = _COUNT_FIRST.fullmatch(line)
        if not found:
            return _unquoted(line), 1
    if not found:
        remedy = 'Write each item as "name: value".'
        raise BadInput(Problem.at(place, f'"{line[:80]}" has no value', remedy=remedy))
    return _unquoted(found["name"]), _scalar(_unquoted(found["value"]))


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] in "\"'“" and text[-1] in "\"'”" else text


def _scalar(text: str) -> Any:
    """A whole number, or else the text as typed."""
    value = scalar(text)
    return value if type(value) is int else text
