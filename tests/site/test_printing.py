"""How many of each card are printed, and with what on them."""

import re

import pytest
from browsing import Page, site_of
from playing import run, write

from nomictool import Game
from nomictool.keeper.play.decks import read_deck
from nomictool.problems import BadInput
from nomictool.publish.site.faces import faces
from nomictool.rulebook.model import Entry

CARDS = "Name,Qty,Box,Notes\nOak,3,1,too strong\nElm,,x2,dull\nYew,0,lots,cut\n"


def add_cards(game):
    run("propose", write(game.with_name("cards.csv"), CARDS), game=game)
    run("apply", "p1", "--at", "2020-01-01", game=game)


@pytest.fixture
def grove(copy_game, tmp_path):
    return copy_game("blank", tmp_path / "grove", add_cards)


def printed(site):
    return re.findall("<h3>(.*)</h3>", (site / "print.html").read_text(encoding="utf-8"))


def test_printing_follows_the_quantity_and_leaves_properties_out(grove):
    site = site_of(grove, "--omit", "notes")
    assert printed(site) == ["Oak", "Oak", "Oak", "Elm"]
    text = Page(site / "print.html").text
    assert "Box: 1" in text and "too strong" not in text and "Qty" not in text
    assert "too strong" in Page(site / "catalogue.html").text


def test_another_property_can_be_the_quantity(grove, tmp_path):
    ran = run("site", tmp_path / "site", "--quantity", "box", game=grove)
    assert printed(tmp_path / "site") == ["Oak", "Elm", "Elm", "Yew"]
    assert 'the Box of "Yew" is "lots", so one is printed' in ran.err


def test_with_no_quantity_there_is_one_of_each(grove):
    assert printed(site_of(grove, "--quantity", "")) == ["Oak", "Elm", "Yew"]


def test_a_card_with_no_declared_face_has_the_usual_one():
    entry = Entry("card", "Oak", {"cost": "2", "Type": "Tree", "Text": "Grow.", "Age": "9"})
    face = faces([entry], None)[entry.ref]
    assert (face.corner, face.line, face.text) == (("cost", "2"), ("Tree",), ("Grow.",))
    assert face.foot == (("Age", "9"),)


def test_decks_are_printed_together(grove, tmp_path):
    decks = [
        write(tmp_path / "a.txt", "2 yew\n"),
        write(tmp_path / "b.csv", CARDS.replace(",,", ",0,")),
    ]
    assert Game.open(grove).site(tmp_path / "site", decks=decks)["printed"] == 5
    assert printed(tmp_path / "site") == ["Yew", "Yew", "Oak", "Oak", "Oak"]


def test_a_slip_writes_no_site(grove, tmp_path):
    site, deck = tmp_path / "site", write(tmp_path / "d.txt", "9999 Oak\n")
    assert 'Did you mean "Notes"' in run("site", site, "--omit", "Note", game=grove, status=2).err
    assert "at most 500" in run("site", site, "--deck", deck, game=grove, status=2).err
    assert not site.exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("d.txt", "3x Oak\nAda’s  Elm\n"),
        ("d.csv", "3,Oak\n1,Ada's Elm\n"),
        ("d.csv", "Red deck;\n;\nCopies;Card\n2.0;Oak\n1;Ada's Elm\n1;oak\n"),
        ("d.csv", "Name,Red\nOak,3\nAda's Elm,1\n"),
        ("d.csv", "Name\nOak\nOak\nAda's Elm\nOak\n"),
    ],
)
def test_a_deck_list_is_lines_or_a_sheet(tmp_path, name, text):
    deck = read_deck(write(tmp_path / name, text), ["Oak", "Ada's Elm"])
    assert deck == {"Oak": 3, "Ada's Elm": 1}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Red,Blue\nOak,1,2\n", "d.csv:1: does not say which column"),
        ("Name,Qty\nOak,\n", "d.csv:2: the count of Oak"),
        ("Deck,Red\nName,Qty\nOak,1\n", "d.csv:1: is a title"),
        ("Name,Qty\nOak,0\n", "d.csv: lists no cards"),
    ],
)
def test_a_doubtful_deck_is_refused(tmp_path, text, said):
    with pytest.raises(BadInput, match=said):
        read_deck(write(tmp_path / "d.csv", text), ["Oak"])
