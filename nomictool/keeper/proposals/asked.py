"""From what a keeper asks of `mend` to the one way of mending that it means."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from nomictool.amend.narrowing import EVERY
from nomictool.arguments import require
from nomictool.files.text import decode
from nomictool.keeper.proposals import mending

Way = Callable[[mending.Rehearsal], mending.Mending]

_ONE_WAY = (
    "give one of --as, --note, --choose, --nearest, --quote, --edit, --text and --void, "
    "or else any of --in, --rule and --match"
)


@dataclass(frozen=True)
class Asked:
    english: str | None
    note: bool
    choose: int | None
    nearest: bool
    quote: str | None
    text: str | Callable[[str], str] | None
    place: str | None
    rule: str | None
    match: int | str | None
    void: bool

    def way(self, why: str) -> Way:
        english, quote = _words(self.english, "--as"), _words(self.quote, "--quote")
        match, whole = self._match(), self.text is not None
        narrows = self.place or match is not None or (self.rule and not whole)
        ways: list[tuple[object, Way]] = [
            (english and not self.note, lambda t: mending.with_wording(t, english)),
            (self.note, lambda t: mending.as_note(t, english or None)),
            (self.choose is not None, lambda t: mending.with_choice(t, self.choose or 0)),
            (self.nearest, mending.with_nearest),
            (quote, lambda t: mending.quoting(t, quote)),
            (whole, lambda t: mending.rewritten(t, self.rule, self._new_text)),
            (narrows, lambda t: mending.with_place(t, self.place, self.rule, match)),
            (self.void, lambda t: mending.voided(t, why)),
        ]
        given = [way for asked, way in ways if asked]
        require(len(given) == 1, _ONE_WAY)
        return given[0]

    def _new_text(self, old: str) -> str:
        return self.text(old) if callable(self.text) else self.text or ""

    def _match(self) -> int | None:
        word = str(self.match).lower()
        if self.match is None or word == "every":
            return None if self.match is None else EVERY
        counts = word.isascii() and word.isdigit() and len(word) < 10 and int(word)
        require(counts, f'"{word}" is no match', "Write a number from 1, or every.")
        return int(word)


def _words(given: str | None, option: str) -> str:
    require(given is None or given.strip(), f"{option} is empty")
    return decode((given or "").encode(errors="replace"), option)
