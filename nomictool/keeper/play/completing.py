"""Finishing a move that is typed in part: fields left out, and a choice that follows chance."""

from __future__ import annotations

import json
from itertools import pairwise
from typing import Any

from nomictool.history.cache import fingerprint, keep, recall
from nomictool.history.folder import Folder
from nomictool.keeper.play.fields import CHANCE, typed_value
from nomictool.mechanics.program import Action
from nomictool.mechanics.world import Offer
from nomictool.problems import Problem, Refusal
from nomictool.referee.chance import RandomChance
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee
from nomictool.selfplay.moves import completions

_MOST_VALUES = 12
_DRAWN = "drawn.json"


def filled_in(referee: Referee, action: Action, entry: JournalEntry) -> JournalEntry:
    """With each missing field that has one possible value. Refuses if others are missing too."""
    with referee.attempt(entry, RandomChance(entry.fields)) as tried:
        lacking = [name for name in tried.asked if name not in entry.fields]
        if tried.verdict.kind != "illegal" or not lacking:
            return entry
    given = {name: value for name, value in entry.fields.items() if name not in CHANCE}
    missing = [f.name for f in action.fields if f.required and f.name not in given]
    values: dict[str, list[str]] = {name: [] for name in missing}
    if referee.world.program.hooks.choosers:
        found = completions(referee, entry.by, action, given)
        if len(found.legal) == 1:
            return entry._replace(fields=entry.fields | found.legal[0].fields)
        if found.legal:
            ways = [way.fields for way in found.legal]
            pairs = list(pairwise([*ways, ways[0]]))
            values = {
                name: [*dict.fromkeys(typed_value(way[name]) for way in ways if name in way)]
                for name in action.by_name
                if any(name in way and way[name] != other.get(name) for way, other in pairs)
            }
            raise Refusal(_needs(entry, values))
        # No way is legal, so the refusal should be for the reason that the nearest one has.
        for way in found.refused:
            if all(name in way.fields for name in missing):
                known = {name: value for name, value in way.fields.items() if value is not None}
                return entry._replace(fields=known | entry.fields)
    if len(missing) > 1:
        raise Refusal(_needs(entry, values))
    return entry


def _needs(entry: JournalEntry, values: dict[str, list[str]]) -> Problem:
    names = ", ".join(f'"{name}"' for name in values)
    detail = tuple(
        f"{name}: {', '.join(known[:_MOST_VALUES])}" + ", ..." * (len(known) > _MOST_VALUES)
        for name, known in values.items()
        if known
    )
    message = f"{entry.by}'s {entry.do} needs the field{'s' * (len(values) > 1)} {names}"
    see = "nomictool moves --by NAME" if detail else "nomictool actions"
    return Problem(message, None, None, detail, f"Nothing was written. See: {see}")


def with_drawn(folder: Folder, referee: Referee, entry: JournalEntry) -> JournalEntry:
    """The entry with the chance that was shown for this move before, or that is now made and kept.

    Refuses, and shows the result, if a choice that follows it is lacking or wrong.
    """
    verdict, offer, made = _offered(referee, entry, {})
    if offer is None:
        return entry
    if made and not any(name in entry.fields for name in CHANCE):
        kept, key = _kept(folder), _key(referee, entry, offer.name)
        again = _offered(referee, entry, kept[key]) if key in kept else None
        if again and again[1] and again[2] == kept[key]:
            verdict, offer, made = again[0], again[1], again[2]
        keep(folder.root, _DRAWN, kept | {key: made})
    if verdict:
        name, among = offer.name, ", ".join(map(str, offer.among))
        remedy = f'Nothing was written. Give the move again with {name}="...": this result stands.'
        detail = (f"Choose {offer.count} of: {among}",)
        message = f"{entry.by}'s {entry.do} needs a choice: {verdict}"
        raise Refusal(Problem(message, None, None, detail, remedy))
    return entry._replace(fields=entry.fields | made)


def forget_drawn(folder: Folder, entry: JournalEntry) -> None:
    """Once a move is recorded, the next one like it draws afresh."""
    made = {name: entry.fields[name] for name in CHANCE if name in entry.fields}
    if made and (kept := _kept(folder)):
        left = {key: was for key, was in kept.items() if not _begins(made, was)}
        keep(folder.root, _DRAWN, left)


def _begins(made: dict[str, Any], was: dict[str, Any]) -> bool:
    return all(made.get(name, [])[: len(results)] == results for name, results in was.items())


def _offered(
    referee: Referee, entry: JournalEntry, kept: dict[str, Any]
) -> tuple[str, Offer | None, dict[str, Any]]:
    """Why it is illegal if it is, the choice that it reaches, and the chance before that."""
    chance = RandomChance(entry.fields | kept)
    before: dict[str, Any] = {}
    offers: list[Offer] = []

    def note(offer: Offer) -> None:
        if not offer.count:
            return
        offers.append(offer)
        made = zip(CHANCE, (chance.rolls, chance.picks), strict=True)
        before.update({name: list(results) for name, results in made if results})

    with referee.world.provisional():
        referee.world.offered = note
        with referee.attempt(entry, chance) as tried:
            why = tried.verdict.message if tried.verdict.kind == "illegal" else ""
    given = {name: results for name, results in before.items() if name not in entry.fields}
    return why, offers[-1] if offers else None, given


def _kept(folder: Folder) -> dict[str, Any]:
    return recall(folder.root, _DRAWN) or {}


def _key(referee: Referee, entry: JournalEntry, choice: str) -> str:
    """The same however the move is spelt, and whatever needless fields it has."""
    with referee.attempt(entry, RandomChance({})) as tried:
        read = sorted(name for name in tried.read if name != choice)
    fields = [(name, str(entry.fields[name]).casefold()) for name in read]
    return fingerprint([json.dumps([entry.by, entry.do, fields]).encode()])
