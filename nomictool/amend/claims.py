"""Claims in a condition that the record settles, so that the keeper need not be asked."""

from __future__ import annotations

import re
from collections.abc import Mapping

from nomictool.amend.draft import Draft
from nomictool.amend.parts import defines
from nomictool.amend.result import StepError
from nomictool.proposal.model import Address
from nomictool.rulebook.quotes import straightened

_DEFINES = re.compile(
    r'(?i)rule (?P<id>[\w.-]+)(?: \("?(?P<title>[^()"]+)"?\))? defines (?:the term )?"(?P<term>.+)"'
)
_CLASS = re.compile(r"(?i)this proposal is (\w+)")


def settled(claim: str, draft: Draft, attributes: Mapping[str, object]) -> bool | None:
    """None wherever it takes judgement. `attributes` are the proposal's."""
    claim = straightened(claim)
    if found := _CLASS.fullmatch(claim):
        return str(attributes.get("class", "")).lower() == found[1].lower() or None
    if not (found := _DEFINES.fullmatch(claim)):
        return None
    try:
        _, rule = draft.rule(Address(rule=found["id"], title=found["title"]))
    except StepError:
        return None
    term, text = found["term"].lower(), straightened(rule.text).lower()
    if term[: max(len(term) - 2, 3)] not in text:
        return False
    named = re.search(rf'(?:syn\.|synonym:?|called|known as) (?:an? )?"{re.escape(term)}"', text)
    return bool(named) or any(defines(each, term) for each in rule.text.split("\n\n")) or None
