"""Text that only a colon or its indentation sets off, and `TEXT`, which is text of any kind."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nomictool.reader import landmarks
from nomictool.reader import vocabulary as v
from nomictool.reader.phrases import Phrase, Reading, wording
from nomictool.reader.quoting import Quotation, delimited, laid_out
from nomictool.reader.source import Source

MAIL_WIDTH = 70  # a line about this long may have been wrapped by a mail program

_COLON = re.compile(r"[ \t]*(?::-?|;(?=[ \t]*\n)|,(?=\s*[\"“{])|\.(?=[ \t]*\n\s*\n[ \t]+\S))")
_MAIL_QUOTED = re.compile(r"(?:[ \t]*>.*(?:\n|\Z))+")
_SENTENCE_END = re.compile(r"[.!?][\"”')\]]*\s*\Z")
_TRAILING_COMMENT = re.compile(r"[.!?]\s+\[(?!\[)[^][]*\]\.?\Z")
_NOT_RULE_TEXT = (
    rf"(?:(?:then|also|and),? )?(?:{v.PLAY}|{v.EDIT})(?<!ing)(?<!s)|(?-i:I|I'm|We)"
    r"|this (?:proposal|change|amendment|fixes|should|would|just)|(?:upon|on) enactment|thanks"
    r"|(?:comments?|notes?|rationale|explanation|reason|justification)\s*:"
)
_SIGNED = re.compile(r"(?:[-–—~]+ ?)?\w+(?: \w+)?,?(?:\n\w.{0,30})?\s*\Z")
_ONLY_MARKS = re.compile(r"[^\w\s]+\n|[-=*<(]{2,} *(?i:begin|start)\b")
_WHERE_IT_ENDS = "nothing marks where its text ends"


def _text(source: Source, at: int) -> Iterator[Reading]:
    colon = _COLON.match(source.text, at)
    after = colon.end() if colon else at
    marked = list(delimited(source, after))
    if marked and not (colon and _opens_a_sentence(source, marked[0][0])):
        found = marked
    else:
        found = list(_unmarked(source, after, announced=bool(colon)))
    return ((end, (("text", quotation),)) for end, quotation in found)


def _opens_a_sentence(source: Source, end: int) -> bool:
    """Whether a quotation is only the first words of a text, as in: "Cart" means a vehicle."""
    is_word = r"(?<=\w.) (?:is|are|means|refers|denotes|may|can|shall|must|has|have)"
    return bool(wording(is_word).match(source.text, end))


def _unmarked(source: Source, at: int, *, announced: bool) -> Iterator[tuple[int, Quotation]]:
    text, start = source.text, source.space(at)
    breaks = text.count("\n", at, start)
    margin, indent = source.indent(max(at - 1, 0)), source.indent(start)
    if start == len(text) or (text[start] in '"“{}' and not list(delimited(source, at))):
        return
    if breaks and (quoted := _MAIL_QUOTED.match(text, source.line_start(start))):
        raw = re.sub(r"(?m)^[ \t]*> ?", "", quoted[0])
        yield quoted.start() + len(quoted[0].rstrip()), Quotation(laid_out(f"\n{raw}"), "indented")
        return
    wrapped = at - source.line_start(at) + len(text[start : start + 30].split()[0]) >= MAIL_WIDTH
    hanging = re.compile(rf"\s*{v.BULLET}").match(text, source.line_start(at))
    if not (announced or breaks > 1 or (breaks and indent > margin and not (wrapped and hanging))):
        return
    if landmarks.is_connective(text, start) or landmarks.starts_cited_order(text, start):
        return
    if breaks and indent:
        end, doubt = _indented_end(source, start, min(margin, indent - 1))
        style = "indented"
    elif announced or (_introduces(text, at) and not landmarks.starts_order(text, start)):
        end, doubt = _flush_end(source, start)
        style = "flush"
    else:
        return
    body = laid_out("\n" + " " * indent + text[start:end] if breaks else text[start:end])
    if _TRAILING_COMMENT.search(body[-2000:]) or source.comment_end(start) == end:
        doubt = "the brackets at the end of its text may be a comment, or part of the text"
    if _ONLY_MARKS.match(body):
        doubt = "the marks on its first line may open the text, or be part of it"
    if not breaks and re.match(r"[a-z][^\n]*[\"“]", body):
        doubt = "the words after the colon may be new text, or more of the instruction"
    yield end, Quotation(body, style, doubt=doubt)


def _introduces(text: str, at: int) -> bool:
    """Whether the last word calls for a text, as "with" does and a rule's number does not."""
    last = r"\b(?:with|to|reads?|follows|following|text|full|whole|paragraphs?|sentences?|\w+ing)\Z"
    return bool(re.search(last, text[max(at - 20, 0) : at]))


def _lines(source: Source, start: int) -> Iterator[tuple[int, int, bool]]:
    """For each line after the first: where the last ended, where it starts, and if after a gap."""
    end = source.line_end(start)
    while (start := source.space(end)) < len(source.text):
        yield end, start, source.text.count("\n", end, start) > 1
        end = source.line_end(start)
        source.effort += 1


def _ends_sentence(source: Source, end: int) -> bool:
    return bool(_SENTENCE_END.search(source.text[max(end - 20, 0) : end]))


def _indented_end(source: Source, start: int, margin: int) -> tuple[int, str]:
    text, doubt = source.text, ""
    for end, line, gap in _lines(source, start):
        if source.indent(line) <= margin:
            if gap or not _overflows(source, end, line):
                return end, doubt or _goes_on(source, line, source.indent(start))
            continue
        outdented = source.indent(line) < source.indent(start)
        if outdented and landmarks.resumes_order(text, line):
            return end, doubt
        if gap and landmarks.is_connective(text, line):
            return end, doubt
        if (gap or _ends_sentence(source, end)) and landmarks.starts_cited_order(text, line):
            doubt = "its indented text holds what looks like another instruction"
    return len(text.rstrip()), doubt


def _overflows(source: Source, end: int, line: int) -> bool:
    """Whether a line at the margin is only the rest of an indented one that the mail wrapped."""
    text, words = source.text, source.text[line : source.line_end(line)].split()
    full = end - source.line_start(end) + len(words[0]) >= MAIL_WIDTH
    if full and words in (["to"], ["by"], ["with"]) and text[end - 1].isalnum():
        return True
    if _interrupts(source, line) or landmarks.starts_order(text, line):
        return False
    if words[0][0].islower() and words[-1].endswith(":"):
        return False
    if _ends_sentence(source, end):
        return full and not wording(_NOT_RULE_TEXT).match(text, line)
    return True


def _goes_on(source: Source, line: int, indent: int) -> str:
    """A paragraph that lost its indentation looks like the end of the text, until more comes."""
    text, end = source.text, source.paragraph_end(line)
    following = source.space(end)
    if (
        following < len(text)
        and source.indent(following) == indent
        and _ends_sentence(source, end)
        and not source.comment_end(following)
        and not (_interrupts(source, line) or landmarks.starts_order(text, line))
        and not wording(_NOT_RULE_TEXT).match(text, line)
    ):
        return _WHERE_IT_ENDS
    return ""


def _interrupts(source: Source, line: int) -> bool:
    text, comment = source.text, source.comment_end(line)
    return (
        landmarks.resumes_order(text, line)
        or text.startswith("}", line)
        or bool(comment and text[comment : source.line_end(comment)].strip() in ("", "."))
        or bool(wording(r"otherwise\s*:").match(text, line))
    )


def _flush_end(source: Source, start: int) -> tuple[int, str]:
    text, doubt, indented = source.text, "", 0
    for end, line, gap in _lines(source, start):
        if gap or _ends_sentence(source, end):
            if _interrupts(source, line) or landmarks.starts_order(text, line):
                return end, doubt
        elif landmarks.is_connective(text, line) or landmarks.starts_cited_order(text, line):
            return end, doubt
        if gap and not source.indent(line):
            if indented > 1:  # only its first paragraph lacked the indentation
                return end, doubt
            if wording(_NOT_RULE_TEXT).match(text, line) or _SIGNED.match(text, line):
                doubt = _WHERE_IT_ENDS
        if gap and source.indent(line) and not re.compile(v.BULLET).match(text, line):
            indented += 1
    return len(text.rstrip()), doubt


TEXT = Phrase(_text)
