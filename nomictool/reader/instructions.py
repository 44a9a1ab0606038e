"""From clauses to steps, under the conditions and within the rules that earlier clauses set."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from nomictool.proposal.model import Condition, Step, StepReading, Unread
from nomictool.reader import clauses, prose
from nomictool.reader import vocabulary as v
from nomictool.reader.account import Account, excerpt, in_brief, unread
from nomictool.reader.building import ClauseMeaning, meaning_of, refuse_mixed_readings
from nomictool.reader.context import Context
from nomictool.reader.edits import Swap
from nomictool.reader.phrases import Facts
from nomictool.reader.quoting import Quotation, Unended
from nomictool.reader.references import Ref
from nomictool.reader.source import Post, Unclear
from nomictool.reader.vocabulary import worded

MOST_ENDS = 12  # that the keeper is offered for one text

_CONTINUES = r"(?:by )?[a-z-]+ing|(?-i:to (?:read|be|have))"
_NAMES_A_PROPOSAL = r"\bif (?:the )?proposal (?:[\"“](?P<title>[^\"”]+)[\"”]|#?(?P<number>\d+))"
_ANOTHER_CASE = r"\b(?:otherwise|else|but|unless|regardless|either way|in (?:any|either) case|if)"


class Failure(NamedTuple):
    """Why a clause has no steps. Without `why`, the grammar did not know it at all."""

    why: str = ""
    end: int = 0
    readings: tuple[tuple[StepReading, int], ...] = ()  # each with where it ends


@dataclass
class ClauseGroup:
    """The clauses that "Amend rule 5 as follows:" or "If p6 passes:" announces."""

    context: Context
    conditions: tuple[Condition, ...]
    start: int
    end: int
    loose: bool = False  # nothing marks its end
    bulleted: bool = False  # it ends with its list
    steps: int = 0  # how many there were before it


@dataclass
class Instructions:
    account: Account
    context: Context = field(default_factory=Context)
    groups: list[ClauseGroup] = field(default_factory=list)
    conditions: tuple[Condition, ...] = ()  # of the sentence being read
    last_test: tuple[Condition, ...] = ()  # what "otherwise" turns round
    standing: tuple[Condition, ...] = ()  # "If ..., this proposal has no effect."
    open_sentence: bool = False
    previous: list[Step] = field(default_factory=list)  # of the clause before
    previous_end: int = 0
    comments: list[tuple[int, int]] = field(default_factory=list)  # within that clause
    lent: dict[int, int] = field(default_factory=dict)  # texts further on, given by a label
    bullets: set[bool] = field(default_factory=set)  # whether "# " opened the clauses so far

    def __post_init__(self) -> None:
        self.context = Context(names=self.source.names)
        self.brackets_declared = prose.declares_brackets(self.source.text)

    @property
    def source(self) -> Post:
        return self.account.source

    @property
    def awaited(self) -> bool:
        """Whether clauses have been announced, and none has come yet."""
        return bool(self.groups) and len(self.account.steps) == self.groups[-1].steps

    @property
    def within_rule(self) -> bool:
        """Whether what comes next is announced as an edit of a rule."""
        group = self.groups[-1] if self.groups else None
        return bool(group and group.context.scope and (self.awaited or not group.loose))

    def leave_groups(self, at: int) -> None:
        while self.groups and at >= self.groups[-1].end:
            idle, group = self.awaited, self.groups.pop()
            self.last_test, self.conditions = group.conditions, ()
            self.context = replace(self.context, scope=None)
            if idle:
                words = self.source.rest_of_line(group.start)
                self.account.add([unread(words, "no instruction follows it")], group.start)

    def read(self, at: int, start: int) -> Failure | None:
        """Takes the clause at `start`, whose bullet is at `at`, or says why not."""
        source, listed = self.source, start > at
        in_list = self.groups and self.groups[-1].bulleted
        if in_list and not listed and not carries_on(source.text, at):
            self.groups[-1].end = at
            self.leave_groups(at)
        try:
            meanings, failure = self._meanings(start, listed=listed)
        except Unclear as unclear:
            return Failure(str(unclear), start)
        if not meanings:
            return failure
        first, *others = rivals = _rivals(meanings)
        if others:
            steps = [rival.under(self._around()) for rival in rivals]
            readings = tuple((StepReading(in_brief(each), each), first.end) for each in steps)
            return Failure("it can be read in more than one way", first.end, readings)
        if first.steps and not self.groups:
            self.bullets.add(source.text.startswith("# ", at))
            if len(self.bullets) > 1 and not carries_on(source.text, at):
                self.bullets.clear()
                return Failure('"#" may number the instructions, or make one a comment', first.end)
        self._take(first, start)
        return None

    def _meanings(self, start: int, *, listed: bool) -> tuple[list[ClauseMeaning], Failure]:
        meanings, failure = [], Failure()
        for end, found in clauses.readings(self.source, start):
            try:
                meanings.append(self._meaning(found, start, end, listed=listed))
            except Unended as unended:
                if self.source.chosen_end is None and not failure.readings:
                    ends = tuple(self._ends(unended.ends, start, listed=listed))
                    failure = Failure(str(unended), end, ends)
            except Unclear as unclear:
                failure = failure if failure.why else Failure(str(unclear), end)
        return meanings, failure

    def _ends(
        self, ends: tuple[int, ...], start: int, *, listed: bool
    ) -> Iterator[tuple[StepReading, int]]:
        """What the clause comes to, for each place where its unmarked text may end."""
        source = self.source
        for end in dict.fromkeys((*ends[: MOST_ENDS - 1], ends[-1])):
            source.chosen_end = end
            try:
                meanings = self._meanings(start, listed=listed)[0]
            finally:
                source.chosen_end = None
            if meanings:
                words = excerpt(source.text[max(start, end - 200) : end], last=True)
                says = f"the text ends at line {source.line(end - 1)}, with {words}"
                yield StepReading(says, meanings[0].under(self._around())), end

    def _meaning(self, found: Facts, start: int, end: int, *, listed: bool) -> ClauseMeaning:
        """Changes nothing. Raises Unclear if the clause has no steps."""
        joined = found.has("joined") or self.open_sentence
        joined = joined or bool(worded(_CONTINUES).match(self.source.text, start))
        context = replace(self._context_for(found, joined), below=found.get("below"))
        inherited = self._inherited(found, joined and not listed)
        meaning = meaning_of(found, context, inherited, end, self.previous)
        if meaning.verb == "stop" and (len(meaning.own) != 1 or self.groups):
            raise Unclear("it is not clear when the proposal has no effect")
        texts = [each.text for each in _within(found) if isinstance(each, Quotation)]
        if self.brackets_declared and any("[" in text for text in texts):
            raise Unclear("the brackets in its text may be a comment, or part of the text")
        if meaning.steps:
            self._check_neighbours(found, meaning.steps, start, joined=joined, listed=listed)
        return meaning

    def _take(self, meaning: ClauseMeaning, start: int) -> None:
        account, found, joined = self.account, meaning.found, meaning.context.joined
        if meaning.verb == "open":
            self._open(meaning, start)
        elif meaning.verb == "stop":
            self._hold_to(_opposite(meaning.own[0]), whole=not found.has("further"))
        elif meaning.verb == "depend":
            for condition in meaning.own:
                self._hold_to(condition, whole=True)
        elif meaning.verb == "quote":
            account.comments.append(self.source.text[start : meaning.end])
        account.add(list(meaning.under(self._around())), start)
        self._claim(meaning, start)
        self.previous, self.previous_end = meaning.steps, meaning.end
        self.context = meaning.context
        self.conditions = meaning.conditions if meaning.steps or meaning.verb == "quote" else ()
        self.last_test = meaning.own or (self.last_test if joined else ())
        self.open_sentence = self.source.text[meaning.end - 1] in ",;"

    def _claim(self, meaning: ClauseMeaning, start: int) -> None:
        """Tells the clause's own words from its texts and its comments, and warns of repairs."""
        account, source, texts = self.account, self.source, {}
        for each in _within(meaning.found):
            if isinstance(each, Quotation) and each.span:
                texts[each.span[0]] = each.span[1]
                for remark in filter(None, (each.repair, each.caution)):
                    account.warn(start, remark)
            elif isinstance(each, Ref):
                self._check_powers(each, start)
        self.lent |= {first: last for first, last in texts.items() if first >= meaning.end}
        self.comments, at = [], account.reached
        for mark in re.compile(r"\S").finditer(source.text, at, meaning.end):
            at = mark.start()
            end = texts.get(at) or source.comments.get(at)
            if end and account.reached <= at and end <= meaning.end:
                account.claim("step", at)
                account.claim("text" if at in texts else "comment", end)
                self.comments += [] if at in texts or self._is_quoted(at) else [(at, end)]
        account.claim("step", meaning.end)

    def _is_quoted(self, at: int) -> bool:
        return self.source.text[at - 1 : at] in ('"', "“", "`")

    def _check_powers(self, ref: Ref, at: int) -> None:
        for rule_id, power in ref.powers:
            rule = self.source.names.ids.get(rule_id)
            if rule and str(rule.attributes.get("power")).removesuffix(".0") != f"{power:g}":
                held = rule.attributes.get("power", "none")
                said = f"rule {rule_id} is cited with power {power:g}, and its power is {held}"
                self.account.warn(at, f"{said}; that is not changed")

    def _around(self) -> tuple[Condition, ...]:
        return (*self.standing, *(each for group in self.groups for each in group.conditions))

    def add_prose(self, step: Step, at: int, *, joined: bool) -> None:
        """A note, or something unread, stands under the conditions that plainly cover it."""
        conditions = self.conditions if joined else ()
        own: tuple[Condition, ...] = ()
        if isinstance(step, Unread):
            own, after = clauses.leading_conditions(self.source, at, self.context)
            rest = step.text[len(" ".join(self.source.text[at:after].split())) :]
            if step.readings or worded(_ANOTHER_CASE).search(prose.without_quotations(rest)):
                conditions = own = ()
        loose = any(group.loose for group in self.groups) and isinstance(step, Unread)
        around = self.standing if loose else self._around()
        self.account.add([step], at, (*around, *conditions, *own))
        if named := worded(_NAMES_A_PROPOSAL).search(self.source.rest_of_line(at)[:300]):
            self.context = replace(self.context, proposal=named["title"] or f"p{named['number']}")
        self.last_test = own or (self.last_test if joined else ())
        self.open_sentence, self.conditions, self.previous = False, (*conditions, *own), []
        self.previous_end = at + len(self.source.rest_of_line(at))

    def _check_neighbours(
        self, found: Facts, steps: list[Step], start: int, *, joined: bool, listed: bool
    ) -> None:
        """Refuses a clause that is plain alone, but not beside the one before it."""
        source, group = self.source, self.groups[-1] if self.groups else None
        gap = source.text[self.previous_end : start]
        if not (joined or listed or found.has("tests") or found.has("otherwise")):
            unsure = group and group.loose and not set(group.conditions) <= set(self.standing)
            if (unsure and not self.awaited) or (self.conditions and "\n" not in gap):
                raise Unclear("it is not clear whether the condition before it covers it")
        in_turn = worded(r"(and )?(by )?then").match(source.text, start)
        if joined and not listed and not in_turn:
            refuse_mixed_readings(self.previous, steps, unplaced=_is_unplaced(found))

    def _context_for(self, found: Facts, joined: bool) -> Context:
        last, outer = self.context, self.groups[-1].context.scope if self.groups else None
        if found.has("head"):
            scope = None if found.get("head").targets else outer
        elif any(ref.targets for ref in found.all("in")):
            scope = None
        else:
            scope = last.scope if joined and last.scope else outer
        it = scope or last.it
        return replace(last, scope=scope, it=it, joined=joined, joined_before=last.joined)

    def _inherited(self, found: Facts, joined: bool) -> tuple[Condition, ...]:
        if not found.has("otherwise"):
            return self.conditions if joined else ()
        if len(self.last_test) != 1:
            raise Unclear('it is not clear what "otherwise" is the opposite of')
        return (_opposite(self.last_test[0]),)

    def _open(self, meaning: ClauseMeaning, start: int) -> None:
        source = self.source
        first = source.skip(meaning.end)
        end, loose = _group_end(source, start, first)
        bulleted = loose and bool(v.ITEM.match(source.text, first))
        if loose and meaning.conditions and not meaning.found.has("otherwise"):
            following = worded(r"(?m:^)\s*otherwise").search(source.text, first)
            if following:
                end, loose = following.end(), False
        count, loose = len(self.account.steps), loose and not bulleted
        self.groups.append(
            ClauseGroup(meaning.context, meaning.conditions, start, end, loose, bulleted, count)
        )

    def _hold_to(self, condition: Condition, *, whole: bool) -> None:
        steps = self.account.steps
        if whole:
            steps[:] = [replace(step, conditions=(condition, *step.conditions)) for step in steps]
        self.standing = (*self.standing, condition)


def _rivals(meanings: list[ClauseMeaning]) -> list[ClauseMeaning]:
    """One for each different thing that the best-ranked readings do."""
    rivals: list[ClauseMeaning] = []
    best = min(meaning.rank for meaning in meanings)
    for meaning in meanings:
        if meaning.rank == best and not any(map(meaning.does_the_same, rivals)):
            rivals.append(meaning)
    return rivals


def _within(found: Any) -> Iterator[Quotation | Ref]:
    """Each text and each reference among a clause's facts."""
    if isinstance(found, Quotation | Ref):
        yield found
    elif isinstance(found, Swap):
        yield from _within((found.old, found.new, found.scope))
    elif isinstance(found, tuple | list):
        for each in found:
            yield from _within(each)


def carries_on(text: str, at: int) -> bool:
    going_on = rf"(?-i:(?=[a-z]))(?:{_CONTINUES})|(?=\w+ing)(?:{v.EDIT})"
    return bool(worded(rf"(?:\.\.\.|…)?(?:and|then|as well as|{going_on})").match(text, at))


def _is_unplaced(found: Facts) -> bool:
    places = ("before", "after", "between", "edge", "into", "scope", "nth", "label", "head")
    return found.has("unplaced") and not any(map(found.has, places))


def _opposite(condition: Condition) -> Condition:
    return replace(condition, holds=not condition.holds)


def _group_end(source: Post, start: int, first: int) -> tuple[int, bool]:
    """Where the clauses that start at `first` end, and whether that is only the proposal's end."""
    text = source.text
    if text.startswith("{", first) and (end := source.closer(first)):
        return end, False
    margin = source.indent(start)
    if source.opens_line(first) and source.indent(first) > margin:
        dedent = re.compile(rf"\n[ \t]{{0,{margin}}}(?=[A-Z])").search(text, first)
        return (dedent.end() if dedent else len(text)), False
    return len(text), True
