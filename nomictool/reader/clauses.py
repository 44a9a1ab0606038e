"""A clause: what leads up to an edit, the edit, and the boundary after it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nomictool.reader import edits, orders
from nomictool.reader import vocabulary as v
from nomictool.reader.blocks import TEXT
from nomictool.reader.conditions import CONDITION, NO_EFFECT, OTHERWISE, TRAILING_CONDITION
from nomictool.reader.edits import FILLERS
from nomictool.reader.phrases import (
    COMMA,
    Facts,
    ahead,
    either,
    link,
    maybe,
    repeated,
    say,
    wording,
)
from nomictool.reader.references import BARE_RULE, CAPITALISED, REF, RULES_BELOW, Ref, titled
from nomictool.reader.source import Source

_JOINER = say(r"and|then|also|next|finally|lastly|further(more)?|additionally|afterwards?")
_COURTESY = say(
    r"(first|second|third)(ly)?(?=,)|please|hereby|therefore|now|case-sensitively",
    r"(I|we) (hereby )?(propose|move)( that( we)?| to)?|I hereby",
    r"(be it|it is)( hereby| further| therefore)* (resolved|enacted|moved|proposed),?( that| to)?",
    r"(moved|resolved|proposed|motion|proposal)\s*[,:]?\s*(that|to)?|that",
    r"(up)?on (the )?(enactment|adoption|passage)( of this proposal)?",
    r"(when|if) this proposal (passes|is (adopted|enacted)|takes effect)",
    r"in (ascending )?(numerical )?order",
)
_LEAD = either(
    _JOINER.means(joined=True),
    _COURTESY,
    CONDITION,
    OTHERWISE,
    say("in|within|from|throughout|under") + REF.named("in"),
    edits.places(say),
)
_LEADS = repeated(_LEAD + COMMA, most=8)

_SUBJECT = either(
    REF,
    BARE_RULE,
    CAPITALISED.gives("ref", lambda found: titled(found.get("name"))),
    orders.THE_FOLLOWING_RULES.means(ref=Ref()),
).named("head")
_DOING = (
    r"(doing|making|performing|applying) (all of |each of )?(the following|these)"
    r"( (rule )?(changes|replacements|amendments|edits|steps))?"
)
_HEAD = (
    either(
        say(v.AMEND) + _SUBJECT,
        _SUBJECT + COMMA + link(f"{v.IS} (amended|modified|changed|revised|altered)"),
    )
    + FILLERS
    + COMMA
)
_BY = link("by|to") + FILLERS + COMMA + maybe("performing the single revision of")

_EDIT = (
    either(
        edits.REPLACING,
        edits.INSERTING,
        edits.DELETING,
        orders.ENACTING,
        orders.REPEALING,
        orders.REENACTING,
        orders.RETITLING,
        orders.SETTING,
        orders.TRANSMUTING,
        orders.MOVING,
        orders.RENAMING,
        orders.CREATING,
        orders.CHANGING_ENTRY,
        edits.READING_IN_FULL,
    )
    + FILLERS
    + maybe(COMMA + TRAILING_CONDITION | say(r"\(") + TRAILING_CONDITION + say(r"\)"))
)

_COLON = say(":-?") | ahead(say(rf"\{{|{v.BULLET}"))
_AS_FOLLOWS = link(r"as follows|thus(ly)?|as such|like so|in the following (ways?|manner)")
# These announce the clauses that come after them.
_OPENING = either(
    _HEAD + maybe(_AS_FOLLOWS | _BY + maybe(_DOING)) + FILLERS + _COLON,
    maybe(say(_DOING.replace("(doing|making|performing|applying)", "(do|make|perform|apply)")))
    + maybe(link("to|in") + REF.named("in"))
    + FILLERS
    + _COLON,
).means(verb="open")
_QUOTING = (
    maybe("currently|at present|presently")
    + COMMA
    + REF.named("head")
    + link("((currently|now|presently) )?(reads?|says?|states?)( as follows)?")
    + TEXT
).means(verb="quote")

CLAUSE = _LEADS + either(
    maybe(link("by")) + _EDIT,
    _HEAD + maybe(_BY + _LEADS) + _EDIT + maybe(RULES_BELOW),
    _HEAD + _AS_FOLLOWS + maybe(":") + _EDIT,
    _OPENING,
    _QUOTING,
    NO_EFFECT.means(verb="stop"),
)

_GOES_ON = (
    r"[,;]?\s*(\.\.\.|…)?\s*(and|then)\b|[,;]\s*(by )?"
    rf"({v.EDIT}|to (read|be|have))"
)
_STOP = re.compile(r"[.!](?![.\w])")


def _boundary(source: Source, end: int) -> int | None:
    """Where the next statement starts, if a clause can end at `end`."""
    text, start = source.text, source.skip(end)
    if start == len(text) or text[start] == "}":
        return end
    if stop := _STOP.match(text, start):
        return stop.end()
    if wording(_GOES_ON).match(text, start) or text.startswith(("...", "…"), start):
        return start + (text[start] in ",;")
    if text[start] in ",;":
        bullet = re.compile(v.BULLET).match(text, source.skip(start + 1))
        return start + 1 if bullet else None
    lines = text.count("\n", end, start)
    closed = re.search(r"[.!?][\"”'’]\Z|\}\Z", text[max(end - 2, 0) : end])
    if text[start].islower():
        carried = wording(v.CARRIES_ON).match(text, start)
        return end if lines and not carried and (lines > 1 or text[end - 1] in ".}") else None
    if text[start] in "\"“'‘{(:" and lines < 2:
        return None
    return end if lines or (closed and text[start].isupper()) else None


def readings(source: Source, at: int) -> Iterator[tuple[int, Facts]]:
    """The longest readings of the clause at `at`, each with the start of the next statement."""
    source.parses, source.effort = {}, 0
    longest = None
    for end, found in sorted(CLAUSE(source, at), key=lambda reading: -reading[0]):
        facts = Facts(found)
        following = end if facts.get("verb") == "open" else _boundary(source, end)
        if following is not None and end > at and longest in (None, end):
            longest = end
            yield following, facts
