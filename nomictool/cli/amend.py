"""`amend`: a rulebook's file and a proposal in, the amended rulebook out."""

from __future__ import annotations

import difflib
from pathlib import Path

import click

from nomictool.cli.common import (
    FILE,
    assume_option,
    json_option,
    notes_to_do,
    show_json,
    styled,
    tell,
    warn,
)
from nomictool.files.text import decode
from nomictool.keeper.amend_file import amend_file

_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


@click.command("amend")
@click.argument("rulebook", type=FILE)
@click.argument("proposal", type=FILE)
@assume_option
@json_option
def amend_command(rulebook: Path, proposal: Path, assume: dict[str, bool], as_json: bool) -> None:
    """Apply a proposal to a rulebook's file, with no game.

    The rulebook may be plain text, Markdown, MediaWiki or JSON, and the proposal English or
    YAML. The amended rulebook is printed in its own format, and the diff goes to stderr.

    \b
    Example:
      nomictool amend rules.md proposal.txt > new-rules.md
    """
    done = amend_file(rulebook, proposal, assume)
    if as_json:
        show_json(done.as_json())
        return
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
