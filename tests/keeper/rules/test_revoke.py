"""Revoking, back-dating and asking what if: later versions are made again, never rewritten."""

import pytest
from playing import commit_all, edit, files_of, git, propose, run, texts


def toll(old, new):
    return f"{{replace: {{rule: roads/2, quote: {old} coins}}, with: {new} coins}}"


def enact(title):
    return f"{{enact: {{section: roads/1, title: {title}}}, text: There is a {title}.}}"


def apply(game, name, at, *steps):
    propose(game, name, *steps)
    return run("apply", name, "--at", at, game=game)


def coins(game):
    return run("state", "--json", game=game).json["coins"]["Ada"]


def apply_two(tolls):
    """The toll goes up to 5 in March, so that Ada cannot pay in April."""
    apply(tolls, "p1", "2026-03-01", toll(2, 5), enact("Ferry"))
    apply(tolls, "p2", "2026-03-20", enact("Tunnel"))


@pytest.fixture
def played(copy_game, tmp_path):
    return copy_game("tolls", tmp_path / "tolls", apply_two)


def test_revoking_applies_later_proposals_again_and_rewrites_nothing(played):
    old = {path: path.read_bytes() for path in (played / "ruleset/versions").iterdir()}
    head = git(played, "rev-parse", "HEAD")
    done = run("revoke", "p1", "--why", "No quorum", "--json", game=played).json
    made = [(v["version"], v["cause"], v["supersedes"]) for v in done["versions"]]
    assert made == [(4, "revocation", [2, 3]), (5, "proposal", [])]
    assert all(path.read_bytes() == content for path, content in old.items())
    assert git(played, "rev-parse", "HEAD~1") == head
    assert coins(played) == 4
    assert run("audit", "--json", game=played).json["unrecorded"] == []
    assert "for 5 coins" in texts(played, "--version", "2")["2"]
    assert "was rejected" in run("apply", "p1", game=played, status=1).err


def test_ids_are_kept_and_never_reused(played):
    run("revoke", "p1", "--why", "No quorum", game=played)
    assert texts(played)["4"] == "There is a Tunnel."
    run("revoke", "p2", "--why", "No quorum", game=played)
    apply(played, "p3", "2026-05-01", "note: Nothing.")
    apply(played, "p4", "2026-05-02", enact("Ford"))
    assert list(texts(played)) == ["1", "2", "5"]


def test_a_later_proposal_that_would_fail_stops_the_revocation_until_it_is_mended(played):
    apply(played, "p3", "2026-05-01", toll(5, 6))
    before = files_of(played)
    said = run("revoke", "p1", "--why", "No quorum", game=played, status=1).err
    assert "p3 came later" in said
    assert "proposals/p3.yaml:4: step 1" in said
    assert files_of(played) == before
    run("mend", "p3", "1", "--void", "--why", "It quoted p1", game=played)
    run("revoke", "p1", "--why", "No quorum", game=played)
    assert "for 2 coins" in texts(played)["2"]


def test_a_condition_on_a_revoked_proposal_is_decided_again(played):
    apply(played, "p3", "2026-05-01", "{repeal: roads/1, if: {adopted: p1}}")
    run("revoke", "p1", "--why", "No quorum", game=played)
    assert "1" in texts(played)


def test_a_later_correction_is_carried_over(played):
    edit(played / "ruleset/roads/2.yaml", "stoen", "stone")
    run("correct", "--why", "Typo", "--confirm", game=played)
    run("revoke", "p1", "--why", "No quorum", game=played)
    assert texts(played)["2"].endswith("for 2 coins. The bridge is made of stone.")


def test_a_correction_to_what_is_revoked_must_be_dropped_by_name(played):
    edit(played / "ruleset/roads/3.yaml", "There is", "We have")
    run("correct", "--why", "Style", game=played)
    assert "--drop 4" in run("revoke", "p1", "--why", "No quorum", game=played, status=1).err
    run("revoke", "p1", "--why", "No quorum", "--drop", "3", game=played, status=2)
    run("revoke", "p1", "--why", "No quorum", "--drop", "4", game=played)
    assert list(texts(played)) == ["1", "2", "4"]


def test_a_proposal_can_be_back_dated(played):
    purse = "{replace: {rule: roads/1, quote: 10 coins}, with: 20 coins}"
    said = apply(played, "p3", "2025-12-01", purse, enact("Ford")).out
    assert "Version 6: p2, in force from 2026-03-20T00:00:00Z, in place of version 3" in said
    assert coins(played) == 20 - 2 - 5 - 5
    assert {i: text[11:] for i, text in texts(played).items() if i > "2"} == {
        "3": "Ferry.",
        "4": "Tunnel.",
        "5": "Ford.",
    }


@pytest.mark.parametrize(("at", "left"), [("2026-02-01", 0), ("2026-04-01", 1), ("2026-05-01", 4)])
def test_an_applied_proposal_can_move_in_time(played, at, left):
    before = texts(played)
    run("reapply", "p1", "--at", at, "--why", "Wrong date", game=played)
    assert (coins(played), texts(played)) == (left, before)


def test_whatif_without_shows_what_revoking_would_do(played):
    apply(played, "p3", "2026-05-01", toll(5, 6))
    apply(played, "p4", "2026-05-02", "{repeal: roads/4, if: {adopted: p1}}")
    before = files_of(played)
    found = run("whatif", "--without", "p1", "--json", game=played).json
    assert [(p["name"], bool(p["problems"])) for p in found["later"]] == [
        ("p3", True),
        ("p4", False),
    ]
    [verdict] = found["verdicts"]
    assert (verdict["line"], verdict["now"]["verdict"]) == (4, "illegal")
    assert verdict["then"]["verdict"] == "legal"
    assert found["state"] == [{"path": ["coins", "Ada"], "before": 3, "after": 4}]
    assert "coins.Ada: 3 → 4" in run("whatif", "--without", "p1", game=played).out
    assert files_of(played) == before


def test_whatif_names_stale_mechanics_and_pending_proposals_that_would_break(tolls):
    propose(tolls, "p1", "{replace: {rule: roads/2, quote: the bridge for}, with: the river for}")
    propose(tolls, "p2", "{replace: {rule: roads/2, quote: cross the bridge}, with: swim}")
    propose(tolls, "p3", toll(9, 1))
    found = run("whatif", "p1", "--json", game=tolls).json
    assert found["stale"] == ["roads/2"]
    assert [affected["name"] for affected in found["pending"]] == ["p2"]
    assert found["verdicts"] == found["state"] == []


def test_whatif_at_an_earlier_time_judges_the_journal_again(tolls):
    propose(tolls, "p1", toll(2, 9))
    found = run("whatif", "p1", "--at", "2026-03-01", "--json", game=tolls).json
    assert [verdict["line"] for verdict in found["verdicts"]] == [3, 4]


def test_whatif_names_holdings_that_would_become_illegal(copy_game, tmp_path):
    game = copy_game("demo", tmp_path / "demo")
    propose(game, "p90", "{replace: {rule: cards/3-2, quote: between 20}, with: between 40}")
    found = run("whatif", "p90", "--json", game=game).json["holdings"]
    assert {(holding["name"], holding["rule"]) for holding in found} == {
        ("Ada's deck Comet", "cards/3-2"),
        ("Bram's deck Gunboat", "cards/3-2"),
    }


def test_whatif_names_only_the_examples_that_would_begin_to_fail(tolls):
    with (tolls / "ruleset/roads/1.yaml").open("a", encoding="utf-8") as rule:
        rule.write(
            "examples:\n"
            "  - {name: ten coins, when: {by: Ada, do: join}, then: state.coins.Ada == 10}\n"
            "  - {name: no coins, when: {by: Ada, do: join}, then: state.coins.Ada == 0}\n"
        )
    commit_all(tolls)
    propose(tolls, "p1", "{replace: {rule: roads/1, quote: 10 coins}, with: 12 coins}")
    (failure,) = run("whatif", "p1", "--json", game=tolls).json["examples"]
    assert "ten coins" in failure["message"]
