"""A rule's text as HTML. Only the site's own tags ever reach a page."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from nomictool.publish.blocks import ITEM, Heading
from nomictool.publish.dialects.base import Links, no_links, printable
from nomictool.publish.site.reflow import indent, reflowed

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Fragments = Callable[[str], str | None]  # where a book's own link to "#name" leads
OUTSIDE = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)
_EMPTY_ANCHOR = re.compile(r"<a (?:name|id)=['\"][\w-]+['\"] ?(?:/>|></a>)")
_STEP, _DEEPEST = 3, 4  # spaces to a level of indentation, and the levels of the style sheet
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def linked(text: str, links: Links = no_links) -> Markup:
    return Markup().join(
        Markup('<a href="{}">{}</a>').format(target, piece) if target else piece
        for piece, target in links(printable(text))
    )


def plain_html(text: str, links: Links = no_links) -> Markup:
    html = []
    for block in reflowed(printable(text)):
        if isinstance(block, Heading):
            html.append(Markup('<p class="subheading">{}</p>').format(block.title))
        else:
            lines = (_line(line, links) for line in block)
            html.append(Markup("<p>{}</p>").format(Markup("\n").join(lines)))
    return Markup("\n").join(html)


def _line(line: str, links: Links) -> Markup:
    depth = min(math.ceil(indent(line) / _STEP), _DEEPEST)
    kind, words = (
        f"line in-{depth}" if depth else "line",
        " ".join(map(str.strip, line.split("\n"))),
    )
    if not (item := ITEM.match(words)):
        return Markup('<span class="{}">{}</span>').format(kind, linked(words, links))
    return Markup('<span class="{} item"><span>{} </span><span>{}</span></span>').format(
        kind, item[0].strip(), linked(words[item.end() :], links)
    )


def markdown_html(text: str, links: Links, fragments: Fragments) -> Markup:
    parser, environment = _parser(), dict[str, object]()
    tokens = parser.parse(_EMPTY_ANCHOR.sub("", printable(text)), environment)
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment
        if token.type in ("heading_open", "heading_close"):
            token.tag, token.attrs = "p", {"class": "subheading"} if token.nesting == 1 else {}
        _relink(token.children or [], links, fragments)
    return Markup(parser.renderer.render(tokens, parser.options, environment))


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # An image would be a request to another site, so it is left as a link.
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def _relink(tokens: list[Token], links: Links, fragments: Fragments) -> None:
    """A link that leads nowhere from the site keeps only its words."""
    target: str | None = None
    for token in tokens:
        if token.type == "link_open":
            target = link_target(str(token.attrs["href"]), fragments)
            token.attrs = {"href": target} if target else {}
        if token.type in ("link_open", "link_close") and not target:
            token.tag = "span"
        if token.type == "link_close":
            target = None
        if token.type == "text":
            parts = BREAK.split(token.content)
            html = Markup("<br>").join(escape(p) if target else linked(p, links) for p in parts)
            # A plain string: Markup would escape the tags that are joined to it.
            token.type, token.content = "html_inline", str(html)


def link_target(address: str, fragments: Fragments) -> str | None:
    if address.startswith("#"):
        return fragments(address[1:])
    return address if OUTSIDE.fullmatch(address) else None
