"""An action's fields as a keeper types them: `to=Ada`, `rolls=3,5`, `load=@load.txt`."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from nomictool.files.text import decode, read_text
from nomictool.files.yaml_read import Document, scalar
from nomictool.mechanics.fields import FieldType
from nomictool.mechanics.program import Action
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


def read_typed_fields(given: Mapping[str, Any], types: Mapping[str, FieldType]) -> dict[str, Any]:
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


def as_text(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields, so that none is taken for the name of a file."""
    return {n: f"@{v}" if isinstance(v, str) and v[:1] == "@" else v for n, v in fields.items()}


def action_form(action: Action) -> dict[str, Any]:
    fields = [
        {
            "name": field.name,
            "type": str(field.type),
            "form": _form(field.type),
            "required": field.required or bool(field.parameter and field.type.item),
        }
        for field in action.fields
    ]
    return {"action": action.name, "rule": action.rule, "fields": fields}


def typed_form(form: Mapping[str, Any]) -> str:
    """An action with its fields. One in brackets is not always needed."""
    fields = [(f"{f['name']}={f['form']}", f["required"]) for f in form["fields"]]
    return " ".join([form["action"], *(f if required else f"[{f}]" for f, required in fields)])


def _form(kind: FieldType) -> str:
    """How a value is typed on the command line."""
    if kind.item:
        item = f"[{_form(kind.item)}]" if kind.item.item else _form(kind.item)
        return f"{_form(kind.key)}:{item},..." if kind.key else f"{item},..."
    name = {"entry": kind.of, "key": "name"}.get(kind.kind, kind.kind)
    return name.upper().replace(" ", "-")


def typed_value(value: Any) -> str:
    """As it could be typed in a shell."""
    if isinstance(value, list) and all(isinstance(v, str) and "," not in v for v in value):
        value = ", ".join(value)
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value)
    if re.fullmatch(r"[\w./-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def read_value(text: str, what: str) -> Any:
    """A value of no known type: YAML if it opens with a bracket or a quote, else a scalar."""
    return Document(text, what).data if text[:1] in tuple("[{\"'") else scalar(text)


def _argument(text: str, wanted: FieldType, name: str) -> Any:
    if not text.startswith("@"):
        return read_as(text, wanted, name, from_file=False)
    if text.startswith("@@"):
        return text[1:]
    if wanted.item and not wanted.key and re.search(r", *@", text):
        return [_argument(part.strip(), wanted.item, name) for part in text.split(",")]
    return read_as(read_text(Path(text[1:]).expanduser()), wanted, text[1:], from_file=True)


def read_as(text: str, wanted: FieldType, source: str, from_file: bool) -> Any:
    """A value of a known type. `source` is the file or the field that the text comes from."""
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


def spelt_out(items: list[Any], names: Collection[str]) -> list[Any]:
    """A list of entries in which `2 Oats` stands twice, unless that is itself a name."""
    known, spelt = {name.casefold() for name in names}, []
    for item in items:
        plain = not isinstance(item, str) or item.casefold() in known
        name, count = (item, 1) if plain else _pair(item, True, Place())
        fits = not plain and name.casefold() in known and type(count) is int and 0 < count <= 1000
        spelt += [name] * count if fits else [item]
    return spelt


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
