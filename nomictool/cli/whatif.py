"""The `whatif` command."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from datetime import datetime

import click

from nomictool.cli.common import TIME, assume_option, game_path, json_option, show, show_json, warn
from nomictool.cli.redline import show_redline
from nomictool.history.folder import reading
from nomictool.keeper.whatif import Affected, Forecast, Rejudged, what_if, what_if_without
from nomictool.referee.verdict import Verdict, where


@click.command("whatif")
@click.argument("proposal", metavar="[ID]", required=False)
@click.option("--at", type=TIME, help="As if it had taken effect at this time.")
@click.option("--without", metavar="ID", help="As if this proposal had never been applied.")
@assume_option
@json_option
def whatif_command(
    proposal: str | None,
    at: datetime | None,
    without: str | None,
    assume: dict[str, bool],
    as_json: bool,
) -> None:
    """Show what a proposal, or the lack of one, would change.

    It shows the redline, and the mechanics, examples, holdings, other proposals, verdicts and
    balances that would be affected. Nothing is changed.

    \b
    Example:
      nomictool whatif p7
      nomictool whatif p7 --at 2026-02-01
      nomictool whatif --without p5
    """
    if proposal and not without:
        forecast = what_if(reading(game_path()), proposal, at, assume)
    elif without and not (proposal or at or assume):
        forecast = what_if_without(reading(game_path()), without)
    else:
        raise click.UsageError("Name a proposal, or give --without ID alone.")
    if as_json:
        show_json(forecast.as_json())
    else:
        _show_forecast(forecast)
    warn(forecast.warnings)


def _show_forecast(forecast: Forecast) -> None:
    show("The rules would change" if forecast.redline else "No rule would change", bold=True)
    show_redline(forecast.redline)
    holdings = (f"{h.name}, under {h.rule}: {h.message}" for h in forecast.holdings)
    _section("Mechanics that would go stale", forecast.stale)
    _section("Examples that would fail", map(str, forecast.examples))
    _section("Holdings that would become illegal", holdings)
    _section("Pending proposals that would no longer apply", map(_affected, forecast.pending))
    _section("Later proposals that would differ", map(_affected, forecast.later))
    _section("Verdicts that would differ", map(_rejudged, forecast.verdicts))
    _section("State that would differ", map(str, forecast.state))


def _section(title: str, lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        show(f"\n{title}", bold=True)
        show(textwrap.indent(text, "  "))


def _affected(affected: Affected) -> str:
    if not affected.problems:
        return f"{affected.name} would do something else to {', '.join(affected.refs)}"
    problems = textwrap.indent("\n".join(map(str, affected.problems)), "  ")
    return f"{affected.name} would no longer apply:\n{problems}"


def _rejudged(each: Rejudged) -> str:
    what = ", ".join(filter(None, [each.entry.by, each.entry.do]))
    why = f" ({each.then.message})" if each.then else ""
    return f"{where(each.entry)}: {what}: {_verdict(each.now)} → {_verdict(each.then)}{why}"


def _verdict(verdict: Verdict | None) -> str:
    if verdict is None:
        return "legal"
    return f"{verdict.kind} under {verdict.rule}" if verdict.rule else verdict.kind
