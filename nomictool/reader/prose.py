"""Sentences that the grammar does not read. Each is unread, unless it is shown to be harmless.

A harmless sentence is an order in play, or a statement, that names no rule and has no sign of an
instruction or a condition. In the patterns, ¤ stands for any quotation or block.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from nomictool.reader import moods, signs
from nomictool.reader import vocabulary as v
from nomictool.reader.names import Names
from nomictool.reader.vocabulary import worded

LONGEST_NOTE = 2000  # characters, quotations aside


@dataclass(frozen=True)
class Doubt:
    why: str
    firm: bool = True  # it holds even for the chat around a proposal


UNKNOWN = Doubt("The reader does not know this wording.")
CONDITION = Doubt("It may say whether, or when, the proposal takes effect.")
QUALIFIER = Doubt("It may limit or alter the instructions around it.", firm=False)
NAMES_A_RULE = Doubt("It names a rule, and may change it.", firm=False)
NO_MOOD = Doubt("It is neither a known order nor plainly a remark.", firm=False)
STRAY_TEXT = Doubt("It sets off a text, but no instruction says where that goes.")
RULE_TEXT = Doubt("It reads like the text of a rule, but nothing says where it goes.", firm=False)

_QUOTATION = re.compile(r"\"[^\"]*\"|“[^“”]*”|\{[^{}]*\}+|(?:\n[ \t]*>.*)+")
_SENTENCE = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\.\w\.)[\"”)]?\s+(?=[\"“(]?[A-Z])|\n\s*\n")
_TEXTUAL = r"text|word|phrase|line|string|term|wording|language|typo|spelling|definition|mention"
# What a thing in play is called, as in: the honorary title "Mayor", a new currency "goods".
_A_NAME = re.compile(
    r"(\b(?:the (?!new|old|rule|section|same|current)\w+ titles?(?: of)?|an? new(?: \w+){1,2}"
    r"(?<!rule)|(?<!rule )(?:called|named)):? )¤",
    re.I,
)
_AFTER_A_NOTE = re.compile(r"^\W*(?:otherwise|however|but|instead|similarly),?\s+", re.I)
_ABOUT_RULES = (
    rf"\b(?:{v.RULE}|{v.BOOK}|{v.TEXT_UNITS}|regulations?|ordinances?|provisions?|(?:im)?mutable"
    rf"|(?:its|the|this|that|following|all|every) (?:(?:\w+ )?(?:{_TEXTUAL})|title|power|list"
    r"|item|reference)s?)"
)
_RESHAPING = v.verbs("ratify revert undo merge split clarify reorder apply scrap")
_ENDING = (
    rf"\b(?:(?:{v.IS}|hereby|gets?) (?:\w+ )?(?:{v.EDITED})|ceases?|void|suspend(?:s|ed)?"
    r"|no (?:longer|more)|rid|gone|go(?:es)?(?! \w)|go(?:es)? (?:away|too)|should|ought|want"
    r"|(?:is|are) now|from now on|henceforth|hereby|instead)"
)
_CHANGING = rf"\b(?:{v.EDIT}|{_RESHAPING}|becomes?|reads?)|{_ENDING}"
_AUTHORITY = (
    r"\b(?:(?:specified|defined|described|required|permitted|provided|set out) (?:by|in)"
    r"|under|per|pursuant to|according to|(?:for the )?purposes of|in accordance with"
    r"|(?:after|before|since) the (?:enactment|repeal) of)"
    rf" (?:the )?(?:{v.RULE}|{v.BOOK}|R\d+)\b(?: \d+)?(?: (?:{v.NAMED}))?(?: ¤| \([^()]{{1,80}}\))?"
)
# The author says what is so, or what the proposal is for.
_EXPLAINING = (
    r"\W*(?:notes?\b[^:]{0,30}:\s*)?(?:this (?:rule |proposal |change )?(?:just |only |merely )?"
    r"(?:fixes|is|was|should fix|closes|aims|ensures|means|lets|allows|does(?: not|n['’]t))"
    r"|it (?:does(?: not|n['’]t)|merely|only)"
    r"|(?:I|we) (?:noticed|should have)|currently|at present|right now|at the moment|as it stands"
    r"|why|with luck|hopefully)"
)
_IN_EARNEST = rf"{_ENDING}(?<!should)|\b(?:also|too|as well|by (?:{v.EDIT}))"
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
_BINDING = r"\b(?:shall|must|may|(?-i:CAN|CANNOT|SHOULD))"
_A_RULE = (
    rf"^(?!this\b)[^¤]*{_BINDING}|^(?:an?|any|each|every|no|all|players)\b[^¤]*\b(?:can|cannot)"
    r"|^\W*(?:whenever|at the (?:start|beginning|end) of (?:each|every))|^\W*¤\W*$"
    r"|\b(?:from now on|henceforth|no longer|(?:is|are) now (?:\d|worth|banned|forbidden|allowed))"
)


def declares_brackets(text: str) -> bool:
    return bool(worded(_BRACKETS + _IS_COMMENT).search(text))


def declares_hashes(text: str) -> bool:
    return bool(worded(_HASHES + _IS_COMMENT).search(text))


def split_passage(passage: str) -> list[str]:
    return list(filter(str.strip, _SENTENCE.split(passage)))


def without_quotations(sentence: str) -> str:
    return " ".join(_QUOTATION.sub("¤", sentence).split())


def is_order(sentence: str, names: Names) -> bool:
    """Whether it is an instruction about a rule, in words that are known or not."""
    bare = without_quotations(sentence)[:LONGEST_NOTE]
    if signs.starts_order(sentence, 0):
        return True
    rest = moods.main_clauses(bare)[-1].partition(" ")[2]
    acted_on = rf"(?:the|an?|all|each|every|up|down|out|off|away|rid)\b|{signs.CITED}|¤"
    commands = re.match(acted_on, rest, re.I) or any(names.ends(rest, 0)) or moods.is_edit(bare)
    named = worded(signs.CITED).search(bare) or names.in_sentence(rest)
    return bool(commands and named) and _mood(bare, names) is None


def orders_play(sentence: str, names: Names) -> bool:
    return _mood(with_names(without_quotations(sentence)), names) == "play"


def doubt_about(sentence: str, names: Names, *, after_note: bool = False) -> Doubt | None:
    """Why the sentence may change a rule, or None if it is a note for the keeper."""
    bare = without_quotations(sentence)
    if len(bare) > LONGEST_NOTE:
        return Doubt("It is too long to be taken for a note.")
    if _is_housekeeping(bare):
        return None
    if after_note:
        bare = _AFTER_A_NOTE.sub("Then ", bare)
    doubts = filter(
        None, (_doubt(with_names(each), sentence, names) for each in split_passage(bare))
    )
    return max(doubts, key=lambda doubt: doubt.firm, default=None)


def with_names(bare: str) -> str:
    return _A_NAME.sub(r"\1Name", bare)


def _is_housekeeping(bare: str) -> bool:
    about_comments = worded(rf"(?:all |any )?(?:{_BRACKETS}|{_HASHES}){_IS_COMMENT}").match(bare)
    if not (about_comments or worded(_ADVICE).search(bare)):
        return False
    return not worded(rf"\b(?:{signs.ONLY_OF_TEXT}|except|unless|but)").search(bare)


def _mood(bare: str, names: Names) -> str | None:
    """ "play" or "statement", by the first of its clauses that can be the main one."""
    clauses = moods.main_clauses(bare)
    if any(moods.is_play(clause, names) for clause in clauses):
        return "play"
    ordered = any(map(moods.is_edit, clauses))
    return "statement" if moods.is_statement(clauses[-1]) and not ordered else None


def _doubt(bare: str, written: str, names: Names) -> Doubt | None:
    mood, talk = _mood(bare, names), moods.is_talk(bare)
    plain = worded(_AUTHORITY).sub("", bare)
    explains = worded(_EXPLAINING).match(bare) and not worded(_IN_EARNEST).search(plain)
    supposes = worded(r"\W*(?:if|unless|until|provided)").match(bare) and not talk
    if (supposes or signs.is_condition(bare)) and mood != "play" and not _befalls(bare):
        return CONDITION
    if signs.has_edit(bare) and not (explains and worded(r".*\bis a proposal to").match(bare)):
        return UNKNOWN
    if mood == "play":
        bare = _AFTER_A_NOTE.sub("Then ", bare) if worded("otherwise").match(bare) else bare
    if signs.is_qualifier(bare) or signs.is_condition(moods.main_clauses(bare)[-1]):
        return QUALIFIER
    by_title = worded(rf"\bthe (\w+(?: \w+)??) (?:{v.RULE})").findall(plain)
    cited = worded(signs.CITED).search(plain) or _holds_id(plain, names)
    cited = cited or any(map(names.is_subject, by_title))
    about_rules = worded(_ABOUT_RULES).search(plain) and worded(_CHANGING).search(plain)
    titled = names.in_sentence(plain) or any(map(names.titled, _quoted_names(written)))
    if mood is None:
        to_readers = worded(r"\byour?").search(bare)
        return UNKNOWN if cited or about_rules or titled else None if to_readers else NO_MOOD
    if (cited or about_rules) and not explains:
        return UNKNOWN if mood == "play" else NAMES_A_RULE
    if mood == "play":
        binds = any(worded(_BINDING).search(block) for block in _QUOTATION.findall(written))
        return UNKNOWN if binds else None
    if not (explains or talk) and worded(_A_RULE).search(bare):
        return RULE_TEXT
    if titled and not explains and _may_be_about(plain, names, talk=talk):
        return NAMES_A_RULE
    return None


def _befalls(bare: str) -> bool:
    """ "If Ada wins, she gains 5 coins" is a note, with a condition of its own."""
    happens = r".*, [^,]*\b(?:gain|earn|get|win|lose|receive|pay|become|(?:is|are) \w+ed)s?\b"
    return bool(worded(happens).match(bare)) and not signs.is_condition(bare)


def _quoted_names(sentence: str) -> list[str]:
    return [quoted[1:-1] for quoted in _QUOTATION.findall(sentence) if len(quoted) < 100]


def _holds_id(sentence: str, names: Names) -> bool:
    """An id that is no plain number needs no "rule" before it."""
    words = re.findall(r"\b\w*\d[\w.-]*(?<![.-])", sentence)
    return any(word in names.ids and not word.isdigit() for word in words)


def _may_be_about(statement: str, names: Names, *, talk: bool) -> bool:
    """Titles are mostly the names of things in play, so it matters what is said of one."""
    if talk:
        return bool(worded(rf"{_ENDING}|{signs.OPENS}(?:{v.EDIT}|{_RESHAPING})").search(statement))
    opening = moods.main_clauses(statement)[-1]
    if worded(r"all|each|every|any|no(?! more)|some").match(opening):
        return bool(worded(rf"{v.IS} (?:abolished|removed|deleted|gone)").search(opening))
    subject = worded(r"(?:the )?(?=\S)").match(opening)
    happens = r"\b(?:(?:gain|earn|get|win|lose|receive|pay|become)s?|(?:re)?set|destroyed|deemed)"
    if subject and any(names.ends(opening, subject.end())):
        return True
    return not worded(happens).search(statement)
