"""The whole numbers in prose, in digits or in words. A number is taken whole or not at all."""

from __future__ import annotations

import re

from nomictool.mechanics.tokens import Prose
from nomictool.rulebook.words import BELOW_TWENTY, TENS

_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000}
_SCALES |= {"hundred": 100, "dozen": 12}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_DIGITS = re.compile(r"[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}")
_FRACTION = re.compile(
    r"half|halves|[¼-¾⅐-⅞]|(?:third|quarter|(?:four|fif|six|seven|eigh|nin|\w*teen|ten|twelf"
    r"|eleven|\w+tie|hundred|thousand|million)th)s?|hundreds|thousands|millions|dozens"
)
_LONGEST = 40  # tokens

ARTICLES = {"a": 1, "an": 1, "no": 0}  # numbers only where a pattern has a word after them


def find_numbers(prose: Prose) -> dict[int, tuple[int, int]]:
    """For each position where a whole number starts, its end and its value."""
    found = {}
    at = 0
    while at < prose.size:
        end = _extent(prose, at)
        value = _value(prose.words[at:end]) if at < end <= at + _LONGEST else None
        if value is not None:
            signed = prose.word(at - 1) == "-" and prose.touches(at) and not prose.touches(at - 1)
            if signed or prose.word(at - 1) == "negative":
                found[at - 1] = end, -value
            if prose.word(at - 1) != "negative":
                found[at] = end, value
        at = max(end, at + 1)
    return found


def _is_digits(word: str) -> bool:
    return word[-1:].isascii() and word[-1:].isdigit()


def _is_named(word: str) -> bool:
    return word in BELOW_TWENTY or word in TENS or word in _SCALES


def _extent(prose: Prose, at: int) -> int:
    """The end of all that a reader would take as one number, be it whole or not."""
    word = prose.word(at)
    if word in _TIMES:
        return at + 1
    if not (_is_digits(word) or _is_named(word) or word in ("a", "half")):
        return at
    end = at + 1
    while prose.newlines(end) < 2 and (more := _continuation(prose, end)):
        end += more
    return end


def _continuation(prose: Prose, at: int) -> int:
    """How many tokens at the position carry on the number before it."""
    last, word, then = prose.word(at - 1), prose.word(at), prose.word(at + 1)
    if word in _SCALES or _FRACTION.fullmatch(word):
        return 1
    if last in ("a", "half"):
        return int(last == "half" and word == "a")
    if word == "-" and prose.touches(at) and (_is_named(then) or _FRACTION.fullmatch(then)):
        return 2
    if word == "point" and (_is_named(then) or _is_digits(then)) and not prose.newlines(at + 1):
        return 2
    if word == "and" and (then == "a" or then in BELOW_TWENTY):
        hyphen = prose.word(at + 2) == "-"
        if _FRACTION.fullmatch(prose.word(at + 2 + hyphen)):
            return 3 + hyphen
    if _is_digits(last):  # "1 000" and "2 1/2"
        spaced = _is_digits(word) and not prose.newlines(at)
        return int(spaced and (len(word) == 3 or (then == "/" and prose.touches(at + 1))))
    if last in _SCALES and word in ("and", ",") and _is_named(then):
        return 2
    return int(_is_named(word) and not prose.within_word(at + 1))


def _value(words: list[str]) -> int | None:
    if len(words) == 1 and words[0] in _TIMES:
        return _TIMES[words[0]]
    if words[0] == "a" and len(words) > 1:
        words = ["one", *words[1:]]
    return _cardinal([word for word in words if word not in ("-", "and", ",")])


def _cardinal(words: list[str], below: int = 10**18) -> int | None:
    for name, scale in _SCALES.items():
        if name in words:
            at = words.index(name)
            many = _cardinal(words[:at], 100 if scale <= 100 else 1000)
            rest = _cardinal(words[at + 1 :], scale) if words[at + 1 :] else 0
            if many is None or rest is None or many * scale >= below:
                return None
            return many * scale + rest
    value = None
    if len(words) == 2 and words[0] in TENS and 0 < BELOW_TWENTY.get(words[1], 0) < 10:
        value = TENS[words[0]] + BELOW_TWENTY[words[1]]
    elif len(words) == 1 and _DIGITS.fullmatch(words[0]):
        value = int(words[0].replace(",", ""))
    elif len(words) == 1:
        value = BELOW_TWENTY.get(words[0], TENS.get(words[0]))
    return value if value is not None and value < below else None
