"""Keeping the keeper's work on a proposal when it is revised or mended."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from nomictool.amend.result import StepError, quoted
from nomictool.amend.rules import says_more
from nomictool.amend.run import rehearse
from nomictool.amend.targets import as_meant, find_rule, names_rule
from nomictool.proposal.model import (
    VOID,
    Enact,
    Enforce,
    Note,
    Proposal,
    Repeal,
    RunEffect,
    Step,
    mend_lines,
)
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.quotes import name_key, straightened


@dataclass(frozen=True)
class Carried:
    steps: tuple[Step, ...]
    kept: tuple[str, ...]  # a line for each thing that was carried over
    warnings: tuple[str, ...]


class _Revision:
    """A revision's steps, with the rule that each is about and the text that it leaves there."""

    def __init__(self, ruleset: Ruleset, proposal: Proposal, outcomes: Mapping[str, bool]) -> None:
        amended, _ = rehearse(ruleset, proposal, outcomes, guarded=False)
        touched = {done.number: done.refs for done in amended.steps}
        self.rules: list[str | None] = []
        self.texts: dict[str | None, str] = {}
        for number, step in enumerate(proposal.steps, 1):
            refs = touched.get(number, ())
            self.rules.append(_subject(ruleset, step, refs))
            if len(refs) == 1 and (rule := amended.ruleset.rule(refs[0])):
                self.texts[self.rules[-1]] = rule.text


def _subject(ruleset: Ruleset, step: Step, refs: tuple[str, ...]) -> str | None:
    """The rule that a step is about. A new rule goes by its title, as its id may shift."""
    if isinstance(step, Enact):
        return f'"{name_key(step.title)}"' if step.title else next(iter(refs), None)
    if isinstance(step, Repeal | Note | RunEffect):
        return None
    if not names_rule(at := as_meant(ruleset, step.at)):
        return refs[0] if len(refs) == 1 and ruleset.rule(refs[0]) else None
    try:
        return find_rule(ruleset, at, repealed=step.verb == "re-enact")[0]
    except StepError:
        return f'"{name_key(at.title)}"' if at.title else at.rule


def carry_into_revision(
    ruleset: Ruleset,
    old: Proposal,
    new: Proposal,
    outcomes: Mapping[str, bool],
    *,
    confirmed: bool = False,
) -> Carried:
    """The new steps, with the mechanics, rulings, effects and void marks of the matching old ones.

    Mechanics remember the prose that they were written for, unless they are `confirmed`.
    """
    was, now = _Revision(ruleset, old, outcomes), _Revision(ruleset, new, outcomes)
    steps, kept, warnings, reworded = list(new.steps), [], [], []
    for number, (step, rule) in enumerate(zip(old.steps, was.rules, strict=True), 1):
        if step.void is not None:
            if (bare := _bare(step)) in steps:
                steps[steps.index(bare)] = replace(bare, void=step.void)
                kept.append(f"the void mark of former step {number}")
        elif isinstance(step, RunEffect):
            if warning := _keep_effect(step, steps, kept):
                warnings.append(f"former step {number}: {warning}")
        elif says_more(step):
            former, text = was.texts.get(rule), now.texts.get(rule)
            if not confirmed and former and text and straightened(former) != straightened(text):
                step = _written_for(step, former)
                reworded.append(rule)
            if not _keep_work(step, rule, steps, now.rules, kept):
                lost = "its mechanics and rulings are left out"
                warnings.append(
                    f"former step {number}: no new step is about rule {rule}, so {lost}"
                )
    warnings += [
        f"former {line}. That mend is not carried over"
        for mend, line in zip(old.mends, mend_lines(old), strict=True)
        if mend.did != VOID and mend not in new.mends
    ]
    if reworded:
        warnings.append(
            f"the prose of {', '.join(map(str, dict.fromkeys(reworded)))} differs from the last "
            "revision's. Unless only bound values changed, the mechanics will be stale; "
            "--confirm says that they still fit"
        )
    return Carried(tuple(steps), tuple(kept), tuple(warnings))


def handed_on(
    ruleset: Ruleset,
    proposal: Proposal,
    number: int,
    steps: tuple[Step, ...],
    outcomes: Mapping[str, bool],
) -> tuple[Step, ...] | None:
    """The steps that take one's place, with its mechanics and rulings. None if those fit none."""
    earlier, old = proposal.steps[: number - 1], replace(proposal.steps[number - 1], void=None)
    if not says_more(old) or any(map(says_more, steps)):
        return steps
    was = _Revision(ruleset, replace(proposal, steps=(*earlier, old)), outcomes)
    now = _Revision(ruleset, replace(proposal, steps=(*earlier, *steps)), outcomes)
    rule, rules = was.rules[-1], now.rules[number - 1 :]
    former, text = was.texts.get(rule), now.texts.get(rule)
    if former and text and straightened(former) != straightened(text):
        old = _written_for(old, former)
    new = list(steps)
    return tuple(new) if _keep_work(old, rule, new, rules, []) else None


def _bare(step: Step) -> Step:
    return replace(step, void=None, mechanics=None, rulings=None, confirm=False)


def _written_for(step: Step, former: str) -> Step:
    mechanics = step.mechanics
    if mechanics is not None and mechanics.code and not mechanics.stale:
        mechanics = replace(mechanics, written_for=former)
    return replace(step, mechanics=mechanics, confirm=False)


def _keep_work(
    old: Step, rule: str | None, steps: list[Step], rules: list[str | None], kept: list[str]
) -> bool:
    """Put an old step's mechanics and rulings on the last new step about its rule, if any."""
    about = [index for index, other in enumerate(rules) if rule is not None and other == rule]
    fitting = [i for i in about if steps[i].conditions == old.conditions]
    fitting = fitting or [i for i in about if not steps[i].conditions] or about[: len(about) == 1]
    if not fitting and not isinstance(old, Enforce):
        return False
    if not says_more(old):
        return True
    if not fitting:
        steps.append(old)
    else:
        step = steps[fitting[-1]]
        steps[fitting[-1]] = replace(
            step,
            mechanics=step.mechanics or old.mechanics,
            rulings=old.rulings if step.rulings is None else step.rulings,
            confirm=step.confirm or old.confirm,
        )
    work = {"mechanics": old.mechanics, "rulings": old.rulings, "confirmation": old.confirm}
    kept.append(f"the {' and '.join(name for name, given in work.items() if given)} of rule {rule}")
    return True


def _keep_effect(old: RunEffect, steps: list[Step], kept: list[str]) -> str | None:
    """Put an effect in place of the note that gives the same order. Returns any warning."""
    if any(isinstance(s, RunEffect) and (s.code == old.code or s.says == old.says) for s in steps):
        return None
    notes = [(_likeness(old.says, s.text), i) for i, s in enumerate(steps) if isinstance(s, Note)]
    likeness, index = max(notes, default=(0.0, 0))
    if likeness < 0.4:
        return "no new sentence gives the order that its effect carries out, so it is left out"
    note = steps[index]
    assert isinstance(note, Note)
    steps[index] = replace(old, says=note.text, conditions=note.conditions)
    kept.append(f"the effect of step {index + 1}")
    if straightened(note.text) == straightened(old.says):
        return None
    return (
        f"check that its effect, written for {quoted(old.says, 200)}, fits {quoted(note.text, 200)}"
    )


def _likeness(one: str, other: str) -> float:
    """The share of words that two orders have in common."""
    first, second = (set(re.findall(r"\w+", text.casefold())) for text in (one, other))
    return 2 * len(first & second) / (len(first) + len(second) or 1)
