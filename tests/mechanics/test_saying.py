"""Whether what the rules say is worked out changes nothing else."""

import pytest
from refereeing import action, entry, referee

HELPER = "def meddle():\n    state.n = 9\n    return state.n"


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ('f"{by} has {state.n}"', "Ada has 1"),
        ("[by, state.n]", "['Ada', 1]"),
        ('f"{meddle()} coins"', "9 coins"),
        ("state.missing", 'cannot be shown: a mapping has no key "missing"'),
        ("[meddle(), state.missing]", 'cannot be shown: a mapping has no key "missing"'),
        ("roll(6)", "cannot be shown: only an action can roll"),
        ("[a + b for a in MANY for b in MANY]", "cannot be shown: the code takes more than"),
    ],
)
def test_a_line_leaves_no_trace(message, said):
    def judged(telling):
        body = action(f"state.n = 1\nsay({message})\nstate.die = roll(6)")
        judge = referee(body + HELPER, "MANY = range(1000)")
        judge.telling = telling
        return judge.judge(entry(rolls=[4])), judge.state, judge.world.machine.steps

    verdict, state, steps = judged(True)
    assert said in verdict.said[0]
    assert (verdict._replace(said=()), state, steps) == judged(False)
    assert state == {"n": 1, "die": 4}
