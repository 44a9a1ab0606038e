"""The rows of a spreadsheet of cards, as catalogue entries that are yet to be compared."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nomictool.files.sheet import Row, Sheet, heading_key, mangling, read_sheet, unguarded
from nomictool.problems import BadInput, Place, Problem
from nomictool.publish.catalogue import KIND, NAME, NAMES, OWNER, PROPERTY, column_key
from nomictool.rulebook.quotes import name_key

CARD = "card"  # the kind of a row that gives none
_SHAPE = 'Begin with a line such as "Name,Cost,Text", and give one line for each card.'


@dataclass(frozen=True)
class CardRow:
    place: Place
    kind: str  # empty if the row gives none
    name: str
    owner: str
    properties: Mapping[str, str]  # by heading, with the empty ones
    mangled: Mapping[str, str]  # by heading, what a doubtful cell looks like
    guarded: frozenset[str]  # the headings of the cells that are marked as text
    lacking: tuple[str, ...]  # the headings that a short row has no cell for

    @property
    def key(self) -> tuple[str, str]:
        return self.kind or CARD, name_key(self.name)


def read_card_rows(text: str, file: str) -> list[CardRow]:
    sheet = read_sheet(text, file, NAMES)
    if not sheet.header.cells:
        raise BadInput(Problem("holds no table of cards", file, remedy=_SHAPE))
    headings = [" ".join(unguarded(cell).split()) for cell in sheet.header.cells]
    keys = list(map(heading_key, headings))
    if not (name := next((key for key in NAMES if key in keys), None)):
        message = f'no column is headed "{NAME}"'
        seen = f"The header is taken to be: {', '.join(headings)[:200]}"
        remedy = f'Head the column of the cards\' names "{NAME}".'
        raise BadInput(Problem.at(sheet.header.place, message, seen, remedy=remedy))
    if problems := list(_header_problems(sheet, headings)):
        raise BadInput(*problems)
    if not sheet.rows:
        raise BadInput(Problem.at(sheet.header.place, "has a header and no cards", remedy=_SHAPE))
    roles = {name: NAME, heading_key(KIND): KIND, heading_key(OWNER): OWNER}
    headings = [roles.get(key, heading) for key, heading in zip(keys, headings, strict=True)]
    rows = [_card_row(row, headings) for row in sheet.rows]
    if problems := list(_row_problems(rows)):
        raise BadInput(*problems)
    return rows


def _header_problems(sheet: Sheet, headings: list[str]) -> Iterator[Problem]:
    place, seen = sheet.header.place, dict[str, int]()
    for index, (column, heading) in enumerate(zip(sheet.columns, headings, strict=True)):
        if not heading:
            row = next(row for row in sheet.rows if any(row.cells[index : index + 1]))
            holds = f'Line {row.place.line} has "{row.cells[index][:60]}" in it.'
            remedy = "Head it with the name of a property, or remove it."
            yield Problem.at(place, f"column {column} has no heading", holds, remedy=remedy)
        elif (first := seen.setdefault(column_key(heading), column)) != column:
            message = f'columns {first} and {column} are both headed "{heading}"'
            yield Problem.at(place, message, remedy="Rename or remove one of them.")


def _card_row(row: Row, headings: list[str]) -> CardRow:
    cells = dict(zip(headings, row.cells, strict=False))
    texts = {heading: unguarded(cell) for heading, cell in cells.items()}
    kind, name, owner = (" ".join(texts.pop(role, "").split()) for role in (KIND, NAME, OWNER))
    return CardRow(
        row.place,
        kind.lower(),
        name,
        owner,
        {heading.removesuffix(PROPERTY): text for heading, text in texts.items()},
        {h.removesuffix(PROPERTY): form for h, cell in cells.items() if (form := mangling(cell))},
        frozenset(h.removesuffix(PROPERTY) for h, cell in cells.items() if unguarded(cell) != cell),
        tuple(headings[len(row.cells) :]),
    )


def _row_problems(rows: list[CardRow]) -> Iterator[Problem]:
    seen: dict[tuple[str, str], CardRow] = {}
    for row in rows:
        if not row.name:
            yield Problem.at(row.place, "has no name", remedy="Fill it in, or remove the line.")
        elif "/" in row.kind:
            message = f'the kind "{row.kind}" has a "/" in it'
            yield Problem.at(row.place, message, remedy='Head the column "Type" if it is a type.')
        elif (first := seen.setdefault(row.key, row)) is not row:
            message = f'"{row.name}" is also on line {first.place.line}'
            remedy = 'Give each card one line. For copies, add a column "Quantity".'
            yield Problem.at(row.place, message, remedy=remedy)
