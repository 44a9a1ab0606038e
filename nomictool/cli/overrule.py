"""The `void`, `uphold`, `set` and `assert` commands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from nomictool.cli.options import (
    at_option,
    command,
    dry_run_option,
    why_option,
)
from nomictool.cli.output import (
    game,
    show,
)
from nomictool.cli.play import show_written

if TYPE_CHECKING:
    from nomictool.keeper.play.overrule import Overruled


_NEGATIVE_VALUES = {"ignore_unknown_options": True}

by_option = click.option("--by", metavar="NAME", help="Who rules so.")
_at_option = at_option("When. By default, now.")


@command("void")
@click.argument("entry")
@why_option
@by_option
@dry_run_option
def void_command(**given: Any) -> None:
    """Make an entry of the journal count for nothing.

    ENTRY is its id, its number, or FILE:LINE as audit shows it. It may be an earlier void, uphold,
    set or assert.

    \b
    Example:
      nomictool void journal.yaml:12 --why "Entered twice"
    """
    game(_show).void(**given)


@command("uphold")
@click.argument("entry")
@why_option
@by_option
@dry_run_option
def uphold_command(**given: Any) -> None:
    """Let an action stand that the referee refused.

    It runs again, past each requirement that it fails. ENTRY is its id, number or FILE:LINE.

    \b
    Example:
      nomictool uphold k7m2xq4d --why "Allowed by judgement 14"
    """
    game(_show).uphold(**given)


@command("set", context_settings=_NEGATIVE_VALUES)
@click.argument("path")
@click.argument("value")
@why_option
@by_option
@_at_option
@dry_run_option
def set_command(path: str, value: str, **given: Any) -> None:
    """Set a value in the state.

    PATH follows the keys of `state --json`. VALUE may be a YAML [list] or {mapping}, and null
    removes the value.

    \b
    Example:
      nomictool set players.Ada.coins 12 --why "Prize for the best proposal"
    """
    game(_show).set(*_typed(path, value), **given)


@command("assert", context_settings=_NEGATIVE_VALUES)
@click.argument("path")
@click.argument("value")
@click.option("--why", metavar="REASON", default="", help="For the record.")
@by_option
@_at_option
@click.option("--anyway", is_flag=True, help="Write it even if it fails.")
@dry_run_option
def assert_command(path: str, value: str, **given: Any) -> None:
    """Check a value in the state, now and in every later audit.

    \b
    Example:
      nomictool assert players.Ada.coins 12 --at 2026-03-01 --why "The March report"
    """
    game(_show).assert_(*_typed(path, value), **given)


def _typed(path: str, value: str) -> tuple[Any, Any]:
    from nomictool.keeper.play.fields import plain_text, read_value

    path, value = plain_text(path, "PATH"), plain_text(value, "VALUE")
    keys = read_value(path, "PATH") if path.startswith("[") else path
    return keys, read_value(value, "VALUE") if value else ""


def _show(done: Overruled) -> None:
    lead = "This " if done.override.kind in ("void", "uphold") else ""
    show(lead + done.override.message)
    show_written(done.override.entry, done.commit)
