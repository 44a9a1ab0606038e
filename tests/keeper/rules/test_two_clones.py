"""Two clones work apart and merge: nothing is lost, or `audit` objects."""

import random
import subprocess

import pytest
from playing import copy_of, files_of, git, run, write

from nomictool import Game, Refusal

PLAYERS = ("Ada", "Bram", "Cleo")
ORDERS = {
    "Credit": 'In rule B2, replace "below 0" with "below -10".',
    "Majority": 'In rule B6, replace "50 percent" with "60 percent".',
    "Picnics": 'Enact a new rule titled "Picnics" with the text: "A picnic is held each spring."',
    "Hats": 'Enact a new rule titled "Hats" with the text: "Hats are worn."',
    "Repeal": "Repeal rule B3.",
}


def file(game, title):
    path = write(game.folder.parent / "proposal.txt", f"Title: {title}\n\n{ORDERS[title]}\n")
    return game.propose(path)["proposal"]


def vote(game, name, by, choice="FOR", at="2020-01-02"):
    game.record("vote", {"proposal": name, "vote": choice}, by=by, at=at)


def pull(game, other):
    who = ("-c", "user.name=k", "-c", "user.email=k@example.org")
    command = ["git", *who, "pull", "--no-rebase", "--no-edit", str(other.folder), "HEAD"]
    return subprocess.run(command, cwd=game.folder, capture_output=True).returncode


@pytest.fixture
def clones(blank):
    sheet = write(blank.parent / "b.csv", "Player,coins\nAda,20\nBram,5\nCleo,12\n")
    run("load-balances", sheet, "--at", "2020-01-01", game=blank)
    return [Game.open(copy_of(blank, blank.parent / name)) for name in ("ours", "theirs", "one")]


def summary(game):
    """The game, whatever numbers its proposals and rules got."""
    rules = Game.open(game.folder)._reading().ruleset.rules()
    return (
        sorted((rule.title, rule.text) for _, rule in rules),
        game.state()["balances"],
        {
            p["title"]: (p["status"], p["tally"] and p["tally"]["ballots"])
            for p in game.proposals()["proposals"]
        },
    )


def test_two_proposals_of_one_number_keep_their_votes_and_their_times(clones):
    ours, theirs, _ = clones
    for game, title, by, day in ((ours, "Hats", "Ada", "01"), (theirs, "Picnics", "Bram", "02")):
        vote(game, file(game, title), by)
        game.apply("p1", at=f"2020-02-{day}")
    assert pull(ours, theirs)
    assert "nomictool reconcile" in run("audit", game=ours.folder, status=2).err
    before = files_of(ours.folder)
    assert ours.reconcile(dry_run=True)["renumbered"] == {"p1": "p2"}
    assert files_of(ours.folder) == before
    assert "no longer B" in run("reconcile", game=ours.folder).err
    assert git(ours.folder, "status", "--porcelain") == ""
    assert summary(ours)[2] == {
        "Picnics": ("applied", {"Bram": "FOR"}),
        "Hats": ("applied", {"Ada": "FOR"}),
    }
    assert "p2, in force from 2020-02-01" in run("log", game=ours.folder).out
    assert run("audit", game=ours.folder).err == ""
    assert ours.reconcile()["commit"] is None
    assert pull(theirs, ours) == 0


def test_a_merge_that_was_finished_by_keeping_one_side_is_still_settled(clones):
    ours, theirs, _ = clones
    for game, title, by in ((ours, "Credit", "Ada"), (theirs, "Majority", "Bram")):
        vote(game, file(game, title), by)
    pull(ours, theirs)
    git(ours.folder, "checkout", "--ours", "proposals")
    git(ours.folder, "commit", "-am", "Merge")
    assert "Bram's vote was cast on another text of p1" in run("audit", game=ours.folder).err
    assert summary(ours)[2] == {"Credit": ("pending", {"Ada": "FOR"})}
    ours.reconcile()
    assert summary(ours)[2] == {
        "Credit": ("pending", {"Ada": "FOR"}),
        "Majority": ("pending", {"Bram": "FOR"}),
    }


def test_changes_that_cannot_both_be_made_leave_the_merge_as_it_was(clones):
    ours, theirs, _ = clones
    theirs.apply(file(theirs, "Credit"), at="2020-02-01")
    path = write(ours.folder.parent / "p.txt", 'In rule B2, replace "below 0" with "below -5".')
    ours.apply(ours.propose(path)["proposal"], at="2020-02-02")
    pull(ours, theirs)
    before = files_of(ours.folder)
    with pytest.raises(Refusal, match="no longer applies after the other's changes"):
        ours.reconcile()
    assert files_of(ours.folder) == before


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_random_work_in_two_clones_equals_that_work_in_one(clones, seed):
    chance = random.Random(seed)
    *apart, one = clones
    unfiled = chance.sample(list(ORDERS), len(ORDERS))
    filed, applied = [{}, {}], [[], []]  # for each clone: titles with their ids there and in `one`
    refused_in_one = False
    for day in range(2, 16):
        side, at = chance.randrange(2), f"2020-01-{day:02}"
        waiting = [title for title in filed[side] if title not in applied[side]]
        kinds = ["pay", *["file"] * bool(unfiled), *["vote", "apply"] * 2 * bool(waiting)]
        kind = chance.choice([*kinds, *["revoke"] * bool(applied[side])])
        by, to = chance.sample(PLAYERS, 2)
        if kind == "file":
            title = unfiled.pop()
            filed[side][title] = [file(game, title) for game in (apart[side], one)]
            continue
        title = chance.choice({"pay": [""], "revoke": applied[side]}.get(kind, waiting))
        choice, amount = chance.choice(["FOR", "FOR", "AGAINST"]), chance.randint(1, 8)
        for game, name in zip((apart[side], one), filed[side].get(title, "--"), strict=True):
            try:
                if kind == "pay":
                    fields = {"to": to, "amount": amount, "currency": "coins"}
                    game.record("transfer", fields, by=by, at=at)
                elif kind == "vote":
                    vote(game, name, by, choice, at)
                elif kind == "apply":
                    game.apply(name, at=at)
                else:
                    game.revoke(name, why="In error")
            except Refusal:
                refused_in_one |= game is one
                break
        if kind == "apply" and apart[side]._reading().versions.applying(filed[side][title][0]):
            applied[side].append(title)
        elif kind == "revoke":
            applied[side].remove(title)
            del filed[side][title]
    ours, theirs = apart
    if pull(ours, theirs):
        ours.reconcile()
    audit = ours.audit()
    assert audit["unrecorded"] == []
    if refused_in_one or one.audit()["illegal"]:
        assert audit["illegal"] or audit["record"] or summary(ours) == summary(one)
    else:
        assert (audit["illegal"], audit["record"], summary(ours)) == ([], [], summary(one))
