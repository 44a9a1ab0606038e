"""Mending one step of a proposal, on the record."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nomictool.amend.result import MissingError, counted
from nomictool.amend.run import rehearse
from nomictool.files.node import parse_yaml
from nomictool.files.text import read_text
from nomictool.files.yaml_edit import revise
from nomictool.history.folder import Folder
from nomictool.keeper.enact import Outcomes
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.addresses import requoted
from nomictool.proposal.model import Proposal
from nomictool.proposal.stored import read_proposal, step_data


@dataclass(frozen=True)
class Mended:
    proposal: str
    step: int
    file: str
    summary: str


def void_step(folder: Folder, name: str, number: int, why: str) -> Mended:
    proposal = _with_step(folder, name, number)
    step = proposal.steps[number - 1]
    if step.void is not None:
        message = f"step {number} is already void"
        raise Refusal(
            Problem.at(step.origin, message, step.void, remedy="Edit the file to undo that.")
        )
    text, data = _read(folder, proposal)
    data["steps"][number - 1] = {**data["steps"][number - 1], "void": why}
    _commit(folder, proposal, revise(text, data), f"Void step {number} of {proposal.id}\n\n{why}")
    return Mended(proposal.id, number, folder.proposals.file(proposal.id), "is void")


def accept_nearest(
    folder: Folder, name: str, number: int, why: str, assumed: Mapping[str, bool]
) -> Mended:
    """Put the nearest text in place of a quotation that the rules do not hold."""
    proposal = _with_step(folder, name, number)
    step = proposal.steps[number - 1]
    if folder.versions.applying(proposal.id):
        remedy = "Correct the quotation in the file, or void the step."
        raise Refusal(Problem.at(step.origin, f"{proposal.id} has been applied", remedy=remedy))
    error = rehearse(folder.ruleset, proposal, Outcomes(folder, assumed))[1].get(number)
    if error is None:
        message = f"step {number} needs no mending"
        remedy = f"See what it does with: nomictool apply {proposal.id} --dry-run"
        raise Refusal(Problem.at(step.origin, message, remedy=remedy))
    if not isinstance(error, MissingError) or error.near is None:
        message = f"step {number} has no quotation with a text near it"
        raise Refusal(Problem.at(step.origin, message, *error.detail, remedy=error.remedy))
    quote, near = error.near
    summary = f'takes "{" ".join(quote.split())}" as "{near}"'
    text, data = _read(folder, proposal)
    target = step_data(requoted(step, quote, near))[step.verb]
    data["steps"][number - 1] = {**data["steps"][number - 1], step.verb: target}
    data["warnings"] = [*(data.get("warnings") or ()), f"step {number} {summary}: {why}"]
    subject = f"Accept the nearest text in step {number} of {proposal.id}"
    _commit(folder, proposal, revise(text, data), f"{subject}\n\n{why}")
    return Mended(proposal.id, number, folder.proposals.file(proposal.id), summary)


def _with_step(folder: Folder, name: str, number: int) -> Proposal:
    proposal = folder.proposals.find(name)
    if not 1 <= number <= len(proposal.steps):
        message = f"has no step {number}: it has {counted(len(proposal.steps), 'step')}"
        file = folder.proposals.file(proposal.id)
        raise BadInput(Problem(message, file, remedy="Steps are numbered from 1."))
    return proposal


def _read(folder: Folder, proposal: Proposal) -> tuple[str, dict[str, Any]]:
    file = folder.proposals.file(proposal.id)
    text = read_text(folder.root / file, file)
    data = parse_yaml(text, file).value
    return text, {**data, "steps": list(data["steps"])}


def _commit(folder: Folder, proposal: Proposal, text: str, message: str) -> None:
    file = folder.proposals.file(proposal.id)
    read_proposal(parse_yaml(text, file))  # never commit a file that cannot be read
    folder.commit({file: text}, message)
