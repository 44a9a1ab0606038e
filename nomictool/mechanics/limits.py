"""How far mechanics may go, and the two ways in which a run of them stops."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from nomictool.problems import NOWHERE, Place

STEPS = 2_000_000  # for one action, hook or effect; a step is about one word of code
SAY_STEPS = STEPS // 4  # apart from those, for all that it says
CLOCK_STEPS = 50 * STEPS  # for all the hooks on the clock between two entries
TICK_STEPS = 1000  # the least that one run of such a hook counts
CALL_DEPTH = 250
VALUE_DEPTH = 40
TEXT_LENGTH = 20_000
NUMBER_SIZE = 10**18
CODE_LENGTH = 50_000
CODE_DEPTH = 80
SHORTEST_PERIOD = 3600
SHORT = 32  # work on a text or list this short is covered by the steps of the call itself

TOO_LONG = f"the code takes more than {STEPS:,} steps"
TOO_BUSY = f"the clock takes more than {CLOCK_STEPS:,} steps between two entries"
TOO_DEEP = f"calls are nested more than {CALL_DEPTH} deep"
TOO_NESTED = f"a value is nested more than {VALUE_DEPTH} deep"
TOO_BIG = "a number is larger than 10^18"
TOO_WORDY = f"a text is longer than {TEXT_LENGTH:,} characters"


class Illegal(Exception):
    """A verdict on the player. With no rule, the action's own is cited."""

    def __init__(self, message: str, rule: str | None = None, line: int = 0) -> None:
        self.message, self.rule = message, rule
        self.site = (rule, line) if line else None  # of the `require` that failed


class Fault(Exception):
    """The mechanics cannot go on. This says nothing about the player."""

    def __init__(self, message: str, rule: str | None = None, place: Place = NOWHERE) -> None:
        self.message, self.rule, self.place = message, rule, place


class CannotJudge(Fault):
    """Sound mechanics have met something that they do not cover."""


class Undefined(Fault):
    """A name that no rule in force defines."""


class BadCode(Exception):
    """Code outside the language. The line counts from the code's first."""

    def __init__(self, message: str, line: int, remedy: str = "") -> None:
        self.message, self.line, self.remedy = message, line, remedy


def failing(fault: Fault) -> Callable[..., NoReturn]:
    """What stands in for a function that cannot be used."""

    def fail(*_: object) -> NoReturn:
        raise fault.with_traceback(None)

    return fail
