"""The rules' examples, and running them against the rules."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from nomictool.files.node import Node
from nomictool.files.yaml_read import Document
from nomictool.mechanics.program import Action
from nomictool.mechanics.values import exported
from nomictool.problems import NomicError, Problem, Refusal, did_you_mean
from nomictool.proposal.model import Proposal
from nomictool.referee.chance import RecordedChance
from nomictool.referee.journal import make_entry
from nomictool.referee.referee import Referee
from nomictool.referee.verdict import Verdict, shown
from nomictool.rulebook.model import Effect, Era, Ruleset
from nomictool.times import format_time

VERDICTS = ("legal", "illegal", "unjudged")
START = datetime(2100, 1, 1, tzinfo=UTC)  # so that every recurring hook has begun
LONGEST_WAIT = timedelta(days=1000)
_PROPOSALS = {"example": Proposal(id="example")}


@dataclass(frozen=True, eq=False)
class Example:
    rule: str
    number: int  # from 1, within its rule
    node: Node

    @property
    def name(self) -> str:
        name = self.node["name"].value
        return f"example {self.number}" if name is None else str(name)

    def check(self) -> None:
        """Refuse a form that would test nothing, or not what it seems to."""
        node = self.node.only("name", "from", "given", "when", "verdict", "cites", "then")
        verdict = node["verdict"].choice(VERDICTS, "legal")
        if "verdict" in node and "when" not in node:
            raise node["verdict"].bad('a verdict needs an action in "when"', "Add the action.")
        if "cites" in node and verdict != "illegal":
            raise node["cites"].bad('"cites" needs "verdict: illegal"', "Add it.")
        if not any(node[key].given for key in ("given", "when", "then")):
            raise node.bad("it does nothing", 'Give it "given", "when" or "then".')

    def several(self, key: str) -> list[Node]:
        """The items of a key that takes one or a list."""
        node = self.node[key]
        return [node] if node.given and not isinstance(node.value, list) else node.items()


def examples_of(ruleset: Ruleset) -> Iterator[Example]:
    printed = Ruleset(tuple(book for book in ruleset.books if book.printed))
    for ref, rule in printed.rules():
        if not rule.mechanics or not rule.mechanics.examples:
            continue
        origin = rule.mechanics.origin
        if not isinstance(origin, Node):
            origin = Node(Document("", origin.file or ""), ("mechanics",), None)
        for index, data in enumerate(rule.mechanics.examples):
            path = (*origin.path[:-1], "examples", index)
            yield Example(ref, index + 1, Node(origin.document, path, dict(data)))


@dataclass(frozen=True)
class Result:
    example: Example
    outcome: str  # "passed", "failed", or "skipped" if it goes on from one that failed
    problem: Problem | None = None

    def as_json(self) -> dict[str, Any]:
        about = {"rule": self.example.rule, "name": self.example.name, "outcome": self.outcome}
        return about | {"problem": self.problem and self.problem.as_json()}


class _SuppliedChance(RecordedChance):
    def new_roll(self, sides: int) -> int:
        return super().new_roll(sides) if "rolls" in self._given else sides

    def new_pick(self, options: dict[Any, int]) -> Any:
        return super().new_pick(options) if "picks" in self._given else next(iter(options))


class _Rehearsal(Referee):
    def act_out(self, code: str, rule: str, origin: Node) -> None:
        """Run statements as if within an action, so that they may roll and pick."""

        def run() -> None:
            self.world.action = Action("of an example", rule, (), "")
            self.world.actor, self.world.fields, self.world.chance = "", {}, _SuppliedChance({})
            self.world.program.loose(Effect(code, origin), rule)()

        self._ask(run, keep=True)


def run_examples(ruleset: Ruleset, rules: set[str] | None = None) -> list[Result]:
    """The result of each example: of all the rules, or of those with these refs."""
    trial = _Trial(ruleset)
    return [trial.result(e) for e in trial.examples if rules is None or e.rule in rules]


def example_warnings(ruleset: Ruleset) -> list[Problem]:
    return [r.problem for r in run_examples(ruleset) if r.problem and r.outcome == "failed"]


class _Trial:
    """Each example is run once, and its end kept for those that go on from it."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.examples = list(examples_of(ruleset))
        self.results: dict[Example, Result] = {}
        self.ends: dict[
            Example | datetime, tuple[_Rehearsal, dict[str, Any]]
        ] = {}  # and beginnings

    def result(self, wanted: Example) -> Result:
        waiting = [wanted]
        while wanted not in self.results:
            example = waiting[-1]
            try:
                example.check()
                earlier = self._earlier(example)
                if earlier in waiting:
                    raise example.node["from"].bad("it goes on from itself", "Break the circle.")
                if earlier and earlier not in self.results:
                    waiting.append(earlier)
                    continue
                self.results[example] = self._run(example, earlier)
            except NomicError as error:
                self.results[example] = _failed(example, error.problems[0])
            waiting.pop()
        return self.results[wanted]

    def _earlier(self, example: Example) -> Example | None:
        node = example.node["from"]
        if not node.given:
            return None
        named = [other for other in self.examples if other.name == node.text()]
        named = [other for other in named if other.rule == example.rule] or named
        if len(named) > 1:
            raise node.bad(f'several examples are named "{node.text()}"', "Rename one.")
        if not named:
            hint = did_you_mean(node.text(), [other.name for other in self.examples])
            raise node.bad(f'no example of a rule in force is named "{node.text()}"', hint)
        return named[0]

    def _run(self, example: Example, earlier: Example | None) -> Result:
        if earlier and (cause := self.results[earlier]).outcome != "passed":
            return Result(example, "skipped", cause.problem)
        referee, saved = self.ends[earlier] if earlier else self._beginning(example)
        referee.restore(saved)
        _Scene(referee, example).play()
        self.ends[example] = referee, _saved(referee)
        return Result(example, "passed")

    def _beginning(self, example: Example) -> tuple[_Rehearsal, dict[str, Any]]:
        steps = [*example.several("given"), example.node["when"]]
        timed = (s["at"].time() for s in steps if isinstance(s.value, dict) and "at" in s)
        start = next(timed, START)
        if start not in self.ends:
            referee = _Rehearsal([Era(1, start, self.ruleset)], _PROPOSALS)
            referee.advance(start)
            _require_no_failure(referee, example.node)
            self.ends[start] = referee, _saved(referee)
        return self.ends[start]


class _Scene:
    def __init__(self, referee: _Rehearsal, example: Example) -> None:
        self.referee, self.example, self.rule = referee, example, example.rule

    def play(self) -> None:
        node = self.example.node
        self.referee.failures.clear()
        for step in self.example.several("given"):
            if not isinstance(step.value, dict):
                self.referee.act_out(step.text(), self.rule, step)
            elif "wait" in step:
                self._wait(step.only("wait")["wait"])
            else:
                self._expect(step, "legal")
        if node["when"].given:
            verdict = self._expect(node["when"], node["verdict"].choice(VERDICTS, "legal"))
            cites = node["cites"].text(self.rule)
            if verdict.kind == "illegal" and verdict.rule != cites:
                message = f"expected rule {cites} to be cited, but {_told(verdict)}"
                raise node["when"].bad(message, 'If that is right, name the rule in "cites".')
        for claim in self.example.several("then"):
            if not self._value(claim.text(), claim):
                raise Refusal(Problem.at(claim, f"{claim.text()} is false", *self._parts(claim)))

    def _value(self, expression: str, place: Node) -> Any:
        try:
            return self.referee.evaluate(expression, self.rule, place)
        except Refusal as refusal:
            raise place.bad(f"{expression}: {refusal.problems[0].message}") from None

    def _wait(self, node: Node) -> None:
        seconds = self._value(node.text(), node)
        if type(seconds) is not int:
            raise node.bad('"wait" should be a whole number of seconds', "As in wait: 2 * DAY.")
        self._pass(seconds, node)

    def _pass(self, seconds: float, node: Node) -> None:
        if not 0 <= seconds <= LONGEST_WAIT.total_seconds() or self.referee.time.year > 9000:
            now = format_time(self.referee.time)
            raise node.bad(f"time can only go on from {now}, by up to {LONGEST_WAIT.days} days")
        self.referee.advance(self.referee.time + timedelta(seconds=seconds))
        _require_no_failure(self.referee, node)

    def _expect(self, node: Node, kind: str) -> Verdict:
        if "at" in node:
            self._pass((node["at"].time() - self.referee.time).total_seconds(), node)
        data = {**self._computed(node), "at": format_time(self.referee.time)}
        entry = make_entry(data, 1, None, None)
        verdict = self.referee.judge(entry, _SuppliedChance(entry.fields))
        if verdict.warnings:
            raise Refusal(verdict.warnings[0])
        if verdict.kind != kind:
            raise node.bad(f"expected {entry.by}'s {entry.do} to be {kind}, but {_told(verdict)}")
        return verdict

    def _computed(self, node: Node) -> Any:
        if isinstance(node.value, dict):
            return {key: self._computed(item) for key, item in node.pairs()}
        if isinstance(node.value, list):
            return [self._computed(item) for item in node.items()]
        if isinstance(node.value, str) and node.value.startswith("="):
            return exported(self._value(node.value[1:], node))
        return node.value

    def _parts(self, claim: Node) -> list[str]:
        """The values on each side of the comparison that failed."""
        test = ast.parse(f"({claim.text()}\n)", mode="eval").body
        while isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            test = next(part for part in test.values if not self._value(ast.unparse(part), claim))
        sides = [test.operand if isinstance(test, ast.UnaryOp) else test]
        if isinstance(test, ast.Compare):
            sides = [test.left, test.comparators[0]]
        texts = [ast.unparse(side) for side in sides if not isinstance(side, ast.Constant)]
        return [f"{text} is {shown(exported(self._value(text, claim)))[:200]}." for text in texts]


def _saved(referee: Referee) -> dict[str, Any]:
    return {**referee.save(), "state": exported(referee.state)}


def _require_no_failure(referee: Referee, node: Node) -> None:
    for failure in referee.failures:
        raise node.bad(f"a hook of rule {failure.rule} failed: {failure.message}")


def _told(verdict: Verdict) -> str:
    rule = f" under rule {verdict.rule}" if verdict.rule and verdict.kind != "legal" else ""
    return f"it is {verdict.kind}{rule}" + (f": {verdict.message}" if verdict.message else "")


def _failed(example: Example, cause: Problem) -> Result:
    problem = replace(
        cause if cause.file else Problem.at(example.node, "", *cause.detail),
        message=f'rule {example.rule}: the example "{example.name}" fails',
        detail=(cause.message, *cause.detail),
        remedy=cause.remedy or "Mend the example or the mechanics.",
    )
    return Result(example, "failed", problem)
