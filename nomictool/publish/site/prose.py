"""A rule's text, or a redline of it, as HTML. Only the site's own tags ever reach a page."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from nomictool.publish.blocks import ITEM, Heading, indent, reflowed
from nomictool.publish.dialects.base import Links, no_links, printable
from nomictool.rulebook.redline import Run, abridged
from nomictool.rulebook.spans import margin_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Fragments = Callable[[str], str | None]  # where a book's own link to "#name" leads
OUTSIDE = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)
_EMPTY_ANCHOR = re.compile(r"<a (?:name|id)=['\"][\w-]+['\"] ?(?:/>|></a>)")
_STEP, _DEEPEST = 3, 4  # spaces to a level of indentation, and the levels of the style sheet
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)

_TAGS = {"added": Markup("<ins>{}</ins>"), "removed": Markup("<del>{}</del>"), "same": Markup("{}")}
_ROW = re.compile(r"^.*\S.*$", re.MULTILINE)
_MARKED = re.compile(r"={1,9} ?\] ?([^][]+?) ?\[ ?={1,9}")
# What becomes of each character of a redline:
_KEPT, _TITLE, _DROPPED, _SPACE = "ktds"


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
    kind = f"line in-{depth}" if depth else "line"
    words = " ".join(map(str.strip, line.split("\n")))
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


def redline_html(runs: Sequence[Run], *, code: bool = False) -> Markup:
    """Its sub-headings are set as such, and its wrapped lines reflowed."""
    sides = [
        "".join(run.text for run in runs if run.kind != other) for other in ("added", "removed")
    ]
    old, new = (_KEPT * len(side) if code else _roles(side) for side in sides)
    html, i, j = [], 0, 0
    for number, run in enumerate(runs):
        size = len(run.text)
        roles = old[i : i + size] if run.kind == "removed" else new[j : j + size]
        if run.kind == "added" and number and _whole_lines(sides[0], i, runs[number - 1]):
            html.append(Markup("\n"))
        i, j = i + size * (run.kind != "added"), j + size * (run.kind != "removed")
        words = Markup().join(_set(run.text, roles))
        if run.kind == "same":
            near = abridged(words.split("\n\n"), 1, "⋯", number == 0, number == len(runs) - 1)
            words = Markup("\n\n").join(near)
        html.append(_TAGS[run.kind].format(words) if words else words)
    return Markup().join(html)


def unmarked(quotation: str) -> str:
    """Words on one line, without the marks of any sub-heading among them."""
    return _MARKED.sub(r"\1:", quotation)


def _whole_lines(old: str, end: int, run: Run) -> bool:
    """Whether a run that ends here takes out whole lines, so that the new ones go below it."""
    start = end - len(run.text)
    edges = old[max(start - 1, 0) : start] + old[end : end + 1]
    return run.kind == "removed" and " " in run.text.strip() and not edges.strip("\n")


def _roles(text: str) -> str:
    roles, rows = [_KEPT] * len(text), _ROW.finditer(text)
    for block in reflowed(text):
        if isinstance(block, Heading):
            row = next(rows)
            start = text.index(block.title, text.index("]", row.start()) + 1)
            roles[row.start() : row.end()] = _DROPPED * len(row[0])
            roles[start : start + len(block.title)] = _TITLE * len(block.title)
            continue
        for line in block:
            next(rows)
            for _ in range(line.count("\n")):
                row = next(rows)
                margin = margin_of(row[0])
                roles[row.start() - 1 : row.start() + margin] = _SPACE + _DROPPED * margin
    return "".join(roles)


def _set(text: str, roles: str) -> Iterator[Markup]:
    for role, group in groupby(zip(roles, text, strict=True), itemgetter(0)):
        words = printable("".join(map(itemgetter(1), group)))
        if role == _TITLE:
            yield Markup('<b class="subheading">{}</b>').format(words)
        elif role != _DROPPED:
            yield escape(" " if role == _SPACE else words)
