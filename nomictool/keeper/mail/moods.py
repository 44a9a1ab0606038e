"""The words which show that a sentence does something, might do something, or is only talk."""

from __future__ import annotations

import re


def _words(text: str) -> str:
    return "|".join(word.replace("_", r"\s") for word in text.split())


def _any(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{_words(text)})(?![\w-])", re.I)


# These only look like conditions. What was so until something happened is a story.
_IDIOMS = _any(
    """even_if as_if if_you_ask_me if_nothing_else if_I_may once_again once_more if_a_(?:bit|little)
    if_only_(?:to|because|for) (?:wonder|sure|know|see)_if (?:\\w+(?:body|one|thing)|what)_else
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
    provisional(?:ly)? leaning tomorrow next_(?:week|month|time|\w+day) effective except
    on_behalf acting_for scratch_that never_?mind hypothetical(?:ly)? in_theory"""
)
_LATER = re.compile(
    r"(?i)\W*(?:but |and )?(?:only |not )?"
    r"(?:when(?! did| was)|once|after|upon|should(?! (?:be|have|help|work|do|fix)\b)|or)\b"
)
_REPORTING = _any(
    """wrote writes? written said says? saying typed? posts? posted reads quot(?:e|es|ed|ing)
    told tells? asks? asked example e\\.g instance suppose supposing imagine pretend sample
    template format syntax draft proto would could might intend plan planning forward(?:ed|ing)?
    last_(?:week|time|month) earlier previous(?:ly)? like_this like_so such_as so_far tally
    (?!my)\\w+'s_(?:votes?|ballot) votes?_(?:of|from|by) voted ignore disregard"""
)
TAKES_BACK = re.compile(
    r"(?i)\W*(?:(?:but|and|well|oh|ok|that is|that's|this is)\W+)*"
    r"(?:unless|only (?:if|when|once)|provided|providing|otherwise|assuming|on condition|if not\b"
    r"|(?:as|so) long as|conditional|(?:just |only |I'm |I am )*(?:kidding|joking)|j/?k\b"
    r"|(?:scratch|strike|ignore|disregard|cancel|forget) (?:that|this|the above)|not really"
    r"|never ?mind|(?:actually|wait|no)\W+(?:no|wait|make that)\b|make that|I take (?:that|it) back"
    r"|(?:this|that|these|the above)(?: \w+)? (?:is |are )?"
    r"(?:conditional|void|(?:\w+ )?only \w*\s?if))"
)
ADVERBS = _words(
    """hereby also now then therefore thus too instead again further furthermore do formally
    officially happily gladly reluctantly proudly duly accordingly likewise still publicly"""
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
    |abstaining|changing_my|retracting|withdrawing)""".replace("\n    |", "|")
)
NOT_MEANT = _any(
    r"""would \w+'d \w+'ll will might may could should intend plan going_to not never \w+n't
    voted was were thinking tempted inclined please urge anyone everyone you"""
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


def muses(lead: str) -> bool:
    """Whether a list that follows these words is only what their writer might do."""
    return bool(
        re.search(r"(?i)\bI(?:'d| would| might| (?:intend|plan) to)(?: \w+ly)? vote\b", lead)
    )


def performs(clause: str) -> bool:
    """Whether a clause has the form of an action, as in "I plant a tree"."""
    verb = re.match(r"I ([^\W\d].*)", clause)
    return bool(_WISH.search(clause) or (verb and not _TALK.match(verb[1])))
