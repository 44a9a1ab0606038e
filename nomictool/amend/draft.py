"""The ruleset while a proposal is applied to it, and what has been gathered on the way."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from nomictool.amend.result import StepError, or_void
from nomictool.amend.targets import find_rule, rule_name
from nomictool.proposal.model import Address
from nomictool.rulebook.model import Happening, HistoryLine, Rule, Ruleset
from nomictool.rulebook.words import capitalised


@dataclass
class Draft:
    ruleset: Ruleset
    original: Ruleset
    by: str  # the proposal's id
    date: str
    forced_ids: Mapping[int, str]
    reserved: Collection[str]
    guarded: bool = True  # False if the game's mechanics say what may befall an immutable rule
    quotations: set[str] = field(default_factory=set)  # what the proposal quotes or renames
    happenings: list[Happening] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ids: dict[int, str] = field(default_factory=dict)
    kinds: dict[str, set[str]] = field(default_factory=dict)  # of the changes made, by ref
    vouched: set[str] = field(default_factory=set)  # rules with new or confirmed mechanics
    ruled: set[str] = field(default_factory=set)  # rules whose rulings a step has given
    # Of the present step:
    number: int = 0
    refs: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def rule(self, at: Address) -> tuple[str, Rule]:
        ref, rule = find_rule(self.ruleset, at)
        former = self.original.rule(ref) or rule
        if at.revision not in (None, former.revision, rule.revision):
            raise StepError(
                f"Rule {ref} is at revision {former.revision}, not {at.revision}.",
                remedy=or_void("Check that the step still fits and correct the revision"),
            )
        return ref, rule

    def recorded(self, ref: str, rule: Rule, kind: str, note: str = "") -> Rule:
        """The rule with this change in its history. Its revision goes up once a proposal."""
        kinds = self.kinds.setdefault(ref, set())
        self.refs.append(ref)
        if kind in ("amended", "retitled") and kinds & {kind, "enacted", "re-enacted"}:
            return rule
        revising = {"amended", "retitled", "re-enacted", "transmuted"}
        revision = rule.revision + (kind in revising and not kinds & {*revising, "enacted"})
        kinds.add(kind)
        change = HistoryLine(kind, self.by, self.date, revision, note)
        return replace(rule, revision=revision, history=(*rule.history, change))

    def revise(self, ref: str, rule: Rule, kind: str = "amended", *, drifts: bool = True) -> None:
        """Put a changed rule in place. With `drifts`, new prose leaves its mechanics behind."""
        former = self.ruleset.rule(ref)
        assert former is not None
        if rule.wording == former.wording:
            self.refs.append(ref)
            self.warnings.append(f"changes nothing in {rule_name(ref, rule)}")
            return
        if kind != "transmuted":
            self.require_mutable(ref, former)
        if drifts and ref not in self.vouched:
            rule = left_behind(rule, former.text)
        self.ruleset = self.ruleset.with_rule(ref, self.recorded(ref, rule, kind))

    def require_mutable(self, ref: str, rule: Rule) -> None:
        if self.guarded and rule.immutable:
            raise StepError(
                f"{capitalised(rule_name(ref, rule))} is immutable.",
                remedy=or_void("Transmute it first"),
            )


def left_behind(rule: Rule, former_text: str) -> Rule:
    """The rule, with its mechanics remembering the prose that they were written for."""
    if rule.mechanics is None or rule.mechanics.stale or rule.text == former_text:
        return rule
    return replace(rule, mechanics=replace(rule.mechanics, written_for=former_text))
