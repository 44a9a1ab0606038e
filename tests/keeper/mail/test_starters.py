"""The starters' actions, in the words of their players."""

import pytest
from mailing import mail

from nomictool import Game

_ABOUT = ("at", "by", "id", "source", "text", "verdict", "picks", "rolls")


def read(game, tmp_path, words, *sender):
    (file := tmp_path / "mail.mbox").write_text(mail(words, *sender), encoding="utf-8")
    found = game.read(file, accept=True)
    assert [e["verdict"] for e in found["entries"] if e["verdict"]["kind"] != "legal"] == []
    entries = [{k: v for k, v in e.items() if k not in _ABOUT} for e in found["entries"]]
    return entries + [question["message"] for question in found["questions"]]


@pytest.mark.slow
def test_cards_are_bought_and_played_in_the_only_match_where_that_is_legal(gamma, tmp_path):
    game, at = Game.open(gamma), "2020-01-01"
    deck = {"Basic Laser": 20}
    for name in ("Ada", "Bram"):
        game.set(["players", name, "library"], deck, why="a test", at=at)
        game.record("build-deck", {"deck": "Guns", "cards": deck}, by=name, at=at)
    fields = {"match": "m9", "players": ["Ada", "Bram"], "decks": ["Guns", "Guns"]}
    game.record("begin", fields, by="Ada", at=at)
    words = "I buy a booster pack of gamma edition. I give Bram 1 Genechip.\n"
    words += (
        "I start my turn, play Basic Laser in my weapon slot and end my turn. I play Basic Lazer."
    )
    assert read(game, tmp_path, words) == [
        {"do": "buy-pack", "set": "Gamma Edition"},
        {"do": "give", "to": "Bram", "amount": 1},
        {"do": "start-turn", "match": "m9"},
        {"do": "play", "match": "m9", "card": "Basic Laser", "slot": "weapon"},
        {"do": "end-turn", "match": "m9"},
        'the game knows no "Basic Lazer". Did you mean "Basic Laser"?',
    ]
    assert game.audit()["unjudged"] == []


def test_a_deck_is_built_from_a_counted_list(gamma, tmp_path):
    game, library = Game.open(gamma), {"Basic Laser": 20, "Basic Engine": 20}
    game.set(["players", "Ada", "library"], library, why="a test", at="2020-01-01")
    words = "I build a deck Guns with twelve Basic Lasers, 5x Basic Engine and 3 Basic Laser."
    cards = {"Basic Laser": 15, "Basic Engine": 5}
    assert read(game, tmp_path, words) == [{"do": "build-deck", "deck": "Guns", "cards": cards}]
    (question,) = read(game, tmp_path, "I build a deck called Few with some Basic Lasers.")
    assert "how many" in question


def test_the_keeper_starts_and_stops_a_grant(tmp_path):
    game = Game.init(tmp_path / "blank", "blank")
    game.record("join", by="Ada", at="2020-01-01")
    game.record(
        "grant", {"to": "Ada", "amount": 1, "currency": "coins"}, by="Keeper", at="2020-01-01"
    )
    words = "I start a grant called pay of 5 coins to Ada every 3 days. I stop the grant pay."
    grant = {"name": "pay", "amount": 5, "currency": "coins", "to": ["Ada"], "days": 3}
    assert read(game, tmp_path, words, "Keeper <k@x.org>") == [
        {"do": "start-grant", **grant},
        {"do": "stop-grant", "name": "pay"},
    ]


def test_a_game_with_no_list_of_players_knows_them_from_its_journal(nebraska, tmp_path):
    game = Game.open(nebraska)
    fields = {"match": "m9", "players": ["Ada", "Bram"], "decks": [{"Twister": 8}] * 2}
    game.record("begin", fields, by="Ada", at="2020-01-01")
    assert read(
        game, tmp_path, "I start my turn in match m9. I play Twister on Bram, for fun."
    ) == [
        {"do": "start-turn", "match": "m9"},
        {"do": "play", "match": "m9", "card": "Twister", "target": "Bram"},
    ]
