from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomictool.files.node import parse_yaml
from nomictool.problems import BadInput
from nomictool.publish.tables import state_changes, state_tables
from nomictool.rulebook.model import Entry, Ruleset

STATE = {
    "players": {"Ada": {"coins": 5, "goods": {"Salt": 1, "Hay": 2}}, "Bram": {"coins": 0}},
    "trips": {
        "t1": {"over": False, "carts": {"Ada": {"miles": 3, "secret": "map"}}},
        "t2": {"over": True, "carts": {"Bram": {"miles": 9}}},
    },
}
PLAYERS = "{title: Players, rows: players.<p>, columns: {Who: <p>, Coins: coins}}"


def report(text):
    return parse_yaml(dedent(text), "report.yaml") if text else None


def tables(state, text="", catalogue=()):
    found = state_tables(state, report(text), Ruleset((), catalogue))
    return {table.title: [table.columns, *table.rows] for table in found}


def test_with_no_report_the_tables_follow_the_shape_of_the_state():
    assert tables({**STATE, "mayor": "Ada", "posts": {"Ferrier": "Bram"}, "votes": {}}) == {
        "Players": [("Name", "Coins", "Goods"), ("Ada", "5", "Salt: 1, Hay: 2"), ("Bram", "0", "")],
        "Trips": [("Name", "Over"), ("t1", "no"), ("t2", "yes")],
        "Trips: carts": [
            ("Trips", "Name", "Miles", "Secret"),
            ("t1", "Ada", "3", "map"),
            ("t2", "Bram", "9", ""),
        ],
        "Posts": [("Name", "Value"), ("Ferrier", "Bram")],
        "Other values": [("Name", "Value"), ("mayor", "Ada")],
    }


def test_what_no_declared_table_shows_gets_a_table_of_its_own():
    catalogue = (Entry("good", "Hay"), Entry("good", "Salt"))
    assert tables({"players": STATE["players"]}, f"tables: [{PLAYERS}]", catalogue) == {
        "Players": [("Who", "Coins"), ("Ada", "5"), ("Bram", "0")],
        "Players (more)": [("Name", "Goods"), ("Ada", "Hay: 2, Salt: 1")],
    }


def test_rows_can_be_filtered_and_what_is_omitted_is_named():
    text = """
        tables:
          - title: On the road
            rows: trips.<trip>.carts.<who>
            where: {state.trips.<trip>.over: false}
            columns: {Trip: <trip>, Cart: ., Purse: state.players.<who>.coins}
        omit:
          Private: [trips.*.carts.*.secret, nothing.here]
    """
    found = tables(STATE, text)
    assert found["On the road"] == [("Trip", "Cart", "Purse"), ("t1", "miles: 3", "5")]
    assert found["Trips: carts"][1:] == [("t2", "Bram", "9")]
    assert found["Left out"][1:] == [("Private", "secret")]
    assert "map" not in str(found)


def test_a_board_shows_its_squares_and_loses_none_that_lie_off_it():
    text = "tables: [{title: Town, board: town, across: [A, B], down: [1, 2]}]"
    found = tables({"town": {"B1": {"house": "mill", "owner": "Ada"}, "C9": "well"}}, text)
    assert found["Town"] == [("", "A", "B"), ("1", "", "mill, Ada"), ("2", "", "")]
    assert found["Town (more)"][1:] == [("C9", "well")]


keys = st.sampled_from(["players", "Ada", "coins", "x"])
trees = st.recursive(
    st.just("LEAF"), lambda tree: st.lists(tree, max_size=3) | st.dictionaries(keys, tree)
)


@given(st.dictionaries(keys, trees), st.sampled_from(["", f"tables: [{PLAYERS}]"]))
def test_every_value_of_any_state_is_shown_once(state, text):
    assert str(tables(state, text)).count("LEAF") == str(state).count("LEAF")


def test_changes_leave_out_what_the_report_omits():
    before = {"players": {"Ada": {"coins": 5, "secret": 1}}}
    after = {"players": {"Ada": {"coins": 3, "secret": 2}, "Bram": {"coins": 9, "secret": 3}}}
    table = state_changes(before, after, report("omit: {Private: [players.*.secret]}"), "Since")
    assert table.rows == (("players / Ada / coins", "5 → 3"), ("players / Bram", "none → coins: 9"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("{title: T, rows: players.<p>, colums: {}}", 'Did you mean "columns"?'),
        ("{title: T, rows: players.<p>}", 'a table needs "columns"'),
        ("{title: T, rows: players.<who>, columns: {A: <whom>}}", 'Did you mean "<who>"?'),
        ("{title: T, rows: players..x, columns: {A: x}}", "is not a path"),
        ("{title: T, rows: players.*, columns: {A: x}}", "needs a name of its own"),
        ("{title: T, board: town, across: [A]}", 'needs "across" and "down"'),
    ],
)
def test_a_faulty_report_file_is_refused_at_its_line(table, message):
    with pytest.raises(BadInput) as error:
        tables(STATE, f"tables:\n  - {table}")
    assert str(error.value).startswith("report.yaml:2: ")
    assert message in str(error.value)
