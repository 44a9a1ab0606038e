"""Opening balances from a spreadsheet, as entries of the journal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from nomictool.files.sheet import Row, heading_key, read_sheet, sheet_text, unguarded
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal
from nomictool.keeper.play.writing import new_id
from nomictool.problems import BadInput, Place, Problem, Refusal
from nomictool.referee.entry import JournalEntry
from nomictool.referee.verdict import entry_json

ACTION = "open-balance"
FIELDS = ("player", "currency", "amount")
_SHAPE = 'Begin with a line such as "Player,coins,gems", and give one line for each player.'
_PLAYERS = ("player", "name", "players", "player name", "member", "user", "username", "who")
_AMOUNTS = ("amount", "balance", "quantity", "qty", "value", "count")
_KINDS = ("currency", "currencies", "asset", "item", "resource", "type", "unit")
_TOTAL = re.compile(
    r"(?i)(?:.*\W)?(?:(?:sub)?totals?|sum|average|avg|mean)(?:\W.*)?|all(?: players)?|overall"
)
_RANK = re.compile(r"(?i)#|(?:rank(?:ing)?|pos(?:ition)?|place|no|nr|number|id|index|row)\.?")
_WHOLE = re.compile(r"([-+]?[0-9]{1,15})(?:[.,]00?)?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.00?)?")


@dataclass(frozen=True)
class Balance:
    player: str
    currency: str
    amount: int
    place: Place


@dataclass(frozen=True)
class Loaded:
    entries: tuple[JournalEntry, ...]
    warnings: tuple[Problem, ...]
    commit: str | None  # None in a dry run

    def as_json(self) -> dict[str, Any]:
        return {
            "entries": [{**entry_json(entry), "fields": entry.fields} for entry in self.entries],
            "warnings": [warning.as_json() for warning in self.warnings],
            "commit": self.commit,
        }


def load_balances(
    folder: Folder, file: Path, by: str, *, at: datetime | None = None, dry_run: bool = False
) -> Loaded:
    """One entry for each balance. If the rules refuse one, none is written."""
    balances = read_balances(sheet_text(file), str(file))
    at = at or present(folder)
    journal = Journal(folder)
    referee = journal.at(at)
    if ACTION not in referee.actions:
        remedy = "The starter blank has such a rule. To set one value, use: nomictool set"
        raise Refusal(Problem(f'no rule in force defines the action "{ACTION}"', remedy=remedy))
    entries, problems = [], []
    for balance in balances:
        fields = {name: getattr(balance, name) for name in FIELDS}
        entries.append(JournalEntry(at, by, ACTION, fields, new_id()))
        if (verdict := referee.judge(entries[-1])).kind != "legal":
            message = f"{balance.player}'s {balance.currency} cannot be opened: {verdict.message}"
            remedy = f"See rule {verdict.rule}. Mend the line, or give an earlier time with --at."
            problems.append(Problem.at(balance.place, message, remedy=remedy))
    if problems:
        raise Refusal(*problems)
    late = any(entry.at > at for entry in journal.since(at))
    warnings = journal.judge(entries).warnings if late else []
    subject = " ".join(f"Load opening balances from {file.name}".split())
    placed, commit = journal.write(entries, subject, dry_run)
    return Loaded(tuple(placed), tuple(warnings), commit)


def read_balances(text: str, file: str) -> list[Balance]:
    """A row for each player and a column for each currency, or else a row for each balance."""
    sheet = read_sheet(text, file, _PLAYERS)
    top = sheet.header.place
    if len(sheet.rows) > 1 and not any(sheet.header.cells[1:]):
        message = "holds no table of balances, or has a title above it"
        raise BadInput(Problem.at(top, message, remedy=_SHAPE))
    if not sheet.rows or len(sheet.header.cells) < 2:
        raise BadInput(Problem("holds no table of balances", file, remedy=_SHAPE))
    (_, header), *body = _players_first([sheet.header, *sheet.rows])
    if len(header) == 3 and {*map(str.casefold, header[1:])} & {*_KINDS}:
        kinds = [name.casefold() in _KINDS for name in header[1:]]
        if header[2 - kinds.index(True)].casefold() in _AMOUNTS:
            header = ["player", *("currency" if kind else "amount" for kind in kinds)]
    _check_header(header, top)
    if heading_key(header[0]) not in _PLAYERS:
        _check_names(header[0], body)
    _check_lone_cells(sheet.rows)
    problems: list[Problem] = []
    found: dict[tuple[str, str], Balance] = {}
    for place, row in body:
        try:
            for player, currency, typed in _cells(header, row, place):
                if first := found.get(key := (player.casefold(), currency.casefold())):
                    message = f"{player}'s {currency} is also on line {first.place.line}"
                    raise BadInput(Problem.at(place, message, remedy="Give each balance once."))
                found[key] = Balance(
                    player, currency, _amount(typed, sheet.delimiter, place), place
                )
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return list(found.values())


def _players_first(rows: list[Row]) -> list[tuple[Place, list[str]]]:
    """The players are in the column headed "Player" or "Name", or else in the first."""
    header = list(map(heading_key, rows[0].cells))
    column = next((header.index(name) for name in _PLAYERS if name in header), 0)
    moved = []
    for row in rows:
        cells = [" ".join(unguarded(cell).split()) for cell in row.cells]
        cells += [""] * (len(header) - len(cells))
        moved.append((row.place, [cells.pop(column), *cells]))
    return moved


def _check_names(heading: str, body: list[tuple[Place, list[str]]]) -> None:
    """A column that is not headed as the players' must at least hold names."""
    for place, row in body:
        if re.fullmatch(r"[\W\d]+(?:st|nd|rd|th)?", row[0]):
            message = f'"{row[0]}", in the column "{heading}", is a number and no name'
            remedy = 'Head the column of the players\' names "Player".'
            raise BadInput(Problem.at(place, message, remedy=remedy))


def _check_lone_cells(rows: Sequence[Row]) -> None:
    for row in rows:
        if row.filled == 1 and row.cells[0]:
            message = f'"{row.cells[0][:60]}" stands alone on its line, like a heading or a note'
            remedy = "Remove the line. If it is a player, give a balance, which may be 0."
            if len(row.cells) == 1:
                raise BadInput(Problem.at(row.place, message, remedy=remedy))
            row.doubt(message, remedy)


def _check_header(header: list[str], place: Place) -> None:
    names = [name.casefold() for name in header]
    for column, name in enumerate(names[1:], 2):
        if "currency" not in names and (_TOTAL.fullmatch(name) or _RANK.fullmatch(name)):
            message = f'the column "{header[column - 1]}" holds totals or ranks, and no currency'
            remedy = "Remove it, or head it with the currency's name alone."
            raise BadInput(Problem.at(place, message, remedy=remedy))
        if name in _AMOUNTS and "currency" not in names:
            message = f'the column "{header[column - 1]}" does not say which currency it holds'
            raise BadInput(Problem.at(place, message, remedy=_SHAPE))
        if not re.search(r"[^\W\d]", name):
            message = f"column {column} is not headed by the name of a currency"
            raise BadInput(Problem.at(place, message, remedy=_SHAPE))
        if names.count(name) > 1:
            message = f'two columns are headed "{header[column - 1]}"'
            raise BadInput(Problem.at(place, message, remedy="Keep one of them."))
    if "currency" in names and sorted(names) != sorted(FIELDS):
        message = 'a table with a column "currency" has just two others, "player" and "amount"'
        raise BadInput(Problem.at(place, message, remedy="Rename or remove the other columns."))


def _cells(header: list[str], row: list[str], place: Place) -> Iterator[tuple[str, str, str]]:
    """The player, currency and amount of each balance in a row."""
    named = dict(zip(map(str.casefold, header), row, strict=True))
    if "currency" in named:
        player, amounts = named["player"], {named["currency"]: named["amount"]}
    else:
        player, amounts = row[0], dict(zip(header[1:], row[1:], strict=True))
    if not player or "" in amounts:
        message = f"names no {'currency' if player else 'player'}"
        raise BadInput(Problem.at(place, message, remedy="Fill in the name, or remove the line."))
    if _TOTAL.fullmatch(player) or any(map(_TOTAL.fullmatch, amounts)):
        raise BadInput(Problem.at(place, "is a line of totals", remedy="Remove it."))
    return ((player, currency, typed) for currency, typed in amounts.items())


def _amount(typed: str, delimiter: str, place: Place) -> int:
    # A comma marks thousands only where it also parts the cells: elsewhere it may be a decimal one.
    digits = typed.replace(",", "") if delimiter == "," and _GROUPED.fullmatch(typed) else typed
    digits = re.sub(r"(?<=\d) (?=\d{3}\b)", "", digits).replace("\N{MINUS SIGN}", "-")
    if whole := _WHOLE.fullmatch(digits or "0"):
        return int(whole[1])
    remedy = "Write only digits. For fractions, count in a smaller unit, such as cents."
    raise BadInput(Problem.at(place, f'"{typed[:60]}" is not a whole number', remedy=remedy))
