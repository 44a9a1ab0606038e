"""Games as releases stored them. Every later release must open each, and judge it alike.

Never regenerate a bundle or its JSON. A new format adds a pair of its own.
"""

import hashlib
import json
from pathlib import Path

import pytest
from playing import edit, files_of, git, propose, run

BUNDLES = sorted(Path(__file__).parent.glob("*.bundle"))


def findings(game):
    audit = run("audit", "--json", game=game, status=1).json
    versions = run("log", "--all", "--json", game=game).json["versions"]
    return {
        "illegal": [[v["event"], v["rule"], v["version"]] for v in audit["illegal"]],
        "overrides": [[o["event"], o["kind"], o["ok"]] for o in audit["overrides"]],
        "faults": audit["unjudged"] + audit["unrecorded"] + audit["warnings"],
        "versions": [[v["version"], v["cause"], texts(game, v["version"])] for v in versions],
        "commits": int(git(game, "rev-list", "--count", "HEAD")),
        "state": run("state", "--json", game=game).json,
    }


def texts(game, version):
    """A digest of every rule's id, title and text."""
    books = run("render", "--format", "json", "--version", version, game=game).json["rulebooks"]
    rules = [rule for book in books for section in book["sections"] for rule in section["rules"]]
    words = json.dumps([[rule["id"], rule["title"], rule["text"]] for rule in rules])
    return hashlib.sha256(words.encode()).hexdigest()[:12]


@pytest.fixture(params=BUNDLES, ids=lambda bundle: bundle.stem)
def stored(request, tmp_path):
    git(tmp_path, "clone", "--quiet", request.param, "game")
    return tmp_path / "game", json.loads(request.param.with_suffix(".json").read_text("utf-8"))


def test_a_stored_game_opens_whole(stored):
    game, expected = stored
    assert findings(game) == expected
    run("test", game=game)


def test_a_stored_game_goes_on(stored):
    game, _ = stored
    propose(game, "p91", "{replace: {rule: cards/6-1, quote: 5 Genechips}, with: 7 Genechips}")
    run("apply", "p91", "--at", "2005-08-01", game=game)
    bought = run("record", "--by", "Bram", "buy-pack", "set=Gamma Edition", game=game)
    assert "100 → 93" in bought.out


@pytest.mark.parametrize(
    "file",
    [
        "ruleset/game.yaml",
        "ruleset/cards/7-5.yaml",
        "ruleset/versions/0002.yaml",
        "proposals/p90.yaml",
    ],
)
def test_a_newer_format_is_refused(stored, file):
    game, _ = stored
    edit(game / file, "format: 1\n", "format: 2\nnovelty: true\n")
    before = files_of(game)
    refusal = run("proposals", game=game, status=2)
    assert f"{file}:1: is in format 2" in refusal.err
    assert files_of(game) == before
