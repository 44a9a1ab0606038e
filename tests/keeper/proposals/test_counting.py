"""Endorsements, and deciding several proposals at once."""

import pytest
from mailing import fill
from playing import commit_all, edit, files_of, git, run, write

from nomictool import BadInput, Game, Refusal


def cast_votes(folder):
    game = Game(folder)
    for by, proposal, vote in (
        ("Ada", "11", "FOR"),
        ("Ada", "p12", "AGAINST"),
        ("Bram", "p13", "FOR"),
    ):
        game.record("vote", {"proposal": proposal, "vote": vote}, by=by, at="2020-03-02")


@pytest.fixture
def game(copy_game, tmp_path):
    return Game(copy_game("blank", tmp_path / "game", fill, cast_votes))


def endorse(game, by, whom):
    game.record("vote", {"proposal": "p11", "vote": "ENDORSE", "endorse": whom}, by=by)


def test_an_endorsement_follows_the_vote_as_it_stands_at_the_close(game):
    endorse(game, "Cleo", "bram")
    endorse(game, "Bram", "Ada")
    game.record("vote", {"proposal": "p11", "vote": "AGAINST"}, by="Ada")
    tally = game.resolve("p11", dry_run=True)["tally"]
    assert (tally["figures"]["against"], tally["ballots"]["Cleo"]) == (3, "AGAINST (ENDORSE Bram)")
    endorse(game, "Ada", "Cleo")
    assert game.resolve("p11", dry_run=True)["tally"]["figures"] == {
        "for": 0,
        "against": 0,
        "quorum": 1,
    }


def test_an_endorsement_names_a_player_and_a_retraction_needs_a_vote(game):
    with pytest.raises(Refusal, match="go together"):
        game.record("vote", {"proposal": "p11", "vote": "ENDORSE"}, by="Ada")
    with pytest.raises(Refusal, match="has no vote"):
        game.record("retract-vote", {"proposal": "p11"}, by="Bram")


def test_those_that_are_due_are_decided_in_one_commit(game):
    head = git(game.folder, "rev-parse", "HEAD")
    done = game.resolve(due=True)
    assert [each["status"] for each in done["resolved"]] == ["adopted", "rejected", "adopted"]
    assert [warning["message"] for warning in done["warnings"]] == [
        "not yet due, and left pending: p14"
    ]
    assert git(game.folder, "rev-parse", "HEAD~") == head


def test_a_range_must_begin_and_end_at_proposals(game):
    assert [each["proposal"] for each in game.resolve("11-12", "p14")["resolved"]] == [
        "p11",
        "p12",
        "p14",
    ]
    for wrong in ("11-130", "13-11"):
        with pytest.raises(BadInput):
            game.resolve(wrong)


@pytest.mark.parametrize("format", ["text", "markdown", "mediawiki", "moin"])
def test_the_resolution_is_printed_again_just_as_it_was(game, format):
    posted = run("resolve", "p11-p13", "--format", format, game=game.folder).out
    assert all(words in posted for words in ("Harbour Dues", "FOR (1): Ada", "Outcome: REJECTED"))
    assert run("resolve", "p11-p13", "--format", format, game=game.folder).out == posted


def test_a_game_may_replace_the_template_and_a_broken_one_decides_nothing(game):
    template = write(game.folder / "templates/text/resolution.j2", "{{ nonsense }}")
    before = files_of(game.folder)
    run("resolve", "p11", "--format", "text", game=game.folder, status=2)
    assert files_of(game.folder) == before
    write(template, "{% for d in decisions %}{{ d.number }} is {{ d.outcome }}{% endfor %}")
    assert game.resolve("p11", format="text")["text"] == "11 is adopted\n"


@pytest.mark.parametrize("which", ["--due", "p11-p14"])
def test_apply_takes_only_the_adopted_from_a_range(game, which):
    run("apply", which, game=game.folder, status=0 if which == "--due" else 1)
    assert game.apply(due=True)["versions"] == []
    game.resolve(due=True)
    run("apply", which, game=game.folder)
    statuses = [each["status"] for each in game.proposals()["proposals"]]
    assert statuses == ["applied", "rejected", "applied", "pending"]


def test_a_vote_by_bare_number_stops_apply_too(game):
    game.record("vote", {"proposal": "14", "vote": "AGAINST"}, by="Ada", at="2020-03-02")
    with pytest.raises(Refusal, match="votes reject p14"):
        game.apply("p14")


@pytest.mark.parametrize(("index", "warned"), [(1.5, True), (2, False)])
def test_a_proposal_weaker_than_its_rule_is_warned_of(game, tmp_path, index, warned):
    rule = game.folder / "ruleset/basics/B3.yaml"
    edit(rule, "text:", "attributes: {power: 2}\ntext:")
    commit_all(game.folder)
    game.propose(write(tmp_path / "p.txt", f"ID: 41\nAdoption index: {index}\n\nRepeal rule B3."))
    assert ("of power 2" in run("apply", "p41", game=game.folder).err) == warned
