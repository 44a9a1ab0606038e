"""Testing the rule files as they stand, edits and all."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nomictool.history.folder import Folder
from nomictool.keeper.enforce import find_rule
from nomictool.mechanics.check import check_mechanics, loose_ends
from nomictool.mechanics.drift import stale_warnings
from nomictool.mechanics.phrases import unread_lines
from nomictool.mechanics.reads import pattern_problems
from nomictool.problems import Problem
from nomictool.referee.trial import Result, run_examples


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
    refs = {find_rule(ruleset, typed)[0] for typed in rules}
    checks = (loose_ends, pattern_problems, unread_lines, stale_warnings)
    warnings = [problem for check in checks for problem in check(ruleset)]
    return Tested(run_examples(ruleset, refs or None), list(check_mechanics(ruleset)), warnings)
