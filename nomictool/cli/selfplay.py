"""The commands that list moves and play matches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import FILE, assume_option, command
from nomictool.cli.output import game, show, show_list, show_tables
from nomictool.cli.play import journal_option

if TYPE_CHECKING:
    from nomictool.keeper.play.moves import Moves
    from nomictool.keeper.play.simulate import Simulation
    from nomictool.mechanics.world import Offer
    from nomictool.selfplay.moves import Listing
    from nomictool.selfplay.search import Try

deck_option = click.option(
    "--deck",
    "decks",
    type=FILE,
    multiple=True,
    help="A deck list, as text or CSV. By default, decks are drawn.",
)


@command("moves")
@click.argument("fields", metavar="[FIELD=VALUE]...", nargs=-1)
@click.option("--by", metavar="PLAYER", required=True, help="Whose moves.")
@journal_option
def moves_command(fields: tuple[str, ...], **given: Any) -> None:
    """Show what a player sees, and number eir legal moves.

    FIELD=VALUE keeps the moves with that field, and do=ACTION those of one action. If there is
    none, it says why. To make a move, give record its number.

    \b
    Example:
      nomictool moves --by Ada match=m1
      nomictool moves --by Ada card="Old Cart"
      nomictool record --by Ada 3
    """
    from nomictool.keeper.play.fields import split_fields
    from nomictool.referee.journal import uncollected

    with uncollected():
        game(_show_moves).moves(split_fields(fields), **given)


def _show_moves(moves: Moves) -> None:
    from nomictool.keeper.play.fields import action_form, typed_form

    found = moves.listing
    _show_position(found, f"{moves.by}'s moves")
    if moves.narrowed and not found.legal:
        _show_reasons("Why not", found.refused)
    forms = [typed_form(action_form(action)) for action in found.forms]
    show_list("Actions whose choices cannot be listed", forms)


def _show_position(found: Listing, title: str) -> None:
    for view in found.views.values():
        _show_view(view)
    show(f"{title}:" if found.legal else f"{title}: none.", bold=True)
    for number, tried in enumerate(found.legal, 1):
        show(f"{number:>4}. {_typed(tried)}")
        then = [f"then you choose: {', '.join(tried.late)}"] * bool(tried.late)
        if would := [*tried.said, *["then chance"] * bool(tried.chance), *then]:
            show(f"      {'; '.join(would)}", dim=True)
    _show_reasons("Moves that cannot be judged", found.unjudged)


def _show_view(view: Mapping[str, Any]) -> None:
    from nomictool.publish.tables import cell, records_table

    for title, part in view.items():
        if part and isinstance(part, list) and all(isinstance(row, dict) for row in part):
            show_tables([records_table(title, part)])
        else:
            show(f"{title} – {cell(part) or 'nothing'}", bold=True)
    show()


def _show_reasons(title: str, tries: Sequence[Try]) -> None:
    show_list(title, [f"{_typed(tried)}\n      {tried.message} ({tried.rule})" for tried in tries])


def _typed(tried: Try) -> str:
    from nomictool.keeper.play.fields import typed_value

    fields = (f"{name}={typed_value(v)}" for name, v in tried.fields.items() if v is not None)
    return " ".join([tried.action.name, *fields])


@command("simulate")
@click.option("--games", metavar="N", type=int, default=200, show_default=True, help="Matches.")
@click.option("--seed", metavar="S", default="1", show_default=True, help="For all chance.")
@click.option(
    "--bots", metavar="A,B", default="greedy,greedy", show_default=True, help="greedy or random."
)
@deck_option
@click.option("--with", "with_", metavar="ID", help="Play before and after a pending proposal.")
@assume_option
@click.option("--journals", metavar="DIR", type=FILE, help="Write each match as a journal.")
@click.option("--html", type=FILE, help="Write the results as a page with charts.")
@click.option("--jobs", metavar="N", type=int, help="Processes. By default, one for each core.")
def simulate_command(**given: Any) -> None:
    """Play matches between bots, and report what they show.

    It changes nothing in the game, and exits with 1 if it has findings.

    \b
    Example:
      nomictool simulate --bots greedy,random
      nomictool simulate --with p12 --html p12.html
      nomictool simulate --deck fast.txt --deck slow.txt --journals matches
    """
    game(show_simulation).simulate(**given)


def show_simulation(done: Simulation, cards: bool = True) -> None:
    from nomictool.publish.simulation import card_table, summary_table

    data = done.data
    show_tables([summary_table(data), *[card_table(data)] * cards])
    if "changes" in data:
        changes = data["changes"]
        show(f"\nWith {data['proposal']}:{'' if changes else ' no clear change.'}", bold=True)
        for line in changes:
            show(f"  {line}")
        if data["stale"]:
            show(
                f"  Not played, as the mechanics are stale: the text of {', '.join(data['stale'])}"
            )
    title = f"findings that {data['proposal']} adds" if "changes" in data else "findings"
    show(f"\n{title.capitalize()}:" if data["findings"] else f"\nNo {title}.", bold=True)
    for finding in data["findings"]:
        show(f"  {finding['kind']} ({finding['about']}): {finding['message']}")
        if "file" in finding:
            show(f"    Shown by {finding['file']}", dim=True)
    if data["findings"] and "file" not in data["findings"][0]:
        show("For a journal that shows each, add --journals DIR.", dim=True)


@click.command("play")
@click.option("--bot", default="greedy", show_default=True, help="greedy or random.")
@deck_option
@click.option("--seed", metavar="S", help="To play the same deal again.")
@click.option("--second", is_flag=True, help="Let the bot go first.")
def play_command(**given: Any) -> None:
    """Play a match against a bot, off the record.

    Type the number of a move, or q to leave. The first deck is yours, and a second the bot's.

    \b
    Example:
      nomictool play
      nomictool play --deck mine.txt --bot random
    """
    game(_show_winners).play(_AtTheTerminal(), **given)


def _show_winners(winners: list[str] | None) -> None:
    ending = (
        "was not finished" if winners is None else f"is won by {', '.join(winners) or 'nobody'}"
    )
    show(f"\nThe match {ending}.", bold=True)


class _AtTheTerminal:
    def move(self, listing: Listing) -> Try | None:
        show()
        _show_position(listing, "Your moves")
        numbers = [str(number) for number in range(1, len(listing.legal) + 1)]
        typed = click.prompt("Move", type=click.Choice([*numbers, "q"]), show_choices=False)
        return None if typed == "q" else listing.legal[int(typed) - 1]

    def choose(self, offer: Offer) -> list[int]:
        left, taken = dict(enumerate(offer.among, 1)), list[int]()
        while left and len(taken) < offer.count:
            for number, option in left.items():
                show(f"{number:>4}. {option}")
            question = f"{offer.name} ({len(taken) + 1} of {offer.count})"
            number = int(click.prompt(question, type=click.Choice([*map(str, left)])))
            taken.append(number - 1)
            del left[number]
        return taken

    def hear(self, lines: Sequence[str]) -> None:
        for line in lines:
            show(f"  {line}")
