"""A game as its mechanics see it: the state, the version in force and the action at hand."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache, partial
from operator import is_
from types import MethodType
from typing import Any, NamedTuple, Protocol

from nomictool.mechanics import limits
from nomictool.mechanics.builtins import BUILTINS, NATIVE, WORLD
from nomictool.mechanics.catalogue import Catalogue, Remembered
from nomictool.mechanics.fields import Field, convert, empty, plain_call
from nomictool.mechanics.limits import CannotJudge, Fault, Illegal
from nomictool.mechanics.machine import ABSENT, AS_THEY_ARE, Machine
from nomictool.mechanics.methods import METHODS
from nomictool.mechanics.operators import OPERATORS, metered, text
from nomictool.mechanics.program import NO_HOOKS, Action, Program, Telling, Unit, with_slots
from nomictool.mechanics.source import enforced, outlined_source
from nomictool.mechanics.values import MAPPINGS, SCALARS, Fixed, Loose, exported, wrong
from nomictool.rulebook.model import Rule, Ruleset
from nomictool.rulebook.words import as_renamed

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_METER = ("halt", "sized", "weighed", "each", "each_item", "put", "delete", "key")
_OWN = ("refuse", "cannot_judge", "say", "traceless", "renamed", "performer", "emitter")
_PYTHON = (type, int, str, dict, slice, len, any, all)


class Chance(Protocol):
    """Where an action's rolls and picks come from. Each method may raise Illegal."""

    def roll(self, sides: int) -> int: ...

    def pick(self, options: Mapping[Any, int]) -> Any:
        """One of the keys. Those with a count of 0 or less are not to be had."""

    def finish(self) -> None:
        """The action is over, and should have left none unused."""


class Holding(NamedTuple):
    """Something that a player has, and that a rule would not allow."""

    name: str
    rule: str | None
    message: str


class Offer(NamedTuple):
    """A choice whose options only the action itself knows, such as the cards just drawn."""

    name: str
    among: list[Any]
    count: int  # type: ignore[assignment]
    several: bool  # the field is a list


class World:
    def __init__(self, proposal: Callable[[str, bool], Any] = lambda *_: None) -> None:
        self.machine = Machine()
        self.state: dict[str, Any] = self.machine.copy({}, 0)
        self.remembered: Remembered = {}  # may be filled from an earlier run
        self._catalogue = Catalogue(Ruleset(), self.machine, self.remembered)
        self._respell = self._catalogue.respell
        self.time: datetime | None = None  # None while constants are worked out
        self.action: Action | None = None
        self.fields: Mapping[str, Any] = {}
        self.actor = ""
        self.chance: Chance | None = None  # made when first needed
        self.recorded: Callable[[Mapping[str, Any]], Chance] | None = None  # from the fields
        self.waived: list[Illegal] | None = None  # a list, if failed requirements are passed
        self.consulted: dict[str, None] = {}
        self.asked: dict[str, None] = {}  # the fields that `field()` was asked for
        # For finding moves: gives a value for a field that is left out, and hears of each offer.
        self.asking: Callable[[Field, bool, Offer | None], Any] | None = None
        self.offered: Callable[[Offer], None] | None = None
        self.said: list[str] = []
        self.holdings: list[Holding] = []
        self.say_steps = limits.SAY_STEPS
        self._saying = self._provisional = False
        self._export: Callable[[], Any] | None = None  # promised, and not yet made
        self._proposal = proposal
        self._rules: dict[str, Rule] = {}
        self._given = self._helpers()
        self.program = Program({}, self.machine, self._given, telling=False)

    def _helpers(self) -> dict[str, Any]:
        m = self.machine
        return {
            **NATIVE,
            **{name: MethodType(function, m) for name, function in BUILTINS.items()},
            **{f".{name}": MethodType(function, m) for name, function in METHODS.items()},
            **{f"_{name}": MethodType(function, m) for name, function in OPERATORS.items()},
            **{f"_{name}": getattr(m, name) for name in _METER},
            **{f"_{function.__name__}": function for function in _PYTHON},
            **{name: getattr(self, name) for name in WORLD},
            **{f"_{name}": getattr(self, name) for name in _OWN},
            **{"_m": m, "_log": m.undo.append, "_ABSENT": ABSENT, "_consulted": self.consulted},
            **{"_Fixed": Fixed, "_Loose": Loose, "_SCALARS": SCALARS, "_MAPPINGS": MAPPINGS},
            "_AS_THEY_ARE": AS_THEY_ARE,
            "_SHOWN": frozenset({str, int}),  # as Python shows them
        }

    def load(
        self,
        ruleset: Ruleset,
        telling: Telling = False,
        checking: bool = False,
        last: Collection[str] = (),
    ) -> bool:
        """Put a ruleset in force. False if its mechanics are those that already were."""
        of_rules = self.remembered.setdefault("rules", {})
        rules = enforced(ruleset, partial(outlined_source, outlines=of_rules))
        if last:  # of two rules that clash, the later is at fault
            rules = dict(sorted(rules.items(), key=lambda item: item[0] in last))
        same = list(rules) == list(self._rules) and all(
            map(is_, rules.values(), self._rules.values())
        )
        if not (same and self._catalogue.is_of(ruleset)):
            self._catalogue = Catalogue(ruleset, self.machine, self.remembered)
        elif telling == self.program.telling:
            return False
        time, self.time, self._rules = self.time, None, rules
        read = self._catalogue
        self._respell = read.respell
        given = self._given | {"catalogue": read.of_kind, "parse": read.parse, "lines": read.lines}
        units = {ref: Unit(ref, rule, of_rules) for ref, rule in rules.items()}
        self.program = Program(units, self.machine, given, telling)
        self.program.link(checking)
        self.program.names["state"], self.time = self.state, time
        return True

    def replace_state(self, state: Mapping[str, Any]) -> None:
        self._settle()
        self.machine.steps = limits.NUMBER_SIZE
        self.state = self.program.names["state"] = self.machine.copy(dict(state), 0)

    def export(self) -> Callable[[], Any]:
        """Gives the present state as plain data, copied when asked for or about to change."""
        self._export = self._export or cache(partial(exported, self.state))
        return self._export

    def _settle(self) -> None:
        if self._export:
            self._export()
            self._export = None

    @contextmanager
    def provisional(self) -> Iterator[None]:
        """Whatever is written or put in force within is taken back on leaving."""
        m = self.machine
        before, mark, begun = vars(self).copy(), len(m.undo), m.begun
        self._provisional, m.begun = True, mark
        try:
            yield
        finally:
            self._settle()
            m.roll_back(mark)
            vars(self).update(before)
            self.program.names["state"], m.begun = self.state, begun

    def begin(self, time: datetime) -> None:
        """Start an action, a hook or an effect, keeping what the last one wrote."""
        self.time = time
        self.action = self.waived = self.asking = None
        m = self.machine
        m.steps = limits.STEPS
        if self._provisional:
            m.begun = len(m.undo)
        else:
            m.undo.clear()
        if self._export:
            self._settle()
        if self.consulted:
            self.consulted.clear()
        if self.program.telling:
            self.said, self.say_steps = [], limits.SAY_STEPS

    def act(
        self, action: Action, actor: str, fields: Mapping[str, Any], chance: Chance | None
    ) -> None:
        self.action, self.actor = action, actor
        self.fields, self.chance = fields, chance
        self.program.before_action(actor, action.name)
        if (shortcut := action.shortcut) is None:
            function = self.program.names.get(action.function)
            shortcut = plain_call(function, action.fields, self._catalogue.spellings)
            action.shortcut = shortcut
        if not shortcut(actor, fields):
            given = self._arguments(action, fields)
            self.program.function(action.function)(actor, **given)
        if self.chance or "rolls" in fields or "picks" in fields:
            (self.chance or self._chance("roll")).finish()

    def _arguments(self, action: Action, fields: Mapping[str, Any]) -> dict[str, Any]:
        given = {}
        for name, parameter, declared in action.parameters:
            if (value := fields.get(name)) is not None:
                given[parameter] = convert(name, value, declared.type, self._respell)
            elif declared.required:
                raise Illegal(f'{action.name} needs the field "{name}"')
            elif declared.type.item:
                given[parameter] = empty(declared.type)
        return given

    # What mechanics call

    def roll(self, sides: Any, /) -> int:
        if type(sides) is not int or sides < 1:
            raise Fault("roll() needs a positive whole number of sides")
        return self._chance("roll").roll(sides)

    def pick(self, options: Any, /) -> Any:
        if type(options) in MAPPINGS:
            self.machine.charge(10 + 2 * len(options))
        else:
            listed, options = self.machine.each(options, 6), {}
            for option in listed:
                count = options.get(option, 0) + 1
                options[option if type(option) is str else self.machine.key(option)] = count
        return self._chance("pick").pick(options)

    def _chance(self, name: str) -> Chance:
        if self.action is None or self.recorded is None or self._saying:
            raise Fault(f"only an action can {name}, as only its entry can record the result")
        if self.chance is None:
            self.chance = self.recorded(self.fields)
        return self.chance

    def field(self, name: Any, default: Any = ABSENT, /, among: Any = None, count: Any = 1) -> Any:
        if self.action is None:
            raise Fault("only an action has fields")
        if (declared := self.action.by_name.get(name)) is None:
            raise Fault(f'the action {self.action.name} declares no field "{self._text(name)}"')
        value = self.fields.get(name)
        if not self._saying:
            self.asked[name] = None
            offer = None if among is None else self._offer(declared, among, count)
            if value is None and self.asking:
                value = self.asking(declared, default is not ABSENT, offer)
        if value is not None:
            if declared.type.item:
                self.machine.charge(4 * self.machine.weight(value))
            return convert(name, value, declared.type, self._respell)
        if default is not ABSENT:
            return default
        if declared.type.item:
            return empty(declared.type)
        raise Illegal(f'{self.action.name} needs the field "{name}" here')

    def _offer(self, declared: Field, among: Any, count: Any) -> Offer:
        options = self.machine.each(among)
        if type(count) is not int or count < 0 or not SCALARS.issuperset(map(type, options)):
            raise Fault("field() needs single values to choose among, and a count of them")
        offer = Offer(declared.name, options, count, bool(declared.type.item))
        if self.offered:
            self.offered(offer)
        return offer

    def converted(self, declared: Field, value: Any) -> Any:
        return convert(declared.name, value, declared.type, self._respell)

    def now(self) -> int:
        if self.time is None:
            raise Fault("a constant cannot depend on the time")
        return int(self.time.timestamp())

    def proposal(self, name: Any, /, changes: Any = False) -> Any:
        self.now()
        self.machine.charge(100_000 if changes else 100)
        return self._proposal(self._text(name), bool(changes))

    def emit(self, event: Any, /, *args: Any) -> None:
        metered(self.machine, self.emitter(event), 0)(*args)

    def emitter(self, event: Any) -> Callable[..., Any]:
        if self.time is None:
            raise Fault("a constant cannot emit an event")
        return self.program.emitters.get(event, NO_HOOKS)

    def perform(self, phrase: Any, /, *args: Any) -> Any:
        return metered(self.machine, self.performer(phrase, len(args)), 0)(*args)

    def performer(self, phrase: Any, given: int) -> Callable[..., Any]:
        """What performs a phrase when it is called with so many values."""
        return self.program.performers.get((id(phrase), given)) or self._performer(phrase, given)

    def _performer(self, phrase: Any, given: int) -> Callable[..., Any]:
        if type(phrase) is int:  # where a phrase could have stood for the number
            return lambda *_: phrase
        program, (rule, name, slots) = self.program, self._catalogue.meaning(phrase)
        function = program.names.get(f"{rule}:{name}") or program.function(f":{name}")
        if not callable(function):
            raise wrong(f'the phrase "{name}"', "a function of that name", function)
        if rule in program.noted:
            self.consulted[rule] = None
        elif id(phrase) in self._catalogue.held:
            function = program.performers[id(phrase), given] = with_slots(function, given, slots)
            return function
        return partial(function, **slots)

    def holding(self, name: Any, function: Any, /, *args: Any) -> None:
        if not callable(function):
            raise wrong("holding()", "a function", function)
        mark = len(self.machine.undo)
        try:
            metered(self.machine, function, 40)(*args)
        except Illegal as refusal:
            self.machine.roll_back(mark)
            self.holdings.append(Holding(self._text(name), refusal.rule, refusal.message))

    def refuse(self, message: Any, rule: str, line: int) -> None:
        refusal = Illegal(self._text(message) or "the rule does not allow this", rule, line)
        if self.waived is None:
            raise refusal
        self.machine.charge(1000)
        self.waived.append(refusal)

    def cannot_judge(self, message: Any, rule: str) -> None:
        raise CannotJudge(self._text(message), rule)

    def say(self, message: Callable[[], Any]) -> None:
        """Whether a line is shown must not matter, so it has its own steps."""
        m = self.machine
        if self.say_steps < 0 or self.time is None or self._saying:
            return
        steps, m.steps = m.steps, self.say_steps - 100
        try:
            self.said.append(line if type(line := message()) is str else text(m, line))
        except Exception as error:
            fault = self.program.fault(error)
            self.said.append(f"(a line of rule {fault.rule} cannot be shown: {fault.message})")
        self.say_steps, m.steps = m.steps, steps

    def traceless(self, message: Callable[[], Any]) -> str:
        """A line that calls on other code, which must leave no trace."""
        waived, consulted, mark = self.waived, len(self.consulted), len(self.machine.undo)
        self.waived, self._saying = None, True
        try:
            return self._text(message())
        finally:
            self.machine.roll_back(mark)
            while len(self.consulted) > consulted:
                self.consulted.popitem()
            self.waived, self._saying = waived, False

    def renamed(self, message: Any, rule: str) -> str:
        """A message that was made elsewhere, renamed around the words that the entry brought."""
        brought = (self.actor, *self.fields.values()) if self.action else ()
        theirs = {word for word in brought if word and type(word) is str}
        renames = self.program.units[rule].mechanics.renamed

        def around(words: str, kept: list[str]) -> str:
            if not kept:
                return as_renamed(words, renames)
            return kept[0].join(around(part, kept[1:]) for part in words.split(kept[0]))

        words = self._text(message)
        self.machine.charge(len(words) * len(renames) + 1000)
        quoted = [word for word in theirs if word in words and as_renamed(word, renames) != word]
        return around(words, sorted(quoted, key=lambda word: (-len(word), word))[:20])

    def _text(self, value: Any) -> str:
        return value if type(value) is str else text(self.machine, value)
