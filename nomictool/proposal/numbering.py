"""Following a step's number through the mends that made several steps of one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from nomictool.proposal.model import Mend, Proposal


def number_after(number: int, mends: Sequence[Mend]) -> int:
    """A step that became several goes by the first of them."""
    for mend in mends:
        number += mend.growth if number > mend.step else 0
    return number


def ids_after(ids: Mapping[int, str], mends: Sequence[Mend]) -> Mapping[int, str]:
    """The ids that steps gave their rules, by the steps' numbers after these mends."""
    for mend in mends:
        moved = {number_after(n, [mend]): given for n, given in ids.items() if n != mend.step}
        ids = moved | ({mend.heir: ids[mend.step]} if mend.heir and mend.step in ids else {})
    return ids


def warning_after(warning: str, mend: Mend) -> str:
    return re.sub(r"(?<=^step )[0-9]{1,9}", lambda n: str(number_after(int(n[0]), [mend])), warning)


def mends_since(proposal: Proposal, steps: int) -> Sequence[Mend] | None:
    """The mends that have moved steps since the proposal had so many, if it ever had."""
    count = len(proposal.steps)
    for index in reversed(range(len(proposal.mends) + 1)):
        if count == steps:
            return proposal.mends[index:]
        count -= proposal.mends[index - 1].growth if index else 0
    return None


def mend_lines(proposal: Proposal) -> list[str]:
    """What each mend did and why, under the present number of its step."""
    return [
        f"step {number_after(mend.step, proposal.mends[index:])} {mend.did}: {mend.why}"
        for index, mend in enumerate(proposal.mends, 1)
    ]
