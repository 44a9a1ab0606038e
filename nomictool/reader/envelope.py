"""Finds the proposal within a message: what is chat, what is wrapping, and what is signature."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from nomictool.inbox.blocks import DIVIDER, read_blocks
from nomictool.inbox.markup import DEEPEST, Line
from nomictool.reader import signs
from nomictool.reader import vocabulary as v
from nomictool.reader.headers import FIELD, NUMBERED, Header
from nomictool.reader.source import Post
from nomictool.reader.vocabulary import worded

HISTORY = "-- Original Message --"  # the line above what `with_history_quoted` has quoted
_EARLIER = re.compile(r"\s*-+ ?(?:Original|Forwarded) [Mm]essage ?-+\s*")
# As mail programs head an earlier message.
_FROM = re.compile(r"[ *]*(?:From|Von|De|Van|Da) ?:")
_SENT = re.compile(r"(?m)^[ *]*(?:Sent|Date|Gesendet|Datum|Envoyé|Enviad.*|Verzonden|Inviato) ?:")
_SUBJECT = re.compile(r"(?m)^[ *]*(?:Subject|Betreff|Objet|Ass?unto|Onderwerp|Oggetto) ?:")
ATTRIBUTION = re.compile(
    r"(?:On\b.{0,200}\n)?.{0,200}\b(?:wrote|writes|said):\s*|-+ ?(?:Original"
    r"|Forwarded) [Mm]essage.*"
)
_AUTHOR = re.compile(
    r"(?:^|, |[AP]M )(?P<name>[^\W\d][^,<\d]{0,40}?)(?: via \S+)?(?: <.*>)? wrote:"
)

_TITLE = r"\"[^\"]{1,200}\"|“[^”]{1,200}”|_+[^_\n]{1,200}_+"
_WE = r"\b(?:I|we)(?: hereby| also| now| would like to|['’]d like to)*"
_PROPOSAL = r"(?:proposal|prop|motion)"
_THIS_PROPOSAL = (
    rf"(?:(?:the following|this|an?|another|my|the)(?: \w+)? {_PROPOSAL}(?: #?p?(?P<id>\d{{1,9}}))?"
    rf"|{_PROPOSAL} #?p?(?P<number>\d{{1,9}}))"
)
# "I submit the following proposal, titled "Lamps" (AI=2):"
_COVERING = (
    rf"(?:{_WE} (?:(?:re-?)?submit|create|make|propose|revise|amend|offer|present)(?: and \w+)? "
    rf"{_THIS_PROPOSAL}|{_WE} (?:propose|submit)(?: the following| this)?(?=[,:;])"
    rf"|(?m:^)replace (?:in its entirety )?(?:the|my) {_PROPOSAL}(?= (?:{v.NAMED})))"
    rf"(?:[,:]?(?: (?:{v.NAMED}),?)?[^\S\n]+(?P<title>{_TITLE}|(?-i:[A-Z])[^\n:;,(]{{0,80}}?"
    r"(?=(?: with (?:this|the|the following) text| as follows)?:)))?"
    r"(?P<aside>,? (?:with (?:an )?)?\(?(?:AI|adoption index)[ =:-]*(?:of )?[\d.]*\d[^"
    r"()\n:]{0,40}\)?)?"
    r"(?:,? (?:with|to read|to|which reads|reading|as follows?|(?:the|this)(?: following)?|text"
    r"|body|and(?= (?:the|this|text|body)\b)|and pend it[^\n:.]{0,40}))*"
    r"(?:[^\S\n]*[:;.]?[^\S\n]*(?=\n|\{|\Z)|:| to (?=propose))"
)
_TITLE_LINE = re.compile(r"(?im)^(?:\[|re:|\w+-\w+:|(?:subject|title|prop\w*)[ \d/]*:).*[^.\s] *$")
_BEGINS = r"[\W_]*(?:begin|start)(?: of)?[\W_]*proposal[\W_]*"
_ENDS = r"[^\na-z0-9]*end(?: of)?[^\na-z0-9]*proposal[^\na-z0-9]*"


class Stretch(NamedTuple):
    kind: str  # "chat", "wrapping", "body" or "signature"
    end: int


def unquoted(lines: Sequence[Line]) -> tuple[list[Line], str | None]:
    """A message that is all quotation, without the marks; and whom it quotes, if it says."""
    author, lines = None, with_history_quoted(lines)
    for _ in range(DEEPEST):
        found = [block for block in read_blocks(lines) if block.kind != "signature"]
        own = [block.text.strip() for block in found if block.kind != "quote"]
        if len(own) == len(found) or len(own) > 1 or not all(map(ATTRIBUTION.fullmatch, own)):
            break
        if own:
            named = _AUTHOR.search(" ".join(own[0].split()))
            author = named["name"] if named else ""
        inner = {
            b.index + n: row for b in found if b.kind == "quote" for n, row in enumerate(b.inner)
        }
        lines = [inner.get(n, line) for n, line in enumerate(lines)]
    return list(lines), author


def with_history_quoted(lines: Sequence[Line]) -> Sequence[Line]:
    """Some mail programs put the earlier message below a reply with no marks on its lines."""
    written = False
    for n, (text, number) in enumerate(lines):
        below = lines[n + 1].text if n + 1 < len(lines) else ""
        near = [row.text for row in lines[max(n - 1, 0) : n + 8]] if _FROM.match(text) else []
        head = "\n".join([*near[:1], *takewhile(str.strip, near[1:])])
        headed = bool(_SENT.search(head) and (written or _SUBJECT.search(head)))
        if (headed or _EARLIER.fullmatch(text)) and not below.startswith(">"):
            rest = [Line(f"> {row.text}", row.number) for row in lines[n + (not headed) :]]
            return [*lines[:n], Line("", number), Line(HISTORY, number), *rest]
        written = written or (text.endswith((".", "!", "?")) and not FIELD.fullmatch(text))
    return lines


def coverings(text: str) -> Iterator[re.Match[str]]:
    """Each sentence that hands a proposal in, but for those in a quoted message."""
    for found in worded(_COVERING).finditer(text):
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        untitled = re.sub(_TITLE, "¤", found[0])
        if not line.lstrip().startswith(">") and not worded(signs.CITED).search(untitled):
            yield found


def stretches(source: Post, lines: Sequence[Line], header: Header) -> list[Stretch]:
    """The message from its start to its end. What its covering words say goes in the header."""
    text = source.text
    signed = _signature(text, lines)
    before: list[Stretch] = []
    after: list[Stretch] = []
    start, end = 0, signed
    covering = next(coverings(text[:signed]), None)
    if covering and not signs.gives_orders(_without_title(text[: covering.start()])):
        _note(covering, header)
        start = covering.end()
        before += [Stretch("chat", covering.start()), Stretch("wrapping", start)]
    for _ in range(3):
        marks = _enclosure(source, start, end)
        if marks is None:
            break
        before += [
            Stretch("chat" if not before else "body", marks[0]),
            Stretch("wrapping", marks[1]),
        ]
        after = [Stretch("wrapping", marks[3]), Stretch("chat", end), *after]
        start, end = marks[1], marks[2]
    return [*before, Stretch("body", end), *after, Stretch("signature", len(text))]


def _without_title(text: str) -> str:
    """The text with spaces for a subject or a title, which may well read as an order."""
    return _TITLE_LINE.sub(lambda line: " " * len(line[0]), text[:1000]) + text[1000:]


def _note(covering: re.Match[str], header: Header) -> None:
    if number := covering["id"] or covering["number"]:
        header.id = f"p{number}"
    if covering["title"]:
        header.subject = " ".join(covering["title"].strip('"“”_').split()).rstrip(",")
        header.title = header.subject
    header.aside(covering["aside"] or "")


def _signature(text: str, lines: Sequence[Line]) -> int:
    last = read_blocks(lines)[-1:]
    if not last or last[0].kind != "signature":
        return len(text)
    # Without its space, "--" may just as well stand between two instructions.
    if last[0].lines[0].text == "--" and signs.gives_orders(last[0].text):
        return len(text)
    return len(text) - len(last[0].text)


def _enclosure(source: Post, start: int, end: int) -> tuple[int, int, int, int] | None:
    """Where the marks around all the instructions start and end: the opening, then the closing."""
    text = source.text
    first = signs.order_within(_without_title(text[start:end]))
    if first is None:
        return None
    opening = re.compile(r"(?m)^[ \t]*\S.*|(?<=[:;])[ \t]*\{.*")
    for line in opening.finditer(text, start, start + first + 1):
        at = source.space(line.start())
        marks = _pair(source, at, end)
        if marks and marks[2] > start + first and not signs.gives_orders(text[marks[3] : end]):
            announced = re.search(rf"(?i)\b(?:{v.EDIT}|rule)\b[^.]*:\s*\Z", text[start:at][-200:])
            return None if announced else marks
    return None


def _pair(source: Post, at: int, end: int) -> tuple[int, int, int, int] | None:
    text, line = source.text, source.rest_of_line(at)
    if line.startswith("{") and not DIVIDER.fullmatch(line) and (closer := source.closer(at)):
        count = 1
        while text.startswith("{", at + count) and source.closer(at + count) == closer - count:
            count += 1
        return (at, at + count, closer - count, closer) if closer <= end else None
    if worded(_BEGINS).fullmatch(line):
        closing = worded(rf"(?m:^){_ENDS}(?m:$)")
    elif DIVIDER.fullmatch(line) and (not _underlines(source, at) or _heads(source, at)):
        closing = re.compile(rf"(?m)^[ \t]*{re.escape(line)}[ \t]*$")
    else:
        return None
    found = [*closing.finditer(text, source.line_end(at), end)][-1:]
    return (at, at + len(line), *found[0].span()) if found else None


def _underlines(source: Post, at: int) -> bool:
    above = source.line_start(at) - 1
    return above > 0 and bool(source.text[source.line_start(above) : above].strip())


def _heads(source: Post, at: int) -> bool:
    return bool(NUMBERED.fullmatch(source.rest_of_line(source.space(source.line_end(at)))))
