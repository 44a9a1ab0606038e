"""What mechanics mean: as in Python, but for the differences that the manual lists."""

import pytest
from refereeing import action, entry, referee, ruleset

from nomictool.mechanics.check import check_mechanics, loose_ends


@pytest.mark.parametrize(
    "expression",
    [
        "[7 // 2, -7 // 2, 7 % -3, 2**10, 7 / 2, abs(-3), round(2.567, 1)]",
        "[1 < 2 < 3, 3 > 2 > 2, 0 or 'x', 1 and None, not [], 'a' in 'cat', 2 not in [1]]",
        "[n * m for n in range(4) if n % 2 for m in (1, 10)]",
        "{k: v for k, v in zip('abc', range(3)) if v}",
        "sorted(['bb', 'a', 'ccc'], key=lambda w: -len(w))",
        "max({'a': 1, 'b': 5}.items(), key=lambda pair: pair[1])[0]",
        "[min([], default=4), sum(n for n in range(5)), any([0, 1]), all([])]",
        "[list(reversed('ab')), [i for i, _ in enumerate('ab', 1)], [1, 2, 3][::-1]]",
        "' A,b '.strip().lower().replace('a', 'c').split(',')",
        "f'{3:03d} {1234567:,} {0.5:.0%} {\"x\"!r} {None}'",
        "{**{'a': 1}, 'b': 2} | {'a': 3}",
    ],
)
def test_an_expression_means_what_it_does_in_python(expression):
    assert referee("").evaluate(expression) == eval(expression)


def state_after(body):
    judge = referee(action(body))
    assert judge.judge(entry()).kind == "legal"
    return judge.state


def test_storing_a_container_copies_it():
    body = "cart = {'load': [1]}\nstate.cart = cart\ncart.load.append(2)"
    assert state_after(body) == {"cart": {"load": [1]}}


def test_setdefault_gives_the_stored_value():
    assert state_after("state.setdefault('load', []).append(1)") == {"load": [1]}


def test_a_loop_sees_a_container_as_it_stood():
    body = "state.load = [1, 2]\nfor n in state.load: state.load.append(n)"
    assert state_after(body) == {"load": [1, 2, 1, 2]}


def test_a_verdict_cites_the_rule_whose_require_failed():
    judge = referee(action("state.n = 1\npay()"), "def pay():\n    require(False, 'too poor')")
    verdict = judge.judge(entry())
    assert (verdict.kind, verdict.rule, verdict.message) == ("illegal", "roads/2", "too poor")
    assert judge.state == {}


def test_a_call_that_no_rule_defines_is_warned_of_and_cannot_be_judged():
    code = action("if by == 'Ada': pay()")
    assert '"pay"' in loose_ends(ruleset(code))[0].message
    kinds = [referee(code).judge(entry(by=by)).kind for by in ("Ada", "Bram")]
    assert kinds == ["unjudged", "legal"]


def test_a_name_that_two_other_rules_define_is_refused():
    (problem,) = check_mechanics(ruleset(action("pay()"), "def pay(): pass", "def pay(): pass"))
    assert "roads/2 and roads/3" in problem.message


def test_hooks_run_in_their_declared_order_and_never_by_rule_number():
    hook = '@on("bell", order={})\ndef {}():\n    state.rung.append("{}")'
    hooks = [hook.format(order, name, name) for order, name in ((5, "a"), (0, "c"), (0, "b"))]
    judge = referee(action("state.rung = []\nemit('bell')"), *hooks)
    judge.judge(entry())
    assert judge.state == {"rung": ["b", "c", "a"]}


def test_the_clock_runs_before_an_action_of_the_same_instant():
    pay = '@every(7 * DAY, start="2026-01-01")\ndef pay():\n    state.n = state.get("n", 0) + 1'
    judge = referee(pay, action("state.seen = state.n"))
    judge.judge(entry(days=14))
    assert judge.state["seen"] == 3


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"rolls": [6], "picks": ["oak"]}, "legal"),
        ({"rolls": [7], "picks": ["oak"]}, "illegal"),
        ({"rolls": [6, 1], "picks": ["oak"]}, "illegal"),
        ({"rolls": [6], "picks": ["elm"]}, "illegal"),
        ({"rolls": [6]}, "illegal"),
    ],
)
def test_chance_is_read_from_the_action(fields, kind):
    judge = referee(action("state.got = [roll(6), pick({'oak': 1, 'elm': 0})]"))
    assert judge.judge(entry(**fields)).kind == kind
    assert judge.state == ({"got": [6, "oak"]} if kind == "legal" else {})


@pytest.mark.parametrize("amount", [0, -1, 1.5, "two", [1], None])
def test_a_field_of_the_wrong_type_is_illegal(amount):
    judge = referee('@action("go")\ndef go(by, amount: count):\n    state.n = amount')
    assert judge.judge(entry(amount=amount)).kind == "illegal"


def test_the_left_of_in_is_read_before_the_right():
    state = state_after('state.n = 1\nstate.found = state.n in [state.pop("n")]')
    assert state == {"found": True}
