"""Gives the actions of an older game the wordings that the starters now have for them."""

from __future__ import annotations

from nomictool.files.node import FORMAT
from nomictool.files.yaml_write import dump
from nomictool.history.folder import Folder
from nomictool.keeper.start import starters
from nomictool.mechanics.patterns import compile_pattern, slots
from nomictool.mechanics.wordings import Wordings, declared
from nomictool.mechanics.world import World
from nomictool.problems import Problem, Refusal
from nomictool.rulebook.model import ACTIONS

NAME = "wordings"


def propose_wordings(folder: Folder) -> dict[str, list[str]]:
    """File a proposal that changes no prose and no code. Gives the actions of each rule in it."""
    world = World()
    world.load(folder.ruleset)
    worded, new = set(Wordings(folder.ruleset).actions), dict[str, dict[str, str]]()
    for starter in starters().values():
        ruleset = Folder(starter.home).versions.ruleset(1)
        offered = {p: name for _, rule in ruleset.rules() for p, name in declared(rule).items()}
        for name, action in world.program.actions.items():
            patterns = [pattern for pattern in offered if offered[pattern] == name]
            fields = {
                slot.name.removesuffix("_") for p in patterns for slot in slots(compile_pattern(p))
            }
            needed = {field.name for field in action.fields if field.required}
            if patterns and name not in worded and needed <= fields <= {"by", *action.by_name}:
                new.setdefault(action.rule, {}).update(dict.fromkeys(patterns, name))
                worded.add(name)
    if not new:
        remedy = 'Write wordings under a rule\'s "phrases", and give them with: nomictool enforce'
        raise Refusal(Problem("the starters have no wordings that this game lacks", remedy=remedy))
    if NAME in folder.proposals:
        remedy = f"If it is not yet in force: nomictool apply {NAME}"
        raise Refusal(
            Problem("the wordings are proposed already", folder.proposals.file(NAME), remedy=remedy)
        )
    steps = []
    for ref, rule in folder.ruleset.rules():
        if ref in new and rule.mechanics:
            phrases = {group: dict(patterns) for group, patterns in rule.mechanics.phrases.items()}
            steps.append(
                {"enforce": ref, "phrases": phrases | {ACTIONS: declared(rule) | new[ref]}}
            )
    head = {"format": FORMAT, "id": NAME, "title": "Wordings for mail", "status": "adopted"}
    folder.commit(
        {folder.proposals.file(NAME): dump({**head, "steps": steps})}, "Propose wordings for mail"
    )
    return {ref: sorted(set(patterns.values())) for ref, patterns in new.items()}
