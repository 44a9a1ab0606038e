import shutil

import pytest
from playing import commit_all, edit, files_of, git, propose, run, texts, write

from nomictool import BadInput, Game, Refusal

DEARER = "{replace: {rule: roads/2, quote: 2 coins}, with: 3 coins}"


def test_a_proposal_makes_one_commit_and_one_version(tolls):
    propose(tolls, "p1", DEARER)
    commits = int(git(tolls, "rev-list", "--count", "HEAD"))
    said = run("apply", "p1", "--at", "2026-03-01", game=tolls).out
    assert "Version 2: p1, in force from 2026-03-01T00:00:00Z" in said
    assert int(git(tolls, "rev-list", "--count", "HEAD")) == commits + 1
    assert git(tolls, "status", "--porcelain") == ""
    assert "for 3 coins" in texts(tolls)["2"]
    assert "for 2 coins" in texts(tolls, "--version", "1")["2"]


def test_each_action_is_judged_by_the_version_in_force_and_the_enactment_comes_first(tolls):
    propose(tolls, "p1", DEARER)
    run("apply", "p1", "--at", "2026-03-10 12:00", game=tolls)
    assert run("state", "--json", game=tolls).json == {"coins": {"Ada": 10 - 2 - 3 - 3}}


def test_the_keepers_comments_survive(tolls):
    propose(tolls, "p1", DEARER)
    run("apply", "p1", game=tolls)
    assert "# The oldest rule of the game." in (tolls / "ruleset/roads/2.yaml").read_text()


def test_a_dry_run_shows_the_words_and_changes_nothing(tolls):
    propose(tolls, "p1", DEARER)
    before = files_of(tolls)
    assert "for [-2-]{+3+} coins" in run("apply", "p1", "--dry-run", game=tolls).out
    assert files_of(tolls) == before


def test_every_step_that_fails_is_listed_and_nothing_changes(tolls):
    propose(tolls, "p1", DEARER, "repeal: roads/9", "delete: {rule: roads/1, quote: 11 coins}")
    before = files_of(tolls)
    problems = run("apply", "p1", "--json", game=tolls, status=1).json["problems"]
    assert [(p["file"], p["line"]) for p in problems] == [("proposals/p1.yaml", n) for n in (5, 6)]
    assert files_of(tolls) == before


def test_a_proposal_is_applied_only_once(tolls):
    propose(tolls, "p1", "note: Pay everyone.")
    run("apply", "p1", game=tolls)
    assert "already applied, as version 2" in run("apply", "1", game=tolls, status=1).err


@pytest.mark.parametrize("status", ["rejected", "withdrawn", "draft", "in effect"])
def test_a_proposal_that_is_not_waiting_is_refused(tolls, status):
    write(tolls / "proposals/p1.yaml", f"id: p1\nstatus: {status}\nsteps: [{DEARER}]\n")
    assert status in run("apply", "p1", game=tolls, status=1).err


def test_an_unknown_outcome_is_refused_until_it_is_assumed(tolls):
    propose(tolls, "p2", "{repeal: roads/2, unless: {adopted: p1}}")
    assert "--assume p1=" in run("apply", "p2", game=tolls, status=1).err
    done = run("apply", "p2", "--assume", "p1=rejected", "--json", game=tolls).json
    assert done["versions"][0]["assumed"] == {"p1": "rejected"}
    assert list(texts(tolls)) == ["1"]


def test_an_assumption_against_the_record_is_warned_of(tolls):
    propose(tolls, "p1", DEARER)
    propose(tolls, "p2", "{repeal: roads/2, unless: {adopted: p1}}")
    run("apply", "p1", game=tolls)
    said = run("apply", "p2", "--assume", "p1=rejected", game=tolls).err
    assert "the record has it adopted" in said


def test_uncommitted_rules_stop_a_proposal(tolls):
    propose(tolls, "p1", DEARER)
    edit(tolls / "ruleset/roads/1.yaml", "Anyone", "Anybody")
    before = files_of(tolls)
    assert "ruleset/roads/1.yaml" in run("apply", "p1", game=tolls, status=1).err
    assert files_of(tolls) == before


def test_mechanics_that_cannot_run_stop_a_proposal(tolls):
    propose(tolls, "p1", "{enforce: roads/2, mechanics: import os}")
    assert "proposals/p1.yaml:4" in run("apply", "p1", game=tolls, status=1).err


def test_audit_reports_an_edit_that_no_version_records(tolls):
    propose(tolls, "p1", DEARER)
    run("apply", "p1", game=tolls)
    edit(tolls / "ruleset/roads/1.yaml", "10 coins", "99 coins")
    commit_all(tolls)
    [found] = run("audit", "--json", game=tolls, status=1).json["unrecorded"]
    assert (found["file"], "roads/1" in found["message"]) == ("ruleset/roads/1.yaml", True)
    assert "10 coins" in texts(tolls)["1"]


def test_several_proposals_make_a_commit_each_or_none(tolls):
    propose(tolls, "p1", DEARER)
    propose(tolls, "p2", "{replace: {rule: roads/2, quote: 3 coins}, with: 4 coins}")
    before = files_of(tolls)
    run("apply", "p2", "p1", game=tolls, status=1)
    run("apply", "p1", "p1", game=tolls, status=2)
    assert files_of(tolls) == before
    assert len(run("apply", "p1", "p2", "--json", game=tolls).json["commits"]) == 2
    assert "for 4 coins" in texts(tolls)["2"]
    assert "for 3 coins" in texts(tolls, "--version", "2")["2"]


def test_a_game_within_a_larger_repository_leaves_other_files_alone(tolls, tmp_path):
    club = tmp_path / "club"
    shutil.copytree(tolls, club / "game", ignore=shutil.ignore_patterns(".git"))
    git(club, "init", "--quiet")
    commit_all(club)
    git(club, "add", str(write(club / "minutes.txt", "Staged.")))
    write(club / "game/proposals/p1.yaml", f"id: p1\nsteps: [{DEARER}]\n")
    run("apply", "p1", game=club / "game")
    assert git(club, "status", "--porcelain") == "A  minutes.txt"


def test_a_game_is_whole_without_its_repository(tolls):
    propose(tolls, "p1", DEARER)
    propose(tolls, "p2", "repeal: roads/2")
    run("apply", "p1", game=tolls)
    shutil.rmtree(tolls / ".git")
    assert "for 2 coins" in texts(tolls, "--version", "1")["2"]
    run("apply", "p2", game=tolls)
    assert git(tolls, "status", "--porcelain") == ""


def test_git_needs_no_identity(tolls, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
    git(tolls, "config", "user.useConfigOnly", "true")
    propose(tolls, "p1", DEARER)
    assert git(tolls, "log", "-1", "--format=%an") == "nomictool"


def test_the_python_api_returns_what_the_commands_print(tolls, tmp_path):
    game = Game.open(tolls / "ruleset")
    game.propose(write(tmp_path / "toll.txt", 'In rule 2, replace "2 coins" with "3 coins".'))
    assert game.apply("p1", at="2026-03-01")["versions"][0]["version"] == 2
    assert game.audit() == run("audit", "--json", game=tolls).json
    assert game.state(at="2026-03-11") == {"coins": {"Ada": 5}}
    assert "3 coins" in game.render("mediawiki")
    with pytest.raises(Refusal, match="already applied"):
        game.apply("p1")
    with pytest.raises(BadInput, match="ambiguous"):
        game.state(at="03/04/2026")
