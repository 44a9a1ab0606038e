"""An amended rulebook in the file's own layout. Lines that did not change keep their bytes."""

from __future__ import annotations

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, zip_longest

from nomictool.files.text import characters
from nomictool.importers import Imported, import_book
from nomictool.importers.document import lists_immutable, lists_repealed
from nomictool.importers.page import BookPage, Original, Piece
from nomictool.importers.rewriting.edition import Edition, current_header
from nomictool.importers.rewriting.redraw import depth, is_stale, redrawn_contents
from nomictool.importers.rewriting.reprint import Line, Reprinter
from nomictool.problems import BadInput, Problem
from nomictool.rulebook.exchange import book_json
from nomictool.rulebook.model import Book, Rule, Section

_LINE_END = re.compile("(\r\n|[\r\n\x0b\x0c\x85\u2028\u2029])")
_AS_JSON = "Check it by eye. JSON, and a game's own files, hold every rule exactly."

Placed = tuple[Piece | None, type, list[Line]]  # what it was, its kind, and its lines now


def rewrite(
    raw: bytes, file: str, imported: Imported, after: Book, edition: Edition | None = None
) -> tuple[bytes, list[Problem]]:
    """The file `raw`, from which `imported` was read, amended to hold `after`; and warnings."""
    edition = edition or Edition()
    if imported.source and (after != imported.book or edition.day):
        after = replace(after, text=current_header(imported.book, after, edition))
    if after == imported.book:
        return raw, []
    warnings: list[Problem] = []
    text, encoding = characters(raw, file)
    mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    parts = _LINE_END.split(text)
    lines, endings = parts[::2], parts[1::2]
    newline = Counter(endings or "\n").most_common(1)[0][0]
    if imported.source is None:
        indent = re.match(r"\s*\{[ \t\r]*\n([ \t]+)", text)
        written = json.dumps(book_json(after), indent=indent and indent[1], ensure_ascii=False)
        written = f"{written}\n".replace("\n", newline)
    else:
        printer = Reprinter(imported.source, edition, lines)
        new = _lines(imported.source, printer, imported.book, after)
        warnings += _renew_contents(new, imported.source.page, imported.book, after)
        ends = [endings[n] if isinstance(n, int) and n < len(endings) else newline for n in new]
        texts = [lines[line] if isinstance(line, int) else line for line in new]
        written = "".join(map(str.__add__, texts, [*ends[:-1], ""]))
        warnings += _misreadings(written, imported.source, after)
    try:
        return (mark + written).encode(encoding), warnings
    except UnicodeEncodeError:  # the new text does not fit in Windows-1252
        return codecs.BOM_UTF8 + written.encode(), warnings


def _renew_contents(lines: list[Line], page: BookPage, before: Book, after: Book) -> list[Problem]:
    if page.contents is None or not is_stale(before, after):
        return []
    entries = redrawn_contents(page, before, after)
    if entries is not None and min(page.entries) in lines and max(page.entries) in lines:
        lines[lines.index(min(page.entries)) : lines.index(max(page.entries)) + 1] = entries
        return []
    place, remedy = page.place(page.contents), "Bring it up to date by hand."
    return [Problem.at(place, "the table of contents was left as it was", remedy=remedy)]


def _lines(source: Original, printer: Reprinter, before: Book, after: Book) -> list[Line]:
    page, pieces = source.page, source.pieces
    gaps = {(a, b): range(a.end, b.start) for a, b in pairwise(pieces)}
    usual: dict[object, list[Line]] = {}  # the spacing between two kinds of piece
    for (a, b), gap in gaps.items():
        if not page.skipped.intersection(gap):
            usual.setdefault((type(a.part), type(b.part)), list(gap))
            usual[type(b.part)] = list(gap)
    placed = list(_placed(source, printer, before, after))
    order = [piece for piece, _, _ in placed]
    present, kept = set(order), set(pairwise(order))
    # What was set aside between two pieces stays, though they are no longer neighbours.
    aside: dict[Piece | None, list[Line]] = {}
    holder = pieces[0]
    for (a, b), gap in gaps.items():
        holder = a if a in present else holder
        filled = [i for i in gap if i in page.skipped and page.lines[i]]
        if filled and (a, b) not in kept:
            aside.setdefault(holder, []).extend(range(a.end, filled[-1] + 1))
    lines = placed[0][2]
    for (above, above_kind, _), (piece, kind, own) in pairwise(placed):
        if above and piece and (above, piece) in gaps:
            lines += gaps[above, piece]
        else:
            spacing = usual.get((above_kind, kind), usual.get(kind, [""]))
            lines += [*aside.get(above, ()), *(spacing if lines else ())]
        lines += own
    return [*lines, *aside.get(order[-1], ()), *range(pieces[-1].end, len(page.lines))]


def _placed(source: Original, printer: Reprinter, before: Book, after: Book) -> Iterator[Placed]:
    front = source.pieces[0]
    rules = {piece.part.id: piece for piece in source.pieces if isinstance(piece.part, Rule)}
    headed = [piece for piece in source.pieces if isinstance(piece.part, Section)]
    gone = [p for p in headed if isinstance(p.part, Section) and lists_repealed(p.part)]
    headed = [piece for piece in headed if piece not in gone]
    drawn = dict(zip((id(s) for s in before.sections if s.id or s.title), headed, strict=False))
    unmatched = list(before.sections)
    yield front, Book, printer.changed(front, after, False)
    for section in after.sections:
        old = _former(section, unmatched, after)
        unmatched = [other for other in unmatched if other is not old]
        if piece := drawn.get(id(old)):
            if gone and gone[0].start < piece.start:
                yield from _repealed(rules, printer, gone.pop(), after)
            yield piece, Section, printer.changed(piece, section, False)
        elif headed and (section.id or section.title):
            yield None, Section, printer.heading(headed[-1], section)
        immutable, model = lists_immutable(section.title), None
        for rule in section.rules:
            if own := next((rules[i] for i in (rule.id, *rule.formerly) if i in rules), None):
                yield own, Rule, printer.changed(own, rule, immutable)
                model = own
                continue
            model = model or next(
                (rules[r.id] for r in (old.rules if old else ())), next(iter(rules.values()))
            )
            assert isinstance(model.part, Rule)
            deeper = depth(rule, after) - depth(model.part, before)
            yield None, Rule, printer.new(model, rule, immutable, deeper)
    if gone:
        yield from _repealed(rules, printer, gone[0], after)


def _repealed(
    rules: Mapping[str, Piece], printer: Reprinter, section: Piece, after: Book
) -> Iterator[Placed]:
    """The file's own list of repealed rules, which those that were in force now join."""
    yield section, Section, list(range(section.start, section.end))
    model = next((p for p in rules.values() if p.start > section.start), next(iter(rules.values())))
    for rule in after.repealed:
        if own := rules.get(rule.id):
            yield own, Rule, printer.changed(own, rule, False)
        else:
            yield None, Rule, printer.new(model, rule, False, 0)


def _former(section: Section, unmatched: list[Section], after: Book) -> Section | None:
    """The section as it was: by its id and title, or else the first that was retitled."""
    names = {(other.id, other.title) for other in after.sections}
    same = [old for old in unmatched if (old.id, old.title) == (section.id, section.title)]
    ids = {rule.id for rule in section.rules}
    retitled = [o for o in unmatched if o.id == section.id and (o.id, o.title) not in names]
    retitled.sort(key=lambda old: ids.isdisjoint(rule.id for rule in old.rules))
    return next(iter(same + retitled), None)


def _misreadings(written: str, source: Original, after: Book) -> list[Problem]:
    """A layout cannot say everything: new text may look like a heading, or need an attribute."""
    file = source.page.file
    headings = [p.heading for p in source.pieces if p.heading and isinstance(p.part, Rule)]
    numbered = all(heading.label.id for heading in headings)
    try:
        again = import_book(written, file, after.id).book
    except BadInput:
        again = Book(after.id)
    for want, got in zip_longest(
        _gist(after, numbered), _gist(again, numbered), fillvalue=("", ())
    ):
        if want[1] != got[1]:
            message = f"in this layout, {want[0] or got[0]} would not be read back as amended"
            return [Problem(message, file, remedy=_AS_JSON)]
    return []


def _gist(book: Book, numbered: bool) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Each part's name, and what a file must keep of it."""
    yield "its front matter", (book.title, book.text.split())
    for section in book.sections:
        if section.title or section.text:
            yield f'the section "{section.title}"', (section.title, section.text.split())
        for rule in section.rules:
            # Where rules have no titles, a new rule's title opens its text.
            words = f"{rule.title.rstrip('.')}. {rule.text}" if rule.title else rule.text
            attributes = {n: v for n, v in rule.attributes.items() if v is not False and n != "tag"}
            yield f"rule {rule.id}", (numbered and rule.id, words.split(), attributes)
