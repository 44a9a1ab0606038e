"""The words that several parts of the grammar share, as patterns."""

from __future__ import annotations

import re
from functools import cache

from nomictool.rulebook.labels import BULLET
from nomictool.rulebook.labels import LABEL as LABEL
from nomictool.rulebook.labels import ROMAN_ID as ROMAN_ID
from nomictool.rulebook.labels import RULE_ID as RULE_ID
from nomictool.rulebook.words import NTH, ONE_TO_TWELVE

_PIECE = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]])*\]|\(\?<[!=][^()]*\)| [?*]?")
_SPACES = {" ": r"\s+", " ?": r"\s*", " *": r"\s*"}


@cache
def worded(pattern: str, *, any_case: bool = True) -> re.Pattern[str]:
    """A pattern in which a space is any white space, and which ends with a whole word."""
    spaced = _PIECE.sub(lambda piece: _SPACES.get(piece[0], piece[0]), pattern)
    return re.compile(rf"(?:{spaced})(?:(?<!\w)|(?!\w))", re.IGNORECASE if any_case else 0)


def as_typed(word: str) -> str:
    """A pattern for a long word, also with one letter missing, added or out of turn."""
    slips = [word]
    for n in range(1, len(word) - 1):
        head, letter, tail = word[:n], word[n], word[n + 1 :]
        slips += [head + tail, f"{head}[a-z]{letter}{tail}", head + tail[0] + letter + tail[1:]]
    return f"(?:{'|'.join(slips)})"


def verbs(names: str) -> str:
    """A pattern for the verbs as orders and in -s and -ing: "add", "adds", "adding"."""
    forms = []
    for verb in names.split():
        stem = verb.removesuffix("e") if verb.endswith("e") else f"{verb}{verb[-1]}?"
        forms.append(f"{stem}ing|{verb}(?:e?s)?")
    return f"(?:{'|'.join(forms)})"


AMEND = verbs(
    "amend ammend modify revise alter edit update change reword rewrite rephrase correct fix"
)
REPLACE = verbs("replace substitute swap")
DELETE = verbs("delete remove strike erase drop omit cut excise")
APPEND = verbs("append")
PREPEND = verbs("prepend prefix")
INSERT = verbs("insert add put place include")
ENACT = verbs("enact create add re-?add adopt introduce establish insert make institute")
REPEAL = rf"(?:{verbs('repeal rescind abolish revoke scrap')}|{verbs('get')} rid of)"
REENACT = verbs("re-?enact reinstate restore")
RETITLE = verbs("re-?title re-?name")
SET = verbs("set change increase decrease raise lower reduce mutate amend")
MOVE = verbs("move re-?number re-?letter re-?label transmute")
EDIT = "|".join(
    [AMEND, REPLACE, DELETE, APPEND, PREPEND, INSERT, ENACT, REPEAL, REENACT, RETITLE, SET, MOVE]
)
EDITED = (
    "amended|modified|revised|altered|edited|updated|changed|reworded|rewritten|corrected|replaced"
    "|substituted|deleted|removed|struck|stricken|erased|dropped|omitted|appended|prepended"
    "|inserted|added|(?:re-?)?enacted|created|repealed|rescinded|abolished|revoked|reinstated"
    "|restored|re-?titled|renamed|moved|renumbered|transmuted|mutated"
)
# Orders that act on the game and not on its rules.
PLAY = verbs(
    "give grant award pay transfer destroy flip expunge reset assign appoint install distribute"
    " refund deduct return initiate credit debit fine bill charge reward deal roll shuffle divide"
    " multiply subtract double halve elect uphold instantiate select choose pick"
)
IS = r"(?:is|are|be|(?:shall|should|will|must|would|is to) be)(?: hereby| also| now| further)*"

SECTION, SENTENCE, PARAGRAPH = map(as_typed, ("section", "sentence", "paragraph"))
SUB = r"sub(?:-| )?"
RULE_NOUN = (
    rf"(?:{SUB})?rules? (?:{SUB})?{SECTION}|(?:{SUB})?rule|by-?law|(?-i:law)|statute|standing order"
)
RULE = rf"(?:{RULE_NOUN}|article)s?"
BOOK = r"rule\s*sets?|rule\s*books?|rules|by-?laws|constitution"
TAG = r"(?<![\w%])%[^\W\d_][\w-]*"
URL = r"<?https?://[^\s<>()]*[^\s<>().,:;]>?"
TEXT_UNITS = (
    r"(?:sub-?)?(?:paragraph|section|clause)s?|sentences?|bullets?|list items?|wording|headings?"
)
NAMED = (
    r"(?:en)?titled|named|called|known as|headed|labell?ed|with (?:the )?(?i:title|name)(?: of)?"
)
ITEM_MARK = rf"(?:(?:{BULLET}|#)+|{LABEL})(?=\s)"
ITEM = re.compile(ITEM_MARK)
# Words that can only carry on a sentence about a change.
CARRIES_ON = (
    "with|to|and|or|in|into|at|as|after|before|from|of|for|by|if|unless|but|except|then|only"
    "|following|preceding|immediately|wherever|where|when|throughout|between|so|such|respectively"
    "|under|below|above|on|once|twice|each|every|everywhere|instead|provided|until|while|which"
)

ORDINALS = NTH | {
    "opening": 1,
    "initial": 1,
    "leading": 1,
    "last": -1,
    "final": -1,
    "closing": -1,
    "concluding": -1,
    "trailing": -1,
    "penultimate": -2,
    "antepenultimate": -3,
}
CARDINAL = "|".join([*ONE_TO_TWELVE, r"[1-9]\d{0,2}"])
ORDINAL = "|".join([*ORDINALS, r"[1-9]\d{0,2}(?:st|nd|rd|th)"])


def number(word: str) -> int:
    """The value of a `CARDINAL` or an `ORDINAL`."""
    word = word.casefold()
    return (
        ONE_TO_TWELVE.get(word)
        or ORDINALS.get(word)
        or int("".join(filter(str.isdigit, word)) or 0)
    )
