"""Changing a YAML file's data while every untouched line and every comment stays.

ruamel's round trip will not do: it drops the comment that follows a replaced or deleted item.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from typing import Any

from nomictool.files.yaml_read import Document, for_ruamel, spelling
from nomictool.files.yaml_write import as_read_back, dump
from nomictool.problems import BadInput

Edit = tuple[int, int, list[str]]  # lines from, to, and what takes their place


def revise(text: str, data: Any) -> str:
    """The text, changed as little as it takes to hold `data`."""
    document = Document(text, "")
    if _loosely(document.data) == _loosely(data):
        return text
    if dump(document.data) == text:
        return dump(data)
    from ruamel.yaml.error import YAMLError

    try:
        layout = _Layout(document.text)
    except YAMLError:  # ruamel.yaml refuses some valid YAML
        return "".join(re.findall(r"(?m)^#.*\n", document.text)) + dump(data)
    if _can_enter(layout.root, data):
        lines = list(layout.lines)
        edits = list(enumerate(layout.edits(layout.root, document.data, data)))
        for _, (start, end, new) in sorted(edits, key=lambda e: (*e[1][:2], e[0]), reverse=True):
            lines[start:end] = new
        if _holds(revised := "\n".join(lines), data):
            return revised
    # A layout that cannot be edited in place, such as one with aliases: the comments go on top.
    return "".join(f"{comment}\n" for comment in layout.comments.values()) + dump(data)


def _holds(text: str, data: Any) -> bool:
    try:
        return bool(_loosely(Document(text, "").data) == _loosely(data))
    except BadInput:
        return False


def _loosely(value: Any) -> Any:
    """Data without the differences that no reader of it sees, such as 7 against "7"."""
    value = as_read_back(value)
    if isinstance(value, dict):
        return {key: _loosely(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_loosely(item) for item in value]
    return value if value is None else spelling(value).rstrip("\n")


def _can_enter(node: Any, data: Any) -> bool:
    kind = {"mapping": dict, "sequence": list}.get(getattr(node, "id", ""))
    return bool(kind and isinstance(data, kind) and data and not node.flow_style)


class _Layout:
    def __init__(self, text: str) -> None:
        from ruamel.yaml import YAML

        self.lines = text.split("\n")
        self.root = YAML(typ="base", pure=True).compose(text := for_ruamel(text))
        bare = list(text)
        for leaf in _scalars(self.root):
            start, end = leaf.start_mark.index, leaf.end_mark.index
            if leaf.style in ("|", ">"):
                start = text.index("\n", start)
                end = start + len(text[start:end].rstrip())
            bare[start:end] = re.sub("[^\n]", "x", text[start:end])
        self.comments = {
            number: self.lines[number][line.index("#") :]
            for number, line in enumerate("".join(bare).split("\n"))
            if "#" in line
        }

    def edits(self, node: Any, old: Any, new: Any) -> Iterator[Edit]:
        if isinstance(new, dict):
            return self._mapping(node, old, new)
        return self._sequence(node, old, new)

    def _mapping(self, node: Any, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Edit]:
        column = node.value[0][0].start_mark.column
        ends = {}
        for key, value in node.value:
            name, start = key.value, key.start_mark.line
            ends[name] = self._end(value, start)
            if name not in new:
                yield self._replaced(start, ends[name], column, None)
            elif _loosely(old[name]) == _loosely(new[name]):
                continue
            elif _can_enter(value, new[name]):
                yield from self.edits(value, old[name], new[name])
            else:
                yield self._replaced(start, ends[name], column, {name: new[name]})
        after = min(ends.values())
        for name, value in new.items():
            if name in ends:
                after = ends[name]
            else:
                yield after, after, _indented({name: value}, column)

    def _sequence(self, node: Any, old: list[Any], new: list[Any]) -> Iterator[Edit]:
        starts = [self._dash(item) for item in node.value]
        ends = [self._end(item, start) for item, start in zip(node.value, starts, strict=True)]
        column = len(self.lines[starts[0]]) - len(self.lines[starts[0]].lstrip())
        before, after = ([repr(_loosely(item)) for item in items] for items in (old, new))
        for tag, a, b, c, d in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
            if tag == "equal":
                continue
            for i, j in zip(range(a, b), range(c, c + b - a), strict=True):
                if j < d and _can_enter(node.value[i], new[j]):
                    yield from self.edits(node.value[i], old[i], new[j])
                else:
                    yield self._replaced(starts[i], ends[i], column, [new[j]] if j < d else None)
            if added := new[c + b - a : d]:
                line = ends[b - 1] if b else starts[0]
                yield line, line, _indented(added, column)

    def _dash(self, item: Any) -> int:
        line: int = item.start_mark.line
        while line and not self.lines[line].lstrip().startswith("-"):
            line -= 1
        return line

    def _end(self, node: Any, start: int) -> int:
        """The line after a value's last, not counting blank lines and comments below it."""
        while node.id != "scalar" and not node.flow_style:
            node = node.value[-1][1] if node.id == "mapping" else node.value[-1]
        if node.id == "scalar" and not node.value and not node.style:
            return start + 1
        mark = node.end_mark
        end: int = mark.line + bool(self.lines[mark.line][: mark.column].strip())
        while end > start + 1 and not self.lines[end - 1].strip():
            end -= 1
        return max(end, start + 1)

    def _replaced(self, start: int, end: int, column: int, data: Any) -> Edit:
        comments = {n: self.comments[n] for n in range(start, end) if n in self.comments}
        lines = _indented(data, column) if data else []
        if lines:
            lines[0] = self.lines[start][:column] + lines[0][column:]
            if start in comments:
                lines[0] += f"  {comments.pop(start)}"
        return start, end, [" " * column + comment for comment in comments.values()] + lines


def _indented(data: Any, column: int) -> list[str]:
    return [" " * column + line if line else "" for line in dump(data).split("\n")[:-1]]


def _scalars(node: Any) -> Iterator[Any]:
    if node is None:
        return
    if node.id == "scalar":
        yield node
        return
    for child in node.value:
        for part in child if node.id == "mapping" else (child,):
            yield from _scalars(part)
