"""Giving the rules that a proposal changed the ids that their game has for them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from nomictool.amend.ids import used_ids
from nomictool.amend.result import Amended, StepError
from nomictool.amend.rules import placed, renumbered, require_free, section_of, without
from nomictool.amend.targets import with_subrules
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal
from nomictool.rulebook.model import Book, Ruleset


def with_ids(
    before: Ruleset, proposal: Proposal, amended: Amended, ids: Mapping[str, str]
) -> Amended:
    """`ids` has the new id of each rule by its ref. Those rules go last in their sections."""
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
