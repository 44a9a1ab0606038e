"""A vote belongs to the text that it was cast on, and lapses if its proposal has another."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from nomictool.referee.entry import JournalEntry

if TYPE_CHECKING:
    from nomictool.proposal.model import Proposal
CAST_ON = "cast-on"  # a key of an entry, as in p7@3fa2c1d0. No action can declare it.


def wording(proposal: Proposal) -> str:
    """A fingerprint of its text, or with none, of its steps. Mends and wrapping leave it alone."""
    said: object = proposal.text.split()
    if not said:
        from nomictool.files.yaml_write import as_read_back
        from nomictool.proposal.stored import step_data

        steps = list(proposal.steps)
        for mend in reversed(proposal.mends):
            steps[mend.step - 1 : mend.step - 1 + mend.became] = [mend.was] if mend.was else []
        said = as_read_back([step_data(step) for step in steps])
    return hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()[:8]


def bound(entry: JournalEntry, proposals: Mapping[str, Proposal]) -> JournalEntry:
    """A vote, marked with the present text of its proposal. Any other entry stays as it is."""
    if CAST_ON in entry.fields or not ("vote" in entry.do.lower() or "vote" in entry.fields):
        return entry
    named = entry.fields.get("proposal")
    values = (named, f"p{named}", *entry.fields.values())  # it may be a bare number
    for name in (value.lower() for value in values if isinstance(value, str)):
        if name in proposals:
            mark = f"{name}@{wording(proposals[name])}"
            return entry._replace(fields={**entry.fields, CAST_ON: mark})
    return entry


def unbound(entry: JournalEntry) -> JournalEntry:
    """The entry as the rules see it."""
    return entry._replace(fields={k: v for k, v in entry.fields.items() if k != CAST_ON})


def cast_on(entry: JournalEntry) -> tuple[str, str]:
    """The proposal that a vote is marked with, and its wording then. Both are empty if none."""
    name, _, mark = str(entry.fields.get(CAST_ON, "")).partition("@")
    return name, mark
