"""A web page as a tree of elements, with the end tags that HTML lets an author leave out."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

from nomictool.inbox.markup import feed
from nomictool.problems import BadInput, Problem

_EMPTY = {"br", "hr", "img", "input", "meta", "link", "source", "wbr", "col", "area", "base"}
_CELLS, _TERMS = {"td", "th", "tr"}, {"dt", "dd"}
_ENDED_BY = {"p": {"p", "li", *_CELLS, *_TERMS}, "li": {"li"}, "tr": {"tr"}, "head": {"body"}}
_ENDED_BY |= {"td": _CELLS, "th": _CELLS, "dt": _TERMS, "dd": _TERMS}
_DEEPEST = 200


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
