"""A replay skims the actions that are plainly legal, and nothing shows it."""

import json
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st
from refereeing import START, entry, ruleset
from sizes import examples

from nomictool.referee.overrides import gather
from nomictool.referee.referee import Referee
from nomictool.referee.replay import Replay
from nomictool.referee.timeline import NEVER
from nomictool.rulebook.model import Era

RULES = """
@on("start")
def begin():
    state.setdefault("purse", {})

@on("action")
def note(by, name):
    state.last = [by, name, now()]

@every(2 * DAY, start="2026-01-01T00:00:00Z")
def wage():
    for name in state.purse:
        state.purse[name] += 1

@action("join")
def join(by):
    require(by not in state.purse, "already in")
    state.purse[by] = 0
    say(f"{by} joins")

@action("pay")
def pay(by, amount: count):
    state.purse[by] -= amount
    say(f"{by} pays {amount}, of {sum(state.purse.values())}")
    require(state.purse[by] >= FLOOR, "too poor")

@action("bet")
def bet(by):
    state.purse[by] += roll(6) * pick({"win": 1, "lose": 1}).count("w")
"""
ERAS = [
    Era(1, None, ruleset(RULES, "FLOOR = 0")),
    Era(2, START + timedelta(days=5), ruleset(RULES, "FLOOR = -3")),
]
DEEDS = [
    ("join", {}),
    ("Join", {}),
    ("join", {"note": "unread"}),
    ("swim", {}),
    *(("pay", {"amount": amount}) for amount in (1, 4, "2", 0, None)),
    *(("bet", {"rolls": rolls, "picks": ["win"]}) for rolls in ([3], [7], [1, 1], [])),
    *(("bet", {"rolls": [2], "picks": picks}) for picks in (["Win"], ["win", "win"], "win")),
    ("join", {"picks": ["win"]}),
    *((f"keeper/{kind}", {"entry": "e2", "why": "So"}) for kind in ("void", "uphold")),
]
PLAY = st.tuples(st.integers(0, 9), st.sampled_from(["Ada", "Bram"]), st.sampled_from(DEEDS))


def replayed(entries, skimming, watch=None):
    run, rest = Replay(Referee(ERAS, {}), gather(entries, entries)), iter(entries)
    run.referee.telling, played = bool(watch), 0
    while left := run.skim(rest, NEVER, watch) if skimming else next(rest, None):
        verdict = run.play(left)
        played += 1
        if watch:
            watch(run.referee, verdict)
    audit = run.audit()
    return json.dumps([audit.as_json(), audit.state, str(run.referee.time)]), played


def journal(play):
    return [
        entry(do, days, by, **fields)._replace(id=f"e{event}", event=event)
        for event, (days, by, (do, fields)) in enumerate(sorted(play, key=lambda p: p[0]), 1)
    ]


@examples(300)
@given(st.lists(PLAY, max_size=30))
def test_skimming_gives_the_same_audit_and_state(play):
    entries = journal(play)
    assert replayed(entries, True)[0] == replayed(entries, False)[0]


@examples(150)
@given(st.lists(PLAY, max_size=30))
def test_a_watcher_sees_the_same_verdicts_and_states(play):
    def watched(skimming):
        seen = []
        replayed(journal(play), skimming, lambda r, v: seen.append((v, json.dumps(r.state))))
        return seen

    assert watched(True) == watched(False)


def test_only_the_first_action_and_the_illegal_one_get_a_verdict():
    join, pay = ("join", {}), ("pay", {"amount": 1})
    play = [(0, "Ada", join), (0, "Bram", join), (1, "Ada", pay), (1, "Cleo", join)]
    assert replayed(journal(play), True)[1] == 2


def test_an_entry_at_the_horizon_is_left_undone():
    first, second = journal([(0, "Ada", ("join", {})), (1, "Bram", ("join", {}))])
    run = Replay(Referee(ERAS, {}), gather([], []))
    run.play(first)
    assert run.skim(iter([second]), second.at) == second
    assert run.referee.state["purse"] == {"Ada": 0}
