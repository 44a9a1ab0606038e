"""What became of each stretch of a proposal. Nothing may be left over, or counted twice."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from nomictool.problems import Place
from nomictool.proposal.model import Condition, Note, Step, StepReading, Unread
from nomictool.proposal.stored import step_data
from nomictool.reader.source import Post

Role = Literal["step", "text", "header", "comment", "note", "unread"]


@dataclass
class Account:
    file: str
    source: Post
    pieces: list[tuple[Role, str]] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    reached: int = 0

    def claim(self, role: Role, end: int) -> int:
        """Gives a role to all from the end of the last piece up to `end`."""
        assert end >= self.reached, "words were read twice"
        if words := self.source.text[self.reached : end].strip():
            self.pieces.append((role, words))
        self.reached = end
        return end

    def reach(self, at: int) -> None:
        """Moves on to where the next piece starts."""
        assert at >= self.reached, "words were read twice"
        assert not self.source.text[self.reached : at].strip(), "words were passed over"
        self.reached = at

    def add(self, steps: list[Step], at: int, conditions: tuple[Condition, ...] = ()) -> None:
        origin = Place(self.file, self.source.line(at))
        self.steps += [replace(conditioned(step, conditions), origin=origin) for step in steps]

    def warn(self, at: int, warning: str) -> None:
        self.warnings.append(f"line {self.source.line(at)}: {warning}")

    def changes_rules(self) -> bool:
        return not all(isinstance(step, Note) for step in self.steps)


def conditioned(step: Step, conditions: tuple[Condition, ...]) -> Step:
    return replace(step, conditions=tuple(dict.fromkeys((*conditions, *step.conditions))))


def unread(text: str, why: str, readings: tuple[StepReading, ...] = ()) -> Unread:
    why = f"{why[0].upper()}{why[1:].removesuffix('.')}."
    return Unread(text=tidy(text), why=why, readings=readings)


def tidy(text: str) -> str:
    """A sentence on one line, unless it holds paragraphs, a list or a quotation."""
    lines = text.strip().splitlines()
    if any(line.strip()[:2] in ("", "* ", "- ", "• ", "> ", "1.") for line in lines[1:]):
        return "\n".join(line.rstrip() for line in lines)
    return " ".join(text.split())


def excerpt(text: str, *, last: bool = False) -> str:
    """The first few words of a text, or the last, in quotation marks."""
    words = text.split()
    if len(words) > 9:
        words = ["...", *words[-8:]] if last else [*words[:8], "..."]
    return f'"{" ".join(words)[:200]}"'


def in_brief(steps: tuple[Step, ...]) -> str:
    """Steps on one line, as their file has them."""

    def words(value: object) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{key} {words(each)}" for key, each in value.items())
        return ", ".join(map(words, value)) if isinstance(value, list) else excerpt(str(value))

    return "; ".join(words(step_data(step)) for step in steps[:6])
