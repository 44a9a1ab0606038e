"""Plain text as `render` writes it, which needs no guesswork: all prose is indented."""

from __future__ import annotations

from nomictool.importers import about
from nomictool.importers.labels import read_label, titled
from nomictool.importers.page import THICK, THIN, BookHeading, BookPage

MARGIN = 4


def rendered_headings(page: BookPage) -> list[BookHeading]:
    """The title, sections and rules. None at all if any line is out of that layout."""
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
