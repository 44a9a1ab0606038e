"""Every message in an e-mail file, an mbox, a Maildir or a saved thread, one at a time."""

from __future__ import annotations

import re
import warnings
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from html import escape
from pathlib import Path
from typing import NamedTuple

from nomictool.files.text import decode, read_bytes
from nomictool.inbox.markup import Element, Line, numbered_lines, parse_html, plain_lines, tagged
from nomictool.inbox.messages import Message, cut_mbox, read_messages
from nomictool.problems import BadInput, NomicWarning, Problem
from nomictool.progress import tracked

_LABEL = "Reading the mail"

# The parts of a saved thread:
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
_QUOTE = re.compile(r".*quote.*")


class Delivered(NamedTuple):
    file: str
    message: Message
    fault: str = ""  # why a message of a mailbox cannot be read


def delivered(path: Path) -> Iterator[Delivered]:
    """One bad message does not stop a mailbox."""
    if path.is_dir():
        yield from _in_folder(path)
    elif path.is_file() and _opens_as_mbox(path):
        yield from _in_mbox(path)
    else:
        raw, file = read_bytes(path, str(path)), str(path)
        if not raw.strip():
            return
        if re.search(rb"(?im)^Snapshot-Content-Location:|^From: .Saved by ", raw[:500]):
            remedy = 'Save it as "Webpage, HTML only", and give that file.'
            raise BadInput(Problem("is a web archive (MHTML)", file, remedy=remedy))
        found = _posts(decode(raw, file), file) if _is_page(raw) else []
        yield from (Delivered(file, message) for message in found or read_messages(raw, file))


def _opens_as_mbox(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(rb"From .*\n[!-9;-~]+:", file.read(2000)))


def _in_folder(folder: Path) -> Iterator[Delivered]:
    files = [*folder.glob("cur/[!.]*"), *folder.glob("new/[!.]*"), *folder.glob("*.[eE][mM][lL]")]
    maildir = (folder / "cur").is_dir()
    if not files and not maildir:
        remedy = "Name a Maildir, a folder of .eml files, or the files themselves."
        raise BadInput(Problem("holds no mail", str(folder), remedy=remedy))
    others = [p.parent for p in folder.glob("*/cur")] if maildir else folder.glob("[!.]*")
    for other in sorted({*others} - {*files}):
        left = Problem("was not read", str(other), remedy="If it is mail, name it too.")
        warnings.warn(NomicWarning(left), stacklevel=1)
    for path in tracked(sorted(filter(Path.is_file, files)), _LABEL):
        yield from _one(path.read_bytes(), str(path), 0)


def _in_mbox(path: Path) -> Iterator[Delivered]:
    with path.open("rb") as file:
        size = sum(1 for _ in file)
        file.seek(0)
        for first, mail in cut_mbox(tracked(file, _LABEL, size)):
            yield from _one(mail.partition(b"\n")[2], str(path), first)


def _one(raw: bytes, file: str, above: int) -> Iterator[Delivered]:
    try:
        for message in read_messages(raw, file):
            lines = tuple(Line(text, number + above) for text, number in message.lines)
            yield Delivered(file, replace(message, lines=lines))
    except BadInput as error:
        head = raw[:2000].decode(errors="replace")
        name = re.search(r"(?im)^message-id: *([ -~]+)", head)
        message = Message(head, (Line("", above + 1),), id=name[1] if name else "")
        yield Delivered(file, message, error.problems[0].message)


def _is_page(raw: bytes) -> bool:
    return bool(re.match(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<\0*[!?a-zA-Z]", raw))


def _posts(page: str, file: str) -> list[Message]:
    """Those of a saved forum or blog thread, known by the usual names of their parts.

    Each later post answers the first. There are none if the page shows no authors.
    """
    root = parse_html(page, file)
    authors: dict[Element, Element] = {}  # by post
    for element in reversed(list(root.within())):  # the innermost first
        is_post = element.tag == "article" or element.named(_POST)
        if is_post and (author := _author(_own(element, authors))):
            authors[element] = author
    headings = [e for tag in ("h1", "title") for e in root.within() if e.tag == tag]
    messages: list[Message] = []
    for post, author in reversed(authors.items()):
        own = _own(post, authors)
        title = next((e for e in own if e.tag in ("h1", "h2", "h3") and not e.named(_AUTHOR)), None)
        subject = next((e.text for e in (title, *headings) if e), "")
        body = next((e for e in own if e.named(_BODY) and author not in [e, *e.within()]), post)
        about = {author, title, *(e for e in own if e.tag == "time" or e.named(_TIME))}
        unsaid = {e for e in post.within() if e in authors or e in about or e.named(_NOT_SAID)}
        lines = plain_lines(numbered_lines(body.html(unsaid, _as_said), body.line), file, html=True)
        messages.append(
            Message(
                "\n".join(line.text for line in lines),
                tuple(lines),
                subject=f"Re: {messages[0].subject}" if messages else subject,
                sender=re.sub(r"(?i)^(?:posted )?by |:$| (?:says|said|wrote):?$", "", author.text),
                sent=_sent([e for e in own if e is not body]),
                threaded=True,
            )
        )
    return messages


def _as_said(element: Element, inner: str) -> str:
    """A picture is given by its label, as some games vote with icons."""
    if element.tag == "img":
        label = element.attributes.get("alt") or element.attributes.get("title", "")
        return f" {label.upper()} - " if label.isalpha() else f" {escape(label)} "
    tag = "blockquote" if element.named(_QUOTE) else element.tag
    struck = "line-through" in element.attributes.get("style", "")
    return tagged(Element("s" if struck else tag), inner)


def _own(post: Element, posts: Container[Element]) -> list[Element]:
    return list(post.within(lambda e: e in posts or e.tag == "blockquote"))


def _author(own: list[Element]) -> Element | None:
    named = next((e for e in own if e.named(_AUTHOR) and e.text), None)
    within = named.within() if named else ()
    inner = (e for e in within if e.named(_AUTHOR) or e.tag in ("a", "strong", "b", "cite"))
    return next((e for e in inner if e.text), named)


def _sent(elements: list[Element]) -> datetime | None:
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
