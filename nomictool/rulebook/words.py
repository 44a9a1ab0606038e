"""English words: numbers, singular and plural, widths, and renaming them in their letter case."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
BELOW_TWENTY = {word: n for n, word in enumerate(_CARDINALS.split())}
ONE_TO_TWELVE = {word: n for word, n in BELOW_TWENTY.items() if 1 <= n <= 12}
TENS = {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
NTH = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}


def singular(noun: str) -> str:
    if re.search("[^aeiou]ies$", noun):
        return f"{noun[:-3]}y"
    return re.sub("(?<=ss|sh|ch)es$|(?<=x)es$|(?<!s)s$", "", noun)


def plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def other_numbers(word: str) -> list[str]:
    """What the plural of a word may be, or its singular."""
    endings = (("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("f", "ves"), ("fe", "ves"))
    return [
        word.removesuffix(old) + new
        for pair in endings
        for old, new in (pair, pair[::-1])
        if word.endswith(old) and len(word) > len(old) + 1
    ]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def rename_words(text: str, words: Mapping[str, str]) -> tuple[str, list[str]]:
    """The text with every old word renamed at once, and the spellings that were found."""
    pairs = [(old, new) for old, new in words.items() if old.strip()]
    pairs.sort(key=lambda pair: -len(pair[0]))
    if not pairs:
        return text, []
    choices = "|".join(f"({_pattern(old)})" for old, _ in pairs)
    found: list[str] = []

    def renamed(match: re.Match[str]) -> str:
        seen = " ".join(match[0].split())
        found.append(seen)
        return words.get(seen) or _in_case_of(seen, *pairs[(match.lastindex or 1) - 1])

    return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", renamed, text, flags=re.IGNORECASE), found


def as_renamed(text: str, renames: Iterable[tuple[str, str]]) -> str:
    """A message of a rule's mechanics, in the words that the rule now uses."""
    for old, new in renames:
        text = rename_words(text, {old: new})[0]
    return text


def _pattern(phrase: str) -> str:
    return r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split())


def _in_case_of(seen: str, old: str, new: str) -> str:
    if seen.islower() and not old.islower():
        return new.lower()
    if seen.isupper() and not old.isupper():
        return new.upper()
    if seen.istitle() and not old.istitle():
        return re.sub(r"(?<!\S)\w", lambda first: first[0].upper(), new.lower())
    if seen[0].isupper() and not old[0].isupper():
        return capitalised(new)
    return new


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def width_of(text: str) -> int:
    """The columns that it takes in a terminal or an e-mail."""
    if text.isascii():
        return len(text)
    shown = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def listed(names: list[str], most: int = 8) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
