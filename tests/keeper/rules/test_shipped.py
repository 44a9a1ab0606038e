"""Taking a shipped rulebook into a game."""

import pytest
from playing import commit_all, edit, files_of, git, run, write

from nomictool import Game
from nomictool.mechanics.check import ASKED_FOR
from nomictool.selfplay.declared import _MEANINGS, CHOICES


def test_it_comes_in_one_commit_and_keeps_the_games_own_report(blank):
    before = git(blank, "rev-parse", "HEAD")
    assert "piles: Piles and Turns" in run("import", "Piles", game=blank).out
    assert git(blank, "rev-parse", "HEAD~") == before
    assert git(blank, "status", "--porcelain") == ""
    report = (blank / "ruleset/report.yaml").read_text()
    assert all(kept in report for kept in ("# The tables", "recurring.*.due", "seats.*.hand"))


def test_a_game_with_no_report_gets_one_and_may_choose_the_name(tolls):
    Game(tolls).import_book("piles", "table")
    assert "seats.*.hand" in (tolls / "ruleset/report.yaml").read_text()
    assert "a hand of 5 cards" in run("show", "table/T4", game=tolls).out
    assert Game(tolls).audit()["illegal"] == []
    assert "failed" not in run("test", game=tolls).out


def test_it_comes_into_a_running_game_from_now(tolls):
    run("silence", "2", "misspelling", "--why", "a test", game=tolls)
    assert "from the beginning" not in run("import", "piles", game=tolls).out


@pytest.mark.parametrize(
    ("code", "clash"),
    [
        ("def win(by):\n    pass", 'the name "win": rule roads/2'),
        ("hand_limit = 3", 'the name "hand_limit": rule roads/2'),
        ('@action("draw")\ndef sketch(by):\n    pass', 'the action "draw": rule roads/2'),
        ('@choices("target")\ndef carts(by, move):\n    return []', '@choices("target")'),
        ('@on("start")\ndef light():\n    state.matches = 40', "state.matches"),
    ],
)
def test_a_clash_of_names_is_refused_and_changes_nothing(tolls, tmp_path, code, clash):
    Game(tolls).enforce("2", write(tmp_path / "code.py", code), why="a test")
    before = files_of(tolls)
    assert clash in run("import", "piles", game=tolls, status=1).err
    assert files_of(tolls) == before


def test_a_game_with_turns_of_its_own_is_refused(nebraska):
    said = run("import", "piles", game=nebraska, status=1).err
    assert 'the action "end-turn": rule nebraska/5' in said


def test_a_report_that_has_other_matches_is_refused_at_its_line(blank):
    edit(blank / "ruleset/report.yaml", "format: 1\n", "format: 1\nmatches: {at: duels.<duel>}\n")
    commit_all(blank)
    assert "ruleset/report.yaml:2" in run("import", "piles", game=blank, status=1).err


def test_a_file_of_the_same_name_is_meant_if_it_is_given_a_name(tolls, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "piles", "Rule 1: Heaps\nA heap is a pile.\n")
    assert "1 rule " in run("import", "piles", "--as", "heaps", game=tolls).out
    assert "Piles and Turns" in run("import", "piles", game=tolls).out


def test_each_slip_in_the_command_has_its_remedy(tolls, tmp_path):
    assert 'Did you mean "piles"?' in run("import", "pile", game=tolls, status=2).err
    file = write(tmp_path / "rules.txt", "Rule 1: Heaps\nA heap is a pile.\n")
    assert "--as BOOK" in run("import", file, game=tolls, status=2).err
    assert "import piles" in run("init", tmp_path / "new", "--from", "piles", status=2).err


@pytest.fixture(params=["from the beginning", "from now"])
def tolls_with_piles(request, tolls):
    if request.param == "from now":
        run("silence", "1", "misspelling", "--why", "a test", game=tolls)
    Game(tolls).import_book("piles")
    return tolls


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("a.py", "A = 1\ndef table_of(seat):\n    pass", 'a.py:2: rule roads/2 defines "table_of"'),
        ("a.py", "A = 1\ndef goal(match, by):\n    pass", 'a.py:2: rule roads/2 defines "goal"'),
        ("a.py", '@action("draw")\ndef sketch(by):\n    pass', "also defined by rule piles/T4"),
        ("a.py", '@choices("target")\ndef carts(by, move):\n    pass', "piles/T5 also gives"),
        ("a.yaml", 'reads: ["for {goal} coins"]', 'a.yaml: rule roads/2 defines "goal"'),
    ],
)
def test_a_name_of_the_rulebook_is_refused_once_in_the_file_given(
    tolls_with_piles, tmp_path, name, code, said
):
    before, file = files_of(tolls_with_piles), write(tmp_path / name, code)
    err = run("enforce", "roads/2", file, "--why", "a test", game=tolls_with_piles, status=1).err
    assert said in err
    assert [line.split(":")[0] for line in err.splitlines() if line[0] != " "] == [str(file)]
    assert files_of(tolls_with_piles) == before


def test_an_older_rule_may_use_the_rulebook_without_a_warning(tolls_with_piles, tmp_path):
    code = '@on("dealt")\ndef first(table):\n    {}(still_in(table)[0])'
    game = Game(tolls_with_piles)
    for name, count in (("win", 0), ("winn", 1)):
        done = game.enforce("roads/2", write(tmp_path / "a.py", code.format(name)), why="a test")
        assert sum("no rule in force" in w["message"] for w in done["warnings"]) == count


def test_rules_may_each_have_a_goal_where_no_bot_asks_for_one(tolls, tmp_path):
    game = Game(tolls)
    game.import_book(write(tmp_path / "aims.txt", "Rule 1: A\nWin.\n\nRule 2: B\nLose.\n"), "aims")
    for rule in ("aims/1", "aims/2"):
        assert game.enforce(rule, write(tmp_path / "a.py", "goal = 3"), why="a test")["commits"]


def test_every_name_that_bots_ask_for_is_checked():
    assert {*ASKED_FOR, CHOICES} == _MEANINGS.keys()
