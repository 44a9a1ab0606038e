"""What the formats have in common."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from nomictool.publish.blocks import Heading, Paragraph, blocks
from nomictool.publish.tables import Table

Links = Callable[[str], Sequence[tuple[str, str | None]]]  # a text's pieces, and where each leads
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_NEWLINE = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", _NEWLINE.sub("\n", text))


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def entities(text: str) -> str:
    named = {"<": "&lt;", ">": "&gt;", "&": "&amp;", " ": "&nbsp;"}
    return "".join(named.get(character) or f"&#{ord(character)};" for character in text)


def no_links(text: str) -> Sequence[tuple[str, str | None]]:
    return [(text, None)]


class Dialect(ABC):
    """Each method takes text as typed and gives the format's source."""

    name: str
    line_break: str  # within a paragraph
    cell_break: str
    bullet: str
    strong: str
    opening: re.Pattern[str]  # what is markup at the start of a line

    @abstractmethod
    def words(self, text: str) -> str:
        """Text within a line."""

    @abstractmethod
    def heading(self, level: int, text: str, *anchors: str) -> str: ...

    @abstractmethod
    def link(self, target: str, label: str) -> str: ...

    @abstractmethod
    def table(self, table: Table) -> str: ...

    def native(self, text: str) -> str:
        """A text that is written in this format's own markup."""
        return self.prose(text)

    def comment(self, text: str) -> str:
        return "<!-- {} -->".format(re.sub(r"[<>&]|-(?=-)", lambda m: entities(m[0]), text))

    def escape(self, text: str) -> str:
        """Text that may stand anywhere, the start of a line included."""
        return self.line(one_line(text))

    def line(self, text: str, links: Links = no_links) -> str:
        """A line of a paragraph, which may run over several lines of source."""
        source = []
        fresh = True
        for piece, target in links(text):
            if target:
                source.append(self.link(target, piece))
            else:
                first, *rest = piece.split("\n")
                head = self._opened(first) if fresh else self.words(first)
                source.append("\n".join([head, *map(self._opened, rest)]))
            fresh = False
        return "".join(source)

    def _opened(self, text: str) -> str:
        found = self.opening.match(text)
        if not found:
            return self.words(text)
        return self.escape_opening(found[0]) + self.words(text[found.end() :])

    def escape_opening(self, markup: str) -> str:
        return entities(markup)

    def cell(self, text: str) -> str:
        return self.cell_break.join(map(self.words, printable(text).strip().split("\n")))

    def bold(self, text: str) -> str:
        return f"{self.strong}{self.escape(text.strip())}{self.strong}" if text.strip() else ""

    def item(self, text: str, links: Links = no_links) -> str:
        """One item of a list, on one line of source."""
        return self.bullet + self.line(one_line(text), links)

    def prose(self, text: str, links: Links = no_links, level: int | None = None) -> str:
        """Plain prose. Its sub-headings are at `level`, or else stay as typed."""
        source = []
        for block in blocks(printable(text), headings=level is not None):
            if isinstance(block, Heading):
                written = self.sub_heading(level or 1, block)
            else:
                written = self.paragraph(block, links)
            source.append("\n" * block.gap + written)
        return "\n".join(source)

    def sub_heading(self, level: int, heading: Heading) -> str:
        typed = self.comment(f"typed: {heading.typed}")  # so that `import` gets the line back
        return f"{self.heading(level, heading.title)}\n{typed}"

    def paragraph(self, paragraph: Paragraph, links: Links) -> str:
        return self.line_break.join(self.line(line, links) for line in paragraph.lines)
