"""What `audit` and the counts make of a record that has become false."""

import pytest
from playing import commit_all, edit, propose, run, write

from nomictool import BadInput, Game
from nomictool.keeper.play.balances import read_balances
from nomictool.referee.journal import parse_journal

CREDIT = 'In rule B2, replace "below 0" with "below -10".'
MAJORITY = 'In rule B6, replace "50 percent" with "70 percent".'


@pytest.fixture
def club(blank):
    joins = (f"- {{at: 2020-01-01, by: {name}, do: join}}\n" for name in ("Ada", "Bram", "Cleo"))
    write(blank / "gamestate/joins.yaml", "".join(joins))
    return Game.open(blank)


def file(game, name, orders, **options):
    game.propose(write(game.folder.parent / "p.txt", orders), name=name, **options)


def vote(game, name, **votes):
    return [
        game.record("vote", {"proposal": name, "vote": choice}, by=by, at="2020-01-02")["entry"]
        for by, choice in votes.items()
    ]


def faults(game):
    return [problem["message"].partition("\n")[0] for problem in game.audit()["record"]]


def test_a_vote_lapses_with_a_rewrite_unless_it_is_upheld(club):
    file(club, "p1", CREDIT)
    (entry,) = vote(club, "p1", Ada="FOR")
    assert entry["fields"] == {"proposal": "p1", "vote": "FOR"}
    file(club, "p1", MAJORITY, replace=True)
    counted = club.resolve("p1", dry_run=True)
    assert counted["status"] == "rejected"
    assert "cast on another text of p1" in counted["warnings"][0]["message"]
    run("uphold", entry["id"], "--why", "She agrees", game=club.folder)
    assert club.resolve("p1")["status"] == "adopted"


@pytest.mark.parametrize("number", [1, "1"])
def test_a_vote_by_bare_number_lapses_too(club, number):
    file(club, "p1", CREDIT)
    vote(club, number, Ada="FOR")
    assert club.resolve("p1", dry_run=True)["status"] == "adopted"
    file(club, "p1", MAJORITY, replace=True)
    assert club.resolve("p1", dry_run=True)["status"] == "rejected"


def test_a_mend_leaves_votes_standing(club):
    propose(club.folder, "p1", "note: Hurrah.", "note: Hooray.")
    vote(club, "p1", Ada="FOR")
    club.mend("p1", 1, void=True, why="Idle")
    club.mend("p1", 2, english=CREDIT, why="As meant")
    assert club.resolve("p1")["status"] == "adopted"


def test_resolve_apply_and_audit_count_alike_until_a_vote_is_voided(club):
    file(club, "p1", MAJORITY)
    file(club, "p2", CREDIT)
    first, *_ = vote(club, "p2", Ada="FOR", Bram="FOR", Cleo="AGAINST")
    club.apply("p1", at="2020-02-01")
    assert club.resolve("p2", at="2020-02-01", dry_run=True)["status"] == "adopted"
    club.apply("p2", at="2020-02-01")
    assert faults(club) == []
    run("void", first["id"], "--why", "Forged", game=club.folder)
    assert faults(club) == ["p2 is in force, but its votes do not adopt it"]
    club.revoke("p2", why="No majority")
    assert faults(club) == []
    listed = club.proposals()["proposals"]
    assert [(p["status"], p["revoked"]) for p in listed] == [
        ("applied", None),
        ("rejected", "No majority"),
    ]
    assert "revoked (No majority)" in run("proposals", game=club.folder).out


def test_a_cold_audit_counts_votes_that_close_after_the_last_entry_in_one_replay(club, watch_play):
    file(club, "p1", CREDIT)
    club.apply("p1", at="2020-02-01")
    vote(club, "p1", Ada="AGAINST")
    played, audit = watch_play(), club.audit(cached=False)
    assert audit["record"][0]["message"].startswith("p1 is in force, but its votes do not adopt it")
    assert len(played) == audit["events"]


@pytest.mark.parametrize(
    ("number", "old", "new", "fault"),
    [
        (1, "below 0", "below -3", "version 1 does not match its digest"),
        (2, "effective: 2020-02-01", "effective: 2020-01-05", "version 2 does not match its seal"),
        (3, "follows: 2", "follows: 1", "version 3 follows version 1, against"),
    ],
)
def test_an_altered_version_is_found(club, number, old, new, fault):
    file(club, "p1", CREDIT)
    file(club, "p2", MAJORITY)
    club.apply("p1", "p2", at="2020-02-01")
    edit(club.folder / f"ruleset/versions/000{number}.yaml", old, new)
    assert any(found.startswith(fault) for found in faults(club))


def test_a_copied_entry_and_an_unread_file_are_named(club):
    for name in ("a.yaml", "a (copy).yaml", "b.yaml.txt"):
        write(club.folder / "gamestate" / name, "- {at: 2020-01-02, by: Dot, do: join, id: x}\n")
    said = run("audit", game=club.folder, status=1)
    assert 'a.yaml:1: the id "x" is also at gamestate/a (copy).yaml:1' in said.out
    assert "gamestate/b.yaml.txt: is not read" in said.err


def test_an_effect_that_fails_after_the_last_entry_is_found(club):
    propose(club.folder, "p1", "{effect: 'state.balances.Zed.coins = 1', says: Zed is paid}")
    club.apply("p1", at="2020-02-01")
    assert [(v["by"], v["do"]) for v in club.audit()["unjudged"]] == [("p1", "effect")]


def test_a_proposal_that_is_applied_again_shows_how_it_differs(club):
    file(club, "p1", CREDIT)
    file(club, "p2", MAJORITY)
    club.apply("p1", at="2020-02-01")
    assert club.apply("p2", at="2020-01-10", dry_run=True)["warnings"] == []
    path = club.folder / "proposals/p1.yaml"
    write(path, path.read_text(encoding="utf-8").replace("-10", "-30"))
    (warning,) = club.apply("p2", at="2020-01-10")["warnings"]
    assert "Now: basics/B2, text:" in warning["message"]
    assert "30" in warning["message"]


def test_a_rename_makes_stale_only_what_compares_with_the_old_word(club):
    file(club, "p1", 'Rename "AGAINST" to "NAY" throughout the ruleset.')
    (warning,) = club.apply("p1", at="2020-02-01")["warnings"]
    assert warning["message"].startswith("rule basics/B6 is stale")


def test_moves_spoilt_by_a_set_follow_from_it(cards):
    run("set", "matches.m1.turn", "Ada", "--at", "2005-05-07T07:00", "--why", "A slip", game=cards)
    audit = Game.open(cards).audit()
    assert {v.get("follows") for v in audit["illegal"][:4]} == {audit["overrides"][0]["event"]}


def test_a_rule_file_with_spaces_on_a_blank_line_keeps_its_comments(club):
    path = club.folder / "ruleset/basics/B2.yaml"
    edit(path, "text: |\n", "# Ours\ntext: |\n \n")
    commit_all(club.folder)
    file(club, "p1", CREDIT)
    club.apply("p1")
    assert "# Ours\ntext:" in path.read_text(encoding="utf-8")
    assert "below -10" in run("show", "B2", game=club.folder).out


@pytest.mark.parametrize(
    "field", ["amount: 1,000", "amount: 1,5", "to: Smith, Jo", "deck: {a: 1,000}"]
)
def test_a_comma_never_cuts_a_value_short(field):
    with pytest.raises(BadInput, match="a comma cuts a value short"):
        parse_journal(f"- {{at: 2020-01-01T00:00:00Z, by: Ada, do: pay, {field}}}\n", "j.yaml")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("coins,gems\n20,1\n", "a number and no name"),
        ("Player,coins\nAda,20\nGrand Total,20\n", "a line of totals"),
        ("Player,coins,Total\nAda,20,20\n", "totals or ranks"),
        ("Rank,Player,coins\n1,Ada,20\n", "totals or ranks"),
        ("Balances,March\nPlayer,coins\nAda,20\n", "is a title"),
        ("Balances\nHolder,coins\nAda,20\n", "title"),
        ("Player,Amount\nAda,20\n", "which currency"),
    ],
)
def test_a_spreadsheet_invents_no_player_or_currency(table, cause):
    with pytest.raises(BadInput, match=cause):
        read_balances(table, "b.csv")


@pytest.mark.parametrize("title", ["Balances", "Balances;\n;", "Balances, as of March\n\nDraft"])
def test_a_title_above_the_players_heading_is_passed_over(title):
    (balance,) = read_balances(f"{title}\nPlayer;coins\nAda;20\n", "b.csv")
    assert (balance.player, balance.currency, balance.amount) == ("Ada", "coins", 20)


@pytest.mark.parametrize(
    "table", ["Name,Currency,Amount\nAda,gems,2\n", "Name,Qty,Item\nAda,2,gems\n"]
)
def test_a_long_table_is_read_under_its_usual_headings(table):
    (balance,) = read_balances(table, "b.csv")
    assert (balance.player, balance.currency, balance.amount) == ("Ada", "gems", 2)


def test_correct_commits_the_report_and_confirms_a_rule_that_was_stale(club):
    write(club.folder / "ruleset/report.yaml", "faces:\n  tool: {corner: Price, text: Text}\n")
    done = club.correct(why="Card faces")
    assert (done["versions"], len(done["commits"])) == ([], 1)
    file(club, "p1", 'Rename "AGAINST" to "NAY" throughout the ruleset.')
    club.apply("p1", at="2020-02-01")
    edit(club.folder / "ruleset/basics/B6.yaml", 'count("AGAINST")', 'count("NAY")')
    assert club.correct(why="The new word", confirm=True)["warnings"] == []
