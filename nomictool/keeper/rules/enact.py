"""A proposal's steps carried out on a ruleset, with the checks on its mechanics."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from nomictool.amend import Amended
from nomictool.amend.doubts import too_weak
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.keeper.play.clock import present
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.keeper.rules.procedure import carried_out
from nomictool.mechanics import drift
from nomictool.mechanics.check import check_mechanics, loose_ends
from nomictool.mechanics.drift import same_but_for_values
from nomictool.mechanics.reads import bound_values, pattern_problems
from nomictool.problems import Problem, Refusal
from nomictool.proposal.model import Proposal, Rename, ids_after
from nomictool.referee.unplayable import unplayable
from nomictool.rulebook.model import Effect, Ruleset
from nomictool.rulebook.quotes import name_key
from nomictool.rulebook.words import rename_words

_ADOPTED = {"adopted": True, "in effect": True, "rejected": False, "withdrawn": False}
_COMPARING = ("count", "index", "startswith", "endswith", "remove", "find")  # methods


class Outcomes(Mapping[str, bool]):
    """Whether each proposal was adopted, by id or title: by the keeper's word, or the record."""

    def __init__(self, folder: Folder, assumed: Mapping[str, bool]) -> None:
        self._folder, self._assumed = folder, assumed

    def key(self, name: str) -> str:
        """The id of the proposal with this title, or else the name itself."""
        known = name in self._assumed or name in self._folder.proposals
        return name if known else self._titles.get(name, name)

    @cached_property
    def _titles(self) -> dict[str, str]:
        proposals = self._folder.proposals.values()
        uses = Counter(name_key(proposal.title) for proposal in proposals)
        return {p.title: p.id for p in proposals if p.title and uses[name_key(p.title)] == 1}

    def __getitem__(self, name: str) -> bool:
        if (name := self.key(name)) in self._assumed:
            return self._assumed[name]
        if self._folder.versions.applying(name):
            return True
        return _ADOPTED[self._folder.proposals[name].status]

    def __iter__(self) -> Iterator[str]:
        names = dict.fromkeys([*self._assumed, *self._folder.proposals, *self._titles])
        return (name for name in names if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def version_met(folder: Folder, name: str, at: datetime | None) -> Version:
    """The version that a proposal amends: the one before its own, or the one in force then."""
    applied = folder.versions.applying(name)
    if applied is None:
        return folder.versions.at(at or present(folder))
    then = folder.versions.at(at).number if at else applied.number
    return folder.versions.get(min(applied.follows or 1, then))


def ids_given(proposal: Proposal, version: Version | None) -> Mapping[int, str]:
    """The ids that the proposal's rules got in a version, by the steps' present numbers."""
    return ids_after(version.ids, proposal.mends[version.mends :]) if version else {}


def enact(
    ruleset: Ruleset,
    proposal: Proposal,
    effective: datetime,
    outcomes: Mapping[str, bool],
    ids: Mapping[int, str] | None = None,
    reserved: Collection[str] = (),
    occasion: Occasion | None = None,
) -> Amended:
    explain = (occasion or Occasion()).problems
    amended = carried_out(ruleset, proposal, effective, outcomes, ids or {}, reserved, explain)
    after = _stale_by_rename(ruleset, drift.settle(ruleset, amended.ruleset), proposal, amended)
    effects = [happening for happening in amended.happenings if isinstance(happening, Effect)]
    warnings = (
        *amended.warnings,
        *new_troubles(ruleset, after, effects),
        *too_weak(proposal, ruleset, after),
    )
    return replace(amended, ruleset=after, warnings=warnings)


def require_runnable(before: Ruleset, after: Ruleset, effects: Sequence[Effect] = ()) -> None:
    """Refuse the mechanics that cannot run, unless they could not before."""
    was = {ref: rule.mechanics for ref, rule in before.rules()}
    changed = {ref for ref, rule in after.rules() if rule.mechanics != was.get(ref)}
    if (broken := check_mechanics(after, effects, changed)) and (
        new := not_among(broken, check_mechanics(before, (), changed))
    ):
        raise Refusal(*new)


def new_troubles(before: Ruleset, after: Ruleset, effects: Sequence[Effect] = ()) -> list[Problem]:
    """Refuse mechanics that cannot run, and give the warnings that `after` adds to `before`."""
    require_runnable(before, after, effects)
    if found := [*loose_ends(after, effects), *pattern_problems(after)]:
        found = not_among(found, [*loose_ends(before), *pattern_problems(before)])
    return [*found, *newly_unplayable(before, after)]


def newly_unplayable(before: Ruleset, after: Ruleset) -> list[Problem]:
    """A card that was unplayable already is told of again only if it has itself been changed."""
    found = unplayable(after)
    told = unplayable(before) if found else {}
    was, now = ({entry.ref: entry for entry in each.catalogue} for each in (before, after))
    return [p for ref in found if ref not in told or was[ref] != now[ref] for p in found[ref]]


def not_among(found: Sequence[Problem], known: Sequence[Problem]) -> list[Problem]:
    old = {(problem.message, problem.detail) for problem in known}
    return [problem for problem in found if (problem.message, problem.detail) not in old]


def _stale_by_rename(
    before: Ruleset, after: Ruleset, proposal: Proposal, amended: Amended
) -> Ruleset:
    """A rename never edits code, so mechanics that compare with the old word become stale.

    A rule is touched if its own text lost the word, or if a value that it may meet did.
    """
    done = [(proposal.steps[step.number - 1], step) for step in amended.steps if not step.skipped]
    words = {k: v for step, _ in done if isinstance(step, Rename) for k, v in step.words.items()}
    if not words:
        return after
    confirmed = {ref for step, result in done if step.confirm for ref in result.refs}
    gone = {value for _, value in set(_values(before)) - set(_values(after))}
    for ref, rule in list(after.rules()):
        old, mechanics = before.rule(ref), rule.mechanics
        if not (old and old.mechanics and mechanics) or mechanics.stale or ref in confirmed:
            continue
        if old.mechanics.code != mechanics.code or not rename_words(mechanics.code, words)[1]:
            continue
        for word in _compared(mechanics.code):
            found = rename_words(word, words)[1]
            if found and (word.casefold() in gone or old.text != rule.text):
                former = old.text
                if same_but_for_values(former, rule.text, mechanics.reads):
                    former += f"\n{found[0]}"  # the word that they still look for
                stale = replace(mechanics, written_for=former)
                after = after.with_rule(ref, replace(rule, mechanics=stale))
                break
    return after


def _values(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """The words that mechanics get from the prose and the catalogue, each with its source."""
    for ref, rule in ruleset.rules():
        for value in bound_values(rule).values() if rule.mechanics else ():
            for item in value if isinstance(value, tuple) else (value,):
                yield ref, str(item).casefold()
    for entry in ruleset.catalogue:
        yield from ((entry.ref, text.casefold()) for text in entry.properties.values())


def _compared(code: str) -> Iterator[str]:
    """The strings that code compares with or keeps as constants. Messages are not among them."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return  # the checks on mechanics report it
    operands = [node.value for node in tree.body if isinstance(node, ast.Assign)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            operands += [node.left, *node.comparators]
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _COMPARING:
            operands += node.args
        elif (isinstance(node, ast.Subscript) and isinstance(node.value, ast.Dict)) or (
            isinstance(node, ast.Attribute) and isinstance(node.value, ast.Dict)
        ):
            operands.append(node.value)
    for operand in operands:
        for item in getattr(operand, "elts", None) or getattr(operand, "keys", None) or [operand]:
            if isinstance(item, ast.Constant) and isinstance(item.value, str):
                yield item.value
