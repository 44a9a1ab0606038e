"""Text files as people save them: any usual encoding and line ending."""

from __future__ import annotations

import re
import unicodedata
import warnings
from contextlib import suppress
from pathlib import Path

from nomictool.problems import BadInput, NomicWarning, Place, Problem

MEGABYTE = 1 << 20
SIZE_LIMIT = 16 * MEGABYTE

_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252"]
_ENCODINGS += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_USUAL = bytes([0x0A, *range(0x20, 0x7F)])
_PLAIN = {"\r\n": "\n", "\r": "\n", "\xa0": " ", "\u202f": " ", "\u2007": " ", "\ufeff": ""}
_PLAIN |= dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n")


def read_text(path: Path, name: str | None = None, limit: int = SIZE_LIMIT) -> str:
    """The file's text, cleaned as `decode` says. `name` is what messages call the file."""
    name = name or str(path)
    return decode(read_bytes(path, name, limit), name)


def read_bytes(path: Path, name: str, limit: int = SIZE_LIMIT) -> bytes:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size or limit  # a pipe has none
            raw = file.read(min(size, limit) + 1)
    except OSError as error:
        message = f"cannot be read: {(error.strerror or str(error)).lower()}"
        raise BadInput(Problem(message, name, remedy="Check the file's name.")) from None
    if len(raw) > limit:
        message = f"is larger than the limit of {limit / MEGABYTE:g} MB"
        raise BadInput(Problem(message, name, remedy="Split it into smaller files."))
    return raw


def decode(raw: bytes, name: str) -> str:
    """Text with plain newlines and spaces and composed accents."""
    text, encoding = characters(raw, name)
    utf8 = raw if encoding == "utf-8" else text.encode()
    unusual = utf8.translate(None, _USUAL).decode()  # far quicker to search
    if clean(unusual) != unusual or any(map(unicodedata.combining, set(unusual))):
        text = clean(text)
    if _CONTROL.search(unusual) and (control := _CONTROL.search(text)):
        place = Place(name, text.count("\n", 0, control.start()) + 1)
        message = f"holds the control character U+{ord(control[0]):04X}, so it is not plain text"
        raise BadInput(Problem.at(place, message, remedy="Save it as UTF-8 text."))
    if encoding == "cp1252" and (odd := re.search(r"\S{0,30}[^\0-\x7f]\S{0,30}", text)):
        place = Place(name, text.count("\n", 0, odd.start()) + 1)
        message = f'is not UTF-8, and was read as Windows-1252, which gives "{odd[0]}"'
        remedy = "If that is not what it says, save it as UTF-8 text."
        warnings.warn(NomicWarning(Problem.at(place, message, remedy=remedy)), stacklevel=1)
    return text


def clean(text: str) -> str:
    for odd, plain in _PLAIN.items():
        text = text.replace(odd, plain)
    return unicodedata.normalize("NFC", text)


def characters(raw: bytes, name: str) -> tuple[str, str]:
    """The text as it was saved, and its encoding."""
    # A game's own files are UTF-8, and loading the detector would add 0.2 s to every command.
    if b"\0" not in raw:
        with suppress(UnicodeDecodeError):
            return raw.decode(), "utf-8"
    encoding = _encoding(raw)
    try:
        if encoding == "cp1252" and _UTF8_LETTER.search(raw):
            encoding = "utf-8"  # mixed with other bytes, it has no right reading: find the first
        return raw.decode(encoding), encoding
    except UnicodeDecodeError as error:
        place = Place(name, raw.count(b"\n", 0, error.start) + 1)
        message = "is not in one encoding (UTF-8, UTF-16 or Windows-1252)"
        raise BadInput(Problem.at(place, message, remedy="Save it as UTF-8 text.")) from None


def _encoding(raw: bytes) -> str:
    """One that writes the same bytes again, so a byte order mark counts as a character."""
    import chardet

    found = chardet.detect(
        raw, include_encodings=_ENCODINGS, max_bytes=len(raw), compat_names=False
    )["encoding"]
    if found in ("utf-16", "utf-32"):
        return f"{found}-{'le' if raw[0] == 0xFF else 'be'}"
    return (found or "utf-8").removesuffix("-sig")
