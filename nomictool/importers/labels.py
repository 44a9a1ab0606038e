"""The words of a heading: "Rule 7/2 (Power=3): Tolls" is a word, an id, a revision and so on."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from nomictool.files.yaml_read import scalar
from nomictool.inbox.inline import Visible
from nomictool.rulebook.labels import NUMERAL
from nomictool.rulebook.model import Attribute
from nomictool.rulebook.words import ONE_TO_TWELVE

Columns = tuple[int, int]

_WORD = r"rule|section|sec\.|article|art\.|chapter|part|title|book|clause|by-?law|appendix|§"
_SAME = {"sec.": "section", "§": "section", "art.": "article", "bylaw": "rule", "by-law": "rule"}
_SPELT = f"(?i:{'|'.join(ONE_TO_TWELVE)})"
_MORE = r"(?:[-.](?:\d\w*|[A-Za-z]\b))*"
_MUTABLE = r"(?i:(?:im)?mutable)"
_END = r"(?![\w'’%]|[,/]\S)"
_OPENINGS = tuple(
    re.compile(rf"(?:(?P<state>{_MUTABLE})\s+)?{opening}(?:/(?P<revision>\d{{1,9}}))?{_END}")
    for opening in (
        r"(?P<word>Rule)\s+(?P<id>\w[\w.-]*)(?=/\d)",
        rf"(?P<word>(?i:{_WORD}))(?:\s+|(?<=[§.]))(?:#|No\.\s?)?"
        rf"(?P<id>(?>(?:[A-Za-z]{{0,3}}-?\d\w*|(?:{NUMERAL}|[A-Z]|{_SPELT})\b){_MORE}))",
        rf"(?P<word>)(?!\d{{4}}-\d\d-\d\d)(?:[#R]|\*(?=\d{{3}}\.)|\[(?=[\d.]{{3,}}\]))?"
        rf"(?P<id>(?>\d{{1,9}}[a-zA-Z]?{_MORE}))",
        rf"(?P<word>)(?P<id>(?:{NUMERAL}|[A-Z])(?:(?:\.\d+)+|\d*(?=[.)](?:\s|$))))",
    )
)
_BRACKETS = re.compile(r"\s*[(\[]([^][()]{1,200})[)\]]")
_STATE = re.compile(rf"\s*({_MUTABLE})\b")
_SEPARATOR = re.compile(r"\s*(?:[]:.)]+|[-–—]+(?=\s|[A-Z]|$))")
_PAIR = re.compile(r"([A-Za-z][\w -]*?)\s*[=:]\s*(\S.*)|((?i:power))\s+([\d.]+)")
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with")
)


@dataclass(frozen=True)
class Label:
    title: str = ""  # all that follows the number, until it is known to be text
    word: str = ""  # "rule", "section", "article" and so on
    id: str | None = None
    revision: int | None = None
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    separator: str = ""  # the punctuation after the number
    spans: Mapping[str, Columns] = field(default_factory=dict)  # the columns of its parts


def titled(words: Visible) -> Label:
    """A label that is all title."""
    return Label(words.text, spans={"title": words.span(0, len(words.text))})


def read_label(words: Visible, *, whole_title: bool = False) -> Label:
    """With `whole_title`, nothing in the title is taken for an attribute."""
    text = words.text
    found = next(filter(None, (opening.match(text) for opening in _OPENINGS)), None)
    if not found:
        return titled(words)
    spans = {
        part: words.span(*found.span(part)) for part in ("id", "revision", "state") if found[part]
    }
    attributes = attributes_in(found["state"] or "") or {}
    start, end, separator = found.end(), len(text), ""
    while True:
        if not separator and (mark := _SEPARATOR.match(text, start)):
            separator, start = mark[0].strip(), mark.end()
        elif not whole_title and (group := _attributes_at(words, start, bool(separator))):
            attributes |= attributes_in(group[1]) or {}
            opening = group.end() - len(group[0].lstrip())
            spans["attributes"], start = words.span(opening, group.end()), group.end()
            if separator and (mark := _SEPARATOR.match(text, start)):
                start = mark.end()
        else:
            break
    last = _BRACKETS.fullmatch(text, max(text.rfind("("), text.rfind("["), start))
    if last and not whole_title and not attributes and (known := _well_known(last[1])):
        attributes, end = known, len(text[: last.start()].rstrip())
        spans["attributes"] = words.span(*last.span())
    title = text[start:end].strip()
    spans["title"] = words.span(end - len(title), end)
    word = found["word"].lower()
    revision = int(found["revision"]) if found["revision"] else None
    word = "rule" if revision is not None and not word else _SAME.get(word, word)
    return Label(title, word, found["id"], revision, attributes, separator, spans)


def _attributes_at(words: Visible, start: int, separated: bool) -> re.Match[str] | None:
    if group := _BRACKETS.match(words.text, start):
        return group if (_well_known if separated else attributes_in)(group[1]) else None
    if state := _STATE.match(words.text, start):
        alone = state.end() == len(words.text) or _SEPARATOR.match(words.text, state.end())
        return state if alone or words.markup_before(state.end()) else None
    return None


def _well_known(text: str) -> dict[str, Attribute] | None:
    found = attributes_in(text)
    return found if found and {"power", "immutable"} & found.keys() else None


def attributes_in(text: str) -> dict[str, Attribute] | None:
    """The attributes in "Immutable, Power=3", or None if it says anything else."""
    found: dict[str, Attribute] = {}
    for piece in map(str.strip, re.split("[,;]", text)):
        if _STATE.fullmatch(piece):
            found["immutable"] = piece.lower() == "immutable"
        elif pair := _PAIR.fullmatch(piece):
            found[(pair[1] or pair[3]).lower()] = attribute_value(pair[2] or pair[4])
        else:
            return None
    return found


def attribute_value(text: str) -> Attribute:
    value = scalar(text)
    return value if isinstance(value, int | float) else text


def is_sentence(text: str) -> bool:
    return text[:1].islower() or (text.endswith((".", ",", ";")) and len(text.split()) > 3)


def is_short(text: str) -> bool:
    """Whether it could be a title, in whatever case."""
    ended = text.rstrip("\"'”)").endswith((".", ",", ";", ":"))
    return 0 < len(text.split()) <= 10 and not ended and not text[0].islower()


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha()]
    capitals = all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    return bool(words) and capitals and is_short(text)
