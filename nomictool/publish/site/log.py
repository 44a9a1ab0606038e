"""A match's log. Most of it is plain, and is written here, far quicker than by a template."""

from __future__ import annotations

import html
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from markupsafe import Markup

from nomictool.publish.dialects.base import printable
from nomictool.publish.site.matches import Match
from nomictool.publish.site.rulings import Ruling
from nomictool.rulebook.wording import moment


def log(match: Match, ruled: dict[int, list[Ruling]]) -> Iterator[tuple[Markup, list[Any]]]:
    """Runs of HTML, each with the line that follows it, if any, for the template to write.

    What the rules said shows once the match is over.
    """
    plain = []
    for turn, moves in groupby(match.moves, attrgetter("turn")):
        whose = _escaped(match.whose[turn - 1]) if turn else ""
        title = f'Turn {turn} <span class="quiet">{whose}</span>' if turn else "Start"
        plain.append(f'<section class="turn">\n  <h3>{title}</h3>\n  <ol>\n')
        for move in moves:
            entry = (verdict := move.verdict).entry
            event, when = entry.event, moment(entry.at)
            words = ruled.get(event, ())
            said = verdict.said if match.over and not (words and "/" in entry.do) else ()
            if said and said[0] and not words:
                plain.append(f'<li id="event-{event}" title="{when}">{_as_html(said)}</li>\n')
                continue
            lead, told = (said[0], said[1:]) if said else ("", move.changes)
            yield Markup("".join(plain)), [(verdict, event, when, lead, " · ".join(told), words)]
            plain = []
        plain.append("  </ol>\n</section>\n")
    yield Markup("".join(plain)), []


@lru_cache(maxsize=10_000)
def _as_html(said: tuple[str, ...]) -> str:
    lead, told = _escaped(said[0]), " · ".join(map(_escaped, said[1:]))
    return f'{lead} <span class="told">{told}</span>' if told else lead


@lru_cache(maxsize=10_000)
def _escaped(text: str) -> str:
    return html.escape(printable(text))
