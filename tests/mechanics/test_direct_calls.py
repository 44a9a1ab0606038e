"""`perform` and `emit` call their functions directly where they can, and nothing shows it."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from refereeing import action, entry, ruleset
from sizes import examples

from nomictool.mechanics import limits
from nomictool.referee.referee import Referee
from nomictool.rulebook.model import Entry, Era

PHRASES = {"card.text": {"move {n} (by {m}|)": "move"}}
LINE = 'line = lines(catalogue("card").Dash, "text")[0]\n'


def judged(body, code, text="move 2 by 3"):
    """The verdict, the state and the steps left, for each of two actions."""
    rules = ruleset(action(LINE + body) + code)
    ((ref, rule),) = rules.rules()
    rules = rules.with_rule(ref, replace(rule, mechanics=replace(rule.mechanics, phrases=PHRASES)))
    rules = replace(rules, catalogue=(Entry("card", "Dash", properties={"Text": text}),))
    judge = Referee([Era(1, None, rules)], {})
    return [
        (judge.judge(entry()), json.dumps(judge.state), judge.world.machine.steps) for _ in "12"
    ]


@examples(200)
@given(
    st.lists(st.sampled_from("abnm"), unique=True),
    st.integers(0, 4),
    st.sampled_from(["", ", *, k=9", ", *, k"]),
    st.sampled_from(["", ", by", ", by, 7"]),
    st.sampled_from(["move 2", "move 2 by 3", "stay"]),
)
def test_a_direct_call_of_a_phrase_agrees_with_the_plain_one(names, needed, more, values, text):
    parameters = [name if n < needed else f"{name}={n + 10}" for n, name in enumerate(names)]
    signature = (", ".join(parameters) + more).lstrip(", ")
    code = f"def move({signature}):\n    return [{', '.join(names)}]"
    direct = judged(f"do = perform\nstate.did = perform(line{values})", code, text)
    assert direct == judged(f"do = perform\nstate.did = do(line{values})", code, text)
    # A copy is not the catalogue's own phrase, so its slots are passed by name, for more steps.
    copied = judged(f"do = perform\nstate.did = do(dict(line){values})", code, text)
    assert [(v.kind, state) for v, state, _ in direct] == [(v.kind, s) for v, s, _ in copied]


def test_slots_and_defaults_reach_their_parameters():
    code = "def move(by, a=1, m=2, b=3, n=4):\n    return [by, a, m, b, n]"
    for _, state, _ in judged("state.did = perform(line, by)", code, "move 7"):
        assert json.loads(state) == {"did": ["Ada", 1, 2, 3, 7]}


def test_a_phrase_that_names_no_function_is_a_fault():
    verdict = judged("perform(line)", "move = 3")[0][0]
    assert 'the phrase "move" needs a function of that name, not a number' in verdict.message


@pytest.mark.parametrize("hooks", range(3))
def test_an_event_runs_each_hook_in_order_and_gives_nothing(hooks):
    hook = '@on("step")\ndef h{0}(x):\n    state.seen.append([{0}, x])\n    return 1\n'
    body = 'state.seen = []\nemit("step", by)\nstate.gave = emit("step", 1 + 1)'
    state = json.loads(judged(body, "".join(map(hook.format, range(hooks))))[0][1])
    assert state == {"seen": [[n, x] for x in ("Ada", 2) for n in range(hooks)], "gave": None}


@pytest.mark.parametrize(
    "again",
    [
        "perform(line, line)",
        "perform(line, [line][0])",
        "[perform(one, one) for one in [line]]",
        'emit("again", line)',
        'emit("again", [line][0])',
        'return emit("again", line)',
    ],
)
def test_no_way_round_escapes_the_limit_on_calls(again):
    code = f'@on("again")\ndef move(line, n=0, m=0):\n    {again}'
    for verdict, _, _ in judged("move(line)", code):
        assert limits.TOO_DEEP in verdict.message
