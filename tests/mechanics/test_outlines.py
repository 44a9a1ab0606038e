"""Long code that was found sound is parsed only as it is needed, and no verdict shows it."""

import json

import pytest
from refereeing import action, entry, referee

from nomictool.mechanics import source

LONG = f'''
NOTE = """
def fake():
    {"words " * 100}
"""

def toll(a, b=2):
    # a comment
    return (a +
b)

def dear(a, rate=toll(1)):
    return a * rate

def broken(): return 1 // 0
'''


def judged(monkeypatch, body, remembered, code=LONG):
    """As a new command would, which has only what an earlier one left as JSON."""
    monkeypatch.setattr(source, "_FIRST_READ", {})
    source.read_source.cache_clear()
    judge = referee(action(body), code)
    judge.world.remembered |= json.loads(json.dumps(remembered))
    verdict = judge.judge(entry())
    remembered |= judge.world.remembered
    return verdict, judge.state, judge.world.machine.steps, list(judge.problems)


@pytest.mark.parametrize("body", ["state.n = dear(toll(1))", "broken()", "fake()", "toll()"])
def test_the_second_reading_is_like_the_first(monkeypatch, body):
    remembered = {}
    first = judged(monkeypatch, body, remembered)
    (outline,) = remembered["rules"].values()
    assert [name for name, *_ in outline] == ["toll", "broken"]
    assert judged(monkeypatch, body, remembered) == first


def test_a_function_that_is_not_called_is_not_parsed(monkeypatch):
    remembered, parsed, parse = {}, [], source.parse
    judged(monkeypatch, "pass", remembered)
    monkeypatch.setattr(source, "parse", lambda code: parsed.append(code) or parse(code))
    assert judged(monkeypatch, "state.n = toll(1)", remembered)[1] == {"n": 3}
    assert "def toll" in "".join(parsed) and "def broken" not in "".join(parsed)


@pytest.mark.parametrize("line", ["import os", "break", "x = 1 + \\\n 1", "pass\r    pass"])
def test_code_in_doubt_leaves_no_outline(monkeypatch, line):
    remembered = {}
    judged(monkeypatch, "pass", remembered, f"{LONG}\ndef unused():\n    {line}")
    assert remembered["rules"] == {}


def test_an_outline_cannot_vouch_for_code_outside_the_language():
    code = "def sly():\n    return (1).__class__"
    sly = source.read_source(code, outline=(("sly", 1, 2),)).functions["sly"]
    with pytest.raises(source.BadCode, match="underscore"):
        assert sly.body
