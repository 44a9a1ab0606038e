"""Where a sentence of prose ends, and where a remark that is no instruction does."""

from __future__ import annotations

import re

from nomictool.reader import landmarks
from nomictool.reader import vocabulary as v
from nomictool.reader.phrases import wording
from nomictool.reader.prose import why_unread
from nomictool.reader.source import Source

_MARK = re.compile(r"[\[{(]|\"[^\"]{0,2000}\"|“[^”]{0,2000}”|[.!?]+(?=\s|\Z)|\n")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\b(?:e\.g|i\.e|syn|etc|vs|cf|Mr|Mrs|Ms|Dr|St|No))\Z")
_BLOCK = re.compile(rf"[{{\"“]|{v.BULLET}")
_REMARK = (
    r"(?:comments?|commentary|rationale|explanation|justification|reason(?:ing|s)?|background"
    r"|summary|discussion|notes?)\s*:"
)
_HEADING = re.compile(
    r"(?:([=*_-])\1+ *\w.{0,80}?\1{2,}|\w.{0,80}\n[=-]{3,}|(?:Part \w+:? )?[A-Z][\w-]+:"
    r"|(?:SECTION|PART) \w+[.:] [A-Z ,'&-]+)"
    r"[ \t]*(?=\n)"
)
_FOR_REFERENCE = (
    r"for (?:reference|context|comparison|convenience),? [^.:]{0,80}"
    r"\b(?:currently|now|present(?:ly)?|current|would|will)\b[^.:]{0,60}:"
)
_RECITAL = r"(?:and )?whereas"
_RESOLVED = r"\b(?:now,? )?(?:therefore,? )?(?:be it|it is)|\bresolved?(?: the following| that)?:?"


def sentence_end(source: Source, at: int) -> int:
    """The end of the sentence at `at`, with any block or list that it announces."""
    text, position = source.text, at
    while mark := _MARK.search(text, position):
        position = source.closer(mark.start()) or mark.end()
        if mark[0] == "\n":
            line = source.space(position)
            gap = "\n" in text[position:line]
            before = text[max(at, mark.start() - 200) : mark.start()].rstrip()
            if landmarks.starts_order(text, line) and (gap or text[line : line + 1].isupper()):
                return mark.start()
            announced = before.endswith(":") and line < len(text)
            if announced and (source.indent(line) or _BLOCK.match(text, line)):
                return _block_end(source, line)
            if gap and not announced and not landmarks.resumes_order(text, line):
                return mark.start()
            position = line
        elif mark[0][0] in ".!?" and not _ABBREVIATION.search(
            text[max(0, mark.start() - 5) : mark.start()]
        ):
            if not re.fullmatch(v.LABEL, text[at:position]):
                return position
        elif mark[0][-2:-1] == "." and text[source.space(position) :][:1].isupper():
            return position
    return len(text)


def _block_end(source: Source, line: int) -> int:
    text = source.text
    while True:
        end = source.closer(line) if text[line] == "{" else None
        end = end or source.paragraph_end(line)
        line = source.space(end)
        if line == len(text) or landmarks.starts_cited_order(text, line):
            return end
        if not (
            source.indent(line) or _BLOCK.match(text, line) or landmarks.resumes_order(text, line)
        ):
            return end


def remark_end(source: Source, at: int) -> int | None:
    """The end of a "Comment:" or a "Whereas ..." that starts at `at`, if one does."""
    text = source.text
    if wording(_RECITAL).match(text, at):
        end = _before_order(source, at, source.paragraph_end(at))
        resolved = wording(_RESOLVED).search(text, at, end)
        if resolved is None:
            return end
        return resolved.end() if resolved[0].lower().startswith("resolve") else resolved.start()
    if wording(_FOR_REFERENCE).match(text, at):
        return sentence_end(source, at)
    if (title := _HEADING.match(text, at)) and source.opens_line(at):
        ordered = landmarks.starts_order(text, source.skip(title.end()))
        words = re.sub(r"^(?:SECTION|PART) \w+[.:] ", "", title[0].strip("=*_-: \n"))
        if ordered and not why_unread(words.capitalize()):
            return title.end()
    heading = wording(_REMARK).match(text, at)
    if heading and source.opens_line(at):
        alone = source.space(heading.end()) > source.line_end(at)
        if alone or not heading[0].lower().startswith("note"):
            return _before_order(source, at, len(text) if alone else source.paragraph_end(at))
    return None


def unclosed_comment_end(source: Source, at: int) -> int | None:
    """The end of the paragraph, if it opens with a lone "[" and holds no instruction."""
    end = source.paragraph_end(at)
    starts = re.compile(r"\[+\s*|[.\n]\s*").finditer(source.text, at, end)
    return None if any(landmarks.starts_order(source.text, s.end()) for s in starts) else end


def _before_order(source: Source, at: int, limit: int) -> int:
    """The limit, or the line before it at which instructions begin again."""
    end = source.line_end(at)
    while (line := source.space(end)) < limit:
        if source.text[line].isupper() and landmarks.starts_order(source.text, line):
            return end
        end = source.line_end(line)
    return limit
