"""The `mend` command."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from nomictool.amend.narrowing import EVERY
from nomictool.cli import common
from nomictool.cli.common import FILE, TIME, show, show_json, tell, warn
from nomictool.files.text import decode, read_text
from nomictool.history.folder import changing
from nomictool.keeper import mending
from nomictool.keeper.mend import Mended, mend
from nomictool.keeper.rehearsal import Rehearsal
from nomictool.keeper.remedies import Occasion
from nomictool.problems import BadInput, Problem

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
@common.why_option
@click.option("--at", type=TIME, help="When the proposal is to take effect.")
@click.option("--of", metavar="COUNT", type=int, help="STEP was counted among so many steps.")
@common.assume_option
@common.json_option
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
    with changing(common.game_path()) as folder:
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
