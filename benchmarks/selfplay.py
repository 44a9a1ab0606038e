"""What self-play and `moves` cost, in CPU time, beside `audit` and `state` on the same matches."""

from __future__ import annotations

import argparse
import json
import tempfile
from pathlib import Path

from timing import NOMICTOOL, Cost, cost, typical

from nomictool import Game


def measure(title: str, root: Path, games: int) -> None:
    def command(*words: object) -> Cost:
        return cost(*NOMICTOOL, "-C", root, *words, allowed=(0, 1))

    def simulate(bots: str, count: int) -> Cost:
        return command("simulate", "--jobs", 1, "--bots", bots, "--games", count)

    out, journal = root / "matches", root / "all.yaml"
    Game.open(root).simulate(games=games, bots="random,random", journals=out, jobs=1)
    texts = [file.read_text(encoding="utf-8") for file in sorted(out.glob("*.yaml"))]
    for number, text in enumerate(texts):
        for name in ("North", "South", "trial"):
            texts[number] = text = text.replace(name, f"{name}{number}")
    journal.write_text("".join(texts), encoding="utf-8")
    first, actions = out / "match-0001.yaml", "".join(texts[1:]).count("\n")
    audits = [command("audit", "--no-cache", "--journal", file) for file in (first, journal)]
    one, many = simulate("random,random", 1), simulate("random,random", games)
    greedy = simulate("greedy,greedy", games)
    move, action = (many.cpu - one.cpu) / actions, (audits[1].cpu - audits[0].cpu) / actions
    first.write_text("".join(first.read_text(encoding="utf-8").splitlines(True)[:30]), "utf-8")
    moves = typical(command("moves", "--by", "North", "--journal", first) for _ in range(3))
    state = typical(command("state", "--journal", first) for _ in range(3))
    figures = {
        "random move / audited action (target 6)": move / action,
        "moves / state (target 1.3)": moves.cpu / state.cpu,
        f"memory, {games} matches / 1": many.memory / one.memory,
        "random matches a second": (games - 1) / (many.cpu - one.cpu),
        "greedy matches a second": (games - 1) / (greedy.cpu - one.cpu),
    }
    print(title, json.dumps({name: round(n, 2) for name, n in figures.items()}, indent=2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        Game.init(race := Path(folder, "race"), "cards").apply("p88", at="2005-06-01")
        Game.init(nebraska := Path(folder, "nebraska"), "nebraska")
        measure("The Race", race, games)
        measure("Nebraska", nebraska, games)


if __name__ == "__main__":
    main()
