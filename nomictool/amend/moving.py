"""The steps that take their text from the rules: copying it, moving it, or swapping two parts."""

from __future__ import annotations

from dataclasses import replace

from nomictool.amend import layout
from nomictool.amend.draft import Draft
from nomictool.amend.parts import describe_all
from nomictool.amend.places import Passage
from nomictool.amend.result import StepError
from nomictool.amend.targets import as_meant
from nomictool.amend.texts import delete_text, insert_text, passages, store
from nomictool.proposal.model import Address, Delete, Exchange, Insert
from nomictool.rulebook.lists import lists
from nomictool.rulebook.spans import Span


def copy_text(draft: Draft, step: Insert) -> str:
    assert step.source
    at = as_meant(draft.ruleset, step.source)
    source, goal = _one(draft, at), _one(draft, step.at)
    words = source.span.of(source.text)
    if not step.moves:
        return insert_text(draft, replace(step, text=words))
    if _labelled(source) is not source.span:
        draft.warnings.append("moves an item with its label, and renumbers none")
    if source.ref != goal.ref:
        said = insert_text(draft, replace(step, text=words))
        delete_text(draft, Delete(at=at))
        return f"{said}, from {describe_all(at.parts, source.ref)}"
    # Both are named as the rule stands, so the later edit is made first.
    taken, kind = (each.parts[-1].kind if each.parts else None for each in (at, step.at))
    edge = goal.span.start if step.where in ("before", "start") else goal.span.end
    if source.span.start <= edge <= source.span.end:
        raise StepError("The text is there already.", remedy="Correct one of the two places.")
    if edge > source.span.end:
        text = layout.inserted(source.text, goal.span, words, kind, step.where, step.unit)
        text = layout.deleted(text, source.span, taken)
    else:
        text = layout.deleted(source.text, source.span, taken)
        shorter = (len(source.text) - len(text)) * goal.span.holds(source.span)
        span = Span(goal.span.start, goal.span.end - shorter)
        text = layout.inserted(text, span, words, kind, step.where, step.unit)
    return f"Moved {describe_all(at.parts, store(draft, at, source.ref, text))}"


def swap_parts(draft: Draft, step: Exchange) -> str:
    """Items keep their labels, so a list stays in order."""
    other = as_meant(draft.ruleset, step.other)
    pair = sorted([(_one(draft, at), at) for at in (step.at, other)], key=lambda p: p[0].span)
    (first, _), (second, _) = pair
    if not (step.at.parts and other.parts) or (
        first.ref == second.ref and first.span.end > second.span.start
    ):
        raise StepError("These are not two separate parts.", remedy="Name two.")
    texts = {first.ref: first.text, second.ref: second.text}
    for old, new in ((second, first), (first, second)):
        span, text = _labelled(old), texts[old.ref]
        texts[old.ref] = text[: span.start] + _labelled(new).of(new.text) + text[span.end :]
    names = {
        ref: store(draft, at, ref, texts[ref]) for ref, at in {p.ref: at for p, at in pair}.items()
    }
    return "Swapped " + " and ".join(describe_all(at.parts, names[p.ref]) for p, at in pair)


def _one(draft: Draft, at: Address) -> Passage:
    first, *others = passages(draft, at)
    if others:
        raise StepError("It names several places, where one is needed.", remedy="Name one.")
    return first


def _labelled(passage: Passage) -> Span:
    """The span, less its label if it is a numbered item."""
    items = (item for run in lists(passage.text) for item in run.items)
    item = next((item for item in items if item.span == passage.span and item.label), None)
    return Span(item.body, item.span.end) if item else passage.span
