"""What a player sees, and every move that e may make."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from nomictool.mechanics.program import Action
from nomictool.referee.referee import Referee
from nomictool.selfplay.declared import CHOICES, MATCH, ask, require_declared
from nomictool.selfplay.search import Search, Try


@dataclass
class Listing:
    views: dict[str, dict[str, Any]] = field(default_factory=dict)  # by match
    legal: list[Try] = field(default_factory=list)
    unjudged: list[Try] = field(default_factory=list)
    refused: list[Try] = field(default_factory=list)  # one for each reason
    forms: list[Action] = field(default_factory=list)  # whose choices cannot be listed


def list_moves(referee: Referee, by: str, given: Mapping[str, Any]) -> Listing:
    """Those that have the given fields, among which "do" names the action."""
    require_declared(referee.world, [CHOICES], "list moves")
    given, found = dict(given), Listing()
    do = str(given.pop("do", "")).lower()
    matches: dict[str, None] = {}
    with referee.world.provisional():
        search = Search(referee)
        for action in referee.actions.values():
            if MATCH in action.by_name and not search.unlisted(action, given):
                matches |= dict.fromkeys(search.choices(by, action, action.by_name[MATCH]))
            if do not in ("", action.name) or not given.keys() <= action.by_name.keys():
                continue
            if not search.unlisted(action, given):
                _sort(found, search, by, action, given)
            elif do or MATCH not in given:
                found.forms.append(action)
        for match in matches:
            if str(given.get(MATCH, match)) == match and referee.defines("match_view"):
                found.views[match] = ask(referee.world, "match_view", match, by)
    found.legal.sort(key=lambda tried: MATCH not in tried.fields)
    return found


def _sort(found: Listing, search: Search, by: str, action: Action, given: dict[str, Any]) -> None:
    reasons = {tried.message for tried in found.refused}
    for tried in search.tries(by, action, given, Random(0)):
        if tried.kind == "unjudged":
            found.unjudged.append(tried)
        elif tried.kind == "legal":
            if given.keys() <= tried.fields.keys() | tried.late.keys():
                found.legal.append(tried)
        elif tried.message not in reasons:
            reasons.add(tried.message)
            found.refused.append(tried)


def completions(referee: Referee, by: str, action: Action, given: Mapping[str, Any]) -> Listing:
    """The ways to finish a move. Each legal one holds just the fields that it has to add."""
    found = Listing()
    with referee.world.provisional():
        search = Search(referee)
        if search.unlisted(action, given):
            return found
        tries = list(search.tries(by, action, given, Random(0)))
    found.refused = [tried for tried in tries if tried.kind != "legal"]
    legal = [
        tried._replace(fields={n: v for n, v in tried.fields.items() if n not in given})
        for tried in tries
        if tried.kind == "legal"
    ]
    least = min((len(tried.fields) for tried in legal), default=0)
    shortest = [tried.fields for tried in legal if len(tried.fields) == least]
    found.legal = [t for t in legal if not any(s.items() < t.fields.items() for s in shortest)]
    return found
