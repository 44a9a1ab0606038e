"""Quick signs that an instruction starts or resumes, for finding where unmarked text ends."""

from __future__ import annotations

from nomictool.reader import vocabulary as v
from nomictool.reader.phrases import wording

_WITHIN = r"(?:(?!\.\s|\n\s*\n)[\s\S]){0,160}?"  # more of the same sentence
_LEAD = rf"(?:{v.BULLET}\s*)?(?:\.\.\.|…)?(?:(?:and|then|also|next|finally|further|by),? )*"
_CITED = (
    rf"\b(?:(?:{v.RULE}|section) (?:{v.RULE_ID}|{v.ROMAN}|{v.NAMED}|[\"“‘])|(?-i:R)\d+)"
    r"|\bnew (?:\S+ ){0,3}(?:sub-?)?rule\b"
)
_TEXTUAL = rf"{_CITED}|\b(?:a rule|{v.TEXT_UNITS}|the following|this text|the text)\b"
_CONNECTIVE = (
    r"(?:with|by|to(?: read)?|so (?:that )?it reads)"
    r"(?: (?:this|the|following|new|text|as|follows|instead|paragraphs?|sentences?))*"
    r"[^\S\n]*(?:[:;]-?[^\S\n]*(?=\n|[{\"“])|(?=\n\s*\n|\n[^\S\n]|\{))"
)


def starts_order(text: str, at: int) -> bool:
    """Whether a sentence that changes a rule's text starts here."""
    verb = rf"{_LEAD}(?:I (?:propose|move) (?:to )?)?(?:{v.EDIT})\b"
    scoped = rf"{_LEAD}(?:in|if|to|at|from|otherwise)\b{_WITHIN}"
    return any(
        wording(pattern).match(text, at)
        for pattern in (
            rf"{verb}(?:{_WITHIN}(?:{_TEXTUAL})|(?: \w+){{0,4}}\s*[\"“{{:]).?\w*",
            rf"(?={scoped}\b(?:{v.EDIT})\b){_WITHIN}(?:{_CITED}).?\w*",
            rf"{_LEAD}(?:in|to|from) [\"“]{_WITHIN}\b(?:{v.EDIT})",
            rf"(?:that )?(?:the )?(?:{_CITED}){_WITHIN}\b{v.IS} (?:{v.EDITED})",
        )
    )


def starts_cited_order(text: str, at: int) -> bool:
    """The same, for an order that cites its rule: hardly a sentence of a rule's own."""
    pattern = rf"{_LEAD}(?:{v.AMEND}|{v.REPEAL}|{v.REPLACE}|{v.RETITLE}|enact)\b"
    return bool(wording(rf"{pattern}{_WITHIN}(?:{_CITED}).?\w*").match(text, at))


def is_connective(text: str, at: int) -> bool:
    """Whether the line is the "with:" between two texts."""
    return bool(wording(_CONNECTIVE).match(text, at))


def resumes_order(text: str, at: int) -> bool:
    """Whether the sentence that a block of text interrupted goes on here."""
    again = rf"(?:\.\.\.|…)?\s*(?:(?:and|then|also),? )+(?:by )?(?:{v.EDIT})"
    again += rf"|(?:by )?(?=\w+ing)(?:{v.EDIT})[^\n.]{{0,40}}:|and:"
    return is_connective(text, at) or bool(wording(again).match(text, at))
