"""Cards that a proposal creates in the Race, worded as players word them."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from games.cards_table import CORE, ENGINE, LASER, SHIELD, Table, card_text, enact
from playing import Unchanging, apply_p88, run, write

from nomictool import Game

PLAYERS = ("Ada", "Bram", "Cleo")
SLOTS = ("weapon", "engine", "energy", "shield", "hull", "special", "cargo")
SHORT = {"Core": CORE, "Engine": ENGINE, "Laser": LASER, "Shield": SHIELD}
START = {"ap": 5, "ep": 4, "damage": 2, "distance": 5}


class Case(NamedTuple):
    name: str
    kind: str
    text: str
    given: str = ""
    do: str = ""
    then: str = ""


def read_cases():
    source = Path(__file__).with_name("new_cards.txt").read_text(encoding="utf-8")
    found = re.findall(r"^(\w+): (.*)\n((?:  .*\n)*)", source, re.MULTILINE)
    for number, (kind, text, rest) in enumerate(found, 1):
        parts = dict(re.findall(r"^  (\w+) ?(.*)", rest, re.MULTILINE))
        yield Case(f"Trial {number}", kind, text.replace(" / ", "\n"), **parts)


CASES = list(read_cases())
PLAYABLE = [case for case in CASES if not case.then.startswith("unjudged")]


def add_trials(folder):
    kinds = {"action": ("Action", "action"), "hull": ("Upgrade", "Hull Cargo")}
    warnings = enact(Game(folder), *(card_text(c.name, c.text, *kinds[c.kind]) for c in CASES))
    named = {warning["message"].split('"')[1] for warning in warnings}
    assert named == {case.name for case in CASES if case.then == "unjudged"}


@pytest.fixture(scope="module")
def trials(copy_game, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trials") / "game"
    return Unchanging(copy_game("cards", folder, apply_p88, add_trials))


def cards(words):
    return [re.sub("|".join(SHORT), lambda m: SHORT[m[0]], w) for w in words.split(",") if w]


def changed(position, changes):
    position = dict(position)
    for path, words in (change.split("=") for change in changes.split()):
        key = path.partition(".")[2]
        if key == "hand":
            hand = Counter(position[path] if words[:1] in ("+", "-") else ())
            for card in cards(words):
                hand[card.lstrip("+-")] += -1 if card[0] == "-" else 1
            position[path] = dict(+hand)
        else:
            position[path] = (
                cards(words) if key in SLOTS else int(words) if words.isdigit() else words
            )
    return position


def position_in(state, card):
    position = {}
    for name, seat in state["matches"]["m1"]["seats"].items():
        values = {key: seat[key] for key in ("status", "damage", "distance")}
        if seat["status"] == "playing":
            values |= {slot: seat["slots"].get(slot, []) for slot in SLOTS}
            values |= {"ap": seat["ap"], "ep": seat["ep"]}
            values["hand"] = {held: n for held, n in seat["hand"].items() if held != card}
        values["genechips"] = state["players"][name]["genechips"]
        position |= {f"{name}.{key}": value for key, value in values.items()}
    return position


def set_up(table, case):
    """Gives the position that the moves would leave if the card did nothing."""
    values = START | {slot: [] for slot in SLOTS} | {"status": "playing", "genechips": 100}
    values["hand"] = {ENGINE: 1, LASER: 1, SHIELD: 1}
    usual = {f"{name}.{key}": value for name in PLAYERS for key, value in values.items()}
    in_hand = case.kind == "action" or case.do.startswith("play")
    position = changed(usual | {"Ada.hull": [] if in_hand else [case.name]}, case.given)
    table.race(*PLAYERS)
    for name in PLAYERS:
        own = {path.partition(".")[2]: v for path, v in position.items() if path.startswith(name)}
        hand = own["hand"] | ({case.name: 1} if in_hand and name == "Ada" else {})
        table.put("players", name, genechips=own["genechips"])
        table.seat(name, hand=hand, deck=dict.fromkeys(SHORT.values(), 5))
        table.seat(name, slots={slot: own[slot] for slot in SLOTS if own[slot]})
        table.seat(name, **{key: own[key] for key in START})
    if case.do == "round":
        turn = " ".join(f"{name}.ap=7 {name}.ep=0 {name}.hand=+Engine" for name in PLAYERS)
        position = changed(position, turn)
    return position | ({} if case.kind == "action" else {"Ada.hull": [case.name]})


def make_move(table, case, move):
    words = move.split()
    by = words.pop(0) if words[0] in PLAYERS else "Ada"
    do = {"end": "end-turn"}.get(words[0], words[0])
    fields = {"card": case.name} if do in ("play", "use") else {}
    fields |= {"slot": "hull", "ability": 1} if do == "use" else {}
    fields |= {"picks": [ENGINE]} if do == "start-turn" else {}
    for key, value in (word.split("=") for word in words[1:]):
        fields[key] = cards(value) if key in ("picks", "rolls", "discard") else cards(value)[0]
    table.do(by, do, match="m1", **fields)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case.text[:70], marks=[pytest.mark.slow] if at % 10 else [])
        for at, case in enumerate(CASES)
    ],
)
def test_a_card_does_what_it_says(trials, tmp_path, case):
    table = Table(trials, tmp_path)
    before = set_up(table, case)
    moves = case.do or ("play" if case.kind == "action" else "use")
    if moves == "round":
        moves = "end; Bram start-turn; Bram end; Cleo start-turn; Cleo end; start-turn"
    for move in moves.split("; "):
        make_move(table, case, move)
    if case.then and "=" not in case.then:
        assert table.verdict() == case.then.removesuffix(" in play")
    else:
        after, expected = position_in(table.state(), case.name), changed(before, case.then)
        assert after == {path: expected[path] for path in after}


def moves_with(game, tmp_path, text):
    case = next(case for case in CASES if case.text == text)
    table = Table(game, tmp_path)
    set_up(table, case)
    assert table.verdict() == "legal"
    asked = ("moves", "--by", "Ada", f"card={case.name}", "--journal", table.file, "--json")
    listed = run(*asked, game=game.folder).json
    assert listed["unjudged"] == []
    usual = ("by", "do", "match", "card", "slot", "ability")
    return [{key: move[key] for key in move if key not in usual} for move in listed["moves"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Deal 1d4 damage to each other player.", [{}]),
        ("Target player must discard a card.", [{"target": "Bram"}, {"target": "Cleo"}]),
        ("Discard x cards: Gain x distance.", [{"x": 1}, {"x": 2}, {"x": 3}]),
        (
            "Scrap another Upgrade: Repair all damage.",
            [{"other": f"weapon/{LASER}"}, {"other": f"engine/{ENGINE}"}],
        ),
        (
            "Increase or decrease target player's distance by 2.",
            [{"choose": c, "target": t} for c in ("increase", "decrease") for t in PLAYERS[1:]],
        ),
        (
            "Spend any amount of ep. Deal twice that much damage to target player.",
            [{"x": x, "target": target} for x in (1, 2, 3, 4) for target in PLAYERS[1:]],
        ),
    ],
)
def test_a_move_has_the_fields_that_its_text_asks_for(trials, tmp_path, text, fields):
    assert moves_with(trials, tmp_path, text) == fields


@pytest.mark.slow
def test_bots_play_every_new_card_and_their_matches_pass_the_audit(trials, tmp_path):
    lasting = [case.name for case in PLAYABLE if "15 distance" not in case.text]
    played, decks = set(), len(lasting) // 30 + 1  # a deck holds at most 60 cards
    for at in range(decks):
        deck = write(tmp_path / "deck.txt", "".join(f"2 {name}\n" for name in lasting[at::decks]))
        options = ("--games", 8, "--bots", "random,random", "--jobs", 1, "--deck", deck)
        folder = tmp_path / f"matches-{at}"
        report = run("simulate", *options, "--journals", folder, "--json", game=trials.folder).json
        assert [f["message"] for f in report["findings"] if f["kind"] == "fault"] == []
        played |= {name for name, card in report["cards"].items() if card["played"]}
        for journal in folder.glob("*.yaml"):
            audit = trials.audit(journal=journal)
            assert audit["illegal"] == audit["unjudged"] == []
    assert len(played) >= 0.95 * len(lasting)


FUEL = """
id: p91
steps:
  - enact: {section: cards/7, title: Fuel}
    text: Each player in a Race has Fuel, and starts with none.
    phrases:
      counter: {"(fuel|petrol)": fuel}
"""
# What Ada and Bram have after each text, where they had 3 and 4, and Ada's Distance was 0.
FUELLED = {
    "Gain 1d6 fuel.": (5, 4, 0),
    "Each other player loses half of eir petrol, rounded down.": (3, 2, 0),
    "Steal 2 fuel from target player, then double your fuel.": (10, 2, 0),
    "Swap your fuel with target player's.": (4, 3, 0),
    "Gain 2 distance for each fuel you have.": (3, 4, 6),
    "If you have less fuel than target player, gain distance equal to eir fuel.": (3, 4, 4),
    "Pay 2 fuel to gain 5 distance.": (1, 4, 5),
}


@pytest.mark.slow
def test_a_resource_that_a_proposal_adds_works_in_every_form(gamma, tmp_path):
    game = Game(gamma)
    game.propose(write(tmp_path / "p91.yaml", FUEL))
    assert game.apply("p91", at="2005-08-01")["warnings"] == []
    pump = "x fuel: Gain 2x ep.\nWhenever you lose fuel, gain that much distance."
    texts = [card_text(f"Can {at}", text) for at, text in enumerate(FUELLED)]
    assert enact(game, *texts, card_text("Pump", pump, "Upgrade", "Hull"), number=92) == []

    def race():
        return Table(Unchanging(gamma), tmp_path).race().seat("Ada", fuel=3).seat("Bram", fuel=4)

    for at, (text, (mine, theirs, distance)) in enumerate(FUELLED.items()):
        table, rolls = race().seat("Ada", hand={f"Can {at}": 1}), [2] * ("d6" in text)
        table.play("Ada", f"Can {at}", target="Bram", rolls=rolls)
        assert table.seats("fuel", "distance") == [(mine, distance), (theirs, 0)], text
    table = race().seat("Ada", slots={"hull": ["Pump"]})
    assert table.use("Ada", "Pump", "hull", 1, x=4).verdict() == "cards/5-1"
    assert table.use("Ada", "Pump", "hull", 1, x=2).seats("fuel", "ep", "distance")[0] == (1, 4, 2)


# A card's text, type, subtype and cost, and what is said of it.
FAULTY = {
    "Hex": ("Draw a card.", "Spell", "action", 1, "not an Upgrade, Freight or an Action"),
    "Flinch": ("Draw a card.", "Action", "Instant", 1, "neither action nor reaction"),
    "Popgun": ("1 ap: Draw a card.", "Upgrade", "Wepon", 1, "no slot called wepon"),
    "Fin": ("1 ap: Draw a card.", "Upgrade", "Hull Wing", 1, 'Subtype "wing" can never be used'),
    "Bargain": ("Draw a card.", "Action", "action", "X", "Action Points of Bargain are not"),
    "Tailwind": ("Gain 2 distance.", "Upgrade", "Engine", 1, "does not say when it happens"),
    "Bribe": ("2 ep: Draw a card.", "Action", "action", 1, "does not stay in play"),
    "Stowaway": ("If in hull, 1 ap: Gain 1 ep.", "Freight", "Crew", 1, "line 1 can never be used"),
    "Puff": ("Scrap this card.", "Action", "action", 1, "never in play"),
    "Riddle": ("Gain x ep.", "Action", "action", 1, 'meant by "x"'),
    "Reel": ("Gain 1 ep. Dance a jig.", "Action", "action", 1, "«Dance a jig»"),
}


@pytest.mark.slow
def test_cards_that_can_never_be_played_are_named_before_the_vote_and_once(gamma, tmp_path):
    texts = [card_text(name, *card[:4]) for name, card in FAULTY.items()]
    texts += [card_text("Relic", "Draw a card.").replace("Rarity - 0", "Rarity - 9")]
    texts += [card_text("Sound", "Draw a card.")]
    said = {name: card[4] for name, card in FAULTY.items()} | {"Relic": "is not 0 to 5"}
    game = Game(gamma)
    game.propose(write(tmp_path / "p90.txt", "\n\n".join(("Proposal 90: Oddments", *texts))))
    linted = {f["where"].partition("/")[2]: f for f in game.lint("p90")["findings"]}
    for result in (game.whatif("p90"), game.apply("p90", at="2005-09-01")):
        warned = {w["message"].split('"')[1]: w for w in result["warnings"]}
        assert len(result["warnings"]) == len(said)
        for told in (linted, warned):
            assert told.keys() == said.keys()
            for name, words in said.items():
                assert words.replace('"', '\\"') in json.dumps(told[name], ensure_ascii=False)
    assert enact(game, card_text("Later", "Gain 1 ep."), number=91, at="2005-09-02") == []
    for command in ("test", "state", "audit", "actions", "proposals"):
        assert "Hex" not in run(command, game=gamma).err
    game.site(tmp_path / "site")
    page = (tmp_path / "site/catalogue.html").read_text(encoding="utf-8")
    assert page.count('class="unplayable"') == len(said)
