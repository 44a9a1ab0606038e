"""What commands cost on 150 rules, at version 2 and after 1,500 versions.

Usage: python benchmarks/versions.py [FOLDER]
"""

from __future__ import annotations

import random
import sys
import tempfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from timing import NOMICTOOL, Cost, compare, cost

from nomictool import Game
from nomictool.files.yaml_write import LiteralText, dump
from nomictool.history.folder import changing
from nomictool.keeper.rules.plan import Plan

RULES, VERSIONS, ACTIONS, ROUNDS = 150, 1500, 1000, 7
START = datetime(1996, 1, 1, tzinfo=UTC)
WORDS = "a the player may must report office keeper vote within week public notice of any each"
CODE = """\
@action("cross-{n}")
def cross_{n}(by):
    coins = state.setdefault("coins", {{}})
    require(coins.get(by, 0) > -1000000, "too deep in debt")
    coins[by] = coins.get(by, 0) - toll
"""


def rule_file(number: int, chance: random.Random) -> str:
    """About 1,100 characters, as in a long-running game. Every fifth rule has mechanics."""
    sentences = [" ".join(chance.choices(WORDS.split(), k=14)).capitalize() for _ in range(14)]
    text = f"Bridge {number} may be crossed for 1 coins.\n\n" + ".\n".join(sentences) + "."
    rule = {"format": 1, "id": str(number), "title": f"Bridge {number}", "text": LiteralText(text)}
    if number % 5 == 0:
        rule |= {"reads": ["for {toll} coins"], "mechanics": LiteralText(CODE.format(n=number))}
    return dump(rule)


def proposal_file(number: int) -> str:
    """Each raises the toll of the next bridge."""
    toll, rule = divmod(number - 1, RULES)
    at = {"rule": f"roads/{rule + 1}", "quote": f"for {toll + 1} coins"}
    step = {"replace": at, "with": f"for {toll + 2} coins"}
    return dump({"format": 1, "id": f"p{number}", "title": f"Toll {number}", "steps": [step]})


def make_game(root: Path, versions: int) -> None:
    chance = random.Random(1)
    ids = [str(number + 1) for number in range(RULES)]
    times = (START + timedelta(weeks=VERSIONS) * (n / ACTIONS) for n in range(ACTIONS))
    files = {
        "ruleset/game.yaml": dump({"format": 1, "books": ["roads"]}),
        "ruleset/roads/book.yaml": dump({"format": 1, "sections": [{"id": "1", "rules": ids}]}),
        **{f"ruleset/roads/{n}.yaml": rule_file(int(n), chance) for n in ids},
        **{f"proposals/p{n}.yaml": proposal_file(n) for n in range(1, versions + ROUNDS)},
        "gamestate/journal.yaml": "".join(
            f"- {{at: {at:%Y-%m-%d}, by: Ada, do: cross-{chance.randrange(5, RULES, 5)}}}\n"
            for at in times
        ),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    with changing(Game.open(root).folder) as folder:
        plan = Plan(folder)
        for number in range(1, versions):
            plan.add_proposal(folder.proposals[f"p{number}"], START + timedelta(weeks=number), {})
        plan.commit("Apply the proposals")


def main(root: Path) -> None:
    games = {versions: root / f"version-{versions}" for versions in (2, VERSIONS)}
    for versions, game in games.items():
        make_game(game, versions)
    costs: dict[tuple[str, int], list[Cost]] = defaultdict(list)
    for turn in range(ROUNDS):
        costs["imports", 0].append(cost(sys.executable, "-c", "import click, ruamel.yaml, git"))
        for versions, game in games.items():
            for words in (
                ("apply", f"p{versions + turn}"),
                ("render", "--format", "mediawiki"),
                ("blame", "roads/1"),
                ("audit",),  # after `apply`, so that no cached result is for these rules
            ):
                costs[words[0], versions].append(cost(*NOMICTOOL, "-C", game, *words))

    compare("apply / importing its libraries", costs["apply", 2], costs["imports", 0], 3)
    for name, target in (("apply", 1.5), ("render", 1.5), ("blame", 10), ("audit", 10)):
        compare(f"{name}, version {VERSIONS:,} / 2", costs[name, VERSIONS], costs[name, 2], target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
