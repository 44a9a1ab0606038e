"""What the commands that add to the journal need to know of the play so far."""

from __future__ import annotations

from collections.abc import Sequence

from nomictool.history.folder import Folder
from nomictool.keeper.play.ledger import Ledger
from nomictool.problems import BadInput, Problem, did_you_mean
from nomictool.referee.entry import JournalEntry
from nomictool.referee.replay import Audit, replay
from nomictool.referee.verdict import Verdict, where

_MOST_LISTED = 8


def find_entry(entries: Sequence[JournalEntry], typed: str) -> JournalEntry:
    """An entry by its id, its FILE:LINE (the file's folders may be left out) or its number."""
    place = "/" + typed.replace("\\", "/").removeprefix("./")
    found = (
        [entry for entry in entries if entry.id == typed]
        or [entry for entry in entries if ":" in typed and f"/{where(entry)}".endswith(place)]
        or [entry for entry in entries if str(entry.event) == typed]
    )
    if len(found) == 1:
        return found[0]
    remedy = "Name it by its id, or by FILE:LINE as audit shows it."
    if found:
        detail = tuple(map(where, found[:_MOST_LISTED]))
        raise BadInput(Problem(f'"{typed}" fits several entries', None, None, detail, remedy))
    hint = did_you_mean(typed, [entry.id for entry in entries[-1000:] if entry.id])
    raise BadInput(Problem(f'the journal has no entry "{typed}"', remedy=hint or remedy))


def replay_with(
    folder: Folder, ledger: Ledger, new: JournalEntry, but: int | None = None
) -> tuple[Audit, list[Problem]]:
    """The audit with one more entry, and a warning if it changes other verdicts `but` one."""
    # The new entry comes last among its ties, and the others keep their numbers.
    entries = ledger.entries
    new = new._replace(event=len(entries) + 1)
    before = replay(ledger.eras, entries, folder.proposals)
    after = replay(ledger.eras, [*entries, new], folder.proposals)
    was, now = _faults(before), _faults(after)
    lines = []
    for event in sorted((was.keys() | now.keys()) - {0, new.event, but}):
        old, verdict = was.get(event), now.get(event)
        entry = entries[event - 1]
        named = f"{where(entry)}: {entry.by}'s {entry.do}"
        if not verdict:
            lines.append(f"{named} is now in order.")
        elif not old or old.kind != verdict.kind:
            lines.append(f"{named} is now {verdict.kind}: {verdict.message}")
    if not lines:
        return after, []
    message = f"this changes {len(lines):,} other verdict{'s' * (len(lines) > 1)}"
    remedy = "See them all with: nomictool audit"
    return after, [Problem(message, None, None, tuple(lines[:_MOST_LISTED]), remedy)]


def _faults(audit: Audit) -> dict[int, Verdict]:
    """By event. An assertion that fails counts too."""
    failed = [Verdict("failing", o.entry, 0, None, o.message) for o in audit.overrides if not o.ok]
    return {v.entry.event: v for v in (*audit.illegal, *audit.unjudged, *failed)}
