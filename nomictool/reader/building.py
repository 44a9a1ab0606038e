"""What one reading of a clause means: its steps, its conditions and what it leaves in view."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from nomictool.proposal.model import (
    Address,
    Condition,
    Delete,
    Enact,
    Insert,
    Note,
    Replace,
    Retitle,
    Step,
)
from nomictool.reader import rule_steps, text_steps
from nomictool.reader.account import conditioned
from nomictool.reader.context import Context
from nomictool.reader.parts import trusted
from nomictool.reader.phrases import Facts
from nomictool.reader.references import Ref, quoted_ref
from nomictool.reader.rule_steps import Built
from nomictool.reader.source import Unclear

_BUILDERS: dict[str, Callable[[Facts, Context], Built]] = {
    "replace": text_steps.replacing,
    "insert": text_steps.inserting,
    "delete": text_steps.deleting,
    "copy": text_steps.copying,
    "swap": text_steps.swapping,
    "enact": rule_steps.enacting,
    "repeal": rule_steps.repealing,
    "re-enact": rule_steps.reenacting,
    "retitle": rule_steps.retitling,
    "set": rule_steps.setting,
    "transmute": rule_steps.transmuting,
    "move": rule_steps.moving,
    "rename": rule_steps.renaming,
    "create": rule_steps.creating,
    "change": rule_steps.changing_entry,
}


@dataclass(frozen=True)
class ClauseMeaning:
    found: Facts
    end: int  # where the next statement starts
    steps: list[Step]
    context: Context  # for the clause after
    inherited: tuple[Condition, ...]
    own: tuple[Condition, ...]

    @property
    def verb(self) -> str:
        return str(self.found.get("verb"))

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return (*self.inherited, *self.own)

    @property
    def rank(self) -> int:
        """How much of it rests on loose wording. Only the plainest readings are rivals."""
        claims = sum(condition.claim is not None for condition in self.own)
        return claims + len(self.found.all("loosely"))

    def does_the_same(self, other: ClauseMeaning) -> bool:
        return self.under(()) == other.under(()) and (bool(self.steps) or self.own == other.own)

    def under(self, conditions: tuple[Condition, ...]) -> tuple[Step, ...]:
        """Its steps, each with these conditions and the clause's own."""
        return tuple(conditioned(step, (*conditions, *self.conditions)) for step in self.steps)


def meaning_of(
    found: Facts, context: Context, inherited: tuple[Condition, ...], end: int, previous: list[Step]
) -> ClauseMeaning:
    """`previous` are the steps of the clause before. Raises Unclear if the clause means nothing."""
    verb, joined = found.get("verb"), context.joined
    context, lasting, own = _lead_up(found, context)
    steps: list[Step] = []
    if verb == "quote":
        if not context.names.has_words(trusted(found.get("text"))):
            raise Unclear("no rule has the words that it quotes, so they may be a new text")
        context = context.narrowed(quoted_ref(found.get("text")))
        context = replace(context, it=context.scope)
    elif verb not in ("open", "stop", "depend"):
        if verb == "repeat":
            steps, after = _repeated(previous, found.get("ref"), context)
        else:
            steps, after = _BUILDERS[verb](found, context)
        scope = after.scope if context.scope == lasting.scope else lasting.scope
        context = replace(after, scope=scope)
    steps = [_if_present(step, found) for step in steps]
    return ClauseMeaning(found, end, steps, replace(context, joined=joined), inherited, own)


def _repeated(previous: list[Step], ref: Ref, context: Context) -> Built:
    """ "Do the same for rule 3", where the instruction before acted on one rule."""
    ref = context.subject(ref)
    rules = {replace(step.at, parts=()) for step in previous}
    if context.joined_before or len(rules) != 1 or rules == {Address()}:
        raise Unclear('it is not clear what "the same" is')
    if ref.parts or any(
        isinstance(step, Enact | Retitle | Note) or step.conditions for step in previous
    ):
        raise Unclear("it is not clear how the same is to be done there")
    steps = [
        replace(step, at=replace(target, parts=step.at.parts))
        for target in ref.targets
        for step in previous
    ]
    return steps, context.after(ref)


def _if_present(step: Step, found: Facts) -> Step:
    """A step that is made only if its own text, or its rule, is there."""
    if not (found.has("if_present") or found.has("if_rule_exists")):
        return step
    at = step.at if found.has("if_present") else replace(step.at, parts=())
    return replace(step, conditions=(Condition(exists=at),))


def _lead_up(found: Facts, context: Context) -> tuple[Context, Context, tuple[Condition, ...]]:
    """The context of a clause's edit, the one that outlasts the clause, and its conditions."""
    conditions = []
    lasting = None
    for name, value in found:
        if name == "head":
            lasting = context = context.narrowed(value)
        elif name == "in":
            before, context = context, context.narrowed(value)
            lasting = lasting or (before if before.scope else None)
        elif name == "tests":
            for test in value:
                condition, context = context.tested(test)
                conditions.append(condition)
        elif name == "trailing":
            # "Add a comma to item 2, if it ...": the subject is what the edit acts on.
            refs = [*map(found.get, ("into", "scope", "ref")), *found.get("refs", ())]
            named = next(filter(None, refs), None)
            inner = replace(context, it=context.subject(named)) if named else context
            conditions += [inner.tested(test)[0] for test in value]
    return context, lasting or context, tuple(conditions)


def refuse_mixed_readings(earlier: list[Step], later: list[Step], *, unplaced: bool) -> None:
    """Two edits in one sentence that a keeper could read in two ways.

    `unplaced` says that the later clause adds text without saying where.
    """
    if unplaced and earlier and isinstance(earlier[-1], Delete):
        raise Unclear("its text may go where the deleted text stood, or at the end")
    if any(_shifts(first, second) for first in earlier for second in later):
        raise Unclear("it may count the parts as they stood, or as the edit before it leaves them")


def _shifts(first: Step, second: Step) -> bool:
    """Whether the first step moves the part that the second names by its position."""
    if not (first.at.parts and second.at.parts):
        return False
    moved, named = first.at.parts[-1], second.at.parts[0]
    if replace(first.at, parts=()) != replace(second.at, parts=()) or moved.kind != named.kind:
        return False
    if not (moved.nth and named.nth and 0 < moved.nth < named.nth):
        return False
    if isinstance(first, Replace):
        return moved.through is not None or "\n\n" in first.text
    return isinstance(first, Delete) or (
        isinstance(first, Insert) and first.where in ("before", "after")
    )
