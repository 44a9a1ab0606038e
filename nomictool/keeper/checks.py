"""Checking the rules: their prose by lint, and their mechanics by their examples."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nomictool.files.node import is_yaml, parse_yaml
from nomictool.files.text import decode, read_bytes
from nomictool.history.folder import Folder, reading
from nomictool.history.log import rule_meant
from nomictool.history.store import GAME_FILE
from nomictool.history.version import Version
from nomictool.importers import Imported, import_book
from nomictool.keeper.amend_file import BOOK
from nomictool.keeper.rules.enact import Outcomes, newly_unplayable
from nomictool.keeper.rules.procedure import rehearsed, with_orders_read
from nomictool.lint import Linted, lint_proposal, lint_ruleset
from nomictool.mechanics.check import check_mechanics, loose_ends
from nomictool.mechanics.drift import stale_warnings
from nomictool.mechanics.reads import pattern_problems
from nomictool.problems import BadInput, Problem
from nomictool.proposal.model import Note, Proposal, Unread
from nomictool.proposal.stored import read_proposal
from nomictool.reader import read_proposals
from nomictool.referee.trial import Result, run_examples
from nomictool.rulebook.model import Ruleset

_MANY_RULES = 20  # more than a proposal's headings could pass for


def lint(
    game: Path, subject: str | None, assume: Mapping[str, bool], kind: str | None = None
) -> tuple[Linted, list[Problem]]:
    """The findings, and warnings. `subject` is a file, a proposal, or None for the ruleset."""
    if subject is None:
        folder = reading(game)
        return lint_ruleset(folder.files.ruleset, _earlier(folder, folder.versions.latest)), []
    if Path(subject).is_file() or Path(subject).suffix[1:].isalpha() or "/" in subject:
        return _lint_file(game, Path(subject), assume, kind)
    folder = reading(game)
    return _lint_in_game(folder, folder.proposals.find(subject), assume), []


def _earlier(folder: Folder, version: Version) -> Iterator[Ruleset]:
    return (era.ruleset for era in folder.versions.eras(version.number))


def _lint_in_game(folder: Folder, proposal: Proposal, assume: Mapping[str, bool]) -> Linted:
    """One that is already applied is read against the version that it amended."""
    if proposal.status == "in effect":
        return lint_proposal(proposal, Ruleset(), assume)
    base = folder.versions.latest
    if (applied := folder.versions.applying(proposal.id)) and applied.follows:
        base, assume = folder.versions.get(applied.follows), {**applied.assumed, **assume}
    ruleset, outcomes = folder.ruleset_at(base), Outcomes(folder, assume)
    proposal = with_orders_read(ruleset, proposal)
    return lint_proposal(proposal, ruleset, outcomes, _earlier(folder, base), rehearsed)


def _lint_file(
    game: Path, path: Path, assume: Mapping[str, bool], kind: str | None
) -> tuple[Linted, list[Problem]]:
    start, warnings = game.resolve(), []
    in_game = any((folder / GAME_FILE).is_file() for folder in (start, *start.parents))
    held = _read(path, kind, lambda: reading(game).ruleset if in_game else None)
    if isinstance(held, Imported):
        return lint_ruleset(Ruleset((held.book,))), list(held.warnings)
    if in_game:
        folder = reading(game)
        reports = [_lint_in_game(folder, proposal, assume) for proposal in held]
    else:
        reports = [lint_proposal(proposal, Ruleset(), assume) for proposal in held]
        remedy = "Name its game with -C GAME, to check it against the rules."
        warnings.append(
            Problem("only the proposal's own words were read", str(path), remedy=remedy)
        )
    findings = tuple(finding for report in reports for finding in report.findings)
    return Linted(findings, tuple(each for r in reports for each in r.silenced)), warnings


def _read(
    path: Path, kind: str | None, rules: Callable[[], Ruleset | None]
) -> Imported | list[Proposal]:
    """A file holds a proposal if it gives orders about rules, and not mostly rules."""
    file = str(path)
    raw = read_bytes(path, file)
    if kind == "rulebook":
        return import_book(decode(raw, file), file, BOOK)
    if is_yaml(path):
        return [read_proposal(parse_yaml(decode(raw, file), file))]
    if kind == "proposal":
        return list(read_proposals(raw, file, rules()))
    try:
        imported = import_book(decode(raw, file), file, BOOK)
    except BadInput:
        if not any(map(_orders, proposals := list(read_proposals(raw, file, rules())))):
            raise
        return proposals
    if imported.format == "json" or len(imported.book.rules) > _MANY_RULES:
        return imported
    proposals = list(read_proposals(raw, file, rules()))
    return proposals if 2 * sum(map(_orders, proposals)) > len(imported.book.rules) else imported


def _orders(proposal: Proposal) -> int:
    steps = [step for step in proposal.steps if not isinstance(step, Note)]
    return sum(bool(proposal.id) or not isinstance(step, Unread) for step in steps)


@dataclass(frozen=True)
class Tested:
    results: list[Result]
    broken: list[Problem]  # mechanics that cannot run at all
    warnings: list[Problem]

    def count(self, outcome: str) -> int:
        return sum(result.outcome == outcome for result in self.results)

    @property
    def failures(self) -> list[Problem]:
        return [*self.broken, *dict.fromkeys(r.problem for r in self.results if r.problem)]

    def as_json(self) -> dict[str, Any]:
        return {
            **{outcome: self.count(outcome) for outcome in ("passed", "failed", "skipped")},
            "examples": [result.as_json() for result in self.results],
            "broken": [problem.as_json() for problem in self.broken],
            "warnings": [problem.as_json() for problem in self.warnings],
        }


def try_rules(folder: Folder, rules: Sequence[str] = ()) -> Tested:
    """Run the examples of the rules named, or of all."""
    ruleset = folder.files.ruleset
    refs = {rule_meant(ruleset, typed)[0] for typed in rules}
    checks = (loose_ends, pattern_problems, stale_warnings)
    warnings = [problem for check in checks for problem in check(ruleset)]
    if folder.ruleset is not ruleset:
        warnings += newly_unplayable(folder.ruleset, ruleset)
    return Tested(run_examples(ruleset, refs or None), list(check_mechanics(ruleset)), warnings)
