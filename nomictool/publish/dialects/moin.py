"""MoinMoin's wiki text, tested with the parser of version 2.0.0b5."""

from __future__ import annotations

import re

from nomictool.publish.dialects.base import Dialect, entities, one_line
from nomictool.publish.tables import Table

_MARKUP = re.compile(
    r"""(?P<twice>[][{}'_,<:])(?P=twice)+ | [`^|\\] | \A[][{}'_,~<] | [][{}'_,~<]\Z
      | ~(?=[-+]) | (?<=[-+])~ | (?<=--)\( | \)(?=--) | (?<=/)\* | \*(?=/)
      | &(?=\#?\w*;|\#?\w*\Z) | @(?=\w)
      | :(?=[-()Do>]) | (?<!\w)[;BX](?=-?[()]) | \((?=!|\./) | \{(?=\w\w?\}|\*) | <(?=!)  # smileys
    """,
    re.VERBOSE,
)
# Addresses and WikiWords. They are markup in running text, but not in a heading or a
# link's label, so they need no entities there.
_RUNNING = re.compile(r":(?=\S)|(?<=[a-z0-9])[A-Z](?=[a-z0-9])|!(?=[A-Z])")


def _inert(text: str, pattern: re.Pattern[str] = _MARKUP) -> str:
    return pattern.sub(lambda found: entities(found[0]), text)


class Moin(Dialect):
    name = "moin"
    line_break = "<<BR>>\n"
    cell_break = "<<BR>>"
    bullet = " * "
    strong = "'''"
    opening = re.compile(r"[ \t]+|[*#=.]|-(?=---)|(?:\d+|[aAiI])\.")

    def words(self, text: str) -> str:
        return _inert(_inert(text), _RUNNING)

    def escape_opening(self, markup: str) -> str:
        return "".join(c if c.isalnum() else "&#160;" if c == " " else entities(c) for c in markup)

    def comment(self, text: str) -> str:
        return "## " + text.replace("::", entities("::"))  # a definition even in a comment

    def heading(self, level: int, text: str, *anchors: str) -> str:
        marks = "=" * min(level, 5)
        target = "".join(f"<<Anchor({anchor})>>\n" for anchor in anchors)
        return f"{target}{marks} {_inert(one_line(text).strip())} {marks}"

    def link(self, target: str, label: str) -> str:
        return f"[[{target}|{_inert(one_line(label))}]]"

    def table(self, table: Table) -> str:
        head = [f"'''{cell}'''" if cell else "" for cell in map(self.cell, table.columns)]
        rows = [head, *(list(map(self.cell, row)) for row in table.rows)]
        return "\n".join(f"|| {' || '.join(cells)} ||" for cells in rows)
