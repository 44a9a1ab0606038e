"""What happens between actions: versions come into force, and the clock runs its hooks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from nomictool.mechanics import limits
from nomictool.mechanics.hooks import Hook
from nomictool.mechanics.limits import failing
from nomictool.mechanics.program import Telling
from nomictool.mechanics.values import frozen
from nomictool.mechanics.world import EPOCH, World
from nomictool.problems import Problem
from nomictool.referee.ballots import cast_on, wording
from nomictool.referee.entry import JournalEntry
from nomictool.referee.verdict import Verdict
from nomictool.rulebook.model import Effect, Era, Ruleset

if TYPE_CHECKING:
    from nomictool.proposal.model import Proposal
NEVER = datetime.max.replace(tzinfo=UTC)
DAWN = datetime.min.replace(tzinfo=UTC)
IDLE = "idle"  # from a hook on the clock: it has nothing to do until something else happens
_FAILED = object()


class Timeline:
    """At one instant, a version comes first, then its clock, then the actions."""

    def __init__(self, eras: Iterable[Era], proposals: Mapping[str, Proposal]) -> None:
        self.world = World(self._proposal)
        self.era = Era(0, None, Ruleset())
        self.time = DAWN  # everything up to and at this time has happened
        self.failures: list[Verdict] = []  # of hooks and effects
        self.problems: dict[Problem, None] = {}  # in the mechanics of the versions so far
        self.proposals_seen: dict[str, None] = {}  # the names that mechanics have asked for
        self.told: dict[str | None, list[str]] = {}  # what `say` said as each proposal took effect
        self._eras, self._proposals = iter(eras), proposals
        self._coming = next(self._eras, None)
        self._applied: set[str | None] = set()
        self._due: dict[Hook, int] = {}
        self._stopped: list[str] = []  # hooks on the clock that have failed in this version
        self.next_due = DAWN  # nothing happens before this time
        self._telling: Telling = False
        self._paused = (NEVER, 0)  # when, and the steps that the clock had left

    @property
    def state(self) -> dict[str, Any]:
        """The live state, to be read only."""
        return self.world.state

    @property
    def telling(self) -> Telling:
        """Whether verdicts hold what `say` said, and with "all" the rules consulted too."""
        return self._telling

    @telling.setter
    def telling(self, wanted: Telling) -> None:
        self._telling = wanted
        self.world.load(self.era.ruleset, wanted)

    def pause(self, time: datetime) -> None:
        """Advance between two entries, which gives the clock no more steps than it would have."""
        self._paused = (time, self.advance(time))

    def advance(self, time: datetime) -> int:
        """Let everything happen that is due at or before `time`. Gives the clock's spare steps."""
        steps = self._paused[1] if self._paused[0] == self.time else limits.CLOCK_STEPS
        while self.next_due <= time and self.next_due != NEVER:
            if self._coming and (self._coming.effective or DAWN) <= self.next_due:
                self._enter()
            elif self._due:
                self._tick(time, exhausted=steps < 0)
                steps -= max(limits.STEPS - self.world.machine.steps, limits.TICK_STEPS)
            self._plan()
        if time > self.time:
            self.time = time
        return steps

    def _plan(self) -> None:
        version = max(self._coming.effective or DAWN, self.time) if self._coming else NEVER
        clock = EPOCH + timedelta(seconds=min(self._due.values())) if self._due else NEVER
        self.next_due = min(version, clock)

    def _take_era(self) -> None:
        assert self._coming
        self.era, self._coming = self._coming, next(self._eras, None)
        self._applied.add(self.era.proposal)

    def _enter(self) -> None:
        self.time, self._stopped = self.next_due, []
        self._take_era()
        world = self.world
        if world.load(self.era.ruleset, self._telling):
            self.problems.update(dict.fromkeys(world.program.problems))
        self._wind(_seconds(self.time) + bool(self.time.microsecond))
        if fault := world.program.hooks.stopped_clock:
            self._happen("clock", failing(fault))
        self._happen("start", partial(world.emit, "start"))
        for happening in self.era.happenings:
            if isinstance(happening, Effect):
                self._happen("effect", partial(self._effect, happening))
            else:
                self._happen(
                    "remove", partial(world.emit, "remove", happening.kind, happening.name)
                )

    def _effect(self, effect: Effect) -> None:
        self.world.program.loose(effect, "")()

    def _wind(self, earliest: int) -> None:
        hooks = [h for h in self.world.program.hooks.clock if h.function not in self._stopped]
        self._due = {hook: due for hook in hooks if (due := hook.due(earliest)) is not None}

    def _tick(self, goal: datetime, exhausted: bool) -> None:
        self.time = self.next_due
        hook = min(self._due, key=self._due.__getitem__)  # the first of equals, so in their order

        def run() -> Any:
            if exhausted:
                raise self.world.program.fault_at(hook.function, limits.TOO_BUSY)
            return self.world.program.function(hook.function)()

        earliest, result = self._due[hook] + 1, self._happen("clock", run)
        if type(result) is str and result == IDLE:
            others = [due for other, due in self._due.items() if other != hook]
            version = [_seconds(self._coming.effective or DAWN)] if self._coming else []
            earliest = max(earliest, min([_seconds(goal) + 1, *version, *others]))
        if result is _FAILED:
            self._stopped.append(hook.function)
        if hook.function in self._stopped or (again := hook.due(earliest)) is None:
            del self._due[hook]
        else:
            self._due[hook] = again

    def _happen(self, what: str, run: Callable[[], Any]) -> Any:
        world, time = self.world, max(self.time, EPOCH)
        world.begin(time)
        try:
            result = run()
        except Exception as error:
            world.machine.roll_back()
            fault = world.program.fault(error)
            by = self.era.proposal if what in ("effect", "remove") else None
            place = fault.place
            entry = JournalEntry(time, by or "referee", what, {}, None, 0, place.file, place.line)
            message = fault.message
            if what == "clock":
                message += "; this hook is stopped until the next version"
            verdict = Verdict("unjudged", entry, self.era.version, fault.rule, message, place)
            self.failures.append(verdict)
            return _FAILED
        if self._telling and what != "clock":
            self.told[self.era.proposal] = [*self.told.get(self.era.proposal, ()), *world.said]
        return result

    def lapsed(self, vote: JournalEntry) -> bool:
        """Whether it was cast on a text that its proposal does not have."""
        name, mark = cast_on(vote)
        self.proposals_seen[name] = None
        return name in self._proposals and wording(self._proposals[name]) != mark

    def _proposal(self, name: str, changes: bool) -> Any:
        self.proposals_seen[name] = None
        if (proposal := self._proposals.get(name)) is None:
            return None
        now = self.world.time or self.time
        undecided = now < proposal.decided if proposal.decided else proposal.status == "pending"
        submitted = proposal.submitted is None or proposal.submitted <= now
        about = {"id": proposal.id, "title": proposal.title, "author": proposal.author}
        pending = submitted and undecided and name not in self._applied
        if changes:
            from nomictool.referee.motion import foreseen  # most of play amends nothing

            about |= foreseen(self.era.ruleset, proposal)
        return frozen({**about, "attributes": proposal.attributes, "pending": pending})

    def save(self) -> dict[str, Any]:
        """JSON from which `restore` goes on exactly as this would. It shares the live state."""
        position = {"version": self.era.version, "time": self.time.isoformat()}
        return {**position, "stopped": list(self._stopped), "state": self.state}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Take up where `save` left off. This one must be new, and have the same eras."""
        while self._coming and self.era.version != saved["version"]:
            self._take_era()
        self.time, self._stopped = datetime.fromisoformat(saved["time"]), list(saved["stopped"])
        self.world.load(self.era.ruleset, self._telling)
        self.world.replace_state(saved["state"])
        self._wind(_seconds(self.time) + 1)
        self._plan()


def _seconds(time: datetime) -> int:
    return (time - EPOCH) // timedelta(seconds=1)
