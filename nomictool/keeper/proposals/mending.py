"""A step as it would be applied, and the ways to mend it, which give steps for its place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from nomictool.amend.difference import steps_between
from nomictool.amend.narrowing import EVERY, in_place, on_match, on_rule
from nomictool.amend.parts import ManyPlacesError, describe, requoted, wordings
from nomictool.amend.result import Amended, MissingError, StepError, quoted
from nomictool.amend.targets import as_meant, find_rule, find_scope, names_entry, names_rule
from nomictool.history.folder import Folder
from nomictool.history.log import rule_meant
from nomictool.keeper.proposals.remedies import Occasion, marked, reading_lines
from nomictool.keeper.rules.enact import Outcomes, ids_given, version_met
from nomictool.keeper.rules.procedure import rehearsed
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.model import VOID, Address, Enact, Note, Proposal, RunEffect, Step, Unread
from nomictool.rulebook.model import Rule, Ruleset
from nomictool.rulebook.quotes import straightened
from nomictool.rulebook.words import counted, listed

_REWORD = 'Say what it does in plain words, with --as "NEW WORDING".'


@dataclass(frozen=True)
class Rehearsal:
    """One step of a proposal, tried on the rules that it will meet."""

    folder: Folder
    proposal: Proposal
    number: int  # one past the last, where steps are to be added
    occasion: Occasion

    @property
    def step(self) -> Step | None:
        return next(iter(self.proposal.steps[self.number - 1 :]), None)

    @cached_property
    def ruleset(self) -> Ruleset:
        return self.folder.ruleset_at(version_met(self.folder, self.proposal.id, self.occasion.at))

    @cached_property
    def outcomes(self) -> Outcomes:
        applied = self.folder.versions.applying(self.proposal.id)
        return Outcomes(
            self.folder, {**(applied.assumed if applied else {}), **self.occasion.assumed}
        )

    @cached_property
    def earlier(self) -> tuple[Amended, dict[int, StepError]]:
        """What the steps before this one come to."""
        return self.run(replace(self.proposal, steps=self.proposal.steps[: self.number - 1]))

    def run(self, proposal: Proposal) -> tuple[Amended, dict[int, StepError]]:
        versions = self.folder.versions
        ids = ids_given(proposal, versions.last_naming(proposal.id))
        return rehearsed(self.ruleset, proposal, self.outcomes, ids, versions.latest.retired)

    def with_steps(self, steps: Sequence[Step]) -> Proposal:
        """The proposal with these in the step's place."""
        old = self.proposal.steps
        return replace(self.proposal, steps=(*old[: self.number - 1], *steps, *old[self.number :]))

    def failure(self, step: Step) -> StepError | None:
        """Why a step in this place could not be applied, whatever its conditions."""
        return self.run(self.with_steps([replace(step, conditions=())]))[1].get(self.number)

    def refusal(self, message: str, *detail: str, remedy: str) -> Refusal:
        origin = (self.step or self.proposal).origin
        return Refusal(Problem.at(origin, f"step {self.number} {message}", *detail, remedy=remedy))


@dataclass(frozen=True)
class Mending:
    did: str  # what follows "step 2"
    steps: tuple[Step, ...]
    differs: str = ""  # the former quotation and the new, with the differing words marked
    warnings: tuple[str, ...] = ()  # the reader's


def voided(trial: Rehearsal, why: str) -> Mending:
    step = _on_file(trial)
    if step.void is not None:
        raise trial.refusal("is already void", step.void, remedy="Any other mend undoes that.")
    return Mending(VOID, (replace(step, void=why),))


def with_wording(trial: Rehearsal, english: str) -> Mending:
    from nomictool.reader import read_english

    read = read_english(english, "--as", trial.earlier[0].ruleset)
    if unread := [step for step in read.steps if isinstance(step, Unread)]:
        detail = [line for s in unread for line in (quoted(s.text, 600), s.why, *reading_lines(s))]
        remedy = (
            'Word it more plainly, as in: In rule 4, replace "old" with "new".\n'
            "Or give the rule's new text with --edit, or an order in play with --note --as."
        )
        raise trial.refusal("stays, as its new wording was not understood", *detail, remedy=remedy)
    if not read.steps:
        raise trial.refusal("stays, as its new wording gives no order", remedy=_REWORD)
    did = f'is {"reworded" if trial.step else "added"} as "{straightened(english)}"'
    return Mending(did, read.steps, warnings=read.warnings)


def as_note(trial: Rehearsal, words: str | None) -> Mending:
    if words:
        return Mending(f'is the note "{straightened(words)}"', (Note(text=words.strip()),))
    step = _on_file(trial)
    if isinstance(step, Note) and not step.void:
        raise trial.refusal("is already a note", remedy=_REWORD)
    words = step.text if isinstance(step, Unread | Note) else None
    if not (words := step.says if isinstance(step, RunEffect) else words):
        raise trial.refusal("has no words for a note", remedy='Give them: --note --as "WORDS"')
    return Mending("is a note", (Note(text=words),))


def with_choice(trial: Rehearsal, choice: int) -> Mending:
    step = _on_file(trial)
    if not isinstance(step, Unread) or not step.readings:
        raise trial.refusal("has no readings to choose from", remedy=_REWORD)
    if not 1 <= choice <= len(step.readings):
        message = f"step {trial.number} has no reading {choice}"
        remedy = "Give one of these numbers."
        raise BadInput(Problem.at(step.origin, message, *reading_lines(step), remedy=remedy))
    reading = step.readings[choice - 1]
    steps = reading.steps or (Note(text=step.text),)
    return Mending(f"takes reading {choice} ({straightened(reading.says)})", steps)


def with_nearest(trial: Rehearsal) -> Mending:
    step = replace(_on_file(trial), void=None)
    if (error := trial.failure(step)) is None:
        remedy = "If it takes effect at another time, give that with --at."
        raise trial.refusal("needs no mending", remedy=remedy)
    if not isinstance(error, MissingError) or error.near is None:
        (problem,) = trial.occasion.problems(trial.proposal, {trial.number: error})
        message = f"step {trial.number} has no quotation with a text near it"
        raise Refusal(replace(problem, message=message))
    return _requoted(step, *error.near)


def quoting(trial: Rehearsal, words: str) -> Mending:
    """Of several quotations, the one most like the new words gives way."""
    step = replace(_on_file(trial), void=None)
    parts = [each for part in step.at.parts for each in (part, part.through) if each]
    if not (quotes := [quote for part in parts for quote in wordings(part)]):
        raise trial.refusal("has no quotation", remedy=_REWORD)
    return _requoted(
        step, max(quotes, key=lambda q: SequenceMatcher(None, q, words).ratio()), words
    )


def _requoted(step: Step, quote: str, words: str) -> Mending:
    did = f'takes "{" ".join(quote.split())}" as "{" ".join(words.split())}"'
    return Mending(did, (requoted(step, quote, words),), marked(quote, words))


def with_place(trial: Rehearsal, place: str | None, rule: str | None, match: int | None) -> Mending:
    step, takes = replace(_on_file(trial), void=None), []
    if isinstance(step, Unread | Note | RunEffect) or (names_entry(step.at) and (place or rule)):
        raise trial.refusal("acts on no rule", remedy=_REWORD)
    if place:
        step = _in_place(trial, step, place)
        takes.append(f"is in {place}")
    if rule:
        ref, _ = rule_meant(trial.earlier[0].ruleset, rule, repealed=step.verb == "re-enact")
        step = on_rule(step, ref)
        takes.append(f"is {'under' if step.verb == 'enact' else 'about'} rule {ref}")
    if match is not None:
        if not step.at.parts:
            raise trial.refusal("names no part of a text", remedy="Leave out --match.")
        error = trial.failure(step)
        depth = error.depth if isinstance(error, ManyPlacesError) else -1
        if isinstance(error, ManyPlacesError) and match != EVERY:
            _require_match(trial, error, match)
        step = on_match(step, depth, match)
        takes.append(f"takes {describe(step.at.parts[depth])}")
    return Mending(listed(takes), (step,))


def _require_match(trial: Rehearsal, error: ManyPlacesError, match: int) -> None:
    if len(set(error.refs)) > 1:
        remedy = "Matches are counted within a rule: name that with --rule."
        raise trial.refusal("matches in several rules", *error.detail, remedy=remedy)
    if match > len(error.refs):
        remedy = f"Give a number up to {len(error.refs)}, or every."
        raise trial.refusal(f"has no match {match}", *error.detail, remedy=remedy)


def _in_place(trial: Rehearsal, step: Step, place: str) -> Step:
    book, slash, section = place.partition("/")
    ruleset = trial.earlier[0].ruleset
    try:
        try:
            scope = find_scope(ruleset, Address(book=book, section=section if slash else None))
        except MissingError:
            if slash or not any(s.id == place for b in ruleset.books for s in b.sections):
                raise
            scope = find_scope(ruleset, Address(section=place))
        named = (scope.section.id or scope.section.title) if scope.section else None
        return in_place(step, scope.book().id, named)
    except StepError as error:
        remedy = "Name it as BOOK or BOOK/SECTION, by id or title."
        raise BadInput(
            Problem(f'"{place}" is no one place', detail=error.detail, remedy=remedy)
        ) from None


def rewritten(trial: Rehearsal, rule: str | None, write: Callable[[str], str]) -> Mending:
    """`write` is given the rule's text as the earlier steps leave it, and gives the new one."""
    step = trial.step
    if isinstance(step, Enact) and not rule:
        text = _new_text(trial, step.text, write)
        return Mending("enacts a text given whole", (replace(step, text=text, void=None),))
    if failures := trial.earlier[1]:
        lead = trial.refusal("has no text to start from", remedy="Mend the earlier steps first.")
        raise Refusal(*lead.problems, *trial.occasion.problems(trial.proposal, failures))
    ref, found = rule_meant(trial.earlier[0].ruleset, rule) if rule else _own_rule(trial)
    at = Address(book=ref.partition("/")[0], rule=found.id)
    if found.title and not trial.ruleset.rule(ref):  # a new rule's id may yet be another
        at = replace(at, rule=None, title=found.title)
    steps = steps_between(at, found.text, _new_text(trial, found.text, write))
    did = f"gives rule {ref} a text that was written whole, in {counted(len(steps), 'edit')}"
    return Mending(did, tuple(steps))


def _own_rule(trial: Rehearsal) -> tuple[str, Rule]:
    ruleset, remedy = trial.earlier[0].ruleset, "Name the rule with --rule BOOK/ID."
    if not trial.step or not names_rule(at := as_meant(ruleset, trial.step.at)):
        raise trial.refusal("names no rule", remedy=remedy)
    try:
        return find_rule(ruleset, at)
    except StepError as error:
        raise trial.refusal("names no one rule", *error.detail, remedy=remedy) from None


def _new_text(trial: Rehearsal, old: str, write: Callable[[str], str]) -> str:
    new = write(old).strip("\n").rstrip()
    if not new or new == old.strip("\n").rstrip():
        state = "the same as the old" if new else "empty"
        remedy = "Change the text and save it, or skip the step with --void."
        raise trial.refusal(f"stays, as the new text is {state}", remedy=remedy)
    return new


def _on_file(trial: Rehearsal) -> Step:
    if trial.step is None:
        message = f"has no step {trial.number}: it has {counted(trial.number - 1, 'step')}"
        remedy = "To add steps there, give --as, --edit or --text."
        raise BadInput(Problem(message, trial.proposal.origin.file, remedy=remedy))
    return trial.step
