"""Misspellings. A word that no list has is a slip only if it is rare here and near a real one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import pairwise

from nomictool.lint import english
from nomictool.lint.finding import LintFinding
from nomictool.lint.passages import LintedText
from nomictool.lint.terms import defined_terms, is_mid_sentence
from nomictool.rulebook.words import singular

_WORD = re.compile(r"(?<![\w'’#%@/\\])(?<!\w\.)[A-Za-z]{3,30}(?=(?:['’]s)?(?![\w'’]))")
_COINED = 3  # uses of a word that make it the game's own
_COMMON = 200  # the frequency in the word list of a word that a writer may well have meant


def misspelt_words(passages: Sequence[LintedText]) -> Iterator[LintFinding]:
    found = [(passage, word) for passage in passages for word in _WORD.finditer(passage.prose)]
    uses = Counter(word[0].lower() for _, word in found)
    stems = Counter(singular(word[0].lower()) for _, word in found)
    defined = {word for term in defined_terms(passages, firmly=True) for word in term.split()}
    foreign = {
        (id(passage), word.start())
        for (passage, a), (other, b) in pairwise(found)
        if passage is other and passage.prose[a.end() : b.start()].isspace()
        if not any(english.is_word(w[0].lower()) or uses[w[0].lower()] >= _COINED for w in (a, b))
        for word in (a, b)
    }  # two strange words in a row are a name, or Latin
    anagrams: dict[str, list[str]] = {}
    for used in filter(english.frequencies().__contains__, uses):
        anagrams.setdefault(_letters(used), []).append(used)
    meaning = cache(partial(_meant, uses=uses, anagrams=anagrams))
    told = set()
    for passage, word in found:
        typed, lower = word[0], word[0].lower()
        odd_case = not typed.islower() and not typed.istitle()
        if odd_case or (passage.where, lower) in told or english.is_word(lower):
            continue
        if (id(passage), word.start()) in foreign:
            continue
        coined = stems[singular(lower)] >= _COINED or singular(lower) in defined
        named = typed.istitle() and (
            passage.is_name or is_mid_sentence(passage.prose, word.start())
        )
        if meant := meaning(lower, coined=coined, named=named):
            told.add((passage.where, lower))
            meant = meant.title() if typed.istitle() else meant
            message = f'"{typed}" may be a misspelling of "{meant}"'
            yield passage.finding("misspelling", message, *word.span())


def _letters(word: str) -> str:
    return word[0] + "".join(sorted(word))


def _meant(
    word: str, *, uses: Counter[str], anagrams: Mapping[str, list[str]], coined: bool, named: bool
) -> str | None:
    """The word that was probably meant. The more a word looks deliberate, the surer it must be."""
    listed = english.frequencies()
    swaps = [other for other in english.swapped(word) if listed.get(other, 0) >= _COMMON]
    if len(word) <= 5:
        swaps = [other for other in swaps if uses[other] and not (coined or named)]
    if len(word) > 7:  # letters further apart may be changed round, in a word that the game uses
        swaps += anagrams.get(_letters(word), [])
    if swaps:
        return max(swaps, key=listed.__getitem__)
    near = sorted(set(english.near(word)) - {word, word + "s", word.removesuffix("s")})
    own = [w for w in near if uses[w] and (english.is_word(w) or uses[w] >= _COINED)]
    if coined:
        own = [other for other in own if uses[other] >= 5 * uses[word] and len(word) > 7]
    elif len(word) < 5:
        own = [other for other in own if len(other) >= len(word) and not named]
    if own:
        return max(own, key=uses.__getitem__)
    if coined or len(word) < (8 if named else 5):
        return None
    common = [other for other in near if listed.get(other, 0) >= _COMMON or len(word) > 8]
    return max(
        (other for other in common if other in listed),
        key=lambda other: (SequenceMatcher(None, word, other).ratio(), listed[other]),
        default=None,
    )
