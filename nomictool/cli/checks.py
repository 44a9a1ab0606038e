"""The commands that check the rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import (
    assume_option,
    command,
    why_option,
)
from nomictool.cli.output import (
    counted,
    game,
    show,
)

if TYPE_CHECKING:
    from nomictool.keeper.checks import Tested
    from nomictool.lint.finding import Linted


@command("lint")
@click.argument("subject", metavar="[PROPOSAL | FILE]", required=False)
@click.option(
    "--as",
    "kind",
    type=click.Choice(["rulebook", "proposal"]),
    help="What the file holds, if that is misjudged.",
)
@assume_option
def lint_command(**given: Any) -> None:
    """Find slips in the ruleset, or those that a proposal would add.

    Finds misspellings, repeated words, unclosed blocks, misnumbered lists, undefined terms,
    references to missing rules, stale or broken mechanics, and cards that can never be played.
    A file may hold a rulebook or a proposal.

    \b
    Example:
      nomictool lint
      nomictool lint p7
      nomictool lint rules.md --json
    """
    game(_show_findings).lint(**given)


def _show_findings(report: Linted) -> None:
    for finding in report.findings:
        show(f"{finding.where}: {finding.message} [{finding.check}]")
        if finding.excerpt:
            show(f"  {finding.excerpt}", dim=True)
    silenced = f", and {len(report.silenced)} silenced" if report.silenced else ""
    show(f"{counted(len(report.findings), 'finding')}{silenced}.", bold=True)


@command("silence")
@click.argument("rule")
@click.argument("check")
@why_option
@click.option("--undo", is_flag=True, help="Let the check speak again.")
def silence_command(**given: Any) -> None:
    """Stop one of lint's checks from reporting on one rule.

    \b
    Example:
      nomictool silence roads/2 misspelling --why "Adopted as written"
    """
    game().silence(**given)


@command("test")
@click.argument("rules", metavar="[RULE]...", nargs=-1)
def test_command(rules: tuple[str, ...]) -> None:
    """Run the examples that the rules carry.

    The rule files are taken as they stand, so an edit can be tried before it is recorded.

    \b
    Example:
      nomictool test
      nomictool test roads/2
    """
    game(_show_tested).test(*rules)


def _show_tested(tested: Tested) -> None:
    for problem in tested.failures:
        show(str(problem))
    outcomes = ("passed", "failed", "skipped")
    found = ", ".join(f"{tested.count(word)} {word}" for word in outcomes if tested.count(word))
    total = counted(len(tested.results), "example")
    show(f"{total}: {found}." if found else "There are no examples to run.", bold=True)
