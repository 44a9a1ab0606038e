"""MoinMoin's wiki text, for versions 1.9 and 2."""

from __future__ import annotations

import re

from nomictool.publish.dialects.base import Dialect, entities, one_line
from nomictool.publish.tables import Table

_MARKUP = re.compile(
    r"""[`^<|\\] | [[{](?=[[{*oOiI123X]|\Z) | \A[][{}'_,~] | []}'_,~]\Z
      | (?P<twice>[]}'_,])(?=(?P=twice)) | (?<=\[)\[ | (?<=\{)\{ | (?<=\])\] | (?<=\})\}
      | ~(?=[-+]) | (?<=[-+])~ | (?<=--)\( | \)(?=--) | (?<=/)\* | \*(?=/)
      | &(?=\#?\w*;|\#?\w*\Z)
      | :(?=\S) | (?<=:): | @(?=\w)     # an address, a definition or a smiley
      | (?<![^\s>])[;BX](?=-?[()]) | (?<!\S)\((?=[!]|\./)
    """,
    re.VERBOSE,
)
_WIKI_WORD = re.compile(r"(?<=[a-z0-9])[A-Z](?=[a-z0-9])")  # a link in version 1.9


class Moin(Dialect):
    name = "moin"
    line_break = "<<BR>>\n"
    cell_break = "<<BR>>"
    bullet = " * "
    strong = "'''"
    opening = re.compile(r"[ \t]+|[*#=.]|-(?=---)|(?:\d+|[aAiI])\.")

    def words(self, text: str) -> str:
        for pattern in (_MARKUP, _WIKI_WORD):
            text = pattern.sub(lambda found: entities(found[0]), text)
        return text

    def escape_opening(self, markup: str) -> str:
        return "".join(c if c.isalnum() else "&#160;" if c == " " else entities(c) for c in markup)

    def comment(self, text: str) -> str:
        return f"## {text}"

    def heading(self, level: int, text: str, anchor: str = "") -> str:
        marks = "=" * min(level, 5)
        target = f"<<Anchor({anchor})>>\n" if anchor else ""
        return f"{target}{marks} {one_line(text).strip()} {marks}"  # no markup is read in it

    def link(self, target: str, label: str) -> str:
        label = one_line(label)
        if re.search(r"[][{}|<]", label):  # a label cannot be escaped
            return f"{self.words(label)} [[{target}|→]]"
        return f"[[{target}|{label}]]"

    def table(self, table: Table) -> str:
        head = [f"'''{cell}'''" if cell else "" for cell in map(self.cell, table.columns)]
        rows = [head, *(list(map(self.cell, row)) for row in table.rows)]
        return "\n".join(f"|| {' || '.join(cells)} ||" for cells in rows)
