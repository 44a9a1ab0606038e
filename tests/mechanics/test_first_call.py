"""A function is compiled when it is first called, and no verdict shows it."""

import pytest
from refereeing import action, entry, referee, ruleset

from nomictool.mechanics.check import check_mechanics


@pytest.mark.parametrize(
    "body",
    [
        "break",
        "for n in []: pass\nelse: continue",
        "while by:\n    def inner(): break",
        "def inner(a, *, a): pass",
        "def inner(*many): pass",
        "@on('start')\ndef inner(): pass",
        "max(key=1, key=2)",
        "require(by)",
        "say(*by)",
        "state.row[1:] += [1]",
        "for a, *b in []: pass",
        "*a, *b = by",
        "a = *by",
        "return f'{*by}'",
        "".join(f"{' ' * n}while by:\n" for n in range(25)) + " " * 25 + "go(by)",
    ],
    ids=lambda body: body[:30],
)
def test_code_that_cannot_compile_is_reported_though_never_called(body):
    code = action("pass") + action(body).replace('@action("go")\ndef go', "def unused")
    judge = referee(code)
    assert judge.judge(entry()).kind == "unjudged"
    assert list(judge.problems) == check_mechanics(ruleset(code))


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("state.n = toll(1) + TOLLS[0](1, 3, extra=4)", "legal"),
        ("toll()", "unjudged"),
        ("toll(1, other=2)", "unjudged"),
        ("toll('a')", "unjudged"),
        ("deep()", "unjudged"),
    ],
)
def test_the_first_call_is_like_the_second(body, kind):
    judge = referee(
        action(body),
        "def toll(a, b=2, *, extra=0):\n    return a + b + extra\nTOLLS = [toll]",
        "def deep():\n    return sorted([1], key=lambda n: deep())",
    )
    first = judge.judge(entry()), judge.world.machine.steps
    assert first == (judge.judge(entry()), judge.world.machine.steps)
    assert (first[0].kind, judge.state) == (kind, {"n": 11} if kind == "legal" else {})
