"""What gets a keeper past a step that cannot be applied."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from nomictool.amend.conditions import UndecidedError
from nomictool.amend.narrowing import EVERY, Narrowing, narrowings
from nomictool.amend.parts import ManyPlacesError
from nomictool.amend.result import AmbiguousError, MissingError, StepError
from nomictool.amend.run import refused
from nomictool.amend.targets import names_entry, names_rule
from nomictool.problems import Problem
from nomictool.proposal.model import Proposal, Step, Unread
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.quotes import straightened
from nomictool.rulebook.redline import word_diff
from nomictool.times import format_time

_EDITS = ("replace", "insert", "delete", "renumber")
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}

Way = tuple[str, list[str]]  # what it does, and the options of `mend` that do it


@dataclass(frozen=True)
class Occasion:
    """How a proposal was tried, so that `mend` can try it on the same rules."""

    at: datetime | None = None  # None: when `mend` would try it anyway
    assumed: Mapping[str, bool] = field(default_factory=dict)
    on_record: bool = True  # False: the rules were no stored version's, as within a batch

    @property
    def options(self) -> list[str]:
        words = ["--at", format_time(self.at)] if self.at else []
        for name, adopted in self.assumed.items():
            words += ["--assume", f"{name}={'adopted' if adopted else 'rejected'}"]
        return words

    def problems(self, proposal: Proposal, failures: Mapping[int, StepError]) -> list[Problem]:
        """Each failure, with the `mend` commands that get past it."""
        problems: list[Problem] = []
        for number, error in failures.items():
            step = proposal.steps[number - 1]
            # A mend of an earlier step may move this one, so its commands say how it was counted.
            of = ["--of", str(len(proposal.steps))] if problems else []
            command = ["nomictool", "mend", proposal.id, str(number)]
            tried = self.options if self.on_record else []
            lines = [error.remedy] if _fits(proposal, step, error) else []
            for does, words in self._ways(proposal, step, error):
                words = [*words, *of, *([] if words == ["--void"] else tried)]
                lines.append(f'{does}: {shlex.join([*command, *words])} --why "REASON"')
            problems.append(refused(proposal, number, error, _more(step, error), "\n".join(lines)))
        return problems

    def _ways(self, proposal: Proposal, step: Step, error: StepError) -> Iterator[Way]:
        if isinstance(error, UndecidedError):
            yield "Or skip it", ["--void"]
            return
        if isinstance(step, Unread):
            for n in range(1, len(step.readings) + 1):
                yield f"Take reading {n}", ["--choose", str(n)]
        elif isinstance(error, MissingError) and error.near:
            words = ["--nearest"] if self.on_record else ["--quote", error.near[1]]
            yield "Take the nearest text", words
        elif isinstance(error, AmbiguousError):
            inner = isinstance(error, ManyPlacesError) and error.depth < len(step.at.parts) - 1
            failure = partial(_failure_alone, error.ruleset, proposal)
            ways = narrowings(step, error, failure) if self.on_record or not inner else []
            yield from ((way.says, _options(way)) for way in ways)
            if error.about_rule and not ways:
                yield "Name its rule", ["--rule", "RULE"]
        elif error.about_rule:
            yield "Name its rule", ["--rule", "RULE"]
        elif isinstance(error, MissingError) and step.verb == "enact":
            yield "Name its place", ["--in", "BOOK/SECTION"]
        yield "Reword it", ["--as", "NEW WORDING"]
        edits = isinstance(step, Unread) or (step.verb in _EDITS and not names_entry(step.at))
        if edits and self.on_record and not error.about_rule:
            rule = [] if names_rule(step.at) else ["--rule", "RULE"]
            yield "Edit the rule's text", ["--edit", *rule]
        if isinstance(step, Unread):
            yield "Keep it as a note", ["--note"]
        yield "Skip it", ["--void"]


def _failure_alone(ruleset: Ruleset, proposal: Proposal, step: Step) -> StepError | None:
    from nomictool.keeper.rules.procedure import rehearsed  # `amend` need not wait for it

    return rehearsed(ruleset, replace(proposal, steps=(step,)), {})[1].get(1)


def _options(way: Narrowing) -> list[str]:
    match = "every" if way.match == EVERY else way.match
    given = {"--in": way.book, "--rule": way.rule, "--match": match}
    return [word for option, value in given.items() if value for word in (option, str(value))]


def _fits(proposal: Proposal, step: Step, error: StepError) -> bool:
    """An error's own remedy speaks of keys, which suits only steps that somebody typed."""
    return isinstance(error, UndecidedError) or not (proposal.text or isinstance(step, Unread))


def file_problems(proposal: Proposal, failures: Mapping[int, StepError]) -> list[Problem]:
    """Each failure, where there is no game, and so the proposal's file has to be reworded."""
    problems = []
    for number, error in failures.items():
        step = proposal.steps[number - 1]
        remedy = error.remedy
        if not _fits(proposal, step, error):
            remedy = f"In the proposal's file, {_rewording(step, error)}, or take it out."
        problems.append(refused(proposal, number, error, _more(step, error), remedy))
    return problems


def _rewording(step: Step, error: StepError) -> str:
    if isinstance(step, Unread) and step.readings:
        return "say which reading is meant (put {{ and }} around a rule's new text)"
    if isinstance(step, Unread):
        return 'word it plainly, as in: In rule 4, replace "old" with "new"'
    if isinstance(error, ManyPlacesError):
        return 'quote more words, or say "the first instance of" or "every instance of"'
    if isinstance(error, MissingError) and error.near:
        return "quote the rule's own words"
    if error.about_rule:
        return "name the rule as the rulebook does"
    return "reword the instruction to fit the rules as they stand"


def _more(step: Step, error: StepError) -> list[str]:
    """Further detail: the readings to choose from, or the words in which a quotation is wrong."""
    if isinstance(step, Unread) and not isinstance(error, UndecidedError):
        return reading_lines(step)
    if isinstance(error, MissingError) and error.near:
        return [f"They differ in: {marked(*error.near)}"]
    return []


def reading_lines(step: Unread) -> list[str]:
    return [
        f"Reading {n}: {straightened(reading.says)}" for n, reading in enumerate(step.readings, 1)
    ]


def marked(quote: str, near: str) -> str:
    """The quotation, with its own words in [- -] and those of the rule in {+ +}."""
    runs = word_diff(straightened(quote), straightened(near))
    return "".join(_MARKS[run.kind].format(_shortened(run.text, run.kind)) for run in runs)


def _shortened(text: str, kind: str) -> str:
    words = text.split(" ")
    return " ".join([*words[:6], "...", *words[-6:]]) if kind == "same" and words[16:] else text
