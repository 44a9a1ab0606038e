"""Rulings that an amendment may have overtaken, as far as their words show it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from nomictool.amend.result import quoted
from nomictool.amend.targets import rule_name
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.sentences import sentences

_TERM = re.compile(r"\d+|[^\W\d_]{4,}")
_SHARED = 2  # the fewest terms that a ruling has in common with a change, to be about it


def overtaken_rulings(before: Ruleset, after: Ruleset, refs: Iterable[str]) -> Iterator[str]:
    """A warning for each ruling that was left as it was, about words or sentences that were not."""
    for ref in refs:
        old, new = before.rule(ref), after.rule(ref)
        if not (old and new and new.rulings) or old.text == new.text:
            continue
        gone = _terms(old.text) - _terms(new.text)
        was, now = _sentences(old.text), _sentences(new.text)
        changed = _terms(" ".join(was - now)) ^ _terms(" ".join(now - was))
        for ruling in (ruling for ruling in new.rulings if ruling in old.rulings):
            terms = _terms(ruling)
            if terms & gone or len(terms & changed) >= max(_SHARED, len(terms) / 2):
                yield f"may overtake a ruling on {rule_name(ref, new)}: {quoted(ruling)}"


def _terms(text: str) -> set[str]:
    return {term.removesuffix("s") for term in _TERM.findall(text.casefold())}


def _sentences(text: str) -> set[str]:
    return {" ".join(span.of(text).split()) for span in sentences(text)}
