"""MediaWiki's wiki text."""

from __future__ import annotations

import re

from nomictool.publish.dialects.base import Dialect, entities, one_line, printable
from nomictool.publish.tables import Table

_MARKUP = re.compile(
    r"""(?P<run> \[{2,} | \]{2,} | \{{2,} | \}{2,} | '{2,} | ~{3,} | _{2,} | ＿{2,} | !{2,} )
      | [<|]
      | &(?=\#?\w*;|\#?\w*\Z)
      | \[(?=//|[A-Za-z][\w+.-]*:)      # an outside link
      | (?<=[A-Za-z]):(?=\S)            # a bare address
      | (?<=-)\{ | \}(?=-)              # a language variant
      | (?<=\bISB)N | (?<=\bRF)C | (?<=\bPMI)D
      | \A[][{}'~] | [][{}'~]\Z         # half of a pair, with what stands beside the text
    """,
    re.VERBOSE,
)
# In a rulebook written in wiki text: what the wiki would rewrite on saving, or what would hide or
# swallow the rules that follow.
_UNRULY = re.compile(
    r"""(?P<kept> <(nowiki|pre|syntaxhighlight|source|math)\b[^<>]*>.*?</\2\s*>
                | <(?:nowiki|pre)\s*/>
                | <!--(?!\s*(?:nomictool|/?generated|about|typed:)).*?--> )
      | (?P<run> ~{3,} | \{\{(?=\s*(?:safe)?subst:) )
      | <(?=!--|/?(?:nowiki|pre|includeonly|noinclude|onlyinclude|syntaxhighlight|source|math)\b)
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def _inert(found: re.Match[str]) -> str:
    return f"<nowiki>{found[0]}</nowiki>" if found["run"] else entities(found[0])


def _fragment(anchor: str) -> str:
    """In a link, the wiki drops an underscore that is last or is followed by another."""
    return re.sub(r"_(?=_|\Z)", "_:", anchor)


class MediaWiki(Dialect):
    name = "mediawiki"
    line_break = "<br>\n"
    cell_break = "<br>"
    bullet = "* "
    strong = "'''"
    opening = re.compile(r"[ \t]+|[*#:;=!]|-(?=---)")

    def words(self, text: str) -> str:
        return _MARKUP.sub(_inert, text)

    def heading(self, level: int, text: str, *anchors: str) -> str:
        marks = "=" * min(level, 6)
        target = "".join(f'<span id="{_fragment(anchor)}"></span>' for anchor in anchors)
        return f"{marks} {target}{self.words(one_line(text))} {marks}"

    def link(self, target: str, label: str) -> str:
        page, mark, anchor = target.partition("#")
        # Without a colon before it, "Category:Rules" files the page and "/Rules" is a subpage.
        if (":" in page or page.startswith("/")) and not page.startswith(":"):
            page = f":{page}"
        return f"[[{page}{mark}{_fragment(anchor)}|{self.words(one_line(label))}]]"

    def table(self, table: Table) -> str:
        centred = ' style="text-align: center"' if table.board else ""
        lines = [f'{{| class="wikitable"{centred}']
        width = 'style="width: 6em" | ' if table.board else ""
        heads = (width * bool(column) + self.cell(column) for column in table.columns)
        lines.append("! " + " !! ".join(heads))
        for row in table.rows:
            cells = list(map(self.cell, row))
            label = [f"! {cells.pop(0)}"] if table.board else []
            lines += ["|-", *label, "| " + " || ".join(cells)]
        return "\n".join([*map(str.rstrip, lines), "|}"])

    def native(self, text: str) -> str:
        return _UNRULY.sub(lambda found: found["kept"] or _inert(found), printable(text))
