"""The words which show that a sentence does something, might do something, or is only talk."""

from __future__ import annotations

import re

from nomictool.reader.vocabulary import CARDINAL


def _words(text: str) -> str:
    return "|".join(word.replace("_", r"\s") for word in text.split())


def _any(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{_words(text)})(?![\w-])", re.I)


# These only look like conditions. What was so until something happened is a story.
_IDIOMS = _any(
    """even_if as_if if_you_ask_me if_nothing_else if_I_may once_again once_more if_a_(?:bit|little)
    if_only_(?:to|because|for) (?:wonder|sure|know|see)_if (?:\\w+(?:body|one|thing)|what)_else
    (?:after|upon)_(?:\\w+_){0,3}(?:thought|reflection|consideration|deliberation) after_reading
    unless_I(?:'m|_am)_(?:mistaken|wrong)
    I_(?:was|had|did|thought|liked|opposed)[^.;()]{0,60}?_until"""
)
_CONDITION = _any(
    """if iff unless provided providing conditional(?:ly)? on_condition contingent otherwise
    assuming depending so_long_as as_long_as in_case in_the_event in_which_case until whenever
    whichever whoever subject_to only_when as_soon_as else failing_that"""
)
# Beside an action, these put it off, take it back or make more of it.
_RESERVATION = _any(
    r"""kidding joking j/k jk not_really (?:maybe|perhaps|probably|possibly)(?!_\w)
    tentative(?:ly)?
    provisional(?:ly)? leaning tomorrow next_(?:week|month|time|\w+day) effective
    except(?!_(?:as|where)_noted)
    with_(?:only_)?(?:half|\w+_of)_my
    on_behalf acting_(?:for|as) scratch_that never_?mind hypothetical(?:ly)? in_theory excluding
    exception_of (?:other_than|apart_from)_(?:prop\w*_)?[p#]?\d+ [x×]\d+ \d+[x×]
    (?:following|(?:I|do)_(?:this|so))_(?:\w+_times|twice|thrice) once_(?:s?he|e|they|you)
    (?:I_(?:also_)?(?:pay|give)|paying|giving)_(?-i:[A-Z])\w+_\d+
    (?:I_(?:also_)?(?:pay|give|transfer)|paying|giving|transferring)_\d+_\w+_to_(?-i:[A-Z])\w+"""
)
_NAMED = r"(?:prop\w* )?(?:[p#]?\d+(?:(?:,| and|, and) [p#]?\d+)*|(?-i:[A-Z][a-z])\w*)"
# So do these, at the start of a comment or of the words before an action.
_LATER = re.compile(
    r"(?i)\W*(?:but |and )?(?:only |not )?"
    r"(?:(?:when(?! did| was)|once|after|upon|should(?! (?:be|have|help|work|do|fix)\b)|or|pending"
    r"|minus|for (?:each|every)|as \w+'s (?:agent|attorney|deputy|proxy))\b"
    r"|(?:twice|thrice|\w+ times|(?:on|each|every) (?:\w+day|week|month)|in \w+ (?:day|week)s?"
    r"|at the (?:end|start|close) of[\w ]+"
    rf"|(?:and|plus|also|likewise|then|not|bar|along with|as well as|(?-i:For)) {_NAMED}"
    r"|sorry, \d+)(?: too| as well)?\W*$)"
)
_REPORTING = _any(
    """wrote writes? written said says? saying typed? posts? posted reads quot(?:e|es|ed|ing)
    told tells? asks? asked example e\\.g instance suppose supposing imagine pretend sample
    template format syntax draft proto would could might intend plan planning forward(?:ed|ing)?
    last_(?:week|time|month) earlier previous(?:ly)? like_this like_so such_as so_far tally
    (?!my)\\w+'s_(?:votes?|ballot) votes?_(?:of|from|by) voted ignore disregard standings
    I_(?:recommend|suggest|predict|urge) recommendations should_vote"""
)
TAKES_BACK = re.compile(
    r"(?i)\W*(?:(?:but|and|well|oh|ok|that is|that's|this is)\W+)*"
    r"(?:unless(?! I.{2,3} (?:mistaken|wrong))|only (?:if|when|once)|provided|providing"
    r"|otherwise|assuming|on condition|if not\b|(?:as|so) long as|conditional"
    r"|(?:just |only |I'm |I am )*(?:kidding|joking)|j/?k\b"
    r"|(?:scratch|strike|ignore|disregard|cancel|forget) (?:that|this|the above)|not really"
    r"|never ?mind|(?:actually|wait|no)\W+(?:no|wait|make that)\b|make that|I take (?:that|it) back"
    r"|on second thoughts?\W+(?:no|I won't|I don't)\b|that should (?:have been|read)|s/\w+/"
    r"|(?:(?:sorry|oops|er+m?|um+)\W+(?=\d|(?-i:[A-Z]{3})|I mean)(?:I meant? )?|I meant? |make it "
    rf"|except (?:for )?|excluding )(?:{_NAMED}|(?-i:[A-Z]{{3,}}))(?: \w+)?(?:\W*$|,)"
    r"|(?:this|that|these|the above)(?: \w+)? (?:is |are )?"
    r"(?:conditional|void|(?:\w+ )?only \w*\s?if))"
)
# These may speak of anything in their message.
QUALIFIES_ALL = re.compile(
    r"(?i)\W*(?:(?:both|all|of|these|the|my|above|following|votes|actions) )+"
    r"(?:(?:is|are) (?:conditional|contingent|not my votes)|(?:\w+ )?only(?: \w+){0,2} if)\b"
)
# These do again what was just done, or what is quoted.
ECHO = re.compile(
    r"(?i)\W*(?:(?:and )?(?:(?:the )?same|ditto|likewise)(?: goes)?"
    rf"(?: here|(?: for| on| to| with)? (?:me|{_NAMED}))?"
    rf"|(?:and|also|plus) (?=[p#]?\d|prop)(?:\d+ (?:\w+ )?to )?{_NAMED}|seconded|\+1|what \w+ said"
    rf"|(?:me|this one|{_NAMED}) too|(?:as|so) do I|I do (?:the same|likewise|too))\W*$"
)
# These may cast a vote or withdraw one, in a sentence that gives a number.
OF_A_VOTE = re.compile(
    r"(?i)^(?!.*\b(?:would|might|may|should|will|\w+'(?:d|ll)|if|you)\b.*\bvote\b|.*\?$)(?=.*\d)"
    r"(?:(?:yes|no|\+1) (?:on|to) [p#]?\d|I(?:'m| am) in favou?r of|my (?:votes?|ballot):"
    r"|.*\d (?:yes|no)(?:,|\W*$)"
    r"|(?:.*\bmy )?vote\b.*\b(?:withdrawn|retracted|void)\b|.*\b(?:gets|has|disregard|ignore"
    r"|(?:retract|withdraw|cancell|rescind)ing|^count) my (?:\w+ )?(?:vote|support))"
    r"|^(?:please|c\w+ you)\b.*\b(?:record|count|enter|register) (?:a|my) vote\b.*\d"
)
_PASSES_ON = _any(
    """t+pf fwd?: forward(?:ing|ed_message) re-?(?:send|post)ing (?:wrong|right|correct)_list
    to_the_public_forum (?:votes|answers)_(?:are_)?inline by_(?:mistake|accident)"""
)
ADVERBS = _words(
    """hereby also now then therefore thus too instead again further furthermore do formally
    officially happily gladly reluctantly proudly duly accordingly likewise still publicly strongly
    cheerfully grudgingly respectfully enthusiastically wholeheartedly firmly regretfully sadly
    gratefully emphatically"""
)
OPENERS = _words(
    """and but so also then now finally lastly first second next ok okay anyway therefore thus
    meanwhile additionally accordingly actually well yes oh p\\.?s\\.? plus instead"""
)
# After "I", these begin talk. Any other verb may be an action that the game has no wording for.
_TALK = _any(
    r"""do_not am was were have had did don't didn't haven't hadn't wasn't
    can cannot can't could couldn't
    will won't shall should shouldn't would wouldn't may might must ought not never always often
    usually sometimes just only almost already rather quite even ever both for too \w{3,}ly
    \w+[^e\W]ed agreed think thought believe feel felt know knew hope wish want need like love hate
    dislike prefer mean meant guess suppose suspect expect imagine assume presume reckon gather
    wonder doubt fear worry agree disagree see saw hear heard read find found notice note
    understand understood remember recall forget forgot realise realize admit confess apologise
    apologize appreciate thank enjoy miss mind care regret intend plan aim promise suggest
    recommend urge encourage ask say said wrote told tell keep kept get got go went come came
    look seem tend try live work use owe trust bet count make_it made took gave paid sent bought
    sold spent left lost won ran misread put_it welcome congratulate stand_corrected remain
    take_(?:it|your_point|the_point) give_up pay_(?:no_)?attention leave_(?:it|that|this)_to
    and or in to is the a"""
)
_WISH = _any(
    """I(?:'d|_would)_(?:like|love)_to_(?:join|register|play|sign|become) count_me sign_me_up
    I_(?:wish|want)_to_(?:join|register|play|sign|become) put_me_down deal_me_in hereby
    (?:can|may)_I_(?:please_)?(?:join|register) please_(?:add|register|record|transfer|pay|remove)
    I(?:'m|_am)_(?:now_)?(?:voting|joining|registering|paying|transferring|giving|sending|endorsing
    |abstaining|changing_my|retracting|withdrawing|leaving_the_game)
    ^CFJ(?=:)""".replace("\n    |", "|")
)
NOT_MEANT = _any(
    r"""would \w+'d \w+'ll will might may could should intend plan going_to not never \w+n't
    voted was were thinking tempted inclined please urge anyone everyone you"""
)
# Before a verb, these are as likely to do the thing as to talk of it.
POLITELY = re.compile(
    r"\b(?:I(?:'d| would) like to|I (?:want|wish) to|I (?!usual|normal|general|rare|on)\w+ly"
    r"|I, \w+,|Let me|[Pp]lease(?= .*\bmy )|I(?:'m| am) sorry [\w ]{1,60} and"
    r"|I(?:'ll| will)(?= vote (?i:for|against) \d+\W*$|.* now\W*$)) (?=.*\d)"
)


# A thing handed over, with no verb that the game knows.
HANDS_OVER = re.compile(
    rf"^(?:Here (?:is|are) )?(?:\d+ \w+ (?:to|for|->) [A-Z]|(?i:{CARDINAL}) \w+ to [A-Z])"
    r"|\d \w+,? \w+ -+> [A-Z]|^\w+(?:,| can| may) (?:have|take) \d"
)
# A second verb of one "I", as in "I thank Bram and tip em 5 coins".
SECOND_VERB = re.compile(
    r" and ((?!(?:then|now|so|that|this|also|about|on|of|by|at|with|from|rule|section)\b|prop)"
    r"[a-z]+(?<!s)(?: em| him| her| them| [A-Z]\w+)? [p#]?\d.*)"
)


def conditional(text: str) -> bool:
    return bool(_CONDITION.search(_IDIOMS.sub("", text)))


def reserved(text: str) -> bool:
    """Whether words beside an action may change what it does."""
    later = _LATER.match(_IDIOMS.sub("", text))
    return conditional(text) or bool(later or _RESERVATION.search(text))


def reports(text: str) -> bool:
    """Whether what follows these words may be somebody else's, or only an example."""
    return bool(_REPORTING.search(text))


def passes_on(text: str) -> bool:
    """Whether these words may make a quoted action their writer's own, or alter it."""
    return not text.endswith("?") and bool(_PASSES_ON.search(text) or TAKES_BACK.match(text))


def muses(lead: str) -> bool:
    """Whether a list that follows these words is only what their writer might do."""
    return bool(
        re.search(r"(?i)\bI(?:'d| would| might| (?:intend|plan) to)(?: \w+ly)? vote\b", lead)
    )


def performs(clause: str) -> bool:
    """Whether a clause has the form of an action, as in "I plant a tree"."""
    verb = re.match(r"I ([^\W\d].*)", clause)
    return bool(_WISH.search(clause) or (verb and not _TALK.match(verb[1])))
