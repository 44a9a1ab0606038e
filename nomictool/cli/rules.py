"""The commands that change the rules."""

from __future__ import annotations

import difflib
import textwrap
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import (
    FILE,
    assume_option,
    at_option,
    command,
    drop_option,
    dry_run_option,
    why_option,
)
from nomictool.cli.output import (
    game,
    game_class,
    notes_to_do,
    show,
    show_outcome,
    show_redline,
    styled,
    tell,
    warn,
)

if TYPE_CHECKING:
    from nomictool.keeper.amend_file import AmendedFile
    from nomictool.keeper.rules.reconcile import Reconciled
    from nomictool.keeper.rules.whatif import Affected, Forecast
    from nomictool.referee.replay import Rejudged
    from nomictool.referee.verdict import Verdict


@command("apply")
@click.argument("proposals", metavar="ID...", nargs=-1)
@click.option("--due", is_flag=True, help="All that are adopted and not yet in force.")
@at_option("When it takes effect. By default, now.")
@assume_option
@drop_option
@dry_run_option
def apply_command(proposals: tuple[str, ...], **given: Any) -> None:
    """Apply proposals in order, each as one version and one commit.

    If a step cannot be applied, nothing changes. With a time before the latest version, the
    later versions are made again on top of it.

    \b
    Example:
      nomictool apply p7 --dry-run
      nomictool apply p7 --at 2026-03-01 --assume p6=rejected
      nomictool apply p8-p12
    """
    idle = "No adopted proposal waits to be applied."
    game(lambda done: show_outcome(done) if done.made else tell(idle)).apply(*proposals, **given)


@command("revoke")
@click.argument("proposal", metavar="ID")
@why_option
@drop_option
@dry_run_option
def revoke_command(**given: Any) -> None:
    """Take back a proposal that was applied in error.

    Later proposals are applied again as new versions, and nothing past is rewritten. If one no
    longer applies, nothing changes.

    \b
    Example:
      nomictool whatif --without p7
      nomictool revoke p7 --why "It missed quorum"
    """
    game().revoke(**given)


@command("reapply")
@click.argument("proposal", metavar="ID")
@why_option
@at_option("When it takes effect. By default, when it did.")
@assume_option
@drop_option
@dry_run_option
def reapply_command(**given: Any) -> None:
    """Apply a proposal again, at another time or as mended.

    \b
    Example:
      nomictool reapply p7 --at 2026-02-01 --why "Voting closed earlier"
    """
    game().reapply(**given)


@command("reconcile")
@dry_run_option
def reconcile_command(dry_run: bool) -> None:
    """Settle a git merge of two clones' proposals and versions.

    The other clone's numbers stand. This clone's proposals get free ones and keep their votes,
    and its versions are made again at their own times.

    \b
    Example:
      nomictool reconcile --dry-run
    """
    game(partial(_show_reconciled, dry_run)).reconcile(dry_run=dry_run)


def _show_reconciled(dry_run: bool, done: Reconciled) -> None:
    for old, new in done.renumbered.items():
        show(f"Both clones filed a {old}. This clone's is now {new}, with its votes.")
    for made in done.made:
        show(f"Version {made.version.number}: {made.version.summary}", bold=True)
    if dry_run:
        show("This was a dry run: nothing was changed.")
    else:
        show("The merge is committed." if done.commit else "The merge was settled already.")


since_option = click.option(
    "--since", metavar="VERSION", type=int, help="It holds from the start of this version."
)


@command("correct")
@why_option
@at_option("It holds from this time. By default, from now.")
@since_option
@click.option("--confirm", is_flag=True, help="The mechanics still fit the new prose.")
@drop_option
@dry_run_option
def correct_command(**given: Any) -> None:
    """Record your own edit to the rule files as a version.

    \b
    Example:
      nomictool correct --why "Typo in rule 2" --confirm
    """
    game().correct(**given)


@command("confirm")
@click.argument("rules", metavar="[RULE]...", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Every stale rule.")
@click.option("--why", metavar="REASON", default="", help="For the record.")
def confirm_command(rules: tuple[str, ...], **given: Any) -> None:
    """Say that stale mechanics still fit their rule's prose.

    If they do not, replace them with `enforce`.

    \b
    Example:
      nomictool confirm roads/2
    """
    game().confirm(*rules, **given)


@command("enforce")
@click.argument("rule")
@click.argument("file", type=FILE)
@why_option
@since_option
@drop_option
@dry_run_option
def enforce_command(**given: Any) -> None:
    """Replace a rule's mechanics, now or in an old version.

    FILE holds the code, or is YAML with any of mechanics, reads, phrases and examples. They hold
    from when the rule last changed, so play since then is judged again.

    \b
    Example:
      nomictool enforce roads/2 bridge.py --why "Carts now pay double"
      nomictool enforce roads/2 bridge.py --since 1 --why "The toll was never taken"
    """
    game().enforce(**given)


@command("whatif")
@click.argument("proposal", metavar="[ID]", required=False)
@at_option("As if it had taken effect at this time.")
@click.option("--without", metavar="ID", help="As if this proposal had never been applied.")
@assume_option
def whatif_command(**given: Any) -> None:
    """Show what a proposal, or the lack of one, would change.

    It shows the redline, and the mechanics, examples, cards, holdings, other proposals, verdicts
    and balances that would be affected. Nothing is changed.

    \b
    Example:
      nomictool whatif p7
      nomictool whatif p7 --at 2026-02-01
      nomictool whatif --without p5
    """
    game(_show_forecast).whatif(**given)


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
    from nomictool.referee.verdict import where

    what = ", ".join(filter(None, [each.entry.by, each.entry.do]))
    why = f" ({each.then.message})" if each.then else ""
    return f"{where(each.entry)}: {what}: {_verdict(each.now)} → {_verdict(each.then)}{why}"


def _verdict(verdict: Verdict | None) -> str:
    if verdict is None:
        return "legal"
    return f"{verdict.kind} under {verdict.rule}" if verdict.rule else verdict.kind


_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


@command("amend")
@click.argument("rulebook", type=FILE)
@click.argument("proposal", type=FILE)
@assume_option
def amend_command(rulebook: Path, proposal: Path, assume: list[tuple[str, str]]) -> None:
    """Apply a proposal to a rulebook's file, with no game.

    The rulebook may be plain text, Markdown, wiki text, HTML or JSON, and the proposal English or
    YAML. The amended rulebook is printed in its own format, and the diff goes to stderr.

    \b
    Example:
      nomictool amend rules.md proposal.txt > new-rules.md
    """
    game_class(partial(_show_amended, proposal)).amend(rulebook, proposal, assume=assume)


def _show_amended(proposal: Path, done: AmendedFile) -> None:
    from nomictool.files.text import decode

    written, warnings = done.rewritten()
    click.echo(written, nl=False)
    old, new = (decode(raw, done.file).split("\n") for raw in (done.raw, written))
    for line in difflib.unified_diff(old, new, done.file, "amended", n=2, lineterm=""):
        colour = _COLOURS.get(line[0])
        click.echo(styled(line, fg=colour) if colour else styled(line), err=True)
    for step in done.amended.steps:
        tell(f"{step.number:>4}. {step.summary}")
    if done.amended.notes:
        tell(notes_to_do(done.amended.notes, str(proposal)))
    warn(warnings)
