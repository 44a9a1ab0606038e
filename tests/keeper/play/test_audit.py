"""The audit's account of faults, and the cache that must never change it."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from playing import edit, propose, run, write
from sizes import seeds

from nomictool.keeper.play import checkpoint
from nomictool.keeper.play import journal as journals

START = datetime(2026, 1, 1, tzinfo=UTC)


def test_actions_that_follow_from_a_fault_are_grouped_under_it(blank):
    write(
        blank / "gamestate/journal.yaml",
        """
        - {at: 2026-01-01, by: Ada, do: join}
        - {at: 2026-01-01, by: Bram, do: join}
        - {at: 2026-01-02, by: Ada, do: grant, to: Ada, amount: 5, currency: coins}
        - {at: 2026-01-03, by: Ada, do: transfer, to: Bram, amount: 5, currency: coins}
        - {at: 2026-01-04, by: Bram, do: join}
        """,
    )
    illegal = run("audit", "--json", game=blank, status=1).json["illegal"]
    assert [(v["event"], v.get("follows")) for v in illegal] == [(3, None), (4, 3), (5, None)]


def test_an_entry_is_explained_by_its_rules_and_changes(tolls):
    told = run("audit", "--explain", "journal.yaml:2", "--json", game=tolls).json
    assert (told["verdict"], told["consulted"]) == ("legal", ["roads/2"])
    assert "coins.Ada: 10 → 8" in run("audit", "--explain", "2", game=tolls).out


def line(chance, hours):
    by, do = f"P{chance.randrange(12)}", chance.choice(["join", "cross", "cross", "swim"])
    at = START + timedelta(hours=hours)
    return f"- {{at: {at:%Y-%m-%dT%H:%M}, by: {by}, do: {do}, id: e{chance.randrange(10**9)}}}\n"


def meddle(game, chance, turn):
    """One thing that a keeper might do to a game between two commands."""
    journal = game / "gamestate/journal.yaml"
    lines = journal.read_text().splitlines(keepends=True)
    spot, late = chance.randrange(len(lines)), 100 + turn
    match chance.randrange(10):
        case 0 | 1:
            journal.write_text("".join(lines) + line(chance, late))
        case 2:
            journal.write_text("".join(lines) + line(chance, chance.randrange(late)))
        case 3:
            journal.write_text("".join([*lines[:spot], *lines[spot + 1 :]]))
        case 4:
            edit(journal, lines[spot], line(chance, spot))
        case 5:
            name = chance.choice(["a", "z"])
            write(game / f"gamestate/{name}{turn}.yaml", line(chance, chance.choice([spot, late])))
        case 6:
            ruling = chance.choice(["void", "uphold"])
            run(ruling, f"journal.yaml:{spot + 1}", "--why", "So", game=game, status=None)
        case 7:
            at = START + timedelta(hours=chance.choice([spot, late]))
            run("record", "--by", f"Q{turn}", "join", "--at", at.isoformat(), game=game)
        case 8:
            step = f"{{replace: roads/1, with: 'Anyone may join, and then has {turn} coins.'}}"
            propose(game, f"p{turn}", step)
            run("apply", f"p{turn}", "--at", (START + timedelta(hours=turn)).isoformat(), game=game)
        case 9:
            for cache in game.glob(".nomictool/*.json"):
                cache.write_bytes(cache.read_bytes()[:-9].replace(b"P1", b"P2"))


@pytest.mark.parametrize("seed", seeds(6))
def test_the_cache_gives_the_same_bytes_as_a_cold_run(tolls, monkeypatch, seed):
    monkeypatch.setattr(journals, "LAG", 5)
    chance = random.Random(seed)
    write(tolls / "gamestate/journal.yaml", "".join(line(chance, hour) for hour in range(60)))
    for turn in range(1, 26):
        run("state", game=tolls, status=None)
        meddle(tolls, chance, turn)
        warm = [run(command, "--json", game=tolls, status=None) for command in ("audit", "state")]
        with monkeypatch.context() as cold:
            cold.setattr(checkpoint, "recall", lambda *_: None)
            cold.setattr(checkpoint, "keep", lambda *_: None)
            cold.setattr(journals.Replay, "skim", lambda run, entries, *_: next(entries, None))
            assert warm == [run(c, "--json", game=tolls, status=None) for c in ("audit", "state")]


def test_a_second_command_judges_only_the_latest_entries(tolls, watch_play):
    chance = random.Random(1)
    write(tolls / "gamestate/journal.yaml", "".join(line(chance, hour) for hour in range(2000)))
    first, played = run("state", "--json", game=tolls).out, watch_play()
    assert run("state", "--json", game=tolls).out == first
    assert len(played) == journals.LAG


def test_a_remembered_bound_value_follows_its_prose(tolls):
    for _ in range(2):
        assert run("state", "--json", game=tolls).json["coins"] == {"Ada": 4}
    edit(tolls / "ruleset/roads/2.yaml", "2 coins", "3 coins")
    assert run("state", "--json", game=tolls).json["coins"] == {"Ada": 1}
