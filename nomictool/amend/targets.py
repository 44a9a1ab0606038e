"""Finding the rulebook, section, rule or catalogue entry that an address names."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from nomictool.amend.result import AmbiguousError, MissingError, StepError, or_void
from nomictool.problems import did_you_mean
from nomictool.proposal.model import Address
from nomictool.rulebook.model import Book, Entry, Rule, Ruleset, Section
from nomictool.rulebook.quotes import name_key
from nomictool.rulebook.words import listed

_CORRECT = or_void("Correct the address")
_ALL_RULES = ("ruleset", "rules", "rulebook")


@dataclass(frozen=True)
class Scope:
    """The rulebooks that an address leaves open, and its section if it names one."""

    books: tuple[Book, ...]
    section: Section | None = None

    @property
    def name(self) -> str:
        if self.section is not None:
            return f"section {self.section.id or self.section.title} of {self.books[0].id}"
        return f"rulebook {self.books[0].id}" if len(self.books) == 1 else "the ruleset"

    def rules(self) -> dict[str, Rule]:
        return {
            f"{book.id}/{rule.id}": rule
            for book in self.books
            for rule in (self.section.rules if self.section else book.rules.values())
        }

    def book(self) -> Book:
        if len(self.books) == 1:
            return self.books[0]
        if not self.books:
            raise MissingError("There is no rulebook.", remedy="Import one first.")
        known = listed([book.id for book in self.books])
        raise AmbiguousError(f"The rulebooks are {known}.", remedy='Say which, with "book".')


def _key(name: str) -> str:
    return name_key(name).removeprefix("the ")


def rule_name(ref: str, rule: Rule) -> str:
    return f"rule {ref} ({rule.title})" if rule.title else f"rule {ref}"


def find_scope(ruleset: Ruleset, at: Address) -> Scope:
    books = tuple(book for book in ruleset.books if book.printed)
    if at.rule is not None and not any(at.rule in book.rules for book in books):
        books += tuple(book for book in ruleset.books if at.rule in book.rules)
    if at.book is not None and (named := _books_named(ruleset.books, at.book)):
        books = named
    elif at.book is not None and _key(at.book) not in _ALL_RULES:
        if at.section is None and _sections_named(books, at.book):
            return _find_section(books, at.book)
        known = [name for book in books for name in (book.id, book.title) if name]
        hint = did_you_mean(at.book, known) or f"There is {listed([b.id for b in books])}."
        raise MissingError(f'There is no rulebook "{at.book}".', hint, remedy=_CORRECT)
    return Scope(books) if at.section is None else _find_section(books, at.section)


def _books_named(books: tuple[Book, ...], name: str) -> tuple[Book, ...]:
    def short(words: str) -> str:
        return re.sub(rf" (?:{'|'.join(_ALL_RULES)})$", "", _key(words))

    return tuple(book for book in books if book.id == name) or tuple(
        book for book in books if short(name) in (short(book.id), short(book.title))
    )


def _sections_named(books: tuple[Book, ...], name: str) -> list[Scope]:
    scopes = [(Scope((book,), section), section) for book in books for section in book.sections]
    return [scope for scope, s in scopes if s.id and s.id.casefold() == name.casefold()] or [
        scope
        for scope, s in scopes
        if s.title and _key(s.title).removesuffix(" rules") == _key(name).removesuffix(" rules")
    ]


def _find_section(books: tuple[Book, ...], name: str) -> Scope:
    found = _sections_named(books, name)
    if len(found) > 1:
        known = listed([scope.name for scope in found])
        raise AmbiguousError(f'"{name}" may be {known}.', remedy='Say which, with "book".')
    if not found:
        titles = [section.title for book in books for section in book.sections]
        lacking = f'There is no section "{name}" in {Scope(books).name}.'
        raise MissingError(lacking, did_you_mean(name, titles), remedy=_CORRECT)
    return found[0]


def names_rule(at: Address) -> bool:
    return at.rule is not None or at.title is not None


def names_entry(at: Address) -> bool:
    return at.name is not None or at.kind is not None


def as_meant(ruleset: Ruleset, at: Address) -> Address:
    """Some games call their rules sections: a section that does not exist may be a rule."""
    if at.section is None or at.rule is not None:
        return at
    if found := _sections_named(ruleset.books, at.section):
        section = found[0].section
        assert section is not None
        own_title = at.title and not any(_has_title(rule, at.title) for rule in section.rules)
        return (
            replace(at, title=None)
            if own_title and _key(section.title) == _key(at.title or "")
            else at
        )
    if any(at.section in book.rules for book in ruleset.books):
        return replace(at, section=None, rule=at.section)
    if any(_has_title(rule, at.section) for _, rule in ruleset.rules()):
        if at.title is None:
            return replace(at, section=None, title=at.section)
        return replace(at, section=None, under=(at.section, *at.under))
    return at


def as_section(ruleset: Ruleset, at: Address) -> Address:
    """Some games call their sections rules: a title that no rule has may be a section's."""
    if at.title is None or at.rule is not None or at.section is not None or at.under:
        return at
    is_rule = any(_has_title(rule, at.title) for _, rule in ruleset.rules())
    if is_rule or not _sections_named(ruleset.books, at.title):
        return at
    return Address(book=at.book, section=at.title)


def find_rule(ruleset: Ruleset, at: Address, *, repealed: bool = False) -> tuple[str, Rule]:
    """The ref of the rule, and the rule."""
    if not names_rule(at):
        raise StepError("The step names no rule.", remedy='Give it a "rule" or a "title".')
    scope = find_scope(ruleset, at)
    gone = {f"{book.id}/{rule.id}": rule for book in scope.books for rule in book.repealed}
    rules, others = (gone, scope.rules()) if repealed else (scope.rules(), gone)
    found = _rules_named(rules, at, scope)
    if not found:
        raise _no_rule(at, scope, rules, _rules_named(others, at, scope), repealed=repealed)
    if at.under:
        first = next(iter(found))
        found = {ref: r for ref, r in found.items() if _stands_under(ruleset, ref, at.under)}
        if not found:
            lacking = f'Rule {first} does not stand under "{" > ".join(at.under)}".'
            raise MissingError(lacking, remedy=_CORRECT)
        own = {
            ref: r for ref, r in found.items() if _is_called(_above(ruleset, ref)[-1], at.under[-1])
        }
        found = own or found
    if at.rule is not None and at.title is not None:
        agreeing = {ref: rule for ref, rule in found.items() if _has_title(rule, at.title)}
        if not agreeing:
            ref, rule = next(iter(found.items()))
            titled = [other for other, r in rules.items() if _has_title(r, at.title)]
            raise StepError(
                f'Rule {ref} is titled "{rule.title}", not "{at.title}".',
                f"That is the title of rule {listed(titled)}." if titled else "",
                remedy=or_void("Correct the number or the title"),
            )
        found = agreeing
    if len(found) > 1:
        known = listed([rule_name(ref, rule) for ref, rule in found.items()])
        remedy = f'Name one in full, as in "rule: {next(iter(found))}".'
        raise AmbiguousError(f'"{at.rule or at.title}" may be {known}.', remedy=remedy)
    return next(iter(found.items()))


def _has_title(rule: Rule, title: str) -> bool:
    """A rule with no tag of its own answers to the one that its title would give."""
    tag = str(rule.attributes.get("tag", ""))
    if title.startswith("%") and not tag:
        tag = "-".join(re.findall(r"\w+", rule.title))
    return _key(rule.title) == _key(title) or (bool(tag) and _key(tag) == _key(title.lstrip("#%")))


def _above(ruleset: Ruleset, ref: str) -> list[Section | Rule]:
    """The section and the rules that a rule stands under, from the outside in."""
    book, rule = ruleset.book(ref.partition("/")[0]), ruleset.rule(ref)
    if book is None or rule is None:
        return []
    section = next(section for section in book.sections if rule in section.rules)
    return [section, *reversed(rule.above(book.rules).values())]


def _is_called(outer: Section | Rule, name: str) -> bool:
    titled = _has_title(outer, name) if isinstance(outer, Rule) else _key(outer.title) == _key(name)
    return titled or outer.id == name


def _stands_under(ruleset: Ruleset, ref: str, names: tuple[str, ...]) -> bool:
    above = iter(_above(ruleset, ref))
    return all(any(_is_called(outer, name) for outer in above) for name in names)


def _rules_named(rules: dict[str, Rule], at: Address, scope: Scope) -> dict[str, Rule]:
    if at.rule is None:
        title = at.title or ""
        exact = {ref: r for ref, r in rules.items() if name_key(r.title) == name_key(title)}
        titled = exact or {ref: rule for ref, rule in rules.items() if _has_title(rule, title)}
        # "Rule A" and "Rule One" read as titles.
        return titled or {ref: r for ref, r in rules.items() if r.id == title and title.isalpha()}
    if at.rule.startswith("%"):
        return {ref: rule for ref, rule in rules.items() if _has_title(rule, at.rule)}
    ids = [at.rule.casefold()]
    if scope.section is not None and scope.section.id:  # section 2 of article IV is IV.2
        ids += [f"{scope.section.id}{mark}{at.rule}".casefold() for mark in ".-"]
    exact = {ref: rule for ref, rule in rules.items() if rule.id == at.rule}
    return exact or {ref: rule for ref, rule in rules.items() if rule.id.casefold() in ids}


def _no_rule(
    at: Address, scope: Scope, rules: dict[str, Rule], others: dict[str, Rule], *, repealed: bool
) -> MissingError:
    name = at.rule if at.rule is not None else f'titled "{at.title}"'
    hints = [
        f"Rule {ref} {'is in force' if repealed else 'has been repealed'}." for ref in others
    ] + [f"It is now rule {ref}." for ref, rule in rules.items() if at.rule in rule.formerly]
    if at.title is not None and not hints:
        hints = [
            f'"{r.title}" is rule {ref}.' for ref, r in rules.items() if _has_title(r, at.title)
        ]
        hints = hints or [did_you_mean(at.title, [rule.title for rule in rules.values()])]
    lacking = f"There is no {'repealed ' if repealed else ''}rule {name} in {scope.name}."
    return MissingError(lacking, *hints[:1], remedy=_CORRECT)


def with_subrules(book: Book, rule_id: str) -> list[Rule]:
    """The rule and all that stand under it, in order."""
    family = {rule_id}
    while more := {r.id for r in book.rules.values() if r.parent in family} - family:
        family |= more
    return [rule for rule in book.rules.values() if rule.id in family]


def entries_named(ruleset: Ruleset, kind: str | None, name: str) -> list[Entry]:
    return [
        entry
        for entry in ruleset.catalogue
        if kind in (None, entry.kind) and name_key(entry.name) == name_key(name)
    ]


def find_entry(ruleset: Ruleset, at: Address) -> Entry:
    if at.name is None:
        raise StepError("The step names no entry.", remedy='Give it a "kind" and a "name".')
    found = entries_named(ruleset, at.kind, at.name)
    if len(found) > 1:
        known = listed([entry.ref for entry in found])
        raise AmbiguousError(f'"{at.name}" may be {known}.', remedy='Say which, with "kind".')
    if not found:
        namesakes = [f"There is {e.ref}." for e in entries_named(ruleset, None, at.name)]
        hints = namesakes or [did_you_mean(at.name, [entry.name for entry in ruleset.catalogue])]
        lacking = f'The catalogue has no {at.kind or "entry"} "{at.name}".'
        raise MissingError(lacking, hints[0], remedy=_CORRECT)
    return found[0]


def find_property(entry: Entry, name: str | None) -> str:
    """The property's name as the entry spells it."""
    for known in entry.properties:
        if name is not None and name_key(known) == name_key(name):
            return known
    has = f"It has {listed(list(entry.properties)) or 'no properties'}."
    if name is None:
        lacking = f"The step names no property of {entry.ref}."
        raise StepError(lacking, has, remedy='Say which, with "property".')
    raise MissingError(f'The {entry.kind} "{entry.name}" has no "{name}".', has, remedy=_CORRECT)
