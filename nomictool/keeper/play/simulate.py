"""Matches between bots under the game's rules, or under a proposal. The game is not changed."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import Any

from nomictool.history.folder import Folder, reading
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.decks import read_decks
from nomictool.keeper.rules.apply import plan_proposals, require_open
from nomictool.problems import BadInput, Problem, Refusal, did_you_mean
from nomictool.progress import tracked
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import entry_line
from nomictool.referee.referee import Referee
from nomictool.selfplay.bots import BOTS
from nomictool.selfplay.declared import FOR_MATCHES, require_declared
from nomictool.selfplay.findings import Finding, findings, is_added, significant_changes
from nomictool.selfplay.match import Person, Played, Series, duel
from nomictool.selfplay.table import Deck, MatchTable, Step
from nomictool.selfplay.totals import Totals

Json = dict[str, Any]
_BATCH = 4  # matches that a process plays at a time
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Setting:
    """All that a process needs to play any match of a series."""

    root: Path
    seed: str
    bots: tuple[str, ...]
    decks: Mapping[str, Deck] = field(default_factory=dict)
    journals: Path | None = None
    proposal: str | None = None
    now: datetime = _UNDATED
    assume: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Simulation:
    data: Json
    warnings: tuple[Problem, ...]

    def as_json(self) -> Json:
        return self.data | {"warnings": [warning.as_json() for warning in self.warnings]}


def simulate(
    folder: Folder,
    setting: Setting,
    games: int,
    deck_files: Sequence[Path] = (),
    jobs: int | None = None,
    html: Path | None = None,
) -> Simulation:
    _require_bots(setting.bots, 2)
    if games < 1 or (jobs is not None and jobs < 1):
        raise BadInput(Problem("--games and --jobs must be at least 1", remedy="Give a count."))
    if (out := setting.journals) and out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise BadInput(Problem("is not an empty folder", str(out), remedy="Name a new folder."))
    if html and (html.is_dir() or not html.parent.is_dir()):
        raise BadInput(
            Problem("cannot be written", str(html), remedy="Name a file in a folder that exists.")
        )
    setting = replace(setting, now=present(folder, deciding=True))
    sides = [replace(setting, proposal=None)]
    if setting.proposal is not None:
        require_open(folder, proposal := folder.proposals.find(setting.proposal))
        sides = [
            replace(setting, proposal=None, journals=out and out / "before"),
            replace(setting, proposal=proposal.id, journals=out and out / "after"),
        ]
    tables = [_table(folder, side, not deck_files) for side in sides]
    runs = [
        _Run(replace(side, decks=read_decks(deck_files, table)), table)
        for side, table in zip(sides, tables, strict=True)
    ]
    for run in runs:
        run.play(games, jobs or os.cpu_count() or 1)
    warnings = [*folder.unrecorded(), *tables[-1].referee.problems]
    warnings += runs[-1].never_tried()
    stale = [sorted(table.world.program.stale) for table in tables]
    for ref in stale[-1]:
        cause = "are stale" if ref in stale[0] else f"are left stale by {sides[-1].proposal}"
        message = f"the mechanics of rule {ref} {cause}, so the change to its text was not played"
        warnings.append(Problem(message, remedy="Rewrite or confirm its mechanics."))
    data = runs[0].report() if len(runs) == 1 else _compared(*runs)
    data["stale"] = stale[-1]
    if html:
        from nomictool.publish.simulation import simulation_page

        html.write_text(simulation_page(folder.settings.title, data), encoding="utf-8")
    return Simulation(data, tuple(warnings))


def play_against(
    folder: Folder, person: Person, bot: str, deck_files: Sequence[Path], seed: str, second: bool
) -> list[str] | None:
    """The person has the first deck, and the bot the last."""
    _require_bots([bot], 1)
    if len(deck_files) > 2:
        raise BadInput(Problem("a match has two decks", remedy="Give yours, then the bot's."))
    table = _table(folder, Setting(folder.root, seed, (bot,)), not deck_files, telling=True)
    require_declared(table.world, ["match_view"], "show a match")
    given = [deck for file in deck_files for deck in read_decks([file], table).values()]
    decks = (given[0], given[-1]) if given else Series(table, seed, (), {}).decks_of(1)[1]
    return duel(table, person, bot, decks, seed, second)


def _require_bots(bots: Sequence[str], count: int) -> None:
    listed = f"The bots are {' and '.join(BOTS)}."
    if len(bots) != count:
        raise BadInput(Problem("--bots takes two names, as in greedy,random", remedy=listed))
    for name in bots:
        if name not in BOTS:
            remedy = did_you_mean(name, BOTS) or listed
            raise BadInput(Problem(f'there is no bot "{name}"', remedy=remedy))


def _table(folder: Folder, setting: Setting, drawing: bool, telling: bool = False) -> MatchTable:
    """Under the latest rules, in a game in which nobody has done anything."""
    if setting.proposal:
        proposals = [folder.proposals[setting.proposal]]
        eras = list(
            plan_proposals(folder, proposals, setting.now, setting.assume, trial=True).eras()
        )
        # Far enough ahead for the journals to replay once the proposal has been applied.
        time = max(datetime(setting.now.year + 2, 1, 1, tzinfo=UTC), eras[-1].effective or _UNDATED)
    else:
        eras = list(folder.eras())
        dates = (proposal.submitted for proposal in folder.proposals.values())
        time = eras[-1].effective or min(filter(None, dates), default=_UNDATED)
    referee = Referee(eras, folder.proposals)
    referee.advance(time)
    referee.telling = telling
    needed = [*FOR_MATCHES, *["deck_limits"] * drawing, *["goal"] * ("greedy" in setting.bots)]
    under = f" under {setting.proposal}" if setting.proposal else ""
    require_declared(referee.world, needed, f"play a match{under}")
    try:
        return MatchTable(referee)
    except Exception as error:
        fault = referee.world.program.fault(error)
        problem = Problem.at(fault.place, fault.message, remedy="Correct the mechanics.")
        raise Refusal(problem) from None


class _Run:
    def __init__(self, setting: Setting, table: MatchTable) -> None:
        self.setting, self.table = setting, table
        self.series = Series(table, setting.seed, setting.bots, setting.decks)
        dealt = {card for deck in setting.decks.values() for card in deck}
        self.cards = {e.name: e.properties for e in table.cards if not dealt or e.name in dealt}
        self.totals = Totals(self.cards)

    def play(self, games: int, jobs: int) -> None:
        if self.setting.journals:
            self.setting.journals.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            numbers = range(1, games + 1)
            matches: Iterable[Played] = map(self.one, numbers)
            if (jobs := min(jobs, games // (2 * _BATCH))) > 1:
                _running[:] = [self]  # a forked process has it ready
                stack.callback(_running.clear)
                pool = stack.enter_context(
                    Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
                )
                matches = pool.imap(partial(_play_one, self.setting), numbers, _BATCH)
            for played in tracked(matches, "Playing", games):
                self.totals.add(played)

    def one(self, number: int) -> Played:
        played = self.series.play(number)
        if self.setting.journals:
            text = self._journal(self.table.steps)
            (self.setting.journals / f"match-{number:04}.yaml").write_text(text, encoding="utf-8")
        return played

    def _journal(self, steps: Iterable[Step]) -> str:
        time = self.table.search.time
        return "".join(entry_line(JournalEntry(time, *step)) for step in steps)

    def never_tried(self) -> Iterator[Problem]:
        """The moves whose choices cannot be listed, apart from those that set a match up."""
        table = self.table
        with table.world.provisional():
            table.begin(self.series.decks_of(1)[1], Random(0))
        for name in sorted(table.unlisted.keys() - {do for _, do, _ in table.steps}):
            remedy = f'Declare @choices("{name}.{table.unlisted[name][0]}").'
            yield Problem(f"the bots never {name}, as its choices are not known", remedy=remedy)

    def findings(self) -> list[Finding]:
        return list(findings(self.totals, drawn=not self.setting.decks))

    def report(self) -> Json:
        shown = []
        for place, (kind, about, message, (match, sign)) in enumerate(self.findings(), 1):
            self.series.play(match)
            journal = self._journal([*self.table.steps[: sign.steps], *sign.then])
            shown.append({"kind": kind, "about": about, "message": message, "match": match})
            shown[-1]["journal"] = journal
            if self.setting.journals:
                file = self.setting.journals / "findings" / f"{place}-{kind}.yml"
                file.parent.mkdir(exist_ok=True)
                file.write_text(journal, encoding="utf-8")
                shown[-1]["file"] = str(file)
        about_run = {"seed": self.setting.seed, "bots": list(self.setting.bots)}
        data = self.totals.as_json()
        data["wins_by_bot"] = dict.fromkeys(sorted(self.setting.bots), 0) | data["wins_by_bot"]
        return data | about_run | {"findings": shown}


_running: list[_Run] = []  # the one that this process plays for


def _play_one(setting: Setting, number: int) -> Played:
    if not _running:
        table = _table(reading(setting.root), setting, not setting.decks)
        _running.append(_Run(setting, table))
    return _running[0].one(number)


def _compared(before: _Run, after: _Run) -> Json:
    was, now = before.report(), after.report()
    old = {(finding.kind, finding.about) for finding in before.findings()}
    changed = [card for card, text in after.cards.items() if before.cards.get(card) != text]
    added = [
        shown
        for finding, shown in zip(after.findings(), now["findings"], strict=True)
        if (finding.kind, finding.about) not in old
        if is_added(finding, before.totals, after.totals, changed)
    ]
    return {
        "proposal": after.setting.proposal,
        "before": was,
        "after": now,
        "changes": list(significant_changes(before.totals, after.totals)),
        "findings": added,
    }
