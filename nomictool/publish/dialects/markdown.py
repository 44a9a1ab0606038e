"""CommonMark, with GitHub's tables."""

from __future__ import annotations

import re

from nomictool.publish.dialects.base import Dialect, entities, one_line, printable
from nomictool.publish.tables import Table

_MARKUP = re.compile(
    r"""[\\`*[<|~$]
      | (?<![^\W_])_ | _(?![^\W_])      # inside a word it is plain
      | &(?=\#?\w*;|\#?\w*\Z)
      | \](?=[(:]|\Z) | !\Z             # with what stands beside the text, a link or an image
      | :(?=//) | (?<=\bwww)\.          # a bare address
    """,
    re.VERBOSE,
)
_HARMLESS_HTML = re.compile(
    r"<br ?/?>|</?(?:b|i|u|s|em|strong|sub|sup)>|</a>|<a (?:name|id)=['\"][\w-]+['\"] ?/?>"
)
_CODE_OR_TAG = re.compile(r"\\.|(`+).+?\1|<[A-Za-z][\w+.-]+:[^\s<>]*>|(<(?=[A-Za-z/!?]))")


class Markdown(Dialect):
    name = "markdown"
    line_break = "  \n"
    cell_break = "<br>"
    bullet = "- "
    strong = "**"
    opening = re.compile(r"[ \t]+|[-+=>#:]|\d+[.)](?=\s|\Z)")

    def words(self, text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text)

    def escape_opening(self, markup: str) -> str:
        return entities(markup) if markup.isspace() else f"{markup[:-1]}\\{markup[-1]}"

    def heading(self, level: int, text: str, *anchors: str) -> str:
        target = "".join(f'<a id="{anchor}"></a>' for anchor in anchors)
        title = re.sub(r"#\Z", r"\\#", self.words(one_line(text).strip()))
        return f"{'#' * min(level, 6)} {target}{title}"

    def link(self, target: str, label: str) -> str:
        escaped = "\\]".join(map(self.words, one_line(label).split("]")))
        return f"[{escaped}]({target})"

    def table(self, table: Table) -> str:
        rule = [":-:" if table.board else "---"] * len(table.columns)
        head, *rows = (list(map(self.cell, row)) for row in (table.columns, *table.rows))
        return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *rows))

    def native(self, text: str) -> str:
        """Raw HTML shows as typed, and a fence that is left open ends with the text."""
        from markdown_it import MarkdownIt

        parser = MarkdownIt("commonmark").enable("table")
        text = printable(text)
        if "<" in text:
            code = (t.map for t in parser.parse(text) if t.type in ("fence", "code_block"))
            kept = {n for span in code if span for n in range(*span)}
            lines = enumerate(text.split("\n"))
            text = "\n".join(s if n in kept else _CODE_OR_TAG.sub(_no_tag, s) for n, s in lines)
            tokens = [t for block in parser.parse(text) for t in (block, *(block.children or ()))]
            raw = "".join(t.content for t in tokens if t.type.startswith("html_"))
            if "<" in _HARMLESS_HTML.sub("", raw):  # the parser reads the code spans otherwise
                text = text.replace("<", "&lt;")
        if "```" in text or "~~~" in text:
            last = parser.parse(f"{text}\n\nend")[-1]
            text += f"\n{last.markup}" if last.type == "fence" else ""
        return text


def _no_tag(found: re.Match[str]) -> str:
    return "\\<" if found[2] and not _HARMLESS_HTML.match(found.string, found.start()) else found[0]
