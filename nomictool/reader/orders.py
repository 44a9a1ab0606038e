"""Phrases for orders on whole rules and on catalogue entries."""

from __future__ import annotations

from nomictool.reader import vocabulary as v
from nomictool.reader.conditions import DEPENDING
from nomictool.reader.edits import (
    DELIMITED,
    FILLERS,
    MARKED_BY,
    NEW_TEXT,
    SAYING,
    TO_READ,
    WITH_SUBRULES,
)
from nomictool.reader.parts import GLOSS, WORDING
from nomictool.reader.phrases import (
    COMMA,
    SAME_LINE,
    SAME_PARAGRAPH,
    Facts,
    ahead,
    any_order,
    either,
    link,
    longest,
    loosely,
    maybe,
    one_or_more,
    repeated,
    say,
    unless,
)
from nomictool.reader.quoting import NAME, QUOTED
from nomictool.reader.references import (
    BARE_RULE,
    CAPITALISED,
    EACH_RULE,
    ENTRY,
    KIND,
    PLAIN_RULE,
    PROPERTY,
    REF,
    RULE,
    TAG,
    TITLE,
    Ref,
)
from nomictool.reader.source import Post
from nomictool.reader.unmarked import TEXT
from nomictool.rulebook.labels import BULLET

EVERY_OTHER = Ref(each_rule=True)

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
    _REPEAL + _ONE_SUBJECT + repeated(_ANOTHER, most=100) + WITH_SUBRULES,
    _REPEAL + say("(each of )?the following").means(ref=Ref(back="below")),
    REF + COMMA + link(f"{v.IS} (repealed|rescinded|abolished)"),
).means(verb="repeal")

# A name with no marks and no capitals, which only what follows it can end.
_PLAIN_NAME = loosely(
    say(
        rf"(?P<name>(?![\"“'‘%(])((?!({v.CARRIES_ON}|that|reading|within)\b)[^\s:,."
        rf"(]+[^\S\n]?){{1,5}}?)"
        r"(?=:| with the\b| that reads\b)"
    )
)
_MARKED_BELOW = unless(SAME_LINE) + ahead(
    QUOTED.where(lambda _, f: f.get("text").style != "quotes")
)
_TITLED = either(
    maybe(link("to be|which is"))
    + link(f"{v.NAMED}|(the |a )?(title|name)( of)?|whose (title|name) is")
    + maybe(":|,")
    + (TITLE | _PLAIN_NAME),
    SAME_PARAGRAPH + maybe(":(?=\\s*[_*])") + loosely(NAME),
    say(r"\(") + TITLE + (say(r"\)") | say(",") + _POWER),
    say(",") + CAPITALISED,
    # On a line of its own, between the order and the marked text.
    say(rf":\s*\n\s*((?i:rule) (?P<id>{v.RULE_ID})\s*[:.-] )?(?=\w)") + CAPITALISED + _MARKED_BELOW,
    say(
        r"(call|name|title)(ing)? (it|this rule)|(it|the new rule) (is|shall be) (called|named"
        r"|titled)"
    )
    + TITLE,
)
_THE_TEXT = (
    rf"((the|this) )?(following )?((new|amended|{DELIMITED}) )?"
    r"(text|contents?|body|wording|rule-?(set|text))( (as follows|reading|of|below))?"
    r"( as its (text|body))?"
)
_IT = rf"it|this|the new ({v.RULE_NOUN}|{v.SECTION})|(this|the) rule"
_WORDED = maybe(
    SAYING
    | link(_THE_TEXT) + maybe(link(MARKED_BY))
    | link("the following( as its (text|body))?")
    | link(r"(whose text|the text of which) (is|reads|shall be)( as follows)?")
    | say(rf"give it {_THE_TEXT}|({_IT}) (is to have|has|shall have|will have) {_THE_TEXT}")
    | say(rf"(({_IT}) ((shall|will|should) )?(reads?|says?)|its text (is|reads))( as follows)?")
)
# A rule's name, its place and its text may each have a sentence.
_NEXT_SENTENCE = maybe(r"\.") + ahead(
    say(
        rf"(call|name|title|give|put|place) (it|this)|({_IT}|its text) (is|has|reads|says|shall"
        r"|will|should)"
    )
)
_BETWEEN = COMMA + maybe(link("and")) + maybe(link("with|having")) | _NEXT_SENTENCE
_HAVING_POWER = maybe(link("at|of|an?|(at|of) an?|whose")) + _POWER
_HAVING = link(rf"an? (?!power)(?P<attribute>\w+) of (?P<value>{_NUMBER})")
_NUMBERED = link(rf"(the )?(id )?number(ed)? (?P<id>(?-i:{v.RULE_ID}))")
_PUT = maybe("(put|place) (it|this)")
_SUBRULE = rf"{v.SUB}(rule|{v.SECTION})"
_HOME = _PUT + either(
    link("to|in|into|under(neath)?|within|inside|at the (end|bottom) of") + REF.named("home"),
    link(rf"as ((an?|the) )?(new )?({_SUBRULE}|part) (of|to|under|in)").means(subrule=True)
    + REF.named("home"),
    link(rf"as (the )?first {_SUBRULE} (of|to|under|in)").means(subrule=True, side="before")
    + REF.named("home"),
    link("of|to|under") + PLAIN_RULE.named("home") + ahead(_TITLED),
    loosely(link("of") + REF.named("home")),
)
_BESIDE = (
    _PUT
    + either(
        link("((immediately|just|directly|right) )?(after|below|following)").means(side="after"),
        link("((immediately|just|directly|right) )?(before|above|preceding)").means(side="before"),
    )
    + (
        say(r"all( the)?( other)?( currently)?( existing)? rules").means(neighbour=EVERY_OTHER)
        | unless(EACH_RULE) + REF.named("neighbour")
    )
)
_CATEGORY = rf"(?!({v.CARRIES_ON}|new|an?|the|sub|(im)?mutable|power|rules?)\b)[a-z]+"
_NEW_RULE = (
    maybe("(the following( text)? as )?an?|the|this|another|one")
    + any_order(say("following|top-level"), say("new"), _POWER, _MUTABILITY, between=COMMA)
    + either(
        say(rf"(?!sub)({v.RULE_NOUN}|article)"),
        loosely(say(rf"(?P<category>{_CATEGORY}( {_CATEGORY})?) rule")),
        say(rf"({_CATEGORY} )?{v.SUB}rule").means(subrule=True),
        loosely(say(rf"(?P<section>({v.SUB})?{v.SECTION})")),
    )
    + maybe(SAME_PARAGRAPH + say(rf"(#|(numbered|number) )?(?P<id>(?-i:{v.RULE_ID}))"))
)
_ENACT = say(v.ENACT, r"\(re\)-?(add|create)")
ENACTING = (
    either(
        _ENACT + maybe(say(", (with|at)") + _POWER + say(",")) + _NEW_RULE,
        _ENACT + NAME + link("as") + _NEW_RULE,
        say(v.verbs("create enact")) + ahead(TAG),
        _ENACT + say("the following( text)? to the rule ?set,? (in|as)") + _NEW_RULE,
        say(v.verbs("enact")) + ahead(NAME + _BETWEEN + _HAVING_POWER),
        say("(I |we )?propose") + _NEW_RULE,
        say(r"new rule(:(?=[^\S\n]*[\"“][^\"”]*[\"”]\s*\n))?"),
        _NEW_RULE + link(f"{v.IS} (enacted|created|added|adopted)"),
    )
    + any_order(
        _TITLED,
        SAME_PARAGRAPH + maybe(link("(the )?tag(ged)?")) + TAG,
        _NUMBERED,
        _HAVING_POWER,
        _HAVING,
        *(_HOME | say(r"\(") + _HOME + say(r"\)"), _BESIDE, _BESIDE),
        say(r"\(") + DEPENDING + say(r"\)"),
        between=_BETWEEN,
    )
    + _BETWEEN
    + _WORDED
    + TEXT
    + any_order(_TITLED, _HAVING_POWER, _HOME, _BESIDE, between=COMMA + maybe(link("and|with")))
).means(verb="enact")
# The same as a form to fill in.
_DASH = maybe(BULLET)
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
        maybe(link(r"(amended|amending it|amend it) (?=to)")) + (_WORDED | TO_READ) + loosely(TEXT),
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
_RETITLE = say(v.verbs("re-?title")) | say(v.verbs("re-?name")).means(renames=True)
RETITLING = either(
    _RETITLE + _SUBJECT + COMMA + _FORMER_TITLE + maybe(link("to( be)?|as")) + _NEW_TITLE,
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

_USUAL_ATTRIBUTES = {"power", "priority", "precedence", "rank", "weight"}


def _is_attribute(source: Post, found: Facts) -> bool:
    return found.get("attribute").casefold() in _USUAL_ATTRIBUTES | source.names.attributes


_ATTRIBUTE = r"(?P<attribute>(?!number|text|title|name)[a-z]+)"
_ATTRIBUTE_OF = either(
    say(f"the {_ATTRIBUTE} of") + _SUBJECT,
    say(f"(its|the|their) {_ATTRIBUTE}"),
    _SUBJECT + link(f"['’]s {_ATTRIBUTE}"),
).where(_is_attribute)
_FROM_TO = (
    COMMA
    + maybe(link(f"from (?P<was>{_NUMBER})"))
    + link(f"(equal )?to( be)? (?P<value>{_NUMBER})")
)
SETTING = either(
    say(v.SET) + _ATTRIBUTE_OF + _FROM_TO,
    link(f"its {_ATTRIBUTE}").where(_is_attribute) + _FROM_TO,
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
    say(v.verbs("re-?number"), f"{v.SET} the (id )?number of")
    + _SUBJECT
    + link("(back )?to|as")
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
_ONE_OF_MANY = (maybe(v.ITEM_MARK) + NAME + maybe("[-–—:]") + QUOTED).gives(
    "entry", lambda found: (found.get("name"), found.get("text"))
)
_CREATE = say(v.verbs("create add"))
CREATING = either(
    _CREATE
    + say("an?( new)?")
    + (KIND | say("(?P<kind>item)").means(only_properties=True))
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
    + one_or_more(NAME.named("old"))
    + link("to|as")
    + one_or_more(NAME.named("new"))
    + maybe(COMMA + link("respectively"))
    + COMMA
    + (link("throughout|(everywhere )?in|across") + REF | link("everywhere|throughout"))
).means(verb="rename")
