import json
import shutil
import subprocess
import sys

import click
import pytest
from playing import git, run, write

from nomictool.cli.main import COMMANDS, nomictool
from nomictool.keeper import start

NAMES = [name for job in COMMANDS.values() for name in job]


@pytest.mark.parametrize("starter", start.starters())
def test_each_starter_begins_clean_and_legal(tmp_path, starter):
    run("init", tmp_path / "game", "--from", starter)
    assert git(tmp_path / "game", "status", "--porcelain") == ""
    audit = run("audit", "--json", game=tmp_path / "game").json
    assert audit["illegal"] == audit["warnings"] == []


@pytest.mark.slow
def test_a_starter_is_taken_at_version_1_even_after_play(cards, tmp_path, monkeypatch):
    fresh = run("render", "--format", "mediawiki", game=cards).out
    run("apply", "p88", game=cards)
    shutil.copy(start.starters()["cards"].folder / "starter.yaml", cards)
    monkeypatch.setattr(start, "_STARTERS", tmp_path)
    run("init", tmp_path / "again", "--from", "cards")
    assert run("render", "--format", "mediawiki", game=tmp_path / "again").out == fresh
    assert "Version 2: p88" in run("apply", "p88", game=tmp_path / "again").out


def test_init_never_overwrites_a_game(tolls):
    assert "already holds ruleset/" in run("init", tolls, "--from", "blank", status=2).err


def test_a_misspelt_starter_gets_a_suggestion_and_leaves_no_folder(tmp_path):
    assert 'mean "cards"' in run("init", tmp_path / "game", "--from", "crads", status=2).err
    assert not (tmp_path / "game").exists()


def test_a_running_game_moves_in(tmp_path):
    rules = [{"id": "101", "text": "Obey the rules."}]
    book = write(tmp_path / "book.json", json.dumps({"sections": [{"rules": rules}]}))
    run("init", tmp_path / "game", "--from", book)
    stored = run("render", "rules", "--format", "json", game=tmp_path / "game").json
    assert stored["sections"][0]["rules"][0]["text"] == "Obey the rules."


@pytest.mark.parametrize("name", ["../out", "versions", "Two Words"])
def test_a_rulebooks_name_cannot_lead_elsewhere(tolls, name):
    said = run("import", "book.txt", "--as", name, game=tolls, status=2).err
    assert "cannot name a rulebook" in said


def test_the_demo_applies_audits_and_publishes(built, copy_game, tmp_path):
    said = built("demo").with_name("said.txt").read_text(encoding="utf-8")
    copy_game("demo", tmp_path / "demo")
    assert "Version 2: p88" in said
    assert "illegal under cards/" in said
    assert "Gamma Edition" in (tmp_path / "demo/published/rules.wiki").read_text(encoding="utf-8")
    assert git(tmp_path / "demo", "status", "--porcelain") == ""
    for line in said.partition("Try next")[2].splitlines()[2:]:
        assert run(*line.split()[1:], game=tmp_path / "demo").out


def test_outside_a_game_the_remedy_is_named(tmp_path):
    assert "nomictool init" in run("audit", game=tmp_path, status=2).err


def test_a_misspelt_command_gets_a_suggestion():
    assert 'Did you mean "audit"?' in run("audti", status=2).err


@pytest.mark.parametrize("name", NAMES)
def test_each_commands_help_has_an_example(name):
    assert f"nomictool {name}" in run(name, "--help").out.partition("Example")[2]
    assert "..." not in nomictool.get_command(click.Context(nomictool), name).get_short_help_str(90)


def test_help_imports_neither_git_nor_jinja2():
    command = [sys.executable, "-X", "importtime", "-m", "nomictool", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"git", "jinja2", "rich"}
