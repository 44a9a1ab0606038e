"""Finding slips in a ruleset, or in a proposal before the vote."""

from nomictool.lint.finding import CHECKS, Linted, LintFinding
from nomictool.lint.run import lint_proposal, lint_ruleset

__all__ = ["CHECKS", "LintFinding", "Linted", "lint_proposal", "lint_ruleset"]
