"""Deciding whether a step runs: by the ruleset, by other outcomes, or by the keeper's word."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field

from nomictool.amend.draft import Draft
from nomictool.amend.parts import defines
from nomictool.amend.result import AmbiguousError, MissingError, StepError, quoted
from nomictool.amend.targets import as_meant, find_entry, find_scope, names_entry, names_rule
from nomictool.amend.texts import passages
from nomictool.proposal.model import Address, Condition, Step
from nomictool.rulebook.quotes import name_key, straightened

_DEFINES = re.compile(
    r'(?i)rule (?P<id>[\w.-]+)(?: \("?(?P<title>[^()"]+)"?\))? defines (?:the term )?"(?P<term>.+)"'
)
_CLASS = re.compile(r"(?i)this proposal is (\w+)")


class UndecidedError(StepError):
    """A step depends on an outcome or a claim that only the keeper can settle."""


@dataclass
class Decider:
    """Decides the conditions of a proposal's steps, which it is shown in order."""

    draft: Draft
    outcomes: Mapping[str, bool]
    attributes: Mapping[str, object]  # the proposal's
    consulted: dict[str, bool] = field(default_factory=dict)  # the outcomes that were used
    _lacking: dict[Address, str | None] = field(default_factory=dict)  # as for the step before
    _settled: dict[str, bool | None] = field(default_factory=dict)  # likewise
    _presumed: set[Condition] = field(default_factory=set)

    def reason_to_skip(self, step: Step) -> str | None:
        # Steps in a row that share a test stand or fall together, whatever the first one does.
        tests = [condition.exists for condition in step.conditions if condition.exists]
        self._lacking = {
            at: self._lacking[at] if at in self._lacking else _lacking(self.draft, at)
            for at in tests
        }
        self._settled = {
            claim: self._settled.get(claim, _by_the_record(claim, self.draft, self.attributes))
            for claim in (condition.claim for condition in step.conditions)
            if claim
        }
        if step.void is not None:
            return f"void: {step.void}"
        unknown = []
        for condition in step.conditions:
            holds, finding = self._decide(condition)
            if holds is None and condition.presumed:
                self._presume(condition)
            elif holds is None:
                unknown.append(condition)
            elif holds != condition.holds:
                return finding
        if unknown:
            raise _undecided(unknown)
        return None

    def _presume(self, condition: Condition) -> None:
        if condition not in self._presumed:
            self._presumed.add(condition)
            outcome = "adopted" if condition.holds else "not adopted"
            said = f"takes {condition.adopted} to be {outcome}, as the proposal needs"
            self.draft.warnings.append(f"{said}; its outcome is not known")

    def _decide(self, condition: Condition) -> tuple[bool | None, str]:
        """Whether the test holds, if that is known, and the finding in words."""
        if condition.exists is not None:
            lacking = self._lacking[condition.exists]
            return lacking is None, lacking or "what its condition names exists"
        asked = condition.claim or condition.adopted or ""
        names = [asked] if asked in self.outcomes else list(self.outcomes)
        name = next((name for name in names if name_key(name) == name_key(asked)), None)
        if name is None:
            known = self._settled.get(asked)
            return known, f"the record shows {quoted(asked)} to be {str(known).lower()}"
        holds = self.consulted[name] = self.outcomes[name]
        if condition.claim:
            return holds, f"{quoted(asked)} is taken as {'true' if holds else 'false'}"
        return holds, f"{asked} was {'adopted' if holds else 'not adopted'}"


def _undecided(conditions: list[Condition]) -> UndecidedError:
    detail = [
        f"It depends on whether this is true: {quoted(condition.claim, 400)}."
        if condition.claim
        else f"It depends on the outcome of {condition.adopted}, which is not known."
        for condition in conditions
    ]
    first = conditions[0]
    name = " ".join((first.claim or first.adopted or "").split())
    answers = ("true", "false") if first.claim else ("adopted", "rejected")
    options = ("--assume " + shlex.quote(f"{name}={answer}") for answer in answers)
    return UndecidedError(*detail, remedy=f"Give {' or '.join(options)}.")


def _lacking(draft: Draft, at: Address) -> str | None:
    """What an address fails to find, if anything."""
    at = as_meant(draft.ruleset, at)
    try:
        if at.parts or at.property is not None:
            passages(draft, at)
        elif names_entry(at):
            find_entry(draft.ruleset, at)
        elif names_rule(at):
            draft.rule(at)
        else:
            find_scope(draft.ruleset, at)
    except MissingError as error:
        said = " ".join(error.detail).removesuffix(".")
        return said[:1].lower() + said[1:]
    except AmbiguousError:
        pass
    return None


def _by_the_record(claim: str, draft: Draft, attributes: Mapping[str, object]) -> bool | None:
    """Whether a claim holds, or None if that takes judgement. `attributes` are the proposal's."""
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
