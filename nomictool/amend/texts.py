"""The steps that edit a text: replace, insert, delete and renumber, and copy, move and swap."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from nomictool.amend import layout
from nomictool.amend.catalogue import put_entry
from nomictool.amend.draft import Draft
from nomictool.amend.parts import Passage, describe_all, find_passages
from nomictool.amend.result import MissingError, StepError, quoted
from nomictool.amend.targets import (
    as_meant,
    find_entry,
    find_property,
    find_scope,
    names_entry,
    names_rule,
    rule_name,
)
from nomictool.proposal.model import Address, Delete, Exchange, Insert, Part, Renumber, Replace
from nomictool.rulebook.lists import TextList, lists, outermost
from nomictool.rulebook.outline import heading_level, headings
from nomictool.rulebook.quotes import straightened
from nomictool.rulebook.spans import Span
from nomictool.rulebook.words import counted, listed, plural

Edit = Callable[[str, Span, str | None], str]  # of a text, a span of it and that span's kind
_SENTENCE = re.compile(r"[A-Z].* .*[a-z0-9]{2}[.!?]")
_UNFINISHED = re.compile(r"[A-Z][^:]*(?: [\w'-]+){6}")


def replace_text(draft: Draft, step: Replace) -> str:
    if step.at.parts and step.at.parts[-1].kind == "quote":
        _warn_of_stray_stops(draft, step)
        _require_no_plural(draft, step)
    where = _edit(draft, step.at, lambda t, span, kind: layout.replaced(t, span, step.text, kind))
    if not step.at.parts:
        return f"Replaced the text of {where}"
    return f"Replaced {where} with {quoted(step.text)}"


def _warn_of_stray_stops(draft: Draft, step: Replace) -> None:
    if re.search(r"(?<![A-Z.])(?<!\.\w)(?<!etc)\.\Z", step.text.strip()):
        for passage in passages(draft, step.at):
            stray = re.match(r"[^.]([.,;]|[ ]+[a-z]\w*)", passage.text[passage.span.end - 1 :])
            if stray:
                draft.warnings.append(f"puts a full stop before {quoted(stray[1])}, as written")


def _require_no_plural(draft: Draft, step: Replace) -> None:
    """Every instance of a word may or may not take in its plural."""
    part = step.at.parts[-1]
    several = plural(straightened(part.text or ""))
    if part.every and several not in draft.quotations:
        at = replace(step.at, parts=(*step.at.parts[:-1], replace(part, text=several)))
        with suppress(MissingError):
            passages(draft, at)
            raise StepError(
                f"The text also holds {quoted(several)}, which may or may not be meant.",
                remedy='Add a step that replaces it, or use "rename", which takes whole words.',
            )


def insert_text(draft: Draft, step: Insert) -> str:
    if step.source:
        return _copy_text(draft, step, step.source)
    if not step.text.strip() and step.unit != "paragraph":
        raise StepError("There is no text to insert.", remedy='Give the step a "text".')

    ends_rule = names_rule(step.at) and not step.at.parts and step.where == "end"
    if ends_rule and _UNFINISHED.fullmatch(straightened(step.text)):
        draft.warnings.append("adds a sentence with no full stop, as written")

    def edit(text: str, span: Span, kind: str | None) -> str:
        unit = step.unit
        if unit == "heading":
            return _with_heading(text, span, step, kind)
        if kind == "quote" and step.where in ("before", "after"):
            span, unit = _beside_quotation(draft, step, text, span)
        return layout.inserted(text, span, step.text, kind, step.where, unit)

    place = step.where if step.where in ("before", "after") else f"at the {step.where} of"
    what = quoted(step.text) if step.text.strip() else "a paragraph break"
    return f"Inserted {what} {place} {_edit(draft, step.at, edit)}"


def _with_heading(text: str, span: Span, step: Insert, kind: str | None) -> str:
    """A new heading is marked as the one beside it is."""
    lines = [heading.line for heading in headings(text)]
    model = next((line for line in reversed(lines) if line.start <= span.start), None)
    if not lines:
        raise StepError("The rule has no heading to go by.", remedy="Give the heading as text.")
    marks = re.fullmatch(r"([\W_]*).*?([=*_'#\[ ]*)", (model or lines[0]).of(text))
    assert marks
    new = step.text if heading_level(step.text) else f"{marks[1]}{step.text}{marks[2]}"
    return layout.inserted(text, span, new, kind, step.where, "paragraph")


def _beside_quotation(draft: Draft, step: Insert, text: str, span: Span) -> tuple[Span, str | None]:
    """What new text goes beside, and as what: it splits no sentence and merges no two items."""
    new = step.text.strip()
    if step.unit is None and layout.is_item_like(text, span, new):
        draft.warnings.append(f"takes {quoted(new)} as a new item, not as more words in that one")
        return span, "item"
    grown = layout.to_sentence_edge(text, span, ahead=step.where == "before")
    passed = text[grown.start : span.start] + text[span.end : grown.end]
    if step.unit in ("sentence", "paragraph") and re.match(r"""["'“(\[]*[A-Z0-9]""", new):
        if re.search(r"\w", passed):
            whole = f"{step.where} the whole sentence, of which it quotes only a part"
            draft.warnings.append(f"puts the new {step.unit} {whole}")
        return grown, step.unit
    if passed and _SENTENCE.fullmatch(straightened(new)):
        draft.warnings.append("puts a sentence inside another, as written")
    return span, step.unit


def delete_text(draft: Draft, step: Delete) -> str:
    if not step.at.parts:
        remedy = 'Name one. For a whole rule use "repeal", and for a property "change".'
        raise StepError("The step names no part to delete.", remedy=remedy)
    return f"Deleted {_edit(draft, step.at, layout.deleted)}"


def renumber_list(draft: Draft, step: Renumber) -> str:
    def edit(text: str, span: Span, _kind: str | None) -> str:
        within = [run for run in lists(text) if span.holds(run.span) and run.items[0].label]
        runs = _joined(text, outermost(within))
        if len(runs) != 1:
            has = f"The text has {counted(len(runs), 'numbered list')}."
            raise StepError(has, remedy='Name exactly one, with "list".')
        return layout.relabelled(text, runs[0])

    return f"Renumbered the items of {_edit(draft, step.at, edit)}"


def _joined(text: str, runs: list[TextList]) -> list[TextList]:
    """A new first item looks like a list of its own until the others are renumbered."""
    joined: list[TextList] = []
    for run in runs:
        gap = text[joined[-1].span.end : run.span.start] if joined else ""
        if gap.isspace() and run.items[0].marker == joined[-1].items[0].marker:
            run = TextList(joined.pop().items + run.items)
        joined.append(run)
    return joined


def passages(draft: Draft, at: Address) -> list[Passage]:
    """The places that an address names."""
    if names_entry(at):
        entry = find_entry(draft.ruleset, at)
        if at.property is None and at.parts:
            return find_passages(dict(entry.properties), at.parts, entry.ref)
        name = find_property(entry, at.property)
        texts, holder = {name: entry.properties[name]}, f"the {name} of {entry.ref}"
    elif names_rule(at) or not at.parts:
        ref, rule = draft.rule(at)
        texts, holder = {ref: rule.text}, rule_name(ref, rule)
    else:
        scope = find_scope(draft.ruleset, at)
        texts, holder = {ref: rule.text for ref, rule in scope.rules().items()}, scope.name
        if not texts:
            raise StepError(f"There are no rules in {holder}.", remedy="Correct the address.")
    try:
        return find_passages(texts, at.parts, holder)
    except MissingError as error:
        quote, near = error.near or ("", "")
        parts = tuple(_with_signpost(part, quote, near) for part in at.parts)
        if straightened(quote).casefold() != straightened(near).casefold() or parts == at.parts:
            raise
        found = find_passages(texts, parts, holder)
        draft.warnings.append(f"finds its place by {quoted(near)}, which differs in letter case")
        return found


def _with_signpost(part: Part, old: str, new: str) -> Part:
    """Words that only point to a paragraph, and are not themselves changed."""
    return replace(
        part,
        beginning=new if part.beginning == old else part.beginning,
        ending=new if part.ending == old else part.ending,
    )


def _edit(draft: Draft, at: Address, edit: Edit) -> str:
    """Make the edit at each place, and say where that was."""
    found = passages(draft, at)
    texts = {passage.ref: passage.text for passage in found}
    kind = at.parts[-1].kind if at.parts else None
    for passage in reversed(found):
        texts[passage.ref] = edit(texts[passage.ref], _still_at(passage, texts[passage.ref]), kind)
    if kind == "paragraph" and any(_loses_list(passage, texts[passage.ref]) for passage in found):
        draft.warnings.append("takes the paragraph to include the list that it introduces")
    names = [_store(draft, at, ref, text) for ref, text in texts.items()]
    holder = names[0] if len(names) == 1 else listed(names, 4)
    return describe_all(at.parts, holder) + (f" ({len(found)} places)" if len(found) > 1 else "")


def _loses_list(passage: Passage, text: str) -> bool:
    had = lists(passage.text)
    inside = any(passage.span.start < run.span.start < passage.span.end for run in had)
    return inside and len(lists(text)) < len(had)


def _still_at(passage: Passage, text: str) -> Span:
    """The passage's span after the edits further on, which leave all before them alone."""
    if text[: passage.span.end] == passage.text[: passage.span.end]:
        return passage.span
    raise StepError("Two of the places overlap.", remedy="Write a step for each.")


def _store(draft: Draft, at: Address, ref: str, text: str) -> str:
    if names_entry(at):
        entry = find_entry(draft.ruleset, at)
        put_entry(draft, replace(entry, properties={**entry.properties, ref: text}))
        return f"the {ref} of {entry.ref}"
    rule = draft.ruleset.rule(ref)
    assert rule is not None
    draft.revise(ref, replace(rule, text=text))
    if not text.strip():
        draft.warnings.append(f"leaves {rule_name(ref, rule)} with no text")
    return rule_name(ref, rule)


def repeated_labels(draft: Draft) -> list[str]:
    """Warnings of the labels that the whole proposal has doubled in a list."""
    return [
        f'two items are now labelled "{label}" in {rule_name(ref, rule)}'
        for ref in draft.kinds
        if (rule := draft.ruleset.rule(ref)) and (former := draft.original.rule(ref))
        for label in sorted(_repeated_labels(rule.text) - _repeated_labels(former.text))
    ]


def _repeated_labels(text: str) -> set[str]:
    counts = [Counter(item.label for item in run.items) for run in _joined(text, lists(text))]
    return {label for count in counts for label, times in count.items() if label and times > 1}


def _copy_text(draft: Draft, step: Insert, at: Address) -> str:
    """An insertion of the words that stand at `at`."""
    at = as_meant(draft.ruleset, at)
    source, goal = _one(draft, at), _one(draft, step.at)
    words = source.span.of(source.text)
    if not step.moves:
        return insert_text(draft, replace(step, text=words, source=None))
    if _labelled(source) is not source.span:
        draft.warnings.append("moves an item with its label, and renumbers none")
    if source.ref != goal.ref:
        said = insert_text(draft, replace(step, text=words, source=None))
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
    return f"Moved {describe_all(at.parts, _store(draft, at, source.ref, text))}"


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
        ref: _store(draft, at, ref, texts[ref]) for ref, at in {p.ref: at for p, at in pair}.items()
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
