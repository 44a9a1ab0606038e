"""Pairs of edits in one sentence that a keeper could read in two ways."""

from __future__ import annotations

from dataclasses import replace

from nomictool.proposal.model import Delete, Insert, Replace, Step
from nomictool.reader.source import Unclear


def refuse_mixed_readings(earlier: list[Step], later: list[Step], *, unplaced: bool) -> None:
    """`unplaced` says that the later clause adds text without saying where."""
    if unplaced and earlier and isinstance(earlier[-1], Delete):
        raise Unclear("its text may go where the deleted text stood, or at the end")
    if any(_shifts(first, second) for first in earlier for second in later):
        raise Unclear("it may count the parts as they stood, or as the edit before it leaves them")


def _shifts(first: Step, second: Step) -> bool:
    """Whether the first step moves the part that the second names by its position."""
    if not (first.at.parts and second.at.parts):
        return False
    moved, named = first.at.parts[-1], second.at.parts[0]
    if replace(first.at, parts=()) != replace(second.at, parts=()) or moved.kind != named.kind:
        return False
    if not (moved.nth and named.nth and 0 < moved.nth < named.nth):
        return False
    if isinstance(first, Replace):
        return moved.through is not None or "\n\n" in first.text
    return isinstance(first, Delete) or (
        isinstance(first, Insert) and first.where in ("before", "after")
    )
