"""Showing the versions that a command made, or would make."""

from __future__ import annotations

import click

from nomictool.cli.common import notes_to_do, show, show_json, wants_json, warn
from nomictool.keeper.plan import Made, Outcome

drop_option = click.option(
    "--drop",
    metavar="VERSION",
    type=int,
    multiple=True,
    help="Leave out a later correction that would no longer apply.",
)


def show_outcome(outcome: Outcome) -> None:
    """With no commit it was a dry run, and the redline is shown too."""
    if wants_json():
        show_json(outcome.as_json())
    else:
        for made in outcome.made:
            _show_made(made)
        for made in outcome.made:
            if made.amended and not made.redoes and made.amended.notes:
                show(f"\n{notes_to_do(made.amended.notes, made.version.proposal or '')}")
        if not outcome.commits:
            from nomictool.cli.redline import show_redline
            from nomictool.publish.redline import redline

            show_redline(redline(outcome.before, outcome.after))
            show("\nThis was a dry run: nothing was changed.")
    warn(outcome.warnings)


def _show_made(made: Made) -> None:
    again = f", in place of version {made.redoes.number}" if made.redoes else ""
    show(f"Version {made.version.number}: {made.version.summary}{again}", bold=True)
    if made.amended and not made.redoes:
        for step in made.amended.steps:
            show(f"{step.number:>4}. {step.summary}", **({"dim": True} if step.skipped else {}))
