"""What counts as an English word: a word list, British spellings, and words built from others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from string import ascii_lowercase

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


@cache
def frequencies() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return dict(SpellChecker(language="en").word_frequency.dictionary)


def is_listed(word: str) -> bool:
    known = frequencies()
    american = (re.sub(british, other, word) for british, other in _AMERICAN)
    return word in known or word in _UNLISTED or any(form in known for form in american)


@cache
def is_word(word: str) -> bool:
    """Whether a word in lower case is listed, or is plainly built from those that are."""
    if is_listed(word):
        return True
    if re.sub(r"(.)\1", r"\1", word, count=1) in frequencies():
        return False  # "untill" is no "un-till"
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    if any(len(stem) > 2 and is_listed(stem) for stem in stems):
        return True
    for form in (word, word.removesuffix("s"), *stems):
        for stem in (form.removesuffix(ending) for ending in _ENDINGS if form.endswith(ending)):
            if len(stem) > 2 and (is_listed(stem) or is_listed(f"{stem}e")):
                return True
    cuts = range(_PART, len(word) - _PART + 1)
    compound = any(is_listed(word[:cut]) and is_listed(word[cut:]) for cut in cuts)
    return compound and not any(map(is_listed, near(word)))


def swapped(word: str) -> Iterator[str]:
    """The word with two neighbouring letters changed round."""
    for cut in range(1, len(word) - 1):
        yield word[:cut] + word[cut + 1] + word[cut] + word[cut + 2 :]


def near(word: str) -> Iterator[str]:
    """Each string that is one slip of the fingers away. A first letter is seldom mistyped."""
    yield from swapped(word)
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        for letter in ascii_lowercase:
            yield head + letter + tail[1:]
            yield head + letter + tail
