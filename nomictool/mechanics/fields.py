"""The fields of an action: their declared types, and reading a value as one."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from types import CodeType
from typing import Any

from nomictool.files.yaml_read import spelling
from nomictool.mechanics import limits
from nomictool.mechanics.limits import BadCode, Illegal
from nomictool.mechanics.values import Loose

# Every entry may have these, so no action can declare one.
RESERVED = ("at", "by", "do", "id", "rolls", "picks")
_WANTED = {
    "number": "a whole number",
    "count": "a positive whole number",
    "list": "a list",
    "mapping": "a mapping",
}
# For each kind, when a value is plain, and what it then stands for.
_SHORT_TEXT = "type(v#) is str and len(v#) < 200"
_PLAIN = {
    "text": (_SHORT_TEXT, "v#"),
    "key": (_SHORT_TEXT, "v#"),
    "word": (_SHORT_TEXT, "v#.lower()"),
    "entry": ("type(v#) is str and (v# := spelt#.get(v#))", "v#"),
    "count": ("type(v#) is int and 0 < v# < 1 << 29", "v#"),
    "number": ("type(v#) is int and abs(v#) < 1 << 29", "v#"),
}

Respell = Callable[[str, str], str]  # from a kind and a name, the catalogue's spelling


@dataclass(frozen=True)
class FieldType:
    kind: str = "text"  # or "word", "number", "count", "entry", "key", "list", "mapping"
    of: str = ""  # an entry's kind, or the part of the state that a key belongs to
    item: FieldType | None = None  # of a list, or a mapping's values
    key: FieldType | None = None

    def __str__(self) -> str:
        if self.item:
            return f"{{{self.key}: {self.item}}}" if self.key else f"[{self.item}]"
        return f'{self.kind}("{self.of}")' if self.of else self.kind


@dataclass(frozen=True)
class Field:
    name: str
    type: FieldType
    required: bool
    parameter: str | None = None  # None: declared only, and read by `field()`


def read_type(node: ast.expr | None) -> FieldType:
    match node:
        case None:
            return FieldType()
        case ast.Name("text" | "word" | "number" | "count" as kind):
            return FieldType(kind)
        case ast.Call(ast.Name("entry" | "key" as kind), [ast.Constant(str(of))], []):
            return FieldType(kind, of)
        case ast.List([item]):
            return FieldType("list", item=read_type(item))
        case ast.Dict([key], [item]) if key and not read_type(key).item:
            return FieldType("mapping", item=read_type(item), key=read_type(key))
    remedy = 'The types are text, word, number, count, entry("kind"), key("name"), [A] and {A: B}.'
    raise BadCode("this is not the type of a field", node.lineno, remedy)


def read_fields(function: ast.FunctionDef) -> tuple[Field, ...]:
    args = function.args
    if not args.args or args.vararg:
        remedy = f"Write it as def {function.name}(by, ...), with a name for each field."
        raise BadCode("an action's first parameter is its actor", function.lineno, remedy)
    needed = len(args.args) - len(args.defaults)
    fields: dict[str, Field] = {}
    for place, arg in enumerate([*args.args[1:], *args.kwonlyargs], 1):
        name, kind = arg.arg.removesuffix("_"), read_type(arg.annotation)
        if name in RESERVED or name in fields:
            raise BadCode(f'"{name}" cannot name this field', arg.lineno, "Choose another name.")
        parameter = arg.arg if place < len(args.args) else None
        fields[name] = Field(name, kind, place < needed and not kind.item, parameter)
    if default := next(filter(None, args.kw_defaults), None):
        remedy = 'Give it where the field is read: field("name", default).'
        raise BadCode("a field after * has no default", default.lineno, remedy)
    return tuple(fields.values())


def plain_call(
    function: Any, fields: tuple[Field, ...], spellings: Callable[[str], dict[str, str]]
) -> Callable[..., bool]:
    """What calls an action's function if each parameter is plainly given, and says whether it did.

    That is nearly always, and takes a third of the time that `convert` does.
    """
    taken = [field for field in fields if field.parameter]
    if not callable(function) or len(taken) > 20 or any(field.type.item for field in taken):
        return lambda by, fields: False
    names: dict[str, Any] = {"function": function}
    for n, field in enumerate(taken):
        names[f"name{n}"] = field.name
        names[f"spelt{n}"] = field.type.kind == "entry" and spellings(field.type.of)
    exec(_plain_code(tuple(field.type.kind for field in taken)), names)
    return names["call"]  # type: ignore[no-any-return]


@cache
def _plain_code(kinds: tuple[str, ...]) -> CodeType:
    """No word of a player's goes into this source."""
    lines, values = ["def call(by, fields):"], ""
    for n, kind in enumerate(kinds):
        test, value = (part.replace("#", str(n)) for part in _PLAIN[kind])
        lines += [f" v{n} = fields.get(name{n})", f" if not ({test}): return False"]
        values += f", {value}"
    return compile("\n".join([*lines, f" function(by{values})", " return True"]), "", "exec")


def empty(kind: FieldType) -> Any:
    return Loose() if kind.key else []


def convert(name: str, value: Any, wanted: FieldType, respell: Respell) -> Any:
    """A field's value as its type has it, or else the action is illegal."""
    kind = wanted.kind
    if type(value) is str and len(value) < 200:
        if kind == "word":
            return value.lower()
        if kind == "entry":
            return respell(wanted.of, value)
        if kind == "text" or kind == "key":
            return value
    if type(value) is int and kind == "count" and 0 < value < 1 << 29:
        return value
    if wanted.item:
        if wanted.key and type(value) is dict:
            result = Loose()
            for key, item in value.items():
                if (known := convert(name, key, wanted.key, respell)) in result:
                    raise Illegal(f'"{name}" names {known} twice')
                result[known] = convert(f"{name}: {key}", item, wanted.item, respell)
            return result
        if not wanted.key and type(value) is list:
            return [*map(convert, repeat(name), value, repeat(wanted.item), repeat(respell))]
    elif kind == "number" or kind == "count":
        number = whole_number(value)
        if number is not None and (number > 0 or kind == "number"):
            return number
    elif value is not None and not isinstance(value, list | dict):
        word = value if type(value) is str else spelling(value)
        if len(word) > limits.TEXT_LENGTH:
            raise Illegal(f'"{name}" is longer than {limits.TEXT_LENGTH:,} characters')
        if kind == "entry":
            return respell(wanted.of, word)
        return word.lower() if kind == "word" else word
    raise Illegal(
        f'"{name}" must be {_WANTED.get(kind, "a single value")}, not {shown_field(value)}'
    )


def whole_number(value: Any) -> int | None:
    if type(value) is str:
        digits = value[1:] if value[:1] in ("-", "+") else value
        return int(value) if digits.isascii() and digits.isdigit() and len(digits) < 19 else None
    return value if type(value) is int and abs(value) <= limits.NUMBER_SIZE else None


def shown_field(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return "nothing" if value is None else f'"{spelling(value)[:80]}"'
