"""Where a rule stands in its rulebook, and under which id."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from nomictool.amend.result import Amended, StepError, or_void
from nomictool.amend.targets import with_subrules
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.rulebook.labels import ROMAN, roman
from nomictool.rulebook.model import Book, Rule, Ruleset, Section

_NUMBERED = re.compile(r"(.*?)([0-9]{1,15})", re.DOTALL)


def used_ids(book: Book, reserved: Collection[str] = ()) -> set[str]:
    used = {rule_id for rule in book.all_rules for rule_id in (rule.id, *rule.formerly)}
    prefix = f"{book.id}/"
    used |= {ref.removeprefix(prefix) for ref in reserved if ref.startswith(prefix)}
    return used | ({book.highest_rule} if book.highest_rule else set())


def new_rule_id(
    book: Book, section: Section, parent: Rule | None, title: str, used: set[str]
) -> str:
    """An id in the scheme that the rulebook follows."""
    ids = [rule.id for rule in book.all_rules if rule.parent is None]
    if parent is None and len(ids) > 1 and all(i.isupper() and i.lower() in ROMAN for i in ids):
        return roman(max(ROMAN.get(i.lower(), 0) for i in used) + 1).upper()
    if sum(not re.search("[0-9]", i) for i in ids) * 2 > len(ids):
        return _named(title, used)
    prefix = _prefix(book, section, parent)
    taken = [m[2] for i in used if (m := _NUMBERED.fullmatch(i)) and m[1] == prefix]
    width = max((len(number) for number in taken if number.startswith("0")), default=0)
    return prefix + str(max(map(int, taken), default=0) + 1).zfill(width)


def _named(title: str, used: set[str]) -> str:
    """Where rules have no numbers, an id is made from the title."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "rule"
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(used) + 2))
    return next(name for name in names if name not in used)


def _prefix(book: Book, section: Section, parent: Rule | None) -> str:
    """What stands before the number of a new rule."""
    if parent is not None:
        marks = _marks((rule.parent, rule.id) for rule in book.rules.values())
        return parent.id + (_commonest(marks) or ".")
    tops = [(s.id, rule.id) for s in book.sections for rule in s.rules if rule.parent is None]
    marks = _marks(tops)
    if section.id and len(marks) * 2 > len(tops):
        return section.id + _commonest(marks)
    siblings = [rule.id for rule in section.rules if rule.parent is None]
    ids = siblings or [rule_id for _, rule_id in tops] or [rule.id for rule in book.repealed]
    return _commonest([match[1] for i in reversed(ids) if (match := _NUMBERED.fullmatch(i))])


def _marks(pairs: Iterable[tuple[str | None, str]]) -> list[str]:
    """The marks that join an outer id to a number, as the dash does in 2-1."""
    return [
        match[1]
        for outer, inner in pairs
        if outer and (match := re.fullmatch(rf"{re.escape(outer)}(\D)[0-9]+", inner))
    ]


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0] if values else ""


def home_section(book: Book, rule_id: str) -> Section | None:
    """The section whose id opens a rule's id."""
    fitting = (s for s in book.sections if s.id and _marks([(s.id, rule_id)]))
    return next(fitting, None)


def require_free(book: Book, rule_id: str, used: set[str]) -> None:
    if not re.fullmatch(r"[^\s/\\]+", rule_id):
        raise StepError(f'"{rule_id}" cannot be an id.', remedy="Use one with no space or slash.")
    if rule_id.casefold() in {taken.casefold() for taken in used}:
        taken = f"The id {rule_id} has been used in rulebook {book.id}, and ids are never reused."
        raise StepError(taken, remedy=or_void("Choose another"))


def section_of(book: Book, rule_id: str) -> Section:
    return next(s for s in book.sections if any(rule.id == rule_id for rule in s.rules))


def placed(book: Book, section: Section, rules: Sequence[Rule], index: int | None = None) -> Book:
    """The book with a rule and its sub-rules at an index, or last in their section or parent."""
    ids, place = [rule.id for rule in section.rules], len(section.rules)
    if index is not None:
        place = index
    elif rules[0].parent in ids:
        family = {rule.id for rule in with_subrules(book, rules[0].parent)}
        place = max(index for index, rule_id in enumerate(ids) if rule_id in family) + 1
    grown = replace(section, rules=(*section.rules[:place], *rules, *section.rules[place:]))
    return replace(
        book, sections=tuple(grown if s is section else s for s in book.sections) or (grown,)
    )


def without(book: Book, rules: Sequence[Rule]) -> Book:
    ids = {rule.id for rule in rules}
    kept = (replace(s, rules=tuple(r for r in s.rules if r.id not in ids)) for s in book.sections)
    return replace(book, sections=tuple(kept))


def renumbered(book: Book, old: str, new: str) -> Book:
    def follow(rule: Rule) -> Rule:
        if rule.id == old:
            return replace(rule, id=new, formerly=(*rule.formerly, old))
        return replace(rule, parent=new) if rule.parent == old else rule

    sections = (replace(s, rules=tuple(map(follow, s.rules))) for s in book.sections)
    return replace(book, sections=tuple(sections))


def with_ids(
    before: Ruleset, proposal: Proposal, amended: Amended, ids: Mapping[str, str]
) -> Amended:
    """The game's own `ids`, by ref, given to the changed rules, which go last in their sections."""
    ruleset, refs = amended.ruleset, dict[str, str]()
    former = {ref: ref.partition("/")[2] for ref in ids}
    known = {ref for ref, old in former.items() if old in used_ids(before.book_of(ref))}
    # By way of an id that no rule can have, as one may be given the id that another gives up.
    for ref, old in former.items():
        ruleset = ruleset.with_book(renumbered(ruleset.book_of(ref), old, f" {old}"))
    for ref, new in ids.items():
        book, old = ruleset.book_of(ref), former[ref]
        rule = book.rules[f" {old}"]
        formerly = rule.formerly[: -1 if ref not in known or old == new else None]
        book = book.with_rule(replace(rule, formerly=formerly))
        others = replace(book, highest_rule=None)
        taken = used_ids(others) - {r.id.strip() for r in book.rules.values() if r.id[0] == " "}
        try:
            require_free(book, new, taken)
        except StepError as error:
            message = f"rule {ref} cannot take the id that the rules give it"
            remedy = "File the proposal under another number, with: nomictool propose FILE --as ID"
            raise Refusal(
                Problem.at(proposal.origin, message, *error.detail, remedy=remedy)
            ) from None
        book = renumbered(book, rule.id, new)
        history = rule.history
        if history and formerly[-1:] == (old,):
            history = (*history[:-1], replace(history[-1], note=f"was {old}"))
        book = book.with_rule(replace(book.rules[new], formerly=formerly, history=history))
        ruleset, refs[ref] = ruleset.with_book(_last(book, new)), f"{book.id}/{new}"

    def told(summary: str, touched: tuple[str, ...]) -> str:
        for ref in (ref for ref in touched if refs.get(ref, ref) != ref):
            if ref in known:
                summary += f"; it is now {refs[ref]}"
            else:
                summary = summary.replace(f"rule {ref}", f"rule {refs[ref]}")
        return summary

    steps = tuple(
        replace(s, summary=told(s.summary, s.refs), refs=tuple(refs.get(r, r) for r in s.refs))
        for s in amended.steps
    )
    made = {s.number: ids[s.refs[0]] for s in amended.steps if s.refs and s.refs[0] in ids}
    given = {number: made.get(number, old) for number, old in amended.ids.items()}
    return replace(amended, ruleset=ruleset, steps=steps, ids=given)


def _last(book: Book, rule_id: str) -> Book:
    index = book.sections.index(section_of(book, rule_id))
    family = with_subrules(book, rule_id)
    book = without(book, family)
    return placed(book, book.sections[index], family)
