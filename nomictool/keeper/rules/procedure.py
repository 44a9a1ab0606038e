"""What a game's own rules say of a proposal as it is applied."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from nomictool import times
from nomictool.amend import Amended, amend
from nomictool.amend.placing import with_ids
from nomictool.amend.result import StepError
from nomictool.amend.run import Explain, rehearse
from nomictool.keeper.play.tally import OVERRULED
from nomictool.mechanics.limits import Illegal
from nomictool.mechanics.phrases import Phrasebook
from nomictool.mechanics.values import frozen
from nomictool.mechanics.wordings import declared
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Note, Proposal, RunEffect, Step, Unread
from nomictool.referee.motion import rule_changes
from nomictool.referee.referee import Referee
from nomictool.rulebook.model import ORDERS, Era, Ruleset

ENACT = "enact"  # the event
NEW_IDS = "new_ids"  # the function
OWN_IMMUTABILITY = "OWN_IMMUTABILITY"  # the constant


def carried_out(
    ruleset: Ruleset,
    proposal: Proposal,
    effective: datetime,
    outcomes: Mapping[str, bool],
    ids: Mapping[int, str],
    reserved: Collection[str],
    explain: Explain | None = None,
) -> Amended:
    """As `amend`, with the game's orders read, its limits kept and its ids given."""
    procedure = _Procedure(ruleset, proposal, effective)
    amended = amend(
        ruleset,
        with_orders_read(ruleset, proposal),
        outcomes=outcomes,
        date=effective.date().isoformat(),
        ids=ids,
        reserved=reserved,
        explain=explain,
        guarded=not procedure.defines(OWN_IMMUTABILITY),
    )
    amended = replace(amended, warnings=(*amended.warnings, *procedure.judge(amended)))
    given = procedure.new_ids(amended)
    return with_ids(ruleset, proposal, amended, given) if given else amended


def rehearsed(
    ruleset: Ruleset,
    proposal: Proposal,
    outcomes: Mapping[str, bool],
    ids: Mapping[int, str] | None = None,
    reserved: Collection[str] = (),
) -> tuple[Amended, dict[int, StepError]]:
    """As `rehearse`, with the game's orders read. An immutable rule yields if its hooks say so."""
    procedure = _Procedure(ruleset, proposal, times.now())
    run = partial(rehearse, ruleset, with_orders_read(ruleset, proposal), outcomes, ids or {})
    with suppress(Refusal):
        if procedure.defines(OWN_IMMUTABILITY):
            amended, failures = run(reserved, guarded=False)
            procedure.judge(amended)
            return amended, failures
    return run(reserved)


def with_orders_read(ruleset: Ruleset, proposal: Proposal) -> Proposal:
    """Each order that the game has a wording for becomes an effect."""
    if not any(declared(rule, ORDERS) for _, rule in ruleset.rules()):
        return proposal
    phrasebook = Phrasebook(ruleset)

    def read(step: Step) -> Step:
        if not isinstance(step, Note | Unread) or not phrasebook.parse(ORDERS, step.text):
            return step
        return RunEffect(
            code=f"perform(parse({ORDERS!r}, {step.text!r}), {proposal.id!r})",
            says=step.text,
            conditions=step.conditions,
            void=step.void,
            origin=step.origin,
            code_origin=step.origin,
        )

    return replace(proposal, steps=tuple(map(read, proposal.steps)))


class _Procedure:
    """The rules that a proposal meets. They are asked in the state that `start` sets up, so that
    the answer is the same whenever the proposal is applied."""

    def __init__(self, ruleset: Ruleset, proposal: Proposal, effective: datetime) -> None:
        self._ruleset, self._proposal, self._effective = ruleset, proposal, effective
        codes = [rule.mechanics.code for _, rule in ruleset.rules() if rule.mechanics]
        self._silent = not any(w in c for w in (ENACT, NEW_IDS, OWN_IMMUTABILITY) for c in codes)

    @cached_property
    def _referee(self) -> Referee:
        eras = [Era(1, self._effective, self._ruleset)]
        referee = Referee(eras, {self._proposal.id: self._proposal})
        referee.advance(self._effective)
        return referee

    def defines(self, name: str) -> bool:
        return not self._silent and self._referee.defines(name)

    def _motion(self, amended: Amended) -> dict[str, Any]:
        about = self._referee.world.proposal(self._proposal.id)
        return {**about, **rule_changes(self._ruleset, amended.ruleset)}

    def judge(self, amended: Amended) -> list[Problem]:
        """Refuse what an `enact` hook does not allow. After the keeper's word, only warn of it."""
        if self._silent:
            return []
        world, proposal = self._referee.world, self._proposal
        motion, name, found = frozen(self._motion(amended)), proposal.id or "the proposal", []
        for hook in world.program.listeners.get(ENACT, ()):
            world.begin(self._effective)
            try:
                hook(motion)
            except Illegal as refusal:
                found.append(f"{name} breaks rule {refusal.rule}: {refusal.message}")
            except Exception as error:
                fault = world.program.fault(error)
                found.append(f"rule {fault.rule} cannot judge {name}: {fault.message}")
            world.machine.roll_back()
        if found and not (proposal.status == "adopted" and OVERRULED in proposal.attributes):
            remedy = (
                f'Give the outcome: nomictool resolve {name} --as rejected --why "REASON"\n'
                "With --as adopted, it is applied all the same."
            )
            raise Refusal(*(Problem.at(proposal.origin, said, remedy=remedy) for said in found))
        return [Problem.at(proposal.origin, f"by the keeper's word, {said}") for said in found]

    def new_ids(self, amended: Amended) -> Mapping[str, str]:
        """The ids that the game gives to the changed rules, by their present refs."""
        if not self.defines(NEW_IDS):
            return {}
        ids = self._referee.call(NEW_IDS, self._motion(amended))
        if not isinstance(ids, dict) or not all(map(amended.ruleset.rule, ids)):
            rule = self._referee.world.program.owners[NEW_IDS][0]
            message = f"rule {rule}: {NEW_IDS}() should map the refs of rules in force to ids"
            raise Refusal(Problem(message, remedy="Mend it with: nomictool enforce"))
        return {ref: str(given) for ref, given in ids.items()}
