"""The posts of a saved forum or blog thread, known by the usual names of their parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import escape
from html.parser import HTMLParser

from nomictool.inbox.markup import Line, plain_lines
from nomictool.inbox.messages import Message
from nomictool.problems import BadInput, Problem

_EMPTY = {"br", "hr", "img", "input", "meta", "link", "source", "wbr", "col", "area", "base"}
_POST = re.compile(
    r"(?:blog|forum|topic|crawler)?[-_]?(?:post|comment|message|entry|reply)(?:[-_]?wrapper)?"
)
_AUTHOR = re.compile(
    r"(?:\w+[-_])?(?:author|username|poster|creator|fn|user)(?:[-_]?(?:name|coloured))?"
)
_BODY = re.compile(r"(?:\w+[-_]?)?(?:body|content|text)|bbwrapper|cooked|post")
_TIME = re.compile(r".*(?:date|time|posted|published).*")
_NOT_SAID = re.compile(r".*(?:signature|footer).*|sig")
_WRITTEN = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?"
    r"|(?:\d{1,2} [A-Z][a-z]+|[A-Z][a-z]+ \d{1,2},?) \d{4},?(?: at)? \d\d?:\d\d(?::\d\d)?"
    r"(?: ?[APap][Mm])?(?: (?:[A-Z]{3}|[+-]\d{4}))?"
)
_DEEPEST = 200


@dataclass(eq=False)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list[_Element | str] = field(default_factory=list)

    def named(self, pattern: re.Pattern[str]) -> bool:
        names = " ".join(self.attributes.get(key, "") for key in ("class", "itemprop", "rel"))
        return any(map(pattern.fullmatch, names.lower().split()))

    def within(self, stop: Callable[[_Element], bool] = lambda _: False) -> Iterator[_Element]:
        for child in self.children:
            if isinstance(child, _Element) and not stop(child):
                yield child
                yield from child.within(stop)

    @property
    def text(self) -> str:
        return " ".join(
            "".join(c if isinstance(c, str) else f" {c.text} " for c in self.children).split()
        )

    def html(self, without: set[_Element]) -> str:
        """A picture is given by its label, as some games vote with icons."""
        if self.tag == "img":
            label = self.attributes.get("alt") or self.attributes.get("title", "")
            return f" {label.upper()} - " if label.isalpha() else f" {escape(label)} "
        inner = (
            escape(c) if isinstance(c, str) else "" if c in without else c.html(without)
            for c in self.children
        )
        tag = "blockquote" if self.named(re.compile(r".*quote.*")) else self.tag
        tag = "s" if "line-through" in self.attributes.get("style", "") else tag
        return f"<{tag}>" if tag in _EMPTY else f"<{tag}>{''.join(inner)}</{tag}>"


class _Tree(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", {}, 1)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li") and self.open[-1].tag == tag:
            self.open.pop()
        element = _Element(tag, {name: value or "" for name, value in attrs}, self.getpos()[0])
        self.open[-1].children.append(element)
        if tag not in _EMPTY and len(self.open) < _DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if depths := [n for n, element in enumerate(self.open) if element.tag == tag]:
            del self.open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def is_page(raw: bytes) -> bool:
    return bool(re.match(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z]", raw))


def posts(page: str, file: str) -> list[Message]:
    """Each later post answers the first. There are none if the page shows no authors."""
    tree = _Tree()
    try:
        tree.feed(page)
        tree.close()
    except AssertionError as error:  # how the parser rejects a marked section
        raise BadInput(Problem(f"its HTML cannot be read: {error}", file)) from None
    root = tree.open[0]
    found: set[_Element] = set()
    for element in reversed(list(root.within())):  # the innermost first
        if (element.tag == "article" or element.named(_POST)) and _author(element, found):
            found.add(element)
    headings = [e for tag in ("h1", "title") for e in root.within() if e.tag == tag]
    messages: list[Message] = []
    for post in (element for element in root.within() if element in found):
        own = list(post.within(lambda e: e in found or e.tag == "blockquote"))
        title = next((e for e in own if e.tag in ("h1", "h2", "h3") and not e.named(_AUTHOR)), None)
        subject = next((e.text for e in (title, *headings) if e), "")
        author = _author(post, found)
        bodies = [e for e in own if e.named(_BODY) and author not in [e, *e.within()]]
        about = {author, title, *(e for e in own if e.tag == "time" or e.named(_TIME))}
        unsaid = {e for e in post.within() if e in found or e in about or e.named(_NOT_SAID)}
        html = (bodies[0] if bodies else post).html(unsaid)
        start = (bodies[0] if bodies else post).line
        lines = plain_lines(
            [Line(x, n) for n, x in enumerate(html.split("\n"), start)], file, html=True
        )
        name = re.sub(
            r"(?i)^(?:posted )?by |:$| (?:says|said|wrote):?$", "", author.text if author else ""
        )
        messages.append(
            Message(
                "\n".join(line.text for line in lines),
                tuple(lines),
                subject=f"Re: {messages[0].subject}" if messages else subject,
                sender=name,
                sent=_sent([e for e in own if e not in bodies[:1]]),
                threaded=True,
            )
        )
    return messages


def _author(post: _Element, others: set[_Element]) -> _Element | None:
    own = post.within(lambda e: e in others or e.tag == "blockquote")
    named = [e for e in own if e.named(_AUTHOR) and e.text]
    inner = [
        e
        for e in named[:1]
        for e in e.within()
        if e.named(_AUTHOR) or e.tag in ("a", "strong", "b", "cite")
    ]
    return next((e for e in (*inner, *named) if e.text), None)


def _sent(elements: list[_Element]) -> datetime | None:
    """A time that names no zone is UTC."""
    from email.utils import parsedate_to_datetime

    timed = [e for e in elements if e.tag == "time"] + [e for e in elements if e.named(_TIME)]
    for element in timed + [e for e in elements if e.named(_AUTHOR)]:
        said = (element.attributes.get(key, "") for key in ("datetime", "content", "title"))
        if found := _WRITTEN.search(" ".join([*said, element.text])):
            text = found[0].replace(",", "").replace(" at ", " ")
            half = re.search(r" ?([APap])[Mm]\b", text)
            with suppress(ValueError, OverflowError):
                if text[4] == "-":
                    sent = datetime.fromisoformat(text)
                else:
                    sent = parsedate_to_datetime(text.replace(half[0], "") if half else text)
                if half:
                    sent = sent.replace(hour=sent.hour % 12 + 12 * (half[1] in "Pp"))
                return sent.astimezone(UTC) if sent.tzinfo else sent.replace(tzinfo=UTC)
    return None
