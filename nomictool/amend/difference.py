"""The steps that turn a rule's text into another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from nomictool.amend.run import rehearse
from nomictool.proposal.model import Address, Delete, Insert, Part, Proposal, Replace, Step
from nomictool.rulebook.model import Book, Rule, Ruleset, Section
from nomictool.rulebook.quotes import straightened

_TOKEN = re.compile(r"\w+(?:['’.,-]\w+)*|\s+|\S")
_APART = 5  # tokens; changes that are no further apart make one step
_MOST_CHANGES = 12  # past this, the whole text is easier to read
_MOST_CONTEXT = 24  # tokens quoted on a side of a change
_LONG = 6000  # tokens; past this, the comparison takes too long
_RULE = Address(book="trial", rule="1")


def steps_between(rule: Address, old: str, new: str) -> list[Step]:
    """Small edits that have been seen to give the new text, or else one replacement of it all."""
    was, now = _TOKEN.findall(old), _TOKEN.findall(new)
    changes = _changes(was, now) if len(was) + len(now) < _LONG else []
    rewritten = sum(b - a for a, b, _, _ in changes) * 3 > len(was) * 2
    if rewritten or not 0 < len(changes) <= _MOST_CHANGES:
        return [Replace(at=rule, text=new)]
    steps = []
    for a, b, c, d in changes:
        left, gone, added, right = now[:c], "".join(was[a:b]), "".join(now[c:d]), was[b:]
        before, after = ("".join([*left, middle, *right]) for middle in (gone, added))
        fitting = (s for s in _edits(left, gone, added, right) if _edited(before, s) == after)
        if (step := next(fitting, None)) is None:
            return [Replace(at=rule, text=new)]
        steps.append(_within(rule, step))
    return steps


def _changes(was: list[str], now: list[str]) -> list[tuple[int, int, int, int]]:
    """Where each run of changed tokens starts and ends, in the old text and in the new."""
    changes: list[tuple[int, int, int, int]] = []
    for tag, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        if changes and a - changes[-1][1] <= _APART:
            a, _, c, _ = changes.pop()
        changes.append((a, b, c, d))
    return changes


def _edits(left: list[str], gone: str, added: str, right: list[str]) -> Iterator[Step]:
    """Steps that may make one change, quoting more and more of what stands around it."""
    if not gone and not right:
        yield from (Insert(text=added.strip(), unit=unit) for unit in ("words", "paragraph"))
    for width in range(_MOST_CONTEXT):
        for back, on in dict.fromkeys([(width, 0), (0, width), (width, width)]):
            head, tail = "".join(left[max(len(left) - back, 0) :]), "".join(right[:on])
            quote, text = straightened(head + gone + tail), (head + added + tail).strip()
            if not re.search(r"\w", quote):
                continue
            at = Address(parts=(Part("quote", text=quote),))
            if not gone and added.strip() and not (head and tail):
                yield Insert(at=at, text=added.strip(), where="after" if head else "before")
            yield Replace(at=at, text=text) if text else Delete(at=at)


def _edited(text: str, step: Step) -> str | None:
    """What a step makes of a text, unless it fails or is warned of."""
    trial = Ruleset((Book("trial", sections=(Section(rules=(Rule("1", text=text),)),)),))
    amended, failures = rehearse(trial, Proposal(id="", steps=(_within(_RULE, step),)), {})
    return None if failures or amended.warnings else amended.ruleset.books[0].rules["1"].text


def _within(rule: Address, step: Step) -> Step:
    return replace(step, at=replace(rule, parts=step.at.parts))
