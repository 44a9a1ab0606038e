"""The steps that create, change and remove catalogue entries."""

from __future__ import annotations

from dataclasses import replace

from nomictool.amend.draft import Draft
from nomictool.amend.result import StepError, or_void
from nomictool.amend.targets import entries_named, find_entry, find_property
from nomictool.proposal.model import Address, ChangeEntry, Create, Remove
from nomictool.rulebook.model import Entry, Removal, Ruleset
from nomictool.rulebook.quotes import name_key
from nomictool.rulebook.words import listed


def create_entry(draft: Draft, step: Create) -> str:
    kind, name = (step.at.kind or "").strip(), (step.at.name or "").strip()
    if not kind or not name or "/" in kind:
        remedy = 'Give it a "name", and a "kind" with no "/" in it.'
        raise StepError("The step does not say what to create.", remedy=remedy)
    if taken := entries_named(draft.ruleset, kind, name):
        already = f'The catalogue already has the {kind} "{taken[0].name}".'
        raise StepError(already, remedy=or_void('Choose another name, use "change"'))
    owner = _owner(draft.ruleset, step)
    catalogue = draft.ruleset.catalogue
    number = max((entry.number for entry in (*catalogue, *draft.original.catalogue)), default=0)
    entry = Entry(
        kind, name, dict(step.properties), owner.ref if owner else None, number + 1, step.origin
    )
    draft.ruleset = replace(draft.ruleset, catalogue=(*catalogue, entry))
    draft.refs.append(entry.ref)
    return f'Created the {kind} "{name}"' + (f' for "{owner.name}"' if owner else "")


def _owner(ruleset: Ruleset, step: Create) -> Entry | None:
    """The entry that it is created for, as the step or a property `Kind - Name` says."""
    if step.belongs_to is not None:
        by_ref = [entry for entry in ruleset.catalogue if entry.ref == step.belongs_to]
        return by_ref[0] if by_ref else find_entry(ruleset, Address(name=step.belongs_to))
    named = [
        entry
        for name, value in step.properties.items()
        for entry in entries_named(ruleset, name.lower(), value)
    ]
    return named[0] if len(named) == 1 else None


def change_entry(draft: Draft, step: ChangeEntry) -> str:
    entry = find_entry(draft.ruleset, step.at)
    if not step.properties:
        raise StepError("The step changes no property.", remedy='Give it "properties".')
    properties = dict(entry.properties)
    for name, value in step.properties.items():
        if value is None:
            properties.pop(find_property(entry, name), None)
        else:
            properties[next((k for k in properties if name_key(k) == name_key(name)), name)] = value
    put_entry(draft, replace(entry, properties=properties))
    return f'Changed the {listed(list(step.properties))} of the {entry.kind} "{entry.name}"'


def put_entry(draft: Draft, entry: Entry) -> None:
    catalogue = tuple(entry if e.ref == entry.ref else e for e in draft.ruleset.catalogue)
    draft.ruleset = replace(draft.ruleset, catalogue=catalogue)
    draft.refs.append(entry.ref)


def remove_entry(draft: Draft, step: Remove) -> str:
    entry = find_entry(draft.ruleset, step.at)
    if step.at.property is not None or step.at.parts:
        remedy = 'For a property use "change", and for a part of one "delete".'
        raise StepError('"remove" takes a whole entry.', remedy=remedy)
    gone = {entry.ref: entry}
    catalogue = draft.ruleset.catalogue
    while more := [e for e in catalogue if e.belongs_to in gone and e.ref not in gone]:
        gone |= {e.ref: e for e in more}
    draft.ruleset = replace(
        draft.ruleset, catalogue=tuple(e for e in catalogue if e.ref not in gone)
    )
    draft.happenings += [Removal(e.kind, e.name) for e in gone.values()]
    draft.refs += gone
    others = listed([f'"{e.name}"' for e in gone.values() if e is not entry])
    return f'Removed the {entry.kind} "{entry.name}"' + (f", with {others}" if others else "")
