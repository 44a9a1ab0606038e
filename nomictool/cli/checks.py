"""The commands that check the rules."""

from __future__ import annotations

import sys

import click

from nomictool.cli.options import (
    assume_option,
    counted,
    game_path,
    json_option,
    show,
    show_json,
    warn,
    why_option,
)
from nomictool.cli.output import show_outcome
from nomictool.history.folder import changing, reading
from nomictool.keeper.checks import try_rules


@click.command("lint")
@click.argument("subject", metavar="[PROPOSAL | FILE]", required=False)
@click.option(
    "--as",
    "kind",
    type=click.Choice(["rulebook", "proposal"]),
    help="What the file holds, if that is misjudged.",
)
@assume_option
@json_option
def lint_command(
    subject: str | None, kind: str | None, assume: dict[str, bool], as_json: bool
) -> None:
    """Find slips in the ruleset, or those that a proposal would add.

    Finds misspellings, repeated words, unclosed blocks, misnumbered lists, undefined terms,
    references to missing rules and stale mechanics. A file may hold a rulebook or a proposal.

    \b
    Example:
      nomictool lint
      nomictool lint p7
      nomictool lint rules.md --json
    """
    from nomictool.keeper.checks import lint

    report, warnings = lint(game_path(), subject, assume, kind)
    if as_json:
        show_json(report.as_json())
    else:
        for finding in report.findings:
            show(f"{finding.where}: {finding.message} [{finding.check}]")
            if finding.excerpt:
                show(f"  {finding.excerpt}", dim=True)
        silenced = f", and {len(report.silenced)} silenced" if report.silenced else ""
        show(f"{counted(len(report.findings), 'finding')}{silenced}.", bold=True)
    warn(warnings)
    sys.exit(1 if report.findings else 0)


@click.command("silence")
@click.argument("rule")
@click.argument("check")
@why_option
@click.option("--undo", is_flag=True, help="Let the check speak again.")
@json_option
def silence_command(rule: str, check: str, why: str, undo: bool, as_json: bool) -> None:
    """Stop one of lint's checks from reporting on one rule.

    \b
    Example:
      nomictool silence roads/2 misspelling --why "Adopted as written"
    """
    from nomictool.keeper.checks import silence

    with changing(game_path()) as folder:
        outcome = silence(folder, rule, check, why, undo=undo)
    show_outcome(outcome)


@click.command("test")
@click.argument("rules", metavar="[RULE]...", nargs=-1)
@json_option
def test_command(rules: tuple[str, ...], as_json: bool) -> None:
    """Run the examples that the rules carry.

    The rule files are taken as they stand, so an edit can be tried before it is recorded.

    \b
    Example:
      nomictool test
      nomictool test roads/2
    """
    tested = try_rules(reading(game_path()), rules)
    if as_json:
        show_json(tested.as_json())
    else:
        for problem in tested.failures:
            show(str(problem))
        outcomes = ("passed", "failed", "skipped")
        found = ", ".join(f"{tested.count(word)} {word}" for word in outcomes if tested.count(word))
        total = counted(len(tested.results), "example")
        show(f"{total}: {found}." if found else "There are no examples to run.", bold=True)
    warn(tested.warnings)
    sys.exit(1 if tested.failures else 0)
