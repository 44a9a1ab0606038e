"""Text files as people save them: any usual encoding and line ending."""

from __future__ import annotations

import codecs
import re
import unicodedata
from pathlib import Path

from nomictool.problems import BadInput, Place, Problem

MEGABYTE = 1 << 20
SIZE_LIMIT = 16 * MEGABYTE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_PLAIN = {"\r": "\n", "\xa0": " ", "\u202f": " ", "\u2007": " ", "\ufeff": ""}
_PLAIN |= dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n")


def read_text(path: Path, name: str | None = None, limit: int = SIZE_LIMIT) -> str:
    """The file's text, cleaned as `decode` says. `name` is what messages call the file."""
    name = name or str(path)
    return decode(read_bytes(path, name, limit), name)


def read_bytes(path: Path, name: str, limit: int = SIZE_LIMIT) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MEGABYTE)
            if len(raw) == MEGABYTE:
                raw += file.read(max(limit - MEGABYTE + 1, 0))
    except OSError as error:
        message = f"cannot be read: {(error.strerror or str(error)).lower()}"
        raise BadInput(Problem(message, name, remedy="Check the file's name.")) from None
    if len(raw) > limit:
        message = f"is larger than the limit of {limit / MEGABYTE:g} MB"
        raise BadInput(Problem(message, name, remedy="Split it into smaller files."))
    return raw


def decode(raw: bytes, name: str) -> str:
    """Text with plain newlines and spaces and composed accents."""
    text = clean(_characters(raw, name))
    if control := _CONTROL.search(text):
        place = Place(name, text.count("\n", 0, control.start()) + 1)
        message = f"holds the control character U+{ord(control[0]):04X}, so it is not plain text"
        raise BadInput(Problem.at(place, message, remedy="Save it as UTF-8 text."))
    return text


def clean(text: str) -> str:
    text = text.replace("\r\n", "\n")
    for odd, plain in _PLAIN.items():
        text = text.replace(odd, plain)
    return unicodedata.normalize("NFC", text)


def _characters(raw: bytes, name: str) -> str:
    encoding = next((known for mark, known in _MARKS if raw.startswith(mark)), None)
    if not encoding and raw[:200].count(0) * 3 > len(raw[:200]):
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        try:
            return raw.decode(encoding or "utf-8")
        except UnicodeDecodeError:
            # A file that mixes UTF-8 with other bytes has no right reading.
            if encoding or _UTF8_LETTER.search(raw):
                raise
            return raw.decode("cp1252")
    except UnicodeDecodeError as error:
        place = Place(name, raw.count(b"\n", 0, error.start) + 1)
        message = "is not in one encoding (UTF-8, UTF-16 or Windows-1252)"
        raise BadInput(Problem.at(place, message, remedy="Save it as UTF-8 text.")) from None
