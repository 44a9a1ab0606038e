"""The proposal that brings the catalogue into line with a spreadsheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nomictool.files.sheet import sheet_text
from nomictool.files.text import clean
from nomictool.keeper.proposals.card_sheet import CARD, CardRow, read_card_rows
from nomictool.problems import BadInput, Place, Problem, did_you_mean
from nomictool.proposal.model import MOST_STEPS, Address, ChangeEntry, Create, Proposal, Step
from nomictool.publish.catalogue import KIND, NAME, OWNER, QUANTITIES, column_key, copies_in
from nomictool.publish.dialects.base import printable
from nomictool.rulebook.model import Entry
from nomictool.rulebook.quotes import name_key

_DATED = re.compile(r"(?i)date|\b(?:time|added|created|changed|edited|modified|released?)\b")
_FORMATTED = re.compile(r"(-?[1-9]\d{0,2}(?:[, ]\d{3})+|-?\d+)(?:[.,]00?)?")
_WHOLE = re.compile(r"(-?\d+)[.,]00?")
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?(?: cards)?(?::.*)?|sum:?")

_COPIES = re.compile(r"(?i)cop(?:y|ies)|quantit|\bqty|how many|in (?:the )?deck|\bcount\b")
_COPIES_OR_SERIAL = re.compile(r"(?i)(?:#|amount|amt|n|no|nr|num|number)\.?(?: of cards)?")


@dataclass(frozen=True)
class FromSheet:
    proposal: Proposal  # with no steps, if nothing differs
    same: int
    left_alone: tuple[str, ...]  # entries of the sheet's kinds that it lacks
    warnings: tuple[Problem, ...]

    @property
    def created(self) -> int:
        return sum(isinstance(step, Create) for step in self.proposal.steps)

    @property
    def changed(self) -> int:
        return len(self.proposal.steps) - self.created

    def as_json(self) -> dict[str, Any]:
        counts = {"created": self.created, "changed": self.changed, "same": self.same}
        return {**counts, "left_alone": list(self.left_alone)}


def from_sheet(path: Path, catalogue: Sequence[Entry]) -> FromSheet:
    rows = read_card_rows(sheet_text(path), str(path))
    comparison = _Comparison(catalogue, rows)
    steps = [step for row in rows if (step := comparison.step(row))]
    if comparison.problems:
        raise BadInput(*comparison.problems)
    if len(steps) > MOST_STEPS:
        message = f"has {len(steps):,} new or changed cards, and a proposal holds {MOST_STEPS:,}"
        raise BadInput(Problem(message, str(path), remedy="Split it into smaller files."))
    title = " ".join(f"Cards from {printable(path.name)}".split())
    proposal = Proposal(id="", title=title, steps=_owners_first(steps), origin=Place(str(path)))
    keys = {row.key for row in rows}
    kinds = {kind for kind, _ in keys}
    absent = (e.name for key, e in comparison.known.items() if e.kind in kinds and key not in keys)
    warnings = (*_column_doubts(rows, comparison.known), *comparison.warnings)
    return FromSheet(proposal, len(rows) - len(steps), tuple(absent), warnings)


class _Comparison:
    def __init__(self, catalogue: Sequence[Entry], rows: Sequence[CardRow]) -> None:
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.known = {(entry.kind, name_key(_saved(entry.name))): entry for entry in catalogue}
        new = {row.key: Entry(row.key[0], row.name) for row in rows}
        self._named: dict[str, list[Entry]] = {}
        for (_, name), entry in (new | self.known).items():
            self._named.setdefault(name, []).append(entry)
        self._by_outline: dict[str, list[Entry]] = {}
        for (_, name), entry in self.known.items():
            self._by_outline.setdefault(_outline(name), []).append(entry)
        self._owning = {e.belongs_to.partition("/")[0] for e in catalogue if e.belongs_to}
        self._kinds = {CARD, "set", *(entry.kind for entry in catalogue)}
        self._spelt = {column_key(name): name for e in reversed(catalogue) for name in e.properties}
        self._not_whole = {
            heading
            for row in rows
            for heading, text in row.properties.items()
            if heading in row.guarded or (text and not _WHOLE.fullmatch(text))
        }

    def _value(self, heading: str, text: str) -> str:
        """Where a whole column is like 2.00, that is its format, and the number is 2."""
        whole = _WHOLE.fullmatch(text)
        return whole[1] if whole and heading not in self._not_whole else text

    def step(self, row: CardRow) -> Step | None:
        entry = self.known.get(row.key)
        step = self._change(row, entry) if entry else self._create(row)
        if row.lacking:
            message = f'"{row.name}" has no cell for {", ".join(row.lacking)}'
            self._warn(row, message, "If a cell was missed, those after it are in wrong columns.")
        return step if not entry or step.properties else None

    def _create(self, row: CardRow) -> Create:
        kind = row.key[0]
        given = {h: self._value(h, text) for h, text in row.properties.items() if text}
        self._check_cells(row, {NAME: row.name, **given})
        for entry in self._by_outline.get(_outline(row.key[1]), ()):
            self._check_not_lost(row, NAME, entry.name, row.name)
        self._check_is_card(row, bare=not given and not row.owner)
        if kind not in self._kinds:
            self._kinds.add(kind)
            remedy = f'If these are all cards, head the column "Type", not "{KIND}".'
            self._warn(row, f'"{row.name}" is of the new kind "{kind}", and so is no card', remedy)
        owner = self._owner(row)
        return Create(
            at=Address(kind=kind, name=row.name),
            belongs_to=owner.ref if owner else None,
            properties={self._spelt.get(column_key(h), h): text for h, text in given.items()},
            origin=row.place,
        )

    def _change(self, row: CardRow, entry: Entry) -> ChangeEntry:
        spelt = {column_key(name): name for name in reversed(list(entry.properties))}
        owner_kind, _, owner = (entry.belongs_to or "").partition("/")
        changes, moved = {}, row.owner
        if name_key(moved) in (name_key(_saved(owner)), name_key(entry.belongs_to or "")):
            moved = ""
        for heading, text in row.properties.items():
            key = column_key(heading)
            name = spelt.get(key) or self._spelt.get(key, heading)
            if _same(entry.properties.get(name, ""), text):
                continue
            if key == owner_kind and text:
                if name_key(text) != name_key(owner):
                    moved = text
                elif key not in spelt:
                    continue  # the column only repeats what the entry belongs to
            self._check_not_lost(row, heading, entry.properties.get(name, ""), text)
            changes[heading] = (name, self._value(heading, text))
        if moved:
            message = f'"{row.name}" belongs to {owner or "nothing"}, and cannot move to "{moved}"'
            self._refuse(row, message, "Put the cell back, or first remove the card by proposal.")
        self._check_cells(row, {heading: text for heading, (_, text) in changes.items()})
        at = Address(kind=entry.kind, name=entry.name)
        properties = {name: text or None for name, text in changes.values()}
        return ChangeEntry(at=at, properties=properties, origin=row.place)

    def _owner(self, row: CardRow) -> Entry | None:
        """As its own column says, or else one that is headed by a kind, such as "Set"."""
        if not row.owner:
            found = []
            for heading, text in row.properties.items():
                named = [e for e in self._others(row, text) if e.kind == heading.lower()]
                if text and not named and heading.lower() in self._owning:
                    message = f'there is no {heading.lower()} "{text}" for "{row.name}" to be in'
                    self._warn(row, message, self._how_to_add(text, heading.lower()))
                found += named
            return found[0] if len(found) == 1 else None
        kind, _, name = row.owner.partition("/")
        found = self._others(row, row.owner)
        found = found or [entry for entry in self._others(row, name) if entry.kind == kind.lower()]
        found = [entry for entry in found if entry.kind != row.key[0]] or found
        if len(found) > 1:
            remedy = f"Write {' or '.join(entry.ref for entry in found)}."
            self._refuse(row, f'"{row.owner}", under "{OWNER}", names several entries', remedy)
        elif not found:
            message = f'there is no "{row.owner}" for "{row.name}" to belong to'
            self._refuse(row, message, self._how_to_add(row.owner, "set"))
        return found[0] if found else None

    def _others(self, row: CardRow, name: str) -> list[Entry]:
        key = name_key(name)
        return [entry for entry in self._named.get(key, ()) if (entry.kind, key) != row.key]

    def _how_to_add(self, name: str, kind: str) -> str:
        guess = did_you_mean(name, [e.name for e in self.known.values() if e.kind == kind])
        return f'{guess} To create it, add a line with "{kind}" in a column "{KIND}".'.strip()

    def _check_cells(self, row: CardRow, cells: dict[str, str]) -> None:
        """Only cells that would go into the catalogue, so that what is there goes round."""
        for heading, text in cells.items():
            form = row.mangled.get(heading)
            if form is None or (form == "date" and _DATED.search(heading)):
                continue
            message = f'the {heading} of "{row.name}" is "{text}", a spreadsheet\'s {form}'
            cause = {
                "error": "A formula failed, or text that begins with =, + or - was taken for one.",
                "date": 'It makes one of 1/2 or 3-4. For real dates, put "date" in the heading.',
            }.get(form, "It makes one of a long number, or of a code such as 1E5.")
            remedy = "Format the column as text, type the value again, and save."
            self.problems.append(Problem.at(row.place, message, cause, remedy=remedy))

    def _check_not_lost(self, row: CardRow, heading: str, old: str, new: str) -> None:
        if new.count("?") > old.count("?") and not old.isascii() and _outline(old) == _outline(new):
            message = f'the {heading} of "{row.name}" has "?" where the catalogue has other signs'
            remedy = 'The file\'s encoding lacks them. Save the sheet as "CSV UTF-8".'
            self.problems.append(Problem.at(row.place, message, f"It was: {old}", remedy=remedy))

    def _check_is_card(self, row: CardRow, bare: bool) -> None:
        if row.kind:
            return
        remedy = f'Remove the line. If it is a card, write "{CARD}" in a column "{KIND}".'
        if _TOTAL.fullmatch(row.name):
            self._refuse(row, "is a line of totals", remedy)
        elif bare and (row.properties or row.lacking):
            message = f'"{row.name[:60]}" stands alone on its line, like a heading or a note'
            likely_card = len(row.properties) == 1 and not row.lacking
            (self._warn if likely_card else self._refuse)(row, message, remedy)
        elif others := [e for e in self._others(row, row.name) if e.kind not in self._owning]:
            message = (
                f'"{row.name}" becomes a card, though there is a {others[0].kind} of that name'
            )
            self._warn(row, message, f'If that is meant, write its kind in a column "{KIND}".')

    def _refuse(self, row: CardRow, message: str, remedy: str) -> None:
        self.problems.append(Problem.at(row.place, message, remedy=remedy))

    def _warn(self, row: CardRow, message: str, remedy: str) -> None:
        self.warnings.append(Problem.at(row.place, message, remedy=remedy))


def _saved(text: str) -> str:
    """A text as it comes back from a spreadsheet, stray spaces aside."""
    return "\n".join(" ".join(line.split()) for line in clean(printable(text)).strip().split("\n"))


def _outline(text: str) -> str:
    """What is sure to be left of a text in an encoding that writes "?" for what it lacks."""
    return re.sub(r"[^\0->@-\x7f]+", "?", _saved(text)).lower()


def _same(value: str, cell: str) -> bool:
    """A whole number may come back in its column's format: 1200 as 1,200 or 1200.00."""
    formatted = _FORMATTED.fullmatch(cell)
    return _saved(value) in (_saved(cell), formatted and re.sub("[, ]", "", formatted[1]))


def _owners_first(steps: Sequence[Step]) -> tuple[Step, ...]:
    """In the sheet's order, except that an entry is created before those that belong to it."""
    coming = {f"{s.at.kind}/{s.at.name}": s for s in steps}
    ordered: dict[str, Step] = {}
    for first in coming:
        chain: dict[str, Step] = {}
        ref: str | None = first
        while ref in coming and ref not in ordered and isinstance(step := coming[ref], Create):
            if ref in chain:
                message = f'"{step.at.name}" belongs to something that belongs to it'
                raise BadInput(Problem.at(step.origin, message, remedy=f'Clear its "{OWNER}".'))
            chain[ref], ref = step, step.belongs_to
        ordered |= dict(reversed(chain.items())) | {first: coming[first]}
    return tuple(ordered.values())


def _column_doubts(
    rows: Sequence[CardRow], known: Mapping[tuple[str, str], Entry]
) -> Iterator[Problem]:
    """Of new columns: a count of copies under an unknown heading, or a property under a new one."""
    headings = {column_key(heading): heading for row in rows for heading in row.properties}
    used = {column_key(name) for entry in known.values() for name in entry.properties}
    counted = any(key in used or key in headings for key in QUANTITIES)
    place = Place(rows[0].place.file)
    for heading in (heading for key, heading in headings.items() if key not in used):
        cells = {row.key: text for row in rows if (text := row.properties.get(heading))}
        if not counted and _counts_copies(heading, list(cells.values())):
            message = f'the column "{heading}" does not count as the number of copies'
            yield Problem.at(place, message, remedy='If it is meant to, head it "Quantity".')
        repeated = Counter(
            name
            for key in cells.keys() & known.keys()
            for name, text in known[key].properties.items()
            if text.split() == cells[key].split() and column_key(name) not in headings
        )
        for name in sorted(name for name, count in repeated.items() if 2 * count > len(cells)):
            message = f'the new column "{heading}" repeats "{name}", which the cards keep too'
            remedy = f'If it is renamed, add an empty column "{name}" to take that off them.'
            yield Problem.at(place, message, remedy=remedy)


def _counts_copies(heading: str, cells: Sequence[str]) -> bool:
    if not cells or any(copies_in(cell) is None for cell in cells):
        return False
    serial = len(set(cells)) == len(cells)
    return bool(_COPIES.search(heading) or (_COPIES_OR_SERIAL.fullmatch(heading) and not serial))
