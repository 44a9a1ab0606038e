"""What is wrong with a ruleset's mechanics, found before any action meets it."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence

from nomictool.mechanics.builtins import GIVEN
from nomictool.mechanics.glossary import EVENTS
from nomictool.mechanics.limits import Fault
from nomictool.mechanics.program import Program, place_in
from nomictool.mechanics.source import Source, read_source
from nomictool.mechanics.world import World
from nomictool.problems import Located, Place, Problem, did_you_mean
from nomictool.rulebook.model import Effect, Ruleset

_SEE_EVENTS = "See the events with: nomictool actions --wordings"
# What listing moves and playing matches look for in the rules, so that only one may define each.
ASKED_FOR = (
    *("match_view", "match_setup", "whose_turn", "winners", "match_numbers"),
    *("deck_limits", "goal", "PLAYING", "CONCEDING"),
)


def check_mechanics(
    ruleset: Ruleset, effects: Iterable[Effect] = (), blamed: Collection[str] = ()
) -> list[Problem]:
    """Code that does not compile, and names or actions that clash.

    A clash is placed in the rule that is `blamed`, if it has a part in it.
    """
    program, effects = _linked(ruleset, blamed), tuple(effects)
    problems = [problem for problem in program.problems if problem not in program.loose_ends]
    for effect in effects:
        try:
            program.loose(effect, "")
        except Fault as fault:
            message = f"the effect cannot be used: {fault.message}"
            problems.append(Problem.at(fault.place, message, remedy="Correct the code."))
    return [*problems, *_doubled_names(program, effects, blamed)]


def _doubled_names(
    program: Program, effects: tuple[Effect, ...], blamed: Collection[str]
) -> Iterator[Problem]:
    doubled = {name: owners for name, owners in program.owners.items() if len(owners) > 1}
    needed = dict.fromkeys(ASKED_FOR if program.hooks.choosers else (), "Bots and `moves` use")
    for user, name, origin, line in _uses(program, effects):
        if name in doubled and doubled[name][-1] in blamed:
            needed.setdefault(name, "Other mechanics use")
        elif name in doubled:
            message = f'{user} uses "{name}", which rules {" and ".join(doubled[name])} each define'
            remedy = "Rename it in all but one of them."
            yield Problem.at(place_in(origin, line), message, remedy=remedy)
    for name in sorted(needed.keys() & doubled.keys()):
        *others, ref = doubled[name]
        unit = program.units[ref]
        message = f'rule {ref} defines "{name}", and so does rule {" and rule ".join(others)}'
        place = Place(unit.mechanics.origin.file)  # for a name that is read from the prose
        if name in unit.source.defines:
            place = unit.place(unit.source.statements[unit.source.defines[name]].lineno)
        why = f"{needed[name]} that name, and could not tell which is meant."
        yield Problem.at(place, message, why, remedy=f"Rename it in rule {ref}.")


def loose_ends(ruleset: Ruleset, effects: Iterable[Effect] = ()) -> list[Problem]:
    """Names that no rule in force defines, as a repeal leaves them, and hooks that cannot run."""
    program = _linked(ruleset)
    undefined = [
        Problem.at(
            place_in(origin, line),
            f'{user} uses "{name}", which no rule in force defines',
            did_you_mean(name, sorted([*program.owners, *GIVEN])),
            remedy="Mend the mechanics. Until then, an action that reaches it cannot be judged.",
        )
        for user, name, origin, line in _uses(program, tuple(effects))
        if name not in program.owners and not program.lost(name)
    ]
    return [*undefined, *_unfit_hooks(program)]


def _unfit_hooks(program: Program) -> Iterator[Problem]:
    """Hooks on an event that nothing emits, or that cannot take the event's arguments."""
    calls = [call for unit in program.units.values() for call in _emits(unit.source)]
    emitted: dict[str, list[Sequence[str]]] = {name: [given] for name, given in EVENTS.items()}
    for call in calls:
        match call.args:
            case [ast.Constant(str(event)), *given]:
                emitted.setdefault(event, []).append([*map(ast.unparse, given)])
            case _:  # it could be any event
                return
    for event, hooks in program.hooks.events.items() if not program.problems else ():
        for hook in hooks:
            unit = program.units[hook.rule]
            function = unit.source.functions[hook.name]
            opening = f'rule {hook.rule} has a hook on "{event}"'
            if event not in emitted:
                message = f"{opening}, which no rule in force emits, so it never runs"
                remedy = did_you_mean(event, emitted) or _SEE_EVENTS
            elif not any(_takes(function.args, given) for given in emitted[event]):
                message = f"{opening} that cannot take the event's arguments"
                remedy = f"Write it as: def {hook.name}({', '.join(emitted[event][0])})"
            else:
                continue
            yield Problem.at(unit.place(function.lineno), message, remedy=remedy)


def _emits(source: Source) -> Iterator[ast.Call]:
    for statement in source.statements if "emit" in source.uses else ():
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "emit":
                yield node


def _takes(parameters: ast.arguments, given: Sequence[str]) -> bool:
    if any(argument.startswith("*") for argument in given):
        return True
    return 0 <= len(parameters.args) - len(given) <= len(parameters.defaults)


def _linked(ruleset: Ruleset, last: Collection[str] = ()) -> Program:
    world = World()
    world.load(ruleset, checking=True, last=last)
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
