"""Phrases for what an instruction acts on: a rule, a section, an entry, or a part of one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from nomictool.proposal.model import Address, Part
from nomictool.reader import vocabulary as v
from nomictool.reader.parts import CALLED, GLOSS, PART, POSITIONAL, SEVERAL, Parts, trusted
from nomictool.reader.phrases import (
    COMMA,
    SAME_LINE,
    SAME_PARAGRAPH,
    Facts,
    Parse,
    Parser,
    ahead,
    either,
    link,
    loosely,
    maybe,
    one_or_more,
    repeated,
    say,
    unless,
)
from nomictool.reader.quoting import EMPHASISED, NAME, QUOTED, Quotation
from nomictool.reader.source import Post
from nomictool.reader.vocabulary import worded
from nomictool.rulebook.labels import BARE_LABEL, BULLET, NUMERAL


@dataclass(frozen=True)
class Ref:
    """A noun phrase. What it leaves unsaid comes from the words around it."""

    targets: tuple[Address, ...] = ()  # several for "rules 3 and 5"
    parts: Parts = ()
    back: str = ""  # "rule" for "that rule", "text", a part's kind, "it", or "below"
    each_rule: bool = False  # "every rule": the rules' texts, and not their titles
    maybe_title: bool = False  # only a quotation, which may be a rule's title
    known: bool = False  # and a rule in force has that title
    containing: str | None = None  # "every rule that contains ..."
    bare: bool = False  # only a number, which within a rule may be an item's or part of its text
    unmarked: bool = False  # only a rule's title, which is also what a thing in play is called
    powers: tuple[tuple[str, float], ...] = ()  # as in "rule 2 (Power=3)", by id


def within(inner: Ref, outer: Ref) -> Ref | None:
    """ "The first sentence" within "rule 5". None if the one cannot lie in the other."""
    if inner.back or inner.each_rule:
        return None
    if outer.maybe_title and looks_like_title(outer):
        outer = as_title(outer)
    if not inner.targets:
        return replace(outer, parts=outer.parts + inner.parts, maybe_title=False)
    if part := as_part(inner, outer):
        return replace(outer, parts=(*outer.parts, part, *inner.parts), maybe_title=False)
    if outer.parts or len(outer.targets) != 1:
        return None
    targets = [_address_within(target, outer.targets[0]) for target in inner.targets]
    return replace(inner, targets=tuple(filter(None, targets))) if all(targets) else None


def as_part(inner: Ref, outer: Ref) -> Part | None:
    """Within a rule, "section E" is an item and 'the section "Fees"' a heading."""
    label = inner.targets[0].section
    in_rule = outer.back or all(at.rule or at.title for at in outer.targets)
    article = len(outer.targets) == 1 and re.fullmatch(NUMERAL, outer.targets[0].rule or "")
    if not (label and in_rule and len(inner.targets) == 1) or inner.targets[0].rule:
        return None
    if (article and not outer.parts and label.isdigit()) or label.casefold().endswith(" rules"):
        return None
    if heading := inner.targets[0].title:
        return Part("heading", text=f"{label} {heading}")
    return Part("item" if re.fullmatch(_SECTION_ID, label) else "heading", text=label)


def _address_within(inner: Address, outer: Address) -> Address | None:
    if above := outer.title or outer.rule:  # a sub-rule, by the rules above it
        if not (inner.rule or inner.title) or inner.under or inner.section:
            return None
        return replace(inner, book=outer.book, section=outer.section, under=(*outer.under, above))
    said = {f.name: getattr(outer, f.name) for f in fields(outer) if getattr(outer, f.name)}
    if any(getattr(inner, name) for name in said):
        return None
    return replace(inner, **said)


def looks_like_title(ref: Ref) -> bool:
    words = (ref.parts[0].text or "").split()
    capitals = all(word[0].isupper() or word[0].isdigit() or len(word) < 5 for word in words)
    return ref.known or (0 < len(words) < 9 and words[0][0].isupper() and capitals)


def titled_ref(title: str) -> Ref:
    return Ref((Address(title=title),))


def quoted_ref(quotation: Quotation) -> Ref:
    return Ref(parts=(Part("quote", text=trusted(quotation)),))


def as_title(ref: Ref) -> Ref:
    return titled_ref(" ".join((ref.parts[0].text or "").split()).rstrip(",."))


_SECTION_ID = rf"{v.ROMAN_ID}|{v.RULE_ID}|(?-i:[A-Z](?:\.\d+)*)(?!\.\w)"
_SMALL = "of|the|and|a|an|to|for|on|in|with|by|at|is|as|from|or|between|&"
_WORD = r"[A-Z][\w'’/&-]*[!?]*"


def _capitalised(source: Post, at: int) -> Iterator[Parse]:
    """A name without quotation marks: each run of capitalised words, the longest first."""
    start = source.skip(at)
    ends: list[int] = []
    found = worded(_WORD, any_case=False).match(source.text, start)
    more = worded(rf" ((({_SMALL}) ){{0,2}}{_WORD}|#\d+)", any_case=False)
    while found and len(ends) < 8 and found.end() <= source.paragraph_end(start):
        last = found[0].split()[-1]
        if worded(rf"{v.RULE}|R\d+|Section").fullmatch(last) and worded(r"\s*\d+|(?<=\d)").match(
            source.text, found.end()
        ):
            break
        if ends and "\n" in found[0] and worded(f"{v.EDIT}|{v.PLAY}|in|if").fullmatch(last):
            break
        ends.append(found.end())
        found = more.match(source.text, found.end())
    return ((end, (("name", " ".join(source.text[start:end].split())),)) for end in ends[::-1])


def _known(source: Post, at: int) -> Iterator[Parse]:
    """The title of a rule or a section in force, in any letter case."""
    start = source.skip(at)
    for end in source.names.ends(source.text, start):
        title = " ".join(source.text[start:end].split())
        yield end, (("name", title), ("is_rule", bool(source.names.titled(title))))


def _id_in_force(pattern: str, *, other_than: str) -> Parser:
    """Words that are taken for an id only if the rulebook has it."""

    def is_id(source: Post, found: Facts) -> bool:
        return found.get("id") in source.names.ids and not re.fullmatch(other_than, found.get("id"))

    return say(f"(?P<id>{pattern})").where(is_id)


_KNOWN_ID = _id_in_force(v.RULE_ID, other_than=r"[\d.]+")
_ODD_ID = _id_in_force(r"(?=[\w.-]{0,20}\d)\w+(?:[-.]\w+)*", other_than=v.RULE_ID)  # "2.a", "12ab"
CAPITALISED = Parser(_capitalised)
KNOWN = Parser(_known)
_ASIDE = (
    r"(?!(?:if|unless|but|except|only|see|which|as|(?:in|ex)cluding|in (?:th\w+ )?order)\b"
    r"|[Pp]ower[-=\s]*\d|%|<?https?:|\d+\))"
)
_POWER = r"power\s*[-=:]?\s*\d+(\.\d+)?"  # said of a rule only to point it out
_HELD = r"power\s*[-=:]?\s*(?P<held>\d{1,9}(\.\d{1,9})?)"
TAG = say(rf"(?P<tag>{v.TAG})", rf"[\[(`](?P<tag>{v.TAG})[])`]")
_BRACKETED = either(
    say(rf"\((?P<name>[^()\"“]{{2,80}}?),\s*{_HELD}\)"),
    say(r"\(") + NAME + say(r"\)"),
    say(
        rf"\((?-i:{_ASIDE})(?![^()]*{_POWER})(?P<name>(?![\"“'‘])[^()]{{4,80}}|[^()]{{0,2}}[!?])\)"
    ),
)
TITLE = NAME | CAPITALISED
_ANY_TITLE = TITLE | KNOWN
_NAMED_AS = link(v.NAMED)
_NAMED = _NAMED_AS + maybe(":|,") + _ANY_TITLE
_ALSO_TITLED = SAME_PARAGRAPH + either(
    _BRACKETED,
    maybe(",|[-–—]") + NAME,
    COMMA + _NAMED,
    COMMA + TAG.named("name"),
    SAME_LINE + maybe("[-–—]") + CAPITALISED,
    say(",") + unless(say(v.EDIT)) + CAPITALISED,
    say(":") + SAME_LINE + TITLE + ahead(link(f"by|to (read|{v.EDIT})|as follows")),
)
_ID = say(
    rf"(#|no\.\s*|number(ed)? |with (the )?id( number)? )?"
    rf"(?P<id>(?-i:{v.RULE_ID})|{v.ROMAN_ID})(/(?P<revision>\d{{1,6}}))?"
)
_SHORT_ID = say(r"R(?P<id>\d+([-.]\d+)*)(/(?P<revision>\d{1,6}))?")
_NUMBER = unless(_SHORT_ID) + _ID | _SHORT_ID
# A word that only describes the rule which a number or a title picks out: "the old rule 4".
_DESCRIBING = (
    rf"(?!({v.CARRIES_ON}|{v.ORDINAL}|{v.EDIT}|the|an?|new|no|any|all|other|this|that|sub|next"
    r"|previous|same|rules?|both|these|those)\b)[a-z]+"
)
_OF_ITS_SECTION = Parser(  # "Core" in "Core Rule 4", where the rulebook has its "Core Rules"
    lambda source, at: [
        (found.end(), ())
        for words in (r"\w+", r"\w+ \w+")
        if (found := worded(words).match(source.text, source.skip(at)))
        and source.names.is_section(f"{found[0]} rules")
    ]
)
_KINDS = (
    r"((each|both|all) of )?(the )?"
    rf"((?<=the\s){_DESCRIBING}( {_DESCRIBING})? |((im)?mutable|existing|current|{_POWER}) )?"
)
_RULE = say(rf"{_KINDS}({v.RULE_NOUN})") | _OF_ITS_SECTION + say(v.RULE_NOUN)
_RULES = unless(say("the") + _OF_ITS_SECTION + say("rules") + link(v.NAMED)) + say(
    rf"{_KINDS}({v.RULE_NOUN}|article)s"
)
_SUBITEM = maybe(rf"(?<=\w)\((?P<item>{BARE_LABEL})\)")
_ARTICLE = say(rf"(article|art\.) (?P<id>{v.ROMAN_ID}|{v.RULE_ID})")
_OF_ARTICLE = say(r"(section |sec\.\s*|§\s*)(?P<clause>\d+)")


def _rule(found: Facts) -> Ref:
    rule_id, revision, item = found.get("id"), found.get("revision"), found.get("item")
    if found.has("tag") and found.has("name"):
        return Ref((Address(rule=found.get("tag"), title=found.get("name")),))
    if found.has("tag"):
        return titled_ref(found.get("tag"))
    if found.has("clause"):
        return Ref((Address(section=rule_id, rule=found.get("clause"), title=found.get("name")),))
    address = Address(rule=rule_id, title=found.get("name"), revision=revision and int(revision))
    powers = ((rule_id, float(found.get("held"))),) if rule_id and found.has("held") else ()
    return Ref((address,), (Part("item", text=item),) if item else (), powers=powers)


_CITED = either(
    _RULE + (_NUMBER | _ODD_ID),
    _SHORT_ID,
    _ARTICLE + maybe(COMMA + _OF_ARTICLE),
    _OF_ARTICLE + link("of") + _ARTICLE,
)
_SUFFIX = link(rf"{v.RULE_NOUN}")
_TAGGED = maybe(_RULE | say(rf"(the )?{v.SECTION}|the")) + TAG + maybe(_SUFFIX | link(v.SECTION))
# What only helps a reader to find it: a link, a former number, its number for now.
_POINTER = maybe(
    say(
        rf"\({v.URL}\)",
        r"(?<!\w)\(\d{3,9}\)",
        r"\(((currently|now) rule \S+|rule \S+,? (at present|for now|as (I|of|at)\b[^()]{0,90}))\)",
    )
)
RULE = (
    either(
        _CITED + _SUBITEM + maybe(_ALSO_TITLED) + maybe(loosely(say(rf"\({_HELD}\)"))),
        _CITED + loosely(say(rf"\({_HELD}\)")) + (_ALSO_TITLED | SAME_PARAGRAPH + CAPITALISED),
        maybe("an?") + _RULE + (maybe(link("currently")) + COMMA + _NAMED | NAME),
        loosely(maybe("an?") + _RULE + (CAPITALISED | KNOWN)),
        say("the") + _ANY_TITLE + _SUFFIX,
        maybe(_RULE + maybe(_NAMED_AS)) + TITLE + say(r"\(") + (_CITED | _NUMBER) + say(r"\)"),
        _TAGGED + maybe(SAME_PARAGRAPH + _BRACKETED),
        maybe(_RULE + maybe(_NAMED_AS)) + NAME + COMMA + TAG,
        _KNOWN_ID,
        EMPHASISED.where(lambda source, found: bool(source.names.titled(found.get("name")))),
    )
    + _POINTER
).gives("ref", _rule)
_UNMARKED = loosely(maybe("the") + KNOWN).gives(
    "ref",
    lambda found: (
        replace(titled_ref(found.get("name")), unmarked=True)
        if found.get("is_rule")
        else Ref((Address(section=found.get("name")),))
    ),
)
_PATH = (
    maybe(_RULE | say("the")) + _ANY_TITLE + say(">") + _ANY_TITLE + repeated(say(">") + _ANY_TITLE)
).gives("ref", lambda f: Ref((Address(title=f.all("name")[-1], under=tuple(f.all("name")[:-1])),)))
# After "amend" or "repeal", or in a list of rules, a number needs no noun.
BARE_RULE = (_NUMBER + maybe(_ALSO_TITLED)).gives(
    "ref", lambda found: replace(_rule(found), bare=True)
)
# In 'a sub-rule of rule 1 titled "Mills"', the title is the new rule's.
PLAIN_RULE = _CITED.gives("ref", _rule)
_TITLED = loosely(NAME).gives("ref", _rule)


def _together(found: Facts) -> Ref | None:
    refs = found.all("ref")
    if any(ref.parts for ref in refs):
        return refs[0] if len(refs) == 1 else None
    powers = tuple(power for ref in refs for power in ref.powers)
    return Ref(tuple(target for ref in refs for target in ref.targets), powers=powers)


def _range(source: Post, at: int) -> Iterator[Parse]:
    """ "5 through 8": each rule in force that is numbered so."""
    found = worded(r"(\d{1,9}) (?:through|thru|to) (\d{1,9})").match(source.text, source.skip(at))
    if found and found[1] in source.names.ids and found[2] in source.names.ids:
        numbers = sorted((i for i in source.names.ids if i.isdecimal()), key=int)
        ids = [i for i in numbers if int(found[1]) <= int(i) <= int(found[2])]
        if ids:
            yield found.end(), (("ref", Ref(tuple(Address(rule=i) for i in ids))),)


_AND = link(r"[,;]\s*and|and|&|[,;]")
_RULE_LIST = either(
    RULE + repeated(_AND + (RULE | BARE_RULE)),
    _RULES + one_or_more(BARE_RULE | TAG.gives("ref", _rule)),
    say(rf"(the )?{v.SECTION}s|both") + one_or_more(TAG.gives("ref", _rule)),
    _RULES + Parser(_range),
    say("the") + one_or_more(_TITLED) + link(rf"({v.RULE_NOUN})s"),
    loosely(_RULES) + maybe(link(v.NAMED)) + one_or_more(_TITLED),
).gives("ref", _together)
# The same on lines of their own, for "the following rules".
_NUMBER_AND_TITLE = (_NUMBER + say(":") + SAME_LINE + TITLE).gives("ref", _rule)
_LISTED_RULE = either(
    maybe(v.ITEM_MARK) + (RULE | _TITLED), maybe(BULLET) + (BARE_RULE | _NUMBER_AND_TITLE)
)
_LINES = _LISTED_RULE + repeated(maybe(_AND) + _LISTED_RULE)
RULES_BELOW = (maybe("[:.]") + (_LINES | say(r"\{+") + _LINES + say(r"\}+"))).gives(
    "below", _together
)

_SECTION = either(
    say(
        rf"(the )?(({v.SUB})?{v.SECTION} |sec\.\s*|§\s*|chapter )(?P<id>{_SECTION_ID})(\.(?= "
        r"(?-i:[a-z])))?"
    )
    + maybe(SAME_PARAGRAPH + (_BRACKETED | COMMA + NAME).named("title"))
    + maybe(link("rules")),
    say(r"(?P<id>\d{1,4})\s*§"),
    say(rf"(the )?(({v.SUB})?{v.SECTION}|category|chapter)")
    + (_NAMED | NAME | loosely(_ANY_TITLE)),
    say("the") + _ANY_TITLE + link(rf"({v.SUB})?{v.SECTION}|category|chapter"),
    loosely(say(r"the (?P<name>(?-i:([A-Z]\w+ ){1,2}Rules)|appendix|glossary)")),
).gives(
    "ref",
    lambda f: Ref((Address(section=f.get("id") or f.get("name"), title=f.get("title")),)),
)
EACH_RULE = say(r"(each|every|all)( of the)?( enacted| existing| other| current)? rules?").means(
    ref=Ref((Address(),), each_rule=True)
)
_BOOK = either(
    say(rf"(the|this|our) ((entire|whole|current) )?({v.BOOK})").means(ref=Ref((Address(),))),
    say(r"(the )?(?P<book>(?!the\b)(?-i:([A-Z][\w'’-]* ){1,5})(rule\s*book|rule\s*set))").gives(
        "ref", lambda found: Ref((Address(book=found.get("book")),))
    ),
    EACH_RULE,
    (EACH_RULE + link("containing|(that|which) contains?") + maybe(CALLED) + QUOTED).gives(
        "ref", lambda found: replace(found.get("ref"), containing=found.get("text").text)
    ),
)

# A catalogue entry's kind is any noun that the grammar has no other use for.
_NOT_A_KIND = (
    rf"{v.RULE}|{v.BOOK}|{v.TEXT_UNITS}|texts?|words?|phrases?|strings?|terms?|items?|lists?|lines?"
    rf"|{v.SECTION}|{v.SENTENCE}|{v.PARAGRAPH}|sub|labell?ed"
    rf"|titles?|following|proposals?|entry|points?|numbers?|definitions?|{v.ORDINAL}|{v.CARRIES_ON}"
    r"|the|an?|new|same|called|named|(en)?titled|reading|that|power|name|value|passage|language"
    r"|substrings?|fragments?|portions?|snippets?|excerpts?|segments?|expressions?|elements?"
    r"|(bullet|number|letter)ed|instances?|occurrences?|references?|mentions?|characters?"
    r"|chapters?|categor(y|ies)|is|are"
)
_KIND_WORD = rf"(?!({_NOT_A_KIND})\b)[a-z][a-z-]*"
KIND = say(f"(?P<kind>{_KIND_WORD})", f"(?P<kind>{_KIND_WORD} {_KIND_WORD})")
_LOWER_KIND = link(f"(?P<kind>{_KIND_WORD})", f"(?P<kind>{_KIND_WORD} {_KIND_WORD})")
# "The Mayor office" is as often a thing in play, so it counts only in these places.
_ENDS_THE_NAME = say("from the (game|catalog(ue)?)|,|by")
ENTRY = (
    say("the")
    + either(
        KIND + maybe(link(v.NAMED)) + NAME,
        KIND + link(v.NAMED) + CAPITALISED,
        _LOWER_KIND + CAPITALISED,
        NAME + SAME_PARAGRAPH + KIND,
        CAPITALISED + SAME_PARAGRAPH + _LOWER_KIND + ahead(_ENDS_THE_NAME),
    )
).gives("ref", lambda f: Ref((Address(kind=f.get("kind").lower(), name=f.get("name")),)))
PROPERTY = (
    say("the|its") + (TITLE | say(r"(?P<name>[a-z]+)")) + maybe(link("property|field"))
).named("property")


def _property(found: Facts) -> Ref:
    return Ref((replace(found.get("ref").targets[0], property=found.get("property")),))


_ENTRY_PROPERTY = (PROPERTY + link("of|on") + ENTRY).gives("ref", _property)

_BACK = either(
    say(
        r"(the|that|this|said|(the|that) (same|said|entire|whole|above|aforementioned))"
        rf" ({v.RULE_NOUN})(['’]s text)?",
        "the whole thing",
    ).means(ref=Ref(back="rule")),
    say(
        r"(all of )?its( entire| full| whole| current)? (text|body|contents?)",
        r"(all|the( entire| full| whole)?) (text|body|contents?)(?= with\b)",
    ).means(ref=Ref(back="rule")),
    say("(that|said|the same) (text|phrase)").means(ref=Ref(back="text")),
    say("(that|said|(the|that) same) (?P<kind>paragraph|sentence|item|list)").gives(
        "ref", lambda found: Ref(back=found.get("kind").lower())
    ),
    say(r"it|(this|that)(?= (to|with|by)\b)").means(ref=Ref(back="it")),
)
_WHOLE = say(
    r"(all of )?the ((entire|full|whole|current|existing) )?(text|body|contents?|wording) of",
    r"the (entirety|whole) of|all of",
)
# The list itself comes after the rest of the instruction.
THE_FOLLOWING_RULES = say(
    r"(each of |all of )?(the following|these) (\w+ )?rules|the following rule(?=:)"
)
TARGET = either(
    *(_RULE_LIST, _SECTION, _BOOK, _BACK, _UNMARKED, _PATH),
    THE_FOLLOWING_RULES.means(ref=Ref(back="below")),
)


def _loose(source: Post, at: int) -> Iterator[Parse]:
    """A part; where it is only a quotation, marked as what may be a title."""
    ends = {end for end, _ in NAME(source, at)}
    for end, found in PART(source, at):
        parts = Facts(found).get("parts")
        known = end in ends and bool(source.names.titled(parts[0].text or ""))
        ref = Ref(parts=parts, maybe_title=end in ends, known=known)
        marks = [fact for fact in found if fact[0] != "parts"] + [("loosely", True)] * (end in ends)
        yield end, (("ref", ref), *marks)


_PIECE = either(
    _ENTRY_PROPERTY,
    maybe(_WHOLE) + TARGET + maybe(link("['’]s (text|body|contents?)")) + GLOSS,
    _WHOLE + _TITLED,
    _WHOLE + POSITIONAL.gives("ref", lambda found: Ref(parts=found.get("parts"))),
    Parser(_loose),
    ENTRY,
)
OF = COMMA + (
    link("of|in|within|under|inside|(as )?(found|contained|appearing) in") | loosely(link("from"))
)


def _nested(pieces: list[Ref]) -> Ref | None:
    ref: Ref | None = pieces[-1]
    for piece in reversed(pieces[:-1]):
        if ref is None or (ref.back == "it" and piece.targets):
            return None
        ref = within(piece, ref)
    return ref


_THEN_ITS = link(",|['’]s") | SAME_PARAGRAPH + ahead(link(r"(sub)?section|paragraph|item|clause"))
_OUTER = repeated(OF + _PIECE, most=4)
REF = either(
    (_PIECE + _OUTER).gives("ref", lambda found: _nested(found.all("ref"))),
    # From the outside in: "Rule 5, paragraph 2" and "rule 5's last sentence".
    (maybe(_WHOLE) + RULE + _THEN_ITS + unless(NAME) + (Parser(_loose) | _SECTION)).gives(
        "ref", lambda found: within(*found.all("ref")[::-1])
    ),
)


def _several(found: Facts) -> list[Ref] | None:
    refs = [_nested([Ref(parts=parts), *found.all("ref")]) for parts in found.get("several")]
    return list(filter(None, refs)) if all(refs) else None


ONE_REF = REF.gives("refs", lambda found: [found.get("ref")])
REFS = ONE_REF | (SEVERAL + _OUTER).gives("refs", _several)
