"""The `lint` and `silence` commands."""

from __future__ import annotations

import sys

import click

from nomictool.cli.common import (
    assume_option,
    counted,
    game_path,
    json_option,
    show,
    show_json,
    warn,
    why_option,
)
from nomictool.cli.outcome import show_outcome
from nomictool.history.folder import changing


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
    from nomictool.keeper.lint import lint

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
    from nomictool.keeper.lint import silence

    with changing(game_path()) as folder:
        outcome = silence(folder, rule, check, why, undo=undo)
    show_outcome(outcome)
