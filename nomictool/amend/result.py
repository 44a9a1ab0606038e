"""What came of a proposal and of each step."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from nomictool.problems import Problem
from nomictool.rulebook.model import Happening, Ruleset


@dataclass(frozen=True)
class StepDone:
    number: int  # from 1
    verb: str
    summary: str
    refs: tuple[str, ...] = ()  # the rules and catalogue entries that it touched
    skipped: str | None = None  # the reason

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"refs": list(self.refs)}


@dataclass(frozen=True)
class Amended:
    ruleset: Ruleset
    steps: tuple[StepDone, ...] = ()
    happenings: tuple[Happening, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()
    consulted: Mapping[str, bool] = field(default_factory=dict)  # outcomes of other proposals
    ids: Mapping[int, str] = field(default_factory=dict)  # of new rules, by step number


class StepError(Exception):
    """Why a step cannot be applied."""

    def __init__(self, *detail: str, remedy: str) -> None:
        super().__init__(*detail)
        self.detail = tuple(filter(None, detail))
        self.remedy = remedy
        # Filled in by the run:
        self.ruleset = Ruleset()  # as the step met it
        self.about_rule = False  # whether it is the step's rule that cannot be found


class MissingError(StepError):
    """An address matches nothing. Of a quotation, `near` is it and the nearest text."""

    def __init__(self, *detail: str, remedy: str, near: tuple[str, str] | None = None) -> None:
        super().__init__(*detail, remedy=remedy)
        self.near = near


class AmbiguousError(StepError):
    """An address matches more than once."""


def or_void(remedy: str) -> str:
    return f"{remedy}, or mark the step void with a reason."


def quoted(text: str, most: int = 60) -> str:
    """The text on one line in quotation marks, without its middle if it is long."""
    line = " ".join(text.split())
    if len(line) > most:
        head, tail = line[: most * 3 // 5].rsplit(" ", 1)[0], line[-most // 3 :].split(" ", 1)[-1]
        line = f"{head} ... {tail}"
    return f'"{line}"'
