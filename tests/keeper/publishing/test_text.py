import pytest
from playing import edit, propose, run, write

from nomictool import Game

DEARER = "{replace: {rule: roads/2, quote: 2 coins}, with: 3 coins}"


def raise_the_toll(tolls):
    propose(tolls, "p1", DEARER)
    run("apply", "p1", "--at", "2026-03-01", game=tolls)


@pytest.fixture
def amended(copy_game, tmp_path):
    return copy_game("tolls", tmp_path / "tolls", raise_the_toll)


def test_render_gives_any_version_by_number_or_time(amended):
    assert "for 3 coins" in run("render", game=amended).out
    assert "History: Amended by p1, 2026-03-01" in run("render", game=amended).out
    for chosen in (("--version", "1"), ("--at", "2026-02-28")):
        assert "for 2 coins" in run("render", "roads", *chosen, game=amended).out


def test_render_gives_the_recorded_rules_and_warns_of_an_edit_to_them(amended):
    edit(amended / "ruleset/roads/2.yaml", "stoen", "cheese")
    ran = run("render", game=amended)
    assert "cheese" not in ran.out
    assert "no version records" in ran.err


def test_render_uses_the_games_templates(tolls):
    write(tolls / "templates/text/rule.j2", "{{ rule.id }} is {{ rule.title }}\n")
    assert "2 is The Bridge\n" in run("render", "--format", "text", game=tolls).out


def test_a_proposal_shows_its_steps_and_what_it_changed(amended):
    text = run("render", "--proposal", "1", "--format", "markdown", game=amended).out
    assert "- Result: Version 2, in force from 2026-03-01 00:00 UTC" in text
    assert "with: 3 coins" in text
    assert "| roads/2 | The Bridge | text |" in text


@pytest.mark.parametrize(
    "args",
    [
        ("render", "roads", "--catalogue"),
        ("render", "--format", "csv"),
        ("render", "--json", "--format", "text"),
        ("render", "--version", "9"),
        ("render", "--version", "1", "--at", "2026-01-01"),
        ("report", "--since", "2026-02-01", "--at", "2026-01-01"),
    ],
)
def test_options_that_make_no_sense_are_refused(tolls, args):
    assert run(*args, game=tolls, status=2).out == ""


def test_a_report_opens_with_what_changed_since_a_time(amended):
    report = run("report", "--since", "2026-02-15", "--at", "2026-04-01", "--json", game=amended)
    assert {table["title"]: table["rows"] for table in report.json["tables"]} == {
        "Changes since 2026-02-15 00:00 UTC": [["coins / Ada", "8 → 5"]],
        "New rules": [["2", "2026-03-01 00:00 UTC", "p1"]],
        "Coins": [["Ada", "5"]],
    }


def test_the_cards_report_fits_a_mail_and_declares_all_of_its_state(copy_game, tmp_path):
    lines = run("report", game=copy_game("demo", tmp_path / "demo")).out.splitlines()
    assert max(map(len, lines)) <= 72
    assert {"Players", "The Grid", "Finished matches"} <= set(lines)
    assert not [line for line in lines if line.endswith("(more)") or line.startswith("Matches:")]


def test_a_report_shows_what_was_back_dated_since_the_last(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-01-05T00:00:00Z")
    game = Game.init(tmp_path / "game", "blank")
    game.record("join", {}, by="Ada", at="2026-01-02")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-01-15T00:00:00Z")
    game.record("join", {}, by="Bram", at="2026-01-12")

    def corrections():
        tables = run("report", "--since", "2026-01-10", "--json", game=game.folder).json["tables"]
        return [row for t in tables if t["title"].startswith("Corrections") for row in t["rows"]]

    assert corrections() == []
    game.record("join", {}, by="Cleo", at="2026-01-03")
    assert corrections() and all("Cleo" in " ".join(row) for row in corrections())
