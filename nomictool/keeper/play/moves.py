"""Listing a player's moves, and finding one again by its number."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nomictool.history.cache import fingerprint, keep, recall
from nomictool.history.folder import Folder
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.fields import action_form, read_typed_fields
from nomictool.keeper.play.journal import Journal
from nomictool.problems import BadInput, Problem, Refusal, did_you_mean
from nomictool.referee.referee import Referee
from nomictool.selfplay.moves import Listing, list_moves
from nomictool.selfplay.search import Try


@dataclass(frozen=True)
class Moves:
    by: str
    listing: Listing
    narrowed: bool = False  # by a field, so that the reasons for refusals are of interest
    warnings: tuple[Problem, ...] = ()

    def as_json(self) -> dict[str, Any]:
        found = self.listing
        return {
            "by": self.by,
            "sees": found.views,
            "moves": [tried.move for tried in found.legal],
            "about": [
                {"number": n, "would": list(t.said), "chance": bool(t.chance), "then": [*t.late]}
                for n, t in enumerate(found.legal, 1)
            ],
            "unjudged": [_reason(tried) for tried in found.unjudged],
            "refused": [_reason(tried) for tried in found.refused if self.narrowed],
            "forms": [action_form(action) for action in found.forms],
        }


def _reason(tried: Try) -> dict[str, Any]:
    move = {name: value for name, value in tried.move.items() if value is not None}
    return {"move": move, "rule": tried.rule, "message": tried.message}


def moves_of(folder: Folder, by: str, typed: Mapping[str, Any], file: Path | None) -> Moves:
    journal = Journal(folder, file)
    referee = journal.replay(None if file else present(folder)).referee
    referee.advance(referee.time)
    referee.telling = True
    types = {f.name: f.type for action in referee.actions.values() for f in action.fields}
    given = read_typed_fields({name: v for name, v in typed.items() if name != "do"}, types)
    for name in given.keys() - types.keys():
        remedy = did_you_mean(name, types) or "List the fields with: nomictool actions"
        raise BadInput(Problem(f'no action has a field "{name}"', remedy=remedy))
    if "do" in typed:
        if (do := str(typed["do"]).lower()) not in referee.actions:
            remedy = did_you_mean(do, referee.actions) or "List them with: nomictool actions"
            raise BadInput(Problem(f'no rule in force defines the action "{do}"', remedy=remedy))
        given["do"] = do
    listing = list_moves(referee, by, given)
    if not file:
        listed = {"position": _position(referee), "moves": [t.move for t in listing.legal]}
        keep(folder.root, _slot(by), listed)
    stale = [
        Problem(f"the mechanics of rule {ref} are stale, so the moves may not follow its text")
        for ref in sorted(referee.world.program.stale)
    ]
    warnings = (*referee.world.program.problems, *stale, *folder.unrecorded())
    return Moves(by, listing, bool(given) or not listing.legal, warnings)


def numbered(folder: Folder, referee: Referee, by: str, number: str) -> dict[str, Any]:
    """The move of that number in the player's last list, if nothing has happened since."""
    listed, remedy = recall(folder.root, _slot(by)), "List them with: nomictool moves --by NAME"
    if listed is None:
        raise Refusal(Problem(f"{by}'s moves have not been listed", remedy=remedy))
    if listed["position"] != _position(referee):
        message = f"the position has changed since {by}'s moves were listed"
        raise Refusal(Problem(message, remedy=remedy))
    by_number = {str(n): move for n, move in enumerate(listed["moves"], 1)}
    if number not in by_number:
        message = f"{by} has no move {number}: the list has {len(by_number)}"
        raise Refusal(Problem(message, remedy=remedy))
    return dict(by_number[number])


def _position(referee: Referee) -> str:
    return fingerprint([json.dumps([referee.era.version, referee.state]).encode()])


def _slot(by: str) -> str:
    return f"moves-{fingerprint([by.encode()])[:12]}.json"
