"""Plain English changes the cards game's verdicts, with no mechanics written."""

import json

import pytest
from games.cards_table import ENGINE, LASER, PART, REVERSE, SHIELD, Table, card_text, enact
from playing import Unchanging, apply_p88, run

from nomictool import Game

# By rule: the words that a proposal replaces, and what it puts there.
NUMBERS = {
    "1-1 of the Core": {"100 Genechips": "50 Genechips"},
    "2-1 of the Core": {"one day": "two days", "10 ndays": "3 ndays"},
    "2-2 of the Core": {"16 Locations": "6 Locations", "A1 to D4": "A1 to B3"},
    "3-2": {"between 20 and 60": "between 10 and 21", "three": "two", "up to 5": "up to 4"},
    "6-1": {"5 Genechips": "one Genechip", "10 random cards": "2 random cards"},
    "7-2": {"five cards": "three cards"},
    "7-4": {"set to 7": "set to 9", "set to 0": "set to 1", "one card": "two cards"},
    "7-6": {
        "twenty": "twenty-five",
        "set to 20": "set to 25",
        "2d6": "3d4",
        "more than 6": "more than 3",
        "reduced by 6": "reduced by 2",
        "takes 2": "takes 1",
    },
    "7-7": {"Hull": "Engine"},
    "7-8": {"once": "twice"},
}
CARDS = (
    card_text("Jolt", "target player gains 2 damage, increase your distance by 1", ap=1),
    card_text("Sling", "increase or decrease your distance by 4\nDraw a card", subtype="reaction"),
    card_text(
        "Cells", "If in cargo, scrap this card: Add to your total ep 3 ep", "Freight", "Fuel"
    ),
    card_text("Coil", "Add 1 ep to your total during your Setup Phase", "Frieght", "Fuel"),
    card_text("Tap", "x æp, scrap this card: Add to your total ep 3x ep", "Upgrade", "Hull"),
    card_text("Oddity", "Change your damage to 1", set="Gamma Edition").replace("- 0", "- 2", 1),
)
STARTER = """Create a Starter Deck called "Novice" with the given properties:
{{
Set - Gamma Edition

Cards - 50 Basic Engine, 9 Jolt, 1 Multipurpose Part #636
}}"""


def replacements():
    for rule, changes in NUMBERS.items():
        rule = rule if " of " in rule else f"{rule} of the Collectable Cards"
        for old, new in changes.items():
            yield f'In rule {rule} Rulebook replace "{old}" with "{new}".'


def amend(folder, *orders):
    warnings = enact(Game(folder), *orders)
    return [w["message"] for w in warnings if "may overtake a ruling" not in w["message"]]


def renumber(folder):
    assert sorted(amend(folder, *replacements())) == [
        f'card "{PART}": {part} can never be used: there is no slot called hull'
        for part in ('its Subtype "hull"', "line 5")
    ]


def expand(folder):
    assert amend(folder, *CARDS, STARTER) == []


@pytest.fixture(scope="module")
def renumbered(copy_game, tmp_path_factory):
    folder = tmp_path_factory.mktemp("renumbered") / "game"
    return Unchanging(copy_game("cards", folder, apply_p88, renumber))


@pytest.fixture(scope="module")
def expanded(copy_game, tmp_path_factory):
    folder = tmp_path_factory.mktemp("expanded") / "game"
    return Unchanging(copy_game("cards", folder, apply_p88, expand))


@pytest.fixture
def short_race(renumbered, tmp_path):
    table = Table(renumbered, tmp_path).build("Ada", {ENGINE: 10}).build("Bram", {ENGINE: 10})
    return table.begin("Ada", "Bram", hand=3).do(
        "Ada", "start-turn", match="m1", picks=[ENGINE] * 2
    )


@pytest.fixture
def table(expanded, tmp_path):
    return Table(expanded, tmp_path)


def test_new_prices_and_deck_limits(renumbered, tmp_path):
    table = Table(renumbered, tmp_path).do("Ada", "buy-pack", set="Gamma Edition")
    table.do("Ada", "open-pack", set="Gamma Edition", picks=[LASER, LASER])
    assert table.state()["players"]["Ada"]["genechips"] == 49
    assert table.build("Ada", {ENGINE: 22}).verdict() == "cards/3-2"
    assert table.build("Ada", {ENGINE: 7, REVERSE: 3}).verdict() == "cards/3-2"
    assert table.build("Ada", {ENGINE: 8, REVERSE: 2}).verdict() == "legal"


def test_new_points_slots_and_uses(short_race):
    for _ in range(2):
        short_race.play("Ada", ENGINE, slot="engine")
    for _ in range(4):
        short_race.use("Ada", ENGINE, "engine", 1)
    assert short_race.use("Ada", ENGINE, "engine", 1).verdict() == "cards/7-8"
    assert short_race.seats("ap", "ep", "distance")[0] == (3, 1, 4)


def test_a_new_finish_nweek_dice_and_grid(short_race):
    short_race.seat("Ada", distance=19, slots={"engine": [ENGINE]}).use("Ada", ENGINE, "engine", 1)
    short_race.seat("Ada", distance=24).wait(6)
    assert (
        short_race.use("Ada", ENGINE, "engine", 1, rolls=[4] * 3, picks=["C1"]).verdict() != "legal"
    )
    short_race.use("Ada", ENGINE, "engine", 1, rolls=[4] * 3, picks=["B3"])
    assert list(short_race.state()["grid"]) == ["B3"]


def test_new_damage_limits(short_race):
    short_race.seat("Bram", damage=4, deck={}, slots={"engine": [ENGINE]})
    short_race.end("Ada", picks=[f"engine/{ENGINE}"]).do("Bram", "start-turn", match="m1")
    assert short_race.end("Bram").seats("damage", "distance") == [(0, 25), (4, 0)]


def test_an_action_is_played_out_of_turn_with_unspent_ap_and_a_reaction_is_not(table):
    table.race().seat("Ada", hand={"Jolt": 1, "Sling": 1}).seat("Bram", hand={"Jolt": 1})
    assert table.play("Bram", "Jolt", target="Ada").verdict() == "cards/7-4"
    table.end("Ada").play("Ada", "Jolt", target="Bram")
    assert table.play("Ada", "Sling", choose="increase", picks=[ENGINE]).verdict() == "cards/7-9"
    assert table.seats("damage", "distance") == [(0, 1), (2, 0)]


def test_a_finisher_loses_the_rest_of_the_cards_effects(table):
    table.race().seat("Ada", hand={"Sling": 2}, distance=20 + 8)
    table.play("Ada", "Sling", choose="decrease", picks=[ENGINE])
    assert table.play("Ada", "Sling", choose="decrease").seats("status") == ["finished", "lost"]


def test_freight_goes_in_cargo_and_is_no_upgrade(table):
    table.race().seat("Ada", hand={"Cells": 1, "Coil": 2})
    assert table.play("Ada", "Cells", slot="energy").verdict() == "cards/7-7"
    for card in ("Cells", "Coil", "Coil"):
        table.play("Ada", card, slot="cargo")
    table.end("Ada").start("Bram").end("Bram").start("Ada").use("Ada", "Cells", "cargo", 1)
    assert table.seats("ep") == [5, 0]
    assert table.seat("Ada", damage=7).end("Ada").seats("status") == ["lost", "finished"]


def test_costs_recombine(table):
    table.race().seat("Ada", ep=2, slots={"hull": ["Tap"]}).use(
        "Ada", "Tap", "hull", 1, x=2, pay="ep"
    )
    assert table.seats("ap", "ep", "slots")[0] == (7, 6, {})


def test_the_duel_master_may_have_five_of_an_uncommon_card_while_e_holds_the_title(table):
    deck = {ENGINE: 15, "Oddity": 5}
    assert table.build("Ada", deck).verdict() == "cards/3-2"
    table.do("Ada", "award", title="Duel Master", to="Ada").build("Ada", deck)
    table.build("Bram", {ENGINE: 20}).do("Ada", "award", title="Duel Master", to="Cleo")
    assert table.begin("Ada", "Bram").verdict() == "cards/3-2"


def test_a_starter_deck_adds_its_cards(table):
    ada = table.do("Ada", "buy-starter", set="Gamma Edition", deck="Novice").state()["players"][
        "Ada"
    ]
    assert (ada["genechips"], sum(ada["library"].values()), ada["decks"]) == (85, 60, {})


def test_a_line_that_no_phrase_matches_is_reported_and_cannot_be_judged(gamma, tmp_path):
    game = Game(gamma)
    warnings = enact(
        game,
        card_text("Horn", "1 ap: target player is deafened", "Upgrade", "Hull"),
        card_text("Charm", "Luck is with you", "Upgrade", "Special"),
        card_text("Wish", "Anything may happen"),
    )
    assert all(name in json.dumps(warnings) for name in ("Horn", "Charm", "Wish"))
    table = (
        Table(Unchanging(gamma), tmp_path)
        .race()
        .seat("Ada", hand={"Horn": 1, "Charm": 1, "Wish": 1})
    )
    assert table.play("Ada", "Horn", slot="hull").verdict() == "unjudged"
    table.seat("Ada", slots={"hull": ["Horn"]})
    assert table.use("Ada", "Horn", "hull", 1, target="Bram").verdict() == "unjudged"
    assert table.play("Ada", "Charm", slot="special").verdict() == "unjudged"
    assert table.play("Ada", "Wish").verdict() == "unjudged"
    [wish] = table.game.audit(journal=table.file)["unjudged"]
    assert "Not understood: «Anything may happen»" in wish["message"]


@pytest.mark.slow
def test_a_card_changes_and_another_is_removed_during_a_race(gamma, tmp_path):
    game = Game(gamma)
    change = f'In the card {LASER}, replace "gains 1 damage" with "gains 3 damage".'
    assert enact(game, change, f'Remove the card "{SHIELD}".') == []
    table = Table(Unchanging(gamma), tmp_path, start="2005-08-31").race()
    table.build("Cleo", {ENGINE: 19, SHIELD: 1}).seat("Ada", slots={"weapon": [LASER]})
    state = table.wait(1).use("Ada", LASER, "weapon", 1, target="Bram").state()
    assert state["matches"]["m1"]["seats"]["Bram"]["damage"] == 3
    assert (state["players"]["Cleo"]["library"], state["players"]["Cleo"]["decks"]) == (
        {ENGINE: 19},
        {},
    )


@pytest.mark.slow
def test_removing_a_set_voids_its_races(gamma, tmp_path):
    game = Game(gamma)
    enact(game, "Remove the Gamma Edition set from the game.")
    table = Table(Unchanging(gamma), tmp_path, start="2005-08-31").race("Ada", "Bram", "Cleo")
    table.do("Ada", "buy-pack", set="Gamma Edition").do("Cleo", "concede", match="m1")
    assert table.wait(1).do("Dot", "join").seats("status") == ["void", "void", "lost"]
    assert table.state()["players"]["Ada"]["packs"] == {}


def test_the_authors_own_p88_keeps_a_working_referee_through_p89(cards, shared):
    game = Game.open(cards)
    filed = run("propose", "--replace", "--confirm", shared / "sources/p88.txt", game=cards)
    assert "never closed" in filed.err
    votes, block, stop = game.apply("p88", at="2005-06-01T00:00:00Z")["warnings"]
    assert "p88 was revised" in votes["message"]
    assert "never closed" in block["message"] and "no full stop" in stop["message"]
    game.propose(shared / "cards/p89.txt")
    assert game.apply("p89", at="2005-09-01T00:00:00Z")["warnings"] == []
    journal = shared / "cards/games/long-1.yaml"
    expected = json.loads(journal.with_suffix(".expected.json").read_text(encoding="utf-8"))
    audit = game.audit(journal=journal)
    assert [v["event"] for v in audit["illegal"]] == [v["event"] for v in expected["illegal"]]
    assert audit["unjudged"] == []


@pytest.mark.slow
def test_the_examples_outlive_a_new_finishing_distance(gamma):
    game = Game(gamma)
    enact(game, 'In rule 7-6, replace "exactly twenty" with "exactly twenty-five".')
    assert "failed" not in run("test", game=game.folder).out
