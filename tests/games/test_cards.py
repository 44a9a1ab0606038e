"""The starter `cards`, and the rulings on it."""

import json
from pathlib import Path

import pytest
from games.cards_table import (
    CORE,
    ENGINE,
    LASER,
    PART,
    REVERSE,
    SHIELD,
    Table,
)
from playing import Unchanging, apply_p88

import nomictool
from nomictool import Game


@pytest.fixture(scope="module")
def game(copy_game, tmp_path_factory):
    return Unchanging(copy_game("cards", tmp_path_factory.mktemp("cards") / "game", apply_p88))


@pytest.fixture
def table(game, tmp_path):
    return Table(game, tmp_path)


def test_the_starters_journal_is_legal_and_ada_wins_its_battle(cards):
    game = Game.open(cards)
    audit = game.audit()
    assert (audit["illegal"], audit["unjudged"], audit["warnings"]) == ([], [], [])
    assert game.state()["matches"]["m1"]["seats"]["Ada"]["status"] == "won"


def test_p88_leaves_nothing_to_warn_of(cards):
    assert Game.open(cards).apply("p88", at="2005-06-01T00:00:00Z")["warnings"] == []


def test_p88_gives_a_new_pack_for_each_old_one_bought(game):
    ada, _, cleo = game.state()["players"].values()
    assert (ada["packs"], ada["library"], ada["decks"]) == ({"Gamma Edition": 2}, {}, {})
    assert cleo["packs"] == {}


def test_the_demo_has_four_illegal_moves_and_a_finish(game, tmp_path):
    demo = Path(nomictool.__file__).parent / "starters/cards/demo.yaml"
    journal = tmp_path / "both.yaml"
    journal.write_bytes((game.folder / "gamestate/journal.yaml").read_bytes() + demo.read_bytes())
    lines = journal.read_text(encoding="utf-8").splitlines()
    illegal = game.audit(journal=journal)["illegal"]
    assert [v["rule"] for v in illegal] == ["cards/3-2", "cards/1-3", "cards/7-7", "cards/7-8"]
    assert all(lines[verdict["line"] - 2].startswith("# Illegal") for verdict in illegal)
    state = game.state(journal=journal)
    assert state["matches"]["m2"]["seats"]["Ada"]["status"] == "finished"
    assert state["grid"] == {"B3": {"ship": "dimship", "owner": "Ada"}}


@pytest.mark.parametrize("name", ["short-1", "short-2", "short-3"])
def test_an_independent_referee_finds_the_same_illegal_actions(game, shared, name):
    journal = shared / f"cards/games/{name}.yaml"
    expected = json.loads(journal.with_suffix(".expected.json").read_text(encoding="utf-8"))
    audit = game.audit(journal=journal)
    assert [v["event"] for v in audit["illegal"]] == [v["event"] for v in expected["illegal"]]
    assert audit["unjudged"] == []


def test_a_deck_may_be_in_two_battles_before_p88_and_both_are_void_after(game, tmp_path):
    table = Table(game, tmp_path, start="2005-05-30")
    table.build("Ada", deck := {"Ram": 4, "Pot Shot": 4, "Patch Kit": 4}).build("Bram", deck)
    for match in ("m1", "m2"):
        picks = (["Ram"] * 4 + ["Pot Shot"]) * 2
        table.do(
            "Ada", "begin", match=match, players=["Ada", "Bram"], decks=["first"] * 2, picks=picks
        )
    assert table.wait(2).do("Ada", "concede", match="m2").verdict() == "cards/7-1"
    assert table.do("Dot", "join").seats("status") == ["void", "void"]


def test_a_deck_is_in_one_race_until_its_player_leaves(table):
    table.race().build("Cleo", {ENGINE: 20})
    assert table.begin("Ada", "Cleo", match="m2").verdict() == "cards/3-1"
    table.do("Ada", "concede", match="m1")
    assert table.begin("Ada", "Cleo", match="m2").verdict() == "legal"


def test_the_same_members_are_those_still_in_a_race(table):
    table.race("Ada", "Bram", "Cleo")
    for name in ("Ada", "Bram"):
        table.put("players", name, library={ENGINE: 40})
        table.do(name, "build-deck", deck="second", cards={ENGINE: 20})
    table.do("Cleo", "concede", match="m1")
    assert table.begin("Bram", "Ada", match="m2", deck="second").verdict() == "cards/7-1"


def test_only_copies_in_no_deck_are_traded(table):
    table.build("Ada", {ENGINE: 20}).put("players", "Ada", library={ENGINE: 21})
    assert table.do("Ada", "trade", with_="Bram", give={ENGINE: 2}).verdict() == "cards/3-1"
    table.do("Bram", "trade", with_="Ada", take={ENGINE: 1})
    assert table.state()["players"]["Bram"]["library"] == {ENGINE: 1}


def test_a_full_slot_needs_a_choice_only_between_different_cards(table):
    table.race().seat("Ada", hand={LASER: 3}, slots={"weapon": [PART, LASER]})
    assert table.play("Ada", LASER, slot="weapon").verdict() == "cards/7-7"
    table.play("Ada", LASER, slot="weapon", scrap=PART).play("Ada", LASER, slot="weapon")
    assert table.seats("slots")[0] == {"weapon": [LASER, LASER]}


def test_each_copy_pays_ap_once_and_a_card_played_again_starts_afresh(table):
    table.race().seat("Ada", hand={LASER: 1}, slots={"weapon": [LASER, LASER]})
    for _ in range(2):
        table.use("Ada", LASER, "weapon", 1, target="Bram")
    assert table.use("Ada", LASER, "weapon", 1, target="Bram").verdict() == "cards/7-8"
    table.play("Ada", LASER, slot="weapon").use("Ada", LASER, "weapon", 1, target="Bram")
    assert table.use("Ada", LASER, "weapon", 1, target="Bram").verdict() == "cards/7-8"


def test_aep_is_paid_with_ep_any_number_of_times(table):
    table.race().seat("Ada", ep=8, slots={"engine": [REVERSE]})
    for pay in ("ep", "ap", "ep"):
        table.use("Ada", REVERSE, "engine", 2, pay=pay)
    assert table.seats("distance", "ap", "ep")[0] == (3, 3, 0)


def test_a_shield_may_return_its_second_copy_but_not_itself(table):
    table.race().seat("Ada", hand={}, slots={"cargo": [SHIELD]})
    assert table.use("Ada", SHIELD, "cargo", 3, other=f"cargo/{SHIELD}").verdict() == "cards/7-7"
    table.seat("Ada", slots={"cargo": [SHIELD, CORE, SHIELD]})
    table.use("Ada", SHIELD, "cargo", 3, other=f"cargo/{SHIELD}")
    assert table.seats("hand", "slots")[0] == ({SHIELD: 2}, {"cargo": [CORE]})


@pytest.mark.parametrize(
    ("slots", "taken", "damage"),
    [
        ({"shield": [PART], "cargo": [SHIELD]}, 3, 1),
        ({"shield": [PART], "cargo": [SHIELD]}, 2, 2),
        ({"hull": [PART]}, 3, 4),
        ({"shield": [SHIELD], "cargo": [SHIELD, SHIELD]}, 2, 1),
    ],
)
def test_the_end_phase_reduces_only_damage_taken(table, slots, taken, damage):
    table.race().seat("Bram", slots=slots, taken=taken, damage=taken + 1).end("Ada")
    assert table.seats("damage") == [0, damage]


def test_scrapped_shields_add_up_until_their_owners_next_turn(table):
    table.race().seat("Ada", hand={SHIELD: 2})
    for _ in range(2):
        table.play("Ada", SHIELD, slot="shield").use("Ada", SHIELD, "shield", 2)
    table.end("Ada").start("Bram").seat("Ada", damage=5, taken=5).end("Bram")
    table.start("Ada").seat("Ada", taken=1).end("Ada")
    assert table.seats("damage") == [1, 0]


def test_each_draw_from_an_empty_deck_hurts_and_what_was_drawn_is_discarded(table):
    table.race().seat("Ada", deck={LASER: 1}, slots={"special": [PART]})
    assert (
        table.use("Ada", PART, "special", 6, picks=[LASER], discard=[ENGINE]).verdict()
        == "cards/7-3"
    )
    table.use("Ada", PART, "special", 6, picks=[LASER], discard=[LASER])
    assert table.seats("damage", "hand")[0] == (8, {ENGINE: 6})


@pytest.mark.parametrize(
    ("days", "damage", "chance", "grid"),
    [
        (9, 5, {}, {}),
        (10, 0, {"rolls": [1, 1], "picks": ["D4"]}, {"D4": {"ship": "dimship", "owner": "Ada"}}),
        (10, 5, {"rolls": [1, 2, 4], "picks": ["A1"]}, {"A1": {"ship": "wreck"}}),
        (10, 5, {"rolls": [1, 2, 3]}, {}),
    ],
)
def test_a_finisher_rolls_for_a_dimship_after_an_nweek(table, days, damage, chance, grid):
    table.race().seat("Ada", distance=19, damage=damage, slots={"engine": [ENGINE]}).wait(days)
    assert table.use("Ada", ENGINE, "engine", 1, **chance).state()["grid"] == grid


def test_nothing_is_rolled_with_one_vacant_location(table):
    grid = {f"{letter}{n}": {"ship": "wreck"} for letter in "ABCD" for n in range(1, 5)}
    del grid["A1"]
    table.race().put(grid=grid).seat("Ada", distance=19, slots={"engine": [ENGINE]}).wait(10)
    assert table.use("Ada", ENGINE, "engine", 1).seats("status") == ["finished", "lost"]


def test_players_break_down_in_turn_order_while_the_race_lasts(table):
    table.race("Ada", "Bram", "Cleo")
    for name in ("Ada", "Bram", "Cleo"):
        table.seat(name, damage=7)
    outcome = [("lost", 0, 7), ("lost", 0, 7), ("finished", 20, 7)]
    assert table.end("Ada").seats("status", "distance", "damage") == outcome


def test_leaving_passes_the_turn_with_no_end_phase(table):
    table.race("Ada", "Bram", "Cleo").seat("Cleo", damage=7).do("Ada", "concede", match="m1")
    assert table.start("Bram").seats("status") == ["lost", "playing", "playing"]


def test_leaving_in_the_end_phase_passes_the_turn_once(table):
    table.race("Ada", "Bram", "Cleo").seat("Ada", damage=7).end("Ada")
    assert table.state()["matches"]["m1"]["turn"] == "Bram"
