"""From the facts of a replacement, an insertion or a deletion to steps."""

from __future__ import annotations

import re
from dataclasses import replace

from nomictool.proposal.model import (
    UNITS,
    Address,
    ChangeEntry,
    Condition,
    Delete,
    Exchange,
    Insert,
    Part,
    Remove,
    Rename,
    Renumber,
    Repeal,
    Replace,
    Retitle,
    Step,
)
from nomictool.reader import vocabulary as v
from nomictool.reader.context import Context, addresses
from nomictool.reader.edits import Swap, counted_text, everywhere, objects
from nomictool.reader.phrases import Facts
from nomictool.reader.references import Ref, looks_like_title
from nomictool.reader.rule_steps import NUMBERED, Built, new_rule, new_text, split_heading
from nomictool.reader.source import Unclear

_LEFT_OUT = re.compile(
    r"~~\w|<(?:s|del|strike)>|\[s\]|\u0336|(?:^|\s)\[?(?:\.\.\.|…)\]?(?:\s|$)", re.IGNORECASE
)
_OR_IN_PLAY = "it may be about the rule of that title, or about a thing in play"
_TERM = re.compile(r"\w[\w'’ -]*\w")


def _is_prose(text: str) -> bool:
    return bool(re.search(r"\w \w.* \w.*[.!?]", " ".join(text.split())[:2000]))


def _names_text(at: Address) -> bool:
    return bool(at.parts or at.rule or at.title or at.section or at.property)


def replacing(found: Facts, context: Context) -> Built:
    if found.has("described") and not (context.scope or found.get("swaps")[0].scope):
        raise Unclear("it names no rule")
    swaps: list[Swap] = [swap for swaps in found.all("swaps") for swap in swaps]
    pairs: list[tuple[Ref, str | None]] = []
    for n, swap in enumerate(swaps):
        scope = next((later.scope for later in swaps[n:] if later.scope), None)
        inner = context.narrowed(scope) if scope else context
        old = map(everywhere, swap.old) if found.has("every") else swap.old
        refs = [_replaced(ref, swap, inner) for ref in old]
        new = new_text(swap.new)
        if all(ref.parts and ref.parts[-1].kind == "quote" for ref in refs):
            pairs += [(ref, new) for ref in refs]
        elif len(refs) > 1 and not all(ref.parts for ref in refs):
            raise Unclear("it gives one text for several rules")
        else:  # several parts give way to one text, which stands where the first did
            pairs += [(ref, None) for ref in _from_the_end(refs) if ref is not refs[0]]
            pairs.append((refs[0], new))
            if refs[0] is not _from_the_end(refs)[-1]:
                raise Unclear("the parts that it replaces are not named in order")
        if len(swaps) > 1 and swap.old[0].targets and not swap.old[0].parts:
            context = context.after(refs[0])
    last = pairs[-1][0]
    if words := _renamed(pairs):
        return [Rename(at=replace(last.targets[0], parts=()), words=words)], context.after(last)
    _refuse_chains(pairs)
    steps: list[Step] = []
    for ref, text in pairs:
        if ref.unmarked and not ref.parts and not _is_prose(text or ""):
            raise Unclear(_OR_IN_PLAY)
        if len(ref.targets) > 1 and not ref.parts:
            raise Unclear("it gives one text for several rules")
        for at in addresses(ref):
            if not _names_text(at):
                raise Unclear("it does not say which text it replaces")
            if text and not at.parts and _opens_with_its_name(at, text, context):
                raise Unclear("the start of its text may be the rule's title or number")
            steps += _replacement(at, text) if text else [Delete(at=at)]
    return steps, context.after(last)


def _opens_with_its_name(at: Address, text: str, context: Context) -> bool:
    first, _, rest = text.partition("\n")
    if split_heading(text)[0] or NUMBERED.match(text):
        return False
    numbered = at.rule and at.rule != "1" and first.startswith(f"{at.rule}. ")
    return bool(numbered or (rest and context.names.titled(first.strip("*_'# "))))


def _replacement(at: Address, text: str) -> list[Step]:
    if _LEFT_OUT.search(text):
        raise Unclear("its new text has struck-out words, or dots for words left out")
    title, rest = split_heading(text)
    numbered = NUMBERED.match(text)
    if numbered and not at.parts and numbered["id"] in (at.rule, at.section):
        title, rest = numbered["title"].strip(), text[numbered.end() :]
        at = replace(at, rule=numbered["id"], section=None)
    if title and not text.startswith("#") and (at.rule or at.title) and not at.parts:
        return [Replace(at=at, text=rest), Retitle(at=at, title=title)]
    return [Replace(at=at, text=text)]


def _replaced(ref: Ref, swap: Swap, context: Context) -> Ref:
    # 'Change "Tolls" to read: ...' gives the rule of that title a whole new text.
    whole = swap.new.style != "quotes" and swap.new.text.endswith(".")
    whole = whole and (ref.maybe_title or not ref.parts)
    return context.subject(ref) if whole else context.resolve(ref)


def _renamed(pairs: list[tuple[Ref, str | None]]) -> dict[str, str]:
    """The words, if a term is replaced throughout a rulebook. That takes in titles too."""
    words = {}
    for ref, new in pairs:
        at, part = ref.targets[0], ref.parts[0] if ref.parts else Part("paragraph")
        whole_book = at == Address(book=at.book) and ref.targets == pairs[0][0].targets
        old = part.text or ""
        if not (whole_book and part.kind == "quote" and part.every and not ref.each_rule):
            return {}
        if not (new and _TERM.fullmatch(old)) or old.isupper() or old.lower() == new.lower():
            return {}
        words[old] = new
    return words


def _refuse_chains(pairs: list[tuple[Ref, str | None]]) -> None:
    """ "Every A with B and every B with C" may or may not turn A into C."""
    written: list[str] = []
    for ref, new in pairs:
        part = ref.parts[-1] if ref.parts else None
        if part and part.every and part.text and any(part.text in text for text in written):
            raise Unclear("one of its replacements would change the result of another")
        written.append(new or "")


def _from_the_end(refs: list[Ref]) -> list[Ref]:
    """Parts in an order in which taking one out does not shift those still to go."""

    def position(ref: Ref) -> tuple[bool, int]:
        nth = ref.parts[0].nth if ref.parts else None
        return (True, -nth) if nth and nth > 0 else (False, nth or 0)

    counted = [ref for ref in refs if ref.parts and ref.parts[0].nth]
    return sorted(refs, key=position) if len(counted) > 1 else refs[::-1]


def deleting(found: Facts, context: Context) -> Built:
    inner = context.narrowed(found.get("scope")) if found.has("scope") else context
    said = objects(found)
    if any(ref.maybe_title and looks_like_title(ref) for ref in said) and not inner.scope:
        raise Unclear("the quotation may be a rule's title, or words in a rule")
    if any(ref.unmarked and not ref.parts for ref in said):
        raise Unclear(_OR_IN_PLAY)
    refs = [inner.resolve(ref) for ref in said]
    if any(ref.parts and ref.parts[0].nth for ref in refs):
        refs = _from_the_end(refs)
    steps = [_deletion(at) for ref in refs for at in addresses(ref)]
    if all(ref.parts and ref.parts[-1].every and ref.parts[-1].containing for ref in refs):
        # "All items that contain A or B": those with B may all have gone with A.
        steps[1:] = [replace(step, conditions=(Condition(exists=step.at),)) for step in steps[1:]]
    if found.has("renumber"):
        steps += [_renumbering(at) for at in addresses(refs[-1])]
    return steps, context.after(refs[-1])


def _renumbering(at: Address, new_item: str = "") -> Step:
    """Relabels the list that an item at `at` has just left or joined."""
    if not (at.parts or new_item):
        raise Unclear("it does not say how the other rules are to be renumbered")
    lists = tuple(part for part in at.parts if part.kind == "list")
    if new_item and not lists:
        words = re.sub(rf"^{v.ITEM_MARK}", "", new_item).split()
        lists = (Part("list", containing=" ".join(words[:8])),)
    return Renumber(at=replace(at, parts=lists))


def _deletion(at: Address) -> Step:
    if at.parts:
        return Delete(at=at)
    if at.property:
        return ChangeEntry(at=replace(at, property=None), properties={at.property: None})
    if at.kind:
        return Remove(at=at)
    if not _names_text(at):
        raise Unclear("it does not say what it deletes")
    return Repeal(at=at)


def inserting(found: Facts, context: Context) -> Built:
    if not found.has("text"):
        raise Unclear("it gives no text to add")
    unit = found.all("unit")[-1] if found.has("unit") else None
    text = new_text(counted_text(found))
    where, ref = _destination(found, context, unit)
    if ref.unmarked and not ref.parts and not _is_prose(text):
        raise Unclear(_OR_IN_PLAY)
    if unit in (None, "words") and _is_adrift(found, ref, text):
        raise Unclear("it does not say where in the rule the words go")
    if ref.parts and ref.parts[-1].kind == "list" and where in ("start", "end"):
        unit = "item"
    if found.has("label") and not re.match(v.LABEL, text):
        text = f"{found.get('label')} {text}" if found.get("label")[-1] == ")" else text
    steps: list[Step] = []
    for at in addresses(ref, unit if unit in ("paragraph", "sentence") else None):
        if not (at.rule or at.title or at.parts or at.kind) and split_heading(text)[0]:
            steps.append(new_rule(at, "", text))
        elif not _names_text(at):
            raise Unclear("it does not say which rule the text goes in")
        elif not at.parts and where in ("before", "after"):
            raise Unclear("it does not say whether the text is a new rule")
        else:
            steps.append(Insert(at=at, text=text, where=where, unit=unit))
            steps += [_renumbering(at, text)] if found.has("renumber") else []
    return steps, context.after(replace(ref, parts=ref.parts or (Part("paragraph"),)))


def _is_adrift(found: Facts, ref: Ref, text: str) -> bool:
    """Words that are only put "into" a rule, and are no sentence and no ending of one."""
    placed = any(map(found.has, ("before", "after", "between", "edge", "nth", "label")))
    ends = re.match(rf"[,;.(]|(?:{v.CARRIES_ON})\b|{v.ITEM_MARK}|[A-Z].* .* ", text) or "\n" in text
    ends = ends or text.endswith((".", "!", "?"))
    return found.has("unplaced") and not (placed or ends or ref.parts)


def copying(found: Facts, context: Context) -> Built:
    source = context.resolve(found.get("source"))
    if not any(map(found.has, ("before", "after", "edge", "into", "nth"))):
        raise Unclear("it does not say where the text goes")
    if len(source.targets) > 1 or (found.has("moved") and not source.parts):
        raise Unclear("it does not name one part of a rule")
    rule = replace(source, parts=())
    inner = replace(context, scope=context.scope or rule, rule=rule)
    unit = found.get("unit") or (source.parts[-1].kind if source.parts else None)
    where, ref = _destination(found, inner, unit)
    steps: list[Step] = [
        Insert(
            at=at,
            text="",
            where=where,
            unit=unit if unit in UNITS else None,
            source=addresses(source)[0],
            moves=found.has("moved"),
        )
        for at in addresses(ref)
    ]
    return steps, context.after(replace(ref, parts=ref.parts or (Part("paragraph"),)))


def swapping(found: Facts, context: Context) -> Built:
    inner = context.narrowed(found.get("scope")) if found.has("scope") else context
    refs = [inner.resolve(ref) for ref in objects(found)]
    last = refs[0].parts[-1] if len(refs) == 1 and refs[0].parts else None
    if last and last.nth and last.through and last.through.nth == last.nth + 1:
        halves = replace(last, through=None), last.through  # "the first two paragraphs"
        refs = [replace(refs[0], parts=(*refs[0].parts[:-1], half)) for half in halves]
    if len(refs) != 2 or not all(ref.parts and len(ref.targets) == 1 for ref in refs):
        raise Unclear("it does not name two parts")
    if any(ref.parts[-1].kind == "quote" for ref in refs):
        raise Unclear("the quotations may change places, or one may take the other's")
    first, second = (addresses(ref)[0] for ref in refs)
    return [Exchange(at=first, other=second)], context.after(refs[0])


def _destination(found: Facts, context: Context, unit: str | None) -> tuple[str, Ref]:
    """Where the text goes: "before" or "after" a part, or at its "start" or "end"."""
    outside_in = [*reversed(found.all("scope")), *found.all("into")]
    for ref in sorted(outside_in, key=lambda ref: not ref.targets):
        context = context.narrowed(ref)
    anchors = [(where, ref) for where in ("before", "after") for ref in found.all(where)]
    if found.has("between"):
        anchors.append(("after", _between([ref for refs in found.all("between") for ref in refs])))
    nth, edge = found.get("nth"), found.get("edge")
    if found.has("displaced"):
        anchors.append(("before", _item(found.get("displaced"))))
    elif found.has("label") and not anchors and not edge:
        anchors.append(("after", _item_before(found.get("label"), unit)))
    elif nth and not anchors and abs(nth) > 1:
        part = Part(unit or "paragraph", nth=nth - 1 if nth > 0 else nth + 1)
        anchors.append(("after" if nth > 0 else "before", Ref(parts=(part,))))
    if len(anchors) > 1 or (anchors and edge == "start") or len(found.all("edge")) > 1:
        raise Unclear("it gives more than one place for the text")
    if anchors:
        return anchors[0][0], context.resolve(anchors[0][1])
    starts = nth == 1 or edge == "start" or found.has("prepend")
    if starts and (nth == -1 or edge == "end"):
        raise Unclear("it gives more than one place for the text")
    return "start" if starts else "end", context.resolve(Ref())


def _between(refs: list[Ref]) -> Ref:
    """The first of two neighbours, in a way that holds only if they are neighbours."""
    if len(refs) == 2 and all(ref.parts for ref in refs):
        first, second = (ref.parts[-1] for ref in refs)
        if first.kind == second.kind == "quote" and first.text and second.text:
            gap = "" if second.text[0] in ",.;:" else " "
            both = Part("quote", text=f"{first.text}{gap}{second.text}")
            return replace(refs[1], parts=(*refs[1].parts[:-1], both, replace(first, nth=1)))
        labels = [part.nth or part.text for part in (first, second)]
        numbers = [int(str(n)) for n in labels if re.fullmatch(r"-?[0-9]{1,3}", str(n))]
        if first.kind == second.kind and len(numbers) == 2 and numbers[0] + 1 == numbers[1]:
            return replace(refs[1], parts=(*refs[1].parts[:-1], first))
    raise Unclear("it is not plain that the two places are next to each other")


def _item(label: str) -> Ref:
    return Ref(parts=(Part("item", text=label.strip("().")),))


def _item_before(label: str, unit: str | None) -> Ref:
    label = label.strip("().")
    if label.isdigit() and int(label) > 1:
        if unit in ("paragraph", "sentence"):
            return Ref(parts=(Part(unit, nth=int(label) - 1),))
        return _item(str(int(label) - 1))
    if len(label) == 1 and label.isalpha() and label not in "aAiIvVxX":
        return _item(chr(ord(label) - 1))
    raise Unclear("it does not say which item the new one follows")
