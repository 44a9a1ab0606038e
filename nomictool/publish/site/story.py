"""One rule's whole past, under every id that it has had, and what is to come."""

from __future__ import annotations

from dataclasses import dataclass, field

from nomictool.publish.site.contents import Contents, Wording
from nomictool.rulebook.model import Era, Rule


@dataclass
class Chapter:
    era: Era
    rule: Rule | None  # None: it went out of force
    was: Rule | None = None
    until: Era | None = None
    anchors: list[int] = field(default_factory=list)  # versions whose address leads here


@dataclass(frozen=True)
class Story:
    shown: Chapter  # at the head of the page: the wording in force, or else the nearest to it
    chapters: list[Chapter]  # the oldest first
    taken_back: list[Chapter]


def story(contents: Contents, ref: str) -> Story:
    own = contents.wordings.get(ref, [])
    chapters: list[Chapter] = []
    for era, rule in (*_under_former_ids(contents, ref), *own):
        was = next((c.rule for c in reversed(chapters) if c.rule), None)
        if chapters:
            chapters[-1].until = era
        chapters.append(Chapter(era, rule, was, anchors=[era.version]))
    worded = [chapter for chapter in chapters[len(chapters) - len(own) :] if chapter.rule]
    alike = {(c.rule.title, c.rule.text): c for c in reversed(worded) if c.rule}
    taken_back = []
    for version, (era, rule) in contents.taken_back.get(ref, {}).items():
        if rule and (same := alike.get((rule.title, rule.text))):
            same.anchors.append(version)
        else:
            taken_back.append(Chapter(era, rule, anchors=[version]))
    past = [chapter for chapter in worded if not contents.is_coming(chapter.era)]
    return Story((past[-1:] or worded[:1] or taken_back[-1:])[0], chapters, taken_back)


def _under_former_ids(contents: Contents, ref: str) -> list[Wording]:
    if ref not in contents.wordings:
        return []
    (began, first), book = contents.wordings[ref][0], ref.partition("/")[0]
    return [
        wording
        for former in (first.formerly if first else ())
        for wording in contents.wordings.get(f"{book}/{former}", ())
        if wording.rule and wording.era.version < began.version
    ]
