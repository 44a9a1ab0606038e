"""Phrases for orders on whole rules and on catalogue entries."""

from __future__ import annotations

from nomictool.reader import vocabulary as v
from nomictool.reader.blocks import TEXT
from nomictool.reader.edits import FILLERS, NEW_TEXT, SAYING, TO_READ
from nomictool.reader.parts import GLOSS, WORDING
from nomictool.reader.phrases import (
    COMMA,
    SAME_PARAGRAPH,
    ahead,
    any_order,
    either,
    link,
    listed,
    longest,
    maybe,
    repeated,
    say,
    unless,
)
from nomictool.reader.quoting import NAME, QUOTED
from nomictool.reader.references import (
    BARE_RULE,
    CAPITALISED,
    ENTRY,
    KIND,
    PLAIN_RULE,
    PROPERTY,
    REF,
    RULE,
    TITLE,
    Ref,
)

_SUBJECT = REF | BARE_RULE + GLOSS
_NUMBER = r"\d{1,9}(\.\d{1,9})?"
_IN_FIGURES = say(
    rf"\(?(power(\s*[-=:]\s*| of | equal to | is | )|p\s*[-=]?\s*)(?P<power>{_NUMBER})\)?",
    rf"(?P<power>{_NUMBER})[-\s]power",
)
_IN_WORDS = say(r"power[-\s](?P<n>one|two|three|four)").gives(
    "power", lambda found: str(v.number(found.get("n")))
)
_POWER = _IN_FIGURES | _IN_WORDS
_MUTABILITY = say("(?P<mutability>(im)?mutable)")

_REPEAL = say(v.REPEAL) + FILLERS + COMMA
# A list of rules is one subject, or a long one could be divided in countless ways.
_ONE_SUBJECT = longest(_SUBJECT) | _SUBJECT + unless(link(r",\s*and|and|,") + RULE)
_ANOTHER = link(r",?\s*(and )?then|,\s*and|and|,") + _ONE_SUBJECT
REPEALING = either(
    _REPEAL + _ONE_SUBJECT + repeated(_ANOTHER, most=100),
    _REPEAL + say("(each of )?the following").means(ref=Ref(back="below")),
    REF + COMMA + link(f"{v.IS} (repealed|rescinded|abolished)"),
).means(verb="repeal")

_TITLED = either(
    maybe(link("to be|which is"))
    + link(f"{v.NAMED}|(the |a )?(title|name)( of)?|whose (title|name) is")
    + maybe(":|,")
    + TITLE,
    SAME_PARAGRAPH + NAME,
    say(r"\(") + TITLE + (say(r"\)") | say(",") + _POWER),
    say(",") + CAPITALISED,
)
_WORDED = maybe(
    SAYING
    | link(
        r"((the|this) )?(following )?((new|amended) )?(text|contents?|body|wording)"
        r"( (as follows|reading|of|below))?"
    )
    | link("the following( as its (text|body))?")
    | link(r"(whose text|the text of which) (is|reads|shall be)( as follows)?")
    | say(r"\.\s*(give it the following text|it (reads|says)|its text (is|reads))( as follows)?")
)
_BETWEEN = COMMA + maybe(link("and")) + maybe(link("with|having"))
_HAVING_POWER = maybe(link("at|of|an?|(at|of) an?|whose")) + _POWER
_HOME = either(
    link("to|in|into|under|within|at the end of") + REF.named("home"),
    link("as a sub-?rule (of|to|under)").means(subrule=True) + REF.named("home"),
    link("of|to|under") + PLAIN_RULE.named("home") + ahead(_TITLED),
    link("of") + REF.named("home"),
    link("(immediately |just )?(?P<side>after|before)") + REF.named("neighbour"),
)
_NEW_RULE = (
    maybe("(the following( text)? as )?an?|the|this|another|one")
    + any_order(say("following"), say("new"), _POWER, _MUTABILITY, between=COMMA)
    + either(
        say(r"((?P<category>dynastic|core|special case) )?(rule|by-?law|standing order|article)"),
        say("sub-?rule").means(subrule=True),
    )
    + maybe(SAME_PARAGRAPH + say(rf"(#|(numbered|number) )?(?P<id>(?-i:{v.RULE_ID}))"))
)
ENACTING = (
    either(
        say(v.ENACT) + maybe(say(", (with|at)") + _POWER + say(",")) + _NEW_RULE,
        say(v.ENACT) + NAME + link("as") + _NEW_RULE,
        say(v.verbs("enact")) + ahead(NAME + _BETWEEN + _HAVING_POWER),
        say(r"new rule(:(?=[^\S\n]*[\"“][^\"”]*[\"”]\s*\n))?"),
        _NEW_RULE + link(f"{v.IS} (enacted|created|added|adopted)"),
    )
    + any_order(_TITLED, _HAVING_POWER, _HOME, _WORDED + TEXT, between=_BETWEEN)
).means(verb="enact")
# The same as a form to fill in.
_DASH = maybe("[-*•]")
_FIELDS = any_order(
    say(r"(title|name):[^\S\n]*[\"“]?(?P<name>[^\n\"“”]*[^\s\"“”])[\"”]?"),
    _POWER,
    between=_DASH,
)
ENACTING_BY_FORM = (
    say(v.ENACT)
    + _NEW_RULE
    + say(r"(with the following (properties|attributes)|as follows)?:")
    + _FIELDS
    + _DASH
    + say("text|body")
    + TEXT
).means(verb="enact")

_AS_IT_WAS = link(
    "unchanged|as it was",
    r"(the|its) ((same|previous|former|last|most recent) )?(text|title|power)"
    r"(,?( and)? (text|title|power)){0,2}"
    r"( (that it had|it had|as)( immediately| just)? (when|before) it was( last)? repealed)?",
)
REENACTING = (
    say(v.REENACT, f"{v.REENACT} and {v.AMEND}", "un-?repeal")
    + _SUBJECT
    + any_order(
        _AS_IT_WAS,
        maybe(link(r"(amended|amending it|amend it) (?=to)")) + (_WORDED | TO_READ) + TEXT,
        link(r"(with )?(the )?(title|name)|(re-?|en)?titled") + NAME.named("title"),
        _HAVING_POWER,
        between=_BETWEEN,
    )
).means(verb="re-enact")

_FORMER_TITLE = maybe(link("from") + NAME.named("former"))
_NEW_TITLE = maybe(":|,") + TITLE.named("title")
_TITLE_OF = either(
    say("the (title|name|heading) of") + _SUBJECT,
    say("(its|the) (title|name)"),
    _SUBJECT + link("['’]s (title|name)"),
)
RETITLING = either(
    say(v.RETITLE) + _SUBJECT + COMMA + _FORMER_TITLE + maybe(link("to( be)?|as")) + _NEW_TITLE,
    say(f"{v.AMEND}|{v.SET}|{v.REPLACE}")
    + _TITLE_OF
    + COMMA
    + _FORMER_TITLE
    + (link("to|with") | TO_READ)
    + _NEW_TITLE,
    link("its (title|name) to") + _NEW_TITLE,
    say(v.verbs("give")) + RULE + link("the( new)? (title|name)") + _NEW_TITLE,
    link(r"to (be (re-?|en)?(titled|named|called)|have the (title|name))") + _NEW_TITLE,
    REF + COMMA + link(f"{v.IS} (re-?titled|renamed)( to| as)?") + _NEW_TITLE,
).means(verb="retitle")

_ATTRIBUTE = "(?P<attribute>power|priority|precedence|rank|weight|chutzpah)"
_ATTRIBUTE_OF = either(
    say(f"the {_ATTRIBUTE} of") + _SUBJECT,
    say(f"(its|the|their) {_ATTRIBUTE}"),
    _SUBJECT + link(f"['’]s {_ATTRIBUTE}"),
)
_FROM_TO = (
    COMMA
    + maybe(link(f"from (?P<was>{_NUMBER})"))
    + link(f"(equal )?to( be)? (?P<value>{_NUMBER})")
)
SETTING = either(
    say(v.SET) + _ATTRIBUTE_OF + _FROM_TO,
    link(f"its {_ATTRIBUTE}") + _FROM_TO,
    _ATTRIBUTE_OF + link(f"{v.IS} (set|changed|increased|decreased|raised|lowered)") + _FROM_TO,
    _ATTRIBUTE_OF + link(f"becomes (?P<value>{_NUMBER})"),
    (say(v.verbs("make")) + _SUBJECT | link("to (have|be)( a)?")) + _POWER,
    say(v.SET) + _SUBJECT + link("to") + _POWER,
).means(verb="set")

_TO_MUTABILITY = (
    maybe(link("from (an? )?(im)?mutable( rule)?"))
    + link("to( be(come)?)?|into|making it|so that it (is|becomes)")
    + maybe("an?")
    + _MUTABILITY
    + maybe(link("rule|one|status"))
)
TRANSMUTING = either(
    say(v.verbs("transmute"))
    + maybe(_MUTABILITY.named("was"))
    + _SUBJECT
    + maybe(COMMA + _TO_MUTABILITY),
    REF + link(f"{v.IS} transmuted") + maybe(COMMA + _TO_MUTABILITY),
    say(v.verbs("make")) + _SUBJECT + _MUTABILITY,
).means(verb="transmute")

MOVING = either(
    say(v.verbs("move")) + REF + link("to|into") + REF.named("home"),
    say(v.verbs("re-?number"))
    + _SUBJECT
    + link("to|as")
    + maybe("rule")
    + BARE_RULE.named("home").means(renumbered=True),
).means(verb="move")

_PROPERTIES = maybe(
    link(r"with (the|these)( given| following)? (properties|attributes)|as follows")
)
_FOR = link("for|in") + either(
    TITLE.named("owner"),
    ENTRY.gives("owner", lambda found: "{0.kind}/{0.name}".format(found.get("ref").targets[0])),
)
_ONE_OF_MANY = (maybe(v.BULLET) + NAME + maybe("[-–—:]") + QUOTED).gives(
    "entry", lambda found: (found.get("name"), found.get("text"))
)
_CREATE = say(v.verbs("create add"))
CREATING = either(
    _CREATE
    + say("an?( new)?")
    + KIND
    + maybe(_FOR)
    + link(v.NAMED)
    + TITLE
    + any_order(_FOR, _PROPERTIES + (maybe(":") + QUOTED | say("(?=:)") + TEXT), between=COMMA),
    _CREATE
    + maybe("the following|these")
    + maybe("new")
    + KIND.named("kinds")
    + maybe(_FOR)
    + _PROPERTIES
    + say(":")
    + _ONE_OF_MANY
    + repeated(maybe(",|and") + _ONE_OF_MANY),
).means(verb="create")

_OWN_PARTS = rf"\w+ ({WORDING}|title|name|following|{v.TEXT_UNITS})"
CHANGING_ENTRY = either(
    say(v.verbs("set change")) + PROPERTY + link("of|on") + ENTRY + link("to") + NEW_TEXT,
    say(v.verbs("set change"))
    + PROPERTY
    + maybe(link("of|on") + ENTRY)
    + link(r"to (?P<value>-?\d+( [a-z]+(?=\.))?|[A-Z][a-z]+)"),
    say(v.verbs("set change")) + unless(say(_OWN_PARTS)) + PROPERTY + link("to") + QUOTED,
    say(v.verbs("give"))
    + ENTRY
    + link("the (following )?propert(y|ies)")
    + TEXT.named("properties"),
).means(verb="change")

RENAMING = (
    say(v.RETITLE)
    + maybe("the (terms?|words?)")
    + listed(NAME.named("old"))
    + link("to|as")
    + listed(NAME.named("new"))
    + maybe(COMMA + link("respectively"))
    + COMMA
    + (link("throughout|(everywhere )?in|across") + REF | link("everywhere|throughout"))
).means(verb="rename")
