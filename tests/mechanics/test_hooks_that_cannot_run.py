import pytest
from playing import write

from nomictool import Game

EMITS = '@action("cross")\ndef cross(by):\n    emit(%s, by)\n\n'


@pytest.mark.parametrize(
    ("event", "hook", "remedy"),
    [
        ('"crossed"', '@on("crosed")\ndef cheer(by):', 'Did you mean "crossed"?'),
        ('"crossed"', '@on("dawn")\ndef cheer(by):', "actions --wordings"),
        ('"crossed"', '@on("crossed")\ndef cheer():', "def cheer(by)"),
        ('"crossed"', '@on("crossed")\ndef cheer(by, cart):', "def cheer(by)"),
        ('"crossed"', '@on("remove")\ndef cheer(name):', "def cheer(kind, name)"),
        ('"crossed"', '@on("crossed")\ndef cheer(by, cart=None):', None),
        ('"crossed", *[]', '@on("crossed")\ndef cheer(by):', None),
        ("by.lower()", '@on("ada")\ndef cheer(by):', None),
    ],
)
def test_a_hook_that_cannot_run_is_named_at_its_line(tolls, tmp_path, event, hook, remedy):
    file = write(tmp_path / "code.py", f"{EMITS % event}{hook}\n    pass\n")
    warnings = Game(tolls).enforce("2", file, why="a test")["warnings"]
    assert [(w["line"], remedy in w["remedy"]) for w in warnings] == [(6, True)] * bool(remedy)
