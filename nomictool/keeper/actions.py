"""The actions that the rules in force define."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.mechanics.fields import FieldType
from nomictool.mechanics.world import World
from nomictool.problems import Problem


def list_actions(
    folder: Folder, at: datetime | None = None
) -> tuple[list[dict[str, Any]], list[Problem]]:
    """Each action in the order of the rules, and the problems that may hide others."""
    ruleset = folder.ruleset_at(folder.versions.at(at or times.now()))
    world = World()
    world.load(ruleset)
    titles = {ref: rule.title for ref, rule in ruleset.rules()}
    actions = [
        {
            "action": action.name,
            "rule": action.rule,
            "title": titles[action.rule],
            "fields": [
                {
                    "name": field.name,
                    "type": str(field.type),
                    "form": _form(field.type),
                    "required": field.required or bool(field.parameter and field.type.item),
                }
                for field in action.fields
            ],
        }
        for action in world.program.actions.values()
    ]
    return actions, world.program.problems


def _form(kind: FieldType) -> str:
    """How a value is typed on the command line."""
    if kind.item:
        item = f"[{_form(kind.item)}]" if kind.item.item else _form(kind.item)
        return f"{_form(kind.key)}:{item},..." if kind.key else f"{item},..."
    name = {"entry": kind.of, "key": "name"}.get(kind.kind, kind.kind)
    return name.upper().replace(" ", "-")
