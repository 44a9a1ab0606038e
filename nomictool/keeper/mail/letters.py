"""Each message and its sender, cut down to what may matter, so that a mailbox fits in memory."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from nomictool.inbox.mailboxes import Delivered, delivered
from nomictool.inbox.messages import Message
from nomictool.keeper.mail import moods
from nomictool.keeper.mail.statements import Statement, is_quoted_action, statements
from nomictool.mechanics.phrases import Phrasebook
from nomictool.problems import BadInput
from nomictool.proposal.model import Proposal
from nomictool.reader.names import Names
from nomictool.reader.submissions import Parted, parted, parted_in_turn
from nomictool.rulebook.model import ORDERS, Ruleset

MAY_PROPOSE = "may_propose"  # the function of a game whose players propose in turn
_BESIDES = re.compile(r"I (?!.*\b(?:distribute|resolve|initiate|publish|submit|propose)\b)")
_IN_SUBJECT = re.compile(r"I |(?:FOR|AGAINST|ABSTAIN)\b|(?i:fwd?:)")
_DISCUSSION = re.compile(r"(?i:re: *)*(?:DIS:|\[DIS\])")


@dataclass(slots=True)
class Letter:
    key: str  # its Message-ID, or else a digest
    file: str
    line: int
    about: Message  # without its body
    statements: list[Statement] = field(default_factory=list)
    quoted: tuple[str, ...] = ()
    cites: bool = False  # it quotes a vote or an action
    proposals: list[Proposal] = field(default_factory=list)
    official: bool = False
    unsure: str = ""  # why its proposals may not be submitted
    unread: list[str] = field(default_factory=list)

    @property
    def source(self) -> str:
        return self.about.id or f"{self.file}:{self.line}"


def short_hash(*parts: object, size: int = 16) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:size]


def read_letters(
    paths: Iterable[Path], ruleset: Ruleset, done: Container[str]
) -> tuple[list[Letter], int]:
    """Those that are not `done`, in the order sent and each once; and the count of all."""
    names, letters = Names(ruleset), []
    part: Callable[[Message, str], Parted] = partial(parted, names=names)
    if any(MAY_PROPOSE in rule.mechanics.code for _, rule in ruleset.rules() if rule.mechanics):
        is_order = partial(Phrasebook(ruleset).parse, ORDERS)
        part = partial(parted_in_turn, names=names, is_order=is_order)
    seen: dict[str, tuple[datetime | None, str]] = {}
    for each in (each for path in paths for each in delivered(path)):
        message = each.message
        key, mark = _key(message), (message.sent, message.sender)
        if seen.get(key, mark)[0] != message.sent:  # another message, under the same id
            key = f"{key}-{short_hash(*mark, size=6)}"
        if key not in seen:
            seen[key] = mark
            if key not in done or message.threaded:
                letters.append(_letter(key, each, part))
    letters.sort(key=lambda x: x.about.sent.timestamp() if x.about.sent else float("inf"))
    return letters, len(seen)


def _key(message: Message) -> str:
    """An id that would give an address away is replaced by its digest."""
    name = message.id.strip("<> ")
    if not name:
        known = message.threaded and message.sent  # a post may be edited later
        first = message.text.split()[:3]
        return short_hash(message.sender, message.sent, first if known else message.text.split())
    private = message.address and message.address.lower() in name.lower()
    return short_hash(name) if private or len(name) > 200 else name


def _letter(key: str, each: Delivered, part: Callable[[Message, str], Parted]) -> Letter:
    message = each.message
    line = message.lines[0].number if message.lines else 1
    letter = Letter(key, each.file, line, replace(message, text="", lines=()))
    letter.unread = [f"{name} was not read" for name in message.unread if "(image/" not in name]
    try:
        parts = part(message, each.file)
    except BadInput as error:
        letter.unread.append(error.problems[0].message)
        return letter
    letter.unread += [each.fault] * bool(each.fault)
    if any(re.match(r"(?i)Message-ID: *<|Message: \d+$", line.text) for line in message.lines):
        letter.unread.append("it holds other messages, as a digest does. Save each by itself")
    letter.statements, letter.quoted = statements(parts.rest)
    letter.cites = any(map(is_quoted_action, parts.rest))
    letter.proposals, letter.official = parts.proposals, parts.official
    if parts.official:  # its table of contents and its formulas are no actions
        letter.statements = [s for s in letter.statements if _BESIDES.match(s.text)]
    if not parts.announced:
        letter.unsure = "it is not clear that this submits a proposal"
    if any(moods.reserved(lead) or moods.reports(lead) for lead in parts.leads):
        letter.unsure = "it may be conditional, or only an example"
    unsure = "it may be part of the proposal above it"
    within = statements([line for line in parts.unfenced if not line.text.startswith(" ")])[0]
    letter.statements += [
        replace(s, doubt=unsure) for s in within if re.match(r"I |\d+\W+[A-Z]{3}", s.text)
    ]
    if parts.official:
        texts = "\n".join(proposal.text for proposal in parts.proposals)
        below = [x for x in message.lines[len(parts.rest) :] if _BESIDES.match(x.text)]
        letter.statements += [
            replace(s, doubt="it comes after a distribution or a resolution")
            for s in statements([x for x in below if x.text not in texts])[0]
        ]
    subject = re.sub(r"^(?:[A-Z]{3}: |\[.*?\] )+", "", message.subject)
    if _IN_SUBJECT.match(subject) and not any(_IN_SUBJECT.match(s.text) for s in letter.statements):
        letter.statements.append(Statement(subject, line, doubt="it is only in the subject"))
    if _DISCUSSION.match(message.subject):
        letter.unsure = "it was sent to the discussion list"
        letter.statements = [replace(s, doubt=letter.unsure) for s in letter.statements]
    return letter


class Players:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.casefold(): name for name in names}

    def named(self, words: str) -> str | None:
        return self._names.get(words.casefold())

    def sender(self, message: Message) -> str | None:
        """The player whom the display name names, or else the address before its "@"."""
        shown = "" if "@" in message.sender else message.sender
        if whole := self.named(shown):
            return whole
        words = [word for word in re.findall(r"[\w'’-]+", shown) if len(word) > 1]
        runs = (" ".join(words[n : n + size]) for n in range(len(words)) for size in (1, 2, 3))
        if named := set(filter(None, map(self.named, runs))):
            return named.pop() if len(named) == 1 else None
        return None if message.listed else self.named(_local(message))


def sender_key(message: Message, otherwise: str) -> str:
    """An address is remembered only as a digest. A list's own address tells nobody apart."""
    own = "" if message.listed else message.address.lower()
    return short_hash(own or message.sender.casefold() or otherwise)


def newcomer(message: Message, statements: Sequence[Statement]) -> str | None:
    """A display name of one word, or the word of a longer one with which the message is signed."""
    words = [] if "@" in message.sender else message.sender.split()
    if len(words) == 1:
        return words[0]
    signed = [statement.text.strip("-~. ") for statement in statements[-1:]]
    known: Mapping[str, str] = {w.casefold(): w for w in (*words, message.sender)}
    for name in signed:
        if name.casefold() in known or name.casefold() == _local(message).casefold() != "":
            return name
    return known.get(_local(message).casefold()) if words else None


def _local(message: Message) -> str:
    return re.split("[@+]", message.address)[0]
