"""Lines that are drawn as headings: by Markdown, by wiki text, by a typist, or by `render`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from nomictool.importers import about
from nomictool.importers.labels import Label, is_sentence, read_label, titled
from nomictool.importers.page import THICK, THIN, BookHeading, BookPage, most
from nomictool.inbox.inline import anchor_name
from nomictool.rulebook.outline import marked_heading

_FENCED = re.compile(r"\s*(?P<marks>([:=*~#+-])\2++)(?P<words>.*?\w.*?)(?P=marks)")
_VERBATIM = re.compile(r"<!--|<(pre|nowiki|syntaxhighlight|source)\b[^<>/]*>")
_LONGEST = 2000  # characters in a heading

RENDERED_MARGIN = 4  # of prose, in the plain text that `render` writes


def drawn_headings(page: BookPage) -> list[BookHeading]:
    found = list(_plain(page) if page.markup == "plain" else _in_markup(page))
    if page.declared:
        return [heading for heading in found if _is_rendered(page, heading)]
    repeated = Counter(heading.label.title.rstrip(":") for heading in found)["History"] > 1
    found = [h for h in found if not (repeated and h.label.title.rstrip(":") == "History")]
    # "3 Strikes" is a title, unless the headings beside it are numbered too.
    by_style: dict[str, list[str | None]] = {}
    for heading in found:
        by_style.setdefault(heading.style, []).append(heading.label.id)
    numbered = {style: most(ids) for style, ids in by_style.items()}
    return [
        h
        if numbered[h.style] or _is_plainly_numbered(h.label)
        else replace(h, label=titled(page.whole_title(h)))
        for h in found
    ]


def _is_plainly_numbered(label: Label) -> bool:
    if not label.id or label.word or not label.title:
        return True
    return label.id[0].isdigit() and bool(label.separator or "." in label.id)


def _is_rendered(page: BookPage, heading: BookHeading) -> bool:
    """`render` gives each of its headings an anchor or a level of its own."""
    if page[heading.end].startswith("<!-- typed:"):
        return False
    return heading.level <= 2 or (heading.label.word == "rule" and heading.level == 3)


def _marked(
    page: BookPage, index: int, level: int, start: int, end: int, below: int = 0
) -> BookHeading:
    words = page.words(index, start, end)
    label = read_label(words, whole_title=bool(page.declared))
    if page.declared and label.word != {2: "section", 3: "rule"}.get(level):
        label = titled(words)
    above = index
    if anchor_name(page[index - 1]) and not page.words(index - 1).text:
        above -= 1
    tag = None if page.declared else anchor_name(page[above]) or anchor_name(page[index])
    return BookHeading(above, index, index + 1 + below, label, f"level {level}", level, tag=tag)


def _in_markup(page: BookPage) -> Iterator[BookHeading]:
    underlined = _underlined(page) if page.markup == "markdown" else {}
    _mark_verbatim(page)
    for index in page.open_lines():
        line = page[index]
        if len(line) > _LONGEST:
            continue
        if marked := marked_heading(line, page.markup):
            level, words = marked
            yield _marked(page, index, level, words.start, words.end)
        elif index in underlined and not page.declared:
            yield _marked(page, index, underlined[index], 0, len(line), below=1)


def _underlined(page: BookPage) -> dict[int, int]:
    """The levels of Markdown's underlined headings, by line. Its fenced code is marked verbatim."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable(["inline", "html_block", "reference"])
    underlined = {}
    for token in parser.parse("\n".join(page[i] for i in range(len(page.lines)))):
        if token.type == "fence" and token.map:
            page.verbatim.update(range(*token.map))
        elif token.type == "heading_open" and token.markup in "=-" and token.map:
            first, end = token.map
            if end - first == 2 and not token.level and not is_sentence(page[first].strip()):
                underlined[first] = int(token.tag[1])
    return underlined


def _mark_verbatim(page: BookPage) -> None:
    """Comments and preformatted blocks that run over several lines. One never closed is text."""
    opened, closing = 0, ""
    for index, line in enumerate(page.lines):
        if closing and closing in line:
            page.verbatim.update(range(opened + 1, index + 1))
            closing = ""
        elif (
            not closing and index not in page.verbatim and (tags := list(_VERBATIM.finditer(line)))
        ):
            ending = f"</{tags[-1][1]}>" if tags[-1][1] else "-->"
            quoted = line[: tags[-1].start()].endswith(("\\", "`"))
            if not quoted and ending not in line[tags[-1].end() :]:
                opened, closing = index, ending


def _plain(page: BookPage) -> Iterator[BookHeading]:
    """Levels go by the order in which the styles first appear."""
    levels: dict[str, int] = {}
    taken = 0
    for index in page.open_lines():
        if len(page[index]) <= 200 and (heading := _decorated(page, index, taken)):
            taken = heading.end
            yield replace(heading, level=min(levels.setdefault(heading.style, len(levels) + 1), 9))


def _decorated(page: BookPage, index: int, taken: int) -> BookHeading | None:
    line = page[index]
    if fenced := _FENCED.fullmatch(line):
        label = read_label(page.words(index, *fenced.span("words")))
        return BookHeading(index, index, index + 1, label, f"between {fenced['marks']}")
    label = read_label(page.words(index))
    if label.word == "rule":
        return None  # known by its words, however it is ruled off
    over = page[index - 1].strip()[0] if page.is_ruled(index - 1) and index > taken else ""
    under = page[index + 1].strip()[0] if page.is_ruled(index + 1) else ""
    flush = page.indent(index) <= page.indent(index + (-1 if over else 1))
    # A ruled line that touches the text above it closes that text, and opens nothing.
    opens = page.is_gap(index - 2) or page.indent(index - 2) > page.indent(index - 1)
    if over == "=" and opens and (flush or under):
        return BookHeading(index - 1, index, index + 1 + (under == over), label, "below =")
    titular = not is_sentence(label.title) and (label.id or not label.title.endswith("."))
    if under and page.set_off(index) and titular and (flush or over == under):
        start = index - (over == under)
        return BookHeading(start, index, index + 2, label, f"above {under}")
    return None


def rendered_headings(page: BookPage) -> list[BookHeading]:
    """Those of plain text as `render` writes it, which needs no guesswork: all prose is indented.

    There are none at all if any line is out of that layout.
    """
    if page.markup != "plain" or not page[0] or page[1] != THICK:
        return []
    headings = [BookHeading(0, 0, 2, titled(page.words(0)), "above =", 1)]
    for index in range(2, len(page.lines)):
        above, line = page[index - 1], page[index]
        if not line or page.indent(index) or line in (THICK, THIN):
            continue
        words = page.words(index)
        label = read_label(words, whole_title=True)
        if above == THICK and index > 2:
            label = label if label.word == "section" else titled(words)
            headings.append(BookHeading(index - 1, index, index + 1, label, "below =", 2))
        elif above == THIN and line.startswith(f"Rule {label.id}/{label.revision}"):
            if page[index + 1] or (label.title and label.separator != ":"):
                return []
            headings.append(BookHeading(index, index, index + 1, label, "rule", 60))
        elif headings[-1].style != "rule" or not about.label_of(page, index):
            return []
    if not any(heading.style == "rule" for heading in headings):
        return []
    page.verbatim.update(index for index in range(len(page.lines)) if page.indent(index))
    return headings
