"""The wordings of actions: the phrases of the group `action`, each named after its action."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from nomictool.mechanics.grammar import Grammar
from nomictool.mechanics.matching import Matcher, Phrase
from nomictool.mechanics.patterns import Choice, Pattern, PatternError, compile_pattern
from nomictool.mechanics.phrases import LINE_LIMIT, code_name
from nomictool.rulebook.model import ACTIONS, VOTES, Rule, Ruleset


def declared(rule: Rule, group: str = ACTIONS) -> dict[str, str]:
    """Each pattern with its name."""
    groups = rule.mechanics.phrases.items() if rule.mechanics else ()
    return {
        p: name for g, patterns in groups if code_name(g) == group for p, name in patterns.items()
    }


class Wordings:
    def __init__(self, ruleset: Ruleset) -> None:
        self._grammar: dict[str, list[tuple[Pattern, str]]] = {ACTIONS: [], VOTES: []}
        for _, rule in ruleset.rules():
            for group, patterns in self._grammar.items():
                for source, name in declared(rule, group).items():
                    with suppress(PatternError):  # lint and apply report it
                        patterns.append((compile_pattern(source), name))
        self._actions = Grammar(self._grammar)
        self.actions = frozenset(name for _, name in self._grammar[ACTIONS])
        self.verbs = frozenset(
            word
            for pattern, _ in self._grammar[ACTIONS]
            for word in _first_words(pattern[1:] if pattern[0] == "i" else pattern)
        )
        self.votes = {
            " ".join(words): name
            for pattern, name in self._grammar[VOTES]
            for words in _spelt_out(pattern)
        }
        self.readings = lru_cache(maxsize=10_000)(self._readings)

    def _readings(self, sentence: str) -> list[Phrase]:
        """The closest ways in which the whole sentence is an action."""
        with suppress(PatternError):
            if len(sentence) <= LINE_LIMIT:
                return Matcher(sentence, self._actions).parse(ACTIONS)
        return []


def _first_words(pattern: Pattern) -> Iterator[str]:
    for part in pattern[:1]:
        if isinstance(part, str):
            yield part
        elif isinstance(part, Choice):
            for option in part.options:
                yield from _first_words(option or pattern[1:])


def _spelt_out(pattern: Pattern) -> list[tuple[str, ...]]:
    """The texts that a pattern with no slots stands for, up to a hundred."""
    texts: list[tuple[str, ...]] = [()]
    for part in pattern:
        if isinstance(part, Choice):
            endings = [words for option in part.options for words in _spelt_out(option)]
        else:
            endings = [(part,)] if isinstance(part, str) else []
        texts = [text + ending for text in texts for ending in endings][:100]
    return texts
