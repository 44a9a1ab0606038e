"""Translating the statements of mechanics into Python, and compiling them."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

from nomictool.mechanics import limits
from nomictool.mechanics.expressions import (
    LOAD,
    STORE,
    Expressions,
    Surroundings,
    call,
    cost,
    guard,
    has_type,
    is_small,
    is_text,
    is_whole,
    name,
    placed,
    ready,
)
from nomictool.mechanics.limits import BadCode
from nomictool.mechanics.source import hooks_of, is_action, local_names
from nomictool.mechanics.syntax import subnodes

TAG = "<mechanics>"  # begins the file name of compiled code, and the rule's ref follows
_SHORT_BRANCH = 60  # steps: a shorter branch is paid for whether or not it is taken
_LEAVES = (ast.Name, ast.Constant)
_IN_PLACE: dict[type, str] = {ast.Add: "_add_to", ast.BitOr: "_merge_into"}


@lru_cache(maxsize=16384)
def compile_statement(
    node: ast.FunctionDef | ast.Assign, setting: Surroundings, label: str
) -> CodeType:
    """`label` is what a traceback calls the code."""
    return _compile(_Statements(setting).top(node), label)


def compile_hooks(function: ast.FunctionDef, setting: Surroundings) -> list[CodeType]:
    """Each declares one."""
    declared = (_Statements(setting).hook(function, hook) for hook in hooks_of(function))
    return [_compile(statement, setting.ref) for statement in declared]


def _locate(node: Any, line: int) -> None:
    """Put what was not placed on the line of what holds it."""
    parts = node.__dict__
    if "col_offset" not in parts:  # or else it is shared
        line = parts.setdefault("lineno", line)
        for child in () if type(node) in _LEAVES else subnodes(node):
            _locate(child, line)
        parts["col_offset"] = 0


def _called(function: ast.FunctionDef) -> Iterator[ast.expr]:
    waiting: list[ast.AST] = [*function.body]
    while waiting:
        if isinstance(node := waiting.pop(), ast.Call):
            yield node.func
        waiting += subnodes(node)


def _compile(statement: ast.stmt, label: str) -> CodeType:
    _locate(statement, statement.lineno)
    module = ast.Module([statement], [])
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(module, TAG + label, "exec", dont_inherit=True)
    except SyntaxError as error:
        raise BadCode(error.msg, error.lineno or 1, "Correct the code.") from None
    except (RecursionError, MemoryError):
        raise BadCode("the code is nested too deeply", statement.lineno, "Split it.") from None


def _hold(spare: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(spare, STORE)], value)


def _is_plain(value: ast.expr) -> bool:
    """A constant that is stored as it is."""
    if not isinstance(value, ast.Constant):
        return False
    return value.value in (None, 0, 1) or type(value.value) is str


def _halt_if(test: str) -> ast.stmt:
    return ast.If(ready(test).value, [ast.Expr(call("_halt"))], [])


def _pay(steps: int) -> list[ast.stmt]:
    left = ast.BinOp(ready("_m.steps").value, ast.Sub(), ast.Constant(steps))
    return [ast.Assign(ready("_left = _m.steps = 0").targets, left), _halt_if("_left < 0")]


def _either(*tests: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.Or(), [*tests])


def _write(put: str, new: ast.expr, holder: ast.expr, key: ast.expr) -> ast.stmt:
    """`holder[key] = new`, where each is a local name or a constant."""
    tests: list[ast.expr] = [_either(has_type(holder, "_dict"), has_type(holder, "_Loose"))]
    if not is_text(key):
        tests.append(has_type(key, "_str"))
    if isinstance(new, ast.Name):
        whole = ast.BoolOp(ast.And(), [has_type(new, "_int"), is_small(new.id)])
        tests.append(_either(whole, has_type(new, "_AS_THEY_ARE")))
    old = ast.Call(ast.Attribute(holder, "get", LOAD), [key, name("_ABSENT")], [])
    log = ast.Expr(call("_log", ast.Tuple([holder, key, old], LOAD)))
    quick = ast.Assign([ast.Subscript(holder, key, STORE)], new)
    return ast.If(guard(*tests), [log, quick], [ast.Expr(call(put, new, holder, key))])


class _Statements(Expressions):
    def top(self, node: ast.FunctionDef | ast.Assign) -> ast.stmt:
        if isinstance(node, ast.FunctionDef):
            return placed(self._function(node, top=True), node)
        value = call("_constant", self.expr(node.value))
        return placed(ast.Assign([self.target(node.targets[0])], value), node)

    def hook(self, function: ast.FunctionDef, decorator: ast.Call) -> ast.stmt:
        own = [ast.Constant(self.setting.ref), ast.Constant(function.name)]
        keywords = [ast.keyword(k.arg, self.expr(k.value)) for k in decorator.keywords]
        args = [*own, *map(self.expr, decorator.args)]
        declare = ast.Call(name(f"@{ast.unparse(decorator.func)}"), args, keywords)
        return placed(ast.Expr(declare), decorator)

    def _function(self, node: ast.FunctionDef, top: bool) -> ast.stmt:
        if node.decorator_list and not top:
            message = "only a top-level function can have a decorator"
            raise BadCode(message, node.lineno, "Move it to the top level.")
        parameters = self.parameters(node.args, top and is_action(node))
        with self.scope(local_names(node, top), "_t"):
            body, steps = self._block(node.body)
            called = (f for f in _called(node) if not isinstance(f, ast.Attribute))
            if any(self.given(function) in (None, "perform", "emit") for function in called):
                body = [
                    _halt_if(f"_depth >= {limits.CALL_DEPTH}"),
                    ready("_m.depth = _depth + 1"),
                    *body,
                ]
                body = [
                    ready("_depth = _m.depth"),
                    ast.Try(body, [], [], [ready("_m.depth = _depth")]),
                ]
        if self.setting.watched:
            note = ast.Subscript(name("_consulted"), ast.Constant(self.setting.ref), STORE)
            body.insert(0, ast.Assign([note], ast.Constant(None)))
        title = f"{self.setting.ref}:{node.name}" if top else node.name
        later: Any = {"type_params": []}  # from Python 3.12
        return ast.FunctionDef(title, parameters, [*_pay(steps + 10), *body], [], **later)

    def _block(self, nodes: list[ast.stmt]) -> tuple[list[ast.stmt], int]:
        """The statements, and the steps that are to be paid before they run."""
        made, total = [], 0
        for node in nodes:
            statements, steps = self._statement(node)
            made += [placed(statement, node) for statement in statements]
            total += steps
        return made, total

    def _branch(self, nodes: list[ast.stmt]) -> tuple[list[ast.stmt], int]:
        body, steps = self._block(nodes)
        return (body, steps) if steps < _SHORT_BRANCH else ([*_pay(steps), *body], 0)

    def _statement(self, node: ast.stmt) -> tuple[list[ast.stmt], int]:
        match node:
            case ast.If(test, body, other):
                (body, steps), (other, more) = self._branch(body), self._branch(other)
                return [ast.If(self.expr(test), body, other)], cost(test) + max(steps, more)
            case ast.While(test, body, other):
                (body, steps), (other, more) = self._block(body), self._branch(other)
                body = [*_pay(steps + cost(test) + 5), *body]
                return [ast.While(self.expr(test), body, other)], cost(test) + more
            case ast.For(target, over, body, other):
                (body, steps), (other, more) = self._branch(body), self._branch(other)
                items = self.looped(target, over, steps + cost(target) + 2)
                return [ast.For(self.target(target), items, body, other)], cost(over) + more + 6
            case ast.FunctionDef():
                return [self._function(node, top=False)], cost(node.args) + 10
        return self._simple(node), cost(node)

    def _simple(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Expr(ast.Call() as emit) if self.calls_directly(emit, "emit"):
                event, *args = map(self.expr, emit.args)
                return [ast.Expr(ast.Call(call("_emitter", event), args, []))]
            case ast.Expr(value):
                match made := self.expr(value):
                    case ast.IfExp(test, ast.Constant(), other):  # as a `require` is
                        return [ast.If(ast.UnaryOp(ast.Not(), test), [ast.Expr(other)], [])]
                return [ast.Expr(made)]
            case ast.Return(result):
                return [ast.Return(result and self.expr(result))]
            case ast.Assign(targets, value):
                return self._assign(targets, value)
            case ast.AugAssign(target, op, value):
                return self._augment(target, op, value)
            case ast.Delete(targets):
                return [statement for target in targets for statement in self._delete(target)]
        assert isinstance(node, ast.Pass | ast.Break | ast.Continue)
        return [type(node)()]

    def _assign(self, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        match targets:
            case [ast.Attribute() | ast.Subscript() as slot]:
                new, (holder, key) = self.expr(value), self.slot(slot)
                if isinstance(value, ast.Dict | ast.List):
                    return [ast.Expr(call("_put", new, holder, key))]
                held, parts = self._at_hand(_new=new, _holder=holder, _part=key)
                return [*held, _write("_put", *parts)]
            case [ast.Tuple(parts) | ast.List(parts)] if ast.Starred in map(type, parts):
                made = [
                    ast.Starred(self.target(part.value), STORE)
                    if isinstance(part, ast.Starred)
                    else self.target(part)
                    for part in parts
                ]
                return [ast.Assign([ast.Tuple(made, STORE)], call("_each", self.expr(value), 2))]
            case [ast.Tuple() as names] if isinstance(value, ast.Tuple):  # no one sees the tuple
                several = ast.Tuple([*map(self.expr, value.elts)], LOAD)
                return [ast.Assign([self.target(names)], several)]
        return [ast.Assign([*map(self.target, targets)], self.expr(value))]

    def _at_hand(self, **values: ast.expr) -> tuple[list[ast.stmt], list[ast.expr]]:
        """What works the values out in order, and then stands for each, to be read again."""
        held, parts = [], []
        for spare, value in values.items():
            local = isinstance(value, ast.Name) and value.id in self.locals
            if not (local or _is_plain(value)):
                held.append(_hold(spare, value))
                value = name(spare)
            parts.append(value)
        return held, parts

    def _augment(
        self, target: ast.Name | ast.Attribute | ast.Subscript, op: ast.operator, value: ast.expr
    ) -> list[ast.stmt]:
        more = self.expr(value)
        if isinstance(target, ast.Name):
            before = [_hold("_old", self.expr(target))]
        else:
            holder, key = self.slot(target)
            if isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice):
                raise BadCode("a slice cannot be changed in place", target.lineno, "Assign to it.")
            before, (holder, key) = self._at_hand(_holder=holder, _part=key)
            before.append(_hold("_old", ast.Subscript(holder, key, LOAD)))
        put = "_put"
        if is_whole(more) or type(op) not in _IN_PLACE:
            new = self.arithmetic(name("_old"), op, more)
        else:
            before.append(_hold("_more", more))
            in_place = call(_IN_PLACE[type(op)], name("_old"), name("_more"))
            number = self.arithmetic(name("_old"), op, name("_more"))
            whole = guard(has_type(name("_old"), "_int"))
            new, put = ast.IfExp(whole, number, in_place), "_put_again"
        if isinstance(target, ast.Name):
            return [*before, ast.Assign([self.target(target)], new)]
        return [*before, _hold("_new", new), _write(put, name("_new"), holder, key)]

    def _delete(self, target: ast.expr) -> list[ast.stmt]:
        match target:
            case ast.Attribute() | ast.Subscript():
                return [ast.Expr(call("_delete", *self.slot(target)))]
            case ast.Tuple(parts) | ast.List(parts) if parts:
                return [statement for part in parts for statement in self._delete(part)]
            case ast.Name(word):
                return [ast.Delete([ast.Name(word, ast.Del())])]
        return [ast.Pass()]
