"""What is wrong with a ruleset's mechanics, found before any action meets it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from nomictool.mechanics.builtins import GIVEN
from nomictool.mechanics.limits import Fault
from nomictool.mechanics.program import Program, place_in
from nomictool.mechanics.source import read_source
from nomictool.mechanics.world import World
from nomictool.problems import Located, Problem, did_you_mean
from nomictool.rulebook.model import Effect, Ruleset


def check_mechanics(ruleset: Ruleset, effects: Iterable[Effect] = ()) -> list[Problem]:
    """Code that does not compile, and names or actions that clash."""
    program, effects = _linked(ruleset), tuple(effects)
    problems = [problem for problem in program.problems if problem not in program.loose_ends]
    for effect in effects:
        try:
            program.loose(effect, "")
        except Fault as fault:
            message = f"the effect cannot be used: {fault.message}"
            problems.append(Problem.at(fault.place, message, remedy="Correct the code."))
    for user, name, origin, line in _uses(program, effects):
        if len(owners := program.owners.get(name, [])) > 1:
            message = f'{user} uses "{name}", which rules {" and ".join(owners)} each define'
            remedy = "Rename it in all but one of them."
            problems.append(Problem.at(place_in(origin, line), message, remedy=remedy))
    return problems


def loose_ends(ruleset: Ruleset, effects: Iterable[Effect] = ()) -> list[Problem]:
    """Names that no rule in force defines, such as the calls that a repeal leaves behind."""
    program = _linked(ruleset)
    return [
        Problem.at(
            place_in(origin, line),
            f'{user} uses "{name}", which no rule in force defines',
            did_you_mean(name, sorted([*program.owners, *GIVEN])),
            remedy="Mend the mechanics. Until then, an action that reaches it cannot be judged.",
        )
        for user, name, origin, line in _uses(program, tuple(effects))
        if name not in program.owners and not program.lost(name)
    ]


def _linked(ruleset: Ruleset) -> Program:
    world = World()
    world.load(ruleset, checking=True)
    return world.program


def _uses(program: Program, effects: tuple[Effect, ...]) -> Iterator[tuple[str, str, Located, int]]:
    """Each name that some code needs from another rule."""
    for unit in program.units.values():
        for name, line in unit.source.uses.items():
            if name not in unit.own and name not in GIVEN:
                yield f"rule {unit.ref}", name, unit.mechanics.origin, line
    for effect in effects:
        for name, line in read_source(effect.code, effect=True).uses.items():
            if name not in GIVEN:
                yield "the effect", name, effect.origin, line
