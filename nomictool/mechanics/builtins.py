"""Python's built-in functions, as mechanics have them. Each gives a list, never an iterator."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from nomictool.mechanics.limits import SHORT, Fault
from nomictool.mechanics.machine import ABSENT, Machine
from nomictool.mechanics.methods import ordered
from nomictool.mechanics.operators import mapping, text
from nomictool.mechanics.values import MAPPINGS, NUMBERS, Fixed, Loose, wrong


def _all(m: Machine, some: Any, /) -> bool:
    return all(m.each(some))


def _any(m: Machine, some: Any, /) -> bool:
    return any(m.each(some))


def _dict(m: Machine, some: Any = (), /, **more: Any) -> Loose:
    result = mapping(m, m.each_item(some, 8) if type(some) in MAPPINGS else m.each(some, 8))
    result.update(more)
    return result


def _enumerate(m: Machine, some: Any, /, start: Any = 0) -> list[Any]:
    return [*map(Fixed, enumerate(m.each(some, 10), start))]


def _int(m: Machine, value: Any = 0, /) -> Any:
    if type(value) is str and len(value) > 40:
        raise Fault("int() needs a text of at most 40 characters")
    return number if -1 << 29 < (number := int(value)) < 1 << 29 else m.sized(number)


def _list(m: Machine, some: Any = (), /) -> list[Any]:
    return m.each(some)


def _extreme(choose: Callable[..., Any]) -> Callable[..., Any]:
    def call(m: Machine, /, *args: Any, key: Any = None, default: Any = ABSENT) -> Any:
        if len(args) == 2 and key is None and type(args[0]) is int:
            return choose(args)
        found = m.each(args[0] if len(args) == 1 else args)
        if not found:
            if default is ABSENT:
                raise Fault(f"{choose.__name__}() was given nothing to choose from")
            return default
        marks = found if key is None else [*map(key, m.each(found, 8))]
        m.weight(marks)
        return found[choose(range(len(found)), key=marks.__getitem__)]

    return call


def _range(m: Machine, /, *args: Any) -> list[Any]:
    if len(args) == 1 and type(count := args[0]) is int and 0 <= count < SHORT:
        return m.each(range(count), 2)
    return m.each(range(*map(m.sized, args)), 2)


def _reversed(m: Machine, some: Any, /) -> list[Any]:
    return m.each(some)[::-1]


def _round(m: Machine, number: Any, digits: Any = None, /) -> Any:
    if digits is not None and abs(digits) > 20:
        raise Fault("round() keeps at most 20 digits")
    m.charge(20)
    return m.sized(round(number, digits))


def _str(m: Machine, value: Any = "", /) -> str:
    return str(value) if type(value) is int else text(m, value)


def _sum(m: Machine, some: Any, /, start: Any = 0) -> Any:
    if type(start) not in NUMBERS:
        raise wrong("sum()", "a number to start from", start)
    for number in m.each(some, 2):
        start += number  # Python's own sum adds floats differently from 3.12 on
    return m.sized(start) if start else start


def _zip(m: Machine, /, *lists: Any) -> list[Any]:
    return [*map(Fixed, zip(*(m.each(some, 6) for some in lists), strict=False))]


# Safe as they are.
NATIVE: dict[str, Any] = {
    "abs": abs,
    "bool": lambda value=False, /: bool(value),
    "len": len,
    "MINUTE": 60,
    "HOUR": 3600,
    "DAY": 86400,
}

BUILTINS: dict[str, Callable[..., Any]] = {
    "all": _all,
    "any": _any,
    "dict": _dict,
    "enumerate": _enumerate,
    "int": _int,
    "list": _list,
    "max": _extreme(max),
    "min": _extreme(min),
    "range": _range,
    "reversed": _reversed,
    "round": _round,
    "sorted": ordered,
    "str": _str,
    "sum": _sum,
    "zip": _zip,
}

# These are compiled where they stand, so that a message is worked out only when needed.
MESSAGES = ("require", "cannot_judge", "say")
# What mechanics know of the game: see catalogue.py and world.py.
READING = ("catalogue", "parse", "lines")
WORLD = ("roll", "pick", "field", "now", "proposal", "emit", "perform", "holding")
GIVEN = frozenset({*NATIVE, *BUILTINS, *MESSAGES, *READING, *WORLD, "state"})
