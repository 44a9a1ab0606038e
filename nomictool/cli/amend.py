"""`amend`: a rulebook's file and a proposal in, the amended rulebook out."""

from __future__ import annotations

from pathlib import Path

import click

from nomictool.cli.common import FILE, assume_option, json_option, show_json, tell, warn
from nomictool.keeper.amend_file import amend_file


@click.command("amend")
@click.argument("rulebook", type=FILE)
@click.argument("proposal", type=FILE)
@assume_option
@json_option
def amend_command(rulebook: Path, proposal: Path, assume: dict[str, bool], as_json: bool) -> None:
    """Apply a proposal to a rulebook's file, with no game.

    \b
    Example:
      nomictool amend rules.md proposal.txt --json
    """
    done = amend_file(rulebook, proposal, assume)
    if as_json:
        show_json(done.as_json())
        return
    show_json(done.as_json()["rulebook"])
    for note in done.amended.notes:
        tell(f"note: {note}")
    warn(done.warnings)
