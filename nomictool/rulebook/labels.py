"""The labels of list items and rules: 1, 2, 3; a, b, c; 2.1, 2.2; i, ii, iii."""

from __future__ import annotations

# Patterns, for the reader, the importers and the publishers alike.
NUMERAL = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])"
ROMAN_ID = rf"(?-i:{NUMERAL}(?:\.\d+)*)"
RULE_ID = r"(?:[A-Z]{1,4}[-.]?)?\d+[A-Za-z]?\d*(?:[-.](?:\d+[a-z]?|[A-Z](?![a-z])))*"
BARE_LABEL = r"(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})"
LABEL = rf"\(?{BARE_LABEL}[.)]"
BULLET = r"[-*+•]"

_NUMERALS = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"))


def roman(number: int) -> str:
    numeral = ""
    for value, letters in (*_NUMERALS, (4, "iv"), (1, "i")):
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


ROMAN = {roman(number): number for number in range(1, 400)}


def is_first(label: str) -> bool:
    return label.lower().rpartition(".")[2] in ("0", "1", "a", "i")


def next_label(label: str, first: str) -> str:
    """The label after `label`, in a list that begins with `first`."""
    if "." in label:
        outer, _, last = label.rpartition(".")
        return f"{outer}.{next_label(last, first)}"
    if label.isdecimal():
        return str(int(label) + 1).zfill(len(label))
    lower = label.lower()
    if lower in ROMAN and first.lower() in ROMAN and (first.lower() == "i" or len(first) > 1):
        following = roman(ROMAN[lower] + 1)
    elif lower[-1] == "z":
        following = "a" * (len(label) + 1)
    else:
        following = chr(ord(lower[-1]) + 1) * len(label)
    return following.upper() if label.isupper() else following
