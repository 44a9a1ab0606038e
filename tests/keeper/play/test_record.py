"""Entering play with `record`, and the keeper's last word."""

import os
import subprocess
import sys

import pytest
from playing import commit_all, edit, files_of, git, propose, run, write

from nomictool.keeper.play.fields import read_typed_fields
from nomictool.mechanics.fields import FieldType
from nomictool.problems import BadInput

GAMBLING = """
  @action("bet")
  def bet(by, stake: count, against: key("coins"), on: entry("horse") = None):
      require(against in state.coins, f"{against} is no traveller")
      require(on is None or on in catalogue("horse"), "there is no such horse")
      require(stake <= state.coins.get(by, 0), f"{by} cannot cover it")
      state.coins[by] += roll(6) + roll(6)
      state.weather = pick(["rain", "sun"])
      say(f"{by} has {state.coins[by]} coins")
"""


def add_gambling(tolls):
    with (tolls / "ruleset/roads/2.yaml").open("a") as rule:
        rule.write(GAMBLING)
    write(tolls / "ruleset/catalogue/horse/dobbin.yaml", "kind: horse\nname: Dobbin\n")
    commit_all(tolls)


@pytest.fixture
def game(copy_game, tmp_path):
    return copy_game("tolls", tmp_path / "tolls", add_gambling)


def record(game, words, *options, by="Ada", status=0):
    return run("record", "--by", by, *words.split(), *options, game=game, status=status)


def coins(game):
    return run("state", "--json", game=game).json["coins"]


def test_an_action_is_judged_told_appended_and_committed(game):
    assert record(game, "Cross").out.startswith("coins.Ada: 4 → 2\nRecorded as ")
    assert coins(game) == {"Ada": 2}
    assert git(game, "status", "--porcelain") == ""
    assert git(game, "log", "-1", "--format=%s") == "Record Ada's cross"


def test_rolls_and_picks_are_made_and_written_down(game):
    done = record(game, "bet stake=1 against=Ada --json").json
    fields = done["entry"]["fields"]
    assert (len(fields["rolls"]), len(fields["picks"])) == (2, 1)
    assert done["said"] == [f"Ada has {4 + sum(fields['rolls'])} coins"]
    assert coins(game) == {"Ada": 4 + sum(fields["rolls"])}
    run("audit", game=game)


def test_given_rolls_are_taken_and_checked(game):
    assert (
        "Rolls: 6, 5\nPicks: sun" in record(game, "bet stake=1 against=Ada rolls=6,5 picks=SUN").out
    )
    assert "1 of 2 rolls were given" in record(game, "bet stake=1 against=Ada rolls=6").err
    assert "too many rolls" in record(game, "bet stake=1 against=Ada rolls=1,1,1", status=1).err
    assert "a d6 cannot give" in record(game, "bet stake=1 against=Ada rolls=7", status=1).err


@pytest.mark.parametrize(
    ("by", "words", "status", "told"),
    [
        ("Ada", "join", 1, "Rule roads/1 (Travellers), in version 1:\n  > Anyone may join"),
        ("Ada", "cros", 1, 'Did you mean "cross"?'),
        ("Ada", "bet stak=1 against=Ada", 1, 'Did you mean "stake"?'),
        ("Adda", "cross", 1, 'Did you mean "Ada"?'),
        ("Ada", "bet stake=1 against=Adda", 1, 'Did you mean "Ada"?'),
        ("Ada", "bet stake=1 against=Ada on=Dobin", 1, 'Did you mean "Dobbin"?'),
        ("Ada", "bet 1", 2, "name=value"),
        ("Ada", "bet stake=1 stake=2", 2, "given twice"),
        ("Ada", "cross at=2026-01-01", 2, "--at"),
        ("Ada", "cross --at 03/04/2026", 2, "ambiguous"),
        ("Ada", "bet stake=@absent.txt", 2, "cannot be read"),
        ("Ada", "keeper/set path=coins.Ada value=9", 2, "no action of a player"),
        (" ", "join", 2, "name is empty"),
        ("Ada", "cross --dry-run", 0, ""),
    ],
)
def test_what_is_refused_is_not_written(game, by, words, status, told):
    before = files_of(game)
    assert told in record(game, words, by=by, status=status).err
    assert files_of(game) == before


def test_an_illegal_action_is_recorded_anyway_with_what_upholding_it_needs(game):
    said = record(game, "bet stake=99 against=Ada --anyway").out
    entry = said.split("nomictool uphold ")[1].split()[0]
    [illegal] = run("audit", "--json", game=game, status=1).json["illegal"]
    assert (illegal["id"], illegal["message"]) == (entry, "Ada cannot cover it")
    assert coins(game) == {"Ada": 4}
    assert "against roads/2" in run("uphold", entry, "--why", "On credit", game=game).out
    assert coins(game)["Ada"] >= 6
    assert run("audit", "--json", game=game).json["overrides"][0]["why"] == "On credit"


def test_an_action_is_judged_by_the_rules_of_its_time(game):
    propose(game, "p1", '{replace: {rule: "2", quote: 2 coins}, with: 1 coin}')
    run("apply", "p1", "--at", "2026-06-01", game=game)
    assert "4 → 2" in record(game, "cross --at 2026-05-31").out
    assert "2 → 1" in record(game, "cross --at 2026-06-01").out


def test_a_back_dated_action_warns_of_the_verdicts_that_it_changes(game):
    record(game, "cross --at 2026-01-02")
    assert record(game, "cross --at 2026-01-03").err == ""
    assert "journal.yaml:4: Ada's cross is now illegal" in record(game, "cross --at 2026-01-04").err


def test_an_action_follows_its_ties_in_any_file(game):
    write(game / "gamestate/winter.yaml", "- {at: 2026-06-01, by: Bram, do: join}\n")
    record(game, "cross --at 2026-06-01", by="Bram")
    record(game, "cross --at 2026-06-01", by="Bram")
    assert coins(game)["Bram"] == 6


def test_a_file_in_another_layout_is_left_alone(game):
    record(game, "cross --at 2026-06-01")
    (path,) = (game / "gamestate/recorded").iterdir()
    path.write_text(flow := "[{at: 2026-06-01, by: Bram, do: join}]\n")
    record(game, "cross --at 2026-06-01", by="Bram")
    assert (path.read_text(), coins(game)["Bram"]) == (flow, 8)


def test_names_stay_as_typed(game):
    names = ["010", "no", "7.10", "10:00", "null", "a, b: {c} #d", "Zoë"]
    for name in [*names[:-1], "Zoe\u0308"]:
        record(game, "join", by=name)
    assert list(coins(game)) == ["Ada", *names]
    assert '"ada" and "Ada" are different' in record(game, "join", by="ada").err


TEXT, COUNT = FieldType(), FieldType("count")
LIST, COUNTS = FieldType("list", item=TEXT), FieldType("mapping", item=COUNT, key=TEXT)
LOAD = {"Oats": 3, "Lot #6": 2}


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        (TEXT, "[a], b", "[a], b"),
        (TEXT, "7.10", "7.10"),
        (TEXT, "@@home", "@home"),
        (LIST, "Oats, Lot #6", ["Oats", "Lot #6"]),
        (LIST, '["a, b", 010]', ["a, b", "010"]),
        (LIST, "", []),
        (COUNTS, "3 Oats, 2x Lot #6", LOAD),
        (COUNTS, "Oats:3, Lot #6 = 2", LOAD),
        (COUNTS, "2 Oats, Oats, Lot #6, Lot #6", LOAD),
        (COUNTS, "{Oats: 3, 'Lot #6': 2}", LOAD),
        (COUNTS, "Oats: 1.5", {"Oats": "1.5"}),
    ],
)
def test_a_field_is_read_as_its_type_has_it(kind, typed, value):
    assert read_typed_fields({"Goods": typed}, {"goods": kind}) == {"goods": value}


@pytest.mark.parametrize(
    "text",
    [
        "# my cart\n3 Oats\n\n2 Lot #6",
        "Oats: 3\r\nLot #6: 2\r\n",
        '"Oats","3"\n"Lot #6","2"\n,\n',
        "Oats\t3\nLot #6\t2\n",
        "3;Oats\n2;Lot #6\n",
        "3 Oats, 2 Lot #6\n",
    ],
)
def test_a_long_field_comes_from_a_file(tmp_path, text):
    (path := tmp_path / "cart.txt").write_bytes(text.encode("utf-8-sig"))
    assert read_typed_fields({"a": f"@{path}"}, {"a": COUNTS}) == {"a": LOAD}
    both = FieldType("list", item=COUNTS)
    assert read_typed_fields({"a": f"@{path},@{path}"}, {"a": both}) == {"a": [LOAD, LOAD]}


def test_an_item_with_no_value_is_refused():
    with pytest.raises(BadInput, match='"Oats" has no value'):
        read_typed_fields({"a": "Oats"}, {"a": FieldType("mapping", item=TEXT, key=TEXT)})


def test_actions_are_listed_with_their_fields(game):
    assert run("actions", game=game).out.splitlines() == [
        "roads/1  join",
        "roads/2  cross",
        "roads/2  bet stake=COUNT against=NAME [on=HORSE]",
    ]
    assert run("actions", "--json", game=game).json["actions"][2]["fields"][0]["type"] == "count"


def test_a_void_takes_an_entry_out_and_can_itself_be_voided(game):
    void = run("void", "journal.yaml:2", "--why", "Entered twice", "--json", game=game).json
    assert coins(game) == {"Ada": 6}
    assert "already void" in run("void", "2", "--why", "Again", game=game, status=1).err
    run("void", void["override"]["id"], "--why", "It was not", game=game)
    assert coins(game) == {"Ada": 4}


def test_a_void_names_one_of_two_like_entries_and_warns_of_what_follows(game):
    edit(game / "gamestate/journal.yaml", "02-10T12", "01-01T12")
    assert "changes 3 other verdicts" in run("void", "1", "--why", "x", "--dry-run", game=game).err
    run("void", "2", "--why", "Entered twice", game=game)
    assert coins(game) == {"Ada": 6}


def test_set_and_assert(game):
    assert "4 → -3" in run("set", "coins.Ada", "-3", "--why", "A fine", game=game).out
    run("assert", "coins", "{Ada: -3}", game=game)
    assert "expected 4, computed -3" in run("assert", "coins.Ada", "4", game=game, status=1).err
    run("audit", game=game)
    late = run("set", "coins.Adda", "1", "--at", "2026-05-01", "--why", "x", game=game).err
    assert 'Did you mean "Ada"?' in late
    assert "keeper/assert is now failing" in late
    run("audit", game=game, status=1)


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("uphold 2 --why x", 1, "legal as it stands"),
        ("uphold 5 --why x", 1, "no rule in force defines"),
        ("void 99 --why x", 2, "no entry"),
        ("void 2", 2, "--why"),
        ("set coin.Ada 1 --why x", 1, 'Did you mean "coins"?'),
        ("set coins.Ada [1 --why x", 2, "not valid YAML"),
    ],
)
def test_an_override_that_cannot_work_is_not_written(game, words, status, told):
    record(game, "swim --anyway")
    before = files_of(game)
    assert told in run(*words.split(), game=game, status=status).err
    assert files_of(game) == before


@pytest.mark.slow
def test_names_and_times_are_the_same_under_any_locale_and_zone(tolls):
    odd = {"LC_ALL": "C", "TZ": "Pacific/Kiritimati"}
    for words in (
        ("record", "--by", "Zoë", "JOIN", "--at", "2026-05-01 10:00"),
        ("import", write(tolls.parent / "thé.txt", "Rule 1: Tea\nIt is hot."), "--as", "tea"),
        ("set", "coins.Zoë", "3", "--why", "Café", "--at", "2026-05-01T13:00+02:00"),
    ):
        command = [sys.executable, "-m", "nomictool", "-C", tolls, *words]
        subprocess.run(command, env=os.environ | odd, check=True, capture_output=True)
    coins = [
        run("state", "--json", "--at", f"2026-05-01T{time}Z", game=tolls).json["coins"].get("Zoë")
        for time in ("09:59", "10:00", "11:00")
    ]
    assert coins == [None, 10, 3]
    assert run("audit", "--json", game=tolls).json["overrides"][0]["why"] == "Café"
