"""A clause: what leads up to an edit, the edit, and the boundary after it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nomictool.proposal.model import Condition
from nomictool.reader import edits, orders
from nomictool.reader import vocabulary as v
from nomictool.reader.conditions import (
    CONDITION,
    DEPENDING,
    NO_EFFECT,
    OTHERWISE,
    TRAILING_CONDITION,
)
from nomictool.reader.context import Context
from nomictool.reader.edits import FILLERS, everywhere
from nomictool.reader.parts import QUOTE
from nomictool.reader.phrases import (
    COMMA,
    NOTHING,
    Facts,
    ahead,
    either,
    link,
    loosely,
    maybe,
    repeated,
    say,
    unless,
)
from nomictool.reader.references import (
    BARE_RULE,
    CAPITALISED,
    EACH_RULE,
    REF,
    RULE,
    RULES_BELOW,
    Ref,
    titled_ref,
    within,
)
from nomictool.reader.source import Post, Unclear
from nomictool.reader.unmarked import TEXT
from nomictool.reader.vocabulary import worded

_JOINER = say(
    r"and|then|also|next|finally|lastly|further(more)?|additionally|afterwards?|as well as"
    r"|subsequently|in addition|&|plus(?= \w+ing)"
)
_COURTESY = say(
    r"(first|second|third)(ly)?(?=,| \w+ing)|both(?= \w+ing)|step \d+[.:]",
    r"please|hereby|therefore|now|case-sensitively",
    rf"this proposal( hereby)?(?= (?=\w+s\b)({v.REPEAL}|{v.ENACT} an? (new )?({v.RULE_NOUN}))\b)",
    r"(I|we) (hereby )?(propose|move)( that( we)?| to)?|I hereby",
    r"(be it|it is)( hereby| further| therefore)* (resolved|enacted|moved|proposed),?( that| to)?",
    r"(moved|resolved|proposed|motion|my proposal(?=\s*:)|proposal)\s*[,:]?\s*(that|to)?|that",
    r"[*_']*(proposal|text|body|(rule )?changes?|effects?)[*_']*:[*_']*(?=[^\S\n]+\w)",
    r"[!/]propose|either way|in (either|any) case|regardless(?=,)",
    r"let['’]s|so(?=,? \w)|(I|we) (hereby )?(propose|suggest) we|I(['’]d| would) like to",
    r"(up)?on (the )?(enactment|adoption|passage)( of this proposal)?",
    r"(when|if) this proposal (passes|is (adopted|enacted)|takes effect)",
    edits.IN_ORDER,
    edits.AS_ONE,
)
_BY_TITLE = loosely(loosely(CAPITALISED)).gives("ref", lambda found: titled_ref(found.get("name")))


def _appearing(found: Facts) -> Ref | None:
    return within(everywhere(Ref(parts=found.get("parts"))), found.get("ref") or Ref())


def _said(found: Facts) -> Ref | None:
    return within(Ref(parts=found.get("parts")), found.get("ref"))


_LEAD = either(
    _JOINER.means(joined=True),
    _COURTESY,
    say(r"if it (still )?exists(?=,)").means(if_rule_exists=True),
    CONDITION,
    OTHERWISE,
    say("in|within|from|under") + (REF | _BY_TITLE + ahead(say("[,:]"))).named("in"),
    say("for") + (RULE | EACH_RULE).named("in") + ahead(say("[,:]")),
    say("throughout").means(every=True) + REF.named("in"),
    say("globally").means(every=True),
    say("where it (says|reads)") + QUOTE.gives("in", lambda found: Ref(parts=found.get("parts"))),
    (say("where") + REF + link("says|reads") + QUOTE).gives("in", _said),
    edits.places(say),
    edits.OWN_UNIT,
    say("wherever").means(every=True)
    + (QUOTE + link("appears|occurs") + maybe(link("in") + REF)).gives("in", _appearing),
)
_LEADS = repeated(_LEAD + COMMA, most=8)

_SUBJECT = either(REF, BARE_RULE, _BY_TITLE).named("head")
_CHANGES = say(
    r"(all of |each of )?(the following|these)"
    r"( (rule )?(change|replacement|amendment|edit|step|modification)s?)?"
)
_DOING = say(v.verbs("do make perform apply")) + _CHANGES
_HEAD = (
    either(
        say(v.AMEND) + _SUBJECT,
        _SUBJECT + COMMA + link(f"{v.IS} (amended|modified|changed|revised|altered)"),
    )
    + FILLERS
    + COMMA
)
_BY = link("by|to|(so|such) that") + FILLERS + COMMA + maybe("performing the single revision of")

_THE_SAME = (
    say(f"{v.verbs('do')} (the same( thing)?|likewise)|{v.verbs('make')} the same (change|edit)s?")
    + link("for|to|in|with")
    + REF
    | say(v.AMEND) + REF + link("in the same (way|manner)|likewise|similarly")
).means(verb="repeat")
_EDIT = (
    either(
        edits.REPLACING,
        edits.INSERTING,
        edits.DELETING,
        orders.ENACTING_BY_FORM,
        orders.ENACTING,
        orders.REPEALING,
        orders.REENACTING,
        orders.RETITLING,
        orders.SETTING,
        orders.TRANSMUTING,
        orders.MOVING,
        orders.RENAMING,
        orders.CREATING,
        loosely(orders.CHANGING_ENTRY),
        edits.READING_IN_FULL,
        edits.COPYING,
        edits.SWAPPING,
        _THE_SAME,
    )
    + FILLERS
    + maybe(COMMA + TRAILING_CONDITION | say(r"\(") + TRAILING_CONDITION + say(r"\)"))
)

_LIST = say(rf":\s*\{{?\s*({v.ITEM_MARK}\s*)?({v.EDIT})")
_COLON = say(":-?") | ahead(say(rf"\{{|{v.ITEM_MARK}"))
_AS_FOLLOWS = link(
    r"as follows?|thus(ly)?|as such|like so|in (the following|these|this) (ways?|manner)"
)
# These announce the clauses that come after them.
_OPENING = either(
    _HEAD
    + maybe(
        _AS_FOLLOWS | _BY + maybe(_DOING | _CHANGES) | link("with|using") + _CHANGES + ahead(_LIST)
    )
    + FILLERS
    + _COLON,
    maybe(_DOING) + maybe(link("to|in") + REF.named("in")) + FILLERS + _COLON,
).means(verb="open")
_QUOTING = (
    maybe("currently|at present|presently")
    + COMMA
    + REF.named("head")
    + link("((currently|now|presently) )?(reads?|says?|states?)( as follows)?")
    + TEXT
).means(verb="quote")

_BELOW = maybe(RULES_BELOW)
CLAUSE = _LEADS + either(
    maybe(link("by") + _LEADS) + _EDIT + _BELOW,
    _HEAD + (_BY | loosely(NOTHING)) + _LEADS + maybe(link("by")) + _EDIT + _BELOW,
    unless(say(v.EDIT)) + RULE.named("head") + link(r"by(?= \w+ing)") + _LEADS + _EDIT,
    RULE.named("head") + say("[-–—:]") + ahead(say(v.EDIT)) + _EDIT,
    _HEAD + _AS_FOLLOWS + maybe(":") + _EDIT,
    _OPENING,
    _QUOTING,
    NO_EFFECT.means(verb="stop") + maybe(TRAILING_CONDITION.named("tests")),
    DEPENDING.means(verb="depend"),
)

_GOES_ON = (
    r"[,;]?\s*(\.\.\.|…)?\s*((and|then|as well as|plus)\b|&)|[,;]\s*(by )?"
    rf"({v.EDIT}|to (read|be|have))"
)
_LISTS_RULES = r"(?:the following|these) (?:\w+ )?rules?|repeal\W[^:]{0,30}the following"
_ADDING = ("insert", "copy", "enact")
_PLACES = ("into", "before", "after", "between", "edge")
_STOP = re.compile(r"[.!](?![.\w])")


def _boundary(source: Post, end: int) -> int | None:
    """Where the next statement starts, if a clause can end at `end`."""
    text, start = source.text, source.skip(end)
    if start == len(text) or text[start] == "}" or end == source.chosen_end:
        return end
    if stop := _STOP.match(text, start):
        return stop.end()
    if worded(_GOES_ON).match(text, start) or text.startswith(("...", "…"), start):
        return start + (text[start] in ",;")
    if text[start] in ",;":
        bullet = re.compile(v.ITEM_MARK).match(text, source.skip(start + 1))
        return start + 1 if bullet else None
    lines = text.count("\n", end, start)
    closed = re.search(r"[.!?][\"”'’]\Z|\}\Z", text[max(end - 2, 0) : end])
    if text[start].islower():
        carried = worded(v.CARRIES_ON).match(text, start)
        if lines and worded(rf"(by )?(?=\w+ing)({v.EDIT})").match(text, start):
            return end
        return end if lines and not carried and (lines > 1 or text[end - 1] in ".}") else None
    if text[start] in "\"“'‘{:" and lines < 2:
        return None
    if text[start] == "(" and lines < 2 and not (lines and text[end - 1] in ".}]`"):
        return None
    return end if lines or (closed and text[start].isupper()) else None


def readings(source: Post, at: int) -> Iterator[tuple[int, Facts]]:
    """The longest readings of the clause at `at`, each with the start of the next statement."""
    source.parses, source.effort = {}, 0
    longest = None
    for end, found in sorted(CLAUSE(source, at), key=lambda reading: -reading[0]):
        facts = Facts(found)
        if facts.has("below") and not worded(_LISTS_RULES).search(source.text[at:end]):
            continue
        if facts.get("verb") not in _ADDING and any(map(facts.has, _PLACES)):
            continue  # a place that the edit has no use for would be passed over
        following = end if facts.get("verb") == "open" else _boundary(source, end)
        if following is not None and end > at and longest in (None, end):
            longest = end
            yield following, facts


def leading_conditions(
    source: Post, at: int, context: Context
) -> tuple[tuple[Condition, ...], int]:
    """The conditions that open a sentence which is not understood, and where they end."""
    source.parses, source.effort = {}, 0
    try:
        found = [(end, Facts(facts)) for end, facts in (CONDITION + say(",|then"))(source, at)]
        end, facts = min(found, key=lambda each: (each[0], each[1].get("tests")[0].claim or ""))
        return tuple(context.tested(test)[0] for test in facts.get("tests")), end
    except (Unclear, ValueError):
        return (), at
