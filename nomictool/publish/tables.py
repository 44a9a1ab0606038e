"""The game's state as tables of text: those that the game declares, then all the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nomictool.files.node import Node
from nomictool.publish.layout import (
    Board,
    Keys,
    Rows,
    children,
    find,
    is_name,
    read_layout,
    value_at,
)
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.words import capitalised

State = Mapping[str, Any]
_MOST_COLUMNS = 12  # beyond which a record's fields are listed in one cell


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    board: bool = False  # then the first column holds the rows' labels


def state_tables(state: State, report: Node | None, ruleset: Ruleset) -> list[Table]:
    """Every value is in some table, or else the last table says that it is left out, and why."""
    layout = read_layout(report)
    omitted = {path: [at for at, _ in find(state, path)] for path in layout.omit}
    state = _without(state, (at for found in omitted.values() for at in found))
    order = {entry.name: place for place, entry in enumerate(ruleset.catalogue)}
    state = _in_order(state, order)
    shown: list[Keys] = []
    left_out: dict[str, list[str]] = {}
    for path, why in layout.omit.items():
        if omitted[path]:
            left_out.setdefault(why, []).append(_last_name(path))
    tables = [
        _board(t, state, shown) if isinstance(t, Board) else _rows(t, state, shown, left_out)
        for t in layout.tables
    ]
    for table in _by_shape(_without(state, shown)):
        declared = layout.tables and table.title in [t.title for t in tables]
        tables.append(replace(table, title=f"{table.title} (more)") if declared else table)
    rows = tuple((why, ", ".join(dict.fromkeys(paths))) for why, paths in left_out.items())
    tables.append(Table("Left out", ("Why", "State"), rows))
    return [table for table in tables if table.rows]


def _last_name(path: Keys) -> str:
    return next((key for key in reversed(path) if key != "*" and not is_name(key)), path[-1])


def state_changes(before: State, after: State, report: Node | None, title: str) -> Table:
    """Each value that differs, apart from those that the report omits."""
    omit = read_layout(report).omit
    old, new = (
        _without(state, (at for path in omit for at, _ in find(state, path)))
        for state in (before, after)
    )
    return Table(title, ("What", "Change"), tuple(_differences(old, new, ())))


def records_table(title: str, records: Sequence[State]) -> Table:
    """A row for each record, and a column for each key that some record has a value for."""
    columns = tuple({key: None for row in records for key in row if not _empty(row[key])})
    rows = tuple(tuple(cell(row.get(key)).strip() for key in columns) for row in records)
    return Table(title, columns, rows)


def cell(value: Any) -> str:
    """Any value as one line of text."""
    if type(value) in (str, int):
        return str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        parts = [_keyed(key, item) for key, item in value.items() if not _empty(item)]
        return ("; " if any(map(children, value.values())) else ", ").join(parts)
    if isinstance(value, list | tuple):
        return ", ".join(f"({cell(item)})" if children(item) else cell(item) for item in value)
    return "" if value is None else str(value)


def _keyed(key: str, value: Any) -> str:
    return f"{key} ({cell(value)})" if isinstance(value, Mapping) else f"{key}: {cell(value)}"


def _empty(value: Any) -> bool:
    return value is None or (not value and isinstance(value, Mapping | list | tuple))


def _hollow(value: Any) -> bool:
    return _empty(value) or (isinstance(value, Mapping) and all(map(_empty, value.values())))


def _in_order(value: Any, order: Mapping[str, int]) -> Any:
    """Holdings of catalogue entries are listed in the catalogue's order."""
    if not isinstance(value, dict):
        return value
    keys = sorted(value, key=order.__getitem__) if value.keys() <= order.keys() else value
    return {key: _in_order(value[key], order) for key in keys}


def _without(state: State, paths: Iterable[Keys]) -> Any:
    """The state less some values, and less the containers that this leaves empty."""
    gone = set(paths)
    holders = {path[:-1] for path in gone}
    above = {path[:length] for path in holders for length in range(len(path) + 1)}

    def rest(value: Any, at: Keys) -> Any:
        if not (within := children(value)):
            return value
        kept = {}
        for key, item in within.items():
            path = (*at, key)
            if path not in gone and not (path in above and _hollow(item := rest(item, path))):
                kept[key] = item
        return kept

    return rest(state, ())


def _rows(table: Rows, state: State, shown: list[Keys], left_out: dict[str, list[str]]) -> Table:
    def value(path: Keys, names: Mapping[str, str]) -> tuple[Keys, Any]:
        if len(path) == 1 and path[0] in names:
            return (), names[path[0]]
        keys = tuple(map(names.get, path, path))
        return keys, value_at(state, keys)

    def holds(found: Any, wanted: str) -> bool:
        if isinstance(found, bool) or found is None:
            return wanted.lower() in (("true", "yes") if found else ("false", "no", ""))
        return cell(found) == wanted

    rows, named = [], [(place, name) for place, name in enumerate(table.rows) if is_name(name)]
    for at, _ in find(state, table.rows):
        names = {name: at[place] for place, name in named}
        tests = [(*value(path, names), wanted) for path, wanted in table.where.items()]
        if all(holds(found, wanted) for _, found, wanted in tests):
            cells = [value(path, names) for path in table.columns.values()]
            rows.append(tuple(cell(found) for _, found in cells))
            shown += [keys for keys, _ in cells if keys] + [keys for keys, _, _ in tests if keys]
            for path in table.omit:
                keys, found = value(path, names)
                if not _empty(found):
                    shown.append(keys)
                    left_out.setdefault(f'Not in "{table.title}"', []).append(path[-1])
    used = [n for n, _ in enumerate(table.columns) if any(row[n] for row in rows)]
    columns = tuple(title for n, title in enumerate(table.columns) if n in used)
    kept = tuple(tuple(row[n] for n in used) for row in rows if any(row))
    return Table(table.title, columns, kept)


def _board(table: Board, state: State, shown: list[Keys]) -> Table:
    squares = next((children(found) for _, found in find(state, table.board)), {})

    def square(across: str, down: str) -> str:
        key = table.square.replace("<across>", across).replace("<down>", down)
        shown.append((*table.board, key))
        found = squares.get(key)
        if isinstance(found, Mapping) and all(isinstance(item, str) for item in found.values()):
            return cell(list(found.values()))
        return cell(found)

    rows = tuple((down, *(square(across, down) for across in table.across)) for down in table.down)
    return Table(table.title, ("", *table.across), rows, board=True)


def _by_shape(state: State) -> Iterator[Table]:
    loose = []
    for key, value in state.items():
        if _records(value):
            yield from _record_tables((key,), [((k,), v) for k, v in children(value).items()])
        elif isinstance(value, Mapping):
            rows = tuple((name, cell(item)) for name, item in value.items())
            yield Table(_heading(key), ("Name", "Value"), rows)
        elif not _empty(value):
            loose.append((key, cell(value)))
    yield Table("Other values", ("Name", "Value"), tuple(loose))


def _records(value: Any) -> bool:
    held = children(value).values()
    return bool(held) and all(isinstance(item, Mapping) for item in held)


def _record_tables(path: Keys, records: Sequence[tuple[Keys, State]]) -> Iterator[Table]:
    """A row for each record. A field that holds named records gets a table of its own."""
    fields: dict[str, list[tuple[Keys, Any]]] = {}
    for keys, record in records:
        for name, value in record.items():
            if not _empty(value):
                fields.setdefault(name, []).append((keys, value))
    nested = [
        name
        for name, values in fields.items()
        if all(isinstance(value, Mapping) and _records(value) for _, value in values)
    ]
    own = [name for name in fields if name not in nested]
    if len(own) > _MOST_COLUMNS:
        rows = tuple((*keys, cell({n: record.get(n) for n in own})) for keys, record in records)
        yield Table(_heading(": ".join(path)), (*map(_heading, path[:-1]), "Name", "Value"), rows)
    elif own or not nested:
        rows = tuple((*keys, *(cell(record.get(name)) for name in own)) for keys, record in records)
        columns = (*map(_heading, path[:-1]), "Name", *map(_heading, own))
        yield Table(_heading(": ".join(path)), columns, rows)
    for name in nested:
        inner = [((*keys, k), v) for keys, value in fields[name] for k, v in value.items()]
        yield from _record_tables((*path, name), inner)


def _heading(key: str) -> str:
    return capitalised(key).replace("_", " ")


def _differences(old: Any, new: Any, at: Keys) -> Iterator[tuple[str, str]]:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from _differences(old.get(key), new.get(key), (*at, key))
    elif cell(old) != cell(new):
        yield " / ".join(at), f"{cell(old) or 'none'} → {cell(new) or 'none'}"
