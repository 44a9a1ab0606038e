"""How far long work has come, for whoever is listening. Nothing here prints."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Listener = Callable[[str, int, int], None]  # what is being done, how much of it, out of how much
Item = TypeVar("Item")

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tracked(items: Sequence[Item], label: str) -> Iterator[Item]:
    """The items, with a report after each hundredth, and a last one however the loop ends."""
    listener = _listener.get()
    return _reporting(items, label, listener) if listener else iter(items)


def _reporting(items: Sequence[Item], label: str, listener: Listener) -> Iterator[Item]:
    stride = len(items) // 100 + 1
    try:
        for start in range(0, len(items), stride):
            listener(label, start, len(items))
            yield from items[start : start + stride]
    finally:
        listener(label, len(items), len(items))
