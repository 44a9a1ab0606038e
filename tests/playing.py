"""Running commands as a keeper would, and a tiny game to run them on."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from nomictool import Game
from nomictool.cli.main import nomictool


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*args, game=None, status=0):
    """Run a command in this process, and check its exit status unless that is None."""
    words = [*(("-C", game) if game else ()), *args]
    result = CliRunner().invoke(nomictool, list(map(str, words)), catch_exceptions=False)
    assert status in (None, result.exit_code), result.output
    return Ran(result.exit_code, result.stdout, result.stderr)


def lacks(what):
    """Skip a test that needs a program which is absent. CI installs them all, so there it fails."""
    (pytest.fail if os.environ.get("NOMICTOOL_NO_SKIPS") else pytest.skip)(f"needs {what}")


def git(game, *args):
    who = ("-c", "user.name=Keeper", "-c", "user.email=keeper@example.org")
    command = ["git", "-C", str(game), *who, *args]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def write(path: Path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def edit(path: Path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def commit_all(game):
    git(game, "add", "-A")
    git(game, "commit", "-m", "Edit by hand")


def copy_of(game, folder):
    """Quicker than building it again."""
    shutil.copytree(game, folder, ignore=shutil.ignore_patterns(".nomictool"))
    git(folder, "update-index", "--refresh")
    return folder


def apply_p88(cards):
    Game(cards).apply("p88", at="2005-06-01T00:00:00Z")


class Unchanging(Game):
    """A game that tests only read, so that its files need be parsed only once."""

    @cached_property
    def _read(self):
        return super()._reading()

    def _reading(self):
        return self._read


def files_of(game):
    """Every file of a game with its bytes, and the commit, to show that nothing changed."""
    paths = (p for p in game.rglob("*") if p.is_file())
    kept = {p: p.read_bytes() for p in paths if not {".git", ".nomictool"} & set(p.parts)}
    return kept, git(game, "rev-parse", "HEAD")


def propose(game, name, *steps):
    """File a proposal whose steps are given as lines of YAML."""
    lines = "".join(f"  - {step}\n" for step in steps)
    run("propose", write(game.parent / f"{name}.yaml", f"id: {name}\nsteps:\n{lines}"), game=game)


def texts(game, *options):
    """The rules of the tolls game by id."""
    book = run("render", "roads", "--format", "json", *options, game=game).json
    return {rule["id"]: rule["text"] for section in book["sections"] for rule in section["rules"]}


def last_verdict(game, file, entries):
    """After legal actions: "legal", "unjudged" or the rule broken. One that fails is taken off."""
    file.write_text("".join(f"- {json.dumps(entry)}\n" for entry in entries))
    audit = game.audit(journal=file)
    faults = audit["illegal"] + audit["unjudged"]
    assert [fault for fault in faults if fault["event"] != len(entries)] == []
    if not faults:
        return "legal"
    entries.pop()
    return "unjudged" if audit["unjudged"] else faults[0]["rule"]


def make_tolls(game):
    """A game of two rules, in which travellers start with 10 coins and cross for 2."""
    write(game / "ruleset/game.yaml", "format: 1\ntitle: Tolls\nbooks: [roads]\n")
    write(
        game / "ruleset/roads/book.yaml",
        """
        format: 1
        title: The Roads
        sections:
          - {id: "1", title: Travel, rules: ["1", "2"]}
        """,
    )
    write(
        game / "ruleset/roads/1.yaml",
        """
        format: 1
        id: "1"
        title: Travellers
        text: |
          Anyone may join, and then has 10 coins.
        reads:
          - has {purse} coins
        mechanics: |
          @on("start")
          def set_up():
              state.setdefault("coins", {})

          @action("join")
          def join(by):
              require(by not in state.coins, f"{by} has already joined")
              state.coins[by] = purse
        """,
    )
    write(
        game / "ruleset/roads/2.yaml",
        """
        format: 1
        # The oldest rule of the game.
        id: "2"
        title: The Bridge
        text: |
          A traveller may cross the bridge for 2 coins. The bridge is made of stoen.
        reads:
          - for {toll} coins
        mechanics: |
          @action("cross")
          def cross(by):
              require(state.coins.get(by, 0) >= toll, f"{by} cannot pay {toll} coins")
              state.coins[by] -= toll
        """,
    )
    write(
        game / "gamestate/journal.yaml",
        """
        - {at: 2026-01-01T12:00:00Z, by: Ada, do: join}
        - {at: 2026-02-10T12:00:00Z, by: Ada, do: cross}
        - {at: 2026-03-10T12:00:00Z, by: Ada, do: cross}
        - {at: 2026-04-10T12:00:00Z, by: Ada, do: cross}
        """,
    )
    git(game, "init", "--quiet")
    commit_all(game)
    return game
