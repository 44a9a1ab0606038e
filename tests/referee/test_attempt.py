"""Trying an action, and taking it back."""

import json
from contextlib import ExitStack
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from refereeing import START, action, entry, referee, ruleset
from sizes import examples

from nomictool.referee.overrides import Rulings
from nomictool.referee.referee import Referee
from nomictool.referee.replay import Replay
from nomictool.rulebook.model import Era

STATE = {"n": 0, "row": [3, 1, 2], "purse": {"Ada": 3, "Bram": 4}}
WRITES = [
    "state.n += 1",
    "state.purse.Cy = {'deep': [state.n]}",
    "state.purse.Ada = state.purse.pop('Ada', 0)",
    "state.purse.clear()",
    "state.row.append(state.n)",
    "state.row.sort()",
    "state.row.pop(0)",
    "state.row = state.row[::-1]",
    "state.n = -1\nrequire(False, 'no')",
    "state.n = 1 // 0",
]
ACTIONS = "".join(action(body).replace("go", f"go{n}") for n, body in enumerate(WRITES))
CLOCK = """
LIMITS = [1, 2]
@every(DAY, start="2026-01-01T12:00:00Z")
def dawn():
    state.n += {step}
@at("2026-01-02T06:00:00Z")
def broken():
    state.missing += 1
"""
ERAS = [
    Era(1, None, ruleset(ACTIONS, CLOCK.format(step=10))),
    Era(2, START + timedelta(days=2), ruleset(ACTIONS, CLOCK.format(step=100))),
]
moves = st.lists(st.tuples(st.integers(0, len(WRITES) - 1), st.integers(0, 1)), max_size=4)


def entries(moves, day=0):
    return [entry(f"go{n}", days=(day := day + wait)) for n, wait in moves], day


def standing(judge):
    """As text, so that the order of keys counts."""
    return json.dumps(judge.save()), list(judge.failures)


@given(moves, moves, moves)
@examples(60)
def test_nested_attempts_judge_as_play_does_and_leave_no_trace(first, tried, last):
    first, day = entries(first)
    judge, played, untried = (Referee(ERAS, {}, STATE) for _ in range(3))
    for one in first:
        assert judge.judge(one) == played.judge(one) == untried.judge(one)

    def unchanged(before):
        assert standing(judge) == before

    with ExitStack() as attempts:
        for one in entries(tried, day)[0]:
            attempts.callback(unchanged, standing(judge))
            attempt = attempts.enter_context(judge.attempt(one))
            assert attempt.verdict == played.judge(one)
            assert attempt.state == played.state
    for one in entries(last, day)[0]:
        assert judge.judge(one) == untried.judge(one)
    assert standing(judge) == standing(untried)


def test_what_is_done_within_an_attempt_is_taken_back_even_on_an_error():
    judge = referee(action("state.n += 1"), state={"n": 0})
    with pytest.raises(KeyError), judge.attempt(entry()) as attempt:
        judge.judge(entry())
        judge.run("state.n *= 10")
        assert judge.evaluate("state.n") == attempt.state["n"] == 20
        raise KeyError
    assert judge.state == {"n": 0}
    judge.judge(entry())
    assert judge.state == {"n": 1}


@pytest.mark.parametrize(
    ("fields", "asked", "read"),
    [
        ({"way": "walk", "fare": 2, "seat": "a"}, ("way",), ("way",)),
        ({"way": "ride", "fare": 2, "seat": "a"}, ("way", "fare"), ("way", "fare")),
        ({"way": "ride"}, ("way", "fare"), ("way",)),
    ],
)
def test_an_attempt_tells_which_fields_mattered(fields, asked, read):
    judge = referee("""
        @action("go")
        def go(by, way, *, fare: count, seat):
            say(f"{by} sits in {field('seat')}")
            if way == "ride":
                state.paid = field("fare")
    """)
    judge.telling = True
    with judge.attempt(entry(**fields)) as attempt:
        assert (attempt.asked, attempt.read) == (asked, read)


def test_an_audit_keeps_the_state_of_its_moment():
    run = Replay(referee(action("state.n += 1"), state={"n": 0}), Rulings())
    run.play(entry())
    early = run.audit()
    with run.referee.attempt(entry()):
        tried = run.audit()
    run.play(entry())
    run.play(entry())
    assert [audit.state["n"] for audit in (early, tried, run.audit())] == [1, 2, 3]
