"""Saying which rulebook, section, rule or match a step means, and what it could mean."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from nomictool.amend.parts import ManyPlacesError
from nomictool.amend.result import AmbiguousError, StepError
from nomictool.amend.targets import names_rule, rule_name
from nomictool.proposal.model import Address, Step
from nomictool.rulebook.quotes import name_key

EVERY = 0  # in place of a match's number
_MOST = 8  # ways that a refusal offers


@dataclass(frozen=True)
class Narrowing:
    says: str = ""
    book: str | None = None
    rule: str | None = None  # a ref
    match: int | None = None  # from 1, or EVERY


def in_place(step: Step, book: str, section: str | None) -> Step:
    """The step in a rulebook or a section. With no section, it keeps the one that it names."""
    return replace(step, at=replace(step.at, book=book, section=section or step.at.section))


def on_rule(step: Step, ref: str) -> Step:
    """The step on this rule, however it named its rule before."""
    book, _, rule = ref.partition("/")
    return replace(step, at=Address(book=book, rule=rule, parts=step.at.parts))


def on_match(step: Step, depth: int, match: int) -> Step:
    parts = list(step.at.parts)
    parts[depth] = replace(parts[depth], nth=match or None, every=match == EVERY)
    return replace(step, at=replace(step.at, parts=tuple(parts)))


def narrowings(
    step: Step, error: AmbiguousError, failure: Callable[[Step], StepError | None]
) -> list[Narrowing]:
    """The ways to settle an ambiguity. `failure` tries each on the rules that the step met."""
    found: list[Narrowing] = []
    for way in _candidates(step, error):
        tried = replace(step, conditions=())
        tried = in_place(tried, way.book, None) if way.book else tried
        tried = on_rule(tried, way.rule) if way.rule else tried
        if isinstance(error, ManyPlacesError) and way.match is not None:
            tried = on_match(tried, error.depth, way.match)
        if _is_settled(error, failure(tried)):
            found.append(way)
        if len(found) > _MOST:
            break
    return found


def _is_settled(error: AmbiguousError, left: StepError | None) -> bool:
    """A step may still be unclear further in, which is for the next mend."""
    depth = error.depth if isinstance(error, ManyPlacesError) else -1
    return left is None or (isinstance(left, ManyPlacesError) and left.depth > depth)


def _candidates(step: Step, error: AmbiguousError) -> Iterator[Narrowing]:
    at = step.at
    if isinstance(error, ManyPlacesError):
        if at.parts[error.depth].nth is not None and len(set(error.refs)) == 1:
            return
        spread = not names_rule(at) and all(map(error.ruleset.rule, error.refs))
        for index, ref in enumerate(error.refs[:_MOST]):
            nth = error.refs[: index + 1].count(ref) if error.refs.count(ref) > 1 else None
            yield Narrowing(f"Take match {index + 1}", rule=ref if spread else None, match=nth)
        if at.parts[error.depth].nth is None:
            yield Narrowing("Take every match", match=EVERY)
        return
    title = name_key(at.title or "").removeprefix("the ")
    named = [
        Narrowing(f"Take {rule_name(ref, rule)}", rule=ref)
        for ref, rule in error.ruleset.rules()
        if rule.id.casefold() == (at.rule or "").casefold()
        or (title and not at.rule and name_key(rule.title).removeprefix("the ") == title)
    ]
    yield from named or (Narrowing(f"Take rulebook {b.id}", b.id) for b in error.ruleset.books)
