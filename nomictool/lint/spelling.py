"""Misspellings. A word that no list has is a slip only if it is rare here and near a real one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import pairwise
from string import ascii_lowercase

from nomictool.lint.finding import LintedText, LintFinding
from nomictool.lint.terms import defined_terms, is_mid_sentence
from nomictool.rulebook.words import singular

_WORD = re.compile(r"(?<![\w'’#%@/\\])(?<!\w\.)[A-Za-z]{3,30}(?=(?:['’]s)?(?![\w'’]))")
_COINED = 3  # uses of a word that make it the game's own
_COMMON = 200  # the frequency in the word list of a word that a writer may well have meant

# What rulebooks use and the word list lacks: Spivak pronouns, the words of nomic, and law Latin.
_UNLISTED = frozenset(
    (
        *("e", "ey", "em", "eir", "eirs", "emself", "emselves", "eirself"),
        *("nomic", "nomics", "ruleset", "rulesets", "rulebook", "rulebooks", "gamestate", "iff"),
        *("versa", "facto", "jure", "prima", "facie", "officio", "tempore", "rata", "alia"),
    )
)
_AMERICAN = (
    (r"(?<=\w\w)our", "or"),
    (r"([iy])s(?=e|ing|ation|able)", r"\1z"),
    (r"re(s?)$", r"er\1"),
    (r"ll(?=ed|ing|er|or)", "l"),
    (r"ogue", "og"),
    (r"(?<=[fct]en)ce", "se"),
)
_PREFIXES = ("un", "re", "de", "non", "sub", "pre", "co", "meta", "multi", "auto", "anti", "inter")
# Endings that make new words. "-ed" and "-ing" do not, or "occured" would pass.
_ENDINGS = ("able", "less", "ness", "ship", "hood", "like", "wise", "ee")
_PART = 4  # letters in each half of a compound


def misspelt_words(passages: Sequence[LintedText]) -> Iterator[LintFinding]:
    found = [(passage, word) for passage in passages for word in _WORD.finditer(passage.prose)]
    uses = Counter(word[0].lower() for _, word in found)
    stems = Counter(singular(word[0].lower()) for _, word in found)
    defined = {word for term in defined_terms(passages, firmly=True) for word in term.split()}
    foreign = {
        (id(passage), word.start())
        for (passage, a), (other, b) in pairwise(found)
        if passage is other and passage.prose[a.end() : b.start()].isspace()
        if not any(_is_word(w[0].lower()) or uses[w[0].lower()] >= _COINED for w in (a, b))
        for word in (a, b)
    }  # two strange words in a row are a name, or Latin
    anagrams: dict[str, list[str]] = {}
    for used in filter(_frequencies().__contains__, uses):
        anagrams.setdefault(_letters(used), []).append(used)
    meaning = cache(partial(_meant, uses=uses, anagrams=anagrams))
    told = set()
    for passage, word in found:
        typed, lower = word[0], word[0].lower()
        odd_case = not typed.islower() and not typed.istitle()
        if odd_case or (passage.where, lower) in told or _is_word(lower):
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
    listed = _frequencies()
    swaps = [other for other in _swapped(word) if listed.get(other, 0) >= _COMMON]
    if len(word) <= 5:
        swaps = [other for other in swaps if uses[other] and not (coined or named)]
    if len(word) > 7:  # letters further apart may be changed round, in a word that the game uses
        swaps += anagrams.get(_letters(word), [])
    if swaps:
        return max(swaps, key=listed.__getitem__)
    near = sorted(set(_near(word)) - {word, word + "s", word.removesuffix("s")})
    own = [w for w in near if uses[w] and (_is_word(w) or uses[w] >= _COINED)]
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


@cache
def _frequencies() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return dict(SpellChecker(language="en").word_frequency.dictionary)


def _is_listed(word: str) -> bool:
    known = _frequencies()
    american = (re.sub(british, other, word) for british, other in _AMERICAN)
    return word in known or word in _UNLISTED or any(form in known for form in american)


@cache
def _is_word(word: str) -> bool:
    """Whether a word in lower case is listed, or is plainly built from those that are."""
    if _is_listed(word):
        return True
    if re.sub(r"(.)\1", r"\1", word, count=1) in _frequencies():
        return False  # "untill" is no "un-till"
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    if any(len(stem) > 2 and _is_listed(stem) for stem in stems):
        return True
    for form in (word, word.removesuffix("s"), *stems):
        for stem in (form.removesuffix(ending) for ending in _ENDINGS if form.endswith(ending)):
            if len(stem) > 2 and (_is_listed(stem) or _is_listed(f"{stem}e")):
                return True
    cuts = range(_PART, len(word) - _PART + 1)
    compound = any(_is_listed(word[:cut]) and _is_listed(word[cut:]) for cut in cuts)
    return compound and not any(map(_is_listed, _near(word)))


def _swapped(word: str) -> Iterator[str]:
    """The word with two neighbouring letters changed round."""
    for cut in range(1, len(word) - 1):
        yield word[:cut] + word[cut + 1] + word[cut] + word[cut + 2 :]


def _near(word: str) -> Iterator[str]:
    """Each string that is one slip of the fingers away. A first letter is seldom mistyped."""
    yield from _swapped(word)
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        for letter in ascii_lowercase:
            yield head + letter + tail[1:]
            yield head + letter + tail
