"""The files under proposals/: each is read when it is first asked for, and edited in place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nomictool.files.node import Node, load_yaml, parse_yaml
from nomictool.files.yaml_edit import revise
from nomictool.history.store import yaml_files
from nomictool.problems import BadInput, Problem, did_you_mean

if TYPE_CHECKING:
    from nomictool.proposal.model import Proposal

FOLDER = "proposals"
_ID = re.compile(r"[a-z0-9][a-z0-9_.-]{0,60}")


def proposal_id(typed: str) -> str:
    """ "88" and "P88" both mean p88."""
    name = typed.strip().lower()
    return f"p{name}" if name.isdecimal() else name


def is_proposal_id(name: str) -> bool:
    return bool(_ID.fullmatch(name))


def proposal_number(name: str) -> int:
    found = re.search(r"\d+", name)
    return int(found[0]) if found else 0


def edited(node: Node, data: Mapping[str, Any]) -> tuple[str, Proposal]:
    """A file's text with this data and its own comments, and the proposal that it then holds."""
    from nomictool.proposal.stored import read_proposal

    text = revise(node.document.text, data)
    return text, read_proposal(parse_yaml(text, node.file))


class Proposals(Mapping[str, "Proposal"]):
    def __init__(self, root: Path) -> None:
        self._root = root
        self._read: dict[str, Proposal] = {}

    @cached_property
    def _files(self) -> dict[str, str]:
        files: dict[str, str] = {}
        for file in yaml_files(self._root, FOLDER):
            name = proposal_id(file.rpartition("/")[2].rpartition(".")[0])
            if files.setdefault(name, file) != file:
                remedy = "Keep one of the two files."
                raise BadInput(Problem(f"{name} is also in {files[name]}", file, remedy=remedy))
        return dict(sorted(files.items(), key=lambda item: (proposal_number(item[0]), item[0])))

    def file(self, name: str) -> str:
        return self._files.get(name, f"{FOLDER}/{name}.yaml")

    def node(self, name: str) -> Node:
        return load_yaml(self._root / self._files[name], self._files[name])

    def find(self, typed: str) -> Proposal:
        """The proposal that the keeper means, or an error."""
        name = proposal_id(typed)
        if name not in self:
            remedy = did_you_mean(name, self) or "Add it with: nomictool propose FILE"
            raise BadInput(Problem(f'there is no proposal "{typed}"', remedy=remedy))
        return self[name]

    def __getitem__(self, name: str) -> Proposal:
        if name not in self._read:
            from nomictool.proposal.stored import read_proposal  # most of play needs no proposal

            proposal = read_proposal(node := self.node(name))
            if proposal.id != name:
                raise node["id"].bad(
                    f'"id" should be {name}', "Make the id and the file's name agree."
                )
            self._read[name] = proposal
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)
