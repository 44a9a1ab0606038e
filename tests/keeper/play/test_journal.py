"""Batches of entries, the order within one second, and what a checkpoint outlasts."""

import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playing import edit, git, propose, run, write

import nomictool
from nomictool import Game, times
from nomictool.history.folder import Folder, changing
from nomictool.keeper.play import checkpoint, entries
from nomictool.keeper.play import journal as journals
from nomictool.keeper.play.journal import Journal
from nomictool.mechanics.phrases import Phrasebook
from nomictool.problems import BadInput
from nomictool.referee.entry import JournalEntry

JOURNAL = "gamestate/journal.yaml"


def day(number):
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)


def line(number, by, do, more=""):
    return f"- {{at: {day(number):%Y-%m-%d}, by: {by}, do: {do}{more}}}\n"


@pytest.fixture
def played(watch_play):
    return watch_play()


def test_a_batch_is_judged_in_order_of_time_and_committed_once(tolls):
    write(tolls / JOURNAL, line(5, "Ada", "cross"))
    batch = [
        JournalEntry(day(40), "Bram", "cross", {}, "m3"),
        JournalEntry(day(1), "Bram", "cross", {}, "m2"),
        JournalEntry(day(2), "Bram", "join", {}, "m1"),
        JournalEntry(day(2), "Ada", "join", {}, "m4"),
    ]
    head = git(tolls, "rev-parse", "HEAD")
    with changing(tolls) as folder:
        tried = Journal(folder).append(batch, "Read mail", dry_run=True)
        assert git(tolls, "rev-parse", "HEAD") == head
        done = Journal(folder).append(batch, "Read mail", edits={"mail.txt": "Read.\n"})
    assert tried.verdicts == done.verdicts
    assert [v.kind for v in done.verdicts] == ["legal", "illegal", "legal", "legal"]
    assert done.warnings[0].detail == (f"{JOURNAL}:1: Ada's cross is now in order.",)
    assert git(tolls, "rev-parse", "HEAD~") == head
    assert "mail.txt" in git(tolls, "show", "--stat")
    (illegal,) = run("audit", "--json", game=tolls, status=1).json["illegal"]
    assert (illegal["id"], illegal["line"]) == ("m2", done.verdicts[1].entry.line)
    with changing(tolls) as folder, pytest.raises(BadInput, match='the id "m3"'):
        Journal(folder).append(batch[:1], "Read it again")


def test_a_batch_may_vote_on_a_proposal_that_comes_with_it(blank):
    propose(blank, "p1", "note: Hurrah.")
    proposal = Folder(blank).proposals["p1"]
    (blank / "proposals/p1.yaml").unlink()
    vote = JournalEntry(times.now(), "Ada", "vote", {"proposal": "p1", "vote": "FOR"})
    batch, journal = [JournalEntry(day(1), "Ada", "join", {}), vote], Journal(Folder(blank))
    assert journal.judge(batch).verdicts[1].kind == "illegal"
    assert journal.judge(batch, [proposal]).verdicts[1].kind == "legal"


def test_what_is_done_in_one_second_keeps_its_order(tolls, monkeypatch):
    second = times.now()
    monkeypatch.setattr(times, "now", lambda: second)
    monkeypatch.setattr("nomictool.keeper.play.clock._LATELY", 10**6)
    for coins, player in ((20, "Ada"), (30, "Bram"), (40, "Cleo")):
        step = f"{{replace: roads/1, with: 'Anyone may join, and then has {coins} coins.'}}"
        propose(tolls, f"p{coins}", step)
        run("apply", f"p{coins}", game=tolls)
        run("record", "--by", f"New{player}", "join", game=tolls)
    coins = run("state", "--json", game=tolls).json["coins"]
    assert [coins[f"New{player}"] for player in ("Ada", "Bram", "Cleo")] == [20, 30, 40]


@pytest.fixture
def voted(blank, monkeypatch):
    """A game with votes on p1 and p2 well before its checkpoint, where p1 is decided."""
    monkeypatch.setattr(journals, "LAG", 5)
    for name in ("p1", "p2"):
        propose(blank, name, "note: Hurrah.")
    votes = [line(2, "P0", "vote", f", proposal: {name}, vote: FOR") for name in ("p1", "P2")]
    stray = line(2, "Nobody", "vote", ", proposal: p2, vote: FOR")
    joins = [line(n, f"P{n}", "join") for n in range(40)]
    write(blank / JOURNAL, "".join([*joins, *votes, stray]))
    run("resolve", "p1", "--at", day(3).isoformat(), game=blank)
    run("state", game=blank)
    return blank


def test_counting_deciding_and_applying_keep_the_checkpoint(voted, played):
    listed = run("proposals", "--json", game=voted).json["proposals"]
    assert [p["tally"]["ballots"] for p in listed] == [{"P0": "FOR"}] * 2
    (warning,) = run("resolve", "p2", "--json", game=voted).json["warnings"]
    assert warning["line"] == 43
    assert warning["message"] == "Nobody's vote on p2 does not count\nNobody is not a player"
    run("apply", "p2", game=voted)
    run("record", "--by", "Ada", "join", game=voted)
    assert min(entry.at for entry in played) == day(35)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("proposals/p1.yaml", "2020-01-04", "2020-01-02"),
        ("proposals/p1.yaml", "2020-01-04", "2020-01-09"),
        (JOURNAL, "p1, vote: FOR", "p1, vote: AGAINST"),
    ],
)
def test_an_edit_before_the_checkpoint_is_counted(voted, monkeypatch, file, old, new):
    edit(voted / file, old, new)
    warm = [run(c, "--json", game=voted, status=None) for c in ("proposals", "audit")]
    monkeypatch.setattr(checkpoint, "recall", lambda *_: None)
    assert warm == [run(c, "--json", game=voted, status=None) for c in ("proposals", "audit")]


@pytest.mark.parametrize(
    "odd", ["", "- &a {at: 2020-01-02, by: A, do: join}\n- *a\n", "- {by: A}\n"]
)
def test_a_packed_journal_reads_as_a_loose_one(tolls, monkeypatch, odd):
    chance = random.Random(1)
    lines = [
        line(n // 4 + chance.randrange(9), f"P{n % 7}", chance.choice(["join", "cross"]))
        for n in range(80)
    ]
    lines[3] = line(1, "P1", "join", ", id: a1, note: 1.50")
    void = line(60, "keeper", "keeper/void", ", entry: a1, why: So")
    write(tolls / JOURNAL, "".join([*lines, odd, void]))
    loose = run("audit", "--json", game=tolls, status=None)
    monkeypatch.setattr(journals, "LOOSE", 0)
    monkeypatch.setattr(entries, "_PIECE", 1)
    assert run("audit", "--json", game=tolls, status=None) == loose


def test_cards_are_read_once_and_then_mean_the_same(gamma, monkeypatch):
    play = Path(nomictool.__file__).with_name("starters") / "cards/demo.yaml"
    game = Game(gamma)
    cold = game.audit(journal=play, cached=False), game.state(journal=play)
    assert (gamma / ".nomictool/readings.json").is_file()
    monkeypatch.delattr(Phrasebook, "lines")
    assert (game.audit(journal=play), game.state(journal=play)) == cold
