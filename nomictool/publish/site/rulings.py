"""The keeper's overrides in a player's words: by time, never by file and line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomictool.publish.site.contents import Contents
from nomictool.publish.site.secrets import Secrets
from nomictool.referee.entry import JournalEntry
from nomictool.referee.verdict import Override, where
from nomictool.rulebook.wording import moment

_VERBS = {"set": "sets ", "assert": "checks "}


class Ruling(NamedTuple):
    override: Override
    about: JournalEntry  # the entry that it voids or upholds, or else its own
    does: str
    why: str
    withheld: bool  # some of it, until a match is over


def rulings(contents: Contents, secrets: Secrets) -> Iterator[Ruling]:
    overrides = contents.audit.overrides
    named = {where(e): e for e in (*contents.overruled.values(), *(o.entry for o in overrides))}
    files = {re.escape(place.rstrip("0123456789")) for place in named}
    places = re.compile(rf"( at )?((?:{'|'.join(sorted(files))})\d+)")

    def by_time(found: re.Match[str]) -> str:
        entry = named.get(found[2])
        when = f" of {moment(entry.at)}" if entry else ""
        return when if found[1] else f"the keeper's word{when}"

    for override in overrides:
        about = contents.overruled.get(override.target or 0, override.entry)
        does = places.sub(by_time, override.message)
        if does == override.message and override.ok:
            does = _VERBS.get(override.kind, "") + does
        elif not does.startswith((override.kind, "cannot")):
            does = f"{override.kind}: {does}"
        # What a void says of its entry is in the log anyway.
        hidden = override.kind != "void" and secrets.could_show(does, about)
        if hidden and override.target:
            does = f"{override.kind}s {about.by}'s {about.do} of {moment(about.at)}"
        elif hidden:
            does = f"{_VERBS[override.kind]}a value"
        quiet = secrets.could_show(override.why, about)
        yield Ruling(override, about, does, "" if quiet else override.why, hidden or quiet)
