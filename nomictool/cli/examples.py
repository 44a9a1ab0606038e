"""The `test` command."""

from __future__ import annotations

import sys

import click

from nomictool.cli.common import counted, game_path, json_option, show, show_json, warn
from nomictool.history.folder import reading
from nomictool.keeper.examples import try_rules


@click.command("test")
@click.argument("rules", metavar="[RULE]...", nargs=-1)
@json_option
def test_command(rules: tuple[str, ...], as_json: bool) -> None:
    """Run the examples that the rules carry.

    The rule files are taken as they stand, so an edit can be tried before it is recorded.

    \b
    Example:
      nomictool test
      nomictool test roads/2
    """
    tested = try_rules(reading(game_path()), rules)
    if as_json:
        show_json(tested.as_json())
    else:
        for problem in tested.failures:
            show(str(problem))
        outcomes = ("passed", "failed", "skipped")
        found = ", ".join(f"{tested.count(word)} {word}" for word in outcomes if tested.count(word))
        total = counted(len(tested.results), "example")
        show(f"{total}: {found}." if found else "There are no examples to run.", bold=True)
    warn(tested.warnings)
    sys.exit(1 if tested.failures else 0)
