"""Checks what a program or the command line gives to `Game`, and puts it as the jobs take it."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from pathlib import Path

from nomictool import times
from nomictool.problems import BadInput, Problem, did_you_mean

File = str | os.PathLike[str]
Time = str | datetime
Assumed = Mapping[str, str | bool] | Iterable[tuple[str, str | bool]]

# Characters with which a name could move a terminal's cursor or reorder its line.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_OUTCOMES = dict.fromkeys(("adopted", "passed", "true"), True) | dict.fromkeys(
    ("rejected", "failed", "false"), False
)


def require(holds: object, message: str, remedy: str = "") -> None:
    if not holds:
        raise BadInput(Problem(message, remedy=remedy))


def escaped_controls(text: str) -> str:
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def time(given: Time | None) -> datetime | None:
    if given is None:
        return None
    try:
        return times.parse_time(given.isoformat() if isinstance(given, datetime) else given)
    except ValueError as error:
        raise BadInput(Problem(str(error), remedy=times.REMEDY)) from None


def choice(given: str, choices: Collection[str], what: str) -> str:
    hint = did_you_mean(given, choices) or f"Write one of: {', '.join(choices)}."
    require(given.lower() in choices, f'"{given}" is not {what}', hint)
    return given.lower()


def reason(given: str, *, needed: bool = True) -> str:
    from nomictool.files.text import clean

    words = escaped_controls(" ".join(clean(given).split()))
    require(words or not needed, "give a reason", "It goes on the record.")
    return words


def outcomes(assumed: Assumed | None) -> dict[str, bool]:
    from nomictool.history.proposals import proposal_id

    found: dict[str, bool] = {}
    for name, word in assumed.items() if isinstance(assumed, Mapping) else assumed or ():
        holds, remedy = _OUTCOMES.get(str(word).lower()), "Write it as p7=adopted or p7=rejected."
        require(name and holds is not None, f"{word!r} is not an outcome", remedy)
        if found.setdefault(proposal_id(name.lower()), bool(holds)) != holds:
            raise BadInput(Problem(f"{name} cannot be both adopted and rejected"))
    return found
