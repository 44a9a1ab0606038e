"""Phrases for the edits of a text: replace, insert and delete."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from nomictool.proposal.model import Part
from nomictool.reader import signs
from nomictool.reader import vocabulary as v
from nomictool.reader.parts import (
    CALLED,
    GLOSS,
    IN_FULL,
    LABEL,
    MARK,
    NTH,
    QUOTE,
    READING,
    UNIT,
    WORDING,
)
from nomictool.reader.phrases import (
    COMMA,
    NOTHING,
    Facts,
    Parser,
    ahead,
    any_order,
    either,
    link,
    loosely,
    maybe,
    one_or_more,
    repeated,
    say,
    unless,
)
from nomictool.reader.quoting import QUOTED, Quotation
from nomictool.reader.references import BARE_RULE, OF, ONE_REF, REF, REFS, Ref, quoted_ref, within
from nomictool.reader.unmarked import TEXT

Words = Callable[..., Parser]  # `say` where a sentence may start, and `link` within one


@dataclass(frozen=True)
class Swap:
    """What is to go, and what takes its place."""

    old: list[Ref]
    new: Quotation
    scope: Ref | None = None


IN_ORDER = (
    r"in (sequence|turn|(that |this |the ((given|listed|following|stated) )?"
    r"|(ascending |increasing )?(numeric(al)? )?)order"
    r"( (listed|given|shown|they are listed|(of|by) (rule )?(id( numbers?)?|numbers?|rule)))?)"
)
AS_ONE = r"(as|in) (a single|one|separate) (rule )?(amendment|change|revision)s?( per (?i:rule))?"
_ALL_OR_NONE = (
    r"(and )?(non-severably|atomically)|failing (as a whole|entirely) if any( \w+)? fails?"
)
# Words that say only what holds anyway: steps run in order, and all or none of them do.
FILLER = either(
    link(IN_ORDER, AS_ONE, _ALL_OR_NONE, "hereby|again|also|further|simply|simultaneously"),
    link(r"(and )?leaving (the rest( of (it|the rule))?|all else) (unchanged|as is|intact)"),
    say(rf"\(({IN_ORDER}|{AS_ONE}|{_ALL_OR_NONE})\)"),
    say(r"\((using the following steps|that is, if any)\b[^()]{0,120}\)"),
)
FILLERS = repeated(COMMA + FILLER, most=3)

_UNIT = either(
    UNIT.named("unit"),
    say("lines?").means(unit="line"),
    say(r"(sub-?)?head(ing|er)").means(unit="heading"),
    say("words?|phrases?|clause").means(unit="words"),
    loosely(say(f"{WORDING}|block( of text)?|contents?|body|provisions?|definitions?")),
)
DELIMITED = r"\S{2,30}[-\s]delimited"
# How the text is marked, which the text shows again.
MARKED_BY = r"between `?\[start\]`? and `?\[end\]`?|delimited by \S{2,30}(?<!:)"
_ADJECTIVE = say(
    f"following|below|new|additional|further|separate|(?P<count>{v.CARDINAL})", DELIMITED
)
_ADJECTIVES = repeated(_ADJECTIVE + COMMA, most=3)
_THING = say(rf"((?!({v.CARRIES_ON}|{v.RULE}|sections?)\b)[a-z]+\s*){{1,2}}") + ahead(say(":"))
DESCRIPTION = either(
    (say("the|this|these|an?|another") | loosely(NOTHING)) + _ADJECTIVES + _UNIT,
    say("an?") + _ADJECTIVES + NTH + UNIT.named("unit"),
    say("the following|this") + maybe(loosely(_THING)),
    say("the") + _UNIT + link("below") + maybe(r"\.(?=\s*\n\s*\{)"),
) + maybe(r"\(including an? (embedded )?list\)|in the same format as the (rest of the list|others)")
SAYING = either(
    READING,
    link(r"with (the|this)( following)? (text|wording|words|contents?)|to read( as follows)?"),
    link(r"as follows|(that|which) says|saying"),
    link(r"((that |which )?consist(s|ing) of|containing)( the( following)?( text| contents?)?)?"),
) + maybe(link(MARKED_BY))
_FIGURE = say(
    r"(the number |an? )?(?P<figure>(?-i:[A-Zd]*)\d+(\.\d+)?)(?=[.,;]\s|\.?\s*\Z| (and|in)\b|\n\n)"
)
NEW_TEXT = either(
    maybe(DESCRIPTION + maybe(COMMA + SAYING)) + TEXT + GLOSS,
    say("an?") + (MARK | QUOTED),
    say("nothing|the empty string").means(text=Quotation("")),
)

TO_READ = either(
    link(
        r"(in (full|its entirety),? )?to (instead |now |fully )?"
        rf"(read|say|state|be(come)?|consist of){IN_FULL}"
    ),
    link(rf"(so|such)( that)? (it|they) (now |instead )?(reads?|says?){IN_FULL}"),
    link(rf"(so|such)( that)? its (full |entire )?text is{IN_FULL}"),
    link(rf"to have ((the|this)( following)? text|its text (be|read)){IN_FULL}"),
    link(r"in (full|its entirety)(?=:)"),
)
_WITH = say("with( with)?|by", r"\.\s+(?-i:with)(?= [\"“])") + maybe(",? instead")
_IF_THERE = r"if (it (is (still )?(present|there)|(still )?(exists|appears|occurs))|present|any)"
IF_PRESENT = maybe(link(rf"\({_IF_THERE}\)", rf",\s*{_IF_THERE},?").means(if_present=True))
_EVERYWHERE = link(
    r"wher(ever|e) (it|they|that \w+) (appears?|occurs?|(is|are) found)|wherever found"
    r"|(each|every) (time|place) (that )?it (appears|occurs)|everywhere( it (appears|occurs))?"
    r"|throughout|both times"
    r"|in (all|both|each|every) (places?|instances?|cases?)(( where| that)? it (appears|occurs))?",
    r"\(?(in )?(all|both|each|every) (instances?|occurrences?)\)?",
).means(every=True)
_SCOPE = either(
    (OF | COMMA + link("throughout").means(every=True)) + REF.named("scope"),
    say(r"\(") + OF + REF.named("scope") + say(r"\)"),
)
_WHERE = any_order(COMMA + _EVERYWHERE, _SCOPE)


def _deferred(found: Facts) -> list[Ref] | None:
    ref = within(quoted_ref(found.get("text")), found.get("ref"))
    return [ref] if ref else None


# "The following text in rule 5: ...", where the quotation comes after the rule.
_DEFERRED = (CALLED + OF + REF + maybe(COMMA + (READING | link("that says"))) + TEXT).gives(
    "refs", _deferred
)


def _present(found: Facts) -> list[Ref]:
    return [quoted_ref(found.get("text"))]


_MORE = link(r"[,;]\s*and|and|[,;]")
_BULLETED = (say(v.ITEM_MARK) + QUOTED).gives("refs", _present) + maybe("[,;.]( and)?")
OBJECTS = either(
    maybe("(both|each|all) of(?= the following)")
    + CALLED
    + say(":")
    + _BULLETED
    + repeated(_BULLETED),
    (CALLED + link(rf",\s*{_IF_THERE}") + TEXT).gives("refs", _present).means(if_present=True),
    maybe("both of(?= the following)") + (REFS | _DEFERRED) + repeated(_MORE + REFS, most=20),
)


def objects(found: Facts) -> list[Ref]:
    """Each thing named. What is said of one of several quotations is said of them all."""
    refs = [ref for refs in found.all("refs") for ref in refs]
    every = found.has("every") or any(part.every for part in refs[0].parts[-1:])
    if len(refs) > 1 and (refs[-1].targets or refs[-1].back):
        last = replace(refs[-1], parts=refs[-1].parts[:-1])
        refs = [ref if ref.targets or ref.back else within(ref, last) or ref for ref in refs]
    return [everywhere(ref) if every else ref for ref in refs]


def everywhere(ref: Ref) -> Ref:
    if not ref.parts or ref.parts[-1].kind != "quote":
        return ref
    parts = (*ref.parts[:-1], replace(ref.parts[-1], every=True))
    return replace(ref, parts=parts, maybe_title=False)


def counted_text(found: Facts) -> Quotation:
    """ "The following two paragraphs" says where an unmarked text ends, if it has just so many."""
    text: Quotation = found.get("text")
    if text.ends and found.has("count") and found.get("unit") == "paragraph":
        paragraphs = text.text.count("\n\n") + 1
        if v.number(found.get("count")) == paragraphs == len(text.ends):
            return replace(text, ends=())
    return text


def _swap(found: Facts) -> list[Swap] | None:
    if len(found.all("scope")) > 1:
        return None
    return [Swap(objects(found), counted_text(found), found.get("scope"))]


def _refigured(found: Facts) -> list[Swap] | None:
    """A number needs no quotation marks where it takes the place of another."""
    old = objects(found)
    if not all(
        ref.parts and re.fullmatch(r"[A-Zd]*[\d.]+", ref.parts[-1].text or "") for ref in old
    ):
        return None
    return [Swap(old, Quotation(found.get("figure")), found.get("scope"))]


def _respectively(found: Facts) -> list[Swap] | None:
    old, new = objects(found), found.all("text")
    if len(old) != len(new):
        return None
    return [Swap([ref], text, found.get("scope")) for ref, text in zip(old, new, strict=True)]


def _swaps(old: Parser, connective: Parser) -> Parser:
    before = old + _WHERE + IF_PRESENT + COMMA + connective
    several = COMMA + maybe(DESCRIPTION) + one_or_more(QUOTED) + COMMA + link("respectively")
    return either(
        (before + NEW_TEXT + _WHERE).gives("swaps", _swap),
        (before + _FIGURE + maybe(_SCOPE)).gives("swaps", _refigured),
        (before + several + _WHERE).gives("swaps", _respectively),
    )


def _one_or_more(swap: Parser) -> Parser:
    bullet = say(v.ITEM_MARK)
    separator = _MORE + maybe(bullet) | maybe(r"\.") + bullet
    where = maybe((OF + REF.named("in") | COMMA + _EVERYWHERE) + COMMA)
    return where + maybe(FILLERS + say(":") + maybe(bullet)) + swap + repeated(separator + swap)


_SUBJECT = OBJECTS | BARE_RULE.gives("refs", lambda found: [found.get("ref")])
_QUOTATION = QUOTE.gives("refs", lambda found: [Ref(parts=found.get("parts"))])
_FROM = (REF + COMMA + link("from") + maybe(SAYING) + TEXT).gives("refs", _deferred)
_ARROW = say("-+>|=>|→")
_IN_ITS_PLACE = COMMA + link(
    r"in (its|their) (place|stead)|in (lieu|place) thereof|instead|therefor"
)
_AND_THEN = COMMA + link("and( then)?( by)?")
_IN_PLACE_OF = either(
    _AND_THEN + say(v.REPLACE) + maybe("it|them|this|that") + _WITH,
    _AND_THEN + say(v.verbs("insert substitute")) + maybe(_IN_ITS_PLACE + COMMA),
    _AND_THEN + say(v.INSERT) + _IN_ITS_PLACE + COMMA,
)
# More ways to say a verb, which a rule's own text uses too often for them to be signs.
_REPLACE = say(v.REPLACE, v.verbs("overwrite")) | link("the replacement of")
_INSERT = say(v.INSERT) | link("the (addition|insertion) of")
_APPEND = say(v.APPEND, v.verbs("postpend suffix"), f"{v.verbs('tack')} on")
_DELETE = (say(v.DELETE, v.verbs("eliminate")) | link("the (removal|deletion) of")) + (
    maybe("out") + unless(say("(all of )?(the|its) (entire )?text( of|[.,])"))
)
_SED = say(r"s/(?P<old>[\w\s,'-]+)/(?P<new>[\w,'-]+([^\S\n][\w,'-]+)*)(/(?P<every>g)?)?").gives(
    "swaps",
    lambda found: [
        Swap(
            [Ref(parts=(Part("quote", text=found.get("old"), every=found.has("every")),))],
            Quotation(found.get("new")),
        )
    ],
)
_THE_SUBJECT = NOTHING.means(refs=[Ref(back="it")])
# "Edit rule 5:" with nothing but a quoted block under it.
_SET_OFF = ahead(say(r":-?\s*\n\s*>")) + TEXT.gives(
    "text", lambda found: None if signs.gives_orders(found.get("text").text) else found.get("text")
)
_VALUE = QUOTED | say(r"(?P<figure>\d+(\.\d+)?%?)").gives(
    "text", lambda f: Quotation(f.get("figure"))
)


def _from_to(found: Facts) -> list[Swap]:
    old, new = found.all("text")
    return [Swap([quoted_ref(old)], new, found.get("scope"))]


# "Raise the toll in rule 1 from 2 to 3": the old value must stand there just once.
_FROM_TO = loosely(
    loosely(say(v.SET, v.AMEND, v.verbs("bump")))
    + (
        say(rf"the( (?!(in|from|power|title|name|{v.RULE})\b)[\w'’-]+){{1,8}}")
        + maybe(link("in") + REF.named("scope"))
        + link("from")
        + _VALUE
        + link("to")
        + _VALUE
    ).gives("swaps", _from_to)
).means(described=True)
REPLACING = either(
    _REPLACE + maybe("with") + _one_or_more(_swaps(_SUBJECT, _WITH | _ARROW)),
    say(f"{v.verbs('make perform')} the following (replacements|substitutions)")
    + _one_or_more(_swaps(_QUOTATION, _WITH | link("to") | _ARROW)),
    say(v.verbs("make")) + _swaps(OBJECTS, link(f"(read|say){IN_FULL}")),
    ahead(say("the text of")) + _swaps(OBJECTS, link("becomes")),
    (
        link("to (read|say)")
        + NEW_TEXT
        + link("instead of|rather than|in place of|where it (now |currently )?(reads|says)")
        + OBJECTS
    ).gives("swaps", _swap),
    say(v.AMEND) + _one_or_more(_swaps(_SUBJECT, TO_READ | link("to|into") | _ARROW)),
    say(v.REPLACE) + _swaps(_QUOTATION, link("to") | TO_READ),
    _FROM_TO,
    (say(v.AMEND) | say(v.REPLACE) + ahead(say("the (text|body|contents?) of")))
    + (ONE_REF + _SET_OFF).gives("swaps", _swap),
    say(v.AMEND) + (_swaps(_QUOTATION, _WITH) | _swaps(_FROM, link("to") | TO_READ)),
    _swaps(_QUOTATION, _ARROW | link('becomes|should (be|read|say)(?= ["“`])')),
    say(f"{v.verbs('swap')} out") + _swaps(_QUOTATION, link("for|with")),
    link("so( that)?") + _swaps(OBJECTS, link(rf"(now |instead )?(reads?|says?){IN_FULL}")),
    say(v.verbs("reword rewrite restate")) + _swaps(_SUBJECT, link("as( follows)?")),
    either(
        _DELETE + OBJECTS + _IN_PLACE_OF + NEW_TEXT + _WHERE,
        _DELETE + OBJECTS + _AND_THEN + say(v.INSERT) + NEW_TEXT + _IN_ITS_PLACE,
        say(v.verbs("substitute")) + NEW_TEXT + link("for") + OBJECTS + _WHERE,
        say(v.INSERT) + NEW_TEXT + link("in (place|lieu) of|instead of") + OBJECTS,
    ).gives("swaps", _swap),
    say(v.verbs("set")) + ahead(say("(the|its) text")) + _swaps(OBJECTS, link("to")),
    ahead(link("its text")) + _swaps(OBJECTS, link("to")),
    _swaps(OBJECTS, link(f"{v.IS} replaced") + _WITH),
    _swaps(OBJECTS, link(f"{v.IS} (changed|amended|reworded)") + (TO_READ | link("to"))),
    _swaps(OBJECTS, link(rf"(shall|should|will) (now |instead |henceforth )?read{IN_FULL}")),
    _SED + maybe(link("in") + REF.named("in")),
).means(verb="replace")
# After "Amend rule 5 to be titled X and".
READING_IN_FULL = _swaps(_THE_SUBJECT, TO_READ).means(verb="replace")

_REST = (
    r"(each of |all of |all )?(the )?"
    r"(rest|remainder|subsequent|following|remaining|later|other|list)"
    r"( of the list)?( (top-level )?(list )?(items|bullets|entries|paragraphs|(sub)?sections))?"
)
_RENUMBER = (
    say(rf"(and )?(then )?(by )?{v.verbs('re-?number re-?letter re-?label')}")
    + maybe(_REST)
    + maybe(link("accordingly|appropriately|as (appropriate|needed|necessary)|to match"))
    + maybe(r"[;,]\s*that is,[^.\"“]{0,200}")
).means(renumber=True)
RENUMBERING = maybe("[,.;]") + _RENUMBER | say(r"\(") + _RENUMBER + say(r"\)")
_SUBRULES = (
    rf"(and|with|(along|together) with|including|as well as) (all |any )?(of )?(its |their |the )?"
    rf"({v.SUB}(rules?|sections?)|children)( under it| thereof)?(,? if any)?"
)
WITH_SUBRULES = maybe(COMMA + link(_SUBRULES) | say(rf"\({_SUBRULES}\)"))  # they go anyway
DELETING = either(
    _DELETE
    + maybe(OF + REF.named("in") + COMMA)
    + OBJECTS
    + _WHERE
    + IF_PRESENT
    + maybe(link("from the game"))
    + WITH_SUBRULES
    + maybe(RENUMBERING),
    OBJECTS + link(f"{v.IS} (deleted|removed|struck( out)?|stricken)") + _WHERE,
).means(verb="delete")

_DIRECTLY = "((immediately|directly|just|right) )?"


def places(word: Words) -> Parser:
    """Where new text goes."""
    edge = either(
        word("(at|to|on|onto) (the|its) (very )?(end|bottom)").means(edge="end"),
        word("after (the|its) (existing|current) text").means(edge="end"),
        word("(at|to|on|onto) (the|its) (very )?(beginning|start|top|front)").means(edge="start"),
    )
    return either(
        edge + maybe(link("of") + REF.named("into") | link("thereof")),
        word(f"{_DIRECTLY}(after|following|below|beneath)") + REF.named("after"),
        loosely(word(f"{_DIRECTLY}under(neath)?")) + REF.named("after"),
        word(f"{_DIRECTLY}(before|preceding|above|prior to|in front of|ahead of)")
        + REF.named("before"),
        word("between") + OBJECTS.where(lambda _, f: not f.has("if_present")).named("between"),
        word("to|into|onto") + REF.named("into"),
    )


_PLACE = places(link) | link("in|within") + REF.named("scope")
OWN_UNIT = link("in|on|as") + say("an? (new|separate)|its own") + _UNIT
_AS_WHAT = either(
    link("as") + maybe("an?|its own|their own") + _ADJECTIVES + _UNIT,
    OWN_UNIT,
    link("as")
    + say("an?|the|its")
    + _ADJECTIVES
    + NTH
    + _ADJECTIVES
    + UNIT.named("unit")
    + maybe(_SCOPE | link("thereof")),
    link("as") + maybe("(a )?new") + UNIT.named("unit") + LABEL,
)
_AS = _AS_WHAT | say(r"\(") + _AS_WHAT + say(r"\)")
_BREAK = say("an? (paragraph break|blank line)").means(unit="paragraph", text=Quotation(""))
_LABEL_FIRST = maybe("(a )?new") + maybe(UNIT.named("unit")) + LABEL + ahead(SAYING)
_AFTER_A_BREAK = either(
    say("an? (paragraph break|blank line)").means(unit="paragraph"),
    say("an? (new\\s*line|line break)").means(unit="line"),
) + link("and( then)?|followed by")
_TEXT = maybe(SAYING) + TEXT + GLOSS | say("an?") + MARK.means(unit="words") | _BREAK
_DISPLACING = (
    link(r"and (drop|move|change|re-?letter|re-?number)(p?ing)? the (present|current|existing|old)")
    + LABEL.named("displaced")
    + link("to")
    + LABEL.named("displaced")
    + maybe(r"\.(?=:)")
).means(renumber=True)
INSERTING = (
    either(
        _INSERT.means(unplaced=True),
        _APPEND + maybe(_AFTER_A_BREAK),
        _APPEND + REF.named("into") + link("with"),
        link("end with"),
        say(v.PREPEND).means(prepend=True),
        say(v.PREPEND) + REF.named("before") + _WITH,
        say("the following|this") + maybe(_UNIT) + link(f"{v.IS} (added|appended|inserted)"),
    )
    + any_order(
        DESCRIPTION | _LABEL_FIRST + SAYING,
        _TEXT,
        _PLACE,
        _PLACE,
        _AS,
        RENUMBERING | _DISPLACING,
        link("once"),
        between=COMMA,
    )
    + maybe(
        _AND_THEN + say(v.INSERT) + _BREAK.named("-") + link(f"{_DIRECTLY}(there)?after(wards)?")
    )
).means(verb="insert")

# The words of one part or rule go elsewhere, with no new text given.
_PLACED = any_order(_PLACE, _PLACE, _AS, between=COMMA)
COPYING = either(
    (_INSERT | _APPEND | say(v.verbs("copy")))
    + ahead(say("the (entire |full )?(text|body|contents?) of"))
    + REF.named("source")
    + _PLACED,
    say(v.verbs("move")).means(moved=True)
    + REF.named("source")
    + either(
        maybe(link("so that it (is|comes|appears|stands)|to( be| come| appear)?")) + _PLACED,
        link("(so that it (is|becomes)|to be(come)?) (the|its)")
        + NTH
        + UNIT.named("unit")
        + maybe(_SCOPE),
    ),
).means(verb="copy")
SWAPPING = (
    say(v.verbs("swap exchange switch transpose interchange"))
    + maybe("the (order|places|positions) of")
    + (OBJECTS | REFS + link("with") + REFS)
    + maybe(_SCOPE)
).means(verb="swap")
