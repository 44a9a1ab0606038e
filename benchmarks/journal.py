"""What the commands cost on a long journal, in CPU time with their child processes."""

from __future__ import annotations

import argparse
import gzip
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path

from timing import NOMICTOOL, Cost, cost, typical

from nomictool import Game

ACTIONS, FEW = 100_000, 1000
ROOT = Path(__file__).resolve().parents[1]
IMPORTS = (sys.executable, "-c", "import click, ruamel.yaml, git")
NAMES = re.compile(r"(?<=[ {])(?:by|to|with|target|match): [^,}]+|(?<=players: \[)[^]]+")


def copies(lines: list[str], times: int) -> list[str]:
    """The same play by several sets of players at once, each in matches of its own."""

    def renamed(line: str, copy: int) -> str:
        suffix = f"-{copy}" if copy else ""
        return NAMES.sub(lambda found: found[0].replace(",", f"{suffix},") + suffix, line)

    return [renamed(line, copy) for line in lines for copy in range(times)]


def journal(cards: Path) -> list[str]:
    if (cards / "bench.yaml.gz").is_file():
        return gzip.decompress((cards / "bench.yaml.gz").read_bytes()).decode().splitlines(True)
    files = (ROOT / "gamestate/journal.yaml", ROOT / "nomictool/starters/cards/demo.yaml")
    play = [line for file in files for line in file.open(encoding="utf-8") if line[0] == "-"]
    return copies(play, ACTIONS // len(play) + 1)[:ACTIONS]


def make_game(root: Path, lines: list[str], cards: Path) -> Path:
    game = Game.init(root, "cards")
    game.apply("p88", at="2005-06-01")
    if (cards / "p89.txt").is_file():
        game.propose(cards / "p89.txt")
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


class Bench:
    """The games, each made when a row first needs it."""

    def __init__(self, scratch: Path, cards: Path, rounds: int) -> None:
        self.scratch, self.cards, self.rounds = scratch, cards, rounds
        self.lines, self.turns = journal(cards), 0

    def game(self, size: int) -> Path:
        if not (root := self.scratch / str(size)).exists():
            lines = copies(self.lines, size // ACTIONS) if size > ACTIONS else self.lines[:size]
            make_game(root, lines, self.cards)
            if size <= ACTIONS:
                cost(*NOMICTOOL, "-C", root, "state")  # leaves the checkpoint
        return root

    def run(self, size: int, *words: object) -> Cost:
        return cost(*NOMICTOOL, "-C", self.game(size), *words, allowed=(0, 1))

    def audit(self, size: int = ACTIONS) -> Cost:
        return self.run(size, "audit", "--no-cache")

    def record(self, size: int) -> Cost:
        self.turns += 1
        return cost(*NOMICTOOL, "-C", self.game(size), "record", "--by", f"N{self.turns}", "join")

    def proposal(self, size: int) -> str:
        """A new one, which changes a rule's text."""
        self.turns += 1
        file = self.scratch / "proposal.txt"
        file.write_text(f'Append "Day {self.turns}." to the rule "Joining".', encoding="utf-8")
        return str(Game.open(self.game(size)).propose(file)["proposal"])

    def resolve(self, size: int) -> Cost:
        return cost(*NOMICTOOL, "-C", self.game(size), "resolve", self.proposal(size))

    def record_after_apply(self, size: int) -> Cost:
        cost(*NOMICTOOL, "-C", self.game(size), "apply", self.proposal(size))
        return self.record(size)

    @cached_property
    def ledger(self) -> Path:
        return make_ledger(self.scratch / "gifts.journal")


Work = Callable[[Bench], Cost]


def scaling(work: Callable[[Bench, int], Cost]) -> tuple[str, Work, Work, float]:
    return f"{ACTIONS:,} / {FEW:,} actions", lambda b: work(b, ACTIONS), lambda b: work(b, FEW), 2


ROWS: dict[str, tuple[str, Work, Work, float]] = {
    "audit": ("/ hledger", Bench.audit, lambda b: cost("hledger", "check", "-f", b.ledger), 0.7),
    "tenfold": ("/ audit", lambda b: b.audit(10 * ACTIONS), Bench.audit, 12),
    "record": ("/ the imports", lambda b: b.record(FEW), lambda _: cost(*IMPORTS), 2.5),
    "state": ("/ the imports", lambda b: b.run(FEW, "state"), lambda _: cost(*IMPORTS), 2),
    "help": (
        "/ --version",
        lambda _: cost(*NOMICTOOL, "--help"),
        lambda _: cost(*NOMICTOOL, "--version"),
        1.3,
    ),
    "long-record": scaling(Bench.record),
    "long-state": scaling(lambda b, size: b.run(size, "state")),
    "proposals": scaling(lambda b, size: b.run(size, "proposals")),
    "resolve": scaling(Bench.resolve),
    "after-apply": scaling(Bench.record_after_apply),
    "site": ("/ audit", lambda b: b.run(ACTIONS, "site", b.scratch / "site"), Bench.audit, 2),
}
MEMORY = {"audit": 200, "tenfold": 600}  # targets, in MB


def measure(bench: Bench, row: str) -> None:
    if row == "audit" and not shutil.which("hledger"):
        return print("hledger is not installed, so audit has nothing to be compared with.")
    against, one, other, target = ROWS[row]
    pairs = [(one(bench), other(bench)) for _ in range(1 if row == "tenfold" else bench.rounds)]
    a, b = map(typical, zip(*pairs, strict=True))
    figures = f"{a.cpu:6.2f} s / {b.cpu:4.2f} s = {a.cpu / b.cpu:5.2f} (target {target:g})"
    memory = f", in {a.memory:.0f} MB (target {MEMORY[row]})" if row in MEMORY else ""
    return print(f"{row} {against}".ljust(36), figures + memory, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--row", action="append", choices=ROWS, help="may be repeated; default: all"
    )
    parser.add_argument("--rounds", type=int, default=5)
    about = "a folder with bench.yaml.gz and p89.txt; without them, the demo is repeated"
    parser.add_argument("--cards", type=Path, default=ROOT.parent / "shared/cards", help=about)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.cards, options.rounds)
        for row in options.row or ROWS:
            measure(bench, row)
