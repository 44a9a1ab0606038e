"""Parts the proposals that a message hands in from the rest of its words."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from nomictool.inbox.markup import Line
from nomictool.inbox.messages import Message
from nomictool.proposal.model import Proposal
from nomictool.reader import signs
from nomictool.reader.distributions import tallied
from nomictool.reader.english import in_message
from nomictool.reader.envelope import coverings, stretches, with_history_quoted
from nomictool.reader.headers import Header, subject_title
from nomictool.reader.names import Names
from nomictool.reader.source import Post

_ANSWER = re.compile(r"(?i)\b(?:re|fwd?|aw):")
_OFFICIAL = re.compile(
    r"(?i)\b(?:distribut(?:e|ion)|resol(?:ve|ution)|results|ballot for|voting is (?:now )?open)\b"
)
_NUMBERED = re.compile(r"(?im)^\W{0,8}(?:(?:ID|number):? +|proposal +[#p]?)\d")
_HEADED = re.compile(r"(?im)^\W{0,8}(?:title|(?:new )?proposal(?: \d[\d/]*)?) ?:|^ID: *\d")
_IN_SUBJECT = re.compile(r"(?i)\[prop(?:osal)?\]|\bproposal(?P<number> \d+)? ?:")
_DRAFT = re.compile(
    r"(?i)\b(?:proto(?:-?proposal)?s?|draft|not (?:yet )?submitt\w+|before I submit"
    r"|(?:intend to|plan to|might|may|would|will|thinking of) (?:submit|propos)\w*)\b"
)
_MAY_COVER = re.compile(r"(?i)\b(?:prop|motion|submit)")
_ORDER = re.compile(
    r"(?im)^\W*(?:amend|repeal|enact|retitle|(?:create|add) a (?:new )?rule|in rule|append to)\b"
)

# In a turn:
_SENTENCE = re.compile(r"(?:\A|[.!?][\"”']?\s|\n\s*\n|\n(?=\s*[A-Z>]))\s*(?=\S)")
_PROPOSING = re.compile(
    r"(?i)(?:I(?: hereby| now|['’]d like to| would like to)? (?:propose|move)"
    r"(?: that we| that| to)?|(?:my )?proposal(?: #?\d+)?(?= ?:))\b ?[:,]?\s*"
)
_OF_RULES = re.compile(r"(?i)\brules?\b")
_OWN_VOTE = re.compile(
    r"(?i)(?:(?:and|naturally|of course|obviously),? )?(?:I (?:\w+ )?vote|my vote|vote:)"
)
_RESOLUTION = re.compile(r"(?m)^[#= ]*Resolution of proposals? \d")  # our own
_NO_TITLE = re.compile(r"(?i)^(?:my |new )?proposal(?: #?\d+| ?(?=:|$))\s*[:-]?\s*")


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
    subject = "" if _ANSWER.search(message.subject) else message.subject
    if numbered := _NUMBERED.search(text):
        above = _between(own, 0, numbered.start())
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
    head = _HEADED.search(text) or (None if titled else order)
    start = lines.index(own[text.count("\n", 0, head.start())]) if head else 0
    lead = text[: opening.start()] if (opening := head or order) else ""
    draft = _DRAFT.search(f"{subject} {lead}")
    if draft and not titled:
        return Parted(lines[:start], unfenced=lines[start:])
    headed = head is not order and subject and not lead.strip()
    announced = orders and (titled or headed) and not draft and "?" not in lead
    found = Parted(lines[:start], announced=bool(announced))
    _take_proposal(found, message, lines[start:], file, names)
    return found


def _handed_in(message: Message, lines: list[Line], file: str, names: Names) -> Parted | None:
    text = "\n".join(line.text for line in lines)
    signed = text.find("\n-- \n")
    starts = [c.start() for c in coverings(text if signed < 0 else text[:signed])]
    if not starts:
        return None
    found, done = Parted([]), 0
    for start, end in pairwise([*starts, len(text)]):
        if start < done:
            continue
        found.rest += _between(lines, done, start)
        found.leads.append(re.split(r"[.!?]\s|\n\s*\n", text[max(start - 300, 0) : start])[-1])
        found.announced = found.announced and not _DRAFT.search(text[start:].partition("\n")[0])
        # A covering sentence within braces is part of the text.
        while text.count("{", start, end) > text.count("}", start, end) and end < len(text):
            end = next((later for later in starts if later > end), len(text))
        _take_proposal(found, message, _between(lines, start, end), file, names)
        done = end
    return found


def _take_proposal(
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
    own = _between(lines, 0, end)
    alone = replace(message, lines=tuple(own), text="\n".join(line.text for line in own))
    found.proposals += [_withheld(p, message.address) for p in in_message(alone, file, names)]
    if not (fenced or _HEADED.search(alone.text) or signs.gives_orders(alone.text)):
        found.announced = False  # "I propose: lunch."
    found.rest += [Line("", 0), *_between(lines, end, len(post.text))]
    if fenced and kinds[0].kind == "chat" and not next(coverings(post.text[:end]), None):
        found.rest += _between(lines, 0, kinds[0].end)
    elif not fenced:
        found.unfenced += _between(lines, kinds[body - 1].end if body else 0, end)


def _withheld(proposal: Proposal, address: str) -> Proposal:
    """A proposal's text is published, and its sender's address is not."""
    if "@" not in address:
        return proposal
    text, *comments = (
        re.sub(re.escape(address), "(address withheld)", words, flags=re.I)
        for words in (proposal.text, *proposal.comments)
    )
    return replace(proposal, text=text, comments=tuple(comments))


def _between(lines: list[Line], start: int, end: int) -> list[Line]:
    """The lines, cut at these offsets into their text."""
    offsets = [0, *accumulate(len(line.text) + 1 for line in lines)]
    first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, end)
    return [
        Line(line.text[max(start - at, 0) : end - at], line.number)
        for line, at in zip(lines[first:last], offsets[first:], strict=False)
    ]


def parted_in_turn(
    message: Message, file: str, names: Names, is_order: Callable[[str], object]
) -> Parted:
    """A turn in one mail: a proposal in plain words, and then its author's own vote.

    `is_order` knows the sentences that the game itself carries out.
    """
    lines = list(with_history_quoted(message.lines))
    text = "\n".join(line.text for line in lines)
    if posted := _RESOLUTION.search(text):  # it repeats the texts of old proposals
        return Parted(_between(lines, 0, posted.start()))
    own = text.partition("\n-- \n")[0]
    starts = [found.end() for found in _SENTENCE.finditer(own)]
    sentences = {
        start: own[start:end].strip()
        for start, end in pairwise([*starts, len(own)])
        if not own[own.rfind("\n", 0, start) + 1 :].lstrip().startswith(">")
    }

    def is_clear(at: int) -> bool:
        lead = _PROPOSING.match(text, at)
        words = sentences[at][len(lead[0]) if lead else 0 :]
        edits = signs.starts_order(text, lead.end() if lead else at)
        return bool(edits or is_order(words) or (lead and _OF_RULES.search(words)))

    clear = [at for at in sentences if is_clear(at)]
    orders = [at for at in sentences if at in clear or _PROPOSING.match(text, at)]
    if (usual := parted(message, file, names)).official or not orders:
        return usual
    votes = (at for at in sentences if at > orders[-1] and _OWN_VOTE.match(text, at))
    first, cut = orders[0], next((at for at in votes if not _is_enclosed(text[:at])), len(text))
    if covering := next(coverings(own), None):
        first = min(first, covering.start())
    elif header := _HEADED.search(text, 0, first):
        first = header.start()
    elif not _PROPOSING.match(text, first):  # nothing marks its start, so no instruction is lost
        first = min([first, *(at for at, words in sentences.items() if _may_instruct(words))])
    found = Parted(_between(lines, 0, first))
    _take_proposal(found, _retitled(message), _between(lines, first, cut), file, names)
    lead = sentences.get(max((at for at in sentences if at < first), default=-1), "")
    found.leads = [lead] * (not lead.endswith((".", "!", "?")))
    draft = _DRAFT.search(f"{message.subject} {text[: orders[0]]}")
    found.announced = bool(clear) and not (draft or sentences[orders[0]].endswith("?"))
    found.unfenced = [line for line in found.unfenced if not _PROPOSING.match(line.text)]
    found.rest += [Line("", 0), *_between(lines, cut, len(text))]
    return found


def _may_instruct(sentence: str) -> bool:
    suspect = re.search(r"\d", sentence) or signs.has_edit(sentence) or signs.is_condition(sentence)
    return bool(suspect) and not sentence.startswith("I ")


def _retitled(message: Message) -> Message:
    """Neither "Proposal 7" nor the subject of an earlier thread is a title."""
    subject = "" if _ANSWER.search(message.subject) else subject_title(message.subject)
    return replace(message, subject=_NO_TITLE.sub("", subject))


def _is_enclosed(before: str) -> bool:
    """Whether a quotation or a block is open after these words."""
    unclosed = (before.count(left) - before.count(right) for left, right in ("{}", "“”", "[]"))
    return any(count > 0 for count in unclosed) or before.count('"') % 2 == 1
