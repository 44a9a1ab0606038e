"""The lines that every format prints about a rule."""

from __future__ import annotations

import re
from datetime import datetime

from nomictool.files.yaml_read import spelling
from nomictool.rulebook.model import HistoryLine, Rule, Section
from nomictool.rulebook.words import capitalised


def section_heading(section: Section) -> str:
    if not section.id:
        return section.title
    return f"Section {section.id}: {section.title}" if section.title else f"Section {section.id}"


def rule_heading(rule: Rule) -> str:
    return f"Rule {rule.id}/{rule.revision}" + (f": {rule.title}" if rule.title else "")


def facts(rule: Rule) -> list[str]:
    attributes = "; ".join(f"{name}={spelling(value)}" for name, value in rule.attributes.items())
    lines = {
        "Attributes": attributes,
        "Part of": rule.parent and f"rule {rule.parent}",
        "Formerly": ", ".join(rule.formerly),
    }
    return [f"{label}: {text}" for label, text in lines.items() if text]


def change_line(change: HistoryLine) -> str:
    """The kind of change, its cause and its date: never the former wording."""
    citation = rf"(?i)\b(?:proposal\s+#?|p){re.escape(change.by[1:])}\b"
    cited = change.note and re.search(citation, change.note)
    if ((cited or not change.by) and change.date[:4] in change.note) or (
        change.note and not change.by + change.date
    ):
        return change.note  # the whole line, as an imported rulebook had it
    return deed(capitalised(change.kind), change.by, change.date, change.note)


def deed(verb: str, by: str, date: str, note: str = "") -> str:
    """As in "Amended by p7, 2026-03-01 (a typo)", with the parts that there are."""
    line = verb + (f" by {by}" if by else "") + (f", {date}" if date else "")
    return f"{line} ({note})" if note else line


def moment(time: datetime) -> str:
    clock = time.time().isoformat("seconds" if time.second else "minutes")
    return f"{time.date().isoformat()} {clock} UTC"


def edition(version: int | None, effective: datetime | None) -> str:
    if version is None:
        return ""
    return f"Version {version}" + (f", in force from {moment(effective)}" if effective else "")
