"""A turn in one mail: a proposal in plain words, and then its author's own vote."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from nomictool.inbox.markup import Line
from nomictool.inbox.messages import Message
from nomictool.reader import signs
from nomictool.reader.envelope import coverings, with_history_quoted
from nomictool.reader.headers import subject_title
from nomictool.reader.names import Names
from nomictool.reader.submissions import (
    ANSWER,
    DRAFT,
    HEADED,
    Parted,
    between,
    parted,
    take_proposal,
)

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


def parted_in_turn(
    message: Message, file: str, names: Names, is_order: Callable[[str], object]
) -> Parted:
    """`is_order` knows the sentences that the game itself carries out."""
    lines = list(with_history_quoted(message.lines))
    text = "\n".join(line.text for line in lines)
    if posted := _RESOLUTION.search(text):  # it repeats the texts of old proposals
        return Parted(between(lines, 0, posted.start()))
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
    elif header := HEADED.search(text, 0, first):
        first = header.start()
    elif not _PROPOSING.match(text, first):  # nothing marks its start, so no instruction is lost
        first = min([first, *(at for at, words in sentences.items() if _may_instruct(words))])
    found = Parted(between(lines, 0, first))
    take_proposal(found, _retitled(message), between(lines, first, cut), file, names)
    lead = sentences.get(max((at for at in sentences if at < first), default=-1), "")
    found.leads = [lead] * (not lead.endswith((".", "!", "?")))
    draft = DRAFT.search(f"{message.subject} {text[: orders[0]]}")
    found.announced = bool(clear) and not (draft or sentences[orders[0]].endswith("?"))
    found.unfenced = [line for line in found.unfenced if not _PROPOSING.match(line.text)]
    found.rest += [Line("", 0), *between(lines, cut, len(text))]
    return found


def _may_instruct(sentence: str) -> bool:
    suspect = re.search(r"\d", sentence) or signs.has_edit(sentence) or signs.is_condition(sentence)
    return bool(suspect) and not sentence.startswith("I ")


def _retitled(message: Message) -> Message:
    """Neither "Proposal 7" nor the subject of an earlier thread is a title."""
    subject = "" if ANSWER.search(message.subject) else subject_title(message.subject)
    return replace(message, subject=_NO_TITLE.sub("", subject))


def _is_enclosed(before: str) -> bool:
    """Whether a quotation or a block is open after these words."""
    unclosed = (before.count(left) - before.count(right) for left, right in ("{}", "“”", "[]"))
    return any(count > 0 for count in unclosed) or before.count('"') % 2 == 1
