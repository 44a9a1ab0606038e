"""The catalogue's entries that can never be played, found before anyone tries."""

from __future__ import annotations

from collections.abc import Iterator

from nomictool.mechanics.limits import CannotJudge, Illegal
from nomictool.mechanics.phrases import unread_lines
from nomictool.mechanics.world import EPOCH
from nomictool.problems import Problem
from nomictool.referee.referee import Referee
from nomictool.rulebook.model import Entry, Era, Ruleset

CHECK = "check"  # the event


def unplayable(ruleset: Ruleset) -> dict[str, list[Problem]]:
    """By ref: the lines that nothing reads, and what the rules' `check` hooks refuse."""
    found: dict[str, list[Problem]] = {}
    for entry, problem in (*_unread(ruleset), *refused_entries(ruleset)):
        found.setdefault(entry.ref, []).append(problem)
    return found


def _unread(ruleset: Ruleset) -> Iterator[tuple[Entry, Problem]]:
    problems = unread_lines(ruleset)
    for entry in ruleset.catalogue if problems else ():
        yield from ((entry, p) for p in problems if p.message.startswith(f"{_named(entry)}:"))


def refused_entries(ruleset: Ruleset) -> Iterator[tuple[Entry, Problem]]:
    """Each hook judges each entry, in the state that the `start` hooks set up."""
    codes = (rule.mechanics.code for _, rule in ruleset.rules() if rule.mechanics)
    if not ruleset.catalogue or not any(CHECK in code for code in codes):
        return
    referee = Referee([Era(1, None, ruleset)], {})
    referee.advance(referee.time)
    world = referee.world
    for entry in ruleset.catalogue:
        reasons = {}
        for hook in world.program.listeners.get(CHECK, ()):
            world.begin(EPOCH)
            try:
                hook(entry.kind, entry.name)
            except Illegal as refusal:
                reasons[f"can never be played: {refusal.message}"] = refusal.rule
            except Exception as error:
                fault = world.program.fault(error)
                how = "can never be played" if isinstance(fault, CannotJudge) else "fails a check"
                if not fault.message.startswith("no phrase reads"):  # told with its line
                    reasons[f"{how}: {fault.message}"] = fault.rule or ""
            for part in world.holdings:
                reasons[f"{part.name} can never be used: {part.message}"] = part.rule
            world.holdings.clear()
            world.machine.roll_back()
        for reason, rule in reasons.items():
            remedy = f"Change the {entry.kind}" + (f", or rule {rule}." if rule else ".")
            yield entry, Problem.at(entry.origin, f"{_named(entry)}: {reason}", remedy=remedy)


def reason_in(problem: Problem) -> str:
    """Its message, without the entry's name."""
    return problem.message.partition('": ')[2]


def _named(entry: Entry) -> str:
    return f'{entry.kind} "{entry.name}"'
