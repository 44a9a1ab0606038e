"""The checks by name, and what they find."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from nomictool.problems import NOWHERE, Located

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
