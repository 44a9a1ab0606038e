"""Votes as people write them. A clause becomes a row of symbols, which a small grammar reads.

V  a vote           P  proposals by number or title    A  all of them    O  the others
I  "I vote"         C  "I change my vote"              R  "I retract my vote"
T  "this one"       X  "except"                        W  "on which"
:  "on", a colon    ,  a comma    &  "and"    -  a dash    f  "from"    t  "to"
.  the opening of a comment       w  any other word
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nomictool.keeper.mail import moods
from nomictool.problems import nearest
from nomictool.proposal.model import Proposal

ENDORSE = "ENDORSE"
USUAL = ("FOR", "AGAINST", "ABSTAIN", "PRESENT", ENDORSE)  # a vote, whether or not a game has it
_WIDEST = 500  # proposals in a range

_NOUN = r"(?:proposals?|props?\.?|motions?|decisions?|ones?)"
_OPEN = r"(?:pending|open|current|distributed|outstanding|listed)"
_HERE = r"(?:these|those|them|the above|above|below|in this distribution)"
_MY_VOTE = r"my (?:(?:previous|earlier|last|current|for|against) )?(?:votes?|ballots?)"
_NUMBER = r"(?:p|#|no\. ?)?\d{1,9}(?:/\d{1,3})?(?!\w|[.,]\d\b)[*+~]?"
_FOR_WHY = r"(?-i:for) (?:now|(?:\w+ ){0,2}reasons?|\w+'s sake|what it's worth)"  # and is no vote
_SYMBOLS = {
    "C": rf"I (?:change|switch|amend|correct) {_MY_VOTE}",
    "R": rf"I (?:retract|withdraw|rescind|cancel|take back) (?:{_MY_VOTE}|this vote|that vote)",
    "I": r"I (?:vote|cast (?:(?:a|my|these|the following) )?(?:votes?|ballots?)(?: of)?)"
    r"|my (?:votes?|ballot)(?: is| are)?|I(?= abstain| endorse)|votes?(?=:)|a vote of"
    r"|CoV(?: to)?",
    "O": rf"(?:(?:all|each|every)(?: of)? )?(?:the )?(?:others?|rest|remaining|remainder)"
    rf"(?: {_OPEN})?(?: {_NOUN})?|everything else"
    rf"|(?:all|each|every)(?: {_OPEN})?(?: {_NOUN})?,? except (?:as|where) noted(?: below)?",
    "A": rf"(?:all|each|every(?:thing)?|both)(?! (?:of )?(?:{_NOUN} )?[p#]?\d)"
    rf"(?: of)?(?: {_HERE}| the)?(?: currently)?(?: {_OPEN})?(?: {_NOUN})?(?: {_HERE})?"
    r"(?: (?:currently |now )?(?:in (?:its|their) voting periods?|up for (?:a )?vot(?:e|ing)))?",
    "T": rf"(?:this|that)(?: {_NOUN})?(?! \w+s\b)|it(?![' ]\w)",
    "X": r"except(?: for| on)?|apart from|other than|save|but(?= [p#]?\d)",
    "W": r"(?:on |for )?(?:which|where)(?= I (?:vote|abstain|endorse))",
    "": r"(?:(?:in )?the )?(?:Agoran )?decisions? (?:(?:on|of|about) )?(?:whether )?to adopt"
    r"|(?:strong|reluctant|firm|definite|enthusiastic|emphatic)(?:ly|ally)?(?= (?-i:[A-Z]{3}))"
    rf"|{_NOUN}|the|following|titled|entitled|called|named|numbers?|as follows"
    r"|instead|too|as well|also|inclusive|(?:each|all|both)(?: of)?|is|\"|'|[^\w\s,;:=|&(\[.?-]+",
    ":": r"on|re|regarding|as for|[:=|]|-+>|\.{2,}(?= ?\w)",
    "&": r"and|but|&",
    ",": r"[,;]",
    "-": r"-+",
    "f": r"from",
    "t": r"to",
    ".": r"because|since|as|though|although|of course|obviously|naturally|with|[.!]+"
    rf"|per|regardless|anyway|I (?:guess|suppose)|{_FOR_WHY}",
}
_WHY = re.compile(_FOR_WHY)
_WORD = re.compile(r"[\w'-]+|\S")
_SYMBOL = [(s, re.compile(rf"(?:{p})(?!(?<=\w)[\w'])", re.I)) for s, p in _SYMBOLS.items()]
_RANGE = re.compile(
    rf"({_NUMBER})(?:(?: ?(?:-|\.\.) ?| (?:to|through|thru) (?:{_NOUN} )?)({_NUMBER}))?", re.I
)
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|[:;]-?[()DP](?!\w)")

_LIST = r"P(?:[,&]*:?P)*"
_WHICH = rf"(?:[AO](?:,?X{_LIST})?|{_LIST}|T)"
_VOTE_FIRST = rf"I?:?V[:-]?{_WHICH}(?:,?WI:?V)?"
_VOTE_LAST = rf":?{_WHICH}[:,.-]*I?:?V"
_GAP = r"[,&]*"
_END = r"(?=$|[,&.-]|:w)"
_FORMS = [
    re.compile(form + _END)
    for form in (
        rf"R:?{_LIST}|R:?T?(?=$|[.&])",
        rf"(?::{_LIST}C|C(?::?{_WHICH})?)(?:fV)?[t:]V(?::{_WHICH})?",
        rf"{_VOTE_FIRST}(?:{_GAP}{_VOTE_FIRST})*",
        rf"(?:I:?)?{_VOTE_LAST}(?:{_GAP}{_VOTE_LAST})*",
        r"I?:?V",
    )
]
_GROUPS = [re.compile(_VOTE_FIRST), re.compile(_VOTE_LAST)]
_ASSENT = re.compile(
    r"(?i)\W*(?:y|n|f|a|yes|no|aye|nay|yea|yep|nope|sure|ok|[+-]1|ditto|same(?: \w+){0,2}|me too"
    r"|I do (?:the same|likewise|too)|(?:whatever|however|as) \w+ (?:votes|does|says)|follow \w+"
    r"|likewise|as above|agreed?|in favou?r|opposed?|support|veto|approved?|reject|pass"
    r"|I(?:'m| am) (?:all )?(?:for|against|in favou?r|opposed)(?: of| to)?(?: it| this| that)?"
    r"|(?:fine|ok|okay) (?:by|with) me|sounds good(?: to me)?|I (?:dis)?agree"
    r"|(?:hell|oh|absolutely|definitely)(?: yes| no| not)?|no way|thumbs \w+|see above|\"|never"
    r"|(?:I(?:'ll)? (?:go|side) )?with (?-i:[A-Z])\w+(?: on this(?: one)?)?|denounce \w+"
    r"|yes please|not a chance"
    r"|.*(?:[,;]| so| vote) (?:for|against|abstain)(?: (?:it|this))?(?<!for it)"
    r"|[👍👎✓✔✗❌✅])\W*"
)
_NARROWING = re.compile(r"\W*(?:with|which|that|those|i\.e|namely|by|from|about)\b")
_AT_LAST = re.compile(r"(?:, (?:but |so )?|\b(?:go with|have to vote) )(?=[A-Z]{3})")


class Vote(NamedTuple):
    choice: str
    endorse: str = ""


class Named(NamedTuple):
    """A proposal as a voter names it."""

    id: str
    doubt: str = ""


class BallotToken(NamedTuple):
    symbol: str
    start: int
    text: str
    vote: Vote | None = None
    named: tuple[Named, ...] = ()


@dataclass
class Cast:
    """One vote, or with none a retraction, on some proposals."""

    vote: Vote | None
    named: list[Named] = field(default_factory=list)  # with `every`, those that are excepted
    every: str = ""  # the words for all of them, or for the others
    others: bool = False
    changes: bool = False


class Titles:
    """The proposals' titles, found by their first word."""

    def __init__(self, proposals: Iterable[Proposal]) -> None:
        self.of: dict[str, str] = {}
        self._by_word: dict[str, dict[str, list[str]]] = {}
        for proposal in proposals:
            self.add(proposal.id, proposal.title)

    def add(self, name: str, title: str) -> None:
        self.of[name] = title = " ".join(title.replace("’", "'").lower().split()).rstrip(".!?")
        if (word := _WORD.match(title)) and title.upper() not in USUAL and not title.isdecimal():
            self._by_word.setdefault(word[0], {}).setdefault(title, []).append(name)

    def at(self, text: str, start: int) -> tuple[int, list[str]]:
        """The end of the longest title that starts here, and the proposals that have it."""
        word = _WORD.match(text, start)
        best: tuple[int, list[str]] = (start, [])
        for title, names in self._by_word.get(
            word[0].lower().rstrip("'") if word else "", {}
        ).items():
            end = start + len(title)
            if text[start:end].lower() == title and not text[end : end + 1].isalnum():
                best = max(best, (end, names))
        return best

    def within(self, text: str) -> list[str]:
        return [name for word in _WORD.finditer(text) for name in self.at(text, word.start())[1]]


class Ballots:
    def __init__(
        self, choices: Mapping[str, str], titles: Titles, player: Callable[[str], str | None]
    ) -> None:
        """`choices` maps each word for a vote, in lower case, to the vote."""
        self._choices = {word.lower(): word for word in USUAL} | dict(choices)
        self._choices |= {"endorsing": ENDORSE, "abstention": "ABSTAIN", "abstaining": "ABSTAIN"}
        words = "|".join(map(re.escape, sorted(self._choices, key=len, reverse=True)))
        self._choice = re.compile(rf"(?:{words})(?![\w'])", re.I)
        self._titles, self.player = titles, player

    def tokens(self, text: str) -> list[BallotToken]:
        found, at = list[BallotToken](), 0
        while at < len(text):
            if text[at] == " ":
                at += 1
                continue
            token = self._token(text, at)
            again = token.named and symbols(found[-2:]) == "PV" and found[-2].named == token.named
            found += [token] if token.symbol and not again else []  # "12 FOR Quiet Sundays"
            at += len(token.text)
        return found

    def _token(self, text: str, at: int) -> BallotToken:
        if aside := _ASIDE.match(text, at):
            inner = self.tokens(aside[0][1:-1]) if aside[0][0] in "([" else []
            loud = any(t.symbol in "ICR" or is_loud(t) for t in inner)
            return BallotToken("w" if loud or moods.reserved(aside[0]) else "", at, aside[0])
        end, names = self._titles.at(text, at)
        if names:
            number = re.compile(rf'"? ?\((?:{_NOUN} )?({_NUMBER})\)', re.I).match(text, end)
            if number:
                named = self._checked(_id(number[1]), names)
                return BallotToken("P", at, text[at : number.end()], named=(named,))
            doubt = f"{' and '.join(names)} have the same title" if names[1:] else ""
            return BallotToken("P", at, text[at:end], named=(Named(names[-1], doubt),))
        if numbers := _RANGE.match(text, at):
            return self._numbered(text, numbers)
        if (choice := self._choice.match(text, at)) and not _WHY.match(text, at):
            return self._vote(text, choice)
        for symbol, pattern in _SYMBOL:
            if found := pattern.match(text, at):
                return BallotToken(symbol, at, found[0])
        word = _WORD.match(text, at)
        return BallotToken("w", at, word[0] if word else text[at])

    def _vote(self, text: str, word: re.Match[str]) -> BallotToken:
        at, choice = word.start(), self._choices.get(word[0].lower(), word[0].upper())
        if choice != ENDORSE:
            return BallotToken("V", at, word[0], Vote(choice))
        following = re.compile(r"[^\s,;:!()]*[^\s,;:!().]").finditer(text[: at + 200], word.end())
        for end in reversed([name.end() for name in following][:4]):
            if name := self.player(text[word.end() : end].strip(" :(")):
                end += text[end : end + 1] == ")" and "(" in text[at:end]
                return BallotToken("V", at, text[at:end], Vote(choice, name))
        return BallotToken("w", at, word[0], Vote(choice))

    def _numbered(self, text: str, numbers: re.Match[str]) -> BallotToken:
        at, first = numbers.start(), _id(numbers[1])
        if numbers[2]:
            low, high = first[1:], _id(numbers[2])[1:]
            span = range(int(low), int(low[: max(len(low) - len(high), 0)] + high) + 1)
            if not 1 < len(span) <= _WIDEST:
                return BallotToken("w", at, numbers[0])
            return BallotToken("P", at, numbers[0], named=tuple(Named(f"p{n}") for n in span))
        # Its title may follow: at once, or after an author and an index as in a table's row.
        for word in list(_WORD.finditer(text[: numbers.end() + 60], numbers.end()))[:12]:
            end, names = self._titles.at(text, word.start())
            between = text[numbers.end() : word.start()]
            if names and (first in names or not between.strip(" (\"':-,|")):
                closing = re.compile(r'"?\)' if "(" in between else "").match(text, end)
                end = closing.end() if closing else end
                by = re.compile(r'"?,? by (\w+)').match(text, end)
                end = by.end() if by and self.player(by[1]) else end
                return BallotToken("P", at, text[at:end], named=(self._checked(first, names),))
            if names or self._choice.match(word[0]) or word[0].lower() in ("and", "i"):
                break
            if word[0].isdecimal() and _id(word[0]) in self._titles.of and "," in between:
                break
        return BallotToken("P", at, numbers[0], named=(Named(first),))

    def _checked(self, name: str, titled: list[str]) -> Named:
        agree = name in titled or not titled
        return Named(name, "" if agree else f"the number is {name}, but the title is {titled[0]}'s")

    def quoted(self, number: str, words: str) -> Named | None:
        """The proposal that a quoted line names."""
        if number:
            return self._checked(_id(number), self._titles.within(words))
        titled = self._titles.within(words)
        sentence = re.search(r"[.?]$|\bI\b", words)
        return Named(titled[0]) if len(titled) == 1 and not sentence else None

    def read(self, text: str, tokens: list[BallotToken]) -> list[Cast] | None:
        """None unless all of it is votes, and then at most a comment that is shown to be one."""
        row = symbols(tokens)
        fits = [(m.end(), -n) for n, form in enumerate(_FORMS) if (m := form.match(row))]
        if not fits:
            return None
        end, form = max(fits)[0], -max(fits)[1]
        said, rest = tokens[:end], tokens[end:]
        if rest and not self._is_comment(text[rest[0].start :], rest):
            return None
        if rest and row[end - 1] in "AO" and _NARROWING.match(text, rest[0].start):
            return None  # "all proposals with an index of 1"
        plain_word = row[0] == "V" and not is_loud(said[0])
        if plain_word and form == 2 and symbols(rest).strip("."):
            return None  # "For 12, we need more time"
        if form in (2, 3):
            groups = _GROUPS[form - 2].finditer(row[:end])
            return [cast for group in groups for cast in _casts(said[slice(*group.span())])]
        votes = [token.vote for token in said if token.vote]
        return [_cast(votes[-1] if votes else None, said, changes=form == 1)]

    def _is_comment(self, text: str, tokens: list[BallotToken]) -> bool:
        row = symbols(tokens)
        more = re.search(r"^[,&.-]*(?:[PAOXV]|:P)|^,?&(?!T)|V:?[PAO]|P[:-]?V|[ICR]", row)
        if tokens[0].text.lower() == "but" or (row[:2] == ",&" and tokens[1].text.lower() == "but"):
            more = re.search(r"[PAOXVICR]", row)
        if row[0] == ":" and not re.match(r": (?:[a-z]|I\b)", text):
            return False
        loud = any(map(is_loud, tokens))
        return not (more or loud or moods.reserved(text))

    def resembles(self, text: str, tokens: list[BallotToken], answering: bool) -> bool:
        """Whether what could not be read may be a vote. `answering` is just under a proposal."""
        row = symbols(tokens)
        votes = [token for token in tokens if token.vote]
        loud = any(is_loud(token) and text.count('"', 0, token.start) % 2 == 0 for token in votes)
        if re.match(r"[CR]|I(?![:.]*$)", row) and (text.startswith("I ") or votes):
            return bool(votes or "P" in row or row[0] != "I" or not text.endswith(":"))
        if tokens and tokens[0].vote:
            phrase = re.match(r"(?i)(?:for|present) (?!if|unless|prop|p?\d)\w", text)
            talk = not loud and (phrase or (len(votes) == 1 and re.match(r"VP,w{3}", row)))
            return not talk and (loud or answering or "P" in row)
        if re.match(r":?P", row) and len(tokens) > 1:
            rest = "" if row.endswith("P") else text[tokens[row.index("P") + 1].start :]
            listed = re.match(r":?P(?:[,&]*P)*[:,-]*(?:V|w{0,2}V\.?$)", row) or is_answer(rest)
            if listed or (votes and re.match(r"P[:-]", row)):
                return True
        if answering and (is_answer(text) or (votes and len(tokens) < 4)):
            return True
        last = text if "voted" in text else _AT_LAST.split(text)[-1]  # any talk may lead up to it
        if text.endswith("?") or (moods.NOT_MEANT.search(last) and not moods.conditional(text)):
            return False
        own = re.search(
            r"(?i)\bmy (?:vote|ballot)|^(?:vote|voting)\b|^I(?:'m| am) (?:for|against)", text
        )
        meant = not re.search(r"(?i)\b(?:would|might|\w+'d|\w+'ll|will|voted)\b", last)
        return meant and bool(
            (loud and (answering or "P" in row or own)) or (own and re.search("V[PT]", row))
        )


def symbols(tokens: list[BallotToken]) -> str:
    return "".join(token.symbol for token in tokens)


def named_in(tokens: list[BallotToken]) -> list[Named]:
    return [named for token in tokens for named in token.named]


def is_loud(token: BallotToken) -> bool:
    """A vote in capitals is hardly an ordinary word."""
    return bool(token.vote) and token.text.split()[0].isupper()


def is_answer(text: str) -> bool:
    """A word that may be meant as a vote, or a vote that is misspelt."""
    word = text.strip(" .!:-")
    slip = (
        word.isalpha()
        and len(word) > 2
        and (word.isupper() or (len(word) > 4 and nearest(word, USUAL)))
    )
    return bool(slip or _ASSENT.fullmatch(text) or _ASSENT.fullmatch(re.split("[,(]", text)[0]))


def _id(number: str) -> str:
    return "p" + re.sub(r"\D", "", number.partition("/")[0])


def _casts(tokens: list[BallotToken]) -> Iterator[Cast]:
    first, *excepted = (token.vote for token in tokens if token.vote)
    cast = _cast(first, tokens)
    if excepted and not (cast.every and cast.named):
        cast.named = [Named(named.id, "it is given two votes") for named in cast.named]
    yield cast
    yield from (Cast(vote, list(cast.named)) for vote in excepted if cast.every and cast.named)


def _cast(vote: Vote | None, tokens: list[BallotToken], changes: bool = False) -> Cast:
    every = next((token for token in tokens if token.symbol in "AO"), None)
    others = bool(every and every.symbol == "O")
    return Cast(vote, named_in(tokens), every.text if every else "", others, changes)
