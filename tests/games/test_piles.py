"""The shipped rulebook "piles", under a game that is unlike the manual's.

Fish Market has three players, one shared deck that is never reshuffled, a pile and an action of
its own, and a draw at the end of the turn. It ends when the deck runs out.
"""

import json
import re

import pytest
from mailing import mail
from playing import last_verdict, run, write

from nomictool import Game

RULES = """
    Rule 1: The Stall
    After the deal, 2 cards are laid on the stall. In the Buy phase, a player may buy one of them.

    Rule 2: Coins
    Each player starts with 3 Coins. A card on the stall costs its Price. Playing a card gains its
    Value. When a card cannot be drawn, the players with the most Coins win.
"""
STALL = """
    reads: ["{stall_size} cards are laid"]
    mechanics: |
      @on("dealt")
      def lay_stall(table):
          table.stall = [top_card(still_in(table)[0]) for each in range(stall_size)]

      @action("buy")
      def buy(by, match, card: entry("card")):
          seat = in_phase(match, by, "Buy")
          require(card in table_of(seat).stall, f"{card} is not on the stall")
          require(count_in_phase(seat, "buy") == 1, "one card is bought in a turn")
          require(seat.numbers.Coins >= number_on(card, "Price"), f"{card} is too dear")
          adjust(seat, "Coins", -number_on(card, "Price"))
          table_of(seat).stall.remove(card)
          seat.hand.append(card)

      @on("view")
      def show_stall(seat, view):
          view.Stall = table_of(seat).stall
"""
COINS = """
    reads: ["starts with {purse} Coins"]
    phrases:
      effect:
        target player is out: sink
    mechanics: |
      @on("seated")
      def fill_purse(seat):
          seat.numbers.Coins = purse

      @on("played")
      def sell(seat, card):
          adjust(seat, "Coins", number_on(card, "Value"))

      @on("deck-empty")
      def close(seat):
          end_match(table_of(seat), leaders(table_of(seat), "Coins"))

      def sink(seat):
          lose(target_of(seat))
"""
CARDS = {
    "Cod": {"Quantity": 6, "Price": 1, "Value": 2},
    "Eel": {"Copies": 3, "Price": 4, "Value": 5},
    "Gull": {"Quantity": 2, "Text": "Target player discards a card at random, then draw a card."},
    "Shark": {"Text": "Target player is out and target player discards 1 card at random."},
    "Whale": {"Quantity": 0, "Type": "Permanent"},
}
AMENDMENTS = """
    In rule T1, replace "at least 2 players" with "at least three players".

    In rule T2, replace "personal" with "shared".

    In rule T2, replace "always" with "never".

    In rule T3, replace "Draw, Play and Discard" with "Buy, Sell, Discard, and Draw".

    In rule T4, replace "a hand of 5 cards" with "a hand of two cards".

    In rule T5, replace "Play phase" with "Sell phase".

    In rule T5, replace "up to 2 cards" with "any number of cards".

    In rule T6, replace "7 cards" with "2 cards".
"""
PLAYERS = ["Ada", "Bram", "Cleo"]
DEAL = ["Cod", "Gull", "Cod", "Shark", "Eel", "Cod", "Cod", "Eel"]  # three hands, then the stall


def created(cards):
    return "\n".join(
        f'Create a card called "{name}" with the following properties:\n{{{{\n'
        + "".join(f"{title}: {value}\n" for title, value in properties.items())
        + "}}\n"
        for name, properties in cards.items()
    )


def amend(folder, text, at="2019-06-01"):
    """Gives the warnings."""
    game = Game(folder)
    name = f"p{len(list(folder.glob('proposals/*'))) + 1}"
    file = write(folder.with_name("proposal.txt"), text)
    write(file, f"Proposal {name[1:]}\n\n{file.read_text()}")
    game.propose(file)
    return [warning["message"] for warning in game.apply(name, at=at)["warnings"]]


def take_piles(folder):
    game = Game(folder)
    assert game.import_book("piles")["warnings"] == []
    game.import_book(write(folder.with_name("market.txt"), RULES), "market")
    game.enforce("market/2", write(folder.with_name("coins.yaml"), COINS), why="a test")
    assert amend(folder, created(CARDS), "2019-01-01") == []


def open_market(folder):
    Game(folder).enforce("market/1", write(folder.with_name("stall.yaml"), STALL), why="a test")
    assert amend(folder, AMENDMENTS, "2019-02-01") == []


@pytest.fixture
def usual(copy_game, tmp_path):
    """The market's cards and Coins, under the rulebook as it is shipped."""
    return copy_game("blank", tmp_path / "game", take_piles)


@pytest.fixture
def market(copy_game, tmp_path):
    return copy_game("blank", tmp_path / "game", take_piles, open_market)


class Match:
    def __init__(self, folder):
        self.game, self.file, self.entries = Game(folder), folder.with_name("journal.yaml"), []

    def __call__(self, by, do, **fields):
        self.entries.append({"at": "2020-01-01", "by": by, "do": do, "match": "m1", **fields})
        return last_verdict(self.game, self.file, self.entries)

    @property
    def table(self):
        self.file.write_text("".join(f"- {json.dumps(entry)}\n" for entry in self.entries))
        return self.game.state(journal=self.file)["matches"]["m1"]

    def statuses(self):
        return [seat["status"] for seat in self.table["seats"].values()]


def begun(folder):
    match = Match(folder)
    assert match("Ada", "begin", players=PLAYERS, picks=DEAL) == "legal"
    return match


@pytest.mark.parametrize("name", ["usual", "market"])
def test_the_rulebook_is_clean_and_its_examples_pass(name, request):
    folder = request.getfixturevalue(name)
    assert run("lint", "--json", game=folder).json["findings"] == []
    assert "failed" not in run("test", game=folder).out


@pytest.mark.slow
def test_a_match_of_three_is_played_to_its_end(market):
    match = begun(market)
    assert sorted(match.table["shared"]["deck"]) == ["Cod", "Cod", "Eel", "Gull"]
    assert match("Bram", "buy", card="Cod") == "piles/T3"
    assert match("Ada", "buy", card="Eel") == "market/1"
    assert match("Ada", "buy", card="Cod") == "legal"
    assert match("Ada", "draw", picks=["Cod"]) == "piles/T6"  # three cards are one too many
    assert match("Ada", "play", card="Eel") == "piles/T4"
    assert match("Ada", "play", card="Cod") == match("ada", "play", card="cod") == "legal"
    assert match("Ada", "play", card="Gull", target="Ada", picks=["Cod", "Cod"]) == "piles/T5"
    assert match("Ada", "play", card="Gull", target="cleo", picks=["Eel", "Cod"]) == "legal"
    assert match("Ada", "buy", card="Eel") == "piles/T3"  # that phase is over
    assert match("Ada", "end-turn") == "piles/T4"
    assert match("Ada", "draw", picks=["Shark"]) == "piles/T4"  # Bram holds the only one
    assert match("Ada", "draw", picks=["Cod"]) == "legal"
    assert (match.table["turn"], match.table["phase"]) == ("Bram", "Buy")
    assert match("Bram", "draw", picks=["Eel"]) == match("Cleo", "draw", picks=["Gull"]) == "legal"
    assert match.table["shared"] == {"deck": [], "discards": ["Cod", "Cod", "Eel", "Gull"]}
    assert match("Ada", "draw") == "legal"
    assert match.statuses() == ["won", "lost", "lost"]
    assert match.table["seats"]["Ada"]["numbers"] == {"Coins": 6}
    assert match("Bram", "concede") == "piles/T1"


def test_the_turn_passes_over_those_who_are_out(market):
    match = begun(market)
    assert match("Ada", "draw", picks=["Cod"]) == "legal"
    assert match("Bram", "play", card="Shark", target="Cleo") == "legal"
    assert match("Bram", "draw", picks=["Cod"]) == "legal"
    assert match("Ada", "play", card="Gull", target="Cleo", picks=["Eel"]) == "piles/T5"
    assert match("Bram", "concede") == "legal"
    assert match.statuses() == ["won", "lost", "lost"]


def test_to_concede_in_ones_own_turn_passes_it(market):
    match = begun(market)
    assert match("Ada", "concede") == "legal"
    assert (match.table["turn"], match.table["phase"]) == ("Bram", "Buy")


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"players": ["Ada", "Bram"]}, "piles/T1"),
        ({"players": ["Ada", "Bram", "bram"]}, "piles/T1"),
        ({"players": ["Bram", "Cleo", "Dan"]}, "piles/T1"),
        ({"players": PLAYERS, "decks": [{"Cod": 9}] * 3}, "piles/T2"),
        ({"players": PLAYERS, "decks": [{"Cod": 5}]}, "piles/T2"),
        ({"players": PLAYERS, "decks": [{"Carp": 9}]}, "piles/T2"),
        ({"players": PLAYERS, "decks": [{"cod": 9}], "picks": ["Cod"] * 8}, "legal"),
    ],
)
def test_a_match_needs_its_players_and_its_deck(market, fields, rule):
    assert Match(market)("Ada", "begin", **fields) == rule


def test_as_shipped_each_player_has_a_deck_which_is_reshuffled(usual):
    match, decks = Match(usual), [{"Cod": 5, "Whale": 1}, {"Eel": 9}]
    deal = ["Cod"] * 5 + ["Eel"] * 5
    assert match("Ada", "begin", players=["Ada", "Bram"], decks=decks, picks=deal) == "legal"
    assert match("Ada", "play", card="Cod") == "piles/T4"
    assert match("Ada", "draw", picks=["Whale"]) == "legal"
    assert match("Ada", "draw") == "piles/T3"
    assert match("Ada", "play", card="Cod") == match("Ada", "play", card="Whale") == "legal"
    assert match("Ada", "play", card="Cod") == "piles/T5"
    assert match("Ada", "discard", cards=["Cod"]) == "piles/T6"
    assert match("Ada", "end-turn") == match("Bram", "draw", picks=["Eel"]) == "legal"
    assert match("Bram", "end-turn") == match("Ada", "draw", picks=["Cod"]) == "legal"
    ada = match.table["seats"]["Ada"]
    assert [ada[pile] for pile in ("deck", "discards", "in_play")] == [[], [], ["Whale"]]


def test_a_phase_may_end_by_itself(usual):
    code = """
        @on("phase-begins")
        def rest(seat):
            if phase_is(seat, "Rest"):
                next_phase(seat)
    """
    Game(usual).enforce("market/1", write(usual.with_name("rest.py"), code), why="a test")
    amend(usual, 'In rule T3, replace "Draw, Play" with "Dawn, Rest, Play, Dusk".')
    match = Match(usual)
    match("Ada", "begin", players=["Ada", "Bram"], picks=["Cod"] * 10)
    assert match("Ada", "play", card="Cod") == "legal"
    assert match.table["phase"] == "Play"


def test_a_player_discards_down_to_the_limit_and_no_further(market):
    match = begun(market)
    assert match("Ada", "buy", card="Cod") == "legal"
    assert match("Ada", "discard", cards=["Cod", "Gull"]) == "piles/T6"
    assert match("Ada", "discard", cards=["Gull"]) == match("Ada", "end-phase") == "legal"
    assert match.table["shared"]["discards"] == ["Gull"]


def test_an_amendment_in_english_changes_the_verdicts(usual):
    def deals(size):
        return Match(usual)("Ada", "begin", players=["Ada", "Bram"], picks=["Cod"] * 2 * size)

    assert (deals(5), deals(4)) == ("legal", "piles/T1")
    text = 'In rule T4, replace "5 cards" with "four cards".\n\n'
    assert amend(usual, text + 'In rule T3, replace "Draw, Play and Discard" with "Play".') == []
    assert (deals(5), deals(4)) == ("piles/T1", "legal")
    match = Match(usual)
    match("Ada", "begin", players=["Ada", "Bram"], picks=["Cod"] * 8)
    assert match("Ada", "draw", picks=["Cod"]) == "piles/T3"
    assert match("Ada", "play", card="Cod") == match("Ada", "end-phase") == "legal"
    assert match.table["turn"] == "Bram"


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("T2", "a personal deck", "a common deck"),
        ("T2", "is always", "is sometimes"),
        ("T3", "Draw, Play", "Draw, Main"),
        ("T5", "up to 2 cards", "a few cards"),
    ],
)
def test_words_that_the_rulebook_cannot_follow_draw_a_warning(usual, rule, old, new):
    warnings = amend(usual, f'In rule {rule}, replace "{old}" with "{new}".')
    assert any("fails" in warning for warning in warnings)


def test_a_card_that_is_written_wrongly_is_named(usual):
    cards = {"Crab": {"Quantity": "lots"}, "Net": {"Effect": "Draw 2 cards."}}
    crab, net = amend(usual, created(cards))
    assert 'the Quantity of Crab is "lots"' in crab
    assert 'rename its "Effect" to "Text"' in net
    match, decks = Match(usual), [{"Net": 9}] * 2
    match("Ada", "begin", players=["Ada", "Bram"], decks=decks, picks=["Net"] * 10)
    match("Ada", "draw", picks=["Net"])
    assert match("Ada", "play", card="Net") == "unjudged"
    reader = write(usual.with_name("effect.yaml"), "phrases: {card.effect: {'{e:effect}': haul}}")
    Game(usual).enforce("market/1", reader, why="a test")
    assert match("Ada", "play", card="Net") == "legal"


def test_a_removed_card_vanishes_from_a_match(market):
    market_game = Game(market)
    fields = {"match": "m1", "players": PLAYERS, "picks": DEAL}
    market_game.record("begin", fields, by="Ada", at="2019-03-01")
    amend(market, 'Remove the card "Gull".')
    assert "Gull" not in json.dumps(market_game.state()["matches"])


def test_moves_show_a_player_eir_own_hand_and_the_games_own_pile(market):
    match = begun(market)
    moves = match.game.moves({"match": "m1"}, by="Ada", journal=match.file)["moves"]
    assert sorted(" ".join(move.values()).replace(" m1", "") for move in moves) == [
        *("buy Cod", "concede", "draw", "end-phase"),
        *("play Cod", "play Gull Bram", "play Gull Cleo"),
    ]
    shown = run("moves", "--by", "Ada", "--journal", match.file, game=market).out
    assert "Stall – Cod, Eel" in shown
    assert "Shark" not in shown


def test_the_site_charts_the_numbers_and_keeps_the_hands_secret(market, tmp_path):
    game = Game(market)
    game.record("begin", {"match": "m1", "players": PLAYERS, "picks": DEAL}, by="Ada")
    game.record("play", {"card": "Cod"}, by="Ada")
    game.site(tmp_path / "site")
    page, state = ((tmp_path / "site" / n).read_text() for n in ("matches/m1.html", "state.html"))
    assert re.search(r"Ada.{1,6}s Coins: 3 → 5", page)
    assert "<svg" in page
    assert "Shark" not in page + state + run("report", game=market).out


def test_each_move_has_a_wording_for_mail(usual, tmp_path):
    game = Game(usual)
    game.record("join", by="Ada", at="2019-03-01")
    amend(usual, 'In rule T6, replace "7 cards" with "3 cards".')
    fields = {"match": "m1", "players": ["Ada", "Bram"], "decks": [{"Gull": 9}] * 2}
    game.record("begin", fields, by="Ada", at="2020-01-01")
    words = "I draw a card, play Gull on Bram and end this phase. I discard Gull, Gull and Gull.\n"
    words += "I end my turn. I concede."
    found = game.read(write(tmp_path / "mail.mbox", mail(words)), accept=True)
    assert [(q["text"], q["message"]) for q in found["questions"]] == []
    assert [(entry["do"], entry["verdict"]["kind"]) for entry in found["entries"]] == [
        (do, "legal") for do in ("draw", "play", "end-phase", "discard", "end-turn", "concede")
    ]


def test_bots_play_only_in_twos(market):
    assert "bots play in twos" in run("simulate", game=market, status=1).err


@pytest.mark.slow
def test_bots_play_the_market_and_their_journals_are_legal(market, tmp_path):
    amend(market, 'In rule T1, replace "three players" with "2 players".')
    game = Game(market)
    done = game.simulate(games=30, bots="greedy,random", journals=tmp_path / "out", jobs=1)
    assert done["finished"] == 30
    assert done["wins_by_bot"]["greedy"] > 2 * done["wins_by_bot"]["random"]
    for file in sorted((tmp_path / "out").glob("*.yaml"))[:5]:
        audit = game.audit(journal=file)
        assert audit["illegal"] == audit["unjudged"] == []
    deck = write(tmp_path / "cod.txt", "12 Cod\n")
    assert list(game.simulate(games=2, decks=[deck])["cards"]) == ["Cod"]


DUEL = """
    phrases:
      effect:
        destroy a card in play: destroy
    mechanics: |
      def destroy(seat):
          foe = target_of(seat)
          discard_from_play(foe, choice_among(foe.in_play))
"""


def facing(folder, mine, theirs):
    """A match in which Bram has played one of his cards, and Ada has drawn."""
    match, decks = Match(folder), [{theirs: 9}, {mine: 9}]
    match("Ada", "begin", players=["Bram", "Ada"], decks=decks, picks=[theirs] * 5 + [mine] * 5)
    match("Bram", "draw", picks=[theirs])
    assert match("Bram", "play", card=theirs) == match("Bram", "end-turn") == "legal"
    assert match("Ada", "draw", picks=[mine]) == "legal"
    return match


@pytest.mark.slow
def test_a_card_may_have_its_player_choose_a_card_in_play(usual, tmp_path):
    game = Game(usual)
    game.enforce("market/1", write(tmp_path / "duel.yaml", DUEL), why="a test")
    assert amend(usual, created({"Harpoon": {"Text": "Destroy a card in play."}})) == []
    match = facing(usual, "Harpoon", "Whale")
    moves = game.moves({"match": "m1", "do": "play"}, by="Ada", journal=match.file)["moves"]
    assert [(move["target"], move["choice"]) for move in moves] == [("Bram", "Whale")]
    assert match("Ada", "play", card="Harpoon", target="Bram", choice="Cod") == "piles/T5"
    assert match("Ada", "play", card="Harpoon", target="Bram", choice="whale") == "legal"
    assert match("Ada", "play", card="Harpoon", target="Bram", choice="Whale") == "piles/T5"
    bram = match.table["seats"]["Bram"]
    assert (bram["in_play"], bram["discards"], len(bram["hand"])) == ([], ["Whale"], 5)

    game.record("join", by="Ada", at="2019-07-01")
    game.record("begin", {"match": "m1", "players": ["Ada", "Bram"]}, by="Ada", at="2019-07-02")
    words = write(tmp_path / "mail.mbox", mail("I play Harpoon on Bram choosing Whale in m1."))
    (entry,) = game.read(words)["entries"]
    assert (entry["card"], entry["target"], entry["choice"]) == ("Harpoon", "Bram", "Whale")


@pytest.mark.parametrize(
    ("properties", "stays"),
    [
        ({"Type": "Rare permanent—Fish"}, True),
        ({"Card Type": "Permanent"}, True),
        ({"Type": "Non-Permanent"}, False),
    ],
)
def test_a_type_of_several_words_counts_as_each(usual, properties, stays):
    amend(usual, created({"Ray": properties}))
    assert facing(usual, "Cod", "Ray").table["seats"]["Bram"]["in_play"] == ["Ray"] * stays


@pytest.mark.parametrize(("value", "coins"), [("-1", 2), ("+2", 5), ("—", 3)])
def test_a_cards_number_may_have_a_sign_or_be_a_dash(usual, value, coins):
    amend(usual, created({"Ray": {"Value": value}}))
    assert facing(usual, "Cod", "Ray").table["seats"]["Bram"]["numbers"] == {"Coins": coins}


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ('number_on("Cod", "Cost")', 'no card has the property "Cost". Those of Cod are: Quantity'),
        ('leaders(table, "Points")', 'a player has no number "Points". Eir numbers are Coins'),
        ('require(number_on("Cod", "Cost", 7) != 7, "as usual")', "as usual"),
    ],
)
def test_a_misnamed_number_is_not_taken_for_0(usual, call, said):
    code = write(usual.with_name("a.py"), f'@on("dealt")\ndef look(table):\n    {call}')
    Game(usual).enforce("market/1", code, why="a test")
    begin = ("record", "--by", "Ada", "begin", "match=m1", "players=Ada,Bram")
    assert said in run(*begin, game=usual, status=1).err


def test_a_text_under_another_heading_is_named_though_no_phrase_reads_it(usual):
    cards = {
        "Net": {"Rules Text": "Catch it."},
        "Kelp": {"Flavour Text": "Wet."},
        "Ray": {"Qty": -1},
    }
    net, ray = amend(usual, created(cards))
    assert 'rename its "Rules text" to "Text"' in net
    assert "cannot hold -1 copies" in ray


def test_a_move_tells_of_a_phase_once_and_one_out_of_turn_cites_the_turns(market):
    game = Game(market)
    game.record("begin", {"match": "m1", "players": PLAYERS, "picks": DEAL}, by="Ada")
    assert "Sell phase; Sell phase" not in run("moves", "--by", "Ada", game=market).out
    refused = run("record", "--by", "Bram", "draw", "match=m1", game=market, status=1).err
    assert "Players take turns" in refused
