"""The command that reads mail."""

from __future__ import annotations

import shlex
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nomictool.cli.options import FILE, command
from nomictool.cli.output import counted, game, show, tell, warn
from nomictool.times import format_time

if TYPE_CHECKING:
    from nomictool.keeper.mail.findings import Findings


@command("read")
@click.argument("files", metavar="FILE...", nargs=-1, type=FILE)
@click.option("--accept", is_flag=True, help="File what is certain, in one commit.")
@click.option("--answer", metavar="QUESTION=ANSWER", multiple=True, help="Answer a question.")
@click.option(
    "--learn-wordings", is_flag=True, help="Propose the starters' wordings for an older game."
)
def read_command(
    files: tuple[Path, ...], accept: bool, answer: tuple[str, ...], learn_wordings: bool
) -> None:
    """Find the proposals, votes and actions in mail or a saved thread.

    FILE is an e-mail, an mbox, a Maildir or a page of HTML. Exits 1 if there are questions. An
    answer is "ignore", a player's name, a time, or the words as they should have been.

    \b
    Example:
      nomictool read week.mbox
      nomictool read week.mbox --accept --answer q3f9a1c2="I vote FOR 12"
    """
    answers = [pair.partition("=")[::2] for pair in answer]
    shown = _show_wordings if learn_wordings else lambda found: _show(found, files, accept)
    game(shown).read(*files, accept=accept, answer=answers, learn_wordings=learn_wordings)


def _show_wordings(worded: dict[str, list[str]]) -> None:
    for rule, actions in worded.items():
        show(f"{rule}: {', '.join(actions)}")
    show("Put the wordings into effect with: nomictool apply wordings")


def _show(found: Findings, files: tuple[Path, ...], accept: bool) -> None:
    from nomictool.keeper.mail.findings import ANSWERS

    rows: dict[str, list[str]] = defaultdict(list)
    for letter, filed in found.proposals:
        one = filed.proposal
        about = ", ".join([one.status, *(f"{k} {v}" for k, v in one.attributes.items())])
        author = f" by {one.author}" if one.author else ""
        title = f' "{one.title}"' if one.title else ""
        rows[letter.source].append(f"  proposal {one.id}{title}{author} ({about})")
    last = None
    for entered, verdict in zip(found.entries, found.verdicts, strict=True):
        entry, lines = verdict.entry, rows[entered.letter.source]
        if last != (last := (entered.letter.key, entered.line, entered.text)):
            lines.append(f"  {entry.by}, {format_time(entry.at)}: {entered.text}")
        fields = "".join(f" {name}={value}" for name, value in entry.fields.items())
        rule = f" by {verdict.rule}" if verdict.rule else ""
        why = "" if verdict.kind == "legal" else f"{rule}: {verdict.message}"
        lines.append(f"    {entry.do}{fields}: {verdict.kind}{why}")
    for source, lines in rows.items():
        show(source, bold=True)
        show("\n".join(lines))
    for question in found.questions:
        show(f"{question.letter.file}:{question.line}: {question.message}", fg="yellow")
        show(f"  > {question.text}\n  --answer {question.id}={ANSWERS[question.kind]}")
    counts = [
        counted(len(found.proposals), "proposal"),
        counted(len(found.entries), "entry"),
        counted(len(found.questions), "question"),
    ]
    show(f"In {counted(found.messages, 'message')}: {', '.join(counts)}.", bold=True)
    if not accept and (found.proposals or found.entries):
        show("Nothing was changed. To file what is certain, add --accept.")
    if found.questions:
        names = shlex.join(map(str, files)) if len(files) < 4 else "FILE..."
        show(f"Answer with: nomictool read {names} --accept --answer QUESTION=ANSWER (or =ignore)")
    for _, filed in found.proposals:
        warn(f"{filed.proposal.id}: {warning}" for warning in filed.proposal.warnings)
        for problem in filed.unread:  # until it is filed, there is nothing to mend
            tell(str(problem if accept else replace(problem, remedy="")))
