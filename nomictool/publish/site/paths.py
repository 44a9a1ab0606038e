"""Where each page of the site stands. No name can lead outside it, or to another's page."""

from __future__ import annotations

import hashlib
import re

_LONGEST = 80  # characters of a name that a file's name keeps


def slug(name: str) -> str:
    spelt = re.sub(r"[^A-Za-z0-9.-]|\A\.|\.\Z", lambda found: f"_{ord(found[0]):x}_", name) or "_"
    if len(spelt) <= _LONGEST:
        return spelt
    return f"{spelt[:_LONGEST]}-{hashlib.sha256(spelt.encode()).hexdigest()[:12]}"


def book_path(book: str, version: int | None = None) -> str:
    """With no version, the latest, whose address never changes."""
    return f"versions/{version}/{slug(book)}.html" if version else f"books/{slug(book)}.html"


def rule_path(ref: str, version: int | None = None) -> str:
    """`version` is one that gave the rule a new wording."""
    book, _, rule = ref.partition("/")
    return f"rules/{slug(book)}/{slug(rule)}.html" + (f"#v{version}" if version else "")


def proposal_path(name: str) -> str:
    return f"proposals/{slug(name)}.html"


def match_path(name: str) -> str:
    return f"matches/{slug(name)}.html"
