"""The tables that a game declares in its report file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from nomictool.files.node import Node
from nomictool.problems import did_you_mean

Keys = tuple[str, ...]
_NAME = re.compile(r"<[^<>]+>")


class Rows(NamedTuple):
    title: str
    rows: Keys
    columns: Mapping[str, Keys]  # a name alone, as ("<player>",), or a path from the state's top
    where: Mapping[Keys, str]
    omit: tuple[Keys, ...]  # what does not matter in these rows


class Board(NamedTuple):
    title: str
    board: Keys
    across: Keys
    down: Keys
    square: str  # a square's key, from <across> and <down>


class Layout(NamedTuple):
    tables: tuple[Rows | Board, ...]
    omit: Mapping[Keys, str]  # path, reason


def read_layout(report: Node | None) -> Layout:
    if report is None:
        return Layout((), {})
    report.only("format", "tables", "omit", "matches", "faces")
    tables = tuple(_board(t) if "board" in t else _rows(t) for t in report["tables"].items())
    reasons = report["omit"].pairs()
    omit = {read_path(path.text(), path): why for why, paths in reasons for path in paths.items()}
    return Layout(tables, omit)


def is_name(key: str) -> bool:
    return bool(_NAME.fullmatch(key))


def children(value: Any) -> Mapping[str, Any]:
    """What a container holds, with a list's items keyed from 1."""
    if type(value) is dict:
        return value
    if isinstance(value, list | tuple):
        return {str(number): item for number, item in enumerate(value, 1)}
    return value if isinstance(value, Mapping) else {}


def value_at(value: Any, path: Keys) -> Any:
    """None where the path leads nowhere."""
    for key in path:
        value = (value if type(value) is dict else children(value)).get(key)
    return value


def find(value: Any, path: Keys) -> list[tuple[Keys, Any]]:
    """Each value that a path matches, with its keys. `*` and `<name>` match any key."""
    found: list[tuple[Keys, Any]] = [((), value)]
    for step in path:
        if step == "*" or is_name(step):
            found = [((*at, k), v) for at, each in found for k, v in children(each).items()]
        else:
            found = [
                ((*at, step), inner[step]) for at, v in found if step in (inner := children(v))
            ]
    return found


def read_path(text: str, node: Node) -> Keys:
    keys = tuple(key.strip() for key in text.split("."))
    if not all(keys):
        raise node.bad(f'"{text}" is not a path', "Join keys with dots, as in players.<player>.")
    return keys[1:] if keys[0] == "state" and keys[1:] else keys


def _rows(node: Node) -> Rows:
    node.only("title", "rows", "columns", "where", "omit")
    rows = read_path(node["rows"].text(), node["rows"])
    names = [key for key in rows if is_name(key)]
    if "*" in rows or len(set(names)) < len(names):
        remedy = "Write it as in matches.<match>.seats.<player>."
        raise node["rows"].bad("each key that varies needs a name of its own", remedy)

    def column(text: str, at: Node) -> Keys:
        if text == ".":
            return rows
        keys = read_path(text, at)
        for key in keys:
            if key == "*" or (is_name(key) and key not in names):
                remedy = did_you_mean(key, names) or 'Use only the names that "rows" gives.'
                raise at.bad(f'"{key}" is not a name in {".".join(rows)}', remedy)
        return keys if text in names or text.startswith("state.") else (*rows, *keys)

    columns = {title: column(path.text(), path) for title, path in node["columns"].pairs()}
    if not columns:
        raise node.bad('a table needs "columns"', 'Give it "Heading: path" lines.')
    where = {column(path, value): value.text() for path, value in node["where"].pairs()}
    omit = tuple(column(path.text(), path) for path in node["omit"].items())
    return Rows(node["title"].text(), rows, columns, where, omit)


def _board(node: Node) -> Board:
    node.only("title", "board", "across", "down", "square")
    board = read_path(node["board"].text(), node["board"])
    if any(key == "*" or is_name(key) for key in board):
        raise node["board"].bad("a board stands at one path", "Write every key out.")
    across, down = node["across"].texts(), node["down"].texts()
    if not (across and down):
        raise node.bad('a board needs "across" and "down"', "Write them as [A, B] and [1, 2].")
    square = node["square"].text("<across><down>")
    if "<across>" not in square or "<down>" not in square:
        raise node["square"].bad('"square" needs <across> and <down>', "As in <across>-<down>.")
    return Board(node["title"].text(), board, across, down, square)
