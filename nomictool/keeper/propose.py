"""Taking a proposal in, from English or from YAML."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nomictool.files.node import FORMAT, parse_yaml
from nomictool.files.text import read_text
from nomictool.files.yaml_edit import revise
from nomictool.files.yaml_write import dump
from nomictool.history.folder import Folder
from nomictool.history.proposals import is_proposal_id, proposal_id, proposal_number
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.model import Note, Proposal, Unread
from nomictool.proposal.stored import proposal_data, read_proposal, step_data
from nomictool.reader import read_english


@dataclass(frozen=True)
class Proposed:
    proposal: Proposal
    file: str

    @property
    def unread(self) -> list[Problem]:
        remedy = f"Write its step in {self.file}, or mark the step void with a reason."
        return [
            Problem.at(
                step.origin, f"step {n} was not understood", step.text, step.why, remedy=remedy
            )
            for n, step in enumerate(self.proposal.steps, 1)
            if isinstance(step, Unread) and not step.void
        ]

    @property
    def notes(self) -> list[str]:
        return [step.text for step in self.proposal.steps if isinstance(step, Note)]

    def as_json(self) -> dict[str, Any]:
        return {
            "proposal": self.proposal.id,
            "file": self.file,
            "steps": [step_data(step) for step in self.proposal.steps],
            "notes": self.notes,
            "warnings": list(self.proposal.warnings),
            "problems": [problem.as_json() for problem in self.unread],
        }


def propose(folder: Folder, path: Path, *, replacing: bool = False) -> Proposed:
    """Write and commit the proposal's file, even if a sentence was not understood."""
    text = read_text(path)
    is_yaml = path.suffix.lower() in (".yaml", ".yml")
    node = parse_yaml(text, str(path)) if is_yaml else None
    proposal = read_proposal(node) if node else read_english(text, str(path))
    name = proposal_id(proposal.id) or _next_id(folder)
    if not is_proposal_id(name):
        remedy = "Use letters, digits, dots and dashes, as in p7."
        raise BadInput(Problem(f'"{name}" cannot name a proposal', str(path), remedy=remedy))
    file = folder.proposals.file(name)
    if name in folder.proposals and not replacing:
        remedy = "Use --replace if this is a new revision of it."
        raise Refusal(Problem(f"there is already a proposal {name}", file, remedy=remedy))
    if folder.uncommitted(file):
        raise Refusal(Problem("has uncommitted changes", file, remedy="Commit or undo them first."))
    proposal = replace(proposal, id=name)
    if node:
        stored = revise(text, {"format": FORMAT, **node.value, "id": name})
    else:
        stored = dump({"format": FORMAT, **proposal_data(proposal)})
    folder.commit({file: stored}, f"Propose {name}: {proposal.title}".removesuffix(": "))
    return Proposed(proposal, file)


def _next_id(folder: Folder) -> str:
    numbers = [folder.settings.highest_proposal, *map(proposal_number, folder.proposals)]
    return f"p{max(numbers) + 1}"
