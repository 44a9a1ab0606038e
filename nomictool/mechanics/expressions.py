"""Translating an expression of mechanics into Python that pays its way and cannot get out.

Every name that is not local is respelt with a colon, which no code can type: "book/1:price" is a
rule's own, and ":price" is another rule's. Names with an underscore are the sandbox's helpers.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

from nomictool.mechanics.builtins import GIVEN, MESSAGES
from nomictool.mechanics.limits import SHORT, BadCode
from nomictool.mechanics.source import assigned, local_names
from nomictool.mechanics.syntax import subnodes
from nomictool.rulebook.words import as_renamed

Node = TypeVar("Node", bound=ast.AST)
LOAD, STORE = ast.Load(), ast.Store()

_HELPED: dict[type, str] = {
    ast.Mult: "_times",
    ast.Mod: "_modulo",
    ast.Pow: "_power",
    ast.LShift: "_shift",
}
_MOST_PARTS = 20
_PLAIN_TEXT = ("lower", "upper", "strip", "isdigit", "split")
_SMALL = 1 << 29  # Python compares such numbers fastest
_DEAR = (ast.Call, ast.BinOp, ast.Compare, ast.AugAssign, ast.FormattedValue, ast.Tuple, ast.Dict)


class Surroundings(NamedTuple):
    """All that the translation of some code depends on, besides the code."""

    ref: str
    own: frozenset[str]
    renamed: tuple[tuple[str, str], ...] = ()
    telling: bool = False  # work out what `say` says
    watched: bool = False  # note which rules are consulted


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, LOAD)


def call(helper: str, *args: ast.expr | str | int) -> ast.Call:
    return ast.Call(
        name(helper), [a if isinstance(a, ast.expr) else ast.Constant(a) for a in args], []
    )


@cache
def ready(source: str) -> Any:
    """A statement that cannot fail, and so needs no line: all code shares one tree of it."""
    return ast.parse(source).body[0]


def guard(*tests: ast.expr) -> ast.expr:
    """Every shortcut stands behind one of these, and does just what the helper beside it would."""
    return ast.BoolOp(ast.And(), [*tests]) if len(tests) > 1 else tests[0]


def placed(new: Node, old: Any) -> Node:
    where: Any = new
    where.lineno = old.lineno
    return new


def cost(node: ast.AST) -> int:
    """The steps that running each part of a node once takes."""
    if type(node) is ast.Name or type(node) is ast.Constant:
        return 1
    return sum(map(cost, subnodes(node)), 6 if type(node) in _DEAR else 1)


def is_scalar(node: ast.expr) -> bool:
    """Whether the value is surely no container."""
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Sub | ast.Div | ast.FloorDiv | ast.Mod | ast.Pow)
    return isinstance(node, ast.Constant | ast.Compare | ast.UnaryOp | ast.JoinedStr)


class Expressions:
    def __init__(self, setting: Surroundings) -> None:
        self.setting = setting
        self.locals: frozenset[str] = frozenset()
        # A name for a value that a guard looks at twice. Python allows none in some places.
        self.spare: str | None = "_t"

    @contextmanager
    def scope(self, names: set[str], spare: str | None) -> Iterator[None]:
        before = self.locals, self.spare
        self.locals, self.spare = self.locals | names, self.spare and spare
        yield
        self.locals, self.spare = before

    def given(self, node: ast.expr) -> str | None:
        """The built-in that a node names, unless something hides it."""
        if not isinstance(node, ast.Name) or node.id in self.locals or node.id in self.setting.own:
            return None
        return node.id if node.id in GIVEN else None

    def calls_directly(self, node: ast.Call, builtin: str) -> bool:
        """Only if the values after the first are plain, so that their order cannot matter."""
        if self.given(node.func) != builtin or node.keywords or not node.args:
            return False
        plain = all(isinstance(arg, ast.Name | ast.Constant) for arg in node.args[1:])
        return plain and not isinstance(node.args[0], ast.Starred)

    def expr(self, node: ast.expr) -> ast.expr:
        return placed(self._name(node.id) if type(node) is ast.Name else self._expr(node), node)

    def _expr(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Constant(value):
                return ast.Constant(value)
            case ast.Call():
                return self._call(node)
            case ast.Attribute(holder, key):
                return ast.Subscript(self.expr(holder), ast.Constant(key), LOAD)
            case ast.Subscript(holder, key):
                part = ast.Subscript(self.expr(holder), self.expr(key), LOAD)
                return call("_sized", part) if isinstance(key, ast.Slice) else part
            case ast.Slice(lower, upper, step):
                return call(
                    "_slice", *(self.expr(e) if e else nothing() for e in (lower, upper, step))
                )
            case ast.Compare():
                return self._compare(node)
            case ast.BoolOp(op, parts):
                return ast.BoolOp(op, [*map(self.expr, parts)])
            case ast.UnaryOp(sign, operand):
                return ast.UnaryOp(sign, self.expr(operand))
            case ast.BinOp(left, operator, right):
                return self.arithmetic(self.expr(left), operator, self.expr(right))
            case ast.IfExp(test, body, other):
                return ast.IfExp(self.expr(test), self.expr(body), self.expr(other))
            case ast.Starred(inner):
                return ast.Starred(call("_each", self.expr(inner), 2), LOAD)
            case ast.List(parts):
                return ast.List([*map(self.expr, parts)], LOAD)
            case ast.Tuple(parts):
                return call("_Fixed", ast.Tuple([*map(self.expr, parts)], LOAD))
            case ast.Dict(keys, values):
                return self._mapping(keys, values)
            case ast.JoinedStr(parts):
                return self._joined([*map(self.expr, parts)])
            case ast.FormattedValue(inner, conversion, spec):
                form = self.expr(spec) if spec else "!r" if conversion == ord("r") else ""
                return ast.FormattedValue(self._text(self.expr(inner), form), -1, None)
            case ast.Lambda(args, body):
                parameters = self.parameters(args)
                with self.scope(local_names(node, top=False), "_t"):
                    return call(
                        "_metered", ast.Lambda(parameters, self.expr(body)), cost(body) + 20
                    )
        assert isinstance(node, ast.ListComp | ast.GeneratorExp | ast.DictComp)
        return self._comprehension(node)

    def _name(self, word: str, called: bool = False) -> ast.expr:
        if word in self.locals:
            return name(word)
        if word in self.setting.own:
            return name(f"{self.setting.ref}:{word}")
        if word in GIVEN:
            return name(word)
        if self.setting.watched and not called:  # a function notes its rule itself
            return call("_noted", name(f":{word}"), word)
        return name(f":{word}")

    def _joined(self, parts: list[ast.expr]) -> ast.expr:
        if len(parts) > _MOST_PARTS:  # joined a few at a time, so that none is far too long
            halves = (parts[: len(parts) // 2], parts[len(parts) // 2 :])
            parts = [ast.FormattedValue(self._joined(half), -1, None) for half in halves]
        if not (held := self.twice(ast.JoinedStr(parts))):
            return call("_sized", ast.JoinedStr(parts))
        first, spare = held
        return ast.IfExp(guard(_is_short(first)), name(spare), call("_sized", name(spare)))

    def _text(self, value: ast.expr, form: ast.expr | str) -> ast.expr:
        if form or not self.spare or not (held := self.twice(value)):
            return call("_text", value, form)
        first, spare = held
        return ast.IfExp(guard(has_type(first, "_SHOWN")), name(spare), call("_text", name(spare)))

    def twice(self, value: ast.expr) -> tuple[ast.expr, str] | None:
        """The value as a guard first meets it, and the name under which it is then at hand."""
        if isinstance(value, ast.Name):
            return value, value.id
        return (
            (ast.NamedExpr(ast.Name(self.spare, STORE), value), self.spare) if self.spare else None
        )

    def arithmetic(self, left: ast.expr, op: ast.operator, right: ast.expr) -> ast.expr:
        if helper := _HELPED.get(type(op)):
            return call(helper, left, right)
        result = ast.BinOp(left, op, right)
        if isinstance(op, ast.Add | ast.Sub) and (is_whole(left) or is_whole(right)):
            return result  # cannot grow much within the steps that there are
        if not (held := self.twice(result)):
            return call("_sized", result)
        first, spare = held
        if isinstance(op, ast.Sub | ast.Div | ast.FloorDiv):  # only numbers give a result
            small = guard(ast.Compare(ast.Constant(-_SMALL), [ast.Lt()], [first]), _below(spare))
        else:
            small = guard(has_type(first, "_int"), is_small(spare))
        return ast.IfExp(small, name(spare), call("_sized", name(spare)))

    def _compare(self, node: ast.Compare) -> ast.expr:
        sides, op = [node.left, *node.comparators], node.ops[0]
        if isinstance(op, ast.In | ast.NotIn):
            test = self._contains(*sides)
            return ast.UnaryOp(ast.Not(), test) if isinstance(op, ast.NotIn) else test
        made = [*map(self.expr, sides)]
        if isinstance(op, ast.Is | ast.IsNot):
            if not isinstance(getattr(sides[1], "value", ""), bool | None):
                test = call("_same", *made)
                return ast.UnaryOp(ast.Not(), test) if isinstance(op, ast.IsNot) else test
        else:
            # Comparing costs no more than the lighter side weighs.
            cheap = [
                is_scalar(side) or self.given(getattr(side, "func", side)) == "len"
                for side in sides
            ]
            for place in range(1, len(sides)):
                if not cheap[place - 1] and not cheap[place]:
                    made[place] = self._weighed(made[place])
        return ast.Compare(made[0], node.ops, made[1:])

    def _weighed(self, value: ast.expr) -> ast.expr:
        if not (held := self.twice(value)):
            return call("_weighed", value)
        first, spare = held
        test = guard(has_type(first, "_SCALARS"))
        return ast.IfExp(test, name(spare), call("_weighed", name(spare)))

    def _contains(self, item: ast.expr, whole: ast.expr) -> ast.expr:
        if isinstance(whole, ast.Tuple | ast.List) and all(map(is_scalar, whole.elts)):
            choices = ast.Tuple([*map(self.expr, whole.elts)], LOAD)
            return ast.Compare(self.expr(item), [ast.In()], [choices])
        if isinstance(item, ast.Name | ast.Constant) and (held := self.twice(self.expr(whole))):
            first, spare = held
            quick = ast.Compare(self.expr(item), [ast.In()], [name(spare)])
            metered = call("_contains", self.expr(item), name(spare))
            return ast.IfExp(guard(has_type(first, "_MAPPINGS")), quick, metered)
        return call("_contains", self.expr(item), self.expr(whole))

    def _mapping(self, keys: list[ast.expr | None], values: list[ast.expr]) -> ast.expr:
        made = [
            self.expr(value) if key else call("_spread", self.expr(value))
            for key, value in zip(keys, values, strict=True)
        ]
        given = [ast.Dict([key and self._key(key) for key in keys], made)] if made else []
        return call("_Loose", *given)

    def _key(self, key: ast.expr) -> ast.expr:
        return self.expr(key) if is_text(key) else call("_key", self.expr(key))

    def _call(self, node: ast.Call) -> ast.expr:
        given = self.given(node.func)
        if given in MESSAGES:
            return self._message_call(given, node)
        match node:
            case ast.Call(_, [ast.GeneratorExp() as loop], []) if given in ("any", "all"):
                return call(f"_{given}", self._comprehension(loop, lazy=True))
        args = [*map(self.expr, node.args)]
        if self.calls_directly(node, "perform"):
            return ast.Call(call("_performer", args[0], len(args) - 1), args[1:], [])
        keywords = [
            ast.keyword(k.arg, self.expr(k.value) if k.arg else call("_spread", self.expr(k.value)))
            for k in node.keywords
        ]
        if isinstance(node.func, ast.Name):
            return ast.Call(placed(self._name(node.func.id, True), node.func), args, keywords)
        if not isinstance(node.func, ast.Attribute):
            return ast.Call(self.expr(node.func), args, keywords)
        holder, method = self.expr(node.func.value), node.func.attr
        if method == "get":
            return ast.Call(placed(ast.Attribute(holder, "get", LOAD), node), args, keywords)
        if method in _PLAIN_TEXT and not args and not keywords and (held := self.twice(holder)):
            first, spare = held
            quick = ast.Call(placed(ast.Attribute(name(spare), method, LOAD), node), [], [])
            test = guard(has_type(first, "_str"), _is_short(name(spare)))
            return ast.IfExp(test, quick, call(f".{method}", name(spare)))
        return ast.Call(name(f".{method}"), [holder, *args], keywords)

    def _message_call(self, which: str, node: ast.Call) -> ast.expr:
        form = "require(test, message)" if which == "require" else f"{which}(message)"
        starred = any(isinstance(arg, ast.Starred) for arg in node.args)
        if len(node.args) != form.count(",") + 1 or node.keywords or starred:
            raise BadCode(f"{which} is called wrongly", node.lineno, f"Write it as {form}.")
        with self.scope(set(), "_t" if which == "say" else None):  # the others are seldom needed
            ref, words = self.setting.ref, self._message(node.args[-1])
        if which == "require":
            refuse = call("_refuse", words, ref, node.lineno)
            return ast.IfExp(self.expr(node.args[0]), nothing(), refuse)
        if which == "cannot_judge":
            return call("_cannot_judge", words, ref)
        if not self.setting.telling:
            return nothing()
        if self.setting.watched or ast.Call in map(type, ast.walk(node.args[0])):
            words = call("_traceless", _later(words))
        return call("_say", _later(words))

    def _message(self, node: ast.expr, inside: bool = False) -> ast.expr:
        """Only the rule's own words are renamed, never those that it quotes from a player."""
        renamed = self.setting.renamed
        if not renamed:
            return self.expr(node)
        match node:
            case ast.Constant(str(text)):
                return ast.Constant(as_renamed(text, renamed))
            case ast.JoinedStr(parts):
                return self._joined([self._message(part, True) for part in parts])
            case ast.BinOp(left, ast.Add() as op, right):
                return self.arithmetic(self._message(left, True), op, self._message(right, True))
            case ast.IfExp(test, body, other):
                either = (self._message(body, inside), self._message(other, inside))
                return ast.IfExp(self.expr(test), *either)
        return self.expr(node) if inside else call("_renamed", self.expr(node), self.setting.ref)

    def _comprehension(
        self, node: ast.ListComp | ast.GeneratorExp | ast.DictComp, lazy: bool = False
    ) -> ast.expr:
        steps = cost(node)
        loops: list[ast.comprehension] = []
        with self.scope(set(), None):
            first = self.looped(node.generators[0].target, node.generators[0].iter, steps)
        with self.scope(assigned(loop.target for loop in node.generators), "_u"):
            for loop in node.generators:
                with self.scope(set(), None):
                    over = self.looped(loop.target, loop.iter, steps) if loops else first
                    target = self.target(loop.target)
                loops.append(ast.comprehension(target, over, [*map(self.expr, loop.ifs)], 0))
            if isinstance(node, ast.DictComp):
                made = ast.DictComp(self._key(node.key), self.expr(node.value), loops)
                return call("_Loose", made)
            return (ast.GeneratorExp if lazy else ast.ListComp)(self.expr(node.elt), loops)

    def looped(self, target: ast.expr, over: ast.expr, steps: int) -> ast.expr:
        match target, over:
            case _, ast.Tuple([]) | ast.List([]):
                return ast.Tuple([], LOAD)
            case _, ast.IfExp(test, body, other):
                either = (self.looped(target, part, steps) for part in (body, other))
                return ast.IfExp(self.expr(test), *either)
            case ast.Tuple(), ast.Call(ast.Attribute(holder, "items"), [], []):
                return placed(call("_each_item", self.expr(holder), steps), over)
        return placed(call("_each", self.expr(over), steps), over)

    def target(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name(word):
                return ast.Name(
                    word if word in self.locals else f"{self.setting.ref}:{word}", STORE
                )
            case ast.Tuple(parts) | ast.List(parts):
                return ast.Tuple([*map(self.target, parts)], STORE)
            case ast.Attribute() | ast.Subscript():
                holder, key = self.slot(node)
                return ast.Subscript(call("_Slot", holder), key, STORE)
        remedy = "Unpack it in an assignment of its own."
        raise BadCode("a * cannot stand in this target", node.lineno, remedy)

    def slot(self, node: ast.Attribute | ast.Subscript) -> tuple[ast.expr, ast.expr]:
        key = ast.Constant(node.attr) if isinstance(node, ast.Attribute) else self.expr(node.slice)
        return self.expr(node.value), key

    def parameters(self, args: ast.arguments, actions: bool = False) -> ast.arguments:
        def default(node: ast.expr) -> ast.expr:
            return self.expr(node) if self.locals else call("_constant", self.expr(node))

        named = [] if actions else list(zip(args.kwonlyargs, args.kw_defaults, strict=True))
        if args.vararg:
            raise BadCode(
                "mechanics cannot use *" + args.vararg.arg, args.vararg.lineno, "Pass a list."
            )
        return ast.arguments(
            posonlyargs=[],
            args=[ast.arg(arg.arg) for arg in args.args],
            kwonlyargs=[ast.arg(arg.arg) for arg, _ in named],
            kw_defaults=[value and default(value) for _, value in named],
            defaults=[*map(default, args.defaults)],
        )


def _later(value: ast.expr) -> ast.expr:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), value)


def nothing() -> ast.expr:
    return ast.Constant(None)


def is_whole(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is str


def has_type(value: ast.expr, kind: str) -> ast.expr:
    """`kind` names a type, or in capitals a set of them."""
    return ast.Compare(
        call("_type", value), [ast.In() if kind.isupper() else ast.Is()], [name(kind)]
    )


def is_small(number: str) -> Any:
    return ready(f"{number} < {_SMALL} and {number} > {-_SMALL}").value


def _below(number: str) -> Any:
    return ready(f"{number} < {_SMALL}").value


def _is_short(text: ast.expr) -> ast.expr:
    return ast.Compare(call("_len", text), [ast.Lt()], [ast.Constant(SHORT)])
