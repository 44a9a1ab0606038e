"""Functions that run on a named event or by the clock."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from nomictool.mechanics import limits
from nomictool.mechanics.limits import Fault
from nomictool.mechanics.values import wrong
from nomictool.times import parse_time

_LAST_SECOND = 253_402_300_799  # of the year 9999


class Hook(NamedTuple):
    """Hooks sort in the order in which they run."""

    order: int
    name: str
    rule: str
    start: int = 0  # of a hook on the clock, in seconds since 1970
    period: int = 0

    @property
    def function(self) -> str:
        return f"{self.rule}:{self.name}"

    def due(self, earliest: int) -> int | None:
        """When it next runs, at `earliest` or later."""
        if earliest <= self.start:
            return self.start
        if not self.period:
            return None
        time = earliest + (self.start - earliest) % self.period
        return time if time <= _LAST_SECOND else None


class Hooks:
    def __init__(self) -> None:
        self.events: dict[str, list[Hook]] = {}
        self.clock: list[Hook] = []
        self.unusable: dict[str, Fault] = {}  # events with a hook in code that cannot be used
        self.stopped_clock: Fault | None = None
        self.choosers: dict[str, str] = {}  # functions, by "field" or "action.field"

    def decorators(self) -> dict[str, Callable[..., None]]:
        return {"@on": self.on, "@at": self.at, "@every": self.every, "@choices": self.choices}

    def choices(self, rule: str, name: str, /, field: Any) -> None:
        if type(field) is not str:
            raise wrong("@choices", "the name of a field", field)
        if other := self.choosers.get(field):
            raise Fault(f'rule {other.rpartition(":")[0]} also gives the choices of "{field}"')
        self.choosers[field] = f"{rule}:{name}"

    def on(self, rule: str, name: str, /, event: Any, order: Any = 0) -> None:
        if type(event) is not str:
            raise wrong("@on", "the name of an event", event)
        self.events.setdefault(event, []).append(Hook(_whole(order), name, rule))

    def at(self, rule: str, name: str, /, time: Any, order: Any = 0) -> None:
        self.clock.append(Hook(_whole(order), name, rule, _seconds(time)))

    def every(self, rule: str, name: str, /, period: Any, start: Any, order: Any = 0) -> None:
        if _whole(period) < limits.SHORTEST_PERIOD:
            raise Fault("a period is at least an HOUR")
        self.clock.append(Hook(_whole(order), name, rule, _seconds(start), period))

    def lost(self, code: str, fault: Fault) -> None:
        """The hooks in this code cannot be declared, and must not be skipped in silence."""
        for event in re.findall(r"""@ *on\( *["']([^"'\n]+)""", code):
            self.unusable[event] = fault
        if re.search(r"@ *(at|every)\(", code):
            self.stopped_clock = fault

    def close(self) -> None:
        for hooks in (*self.events.values(), self.clock):
            hooks.sort()


def _whole(value: Any) -> int:
    if type(value) is not int:
        raise wrong("an order or a period", "a whole number", value)
    return value


def _seconds(time: Any) -> int:
    seconds = int(parse_time(time).timestamp()) if type(time) is str else time
    if type(seconds) is not int or not 0 <= seconds <= _LAST_SECOND:
        raise Fault('a time is written as "2005-06-01T00:00:00Z", and is in 1970 or later')
    return seconds
