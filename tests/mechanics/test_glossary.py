"""The list of a game's wordings, functions and events."""

import pytest

from nomictool import Game
from nomictool.history.folder import Folder
from nomictool.mechanics.phrases import Phrasebook


@pytest.mark.parametrize("name", ["gamma", "nebraska", "blank"])
def test_each_example_is_read_by_its_group(name, request):
    folder = request.getfixturevalue(name)
    book, rows = Phrasebook(Folder(folder).ruleset), Game.open(folder).actions(wordings=True)
    assert rows["wordings"]
    assert [row for row in rows["wordings"] if not book.parse(row["group"], row["example"])] == []


def test_functions_and_events_are_listed_with_their_rules(blank):
    listed = Game.open(blank).actions(wordings=True)
    assert {"name": "player_named", "parameters": ["name"], "rule": "basics/B1"} in listed[
        "functions"
    ]
    start = next(event for event in listed["events"] if event["name"] == "start")
    assert start["emitted_by"] == ["the referee"] and "basics/B2" in start["hooks"]
    assert "wordings" not in Game.open(blank).actions()
