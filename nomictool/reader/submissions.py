"""Parts the proposals that a message hands in from the rest of its words."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from itertools import accumulate

from nomictool.inbox.markup import Line
from nomictool.inbox.messages import Message
from nomictool.proposal.model import Proposal
from nomictool.reader import signs
from nomictool.reader.decisions import tallied
from nomictool.reader.english import in_message
from nomictool.reader.envelope import coverings, stretches, with_history_quoted
from nomictool.reader.headers import Header
from nomictool.reader.names import Names
from nomictool.reader.source import Post

ANSWER = re.compile(r"(?i)\b(?:re|fwd?|aw):")
_OFFICIAL = re.compile(
    r"(?i)\b(?:distribut(?:e|ion)|resol(?:ve|ution)|results|ballot for|voting is (?:now )?open)\b"
)
_NUMBERED = re.compile(r"(?im)^\W{0,8}(?:(?:ID|number):? +|proposal +[#p]?)\d")
HEADED = re.compile(r"(?im)^\W{0,8}(?:title|(?:new )?proposal(?: \d[\d/]*)?) ?:|^ID: *\d")
_IN_SUBJECT = re.compile(r"(?i)\[prop(?:osal)?\]|\bproposal(?P<number> \d+)? ?:")
DRAFT = re.compile(
    r"(?i)\b(?:proto(?:-?proposal)?s?|draft|not (?:yet )?submitt\w+|before I submit"
    r"|(?:intend to|plan to|might|may|would|will|thinking of) (?:submit|propos)\w*)\b"
)
_MAY_COVER = re.compile(r"(?i)\b(?:prop|motion|submit)")
_ORDER = re.compile(
    r"(?im)^\W*(?:amend|repeal|enact|retitle|(?:create|add) a (?:new )?rule|in rule|append to)\b"
)


@dataclass
class Parted:
    rest: list[Line]
    proposals: list[Proposal] = field(default_factory=list)
    official: bool = False  # they are those of a distribution or a resolution
    announced: bool = True  # if not, they only read as proposals
    unfenced: list[Line] = field(default_factory=list)  # of a proposal whose end nothing marks
    leads: list[str] = field(default_factory=list)  # the words before each "I submit"


def parted(message: Message, file: str, names: Names) -> Parted:
    lines = list(with_history_quoted(message.lines))
    own = [line for line in lines if not line.text.lstrip().startswith(">")]
    text = "\n".join(line.text for line in own)
    subject = "" if ANSWER.search(message.subject) else message.subject
    if numbered := _NUMBERED.search(text):
        above = between(own, 0, numbered.start())
        official = _OFFICIAL.search(f"{subject} {text[: numbered.start()]}") or not message.sender
        if official and (signs.gives_orders(text) or tallied(own, subject)[0]):
            proposals = in_message(replace(message, sender=""), file, names)
            if any(proposal.id for proposal in proposals):
                return Parted(above, proposals, official=True)
    if _MAY_COVER.search(text) and (handed := _handed_in(message, lines, file, names)):
        return handed
    titled = _IN_SUBJECT.search(subject)
    order = _ORDER.search(text)
    orders = bool(titled or order) and signs.gives_orders(text)
    if not orders and not (titled and not titled["number"] and text.strip()):
        return Parted(lines)
    head = HEADED.search(text) or (None if titled else order)
    start = lines.index(own[text.count("\n", 0, head.start())]) if head else 0
    lead = text[: opening.start()] if (opening := head or order) else ""
    draft = DRAFT.search(f"{subject} {lead}")
    if draft and not titled:
        return Parted(lines[:start], unfenced=lines[start:])
    headed = head is not order and subject and not lead.strip()
    announced = orders and (titled or headed) and not draft and "?" not in lead
    found = Parted(lines[:start], announced=bool(announced))
    take_proposal(found, message, lines[start:], file, names)
    return found


def _handed_in(message: Message, lines: list[Line], file: str, names: Names) -> Parted | None:
    text = "\n".join(line.text for line in lines)
    signed = text.find("\n-- \n")
    starts = [c.start() for c in coverings(text if signed < 0 else text[:signed])]
    if not starts:
        return None
    found, done = Parted([]), 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        if start < done:
            continue
        found.rest += between(lines, done, start)
        found.leads.append(re.split(r"[.!?]\s|\n\s*\n", text[max(start - 300, 0) : start])[-1])
        found.announced = found.announced and not DRAFT.search(text[start:].partition("\n")[0])
        # A covering sentence within braces is part of the text.
        while text.count("{", start, end) > text.count("}", start, end) and end < len(text):
            end = next((later for later in starts if later > end), len(text))
        take_proposal(found, message, between(lines, start, end), file, names)
        done = end
    return found


def take_proposal(
    found: Parted, message: Message, lines: list[Line], file: str, names: Names
) -> None:
    """The lines begin with a proposal. What follows its closing mark is the sender's own again."""
    post = Post(lines, names)
    kinds = stretches(post, lines, Header())
    body = max(n for n, stretch in enumerate(kinds) if stretch.kind == "body")
    fenced = kinds[body + 1].kind == "wrapping"
    end = max(s.end for s in kinds[body:] if s.kind in ("body", "wrapping"))
    if not fenced and (
        history := re.search(r"\n.*(?:wrote:|Original Message --)\s*\n>", post.text)
    ):
        end = min(end, history.start())
    own = between(lines, 0, end)
    alone = replace(message, lines=tuple(own), text="\n".join(line.text for line in own))
    found.proposals += [_withheld(p, message.address) for p in in_message(alone, file, names)]
    if not (fenced or HEADED.search(alone.text) or signs.gives_orders(alone.text)):
        found.announced = False  # "I propose: lunch."
    found.rest += [Line("", 0), *between(lines, end, len(post.text))]
    if fenced and kinds[0].kind == "chat" and not next(coverings(post.text[:end]), None):
        found.rest += between(lines, 0, kinds[0].end)
    elif not fenced:
        found.unfenced += between(lines, kinds[body - 1].end if body else 0, end)


def _withheld(proposal: Proposal, address: str) -> Proposal:
    """A proposal's text is published, and its sender's address is not."""
    if "@" not in address:
        return proposal
    text, *comments = (
        re.sub(re.escape(address), "(address withheld)", words, flags=re.I)
        for words in (proposal.text, *proposal.comments)
    )
    return replace(proposal, text=text, comments=tuple(comments))


def between(lines: list[Line], start: int, end: int) -> list[Line]:
    """The lines, cut at these offsets into their text."""
    offsets = [0, *accumulate(len(line.text) + 1 for line in lines)]
    first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, end)
    return [
        Line(line.text[max(start - at, 0) : end - at], line.number)
        for line, at in zip(lines[first:last], offsets[first:], strict=False)
    ]
