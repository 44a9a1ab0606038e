"""Editing a proposal's file, which keeps its comments and layout."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nomictool.files.node import Node, load_yaml, parse_yaml
from nomictool.files.yaml_edit import revise
from nomictool.history.folder import Folder
from nomictool.proposal.model import Proposal
from nomictool.proposal.stored import read_proposal


def proposal_file(folder: Folder, name: str) -> Node:
    file = folder.proposals.file(name)
    return load_yaml(folder.root / file, file)


def edited(node: Node, data: Mapping[str, Any]) -> tuple[str, Proposal]:
    """The file's text with this data, and what it then holds, which must be readable."""
    text = revise(node.document.text, data)
    return text, read_proposal(parse_yaml(text, node.file))
