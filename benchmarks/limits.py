"""That reading takes time in proportion to length, and that what is over a limit stops soon.

Usage: python benchmarks/limits.py
"""

from __future__ import annotations

import resource
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from textwrap import indent

from timing import NOMICTOOL, cost

from nomictool.files.node import load_yaml
from nomictool.reader import read_proposals
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee
from nomictool.rulebook.model import Book, Era, Mechanics, Rule, Ruleset, Section

SHORT, LONG = 4000, 40_000  # characters, within the limit on steps
PIECES = {
    "instructions": 'Amend rule 1 by replacing "2 coins" with "3 coins".\n\n',
    "new rules": 'Enact a rule titled "Mills":\n\n  A mill grinds corn, and is\n  slow.\n\n',
    "one long list": 'Amend rule 1 by:\n* replacing "2" with "3"\n',
    "prose": "Grant each player 5 coins. ",
    "one long sentence": "and the geese ",
    "unclosed quotations": 'Amend rule 1 by replacing "2 ',
    "unclosed blocks": "Append to rule 1: {{ the geese\n",
    "HTML": "<p>Add to rule 1:</p><blockquote><p>Geese &amp; ducks.</p></blockquote>",
    "BBCode": "Add to rule 1: [quote]Geese [b]and[/b] ducks.[/quote]\n",
    "unmarked paragraphs": "Append to rule 1:\n\nGeese pay.\n\nDucks too.\n\n",
    "brackets": "[({",
    "apostrophes": "Replace 'the geese's ",
}
LAUGHS = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
TOO_MUCH = {
    "big.txt": "Grant each player 5 coins.\n" * 700_000,
    "steps.txt": PIECES["instructions"] * 2500,
    "deep.yaml": "steps: " + "[" * 100_000,
    "aliases.yaml": f"a0: &a0 [x]\n{LAUGHS}steps: *a11\n",
}
RUNAWAYS = Path(__file__).resolve().parents[1] / "tests/mechanics/runaways.yaml"


def seconds(work: Callable[..., object], *args: object) -> float:
    began = time.perf_counter()
    work(*args)
    return time.perf_counter() - began


def reading() -> None:
    for name, piece in PIECES.items():
        short, long = (
            min(seconds(read_proposals, piece * (size // len(piece)), "p.txt") for _ in range(2))
            for size in (SHORT, LONG)
        )
        print(f"reading {name:22} {long:5.2f} s / {short:5.3f} s = {long / short:4.1f}  (ideal 10)")


def refusals(folder: Path) -> None:
    (folder / "rules.txt").write_text("Rule 1: Tolls\nA toll is 2 coins.\n", encoding="utf-8")
    for name, text in TOO_MUCH.items():
        (folder / name).write_text(text, encoding="utf-8")
        spent = cost(*NOMICTOOL, "amend", folder / "rules.txt", folder / name, allowed=(1, 2))
        print(f"refusing {name:21} {spent.wall:5.2f} s")


def runaways() -> None:
    def judge(body: str) -> None:
        code = f'@action("go")\ndef go(by):\n{indent(body, "  ")}\n'
        rule = Rule("1", mechanics=Mechanics(f'{code}@on("echo")\ndef echo():\n  emit("echo")'))
        rules = Ruleset((Book("roads", sections=(Section(rules=(rule,)),)),))
        referee = Referee([Era(1, None, rules)], {}, {"items": [1]})
        referee.judge(JournalEntry(datetime.now(UTC), "Ada", "go", {}))

    bodies = [body for some in load_yaml(RUNAWAYS).value.values() for body in some]
    slowest, body = max((seconds(judge, body), body) for body in bodies)
    print(f"stopping the slowest of {len(bodies)} runaways {slowest:.2f} s: {body!r}")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (600, 600))
    reading()
    with tempfile.TemporaryDirectory() as scratch:
        refusals(Path(scratch))
    runaways()
