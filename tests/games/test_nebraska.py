"""The starter nebraska: its rulings, and English proposals that change its verdicts."""

import re
import subprocess
import sys

import pytest
from playing import Unchanging, last_verdict, run, write

# Cards that put the known keywords together in ways that the starter set does not.
JUNK = {
    "Sponge": "NUKE 1, CORN 1\nWhen damaged: Pay 1, 4 Drain",
    "Alarm": "RUST 1\nWhen damaged: Force Heat Test",
    "Fuse": "NUKE 5\nWhen damaged: Make Nuke Test, 9 Damage",
    "Nettle": "RUST 1\nWhen damaged: 1 Damage",
    "Flail": "HEAT 4\nActivate: 1 Damage, 2 Damage\nWhen damaged: 3 Damage, Seeking",
    "Dart": "RUST 1\nActivate: 1 Piercing, Seeking, 4 Damage",
    "Kite": "RUST 1, NUKE 2, HEAT 3, Aerial, 2 Armor",
    "Seed Drill": "RUST 1\nActivate: Harvest 1 (for grain cannon), Harvest 2",
    "Stray": "RUST 1\n2 Damage",
    "Mortar": "RUST 1\nActivate: 3 Damage, 1 Damage to each other player",
    "Ray": "RUST 1\nActivate: 3 Zap\nActivate: 1 Damage",
}
OTHERS = {
    "Gamble": ("Event", "Make Heat Test, 7 Damage"),
    "Storm": ("Event", "Force Rust Test, 2 Damage\n3 Drain"),
    "Tonic": ("Event", "Each player gains HP equal to your HP."),
    "Invoice": ("Event", "Pay 1, 2 Repair"),
    "Feint": ("Quick", "1 Damage"),
    "Omen": ("Curse", "1 Damage"),
}
# An Event card's text, the move's fields, and everyone's HP after it. Ada has 10 HP and two Junk
# cards with 4 Rust between them, and Bram has a Barn Door's 1 Armor. Model-labelled.
AT_BRAM = {"target": "Bram"}
SAYINGS = [
    ("Deal 3 damage to the target, then repair 2 HP.", AT_BRAM, [12, 38, 40]),
    ("Each opponent takes 4 damage and loses 1 HP.", {}, [10, 36, 35]),
    ("All opponents lose 2 HP and you gain 3 HP.", {}, [13, 38, 38]),
    ("3 Damage to each player, 1 Piercing", {}, [7, 37, 37]),
    ("2d6 Damage", AT_BRAM | {"rolls": [2, 3]}, [10, 36, 40]),
    ("2 Drain for each Junk on your mech", AT_BRAM, [14, 36, 40]),
    ("Deal damage to target player equal to your Rust.", AT_BRAM, [10, 37, 40]),
    ("Restore HP equal to the number of cards in the target's Junkyard.", AT_BRAM, [14, 40, 40]),
    ("If you have 10 or less HP, 5 Repair. Otherwise, 5 Damage.", AT_BRAM, [15, 40, 40]),
    ("If the target has more HP than you, 3 Drain, and take 1 damage", AT_BRAM, [13, 37, 40]),
    ("Lose 1 HP. 9 Damage if the target is Aerial.", AT_BRAM, [9, 40, 40]),
    ("Each other player makes a Rust Test.", {"rolls": [1, 1]}, [10, 38, 40]),
    ("4 Damage, 1 Piercing, then take 2 damage.", AT_BRAM, [9, 36, 40]),
]
# Texts that could mean two things.
DOUBTS = [
    "Deal 4 damage to the target and 2 damage to each other player.",
    "1d4 Damage for each Junk on your mech",
    "Lose 1 HP and deal 2 damage for each Junk on your mech.",
    "The target loses 2 HP and discards a random card if you have no Armor.",
    "If you have no Junk, 5 Repair. If you have no Armor, 2 Repair. Otherwise, 3 Damage.",
]


def enact(game, *orders):
    """Propose and apply plain English. Gives the warnings as one text."""
    text = "\n\n".join(("Proposal 9/0: Changes\nA Standard Proposal by Ada", *orders))
    run("propose", write(game.parent / "p9.txt", text + "\n"), game=game)
    return run("apply", "p9", "--at", "2006-01-01", game=game).err


def add_bayou(game):
    cards = [f'"{name}" - {{{{\nText - {text}\n}}}}' for name, text in JUNK.items()]
    events = {f"Saying {at}": ("Event", case[0]) for at, case in enumerate(SAYINGS)}
    events |= {f"Doubt {at}": ("Event", text) for at, text in enumerate(DOUBTS)}
    for name, (kind, text) in (OTHERS | events).items():
        cards.append(f'"{name}" - {{{{\nType - {kind}\n\nText - {text}\n}}}}')
    orders = 'Create a Set called "Bayou."', "Create cards for Bayou with the given properties:"
    warnings = enact(game, *orders, *cards)
    named = re.findall(r'warning: .* card "(.*?)":', warnings)
    doubts = [f"Doubt {at}" for at in range(len(DOUBTS))]
    assert sorted(named) == [*doubts, "Feint", "Invoice", "Mortar", "Omen", "Ray", "Stray"]
    assert "Activate: 3 «Zap»" in warnings


@pytest.fixture(scope="module")
def bayou(copy_game, tmp_path_factory):
    return Unchanging(copy_game("nebraska", tmp_path_factory.mktemp("bayou") / "game", add_bayou))


@pytest.fixture
def match(bayou, tmp_path):
    return Match(bayou, tmp_path)


class Match:
    """Ada, Bram and Cleo, each with a deck of Barn Doors. Ada has started her turn."""

    def __init__(self, game, folder, opening=4, day="2007-01-01"):
        self.game, self.file, self.entries, self.day = game, folder / "play.yaml", [], day
        players, decks = ["Ada", "Bram", "Cleo"], [{"Barn Door": 9}] * 3
        self.do("begin", players=players, decks=decks, picks=["Barn Door"] * 3 * opening)
        self.do("start-turn")

    def do(self, action, by="Ada", **fields):
        self.entries.append({"at": self.day, "by": by, "do": action, "match": "m", **fields})
        return self

    def put(self, player, **values):
        for key, value in values.items():
            path = ["matches", "m", "seats", player, key]
            entry = {"by": "Ada", "do": "keeper/set", "path": path, "value": value, "why": "scene"}
            self.entries.append({"at": self.day, **entry})
        return self

    def fit(self, player, *cards, corn=0):
        return self.put(player, mech=[{"card": c, "corn": corn, "tapped": False} for c in cards])

    def play(self, card, **fields):
        return self.put("Ada", junkyard={card: 1}).do("play", card=card, **fields)

    def attack(self, card, **fields):
        return self.do("activate", card=card, target="Bram", **fields)

    def verdict(self):
        return last_verdict(self.game, self.file, self.entries)

    def state(self):
        assert self.verdict() == "legal"
        return self.game.state(journal=self.file)["matches"]["m"]

    def hp(self):
        return [seat["hp"] for seat in self.state()["seats"].values()]

    def mech(self, player, key):
        return [junk[key] for junk in self.state()["seats"][player]["mech"]]


def test_the_starter_is_in_good_order(nebraska):
    assert run("audit", "--json", game=nebraska).json["warnings"] == []
    run("test", game=nebraska)
    matches = run("state", "--json", game=nebraska).json["matches"]
    assert [match["over"] for match in matches.values()] == [True, False]


def test_the_report_shows_mechs_but_no_junkyard_or_deck(nebraska):
    report = run("state", game=nebraska).out
    assert "Auger Lance" in report
    assert "Barn Raising" not in report and "Barn Door" not in report


def test_the_pending_proposal_lets_repair_work(nebraska, tmp_path):
    assert run("apply", "p2", "--at", "2005-04-01", game=nebraska).err == ""
    match = (
        Match(Unchanging(nebraska), tmp_path)
        .put("Ada", hp=37)
        .fit("Ada", "Baling Wire", "Baling Wire")
    )
    assert match.do("activate", card="Baling Wire").hp()[0] == 39
    assert match.do("activate", card="Baling Wire").hp()[0] == 40


def test_a_short_generated_game_agrees(shared):
    check = [sys.executable, shared / "checks/games.py", "--run", f"{sys.executable} -m nomictool"]
    done = subprocess.run([*check, "nebraska", shared / "nebraska/games/short-2.yaml"], check=False)
    assert done.returncode == 0


def test_junk_is_tested_for_heat_then_nuke_then_rust_until_one_fails(match):
    assert match.play("Kite", rolls=[3, 1, 1]).verdict() == "nebraska/5"  # a roll too many
    assert match.play("Kite", rolls=[3, 1]).hp() == [34, 40, 40]
    assert match.state()["turn"] == "Bram"


def test_each_damage_on_a_line_meets_aerial_and_armor(match):
    match.fit("Ada", "Flail").fit("Bram", "Crop Duster Wings", "Crop Duster Wings", "Barn Door")
    assert match.attack("Flail", rolls=[3, 3]).hp() == [40, 39, 40]


def test_piercing_and_seeking_work_from_anywhere_on_their_line(match):
    assert match.fit("Ada", "Dart").fit("Bram", "Kite").attack("Dart").hp() == [40, 37, 40]


def test_damage_that_armor_stops_sets_nothing_off(match):
    match.fit("Ada", "Pitchfork Arm").fit("Bram", "Silo Plating", "Nettle").attack("Pitchfork Arm")
    assert match.mech("Bram", "tapped") == [False, False]


@pytest.mark.parametrize(("corn", "hp"), [(0, [40, 5, 40]), (1, [36, 9, 40])])
def test_a_card_strikes_back_only_if_it_can_pay(match, corn, hp):
    match.fit("Bram", "Sponge", corn=corn).put("Bram", hp=10).play("Twister", target="Bram")
    assert match.hp() == hp
    assert match.mech("Bram", "tapped") == [bool(corn)]


def test_an_attacker_who_breaks_down_loses_the_line_and_the_turn(match):
    match.fit("Ada", "Flail").fit("Bram", "Alarm", "Nettle").attack("Flail", rolls=[3])
    assert match.hp() == [35, 39, 40]
    assert match.state()["turn"] == "Bram"


def test_a_defender_who_breaks_down_strikes_no_more_but_is_still_hit(match):
    match.fit("Ada", "Flail").fit("Bram", "Fuse", "Nettle").attack("Flail", rolls=[4])
    assert match.hp() == [40, 31, 40]
    assert match.state()["turn"] == "Ada"


def test_nothing_more_is_tapped_once_the_attacker_has_left(match):
    match.put("Ada", hp=1).fit("Bram", "Nettle", "Nettle").play("Twister", target="Bram")
    assert match.mech("Bram", "tapped") == [True, False]
    assert match.state()["turn"] == "Bram"


def test_a_long_exchange_of_blows_is_judged(match):
    for player in ("Ada", "Bram"):
        match.fit(player, *["Nettle"] * 20)
    assert match.play("Twister", target="Bram").hp() == [20, 15, 40]


def test_a_target_is_needed_even_if_the_line_never_gets_that_far(match):
    match.fit("Ada", "Flail")
    assert match.play("Gamble", rolls=[1]).verdict() == "nebraska/5"
    assert match.play("Gamble", rolls=[1], target="Bram").hp() == [36, 40, 40]


def test_an_event_card_takes_its_lines_in_order(match):
    match.put("Ada", hp=18).fit("Bram", "Silo Plating").play("Storm", target="Bram", rolls=[3])
    assert match.hp() == [20, 31, 40]


def test_drain_restores_in_full_from_a_target_with_less(match):
    match.fit("Ada", "Glowing Well", corn=1).put("Ada", hp=10).put("Bram", hp=1)
    assert match.attack("Glowing Well").hp() == [13, 0, 40]


def test_harvest_feeds_the_longest_standing_copy(match):
    match.fit("Ada", "Grain Cannon", "Seed Drill", "Grain Cannon").do("activate", card="Seed Drill")
    assert match.mech("Ada", "corn") == [1, 2, 0]


@pytest.mark.parametrize(
    ("card", "verdict"), [("Feint", "nebraska/2"), ("Invoice", "nebraska/2"), ("Omen", "unjudged")]
)
def test_cards_that_cannot_be_played(match, card, verdict):
    assert match.play(card, target="Bram").verdict() == verdict


def test_no_part_of_a_card_with_an_unread_line_is_judged(match):
    assert match.play("Ray", rolls=[20]).verdict() == "unjudged"
    assert match.fit("Ada", "Ray").attack("Ray", event=2).verdict() == "unjudged"


@pytest.mark.parametrize("at", range(len(SAYINGS)), ids=[case[0] for case in SAYINGS])
def test_a_card_may_be_written_in_sentences(match, at):
    _, fields, hp = SAYINGS[at]
    match.put("Ada", hp=10).fit("Ada", "Barn Door", "Pitchfork Arm").fit("Bram", "Barn Door")
    assert match.play(f"Saying {at}", **fields).hp() == hp


@pytest.mark.parametrize("at", range(len(DOUBTS)), ids=DOUBTS)
def test_a_card_that_could_mean_two_things_cannot_be_judged(match, at):
    assert match.play(f"Doubt {at}", **AT_BRAM).verdict() == "unjudged"


def test_an_amount_for_several_players_is_counted_before_it_changes(match):
    assert match.put("Ada", hp=4).put("Bram", hp=5).play("Tonic").hp() == [8, 9, 40]


@pytest.mark.slow
def test_a_stress_factor_added_in_english_works_in_every_form(nebraska, tmp_path):
    junk = "FROST 3\nActivate: Deal damage equal to your Frost. Force Frost Test."
    orders = (
        'In rule 1 replace "Nuke, and Rust" with "Nuke, Rust, and Frost".',
        "Create cards for Prairie with the given properties:",
        f'"Hail" - {{{{\nText - {junk}\n}}}}',
    )
    assert "warning" not in enact(nebraska, *orders)
    match = Match(Unchanging(nebraska), tmp_path).fit("Ada", "Hail").fit("Bram", "Hail", "Hail")
    assert match.attack("Hail", rolls=[5]).hp() == [40, 40 - 3 - 6, 40]


def test_every_number_is_read_from_the_prose(nebraska, tmp_path):
    changes = {
        1: {"40 HP": "50 HP", "four cards": "five cards", "4 cards": "7 cards", "0 HP": "3 HP"},
        4: {"1d20": "2d4", "Lose 1 HP": "Lose 2 HP"},
        5: {"one card": "two cards", "two if": "three if", "4 cards": "7 cards"},
        6: {
            "1d6": "1d8",
            "4, 5, or 6": "seven or eight",
            "that much HP, to no more than 20": "that much HP, to no more than 31",
            "X HP, to no more than 20": "X HP, to no more than 32",
        },
    }
    orders = [
        f'In rule {rule} replace "{old}" with "{new}".'
        for rule, pairs in changes.items()
        for old, new in pairs.items()
    ]
    assert enact(nebraska, *orders) == ""
    match = Match(Unchanging(nebraska), tmp_path, opening=5).put("Ada", hp=30)
    match.fit("Ada", "Pitchfork Arm", "Pitchfork Arm", "Glowing Well", "Baling Wire", corn=1)
    match.fit("Bram", "Crop Duster Wings")
    for roll in (6, 7):
        match.attack("Pitchfork Arm", rolls=[roll])
    assert match.attack("Glowing Well").hp() == [31, 44, 50]
    match.do("activate", card="Baling Wire").do("draw", picks=["Barn Door"] * 2)
    assert match.do("play", card="Barn Door", rolls=[4, 2]).hp() == [32 - 2 * 11, 44, 50]
    match.put("Bram", junkyard={"Twister": 1}).do("start-turn", "Bram").put("Ada", hp=6)
    match.do("play", "Bram", card="Twister", target="Ada").do("end-turn", "Bram")
    match.put("Cleo", junkyard={}).do("start-turn", "Cleo")
    assert match.do("draw", "Cleo", picks=["Barn Door"] * 3).hp() == [3, 44, 50]
    assert match.state()["seats"]["Ada"]["status"] == "lost"


def test_limits_that_disagree_and_a_harvest_for_no_card_draw_warnings(nebraska):
    warnings = enact(
        nebraska,
        'In rule 5 replace "4 cards" with "3 cards".',
        'In the card Combine Harvester, replace "Cannon" with "Canon".',
    )
    assert "repeats the limit" in warnings and 'no card called "Grain Canon"' in warnings


def test_a_match_goes_on_through_a_changed_card_and_a_removed_one(nebraska, tmp_path):
    enact(nebraska, 'In the card Twister, replace "5" with "8".', "Remove the card Barn Door.")
    match = Match(Unchanging(nebraska), tmp_path, day="2005-12-31").fit(
        "Bram", "Barn Door", "Baling Wire"
    )
    assert match.play("Twister", target="Bram").hp() == [40, 36, 40]
    match.day = "2006-01-01"
    assert match.play("Twister", target="Bram").hp() == [40, 28, 40]
    cleo = match.state()["seats"]["Cleo"]
    assert (cleo["deck"], cleo["junkyard"]) == ({}, {})


def test_whatif_names_the_decks_that_a_removal_would_break(nebraska):
    text = "Proposal 9/0: No doors\n\nRemove the card Barn Door.\n"
    run("propose", write(nebraska.parent / "p9.txt", text), game=nebraska)
    shown = run("whatif", "p9", game=nebraska, status=None).out
    assert "Cleo's deck in m2" in shown and "Bram's deck" not in shown
