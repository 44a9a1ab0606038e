"""Signs that words are an instruction, or limit one. A sign never shows that words are harmless.

Each errs on the side of yes: a wrong yes costs the keeper a look at one sentence, and a wrong no
loses an amendment. In the signs for a whole sentence, ¤ stands for any quotation or block.
"""

from __future__ import annotations

import re

from nomictool.reader import vocabulary as v
from nomictool.reader.vocabulary import worded

_WITHIN = r"(?:(?!\.\s|\n\s*\n)[\s\S]){0,160}?"  # more of the same sentence
_LEAD = rf"(?:{v.ITEM_MARK}\s*)?(?:\.\.\.|…)?(?:(?:and|then|also|next|finally|further|by),? )*"
CITED = (
    rf"\b(?:(?:{v.RULE}|section) (?:#?{v.RULE_ID}|{v.ROMAN_ID}\b|{v.NAMED}|[\"“‘¤])|r\d+)"
    rf"|{v.TAG}|§|[\"”’¤] (?:{v.RULE})\b"
)
_RULE_MEANT = rf"{CITED}|\bnew (?:\S+ ){{0,3}}(?:{v.RULE})\b"
_TEXTUAL = rf"{_RULE_MEANT}|\b(?:{v.RULE}|{v.TEXT_UNITS}|the following|this text|the text)\b"
_CONNECTIVE = (
    r"(?:with|by|to(?: read)?|so (?:that )?it reads)"
    r"(?: (?:this|the|following|new|text|as|follows|instead|paragraphs?|sentences?))*"
    r"[^\S\n]*(?:[:;]-?[^\S\n]*(?=\n|[{\"“])|(?=\n\s*\n|\n[^\S\n]|\n>|\{))"
)
_VERB = rf"{_LEAD}(?:I (?:propose|move) (?:to )?|\(re\))?(?:{v.EDIT})\b(?<!s(?=:))"
_SCOPED = rf"{_LEAD}(?:in|if|to|at|from|otherwise)\b{_WITHIN}"
_ORDERS = (
    rf"{_VERB}(?:{_WITHIN}(?:{_TEXTUAL})|(?: \w+){{0,4}}\s*[\"“{{:]).?\w*",
    rf"(?={_SCOPED}\b(?:{v.EDIT})\b){_WITHIN}(?:{_RULE_MEANT}).?\w*",
    rf"{_LEAD}(?:in|to|from) [\"“]{_WITHIN}\b(?:{v.EDIT})",
    rf"{_SCOPED},\s*(?:{v.EDIT})(?: the following| this)?(?: \w+)?:",
    rf"(?:that )?(?:the )?(?:{_RULE_MEANT}){_WITHIN}\b{v.IS} (?:{v.EDITED})",
    rf"{_LEAD}{v.REPEAL} (?-i:[A-Z\d])\w*",
)
_SENTENCE_START = re.compile(r"(?:\A|[.!?:;,]\s|\n)[\s>*_#/\[({<!-]*(?=\w)")

OPENS = rf"(?:^|[,;:(]\s*|\b(?:and|then|also|to|by|please|hereby|we|I|let['’]s) |{v.ITEM_MARK}\s*)"
ONLY_OF_TEXT = v.verbs(
    "amend ammend repeal re-?enact enact re-?title reword rewrite append prepend insert replace"
    " strike transmute re-?number substitute rephrase"
)
_AN_EDIT = (
    rf"{OPENS}{ONLY_OF_TEXT}",
    rf"\b{v.IS} (?:amended|repealed|(?:re-?)?enacted|retitled|reworded|replaced|transmuted)",
    rf"{OPENS}(?:{v.EDIT})(?: (?:the|all|each|every|of|an?|instances?|occurrences?))*\s*[¤']",
    rf"{OPENS}(?:{v.EDIT}) (?:it|this|that|them|the following)\s*(?:[.:]|$|to\b|with\b)",
    r"¤\s*(?:-+>|=>|→|becomes?|should|with|everywhere|throughout|wherever|to ¤)",
    r"^s/|\b(?:to|shall|should|will|now) reads?\b",
    r"^\W*(?:new (?:rule|law)|(?:rule|article|section) \S+\s*[:.(-]|rule\s*:)|^[=_]{2}\s*\w",
)
_THE_PROPOSAL = (
    r"(?:this|it|that|these|they|all of this|none of this|the (?:above|foregoing|rest|latter|former"
    r"|(?:\w+ )?(?:proposal|repeal|change|amendment|edit|part|half|step)s?))"
)
_OUTCOME = r"(?:pass|fail|succeed|adopt|enact|reject|defeat|carri)(?:e?s|ed)?"
_CONDITIONS = (
    rf"(?:^\W*|\b{_THE_PROPOSAL}\b.*\b)(?:only (?:if|when|after|once|while|until|for)|unless"
    r"|provided"
    r"|if and only if|(?:as|so) long as|on (?:the )?condition|conditional|contingent|assuming"
    r"|subject to|dependent on|(?<!it )depends on|incompatible with)",
    rf"\b(?:if|when|after|once|unless|until|should|requires?|needs?)\b[^.]{{0,40}}"
    rf"(?:\b(?:proposal|prop|motion) ?[#¤\d]|\bp\d|#\d|¤ (?:\w+ ){{0,2}}{_OUTCOME}).?\w*",
    rf"\b{_THE_PROPOSAL} (?:proposal )?(?:only |(?:shall|will|does|do|should|is to)(?: not|n['’]t"
    r"| only)? )?(?:(?:takes?|comes? into|goes? into) (?:effect|force)|appl(?:y|ies)|expires?"
    r"|lapses?|happens?|fails?|lasts?|counts? only)",
    r"\b(?:no|not have any|without)(?: further| other)? effect|\bdoes nothing|\b(?:is|be) void",
    r"\b(?:I|we) (?:hereby )?(?:withdraw|retract|take (?:\w+ )?back)",
    r"^\W*(?:effective|starting|beginning|never mind|just kidding|scratch that"
    r"|on second thoughts?)",
    r"\bnothing happens (?:if|unless|until)|\bkicks? in|^\W*(?:depends(?: on)?|conditions?|requires"
    r"|prerequisites?)\s*:",
    rf"\b(?:rest|remainder)\b.{{0,30}}\b(?:unchanged|same|as (?:it )?is|untouched|intact)"
    rf"|^\W*(?:just|only) the (?:\w+ )?(?:{v.TEXT_UNITS})|\b(?:{v.TEXT_UNITS}) only\W*$",
    r"^\W*(?:void|valid|not) (?:if|unless|until|before|after)",
)
_QUALIFIERS = (
    r"^\W*(?:otherwise|except|however|but|instead|alternatively|likewise|similarly|ditto)",
    r"\b(?:this|the|these|those|that) (?:(?:above|previous|preceding|foregoing|following|last"
    r"|next|first|second) )?(?:amendments?|replacements?|edits?|steps?|instructions?|repeals?)",
    r"\b(?:these|those|the above|the previous|the preceding|the following|this) changes?\b"
    r"[^.]*\b(?:only|unless|until|if|after|when|not|appl(?:y|ies)|effect|expires?)",
    r"\b(?:do|doing|repeat) (?:the same|likewise|this|that|so|the following|one of)",
    r"\b(?:the (?:above|foregoing)|(?:rest|remainder) of this proposal|ignore|disregard)",
    r"^\W*same (?:for|in|with|goes)|\b(?:I|we) meant?\b|^\W*(?:edit|correction|erratum)\s*:",
)


def starts_order(text: str, at: int) -> bool:
    """Whether a sentence that changes a rule's text starts here."""
    return any(worded(pattern).match(text, at) for pattern in _ORDERS)


def order_within(text: str) -> int | None:
    """Where the first sentence or clause that is an instruction starts."""
    starts = (found.end() for found in _SENTENCE_START.finditer(text))
    return next((start for start in starts if starts_order(text, start)), None)


def gives_orders(text: str) -> bool:
    return order_within(text) is not None


def starts_cited_order(text: str, at: int) -> bool:
    """The same, for an order that cites its rule: hardly a sentence of a rule's own."""
    pattern = rf"{_LEAD}(?:{v.AMEND}|{v.REPEAL}|{v.REPLACE}|{v.RETITLE}|enact)\b"
    return bool(worded(rf"{pattern}{_WITHIN}(?:{_RULE_MEANT}).?\w*").match(text, at))


def is_connective(text: str, at: int) -> bool:
    """Whether the line is the "with:" between two texts."""
    return bool(worded(_CONNECTIVE).match(text, at))


def resumes_order(text: str, at: int) -> bool:
    """Whether the sentence that a block of text interrupted goes on here."""
    again = rf"(?:\.\.\.|…)?\s*(?:(?:and|then|also),? )+(?:by )?(?:{v.EDIT})"
    again += rf"|(?:by )?(?=\w+ing)(?:{v.EDIT})[^\n.]{{0,40}}:|and:"
    return is_connective(text, at) or bool(worded(again).match(text, at))


def has_edit(sentence: str) -> bool:
    return any(worded(sign).search(sentence) for sign in _AN_EDIT)


def is_condition(sentence: str) -> bool:
    """Whether it says if, or when, the proposal takes effect."""
    return any(worded(sign).search(sentence) for sign in _CONDITIONS)


def is_qualifier(sentence: str) -> bool:
    """Whether it adds to the instructions around it, or takes from them."""
    return any(worded(sign).search(sentence) for sign in _QUALIFIERS)


def sets_aside(heading: str) -> bool:
    """Whether a heading or a label says that the orders under it may not be meant."""
    aside = (
        r"\W*(?:if|unless|or\W*$|either\W*$|option \w\b|alternatives?|examples?|proto|draft"
        r"|edit\s*:"
        r"|(?:old|previous|original|earlier|first|new|updated) (?:version|draft|proposal)|future"
        r"|next (?:week|month|time|turn|steps)|later\W*$|rejected|withdrawn|not (?:part|included))"
    )
    return bool(worded(aside).match(heading))
