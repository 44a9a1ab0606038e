"""What the statements of one message do: its votes, its other actions, and what is in doubt."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nomictool.keeper.mail import moods
from nomictool.keeper.mail.ballots import (
    ENDORSE,
    Ballots,
    BallotToken,
    Cast,
    Named,
    Vote,
    is_answer,
    is_loud,
    named_in,
    symbols,
)
from nomictool.keeper.mail.deeds import UNWORDED, Deed, UnclearDeed, read_deeds
from nomictool.keeper.mail.statements import MUSING, Statement
from nomictool.mechanics.wordings import Wordings
from nomictool.referee.referee import Referee

VOTE, RETRACT = "vote", "retract-vote"
_VERBS = {"vote", "abstain", "endorse", "retract", "withdraw", "change", "cast"}
_OTHER_VERBS = {"spend", "buy", "sell", "claim", "create", "destroy", "call", "submit", "award"}
_MASKED = re.compile(r'"[^"]*"|`[^`]*`|(?<!\w)\'I [^\']*\'')
_SUBJECT = re.compile(rf"\bI (?:(?:{moods.ADVERBS}),? )+(?!not\b)")
_OPENER = re.compile(rf"(?i)^(?:(?:{moods.OPENERS})[,:]? )+")
_PARTING = re.compile(
    rf"(?i)(?:[,;:]| -+| (?=(?:and|but|so|then) ))(?: ?\b(?:{moods.OPENERS}),?)* (?=\w)"
)
_THEREFORE = re.compile(r"\b(?:so|but|therefore|hence) I\b")
_ELSEWHERE = re.compile(r"(?i)(?:on|regarding|as for) (?:the|\w+'s|my) (?!whole|other hand|merits)")
_PREAMBLE = re.compile(
    r"I vote(?:,? (?:as|follows|following|thus|thusly|like|so|shown|indicated|below|on|in|each|of"
    r"|the|this|these|week's|current|latest|pending|batch|distribution|proposals|decisions))+:"
)
_UNREAD_VOTE = "it looks like a vote, and cannot be read"
_LONGEST = 2000  # characters in a sentence


class Meant(NamedTuple):
    statement: int
    deed: Deed | None
    doubt: str = ""


@dataclass
class Situation:
    """The game as it stood when a message was sent."""

    referee: Referee
    wordings: Wordings
    ballots: Ballots
    choices: Collection[str]
    proposals: Collection[str]
    pending: Callable[[], list[str]]
    at_hand: Callable[[bool], str]  # what a vote, or a change of vote, that names nothing is on


@dataclass
class Meaning:
    table: Situation
    quoted: Sequence[str] = ()  # the numbers of the proposals that the message quotes
    topic: str = ""  # the proposal of its thread
    cites: bool = False  # the message quotes a vote or an action
    _found: list[tuple[int, Cast | Deed | str]] = field(default_factory=list)
    _doubted: set[str] = field(default_factory=set)  # proposals on which a vote is in doubt
    _about: list[Named] = field(default_factory=list)  # what a vote that names nothing is on
    _heading: Vote | None = None  # what a proposal with no vote beside it gets
    _adrift: bool = False  # a vote has stood above the quotations, so others may
    _terse: bool = False  # the message has no room for talk

    def of(self, statements: Sequence[Statement]) -> list[Meant]:
        self._terse = all(len(statement.text.split()) < 3 for statement in statements)
        self._about = topic = [Named(self.topic)] if self.topic else []
        for n, statement in enumerate(statements):
            if statement.first and (quote := statement.under):
                named = self.table.ballots.quoted(quote.number, quote.words)
                if named and (self._adrift or not quote.sure):
                    named = Named(
                        named.id, "it is not clear which of the quoted proposals it is on"
                    )
                self._about, self._heading = [named] if named else topic, None
            self._found += [(n, found) for found in self._statement(statement)]
        if self.cites and not self._found:
            doubt = "it may pass on or correct the action that it quotes"
            self._doubt_first(statements, moods.passes_on, doubt)
        if all(isinstance(found, Deed) for _, found in self._found) and self.table.at_hand(False):
            self._doubt_first(statements, self._may_answer, _UNREAD_VOTE)
        return list(self._settled())

    def _doubt_first(
        self, statements: Sequence[Statement], fits: Callable[[str], bool], doubt: str
    ) -> None:
        for n, statement in enumerate(statements):
            if fits(statement.text):
                self._found.append((n, doubt))
                return

    def _may_answer(self, text: str) -> bool:
        """Whether it may be a vote that is awaited: "Yes from me", but not "No idea"."""
        alone = not text.endswith("?") and re.search(r"V(?:$|[,.:f-])", self._row(text[:_LONGEST]))
        return bool(alone) or is_answer(text)

    def _statement(self, statement: Statement) -> list[Cast | Deed | str]:
        text = _SUBJECT.sub("I ", re.sub(r"\bi\b(?!\.)", "I", statement.text[:_LONGEST]))
        if statement.doubt == MUSING and not text.startswith("I "):
            return []
        found: list[Cast | Deed | str] = []
        lead, about = "", self._about
        answering = statement.first and bool(
            about or (is_answer(statement.text) and self.table.at_hand(False))
        )
        for clause in self._clauses(text):
            new = self._clause(clause, about, answering and not lead)
            casts = [cast for cast in new if isinstance(cast, Cast) and not cast.every]
            about = casts[-1].named if casts else about
            if not new:
                tokens = self.table.ballots.tokens(clause)
                if re.fullmatch(r":?P(?:[,&]*P)*[:,.-]*", symbols(tokens)):
                    about = named_in(tokens)
                elif _ELSEWHERE.match(clause):
                    about = []
            if new and (
                moods.reserved(lead) or (moods.reports(lead) and not _THEREFORE.search(text))
            ):
                new = [f'it comes after "{lead.strip()[-80:]}"']
            lead += "" if new else f" {clause}"
            found += new
        if not found and (self.cites or self._found) and moods.ECHO.match(statement.text):
            found = ["it may repeat an action that is above it, or quoted"]
        elif not found and moods.OF_A_VOTE.match(text):
            found = [_UNREAD_VOTE]
        elif not found and re.search(r"\bI hereby\b", _MASKED.sub("", statement.text)):
            found = [UNWORDED]
        if not found or (text.endswith("?") and re.match(r"(?i)if\b", text)):
            self._pass_on(statement, text)
            return []
        doubt = statement.doubt or "it is too long to read" * (len(statement.text) > _LONGEST)
        if found and moods.conditional(self._untitled(text)):
            doubt = "it is conditional"
        elif found and (text.endswith("?") or moods.TAKES_BACK.search(lead)):
            doubt = doubt or "it may not be meant"
        if found and (doubt or any(isinstance(each, str) for each in found)):
            named = named_in(self.table.ballots.tokens(text))
            self._doubted |= {each.id for each in named or self._about}
        return [doubt] if found and doubt else found

    def _row(self, text: str) -> str:
        return symbols(self.table.ballots.tokens(text))

    def _untitled(self, text: str) -> str:
        tokens = self.table.ballots.tokens(text) if moods.conditional(text) else []
        for token in tokens:
            text = text.replace(token.text, "") if token.named else text
        return re.sub(r"(?i)everything else", "", text)

    def _pass_on(self, statement: Statement, text: str) -> None:
        """A line that only names a proposal says what the next line is about."""
        tokens = self.table.ballots.tokens(text) if len(text) < 200 else []
        if re.fullmatch(r":?P(?:[,&]*P)*[:.]?", symbols(tokens)):
            self._about = named_in(tokens)
        elif any(token.named for token in tokens) and not statement.first:
            self._about = []

    def _clauses(self, text: str) -> Iterator[str]:
        """The sentence, cut before each "I" and each further verb that shares one."""
        masked = _MASKED.sub(lambda found: "_" * len(found[0]), text)
        masked = re.sub(r"\([^()]*\)|(?<=\w )\[[^][]*\]", lambda found: "_" * len(found[0]), masked)
        verbs = self.table.wordings.verbs | _VERBS | _OTHER_VERBS
        start, subject = 0, ""
        for gap in _PARTING.finditer(masked):
            word = re.split(r"[^\w']", masked[gap.end() : gap.end() + 30])[0]
            clause = _OPENER.sub("", subject + text[start : gap.start()])
            shared = word in verbs and clause.startswith("I ") and gap[0] not in (": ", " - ")
            if word == "I" and re.fullmatch(":[AO](?:,?X[P,&]+)?", self._row(clause)):
                continue  # "On the others, I vote FOR"
            if (word.partition("'")[0] == "I" or shared) and gap.start() > start:
                yield clause
                start, subject = gap.end(), "I " * shared
        yield _OPENER.sub("", subject + text[start:])

    def _clause(self, clause: str, about: list[Named], answering: bool) -> list[Cast | Deed | str]:
        ballots, wordings = self.table.ballots, self.table.wordings
        tokens = ballots.tokens(clause)
        row = symbols(tokens)
        if (
            re.fullmatch(r"I?:?V:+", row)
            and clause.endswith(":")
            and not (answering and row[0] == "V")
        ):
            self._heading = next(token.vote for token in tokens if token.vote)
            return []
        if self._heading and re.fullmatch(r"P(?:[,&]*P)*\.?", row):
            return [Cast(self._heading, named_in(tokens))]
        if self._heading and row[:1] == "P" and "V" not in row:
            return [_UNREAD_VOTE]
        self._heading = None
        if casts := ballots.read(clause, tokens) or self._after_a_colon(clause, tokens):
            meant = self._terse or bool(re.search("[ICR]", row)) or any(map(is_loud, tokens))
            return [self._placed(cast, about, meant) for cast in casts]
        if (re.fullmatch(r"I[:.]*", row) or _PREAMBLE.fullmatch(clause)) and (
            clause.endswith(":") or "follow" in clause or not answering
        ):
            return []
        verb = clause.removeprefix("I ").partition(" ")[0].lower().rstrip(".!,")
        votes = ballots.resembles(
            clause, tokens, answering or bool(about and any(map(is_loud, tokens)))
        )
        if verb in wordings.verbs and (moods.performs(clause) or wordings.readings(clause)):
            try:
                return list(read_deeds(clause, wordings, self.table.referee))
            except UnclearDeed as unclear:
                return [str(unclear)]
        if votes:
            return [_UNREAD_VOTE]
        bare = _MASKED.sub("", clause)
        if moods.performs(bare) or self._hints_at_action(bare):
            return [UNWORDED]
        return []

    def _after_a_colon(self, clause: str, tokens: list[BallotToken]) -> list[Cast] | None:
        """As in "Here is my ballot: FOR 12"."""
        colon = next((n for n, token in enumerate(tokens) if token.text == ":"), 0)
        lead = clause[: tokens[colon].start] if colon else ""
        own = re.search(r"(?i)\bmy (?:votes?|ballot)\b|^correction$", lead)
        if not own or moods.reserved(lead) or moods.reports(lead) or re.search(r"\d", lead):
            return None
        return self.table.ballots.read(clause, tokens[colon + 1 :])

    def _hints_at_action(self, clause: str) -> bool:
        """An action with no subject, or one that is within another clause."""
        verbs = self.table.wordings.verbs | _VERBS
        first, _, rest = clause.lower().rstrip(".!").partition(" ")
        stems = {first, *(first.removesuffix("ing") + e for e in ("", "e")), first[:-4]}
        if clause.endswith("?"):
            return False
        if stems & (verbs - _VERBS) and (not rest or re.match(r"(?:\w+ )?\d|the game", rest)):
            return True
        said = moods.POLITELY.sub("I ", clause)
        for inner in re.finditer(r"\b(?=(I (\w+)[^.]*))", said):
            if (
                inner[2] in verbs
                and moods.performs(inner[1])
                and re.search(r"[\dA-Z]", inner[1][1:])
            ):
                return not re.search(
                    r"(?i)\b(?:if|when|whether|before|how|why|should|until) $",
                    said[: inner.start()],
                )
        third = re.match(r"(\w+)(?:, have| (\w+)s)(?: [A-Z]\w+)? \d", clause)  # "Ada pays Bram 5"
        if third and self.table.ballots.player(third[1]):
            given = re.search(r" [A-Z]", clause) and third[2] in verbs
            return bool(given or not third[2] or "from me" in clause)
        second = clause.startswith("I ") and moods.SECOND_VERB.search(clause)
        if second and not moods.NOT_MEANT.search(clause) and moods.performs(f"I {second[1]}"):
            return True
        return bool(moods.HANDS_OVER.search(clause))

    def _placed(self, cast: Cast, about: list[Named], meant: bool) -> Cast | str:
        """A "No." amid talk is not surely `meant` as a vote."""
        if not (cast.named or cast.every):
            if meant and not about and (name := self.table.at_hand(cast.changes or not cast.vote)):
                about = [Named(name)]
            if not about:
                self._adrift = self._adrift or not self._found
                return "it does not say which proposal it is on"
            cast.named = list(about)
        return cast

    def _settled(self) -> Iterator[Meant]:
        """Only the whole message shows what "the others" are, and whether two votes clash."""
        casts = [found for _, found in self._found if isinstance(found, Cast)]
        named = {each.id for cast in casts for each in cast.named} | self._doubted
        standing: dict[str, Vote | None] = {}
        clashing = set()
        for cast in casts:
            for each in () if cast.every else cast.named:
                before = standing.get(each.id)
                if before and cast.vote and before != cast.vote and not cast.changes:
                    clashing.add(each.id)
                standing[each.id] = cast.vote
        for n, found in self._found:
            if isinstance(found, str):
                yield Meant(n, None, found)
            elif isinstance(found, Deed):
                yield Meant(n, found)
            else:
                for each in self._every(found, named, casts) if found.every else found.named:
                    doubt = each.doubt or f"{each.id} is given two votes" * (each.id in clashing)
                    doubt = doubt or self._fault(found.vote, each.id)
                    yield Meant(n, None, doubt) if doubt else Meant(n, _deed(found.vote, each.id))

    def _every(self, cast: Cast, named: set[str], casts: list[Cast]) -> list[Named]:
        words = cast.every.lower().partition("except")[0]
        pending = [name for name in self.table.pending() if name not in named]
        quoted = [f"p{number}" for number in self.quoted if f"p{number}" not in named]
        if re.search("these|those|them|above|below|this|listed|both", words):
            meant = quoted if "both" not in words or len(quoted) == 2 else []
        elif re.search("pending|open|current|outstanding", words) or not quoted:
            meant = pending
        else:
            meant = pending if set(quoted) == set(pending) else []
        unknown = any(name not in self.table.proposals for name in named)
        rivals = sum(bool(other.every) for other in casts) > 1
        if not meant or unknown or rivals or (cast.others and not named):
            return [Named("", f'it is not clear which proposals "{cast.every}" means')]
        return [Named(name) for name in meant] + [each for each in cast.named if each.doubt]

    def _fault(self, vote: Vote | None, name: str) -> str:
        action = self.table.referee.actions.get(VOTE if vote else RETRACT)
        if name not in self.table.proposals:
            return f"there is no proposal {name}"
        if not action or not action.takes.issuperset(_deed(vote, name).fields):
            what = "a retraction" if not vote else "an endorsement" if vote.endorse else "a vote"
            return f"no rule then in force has an action for {what}"
        if vote and vote.choice not in (*self.table.choices, ENDORSE):
            return f"{vote.choice} is not one of the game's votes: {', '.join(self.table.choices)}"
        return ""


def _deed(vote: Vote | None, proposal: str) -> Deed:
    if vote is None:
        return Deed(RETRACT, {"proposal": proposal})
    endorsed = {"endorse": vote.endorse} if vote.endorse else {}
    return Deed(VOTE, {"proposal": proposal, "vote": vote.choice, **endorsed})
