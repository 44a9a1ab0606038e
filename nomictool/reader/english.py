"""From a message to its proposals."""

from __future__ import annotations

from nomictool.problems import BadInput, Place, Problem
from nomictool.proposal.model import Proposal
from nomictool.reader.envelope import open_letter, plain_lines
from nomictool.reader.source import Source
from nomictool.reader.statements import Reader


def read_proposals(text: str, file: str) -> list[Proposal]:
    """Each proposal in a text, a whole e-mail or a distribution."""
    return [_read(plain_lines(text), text, file)]


def read_english(text: str, file: str) -> Proposal:
    """The one proposal in a text. What is not understood becomes an `Unread` step."""
    first, *others = read_proposals(text, file)
    if others:
        message = f"it holds {len(others) + 1} proposals, where one is needed"
        raise BadInput(Problem.at(others[0].origin, message, remedy="Give each a file of its own."))
    return first


def _read(lines: list[str], text: str, file: str) -> Proposal:
    letter = open_letter(lines)
    reader = Reader(Source("\n".join(letter.lines)), file)
    reader.read()
    return Proposal(
        id=letter.id,
        title=letter.title,
        author=letter.author,
        revision=letter.revision,
        attributes=letter.attributes,
        text=text,
        comments=tuple(comment for _, comment in sorted(reader.comments.items())),
        warnings=tuple(reader.warnings),
        steps=tuple(reader.steps),
        origin=Place(file, 1),
    )
