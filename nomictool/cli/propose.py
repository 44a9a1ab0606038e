"""The `propose` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from nomictool.cli.common import (
    FILE,
    counted,
    game_path,
    json_option,
    show,
    show_json,
    tell,
    warn,
)
from nomictool.history.folder import changing
from nomictool.keeper.propose import Filed, propose


@click.command("propose")
@click.argument("file", type=FILE)
@click.option("--as", "name", metavar="ID", default="", help="File it under this id.")
@click.option("--replace", is_flag=True, help="It is a new revision of a proposal on file.")
@click.option("--confirm", is_flag=True, help="With --replace: the mechanics fit the new prose.")
@json_option
def propose_command(file: Path, name: str, replace: bool, confirm: bool, as_json: bool) -> None:
    """Read proposals, in English or YAML, into steps.

    FILE may be an e-mail, and may hold several proposals. Exits 1 if a sentence was not
    understood. The proposal is still written, with that sentence as a step to mend.

    A new revision keeps the old one in proposals/revisions, and takes over its mechanics, rulings
    and effects.

    \b
    Example:
      nomictool propose dearer-tolls.txt
    """
    if confirm and not replace:
        raise click.UsageError("--confirm goes with --replace")
    with changing(game_path()) as folder:
        proposed = propose(folder, file, replacing=replace, confirmed=confirm, name=name)
    for filed in proposed.filed:
        if not as_json:
            _show_filed(filed)
        warn(filed.warnings)
        for problem in filed.unread:
            tell(str(problem))
    if as_json:
        show_json(proposed.as_json())
    sys.exit(1 if any(filed.unread for filed in proposed.filed) else 0)


def _show_filed(filed: Filed) -> None:
    show(f"Wrote {filed.file}, with {counted(len(filed.proposal.steps), 'step')}.")
    if filed.former:
        show(f"The last revision is now {filed.former}.")
    for kept in filed.kept:
        show(f"Kept {kept}.")
    for note in filed.notes:
        show(f"Note for the keeper: {' '.join(note.split())}")
