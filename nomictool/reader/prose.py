"""Sentences that the grammar does not read: which of them may change a rule?

Each sign below errs on the side of yes. A wrong yes costs the keeper a look at one sentence, and a
wrong no loses an amendment. In the signs, ¤ stands for any quotation or block.
"""

from __future__ import annotations

import re

from nomictool.reader import vocabulary as v
from nomictool.reader.phrases import wording

UNKNOWN = "The reader does not know this wording."
LONGEST_NOTE = 2000  # characters, quotations aside

_QUOTATION = re.compile(r"\"[^\"]*\"|“[^“”]*”|\{[^{}]*\}+")
# A title that a player holds, as in: the honorary title "Mayor".
_HONOUR = re.compile(r"\bthe (?!new|old|rule|section|same|current)\w+ titles? (?:of )?¤", re.I)
_AFTER_A_NOTE = re.compile(r"^(?:otherwise|however|but|instead|similarly),?\s+", re.I)

_OPENS = rf"(?:^|[,;:(]\s*|\b(?:and|then|also|to|by|please|hereby|we|I|let['’]s) |{v.BULLET}\s*)"
_ONLY_OF_TEXT = v.verbs(
    "amend ammend repeal re-?enact enact re-?title reword rewrite append prepend insert replace"
    " strike transmute re-?number substitute rephrase"
)
_CITED = rf"\b(?:(?:{v.RULE}|section) (?:#?\d+|¤|{v.NAMED})|(?-i:R)\d+)"
_ABOUT_RULES = (
    rf"\b(?:{v.RULE}|{v.BOOK}|(?-i:R)\d+|{v.TEXT_UNITS}|(?:its|the|this|that|following) "
    r"(?:text|title|power|word|phrase|line|list|item|definition|language|typo|spelling)s?"
    r"|(?:im)?mutable|[SF]LR)"
)
_RESHAPING = v.verbs("ratify revert undo merge split clarify reorder apply")
_CHANGING = (
    rf"\b(?:{v.EDIT}|{_RESHAPING}|(?:{v.IS}|hereby|gets?) (?:\w+ )?(?:{v.EDITED})"
    r"|becomes?|reads?|ceases?|void|suspend(?:s|ed)?|no longer|should|instead|rid)"
)
_AUTHORITY = (
    r"\b(?:(?:specified|defined|described|required|permitted|provided|set out) (?:by|in)"
    r"|under|per|pursuant to|according to|(?:for the )?purposes of|in accordance with)"
    rf" (?:the )?(?:{v.RULE}|{v.BOOK}|R\d+)\b"
)
# The author is explaining, not ordering.
_NARRATIVE = (
    r"^\W*(?:notes?\b[^:]{0,30}:\s*|\(\s*)?"
    r"(?:this (?:rule )?(?:fixes|is|was|makes|should fix|closes)"
    r"|(?:I|we) (?:think|believe|hope|noticed|should have)|currently|at present|right now)\b"
)
# The author says that the marks which the reader takes for comments are comments.
_BRACKETS = (
    r"(?:text|anything|everything|words|material) (?:\w+ )?"
    r"(?:in|within|between|inside) (?:square )?brackets"
)
_HASHES = r"lines (?:beginning|starting) with (?:an? )?(?:hash\w*|#|//)"
_IS_COMMENT = r"[^.]{0,60}\b(?:comments?|commentary|ignored|no effect|not (?:an? )?(?:\w+ )?part)\b"
# Advice on where to file a rule, which changes none.
_ADVICE = (
    r"\b(?:(?:is|are) (?:encouraged|requested|asked|invited) to|should|recommend|suggest)"
    r"(?: that)?(?: the \w+)? (?:plac|put|list|fil|categori[sz]|group)\w* "
    r"(?:this|these|the new|it|them)(?: rules?)? (?:in|under|near|next to|after|before)\b"
)
_ENGLISH = (
    r"\b(?:the|an?|each|every|all|to|of|is|are|and|in|for|it|this|that|you|I|we|by|from|with|hereby"
    rf"|becomes?|gains?|wins?|earns?|gets?|make|set|create|{v.PLAY})"
)

_AN_EDIT = (
    rf"{_OPENS}{_ONLY_OF_TEXT}",
    rf"\b{v.IS} (?:amended|repealed|(?:re-?)?enacted|retitled|reworded|replaced|transmuted)",
    rf"{_OPENS}(?:{v.EDIT})(?: (?:the|all|each|every|of|an?|instances?|occurrences?))*\s*[¤']",
    rf"{_OPENS}(?:{v.EDIT}) (?:it|this|that|them|the following)\s*(?:[.:]|$|to\b|with\b)",
    r"¤\s*(?:-+>|=>|→|becomes?|should|with|everywhere|throughout|wherever|to ¤)",
    r"^s/|\b(?:to|shall|should|will|now) reads?\b",
    r"^\W*(?:new rule|(?:rule|article|section) \S+\s*[:.(-]|rule\s*:)|^[=_]{2}\s*\w",
)
_A_QUALIFIER = (
    rf"^[,;.\s]*(?-i:(?!and|then)(?:{v.CARRIES_ON}))",
    r"^\W*(?:otherwise|except|however|but|instead|alternatively|likewise|similarly|ditto|unless)",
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
    r"^\W*(?:only (?:if|when|after|for)|same (?:for|in|with)|provided that)",
)
_A_RULE = (
    r"^(?!(?-i:I)\b|we\b|this\b)[^¤]*\b(?:shall|must|may|(?-i:CAN|CANNOT|SHOULD))",
    r"^(?:an?|any|each|every|no|all|players)\b[^¤]*\b(?:can|cannot)",
    r"^\W*(?:whenever|from now on|henceforth|at the (?:start|beginning|end) of (?:each|every))",
    r"^\W*¤\W*$",
)
_SIGNS = {
    UNKNOWN: _AN_EDIT,
    "It may limit or alter the instructions around it.": _A_QUALIFIER,
    "It reads like the text of a rule, but nothing says where it goes.": _A_RULE,
}


def declares_brackets(text: str) -> bool:
    return bool(wording(_BRACKETS + _IS_COMMENT).search(text))


def why_unread(sentence: str, *, after_note: bool = False) -> str | None:
    """Why the sentence may change a rule, or None if it is only a note for the keeper."""
    bare = " ".join(_QUOTATION.sub("¤", sentence).split())
    if len(bare) > LONGEST_NOTE:
        return "It is too long to be taken for a note."
    about_comments = wording(rf"(?:all |any )?(?:{_BRACKETS}|{_HASHES}){_IS_COMMENT}").match(bare)
    harmless = about_comments or wording(_ADVICE).search(bare)
    if harmless and not wording(rf"\b(?:{_ONLY_OF_TEXT}|except|unless|but)").search(bare):
        return None
    if _HONOUR.search(bare):
        bare = bare.replace("¤", "name")
    if after_note:
        bare = _AFTER_A_NOTE.sub("Then ", bare)
    for why, signs in _SIGNS.items():
        if any(wording(sign).search(bare) for sign in signs):
            return why
    if wording(_NARRATIVE).search(bare):
        return None
    plain = wording(_AUTHORITY).sub("", bare)
    about_rules = wording(_ABOUT_RULES).search(plain) and wording(_CHANGING).search(plain)
    if about_rules or wording(_CITED).search(plain):
        return UNKNOWN
    if bare.endswith(".") and bare.count(" ") > 1 and not wording(_ENGLISH).search(bare):
        return "It does not seem to be in English."
    return None
