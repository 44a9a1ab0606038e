"""Renaming whole words, keeping their letter case."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping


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
