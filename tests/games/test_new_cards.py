"""Cards that a proposal creates in the Race, worded as players word them."""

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
PLAYABLE = [case for case in CASES if case.then != "unjudged"]


def add_trials(folder):
    kinds = {"action": ("Action", "action"), "hull": ("Upgrade", "Hull Cargo")}
    warnings = enact(Game(folder), *(card_text(c.name, c.text, *kinds[c.kind]) for c in CASES))
    named = {warning["message"].split('"')[1] for warning in warnings}
    assert named == {case.name for case in CASES if case not in PLAYABLE}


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
            position[path] = cards(words) if key in SLOTS else int(words) if words.isdigit() else words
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


@pytest.mark.parametrize("case", CASES, ids=[case.text[:70] for case in CASES])
def test_a_card_does_what_it_says(trials, tmp_path, case):
    table = Table(trials, tmp_path)
    before = set_up(table, case)
    moves = case.do or ("play" if case.kind == "action" else "use")
    if moves == "round":
        moves = "end; Bram start-turn; Bram end; Cleo start-turn; Cleo end; start-turn"
    for move in moves.split("; "):
        make_move(table, case, move)
    if case.then and "=" not in case.then:
        assert table.verdict() == case.then
    else:
        after, expected = position_in(table.state(), case.name), changed(before, case.then)
        assert after == {path: expected[path] for path in after}
