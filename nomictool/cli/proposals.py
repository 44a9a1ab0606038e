"""The commands that file, mend and resolve proposals."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from nomictool import times
from nomictool.amend.narrowing import EVERY
from nomictool.cli import options
from nomictool.cli.options import (
    FILE,
    TIME,
    counted,
    dry_run_option,
    game_path,
    json_option,
    reason,
    show,
    show_json,
    tell,
    warn,
)
from nomictool.cli.output import show_tables
from nomictool.files.text import decode, read_text
from nomictool.history.folder import changing, reading
from nomictool.keeper.play.tally import as_text
from nomictool.keeper.proposals import mending
from nomictool.keeper.proposals.filing import Filed, propose
from nomictool.keeper.proposals.mend import Mended, mend
from nomictool.keeper.proposals.rehearsal import Rehearsal
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.keeper.proposals.resolve import Resolved, resolve
from nomictool.keeper.proposals.votes import Standing, standings
from nomictool.problems import BadInput, Problem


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


_ONE_WAY = (
    "give one of --as, --note, --choose, --nearest, --quote, --edit, --text and --void, "
    "or else any of --in, --rule and --match"
)


@dataclass(frozen=True)
class _Asked:
    """The options that say how to mend."""

    english: str | None
    note: bool
    choose: int | None
    nearest: bool
    quote: str | None
    edit: bool
    text: Path | None
    place: str | None
    rule: str | None
    match: int | None
    void: bool

    def way(self, why: str) -> Callable[[Rehearsal], mending.Mending]:
        whole = self.edit or self.text
        narrows = self.place or self.match is not None or (self.rule and not whole)
        ways: list[tuple[object, Callable[[Rehearsal], mending.Mending]]] = [
            (self.english and not self.note, lambda t: mending.reworded(t, self.english or "")),
            (self.note, lambda t: mending.as_note(t, self.english)),
            (self.choose is not None, lambda t: mending.chosen(t, self.choose or 0)),
            (self.nearest, mending.nearest),
            (self.quote, lambda t: mending.quoting(t, self.quote or "")),
            (self.edit, lambda t: mending.rewritten(t, self.rule, _in_editor)),
            (self.text, lambda t: mending.rewritten(t, self.rule, self._from_file)),
            (narrows, lambda t: mending.narrowed(t, self.place, self.rule, self.match)),
            (self.void, lambda t: mending.voided(t, why)),
        ]
        given = [way for asked, way in ways if asked]
        if len(given) != 1:
            raise click.UsageError(_ONE_WAY)
        return given[0]

    def _from_file(self, _old: str) -> str:
        assert self.text
        return read_text(self.text)


def _in_editor(old: str) -> str:
    try:
        edited = click.edit(f"{old}\n".encode(), require_save=False)
    except click.ClickException as error:
        remedy = "Name an editor in EDITOR, or give the new text with --text FILE."
        raise BadInput(Problem(error.message, remedy=remedy)) from None
    return decode(edited or b"", "the edited text")


def _read_words(ctx: click.Context, param: click.Parameter, given: str | None) -> str | None:
    if given is not None and not given.strip():
        raise click.BadParameter("it is empty")
    return given and decode(given.encode(errors="replace"), param.opts[0])


def _read_match(ctx: click.Context, param: click.Parameter, given: str | None) -> int | None:
    if given is None or given.lower() == "every":
        return None if given is None else EVERY
    if not (given.isascii() and given.isdigit() and len(given) < 10 and int(given)):
        raise click.BadParameter("write a number from 1, or every")
    return int(given)


@click.command("mend")
@click.argument("proposal")
@click.argument("step", type=int)
@click.option("--as", "english", metavar="ENGLISH", callback=_read_words, help="Reword the step.")
@click.option("--note", is_flag=True, help="Make it a note for the keeper, in the words of --as.")
@click.option("--choose", metavar="N", type=int, help="Take one of its numbered readings.")
@click.option("--nearest", is_flag=True, help="Take the nearest text for its quotation.")
@click.option("--quote", metavar="WORDS", callback=_read_words, help="Take these words for it.")
@click.option("--edit", is_flag=True, help="Write the rule's new text in your editor.")
@click.option("--text", type=FILE, metavar="FILE", help="Take the rule's new text from a file.")
@click.option("--in", "place", metavar="BOOK[/SECTION]", help="Name its rulebook or section.")
@click.option("--rule", metavar="RULE", help="Name its rule, also for --edit and --text.")
@click.option("--match", metavar="N|every", callback=_read_match, help="Say which match it means.")
@click.option("--void", is_flag=True, help="Skip the step.")
@options.why_option
@click.option("--at", type=TIME, help="When the proposal is to take effect.")
@click.option("--of", metavar="COUNT", type=int, help="STEP was counted among so many steps.")
@options.assume_option
@options.json_option
def mend_command(
    proposal: str,
    step: int,
    why: str,
    at: datetime | None,
    of: int | None,
    assume: dict[str, bool],
    as_json: bool,
    **asked: Any,
) -> None:
    """Reword, correct or void a step of a proposal, on the record.

    The text as submitted stays as it is. A STEP one past the last adds steps. If the proposal
    has been applied, reapply puts the mend into effect.

    \b
    Example:
      nomictool mend p7 2 --as "Repeal rule 4." --why "That is what it says."
      nomictool mend p7 3 --nearest --why "The author wrote the number in words."
    """
    way = _Asked(**asked).way(why)
    with changing(options.game_path()) as folder:
        mended = mend(folder, proposal, step, way, why, Occasion(at, assume), of)
    if as_json:
        show_json(mended.as_json())
    else:
        _show_mended(mended)
    warn(mended.warnings)
    if mended.problems:
        warn([f"{mended.proposal} cannot be applied as it stands"])
        tell("\n".join(map(str, mended.problems)))


def _show_mended(mended: Mended) -> None:
    show(f"Step {mended.step} of {mended.proposal} {mended.summary}.")
    if mended.differs:
        show(f"They differ in: {mended.differs}")
    for step in mended.steps:
        if not (step.skipped or "").startswith("void"):
            show(f"{step.number:>4}. {step.summary}")
    if mended.moved:
        show(f"The later steps have moved on by {mended.moved}.")
    if mended.then:
        show(f"Put it into effect with: {mended.then}")


@click.command("proposals")
@click.option("--open", "only_open", is_flag=True, help="Only those that may yet be applied.")
@json_option
def proposals_command(only_open: bool, as_json: bool) -> None:
    """List the proposals, their votes, and whether each still applies.

    \b
    Example:
      nomictool proposals --open
    """
    from nomictool.publish.tables import Table

    found = standings(reading(game_path()), only_open=only_open)
    if as_json:
        show_json({"proposals": [standing.as_json() for standing in found]})
        return
    columns = ("Id", "Title", "Author", "Status", "Votes", "Applies")
    show_tables([Table("Proposals", columns, tuple(map(_row, found)))])
    for standing in found:
        if standing.obstacles:
            show(f"\n{standing.proposal.id} cannot be applied as it stands", bold=True)
            show("\n".join(map(str, standing.obstacles)))


def _row(standing: Standing) -> tuple[str, ...]:
    proposal, tally = standing.proposal, standing.tally
    status = f"applied (version {standing.version})" if standing.version else standing.status
    votes = tally.summary if tally else ""
    if votes and standing.status == "pending":
        votes = f"so far {votes}"
    applies = "" if standing.obstacles is None else "no" if standing.obstacles else "yes"
    return proposal.id, proposal.title, proposal.author, status, votes, applies


@click.command("resolve")
@click.argument("proposal")
@click.option("--at", type=TIME, help="When its voting ended, if not now.")
@click.option(
    "--as",
    "ruled",
    type=click.Choice(["adopted", "rejected", "withdrawn"], case_sensitive=False),
    help="Give this outcome, whatever the votes say.",
)
@click.option("--why", metavar="REASON", default="", help="With --as: for the record.")
@dry_run_option
@json_option
def resolve_command(
    proposal: str, at: datetime | None, ruled: str | None, why: str, dry_run: bool, as_json: bool
) -> None:
    """Count a proposal's votes by the rule in force, and record the outcome.

    This ends the voting. A proposal that is already decided is counted again, as at that time.

    \b
    Example:
      nomictool record --by Ada vote proposal=p7 vote=FOR
      nomictool resolve p7
    """
    why = reason(why)
    if bool(ruled) != bool(why):
        raise click.UsageError("--as and --why go together")
    with changing(game_path()) as folder:
        resolved = resolve(folder, proposal, at=at, ruled=ruled, why=why, dry_run=dry_run)
        applied = folder.versions.applying(resolved.proposal)
    if as_json:
        show_json(resolved.as_json())
    else:
        _show_resolved(resolved, dry_run)
        if resolved.status == "adopted" and not applied and not dry_run:
            show(f"Put it into effect with: nomictool apply {resolved.proposal}")
    warn(resolved.warnings)


def _show_resolved(resolved: Resolved, dry_run: bool) -> None:
    if tally := resolved.tally:
        width = max(map(len, tally.ballots), default=0)
        for voter, vote in tally.ballots.items():
            show(f"  {voter:{width}}  {as_text(vote)}")
        show(f"By rule {tally.rule}: {tally.summary}." if tally.ballots else "No votes were cast.")
    if resolved.overruled:
        show(f"By the keeper's word: {resolved.overruled}")
    verb = "was already" if not resolved.changed else "would be" if dry_run else "is"
    when = f", as of {times.format_time(resolved.decided)}" if resolved.decided else ""
    show(f"{resolved.proposal} {verb} {resolved.status}{when}.", bold=True)
