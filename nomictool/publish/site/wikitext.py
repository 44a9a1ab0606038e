"""The links, emphasis, lists and tables of MediaWiki text, as HTML. All else shows as typed."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from markupsafe import Markup

from nomictool.publish.dialects.base import Links, no_links, printable
from nomictool.publish.site.prose import BREAK, Fragments, link_target, linked

_INLINE = re.compile(
    r"<nowiki>(?P<typed>.*?)</nowiki>"
    r"|\[\[(?P<page>[^][|]+)(?:\|(?P<label>[^][]*))?\]\]"
    r"|\[(?P<address>https?://[^\s\]]+)(?: (?P<words>[^][]*))?\]"
    r"|'''(?P<strong>.{1,2000}?)'''(?!')|''(?P<em>.{1,2000}?)''"
    rf"|(?P<br>{BREAK.pattern})"
)
_TABLE = re.compile(r"^\{\|.*\n((?:.*\n)*?)\|\}[ \t]*$", re.MULTILINE)
_HEADING = re.compile(r"(=+)(.+?)\1")
_CELLS = re.compile(r"\|\||!!")
_CELL_STYLE = re.compile(r"\A[^][|{<]*=[^][|{<]*\|")
_MARKS = "*#:;"
_DEEPEST = 8  # lists within lists


class Wikitext:
    def __init__(self, links: Links, fragments: Fragments) -> None:
        self._links, self._fragments = links, fragments

    def html(self, text: str) -> Markup:
        pieces = enumerate(_TABLE.split(printable(text)))
        found = (self._table(piece) if n % 2 else self._blocks(piece) for n, piece in pieces)
        return Markup("\n").join(block for blocks in found for block in blocks)

    def _blocks(self, text: str) -> Iterator[Markup]:
        for kind, group in groupby(map(str.rstrip, text.split("\n")), _kind):
            if kind == "list":
                yield self._list(list(group))
            elif kind == "heading":
                for line in group:
                    yield Markup('<p class="subheading">{}</p>').format(self._line(line.strip("=")))
            elif kind == "text":
                yield _tag("p", [self._line(" ".join(group))])

    def _list(self, lines: list[str], depth: int = 0) -> Markup:
        lists = []
        for mark, group in groupby(lines, lambda line: line[0]):
            items: list[Markup] = []
            rests = [line[1:] for line in group]
            for nested, run in groupby(rests, lambda rest: _kind(rest) == "list"):
                if nested and depth < _DEEPEST:
                    outer = items.pop() if items else Markup()
                    items.append(outer + self._list(list(run), depth + 1))
                else:
                    items += map(self._line, run)
            outer_tag, inner = {"*": ("ul", "li"), "#": ("ol", "li"), ";": ("dl", "dt")}.get(
                mark, ("dl", "dd")
            )
            lists.append(_tag(outer_tag, (_tag(inner, [item]) for item in items)))
        return Markup().join(lists)

    def _table(self, body: str) -> Iterator[Markup]:
        rows: list[list[tuple[str, str]]] = [[]]
        for line in map(str.strip, body.splitlines()):
            if line.startswith("|-"):
                rows.append([])
            elif line.startswith("|+"):
                yield _tag("p", [self._line(line[2:])])
            elif line.startswith(("|", "!")):
                rows[-1] += [("th" if line[0] == "!" else "td", c) for c in _CELLS.split(line[1:])]
            else:
                tag, words = rows[-1].pop() if rows[-1] else ("td", "")
                rows[-1].append((tag, f"{words} {line}"))
        cells = (
            (_tag(tag, [self._line(_CELL_STYLE.sub("", words))]) for tag, words in row)
            for row in rows
            if row
        )
        yield _tag("table", (_tag("tr", row) for row in cells))

    def _line(self, text: str) -> Markup:
        pieces, done = [], 0
        for found in _INLINE.finditer(text := text.strip()):
            pieces += [linked(html.unescape(text[done : found.start()]), self._links)]
            pieces += [self._inline(found)]
            done = found.end()
        return Markup().join([*pieces, linked(html.unescape(text[done:]), self._links)])

    def _inline(self, found: re.Match[str]) -> Markup:
        if found["br"]:
            return Markup("<br>")
        if found["typed"] is not None:
            return linked(html.unescape(found["typed"]))
        if found["strong"] or found["em"]:
            tag = "strong" if found["strong"] else "em"
            return _tag(tag, [self._line(found[tag])])
        address = found["page"] or found["address"]
        label = found["label"] or found["words"] or address.removeprefix("#")
        words = Wikitext(no_links, self._fragments)._line(label)
        target = link_target(address, self._fragments)
        return Markup('<a href="{}">{}</a>').format(target, words) if target else words


def _kind(line: str) -> str:
    if not line:
        return "blank"
    return "list" if line[0] in _MARKS else "heading" if _HEADING.fullmatch(line) else "text"


def _tag(name: str, contents: Iterable[Markup]) -> Markup:
    return Markup("<{0}>{1}</{0}>").format(name, Markup().join(contents))
