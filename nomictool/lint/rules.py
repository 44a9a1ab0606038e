"""Checks that look from one rule to the others, or to its mechanics."""

from __future__ import annotations

from collections.abc import Iterator

from nomictool.lint.finding import LintedText, LintFinding
from nomictool.problems import Problem
from nomictool.rulebook.model import Book, Ruleset
from nomictool.rulebook.references import mentions


def missing_rules(passage: LintedText, ruleset: Ruleset) -> Iterator[LintFinding]:
    told = set()
    for start, end, rule_id, books in mentions(passage.prose, passage.book, ruleset):
        if [book.id for book in books] == [passage.book]:
            books = list(ruleset.books)  # another rulebook's rule may go by its number alone
        if books and rule_id not in told and not any(_has(book, rule_id) for book in books):
            told.add(rule_id)
            yield passage.finding("missing-rule", _what_became_of(rule_id, books), start, end)


def _has(book: Book, rule_id: str) -> bool:
    """Also a range of rules, "101-117", and an item of a rule, "7b"."""
    ends = rule_id.split("-")
    is_range = len(ends) == 2 and not any("-" in known for known in book.rules)
    return is_range or rule_id in book.rules or rule_id.rstrip("abcdefghij") in book.rules


def _what_became_of(rule_id: str, books: list[Book]) -> str:
    for book in books:
        if any(rule.id == rule_id for rule in book.repealed):
            return f"rule {rule_id} has been repealed"
        if now := [rule.id for rule in book.rules.values() if rule_id in rule.formerly]:
            return f"rule {rule_id} is now rule {now[0]}"
    return f"there is no rule {rule_id}"


def mechanics_findings(ruleset: Ruleset) -> Iterator[LintFinding]:
    if not any(rule.mechanics for _, rule in ruleset.rules()):
        return
    from nomictool.mechanics.check import check_mechanics, loose_ends
    from nomictool.mechanics.phrases import unread_lines
    from nomictool.mechanics.reads import pattern_problems
    from nomictool.referee.unplayable import reason_in, refused_entries

    names = {ref: ref for ref, _ in ruleset.rules()}
    names |= {f'{entry.kind} "{entry.name}"': entry.ref for entry in ruleset.catalogue}
    files: dict[str | None, list[str]] = {}
    for ref, rule in ruleset.rules():
        files.setdefault(rule.origin.file, []).append(ref)
        if rule.mechanics and rule.mechanics.stale:
            message = "its text has changed since its mechanics were written or confirmed"
            yield LintFinding("stale-mechanics", ref, message, origin=rule.origin)
    broken = check_mechanics(ruleset)
    for entry, problem in () if broken else refused_entries(ruleset):
        yield LintFinding("unplayable", entry.ref, reason_in(problem), origin=problem)
    problems = broken or [
        *loose_ends(ruleset),
        *pattern_problems(ruleset),
        *unread_lines(ruleset),
    ]
    by_owner: dict[str, list[Problem]] = {}
    for problem in problems:
        words = f" {problem.message} ".replace(":", " ")
        owners = [ref for name, ref in names.items() if f" {name} " in words]
        owners += files[problem.file] if len(files.get(problem.file, ())) == 1 else []
        by_owner.setdefault(next(iter(owners), problem.file or ""), []).append(problem)
    for where, (first, *more) in by_owner.items():
        message = first.message + (f" (and {len(more)} more)" if more else "")
        yield LintFinding("broken-mechanics", where, message, " ".join(first.detail), first)
