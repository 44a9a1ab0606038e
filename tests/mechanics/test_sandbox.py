"""Mechanics come from players. Whatever they do ends in a verdict or a located fault."""

import ast
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from refereeing import action, entry, referee, ruleset
from sizes import examples

from nomictool.files.node import load_yaml
from nomictool.mechanics import expressions, translate, world
from nomictool.mechanics.check import check_mechanics

STATE = {"items": [1, 2], "n": 0, "purse": {"Ada": 3, "Bram": 4}}
ECHO = '@on("echo")\ndef echo():\n    emit("echo")'
RUNAWAYS = load_yaml(Path(__file__).with_name("runaways.yaml")).value


def judged(body):
    """The verdict on an action that first changes the state, and the state afterwards."""
    judge = referee(action(f"state.purse.Ada = 99\n{body}") + ECHO, state=STATE)
    return judge.judge(entry()), judge.state


@pytest.mark.parametrize(
    ("cause", "body"), [(cause, body) for cause, bodies in RUNAWAYS.items() for body in bodies]
)
def test_runaway_code_is_a_located_fault_that_changes_nothing(cause, body):
    verdict, state = judged(body)
    assert (verdict.kind, verdict.rule, verdict.fault.file) == ("unjudged", "roads/1", "1.yaml")
    assert verdict.fault.line >= 2
    assert cause in verdict.message
    assert state == STATE


@pytest.mark.parametrize(
    "body",
    [
        "import os",
        "from time import time",
        "__import__('os')",
        "by.__class__",
        "go.__globals__",
        "_hidden = 1",
        "'{0.real}'.format(1)",
        "by.encode()",
        "class Thing: pass",
        "global state",
        "try: pass\nexcept Exception: pass",
        "raise SystemExit",
        "with by: pass",
        "yield 1",
        "async def later(): pass",
        "b'bytes'",
        "1j",
        "(" * 300 + ")" * 300,
        "1" + " + 1" * 200,
        "9" * 30,
    ],
    ids=lambda body: body[:30],
)
def test_code_outside_the_language_is_refused_with_its_line(body):
    (problem,) = check_mechanics(ruleset(action(body)))
    assert (problem.file, problem.line) == ("1.yaml", 3)


@pytest.mark.parametrize(
    "body",
    [
        *(f"{name}('x')" for name in ("open", "eval", "exec", "compile", "type", "getattr")),
        *(f"{name}()" for name in ("globals", "locals", "vars", "input", "exit", "id", "time")),
        "go['__globals__']",
        "(n for n in [1]).gi_frame",
        "(lambda: 0).func_code",
        "str.mro",
        "state.purse.get.x",
        "f'{go}'",
        "f'{1:999999999}'",
        "'%999999999d' % 1",
        "state.f = go",
        "state.n = 1e308 * 10",
        "state[1] = 2",
        "{(1, 2): 3}",
        "catalogue('thing').x = 1",
        "1 // 0",
        "state.missing",
    ],
)
def test_a_reach_beyond_the_game_finds_nothing(body):
    verdict, state = judged(body)
    assert (verdict.kind, verdict.fault.file) == ("unjudged", "1.yaml")
    assert state == STATE


def test_a_constant_carries_nothing_from_action_to_action():
    verdict = referee("SEEN = []\n" + action("SEEN.append(by)")).judge(entry())
    assert "read-only" in verdict.message


OPERATORS = ("+", "-", "*", "//", "%", "**", "<<", "|", "==", "<", "in", "and", "or")
BUILTINS = ("len", "str", "list", "sorted", "sum", "range", "max", "dict")
PLACES = st.sampled_from(["a", "b", "state.n", "state.items", "state.purse", "state.purse.Ada"])
EXPRESSIONS = st.recursive(
    PLACES
    | st.sampled_from(["0", "1", "-7", "10**17", "2.5", "'Ada'", "None", "state", "[]"])
    | st.sampled_from(["True", "()", "{}", "(state.n in a)", "(state.text in state.purse)"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *(f"({{}} {op} {{}})" for op in OPERATORS),
                *(f"{name}({{}})" for name in BUILTINS),
                *(f"({{}}).{name}({{}})" for name in ("get", "pop", "append", "extend", "update")),
                *("({}).clear()", "({}).sort()", "({}).reverse()", "({}).items()", "({})[{}]"),
                *("[{}, {}]", "{{'k': {}}}", "[{} for c in {}]", "({})[::{}]", "zip({}, {})"),
                *("({} if a else {})", "({}).count({})", "({}).index({})"),
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)
SIMPLE = st.builds(
    str.format,
    st.sampled_from(["{0} = {1}", "{0} += {1}", "{1}", "del state.purse[{1}]", "{0}, b = {1}, a"]),
    PLACES,
    EXPRESSIONS,
)
STATEMENTS = SIMPLE | st.builds(
    str.format,
    st.sampled_from(["if {}: {}", "while {}: {}", "for c in {}: {}"]),
    EXPRESSIONS,
    SIMPLE,
)


@examples(300)
@given(st.lists(STATEMENTS, min_size=1, max_size=4), st.booleans())
def test_any_program_leaves_json_and_one_that_fails_leaves_the_state_as_it_was(lines, allowed):
    verdict, state = judged("\n".join(["a, b = [3, 1], 2", *lines, f"require({allowed}, 'no')"]))
    after = json.dumps(state, allow_nan=False)
    if verdict.kind == "legal":
        assert allowed
    else:
        assert after == json.dumps(STATE)  # the order of keys too
        assert verdict.kind == "illegal" or verdict.fault.file == "1.yaml"


@examples(150)
@given(
    st.lists(STATEMENTS.filter(lambda line: not line.startswith("while")), max_size=4),
    st.sampled_from(["", ": word", ": count", ": number", ': entry("thing")']),
    st.sampled_from([2, 0, -1, 10**12, True, "Ada", "7", "x" * 40, "x" * 300, None]),
)
def test_the_shortcuts_agree_with_the_plain_helpers(lines, kind, value):
    body = "\n".join(["a, state.b = [3, 1], b", "state.text = f'{b}!'", *lines])
    code = action(body).replace("go(by)", f"go(by, b{kind})")

    def outcome():
        translate.compile_statement.cache_clear()
        judge = referee(code, state=STATE)
        verdict = judge.judge(entry(b=value))
        translate.compile_statement.cache_clear()
        return verdict, json.dumps(judge.state), judge.world.machine.steps

    def never(*tests):
        return ast.BoolOp(ast.And(), [*tests, ast.Constant(False)])

    quick = outcome()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(expressions, "guard", never)
        patch.setattr(translate, "guard", never)
        patch.setattr(world, "plain_call", lambda *_: lambda by, fields: False)
        assert outcome() == quick
