"""Reading mail into a game: message by message, in the order sent, among the journal's entries."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from nomictool import times
from nomictool.arguments import time
from nomictool.history.folder import Folder
from nomictool.keeper.mail.ballots import USUAL, Ballots
from nomictool.keeper.mail.deeds import UNWORDED, Deed, UnclearDeed, the_one_legal
from nomictool.keeper.mail.docket import Docket
from nomictool.keeper.mail.findings import IGNORE, Entered, Findings, Memory, Question
from nomictool.keeper.mail.letters import (
    MAY_PROPOSE,
    Letter,
    Players,
    newcomer,
    read_letters,
    sender_key,
    short_hash,
)
from nomictool.keeper.mail.meaning import VOTE, Meaning, Meant, Situation
from nomictool.keeper.mail.statements import reworded
from nomictool.keeper.play.clock import present
from nomictool.keeper.play.journal import Journal, with_chance
from nomictool.keeper.proposals.filing import Filed
from nomictool.keeper.proposals.milestones import KEEPER
from nomictool.keeper.proposals.votes import obstacles
from nomictool.keeper.rules.procedure import with_orders_read
from nomictool.mechanics.reads import bound_values
from nomictool.mechanics.wordings import Wordings
from nomictool.problems import BadInput, Problem, Refusal, did_you_mean
from nomictool.progress import tracked
from nomictool.proposal.model import Proposal
from nomictool.referee.chance import RandomChance
from nomictool.referee.entry import JournalEntry
from nomictool.referee.referee import Referee
from nomictool.selfplay.declared import MATCH

PLAYERS = "players"  # the part of the state, if a game has it, whose keys may act
_WAITS = "moves go in order, so it is entered once the question before it is answered"


def read_mail(
    folder: Folder, paths: Sequence[Path], answers: Mapping[str, str], accept: bool
) -> Findings:
    """`answers` go by the ids of questions."""
    memory, journal = Memory.of(folder), Journal(folder)
    letters, count = read_letters(paths, folder.ruleset, memory.settled)
    clerk = _Clerk(folder, journal, memory, letters, answers, Findings(count))
    for letter in tracked(sorted(letters, key=clerk.sent), "Finding the actions"):
        clerk.take(letter)
    if unused := sorted(answers.keys() - clerk.answered):
        hint = did_you_mean(unused[0], [question.id for question in clerk.found.questions])
        remedy = hint or "It may be settled already. Read the mail again to see what is open."
        raise BadInput(Problem(f'there is no question "{unused[0]}"', remedy=remedy))
    found, filed = clerk.found, clerk.docket.changed
    if not Wordings(folder.ruleset).actions and any(q.message == UNWORDED for q in found.questions):
        remedy = "To take those of the starters: nomictool read --learn-wordings"
        found.warnings.append(Problem("the game's actions have no wordings", remedy=remedy))
    found.warnings += [
        Problem(f"{old} is distributed as {new}, and takes that number")
        for old, new in clerk.docket.renumbered.items()
    ]
    entries = [entered.entry for entered in found.entries]
    if accept:
        edits = clerk.docket.edits() | clerk.learnt.edits()
        message = f"Read the mail\n\nProposals: {len(filed)}\nEntries: {len(entries)}"
        batch = journal.append(entries, message, edits=edits, proposals=filed.values())
    else:
        batch = journal.judge(entries, filed.values())
    found.verdicts, found.commit = batch.verdicts, batch.commit
    found.warnings += batch.warnings
    return found


class _Clerk:
    def __init__(
        self,
        folder: Folder,
        journal: Journal,
        memory: Memory,
        letters: Sequence[Letter],
        answers: Mapping[str, str],
        found: Findings,
    ) -> None:
        self.found, self.learnt, self.answered = found, Memory(), set[str]()
        self._folder, self._memory, self._answers = folder, memory, answers
        coming = (p for letter in letters for p in letter.proposals if p.id)
        self.docket = Docket(folder, coming, journal.mentioning)
        self._wordings = Wordings(folder.ruleset)
        self._now = times.now()
        start = min(map(self.sent, letters), default=self._now)
        self._run = journal.replay(start)
        since = journal.since(start)
        self._ids = {entry.id for entry in since}
        self._later = deque(sorted((e for e in since if e.at > start), key=lambda e: e.at))
        state = self._run.referee.state
        self._actors = {KEEPER} | (set() if PLAYERS in state else {e.by for e in journal.entries})
        self._known: tuple[int, Players] = -1, Players(())
        self._threads: dict[tuple[str, str], str] = {}
        self._journal = journal
        self._unfiled = False  # a proposal is in question, and later votes may be on it

    def sent(self, letter: Letter) -> datetime:
        return self._time(letter) or self._now

    def _time(self, letter: Letter) -> datetime | None:
        """A date that is well in the future comes from a wrong clock."""
        if (sent := letter.about.sent) and sent < self._now + timedelta(days=1):
            return sent
        answer = self._answer(_question_id(letter.key, "time"))
        return time(answer) if answer and answer != IGNORE else None

    def _answer(self, question: str) -> str | None:
        if (answer := self._answers.get(question)) is not None:
            self.answered.add(question)
        return IGNORE if answer and answer.lower() == IGNORE else answer

    @property
    def _players(self) -> Players:
        part = self._run.referee.state.get(PLAYERS)
        names = part if isinstance(part, dict) else {}
        if self._known[0] != len(names) + len(self._actors):
            self._known = len(names) + len(self._actors), Players([*self._actors, *names])
        return self._known[1]

    def take(self, letter: Letter) -> None:
        at = self.sent(letter)
        while self._later and self._later[0].at <= at:
            self._run.play(self._later.popleft())
        self._run.referee.advance(at)
        thread = letter.file, letter.about.subject.removeprefix("Re: ")
        if letter.key in self._memory.topics:
            self._threads[thread] = self._memory.topics[letter.key]
        if letter.key in self._memory.settled:
            return
        asked = len(self.found.questions)
        topic = self._threads.get(thread, "") if letter.about.threaded else ""
        parts = self._parts(letter, topic)
        if letter.about.threaded and letter.key in self.learnt.topics:
            self._threads[thread] = self.learnt.topics[letter.key]
        if parts is not None:
            whole = len(self.found.questions) == asked
            self.learnt.settled |= {letter.key} if whole else {_part(letter, p) for p in parts}

    def _parts(self, letter: Letter, topic: str) -> list[str] | None:
        """Enter or ask, and give the parts that are now settled. None if it is only talk."""
        meant, ignored = self._meant(letter, topic)
        if not (meant or ignored or letter.proposals or letter.unread):
            return None
        settled = ignored + [
            f"u{n}"
            for n, fault in enumerate(letter.unread)
            if self._is_open(letter, f"u{n}") and self._ask(letter, f"u{n}", "unread", fault)
        ]
        if not (meant or letter.proposals):
            return settled
        first = letter.statements[meant[0].statement].text if meant else letter.about.subject
        by = self._sender(letter, meant)
        anonymous = not (meant or letter.about.sender)  # a saved text, which the keeper vouches for
        if not (by or anonymous):
            who = " ".join(dict.fromkeys([letter.about.sender, letter.about.address])).strip()
            message = f"which player is {who}?" if who else "it does not say who sent it"
            key = sender_key(letter.about, letter.key)
            ignored_sender = self._ask(letter, "", "sender", message, first, name=_question_id(key))
            if not ignored_sender and [m.doubt for m in meant[:1]] == [UNWORDED]:  # a join, perhaps
                self._ask(letter, meant[0].statement, "words", UNWORDED, first)
        elif meant and not self._time(letter):
            self._ask(letter, "time", "time", "it has no date, or one in the future", first)
        else:
            settled += self._propose(letter, by or "")
            if meant and letter.proposals and self._in_turns:  # it may vote on its own proposal
                meant, _ = self._meant(letter, topic)
            settled += self._enter(letter, by or "", meant)
        return settled

    def _is_open(self, letter: Letter, part: object) -> bool:
        return _part(letter, part) not in self._memory.settled

    def _ask(
        self,
        letter: Letter,
        part: object,
        kind: str,
        message: str,
        text: str = "",
        line: int = 0,
        name: str = "",
    ) -> bool:
        """True if the keeper has said to ignore it."""
        name = name or _question_id(letter.key, part)
        if self._answer(name) == IGNORE:
            return True
        text = (text or letter.about.subject)[:400]
        self.found.questions.append(
            Question(letter, line or letter.line, text, message, name, kind)
        )
        return False

    def _meant(self, letter: Letter, topic: str) -> tuple[list[Meant], list[str]]:
        """Also the statements that the keeper has said to ignore."""
        ignored = []
        for n, statement in enumerate(letter.statements if self._answers else ()):
            answer = self._answer(_question_id(letter.key, n))
            if answer == IGNORE:
                ignored.append(n)
            elif answer:
                letter.statements[n] = reworded(statement, answer)
        referee, at = self._run.referee, self.sent(letter)
        voting = referee.actions.get(VOTE)
        rule = referee.era.ruleset.rule(voting.rule) if voting else None
        listed = bound_values(rule).get("choices") if rule else None
        choices = [c.upper() for c in listed] if isinstance(listed, tuple) else USUAL
        words = {c.lower(): c for c in choices} | {
            w: c.upper() for w, c in self._wordings.votes.items()
        }
        ballots = Ballots(words, self.docket.titles, self._players.named)
        table = Situation(
            referee,
            self._wordings,
            ballots,
            choices,
            self.docket.all,
            lambda: self.docket.pending(at),
            lambda changing: self._at_hand(letter, changing),
        )
        meant = Meaning(table, letter.quoted, topic, letter.cites).of(letter.statements)
        for n in range(len(letter.statements) if self._answers else 0):
            silent = n not in ignored and all(each.statement != n for each in meant)
            if silent and _question_id(letter.key, n) in self._answers:
                meant.append(Meant(n, None, "the answer is neither a vote nor an action"))
        still = [
            m for m in meant if m.statement not in ignored and self._is_open(letter, m.statement)
        ]
        return still, list(map(str, ignored))

    @property
    def _in_turns(self) -> bool:
        return self._run.referee.defines(MAY_PROPOSE)

    def _at_hand(self, letter: Letter, changing: bool) -> str:
        """Where proposals come in turn, the one open proposal that awaits the sender's vote."""
        if not self._in_turns or self._unfiled:
            return ""
        by = (self._sender(letter, ()) or "").casefold()

        def has_voted(name: str) -> bool:
            entries = [*self._journal.mentioning(name), *(e.entry for e in self.found.entries)]
            votes = (e for e in entries if e.do == VOTE and e.fields.get("proposal") == name)
            return any(vote.by.casefold() == by for vote in votes)

        own = [filed.proposal.id for of, filed in self.found.proposals if of is letter]
        pending = self.docket.pending(self.sent(letter))
        names = own or [name for name in pending if has_voted(name) == changing]
        numbers = re.findall(r"(?i)(?:\bprop\w* #?|\bp|#)(\d+)\b", letter.about.subject)
        if numbers and not own:
            names = [name for name in pending if name[1:] in numbers]
        elif not own and (titled := self.docket.titles.within(letter.about.subject)):
            # A late vote, in an earlier proposal's thread. One proposed there has no title.
            names = [name for name in names if name in titled or not self.docket.all[name].title]
        return names[0] if len(names) == 1 else ""

    def _out_of_turn(self, by: str, at: datetime) -> str:
        """Why the player could not propose then, nor now. A keeper may end a turn late."""
        if not (by and self._in_turns):
            return ""
        for name, other in self.docket.all.items():
            if other.author == by and other.status == "pending" and name in self.docket.pending(at):
                return f"{by}'s {name} is still pending. To revise it, see propose --replace"
        reason = _why_not(self._run.referee, by)
        return reason if reason and _why_not(self._journal.at(present(self._folder)), by) else ""

    def _sender(self, letter: Letter, meant: Sequence[Meant]) -> str | None:
        key, players = sender_key(letter.about, letter.key), self._players
        if (answer := self._answer(_question_id(key))) and answer != IGNORE:
            name = players.named(answer) or answer
            if PLAYERS in self._run.referee.state and not (
                players.named(name) or self._joins(letter, name, meant)
            ):
                hint = did_you_mean(name, self._run.referee.state[PLAYERS])
                raise BadInput(
                    Problem(f'"{name}" was not a player then', remedy=hint or "Name a player.")
                )
            self.learnt.senders[key] = name
        if known := self.learnt.senders.get(key) or self._memory.senders.get(key):
            return known
        deed = next((m.deed for m in meant if m.deed), None)
        given = deed.fields.get("by") if deed else None
        if (sender := players.sender(letter.about)) and not given:
            return sender
        new = given or newcomer(letter.about, letter.statements)
        if new and self._joins(letter, new, meant):
            if letter.about.address or given:
                self.learnt.senders[key] = new
            return str(new)
        return sender

    def _joins(self, letter: Letter, name: str, meant: Sequence[Meant]) -> bool:
        """Whether the first action makes its sender a player."""
        if not (deed := next((m.deed for m in meant if m.deed), None)) or self._players.named(name):
            return False
        fields = {key: value for key, value in deed.fields.items() if key != "by"}
        referee = self._run.referee
        with referee.attempt(
            JournalEntry(self.sent(letter), name, deed.do, fields), RandomChance({})
        ):
            return name in referee.state.get(PLAYERS, ())

    def _propose(self, letter: Letter, by: str) -> list[str]:
        settled = []
        if letter.proposals and not letter.official:
            letter.unsure = letter.unsure or self._out_of_turn(by, self.sent(letter))
        for n, proposal in enumerate(letter.proposals):
            if not self._is_open(letter, part := f"p{n}"):
                continue
            answer = self._answer(_question_id(letter.key, part))
            senders_names = ("", letter.about.sender, letter.about.address.partition("@")[0])
            own = not letter.official and proposal.author in senders_names
            author = by if own else self._players.named(proposal.author) or proposal.author
            try:
                if answer == IGNORE or (letter.unsure and (answer or "").lower() != "yes"):
                    raise UnclearDeed(letter.unsure)
                if not proposal.id and letter.official:
                    raise UnclearDeed(
                        "these lines of a distribution belong to no numbered proposal"
                    )
                filed = self.docket.add(replace(proposal, author=author))
            except UnclearDeed as unclear:
                text = " ".join(f"{proposal.id} {proposal.title or proposal.text}".split())
                kind = "proposal" if str(unclear) == letter.unsure else "unread"
                settled += [part] * self._ask(
                    letter, part, kind, str(unclear), text, proposal.origin.line or 0
                )
                self._unfiled = self._unfiled or part not in settled
                continue
            settled.append(part)
            if filed:
                self._show(letter, filed)
            if letter.about.threaded and len(letter.proposals) == 1 and (filed or proposal).id:
                self.learnt.topics[letter.key] = (filed or proposal).id
        return settled

    def _show(self, letter: Letter, proposal: Proposal) -> None:
        """Where its vote follows at once, the keeper hears now of what would stop it."""
        folder = self._folder
        filed = Filed(
            with_orders_read(folder.ruleset, proposal), folder.proposals.file(proposal.id)
        )
        self.found.proposals.append((letter, filed))
        if self._in_turns and not filed.unread:
            self.found.warnings += [
                Problem(
                    f"{proposal.id} cannot be applied as it stands", detail=(p.message, *p.detail)
                )
                for p in obstacles(folder, proposal)
            ]

    def _enter(self, letter: Letter, by: str, meant: Sequence[Meant]) -> list[str]:
        doubted, uses = set[int](), Counter[str]()
        for n, deed, doubt in meant:
            statement = letter.statements[n]
            if deed:
                what = short_hash(n, deed.do, sorted(deed.fields.items()))
                uses[what] += 1
                name = _part(letter, f"{n}-{short_hash(what, uses[what], size=4)}")
                try:
                    if name not in self._ids:
                        if doubted and MATCH in self._run.referee.actions[deed.do].by_name:
                            raise UnclearDeed(_WAITS)
                        entry = self._played(
                            JournalEntry(self.sent(letter), by, deed.do, {}, name), deed
                        )
                        self.found.entries.append(
                            Entered(letter, statement.line, statement.text, entry)
                        )
                    continue
                except UnclearDeed as unclear:
                    doubt = str(unclear)
            self._ask(letter, n, "words", doubt, statement.text, statement.line)
            doubted.add(n)
        return [str(each.statement) for each in meant if each.statement not in doubted]

    def _played(self, entry: JournalEntry, deed: Deed) -> JournalEntry:
        """A field left out, such as the match, gets the one value that makes the action legal."""
        referee, fields = self._run.referee, dict(deed.fields)
        if fields.pop("by", entry.by).casefold() != entry.by.casefold():
            raise UnclearDeed(f"it was sent by {entry.by}")
        for field in referee.actions[deed.do].fields:
            if field.required and field.name not in fields:
                only = the_one_legal(referee, entry._replace(fields=fields), field)
                fields = {field.name: only, **fields}
        entry = with_chance(referee, entry._replace(fields=fields))
        referee.judge(entry)
        self._actors |= set() if PLAYERS in referee.state else {entry.by}
        return entry


def _why_not(referee: Referee, by: str) -> str:
    try:
        referee.call(MAY_PROPOSE, by)
    except Refusal as refusal:
        return f"{by} may not propose, by {refusal.problems[0].message}"
    return ""


def _part(letter: Letter, part: object) -> str:
    return f"{letter.key}#{part}"


def _question_id(*parts: object) -> str:
    return "q" + short_hash(*parts, size=7)
