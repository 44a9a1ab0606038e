"""A rulebook's file as lines: its markup, and which lines belong to which rule, or to none."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import inf

from nomictool.importers.labels import Label, read_label
from nomictool.inbox.inline import RULED, Visible, visible
from nomictool.problems import Place, Problem
from nomictool.rulebook.model import Book, Rule, Section
from nomictool.rulebook.outline import marked_heading
from nomictool.rulebook.spans import margin_of

DRAWN = 9  # the deepest level of a heading that is drawn as one
HEADING_LIMIT = 400  # characters of a line that are searched for a heading's words
THICK, THIN = "=" * 72, "-" * 72  # the lines that `render` rules in plain text
BOLD = re.compile(r"\s*(?:[-*+]\s+|[;:]\s*)?(?P<mark>\*\*|__|'''|<b>|<strong>)")

_RULED = re.compile(RULED)
_DECLARED = re.compile(r"<!-- nomictool markup: (plain|markdown|mediawiki|moin) -->")
_MOIN = re.compile(
    r"(?m)^#(?:format wiki|acl |pragma |# nomictool markup)|<<(?:TableOfContents|Anchor\(|BR>>)"
)
_MOIN_DECLARED = re.compile(r"## nomictool markup: (plain|markdown|mediawiki|moin)")
_MOIN_FURNITURE = re.compile(
    r"#(?:#|format |acl |pragma |language ).*|<<(?:TableOfContents|Anchor)(?:\(.*\))?>>"
    r"|(?:Category[A-Z]\w+ ?)+"
)
_SUFFIXES = {"md": "markdown", "markdown": "markdown", "wiki": "mediawiki", "mw": "mediawiki"}
_SUFFIXES |= {"mediawiki": "mediawiki", "wikitext": "mediawiki"}


@dataclass(frozen=True)
class BookHeading:
    """Lines that open a section or a rule."""

    start: int
    line: int  # the one that holds its label
    end: int
    label: Label
    style: str  # headings of one style are at one level
    level: int = 0
    title_line: int | None = None  # where the title has lines of its own, the first of them
    state_line: int | None = None  # where "Immutable" or "Mutable" has a line of its own
    lead: int | None = None  # the column at which its text begins, if on the same line
    tag: str | None = None


@dataclass
class BookPage:
    file: str
    lines: list[str]
    markup: str  # "plain", "markdown" or "mediawiki"
    declared: str | None = None  # the markup of its prose, in a page that `render` wrote
    skipped: set[int] = field(default_factory=set)  # lines that belong to no text
    verbatim: set[int] = field(default_factory=set)  # code and comments, which hold no heading
    contents: int | None = None  # the line at which its table of contents begins
    entries: dict[int, Label] = field(default_factory=dict)  # of that table, by line
    moin: bool = False  # MoinMoin, whose headings and emphasis are MediaWiki's
    warnings: list[Problem] = field(default_factory=list)

    @property
    def dialect(self) -> str:
        return "moin" if self.moin else self.markup

    @property
    def escaped(self) -> bool:
        """Whether its prose is in another markup than the page, and so was escaped."""
        return bool(self.declared) and (self.moin or self.declared != self.markup)

    def __getitem__(self, index: int) -> str:
        """A line. One that is skipped, or outside the file, is blank."""
        inside = 0 <= index < len(self.lines) and index not in self.skipped
        return self.lines[index] if inside else ""

    def open_lines(self) -> list[int]:
        """The lines that could be headings."""
        every = range(len(self.lines))
        return [i for i in every if not self.is_gap(i) and i not in self.verbatim]

    def indent(self, index: int) -> int:
        return margin_of(self[index].expandtabs())

    def is_ruled(self, index: int) -> bool:
        return index not in self.verbatim and bool(_RULED.fullmatch(self[index]))

    def is_gap(self, index: int) -> bool:
        return not self[index] or self.is_ruled(index)

    def set_off(self, index: int) -> bool:
        return self.is_gap(index - 1)

    def following(self, index: int) -> int:
        """The first line from `index` on that holds words, or the number of lines."""
        while index < len(self.lines) and self.is_gap(index):
            index += 1
        return index

    def words(self, index: int, start: int = 0, end: int | None = None) -> Visible:
        return visible(self[index], self.markup, start, end or HEADING_LIMIT)

    def whole_title(self, heading: BookHeading) -> Visible:
        """A heading's words, with any number that they open with."""
        spans = heading.label.spans.values()
        return self.words(heading.line, min(a for a, _ in spans), max(b for _, b in spans))

    def label(self, index: int) -> Label:
        """The label with which a line opens."""
        bold = BOLD.match(self[index]) if self.markup != "plain" else None
        term = self.markup == "mediawiki" and self[index].startswith(";")
        return read_label(self.words(index, bold.start("mark") if bold else int(term)))

    def place(self, index: int) -> Place:
        return Place(self.file, index + 1)

    def warn(self, index: int, message: str, remedy: str) -> None:
        excerpt = self.lines[index].strip()[:100]
        self.warnings.append(Problem.at(self.place(index), message, excerpt, remedy=remedy))

    def leave_out(self, indexes: Iterable[int], what: str, remedy: str) -> None:
        """Skip lines, and tell the keeper so."""
        indexes = list(indexes)
        if filled := [i for i in indexes if not self.is_gap(i)]:
            first, last = filled[0] + 1, filled[-1] + 1
            where = f"lines {first} to {last}" if last > first else f"line {first}"
            self.warn(filled[0], f"{what} was not imported ({where})", remedy)
        self.skipped.update(indexes)


@dataclass(frozen=True, eq=False)
class Piece:
    """The lines of one rule, of one section's heading and text, or of the rulebook's front."""

    part: Book | Section | Rule
    heading: BookHeading | None
    start: int
    end: int  # after its last line of words
    rows: Mapping[int, str]  # the lines of its text, and what each gave
    margin: str  # the spaces before each of them
    about: int | None = None  # the first line of its history and the like


@dataclass(frozen=True)
class Original:
    page: BookPage
    pieces: tuple[Piece, ...]


def read_page(text: str, file: str) -> BookPage:
    lines = [line.rstrip() for line in text.split("\n")]
    if _is_moin(text, file):
        return _moin_page(file, lines)
    declared = next(filter(None, map(_DECLARED.fullmatch, lines[:5])), None)
    page = BookPage(file, lines, "plain")
    if declared:
        below = page[lines.index(declared[0]) + 1]
        markup = "mediawiki" if below.startswith("=") else "markdown"
        return replace(page, markup=markup, declared=declared[1])
    if page[1] == THICK and f"\n{THIN}\nRule " in text:
        return page
    return replace(page, markup=_markup(page))


def _is_moin(text: str, file: str) -> bool:
    if (suffix := file.lower().rpartition(".")[2]) in ("moin", "md", "markdown"):
        return suffix == "moin"
    return bool(_MOIN.search(text) and re.search(r"(?m)^=+ .* =+\s*$", text))


def _moin_page(file: str, lines: list[str]) -> BookPage:
    """A page that `render` wrote is given MediaWiki's comments and line breaks."""
    declared = next((m for line in lines[:5] if (m := _MOIN_DECLARED.fullmatch(line))), None)
    if declared:
        lines = [re.sub("^## (.*)", r"<!-- \1 -->", x).replace("<<BR>>", "<br>") for x in lines]
    page = BookPage(file, lines, "mediawiki", declared[1] if declared else None, moin=True)
    within = False
    for index, line in enumerate(lines):
        if within:
            page.verbatim.add(index)
        elif _MOIN_FURNITURE.fullmatch(line):
            page.skipped.add(index)
        within = line.rfind("{{{") > line.rfind("}}}") or (within and "}}}" not in line)
    return page


def _markup(page: BookPage) -> str:
    """Rules headed in plain text may hold marked sub-headings, and are plain text still."""
    marked: dict[str, list[int]] = {"markdown": [], "mediawiki": []}
    first_plain = None
    for index in page.open_lines():
        line = page[index][:HEADING_LIMIT]
        bold = BOLD.match(line)
        if marked_heading(line, "mediawiki") or (bold and bold["mark"] == "'''"):
            marked["mediawiki"].append(index)
        elif (marked_heading(line, "markdown") and not line.startswith(" ")) or bold:
            marked["markdown"].append(index)
        elif first_plain is None and page.set_off(index) and _heads_rule(page.label(index)):
            first_plain = index
    opens_as_wiki = min(marked["mediawiki"], default=inf) < min(marked["markdown"], default=inf)
    if opens_as_wiki:  # where "#" and "**" open list items
        marked["markdown"].clear()
    named = _SUFFIXES.get(page.file.lower().rpartition(".")[2])
    markup = named or max(marked, key=lambda name: (len(marked[name]), name))
    if first_plain is not None and not any(i < first_plain for i in marked[markup]):
        return "plain"
    return markup if named or marked[markup] else "plain"


def _heads_rule(label: Label) -> bool:
    return label.word == "rule" and (not label.title or bool(label.separator))


def most(tests: Collection[object]) -> bool:
    """Whether more than half of them hold."""
    return 2 * sum(map(bool, tests)) > len(tests)
