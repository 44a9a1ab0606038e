"""From a message to its proposals."""

from __future__ import annotations

from dataclasses import replace

from nomictool.inbox.markup import Line
from nomictool.inbox.messages import Message, read_messages
from nomictool.problems import BadInput, Place, Problem
from nomictool.proposal.model import MOST_STEPS, Proposal
from nomictool.reader.distributions import divided, tallied, with_terms
from nomictool.reader.envelope import unquoted
from nomictool.reader.headers import subject_title
from nomictool.reader.names import Names
from nomictool.reader.signs import gives_orders, starts_order
from nomictool.reader.source import Post
from nomictool.reader.statements import Reader
from nomictool.rulebook.model import Ruleset


def read_proposals(text: str | bytes, file: str, ruleset: Ruleset | None = None) -> list[Proposal]:
    """Each proposal in a post, an e-mail, a mailbox or a distribution. There is at least one.

    The `ruleset` is the one to be amended. The reader needs it to know a rule by its title alone.
    """
    names = Names(ruleset)
    messages = read_messages(text, file)
    proposals = [each for message in messages for each in in_message(message, file, names)]
    if not proposals:
        detail = tuple(f"This is not read: {name}." for m in messages for name in m.unread)
        remedy = "Save the proposal itself as plain text." if detail else "Check that it was saved."
        raise BadInput(Problem("holds no proposal", file, detail=detail, remedy=remedy))
    return proposals


def read_english(text: str | bytes, file: str, ruleset: Ruleset | None = None) -> Proposal:
    """The one proposal in a text. What is not understood becomes an `Unread` step."""
    first, *others = read_proposals(text, file, ruleset)
    if others:
        message = f"it holds {len(others) + 1} proposals, where one is needed"
        raise BadInput(Problem.at(others[0].origin, message, remedy="Give each a file of its own."))
    return first


def in_message(message: Message, file: str, names: Names) -> list[Proposal]:
    if not any(line.text.strip() for line in message.lines):
        return []
    lines, quoted = unquoted(message.lines)
    results, lines = tallied(lines, message.subject)
    pieces = divided(Post(lines, names), lines) if any(line.text.strip() for line in lines) else []
    proposals = [_read(piece, file, names) for piece in pieces]
    # An address is not for publishing.
    sender = (message.sender if quoted is None else quoted).partition("@")[0]
    numbered = [piece for piece, proposal in zip(pieces, proposals, strict=True) if proposal.id]
    if results or (numbered and pieces != [lines]):
        # Whoever distributes proposals did not write them.
        above = lines[: lines.index(numbered[0][0])] if numbered else lines
        preamble = "\n".join(line.text for line in above)
        proposals = [p for p in proposals if p.id or not results or gives_orders(p.text)]
        proposals = with_terms(proposals, results, preamble, message.sent)
    else:
        if len(proposals) == 1:
            title = proposals[0].title or subject_title(message.subject)
            proposals = [replace(proposals[0], text=message.text.rstrip("\n"), title=title)]
        proposals = [
            replace(p, author=p.author or sender, submitted=message.sent) for p in proposals
        ]
    unread = tuple(f"this part of the e-mail was not read: {name}" for name in message.unread)
    return [replace(p, warnings=(*unread, *p.warnings)) for p in proposals]


def _read(lines: list[Line], file: str, names: Names) -> Proposal:
    origin = Place(file, lines[0].number)
    if len(lines) > MOST_STEPS and sum(starts_order(line.text, 0) for line in lines) > MOST_STEPS:
        cause = f"has more instructions than the limit of {MOST_STEPS:,}"
        raise BadInput(Problem.at(origin, cause, remedy="Divide the proposal."))
    reader = Reader(lines, file, names)
    account, header = reader.read(), reader.header
    return Proposal(
        id=header.id,
        title=header.title or header.subject,
        author=header.author,
        revision=header.revision,
        attributes=header.attributes,
        text="\n".join(line.text for line in lines).strip("\n"),
        comments=tuple(account.comments),
        warnings=tuple(account.warnings),
        steps=tuple(account.steps),
        origin=origin,
    )
