"""Tables as spreadsheets save them, and cells that stay text when a spreadsheet opens them."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from nomictool.files.text import characters, clean, decode, read_bytes
from nomictool.problems import BadInput, NomicWarning, Place, Problem

_SUFFIXES = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers", ".gsheet")
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how a workbook begins, whatever its name
_NAMED_DELIMITER = re.compile(r'(?i)\A"?sep=([,;\t|])"?[,;\t ]*(?=\n)')
# A program that takes a byte order mark for text keeps the first cell's quotes as text too.
_REQUOTED = re.compile(r'\A""("\w[\w ]*")""')

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\.?"
_MONTH_NAME = (
    rf"(?:{_MONTH}|(?:jan|febr)uary|march|april|june|july|august|sept"
    r"|(?:septem|octo|novem|decem)ber)"
)
_DATE = re.compile(
    rf"(?i)\d\d?(?:-|\. ){_MONTH}(?:-\d\d|-\d{{4}})?|{_MONTH}-\d\d?"
    r"|(?:\d\d?([/.-])\d\d?\1(?:19|20)\d\d|\d{4}([/-])\d\d?\2\d\d?|[0-3]\d([/.])[0-3]\d\3[23]\d)"
    r"(?: \d\d?:\d\d(?::\d\d)?)?|\d\d?:\d\d:00(?: [AP]M)?"
)
_ERROR = re.compile(r"#[¿¡]?[A-ZÄÖÜ/0]{3,}[!?]|#N/[AD]|#NV|Err:\d{3}|#{4,}")
_POWER = re.compile(r"\d(?:[.,]\d+)?E[-+]\d\d+")
_FORMULA = re.compile(r"(?!-[1-9]\d*(?:\.\d+)?\Z)\s*[-=+@＝＋－＠]")
# What a spreadsheet reads as a date, a time, a number or a truth, and then writes in its own way.
_RESPELT = re.compile(
    r"(?:\d+ )?\d+(?:[-/:]\d+){1,2}(?i: ?[ap]m)?|0\d+|-?\d+\.(?:\d*0)?|\.\d+|\d+(?:,\d+)+(?:\.\d+)?"
    r"|[\d.]+[eE][-+]?\d+|\d{12,}|\(\d+\)|[Tt]rue|[Ff]alse|[$€£¥] ?\d[\d.,]*|\d[\d.,]* ?[%$€£¥+-]"
    rf"|(?i:{_MONTH_NAME} \d+(?:,? \d+)?|\d\d? {_MONTH_NAME}(?: \d+)?)"
)


@dataclass(frozen=True)
class Row:
    place: Place
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def has(self, headings: Collection[str]) -> bool:
        return any(heading_key(cell) in headings for cell in self.cells)

    def doubt(self, message: str, remedy: str) -> None:
        warnings.warn(NomicWarning(Problem.at(self.place, message, remedy=remedy)), stacklevel=1)


@dataclass(frozen=True)
class Sheet:
    """A table less its titles, its empty rows and its empty columns.

    No row is longer than the header. One that was typed shorter stays so.
    """

    header: Row
    rows: tuple[Row, ...]
    columns: tuple[int, ...]  # where each stood in the file, from 1
    delimiter: str


def is_sheet(path: Path) -> bool:
    """By its name. Excel saves a .txt too: it has as many tabs, two or more, in each row."""
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in (*_SUFFIXES, *_WORKBOOKS)
    try:
        text = characters(read_bytes(path, str(path)), str(path))[0]
    except BadInput:  # as mail in several encodings, which its own reader may take
        return False
    rows, unread = _rows(clean(text), "", "\t")
    widths = {len(row.cells) for row in rows}
    return not unread and len(widths) == 1 and sum(row.filled > 2 for row in rows) > 1


def sheet_text(path: Path) -> str:
    raw = read_bytes(path, str(path))
    if path.suffix.lower() in _WORKBOOKS or raw.startswith(_ARCHIVES):
        remedy = 'In the spreadsheet, choose "Save As" or "Download", and then CSV.'
        raise BadInput(Problem("is a workbook, and only CSV is read", str(path), remedy=remedy))
    return decode(raw, str(path))


def read_sheet(text: str, file: str, headings: Collection[str]) -> Sheet:
    """The header is the first row that has one of `headings` and is wider than all above it.

    With no such row, it is the first of all.
    """
    readings = _readings(_REQUOTED.sub(r"\1", text), file)

    def fit(mark: str) -> tuple[bool, bool, int]:
        rows = readings[mark][0]
        top = _header_index(rows, headings)
        headed = any(row.has(headings) for row in rows)
        return top is not None, headed, rows[top or 0].filled if rows else 0

    delimiter = max(readings, key=fit)
    rows, unread = readings[delimiter]
    if unread:
        raise BadInput(unread)
    if (top := _header_index(rows, headings)) is None:
        top = 0
        for row in rows[1:]:
            if row.has(headings) and not re.search(r"\d", "".join(row.cells)):
                message = f"is a title, or out of place: the header is on line {row.place.line}"
                raise BadInput(Problem.at(rows[0].place, message, remedy="Put the header first."))
    for title in (row for row in rows[:top] if row.filled > 1):
        title.doubt("stands above the header, and is passed over", "If it is data, move it down.")
    header, *body = rows[top:] or [Row(Place(file), ())]
    body = [row for row in body if row.cells != header.cells]
    _check_lengths(header, body, delimiter)
    used = sorted({n for row in (header, *body) for n, cell in enumerate(row.cells) if cell})
    header, *body = (
        Row(row.place, tuple(row.cells[n] for n in used if n < len(row.cells)))
        for row in (header, *body)
    )
    return Sheet(header, tuple(body), tuple(n + 1 for n in used), delimiter)


def is_headed(text: str, headings: Collection[str]) -> bool:
    readings = _readings(text, "").values()
    return any(row.has(headings) for rows, _ in readings for row in rows)


def heading_key(cell: str) -> str:
    """What two spellings of a heading have in common."""
    return " ".join(cell.replace("_", " ").split()).casefold()


def _readings(text: str, file: str) -> dict[str, tuple[list[Row], Problem | None]]:
    """By each delimiter that the file may have."""
    if named := _NAMED_DELIMITER.match(text):
        return {named[1]: _rows(text[named.end() :], file, named[1])}
    return {delimiter: _rows(text, file, delimiter) for delimiter in ",;\t"}


def _rows(text: str, file: str, delimiter: str) -> tuple[list[Row], Problem | None]:
    """The rows that hold something, as far as the first that cannot be read."""
    mark = re.escape(delimiter)
    quoted_cell = rf'(?m)((?:^|(?<={mark})) *"[^"]*(?:""[^"]*)*") *(?={mark}|$)'
    lines = io.StringIO(re.sub(quoted_cell, r"\1", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append(Row(Place(file, line), tuple(map(_trimmed, cells))))
            line = reader.line_num + 1
    except csv.Error as error:
        remedy = 'Check its quotes. A cell that opens with " ends with one, and doubles any within.'
        return rows, Problem(f"cannot be read as CSV: {error}", file, line, remedy=remedy)
    return rows, None


def _trimmed(cell: str) -> str:
    return "\n".join(line.rstrip() for line in cell.strip().split("\n"))


def _header_index(rows: Sequence[Row], headings: Collection[str]) -> int | None:
    widest, alone = 0, None
    for index, row in enumerate(rows):
        if row.filled >= widest and row.has(headings):
            if row.filled > max(widest, 1):
                return index
            if row.filled == 1 and alone is None:
                alone = index  # a title, or the header of a single column
        widest = max(widest, row.filled)
    return alone


def _check_lengths(header: Row, body: Sequence[Row], delimiter: str) -> None:
    width = len(header.cells)
    mark = {",": "comma", ";": "semicolon", "\t": "tab"}.get(delimiter, delimiter)
    remedy = f"Put quotes around a cell with a {mark} in it, or give each column a heading."
    long = [(row, f"has {len(row.cells)} cells, and the header has {width}") for row in body]
    long = [(row, message) for row, message in long if len(row.cells) > width]
    if header.filled == 1:
        remedy += " Remove any title above the header."
    if spilt := [(row, message) for row, message in long if any(row.cells[width:])]:
        raise BadInput(*(Problem.at(row.place, message, remedy=remedy) for row, message in spilt))
    if len(long) < len(body):  # an unquoted delimiter may have pushed out an empty last cell
        for row, message in long:
            row.doubt(message, remedy)


def mangling(cell: str) -> str | None:
    """What a cell is, if a spreadsheet may have put it in the place of what was typed."""
    forms = {"error": _ERROR, "date": _DATE, "rounded number": _POWER}
    return next((name for name, form in forms.items() if form.fullmatch(cell)), None)


def _needs_guard(text: str) -> bool:
    text = text.lstrip("'")
    return bool(_FORMULA.match(text) or _RESPELT.fullmatch(text) or mangling(text))


def guarded(text: str) -> str:
    """With an apostrophe before it, if a spreadsheet would run it or rewrite it."""
    text = text.strip()
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    """The text that a cell stands for. `="007"` is another way to guard one."""
    if formula := re.fullmatch(r'="([^"]*)"', cell):
        return formula[1]
    return cell[1:].lstrip() if cell.startswith("'") and _needs_guard(cell) else cell


def write_sheet(rows: Iterable[Iterable[str]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows(map(guarded, row) for row in rows)
    return out.getvalue()
