"""The methods of text, lists and mappings. Each pays for its work and logs its writes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from nomictool.mechanics import limits
from nomictool.mechanics.limits import SHORT, Fault
from nomictool.mechanics.machine import TAIL, Machine
from nomictool.mechanics.values import LISTS, MAPPINGS, TEXT, Fixed, Loose, Stored, type_name, wrong


def _mapping(name: str, value: Any) -> Any:
    if type(value) not in MAPPINGS:
        raise wrong(f"{name}()", "a mapping", value)
    return value


def _list(name: str, value: Any) -> Any:
    if type(value) not in LISTS:
        raise wrong(f"{name}()", "a list", value)
    return value


def _text(name: str, value: Any) -> str:
    if type(value) is not str:
        raise wrong(f"{name}()", "text", value)
    return value


def keys(m: Machine, whole: Any, /) -> list[Any]:
    return m.each(_mapping("keys", whole))


def values(m: Machine, whole: Any, /) -> list[Any]:
    return m.each((whole if type(whole) is dict else _mapping("values", whole)).values())


def items(m: Machine, whole: Any, /) -> list[Any]:
    return [*map(Fixed, m.each_item(whole, 10))]


def pop(m: Machine, whole: Any, /, *args: Any) -> Any:
    if type(whole) is not dict or not args or args[0] in whole:
        m.rewrite(whole)
    return whole.pop(*args)


def setdefault(m: Machine, whole: Any, key: Any, default: Any = None, /) -> Any:
    if key not in (whole if type(whole) in MAPPINGS else _mapping("setdefault", whole)):
        m.put(default, whole, key)
    return whole[key]


def update(m: Machine, whole: Any, other: Any = (), /, **more: Any) -> None:
    _mapping("update", whole)
    pairs = m.each_item(other, 12) if type(other) in MAPPINGS else m.each(other, 12)
    for key, value in (*pairs, *more.items()):
        m.put(value, whole, key)


def clear(m: Machine, whole: Any, /) -> None:
    m.rewrite(whole)
    whole.clear()


def copy(m: Machine, whole: Any, /) -> Any:
    if type(whole) in MAPPINGS:
        return Loose(m.each_item(whole, 4))
    return m.each(_list("copy", whole))


def append(m: Machine, whole: Any, item: Any, /) -> None:
    if type(whole) is not Stored and type(whole) is not list:
        m.changing(_list("append", whole))
    item = item if type(item) is str else m.inside(whole, item)
    m.undo.append((whole, TAIL, len(whole)))
    whole.append(item)


def extend(m: Machine, whole: Any, more: Any, /) -> None:
    m.extend(_list("extend", whole), m.each(more, 4))


def insert(m: Machine, whole: Any, place: Any, item: Any, /) -> None:
    item = m.inside(_list("insert", whole), item)
    m.rewrite(whole)
    whole.insert(place, item)


def remove(m: Machine, whole: Any, item: Any, /) -> None:
    m.delete(whole, index(m, _list("remove", whole), item))


def index(m: Machine, whole: Any, item: Any, /, *span: Any) -> Any:
    _search(m, "index", whole, item)
    try:
        return whole.index(item, *span)
    except ValueError:
        shown = f'"{item[:60]}"' if type(item) is str else type_name(item)
        raise Fault(f"{shown} was looked for in {type_name(whole)} that lacks it") from None


def count(m: Machine, whole: Any, item: Any, /) -> Any:
    _search(m, "count", whole, item)
    return whole.count(item)


def _search(m: Machine, name: str, whole: Any, item: Any) -> None:
    if type(item) is str and type(whole) in LISTS and len(whole) < SHORT > len(item):
        return
    m.charge(len(whole if type(whole) is str else _list(name, whole)) * m.weight(item))


def ordered(m: Machine, some: Any, /, *, key: Any = None, reverse: Any = False) -> list[Any]:
    found = m.each(some, 4)
    marks = found if key is None else [key(item) for item in m.each(found, 8)]
    m.charge(m.weight(marks) * len(marks).bit_length() >> 1)
    order = sorted(range(len(found)), key=marks.__getitem__, reverse=bool(reverse))
    return [found[place] for place in order]


def sort(m: Machine, whole: Any, /, *, key: Any = None, reverse: Any = False) -> None:
    result = ordered(m, _list("sort", whole), key=key, reverse=reverse)
    m.rewrite(whole)
    whole[:] = result


def reverse(m: Machine, whole: Any, /) -> None:
    m.rewrite(_list("reverse", whole))
    whole.reverse()


def join(m: Machine, glue: Any, parts: Any, /) -> Any:
    texts = m.each(parts, 6)
    if not TEXT.issuperset(map(type, texts)):
        raise wrong("join()", "text", next(part for part in texts if type(part) is not str))
    if sum(map(len, texts)) + len(_text("join", glue)) * (len(texts) - 1) > limits.TEXT_LENGTH:
        raise Fault(limits.TOO_WORDY)
    return m.sized(glue.join(texts))


def replace(m: Machine, whole: Any, old: Any, new: Any, most: Any = -1, /) -> Any:
    if type(whole) is str is type(new) and len(whole) < SHORT > len(new):
        return m.sized(whole.replace(old, new, most))
    found = count(m, _text("replace", whole), old)
    found = found if most < 0 else min(found, most)
    if len(whole) + found * (len(_text("replace", new)) - len(old)) > limits.TEXT_LENGTH:
        raise Fault(limits.TOO_WORDY)
    return m.sized(whole.replace(old, new, most))


def _of_text(name: str) -> Callable[..., Any]:
    method = getattr(str, name)

    def metered(m: Machine, whole: Any, /, *args: Any) -> Any:
        if not args and type(whole) is str and len(whole) < SHORT:
            return method(whole)
        size = len(_text(name, whole))
        m.charge(size + (4 + size) * sum(map(m.weight, args)))
        result = method(whole, *[tuple(a) if type(a) in LISTS else a for a in args])
        return m.sized(Fixed(result) if type(result) is tuple else result)

    metered.__qualname__ = name
    return metered


_OF_TEXT = ("lower", "upper", "strip", "split", "splitlines", "startswith", "endswith")

# `get` is not here: only mappings have it, and it is safe as Python has it.
METHODS: dict[str, Callable[..., Any]] = {
    **{
        method.__name__: method
        for method in (
            *(keys, values, items, pop, setdefault, update, clear, copy, append, extend),
            *(insert, remove, index, count, sort, reverse, join, replace),
        )
    },
    **{name: _of_text(name) for name in (*_OF_TEXT, "partition", "isdigit")},
}
