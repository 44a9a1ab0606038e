"""How two states differ, and paths into a state."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, NamedTuple


class Change(NamedTuple):
    """None stands for a value that is not there."""

    path: tuple[str, ...]
    before: Any
    after: Any

    def __str__(self) -> str:
        return f"{'.'.join(self.path)}: {shown(self.before)} → {shown(self.after)}"

    def as_json(self) -> dict[str, Any]:
        return {"path": list(self.path), "before": self.before, "after": self.after}


def changes(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from changes(before.get(key), after.get(key), (*path, key))
    elif before != after or isinstance(before, bool) != isinstance(after, bool):
        if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
            for place, pair in enumerate(zip(before, after, strict=True)):
                yield from changes(*pair, (*path, str(place)))
        else:
            yield Change(path, before, after)


def shown(value: Any) -> str:
    return "nothing" if value is None else json.dumps(value, ensure_ascii=False)
