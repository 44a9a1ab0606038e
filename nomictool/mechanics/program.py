"""The mechanics of one version, linked into one namespace."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType, FunctionType, TracebackType
from typing import Any, Literal

from nomictool.mechanics import limits
from nomictool.mechanics.builtins import GIVEN
from nomictool.mechanics.expressions import Surroundings
from nomictool.mechanics.fields import Field
from nomictool.mechanics.hooks import Hooks
from nomictool.mechanics.limits import BadCode, Fault, Illegal, Undefined, failing
from nomictool.mechanics.machine import Machine
from nomictool.mechanics.reads import bound_values
from nomictool.mechanics.source import Source, can_wait, outlined_source, read_source
from nomictool.mechanics.translate import TAG, compile_hooks, compile_statement
from nomictool.mechanics.values import frozen
from nomictool.problems import Located, NomicError, Place, Problem, Refusal, did_you_mean
from nomictool.rulebook.model import Effect, Rule

_LOOSE_CODE = "?"  # in a traceback: an effect or an example, which belongs to no rule
# The code of a function that is yet to be compiled. Its one global name is replaced.
_ASLEEP = compile("lambda *args, **named: wake()(*args, **named)", "", "eval").co_consts[0]
_COMPILER_FRAMES = 200
_PYTHON_WORDS = {
    r"'?\b(Loose|mappingproxy|dict)\b'?( object)?": "mapping",
    r"'?\b(Stored|Fixed)\b'?( object)?": "list",
    r"'NoneType'( object)?": "None",
    r"[^\s\"']*:(?=\w+\(\))|\S+<locals>\.|\bWorld\.|\b_(?=\w+\(\))": "",
}

# Whether what `say` says is worked out. With "all", the rules that are consulted are noted too.
Telling = bool | Literal["all"]


class Action:
    def __init__(self, name: str, rule: str, fields: tuple[Field, ...], function: str) -> None:
        self.name, self.rule, self.fields, self.function = name, rule, fields, function
        self.by_name = {declared.name: declared for declared in fields}
        self.takes = frozenset({*self.by_name, "rolls", "picks"})
        # Each field that the function takes, after its name and its parameter.
        self.parameters = [(f.name, f.parameter, f) for f in fields if f.parameter]
        self.shortcut: Callable[..., bool] | None = None  # made when it is first done


class Unit:
    """One rule's mechanics."""

    def __init__(self, ref: str, rule: Rule, remembered: dict[str, Any]) -> None:
        assert rule.mechanics
        self.ref, self.mechanics, self.bound = ref, rule.mechanics, bound_values(rule, remembered)
        self.source = outlined_source(rule.mechanics.code, remembered)
        self.own = frozenset({*self.source.defines, *self.bound})
        self.steps = limits.STEPS  # left for working out its constants

    def place(self, line: int) -> Place:
        return place_in(self.mechanics.origin, line)


def place_in(origin: Located, line: int) -> Place:
    first = origin.line
    return Place(origin.file, line if first is None else first + line - 1)


def together(hooks: list[Callable[..., Any]]) -> Callable[..., Any]:
    def run(*args: Any) -> None:
        for hook in hooks:
            hook(*args)

    return hooks[0] if len(hooks) == 1 else run


NO_HOOKS = together([])


def with_slots(function: Any, given: int, slots: dict[str, Any]) -> Callable[..., Any]:
    """As `partial` gives, but where the slots fit, they are a copy's defaults, which is quicker."""
    if type(function) is FunctionType and slots:
        if wake := function.__globals__.get(f"{function.__qualname__}!"):
            wake()
        code = function.__code__
        names = code.co_varnames[given : code.co_argcount]
        values = dict(zip(names[::-1], (function.__defaults__ or ())[::-1], strict=False)) | slots
        if values.keys() == set(names) and not code.co_kwonlyargcount:
            return FunctionType(code, function.__globals__, None, (*map(values.get, names),))
    return partial(function, **slots) if slots else function


class Program:
    """Nothing here raises for bad mechanics: they are noted, and whatever reaches them fails."""

    def __init__(
        self, units: dict[str, Unit], machine: Machine, given: dict[str, Any], telling: Telling
    ) -> None:
        self.units, self.machine, self.telling = units, machine, telling
        self.stale = frozenset(ref for ref, unit in self.units.items() if unit.mechanics.stale)
        self.noted = frozenset(units) if telling == "all" else self.stale  # when consulted
        self.owners: dict[str, list[str]] = {}
        for unit in self.units.values():
            for name in unit.own:
                self.owners.setdefault(name, []).append(unit.ref)
        self.problems: list[Problem] = []
        self.loose_ends: list[Problem] = []  # those of the problems that are for want of a name
        self.actions: dict[str, Action] = {}
        self.unusable: dict[str, Fault] = {}  # actions
        self.hooks = Hooks()
        self.listeners: dict[str, list[Callable[..., Any]]] = {}  # by event, in order
        self.emitters: dict[str, Callable[..., Any]] = {}  # each runs those of one event
        self.before_action = NO_HOOKS
        self.performers: dict[tuple[int, int], Callable[..., Any]] = {}  # see `World.performer`
        self.names: dict[str, Any] = {**given, **self.hooks.decorators(), "__builtins__": {}}
        self.names["_noted"] = self._noted
        self._failed: dict[str, Fault] = {}  # names
        self._loose: Effect | None = None

    def link(self, checking: bool = False) -> None:
        """Work out the constants, each after those that it uses, and declare hooks and actions.

        Unless `checking`, a function that is sure to compile waits for its first call.
        """
        waiting: dict[str, tuple[Unit, CodeType, list[str]]] = {}
        hooks: list[tuple[Unit, CodeType]] = []
        for unit in self.units.values():
            for name, value in unit.bound.items():
                self._define(unit, name, frozen(value))
            try:
                if unit.source.error:
                    raise unit.source.error
                for name in sorted(unit.bound.keys() & unit.source.defines.keys()):
                    line = unit.source.statements[unit.source.defines[name]].lineno
                    raise BadCode(f'"{name}" is also read from the prose', line, "Rename one.")
                source, setting = unit.source, self._setting(unit)
                compiled: dict[int, tuple[Unit, CodeType, list[str]]] = {}
                declared: list[CodeType] = []
                for place, node in enumerate(source.statements):
                    if checking or not source.compiles or not can_wait(node):
                        compiled[place] = unit, compile_statement(node, setting, unit.ref), []
                    if isinstance(node, ast.FunctionDef):
                        declared += compile_hooks(node, setting)
            except BadCode as error:
                self._broken(unit, error)
                continue
            for name, place in source.defines.items():
                if place in compiled:
                    compiled[place][2].append(name)
                    waiting[f"{unit.ref}:{name}"] = compiled[place]
                else:
                    self._define(unit, name, self._asleep(source.functions[name], setting))
            hooks += [(unit, code) for code in declared]
            self._declare_actions(unit)
        for name in list(waiting):
            self._work_out(name, waiting)
        for unit, code in hooks:
            if fault := self._run_top(unit, code)[0]:
                self._complain(fault)
                self.hooks.lost(unit.mechanics.code, fault)
        self.hooks.close()
        for event, listed in self.hooks.events.items():
            self.listeners[event] = [self._hook(hook.function) for hook in listed]
        for event, fault in self.hooks.unusable.items():
            self.listeners[event] = [failing(fault)]
        self.emitters = {event: together(listed) for event, listed in self.listeners.items()}
        self.before_action = self.emitters.get("action", NO_HOOKS)

    def _asleep(self, node: ast.FunctionDef, setting: Surroundings) -> Callable[..., Any]:
        """A function that takes on its compiled code when it is first called, at no step's cost."""
        key = f"{setting.ref}:{node.name}"
        code = _ASLEEP.replace(co_names=(f"{key}!",))
        function: Any = FunctionType(code, self.names, key)
        function.top_level, function.__qualname__ = True, key

        def wake() -> Any:
            made: dict[str, Any] = {}
            limit = sys.getrecursionlimit()  # how deep the first call lies must not matter
            sys.setrecursionlimit(limit + _COMPILER_FRAMES)
            try:
                exec(compile_statement(node, setting, setting.ref), self.names, made)
            finally:
                sys.setrecursionlimit(limit)
            for part in ("__code__", "__defaults__", "__kwdefaults__"):
                setattr(function, part, getattr(made[key], part))
            return function

        self.names[f"{key}!"] = wake
        return function  # type: ignore[no-any-return]

    def _hook(self, name: str) -> Callable[..., Any]:
        return self.names.get(name) or failing(self._undefined(name))

    def _setting(self, unit: Unit) -> Surroundings:
        watched = unit.ref in self.noted or self._leans(unit.source)
        return Surroundings(unit.ref, unit.own, unit.mechanics.renamed, bool(self.telling), watched)

    def _leans(self, source: Source) -> bool:
        return bool(self.stale) and any(
            ref in self.stale and name not in self.units[ref].source.functions
            for name in source.uses
            for ref in self.owners.get(name, ())
        )

    def _noted(self, value: Any, name: str) -> Any:
        if not callable(value):
            self.names["_consulted"][self.owners[name][0]] = None
        return value

    def _define(self, unit: Unit, name: str, value: Any) -> None:
        self.names[f"{unit.ref}:{name}"] = value
        if len(self.owners[name]) == 1:
            self.names[f":{name}"] = value

    def _work_out(self, wanted: str, waiting: dict[str, tuple[Unit, CodeType, list[str]]]) -> None:
        stack = {wanted: None} if wanted in waiting else {}
        while stack:
            unit, code, names = waiting[next(reversed(stack))]
            fault, lacks = self._run_top(unit, code)
            if lacks in waiting and waiting[lacks][1] is not code and lacks not in stack:
                stack[lacks] = None
                continue
            stack.popitem()
            if fault:
                self._complain(fault)
            for name in names:
                waiting.pop(key := f"{unit.ref}:{name}", None)
                stack.pop(key, None)
                if fault:
                    self._failed[key] = fault
                    continue
                if name in unit.source.functions:
                    self.names[key].top_level = True
                self._define(unit, name, self.names[key])

    def _run_top(self, unit: Unit, code: CodeType) -> tuple[Fault | None, str]:
        """Any fault in a top-level statement, and the name that it lacked."""
        self.machine.steps, mark = unit.steps, len(self.machine.undo)
        try:
            exec(code, self.names)
        except Exception as error:
            lacks = self._full_name(getattr(error, "name", None) or "")
            return self.fault(error), lacks
        finally:
            unit.steps = self.machine.steps
            del self.machine.undo[mark:]
        return None, ""

    def _full_name(self, name: str) -> str:
        owners = self.owners.get(name[1:], []) if name.startswith(":") else []
        return owners[0] + name if len(owners) == 1 else name

    def _declare_actions(self, unit: Unit) -> None:
        for declared in unit.source.actions:
            if other := self.actions.get(declared.name):
                message = f'the action "{declared.name}" is also defined by rule {other.rule}'
                self.unusable[declared.name] = Fault(message, unit.ref, unit.place(declared.line))
                self._complain(self.unusable[declared.name], "Rename or remove one of them.")
            else:
                key = f"{unit.ref}:{declared.function}"
                self.actions[declared.name] = Action(declared.name, unit.ref, declared.fields, key)

    def _broken(self, unit: Unit, error: BadCode) -> None:
        fault = Fault(error.message, unit.ref, unit.place(error.line))
        self._complain(fault, error.remedy)
        code = unit.mechanics.code
        for name in re.findall(r"""@ *action\( *["']([^"'\n]+)""", code):
            self.unusable[name.lower()] = fault
        for name in re.findall(r"^(?:def +)?(\w+) *[(=]", code, re.MULTILINE):
            self._failed[f"{unit.ref}:{name}"] = self._failed[f":{name}"] = fault
        self.hooks.lost(code, fault)

    def _complain(self, fault: Fault, remedy: str = "Correct the mechanics.") -> None:
        message = f"the mechanics of rule {fault.rule} cannot be used: {fault.message}"
        problem = Problem.at(fault.place, message, remedy=remedy)
        if problem not in self.problems:
            self.problems.append(problem)
            if isinstance(fault, Undefined):
                self.loose_ends.append(problem)

    def lost(self, name: str) -> bool:
        """Whether the name seems to be defined in code that cannot be read."""
        return f":{name}" in self._failed

    def function(self, name: str) -> Callable[..., Any]:
        """A top-level function by its name in the namespace."""
        if name not in self.names:
            raise self._undefined(name).with_traceback(None)
        function: Callable[..., Any] = self.names[name]
        return function

    def loose(self, effect: Effect, ref: str) -> Callable[..., Any]:
        """Statements outside the rules as a function. They have the own names of the rule `ref`."""
        source, unit = read_source(effect.code, effect=True), self.units.get(ref)
        own = unit.own if unit else frozenset()
        self._loose = effect
        try:
            if source.error:
                raise source.error
            setting = Surroundings(ref, own | {""}, telling=bool(self.telling))
            exec(compile_statement(source.statements[0], setting, _LOOSE_CODE), self.names)
        except BadCode as error:
            raise Fault(error.message, None, place_in(effect.origin, error.line)) from None
        return self.function(f"{ref}:")

    def fault(self, error: Exception) -> Fault:
        """Whatever stopped the code, with the rule and the line that it had reached."""
        if isinstance(error, NomicError):  # a file that the code asked for cannot be read
            raise error
        fault = self._placed(self._cause(error), error)
        if isinstance(error, MemoryError):  # no verdict may depend on the machine
            remedy = "Check whether these mechanics make the state grow without end."
            raise Refusal(Problem.at(fault.place, fault.message, remedy=remedy)) from None
        return fault

    def fault_at(self, function: str, message: str) -> Fault:
        ref, _, name = function.rpartition(":")
        unit = self.units[ref]
        return Fault(message, ref, unit.place(unit.source.functions[name].lineno))

    def _placed(self, fault: Fault, error: Exception) -> Fault:
        if fault.place.line:
            return fault
        label, line = _reached(error.__traceback__)
        if unit := self.units.get(label):
            return type(fault)(fault.message, fault.rule or label, unit.place(line))
        if label == _LOOSE_CODE and self._loose:
            return type(fault)(fault.message, None, place_in(self._loose.origin, line))
        return fault

    def _cause(self, error: Exception) -> Fault:
        match error:
            case Fault():
                return error
            case Illegal():
                return Fault(error.message)
            case NameError(name=str(name)) if not isinstance(error, UnboundLocalError):
                return self._undefined(name)
            case KeyError(args=[str(key) | int(key)]):
                return Fault(f'a mapping has no key "{str(key)[:80]}"')
            case KeyError():
                return Fault("a mapping has no such key")
            case RecursionError():
                return Fault(limits.TOO_DEEP)
            case OverflowError():
                return Fault(limits.TOO_BIG)
            case MemoryError():
                return Fault("the memory is used up")
        message = str(error)[:300]
        for python, ours in _PYTHON_WORDS.items():
            message = re.sub(python, ours, message)
        return Fault(message)

    def _undefined(self, name: str) -> Fault:
        if cause := self._failed.get(self._full_name(name)):
            return cause
        word = name.rpartition(":")[2]
        owners = self.owners.get(word, [])
        if len(owners) > 1 and name.startswith(":"):
            return Fault(f'"{word}" could be that of rule {owners[0]} or of rule {owners[1]}')
        if name == "state":
            return Fault("a constant cannot depend on the state")
        if name in GIVEN:
            return Fault(f"{name} can only be called")
        if ":" not in name or owners:
            return Fault(f'"{word}" is used before it has a value')
        hint = did_you_mean(word, sorted([*self.owners, *GIVEN]))
        return Undefined(f'no rule in force defines "{word}"{". " if hint else ""}{hint}')


def _reached(trace: TracebackType | None) -> tuple[str, int]:
    """The innermost mechanics in a traceback."""
    label, line = "", 1
    while trace:
        if (file := trace.tb_frame.f_code.co_filename).startswith(TAG):
            label, line = file.removeprefix(TAG), trace.tb_lineno or 1
        trace = trace.tb_next
    return label, line
