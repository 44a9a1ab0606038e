"""Which proposals a command is given: by name, by range, or all that are due."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from nomictool.history.folder import Folder
from nomictool.history.proposals import proposal_id, proposal_number
from nomictool.problems import BadInput, Problem, Refusal

_RANGE = re.compile(r"p?(\d{1,9})(?:-|–|\.\.)p?(\d{1,9})")


def chosen(folder: Folder, typed: Iterable[str], statuses: Iterable[str]) -> list[str]:
    """Ids, in the order given. A range takes those that have one of the `statuses`."""
    names: list[str] = []
    for word in typed:
        ends = _RANGE.fullmatch(word.strip().lower())
        if not ends or proposal_id(word) in folder.proposals:
            names.append(folder.proposals.find(word).id)
            continue
        first, last = (folder.proposals.find(end).id for end in ends.groups())
        low, high = proposal_number(first), proposal_number(last)
        if low > high:
            raise BadInput(Problem(f"{word} runs backwards", remedy=f"Write {last}-{first}."))
        names += [
            name
            for name in folder.proposals
            if name == f"p{proposal_number(name)}" and low <= proposal_number(name) <= high
            if folder.proposals[name].status in statuses
        ]
    if len(set(names)) < len(names):
        raise BadInput(Problem("a proposal is named twice", remedy="Name each once."))
    return names


def unapplied(folder: Folder, status: str) -> list[str]:
    applied = folder.versions.applied
    return [
        n for n in folder.proposals if n not in applied and folder.proposals[n].status == status
    ]


def to_apply(folder: Folder, typed: Sequence[str]) -> list[str]:
    """Those on record as adopted, if none is typed. A range too takes only those."""
    if not typed:
        return unapplied(folder, "adopted")
    named = {proposal_id(word) for word in typed}
    picked = chosen(folder, typed, ["adopted"])
    if not (names := [n for n in picked if n in named or n not in folder.versions.applied]):
        remedy = "Decide them first with: nomictool resolve"
        raise Refusal(Problem("none is on record as adopted and not yet in force", remedy=remedy))
    return names
