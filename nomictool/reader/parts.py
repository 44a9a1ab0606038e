"""Phrases for a part of a text: "the last two paragraphs", "the item beginning ..."."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from nomictool.proposal.model import Part
from nomictool.reader import vocabulary as v
from nomictool.reader.phrases import (
    COMMA,
    Facts,
    Parse,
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
from nomictool.reader.quoting import NAME, QUOTED, Quotation
from nomictool.reader.source import Post, Unclear
from nomictool.reader.unmarked import TEXT
from nomictool.rulebook.labels import BARE_LABEL
from nomictool.rulebook.words import ONE_TO_TWELVE

Parts = tuple[Part, ...]

LIKE_THE_NEW = "one"  # the kind of "the one", until the rest of the sentence settles it

_ELLIPSIS = re.compile(r"\s+(?:\.\.\.|…|\[\.\.\.\]|\[…\])\s+")

_ITEM = (
    r"((top-level|numbered|lettered|bulleted) )?"
    r"((bullet[-\s]?)?points?|((list|bullet) )?(items?|entry|entries|elements?|bullets?))"
    r"|sub-?(sections?|paragraphs?|clauses?|items?)|conditions?|requirements?|steps?"
)
UNIT = either(
    say(rf"{v.PARAGRAPH}s?|paras?").means(kind="paragraph"),
    say(rf"{v.SENTENCE}s?").means(kind="sentence"),
    say(_ITEM).means(kind="item"),
)
_LIST = say(r"((numbered|lettered|bulleted|bullet|ordered|unordered) )?list").means(kind="list")
_OF_THINGS = maybe(link(r"of (?!(?i:rule|the|it|that|this|said|section|article)\b)\w+( [A-Z]\w+)*"))
WORDING = (
    r"text|words?|phrases?|(?:sub)?strings?|terms?|wording|language|passage|clause|numbers?|value"
    r"|fragment|portion|snippet|excerpt|segment|expression"
)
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
_THE = maybe("the|its") + maybe(r"\(?(new|now|current|present|existing|old|entire|whole|very)\)?")
EVERY = say(
    r"(each|every|all|any|both)( of)?( the)?( other| remaining)? "
    r"(instances?|occurr?[ae]nces?|uses?|appearances?|mentions?) of",
    rf"(all )?(the )?(({v.CARDINAL}) )?(instances|occurr?[ae]nces) of",
).means(every=True)
# Asides that only spell out what is done anyway.
_ASIDE = say(
    r"\((in|ex)cluding (the|its) (preceding )?(bullet( point)?|hyphen|dash|number|label)\)",
    r"\((including|and) (both ends|(the|its) (embedded |following )?(list|sub-?items))\)",
)
GLOSS = maybe(
    _ASIDE
    | say(
        r"\((inclusive(ly)?|sic)\)",
        r"\((no|without|excluding|not including)( the)? quot(es|ation marks)\)",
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
_NOW = rf"{_THAT}((currently|now) )?"
_INTRO = maybe(rf"(the )?(following|(following )?({WORDING}))|,")
_SOUGHT = (_INTRO + TEXT).gives("words", _words)


def _opening_words(found: Facts) -> str | None:
    return found.get("words").rstrip(".… ") if found.get("words").endswith(("...", "…")) else None


_TEST = either(
    link(rf"{_NOW}(begin(s|ning)?|start(s|ing)?|open(s|ing)|commenc(es|ing))( with| at)?")
    + _SOUGHT.gives("beginning", lambda found: _opening_words(found) or found.get("words")),
    link(rf"{_THAT}(contain(s|ing)?|includ(es|ing)|mention(s|ing)|says|saying)")
    + _SOUGHT.named("containing"),
    link(rf"(and )?{_THAT}end(s|ing)( with| in)?") + _SOUGHT.named("ending"),
    link("numbered|labell?ed|lettered|marked")
    + (say(rf"(?P<label>{v.LABEL}|\d+|[a-z])") | NAME.named("label")),
)
_TERM = NAME.named("term") | say(r"(?P<term>(?!the\b)[\w-]+( (?-i:[A-Z])[\w-]*)*)")
_DEFINING = link(rf"{_THAT}defin(es?|ing)( the terms?)?")
IN_FULL = (
    r"(,? \(?(instead|as follows?|thus|exactly|simply|only|in (full|whole|"
    r"(its )?entirety))\)?){0,3}"
    r"(,(?=\s*([\"“{]|the following)))?"
)
READING = link(
    rf"{_NOW}(read(s|ing)?|stat(es|ing)){IN_FULL}", "whose text is|with the text|consisting of"
)


def _label(label: str) -> str:
    return label.strip("().")


def _run(kind: str, first: int, last: int) -> Part:
    return Part(kind, nth=first, through=Part(kind, nth=last))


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
        return (_run(kind, 1, count) if nth == 1 else _run(kind, -count, -1),)
    if found.has("plural") and not part.every:
        return None
    if nth and (part.beginning or part.ending) and found.has("aside"):
        return (Part(kind, nth=nth), replace(part, nth=None))  # the position and the words agree
    return (part,)


def _is_plural(source: Post, at: int) -> Iterator[Parse]:
    yield at, (("plural", True),) if source.text[at - 1 : at] == "s" else ()


_NOUN = (UNIT + Parser(_is_plural) | _LIST + _OF_THINGS) + maybe(_ASIDE)
_ONE = say("line").means(kind="item") | say("one").means(kind=LIKE_THE_NEW)
_TEST_ASIDE = (say(",") + _TEST | say(r"\(") + _TEST + say(r"\)")).means(aside=True)
_DESCRIBED = either(
    _THE + maybe("sole|only|single") + _NOUN + any_order(_TEST, _TEST, _DEFINING + _TERM),
    _THE + NTH + maybe(_COUNT) + _NOUN + maybe(_TEST | _TEST_ASIDE),
    say("each|every|all( of)?( the)?|any").means(every=True) + _NOUN + any_order(_TEST),
    say("the") + _ONE + _TEST,
    say("the (list items|items (of|in) the list)").means(kind="list"),
    _THE + _LIST + link("following|after|introduced by") + _SOUGHT.named("containing"),
    say("the") + NAME.named("beginning") + say(_ITEM).means(kind="item"),
    say("the") + say(_ITEM).means(kind="item") + link("for") + NAME.named("beginning"),
    (say("the definition (of|for)") + _TERM).means(kind="paragraph"),
).gives("parts", _described)


def _by_label(kind: str, label: str) -> Part:
    """ "Paragraph 4" counts paragraphs; "item 4" and "paragraph (b)" go by their labels."""
    counted = label.casefold() in ONE_TO_TWELVE or (label.isdigit() and label[0] != "0")
    if counted and (kind != "item" or not label.isdigit()):
        return Part(kind, nth=v.number(label))
    return Part("item", text=_label(label))


def _numbered(found: Facts) -> Parts:
    first, *last = (_by_label(found.get("kind"), label) for label in found.all("label"))
    return (replace(first, through=last[0]) if last else first,)


LABEL = say(
    rf"#?(?P<label>\((?:\w{{1,4}}|{BARE_LABEL})\)"
    rf"|({v.CARDINAL}|(?!a [a-z]|\d){BARE_LABEL})(?!\.\w|-[a-z])\)?)",
    r"(?P<label>\d{1,3}|[a-z])\.(?= [a-z(])",
)
_LABELLED = (UNIT | loosely(say("sections?|clauses?|parts?")).means(kind="item")) + maybe("number")
_THROUGH = link("through|thru|to|[-–]")
_NUMBERED = (_THE + _LABELLED + LABEL + maybe(_THROUGH + LABEL)).gives("parts", _numbered)


_RANGE = (_THE + NTH + _THROUGH + maybe("the") + NTH + UNIT).gives(
    "parts", lambda found: (_run(found.get("kind"), *found.all("nth")),)
)


def _quote(found: Facts) -> Parts | None:
    words, nth, every = found.get("words"), found.get("nth"), found.has("every")
    ends = _ELLIPSIS.split(words)
    if len(ends) == 2 and all(map(str.strip, ends)) and not (nth or every):
        return (Part("quote", text=ends[0], through=Part("quote", text=ends[1])),)
    whole = found.get("kind") in ("paragraph", "sentence") and not found.has("plural")
    if whole and not (nth or every) and (opening := _opening_words(found)):
        return (Part(found.get("kind"), beginning=opening),)
    if whole and not (nth or every) and "\n\n" not in words:
        return (Part(found.get("kind"), text=words),)
    return (Part("quote", text=words, nth=nth, every=every),)


_QUOTE_NOUN = say(rf"{WORDING}|lines?|characters?|block( of text)?") | UNIT + Parser(_is_plural)
CALLED = either(
    maybe("(the )?the|this|these")
    + repeated(say("following|existing|current|old|original|exact|quoted|below"), most=2)
    + _QUOTE_NOUN,
    say("the (part|section|bit)") + ahead(READING),
    say("the following|this"),
)
_INSTANCE = say("(instance|occurr?[ae]nce|use|appearance) of")
_WHICH = EVERY | say("the") + (NTH | maybe("sole|only|single")) + _INSTANCE
_QUOTED_WORDS = QUOTED.gives("words", _words)
_FIGURE = say(r"(?P<words>\d+(\.\d+)?)")
_CODE = say(r"(?P<words>(?-i:[A-Z]{3,}|d)\d+)")  # such as DICE6, which is no word and no id
QUOTE = either(
    maybe(_WHICH) + maybe(CALLED + maybe(COMMA + READING)) + TEXT.gives("words", _words),
    maybe(_WHICH) + (say("the( number| figure)?") + _FIGURE | loosely(_CODE)),
    say(rf"the (part|{WORDING}) (that says|saying)") + TEXT.gives("words", _words),
    say("each|every|all|both").means(every=True) + _QUOTED_WORDS,
    say("the")
    + maybe(NTH)
    + either(
        _QUOTED_WORDS + maybe("character"),
        MARK.gives("words", _words),
        say(WORDING) + _QUOTED_WORDS,
    ),
).gives("parts", _quote)
# 'The last sentence, which reads "..."': the position and the words must agree.
_CONFIRMATION = either(
    (COMMA + READING | ahead(say(":"))) + TEXT,
    say(r"\(") + maybe(READING) + QUOTED + say(r"\)"),
).gives("words", _words)
_CONFIRMED = ((_THE + NTH + UNIT).gives("parts", _described) | _NUMBERED) + _CONFIRMATION
_QUOTED_PART = _CONFIRMED.gives(
    "parts", lambda found: (*found.get("parts"), Part("quote", text=found.get("words")))
)


def _beside(found: Facts) -> Parts | None:
    """ "The paragraph after X" is the second of those from X to the end."""
    kind = found.get("kind")
    *outer, anchor = found.get("parts") or [Part(kind, text=found.get("words"))]
    if anchor.kind != kind or anchor.through or anchor.every or kind == "item":
        return None
    if found.has("after"):
        return (*outer, replace(anchor, through=Part(kind, nth=-1)), Part(kind, nth=2))
    return (*outer, Part(kind, nth=1, through=anchor), Part(kind, nth=-2))


_SIDE = link("(immediately )?(after|following)").means(after=True) | link(
    "(immediately )?(before|preceding)"
)
_BESIDE = (say("the") + UNIT + _SIDE + (_DESCRIBED | _QUOTED_WORDS)).gives("parts", _beside)


def _all_but(found: Facts) -> Parts:
    kind, count = found.get("kind"), v.number(found.get("count", "one"))
    return (_run(kind, count + 1, -1) if found.has("first") else _run(kind, 1, -count - 1),)


_ALL_BUT = (
    say("(all|everything) (but|except( for)?) the (?:(?P<first>first)|last|final)")
    + maybe(_COUNT)
    + UNIT
).gives("parts", _all_but)


def _all_after(found: Facts) -> Parts | None:
    kind, nth = found.get("kind"), found.get("nth")
    if nth < 0 or len(set(found.all("kind"))) != 1:
        return None
    return (_run(kind, nth + 1, -1),)


_ALL_AFTER = (
    (say("everything|all( the)? text") | say("all( the)?") + UNIT)
    + link("(after|following) the")
    + NTH
    + maybe(UNIT)
).gives("parts", _all_after)


def _both_ways(found: Facts) -> Parts:
    """ "The third and last paragraph" is one paragraph, if the third is the last."""
    kind = found.get("kind")
    return (_run(kind, found.get("nth"), -1), Part(kind))


_NTH_AND_LAST = (
    _THE
    + NTH
    + link(r"and (last|final)|\((and )?(last|final)\)")
    + ahead(say("paragraph|sentence"))
    + UNIT
).gives("parts", _both_ways)


def _span(found: Facts) -> Parts:
    first, *last = (Part("quote", text=words) for words in found.all("words"))
    return (replace(first, through=last[0] if last else Part("sentence", nth=-1)),)


_STRETCH = maybe(r"(all )?(of )?(the |its )?(text|words|passage|portion|part)|everything")
_TO_THE_END = (
    r"onwards?|on(?= with| to|,)"
    r"|((up |through )?to|through|(un)?till?) the end( of (the|that) rule)?"
)
_SPAN = either(
    _STRETCH
    + link("(starting |beginning )?from|(starting|beginning) (with|at)")
    + _SOUGHT
    + maybe(r"\(inclusive\)")
    + maybe(link("and (continuing|running|going)"))
    + (link("to|through( to)?|(up )?to and including") + _SOUGHT | link(_TO_THE_END)),
    _STRETCH
    + link(f"{_THAT}(begin(s|ning)|start(s|ing))( with| at)?")
    + _SOUGHT
    + COMMA
    + link("(and )?end(s|ing)( with| at)?")
    + _SOUGHT,
).gives("parts", _span)

_HEADING = either(
    maybe("the") + say(r"(?P<name>\][^][\n]{1,80}\[)"),
    say("the (sub-?)?head(ing|er)") + NAME,
    say("the (?:(?:sub-?)?section|text|contents?)")
    + link("headed|under( the (sub-?)?head(ing|er))?")
    + NAME,
).gives("parts", lambda found: (Part("heading", text=found.get("name")),))


def _to_the_end(found: Facts) -> Parts:
    *outer, last = found.get("parts")
    if found.has("onward"):
        last = replace(last, through=Part("paragraph", nth=-1))
    return (*outer, last)


_ONWARD = link(
    r"and (all( the)? text|everything) (after|following|below) it|and everything that follows( it)?"
    rf"|{_TO_THE_END}"
).means(onward=True)
POSITIONAL = (
    either(
        *(_DESCRIBED, _NUMBERED, _RANGE, _QUOTED_PART, _BESIDE, _ALL_BUT, _ALL_AFTER),
        *(_NTH_AND_LAST, _SPAN, _HEADING),
    )
    + maybe(_ONWARD)
    + GLOSS
).gives("parts", _to_the_end)
PART = POSITIONAL | QUOTE + GLOSS


def _first_few(found: Facts) -> list[Parts]:
    count, words = v.number(found.get("count")), found.get("words")
    order = range(count, 0, -1) if found.has("first") else range(-count, 0)
    return [(Part("quote", text=words, nth=nth),) for nth in order]


def _those_instances(found: Facts) -> list[Parts] | None:
    """From the last to the first, so that none is shifted by the one before."""
    order = sorted(found.all("nth"), key=lambda nth: (nth > 0, -nth if nth > 0 else nth))
    parts: list[Parts] = [(Part("quote", text=found.get("words"), nth=nth),) for nth in order]
    return parts if len(parts) > 1 else None


_OF_WORDS = say("(instances|occurr?[ae]nces|uses) of") + maybe(CALLED) + _QUOTED_WORDS
_INSTANCES = either(
    (say("the (?:(?P<first>first)|last|final)") + _COUNT + _OF_WORDS).gives("several", _first_few),
    (say("the") + one_or_more(maybe("the") + NTH) + _OF_WORDS).gives("several", _those_instances),
)


def _each(found: Facts) -> list[Parts] | None:
    kind = found.get("kind")
    parts: list[Parts] = [
        *((Part(kind, nth=nth),) for nth in found.all("nth")),
        *((Part(kind, beginning=words),) for words in found.all("words")),
        *((Part(kind, containing=words, every=True),) for words in found.all("any")),
        *((Part(kind, defining=term),) for term in found.all("term")),
        *((_by_label(kind, label),) for label in found.all("label")),
    ]
    return parts if len(parts) > 1 else None


# Several parts under one noun: "the second and fourth paragraphs", "items 2 and 5".
SEVERAL = _INSTANCES | either(
    unless(_NTH_AND_LAST)
    + (_THE + NTH + repeated(link(r",\s*and|and|,") + maybe("the") + NTH) + UNIT),
    _THE + UNIT + _DEFINING + one_or_more(_TERM),
    _THE + _LABELLED + one_or_more(LABEL),
    say("each|every|all")
    + UNIT
    + link(f"{_THAT}contain(s|ing)?")
    + _SOUGHT.named("any")
    + repeated(link("(, )?or|,") + _SOUGHT.named("any")),
    _THE + UNIT + link(f"{_THAT}(begin(ning)?|start(ing)?)( with)?") + one_or_more(_QUOTED_WORDS),
).gives("several", _each)
