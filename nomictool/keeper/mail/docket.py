"""The proposals as they stand while mail is read: those on file, and those that it adds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime

from nomictool.files.node import FORMAT
from nomictool.files.yaml_write import dump
from nomictool.history.folder import Folder
from nomictool.history.proposals import FOLDER, edited, proposal_number
from nomictool.history.store import Edits
from nomictool.keeper.mail.ballots import Titles
from nomictool.keeper.mail.deeds import UnclearDeed
from nomictool.keeper.proposals.filing import numbers_used
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.proposal.stored import proposal_data
from nomictool.rulebook.quotes import name_key


class Docket:
    def __init__(
        self, folder: Folder, coming: Iterable[Proposal], in_play: Callable[[str], object]
    ) -> None:
        """The `coming` proposals have numbers, which no other may take.

        `in_play` tells whether the journal names a proposal.
        """
        self._folder, self._in_play = folder, in_play
        self.renumbered: dict[str, str] = {}  # the new id, by the old
        self.all: dict[str, Proposal] = dict(folder.proposals)
        self.changed: dict[str, Proposal] = {}
        self.titles = Titles(self.all.values())
        numbered = list(coming)
        self._distributed = {_known_by(p) for p in numbered if p.title}
        numbers = map(proposal_number, [*self.all, *(proposal.id for proposal in numbered)])
        self._highest = max([numbers_used(folder), *numbers])
        self._ends = {name: v.effective for name, v in folder.versions.applied.items()}
        given = {_known_by(p): p.id for p in numbered if p.title and p.steps}
        kept = {(_known_by(p), p.id) for p in numbered}
        self._due = {
            name: number
            for name, p in self.all.items()
            if p.status == "pending" and name not in self._ends and (_known_by(p), name) not in kept
            if (number := given.get(_known_by(p)))
            and not (number in self.all and _known_by(self.all[number]) == _known_by(p))
        }

    def pending(self, at: datetime) -> list[str]:
        return [
            name
            for name, p in self.all.items()
            if (at < p.decided if p.decided else p.status == "pending")
            and (p.submitted or at) <= at
            and (name not in self._ends or at < (self._ends[name] or at))
        ]

    def add(self, new: Proposal) -> Proposal | None:
        """The proposal as it will be filed, or None if that adds nothing. Raises UnclearDeed."""
        if new.id in self._due.values():
            self._renumber()
        if not new.id:
            twin = any(
                (p.text.split(), p.author) == (new.text.split(), new.author)
                and (p.status == "pending" or p.submitted == new.submitted)
                for p in self.all.values()
                if p.title == new.title
            )
            if twin or _known_by(new) in self._distributed:
                return None
            self._highest += 1
            new = replace(new, id=f"p{self._highest}")
        elif (old := self.all.get(new.id)) and (new := self._merged(old, new)) == old:
            return None
        if new.id not in self.all:
            self.titles.add(new.id, new.title)
        self.all[new.id] = self.changed[new.id] = new
        return new

    def _renumber(self) -> None:
        """Submitted proposals take the numbers under which they are distributed, all at once."""
        for old, number in self._due.items():
            if self._in_play(old):
                raise UnclearDeed(f"{number} is on file as {old}, which the journal names")
            if number in self.all.keys() - self._due.keys():
                raise UnclearDeed(f'{number} is on file as "{self.all[number].title}"')
            if [*self._due.values()].count(number) > 1:
                raise UnclearDeed(f"{number} is on file as {old}, and under another number too")
        moved = {new: replace(self.all.pop(old), id=new) for old, new in self._due.items()}
        self.all |= moved
        self.changed |= moved
        self.renumbered, self._due, self.titles = self._due, {}, Titles(self.all.values())

    def _merged(self, old: Proposal, new: Proposal) -> Proposal:
        """A distribution adds its terms, and a resolution its outcome. Neither changes the text."""
        if old.title and new.title and name_key(old.title) != name_key(new.title):
            raise UnclearDeed(f'{old.id} is on file as "{old.title}"')
        as_sent = old.text and old.steps and not old.mends and old.id not in self._ends
        if as_sent and new.steps and new.steps != old.steps:
            raise UnclearDeed(f"{old.id} is on file with other steps: see propose --replace")
        if not old.steps and new.steps:
            old = replace(old, steps=new.steps, text=new.text, warnings=new.warnings)
        status = "adopted" if old.id in self._ends or old.status == "in effect" else old.status
        if "pending" != status != new.status != "pending":
            raise UnclearDeed(
                f"this says that {old.id} was {new.status}, and it is on file as {status}"
            )
        if status != "pending":
            return old
        attributes = {**new.attributes, **old.attributes}
        return replace(old, status=new.status, decided=new.decided, attributes=attributes)

    def edits(self) -> Edits:
        folder = self._folder
        edits: Edits = {folder.proposals.file(name): None for name in self.renumbered}
        files = [folder.proposals.file(name) for name in self.changed]
        if unsaved := sorted({*files, *edits} & {*(folder.uncommitted(FOLDER) if files else ())}):
            raise Refusal(
                Problem("has uncommitted changes", unsaved[0], remedy="Commit or undo them first.")
            )
        for file, (name, proposal) in zip(files, self.changed.items(), strict=True):
            data = proposal_data(proposal)
            if name in folder.proposals and name not in self.renumbered:
                node, was = folder.proposals.node(name), proposal_data(folder.proposals[name])
                changes = {key: value for key, value in data.items() if value != was.get(key)}
                edits[file] = edited(node, {**node.value, **changes})[0]
            else:
                edits[file] = dump({"format": FORMAT, **data})
        return edits


def _known_by(proposal: Proposal) -> tuple[str, str]:
    return name_key(proposal.title), proposal.author.casefold()
