"""The commands that file, mend and resolve proposals."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import (
    FILE,
    assume_option,
    at_option,
    command,
    dry_run_option,
    why_option,
)
from nomictool.cli.output import (
    counted,
    game,
    show,
    show_tables,
    tell,
)
from nomictool.problems import BadInput, Problem
from nomictool.times import format_time

if TYPE_CHECKING:
    from nomictool.keeper.proposals.filing import Proposed
    from nomictool.keeper.proposals.mend import Mended
    from nomictool.keeper.proposals.resolve import Resolution, Resolved
    from nomictool.keeper.proposals.votes import Standing


@command("propose")
@click.argument("file", type=FILE)
@click.option("--as", "name", metavar="ID", default="", help="File it under this id.")
@click.option("--replace", is_flag=True, help="It is a new revision of a proposal on file.")
@click.option("--confirm", is_flag=True, help="With --replace: the mechanics fit the new prose.")
def propose_command(**given: Any) -> None:
    """Read proposals, in English, YAML or CSV, into steps.

    FILE may be an e-mail, and may hold several proposals. Exits 1 if a sentence was not
    understood. The proposal is still written, with that sentence as a step to mend.

    A CSV file has a line for each card, a column "Name" and one for each property. Its proposal
    creates the new cards, and changes those that differ.

    A new revision keeps the old one in proposals/revisions, and takes over its mechanics, rulings
    and effects.

    \b
    Example:
      nomictool propose dearer-tolls.txt
      nomictool propose cards.csv
    """
    game(_show_proposed).propose(**given)


def _show_proposed(proposed: Proposed) -> None:
    for filed in proposed.filed:
        show(f"Wrote {filed.file}, with {counted(len(filed.proposal.steps), 'step')}.")
        if filed.former:
            show(f"The last revision is now {filed.former}.")
        for kept in filed.kept:
            show(f"Kept {kept}.")
        for note in filed.notes:
            show(f"Note for the keeper: {' '.join(note.split())}")
    if sheet := proposed.sheet:
        counts = f"{sheet.created:,} new, {sheet.changed:,} changed, {sheet.same:,} the same."
        show(
            counts if proposed.filed else "The sheet agrees with the catalogue: nothing was filed."
        )
        if names := sheet.left_alone:
            more = f", and {len(names) - 10:,} more" if len(names) > 10 else ""
            show(f"Not in the sheet, and left alone: {', '.join(names[:10])}{more}.")


def _in_editor(old: str) -> str:
    from nomictool.files.text import decode

    try:
        edited = click.edit(f"{old}\n".encode(), require_save=False)
    except click.ClickException as error:
        remedy = "Name an editor in EDITOR, or give the new text with --text FILE."
        raise BadInput(Problem(error.message, remedy=remedy)) from None
    return decode(edited or b"", "the edited text")


@command("mend")
@click.argument("proposal")
@click.argument("step", type=int)
@click.option("--as", "english", metavar="ENGLISH", help="Reword the step.")
@click.option("--note", is_flag=True, help="Make it a note for the keeper, in the words of --as.")
@click.option("--choose", metavar="N", type=int, help="Take one of its numbered readings.")
@click.option("--nearest", is_flag=True, help="Take the nearest text for its quotation.")
@click.option("--quote", metavar="WORDS", help="Take these words for it.")
@click.option("--edit", is_flag=True, help="Write the rule's new text in your editor.")
@click.option("--text", type=FILE, metavar="FILE", help="Take the rule's new text from a file.")
@click.option("--in", "place", metavar="BOOK[/SECTION]", help="Name its rulebook or section.")
@click.option("--rule", metavar="RULE", help="Name its rule, also for --edit and --text.")
@click.option("--match", metavar="N|every", help="Say which match it means.")
@click.option("--void", is_flag=True, help="Skip the step.")
@why_option
@at_option("When the proposal is to take effect.")
@click.option("--of", metavar="COUNT", type=int, help="STEP was counted among so many steps.")
@assume_option
def mend_command(edit: bool, text: Path | None, **given: Any) -> None:
    """Reword, correct or void a step of a proposal, on the record.

    The text as submitted stays as it is. A STEP one past the last adds steps. If the proposal
    has been applied, reapply puts the mend into effect.

    \b
    Example:
      nomictool mend p7 2 --as "Repeal rule 4." --why "That is what it says."
      nomictool mend p7 3 --nearest --why "The author wrote the number in words."
    """
    from nomictool.files.text import read_text

    if edit and text:
        raise click.UsageError("give --edit or --text, not both")
    game(_show_mended).mend(**given, text=_in_editor if edit else read_text(text) if text else None)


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


@command("proposals")
@click.option("--open", "only_open", is_flag=True, help="Only those that may yet be applied.")
def proposals_command(only_open: bool) -> None:
    """List the proposals, their votes, and whether each still applies.

    \b
    Example:
      nomictool proposals --open
    """
    game(_show_standings).proposals(only_open=only_open)


def _show_standings(found: list[Standing]) -> None:
    from nomictool.publish.tables import Table

    columns = ("Id", "Title", "Author", "Status", "Votes", "Applies")
    show_tables([Table("Proposals", columns, tuple(map(_row, found)))])
    for standing in found:
        if standing.obstacles:
            show(f"\n{standing.proposal.id} cannot be applied as it stands", bold=True)
            show("\n".join(map(str, standing.obstacles)))


def _row(standing: Standing) -> tuple[str, ...]:
    proposal, tally = standing.proposal, standing.tally
    status = f"applied (version {standing.version})" if standing.version else standing.status
    status = status if standing.revoked is None else f"revoked ({standing.revoked})"
    votes = tally.summary if tally else ""
    if votes and standing.status == "pending":
        votes = f"so far {votes}"
    applies = "" if standing.obstacles is None else "no" if standing.obstacles else "yes"
    return proposal.id, proposal.title, proposal.author, status, votes, applies


@command("resolve")
@click.argument("proposals", metavar="ID...", nargs=-1)
@click.option("--due", is_flag=True, help="All that have votes, or that the rules say are due.")
@click.option(
    "--format",
    metavar="FORMAT",
    help="Print the resolution to post: text, markdown, mediawiki or moin.",
)
@at_option("When its voting ended, if not now.")
@click.option(
    "--as",
    "ruled",
    type=click.Choice(["adopted", "rejected", "withdrawn"], case_sensitive=False),
    help="Give this outcome, whatever the votes say.",
)
@click.option("--why", metavar="REASON", default="", help="With --as: for the record.")
@dry_run_option
def resolve_command(proposals: tuple[str, ...], **given: Any) -> None:
    """Count the votes by the rule in force, and record the outcomes.

    This ends the voting. A proposal that is already decided is counted again, as at that time.

    \b
    Example:
      nomictool record --by Ada vote proposal=p7 vote=FOR
      nomictool resolve p7
      nomictool resolve p8-p12 --format text
    """
    game(lambda done: _show_resolution(done, given["dry_run"])).resolve(*proposals, **given)


def _show_resolution(resolution: Resolution, dry_run: bool) -> None:
    if resolution.text:
        show(resolution.text.removesuffix("\n"))
        for line in resolution.said:  # apart from the text, which may be in a wiki's markup
            tell(line)
        return
    for resolved in resolution.resolved:
        _show_resolved(resolved, dry_run)
    for line in resolution.said:
        show(line)
    if not resolution.resolved:
        tell("No proposal is due.")
    if resolution.waiting and not dry_run:
        them = "them" if resolution.waiting[1:] else "it"
        show(f"Put {them} into effect with: nomictool apply {' '.join(resolution.waiting)}")


def _show_resolved(resolved: Resolved, dry_run: bool) -> None:
    from nomictool.keeper.play.tally import figure_text

    if tally := resolved.tally:
        width = max(map(len, tally.ballots), default=0)
        for voter, vote in tally.ballots.items():
            show(f"  {voter:{width}}  {figure_text(vote)}")
        counted_any = tally.ballots or tally.adopted is None
        show(f"By rule {tally.rule}: {tally.summary}." if counted_any else "No votes were cast.")
    if resolved.overruled:
        show(f"By the keeper's word: {resolved.overruled}")
    verb = "was already" if not resolved.changed else "would be" if dry_run else "is"
    when = f", as of {format_time(resolved.decided)}" if resolved.decided else ""
    show(f"{resolved.proposal} {verb} {resolved.status}{when}.", bold=True)
