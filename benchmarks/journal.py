"""What `audit`, `record` and `state` cost on a long journal, against `hledger check`.

Usage: python benchmarks/journal.py [--no-tenfold]
"""

from __future__ import annotations

import gzip
import random
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

from timing import NOMICTOOL, Cost, compare, cost, typical

from nomictool import Game

ACTIONS, FEW, ROUNDS = 100_000, 1000, 5
ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared/cards"
NAMES = re.compile(r"(?<=[ {])(?:by|to|with|target|match): [^,}]+|(?<=players: \[)[^]]+")


def copies(lines: list[str], times: int) -> list[str]:
    """The same play by several sets of players at once, each in matches of its own."""

    def renamed(line: str, copy: int) -> str:
        suffix = f"-{copy}" if copy else ""
        return NAMES.sub(lambda found: found[0].replace(",", f"{suffix},") + suffix, line)

    return [renamed(line, copy) for line in lines for copy in range(times)]


def journal() -> list[str]:
    if (SHARED / "bench.yaml.gz").is_file():
        return gzip.decompress((SHARED / "bench.yaml.gz").read_bytes()).decode().splitlines(True)
    files = (ROOT / "gamestate/journal.yaml", ROOT / "nomictool/starters/cards/demo.yaml")
    play = [line for file in files for line in file.open(encoding="utf-8") if line[0] == "-"]
    return copies(play, ACTIONS // len(play) + 1)[:ACTIONS]


def make_game(root: Path, lines: list[str]) -> Path:
    game = Game.init(root, "cards")
    game.apply("p88", at="2005-06-01")
    if (SHARED / "p89.txt").is_file():
        game.propose(SHARED / "p89.txt")
        game.apply("p89", at="2005-09-01")
    (root / "gamestate/journal.yaml").write_text("".join(lines), encoding="utf-8")
    return root


def make_ledger(path: Path) -> Path:
    chance = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        for n in range(ACTIONS):
            giver, taker = chance.sample(range(300), 2)
            file.write(f"{date(2005, 3, 1) + timedelta(days=n // 400)} gift {n}\n")
            file.write(f"  players:p{taker}  {chance.randrange(1, 99)} G\n  players:p{giver}\n\n")
    return path


def main(scratch: Path) -> None:
    lines, ledger = journal(), make_ledger(scratch / "gifts.journal")
    games = {size: make_game(scratch / str(size), lines[:size]) for size in (FEW, ACTIONS)}
    costs: dict[tuple[str, int], list[Cost]] = defaultdict(list)

    def audit(game: Path) -> Cost:
        return cost(*NOMICTOOL, "-C", game, "audit", "--no-cache", allowed=(0, 1))

    for game in games.values():
        cost(*NOMICTOOL, "-C", game, "state")  # the first time
    for turn in range(ROUNDS):
        costs["audit", ACTIONS].append(audit(games[ACTIONS]))
        if shutil.which("hledger"):
            costs["hledger", ACTIONS].append(cost("hledger", "check", "-f", ledger))
        for size, game in games.items():
            for words in (("record", "--by", f"Newcomer{turn}", "join"), ("state",)):
                costs[words[0], size].append(cost(*NOMICTOOL, "-C", game, *words))
    if costs["hledger", ACTIONS]:
        compare("audit / hledger check", costs["audit", ACTIONS], costs["hledger", ACTIONS], 1.5)
    else:
        print("hledger is not installed, so audit has nothing to be compared with.")
    print(f"audit's memory at its peak: {typical(costs['audit', ACTIONS]).memory:.0f} MB")
    for name in ("record", "state"):
        compare(f"{name}, {ACTIONS:,} / {FEW:,} actions", costs[name, ACTIONS], costs[name, FEW], 2)
    if "--no-tenfold" not in sys.argv:
        tenfold = audit(make_game(scratch / "tenfold", copies(lines, 10)))
        compare("audit, ten times the size", [tenfold], costs["audit", ACTIONS], 12)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
