"""Imports point one way, and every command has its method."""

import ast
import inspect
from functools import cache
from pathlib import Path

import click
import pytest

import nomictool
from nomictool.cli.main import nomictool as program

PACKAGE = Path(nomictool.__file__).parent
# Each may import those before it.
LAYERS = [
    *("problems", "progress", "times", "files", "rulebook", "inbox", "importers"),
    *("proposal", "reader", "amend", "mechanics", "referee", "selfplay", "history", "publish"),
    *("lint", "arguments", "keeper", "game", "cli"),
]
ONLY_IN = {"git": "history", "click": "cli"}


@cache
def imports():
    return list(each_import())


def each_import():
    for path in sorted(PACKAGE.rglob("*.py")):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((layer, alias.name, path) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((layer, f"{node.module}.{alias.name}", path) for alias in node.names)


def test_no_package_imports_one_that_comes_after_it():
    upward = [
        f"{path.relative_to(PACKAGE)}: {name}"
        for layer, name, path in imports()
        if name.startswith("nomictool.") and not layer.startswith("__")
        if LAYERS.index(name.split(".")[1]) > LAYERS.index(layer)
    ]
    assert upward == []


def test_only_history_uses_git_and_only_cli_uses_click():
    strays = [
        path for layer, name, path in imports() if ONLY_IN.get(name.split(".")[0], layer) != layer
    ]
    assert strays == []


@pytest.mark.parametrize("command", program.list_commands(click.Context(program)))
def test_a_command_has_a_typed_method(command):
    name = {"import": "import_book", "assert": "assert_"}.get(command, command.replace("-", "_"))
    signature = inspect.signature(getattr(nomictool.Game, name))
    untyped = [p.name for p in signature.parameters.values() if p.annotation is p.empty]
    assert untyped in ([], ["self"])
    assert signature.return_annotation is not signature.empty


def test_a_players_text_never_names_a_file(blank):
    game = nomictool.Game.open(blank)
    game.record("join", by="Ada")
    with pytest.raises(nomictool.Refusal, match=r"@secret\.txt"):
        game.record("vote", {"proposal": "@secret.txt", "vote": "FOR"}, by="Ada")


def test_a_game_takes_its_folder_as_text(blank):
    assert nomictool.Game(str(blank)).state() == nomictool.Game.open(blank).state()
