"""Every message in an e-mail file, an mbox, a Maildir or a saved thread, one at a time."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nomictool.files.text import decode, read_bytes
from nomictool.inbox.markup import Line
from nomictool.inbox.messages import Message, cut_mbox, read_messages
from nomictool.inbox.threads import is_page, posts
from nomictool.problems import BadInput, NomicWarning, Problem
from nomictool.progress import tracked

_LABEL = "Reading the mail"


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
        found = posts(decode(raw, file), file) if is_page(raw) else []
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
