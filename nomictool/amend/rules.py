"""The steps that act on whole rules, from enacting to moving one, and on their mechanics."""

from __future__ import annotations

from dataclasses import replace

from nomictool.amend import placing
from nomictool.amend.draft import Draft, left_behind
from nomictool.amend.layout import without_margin
from nomictool.amend.result import StepError, or_void
from nomictool.amend.targets import (
    Scope,
    as_meant,
    find_rule,
    find_scope,
    names_rule,
    rule_name,
    with_subrules,
)
from nomictool.proposal.model import (
    Address,
    Enact,
    Enforce,
    MoveRule,
    Reenact,
    Repeal,
    Retitle,
    SetAttributes,
    Step,
)
from nomictool.rulebook.model import Book, Mechanics, Rule, Section
from nomictool.rulebook.quotes import name_key
from nomictool.rulebook.words import counted, listed


def enact_rule(draft: Draft, step: Enact) -> str:
    book, section, parent, index = _home(draft, step)
    rule_id = draft.forced_ids.get(draft.number)
    if rule_id is not None:
        placing.require_free(book, rule_id, {rule.id for rule in book.all_rules})
    else:
        promised = [f"{book.id}/{forced}" for forced in draft.forced_ids.values()]
        used = placing.used_ids(book, [*draft.reserved, *promised])
        rule_id = step.id or placing.new_rule_id(book, section, parent, step.title, used)
        placing.require_free(book, rule_id, used)
    title = " ".join(step.title.split())
    if title and any(name_key(title) == name_key(other.title) for other in book.rules.values()):
        draft.warnings.append(f'enacts a second rule titled "{title}"')
    ref = f"{book.id}/{rule_id}"
    attributes = dict(step.attributes)
    for name in (name for name in _measures(book) if name not in attributes):
        attributes[name] = 1
        draft.warnings.append(
            f"gives the rule no {name}, which every other has, so it has {name} 1"
        )
    rule = Rule(
        rule_id, title, without_margin(step.text), 0, parent.id if parent else None, attributes
    )
    rule = draft.recorded(ref, replace(rule, origin=step.origin), "enacted")
    draft.ruleset = draft.ruleset.with_book(placing.placed(book, section, [rule], index))
    draft.ids[draft.number] = rule_id
    return f"Enacted {rule_name(ref, rule)}"


def _measures(book: Book) -> list[str]:
    """The attributes for which every rule has a number, and some rule has 1."""
    rules = [rule.attributes for rule in book.rules.values()]
    values = {name: [each.get(name) for each in rules] for name in (rules[0] if rules else ())}
    return [n for n, some in values.items() if 1 in some and {*map(type, some)} <= {int, float}]


def _home(draft: Draft, step: Enact) -> tuple[Book, Section, Rule | None, int | None]:
    """A new rule's book, section and parent, and its index in the section unless it goes last."""
    parent, section = None, None
    if names_rule(step.at):
        parent_ref, parent = draft.rule(step.at)
        book = draft.ruleset.book_of(parent_ref)
        section = placing.section_of(book, parent.id)
    else:
        scope = find_scope(draft.ruleset, step.at)
        section = scope.section
    if step.position and step.position.rule:
        ref, other = draft.rule(as_meant(draft.ruleset, step.position.rule))
        book = draft.ruleset.book_of(ref)
        beside = placing.section_of(book, other.id)
        if section not in (None, beside) or (parent and parent.id != other.parent):
            elsewhere = f"The new rule's place is not beside {rule_name(ref, other)}."
            raise StepError(elsewhere, remedy=or_void("Correct one of the two"))
        family = [other] if step.position.side == "before" else with_subrules(book, other.id)
        index = beside.rules.index(family[-1]) + (step.position.side == "after")
        return book, beside, book.rules.get(other.parent or ""), index
    book = book if parent else _book_for(draft, scope)
    if step.position and step.position.side == "before":
        section = section or next(iter(book.sections), Section())
        return book, section, parent, section.rules.index(parent) + 1 if parent else 0
    if step.position and book.sections:
        section = section or book.sections[-1]
    section = section or placing.home_section(book, step.id or "") or _last_section(draft, book)
    return book, section, parent, None


def _book_for(draft: Draft, scope: Scope) -> Book:
    """A rulebook that was imported beside a starter's is the one that the players amend."""
    own = [b for b in scope.books if not any(rule.mechanics for rule in b.rules.values())]
    if len(scope.books) > 1 and len(own) == 1:
        draft.warnings.append(f"names no rulebook, so the rule goes in {own[0].id}")
        return own[0]
    return scope.book()


def _last_section(draft: Draft, book: Book) -> Section:
    section = book.sections[-1] if book.sections else Section()
    if len(book.sections) > 1:
        name = section.title or section.id
        draft.warnings.append(f'names no section, so the rule goes in the last one, "{name}"')
    return section


def repeal(draft: Draft, step: Repeal) -> str:
    scope = find_scope(draft.ruleset, step.at)
    if scope.section is not None and not names_rule(step.at):
        book, rules = scope.book(), list(scope.section.rules)
        book = replace(book, sections=tuple(s for s in book.sections if s is not scope.section))
        summary = f"Repealed {scope.name}, with {counted(len(rules), 'rule')}"
    else:
        ref, rule = draft.rule(step.at)
        book = draft.ruleset.book_of(ref)
        rules = with_subrules(book, rule.id)
        under = listed([other.id for other in rules if other is not rule])
        summary = f"Repealed {rule_name(ref, rule)}" + (f", with {under}" if under else "")
    for rule in rules:
        ref = f"{book.id}/{rule.id}"
        draft.require_mutable(ref, rule)
        if "amended" in draft.kinds.get(ref, ()):
            draft.warnings.append(f"repeals {rule_name(ref, rule)}, which an earlier step amends")
    gone = [draft.recorded(f"{book.id}/{rule.id}", rule, "repealed") for rule in rules]
    book = replace(placing.without(book, rules), repealed=(*book.repealed, *gone))
    draft.ruleset = draft.ruleset.with_book(book)
    return summary


def reenact(draft: Draft, step: Reenact) -> str:
    ref, former = find_rule(draft.ruleset, step.at, repealed=True)
    book = draft.ruleset.book_of(ref)
    placing.require_free(book, former.id, set(book.rules))
    rule = former if step.text is None else replace(former, text=without_margin(step.text))
    if rule.parent is not None and rule.parent in book.rules:
        section = placing.section_of(book, rule.parent)
    else:
        rule = replace(rule, parent=None)
        named = find_scope(draft.ruleset, step.at).section
        section = named or placing.home_section(book, rule.id) or _last_section(draft, book)
    rule = draft.recorded(ref, left_behind(rule, former.text), "re-enacted")
    book = replace(book, repealed=tuple(r for r in book.repealed if r.id != rule.id))
    draft.ruleset = draft.ruleset.with_book(placing.placed(book, section, [rule]))
    return f"Re-enacted {rule_name(ref, rule)}"


def retitle(draft: Draft, step: Retitle) -> str:
    title = " ".join(step.title.split())
    if names_rule(step.at) or (step.at.book is None and step.at.section is None):
        ref, rule = draft.rule(step.at)
        draft.revise(ref, replace(rule, title=title), "retitled")
        return f'Retitled {rule_name(ref, rule)} to "{title}"'
    scope = find_scope(draft.ruleset, step.at)
    book = scope.book()
    sections = tuple(replace(s, title=title) if s is scope.section else s for s in book.sections)
    book = replace(book, sections=sections) if scope.section else replace(book, title=title)
    draft.ruleset = draft.ruleset.with_book(book)
    return f'Retitled {scope.name} to "{title}"'


def set_attributes(draft: Draft, step: SetAttributes) -> str:
    ref, rule = draft.rule(step.at)
    if not step.attributes:
        raise StepError("The step sets nothing.", remedy='Give it "attributes".')
    spelt = {name.casefold(): name for name in rule.attributes}
    given = {spelt.get(name.casefold(), name): value for name, value in step.attributes.items()}
    for name, value in step.was.items():
        present = rule.attributes.get(spelt.get(name.casefold(), name), "not set")
        if value != present and str(value) != str(present):
            wrong = f"The {name} of {rule_name(ref, rule)} is {present}, not {value}."
            raise StepError(wrong, remedy=or_void('Correct "was"'))
    attributes = {k: v for k, v in {**rule.attributes, **given}.items() if v is not None}
    changed = replace(rule, attributes=attributes)
    transmuted = changed.immutable != rule.immutable
    draft.revise(ref, changed, "transmuted" if transmuted else "amended")
    if transmuted and len(given) == 1:
        return f"Made {rule_name(ref, rule)} {'immutable' if changed.immutable else 'mutable'}"
    values = [f"{name} to {'nothing' if v is None else v}" for name, v in given.items()]
    return f"Set {listed(values)} in {rule_name(ref, rule)}"


def move(draft: Draft, step: MoveRule) -> str:
    ref, rule = draft.rule(step.at)
    if step.section is None and step.id is None:
        raise StepError("The step does not say where to.", remedy='Give "to" a section or an id.')
    draft.require_mutable(ref, rule)
    book, summary = draft.ruleset.book_of(ref), f"Moved {rule_name(ref, rule)} to"
    if step.section is not None:
        name = step.section.removeprefix(f"{book.id}/")
        scope = find_scope(draft.ruleset, Address(book=book.id, section=name))
        index = next(i for i, section in enumerate(book.sections) if section is scope.section)
        family = [replace(r, parent=None) if r is rule else r for r in with_subrules(book, rule.id)]
        book = placing.without(book, family)
        book = placing.placed(book, book.sections[index], family)
        summary += f" {scope.name}" + (", as" if step.id else "")
    new = (step.id or rule.id).removeprefix(f"{book.id}/")
    if new != rule.id:
        forced = draft.forced_ids.get(draft.number) == new
        placing.require_free(book, new, placing.used_ids(book, () if forced else draft.reserved))
        book, draft.ids[draft.number] = placing.renumbered(book, rule.id, new), new
        draft.kinds[f"{book.id}/{new}"] = draft.kinds.get(ref, set())
        if ref in draft.vouched:
            draft.vouched.add(f"{book.id}/{new}")
    kind, note = ("moved", "") if new == rule.id else ("renumbered", f"from {rule.id}")
    moved = draft.recorded(f"{book.id}/{new}", book.rules[new], kind, note)
    draft.ruleset = draft.ruleset.with_book(book.with_rule(moved))
    return f"{summary} {book.id}/{new}" if step.id else summary


def says_more(step: Step) -> bool:
    return step.mechanics is not None or step.rulings is not None or step.confirm


def give_mechanics(draft: Draft, step: Enforce) -> str:
    ref, rule = draft.rule(step.at)
    if not says_more(step):
        remedy = 'Give it "mechanics", "rulings" or "confirm: true".'
        raise StepError("The step changes nothing.", remedy=remedy)
    draft.refs.append(ref)
    return f"Kept the prose of {rule_name(ref, rule)}"


def attach(draft: Draft, step: Step) -> str:
    """Give the step's mechanics and rulings to the rule that it touched, and say so."""
    refs = list(dict.fromkeys(draft.refs))
    rule = draft.ruleset.rule(refs[0]) if len(refs) == 1 else None
    if rule is None:
        raise StepError(
            "Only a step on one rule in force takes mechanics, rulings or a confirmation.",
            remedy='Move them to an "enforce" step.',
        )
    mechanics, done = rule.mechanics, []
    if step.mechanics is not None:
        mechanics = _merged(mechanics, step.mechanics)
        done.append("new mechanics" if mechanics else "no mechanics")
    if step.confirm and mechanics is not None:
        mechanics = replace(mechanics, written_for=None)
        done.append("its mechanics confirmed")
    if step.confirm or (step.mechanics is not None and step.mechanics.code):
        draft.vouched.add(refs[0])
    if step.rulings is not None:
        rule = replace(rule, rulings=step.rulings)
        draft.ruled.add(refs[0])
        done.append("new rulings")
    draft.ruleset = draft.ruleset.with_rule(refs[0], replace(rule, mechanics=mechanics))
    return f", with {listed(done)}" if done else ""


def _merged(present: Mechanics | None, given: Mechanics) -> Mechanics | None:
    if given == Mechanics():
        return None
    if given.code or present is None:
        return given
    return replace(
        present,
        reads=given.reads or present.reads,
        phrases=given.phrases or present.phrases,
        examples=given.examples or present.examples,
    )
