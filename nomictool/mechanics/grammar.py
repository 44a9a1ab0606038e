"""Groups of patterns that use each other, and what can be known of them before any text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from nomictool.mechanics.patterns import Choice, Pattern, Slot, Verb, slots
from nomictool.mechanics.tokens import tokenize

Named = tuple[Pattern, str]
NUMBER, ANYTHING, NOTHING = "{number}", "{anything}", ""  # among the words that may come first


class Grammar:
    """`names` holds the kinds that are lists of names, such as those of the catalogue's cards."""

    def __init__(
        self,
        groups: Mapping[str, Sequence[Named]] | None = None,
        names: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.groups, self.names = groups or {}, names or {}
        self._spellings: dict[str, list[tuple[list[str], str]]] = {}
        self._openings: dict[str, list[frozenset[str]]] = {}
        self._firsts: dict[str, frozenset[str]] = {}
        self._strict: dict[str, bool] = {}

    def opening_with(self, group: str, word: str, number: bool) -> list[Named]:
        """The patterns of the group that could start at this word."""
        patterns = self.groups.get(group, ())
        if group not in self._openings:
            self._openings[group] = [self._first(pattern) for pattern, _ in patterns]
        seen = (word, ANYTHING, NUMBER) if number else (word, ANYTHING)
        pairs = zip(patterns, self._openings[group], strict=True)
        return [named for named, firsts in pairs if not firsts.isdisjoint(seen)]

    def spellings(self, kind: str) -> list[tuple[list[str], str]]:
        """The words of each name."""
        if kind not in self._spellings:
            cut = (([token.text for token in tokenize(name)], name) for name in self.names[kind])
            self._spellings[kind] = [(words, name) for words, name in cut if words]
        return self._spellings[kind]

    def reached(self, group: str) -> Iterator[Pattern]:
        """The patterns of the group, and of all that it uses."""
        groups, seen = [group], {group}
        for reached in groups:
            for pattern, _ in self.groups.get(reached, ()):
                yield pattern
                used = {kind for slot in slots(pattern) for kind in (slot.kind, slot.joint)}
                groups += sorted(used - seen)
                seen |= used

    def is_strict(self, group: str) -> bool:
        """Whether it says how its phrases are joined, so that their number settles nothing."""
        if group not in self._strict:
            self._strict[group] = any(s.joint for p in self.reached(group) for s in slots(p))
        return self._strict[group]

    def vocabulary(self, group: str) -> set[str]:
        return {word for pattern in self.reached(group) for word in self._words(pattern)}

    def _words(self, pattern: Pattern) -> Iterator[str]:
        for part in pattern:
            if isinstance(part, str):
                yield part
            elif isinstance(part, Verb):
                yield from (part.plain, part.third)
            elif isinstance(part, Choice):
                yield from (word for option in part.options for word in self._words(option))
            elif isinstance(part, Slot) and part.kind in self.names:
                yield from (word for words, _ in self.spellings(part.kind) for word in words)

    def _first(self, pattern: Pattern) -> frozenset[str]:
        found: set[str] = set()
        for part in pattern:
            if isinstance(part, str):
                found.add(part)
            elif isinstance(part, Verb):
                found |= {part.plain, part.third}
            elif isinstance(part, Choice):
                found.update(*map(self._first, part.options))
            elif isinstance(part, Slot) and part.kind in self.groups:
                found |= self._first_of_group(part.kind)
            else:
                found.add(NUMBER if isinstance(part, Slot) and part.kind == "number" else ANYTHING)
            if NOTHING not in found:
                return frozenset(found)
            found.remove(NOTHING)
        return frozenset({*found, NOTHING})

    def _first_of_group(self, group: str) -> frozenset[str]:
        if group not in self._firsts:
            self._firsts[group] = frozenset({ANYTHING})  # should it begin with itself
            if len(self._firsts) <= _MOST_GROUPS:
                firsts = (self._first(pattern) for pattern, _ in self.groups[group])
                self._firsts[group] = frozenset[str]().union(*firsts) - {NOTHING}
        return self._firsts[group]


_MOST_GROUPS = 100  # that are looked into, which bounds the depth of the search
