"""A rename never edits code, so mechanics that compare with the old word become stale."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from nomictool.amend import Amended
from nomictool.mechanics.drift import same_but_for_values
from nomictool.mechanics.reads import bound_values
from nomictool.proposal.model import Proposal, Rename
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.words import rename_words

_COMPARING = ("count", "index", "startswith", "endswith", "remove", "find")


def stale_by_rename(
    before: Ruleset, after: Ruleset, proposal: Proposal, amended: Amended
) -> Ruleset:
    """A rule is touched if its own text lost the word, or if a value that it may meet did."""
    done = [(proposal.steps[step.number - 1], step) for step in amended.steps if not step.skipped]
    words = {k: v for step, _ in done if isinstance(step, Rename) for k, v in step.words.items()}
    if not words:
        return after
    confirmed = {ref for step, result in done if step.confirm for ref in result.refs}
    gone = {value for _, value in set(_values(before)) - set(_values(after))}
    for ref, rule in list(after.rules()):
        old, mechanics = before.rule(ref), rule.mechanics
        if not (old and old.mechanics and mechanics) or mechanics.stale or ref in confirmed:
            continue
        if old.mechanics.code != mechanics.code or not rename_words(mechanics.code, words)[1]:
            continue
        for word in _compared(mechanics.code):
            found = rename_words(word, words)[1]
            if found and (word.casefold() in gone or old.text != rule.text):
                former = old.text
                if same_but_for_values(former, rule.text, mechanics.reads):
                    former += f"\n{found[0]}"  # the word that they still look for
                stale = replace(mechanics, written_for=former)
                after = after.with_rule(ref, replace(rule, mechanics=stale))
                break
    return after


def _values(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """The words that mechanics get from the prose and the catalogue, each with its source."""
    for ref, rule in ruleset.rules():
        for value in bound_values(rule).values() if rule.mechanics else ():
            for item in value if isinstance(value, tuple) else (value,):
                yield ref, str(item).casefold()
    for entry in ruleset.catalogue:
        yield from ((entry.ref, text.casefold()) for text in entry.properties.values())


def _compared(code: str) -> Iterator[str]:
    """The strings that code compares with or keeps as constants. Messages are not among them."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return  # the checks on mechanics report it
    operands = [node.value for node in tree.body if isinstance(node, ast.Assign)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            operands += [node.left, *node.comparators]
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _COMPARING:
            operands += node.args
        elif (isinstance(node, ast.Subscript) and isinstance(node.value, ast.Dict)) or (
            isinstance(node, ast.Attribute) and isinstance(node.value, ast.Dict)
        ):
            operands.append(node.value)
    for operand in operands:
        for item in getattr(operand, "elts", None) or getattr(operand, "keys", None) or [operand]:
            if isinstance(item, ast.Constant) and isinstance(item.value, str):
                yield item.value
