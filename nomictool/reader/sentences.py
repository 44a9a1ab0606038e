"""Where a sentence of prose ends, and where a remark that is no instruction does."""

from __future__ import annotations

import re

from nomictool.reader import moods, prose, signs
from nomictool.reader import vocabulary as v
from nomictool.reader.source import Post
from nomictool.reader.vocabulary import worded
from nomictool.rulebook.labels import NUMERAL
from nomictool.rulebook.sentences import ABBREVIATION

_MARK = re.compile(r"[\[{(]|\"[^\"]{0,2000}\"|“[^”]{0,2000}”|[.!?]+(?=\s|\Z)|\n")
_ABBREVIATION = re.compile(rf"{ABBREVIATION.pattern}|\b(?:[A-Z]|etc|No)\Z")
_BLOCK = re.compile(rf"[{{\"“>]|{v.ITEM_MARK}")
_UNFINISHED = rf"(?:[,;]|\b(?:{v.CARRIES_ON}|the|an?|is|are|that))\Z"
_REMARK = (
    r"[*_']*(?:comments?|commentary|rationale|explanation|justification|reason(?:ing|s)?|background"
    r"|summary|discussion|notes?|motivation|why|flavou?r(?: text)?)[*_']*\s*:[*_']*"
)
_PART = rf"(?:(?:SECTION|PART) \w+|{NUMERAL}|\d+)[.:] "
_HEADING = re.compile(
    r"(?:([=*_-])\1+ *\w.{0,80}?\1{2,}|\w.{0,80}\n[=-]{3,}|(?:Part \w+:? )?[A-Z][\w-]+:"
    rf"|{_PART}[A-Z ,'&-]+)"
    r"[ \t]*(?=\n)"
)
_FOR_REFERENCE = (
    r"for (?:reference|context|comparison|convenience),? [^.:]{0,80}"
    r"\b(?:currently|now|present(?:ly)?|current|would|will)\b[^.:]{0,60}:"
)
_RECITAL = r"(?:and )?whereas"
_RESOLVED = r"\b(?:now,? )?(?:therefore,? )?(?:be it|it is)|\bresolved?(?: the following| that)?:?"
_SIGN_OFF = re.compile(
    r"(?:[A-Z][\w ]{1,15},\s*)?(?:[-–—~]+ ?\w[\w.]*|[A-Z][\w.]*)(?: [A-Z][\w.]*)?"
)


def sentence_end(source: Post, at: int) -> int:
    """The end of the sentence at `at`, with any block or list that it announces."""
    text, position, listing = source.text, at, False
    while mark := _MARK.search(text, position):
        position = source.closer(mark.start()) or mark.end()
        if mark[0] == "\n":
            line = source.space(position)
            gap = "\n" in text[position:line]
            before = text[max(at, mark.start() - 200) : mark.start()].rstrip()
            if signs.starts_order(text, line) and (gap or text[line : line + 1].isupper()):
                return mark.start()
            announced = before.endswith((":", ":-")) and line < len(text)
            if announced and (source.indent(line) or _BLOCK.match(text, line)):
                return _block_end(source, line)
            listing = listing or announced
            apart = gap or (not listing and _starts_afresh(source, mark.start(), before))
            if apart and not announced and not signs.resumes_order(text, line):
                return mark.start()
            position = line
        elif mark[0][0] in ".!?" and not _ABBREVIATION.search(text, mark.start() - 6, mark.start()):
            if not re.fullmatch(v.LABEL, text[at:position]):
                return position
        elif mark[0][-2:-1] == "." and text[source.space(position) :][:1].isupper():
            return position
    return len(text)


def _starts_afresh(source: Post, end: int, before: str) -> bool:
    """Whether the next line is a new sentence, though this one has no full stop."""
    line = source.space(end)
    if source.quote(line):
        return True
    unfinished = worded(_UNFINISHED).search(before[-20:]) or source.wraps(end)
    return source.text[line : line + 1].isupper() and not unfinished


def _block_end(source: Post, line: int) -> int:
    text = source.text
    while True:
        quote = source.quote(line)
        end = source.closer(line) if text[line] == "{" else quote and quote[0]
        end = end or source.paragraph_end(line)
        line = source.space(end)
        if line == len(text) or signs.starts_cited_order(text, line):
            return end
        if not (source.indent(line) or _BLOCK.match(text, line) or signs.resumes_order(text, line)):
            return end


def remark_end(source: Post, at: int) -> int | None:
    """The end of a "Comment:", a "Whereas ..." or a heading that starts at `at`, if one does."""
    text = source.text
    if worded(_RECITAL).match(text, at):
        return _recital_end(source, at)
    if worded(_FOR_REFERENCE).match(text, at):
        return sentence_end(source, at)
    if (title := _HEADING.match(text, at)) and source.opens_line(at):
        ordered = signs.starts_order(text, source.skip(title.end()))
        words = re.sub(f"^{_PART}", "", title[0].strip("=*_-: \n")).capitalize()
        doubt = prose.doubt_about(words, source.names)
        named = doubt in (None, prose.NO_MOOD) or source.names.titled(words)
        if ordered and named and not moods.is_time(words):
            return title.end()
    heading = worded(_REMARK).match(text, at)
    if heading and source.opens_line(at):
        alone = source.space(heading.end()) > source.line_end(at)
        if alone or "note" not in heading[0].lower():
            return _before_order(source, at, len(text) if alone else source.paragraph_end(at))
    return None


def _recital_end(source: Post, at: int) -> int:
    """A recital gives a reason, and may run straight on into what is resolved."""
    text, end = source.text, _before_order(source, at, source.paragraph_end(at))
    if resolved := worded(_RESOLVED).search(text, at, end):
        return resolved.end() if resolved[0].lower().startswith("resolve") else resolved.start()
    for mark in re.compile(r"[,;:.!?]\s+").finditer(text, at, end):
        rest = text[mark.end() : min(end, mark.end() + 300)]
        if mark[0][0] in ".!?" or prose.is_order(rest, source.names) or moods.is_edit(rest):
            return mark.start() + 1
    return end


def is_sign_off(source: Post, at: int) -> bool:
    """Whether only a name is left, as in "Cheers, Ada"."""
    if len(source.text) - at > 200 or not source.opens_line(at):
        return False
    rest = source.text[at:].strip()
    words = rest.strip("-–—~ ")
    known = moods.is_edit(words) or source.names.in_sentence(words) or signs.is_condition(words)
    ids = source.names.ids.keys() & words.split()[1:]
    cites = ids or re.search(rf" (?:{signs.CITED})", words, re.I)
    return (
        bool(_SIGN_OFF.fullmatch(rest))
        and not (known or cites)
        and not re.search(r"\w\w[.!]", rest)
    )


def unclosed_comment_end(source: Post, at: int) -> int | None:
    """The end of the paragraph, if it opens with a lone "[" and holds no instruction."""
    end = source.paragraph_end(at)
    return None if source.closer(at) or signs.gives_orders(source.text[at:end]) else end


def _before_order(source: Post, at: int, limit: int) -> int:
    """The limit, or the line before it at which instructions begin again."""
    end = source.line_end(at)
    while (line := source.space(end)) < limit:
        words = source.rest_of_line(line)
        if words[0].isupper() and (
            signs.starts_order(source.text, line)
            or (not source.wraps(end) and prose.is_order(words, source.names))
        ):
            return end
        end = source.line_end(line)
    return limit
