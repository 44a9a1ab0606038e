"""The entries that `resolve` and `apply` write, in a game whose rules have actions for them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from nomictool.history.store import Edits
from nomictool.keeper.play.journal import Journal, with_chance
from nomictool.keeper.play.tally import JUST_BEFORE
from nomictool.keeper.play.writing import new_id, placed_in_file
from nomictool.problems import Problem
from nomictool.proposal.model import Proposal
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee
from nomictool.referee.verdict import Verdict
from nomictool.rulebook.model import Era, Ruleset

DECIDED, FINISHED = "proposal-decided", "proposal-finished"
KEEPER = "Keeper"


def decision(
    journal: Journal, name: str, outcome: str, closed: datetime, now: datetime
) -> list[JournalEntry]:
    """What the journal lacks of it. A first decision is entered as the votes are counted, under
    the rules that count them, and a change of it `now`."""
    earlier = [e for e in journal.mentioning(name) if e.do == DECIDED and e.by == KEEPER]
    earlier = sorted((e for e in earlier if e.fields.get("proposal") == name), key=lambda e: e.at)
    if earlier and earlier[-1].fields.get("outcome") == outcome:
        return []
    at = max(now, closed, earlier[-1].at) if earlier else closed
    fields = {"proposal": name, "outcome": outcome}
    decided = JournalEntry(at if earlier else at - JUST_BEFORE, KEEPER, DECIDED, fields, new_id())
    return [decided, finish(name, at)] if outcome == "rejected" else [decided]


def finish(name: str, at: datetime) -> JournalEntry:
    """The proposal has been rejected, or has taken effect."""
    return JournalEntry(at, KEEPER, FINISHED, {"proposal": name}, new_id())


def has_milestones(*rulesets: Ruleset) -> bool:
    codes = (r.mechanics.code for each in rulesets for _, r in each.rules() if r.mechanics)
    return any(DECIDED in code or FINISHED in code for code in codes)


@dataclass
class Entered:
    edits: Edits = field(default_factory=dict)
    said: list[str] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def entered(
    journal: Journal,
    entries: Sequence[JournalEntry],
    eras: Iterable[Era],
    changed: Iterable[Proposal] = (),
) -> Entered:
    """Those that the rules define, with their rolls and picks, ready for the command's commit.

    `eras` and the `changed` proposals are as that commit will leave them.
    """
    folder, done = journal.folder, Entered()
    if not entries:
        return done
    referee = Referee(eras, {**folder.proposals, **{p.id: p for p in changed}})

    def judge(entry: JournalEntry) -> JournalEntry | None:
        referee.advance(entry.at)
        if entry.do not in referee.actions:
            return None
        done.said += referee.told.pop(entry.fields["proposal"], []) * (entry.do == FINISHED)
        verdict = referee.judge(with_chance(referee, entry))
        done.said += verdict.said
        done.warnings += _doubts(verdict)
        return verdict.entry

    kept = journal.weave(referee, entries, judge)
    start = min(entry.at for entry in entries)
    done.warnings += [
        Problem(
            f"an effect of {failure.entry.by} failed, and changed nothing: {failure.message}",
            remedy="Carry it out yourself, with record or set.",
        )
        for failure in referee.failures
        if failure.entry.do == "effect" and failure.entry.at >= start
    ]
    if kept:
        moments = {entry.at for entry in kept}
        ties = (entry.file or "" for entry in journal.since(start) if entry.at in moments)
        _, file, text = placed_in_file(folder, kept, max(ties, default=""))
        done.edits[file] = text
    return done


def _doubts(verdict: Verdict) -> list[Problem]:
    entry = verdict.entry
    about = f"{entry.do} for {entry.fields['proposal']}"
    if verdict.kind != "legal":
        remedy = "It is in the journal, and has no effect. See: nomictool audit"
        return [Problem(f"{about} is {verdict.kind}: {verdict.message}", remedy=remedy)]
    remedy = "Check the result against the rule's text, then confirm or replace its mechanics."
    return [
        Problem(f"{about} leans on rule {ref}, whose mechanics are stale", remedy=remedy)
        for ref in verdict.stale
    ]
