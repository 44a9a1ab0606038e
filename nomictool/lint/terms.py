"""Terms, which rulebooks write with capitals: those never defined, and those no longer so."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from nomictool.lint.finding import LintedText, LintFinding
from nomictool.rulebook.labels import LABEL
from nomictool.rulebook.words import singular

_CAPITAL = r"[A-Z][a-z]+(?:-[A-Za-z]+)*"
_SPACE = r"(?:[ ]|[ ]*\n[ ]*)"
_TERM = rf"{_CAPITAL}(?:{_SPACE}{_CAPITAL}){{0,4}}"
_USE = re.compile(rf"(?<![\w'’-]){_TERM}(?![\w-])")
_ARTICLE = r"(?i:an?|the|each|every|any)\s+"
_START = rf"(?:^[ \t*#;:-]*+(?:{LABEL} )?|[.!?:;] +)"
# Wordings that say what a term is, and those that only bring it in.
_FIRM = (
    rf"(?m)^[ \t*#;-]*+(?:{LABEL} )?[*']*+([^\n:.]{{1,40}}?)[*']*(?: [-–—] |:)",
    r"(?m)^[ \t]*[=#]+([^\n]{1,60})$",
    r'["“]([^"“”]{1,40})["”]',
    r"(?:\*\*|''')([^*'\n]{1,40})(?:\*\*|''')",
    rf"\b(?:called|named|termed|known\s+as|title\s+of)\s+(?:{_ARTICLE})?({_TERM}|\w+)",
    rf"({_TERM}|\b\w+)(?:\s+\([^()]{{0,60}}\))?\s+(?:means|(?:is|are)\s+(?:an?|defined))\b",
)
_LOOSE = (
    rf"(?m){_START}(?:{_ARTICLE})?({_TERM})",
    rf"({_TERM})\s+(?:of\s+(?:\w+\s+){{1,3}})?(?:is|are|consists?|lasts?|occurs?)\b",
    r"(?<!\bwho )(?<!\bthat )(?<!\bwhich )(?<!\bnot )"
    rf"\b(?:is|are|be|becomes?|has|have|with|values|either|as)\s+(?:(?:{_ARTICLE}|\d+\s+)?\w+\s+)??"
    rf"(?:{_ARTICLE}|\d+\s+)?({_TERM}(?:(?:,?\s+(?:or|and)\s+|,\s+){_TERM}){{0,20}})",
    rf"\(({_TERM})\)",
)
_KIND = re.compile(r"\b(?i:an?|any|each|every|no|another)\s+(?:[a-z]{3,}\s+)?\Z")
_NEIGHBOURS = re.compile(r"(?:(\w+)\s+)?\Z"), re.compile(r"\s+([a-z]+)")
_CALENDAR = re.compile(
    r"\w+day|january|february|march|april|may|june|july|august|september|october|november|december"
)


def key(term: str) -> str:
    words = re.findall(r"[^\W\d_]+", term.lower())
    return " ".join(map(singular, words[1:] if words[:1] in (["a"], ["an"], ["the"]) else words))


def is_mid_sentence(text: str, position: int) -> bool:
    before = text[max(position - 40, 0) : position]
    stripped = before.rstrip()
    if "\n" in before[len(stripped) :] and (before.count("\n") > 1 or len(stripped) < 30):
        return False  # after a blank or a short line
    return stripped[-1:].isalnum() or stripped.endswith(",")


def defined_terms(passages: Iterable[LintedText], *, firmly: bool = False) -> set[str]:
    found: set[str] = set()
    for passage in passages:
        if passage.is_name:
            found.update(map(key, [passage.text, *re.split(r"(?i) and |,|:| of ", passage.text)]))
        else:
            found |= _defined_in(passage.prose, firmly)
    return found - {""}


@lru_cache(maxsize=4096)
def _defined_in(text: str, firmly: bool) -> frozenset[str]:
    patterns = _FIRM if firmly else _FIRM + _LOOSE
    named = (found[1] for pattern in patterns for found in re.finditer(pattern, text))
    return frozenset(key(term) for terms in named for term in re.split(r",|\b(?:or|and)\b", terms))


def term_findings(passages: Sequence[LintedText], formerly: set[str]) -> Iterator[LintFinding]:
    """`formerly` are the terms that earlier versions defined."""
    defined = defined_terms(passages)
    within = {part for term in defined for part in _parts(term)}
    everything = [key(passage.prose) for passage in passages]
    nouns = {term for term in defined_terms(p for p in passages if p.is_name) if " " not in term}
    counts = Counter(part for text in everything for part in _parts(text))
    told = set()
    for passage in (passage for passage in passages if not passage.is_name):
        for start, end in _uses(passage.prose):
            typed = " ".join(passage.prose[start:end].split())
            term = key(typed)
            if term in within or (passage.where, term) in told or _CALENDAR.fullmatch(term):
                continue
            told.add((passage.where, term))
            if term in formerly:
                message = f'"{typed}" is no longer defined'
                yield passage.finding("abandoned-term", message, start, end)
            elif (
                counts[term] == 1
                and _names_a_kind(passage.prose, start, end, nouns)
                and not _is_compound(term, within)
            ):
                message = f'"{typed}" is used only here, and never defined'
                yield passage.finding("undefined-term", message, start, end)


def _is_compound(term: str, known: set[str]) -> bool:
    """Whether it only puts two known terms together."""
    words = term.split()
    cuts = range(1, len(words))
    return any({" ".join(words[:cut]), " ".join(words[cut:])} <= known for cut in cuts)


def _uses(text: str) -> Iterator[tuple[int, int]]:
    """Runs of capitalised words. The first word of a sentence has its capital anyway."""
    for found in _USE.finditer(text):
        start = found.start()
        if not is_mid_sentence(text, start):
            second = re.search(r"\s+(?=\S)", found[0])
            if not second:
                continue
            start += second.end()
        yield start, found.end()


def _parts(words: str) -> Iterator[str]:
    """Every run of up to five words."""
    each = words.split()
    for start in range(len(each)):
        for end in range(start + 1, min(start + 5, len(each)) + 1):
            yield " ".join(each[start:end])


def _names_a_kind(text: str, start: int, end: int, nouns: set[str]) -> bool:
    """Whether it is used as "a Barge" or "Royal carts" are, and not as a proper name."""
    before = text[max(start - 30, 0) : start]
    left, right = _NEIGHBOURS[0].search(before), _NEIGHBOURS[1].match(text, end)
    beside = {singular(found[1]) for found in (left, right) if found and found[1]}
    return bool(_KIND.search(before) or beside & nouns)
