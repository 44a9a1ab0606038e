"""The messages in a file: a post as it stands, an e-mail, or each e-mail of an mbox."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache, lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, Any

from nomictool.files.text import decode
from nomictool.inbox.markup import DEEPEST, Line, numbered_lines, plain_lines
from nomictool.problems import BadInput, Problem

if TYPE_CHECKING:
    from email.message import EmailMessage
    from email.policy import EmailPolicy

LONGEST = 500_000  # characters in a message, its attachments aside

_HEADER = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+(?=\n|\Z)")
_OF_MAIL = re.compile(rb"(?im)^(?:from|to|subject|message-id|mime-version|received|content-type):")
_ESCAPE = re.compile(rb"(?m)^>(?=From )")
_MARKED = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_STRUCK = re.compile(rb"</(?:s|del|strike)>|line-through")
# As a list's archive writes a sender. The library drops the name, as a comment.
_NAME_LAST = re.compile(r'(?P<user>[\w.+-]+)(?:@| at )(?P<host>[\w.-]+) \((?P<name>[^"]+)\)')
_VIA = re.compile(r"\s+\(?via\s.*", re.I)  # a list that sends in its members' names


@dataclass(frozen=True)
class Message:
    text: str  # the body, as written
    lines: tuple[Line, ...]  # the same without its tags
    subject: str = ""
    sender: str = ""
    address: str = ""
    sent: datetime | None = None
    id: str = ""
    unread: tuple[str, ...] = ()  # the parts that are not text, by name
    listed: bool = False  # the address is that of a list, which sent it in the sender's name
    threaded: bool = False  # it is a post of a saved thread


def read_messages(content: str | bytes, file: str) -> list[Message]:
    """There is at least one. Give bytes: an e-mail says itself how they are to be read."""
    if isinstance(content, bytes) and (content.startswith(_MARKED) or b"\0" in content[:200]):
        content = decode(content, file)  # an editor has saved it, whatever its headers say
    decoded = isinstance(content, str)
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    raw = raw.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    blank = len(raw) - len(raw.lstrip(b"\n"))
    if not is_mail(raw[blank:]):
        text = raw.decode() if decoded else decode(raw, file)
        return [_joined([(numbered_lines(text.replace("\xa0", " "), 1), False)], file)]
    raw = raw[blank:]
    mails = cut_mbox(BytesIO(raw)) if raw.startswith(b"From ") else [(1, raw)]
    return [_Mail(mail, blank + first, file, decoded).message() for first, mail in mails]


def is_mail(raw: bytes) -> bool:
    header = _HEADER.match(raw)
    return header is not None and len(_OF_MAIL.findall(header[0])) > 1


def cut_mbox(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each e-mail, with the number of its first line.

    The standard library's mbox gives no line numbers, and opens the file for writing.
    """
    held, first = b"", 1
    for piece in _at_each_from(lines):
        if held and is_mail(piece):  # and not a line of a body that begins "From now on"
            yield first, _ESCAPE.sub(b"", held)
            held, first = b"", first + held.count(b"\n")
        held += piece
    yield first, _ESCAPE.sub(b"", held)


def _at_each_from(lines: Iterable[bytes]) -> Iterator[bytes]:
    piece: list[bytes] = []
    for line in lines:
        if piece and line.startswith(b"From "):
            yield b"".join(piece)
            piece = []
        piece.append(line.replace(b"\r\n", b"\n"))
    yield b"".join(piece)


def _joined(parts: Iterable[tuple[list[Line], bool]], file: str) -> Message:
    """A message whose body is these parts, each given with whether it is HTML."""
    text = ""
    plain: list[Line] = []
    for lines, html in parts:
        written = "\n".join(line.text for line in lines)
        text = f"{text.rstrip()}\n\n{written}" if text else written
        if len(text) > LONGEST:
            cause = f"has {len(text):,} characters, and the limit is {LONGEST:,}"
            raise BadInput(Problem(cause, file, remedy="Give each proposal a file of its own."))
        plain += [Line("", lines[0].number)] if plain else []
        plain += plain_lines(lines, file, html=html)
    return Message(text, tuple(plain))


@dataclass
class _Mail:
    raw: bytes
    first: int  # the number of its first line
    file: str
    decoded: bool  # its plain parts are UTF-8 by now
    unread: list[str] = field(default_factory=list)
    reached: int = 0  # how far into `raw` its parts have been found

    def message(self) -> Message:
        import email.errors

        try:
            mail = email.message_from_bytes(self.raw, policy=_policy())
            parts = self._text_parts(mail, 0)
            texts = ((self._lines(part), part.get_content_subtype() == "html") for part in parts)
            return replace(_joined(texts, self.file), unread=tuple(self.unread), **_about(mail))
        except RecursionError:
            raise self._bad(f"its parts are more than {DEEPEST} deep") from None
        except (LookupError, ValueError, AttributeError, email.errors.MessageError) as error:
            raise self._bad(str(error)) from None

    def _bad(self, cause: str) -> BadInput:
        remedy = "Save it as plain text in UTF-8, and give that file."
        message = f"this e-mail cannot be read: {cause}"
        return BadInput(Problem(message, self.file, self.first, remedy=remedy))

    def _text_parts(self, part: EmailMessage, depth: int) -> Iterator[EmailMessage]:
        kind = part.get_content_type()
        if depth > DEEPEST:
            raise RecursionError
        if part.get_content_maintype() == "multipart":
            if not part.is_multipart():
                raise self._bad("its parts have lost their boundary")
            inner: list[Any] = list(part.iter_parts())
            if kind == "multipart/alternative":
                plain = [p for p in inner if p.get_content_type() == "text/plain"]
                plain = [p for p in plain if str(p.get_payload()).strip()]
                # The plain part does not show which words were struck out.
                struck = any(_STRUCK.search(p.get_payload(decode=True) or b"") for p in inner[-1:])
                inner = inner[-1:] if struck or not plain else plain[:1]
            for each in inner:
                yield from self._text_parts(each, depth + 1)
        elif kind in ("text/plain", "text/html") and not part.is_attachment():
            yield part
        elif not kind.endswith("-signature"):
            self.unread.append(f"{part.get_filename() or 'a part'} ({kind})")

    def _lines(self, part: EmailMessage) -> list[Line]:
        payload = part.get_payload(decode=True)
        assert isinstance(payload, bytes)
        encoding = str(part.get("Content-Transfer-Encoding", "")).lower()
        charset = part.get_content_charset()
        if charset and (encoding in ("base64", "quoted-printable") or not self.decoded):
            # Mail programs that say Latin-1 or ASCII write Windows' quotation marks all the same.
            name = codecs.lookup(charset).name
            if name != "ascii":
                payload = payload.decode("cp1252" if name == "iso8859-1" else name).encode()
        opening = payload.lstrip(b"\n").partition(b"\n")[0][:30]
        start = self.raw.find(b"\n" + opening, max(self.reached, self.raw.find(b"\n\n")))
        self.reached = max(start + 1, self.reached)
        first = self.first + self.raw.count(b"\n", 0, self.reached)
        lines = numbered_lines(decode(payload.lstrip(b"\n"), self.file), first)
        if str(part.get_param("format")).lower() == "flowed":
            return _unflowed(lines, glued=str(part.get_param("delsp")).lower() == "yes")
        return lines


@cache
def _policy() -> EmailPolicy[EmailMessage]:
    """The library parses a header anew each time, which would be most of the work."""
    from email.policy import default

    return default.clone(header_factory=lru_cache(maxsize=256)(default.header_factory))


def _about(mail: EmailMessage) -> dict[str, Any]:
    from email.utils import parseaddr, parsedate_to_datetime

    written = next((str(value) for key, value in mail.raw_items() if key.lower() == "from"), "")
    if old := _NAME_LAST.fullmatch(" ".join(written.split())):
        mail.replace_header("From", f'"{old["name"]}" <{old["user"]}@{old["host"]}>')
    name, address = parseaddr(str(mail.get("From", "")))
    listed = False
    if _VIA.search(name):
        own = parseaddr(str(mail.get("X-Original-From") or mail.get("Reply-To", "")))[1]
        lists = " ".join(str(mail.get(key, "")) for key in ("To", "List-Post")).lower()
        listed = own in ("", address) or own.lower() in lists
        name, address = _VIA.sub("", name).strip("'"), own or address
    try:
        sent = parsedate_to_datetime(str(mail.get("Date")))
        sent = sent.astimezone(UTC) if sent.tzinfo else sent.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        sent = None
    return {
        "subject": _readable(str(mail.get("Subject", ""))),
        "sender": _readable(name or address),
        "address": _readable(address),
        "listed": listed,
        "sent": sent,
        "id": _readable(str(mail.get("Message-ID", ""))),
    }


def _readable(header: str) -> str:
    text = header.encode(errors="surrogateescape").decode(errors="replace")
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _unflowed(lines: list[Line], *, glued: bool) -> list[Line]:
    """Joins the lines that format=flowed broke, each of which ends in a space."""
    runs: list[tuple[str, int, list[str]]] = []  # quotation marks, first line, words
    flowing = False
    for text, number in lines:
        marks = text[: len(text) - len(text.lstrip(">"))]
        words = text[len(marks) :].removeprefix(" ")
        if flowing and runs[-1][0] == marks and words.strip() and words != "-- ":
            runs[-1][2][-1] = runs[-1][2][-1].removesuffix(" " * glued)
            runs[-1][2].append(words if glued else words.lstrip())
        else:
            runs.append((marks, number, [words]))
        flowing = words.endswith(" ") and words != "-- " and bool(words.strip())
    return [Line(marks + " " * bool(marks) + "".join(words), n) for marks, n, words in runs]
