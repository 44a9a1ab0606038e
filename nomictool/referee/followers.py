"""Which illegal actions only follow from an earlier one.

One slip, such as a turn that never began, can make the rest of a match illegal. To find the slip
with no knowledge of the game, the referee tries it: an action follows from an earlier one if,
with that one and its followers upheld, it passes the very `require` that refused it.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from nomictool.mechanics.limits import Illegal
from nomictool.referee.chance import LenientChance
from nomictool.referee.entry import JournalEntry
from nomictool.referee.overrides import kind_of, put
from nomictool.referee.referee import Referee

_OPEN = 40  # first faults that are kept in mind
_PATIENCE = 500  # entries after which one that nothing has followed is forgotten
_TRIED = 3  # first faults that an action is tried against
_UPHELD = 8  # actions of a group that a trial runs first
_CHANCE = ("rolls", "picks")


@dataclass
class Group:
    entries: list[JournalEntry]  # the first fault, and its first few followers
    names: list[str]  # the players and other names in those
    shared: dict[str, Any]  # the fields that every action of the group has
    seen: int  # when it last grew, in entries played

    @cached_property
    def terms(self) -> dict[str, Any]:
        """Those of the first fault."""
        return _terms(self.entries[0])


class Followers:
    def __init__(self) -> None:
        self.groups: list[Group] = []  # the latest to grow is last
        self.attempted: dict[tuple[str, str], list[Group]] = {}  # by who did what at first

    def place(self, referee: Referee, entry: JournalEntry, played: int) -> int | None:
        """The event from which an action that was just refused follows. If none, it is a first."""
        refusal, names = referee.refusal, _names(entry)
        self.groups = [group for group in self.groups if played - group.seen < _PATIENCE]
        for group in self._likeliest(names):
            stuck = len(group.entries) == _UPHELD and _has(entry, group.shared)
            if stuck or _follows(referee, group.entries, entry, refusal):
                if kind_of(group.entries[-1]):
                    group.shared = _terms(entry)
                if len(group.entries) < _UPHELD:
                    group.entries.append(entry)
                    group.names = list(dict.fromkeys([*group.names, *names]))
                group.shared = {k: v for k, v in group.shared.items() if entry.fields.get(k) == v}
                group.seen = played
                self.keep([*(other for other in self.groups if other is not group), group])
                return group.entries[0].event
        self.keep([*self.groups[1 - _OPEN :], Group([entry], names, _terms(entry), played)])
        return None

    def suspect(self, undoing: JournalEntry, played: int) -> None:
        """The keeper's `set` may be a slip too. It is tried by making the one that undoes it."""
        self.keep([*self.groups[1 - _OPEN :], Group([undoing], _names(undoing), {}, played)])

    def mended(self, entry: JournalEntry) -> None:
        """A legal action that a first fault had attempted leaves nothing to follow from it."""
        for group in self.attempted[entry.by, entry.do]:
            if group.terms.items() <= entry.fields.items() and group.terms == _terms(entry):
                return self.keep([other for other in self.groups if other is not group])
        return None

    def keep(self, groups: list[Group]) -> None:
        self.groups, self.attempted = groups, {}
        for group in groups:
            self.attempted.setdefault(group.entries[0][1:3], []).append(group)

    def _likeliest(self, names: list[str]) -> list[Group]:
        """Those that share the rarest names with an action, and then the latest."""
        wanted = set(names)
        shared = [wanted.intersection(group.names) for group in self.groups]
        counts = Counter(chain.from_iterable(shared))
        sharing = [(n, some) for n, some in enumerate(shared) if some]
        scores = [(sum(1000 // counts[name] for name in some), n) for n, some in sharing]
        return [self.groups[n] for score, n in sorted(scores, reverse=True)[:_TRIED] if score]


def _follows(
    referee: Referee, earlier: list[JournalEntry], entry: JournalEntry, refusal: Illegal | None
) -> bool:
    world, site = referee.world, refusal and refusal.site
    world.begin(entry.at)
    try:
        for upheld in earlier:
            world.waived = []
            if kind_of(upheld):
                put(referee, upheld)
                continue
            world.act(
                referee.actions[upheld.do.lower()],
                upheld.by,
                upheld.fields,
                LenientChance(upheld.fields),
            )
        world.waived = []
        chance = LenientChance(entry.fields) if site else None
        world.act(referee.actions[entry.do.lower()], entry.by, entry.fields, chance)
        return all(waived.site != site for waived in world.waived)
    except MemoryError:
        raise
    except Exception:
        return False
    finally:
        world.machine.roll_back()


def _terms(entry: JournalEntry) -> dict[str, Any]:
    """The single values that an action names."""
    return {k: v for k, v in entry.fields.items() if type(v) not in (list, dict)}


def _has(entry: JournalEntry, terms: dict[str, Any]) -> bool:
    return bool(terms) and all(entry.fields.get(key) == value for key, value in terms.items())


def _names(entry: JournalEntry) -> list[str]:
    names = [entry.by]
    for key, value in entry.fields.items():
        if key not in _CHANCE:
            names += list(value)[:20] if isinstance(value, list | dict) else [value]
    return list(dict.fromkeys(str(name) for name in names if isinstance(name, str | int)))
