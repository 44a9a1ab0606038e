"""What the rules declare about their matches."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from nomictool.mechanics import limits
from nomictool.mechanics.limits import CannotJudge, Illegal
from nomictool.mechanics.values import LISTS, MAPPINGS, SCALARS, frozen, wrong
from nomictool.mechanics.world import World
from nomictool.problems import Problem, Refusal

MATCH = "match"  # the field that makes an action a move in a match
CHOICES = "@choices"
_MEANINGS = {
    CHOICES: '@choices("FIELD") on a function (by, move): the values that a field may have',
    "match_view": "def match_view(match, by): what a player sees, as tables by title",
    "whose_turn": "def whose_turn(match): a player's name, or None once the match is over",
    "winners": "def winners(match): a list of those who won it",
    "match_numbers": "def match_numbers(match, name): the numbers that show how a player stands",
    "match_setup": "def match_setup(match, players, decks): the entries that begin a match",
    "deck_limits": 'def deck_limits(): a deck\'s "size", and the most "copies" of each card',
    "goal": "def goal(match, name): a number that the greedy bot makes as large as it can",
    "PLAYING": 'PLAYING = "ACTION.FIELD": the field that names a card as it is played',
    "CONCEDING": 'CONCEDING = ("ACTION",): the actions that bots never take',
}
FOR_MATCHES = (
    *(CHOICES, "whose_turn", "winners", "match_numbers", "match_setup"),
    *("PLAYING", "CONCEDING"),
)
_SETTING_UP = ("match_setup", "deck_limits")  # these may refuse
_GIVES: dict[str, tuple[str, Iterable[type]]] = {
    "match_view": ("a mapping", MAPPINGS),
    "whose_turn": ("text or None", (str, type(None))),
    "winners": ("a list", LISTS),
    "match_numbers": ("a mapping", MAPPINGS),
    "match_setup": ("a list", LISTS),
    "deck_limits": ("a mapping", MAPPINGS),
    "goal": ("a number", (int, float)),
}


def require_declared(world: World, names: Iterable[str], purpose: str) -> None:
    program = world.program
    known = {*program.owners, *([CHOICES] if program.hooks.choosers else [])}
    if missing := tuple(_MEANINGS[name] for name in names if name not in known):
        remedy = (
            "Add these to a rule's mechanics, and record the edit with: nomictool correct\n"
            "docs/simulate.md explains each.\n"
            "To take them all in, with decks and turns: nomictool import piles"
        )
        message = f"the rules do not declare what it takes to {purpose}"
        raise Refusal(*program.problems, Problem(message, None, None, missing, remedy))


def ask(world: World, name: str, *args: Any) -> Any:
    """What a declared function gives, as plain data. It changes nothing."""
    m = world.machine
    mark, m.steps, world.action = len(m.undo), limits.STEPS, None
    try:
        result = world.program.function(f":{name}")(*map(frozen, args))
        wanted, kinds = _GIVES[name]
        if type(result) not in kinds:
            raise wrong("its result", wanted, result)
        return result if type(result) in SCALARS else data(m.weighed(result))
    except Exception as error:
        fault = world.program.fault(error)
        if name in _SETTING_UP and isinstance(error, Illegal | CannotJudge):
            raise cannot_begin(f"{fault.message} ({fault.rule})") from None
        message = f"{name}() cannot be used: {fault.message}"
        raise Refusal(Problem.at(fault.place, message, remedy="Correct the mechanics.")) from None
    finally:
        if len(m.undo) > mark:
            m.roll_back(mark)


def cannot_begin(why: str) -> Refusal:
    remedy = "Mend the cards, the deck or that rule."
    return Refusal(Problem(f"a match cannot begin: {why}", remedy=remedy))


def misdeclared(name: str) -> Refusal:
    message = f"the rules' {name} is not of the form that is needed"
    return Refusal(Problem(message, None, None, (_MEANINGS[name],), "Correct the mechanics."))


def data(value: Any) -> Any:
    if type(value) in SCALARS:
        return value
    if type(value) in MAPPINGS:
        return {str(key): data(item) for key, item in value.items()}
    if type(value) not in LISTS:
        raise wrong("its result", "data", value)
    return [item if type(item) is str else data(item) for item in value]
