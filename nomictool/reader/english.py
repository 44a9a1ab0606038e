"""From a message to its proposals."""

from __future__ import annotations

from dataclasses import replace

from nomictool.files.text import decode
from nomictool.problems import BadInput, Place, Problem
from nomictool.proposal.model import MOST_STEPS, Proposal
from nomictool.reader.envelope import open_letter, plain_lines, unquoted
from nomictool.reader.landmarks import starts_order
from nomictool.reader.mail import open_message, split_distribution
from nomictool.reader.source import Source
from nomictool.reader.statements import Reader
from nomictool.rulebook.model import Ruleset

LONGEST = 500_000  # characters in a message, its attachments aside


def read_proposals(text: str | bytes, file: str, ruleset: Ruleset | None = None) -> list[Proposal]:
    """Each proposal in a text, a whole e-mail or a distribution. There is at least one."""
    message = open_message(decode(text, file) if isinstance(text, bytes) else text, file)
    if not message.body.strip():
        raise BadInput(Problem("holds no proposal", file, remedy="Check that it was saved."))
    if len(message.body) > LONGEST:
        cause = f"has {len(message.body):,} characters, and the limit is {LONGEST:,}"
        raise BadInput(Problem(cause, file, remedy="Give each proposal a file of its own."))
    pieces = split_distribution(unquoted(plain_lines(message.body)))
    proposals = [_read(lines, message.skipped + skipped, file) for skipped, lines in pieces]
    if len(proposals) > 1:
        return proposals
    only = replace(proposals[0], text=message.body, submitted=message.sent)
    return [
        replace(only, title=only.title or message.subject, author=only.author or message.sender)
    ]


def read_english(text: str | bytes, file: str, ruleset: Ruleset | None = None) -> Proposal:
    """The one proposal in a text. What is not understood becomes an `Unread` step."""
    first, *others = read_proposals(text, file, ruleset)
    if others:
        message = f"it holds {len(others) + 1} proposals, where one is needed"
        raise BadInput(Problem.at(others[0].origin, message, remedy="Give each a file of its own."))
    return first


def _read(lines: list[str], skipped: int, file: str) -> Proposal:
    if len(lines) > MOST_STEPS and sum(starts_order(line, 0) for line in lines) > MOST_STEPS:
        cause = f"has more instructions than the limit of {MOST_STEPS:,}"
        raise BadInput(Problem(cause, file, skipped + 1, remedy="Divide the proposal."))
    letter = open_letter(lines)
    reader = Reader(Source("\n".join(letter.lines), first_line=skipped + 1), file)
    reader.read()
    return Proposal(
        id=letter.id,
        title=letter.title,
        author=letter.author,
        revision=letter.revision,
        attributes=letter.attributes,
        text="\n".join(lines).strip("\n") + "\n",
        comments=tuple(comment for _, comment in sorted(reader.comments.items())),
        warnings=tuple(reader.warnings),
        steps=tuple(reader.steps),
        origin=Place(file, skipped + 1),
    )
