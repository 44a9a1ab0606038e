"""Tells an order from a statement, and an order in play from one that is not known.

All are recognised by their small words. A sentence that fits nothing here has no mood.
"""

from __future__ import annotations

import re

from nomictool.reader import vocabulary as v
from nomictool.reader.names import Names
from nomictool.reader.vocabulary import worded

_JOINING = (
    r"and|but|or|so|then|also|now|next|first|second|third|last|yet|still|just|please|kindly|hereby"
    r"|however|otherwise|therefore|thus|further(?:more)?|moreover|besides|anyway|again|here|maybe"
    r"|perhaps|well|right|ok(?:ay)?|oh|oops|yes|sorry|(?!app|supp|multip|ral|tal)\w{2,}ly"
)
_SUBORDINATE = (
    "if|when|whenever|while|once|after|before|until|since|because|as|although|though|unless|where"
    "|for|in|at|on|upon|to|from|with|without|under|by|during|of|given|like|within|whether|whereas"
)
_DETERMINER = (
    "the|an?|each|every|all|any|no|some|both|most|many|several|few|another|other|such|only|either"
    rf"|neither|this|that|these|those|my|our|your|his|her|its|their|eir|{v.CARDINAL}"
)
_PRONOUN = (
    r"(?:I|we|you|he|she|it|they|e|there|that|who|what|here)(?:['’]\w+)?|which|why|how|none|not"
    r"|(?:no|every|some|any)(?:body|one|thing)|whoever|whatever|people"
)
_FINITE = (
    r"(?:is|are|was|were|has|have|had|does|do|did|would|could|should|might|must|need)(?:n['’]t)?"
    r"|will|won['’]t|shall|may|can|cannot|can['’]t|hereby|ought|\w{3,}ed|\w+['’](?:ll|d|ve|re)"
    r"|(?:become|gain|win|earn|get|lose|receive|pay|own|hold|owe|keep|start|end|join|leave|count"
    r"|mean|seem|need|make|take|give|say|look|want|think|feel|come|work|like|let|help|sound)s"
    r"|goes|said|felt|got|made|took|gave|won|lost|went|came|thought|found|told|wrote|left|kept"
)
# Orders that are meant for the reader of the post.
_COURTESY = (
    r"vote|see|note|notice|enjoy|discuss|imagine|suppose|remember|think|feel free|thank|bear with"
    r"|let me|tell me|have (?:fun|a|at)|wish me|hope|look|welcome|behold|leave (?:your|a comment)"
    r"|thanks|cheers|regards|hello|hi|hey|dear|greetings|good|best|comments|feedback|thoughts"
    r"|cc|let people"
)
# How a remark with no verb opens: "Minor tidying.", "Cosmetic only."
_DESCRIBING = (
    r"bit|small|minor|tiny|little|big|major|simple|quick|easy|short|new|old|same|nice|fun|plain"
    r"|pretty|very|rather|quite|kind of|sort of|almost|mostly|time (?:for|to)|typo|bug-?fix"
    r"|part|take \d"
    r"|\w+(?:ic|ous|ful|less|ary|ory|tion|ness|ity|[^\Wea]al|er than)|\w+-\w+[^\We](?= *[.!,])"
)
# An order that acts on something has an object.
_NO_OBJECT = r"(?!void|cancel|undo|ditto|nullif)\w+(?=\W*$| (?:for|through|of|at|ahoy)\b)"
_TALK = (
    r"\b(?:(?-i:I)|me|my|mine|we|us|our|you|your|was|were|would|could|might|maybe|perhaps|though"
    r"|hopefully|probably|obviously|honest(?:ly)?|really|anyway|lately|so far|seems?|felt|luck"
    r"|because|currently|at present|right now|at the moment|as it stands|(?:is|are)n['’]t meant)\b"
    r"|\?\W*$|[:;]-?[)D]"
)

_SOMEONE = r"(?:(?:each|every|all|any|everyone|everybody)\b|(?-i:[A-Z])[\w.]*)"
_BELONGING = r"[^¤]*?(?:['’]s |s['’] |\b(?:each|every|all|everyone|everybody|eir|their|his|her)\b)"
_ADJUST = v.verbs("change increase decrease raise lower reduce rename move restore revoke take")
# These move things about whatever they are called. The others might act on a rule of that name.
_HANDING = v.verbs("give grant award pay transfer assign appoint refund credit reward fine bill")
_HANDING += "|destroy (?:the|all|each|every)(?! rule)"
_IN_PLAY = (
    v.PLAY,
    rf"{v.verbs('make')} {_SOMEONE}(?: [\w.]+){{0,4}}? (?:the|an?)",
    rf"{v.verbs('set create')}|ratify",
    rf"{_ADJUST}(?= {_BELONGING})",
    rf"{v.verbs('add remove put place')}(?= (?:\d|(?:{v.CARDINAL}) |{_BELONGING}))",
    rf"remove {_SOMEONE} (?:from|as) (?!the (?:{v.BOOK}))",
    rf"{v.verbs('add')} an? (?:new )?(?:[\w-]+ ){{1,5}}(?:(?:{v.NAMED}) )?Name",
    rf"{v.verbs('revert undo')}(?= [^¤]*\b(?:page|wiki|gamestate|tracker|made since)\b)",
)
_HANDED = "flipped|transferred|granted|awarded|initiated|paid|given|revoked(?= from)"
_BEFALLS = (
    rf"[^,;¤]{{1,200}}? {v.IS} (?:{_HANDED})(?= \w|\.)"
    rf"|the (?:present|current) [^,;¤]{{1,60}}? (?:{v.IS} (?:deemed|considered)|(?:shall )?counts?)"
)


def main_clauses(sentence: str) -> list[str]:
    """The sentence from where its main clause may begin, past "Then," and "If it rains,"."""
    opening = worded(rf"\W*(?:{v.LABEL}\s)?(?:\W*(?:{_JOINING})\b(?!['’]))*[\s,:;!]*")
    sentence = opening.sub("", sentence, count=1)
    if not worded(_SUBORDINATE).match(sentence):
        return [sentence]
    rests = [sentence[mark.end() :] for mark in re.finditer(r"[,:;] | then ", sentence)]
    return [opening.sub("", rest, count=1) for rest in rests[:8]] or [sentence]


def is_statement(clause: str) -> bool:
    """Whether the clause opens as no order does."""
    word = r"[\w.'’&-]+"
    return not re.search(r"[^\W\d]", clause) or bool(
        worded(
            rf"{_DESCRIBING}|{_NO_OBJECT}|"
            rf"{_DETERMINER}|{_PRONOUN}|{_SUBORDINATE}|{_COURTESY}|{v.URL}|[\d¤]\S*|\w+['’]s"
            rf"|(?:{_FINITE})(?<!do)(?<!have)(?<!don['’]t)|\w{{3,}}ing|\w+[^\Wsu]s|(?:more|less)"
            rf"|(?:{v.RULE}|section) \d\S*|{word}(?! (?:{_DETERMINER}|to|it|them)\b)"
            rf"(?: (?!(?:that|which|who|when|if|so|to|as|because|since|until)\b){word}){{0,9}}?"
            rf" (?:{_FINITE})(?<!ed)"
            rf"|{word}(?: (?-i:[A-Z]){word}){{0,3}} \w{{3,}}ed(?= (?:{_DETERMINER}"
            rf"|{_SUBORDINATE})\b)"
        ).match(clause)
    )


def is_talk(sentence: str) -> bool:
    """Whether the author speaks in eir own voice, as no rule and no instruction does."""
    return bool(worded(_TALK).search(sentence))


def is_play(clause: str, names: Names) -> bool:
    """Whether the clause is an order in play: "Give ...", "Set ...", "Make Ada the Mason"."""
    if worded(_HANDING).match(clause) or (is_statement(clause) and worded(_BEFALLS).match(clause)):
        return not worded(r"give (?:up|it|them)").match(clause)
    verb = next(filter(None, (worded(form).match(clause) for form in _IN_PLAY)), None)
    if verb is None:
        return False
    # "Set the toll to 3" and "Destroy Lamps" may be about the rule of that title.
    thing = r"\w+ (?:(?:the|all|every) )?(?P<thing>[^,.;]{1,60}?)(?: (?:to|by|at|from)\b.*|\W*)"
    acted_on = worded(thing).fullmatch(clause)
    return not (acted_on and names.is_subject(acted_on["thing"]))


def is_edit(clause: str) -> bool:
    """Whether the clause opens with a verb of editing, as an order."""
    return bool(worded(rf"(?:{v.EDIT})(?<!ing)(?<![^s]s)(?! (?:is|are|was)\b)").match(clause))


def is_time(words: str) -> bool:
    """Whether a heading may say when what is under it happens."""
    times = r"\b(?:\w+day|tomorrow|later|soon|next|afterwards|eventually|optional(?:ly)?|maybe)"
    return bool(worded(times).search(words))


def is_chat(sentence: str) -> bool:
    """Whether a sentence can hardly be a rule's own."""
    chat = (
        r"\b(?:(?-i:I)(?:['’]\w+)?(?= [a-z])|my|me|please|thanks|cheers|hopefully|lol|after all"
        r"|this (?:proposal|change|amendment|fixes|should))\b|[?!]\W*$|[:;]-?[)D]\W*$|^[-–—~]+\w+$"
    )
    signed = (
        r"^\W*(?:\w+ )?(?:regards|wishes|hope|reason:|rationale:|edited\W*$)|^(?:-- ?\w+|~{3,})$"
    )
    limits = r"\b(?:if|unless|once|when) (?:p|proposal #?|#)\d+"
    return bool(worded(f"{chat}|{signed}|{limits}").search(sentence))


def is_in_terms_of(rule: str, sentence: str) -> bool:
    """Whether a sentence is about one of the rule's capitalised terms, and uses another."""
    terms = {term.removesuffix("s") for term in re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}", rule)}
    words = re.findall(r"\w+", re.sub(r"^(?:An?|The|Each|Every|Any|No) ", "", sentence))
    used = [{term for term in terms if word.startswith(term)} for word in words]
    judges = (
        r"\b(?:needs?|should|just|now|too|more|less|better|worse|fun|never|always|still|been)\b"
    )
    plain = not (is_talk(sentence) or worded(rf"{judges}|ed\b(?<!eed)").search(sentence))
    return plain and sentence.endswith(".") and bool(used[0]) and len(set().union(*used)) > 1
