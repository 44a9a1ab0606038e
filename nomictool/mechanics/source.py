"""What a rule's code defines and uses, and whose code runs, found without running any."""

from __future__ import annotations

import ast
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from nomictool.mechanics.fields import Field, read_fields
from nomictool.mechanics.limits import BadCode
from nomictool.mechanics.syntax import parse, subnodes
from nomictool.rulebook.model import Rule, Ruleset

# No "/", so that no action can take the name of an override.
_ACTION_NAME = re.compile(r"\w[\w -]{0,60}")
_DECORATORS = (
    'The decorators are @action("name"), @on("event"), @at(time), @every(period, start=) '
    'and @choices("field").'
)
_LONG = 500  # characters of code that are worth an outline
_FIRST_READ: dict[str, Outline] = {}  # by fingerprint: so each is read once, whole or in outline

Outline = tuple[tuple[str, int, int], ...]  # functions, each with its first and last line


class Declared(NamedTuple):
    """An action as a rule's code declares it."""

    name: str
    function: str
    fields: tuple[Field, ...]
    line: int


@dataclass(eq=False)
class Source:
    """Shared between every version that has this code, and never changed once read."""

    statements: list[ast.FunctionDef | ast.Assign] = field(default_factory=list)
    defines: dict[str, int] = field(default_factory=dict)  # name, place among the statements
    functions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    actions: list[Declared] = field(default_factory=list)
    error: BadCode | None = None
    compiles: bool = False  # surely, so that a function can wait to be compiled until it is called

    @cached_property
    def uses(self) -> dict[str, int]:
        """Each name that it does not define, and the first line that has it."""
        uses: dict[str, int] = {}
        for statement in self.statements:
            for name in _free_names(statement, frozenset(self.defines), top=True):
                uses.setdefault(name.id, name.lineno)
        return uses


class _Unparsed(ast.FunctionDef):
    """A function that is parsed, and checked, when one of its parts is first asked for."""

    def __init__(self, name: str, line: int, code: str) -> None:
        self.name, self.lineno, self.decorator_list, self.code = name, line, [], code

    def __getattr__(self, part: str) -> Any:
        if part not in ("args", "body"):
            raise AttributeError(part)
        vars(self).update(vars(parse("\n" * (self.lineno - 1) + self.code)[0].body[0]))
        return vars(self)[part]


def outlined_source(code: str, outlines: dict[str, Any]) -> Source:
    """Long code that was found sound leaves an outline, and then is parsed only as it is needed."""
    if len(code) < _LONG or "\r" in code or "\\\n" in code:  # its lines may be cut otherwise
        return read_source(code)
    key = hashlib.sha256(code.encode(errors="replace")).hexdigest()
    if outline := _FIRST_READ.setdefault(key, tuple(map(tuple, outlines.get(key, ())))):
        outlines[key] = outline
        return read_source(code, outline=outline)
    if (source := read_source(code)).compiles and key not in outlines:
        waiting = (f for f in source.functions.values() if can_wait(f) and not f.decorator_list)
        outlines[key] = [(f.name, f.lineno, f.end_lineno) for f in waiting]
    return source


def can_wait(node: ast.FunctionDef | ast.Assign) -> bool:
    """Whether a statement is a function that runs nothing until it is called."""
    if type(node) is not ast.FunctionDef:
        return type(node) is _Unparsed
    defaults = filter(None, (*node.args.defaults, *node.args.kw_defaults))
    return all(isinstance(default, ast.Constant) for default in defaults)


@lru_cache(maxsize=4096)
def read_source(code: str, effect: bool = False, outline: Outline = ()) -> Source:
    """The statements of an effect become the body of one function, with the empty name."""
    source, lines, unparsed = Source(), code.split("\n"), []
    for name, first, last in outline:
        unparsed.append(_Unparsed(name, first, "\n".join(lines[first - 1 : last])))
        lines[first - 1 : last] = [""] * (last - first + 1)
    try:
        tree, source.compiles = parse("\n".join(lines))
        body = sorted([*tree.body, *unparsed], key=lambda statement: statement.lineno)
        if effect:
            (wrapper,) = ast.parse("def effect(): pass").body
            assert isinstance(wrapper, ast.FunctionDef)
            wrapper.name, wrapper.body = "", body or wrapper.body
            body = [wrapper]
        for statement in body:
            _declare(source, statement)
    except BadCode as error:
        return Source(error=error)
    return source


def _declare(source: Source, statement: ast.stmt) -> None:
    match statement:
        case ast.Expr(ast.Constant()) | ast.Pass():
            return
        case ast.FunctionDef(name):
            names = [name]
            source.functions[name] = statement
            source.actions += _actions(statement)
        case ast.Assign([ast.Name(name)]):
            names = [name]
        case ast.Assign([ast.Tuple(parts)]) if all(isinstance(part, ast.Name) for part in parts):
            names = sorted(assigned([statement]))
        case _:
            remedy = 'Put this in a function, such as one marked @on("start").'
            message = "the top level holds only functions and constants"
            raise BadCode(message, statement.lineno, remedy)
    for name in names:
        if name in source.defines or name == "state":
            raise BadCode(f'"{name}" is already defined', statement.lineno, "Choose another name.")
        source.defines[name] = len(source.statements)
    source.statements.append(statement)


def _actions(function: ast.FunctionDef) -> Iterator[Declared]:
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(ast.Name("action"), [ast.Constant(str(name))], []):
                if not _ACTION_NAME.fullmatch(name):
                    remedy = "Use letters, digits and dashes."
                    raise BadCode(f'"{name}" cannot name an action', decorator.lineno, remedy)
                fields = read_fields(function)
                yield Declared(name.lower(), function.name, fields, decorator.lineno)
            case ast.Call(ast.Name("on" | "at" | "every" | "choices")):
                pass
            case _:
                raise BadCode("this is not a decorator of mechanics", decorator.lineno, _DECORATORS)


def is_action(function: ast.FunctionDef | ast.Lambda) -> bool:
    return any(d.func.id == "action" for d in getattr(function, "decorator_list", ()))


def hooks_of(function: ast.FunctionDef) -> list[ast.Call]:
    calls = [call for call in function.decorator_list if isinstance(call, ast.Call)]
    return [call for call in calls if getattr(call.func, "id", "") != "action"]


def local_names(function: ast.FunctionDef | ast.Lambda, top: bool) -> set[str]:
    args = function.args
    declared_only = top and is_action(function)
    parameters = [*args.args, args.vararg, *([] if declared_only else args.kwonlyargs)]
    body = function.body if isinstance(function.body, list) else []
    return {arg.arg for arg in parameters if arg} | assigned(body)


def assigned(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these statements or targets bind in their own scope."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                names.add(node.id)
        elif isinstance(node, ast.stmt | ast.Tuple | ast.List | ast.Starred):
            names |= assigned(subnodes(node))
    return names


def _free_names(node: ast.AST, bound: frozenset[str], top: bool = False) -> Iterator[ast.Name]:
    parts: Iterable[ast.AST | None] = subnodes(node)
    if isinstance(node, ast.Name):
        if node.id not in bound:
            yield node
        return
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        hooks = hooks_of(node) if isinstance(node, ast.FunctionDef) else []
        outer = [part for hook in hooks for part in (*hook.args, *hook.keywords)]
        for part in filter(None, (*outer, *node.args.defaults, *node.args.kw_defaults)):
            yield from _free_names(part, bound)
        bound |= local_names(node, top)
        parts = node.body if isinstance(node.body, list) else [node.body]
    elif isinstance(node, ast.ListComp | ast.DictComp | ast.GeneratorExp):
        yield from _free_names(node.generators[0].iter, bound)
        bound |= assigned(loop.target for loop in node.generators)
    for inner in filter(None, parts):
        yield from _free_names(inner, bound)


def enforced(ruleset: Ruleset, read: Callable[[str], Source] = read_source) -> dict[str, Rule]:
    """The rules whose mechanics run, by ref."""
    rules = {ref: rule for ref, rule in ruleset.rules() if rule.mechanics}
    unprinted = tuple(f"{book.id}/" for book in ruleset.books if not book.printed)
    if not unprinted or all(ref.startswith(unprinted) for ref in rules):
        return rules
    sources = {ref: read(r.mechanics.code) for ref, r in rules.items() if r.mechanics}
    claims = {
        ref: {*source.defines, *(f"@{action.name}" for action in source.actions)}
        for ref, source in sources.items()
    }
    gone = {name for ref in rules if not ref.startswith(unprinted) for name in claims[ref]}
    for ref in [ref for ref in rules if ref.startswith(unprinted)]:  # each builds on earlier ones
        if gone & {*claims[ref], *sources[ref].uses}:
            gone |= claims[ref]
            del rules[ref]
    return rules
