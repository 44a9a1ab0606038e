"""The `void`, `uphold`, `set` and `assert` commands."""

from __future__ import annotations

from datetime import datetime
from typing import Any

import click

from nomictool.cli import options
from nomictool.cli.options import TIME, dry_run_option, game_path, json_option, why_option
from nomictool.cli.play import show_written
from nomictool.history.folder import changing
from nomictool.keeper.play.fields import plain_text, read_value
from nomictool.keeper.play.overrule import KEEPER, Overruled, rule_on_entry, rule_on_state

_NEGATIVE_VALUES = {"ignore_unknown_options": True}

by_option = click.option("--by", metavar="NAME", default=KEEPER, help="Who rules so.")
at_option = click.option("--at", type=TIME, help="When. By default, now.")


@click.command("void")
@click.argument("entry")
@why_option
@by_option
@dry_run_option
@json_option
def void_command(entry: str, why: str, by: str, dry_run: bool, as_json: bool) -> None:
    """Make an entry of the journal count for nothing.

    ENTRY is its id, or FILE:LINE as audit shows it. It may be an earlier void, uphold or set.

    \b
    Example:
      nomictool void journal.yaml:12 --why "Entered twice"
    """
    with changing(game_path()) as folder:
        done = rule_on_entry(folder, "void", entry, why, by=by, dry_run=dry_run)
    _show(done, as_json)


@click.command("uphold")
@click.argument("entry")
@why_option
@by_option
@dry_run_option
@json_option
def uphold_command(entry: str, why: str, by: str, dry_run: bool, as_json: bool) -> None:
    """Let an action stand that the referee refused.

    It runs again, past each requirement that it fails. ENTRY is its id, or FILE:LINE.

    \b
    Example:
      nomictool uphold k7m2xq4d --why "Allowed by judgement 14"
    """
    with changing(game_path()) as folder:
        done = rule_on_entry(folder, "uphold", entry, why, by=by, dry_run=dry_run)
    _show(done, as_json)


@click.command("set", context_settings=_NEGATIVE_VALUES)
@click.argument("path")
@click.argument("value")
@why_option
@by_option
@at_option
@dry_run_option
@json_option
def set_command(path: str, value: str, as_json: bool, **options: Any) -> None:
    """Set a value in the state.

    PATH follows the keys of `state --json`. VALUE may be a YAML [list] or {mapping}, and null
    removes the value.

    \b
    Example:
      nomictool set players.Ada.coins 12 --why "Prize for the best proposal"
    """
    _show(_rule_on_state("set", path, value, **options), as_json)


@click.command("assert", context_settings=_NEGATIVE_VALUES)
@click.argument("path")
@click.argument("value")
@click.option("--why", metavar="REASON", default="", help="For the record.")
@by_option
@at_option
@click.option("--anyway", is_flag=True, help="Write it even if it fails.")
@dry_run_option
@json_option
def assert_command(path: str, value: str, as_json: bool, **options: Any) -> None:
    """Check a value in the state, now and in every later audit.

    \b
    Example:
      nomictool assert players.Ada.coins 12 --at 2026-03-01 --why "The March report"
    """
    _show(_rule_on_state("assert", path, value, **options), as_json)


def _rule_on_state(
    kind: str, path: str, value: str, why: str, at: datetime | None, **options: Any
) -> Overruled:
    path, why = plain_text(path, "PATH"), plain_text(why, "--why")
    keys = read_value(path, "PATH") if path.startswith("[") else path
    given = read_value(plain_text(value, "VALUE"), "VALUE") if value.strip() else ""
    with changing(game_path()) as folder:
        return rule_on_state(folder, kind, keys, given, why, at=at, **options)


def _show(done: Overruled, as_json: bool) -> None:
    if as_json:
        options.show_json(done.as_json())
    else:
        lead = "This " if done.override.kind in ("void", "uphold") else ""
        options.show(lead + done.override.message)
        show_written(done.override.entry, done.commit)
    options.warn(done.warnings)
