"""The meter and the undo log: every cost and every write of mechanics passes through here."""

from __future__ import annotations

from typing import Any

from nomictool.mechanics import limits
from nomictool.mechanics.limits import SHORT, Fault
from nomictool.mechanics.values import (
    LISTS,
    MAPPINGS,
    SCALARS,
    Fixed,
    Frozen,
    Loose,
    Stored,
    type_name,
    wrong,
)

ABSENT = object()  # in the undo log: the key was not there
WHOLE = object()  # in place of a key: the log holds all that the container held
TAIL = object()  # in place of a key: the log holds the list's former length

AS_THEY_ARE = frozenset({str, bool, type(None)})  # when stored
_CHANGEABLE = frozenset({dict, Loose, list, Stored})


class Machine:
    __slots__ = ("begun", "depth", "levels", "steps", "undo")

    def __init__(self) -> None:
        self.steps = limits.STEPS  # that are left
        self.depth = 0
        self.undo: list[tuple[Any, Any, Any]] = []
        self.begun = 0  # how long the log was when the action at hand began
        # How deep each stored mapping lies, by id. Only `copy` makes them, so none is stale.
        self.levels: dict[int, int] = {}

    # The meter

    def charge(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Fault(limits.TOO_LONG)

    def halt(self) -> None:
        raise Fault(limits.TOO_LONG if self.steps < 0 else limits.TOO_DEEP)

    def sized(self, value: Any) -> Any:
        """A value that was just made, paid for and within the limits."""
        kind = type(value)
        if kind is str:
            if len(value) < SHORT:
                return value
            if len(value) > limits.TEXT_LENGTH:
                raise Fault(limits.TOO_WORDY)
            self.charge(len(value) >> 2)
        elif kind is int or kind is float:
            if not abs(value) <= limits.NUMBER_SIZE:
                raise Fault(limits.TOO_BIG)
        elif kind in LISTS:
            self.charge(len(value))
        elif kind in MAPPINGS:
            self.charge(4 * len(value))
            return Loose(value)
        return value

    def weight(self, value: Any, level: int = 0) -> int:
        """What comparing or printing the value may cost. Finding out costs as much."""
        kind = type(value)
        if kind in MAPPINGS:
            value = [*value, *value.values()]
        elif kind not in LISTS:
            return 1 + (len(value) >> 4) if kind is str else 1
        if level > limits.VALUE_DEPTH:
            raise Fault(limits.TOO_NESTED)
        own, inner = 8 + 3 * len(value), 0
        self.charge(own)
        for item in value:
            if type(item) is str:
                inner += len(item) >> 4
            elif type(item) not in SCALARS:
                own += self.weight(item, level + 1)
        self.charge(inner)
        return own + inner

    def weighed(self, value: Any) -> Any:
        if type(value) not in SCALARS:
            self.weight(value)
        return value

    def each(self, value: Any, cost: int = 1) -> list[Any]:
        """The items to loop over, as they stand now, paid for in advance."""
        try:
            left = self.steps = self.steps - len(value) * cost
        except TypeError:
            raise wrong("a loop", "a list, a mapping or text", value) from None
        if left < 0:
            raise Fault(limits.TOO_LONG)
        return [*value]

    def each_item(self, value: Any, cost: int) -> list[Any]:
        """For a loop that unpacks `items()` at once, so that the pairs need no wrapping."""
        if type(value) not in MAPPINGS:
            raise wrong("items()", "a mapping", value)
        self.steps -= len(value) * cost
        if self.steps < 0:
            raise Fault(limits.TOO_LONG)
        return [*value.items()]

    # Copies

    def copy(self, value: Any, level: int) -> Any:
        """The value as it is stored, `level` deep."""
        kind = type(value)
        if kind in SCALARS:
            return value if kind in AS_THEY_ARE else self.sized(value)
        if level > limits.VALUE_DEPTH:
            raise Fault(limits.TOO_NESTED)
        if kind in MAPPINGS:
            if value:
                self.charge(16 + 6 * len(value))
            mapping = {}
            for key, item in value.items():
                if type(key) is not str:
                    raise wrong("a stored mapping", "text as keys", key)
                if type(item) is not str and not (type(item) is int and 0 <= item < 1 << 29):
                    item = self.copy(item, level + 1)
                mapping[key] = item
            self.levels[id(mapping)] = level
            return mapping
        if kind not in LISTS:
            raise Fault("a function cannot be stored")
        self.charge(16 + 6 * len(value))
        items = Stored()
        items.level = level
        for item in value:
            if type(item) is not str and not (type(item) is int and abs(item) < 1 << 29):
                item = self.copy(item, level + 1)
            items.append(item)
        return items

    def inside(self, holder: Any, value: Any) -> Any:
        """The value as `holder` stores it."""
        kind = type(holder)
        level = self.levels[id(holder)] if kind is dict else holder.level if kind is Stored else 0
        return self.copy(value, level + 1)

    # Writes

    def put(self, value: Any, holder: Any, key: Any) -> None:
        if (plain := type(holder) is dict) or type(holder) is Loose:
            if type(key) is not str:
                if plain:
                    raise wrong("a stored mapping", "text as keys", key)
                self.key(key)
            kind = type(value)
            if not ((kind is int and 0 <= value < 1 << 29) or kind in AS_THEY_ARE):
                value = self.copy(value, self.levels[id(holder)] + 1 if plain else 1)
            self.undo.append((holder, key, holder.get(key, ABSENT)))
        elif type(key) is slice:
            self.rewrite(holder)
            value = self.inside(holder, self.each(value))[:]
        else:
            value = self.inside(self.changing(holder), value)
            self.undo.append((holder, key, holder[key]))
        holder[key] = value

    def delete(self, holder: Any, key: Any) -> None:
        self.rewrite(holder)
        del holder[key]

    def extend(self, holder: Any, items: list[Any]) -> None:
        items = [v if type(v) is str else self.inside(holder, v) for v in items]
        self.undo.append((self.changing(holder), TAIL, len(holder)))
        holder.extend(items)

    def rewrite(self, holder: Any) -> None:
        """Before a change that moves items, remember them all, as their order is state too."""
        if type(holder) not in _CHANGEABLE or len(holder) >= SHORT:
            self.charge(len(self.changing(holder)))
        self.undo.append((holder, WHOLE, holder.copy()))

    def changing(self, holder: Any) -> Any:
        kind = type(holder)
        if kind is Fixed or kind is Frozen:
            raise Fault(f"this {type_name(holder)[2:]} is read-only; change a copy() of it")
        if kind not in LISTS and kind not in MAPPINGS:
            raise Fault(f"{type_name(holder)} has no parts to change")
        return holder

    def key(self, key: Any) -> Any:
        if type(key) is not str and type(key) is not int:
            raise wrong("a mapping", "text or whole numbers as keys", key)
        return key

    def roll_back(self, mark: int | None = None) -> None:
        """Undo every write since the log was `mark` long, or else those of the action at hand."""
        mark = self.begun if mark is None else mark
        while len(self.undo) > mark:
            holder, key, old = self.undo.pop()
            if key is TAIL:
                del holder[old:]
            elif key is WHOLE:
                holder.clear()
                (holder.extend if isinstance(holder, list) else holder.update)(old)
            elif old is ABSENT:
                del holder[key]
            else:
                holder[key] = old
