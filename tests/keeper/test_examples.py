"""The examples that rules carry."""

import pytest
from playing import commit_all, edit, propose, run

JOINED = "{name: joined, when: {by: Ada, do: join}, then: state.coins.Ada == purse}"
CROSS = "from: joined, when: {by: Ada, do: cross}"


def with_examples(game, *examples):
    for rule, listed in (("1", [JOINED]), ("2", examples)):
        with (game / f"ruleset/roads/{rule}.yaml").open("a") as file:
            file.write("examples:\n" + "".join(f"  - {example}\n" for example in listed))
    return game


def test_examples_pass_each_from_its_own_copy_of_the_state(tolls):
    with_examples(
        tolls,
        f"{{{CROSS}, then: state.coins.Ada == purse - toll}}",
        f"{{{CROSS}, given: [state.coins.Ada = toll - 1], verdict: illegal}}",
        "{from: joined, when: {by: '=list(state.coins)[0]', do: join}, verdict: illegal,"
        " cites: roads/1, then: [state.coins.Ada == purse]}",
        "{given: [{at: 1970-01-02, by: Ada, do: join}, {wait: DAY}], then: now() == 2 * DAY}",
        "{given: ['state.x = [roll(6), pick([3, 4])]'], then: 'state.x == [6, 3]'}",
    )
    assert run("test", game=tolls).out == "6 examples: 6 passed.\n"
    assert run("test", "roads/2", "--json", game=tolls).json["passed"] == 5


@pytest.mark.parametrize(
    ("example", "told"),
    [
        (f"{CROSS}, then: toll > 0 and state.coins.Ada == purse", "Ada is 8.\n  purse is 10."),
        (f"{CROSS}, verdict: illegal", "to be illegal, but it is legal"),
        ("given: [{by: Ada, do: cross}]", "illegal under rule roads/2: Ada cannot pay"),
        ("from: joined, when: {by: Ada, do: join}, verdict: illegal", "roads/2 to be cited"),
        ("when: {by: Ada, do: join, colour: red}", 'no field "colour"'),
        ("when: {do: join}", 'no "by"'),
        ("then: tol == 2", 'Did you mean "toll"?'),
        ("then: 'toll =='", "invalid syntax"),
        (f"{CROSS}, than: toll == 2", 'Did you mean "then"?'),
        ("from: joind, then: toll", 'Did you mean "joined"?'),
        ("name: a, from: a, then: toll", "goes on from itself"),
        ("name: a", "does nothing"),
        ("verdict: illegal, then: toll", "needs an action"),
        ("given: [{wait: 5000 * DAY}]", "up to 1000 days"),
        ("given: ['while True: pass']", "steps"),
    ],
)
def test_a_failure_is_told_with_its_place(tolls, example, told):
    out = run("test", game=with_examples(tolls, f"{{{example}}}"), status=1).out
    assert out.startswith("ruleset/roads/2.yaml:15: rule roads/2: the example ")
    assert told in out
    assert out.endswith("2 examples: 1 passed, 1 failed.\n")


def test_what_goes_on_from_a_failure_is_skipped(tolls):
    edit(with_examples(tolls, f"{{{CROSS}}}") / "ruleset/roads/1.yaml", "= purse\n", "= 0\n")
    assert run("test", game=tolls, status=1).out.endswith("1 failed, 1 skipped.\n")
    assert '"joined" fails' in run("test", "2", game=tolls, status=1).out


def test_apply_warns_of_an_example_that_the_new_version_fails(tolls):
    commit_all(with_examples(tolls, f"{{{CROSS}, then: state.coins.Ada == purse - toll}}"))
    propose(tolls, "p1", '{replace: {rule: "2", quote: 2 coins}, with: 3 coins}')
    propose(tolls, "p2", '{replace: {rule: "2", quote: 3 coins}, with: 30 coins}')
    assert run("apply", "p1", game=tolls).err == ""
    assert "Ada cannot pay 30 coins" in run("apply", "p2", game=tolls).err
