"""Rolls and picks: read from an entry, or made for a new one."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import Any

from nomictool.files.yaml_read import spelling
from nomictool.mechanics.fields import shown_field, whole_number
from nomictool.mechanics.limits import Fault, Illegal
from nomictool.problems import did_you_mean


class RecordedChance:
    """The results that an entry gives, in order."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._given = fields
        self.rolls: list[int] = []  # those used so far
        self.picks: list[Any] = []

    def roll(self, sides: int) -> int:
        given, place = self._list("rolls"), len(self.rolls)
        result = whole_number(given[place]) if place < len(given) else self.new_roll(sides)
        if result is None or not 1 <= result <= sides:
            raise Illegal(
                f"roll {place + 1} is {shown_field(given[place])}, which a d{sides} cannot give"
            )
        self.rolls.append(result)
        return result

    def pick(self, options: Mapping[Any, int]) -> Any:
        given, place = self._list("picks"), len(self.picks)
        if place >= len(given):
            result = self.new_pick(available(options))
        elif type(result := given[place]) is not str or not options.get(result, 0) > 0:
            result = _respelt(result, available(options), place + 1)
        self.picks.append(result)
        return result

    def finish(self) -> None:
        if "rolls" not in self._given and self._given.get("picks") == self.picks:
            return
        for name, used in (("rolls", self.rolls), ("picks", self.picks)):
            if name in self._given and (given := len(self._list(name))) > len(used):
                raise Illegal(f"too many {name}: {given} given, and the rules call for {len(used)}")

    def new_roll(self, sides: int) -> int:
        raise Illegal(f"roll {len(self.rolls) + 1}, of a d{sides}, is missing")

    def new_pick(self, options: dict[Any, int]) -> Any:
        raise Illegal(f"pick {len(self.picks) + 1} is missing")

    def _list(self, name: str) -> list[Any]:
        given = self._given.get(name)
        if given is not None and type(given) is not list:
            raise Illegal(f'"{name}" must be a list, not {shown_field(given)}')
        return given or []


class RandomChance(RecordedChance):
    """Makes the rolls and picks that the entry lacks, from the system's random source."""

    def __init__(self, fields: Mapping[str, Any], source: random.Random | None = None) -> None:
        super().__init__(fields)
        self._random = source or random.SystemRandom()

    def new_roll(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def new_pick(self, options: dict[Any, int]) -> Any:
        place = self._random.randrange(sum(options.values()))
        for option, count in options.items():
            if (place := place - count) < 0:
                return option
        raise AssertionError("the counts add up to more than the place")


class LenientChance(RecordedChance):
    """For a trial: the entry's results where they are possible, and otherwise any."""

    def roll(self, sides: int) -> int:
        try:
            return super().roll(sides)
        except Illegal:
            self.rolls.append(1)
            return 1

    def pick(self, options: Mapping[Any, int]) -> Any:
        given, place = self._list("picks"), len(self.picks)
        wanted = given[place] if place < len(given) else None
        possible = type(wanted) is str and options.get(wanted, 0) > 0
        self.picks.append(wanted if possible else next(iter(available(options))))
        return self.picks[-1]

    def finish(self) -> None:
        pass


def available(options: Mapping[Any, int]) -> dict[Any, int]:
    if any(type(count) is not int for count in options.values()):
        raise Fault("pick() needs a whole number as the count of each option")
    if not (left := {option: count for option, count in options.items() if count > 0}):
        raise Fault("pick() was given nothing to pick from")
    return left


def _respelt(given: Any, options: dict[Any, int], number: int) -> Any:
    typed = spelling(given)
    exact = [option for option in options if str(option) == typed]
    close = exact or [option for option in options if str(option).casefold() == typed.casefold()]
    if len(close) == 1:
        return close[0]
    hint = did_you_mean(typed, [str(option) for option in options][:200])
    message = f"pick {number} is {shown_field(given)}, which is not among the possible results"
    raise Illegal(f"{message}. {hint}" if hint else message)
