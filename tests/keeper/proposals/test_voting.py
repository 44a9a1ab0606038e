"""Votes in the journal, `resolve`, `proposals`, and what `apply` makes of them."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playing import commit_all, edit, files_of, git, propose, run, write

from nomictool import times
from nomictool.history.folder import reading
from nomictool.keeper.proposals.votes import tallies

MANUAL = Path(__file__).parents[3] / "docs/voting.md"
NOTE = "note: Hurrah."
JOURNAL = "gamestate/journal.yaml"


def enter(game, at, by, do, **fields):
    path = game / JOURNAL
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as journal:
        journal.write(f"- {json.dumps({'at': at, 'by': by, 'do': do, **fields})}\n")


def vote(game, proposal="p1", at="2020-02-01", **votes):
    for voter, choice in votes.items():
        enter(game, at, voter, "vote", proposal=proposal, vote=choice)


def join_and_propose(blank):
    for name in ("Ada", "Bram", "Cleo"):
        enter(blank, "2020-01-01", name, "join")
    propose(blank, "p1", NOTE)


@pytest.fixture
def club(copy_game, tmp_path):
    return copy_game("blank", tmp_path / "blank", join_and_propose)


def resolved(game, *args):
    return run("resolve", *args, "--json", game=game).json


@pytest.mark.parametrize(
    ("votes", "status"),
    [
        ({"Ada": "FOR", "Bram": "for", "Cleo": "AGAINST"}, "adopted"),
        ({"Ada": "FOR", "Bram": "ABSTAIN"}, "adopted"),
        ({"Ada": "FOR", "Bram": "AGAINST"}, "rejected"),
        ({}, "rejected"),
    ],
)
def test_resolve_records_what_the_majority_says(club, votes, status):
    vote(club, **votes)
    assert resolved(club, "p1")["status"] == status
    assert f"status: {status}" in git(club, "show", "HEAD:proposals/p1.yaml")
    assert run("audit", game=club).status == 0


def test_resolve_prints_the_tally_and_only_the_latest_vote_counts(club):
    vote(club, Ada="AGAINST", Bram="FOR")
    vote(club, at="2020-02-02", Ada="FOR")
    out = run("resolve", "1", game=club).out
    assert "  Ada   FOR\n  Bram  FOR\nBy rule basics/B6: adopted (for 2, against 0" in out


def test_a_dry_run_and_a_second_count_change_nothing(club):
    vote(club, Ada="FOR")
    before = files_of(club)
    assert "would be adopted" in run("resolve", "p1", "--dry-run", game=club).out
    assert files_of(club) == before
    run("resolve", "p1", game=club)
    before = files_of(club)
    assert "was already adopted" in run("resolve", "p1", game=club).out
    assert files_of(club) == before


def test_illegal_and_late_votes_are_named_and_not_counted(club):
    vote(club, Ada="FOR", Zed="AGAINST")
    vote(club, at="2020-03-01", Bram="AGAINST")
    found = resolved(club, "p1", "--at", "2020-03-01")
    assert (found["status"], found["tally"]["ballots"]) == ("adopted", {"Ada": "FOR"})
    assert [warning["line"] for warning in found["warnings"]] == [5, 6]


@pytest.mark.parametrize("command", ["resolve", "apply"])
def test_a_vote_cast_in_the_same_second_stays_legal(club, command):
    vote(club, at=times.format_time(times.now()), Ada="FOR")
    run(command, "p1", game=club)
    assert run("audit", "--json", game=club).json["illegal"] == []


def test_resolve_warns_of_an_older_pending_proposal(club):
    for name in ("p2", "p10"):
        propose(club, name, NOTE)
    assert "p1 is older, and still pending" in run("resolve", "p2", game=club).err
    assert run("resolve", "p1", game=club).err == ""


def test_apply_refuses_what_the_votes_reject_until_the_keeper_overrules(club):
    propose(club, "p2", NOTE)
    vote(club, Ada="FOR", Bram="AGAINST")
    before = files_of(club)
    refusal = run("apply", "p2", "p1", game=club, status=1).err
    assert "the recorded votes reject p1\n  Rule basics/B6: rejected (for 1, against 1" in refusal
    assert files_of(club) == before
    run("resolve", "p1", "--as", "adopted", game=club, status=2)
    run("resolve", "p1", "--as", "adopted", "--why", "Bram meant FOR.", game=club)
    run("apply", "p2", "p1", game=club)
    assert resolved(club, "p1")["overruled"] == "Bram meant FOR."


def test_a_back_dated_apply_still_heeds_later_votes(club):
    vote(club, Ada="AGAINST")
    run("apply", "p1", "--at", "2020-01-15", game=club, status=1)


def test_an_english_amendment_changes_the_count_but_not_an_earlier_one(club):
    text = 'Proposal 2/0: Harder\n\nIn rule B6 replace "50 percent" with "70 percent".\n'
    run("propose", write(club.parent / "p2.txt", text), game=club)
    propose(club, "p3", NOTE)
    for name in ("p1", "p2", "p3"):
        vote(club, name, Ada="FOR", Bram="FOR", Cleo="AGAINST")
    run("resolve", "p1", "--at", "2020-03-01", game=club)
    assert run("apply", "p2", "--at", "2020-03-01", game=club).err == ""
    statuses = [resolved(club, name)["status"] for name in ("p1", "p2", "p3")]
    assert statuses == ["adopted", "adopted", "rejected"]


def test_a_recount_mends_a_status_and_points_to_revoke_once_it_is_applied(club):
    propose(club, "p2", NOTE)
    for name in ("p1", "p2"):
        vote(club, name, Ada="FOR")
        run("resolve", name, "--at", "2020-03-01", game=club)
    run("apply", "p2", game=club)
    for name in ("p1", "p2"):
        vote(club, name, Bram="AGAINST")
    run("apply", "p1", game=club, status=1)
    assert resolved(club, "p1")["status"] == "rejected"
    assert "nomictool revoke p2" in run("resolve", "p2", game=club, status=1).err


def test_with_no_votes_the_keepers_word_stands(club):
    run("apply", "p1", game=club)
    assert resolved(club, "p1")["status"] == "adopted"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("", "no rule in force counts votes"),
        ("def tally(id): return 3", "tally() returned 3"),
        ("def tally(id): return 1 // 0", "the votes on p1 cannot be counted"),
    ],
)
def test_a_missing_or_broken_tally_is_refused(club, code, message):
    propose(club, "p2", json.dumps({"enforce": "basics/B6", "mechanics": code}))
    run("apply", "p2", "--at", "2020-01-02", game=club)
    vote(club, Ada="FOR")
    assert message in run("resolve", "p1", game=club, status=1).err
    run("apply", "p1", "--dry-run", game=club, status=1 if code else 0)


def test_only_a_proposal_that_was_put_to_the_vote_is_resolved(club, cards):
    edit(club / "proposals/p1.yaml", "id: p1", "id: p1\nstatus: draft")
    assert "p1 is a draft" in run("resolve", "p1", game=club, status=1).err
    assert "version 1" in run("resolve", "p86", game=cards, status=1).err
    assert "ended at" in run("resolve", "p88", "--at", "2005-05-31", game=cards, status=1).err


def test_proposals_lists_status_votes_and_whether_each_applies(club):
    for name in ("p2", "p3"):
        propose(club, name, "{replace: {rule: basics/B4, quote: 7 days}, with: 10 days}")
    vote(club, Ada="AGAINST")
    run("apply", "p2", game=club)
    listed = run("proposals", "--json", game=club).json["proposals"]
    assert [(p["status"], p["tally"] and p["tally"]["outcome"], p["applies"]) for p in listed] == [
        ("pending", "rejected", True),
        ("applied", None, None),
        ("pending", None, False),
    ]
    out = run("proposals", "--open", game=club).out
    assert "so far rejected" in out and "p3 cannot be applied" in out and "p2 " not in out


def weighted_outcomes(game, decisions):
    """Put each decision to the vote under the manual's weighted rule."""
    (rule,) = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    run("propose", write(game.parent / "weighted.yaml", rule), game=game)
    assert run("apply", "p1", "--at", "2020-01-01", game=game).err == ""
    entries, names = [], []
    for voter in {ballot["voter"] for decision in decisions for ballot in decision["votes"]}:
        entries.append({"at": "2020-01-02", "by": voter, "do": "join"})
    for number, decision in enumerate(decisions, 2):
        names.append(name := f"p{number}")
        terms = {"adoption index": decision["adoption_index"], "quorum": decision["quorum"]}
        write(game / f"proposals/{name}.yaml", json.dumps({"id": name, "attributes": terms}))
        at = times.format_time(datetime(2020, 2, 1, tzinfo=UTC) + timedelta(hours=number))
        for ballot in decision["votes"]:
            strength = {"player": ballot["voter"], "strength": ballot["strength"]}
            cast = {"proposal": name, "vote": ballot["vote"]}
            entries.append({"at": at, "by": "Keeper", "do": "set-strength", **strength})
            entries.append({"at": at, "by": ballot["voter"], "do": "vote", **cast})
    write(game / JOURNAL, "".join(f"- {json.dumps(entry)}\n" for entry in entries))
    commit_all(game)
    folder = reading(game)
    found = tallies(folder, [folder.proposals[name] for name in names])
    assert not any(tally.warnings for tally in found.values())
    return [found[name].outcome.upper().replace(" ", "_") for name in names]


def test_the_manuals_weighted_rule_at_its_edges(blank):
    def decision(index, quorum, *votes):
        ballots = [{"voter": f"v{n}", "vote": v, "strength": s} for n, (v, s) in enumerate(votes)]
        return {"adoption_index": index, "quorum": quorum, "votes": ballots}

    decisions = [
        decision(1.1, 2, ("FOR", 55), ("AGAINST", 50)),
        decision(1.1, 2, ("FOR", 54), ("AGAINST", 50)),
        decision(1, 2, ("FOR", 3), ("AGAINST", 3)),
        decision(3, 2, ("FOR", 1), ("PRESENT", 0)),
        decision(1, 2, ("FOR", 9)),
    ]
    expected = ["ADOPTED", "REJECTED", "REJECTED", "ADOPTED", "FAILED_QUORUM"]
    assert weighted_outcomes(blank, decisions) == expected


def test_the_manuals_weighted_rule_gives_every_recorded_outcome(blank, shared):
    lines = (shared / "agora/decisions.jsonl").read_text(encoding="utf-8").splitlines()
    decisions = [json.loads(line) for line in lines]
    assert len(decisions) == 652
    assert weighted_outcomes(blank, decisions) == [decision["outcome"] for decision in decisions]
