"""A game's journal: reading it, replaying it, finding an entry, and adding to it."""

from __future__ import annotations

import json
import re
from collections import ChainMap, Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from nomictool.files.text import read_text
from nomictool.history.folder import Folder
from nomictool.history.store import Edits
from nomictool.keeper.play.checkpoint import Checkpoint, Checkpoints
from nomictool.keeper.play.entries import LOOSE, Entries, read_piece
from nomictool.keeper.play.tally import Tally, count_votes, counted_at
from nomictool.keeper.play.writing import placed_in_file
from nomictool.problems import BadInput, Problem, did_you_mean
from nomictool.progress import tracked
from nomictool.referee.ballots import bound, unbound
from nomictool.referee.chance import RandomChance
from nomictool.referee.entry import JournalEntry
from nomictool.referee.journal import SIZE_LIMIT, is_open_list, parse_journal, uncollected
from nomictool.referee.overrides import Reach, gather, kind_of
from nomictool.referee.referee import Referee
from nomictool.referee.replay import Audit, Replay, Watch, rejudged, warn_of
from nomictool.referee.timeline import NEVER
from nomictool.referee.verdict import Verdict, where
from nomictool.rulebook.model import Era

if TYPE_CHECKING:
    from nomictool.proposal.model import Proposal
LAG = 300  # entries; a checkpoint moves up once it is twice as far behind
_MOST_LISTED = 8
_ID = re.compile(r"""id["']?\s*:\s*["']?([^\s,}"']*)""")  # finds at least every entry's id


class Batch(NamedTuple):
    """New entries, judged among the journal's own."""

    verdicts: list[Verdict]  # in the order given
    audit: Audit  # of the journal with them
    warnings: list[Problem]  # if they change other verdicts
    commit: str | None = None


class Journal:
    """The journal as it stood when first read. `file` stands in for the game's own."""

    def __init__(self, folder: Folder, file: Path | None = None, cached: bool = True) -> None:
        self.folder = folder
        self._files = [(file, str(file))] if file else folder.journal_files()
        slot = "stand-in.json" if file else "play.json"
        self._checkpoints = Checkpoints(folder, slot) if cached else None
        self._tallies: dict[tuple[str, datetime], Tally | None] = {}

    # Reading

    @cached_property
    def eras(self) -> list[Era]:
        return list(self.folder.eras())

    @property
    def entries(self) -> Entries:
        """All of them, which takes a reading of the whole journal."""
        return self._whole[0]

    def since(self, time: datetime) -> list[JournalEntry]:
        """The entries at or after this time, in file order."""
        point = self._checkpoint
        entries = point.later if point and time > point.time else self.entries
        return [entry for entry in entries if entry.at >= time]

    def find(self, typed: str) -> JournalEntry:
        """An entry by its id, its FILE:LINE (the file's folders may be left out) or its number."""
        place, entries = "/" + typed.replace("\\", "/").removeprefix("./"), self.entries
        found = (
            [entry for entry in entries if entry.id == typed]
            or [entry for entry in entries if ":" in typed and f"/{where(entry)}".endswith(place)]
            or [entry for entry in entries if str(entry.event) == typed]
        )
        if len(found) == 1:
            return found[0]
        remedy = "Name it by its id, or by FILE:LINE as audit shows it."
        if found:
            detail = tuple(map(where, found[:_MOST_LISTED]))
            raise BadInput(Problem(f'"{typed}" fits several entries', None, None, detail, remedy))
        hint = did_you_mean(typed, [entry.id for entry in entries if entry.id][-1000:])
        raise BadInput(Problem(f'the journal has no entry "{typed}"', remedy=hint or remedy))

    def mentioning(self, proposal: str) -> list[JournalEntry]:
        """At least the entries that name it, or give its bare number. They are not numbered."""
        # A search that begins with the digits, which have no case, is many times faster.
        head, number = re.split(r"(?=[0-9]*$)", proposal, maxsplit=1)
        heads = (re.escape(head), *(("proposal: ", 'proposal: "') if head == "p" else ()))
        before = "|".join(f"(?<=(?i:{words}){number})" for words in heads)
        pattern = re.compile(rf"{number}(?:{before})(?!\w)" if number else rf"(?i){heads[0]}(?!\w)")
        found: list[JournalEntry] = []
        for name, text in self._texts.items():
            hits = [hit.start() for hit in pattern.finditer(text)]
            if hits and is_open_list(text):
                with suppress(BadInput):
                    found += [*_around(text, name, hits)]
                    continue
            found += parse_journal(text, name) if hits else []
        return found

    def repeated_ids(self) -> list[Problem]:
        """One problem for each file with entries whose ids earlier entries have."""
        seen = [name for text in self._texts.values() for name in _ID.findall(text)]
        if len(set(seen)) == len(seen):
            return []
        firsts: dict[str, str] = {}
        again: dict[str | None, list[JournalEntry]] = {}
        for entry in self.entries:
            if entry.id in firsts:
                again.setdefault(entry.file, []).append(entry)
            elif entry.id:
                firsts[entry.id] = where(entry)
        return [
            Problem.at(
                first,
                f'the id "{first.id}" is also at {firsts[first.id or ""]}, and both entries count',
                f"This file repeats {len(more):,} more." if more else "",
                remedy="Delete the copy. If the entries differ, give one of them another id.",
            )
            for first, *more in again.values()
        ]

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {name: read_text(path, name, SIZE_LIMIT) for path, name in self._files}

    @cached_property
    @uncollected()
    def _whole(self) -> tuple[Entries, list[int]]:
        entries, sizes = Entries(), list[int]()
        packed = sum(map(len, self._texts.values())) > LOOSE
        for name, text in self._texts.items():
            entries.read(text, name, packed)
            sizes.append(entries.size - sum(sizes))
        return entries, sizes

    @cached_property
    def _checkpoint(self) -> Checkpoint | None:
        return self._checkpoints.recall(self._texts, self.eras[0]) if self._checkpoints else None

    # Replaying

    def at(self, time: datetime, telling: bool = False) -> Referee:
        """A referee of the caller's own, for whom all up to and at this time has happened."""
        return self._run(time, telling=telling).referee

    def replay(
        self,
        until: datetime | None = None,
        *,
        eras: Iterable[Era] | None = None,
        watch: Watch | None = None,
        counting: Mapping[str, datetime] | None = None,
    ) -> Replay:
        """Up to a time, or else the last entry, by the game's versions or else by `eras`.

        `watch` sees every verdict, with its `said` lines, and the referee just after it.
        Votes are counted on the way for a later call of `tallies` with `counting`.
        """
        referee = None if eras is None else Referee(eras, self.folder.proposals)
        return self._run(until, referee, watch=watch, counting=counting)

    def explain(self, entry: JournalEntry) -> Verdict:
        """Its verdict, with the rules consulted and what was said and changed."""
        run = self._run(entry.at, before=entry.event)
        run.referee.telling = "all"
        return run.play(entry, explain=True)

    def tallies(self, moments: Mapping[str, datetime]) -> dict[str, Tally]:
        """Each proposal's count at its moment, unless no rule then in force counts votes."""
        if self._unknown(moments) and (point := self._checkpoint):
            self._tallies |= _recalled(point.data["tallies"])
        if wanted := self._unknown(moments):
            self._run(max(wanted.values()), counting=wanted)
        return {name: t for name, at in moments.items() if (t := self._tallies[name, at])}

    def count_on(self, run: Replay, moments: Mapping[str, datetime], until: datetime) -> None:
        """Count the votes that close after a finished replay, so that `tallies` needs no other."""
        for name, at in sorted(self._unknown(moments).items(), key=itemgetter(1)):
            if run.referee.time <= at < until:
                run.referee.pause(at)
                self._tallies[name, at] = count_votes(run.referee, name)

    def _unknown(self, moments: Mapping[str, datetime]) -> dict[str, datetime]:
        return {name: at for name, at in moments.items() if (name, at) not in self._tallies}

    @uncollected()
    def _run(
        self,
        until: datetime | None,
        referee: Referee | None = None,
        *,
        new: Sequence[JournalEntry] = (),
        before: int = 0,
        counting: Mapping[str, datetime] | None = None,
        watch: Watch | None = None,
        telling: bool = False,
        play: Callable[[Replay, JournalEntry], Verdict] | None = None,
    ) -> Replay:
        """From the checkpoint if it serves. `before` is an event at `until`, to stop short of."""
        own, plain, end = not (referee or new), not (referee or watch), until or NEVER
        referee = referee or Referee(self.eras, self.folder.proposals)
        cache, read = self._checkpoints, referee.world.remembered
        recalled = cache.recall_readings(read) if cache else 0
        stops = {(at, name) for name, at in (counting or {}).items()}
        point = self._checkpoint if plain else None
        if point and not (
            point.time < min([end, *(at for at, _ in stops)]) and point.outlasts(new)
        ):
            point = None
        waiting, sizes = (Entries(point.later), point.sizes) if point else self._whole
        lead = waiting.past - LAG if waiting.past >= 2 * LAG else 0
        # Telling is slower, and to begin it midway compiles the mechanics again.
        referee.telling = bool(watch) or (telling and not lead)
        if point:
            run = point.resume(referee)
        else:
            run = Replay(referee, gather([*waiting.overrides, *new], chain(waiting, new)))
        keeping = cache if plain and lead and not new else None
        if keeping:
            stops |= {stop for stop in self._closings() if stop[0] >= referee.time}
        pauses = sorted((stop for stop in stops if stop[0] <= end), reverse=True)
        counted = _recalled(point.data["tallies"]) if point else {}
        step = play or Replay.play

        def count_before(time: datetime) -> datetime:
            while pauses and pauses[-1][0] < time:
                at, name = pauses.pop()
                referee.pause(at)
                counted[name, at] = count_votes(referee, name)
            return pauses[-1][0] if pauses else end

        def go(entries: Iterable[JournalEntry], size: int) -> bool:
            horizon = count_before(referee.time)
            rest = iter(tracked(islice(entries, size), "Judging the actions", size))
            while entry := next(rest, None) if play else run.skim(rest, horizon, watch):
                if entry.at >= horizon:
                    if entry.at > end or entry.event == before:
                        return False
                    horizon = count_before(entry.at)
                verdict = step(run, entry)
                if watch:
                    watch(referee, verdict)
            return True

        ordered = waiting.in_order(list(new))
        if go(ordered, lead):
            later = list(ordered)
            if keeping:
                reach = point.reach if point else Reach.of(waiting.overrides)
                tallies = _lasting(counted, referee)
                keeping.keep(run, self.eras[0], self._texts, sizes, reach, later, tallies)
            if telling and lead:
                referee.telling = True
            go(later, len(later))
        count_before(NEVER if until else referee.time)
        referee.advance(until or referee.time)
        self._tallies |= counted if own else {}
        if telling and not referee.telling:
            referee.telling = True
        if cache:
            cache.keep_readings(read, recalled)
        return run

    def _closings(self) -> Iterable[tuple[datetime, str]]:
        """When each decided proposal is counted, so that a checkpoint can hold its tally."""
        for name in self.folder.proposals:
            with suppress(BadInput):
                if at := counted_at(self.folder, self.folder.proposals[name]):
                    yield at, name

    # Adding

    def judge(self, entries: Sequence[JournalEntry], proposals: Iterable[Proposal] = ()) -> Batch:
        """Entries of any times, each after its ties, as if they and the new proposals were in.

        The rolls and picks that they lack are made. Nothing is written.
        """
        known = sum(self._checkpoint.sizes) if self._checkpoint else self.entries.size
        new = [entry._replace(event=event) for event, entry in enumerate(entries, known + 1)]
        verdicts: dict[int, Verdict] = {}

        def play(run: Replay, entry: JournalEntry) -> Verdict:
            if entry.event <= known:
                return run.play(entry)
            if not kind_of(entry):
                entry = with_chance(run.referee, entry)
            return verdicts.setdefault(entry.event, run.play(entry))

        referee = None
        if filed := {proposal.id: proposal for proposal in proposals}:
            referee = Referee(self.eras, ChainMap(filed, dict(self.folder.proposals)))
        after = self._run(None, referee, new=new, play=play).audit()
        warnings = []
        start = min((entry.at for entry in new), default=NEVER)
        if filed or Reach.of(new) != Reach() or any(e.at > start for e in self.since(start)):
            meant = {o.target for o in after.overrides if o.entry.event > known}
            differ = rejudged(self.replay().audit(), after)
            warnings = warn_of(
                [r for r in differ if 0 < r.entry.event <= known and r.entry.event not in meant]
            )
        return Batch([verdicts[entry.event] for entry in new], after, warnings)

    def weave(
        self,
        referee: Referee,
        entries: Sequence[JournalEntry],
        judge: Callable[[JournalEntry], JournalEntry | None],
    ) -> list[JournalEntry]:
        """Replay for a new referee, and let `judge` take or leave each new entry in its place."""
        known, taken = self.entries.size, list[JournalEntry]()
        new = [entry._replace(event=event) for event, entry in enumerate(entries, known + 1)]

        def play(run: Replay, entry: JournalEntry) -> Verdict:
            if entry.event <= known:
                return run.play(entry)
            taken.extend(filter(None, [judge(entry)]))
            return Verdict("void", entry, referee.era.version)

        self._run(max(entry.at for entry in new), referee, new=new, telling=True, play=play)
        return taken

    def append(
        self,
        entries: Sequence[JournalEntry],
        message: str,
        *,
        edits: Edits | None = None,
        proposals: Iterable[Proposal] = (),
        dry_run: bool = False,
    ) -> Batch:
        """Judge the entries, and write them, legal or not, in one commit with the `edits`."""
        filed = {proposal.id: proposal for proposal in proposals}
        batch = self.judge(entries, filed.values())
        judged = [
            bound(verdict.entry._replace(fields=given.fields | verdict.entry.fields), filed)
            for given, verdict in zip(entries, batch.verdicts, strict=True)
        ]
        placed, commit = self.write(judged, message, dry_run, edits)
        verdicts = [v._replace(entry=e) for v, e in zip(batch.verdicts, placed, strict=True)]
        return batch._replace(verdicts=verdicts, commit=commit)

    def write(
        self,
        entries: Sequence[JournalEntry],
        message: str,
        dry_run: bool = False,
        edits: Edits | None = None,
    ) -> tuple[list[JournalEntry], str | None]:
        """Commit entries that are judged already. Gives them with their places, and the commit.

        Each vote is written with a mark of its proposal's text.
        """
        entries = [bound(entry, self.folder.proposals) for entry in entries]
        ids = Counter(entry.id for entry in entries if entry.id)
        if any(name in text for name in ids for text in self._texts.values()):
            ids.update(entry.id for entry in self.entries if entry.id and entry.id in ids)
        if twice := [name for name, uses in ids.items() if uses > 1]:
            remedy = "Leave out what is recorded already."
            raise BadInput(Problem(f'two entries would have the id "{twice[0]}"', remedy=remedy))
        placed, edits = list[JournalEntry](), dict(edits or {})
        if moments := {entry.at for entry in entries}:
            ties = (entry.file or "" for entry in self.since(min(moments)) if entry.at in moments)
            placed, file, text = placed_in_file(self.folder, entries, max(ties, default=""))
            edits[file] = text
        placed = [*map(unbound, placed)]
        return placed, None if dry_run or not edits else self.folder.commit(edits, message)


def with_chance(referee: Referee, entry: JournalEntry, uphold: bool = False) -> JournalEntry:
    """The entry with the rolls and picks that it needs. It is tried, and taken back."""
    chance = RandomChance(entry.fields)
    if referee.judge(entry, chance, uphold).kind == "legal":
        referee.world.machine.roll_back()
    fields = dict(entry.fields)
    for name, made in (("rolls", chance.rolls), ("picks", chance.picks)):
        if made and len(made) >= len(fields.get(name) or ()):
            fields[name] = made
    return entry._replace(fields=fields)


def _around(text: str, file: str, offsets: Iterable[int]) -> Iterable[JournalEntry]:
    """The entries in which these offsets lie."""
    start = end = lines = 0
    for offset in offsets:
        if offset >= end:
            before, start = start, text.rfind("\n- ", 0, offset) + 1
            lines += text.count("\n", before, start)
            end = text.find("\n- ", offset) + 1 or len(text)
            yield from read_piece(text[start:end], file, 0, lines)


def _lasting(tallies: Mapping[tuple[str, datetime], Tally | None], referee: Referee) -> list[Any]:
    """The counts made before a checkpoint, as far as JSON holds them exactly."""
    rows = [
        [name, at.isoformat(), tally and tally.as_data()]
        for (name, at), tally in tallies.items()
        if at < referee.time and not (tally and tally.adopted is None)
    ]
    return [row for row in rows if json.loads(json.dumps(row)) == row]


def _recalled(rows: list[Any]) -> dict[tuple[str, datetime], Tally | None]:
    return {(n, datetime.fromisoformat(at)): t and Tally.from_data(t) for n, at, t in rows}
