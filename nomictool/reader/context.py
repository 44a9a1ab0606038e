"""What earlier words have named, and so what "it" or a part with no rule refers to."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from nomictool.proposal.model import Address, Condition, Part
from nomictool.reader.conditions import THAT_PROPOSAL, Test
from nomictool.reader.names import Names
from nomictool.reader.parts import LIKE_THE_NEW
from nomictool.reader.references import Ref, as_part, as_title, looks_like_title, within
from nomictool.reader.source import Unclear

EVERYWHERE = Ref((Address(),))


@dataclass(frozen=True)
class Context:
    scope: Ref | None = None  # "Amend rule 5 by ...": where the sentence's edits are made
    rule: Ref | None = None  # the rule last named
    passage: Ref | None = None  # the part last named
    it: Ref | None = None  # None where "it" could be either of those
    below: Ref | None = None  # "the following rules"
    proposal: str | None = None  # the other proposal that a condition last named
    joined: bool = False  # the clause carries on from the one before
    joined_before: bool = False  # so did that one
    names: Names = field(default_factory=Names)

    def resolve(self, ref: Ref) -> Ref:
        """The reference with its rule, or with the whole ruleset for a quotation that has none."""
        if ref.targets:
            return self._within_scope(ref)
        if ref.back:
            named = self._named(ref.back)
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

    def _named(self, back: str) -> Ref | None:
        plain = {"rule": self.rule, "it": self.it, "below": self.below}
        if back in plain or self.passage is None:
            return plain.get(back)
        kinds = [part.kind for part in self.passage.parts]
        back = "quote" if back == "text" else back
        if back not in kinds:
            return None
        return replace(self.passage, parts=self.passage.parts[: kinds.index(back) + 1])

    def _within_scope(self, ref: Ref) -> Ref:
        """A rule lies in the rulebook or section last named, and "section 2" in the rule."""
        label, outer = ref.targets[0].section, self.scope
        if outer is None or any(at.kind for at in ref.targets + outer.targets):
            return ref
        if not any(at.rule or at.title for at in outer.targets):
            return within(ref, outer) or ref
        if ref.bare:
            raise Unclear("its number may be a rule's, an item's or part of the text")
        if part := as_part(ref, outer):
            return replace(outer, parts=(*outer.parts, part, *ref.parts))
        if label and ref.targets == (Address(section=label),):  # section 2 of article IV
            return replace(ref, targets=(Address(section=outer.targets[0].rule, rule=label),))
        return ref

    def subject(self, ref: Ref) -> Ref:
        """The same where a rule may be meant, so that a quotation may be its title."""
        if ref.maybe_title and self.scope is None and looks_like_title(ref):
            return as_title(ref)
        ref = self.resolve(ref)
        while ref.parts and len(ref.targets) == 1 and ref.parts[0] == _quoted(ref.parts[0]):
            at, title = ref.targets[0], (ref.parts[0].text or "").rstrip(",.")
            above = at.rule or at.title
            if not (
                self.names.stands_under(title, above)
                if above
                else at.section and self.names.titled(title)
            ):
                break
            sub = Address(
                at.book, at.section, title=title, under=(*at.under, *filter(None, [above]))
            )
            ref = replace(ref, targets=(sub,), parts=ref.parts[1:])  # "Lodgers" in "Skippers"
        return ref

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
        around = replace(ref, parts=ref.parts[:-1]) if len(ref.parts) > 1 else None
        return replace(self, rule=rule, it=it, passage=around)

    def tested(self, test: Test) -> tuple[Condition, Context]:
        if test.adopted == THAT_PROPOSAL and self.proposal is None:
            raise Unclear("its condition does not say which proposal it is on")
        if test.subject is None:
            adopted = self.proposal if test.adopted == THAT_PROPOSAL else test.adopted
            condition = Condition(adopted, None, test.claim, test.holds, test.presumed)
            return condition, replace(self, proposal=adopted)
        ref = EVERYWHERE if test.subject == Ref(each_rule=True) else self.subject(test.subject)
        if len(ref.targets) != 1:
            raise Unclear("its condition is on several rules at once")
        parts, context = ref.parts, replace(self, rule=replace(ref, parts=()), it=ref)
        if test.detail:
            parts = (*parts, test.detail)
            passage = replace(ref, parts=(*ref.parts, replace(test.detail, every=False)))
            context = replace(context, passage=passage, it=ref if test.in_full else None)
        if test.ending:
            if not parts and self.scope and self.scope.parts:
                raise Unclear("its condition may test the rule, or the part before it")
            if parts and (parts[-1].kind == "quote" or parts[-1].through):
                raise Unclear("its condition does not say which paragraph or item it tests")
            parts = (*parts, Part("sentence", nth=-1), Part("sentence", ending=test.ending))
        exists = addresses(replace(ref, parts=parts, each_rule=False, containing=None))[0]
        return Condition(exists=exists, holds=test.holds), context


def _quoted(part: Part) -> Part:
    return Part("quote", text=part.text)


def _finds_itself(ref: Ref) -> bool:
    first = ref.parts[0]
    worded = first.text if first.kind != "item" else None
    return first.kind == "quote" or bool(
        (worded or first.beginning or first.containing) and not first.nth
    )


def addresses(ref: Ref, unit: str | None = None) -> list[Address]:
    """`unit` is that of the new text, if there is one."""
    if ref.containing and [part.text for part in ref.parts] != [ref.containing]:
        raise Unclear("it picks rules by other words than those that it changes")
    parts = tuple(
        replace(p, kind=unit or "item") if p.kind == LIKE_THE_NEW else p for p in ref.parts
    )
    if ref.each_rule and parts and parts[-1].kind == "quote" and not parts[-1].nth:
        parts = (*parts[:-1], replace(parts[-1], every=not parts[-1].through))
    return [replace(target, parts=parts) for target in ref.targets]
