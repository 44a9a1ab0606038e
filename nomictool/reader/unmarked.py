"""Text that only a colon or its indentation sets off, and `TEXT`, which is text of any kind."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from nomictool.reader import moods, prose, signs
from nomictool.reader import vocabulary as v
from nomictool.reader.account import excerpt
from nomictool.reader.phrases import Facts, Parse, Parser, link
from nomictool.reader.quoting import NAME, UNENDED, Quotation, delimited, laid_out
from nomictool.reader.source import MAIL_WIDTH, Post
from nomictool.reader.vocabulary import worded
from nomictool.rulebook.sentences import is_finished

_COLON = re.compile(
    r"[ \t]*(?::-?|;(?=[ \t]*\n)|,(?=\s*[\"“{])|\.(?=[ \t]*\n(?:\s*\n[ \t]+\S|\s*(?:>|```"
    r"|`?\[start))))"
)
_TRAILING_COMMENT = re.compile(r"[.!?]\s+\[(?!\[)[^][]*\]\.?\Z")
_NOT_RULE_TEXT = (
    rf"(?:(?:then|also|and),? )?(?:{v.PLAY}|{v.EDIT})(?<!ing)(?<!s)|(?-i:I|I'm|We)"
    r"|this (?:proposal|change|amendment|fixes|should|would|just)|(?:upon|on) enactment|thanks"
    r"|(?:comments?|notes?|rationale|explanation|reason|justification)\s*:"
)
_ONLY_MARKS = re.compile(r"[^\w\s]+\n|[-=*<(]{2,} *(?i:begin|start)\b|```")
_TAGS = re.compile(
    r"\A`?(?:\[\w+(?:=.*?)?\]|<\w+(?: \w+=.*?)?>)|[\[<]/\w+[\]>]|\[(?i:end)\]|wrote:\n>"
)
_ITEM = re.compile(rf"{v.ITEM_MARK}|\*(?=\w)")


def _text(source: Post, at: int) -> Iterator[Parse]:
    colon = _COLON.match(source.text, at)
    after = colon.end() if colon else at
    marked = list(delimited(source, after))
    if marked and not (colon and _opens_a_sentence(source, marked[0][0])):
        found = marked
    else:
        found = list(_unmarked(source, after, announced=bool(colon)))
    for end, quotation in found:
        yield end, (("text", quotation), *[("loosely", True)] * (quotation.style == "flush"))


def _opens_a_sentence(source: Post, end: int) -> bool:
    """Whether a quotation is only the first words of a text, as in: "Cart" means a vehicle."""
    is_word = r"(?<=\w.) (?:is|are|means|refers|denotes|may|can|shall|must|has|have)"
    return bool(worded(is_word).match(source.text, end))


def _unmarked(source: Post, at: int, *, announced: bool) -> Iterator[tuple[int, Quotation]]:
    text, start = source.text, source.space(at)
    breaks = text.count("\n", at, start)
    margin, indent = source.indent(max(at - 1, 0)), source.indent(start)
    if start == len(text) or (text[start] in '"“{}' and not list(delimited(source, at))):
        return
    wrapped = at - source.line_start(at) + len(text[start : start + 30].split()[0]) >= MAIL_WIDTH
    hanging = re.compile(rf"\s*{v.ITEM_MARK}").match(text, source.line_start(at))
    if not (announced or breaks > 1 or (breaks and indent > margin and not (wrapped and hanging))):
        return
    if signs.is_connective(text, start) or signs.starts_cited_order(text, start):
        return
    ends: list[int] = []
    caution = ""
    if breaks and indent:
        end, doubt = _indented_end(source, start, min(margin, indent - 1))
        style = "indented"
    elif announced or (_introduces(text, at) and not signs.starts_order(text, start)):
        *ends, end = _flush_ends(source, start)
        if source.chosen_end in (*ends, end):
            ends, end = [], source.chosen_end or end
        elif ends and _runs_on(source, start, [*ends, end]):
            words = excerpt(text[start:end], last=True)
            ends, caution = [], f"nothing marks where a text ends; it was taken to end with {words}"
        style, doubt = "flush", ""
    else:
        return
    typed = text[start:end]
    if style == "indented":  # a line at the margin was wrapped by the mail
        typed = re.sub(r"\n(?=\S)", "\n" + " " * indent, typed)
    body = laid_out("\n" + " " * indent + typed if breaks else typed)
    if _TRAILING_COMMENT.search(body[-2000:]) or source.comment_end(start) == end:
        doubt = "the brackets at the end of its text may be a comment, or part of the text"
    if _ONLY_MARKS.match(body) or _TAGS.search(body):
        doubt = "the marks around its text may set it off, or be part of it"
    if not breaks and re.match(r"[a-z][^\n]*[\"“]", body):
        doubt = "the words after the colon may be new text, or more of the instruction"
    possible = (*ends, end) if ends else ()
    found = Quotation(body, style, doubt=doubt, caution=caution, ends=possible, span=(start, end))
    yield end, found


def _introduces(text: str, at: int) -> bool:
    """Whether the last word calls for a text, as "with" does and a rule's number does not."""
    last = r"\b(?:with|to|reads?|follows|following|text|full|whole|paragraphs?|sentences?|\w+ing)\Z"
    return bool(re.search(last, text[max(at - 20, 0) : at]))


def _lines(source: Post, start: int) -> Iterator[tuple[int, int, bool]]:
    """For each line after the first: where the last ended, where it starts, and if after a gap."""
    end = source.line_end(start)
    while (start := source.space(end)) < len(source.text):
        yield end, start, source.text.count("\n", end, start) > 1
        end = source.line_end(start)
        source.effort += 1


def _ends_sentence(source: Post, end: int) -> bool:
    return is_finished(source.text[max(end - 20, 0) : end])


def _indented_end(source: Post, start: int, margin: int) -> tuple[int, str]:
    text, doubt = source.text, ""
    for end, line, gap in _lines(source, start):
        if source.indent(line) <= margin:
            if gap or not _overflows(source, end, line):
                return end, doubt or _goes_on(source, line, source.indent(start))
            continue
        outdented = source.indent(line) < source.indent(start)
        if outdented and signs.resumes_order(text, line):
            return end, doubt
        if gap and signs.is_connective(text, line):
            return end, doubt
        if (gap or _ends_sentence(source, end)) and signs.starts_cited_order(text, line):
            doubt = "its indented text holds what looks like another instruction"
    return len(text.rstrip()), doubt


def _overflows(source: Post, end: int, line: int) -> bool:
    """Whether a line at the margin is only the rest of an indented one that the mail wrapped."""
    text, words = source.text, source.text[line : source.line_end(line)].split()
    full = end - source.line_start(end) + len(words[0]) >= MAIL_WIDTH
    if full and words in (["to"], ["by"], ["with"]) and text[end - 1].isalnum():
        return True
    if _interrupts(source, line) or signs.starts_order(text, line):
        return False
    if words[0][0].islower() and words[-1].endswith(":"):
        return False
    if _ends_sentence(source, end):
        return full and not worded(_NOT_RULE_TEXT).match(text, line)
    return True


def _goes_on(source: Post, line: int, indent: int) -> str:
    """A paragraph that lost its indentation looks like the end of the text, until more comes."""
    text, end = source.text, source.paragraph_end(line)
    following = source.space(end)
    if (
        following < len(text)
        and source.indent(following) == indent
        and _ends_sentence(source, end)
        and not source.comment_end(following)
        and not (_interrupts(source, line) or signs.starts_order(text, line))
        and not worded(_NOT_RULE_TEXT).match(text, line)
    ):
        return UNENDED
    return ""


def _interrupts(source: Post, line: int) -> bool:
    text, comment = source.text, source.comment_end(line)
    return (
        signs.resumes_order(text, line)
        or text.startswith("}", line)
        or bool(comment and text[comment : source.line_end(comment)].strip() in ("", "."))
        or bool(worded(r"otherwise\s*:").match(text, line))
    )


def _flush_ends(source: Post, start: int) -> list[int]:
    """Each place where text that nothing sets off may end, up to the next instruction."""
    ends: list[int] = []
    text, indented = source.text, 0
    opening = source.space(source.line_start(start))
    listed = opening < start and _ITEM.match(text, opening)  # the instruction is itself an item
    last, commented = len(text.rstrip()), None
    for end, line, gap in _lines(source, start):
        if commented and line < commented[1]:
            continue
        if signs.is_connective(text, line) or (gap and signs.resumes_order(text, line)):
            return [commented[0] if commented else end]
        next_item = (
            listed and _ITEM.match(text, line) and source.indent(line) <= source.indent(start)
        )
        if (
            next_item
            or _stops(source, end, line, gap=gap)
            or (gap and indented > 1 and not source.indent(line))
        ):
            last = end
            break
        comment = source.comment_end(line)
        if comment and not source.rest_of_line(comment).strip(" ."):
            commented = (commented[0] if commented else end, comment)
            continue
        if commented or _may_end(source, end, line, gap=gap):
            ends += dict.fromkeys([commented[0] if commented else end, end])
        commented = None
        indented += gap and bool(source.indent(line)) and not _ITEM.match(text, line)
    last = commented[0] if commented else last
    return sorted({*ends, *chat_starts(source, start, last), last})


def _stops(source: Post, end: int, line: int, *, gap: bool) -> bool:
    """Whether instructions go on at this line."""
    text = source.text
    if text.startswith("}", line) or signs.starts_cited_order(text, line):
        return True
    if not (gap or _ends_sentence(source, end)):
        return False
    if _ITEM.match(text, line) and not gap:
        return False
    otherwise = worded(r"otherwise\s*:").match(text, line)
    return bool(otherwise) or signs.resumes_order(text, line) or signs.starts_order(text, line)


def _may_end(source: Post, end: int, line: int, *, gap: bool) -> bool:
    """A text is one paragraph, with its list. Where people type long lines, a line is one too."""
    text = source.text
    before = text[source.line_start(end) : end].strip()
    if before.endswith((":", ":-", ";")) or worded(r"[,;] (?:and|or)\Z").search(before):
        return False
    if _ITEM.match(text, line):
        return (
            gap
            and _ends_sentence(source, end)
            and not (_ITEM.match(before) or source.indent(line) or source.indent(end))
        )
    if gap:
        return not source.indent(line)
    if source.indent(line):
        return False
    if _ends_sentence(source, end):
        return not (source.wraps(end) and source.is_wrapped)
    return not (source.wraps(end) or text[line].islower() or before.endswith(","))


def _runs_on(source: Post, start: int, ends: list[int]) -> bool:
    """Whether the last paragraph shows itself to be the rule's, and so all before it are."""
    before, last = source.text[start : ends[-2]], source.text[ends[-2] : ends[-1]]
    if any(chat_starts(source, start, ends[-1])) or re.search(r"(?m)^\s*(?:\[|//|/\*)", before):
        return False
    said = [prose.without_quotations(each) for each in prose.split_passage(last.strip())]
    if source.names.in_force(said[-1]):
        return True
    return all(moods.is_in_terms_of(before, sentence) for sentence in said)


def chat_starts(source: Post, start: int, end: int) -> Iterator[int]:
    """Where a text turns into the author's own words, or into an instruction, if it does."""
    passage = source.text[start:end]
    marks = [m for m in re.finditer(r"(?<=[.!?])[\"”)]?(?=\s+\S)|(?=\n)", passage) if m.end()]
    for mark, following in zip(marks, [*(m.end() for m in marks[1:]), None], strict=False):
        sentence = prose.without_quotations(passage[mark.end() : following])
        ordered = signs.starts_cited_order(passage, source.space(start + mark.end()) - start)
        if passage[: mark.end()].strip() and (ordered or moods.is_chat(sentence)):
            yield start + len(passage[: mark.end()].rstrip())
            return


def _labelled(source: Post, at: int) -> Iterator[Parse]:
    """'The text labelled "A" below', which stands further on, after "A:"."""
    for end, found in _LABEL(source, at):
        label = re.compile(rf"(?m)^[ \t]*(?P<label>{re.escape(Facts(found).get('name'))}):")
        places = list(label.finditer(source.text, end))
        if len(places) == 1:
            for last, text in delimited(source, places[0].end()):
                yield end, (("text", replace(text, span=(places[0].start("label"), last))),)


_LABEL = link("((the )?(text|block) )?(labell?ed|marked)( as)?") + NAME + link("below")
TEXT = Parser(_text) | Parser(_labelled)
