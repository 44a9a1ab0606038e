"""The `propose` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from nomictool.cli.common import FILE, counted, game_path, json_option, show, show_json, tell, warn
from nomictool.history.folder import changing
from nomictool.keeper.propose import propose


@click.command("propose")
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="It is a new revision of a proposal on file.")
@json_option
def propose_command(file: Path, replace: bool, as_json: bool) -> None:
    """Read a proposal, in English or YAML, into steps.

    Exits 1 if a sentence was not understood. The proposal is still written, with that sentence
    as a step to fill in.

    \b
    Example:
      nomictool propose dearer-tolls.txt
    """
    with changing(game_path()) as folder:
        proposed = propose(folder, file, replacing=replace)
    warn(proposed.proposal.warnings)
    if as_json:
        show_json(proposed.as_json())
    else:
        show(f"Wrote {proposed.file}, with {counted(len(proposed.proposal.steps), 'step')}.")
        for note in proposed.notes:
            show(f"Note for the keeper: {' '.join(note.split())}")
    for problem in proposed.unread:
        tell(str(problem))
    sys.exit(1 if proposed.unread else 0)
