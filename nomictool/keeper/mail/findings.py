"""What a reading of mail found."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nomictool.keeper.mail import docket
from nomictool.keeper.mail.letters import Letter
from nomictool.keeper.proposals.filing import Filed
from nomictool.problems import Problem
from nomictool.referee.entry import JournalEntry
from nomictool.referee.verdict import Verdict
from nomictool.times import format_time

IGNORE = "ignore"
# What each kind of question takes for an answer, beside IGNORE.
ANSWERS = {
    "sender": "NAME",
    "time": "TIME",
    "words": '"WORDS"',
    "proposal": "yes",
    "unread": IGNORE,
}


class Entered(NamedTuple):
    letter: Letter
    line: int
    text: str
    entry: JournalEntry


class Question(NamedTuple):
    letter: Letter
    line: int
    text: str
    message: str
    id: str
    kind: str

    def as_json(self) -> dict[str, Any]:
        place = {"source": self.letter.source, "file": self.letter.file, "line": self.line}
        return {
            "id": self.id,
            "kind": self.kind,
            **place,
            "text": self.text,
            "message": self.message,
        }


@dataclass
class Findings:
    messages: int
    proposals: list[tuple[Letter, Filed]] = field(default_factory=list)
    entries: list[Entered] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)  # on the entries
    questions: list[Question] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    commit: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "messages": self.messages,
            "proposals": [
                {
                    **docket.as_json(filed.proposal),
                    "source": letter.source,
                    "warnings": list(filed.proposal.warnings),
                    "problems": [problem.as_json() for problem in filed.unread],
                }
                for letter, filed in self.proposals
            ],
            "entries": list(map(_entry_json, self.entries, self.verdicts)),
            "questions": [question.as_json() for question in self.questions],
            "warnings": [warning.as_json() for warning in self.warnings],
            "commit": self.commit,
        }


def _entry_json(entered: Entered, verdict: Verdict) -> dict[str, Any]:
    entry = verdict.entry
    head = {"at": format_time(entry.at), "by": entry.by, "do": entry.do}
    judged = {"kind": verdict.kind, "rule": verdict.rule, "message": verdict.message}
    about = {
        "id": entry.id,
        "source": entered.letter.source,
        "text": entered.text,
        "verdict": judged,
    }
    return {**head, **entry.fields, **{k: v for k, v in about.items() if k not in entry.fields}}
