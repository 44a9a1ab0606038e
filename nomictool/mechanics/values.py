"""The values that mechanics handle. None but the scalars can be hashed."""

from __future__ import annotations

from sys import intern
from types import MappingProxyType
from typing import Any

from nomictool.mechanics.limits import Fault


class Fixed(list[Any]):
    """A list that cannot change: a tuple, a constant, a list from the prose."""

    __slots__ = ()


class Stored(list[Any]):
    """A list inside another container, which knows how deep it lies."""

    __slots__ = ("level",)
    level: int


class Loose(dict[Any, Any]):
    """A mapping that is stored nowhere, and so may have numbers as keys."""

    __slots__ = ()


# A stored mapping is a plain dict, which Python reads fastest.
Frozen = MappingProxyType

SCALARS = frozenset({str, int, bool, float, type(None)})
TEXT = frozenset({str})
NUMBERS = frozenset({int, bool, float})
LISTS = frozenset({list, Stored, Fixed})
MAPPINGS = frozenset({dict, Loose, Frozen})


def frozen(value: Any) -> Any:
    """Data from outside the sandbox, read-only."""
    if type(value) in SCALARS:
        return intern(value) if type(value) is str else value  # and so compared fastest
    if isinstance(value, list | tuple):
        return Fixed(map(frozen, value))
    return Frozen({frozen(key): frozen(item) for key, item in value.items()})


def exported(value: Any) -> Any:
    """A stored value as plain JSON data."""
    if type(value) is dict:
        return {k: v if type(v) in SCALARS else exported(v) for k, v in value.items()}
    if isinstance(value, list):
        return [v if type(v) in SCALARS else exported(v) for v in value]
    return value


def type_name(value: object) -> str:
    """What a message calls a value."""
    kind = type(value)
    if value is None or kind is bool:
        return str(value)
    if kind in SCALARS:
        return "text" if kind is str else "a number"
    return "a list" if kind in LISTS else "a mapping" if kind in MAPPINGS else "a function"


def wrong(name: str, wanted: str, value: object) -> Fault:
    return Fault(f"{name} needs {wanted}, not {type_name(value)}")
