"""Sentences that the grammar does not read: which of them may change a rule?

Each sign below errs on the side of yes. A wrong yes costs the keeper a look at one sentence, and a
wrong no loses an amendment.
"""

from __future__ import annotations

import re

from nomictool.reader import vocabulary as v
from nomictool.reader.phrases import wording

_QUOTATION = re.compile(r"\"[^\"]*\"|“[^”]*”|\{[^{}]*\}+")
# A title that a player holds, as in: the honorary title "Mayor".
_HONOUR = re.compile(r"\bthe (?!new|old|rule|section|same|current)\w+ titles? (?:of )?¤", re.I)
_OPENS = rf"(?:^|[,;:(]\s*|\b(?:and|then|also|to|by|please|hereby|we|I|let['’]s) |{v.BULLET}\s*)"
_ONLY_OF_TEXT = v.verbs(
    "amend ammend repeal re-?enact enact re-?title reword rewrite append prepend insert replace"
    " strike transmute re-?number substitute rephrase"
)
_ABOUT_RULES = (
    rf"\b(?:{v.RULE}|{v.BOOK}|(?-i:R)\d+|{v.TEXT_UNITS}|(?:its|the|this|that|following) "
    r"(?:text|title|power|words?|phrase|line|list|item|definition|language|typo|spelling)s?"
    r"|(?:im)?mutable|logical ruleset|[SF]LR)"
)
_CHANGING = (
    rf"\b(?:{v.EDIT}|(?:{v.IS}|hereby|gets?) (?:\w+ )?(?:{v.EDITED})|{v.verbs('ratify revert undo merge split clarify reorder apply')}"
    r"|becomes?|reads?|ceases?|void|suspend(?:s|ed)?|no longer|should|instead)"
)
_CITATION = (
    rf"\b(?:(?:specified|defined|described|required|permitted|provided|set out) (?:by|in)"
    rf"|under|per|pursuant to|according to|(?:for the )?purposes of|in accordance with)"
    rf" (?:the )?(?:{v.RULE}|{v.BOOK}|R\d+)\b"
)
_CITED = rf"\b(?:(?:{v.RULE}|section) (?:#?\d+|¤|{v.NAMED})|(?-i:R)\d+)"
_NARRATIVE = r"^(?:this (?:fixes|is|was|makes)|currently|at present|right now)\b"
_ENGLISH = (
    r"\b(?:the|an?|each|every|all|to|of|is|are|and|in|for|it|this|that|you|I|we|by|from|with|hereby"
    rf"|becomes?|gains?|wins?|earns?|gets?|make|set|create|{v.PLAY})"
)
_SIGNS = {
    "it is not a wording that the reader knows": (
        rf"{_OPENS}{_ONLY_OF_TEXT}",
        rf"\b{v.IS} (?:amended|repealed|(?:re-?)?enacted|retitled|reworded|replaced|transmuted)",
        rf"{_OPENS}(?:{v.EDIT})(?: (?:the|all|each|every|of|an?|instances?|occurrences?))*\s*[¤']",
        rf"{_OPENS}(?:{v.EDIT}) (?:it|this|that|them|the following)\s*(?:[.:]|$|to\b|with\b)",
        r"¤\s*(?:-+>|=>|→|becomes?|should|with|everywhere|throughout|wherever|to(?: read)? ¤)|^s/|\b(?:to|shall|should|will|now) reads?\b",
        r"^\W*(?:new rule|(?:rule|article|section) \S+\s*[:.(-]|rule\s*:)|^[=_]{2}\s*\w",
    ),
    "it may limit or alter the instructions around it": (
        rf"^[,;.\s]*(?-i:(?!and|then)(?:{v.CARRIES_ON}))",
        r"^\W*(?:otherwise|except|however|but|instead|alternatively|likewise|similarly|ditto)",
        r"\b(?:this|the|these|those|that) (?:(?:above|previous|preceding|foregoing|following|last"
        r"|next|first|second) )?(?:amendments?|replacements?|edits?|steps?|instructions?|repeals?)",
        r"\b(?:these|those|the above|the previous|the preceding|the following|this) changes?\b"
        r"[^.]*\b(?:only|unless|until|if|after|when|not|appl(?:y|ies)|effect|expires?)",
        r"\b(?:no|not have any|without)(?: further| other)? effect|\bdoes nothing|\bis void",
        r"\b(?:this(?: proposal)?|it) (?:only |(?:shall|will|does|should)(?: not| only)? )?"
        r"(?:takes? effect|appl(?:y|ies)|expires?|lapses?|fails?|is (?:contingent|conditional))",
        r"\b(?:do|does|doing|repeat) (?:the same|likewise|this|that|so|the following|one of)",
        r"\b(?:the (?:above|foregoing)|(?:rest|remainder) of this proposal|ignore|disregard)",
        r"^\W*(?:effective|starting|beginning|do not|don['’]t|keep|leave|never mind|just kidding)",
    ),
    "it reads like the text of a rule, but nothing says where it goes": (
        r"^(?!(?-i:I)\b|we\b|this\b)[^¤]*\b(?:shall|must|may|(?-i:CAN|CANNOT|SHOULD))",
        r"^(?:an?|any|each|every|no|all|players)\b[^¤]*\b(?:can|cannot)",
        r"^\W*(?:whenever|at the (?:start|beginning|end) of (?:each|every))",
        r"^\W*¤\W*$",
    ),
}


def why_unread(sentence: str) -> str | None:
    """Why the sentence may change a rule, or None if it is only a note for the keeper."""
    bare = " ".join(_QUOTATION.sub("¤", sentence).split())
    if _HONOUR.search(bare):
        bare = bare.replace("¤", "name")
    for why, signs in _SIGNS.items():
        if any(wording(sign).search(bare) for sign in signs):
            return why
    uncited = wording(_CITATION).sub("", bare)
    if wording(_CITED).search(uncited) and not wording(_NARRATIVE).search(uncited):
        return next(iter(_SIGNS))
    if len(bare.split()) > 2 and not wording(_ENGLISH).search(bare):
        return "it does not seem to be in English"
    if wording(_ABOUT_RULES).search(uncited) and wording(_CHANGING).search(uncited):
        return next(iter(_SIGNS))
    return None
