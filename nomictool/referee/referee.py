"""The referee: one entry in, one verdict out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import tee
from typing import TYPE_CHECKING, Any, NamedTuple

from nomictool.mechanics.limits import CannotJudge, Illegal
from nomictool.mechanics.operators import plain
from nomictool.mechanics.program import Action
from nomictool.mechanics.values import exported, frozen
from nomictool.mechanics.world import EPOCH, Chance, Holding
from nomictool.problems import NOWHERE, Located, Problem, Refusal, did_you_mean
from nomictool.referee.chance import RecordedChance
from nomictool.referee.entry import JournalEntry
from nomictool.referee.timeline import Timeline
from nomictool.referee.verdict import Verdict, changes
from nomictool.rulebook.model import Effect, Era

if TYPE_CHECKING:
    from nomictool.proposal.model import Proposal


class Attempt(NamedTuple):
    verdict: Verdict
    state: dict[str, Any]  # the live state: to be read only, and only within the attempt
    asked: tuple[str, ...]  # the fields that the mechanics looked for, given or not, in order

    @property
    def read(self) -> tuple[str, ...]:
        """The entry's fields that the mechanics read. No other declared field made a difference."""
        return tuple(name for name in self.asked if name in self.verdict.entry.fields)


class Referee(Timeline):
    """Entries must come in order of time. A starting `state` is that before the first version."""

    def __init__(
        self,
        eras: Iterable[Era],
        proposals: Mapping[str, Proposal],
        state: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(eras, proposals)
        self.world.recorded = RecordedChance
        self.refusal: Illegal | None = None  # of the last action that a rule refused
        if state:
            self.world.replace_state(state)

    @property
    def actions(self) -> Mapping[str, Action]:
        """Those that the rules in force define, by name."""
        return self.world.program.actions

    def judge(
        self,
        entry: JournalEntry,
        chance: Chance | None = None,
        uphold: bool = False,
        explain: bool = False,
    ) -> Verdict:
        """Carry out an action if it is legal, after all that is due by its time.

        An upheld action goes on past each failed `require`. To `explain` is to list the changes,
        which takes time in proportion to the whole state.
        """
        at, fields = entry.at, entry.fields
        if at >= self.next_due:
            self.advance(at)
        elif at > self.time:
            self.time = at
        if explain:
            before = exported(self.state)
            verdict = self.judge(entry, chance, uphold)
            return verdict._replace(changes=tuple(changes(before, exported(self.state))))
        world, program, version = self.world, self.world.program, self.era.version
        action = program.actions.get(entry.do) or program.actions.get(entry.do.lower())
        if program.unusable and (unusable := program.unusable.get(entry.do.lower())):
            return self._unjudged(entry, unusable)
        if action is None:
            hint = _hint(entry.do.lower(), tuple(program.actions))
            message = f'no rule in force defines the action "{entry.do}"{hint}'
            return Verdict("illegal", entry, version, None, message)
        world.begin(at)
        if uphold:
            world.waived = []
        kind, rule, message, place = "legal", action.rule or None, "", None
        try:
            world.act(action, entry.by, fields, chance)
        except Illegal as refusal:
            world.machine.roll_back()
            self.refusal = refusal.with_traceback(None)
            kind, rule, message = "illegal", refusal.rule or rule, refusal.message
        except Exception as error:
            world.machine.roll_back()
            kind, _, _, rule, message, place = self._unjudged(entry, error, rule)[:6]
        consulted = tuple(world.consulted) if world.consulted else ()
        stale = consulted and tuple(filter(program.stale.__contains__, consulted))
        ignored = () if action.takes.issuperset(fields) else tuple(_ignored(entry, action))
        waived = tuple({(w.rule, w.message): None for w in world.waived}) if world.waived else ()
        said = tuple(world.said) if program.telling and kind == "legal" else ()
        found = kind, entry, version, rule, message, place, stale, ignored, waived
        return Verdict(*found, said=said, consulted=consulted if program.telling == "all" else ())

    @contextmanager
    def attempt(
        self, entry: JournalEntry, chance: Chance | None = None, uphold: bool = False
    ) -> Iterator[Attempt]:
        """Judge an action, and take it back on leaving. Attempts nest.

        All else is taken back too: hooks and versions that fell due, and what was judged within.
        """
        self._eras, eras = tee(self._eras)
        before = {**vars(self), "_eras": eras}
        for name, value in before.items():
            if type(value) in (list, dict, set) and name not in ("_proposals", "proposals_seen"):
                setattr(self, name, value.copy())
        try:
            with self.world.provisional():
                self.world.asked = {}
                verdict = self.judge(entry, chance, uphold)
                action = self.actions.get(entry.do.lower())
                taken = [name for name, *_ in action.parameters] if action else []
                asked = dict.fromkeys([*taken, *self.world.asked])
                yield Attempt(verdict, self.state, tuple(asked))
        finally:
            vars(self).update(before)

    def _unjudged(self, entry: JournalEntry, error: Exception, rule: str | None = None) -> Verdict:
        fault = self.world.program.fault(error)
        message = fault.message
        if not isinstance(fault, CannotJudge):
            message = f"a fault in the mechanics: {message}"
        return Verdict(
            "unjudged", entry, self.era.version, fault.rule or rule, message, fault.place
        )

    # Asking the rules, outside any action. Each raises Refusal if the mechanics fail.

    def run(self, code: str, rule: str = "", origin: Located = NOWHERE) -> None:
        """Run statements that have a rule's own names, and keep their changes."""
        effect = Effect(code, origin)
        self._ask(lambda: self.world.program.loose(effect, rule)(), keep=True)

    def evaluate(self, expression: str, rule: str = "", origin: Located = NOWHERE) -> Any:
        effect = Effect(f"return ({expression}\n)", origin)
        return self._ask(lambda: self.world.program.loose(effect, rule)())

    def defines(self, name: str) -> bool:
        return name in self.world.program.owners

    def call(self, function: str, *args: Any) -> Any:
        return self._ask(lambda: self.world.program.function(f":{function}")(*frozen(args)))

    def review(self) -> list[Holding]:
        """What the players hold that the rules in force would not allow."""
        self.world.holdings = []
        self._ask(lambda: self.world.emit("review"))
        return self.world.holdings

    def _ask(self, run: Callable[[], Any], keep: bool = False) -> Any:
        self.advance(self.time)
        world = self.world
        world.begin(max(self.time, EPOCH))
        try:
            result = plain(world.machine.weighed(run()))
        except Exception as error:
            world.machine.roll_back()
            fault = world.program.fault(error)
            message = f"rule {fault.rule}: {fault.message}" if fault.rule else fault.message
            raise Refusal(Problem.at(fault.place, message)) from None
        if not keep:
            world.machine.roll_back()
        return result


def _ignored(entry: JournalEntry, action: Action) -> Iterator[Problem]:
    for name in entry.fields:
        if name not in action.takes:
            remedy = _hint(name, tuple(sorted(action.takes)))[2:] or "Remove it."
            message = f'{action.name} has no field "{name}", so it is ignored'
            yield Problem.at(entry, message, remedy=remedy)


@lru_cache(maxsize=256)
def _hint(word: str, known: tuple[str, ...]) -> str:
    return f". {hint}" if (hint := did_you_mean(word, known)) else ""
