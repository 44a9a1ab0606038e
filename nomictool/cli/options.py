"""The options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(path_type=Path)


def _note_json(ctx: click.Context, param: click.Parameter, value: bool) -> None:
    ctx.meta["json"] = value


def _pairs(ctx: click.Context, param: click.Parameter, given: Any) -> list[tuple[str, str]]:
    return [pair.rpartition("=")[::2] for pair in given]


def at_option(help: str, name: str = "--at") -> Callable[[Any], Any]:
    return click.option(name, metavar="TIME", help=help)


_json_option = click.option(
    "--json",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_note_json,
    help="Print JSON.",
)
assume_option = click.option(
    "--assume",
    metavar="ID=OUTCOME",
    multiple=True,
    callback=_pairs,
    help="Take a proposal as adopted or rejected, or a condition as true or false.",
)
version_option = click.option("--version", type=int, help="This version, not the latest.")
in_force_option = at_option("The version in force at this time.")
why_option = click.option("--why", metavar="REASON", required=True, help="For the record.")
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what would change, and change nothing."
)
drop_option = click.option(
    "--drop",
    metavar="VERSION",
    type=int,
    multiple=True,
    help="Leave out a later correction that would no longer apply.",
)


def command(name: str, **settings: Any) -> Callable[[Callable[..., None]], click.Command]:
    """A command that takes --json, as nearly all do."""
    return lambda function: _json_option(click.command(name, **settings)(function))
