"""New versions, worked out before anything is written.

The past is never rewritten. A change that belongs before the latest version follows an earlier
one, and the later versions are made again on top of it, superseding the old.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from nomictool.amend import Amended
from nomictool.history.folder import Folder
from nomictool.history.merge import Conflict, carry_over
from nomictool.history.store import Edits
from nomictool.history.version import FOLDER, Version
from nomictool.history.versions import with_mends
from nomictool.keeper.proposals.remedies import Occasion
from nomictool.keeper.rules.enact import (
    Outcomes,
    enact,
    ids_given,
    new_troubles,
    require_runnable,
    version_met,
)
from nomictool.mechanics import drift
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.proposal.model import VOID, Proposal, mend_lines
from nomictool.rulebook.model import Effect, Era, Ruleset
from nomictool.rulebook.redline import redline


@dataclass(frozen=True)
class Made:
    """One new version."""

    version: Version
    before: Ruleset
    after: Ruleset
    amended: Amended | None = None
    warnings: tuple[Problem, ...] = ()
    redoes: Version | None = None

    def doings(self) -> list[str]:
        """Each change in a line, with none of the words around it."""
        lines = []
        for changed in redline(self.before, self.after):
            if changed.change != "changed":
                lines.append(f"{changed.ref} is {changed.change}")
            for field in changed.fields:
                runs = (run for run in field.runs if run.kind in ("removed", "added"))
                if words := ", ".join(f'{r.kind} "{" ".join(r.text.split())}"' for r in runs):
                    lines.append(f"{changed.ref}, {field.name}: {words}")
        effects = (h.code for h in self.version.happenings if isinstance(h, Effect))
        return [*lines, *(f"the effect {' '.join(code.split())}" for code in effects)]

    def as_json(self) -> dict[str, Any]:
        return self.version.as_json() | {
            "redoes": self.redoes and self.redoes.number,
            "steps": [step.as_json() for step in self.amended.steps] if self.amended else [],
            "notes": list(self.amended.notes) if self.amended else [],
        }


@dataclass(frozen=True)
class Outcome:
    """What a command did to the ruleset, or with no commit, would do."""

    made: tuple[Made, ...]
    before: Ruleset
    after: Ruleset
    warnings: tuple[Problem, ...]
    commits: tuple[str, ...] = ()
    said: tuple[str, ...] = ()  # what the rules made of it, in play

    def as_json(self) -> dict[str, Any]:
        return {
            "versions": [made.as_json() for made in self.made],
            "commits": list(self.commits),
            "said": list(self.said),
            "warnings": [warning.as_json() for warning in self.warnings],
        }


class Plan:
    def __init__(self, folder: Folder, after: Version | None = None, trial: bool = False) -> None:
        """Start from the version `after`, which is in force, or from the latest.

        A trial leaves out a later version that fails, and lists it among its `failures`.
        """
        self._trial = trial
        self.failures: list[tuple[str, tuple[Problem, ...]]] = []
        self.folder = folder
        self.latest = folder.versions.latest
        self.start = self.tip = after or self.latest
        self.ruleset = folder.ruleset_at(self.start)
        self.made: list[Made] = []
        self.warnings: list[Problem] = []
        self.known: dict[str, bool] = {}  # outcomes that this plan itself decides
        self.later: list[Version] = []
        if self.start != self.latest:
            self.later = [v for v in folder.versions.line() if v.number > self.start.number]
        self._supersedes = tuple(version.number for version in self.later)

    @classmethod
    def at(cls, folder: Folder, time: datetime, trial: bool = False) -> Plan:
        return cls(folder, folder.versions.at(time), trial)

    def add(
        self,
        version: Version,
        after: Ruleset,
        *,
        amended: Amended | None = None,
        warnings: Iterable[Problem] = (),
        redoes: Version | None = None,
    ) -> None:
        """Add a version, whose number and place are filled in here."""
        self.tip = replace(
            version,
            number=self.latest.number + len(self.made) + 1,
            follows=self.tip.number,
            supersedes=() if self.made else self._supersedes,
            retired=self.latest.retired,
        )
        self.made.append(Made(self.tip, self.ruleset, after, amended, tuple(warnings), redoes))
        self.ruleset = after

    def add_edit(
        self,
        after: Ruleset,
        at: datetime | None,
        why: str,
        warnings: Iterable[Problem] = (),
        *,
        cause: str = "correction",
        through: int | None = None,
    ) -> None:
        """The keeper's own change becomes a version, and the later ones are made again."""
        self.add(Version(effective=at, cause=cause, why=why), after, warnings=warnings)
        self.redo_later(through)

    def add_proposal(
        self,
        proposal: Proposal,
        effective: datetime,
        assumed: Mapping[str, bool],
        redoes: Version | None = None,
        why: str = "",
    ) -> None:
        ids = ids_given(proposal, redoes or self.folder.versions.last_naming(proposal.id))
        outcomes = Outcomes(self.folder, {**assumed, **self.known})
        occasion = self._occasion(proposal.id, effective, assumed)
        amended = enact(
            self.ruleset, proposal, effective, outcomes, ids, self._ids_used(), occasion
        )
        version = Version(
            effective=effective,
            cause="proposal",
            proposal=proposal.id,
            why=why,
            assumed={p: outcomes[p] for p in map(outcomes.key, amended.consulted) if p in assumed},
            ids=amended.ids,
            mends=len(proposal.mends),
            happenings=tuple(amended.happenings),
        )
        warnings = (*_repairs(proposal), *amended.warnings)
        self.add(version, amended.ruleset, amended=amended, warnings=warnings, redoes=redoes)
        self.known[proposal.id] = True

    def drop(self, numbers: Collection[int]) -> None:
        """Leave later versions out, by the keeper's word."""
        droppable = {version.number for version in self.later if not version.proposal}
        if stray := sorted(set(numbers) - droppable):
            message = f"version {stray[0]} is no correction or import that would be made again"
            raise BadInput(Problem(message, remedy="See the versions with: nomictool log"))
        self.later = [version for version in self.later if version.number not in numbers]

    def redo_later(self, through: int | None = None) -> None:
        """Make the later versions again: all, or those up to a number."""
        if not self.later:
            return
        needed = {n for version in self.later for n in (version.number, version.follows)}
        old = {e.version: e.ruleset for e in self.folder.versions.eras() if e.version in needed}
        while self.later and (through is None or self.later[0].number <= through):
            version = self.later.pop(0)
            before, after = old[version.follows or 1], old[version.number]
            if version.proposal:
                self._redo_proposal(version, version.proposal)
                if self.made and self.made[-1].redoes is version:
                    self.compare_last(Made(version, before, after))
            else:
                self._redo_edit(version, before, after)

    def compare_last(self, was: Made) -> None:
        """Warn if the proposal just applied again does other than it did, for whatever reason."""
        name = self.tip.proposal or ""
        then, now = was.doings(), self.made[-1].doings()
        lines = [f"No longer: {line}" for line in then if line not in now]
        lines += [f"Now: {line}" for line in now if line not in then]
        if lines:
            message = (
                f"{name}, applied again, differs from what it did as version {was.version.number}"
            )
            remedy = f"If that is not meant, mend or restore its file, and reapply {name}."
            file = self.folder.proposals.file(name)
            self.warnings.append(Problem(message, file, None, tuple(lines), remedy))

    def eras(self) -> Iterator[Era]:
        """The versions that would be in force."""
        line = self.folder.versions.line(self.start.number)
        kept = zip(line, self.folder.versions.eras(self.start.number), strict=True)
        new = [(made.version, made.version.era(made.after)) for made in self.made]
        return with_mends([*kept, *new])

    def edits(self) -> Edits:
        made = [(m.version, m.before, m.after) for m in self.made]
        if self._supersedes:
            retired = tuple(sorted(self._ids_used() - _refs(self.ruleset)))
            made[-1] = (replace(made[-1][0], retired=retired), *made[-1][1:])
        return self.folder.version_edits(*made)

    def commit(self, subject: str, edits: Edits | None = None, also: Iterable[str] = ()) -> str:
        """Write the versions and any further edits, with each proposal's file as it stands."""
        if self._supersedes:  # a later version, made again, may clash with the new one
            require_runnable(self.folder.ruleset, self.ruleset)
        lines = [" ".join(subject.split())]
        for made in self.made:
            lines += ["", f"Version {made.version.number}: {made.version.summary}"]
            if made.amended and not made.redoes:
                lines += [f"{step.number}. {step.summary}" for step in made.amended.steps]
        proposals = [m.version.proposal for m in self.made if m.version.proposal]
        also = [*also, *map(self.folder.proposals.file, proposals)]
        return self.folder.commit(self.edits() | (edits or {}), "\n".join(lines), also)

    def outcome(self, *commits: str) -> Outcome:
        before = self.folder.ruleset
        found = [*self.warnings, *(w for m in self.made if not m.redoes for w in m.warnings)]
        found += drift.stale_warnings(self.ruleset)
        if self._supersedes:
            found += new_troubles(before, self.ruleset)
        warnings = {(w.file, w.message, w.detail): w for w in map(self._at_rule_file, found)}
        return Outcome(tuple(self.made), before, self.ruleset, tuple(warnings.values()), commits)

    def _at_rule_file(self, problem: Problem) -> Problem:
        """A warning about a rule points to the rule's own file, as no version file is edited."""
        named = re.match(r"rule (\S+?/\S+?):? ", problem.message)
        if named and (problem.file or "").startswith(FOLDER):
            node = self.folder.files.nodes.get(("rules", named[1]))
            return replace(problem, file=node.file if node else None, line=None)
        return problem

    def _occasion(self, name: str, at: datetime, assumed: Mapping[str, bool]) -> Occasion:
        usual = version_met(self.folder, name, None) == self.start
        return Occasion(None if usual else at, assumed, on_record=not self.made)

    def _ids_used(self) -> set[str]:
        """Ids are never reused, not even those of versions that were superseded."""
        return {*self.latest.retired, *(_refs(self.folder.ruleset) if self._supersedes else ())}

    def _redo_proposal(self, version: Version, name: str) -> None:
        assert version.effective
        proposal = self.folder.proposals.find(name)
        try:
            self.add_proposal(proposal, version.effective, version.assumed, version, version.why)
        except Refusal as refusal:
            if self._trial:
                self.failures.append((name, refusal.problems))
                return
            message = f"{name} came later (version {version.number}), and would no longer apply"
            remedy = "Mend or void the steps below, and run this again."
            lead = Problem(message, self.folder.proposals.file(name), remedy=remedy)
            raise Refusal(lead, *refusal.problems) from None

    def _redo_edit(self, version: Version, before: Ruleset, after: Ruleset) -> None:
        try:
            ruleset = carry_over(before, after, self.ruleset)
        except Conflict as conflict:
            message = f"version {version.number} ({version.cause}) would no longer apply"
            remedy = f"Leave it out with --drop {version.number}, and make it again by hand."
            detail = (version.why, f"It changed {conflict}, which would be different or absent.")
            problem = Problem(message, version.file, None, tuple(filter(None, detail)), remedy)
            if not self._trial:
                raise Refusal(problem) from None
            self.failures.append((f"version {version.number}", (problem,)))
        else:
            self.add(version, ruleset, redoes=version)


def _repairs(proposal: Proposal) -> list[Problem]:
    """How the steps depart from the text. That a step is void shows in its own line."""
    mends = zip(proposal.mends, mend_lines(proposal), strict=True)
    said = [f"as read: {warning}" for warning in proposal.warnings]
    said += [f"as mended: {line}" for mend, line in mends if mend.did != VOID]
    return [Problem(f"{proposal.id}, {line}") for line in said]


def _refs(ruleset: Ruleset) -> set[str]:
    return {
        f"{book.id}/{rule_id}"
        for book in ruleset.books
        for rule in book.all_rules
        for rule_id in (rule.id, *rule.formerly)
    }
