"""HTML and BBCode: a page as a tree of elements, or a text with its tags taken off.

What they set off as a quotation gets ">" before it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from typing import NamedTuple

from nomictool.files.text import clean
from nomictool.problems import BadInput, Problem

DEEPEST = 40  # quotations and lists within each other

_QUOTES = {"blockquote", "pre", "quote"}
_LISTS = {"ul", "ol", "list"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_PARAGRAPHS = {"p", "table", "dl", "article", "section", "header", "footer", "body", "figure"}
_ROWS = {"div", "tr", "dt", "dd", "center", "caption"}
_UNSEEN = {"script", "style", "title", "template"}
_STRUCK = {"s", "del", "strike"}
_IN_TEXT = {"blockquote", "pre", "nowiki", "code", "poem", "syntaxhighlight"}  # as wikis use them
_OF_BBCODE = (
    *("quote", "code", "b", "i", "u", "s", "strike", "list", "ul", "ol", "li", "*", "url"),
    *("color", "size", "font", "center", "em", "strong", "indent", "spoiler"),
)

# A rule's own text may hold tags, which say nothing of the message around it.
_SET_OFF = re.compile(r"\{[^{}]*\}|^```[^`]*^```|`[^`\n]*`|\"[^\"\n<>]*<[^\"\n]*\"", re.M)
_HTML = re.compile(r"</(?:p|div|html|body|li|h[1-6]|td)>|^\s*<p[ >]|<br\s*/?>", re.I | re.M)
_TAGGED = re.compile(rf"</(?:{'|'.join(_IN_TEXT)})>", re.I)
_BBCODE = re.compile(rf"\[/(?:{'|'.join(map(re.escape, _OF_BBCODE))})\]", re.I)
_EMPTY = {"br", "hr", "img", "input", "meta", "link", "source", "wbr", "col", "area", "base"}
_CELLS, _TERMS = {"td", "th", "tr"}, {"dt", "dd"}
_ENDED_BY = {"p": {"p", "li", *_CELLS, *_TERMS}, "li": {"li"}, "tr": {"tr"}, "head": {"body"}}
_ENDED_BY |= {"td": _CELLS, "th": _CELLS, "dt": _TERMS, "dd": _TERMS}
_DEEPEST = 200


class Line(NamedTuple):
    text: str
    number: int  # in the file


def numbered_lines(text: str, first: int) -> list[Line]:
    return [Line(row, number) for number, row in enumerate(text.split("\n"), first)]


def plain_lines(lines: list[Line], file: str, *, html: bool = False) -> list[Line]:
    """The lines without their tags. Markdown and wiki marks stay: they are text in a rule."""
    text = "\n".join(line.text for line in lines)
    bare = _SET_OFF.sub("", text)
    html = html or bool(_HTML.search(bare))
    if html or _TAGGED.search(bare):
        lines = _Html(_Page(lines, file), whole=html).read(text)
    if _BBCODE.search(bare):
        lines = _bbcode(_Page(lines, file))
    return [Line(line.text.replace("\u200b", "").expandtabs(8), line.number) for line in lines]


def feed(parser: HTMLParser, text: str, file: str) -> None:
    try:
        parser.feed(text)
        parser.close()
    except AssertionError as error:  # how the parser rejects a marked section
        message, remedy = f"its HTML cannot be read: {error}", "Save it as plain text."
        raise BadInput(Problem(message, file, remedy=remedy)) from None


@dataclass
class _Page:
    """Lays out the words between tags, as lines that remember where they came from."""

    source: list[Line]
    file: str
    row: int = 0  # of the source
    lines: list[Line] = field(default_factory=list)
    depth: int = 0  # of quotations
    lists: list[int | None] = field(default_factory=list)  # items so far; None for bullets
    words: list[str] = field(default_factory=list)  # of the line being written
    first_row: int = 0
    lead: str = ""  # a bullet, or a heading's marks, that waits for its words

    def write(self, words: str) -> None:
        if not self.words:
            self.first_row = self.row
        if self.lead and words.strip():
            self.words, words, self.lead = [self.lead], words.lstrip(), ""
        self.words += [words] if words else []

    def end_line(self) -> None:
        row = min(self.first_row if self.words else self.row, len(self.source) - 1)
        text = "> " * self.depth + "".join(self.words)
        self.lines.append(Line(text.rstrip() if text != "-- " else text, self.source[row].number))
        self.words = []

    def new_line(self) -> None:
        if "".join(self.words).strip():
            self.end_line()
        self.words = []

    def new_paragraph(self) -> None:
        self.new_line()
        last = self.lines[-1].text if self.lines else ""
        if last.strip("> ") and last.startswith("> " * self.depth):
            self.end_line()

    def tag(self, name: str, *, opens: bool, numbered: bool = False) -> None:
        if name in _QUOTES:
            self.new_line()
            while not opens and self.lines and not self.lines[-1].text.strip("> "):
                self.lines.pop()
            self.depth = max(self.depth - (not opens), 0)
            self.new_paragraph()
            self.depth += opens
        elif name in _LISTS:
            self.new_line()
            self.lists = [*self.lists, 0 if numbered else None] if opens else self.lists[:-1]
        elif name in ("li", "*"):
            self.new_line()
            self.lead = self._bullet() if opens else ""
        elif name in _HEADINGS or name in _PARAGRAPHS or name == "hr":
            self.new_paragraph()
            if name in _HEADINGS and opens:
                self.lead = f"{'#' * max(int(name[1]), 2)} "
        elif name in _ROWS:
            self.new_line()
        elif name in _STRUCK:
            self.write("~~")
        elif name in ("td", "th") and opens and self.words:
            self.write(" | ")
        elif name == "code" and not self.depth:
            self.write("`")
        if self.depth + len(self.lists) > DEEPEST:
            message = f"has quotations or lists more than {DEEPEST} deep"
            line = self.source[min(self.row, len(self.source) - 1)].number
            raise BadInput(Problem(message, self.file, line, remedy="Save the post as plain text."))

    def _bullet(self) -> str:
        margin = "  " * max(len(self.lists) - 1, 0)
        if not self.lists or (count := self.lists[-1]) is None:
            return f"{margin}* "
        self.lists[-1] = count + 1
        return f"{margin}{count + 1}. "

    def verbatim(self, text: str) -> None:
        """Words whose line breaks count."""
        first, *rest = text.split("\n")
        self.write(first)
        for words in rest:
            just_opened = self.depth and not self.words and not self._last_is_quoted()
            if not just_opened and (self.words or not self.lists):
                self.end_line()
            self.row += 1
            self.write(words)

    def _last_is_quoted(self) -> bool:
        return bool(self.lines) and self.lines[-1].text.startswith(("> " * self.depth).rstrip())

    def finished(self) -> list[Line]:
        self.new_line()
        return self.lines


class _Html(HTMLParser):
    """Reads a `whole` page of HTML, or else a text with a few tags and line breaks of its own."""

    def __init__(self, page: _Page, *, whole: bool) -> None:
        super().__init__(convert_charrefs=True)
        self.page, self.whole = page, whole
        self.unseen = self.preformatted = False
        self.within = 0  # paragraphs and the like that are open

    def read(self, text: str) -> list[Line]:
        feed(self, text, self.page.file)
        return self.page.finished()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        style = dict(attrs).get("style") or ""
        if "line-through" in style:
            self.page.write("~~")
        self._tag(tag, self.get_starttag_text() or "", opens=True)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._tag(tag, f"</{tag}>", opens=False)

    def _tag(self, name: str, written: str, *, opens: bool) -> None:
        self.page.row = self.getpos()[0] - 1
        if not (self.whole or name in _IN_TEXT):
            self.page.verbatim(written)
        elif name in _UNSEEN:
            self.unseen = opens
        elif name == "br":
            self.page.end_line()
        else:
            self.preformatted = opens if name == "pre" else self.preformatted
            if name in _PARAGRAPHS | _ROWS | _HEADINGS | {"li", "html"}:
                self.within = max(self.within + (1 if opens else -1), 0)
            self.page.tag(name, opens=opens, numbered=name == "ol")

    def handle_comment(self, data: str) -> None:
        if not self.whole:
            self.page.verbatim(f"<!--{data}-->")

    def handle_data(self, data: str) -> None:
        if self.unseen:
            return
        self.page.row = self.getpos()[0] - 1
        if self.preformatted or not self.whole:
            self.page.verbatim(clean(data))
            return
        # Outside any paragraph, a blank line still parts two: blogs take their posts so.
        for n, piece in enumerate([data] if self.within else re.split(r"\n[ \t]*\n", data)):
            if n:
                self.page.new_paragraph()
            words = clean(re.sub(r"[ \t\n]+", " ", piece))
            self.page.row += piece[: len(piece) - len(piece.lstrip())].count("\n")
            at_a_space = not self.page.words or self.page.words[-1].endswith(" ")
            self.page.write(words.removeprefix(" ") if at_a_space else words)


def _bbcode(page: _Page) -> list[Line]:
    import bbcode

    parser = bbcode.Parser(install_defaults=False)
    for name in _OF_BBCODE:
        parser.add_simple_formatter(name, "")
    tokens = parser.tokenize("\n".join(line.text for line in page.source))
    closed = {name for kind, name, _, _ in tokens if kind == parser.TOKEN_TAG_END}
    for kind, name, options, written in tokens:
        if name in closed or (name == "*" and page.lists):  # a lone "[b]" is only text
            numbered = name == "ol" or bool(options and options.get("list"))
            name = "quote" if name == "code" else name
            page.tag(name, opens=kind == parser.TOKEN_TAG_START, numbered=numbered)
        else:
            page.verbatim(written)
    return page.finished()


def tagged(element: Element, inner: str) -> str:
    attributes = "".join(f' {name}="{escape(v)}"' for name, v in element.attributes.items())
    opening = f"<{element.tag}{attributes}>"
    return opening if element.tag in _EMPTY else f"{opening}{inner}</{element.tag}>"


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    line: int = 1
    children: list[Element | str] = field(default_factory=list)

    def named(self, pattern: re.Pattern[str]) -> bool:
        names = " ".join(self.attributes.get(key, "") for key in ("class", "itemprop", "rel"))
        return any(map(pattern.fullmatch, names.lower().split()))

    def within(self, stop: Callable[[Element], bool] = lambda _: False) -> Iterator[Element]:
        for child in self.children:
            if isinstance(child, Element) and not stop(child):
                yield child
                yield from child.within(stop)

    @property
    def text(self) -> str:
        return " ".join(
            "".join(c if isinstance(c, str) else f" {c.text} " for c in self.children).split()
        )

    def html(
        self, without: Collection[Element], write: Callable[[Element, str], str] = tagged
    ) -> str:
        """`write` is given each element, and the HTML of what it holds."""
        inner = (
            escape(c) if isinstance(c, str) else "" if c in without else c.html(without, write)
            for c in self.children
        )
        return write(self, "".join(inner))


def parse_html(page: str, file: str) -> Element:
    tree = _Tree(file)
    feed(tree, page, file)
    return tree.open[0]


class _Tree(HTMLParser):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.file, self.open = file, [Element("html")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _ENDED_BY.get(self.open[-1].tag, ()):
            self.open.pop()
        element = Element(tag, {name: value or "" for name, value in attrs}, self.getpos()[0])
        self.open[-1].children.append(element)
        if tag not in _EMPTY:
            self.open.append(element)
        if len(self.open) > _DEEPEST:
            message = f"has more than {_DEEPEST} tags open at once"
            remedy = "Close them, or save it as plain text."
            raise BadInput(Problem(message, self.file, element.line, remedy=remedy))

    def handle_endtag(self, tag: str) -> None:
        if depths := [n for n, element in enumerate(self.open) if n and element.tag == tag]:
            del self.open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
