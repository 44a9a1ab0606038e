"""The part of the state that is about one match or one player."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from nomictool.problems import BadInput, Problem, did_you_mean


def narrowed(state: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """What is kept under all these keys, with the single values on the way there."""
    if not names:
        return state
    kept = {key: part for key in state if (part := _under(state[key], set(names) - {key}))}
    if not kept:
        keys = set(_keys(state))
        hints = [did_you_mean(name, keys) for name in names if name not in keys]
        message = f"the state has nothing about {' and '.join(names)}"
        raise BadInput(Problem(message, remedy=" ".join(hints).strip() or "See: nomictool state"))
    return kept


def _under(value: Any, names: set[str]) -> Any:
    if not names:
        return value
    if not isinstance(value, dict):
        return None
    kept = {k: part for k, v in value.items() if (part := _under(v, names - {k})) is not None}
    if not kept or names & value.keys():
        return kept or None
    return {k: v for k, v in value.items() if not isinstance(v, dict | list)} | kept


def _keys(value: Any) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else ():
        yield key
        yield from _keys(item)
