"""Which Python is mechanics. Anything that is not listed here is refused."""

from __future__ import annotations

import ast
import warnings
from functools import cache
from typing import Any

from nomictool.mechanics import limits
from nomictool.mechanics.builtins import MESSAGES
from nomictool.mechanics.limits import BadCode
from nomictool.mechanics.methods import METHODS
from nomictool.problems import did_you_mean

_ALLOWED = frozenset(
    {
        *(ast.Module, ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.Return),
        *(ast.If, ast.For, ast.While, ast.Break, ast.Continue, ast.Pass, ast.Delete, ast.Expr),
        *(ast.Assign, ast.AugAssign, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.IfExp, ast.Compare),
        *(ast.Dict, ast.List, ast.Tuple, ast.ListComp, ast.DictComp, ast.GeneratorExp),
        *(ast.comprehension, ast.Call, ast.keyword, ast.JoinedStr, ast.FormattedValue),
        *(ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.Starred, ast.Name),
    }
)
# The fields of those nodes that hold no code.
_NO_PARTS = (
    "ctx",
    "op",
    "ops",
    "id",
    "attr",
    "arg",
    "name",
    "conversion",
    "is_async",
    "type_comment",
)
_DOUBTED = frozenset(
    {ast.Call, ast.arguments, ast.Starred, ast.AugAssign, ast.FunctionDef, ast.Break, ast.Continue}
)
_UNCHAINED = frozenset({ast.In, ast.NotIn, ast.Is, ast.IsNot})
_REFUSED: dict[type, tuple[str, str]] = {
    ast.Import: ("import", "Functions of other rules need no import."),
    ast.ImportFrom: ("import", "Functions of other rules need no import."),
    ast.Set: ("a set", "Use a list."),
    ast.SetComp: ("a set", "Use a list, or the keys of a mapping."),
    ast.ClassDef: ("class", "Use a mapping."),
    ast.Raise: ("raise", "Use require() or cannot_judge()."),
    ast.Assert: ("assert", "Use require()."),
    ast.Global: ("global", "Keep what changes in state."),
    ast.Nonlocal: ("nonlocal", "Keep what changes in a mapping."),
    ast.NamedExpr: (":=", "Assign on a line of its own."),
    ast.AnnAssign: ("a type on a variable", "Only the fields of an action have types."),
}
_SHALLOW = 20  # Python refuses blocks that are nested deeper
_SEE = "docs/mechanics.md lists what the language has."


def parse(code: str) -> tuple[ast.Module, bool]:
    """The tree of code that keeps to the language, and whether it surely compiles. Or BadCode."""
    if len(code) > limits.CODE_LENGTH:
        message = f"the code is longer than {limits.CODE_LENGTH:,} characters"
        raise BadCode(message, 1, "Divide it between rules.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except SyntaxError as error:
        raise BadCode(error.msg, error.lineno or 1, "Correct the code.") from None
    except (ValueError, RecursionError, MemoryError):
        message = "the code is nested too deeply, or holds a character that is not text"
        raise BadCode(message, 1, "Simplify it.") from None
    return tree, _check(tree, 1, 0, False)


def subnodes(node: ast.AST) -> list[ast.AST]:
    """The parts of a node, without its operators and contexts."""
    found: list[Any] = []
    kind: type = type(node)
    for name in _parts(kind):
        if type(value := getattr(node, name, None)) is list:
            found += filter(None, value)
        elif value:
            found.append(value)
    return found


@cache
def _parts(kind: type[ast.AST]) -> list[str]:
    return [] if kind is ast.Constant else [name for name in kind._fields if name not in _NO_PARTS]


def _check(node: ast.AST, line: int, depth: int, looping: bool) -> bool:
    """False if the node holds something that only compiling it can pass or refuse."""
    kind: type = type(node)
    line = getattr(node, "lineno", line)
    if depth > limits.CODE_DEPTH:
        raise BadCode(f"the code is nested more than {limits.CODE_DEPTH} deep", line, "Split it.")
    if kind not in _ALLOWED:
        what, remedy = _REFUSED.get(kind, (kind.__name__.lower(), _SEE))
        raise BadCode(f"mechanics cannot use {what}", line, remedy)
    if refusal := _refusal(node):
        raise BadCode(refusal[0], line, refusal[1])
    if kind is ast.Constant:
        return depth < _SHALLOW
    sure = depth < _SHALLOW and not (kind in _DOUBTED and _doubtful(node, depth, looping))
    looping = looping and kind is not ast.FunctionDef
    repeated = node.__dict__["body"] if kind is ast.For or kind is ast.While else ()
    for child in subnodes(node):
        if type(child) is ast.Name and child.id[0] != "_" and depth + 1 < _SHALLOW:
            continue
        sure &= _check(child, line, depth + 1, looping or child in repeated)
        if type(child) is ast.Starred and kind not in (ast.Call, ast.List, ast.Tuple):
            sure = False
    return sure


def _doubtful(node: ast.AST, depth: int, looping: bool) -> bool:
    match node:
        case ast.Call(ast.Name(name), args, keywords) if name in MESSAGES:
            usual = len(args) == (2 if name == "require" else 1)
            return not usual or bool(keywords) or ast.Starred in map(type, args)
        case ast.Call(_, _, keywords):
            return len({keyword.arg for keyword in keywords}) < len(keywords)
        case ast.arguments(_, named, starred, more):
            return bool(starred) or len({arg.arg for arg in named + more}) < len(named + more)
        case ast.Starred(ctx=ast.Store()) | ast.AugAssign(ast.Subscript(_, ast.Slice())):
            return True
        case ast.FunctionDef():
            return depth > 1 and bool(node.decorator_list)
    return isinstance(node, ast.Break | ast.Continue) and not looping


def _refusal(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.Constant(str(text)):
            if not text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in text):
                return "a text holds half of a character", "Type the character itself."
            return (limits.TOO_WORDY, "Shorten it.") if len(text) > limits.TEXT_LENGTH else None
        case ast.Constant(int(number) | float(number)):
            return (limits.TOO_BIG, "Use a smaller one.") if number > limits.NUMBER_SIZE else None
        case ast.Constant(value) if value is not None:
            return f"mechanics cannot use {type(value).__name__} values", _SEE
        case ast.Attribute(_, name) | ast.arg(name) | ast.Name(name) | ast.keyword(str(name)):
            return _private(name)
        case ast.Call(ast.Attribute(_, name)) if name not in METHODS and name != "get":
            return f'there is no method "{name}"', did_you_mean(name, METHODS) or _SEE
        case ast.FunctionDef(name):
            return _private(name)
        case ast.arguments() if node.kwarg or node.posonlyargs:
            return "mechanics cannot use ** or / among parameters", "Name each parameter."
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult()):
            return "mechanics cannot use @ as an operator", _SEE
        case ast.Compare(ops=[_, _, *_] as ops) if _UNCHAINED & set(map(type, ops)):
            return '"in" and "is" cannot be chained', 'Join the comparisons with "and".'
        case ast.comprehension(is_async=1):
            return "mechanics cannot use async", _SEE
    return None


def _private(name: str) -> tuple[str, str] | None:
    if name.startswith("_") and name != "_":
        return f'the name "{name}" begins with an underscore', "Choose another name."
    return None
