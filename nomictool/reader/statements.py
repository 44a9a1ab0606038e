"""Reads a proposal's body: each sentence ends as steps, a comment, a note or unread."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from nomictool.problems import Place
from nomictool.proposal.model import Condition, Note, Part, Step, Unread
from nomictool.reader import clauses, landmarks, rule_steps, text_steps
from nomictool.reader import vocabulary as v
from nomictool.reader.context import Context
from nomictool.reader.neighbours import refuse_mixed_readings
from nomictool.reader.parts import trusted
from nomictool.reader.phrases import Facts, wording
from nomictool.reader.prose import UNKNOWN, declares_brackets, why_unread
from nomictool.reader.quoting import Quotation
from nomictool.reader.references import Ref
from nomictool.reader.rule_steps import Built
from nomictool.reader.sentences import remark_end, sentence_end, unclosed_comment_end
from nomictool.reader.source import Source, Unclear

_BUILDERS: dict[str, Callable[[Facts, Context], Built]] = {
    "replace": text_steps.replacing,
    "insert": text_steps.inserting,
    "delete": text_steps.deleting,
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
_BULLET = re.compile(v.BULLET)
_ORNAMENT = re.compile(r"\.\.\.|…|[.;](?=\s|\Z)|([-=_*~#])(?: ?\1){2,}(?=[ \t]*(?:\n|\Z))")
_CONTINUES = r"(?:by )?[a-z-]+ing|(?-i:to (?:read|be|have))"


@dataclass
class Group:
    """The clauses that "Amend rule 5 as follows:" or "If p6 passes:" announces."""

    context: Context
    conditions: tuple[Condition, ...]
    start: int
    end: int
    loose: bool = False  # nothing marks its end
    bulleted: bool = False  # it ends with its list
    steps: int = 0  # how many there were before it


@dataclass
class Reader:
    source: Source
    file: str
    steps: list[Step] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    comments: dict[int, str] = field(default_factory=dict)
    context: Context = field(default_factory=Context)
    groups: list[Group] = field(default_factory=list)
    closers: set[int] = field(default_factory=set)  # of braces that hold instructions
    conditions: tuple[Condition, ...] = ()  # of the sentence being read
    last_test: tuple[Condition, ...] = ()  # what "otherwise" turns round
    standing: tuple[Condition, ...] = ()  # "If ..., this proposal has no effect."
    open_sentence: bool = False
    previous: list[Step] = field(default_factory=list)  # of the clause before
    previous_end: int = 0
    brackets_declared: bool = False  # "Text in square brackets is a comment."

    def read(self) -> None:
        source, at = self.source, 0
        self.brackets_declared = declares_brackets(source.text)
        while (at := source.skip(at)) < len(source.text):
            self._leave_groups(at)
            at = max(self._statement(at), at + 1)
        self._leave_groups(len(source.text) + 1)
        self.comments |= source.comments

    def _leave_groups(self, at: int) -> None:
        while self.groups and at >= self.groups[-1].end:
            group = self.groups.pop()
            self.last_test, self.conditions = group.conditions, ()
            self.context = replace(self.context, scope=None)
            if len(self.steps) == group.steps:
                end = self.source.line_end(group.start)
                self._unread(group.start, end, "no instruction follows it")

    def _statement(self, at: int) -> int:
        source, text = self.source, self.source.text
        if at in self.closers:
            return at + 1
        if ornament := _ORNAMENT.match(text, at):
            return ornament.end()
        if text[at] == "[" and (end := unclosed_comment_end(source, at)):
            repair = "a comment is never closed; it was taken to end with its paragraph"
            self.warnings.append(f"line {source.line(at)}: {repair}")
            self.comments[at] = text[at:end]
            return end
        if end := remark_end(source, at):
            self.comments[at] = text[at:end].strip()
            return end
        if text[at] == "{" and (end := source.closer(at)) and self._holds_instructions(at):
            self.closers.add(end - 1)
            return at + 1
        bullet = _BULLET.match(text, at)
        start = source.skip(bullet.end()) if bullet else at
        if self.groups and self.groups[-1].bulleted and not bullet and not _carries_on(text, at):
            self.groups[-1].end = at
            self._leave_groups(at)
        why = None
        try:
            for following, found in clauses.readings(source, start):
                try:
                    self._take(found, start, following, listed=bool(bullet))
                except Unclear as unclear:
                    why = why or (str(unclear), following)
                else:
                    return following
        except Unclear as unclear:
            why = (str(unclear), start)
        return self._prose(at, why)

    def _holds_instructions(self, at: int) -> bool:
        source, inside = self.source, at
        while source.text.startswith("{", inside):
            inside = source.skip(inside + 1)
        opened = self.groups and len(self.steps) == self.groups[-1].steps
        whole = not self.steps and source.skip(source.closer(at) or at) == len(source.text)
        return bool(opened or whole or landmarks.starts_order(source.text, inside))

    def _take(self, found: Facts, start: int, end: int, *, listed: bool) -> None:
        """Adds the steps of one clause. Raises Unclear, and changes nothing, if it has none."""
        source, verb = self.source, found.get("verb")
        joined = found.has("joined") or self.open_sentence
        joined = joined or bool(wording(_CONTINUES).match(source.text, start))
        context = replace(self._context_for(found, joined), below=found.get("below"))
        context, lasting, own = _lead_up(found, context)
        conditions = (*self._inherited(found, joined and not listed), *own)
        steps: list[Step] = []
        if verb == "open":
            self._open(found, start, end, context, conditions)
        elif verb == "stop":
            self._stop(own, whole=not found.has("further"))
        elif verb == "quote":
            quote = Part("quote", text=trusted(found.get("text")))
            lasting = context = context.narrowed(Ref(parts=(quote,)))
            context = replace(context, it=context.scope)
            self.comments[start] = source.text[start:end]
        else:
            steps, after = _BUILDERS[verb](found, context)
            scope = after.scope if context.scope == lasting.scope else lasting.scope
            context = replace(after, scope=scope)
        steps = [_if_present(step, found) for step in steps]
        if self.brackets_declared and any("[" in each.text for each in _quotations(found)):
            raise Unclear("the brackets in its text may be a comment, or part of the text")
        if steps:
            self._check_neighbours(found, steps, start, joined=joined, listed=listed)
        self._add(steps, start, conditions)
        self.previous, self.previous_end = steps, end
        self._warn(found, start)
        self.context, self.conditions = context, conditions
        if verb in ("open", "stop"):
            self.conditions = ()
        self.last_test = own or (self.last_test if joined else ())
        self.open_sentence = source.text[end - 1] in ",;"

    def _check_neighbours(
        self, found: Facts, steps: list[Step], start: int, *, joined: bool, listed: bool
    ) -> None:
        """Refuses a clause that is plain alone, but not beside the one before it."""
        source, group = self.source, self.groups[-1] if self.groups else None
        gap = source.text[self.previous_end : start]
        if not (joined or listed or found.has("tests") or found.has("otherwise")):
            unsure = group and group.loose and not set(group.conditions) <= set(self.standing)
            if (group and unsure and len(self.steps) > group.steps) or (
                self.conditions and "\n" not in gap
            ):
                raise Unclear("it is not clear whether the condition before it covers it")
        in_turn = wording(r"(and )?(by )?then").match(source.text, start)
        if joined and not listed and not in_turn:
            refuse_mixed_readings(self.previous, steps, unplaced=_is_unplaced(found))

    def _context_for(self, found: Facts, joined: bool) -> Context:
        if found.has("head") or any(ref.targets for ref in found.all("in")):
            scope = None
        elif joined and self.context.scope:
            scope = self.context.scope
        else:
            scope = self.groups[-1].context.scope if self.groups else None
        if found.has("head") and not found.get("head").targets:
            scope = self.groups[-1].context.scope if self.groups else None
        return replace(self.context, scope=scope, joined=joined, it=scope or self.context.it)

    def _inherited(self, found: Facts, joined: bool) -> tuple[Condition, ...]:
        if not found.has("otherwise"):
            return self.conditions if joined else ()
        if len(self.last_test) != 1:
            raise Unclear('it is not clear what "otherwise" is the opposite of')
        return (_opposite(self.last_test[0]),)

    def _open(
        self, found: Facts, start: int, at: int, context: Context, conditions: tuple[Condition, ...]
    ) -> None:
        source = self.source
        first = source.skip(at)
        end, loose = _group_end(source, start, first)
        bulleted = loose and bool(_BULLET.match(source.text, first))
        if loose and conditions and not found.has("otherwise"):
            following = wording(r"(?m:^)\s*otherwise").search(source.text, first)
            if following:
                end, loose = following.end(), False
        self.groups.append(
            Group(
                context, conditions, start, end, loose and not bulleted, bulleted, len(self.steps)
            )
        )

    def _stop(self, own: tuple[Condition, ...], *, whole: bool) -> None:
        if len(own) != 1 or self.groups:
            raise Unclear("it is not clear when the proposal has no effect")
        opposite = _opposite(own[0])
        if whole:
            self.steps = [replace(s, conditions=(opposite, *s.conditions)) for s in self.steps]
        self.standing = (*self.standing, opposite)

    def _add(self, steps: list[Step], at: int, conditions: tuple[Condition, ...]) -> None:
        grouped = [condition for group in self.groups for condition in group.conditions]
        origin = Place(self.file, self.source.line(at))
        for step in steps:
            every = dict.fromkeys([*self.standing, *grouped, *conditions, *step.conditions])
            self.steps.append(replace(step, conditions=tuple(every), origin=origin))

    def _warn(self, found: Facts, at: int) -> None:
        line = self.source.line(at)
        self.warnings += [f"line {line}: {q.repair}" for q in _quotations(found) if q.repair]

    def _prose(self, at: int, failure: tuple[str, int] | None) -> int:
        source = self.source
        end = sentence_end(source, at)
        noted = bool(self.steps) and isinstance(self.steps[-1], Note)
        why = why_unread(source.text[at:end], after_note=noted)
        group = self.groups[-1] if self.groups else None
        if group and group.context.scope and (len(self.steps) == group.steps or not group.loose):
            why = why or UNKNOWN
        announces = source.text[at:end].rstrip().endswith(":")
        if announces and landmarks.starts_order(source.text, source.skip(end)):
            why = why or "it may limit or alter the instructions after it"
        if self.previous and _carries_on(source.text, at) and not _orders_play(source.text, at):
            why = why or UNKNOWN
        if why and failure:
            why, end = failure[0], max(end, failure[1])
        if why:
            self._unread(at, end, why)
        else:
            words = re.sub(r"^(?:and|then),?\s+", "", source.text[at:end].strip())
            joined = words != source.text[at:end].strip()
            self._add([Note(text=_tidy(words))], at, self.conditions if joined else ())
        self.open_sentence, self.conditions, self.previous = False, (), []
        return end

    def _unread(self, start: int, end: int, why: str) -> None:
        self._add(
            [Unread(text=_tidy(self.source.text[start:end]), why=_as_sentence(why))], start, ()
        )


def _if_present(step: Step, found: Facts) -> Step:
    """A step that is made only if its own text, or its rule, is there."""
    if not (found.has("if_present") or found.has("if_rule_exists")):
        return step
    at = step.at if found.has("if_present") else replace(step.at, parts=())
    return replace(step, conditions=(Condition(exists=at),))


def _quotations(found: Facts) -> list[Quotation]:
    """The new texts of a clause."""
    swapped = [swap.new for swaps in found.all("swaps") for swap in swaps]
    return [*found.all("text"), *swapped, *(text for _, text in found.all("entry"))]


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


def _carries_on(text: str, at: int) -> bool:
    return bool(wording(rf"(?:\.\.\.|…)?(?:and|then|as well as|{_CONTINUES})").match(text, at))


def _orders_play(text: str, at: int) -> bool:
    acts = v.verbs("create set make increase decrease")
    return bool(
        wording(rf"(?:(?:and|then|also),? )+(?:{v.PLAY}|{acts})|(?-i:[A-Z])\w+ing").match(text, at)
    )


def _is_unplaced(found: Facts) -> bool:
    places = ("before", "after", "between", "edge", "into", "scope", "nth", "label", "head")
    return found.has("unplaced") and not any(map(found.has, places))


def _opposite(condition: Condition) -> Condition:
    return replace(condition, holds=not condition.holds)


def _group_end(source: Source, start: int, first: int) -> tuple[int, bool]:
    """Where the clauses that start at `first` end, and whether that is only the proposal's end."""
    text = source.text
    if text.startswith("{", first) and (end := source.closer(first)):
        return end, False
    margin = source.indent(start)
    if source.opens_line(first) and source.indent(first) > margin:
        dedent = re.compile(rf"\n[ \t]{{0,{margin}}}(?=[A-Z])").search(text, first)
        return (dedent.end() if dedent else len(text)), False
    return len(text), True


def _as_sentence(why: str) -> str:
    return f"{why[0].upper()}{why[1:].removesuffix('.')}."


def _tidy(text: str) -> str:
    lines = text.strip().splitlines()
    if any(not line.strip() or _BULLET.match(line.strip()) for line in lines[1:]):
        return "\n".join(line.rstrip() for line in lines)
    return " ".join(text.split())
