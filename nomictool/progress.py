"""A progress bar for long work, where the command line has asked for one."""

from __future__ import annotations

from collections.abc import Iterable
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

wanted = ContextVar("wanted", default=False)


def tracked(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    if not wanted.get():
        return items
    from tqdm import tqdm

    return tqdm(items, label, total, leave=False, delay=1, bar_format="{l_bar}{bar}| {remaining}")
