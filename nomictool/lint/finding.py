"""The checks by name, the texts that they read, and what they find there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nomictool.problems import NOWHERE, Located
from nomictool.proposal import model
from nomictool.rulebook.model import Ruleset

CHECKS = (
    "misspelling",
    "repeated-word",
    "repeated-alternative",
    "clashing-verbs",
    "unclosed-block",
    "misnumbered-list",
    "undefined-term",
    "abandoned-term",
    "missing-rule",
    "stale-mechanics",
    "broken-mechanics",
    "unplayable",
    "idle-silence",
    "unread-sentence",
    "failing-step",
    "repaired-step",
)
MASK = "\x00"
_NO_PROSE = re.compile(
    r"""\[\[(?:(?!\[\[|\]\]).)*+\]\]          # a comment, or a wiki link
      | (?m:^(?=[^\n]*[|\\/][^\n]*[|\\/])(?![^\n]*[A-Za-z]{4})[^\n]++)  # a line of a drawing
      | ```.*?``` | `[^`\n]+`
      | <[^<>\s][^<>\n]*> | &\#?\w+; | \]\([^()\s]*\)
      | \b(?:https?://|www\.)[^\s<>")\]]+ | (?<![\w.+-])[\w.+-]++@[\w.-]+
    """,
    re.VERBOSE | re.DOTALL,
)
_AROUND = 35  # characters of an excerpt on each side of what was found


@dataclass(frozen=True)
class LintFinding:
    check: str
    where: str  # a rule's or a catalogue entry's ref, a section, or a proposal's step
    message: str
    excerpt: str = ""
    origin: Located = field(default=NOWHERE, compare=False, repr=False)

    def as_json(self) -> dict[str, Any]:
        return {
            "check": self.check,
            "where": self.where,
            "message": self.message,
            "excerpt": self.excerpt,
            "file": self.origin.file,
            "line": self.origin.line,
        }


@dataclass(frozen=True)
class Linted:
    findings: tuple[LintFinding, ...] = ()
    silenced: tuple[tuple[LintFinding, str], ...] = ()  # each with the keeper's reason

    def as_json(self) -> dict[str, Any]:
        return {
            "findings": [finding.as_json() for finding in self.findings],
            "silenced": [{**finding.as_json(), "why": why} for finding, why in self.silenced],
        }


@dataclass(frozen=True)
class LintedText:
    where: str
    text: str
    book: str | None = None
    origin: Located = NOWHERE
    is_name: bool = False  # a title or a name, which defines its words

    @cached_property
    def prose(self) -> str:
        """The text with a mask over comments, code, tags and addresses. Positions stay."""
        return _NO_PROSE.sub(lambda found: MASK * len(found[0]), self.text)

    def finding(self, check: str, message: str, start: int, end: int) -> LintFinding:
        first, last = max(start - _AROUND, 0), end + _AROUND
        words = self.text[first:last].split()
        if first and len(words) > 1 and not self.text[first - 1].isspace():
            words[0] = "..."
        if last < len(self.text) and len(words) > 1:
            words[-1] = "..."
        return LintFinding(check, self.where, message, " ".join(words), self.origin)


def ruleset_passages(ruleset: Ruleset) -> Iterator[LintedText]:
    for book in ruleset.books:
        yield from _titled(book.id, book.title, book.text, book.id)
        for section in book.sections:
            where = f"{book.id}, section {section.id or section.title}"
            yield from _titled(where, section.title, section.text, book.id)
            for rule in section.rules:
                ref = f"{book.id}/{rule.id}"
                yield from _titled(ref, rule.title, rule.text, book.id, rule.origin)
    for entry in ruleset.catalogue:
        for name in (entry.kind, entry.name, *entry.properties):
            yield LintedText(entry.ref, name, None, entry.origin, is_name=True)
        for text in entry.properties.values():
            yield LintedText(entry.ref, text, None, entry.origin)


def step_passages(where: str, step: model.Step) -> Iterator[LintedText]:
    """The words that a step would put into the ruleset."""
    if isinstance(step, model.Enact | model.Retitle):
        yield LintedText(where, step.title, None, step.origin, is_name=True)
    if isinstance(step, model.Enact | model.Reenact | model.Replace | model.Insert):
        yield LintedText(where, step.text or "", None, step.origin)
    if isinstance(step, model.Create | model.ChangeEntry):
        for name in (step.at.kind, step.at.name, *step.properties):
            yield LintedText(where, name or "", None, step.origin, is_name=True)
        for text in step.properties.values():
            yield LintedText(where, text or "", None, step.origin)


def _titled(
    where: str, title: str, text: str, book: str, origin: Located = NOWHERE
) -> Iterator[LintedText]:
    if title:
        yield LintedText(where, title, book, origin, is_name=True)
    if text:
        yield LintedText(where, text, book, origin)
