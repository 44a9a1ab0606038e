"""YAML as plain data, losing nothing that was typed.

Keys are strings. A bare scalar is a number or a boolean only if writing it back gives the same
characters, so `7.10`, `010` and `no` stay text. yaml-rs reads the files on which that makes no
difference; ruamel.yaml, a hundred times slower, reads the rest and finds lines.
"""

from __future__ import annotations

import re
import warnings
from functools import cached_property
from typing import Any

import yaml_rs

from nomictool.problems import BadInput, Place, Problem

DEPTH_LIMIT = 60
ALIAS_LIMIT = 100_000  # values that aliases may add to one file

KeyPath = tuple[str | int, ...]

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"(?:0|-?[1-9][0-9]{0,17})|-?[0-9]{1,17}\.[0-9]{1,17}")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Bare scalars that yaml-rs would respell, by the type that it gives them.
# Each pattern takes only the first character, and so is tried at few places.
_BARE = r"[%s](?<=[\s\[{,:](?=%s[ \t]*+(?:[,\]}#\n]|:[\s,\[\]{}])).)"
_ODD_NUMBER = r"(?!(?:0|-?[1-9][0-9]{0,17})\b)[-+]?(?:0[xobXOB]\w++|_*+[0-9][0-9_]*+)"
_RESPELT = {
    int: re.compile(_BARE % ("-+_0-9", _ODD_NUMBER)),
    bool: re.compile(_BARE % ("TtFf", "(?!true|false)(?i:true|false)")),
    type(None): re.compile(_BARE % ("Nn", "(?!null)(?i:null)")),
}
# yaml-rs gives a newline to an empty block that ends the file.
_EMPTY_BLOCK = re.compile(r"(?:^|\s)[|>][-+0-9]{0,2}(?:$|\s++#)")
# Anchors, tags, complex keys, further documents and deep nesting, which crashes yaml-rs.
_UNUSUAL = ("\r", r"\n(?:[ \t]*+(?:[-?:][ \t]++){12}|[ \t-]{200}|---|\.\.\.|%)", r"<<[ \t]*:")
_MARKED = re.compile(r"(?:&|!(?<!=!)|\?(?<=\s\?))(?:[ \t]*[\[{,\n]|[ \t]+[-:?])")  # read backwards


class Document:
    """One YAML text: its data, and the line of any value in it."""

    def __init__(self, text: str, file: str, first_line: int = 1) -> None:
        self.text = text if text.endswith("\n") else text + "\n"
        self.file = file
        self.first_line = first_line
        try:
            self.data = read_quickly(self.text)
        except ValueError:
            self.data, self._lines = read_exactly(self.text, file, first_line)

    def line(self, path: KeyPath) -> int:
        """The line of the value at `path`, or of the nearest value around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, self.first_line)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        # ruamel.yaml refuses a few things that yaml-rs has read.
        try:
            return read_exactly(for_ruamel(self.text), self.file, self.first_line)[1]
        except BadInput:
            return {}


def for_ruamel(text: str) -> str:
    """The same lines, without the tabs and the spaces on blank lines that ruamel.yaml refuses."""
    return re.sub(r"(?m)^ +$", "", text.replace("\t", " "))


def scalar(text: str) -> object:
    """What a bare scalar means."""
    if text in _WORDS:
        return _WORDS[text]
    if _NUMBER.fullmatch(text):
        number = float(text) if "." in text else int(text)
        if repr(number) == text:
            return number
    return text


def spelling(value: object) -> str:
    """A scalar as it was typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_quickly(text: str) -> Any:
    """The data, or ValueError where only `read_exactly` can be trusted with this text."""
    padded = "\n" + text
    unusual = any(re.search(sign, padded) for sign in _UNUSUAL) or _MARKED.search(padded[::-1])
    if unusual or _EMPTY_BLOCK.search(text.rstrip().rpartition("\n")[2]):
        raise ValueError("unusual YAML")
    data, kinds = _loaded(text)
    # An odd spelling may lie within a text, as True does in code. Then spoiling it changes no type.
    spoilt = whole = padded + "\n"
    for kind, odd in _RESPELT.items():
        spoilt = odd.sub(r"\g<0>z", spoilt) if kind in kinds else spoilt
    if spoilt != whole and _loaded(spoilt)[1] != kinds:
        raise ValueError("unusual scalar")
    return data


def _loaded(text: str) -> tuple[Any, list[type]]:
    kinds: list[type] = []
    return _checked(yaml_rs.loads(text, parse_datetime=False), 0, kinds), kinds


def _checked(value: Any, depth: int, kinds: list[type]) -> Any:
    """The value with text for keys. The types in it are added to `kinds`."""
    kind = type(value)
    kinds.append(kind)
    if kind is float or depth > DEPTH_LIMIT or (depth == DEPTH_LIMIT and kind in (list, dict)):
        raise ValueError("unusual YAML")
    if kind is list:
        return [v if type(v) is str else _checked(v, depth + 1, kinds) for v in value]
    if kind is not dict:
        return value
    result = {
        key if type(key) is str else _key(_checked(key, depth, kinds)): item
        if type(item) is str
        else _checked(item, depth + 1, kinds)
        for key, item in value.items()
    }
    if len(result) != len(value):
        raise ValueError("duplicate key")
    return result


def _key(key: object) -> str:
    if type(key) is not int:
        raise ValueError("unusual key")
    return str(key)


def read_exactly(text: str, file: str, first_line: int = 1) -> tuple[Any, dict[KeyPath, int]]:
    """The data and the line of each value. A block of text is at its first line of content."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    builder = _Builder(file, first_line)
    try:
        with warnings.catch_warnings(action="ignore"):
            data = builder.document(iter(YAML(typ="base", pure=True).parse(text)))
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        raise BadInput(_syntax_problem(error, text, file, first_line)) from None
    return data, builder.lines


def _syntax_problem(error: Exception, text: str, file: str, first_line: int) -> Problem:
    mark = getattr(error, "problem_mark", None)
    opened = getattr(error, "context_mark", None)
    cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
    context = getattr(error, "context", None) or ""
    # An unclosed bracket or quote is noticed far below the line to mend.
    if opened and re.search("flow|quoted|simple key", context):
        mark, cause = opened, f"{cause}, {context}"
    index = mark.line if mark else 0
    shown = "".join(text.split("\n")[index : index + 1])
    remedy = 'Check the indentation and brackets, and quote text that holds ": " or " #".'
    if "\t" in shown:
        remedy = "Use spaces, not tabs."
    if re.search(r"^(<<<<<<<|>>>>>>>) ", text, re.MULTILINE):
        remedy = (
            "Finish the git merge: the file holds conflict markers.\n"
            "If two clones each filed or applied a proposal, run: nomictool reconcile\n"
            "That renumbers this clone's proposals with their votes, and applies them again."
        )
    place = Place(file, index + first_line)
    return Problem.at(place, f"not valid YAML: {cause}", shown.strip()[:200], remedy=remedy)


class _Builder:
    """Turns parser events into data, within the limits on depth and aliases."""

    def __init__(self, file: str, first_line: int) -> None:
        self.file, self.first_line = file, first_line
        self.lines: dict[KeyPath, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = self.aliased = 0

    def document(self, events: Any) -> Any:
        data = None
        for event in events:
            if type(event).__name__ == "DocumentStartEvent":
                if data is not None and getattr(next(events), "value", None) != "":
                    raise self._bad(event, "holds a second YAML document", 'Remove the "---".')
                if data is None:
                    data = self._value(next(events), events, ())
        return data

    def _value(self, event: Any, events: Any, path: KeyPath) -> Any:
        kind, before = type(event).__name__, self.values
        self.values += 1
        if len(path) > DEPTH_LIMIT:
            raise self._bad(event, f"is nested more than {DEPTH_LIMIT} deep", "Flatten it.")
        line = event.start_mark.line + self.first_line
        if kind == "AliasEvent":
            self.lines.setdefault(path, line)
            return self._alias(event, len(path))
        if event.tag and not str(event.tag).endswith("2002:str"):
            raise self._bad(event, f'has the YAML tag "{event.tag}"', "Put the text in quotes.")
        value: Any
        if kind == "ScalarEvent":
            self._check_characters(event)
            if event.style in ("|", ">"):
                self.lines[path] = line + 1
            value = event.value if event.style or event.tag else scalar(event.value)
        elif kind == "SequenceStartEvent":
            value = []
            while type(item := next(events)).__name__ != "SequenceEndEvent":
                value.append(self._value(item, events, (*path, len(value))))
        else:
            value = self._mapping(events, path)
        self.lines.setdefault(path, line)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _mapping(self, events: Any, path: KeyPath) -> dict[str, Any]:
        result: dict[str, Any] = {}
        while type(event := next(events)).__name__ != "MappingEndEvent":
            if type(event).__name__ != "ScalarEvent":
                raise self._bad(event, "a key is not plain text", 'Quote text that opens with "{".')
            self._check_characters(event)
            key = event.value
            if key in result:
                raise self._bad(event, f'the key "{key}" appears twice', "Keep one of them.")
            if key == "<<" and not event.style:
                raise self._bad(event, 'YAML 1.2 has no merge key "<<"', "Write the keys out.")
            self.lines[(*path, key)] = event.start_mark.line + self.first_line
            result[key] = self._value(next(events), events, (*path, key))
        return result

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            remedy = 'Put text that opens with "*" in quotes.'
            raise self._bad(event, f'the alias "*{event.anchor}" has no anchor', remedy)
        value, size = self.anchors[event.anchor]
        self.values += size
        self.aliased += size
        if self.aliased > ALIAS_LIMIT or depth + _depth(value) > DEPTH_LIMIT:
            message = f"aliases add over {ALIAS_LIMIT:,} values, or nest over {DEPTH_LIMIT} deep"
            raise self._bad(event, message, "Write the values out.")
        return value

    def _check_characters(self, event: Any) -> None:
        if not _SURROGATE.search(event.value):
            return
        try:  # JSON writes a rare character as a pair of escapes
            event.value = event.value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise self._bad(event, "an escape is not a character", "Type it as it is.") from None

    def _bad(self, event: Any, message: str, remedy: str) -> BadInput:
        place = Place(self.file, event.start_mark.line + self.first_line)
        return BadInput(Problem.at(place, message, remedy=remedy))


def _depth(value: Any) -> int:
    if not isinstance(value, list | dict):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
