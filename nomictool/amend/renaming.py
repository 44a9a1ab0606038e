"""The step that renames words in prose, in the patterns that read it and in the catalogue."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nomictool.amend.catalogue import put_entry
from nomictool.amend.draft import Draft
from nomictool.amend.result import MissingError, StepError, or_void
from nomictool.amend.targets import Scope, find_scope, names_rule, rule_name
from nomictool.proposal.model import Rename
from nomictool.rulebook.model import ACTIONS, ORDERS, VOTES, Book, Mechanics, Rule, Ruleset
from nomictool.rulebook.words import capitalised, counted, listed, other_numbers, rename_words


@dataclass
class _Renamer:
    words: Mapping[str, str]
    found: Counter[str] = field(default_factory=Counter)  # the spellings in what players read
    left: set[str] = field(default_factory=set)  # their plurals and singulars, which stay

    def prose(self, text: str) -> str:
        kin = {form: form for word in self.words for form in other_numbers(word)}
        taken = {word.casefold() for pair in self.words.items() for word in pair}
        spellings = rename_words(text, {**kin, **self.words})[1]
        self.left.update(seen for seen in spellings if seen.casefold() not in taken)
        text, spellings = rename_words(text, self.words)
        self.found.update(spellings)
        return text

    def quietly(self, text: str) -> str:
        return rename_words(text, self.words)[0]

    def pattern(self, pattern: str) -> str:
        """Names in braces belong to the code."""
        pieces = re.split(r"(\{[^{}]*\})", pattern)
        return "".join(piece if i % 2 else self.quietly(piece) for i, piece in enumerate(pieces))

    def mechanics(self, mechanics: Mechanics) -> Mechanics:
        phrases = {
            group: {self.pattern(pattern): name for pattern, name in patterns.items()}
            for group, patterns in mechanics.phrases.items()
        }
        # Messages stand in the code, so only code that holds a word needs to know of it.
        said = "\n".join([mechanics.code, *(new for _, new in mechanics.renamed)])
        return replace(
            mechanics,
            reads=tuple(map(self.pattern, mechanics.reads)),
            phrases=phrases,
            written_for=mechanics.written_for and self.quietly(mechanics.written_for),
            renamed=(*mechanics.renamed, *self._in_turn(said)),
        )

    def _in_turn(self, said: str) -> list[tuple[str, str]]:
        """Pairs that, one after the other, do what the words do at once."""
        pairs = sorted(self.words.items(), key=lambda pair: -len(pair[0]))
        said = re.sub(r"\\[nt]", " ", said)
        pairs = [(old, new) for old, new in pairs if rename_words(said, {old: new})[1]]
        if not any(rename_words(new, dict(pairs[i + 1 :]))[1] for i, (_, new) in enumerate(pairs)):
            return pairs
        aside = [re.sub(r"(\w+)", r"\1zq", old) for old, _ in pairs]  # as when two words swap
        return [
            *zip((old for old, _ in pairs), aside, strict=True),
            *zip(aside, (new for _, new in pairs), strict=True),
        ]


def rename(draft: Draft, step: Rename) -> str:
    if not step.words or not all(old.strip() and new.strip() for old, new in step.words.items()):
        raise StepError("A word is missing.", remedy='Write "words: {Old: New}".')
    renamer = _Renamer(step.words)
    if names_rule(step.at):
        ref, rule = draft.rule(step.at)
        _rename_rule(draft, renamer, ref, rule)
        where = rule_name(ref, rule)
    else:
        scope = find_scope(draft.ruleset, step.at)
        for book in scope.books:
            draft.ruleset = draft.ruleset.with_book(_rename_headings(renamer, book, scope))
        for ref, rule in scope.rules().items():
            _rename_rule(draft, renamer, ref, rule)
        if _governs_catalogue(draft.ruleset, scope):
            _rename_catalogue(draft, renamer)
        where = scope.name
    if not renamer.found:
        olds = " or ".join(f'"{old}"' for old in step.words)
        lacking = f"{capitalised(where)} does not contain the word {olds}."
        raise MissingError(lacking, remedy=or_void("Correct the words"))
    dealt_with = {words.casefold() for words in draft.quotations}
    if left := [f'"{seen}"' for seen in sorted(renamer.left) if seen.casefold() not in dealt_with]:
        draft.warnings.append(f"leaves {listed(left)} in {where}: it renames only whole words")
    pairs = listed([f'"{old}" to "{new}"' for old, new in step.words.items()])
    others = listed([f'"{seen}"' for seen in renamer.found if seen not in step.words])
    also = f", also as {others}" if others else ""
    return f"Renamed {pairs} in {where} ({counted(renamer.found.total(), 'place')}{also})"


def _rename_rule(draft: Draft, renamer: _Renamer, ref: str, rule: Rule) -> None:
    renamed = replace(
        rule,
        title=renamer.prose(rule.title),
        text=renamer.prose(rule.text),
        rulings=tuple(map(renamer.quietly, rule.rulings)),
        mechanics=rule.mechanics and renamer.mechanics(rule.mechanics),
    )
    if (renamed.title, renamed.text) != (rule.title, rule.text):
        draft.revise(ref, renamed, drifts=False)
    elif renamed != rule:
        draft.ruleset = draft.ruleset.with_rule(ref, renamed)


def _rename_headings(renamer: _Renamer, book: Book, scope: Scope) -> Book:
    sections = tuple(
        replace(section, title=renamer.prose(section.title), text=renamer.prose(section.text))
        if scope.section is None or scope.section is section
        else section
        for section in book.sections
    )
    if scope.section is None:
        book = replace(book, title=renamer.prose(book.title), text=renamer.prose(book.text))
    return replace(book, sections=sections)


def _governs_catalogue(ruleset: Ruleset, scope: Scope) -> bool:
    """The catalogue goes with the rulebooks whose phrases read it, or with any if none do."""
    readers = {
        ref.partition("/")[0]
        for ref, rule in ruleset.rules()
        if rule.mechanics and rule.mechanics.phrases.keys() - {ACTIONS, VOTES, ORDERS}
    }
    return scope.section is None and (not readers or any(b.id in readers for b in scope.books))


def _rename_catalogue(draft: Draft, renamer: _Renamer) -> None:
    """Names of entries stay, also where a property cites them."""
    names = [e.name for e in draft.ruleset.catalogue if renamer.quietly(e.name) != e.name]
    longer = sorted((name for name in names if name not in renamer.words), key=len, reverse=True)
    cited = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longer)) or '(?!)'})(?!\w)")

    def renamed(text: str) -> str:
        pieces = cited.split(text)
        kept = (piece if i % 2 else renamer.prose(piece) for i, piece in enumerate(pieces))
        return text if text in names else "".join(kept)

    for entry in draft.ruleset.catalogue:
        properties = {name: renamed(text) for name, text in entry.properties.items()}
        if properties != entry.properties:
            put_entry(draft, replace(entry, properties=properties))
