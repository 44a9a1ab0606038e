"""Making an edit again on a ruleset other than the one that it was made to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from nomictool.files.node import parse_yaml
from nomictool.files.yaml_write import as_read_back, dump
from nomictool.history.snapshot import difference, snapshot
from nomictool.history.versions import changed_ruleset
from nomictool.problems import BadInput
from nomictool.rulebook.model import Ruleset


class Conflict(Exception):
    """The edit touches something that is different there. Its text names that thing."""


def carry_over(before: Ruleset, after: Ruleset, onto: Ruleset) -> Ruleset:
    """`onto`, with the edit that turned `before` into `after`."""
    old, base = snapshot(before), snapshot(onto)
    changes: dict[str, Any] = {}
    for group, changed in difference(old, snapshot(after)).items():
        for ref, data in changed.items():
            try:
                merged = _merged(
                    as_read_back(old[group].get(ref)),
                    as_read_back(data),
                    as_read_back(base[group].get(ref)),
                )
            except Conflict:
                raise Conflict(ref) from None
            changes.setdefault(group, {})[ref] = merged
    was, now, there = ([book.id for book in r.books] for r in (before, after, onto))
    changes["books"] = [b for b in dict.fromkeys([*there, *now]) if b in now or b not in was]
    try:
        return changed_ruleset(onto, parse_yaml(dump(changes), "the edit"))
    except BadInput:
        raise Conflict("a rulebook's outline") from None


def _merged(old: Any, new: Any, base: Any, key: str = "") -> Any:
    if old == new or base == new:
        return base
    if base == old:
        return new
    if key == "history":
        return [*(base or ()), *(line for line in new or () if line not in (old or ()))]
    if key in ("written_for", "kept"):
        return base  # the rule is stale in another way there
    if all(isinstance(value, dict) for value in (old, new, base)):
        merged = {k: _merged(old.get(k), new.get(k), base.get(k), k) for k in base | new}
        return {k: value for k, value in merged.items() if value is not None}
    if all(isinstance(value, list) for value in (old, new, base)):
        if key == "sections" and len(old) == len(new) == len(base):
            return [_merged(*sections) for sections in zip(old, new, base, strict=True)]
        return _spliced(old, new, base)
    if all(isinstance(value, str) for value in (old, new, base)):
        piece = r".*\n|.+" if key == "mechanics" else r"\w+|\s+|."
        return "".join(_spliced(*(re.findall(piece, text) for text in (old, new, base))))
    raise Conflict


def _spliced(old: Sequence[Any], new: Sequence[Any], base: Sequence[Any]) -> list[Any]:
    """Both sets of changes to `old`, if they do not touch. The library merge3 is GPL."""
    ours, theirs = _changes(old, new), _changes(old, base)
    result: list[Any] = []
    reached = -1
    both = [*ours, *(change for change in theirs if change not in ours)]
    for start, end, items in sorted(both, key=lambda change: change[:2]):
        if start <= reached:
            raise Conflict
        result += [*old[max(reached, 0) : start], *items]
        reached = end
    return [*result, *old[max(reached, 0) :]]


def _changes(old: Sequence[Any], new: Sequence[Any]) -> list[tuple[int, int, Sequence[Any]]]:
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    return [(i, j, new[k:m]) for tag, i, j, k, m in matcher.get_opcodes() if tag != "equal"]
