"""The starter `blank`, kept with no code: balances from a spreadsheet, grants and transfers."""

import pytest
from playing import files_of, run, write

from nomictool.keeper.play.balances import read_balances
from nomictool.problems import BadInput


@pytest.mark.parametrize(
    "text",
    [
        "Player,coins,gems\nAda,1200,0\nZoë B,3,-4\n",
        '\nName, coins, gems,,\n\nAda,"1,200",\n Zoë  B ,3.00,-4\n,,\n',
        "sep=;\n;coins;gems\nAda;1200,00\nZoë B;+3;-4",
        'Balances;;;\n;Player;coins;gems\n;Ada;1 200;0\n;"Zoë B" ;3;−4\n',
        "coins,gems,Player\n1200,0,Ada\n3,-4,Zoë B\n",
        "Player\tcoins\tgems\nAda\t1200\t0\nZoë B\t3\t-4\n",
        "Currency,Player,Amount\ncoins,Ada,1200\ngems,Ada,0\ncoins,Zoë B,3\ngems,Zoë B,-4\n",
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(text):
    assert [(b.player, b.currency, b.amount) for b in read_balances(text, "b.csv")] == [
        ("Ada", "coins", 1200),
        ("Ada", "gems", 0),
        ("Zoë B", "coins", 3),
        ("Zoë B", "gems", -4),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "b.csv: holds no table"),
        ("Player,coins\n", "b.csv: holds no table"),
        ("Ada,5\nBram,6\n", "b.csv:1: column 2 is not headed"),
        ("Player,coins,Coins\nAda,1,2\n", "b.csv:1: two columns"),
        ("Name,currency,sum\nAda,coins,2\n", "b.csv:1: a table with a column"),
        ("Player,coins\nAda,1,200\n", "b.csv:2: has 3 cells"),
        ("Player;coins\nAda;1,200\n", 'b.csv:2: "1,200" is not a whole number'),
        ("Player;coins\nAda;1.000\n", 'b.csv:2: "1.000" is not a whole number'),
        ("Player,coins\nAda,2.5\nBram,=A1\n", 'b.csv:3: "=A1" is not a whole number'),
        ("Player,coins\nAda,1\n\nada,2\n", "b.csv:4: ada's coins is also on line 2"),
        ("Player,coins\nAda,1\nAs of March\n", 'b.csv:3: "As of March" stands alone'),
        ("Player,coins\n,1\n", "b.csv:2: names no player"),
        ("Player,coins\nAda,1\nTotal,1\n", "b.csv:3: is a line of totals"),
        ('Player,coins\nAda,1\n"Bram,2\nCleo,3\n', "b.csv:3: cannot be read as CSV"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_line(text, said):
    with pytest.raises(BadInput, match=said):
        read_balances(text, "b.csv")


@pytest.fixture
def sheet(tmp_path):
    return write(tmp_path / "balances.csv", "Player,coins,gems\nAda,10,1\n007,20,0\n")


@pytest.fixture
def club(blank, sheet):
    loaded = run("load-balances", sheet, "--at", "2020-01-01", game=blank)
    assert loaded.out == "Opened 4 balances of 2 players, in coins, gems.\n"
    return blank


def record(game, day, by, words, status=0):
    at = f"2020-01-{day:02}T12:00"
    return run("record", "--at", at, "--by", by, *words.split(), game=game, status=status)


def coins(game, day):
    state = run("state", "--json", "--at", f"2020-01-{day:02}T23:00", game=game).json
    return {player: held.get("coins") for player, held in state["balances"].items()}


def test_any_currency_is_granted_taken_and_transferred(club):
    record(club, 2, "Keeper", "grant to=Ada amount=5 currency=Coins")
    record(club, 3, "Keeper", "take from=007 amount=2 currency=coins")
    record(club, 4, "ada", "transfer to=007 amount=15 currency=coins")
    assert "basics/B2" in record(club, 5, "Ada", "transfer to=007 amount=1 currency=coins", 1).err
    assert "new currency" in record(club, 5, "Keeper", "grant to=Ada amount=1 currency=hats").out
    assert coins(club, 5) == {"Ada": 0, "007": 33}
    assert "Hats" in run("state", game=club).out


def test_weekly_pay_goes_to_whoever_is_playing_and_follows_a_back_dated_entry(club):
    record(club, 1, "Keeper", "start-grant name=pay amount=100 currency=coins")
    record(club, 10, "Bram", "join")
    record(club, 23, "Keeper", "stop-grant name=pay")
    assert coins(club, 7) == {"Ada": 10, "007": 20}
    assert coins(club, 31) == {"Ada": 310, "007": 320, "Bram": 200}
    record(club, 9, "Ada", "leave")
    assert coins(club, 31)["Ada"] == 110


def test_a_recurring_grant_may_have_its_own_period_and_players(club):
    record(club, 1, "Keeper", "start-grant name=wage amount=1 currency=coins days=2 to=Ada")
    assert coins(club, 7) == {"Ada": 13, "007": 20}


def test_a_refused_line_or_a_dry_run_writes_nothing(club, sheet):
    before = files_of(club)
    refusal = run("load-balances", sheet, game=club, status=1).err
    assert "balances.csv:2: Ada's coins cannot be opened: Ada already has a balance" in refusal
    write(sheet, "Player,coins\nCleo,5\nDot,-5\n")
    assert "balances.csv:3" in run("load-balances", sheet, game=club, status=1).err
    write(sheet, "Player,coins\nCleo,5\n")
    assert "Would open 1 balance" in run("load-balances", sheet, "--dry-run", game=club).out
    assert files_of(club) == before


def test_a_game_whose_rules_open_no_balances_says_so(tolls, sheet):
    assert "no rule in force defines" in run("load-balances", sheet, game=tolls, status=1).err


def test_its_rules_are_amended_and_repealed_in_english(club):
    orders = 'In rule B2 replace "below 0" with "below -5".\n\nRepeal rule B3.\n'
    run("propose", write(club.parent / "p1.txt", f"Proposal 1/0: Debts\n\n{orders}"), game=club)
    assert run("apply", "p1", "--at", "2020-01-02", game=club).err == ""
    record(club, 3, "Keeper", "take from=Ada amount=15 currency=coins")
    record(club, 3, "Keeper", "take from=Ada amount=1 currency=coins", 1)
    record(club, 3, "007", "transfer to=Ada amount=1 currency=coins", 1)


@pytest.mark.parametrize("starter", ["blank", "cards"])
def test_the_starters_examples_hold(request, starter):
    assert run("test", game=request.getfixturevalue(starter)).status == 0
