"""One entry of the journal."""

from __future__ import annotations

from datetime import datetime
from typing import Any, NamedTuple


class JournalEntry(NamedTuple):
    at: datetime
    by: str
    do: str
    fields: dict[str, Any]  # every other key, as plain data, to be read only
    id: str | None = None
    event: int = 0  # from 1, in file order
    file: str | None = None
    line: int | None = None
