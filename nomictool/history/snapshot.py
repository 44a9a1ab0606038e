"""A ruleset as flat data, to compare two of them and to store what differs."""

from __future__ import annotations

import hashlib
import json
from typing import Any

from nomictool.files.yaml_write import as_read_back
from nomictool.rulebook.model import Ruleset
from nomictool.rulebook.stored import catalogue_data, outline_data, rule_data

GROUPS = ("outlines", "rules", "catalogue")
Snapshot = dict[str, dict[str, Any]]  # group, then ref


def snapshot(ruleset: Ruleset) -> Snapshot:
    return {
        "outlines": {book.id: outline_data(book) for book in ruleset.books},
        "rules": {
            f"{book.id}/{rule.id}": rule_data(rule)
            for book in ruleset.books
            for rule in book.all_rules
        },
        "catalogue": {entry.ref: catalogue_data(entry) for entry in ruleset.catalogue},
    }


def difference(before: Snapshot, after: Snapshot) -> Snapshot:
    """What is new or changed, in full, and None for what is gone."""
    groups = {
        group: {
            ref: after[group].get(ref)
            for ref in after[group] | before[group]
            if before[group].get(ref) != after[group].get(ref)
        }
        for group in GROUPS
    }
    return {group: changed for group, changed in groups.items() if changed}


def digest(ruleset: Ruleset) -> str:
    """A fingerprint, which spares most commands from reading every version."""
    data = [[book.id for book in ruleset.books], as_read_back(snapshot(ruleset))]
    return "sha256-" + hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:24]
