"""What earlier words have named, and so what "it" or a part with no rule refers to."""

from __future__ import annotations

from dataclasses import dataclass, replace

from nomictool.proposal.model import Address, Condition
from nomictool.reader.conditions import Test
from nomictool.reader.references import Ref, as_title, looks_like_title, within
from nomictool.reader.source import Unclear

EVERYWHERE = Ref((Address(),))


@dataclass(frozen=True)
class Context:
    scope: Ref | None = None  # "Amend rule 5 by ...": where the sentence's edits are made
    rule: Ref | None = None  # the rule last named
    passage: Ref | None = None  # the part last named
    it: Ref | None = None  # None where "it" could be either of those
    joined: bool = False  # the clause carries on from the one before

    def resolve(self, ref: Ref) -> Ref:
        """The reference with its rule, or with the whole ruleset for a quotation that has none."""
        if ref.targets:
            return ref
        if ref.back:
            named = {"rule": self.rule, "text": self.passage, "it": self.it}[ref.back]
            if ref.back == "it" and ref.parts:
                named = named or self.rule
            if named is None:
                raise Unclear("it does not say clearly which rule or text it means")
            return replace(named, parts=named.parts + ref.parts)
        outer = self.scope or (self.rule if self.joined else None)
        if outer is None and ref.parts and _finds_itself(ref):
            outer = EVERYWHERE
        if outer is None:
            raise Unclear("it names no rule")
        return within(ref, outer) or outer

    def subject(self, ref: Ref) -> Ref:
        """The same where a rule may be meant, so that a quotation may be its title."""
        if ref.maybe_title and self.scope is None and looks_like_title(ref):
            return as_title(ref)
        return self.resolve(ref)

    def narrowed(self, ref: Ref) -> Context:
        """The context within "in rule 5," or "in the second paragraph,"."""
        if ref.back == "it" and self.it is None:
            ref = replace(ref, back="rule")
        scope = self.subject(ref)
        passage = scope if scope.parts else self.passage
        return replace(self, scope=scope, rule=replace(scope, parts=()), it=scope, passage=passage)

    def after(self, ref: Ref) -> Context:
        """The context once an edit has acted on `ref`."""
        rule = replace(ref, parts=()) if ref.targets != EVERYWHERE.targets else self.rule
        it = self.scope if ref.parts else ref
        return replace(self, rule=rule, it=it, passage=None)

    def tested(self, test: Test) -> tuple[Condition, Context]:
        if test.subject is None:
            return Condition(adopted=test.adopted, claim=test.claim, holds=test.holds), self
        ref = EVERYWHERE if test.subject == Ref(each_rule=True) else self.subject(test.subject)
        if len(ref.targets) != 1:
            raise Unclear("its condition is on several rules at once")
        parts, context = ref.parts, replace(self, rule=replace(ref, parts=()), it=ref)
        if test.detail:
            parts = (*parts, test.detail)
            passage = replace(ref, parts=(*ref.parts, replace(test.detail, every=False)))
            context = replace(context, passage=passage, it=None)
        if test.ending:
            if not parts or parts[-1].kind == "quote" or parts[-1].through:
                raise Unclear("its condition does not say which paragraph or item it tests")
            last = replace(parts[-1], kind="sentence", nth=-1, text=None, beginning=None)
            parts = (*parts, replace(last, containing=None, defining=None))
            parts = (*parts, replace(parts[-1], nth=None, ending=test.ending))
        exists = replace(ref.targets[0], parts=parts)
        return Condition(exists=exists, holds=test.holds), context


def _finds_itself(ref: Ref) -> bool:
    first = ref.parts[0]
    return first.kind == "quote" or bool((first.beginning or first.containing) and not first.nth)


def addresses(ref: Ref) -> list[Address]:
    return [replace(target, parts=ref.parts) for target in ref.targets]
