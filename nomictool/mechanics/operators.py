"""The operators that compiled code cannot leave to Python."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from nomictool.mechanics import limits
from nomictool.mechanics.limits import SHORT, Fault
from nomictool.mechanics.machine import Machine
from nomictool.mechanics.methods import update
from nomictool.mechanics.values import (
    LISTS,
    MAPPINGS,
    NUMBERS,
    SCALARS,
    Fixed,
    Frozen,
    Loose,
    Stored,
    wrong,
)

_FORMAT = re.compile(r"(.?[<>=^])?[-+ ]?0?[0-9]{0,2},?(\.[0-9]{1,2})?[dfs%]?")


def times(m: Machine, a: Any, b: Any, /) -> Any:
    if type(a) is int is type(b) and -limits.NUMBER_SIZE <= a * b <= limits.NUMBER_SIZE:
        return a * b
    for repeated, count in ((a, b), (b, a)):
        if type(repeated) not in NUMBERS and isinstance(count, int) and count > 0:
            if type(repeated) is str and len(repeated) * count > limits.TEXT_LENGTH:
                raise Fault(limits.TOO_WORDY)
            if type(repeated) in LISTS:
                m.charge(len(repeated) * count)
    return m.sized(a * b)


def modulo(m: Machine, a: Any, b: Any, /) -> Any:
    if type(a) not in NUMBERS:
        raise wrong("%", "a number", a)
    return a % b


def power(m: Machine, a: Any, b: Any, /) -> Any:
    if abs(a) > 1 and isinstance(a, int) and isinstance(b, int) and b > 64:
        raise Fault(limits.TOO_BIG)
    m.charge(20)
    if isinstance(result := a**b, complex):
        raise Fault("a negative number has no such root")
    return m.sized(result)


def shift(m: Machine, a: Any, b: Any, /) -> Any:
    return m.sized(a << min(b, 128))


def contains(m: Machine, item: Any, whole: Any, /) -> bool:
    if type(whole) in LISTS:
        if type(item) is not str or len(whole) >= SHORT or len(item) >= SHORT:
            m.charge(len(whole) * m.weight(item))
    elif type(whole) is str:
        m.charge(len(whole) * (4 + min(len(item), 100) if type(item) is str else 1) >> 5)
    return item in whole


def same(m: Machine, a: Any, b: Any, /) -> bool:
    """`is`, for which equal numbers and texts are the same wherever they came from."""
    return a is b or (type(a) is type(b) and type(a) in SCALARS and bool(a == b))


def add_to(m: Machine, old: Any, more: Any, /) -> Any:
    """`+=`, which changes a list in place."""
    if type(old) is list or type(old) is Stored:
        m.extend(old, m.each(more, 4))
        return old
    return m.sized(old + more)


def merge_into(m: Machine, old: Any, more: Any, /) -> Any:
    if type(old) is dict or type(old) is Loose:
        update(m, old, more)
        return old
    return m.sized(old | more)


def put_again(m: Machine, value: Any, holder: Any, key: Any, /) -> None:
    """The end of `a.b += c`. What was changed in place is not copied over itself."""
    if type(value) in SCALARS or value is not holder[key]:
        m.put(value, holder, key)


def text(m: Machine, value: Any, spec: str = "", /) -> str:
    """A value as `str` or an f-string shows it."""
    if (type(value) is int or type(value) is str) and not spec:
        return str(value)
    if spec and spec != "!r" and not _FORMAT.fullmatch(spec):
        raise Fault(f'the format "{spec[:20]}" is not supported')
    if type(value) not in SCALARS:
        if m.weight(value) > 8 * limits.TEXT_LENGTH:
            raise Fault(limits.TOO_WORDY)
        value = plain(value)
    result = repr(value) if spec == "!r" else format(value, spec)
    m.sized(result)
    return result


def plain(value: Any) -> Any:
    """A value that has been weighed, as lists and dicts."""
    if type(value) in SCALARS:
        return value
    if type(value) in LISTS:
        return [plain(item) for item in value]
    if type(value) in MAPPINGS:
        return {key: plain(item) for key, item in value.items()}
    raise Fault("a function cannot be shown")


def mapping(m: Machine, pairs: Any, /) -> Loose:
    return Loose([(m.key(key), value) for key, value in pairs])


def spread(m: Machine, value: Any, /) -> Any:
    """What follows `**`."""
    if type(value) not in MAPPINGS:
        raise wrong("**", "a mapping", value)
    m.charge(8 * len(value))
    return value


def metered(m: Machine, function: Callable[..., Any], cost: int, /) -> Callable[..., Any]:
    """A lambda that pays for each call, as a `def` does in its first lines."""

    def call(*args: Any, **keywords: Any) -> Any:
        m.steps -= cost
        m.depth += 1
        try:
            if m.steps < 0 or m.depth > limits.CALL_DEPTH:
                m.halt()
            return function(*args, **keywords)
        finally:
            m.depth -= 1

    return call


def constant(m: Machine, value: Any, level: int = 0, /) -> Any:
    """A top-level value or a default, which must not carry anything from action to action."""
    if type(value) in SCALARS or getattr(value, "top_level", False):
        return value
    if level > limits.VALUE_DEPTH:
        raise Fault(limits.TOO_NESTED)
    if type(value) in LISTS:
        return Fixed([constant(m, item, level + 1) for item in m.each(value, 16)])
    if type(value) in MAPPINGS:
        return Frozen({k: constant(m, v, level + 1) for k, v in m.each_item(value, 16)})
    raise Fault("a constant can hold only a function made by a top-level def")


class Target:
    """Stands for `a` in a target such as `a.b, c = ...`, so that the write is logged."""

    def __init__(self, m: Machine, holder: Any, /) -> None:
        m.charge(16)
        self._machine, self._holder = m, holder

    def __setitem__(self, key: Any, value: Any) -> None:
        self._machine.put(value, self._holder, key)


OPERATORS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(times, modulo, power, shift, contains, same, add_to, merge_into, put_again),
        *(text, mapping, spread, metered, constant, Target),
    )
}
