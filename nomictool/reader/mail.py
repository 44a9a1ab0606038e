"""Whole e-mail messages, and distributions that hold several proposals."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from nomictool.problems import BadInput, Problem
from nomictool.reader.envelope import DIVIDER, FIELD, NUMBERED, gives_orders
from nomictool.reader.source import Source

_HEADER = re.compile(r"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+(?=\n|\Z)")
_OF_MAIL = re.compile(r"(?im)^(?:from|to|subject|message-id|mime-version|received|content-type):")
_SUBJECT_TAGS = re.compile(r"^(?:\s*(?:re:|fwd?:|[A-Z]{3}:|\[[^]]*\]|proposal:))*\s*", re.I)


@dataclass(frozen=True)
class Message:
    body: str
    skipped: int = 0  # lines before the body, where its lines are the file's
    subject: str = ""
    sender: str = ""
    sent: datetime | None = None


def open_message(text: str, file: str) -> Message:
    """The plain text of an e-mail, or the text itself if it has no mail headers."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    header = _HEADER.match(text)
    if header is None or len(_OF_MAIL.findall(header[0])) < 2:
        return Message(text)
    import email.errors
    import email.policy
    from email.utils import parseaddr, parsedate_to_datetime

    try:
        mail = email.message_from_bytes(text.encode(errors="replace"), policy=email.policy.default)
        part = mail.get_body(("plain",))
        encoded = part and part.get("Content-Transfer-Encoding", "").lower()
        payload = part.get_payload(decode=True) if part else None
        if part is None or not isinstance(payload, bytes):
            remedy = "Save the proposal as plain text, and give that file."
            raise BadInput(Problem("this e-mail has no plain-text part", file, remedy=remedy))
        # Text that was not encoded has already been read from the file as characters.
        charset = part.get_content_charset() if encoded in ("base64", "quoted-printable") else None
        body = payload.decode(charset or "utf-8").replace("\r\n", "\n")
        if str(part.get_param("format")).lower() == "flowed":
            body = _unflowed(body, glued=str(part.get_param("delsp")).lower() == "yes")
        name, address = parseaddr(str(mail.get("From", "")))
        subject, date = _SUBJECT_TAGS.sub("", str(mail.get("Subject", ""))), mail.get("Date")
    except (LookupError, ValueError, AttributeError, email.errors.MessageError) as error:
        remedy = "Save the proposal as plain text in UTF-8, and give that file."
        raise BadInput(
            Problem(f"this e-mail cannot be read: {error}", file, remedy=remedy)
        ) from None
    try:
        sent = parsedate_to_datetime(str(date))
        sent = sent.astimezone(UTC) if sent.tzinfo else sent.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        sent = None
    start = text.find(body.partition("\n\n")[0][:40], header.end())
    skipped = text.count("\n", 0, start) if start > 0 and body.strip() else 0
    return Message(body, skipped, subject, name or address, sent)


def _unflowed(body: str, *, glued: bool) -> str:
    """Undoes format=flowed. Its soft breaks stay as hard wrapping, unless they may split a word."""
    body = re.sub(r"(?m)^ ", "", body)
    return re.sub(r"(?<!^--) \n(?:>+ ?)?", "", body, flags=re.M) if glued else body


def split_distribution(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Each proposal's lines, with the number of lines before them."""
    starts = _starts(lines)
    if not starts or (len(starts) == 1 and not _follows_divider(lines, starts[0])):
        return [(0, lines)]
    if len(starts) == 1 and NUMBERED.fullmatch(lines[starts[0]].strip()):
        return [(0, lines)]  # a mailer's wrapper, which the envelope takes off
    divider = _follows_divider(lines, starts[-1])
    pieces = [(a, lines[a:b]) for a, b in zip(starts, [*starts[1:], len(lines)], strict=True)]
    if gives_orders([line for line in lines[: starts[0]] if "  " not in line.strip()]):
        pieces.insert(0, (0, lines[: starts[0]]))  # not a table of contents, nor a greeting
    return [(skipped, _before_footer(piece, divider)) for skipped, piece in pieces]


def _starts(lines: list[str]) -> list[int]:
    """The lines at which a proposal's header begins, outside comments and blocks."""
    source = Source("\n".join(lines))
    starts: list[int] = []
    at = hidden_until = 0
    header = None  # the first line of the run of header lines that is being read
    for n, line in enumerate(lines):
        field = FIELD.fullmatch(line.rstrip())
        header = (n if header is None else header) if field else None
        apart = n == 0 or not lines[n - 1].strip() or DIVIDER.fullmatch(lines[n - 1])
        if at >= hidden_until:
            if header is not None and field and field["name"].lower() in ("id", "number"):
                starts += [header] if header not in starts[-1:] else []
            elif apart and NUMBERED.fullmatch(line.rstrip()) and not line.rstrip().endswith(","):
                starts.append(n)
        if not DIVIDER.fullmatch(line):
            for bracket in re.finditer(r"[\[{]", line):
                hidden_until = max(hidden_until, source.closer(at + bracket.start()) or 0)
        at += len(line) + 1
    # A list of contents has headings with nothing under them.
    ends = [*starts[1:], len(lines)]
    return [
        start
        for start, end in zip(starts, ends, strict=False)
        if (gives_orders([lines[start].partition(":")[2]]) and lines[start].rstrip().endswith("."))
        or any(
            line.strip() and not DIVIDER.fullmatch(line) and not NUMBERED.fullmatch(line.strip())
            for line in lines[start + 1 : end]
        )
    ]


def _follows_divider(lines: list[str], start: int) -> str | None:
    before = next((line for line in reversed(lines[:start]) if line.strip()), "")
    return before.strip() if DIVIDER.fullmatch(before) else None


def _before_footer(lines: list[str], divider: str | None) -> list[str]:
    last = max((n for n, line in enumerate(lines) if line.strip() == divider), default=None)
    return lines if last is None or gives_orders(lines[last:]) else lines[:last]
