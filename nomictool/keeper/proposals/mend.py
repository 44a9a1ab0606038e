"""Mending one step of a proposal, on the record."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from nomictool.amend.carrying import handed_on
from nomictool.amend.narrowing import EVERY
from nomictool.amend.result import StepDone
from nomictool.amend.run import rehearse, require_few_steps
from nomictool.arguments import require
from nomictool.files.text import decode
from nomictool.history.folder import Folder
from nomictool.history.proposals import edited
from nomictool.keeper.proposals import mending
from nomictool.keeper.proposals.mending import Mending, Rehearsal
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.model import (
    VOID,
    Enact,
    Mend,
    MoveRule,
    Proposal,
    Step,
    mends_since,
    number_after,
    warning_after,
)
from nomictool.proposal.stored import mend_data, step_data
from nomictool.rulebook.quotes import name_key
from nomictool.rulebook.words import counted

Way = Callable[[Rehearsal], Mending]

_ONE_WAY = (
    "give one of --as, --note, --choose, --nearest, --quote, --edit, --text and --void, "
    "or else any of --in, --rule and --match"
)


@dataclass(frozen=True)
class Asked:
    english: str | None
    note: bool
    choose: int | None
    nearest: bool
    quote: str | None
    text: str | Callable[[str], str] | None
    place: str | None
    rule: str | None
    match: int | str | None
    void: bool

    def way(self, why: str) -> Way:
        english, quote = _words(self.english, "--as"), _words(self.quote, "--quote")
        match, whole = self._match(), self.text is not None
        narrows = self.place or match is not None or (self.rule and not whole)
        ways: list[tuple[object, Way]] = [
            (english and not self.note, lambda t: mending.with_wording(t, english)),
            (self.note, lambda t: mending.as_note(t, english or None)),
            (self.choose is not None, lambda t: mending.with_choice(t, self.choose or 0)),
            (self.nearest, mending.with_nearest),
            (quote, lambda t: mending.quoting(t, quote)),
            (whole, lambda t: mending.rewritten(t, self.rule, self._new_text)),
            (narrows, lambda t: mending.with_place(t, self.place, self.rule, match)),
            (self.void, lambda t: mending.voided(t, why)),
        ]
        given = [way for asked, way in ways if asked]
        require(len(given) == 1, _ONE_WAY)
        return given[0]

    def _new_text(self, old: str) -> str:
        return self.text(old) if callable(self.text) else self.text or ""

    def _match(self) -> int | None:
        word = str(self.match).lower()
        if self.match is None or word == "every":
            return None if self.match is None else EVERY
        counts = word.isascii() and word.isdigit() and len(word) < 10 and int(word)
        require(counts, f'"{word}" is no match', "Write a number from 1, or every.")
        return int(word)


def _words(given: str | None, option: str) -> str:
    require(given is None or given.strip(), f"{option} is empty")
    return decode((given or "").encode(errors="replace"), option)


@dataclass(frozen=True)
class Mended:
    proposal: str
    step: int
    file: str
    summary: str
    differs: str
    steps: tuple[StepDone, ...]  # what those in its place would do
    moved: int  # how far the later steps moved
    warnings: tuple[Problem, ...]
    problems: tuple[Problem, ...]  # that the proposal still has
    then: str | None  # the command that puts the mend into effect, if the proposal was applied

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "steps": [step.as_json() for step in self.steps],
            "warnings": [warning.as_json() for warning in self.warnings],
            "problems": [problem.as_json() for problem in self.problems],
        }


def mend(
    folder: Folder, name: str, number: int, way: Way, why: str, occasion: Occasion, of: int | None
) -> Mended:
    """`of` is how many steps the proposal had when `number` was counted."""
    proposal = folder.proposals.find(name)
    trial = Rehearsal(folder, proposal, _present_number(proposal, number, of), occasion)
    mending = way(trial)
    if proposal.status == "in effect" and mending.did != VOID:
        remedy = "Change the rules with a new proposal, or with: nomictool correct"
        raise trial.refusal("is part of version 1, and cannot be applied again", remedy=remedy)
    steps = _in_place_of(trial, mending.steps)
    require_few_steps(trial.with_steps(steps))
    was = trial.step and replace(trial.step, mechanics=None, rulings=None, confirm=False)
    record = Mend(trial.number, mending.did, why, was, len(steps), _heir(trial, steps))
    file = folder.proposals.file(proposal.id)
    text, after = _in_file(trial, steps, record)
    applied = folder.versions.applying(proposal.id)
    amended, failures = trial.run(after) if proposal.status != "in effect" else (None, {})
    said = f"Step {trial.number} {mending.did}.\n\n{why}"
    folder.commit({file: text}, f"Mend step {trial.number} of {proposal.id}\n\n{said}")
    new = range(trial.number, trial.number + len(steps))
    own = tuple(f"step {n} " for n in new)
    warnings = [w for w in amended.warnings if w.message.startswith(own)] if amended else []
    again = ["nomictool", "reapply", proposal.id, *occasion.options, "--why", why]
    return Mended(
        proposal=proposal.id,
        step=trial.number,
        file=file,
        summary=mending.did,
        differs=mending.differs,
        steps=tuple(d for d in amended.steps if d.number in new) if amended else (),
        moved=record.growth if trial.number < len(proposal.steps) else 0,
        warnings=(*map(Problem, mending.warnings), *warnings),
        problems=tuple(occasion.problems(after, failures)),
        then=shlex.join(again) if applied else None,
    )


def _present_number(proposal: Proposal, number: int, of: int | None) -> int:
    file, count = proposal.origin.file, len(proposal.steps)
    if of is not None:
        since = mends_since(proposal, of)
        if since is None or number > of:
            message = f"never had a step {number} of {of}: it has {counted(count, 'step')}"
            raise BadInput(Problem(message, file, remedy="Leave out --of."))
        for each in since:
            if each.step == number:
                remedy = f"See the steps with: nomictool apply {proposal.id} --dry-run"
                raise Refusal(Problem("that step has been mended since", file, remedy=remedy))
            number = number_after(number, [each])
    if not 1 <= number <= count + 1:
        message = f"has no step {number}: it has {counted(count, 'step')}"
        remedy = f"Steps are numbered from 1, and {count + 1} adds steps."
        raise BadInput(Problem(message, file, remedy=remedy))
    return number


def _in_place_of(trial: Rehearsal, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The new steps, with the old one's conditions, mechanics and rulings."""
    if (old := trial.step) is None:
        return steps
    steps = tuple(
        replace(step, conditions=tuple(dict.fromkeys((*old.conditions, *step.conditions))))
        for step in steps
    )
    kept = handed_on(trial.ruleset, trial.proposal, trial.number, steps, trial.outcomes)
    if kept is None:
        last = len(trial.proposal.steps) + 1
        remedy = f"Skip it with --void, and add the new steps as step {last}."
        lost = "carries mechanics or rulings, and no new step is about their rule"
        raise trial.refusal(lost, remedy=remedy)
    return kept


def _heir(trial: Rehearsal, steps: tuple[Step, ...]) -> int | None:
    """The new step that makes the same rule as the old one, and so keeps any id that it got."""
    old = trial.step
    if not isinstance(old, Enact | MoveRule):
        return None
    alike = {n: s for n, s in enumerate(steps, trial.number) if s.verb == old.verb}
    if isinstance(old, Enact):
        book = _book(trial, old)
        made = {
            n: name_key(step.title)
            for n, step in alike.items()
            if isinstance(step, Enact)
            and step.id in (None, old.id)
            and (book is None or _book(trial, step) in (None, book))
        }
        titled = [n for n, title in made.items() if title == name_key(old.title)]
        return next(iter(titled or (made if len(alike) == 1 else ())), None)
    return next((n for n, s in alike.items() if isinstance(s, MoveRule) and s.id == old.id), None)


def _book(trial: Rehearsal, step: Enact) -> str | None:
    """The rulebook that a new rule goes in, if the step can be applied."""
    alone = Proposal(id="", steps=(replace(step, conditions=(), void=None),))
    done = rehearse(trial.earlier[0].ruleset, alone, {})[0].steps
    return done[0].refs[0].partition("/")[0] if done else None


def _in_file(trial: Rehearsal, steps: tuple[Step, ...], record: Mend) -> tuple[str, Proposal]:
    node = trial.folder.proposals.node(trial.proposal.id)
    typed, new = list(node.value.get("steps") or ()), list(map(step_data, steps))
    if trial.step and [step.verb for step in steps] == [trial.step.verb]:
        # Keys that hold what they held stay as they were typed, with their comments.
        was, kept = step_data(trial.step), typed[trial.number - 1]
        changed = {key: value for key, value in new[0].items() if value != was.get(key)}
        new = [{k: v for k, v in kept.items() if k in new[0] or k not in was} | changed]
    typed[trial.number - 1 : trial.number] = new
    data = {**node.value, "steps": typed}
    if trial.proposal.warnings:
        data["warnings"] = [warning_after(each.text(), record) for each in node["warnings"].items()]
    data["mends"] = [*(data.get("mends") or ()), mend_data(record)]
    return edited(node, data)
