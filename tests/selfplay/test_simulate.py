"""Matches between bots, and what they find."""

import pytest
from playing import files_of, propose, write
from sizes import slow

from nomictool import BadInput, Game
from nomictool.selfplay.totals import Rate

QUICK = {"bots": "random,random", "jobs": 1}


@pytest.fixture
def game(copy_game, tmp_path):
    return Game.open(copy_game("nebraska", tmp_path / "game"))


def card(game, name, properties):
    step = (
        f"{{create: {{kind: card, name: {name}}}, belongs_to: Prairie, properties: {properties}}}"
    )
    propose(game.folder, "p7", step)


def kinds(result):
    return {(finding["kind"], finding["about"]) for finding in result["findings"]}


@pytest.mark.slow
def test_any_number_of_processes_gives_the_same_result_and_changes_nothing(game):
    before = files_of(game.folder)
    one, two = (game.simulate(games=16, bots="greedy,random", jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert one["wins_by_bot"]["greedy"] >= 0.8 * one["finished"] > 0
    assert files_of(game.folder) == before


@pytest.mark.parametrize("starter", ["nebraska", slow("cards"), slow("gamma")])
def test_every_match_replays(request, tmp_path, starter):
    game = Game.open(request.getfixturevalue(starter))
    game.simulate(games=3, bots="greedy,random", journals=tmp_path / "out")
    audits = [game.audit(journal=file) for file in (tmp_path / "out").glob("*.yaml")]
    assert [audit["illegal"] + audit["unjudged"] for audit in audits] == [[], [], []]


@pytest.mark.slow
def test_a_card_that_wins_at_once_is_flagged(game, tmp_path):
    card(game, "Big <One>", "{Type: Event, Text: 40 Damage}")
    result = game.simulate(games=60, with_="p7", html=tmp_path / "page.html")
    assert ("dominant", "Big <One>") in kinds(result)
    assert "Big &lt;One&gt;" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_new_title_changes_nothing(game):
    propose(game.folder, "p7", '{retitle: {rule: "6"}, to: Keywords}')
    result = game.simulate(games=4, with_="p7", **QUICK)
    assert (result["changes"], result["findings"]) == ([], [])
    assert result["before"]["cards"] == result["after"]["cards"]


@pytest.mark.parametrize(
    ("properties", "kind"),
    [slow("{Type: Quick, Text: 1 Damage}", "unplayable"), ("{Type: Event, Text: Dance}", "fault")],
)
def test_a_card_that_cannot_be_played_or_judged_is_found(game, tmp_path, properties, kind):
    card(game, "Odd", properties)
    game.apply("p7")
    deck = write(tmp_path / "odd.txt", "Deck:\n- 2x odd\n- Twister: 12\n")
    result = game.simulate(games=20, decks=[deck], jobs=1)
    (found,) = (finding for finding in result["findings"] if finding["about"] == "Odd")
    audit = game.audit(journal=write(tmp_path / "shown.yaml", found["journal"]))
    assert (found["kind"], len(audit["illegal"] + audit["unjudged"])) == (kind, 1)


def test_harmless_decks_can_never_finish(game, tmp_path):
    deck = write(tmp_path / "doors.txt", "4 Barn Door\n")
    assert kinds(game.simulate(games=2, decks=[deck])) == {("endless", "match")}


@pytest.mark.slow
def test_a_free_ability_is_a_loop(gamma):
    game = Game.open(gamma)
    text = '"0 ep: add to your total ep 1 ep"'
    properties = f"{{Rarity: 0, Type: Freight, Action Points: 0, Text: {text}}}"
    propose(gamma, "p99", f"{{create: {{kind: card, name: Dynamo}}, properties: {properties}}}")
    assert ("loop", "Dynamo") in kinds(game.simulate(games=6, with_="p99", **QUICK))


def test_a_misspelt_card_is_placed(game, tmp_path):
    with pytest.raises(BadInput, match=r'(?s)deck\.txt:2: there is no card "Twistr".*Twister'):
        game.simulate(decks=[write(tmp_path / "deck.txt", "4 Barn Door\n4 Twistr\n")])


def test_wilsons_interval():
    assert Rate(8, 10).as_json()["interval"] == [0.49, 0.943]
