"""Phrases for a part of a text: "the last two paragraphs", "the item beginning ..."."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nomictool.proposal.model import Part
from nomictool.reader import vocabulary as v
from nomictool.reader.blocks import TEXT
from nomictool.reader.phrases import (
    COMMA,
    Facts,
    Phrase,
    Reading,
    any_order,
    either,
    link,
    listed,
    maybe,
    repeated,
    say,
)
from nomictool.reader.quoting import NAME, QUOTED, Quotation
from nomictool.reader.source import Source, Unclear

Parts = tuple[Part, ...]

_ITEM = (
    r"((top-level|numbered|lettered|bulleted) )?((list|bullet) )?(items?|entry|entries|bullets?)"
    r"|(bullet(ed)?[-\s]?)?points?|sub-?(sections?|paragraphs?|clauses?|items?)|conditions?|steps?"
)
UNIT = either(
    say("paragraphs?|paras?").means(kind="paragraph"),
    say("sentences?").means(kind="sentence"),
    say(_ITEM).means(kind="item"),
)
_LIST = say(r"((numbered|lettered|bulleted|bullet|ordered|unordered) )?list").means(kind="list")
_KIND = UNIT | _LIST + maybe(link(r"of (?!rule|the\b|it\b|that|this)[a-z]+"))
WORDING = r"text|words?|phrases?|strings?|terms?|wording|language|passage|clause|numbers?|value"
_MARKS = {
    "full stop": ".",
    "period": ".",
    "comma": ",",
    "semicolon": ";",
    "semi-colon": ";",
    "colon": ":",
    "question mark": "?",
    "exclamation mark": "!",
}
MARK = say(f"(?P<mark>{'|'.join(_MARKS)})").gives(
    "text", lambda found: Quotation(_MARKS.get(found.get("mark").casefold(), ""))
)
NTH = either(
    say(rf"(?P<nth>{v.ORDINAL})").gives("nth", lambda found: v.number(found.get("nth")) or None),
    say(rf"(?P<nth>{v.ORDINAL})[-\s]+((to|from)[-\s]+(the[-\s]+)?)?last").gives(
        "nth", lambda found: -abs(v.number(found.get("nth"))) or None
    ),
    say(r"next[-\s]+to[-\s]+last").means(nth=-2),
)
_COUNT = say(f"(?P<count>{v.CARDINAL})")
_THE = maybe("the|its") + maybe(r"\(?(new|now|current|present|existing|old|entire|whole)\)?")
EVERY = say(
    r"(each|every|all|any|both)( of)?( the)?( other| remaining)? "
    r"(instances?|occurr?[ae]nces?|uses?|appearances?|mentions?) of",
    r"(all )?(the )?(instances|occurr?[ae]nces) of",
).means(every=True)
# Asides that only spell out what is done anyway.
_GLOSS = maybe(
    say(
        r"\((inclusive(ly)?|including (both ends|(the|its) (bullet( point)?|number|label)))\)",
        r"(,\s*)?(inclusive(ly)?|in (its|their) entirety|entirely)",
    )
)


def trusted(quotation: Quotation) -> str:
    """The words of a quotation that is to be looked for."""
    if quotation.doubt or quotation.repair:
        raise Unclear(quotation.doubt or "a quotation in it is never closed")
    return quotation.text


def _words(found: Facts) -> str | None:
    quotation = found.get("text")
    return None if quotation.doubt or quotation.repair else quotation.text or None


_THAT = r"((that|which) )?"
_INTRO = maybe(rf"(the )?(following|(following )?({WORDING}))|,")
_SOUGHT = (_INTRO + TEXT).gives("words", _words)


def _opening_words(found: Facts) -> str | None:
    return found.get("words").rstrip(".… ") if found.get("words").endswith(("...", "…")) else None


_TEST = either(
    link(rf"{_THAT}(begin(s|ning)?|start(s|ing)?|open(s|ing)|commenc(es|ing))( with)?")
    + _SOUGHT.gives("beginning", lambda found: _opening_words(found) or found.get("words")),
    link(rf"{_THAT}(contain(s|ing)?|includ(es|ing)|mention(s|ing)|says|saying)")
    + _SOUGHT.named("containing"),
    link(rf"(and )?{_THAT}end(s|ing)( with| in)?") + _SOUGHT.named("ending"),
    link("numbered|labell?ed|lettered|marked")
    + (say(rf"(?P<label>{v.LABEL}|\d+|[a-z])") | NAME.named("label")),
)
_TERM = NAME.named("term") | say(r"(?P<term>(?!the\b)[\w-]+( (?-i:[A-Z])[\w-]*)*)")
_DEFINING = link(rf"{_THAT}defin(es?|ing)( the terms?)?")
READING = link(rf"{_THAT}((currently|now) )?(read(s|ing)?|stat(es|ing))( as follows)?")


def _label(text: str) -> str:
    return text.strip("().")


def _described(found: Facts) -> Parts | None:
    kind, nth, count = found.get("kind"), found.get("nth"), v.number(found.get("count", "one"))
    part = Part(
        kind,
        nth=nth,
        text=_label(found.get("label", "")) or None,
        defining=found.get("term"),
        beginning=found.get("beginning"),
        containing=found.get("containing"),
        ending=found.get("ending"),
        every=found.has("every"),
    )
    if count > 1:
        if nth not in (1, -1) or part != Part(kind, nth=nth):
            return None
        first, last = (1, count) if nth == 1 else (-count, -1)
        return (Part(kind, nth=first, through=Part(kind, nth=last)),)
    if found.has("plural") and not part.every:
        return None
    return (part,)


def _is_plural(source: Source, at: int) -> Iterator[Reading]:
    yield at, (("plural", True),) if source.text[at - 1 : at] == "s" else ()


_NOUN = _KIND + Phrase(_is_plural)
_ONE = say("one|line").means(kind="item")
_DESCRIBED = either(
    _THE + maybe("sole|only|single") + _NOUN + any_order(_TEST, _TEST, _DEFINING + _TERM),
    _THE + NTH + maybe(_COUNT) + _NOUN + any_order(_TEST),
    say("each|every|all( of)?( the)?|any").means(every=True) + _NOUN + any_order(_TEST),
    say("the") + _ONE + _TEST,
    (say("the definition (of|for)") + _TERM).means(kind="paragraph"),
).gives("parts", _described)


def _numbered(found: Facts) -> Parts | None:
    """ "Paragraph 4" counts paragraphs; "item 4" and "paragraph (b)" go by their labels."""
    parts = []
    for label in found.all("label"):
        counted = label.casefold() in v.CARDINALS or (label.isdigit() and label[0] != "0")
        if counted and (found.get("kind") != "item" or not label.isdigit()):
            parts.append(Part(found.get("kind"), nth=v.number(label)))
        else:
            parts.append(Part("item", text=_label(label)))
    return (replace(parts[0], through=parts[1]) if len(parts) > 1 else parts[0],)


LABEL = say(
    rf"#?(?P<label>\(\w{{1,4}}\)|({v.CARDINAL}|(?!a [a-z])[a-z]|[ivx]{{2,4}})(?![-.]\w)\)?)",
    r"(?P<label>\d{1,3}|[a-z])\.(?= [a-z(])",
)
_LABELLED = (UNIT | say("sections?|clauses?|parts?").means(kind="item")) + maybe("number")
_THROUGH = link("through|thru|to|[-–]")
_NUMBERED = (_THE + _LABELLED + LABEL + maybe(_THROUGH + LABEL)).gives("parts", _numbered)


def _range(found: Facts) -> Parts:
    first, last = (Part(found.get("kind"), nth=nth) for nth in found.all("nth"))
    return (replace(first, through=last),)


_RANGE = (_THE + NTH + _THROUGH + maybe("the") + NTH + UNIT).gives("parts", _range)


def _quote(found: Facts) -> Parts | None:
    words = found.get("words")
    return (Part("quote", text=words, nth=found.get("nth"), every=found.has("every")),)


_QUOTE_NOUN = say(rf"{WORDING}|lines?|characters?|block( of text)?") | UNIT
CALLED = either(
    maybe("the|this|these") + maybe("following|existing|current|old") + _QUOTE_NOUN,
    say("the following|this"),
)
_INSTANCE = say("(instance|occurr?[ae]nce|use|appearance) of")
_WHICH = EVERY | say("the") + (NTH | say("sole|only|single")) + _INSTANCE | say("the") + _INSTANCE
QUOTE = either(
    maybe(_WHICH) + (maybe(CALLED + maybe(READING)) + TEXT).gives("words", _words),
    say("each|every|all").means(every=True) + QUOTED.gives("words", _words),
    say("the")
    + maybe(NTH)
    + (QUOTED + maybe("character") | MARK | _QUOTE_NOUN + QUOTED).gives("words", _words),
).gives("parts", _quote)
_QUOTED_PART = (_THE + NTH + UNIT + COMMA + READING + TEXT.gives("words", _words)).gives(
    "parts",
    lambda f: (Part(f.get("kind"), nth=f.get("nth")), Part("quote", text=f.get("words"))),
)


def _span(found: Facts) -> Parts:
    first, last = (Part("quote", text=words) for words in found.all("words"))
    return (replace(first, through=last),)


_STRETCH = maybe(r"(all )?(of )?(the |its )?(text|words|passage|portion|part)|everything")
_SPAN = either(
    _STRETCH
    + link("(starting |beginning )?from")
    + _SOUGHT
    + link("to|through( to)?|(up )?to and including")
    + _SOUGHT,
    _STRETCH
    + link(f"{_THAT}(begin(s|ning)|start(s|ing))( with| at)?")
    + _SOUGHT
    + COMMA
    + link("(and )?end(s|ing)( with| at)?")
    + _SOUGHT,
).gives("parts", _span)

_HEADING = either(
    maybe("the") + say(r"(?P<name>\][^][\n]{1,80}\[)"),
    say("the") + say("heading|subheading") + NAME,
    say("the (?:sub-?)?section") + link("headed|under( the heading)?") + NAME,
).gives("parts", lambda found: (Part("heading", text=found.get("name")),))


def _to_the_end(found: Facts) -> Parts:
    *outer, last = found.get("parts")
    if found.has("onward"):
        last = replace(last, through=Part("paragraph", nth=-1))
    return (*outer, last)


_ONWARD = link(
    r"and (all( the)? text|everything) (after|following|below) it|and everything that follows( it)?"
    r"|onwards?|(through|to) the end of the rule"
).means(onward=True)
POSITIONAL = (
    either(_DESCRIBED, _NUMBERED, _RANGE, _QUOTED_PART, _SPAN, _HEADING) + maybe(_ONWARD) + _GLOSS
).gives("parts", _to_the_end)
PART = POSITIONAL | QUOTE + _GLOSS


def _each(found: Facts) -> list[Parts] | None:
    kind = found.get("kind")
    parts = [
        *((Part(kind, nth=nth),) for nth in found.all("nth")),
        *((Part(kind, defining=term),) for term in found.all("term")),
        *(_numbered(Facts((("kind", kind), ("label", x)))) or () for x in found.all("label")),
    ]
    return parts if len(parts) > 1 else None


# Several parts under one noun: "the second and fourth paragraphs", "items 2 and 5".
SEVERAL = either(
    _THE + NTH + repeated(link(r",\s*and|and|,") + maybe("the") + NTH) + UNIT,
    _THE + UNIT + _DEFINING + listed(_TERM),
    _THE + _LABELLED + listed(LABEL),
).gives("several", _each)
