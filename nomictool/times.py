"""Times. All are UTC once read."""

from __future__ import annotations

import re
from datetime import UTC, datetime

REMEDY = "Write it as 2005-06-01T12:00:00Z, 2005-06-01 12:00 or 2005-06-01 (UTC unless it says)."
_YEAR_FIRST = re.compile(
    r"(\d{4})([-/.])(\d\d?)\2(\d\d?)"
    r"(?:[T ] *(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) *(?:Z|UTC|GMT|([-+]\d\d(?::?[0-5]\d)?))?)?",
    re.IGNORECASE | re.ASCII,
)
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?\b")


def parse_time(text: str) -> datetime:
    """Read a year-first date or time, or raise ValueError with the cause."""
    found = _YEAR_FIRST.fullmatch(" ".join(text.split()))
    if not found:
        if _YEAR_LAST.match(text.strip()):
            raise ValueError(f'"{text}" is ambiguous: day and month could be either way round')
        raise ValueError(f'"{text}" is not a time')
    year, _, month, day, hour, rest, offset = found.groups("")
    iso = f"{year}-{month:0>2}-{day:0>2}T{hour:0>2}{rest or ':00'}{offset or 'Z'}"
    try:
        return datetime.fromisoformat(iso).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise ValueError(f'"{text}" is not a time: {error}') from None


def format_time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
