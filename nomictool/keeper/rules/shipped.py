"""The rulebooks that come with the program, for any game to take in and then amend."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nomictool.files.node import Node
from nomictool.files.yaml_edit import revise
from nomictool.history.folder import REPORT_FILE, Folder
from nomictool.history.store import Edits
from nomictool.problems import Problem, Refusal
from nomictool.publish.layout import read_layout
from nomictool.referee.referee import Referee
from nomictool.rulebook.model import Book, Era, Ruleset

_HOME = Path(__file__).resolve().parents[2] / "starters" / "rulebooks"
_MOST_CLASHES = 12  # that are shown


def shipped_names() -> list[str]:
    return sorted(path.name for path in _HOME.iterdir() if path.is_dir())


def shipped_book(name: str, book: str) -> Book:
    """The rulebook `name`, under the id `book`."""
    return replace(Folder(_HOME / name).ruleset.books[0], id=book)


def require_no_clash(name: str, book: Book, ruleset: Ruleset) -> None:
    """Refuse a game that already has a use for one of the rulebook's names."""
    theirs = dict(_claims(ruleset))
    shared = [
        (claim, theirs[claim]) for claim in dict(_claims(Ruleset((book,)))) if claim in theirs
    ]
    if not shared:
        return
    detail = [f"{claim}: {owner}" for claim, owner in shared[:_MOST_CLASHES]]
    if more := len(shared) - len(detail):
        detail.append(f"and {more} more")
    message = f'the rulebook "{name}" cannot be taken in, as the game already uses its names'
    remedy = (
        f'If those rules do the work of "{name}", repeal them first, or do without it.\n'
        "If not, rename these in their mechanics, with: nomictool enforce RULE FILE"
    )
    raise Refusal(Problem(message, None, None, tuple(detail), remedy))


def _claims(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """Each name that only one rule can have, and who has it."""
    referee = Referee([Era(1, None, ruleset)], {})
    referee.advance(referee.time)
    program = referee.world.program
    for name, action in program.actions.items():
        yield f'the action "{name}"', f"rule {action.rule}"
    for key in referee.state:
        yield f"state.{key}", 'a "start" hook'
    for name, owners in sorted(program.owners.items()):
        yield f'the name "{name}"', f"rule {owners[0]}"
    for field, function in program.hooks.choosers.items():
        yield f'@choices("{field}")', f"rule {function.rpartition(':')[0]}"
    for ref, unit in program.units.items():
        for group, patterns in unit.mechanics.phrases.items():
            yield from ((f'the {group} phrase "{source}"', f"rule {ref}") for source in patterns)


def report_edits(name: str, folder: Folder) -> Edits:
    """The game's report, with the rulebook's tables, secrets and matches added."""
    added, own = Folder(_HOME / name).report(), folder.report()
    if added is None:
        return {}
    if own is None:
        return {REPORT_FILE: revise("format: 1\n", added.value)}
    read_layout(own)  # refuses one that cannot be read
    merged = dict(own.value)
    for key, part in added.pairs():
        if key == "tables":
            merged[key] = _joined(own[key], part)
        elif key == "omit":
            reasons = {why: _joined(own[key][why], paths) for why, paths in part.pairs()}
            merged[key] = (own[key].value or {}) | reasons
        elif merged.setdefault(key, part.value) != part.value and key != "format":
            message = (
                f'the rulebook "{name}" cannot be taken in, as it has other "{key}" than these'
            )
            remedy = "Take them out, and record that with: nomictool correct"
            raise Refusal(Problem.at(own[key], message, remedy=remedy))
    return {REPORT_FILE: revise(own.document.text, merged)}


def _joined(own: Node, added: Node) -> list[object]:
    items = [item.value for item in own.items()]
    return items + [item.value for item in added.items() if item.value not in items]
