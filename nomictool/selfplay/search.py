"""Finding moves: each field takes the rules' choices as it is asked for, and the rules judge."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from nomictool.mechanics import limits
from nomictool.mechanics.fields import Field
from nomictool.mechanics.limits import CannotJudge, Fault, Illegal
from nomictool.mechanics.program import Action
from nomictool.mechanics.values import LISTS, Frozen, wrong
from nomictool.mechanics.world import EPOCH, Offer
from nomictool.referee.chance import RandomChance
from nomictool.referee.referee import Referee
from nomictool.selfplay.declared import data

Fields = dict[str, Any]
Decide = Callable[[Offer], Any]
MOST_TRIES = 20_000  # of one action in one position
_NO_FIELDS: Fields = {}


class Try(NamedTuple):
    kind: str  # "legal", "illegal" or "unjudged"
    action: Action
    fields: Fields  # those that the mechanics read, chance and what follows it aside
    rule: str | None = None
    message: str = ""
    late: Fields = _NO_FIELDS  # chosen as the move was made
    chance: RandomChance | None = None
    said: tuple[str, ...] = ()  # before any chance

    @property
    def move(self) -> Fields:
        return {"do": self.action.name, **self.fields}

    @property
    def written(self) -> Fields:
        """All its fields, as a journal holds them."""
        if self.chance is None:
            return self.fields | self.late
        made = {"rolls": self.chance.rolls, "picks": self.chance.picks}
        return self.fields | self.late | {name: all_ for name, all_ in made.items() if all_}


class Search:
    """For use within `world.provisional()`, under one version of the rules."""

    def __init__(self, referee: Referee) -> None:
        self.world, self.time = referee.world, max(referee.time, EPOCH)
        program = self.world.program
        named = {key: program.function(name) for key, name in program.hooks.choosers.items()}
        self._choosers = {
            action.name: {
                field.name: chooser
                for field in action.fields
                if (chooser := named.get(f"{action.name}.{field.name}") or named.get(field.name))
            }
            for action in program.actions.values()
        }
        self._needed = {
            action.name: [
                field
                for field in action.fields
                if field.parameter
                and (field.required or field.type.item or self.lists(action, field))
            ]
            for action in program.actions.values()
        }

    def lists(self, action: Action, field: Field) -> bool:
        """Whether the field's choices are known."""
        return field.name in self._choosers[action.name] or field.type.kind in ("entry", "key")

    def unlisted(self, action: Action, given: Mapping[str, Any]) -> list[str]:
        """The fields that the action always needs, and that are neither given nor known."""
        needed = self._needed[action.name]
        return [f.name for f in needed if f.name not in given and not self.lists(action, f)]

    def tries(
        self,
        by: str,
        action: Action,
        given: Mapping[str, Any],
        luck: Random,
        order: Random | None = None,
        decide: Decide | None = None,
    ) -> Iterator[Try]:
        """Each way to take the action with the given fields, in a random `order` if there is one.

        A legal one stands until the next is asked for, so to stop there is to make the move.
        """
        world, m, needed = self.world, self.world.machine, self._needed[action.name]
        stack: list[Fields] = [{}]
        fields: Fields
        late: Fields
        told: list[int] = []

        def options(field: Field, optional: bool) -> list[Any]:
            if field.name in given:
                return [world.converted(field, given[field.name])]
            found = [None] * optional + self._choices(by, action, field, fields)
            if order and len(found) > 1:
                order.shuffle(found)
            return found

        def asking(field: Field, optional: bool, offer: Offer | None) -> Any:
            if offer:
                if offer.count and field.name not in late:
                    late[field.name] = decide(offer) if decide else any_of(offer, order or luck)
                return late.get(field.name)
            if field.name in fields:  # and left out on purpose
                return None
            first, *rest = options(field, optional) or [None]
            stack.extend({**fields, field.name: value} for value in reversed(rest))
            fields[field.name] = first
            return first

        def chance(_: Mapping[str, Any]) -> RandomChance:
            told.append(len(world.said))
            return RandomChance(_NO_FIELDS, luck)

        for _ in range(MOST_TRIES):
            if not stack:
                return
            fields, late, mark = stack.pop(), {}, len(m.undo)
            world.begin(self.time)
            try:
                for field in needed:
                    if field.name not in fields:
                        if not (values := options(field, False)):
                            break
                        if len(values) > 1:
                            stack.extend([{**fields, field.name: v} for v in values[:0:-1]])
                        fields[field.name] = values[0]
                else:
                    world.asking, world.recorded = asking, chance
                    world.act(action, by, fields, None)
                    said = tuple(world.said[: told.pop() if told else None])
                    used: Any = world.chance
                    yield Try("legal", action, _given(fields), None, "", late, used, said)
                    m.roll_back(mark)
            except Illegal as refusal:
                m.roll_back(mark)
                told.clear()
                yield Try("illegal", action, fields, refusal.rule or action.rule, refusal.message)
            except Exception as error:
                made: Any = world.chance if told else None
                m.roll_back(mark)
                told.clear()
                yield self._unjudged(by, action, _given(fields), error)._replace(chance=made)
        if stack:
            message = f"there are more than {MOST_TRIES:,} ways to try it"
            yield Try("unjudged", action, {}, action.rule, message)

    def _unjudged(self, by: str, action: Action, fields: Fields, error: Exception) -> Try:
        world, mark = self.world, len(self.world.machine.undo)
        fault = world.program.fault(error)
        world.begin(self.time)
        try:  # choices need not allow for someone who may not act at all
            world.emit("action", by, action.name)
        except Illegal as refusal:
            return Try("illegal", action, fields, refusal.rule, refusal.message)
        except Exception as other:
            fault = world.program.fault(other)
        finally:
            world.machine.roll_back(mark)
        opening = "" if isinstance(fault, CannotJudge) else "a fault in the mechanics: "
        return Try("unjudged", action, fields, fault.rule or action.rule, opening + fault.message)

    def choices(self, by: str, action: Action, field: Field) -> list[Any]:
        """Those of a field that depends on no other. If the rules fail, there are none."""
        self.world.begin(self.time)
        try:
            return self._choices(by, action, field, {})
        except Exception as error:
            self.world.program.fault(error)
            return []

    def _choices(self, by: str, action: Action, field: Field, fields: Fields) -> list[Any]:
        world, m = self.world, self.world.machine
        if (chooser := self._choosers[action.name].get(field.name)) is None:
            if field.type.kind == "entry":
                return list(world.program.names["catalogue"](field.type.of))
            if field.type.kind == "key":
                return list(world.state.get(field.type.of) or ())
            raise Fault(f'no rule declares @choices("{action.name}.{field.name}")', action.rule)
        mark, before, heard = len(m.undo), (world.action, m.steps), len(world.said)
        world.action, m.steps = None, limits.STEPS
        try:
            found = chooser(by, Frozen(fields))
            if type(found) not in LISTS:
                raise wrong(f'@choices("{field.name}")', "a list", found)
            return data(m.weighed(found)) if field.type.item else [*dict.fromkeys(found)]
        finally:
            world.action, m.steps = before
            del world.said[heard:]
            if len(m.undo) > mark:
                m.roll_back(mark)


def any_of(offer: Offer, random: Random) -> Any:
    if offer.several:
        return random.sample(offer.among, min(offer.count, len(offer.among)))
    return random.choice(offer.among) if offer.among else None


def _given(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value is not None}
