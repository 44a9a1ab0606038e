"""Listing moves, and recording one that is typed in part."""

import json

import pytest
from click.testing import CliRunner
from playing import files_of, run

from nomictool import Game, Refusal
from nomictool.cli.main import nomictool

DECKS = [{"Twister": 9}, {"Barn Door": 9}]
PART = "Multipurpose Part #636"


def begin(folder):
    game = Game.open(folder)
    game.record("begin", {"match": "m9", "players": ["Eve", "Fay"], "decks": DECKS}, by="Eve")
    game.record("start-turn", by="Eve")


@pytest.fixture
def game(copy_game, tmp_path):
    return Game.open(copy_game("nebraska", tmp_path / "game", begin))


def test_moves_hold_only_the_fields_that_they_use_and_show_no_hidden_card(game):
    listed = game.moves({"match": "m9"}, by="Eve")
    assert [{k: v for k, v in move.items() if k != "match"} for move in listed["moves"]] == [
        {"do": "concede"},
        {"do": "draw"},
        {"do": "discard", "cards": ["Twister"]},
        {"do": "play", "card": "Twister", "target": "Fay"},
        {"do": "end-turn"},
    ]
    assert listed["about"][1] == {"number": 2, "would": [], "chance": True, "then": []}
    assert "Barn Door" not in json.dumps(listed)


def test_a_number_is_good_until_the_position_changes(game):
    game.moves(by="Eve")
    assert game.record("4", by="Eve")["entry"]["fields"]["card"] == "Twister"
    with pytest.raises(Refusal, match="position has changed"):
        game.record("4", by="Eve")


def test_record_fills_in_what_it_can_and_names_the_rest(game):
    assert game.record("play", by="Eve")["filled"]["target"] == "Fay"
    done = game.record("discard", {"cards": "2 twister"}, by="Eve", anyway=True)
    assert done["entry"]["fields"]["cards"] == ["twister", "twister"]
    with pytest.raises(Refusal, match='"proposal", "vote"'):
        game.record("vote", by="Eve")


def test_a_refusal_quotes_one_sentence(game):
    game.record("draw", by="Eve")
    said = run("record", "--by", "Eve", "end-turn", "match=m9", game=game.folder, status=1).err
    assert "> It may hold no more than 4 cards at any time.\n" in said
    assert "40 HP" not in said


def test_state_can_be_narrowed(game):
    assert list(game.state(match="m9", player="Fay")["matches"]["m9"]["seats"]) == ["Fay"]
    assert list(game.state(match="m9")) == ["matches"]


@pytest.mark.slow
def test_a_draw_is_shown_and_stands_until_the_choice_is_made(gamma):
    game = Game.open(gamma)
    deck = dict.fromkeys(("Basic Laser", "Basic Engine", "Basic Shield", "Basic Energy Core"), 9)
    for name in ("Ada", "Bram"):
        game.set(f"players.{name}.library", deck, why="stock")
        game.record("build-deck", {"deck": "D", "cards": deck}, by=name)
    game.record("begin", {"match": "r", "players": "Ada,Bram", "decks": "D,D"}, by="Ada")
    game.record("start-turn", by="Ada")
    game.set("matches.r.seats.Ada.slots", {"special": [PART]}, why="stock")
    shown = set()
    for fields in ({}, {"card": PART.lower()}, {"discard": "Ram, Ram"}):
        with pytest.raises(Refusal) as refusal:
            game.record("use", fields, by="Ada")
        shown.add(refusal.value.problems[0].detail[0])
    (line,) = shown
    drawn = line.removeprefix("Choose 2 of: ").split(", ")
    assert game.record("use", {"discard": drawn[:2]}, by="Ada")["entry"]["fields"]["picks"] == drawn


def test_a_game_without_declarations_is_told_what_it_lacks(tolls):
    assert "@choices" in run("moves", "--by", "Ada", game=tolls, status=1).err
    assert "def match_setup(" in run("simulate", game=tolls, status=1).err


def test_a_person_plays_a_whole_match_off_the_record(game):
    before = files_of(game.folder)
    words = ["-C", str(game.folder), "play", "--seed", "1"]
    played = CliRunner().invoke(nomictool, words, input="x\n" + "2\n" * 400)
    assert "The match is won by Bot." in played.stdout
    assert files_of(game.folder) == before
