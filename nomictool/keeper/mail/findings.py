"""What a reading of mail found, and what later readings remember of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from nomictool.files.node import FORMAT, load_yaml
from nomictool.files.yaml_write import dump
from nomictool.history.folder import Folder
from nomictool.history.store import Edits, yaml_files
from nomictool.keeper.mail.letters import Letter
from nomictool.keeper.proposals.filing import Filed
from nomictool.problems import Problem
from nomictool.proposal.model import Proposal
from nomictool.referee.entry import JournalEntry
from nomictool.referee.verdict import Verdict
from nomictool.rulebook.stored import filled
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

_FOLDER = "mail"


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
                    **_proposal_json(filed.proposal),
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


def _proposal_json(proposal: Proposal) -> dict[str, object]:
    return {
        "id": proposal.id,
        "title": proposal.title,
        "author": proposal.author,
        "status": proposal.status,
        "submitted": proposal.submitted and format_time(proposal.submitted),
        "decided": proposal.decided and format_time(proposal.decided),
        "attributes": dict(proposal.attributes),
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


@dataclass
class Memory:
    """What readings settled. Each writes a file of its own, so that keepers' work merges."""

    senders: dict[str, str] = field(default_factory=dict)  # a digest of an address, and its player
    settled: set[str] = field(default_factory=set)  # whole messages, and MESSAGE#PART of others
    topics: dict[str, str] = field(default_factory=dict)  # a thread's first post, and its proposal

    @classmethod
    def of(cls, folder: Folder) -> Memory:
        memory = cls()
        for file in yaml_files(folder.root, _FOLDER):
            node = load_yaml(folder.root / file, file).only(
                "format", "senders", "settled", "topics"
            )
            memory.senders |= {key: name.text() for key, name in node["senders"].pairs()}
            memory.topics |= {key: name.text() for key, name in node["topics"].pairs()}
            memory.settled.update(node["settled"].texts())
        return memory

    def edits(self) -> Edits:
        data = filled(senders=self.senders, topics=self.topics, settled=sorted(self.settled))
        name = f"{_FOLDER}/{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.yaml"
        return {name: dump({"format": FORMAT, **data})} if data else {}
