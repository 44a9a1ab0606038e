"""Taking proposals in, from English, YAML or a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from nomictool.amend.carrying import carry_into_revision
from nomictool.amend.result import StepError
from nomictool.amend.run import changes_no_rule
from nomictool.files.node import FORMAT, Node, is_yaml, load_yaml
from nomictool.files.sheet import is_sheet
from nomictool.files.text import read_bytes, read_text
from nomictool.files.yaml_write import dump
from nomictool.history.folder import Folder
from nomictool.history.proposals import FOLDER, edited, is_proposal_id, proposal_id, proposal_number
from nomictool.history.store import Edits
from nomictool.keeper.proposals.card_steps import FromSheet, from_sheet
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.keeper.rules.enact import Outcomes
from nomictool.keeper.rules.procedure import with_orders_read
from nomictool.mechanics.reads import bound_values
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.model import Note, Proposal, RunEffect, Unread
from nomictool.proposal.stored import proposal_data, read_proposal, step_data
from nomictool.reader import read_proposals

FIRST_PROPOSAL = "first_proposal"  # a bound value


@dataclass(frozen=True)
class Filed:
    proposal: Proposal
    file: str
    former: str | None = None  # where the revision that it replaces now is
    kept: tuple[str, ...] = ()  # what was carried over from that
    cautions: tuple[str, ...] = ()

    @property
    def warnings(self) -> list[str]:
        steps = (step for step in self.proposal.steps if not step.void)
        idle = all(isinstance(step, Note | RunEffect) for step in steps)
        return [*self.proposal.warnings, *self.cautions, *[changes_no_rule(self.proposal)] * idle]

    @property
    def unread(self) -> list[Problem]:
        failures = {
            n: StepError(step.text, step.why, remedy="")
            for n, step in enumerate(self.proposal.steps, 1)
            if isinstance(step, Unread) and not step.void
        }
        problems = zip(failures, Occasion().problems(self.proposal, failures), strict=True)
        return [replace(problem, message=f"step {n} was not understood") for n, problem in problems]

    @property
    def notes(self) -> list[str]:
        return [step.text for step in self.proposal.steps if isinstance(step, Note)]

    def as_json(self) -> dict[str, Any]:
        return {
            "proposal": self.proposal.id,
            "revision": self.proposal.revision,
            "file": self.file,
            "former": self.former,
            "kept": list(self.kept),
            "steps": [step_data(step) for step in self.proposal.steps],
            "notes": self.notes,
            "warnings": self.warnings,
            "problems": [problem.as_json() for problem in self.unread],
        }


@dataclass(frozen=True)
class Proposed:
    """The proposals of one message."""

    filed: tuple[Filed, ...]
    sheet: FromSheet | None = None

    @property
    def warnings(self) -> list[Problem | str]:
        doubts = self.sheet.warnings if self.sheet else ()
        return [*doubts, *(warning for filed in self.filed for warning in filed.warnings)]

    def as_json(self) -> dict[str, Any]:
        each = [filed.as_json() for filed in self.filed]
        if self.sheet:
            one = each[0] if each else {"proposal": None, "file": None, "steps": [], "problems": []}
            return one | {"warnings": list(map(str, self.warnings)), "sheet": self.sheet.as_json()}
        return each[0] if len(each) == 1 else {"proposals": each}


def propose(
    folder: Folder, path: Path, *, replacing: bool = False, confirmed: bool = False, name: str = ""
) -> Proposed:
    """Write and commit each proposal's file, even if a sentence was not understood."""
    file = str(path)
    node = load_yaml(path) if is_yaml(path) else None
    sheet = from_sheet(path, folder.ruleset.catalogue) if is_sheet(path) else None
    if sheet and not sheet.proposal.steps:
        return Proposed((), sheet)
    if sheet:
        proposals = [sheet.proposal]
    elif node:
        proposals = [read_proposal(node)]
    else:
        proposals = list(read_proposals(read_bytes(path, file), file, folder.ruleset))
    if name and len(proposals) > 1:
        message = f"holds {len(proposals)} proposals, and --as names only one"
        raise BadInput(Problem(message, file, remedy="Leave out --as."))
    edits: Edits = {}
    filed = []
    for proposal in _named(folder, [replace(p, id=name or p.id) for p in proposals], replacing):
        one = Filed(proposal, folder.proposals.file(proposal.id))
        if folder.uncommitted(one.file):
            remedy = "Commit or undo them first."
            raise Refusal(Problem("has uncommitted changes", one.file, remedy=remedy))
        if proposal.id in folder.proposals:
            one = _as_revision(folder, one, node, confirmed)
        if one.former:
            edits[one.former] = read_text(folder.root / one.file, one.file)
        edits[one.file] = _file_text(one.proposal, node)
        filed.append(replace(one, proposal=with_orders_read(folder.ruleset, one.proposal)))
    folder.commit(edits, _subject(filed))
    return Proposed(tuple(filed), sheet)


def numbers_used(folder: Folder) -> int:
    """Up to which no new proposal is numbered: as the settings say, or a rule's own text."""
    firsts = (
        bound_values(rule).get(FIRST_PROPOSAL)
        for _, rule in folder.ruleset.rules()
        if rule.mechanics and any(FIRST_PROPOSAL in read for read in rule.mechanics.reads)
    )
    return max([folder.settings.highest_proposal, *(n - 1 for n in firsts if isinstance(n, int))])


def _named(folder: Folder, proposals: list[Proposal], replacing: bool) -> Iterable[Proposal]:
    """The proposals under the ids that they are filed by."""
    given = [proposal_id(proposal.id) for proposal in proposals]
    numbers = map(proposal_number, [*folder.proposals, *given])
    free = (f"p{n}" for n in count(max(numbers_used(folder), *numbers) + 1))
    for proposal, name in zip(proposals, given, strict=True):
        if name and not is_proposal_id(name):
            remedy = "Use letters, digits, dots and dashes, as in p7. --as gives another name."
            raise BadInput(
                Problem.at(proposal.origin, f'"{name}" cannot name a proposal', remedy=remedy)
            )
        if name and given.count(name) > 1:
            remedy = "Take one of them out."
            raise BadInput(Problem.at(proposal.origin, f"{name} is here twice", remedy=remedy))
        if name in folder.proposals and not replacing:
            remedy = "Use --replace if this is a new revision of it."
            file = folder.proposals.file(name)
            raise Refusal(Problem(f"there is already a proposal {name}", file, remedy=remedy))
        if replacing and len(proposals) == 1 and name not in folder.proposals:
            message = f"there is no proposal {name} to replace" if name else "names no proposal"
            remedy = "Say which it replaces with --as ID, or leave out --replace."
            raise Refusal(Problem.at(proposal.origin, message, remedy=remedy))
        yield replace(proposal, id=name or next(free))


def _as_revision(folder: Folder, one: Filed, node: Node | None, confirmed: bool) -> Filed:
    new, old = one.proposal, folder.proposals[one.proposal.id]
    if old.status == "in effect" or folder.versions.applying(old.id):
        remedy = "Revoke it first, or make the change a new proposal."
        raise Refusal(Problem(f"{old.id} has been applied", one.file, remedy=remedy))
    if 0 < new.revision < old.revision:
        message = f"this is revision {new.revision} of {old.id}, and {old.revision} is on file"
        raise Refusal(Problem.at(new.origin, message, remedy="Give it a later revision."))
    carried = carry_into_revision(
        folder.ruleset, old, new, Outcomes(folder, {}), confirmed=confirmed
    )
    cautions = list(carried.warnings)
    status = new.status if node and "status" in node else old.status
    if status not in ("draft", "pending") and new.revision != old.revision:
        cautions.append(f"{old.id} is on record as {status}, and this revision is too")
    new = replace(
        new,
        title=new.title or old.title,
        author=new.author or old.author,
        revision=new.revision or old.revision + 1,
        status=status,
        submitted=new.submitted or old.submitted,
        decided=new.decided or old.decided,
        steps=carried.steps,
    )
    stem = f"{FOLDER}/revisions/{old.id}-{old.revision}"
    names = (f"{stem}.yaml" if n == 1 else f"{stem}.{n}.yaml" for n in count(1))
    former = next(name for name in names if not (folder.root / name).exists())
    return Filed(new, one.file, former, carried.kept, tuple(cautions))


def _file_text(proposal: Proposal, node: Node | None) -> str:
    """A YAML file stays as it was typed, but for what has been added to it."""
    data = proposal_data(proposal)
    if node is None:
        return dump({"format": FORMAT, **data})
    typed = read_proposal(node)
    was = proposal_data(typed)
    changed = {key: value for key, value in data.items() if value != was.get(key)}
    if "steps" in changed:
        as_typed = zip(typed.steps, proposal.steps, node["steps"].value or (), strict=False)
        for index, (before, after, value) in enumerate(as_typed):
            if before == after:
                changed["steps"][index] = value
    data = {"format": FORMAT, "id": proposal.id, **node.value, **changed}
    return edited(node, data)[0]


def _subject(filed: list[Filed]) -> str:
    if len(filed) > 1:
        return f"Propose {', '.join(one.proposal.id for one in filed)}"
    (one,) = filed
    title = " ".join(one.proposal.title.split())
    return f"{'Revise' if one.former else 'Propose'} {one.proposal.id}: {title}".removesuffix(": ")
