"""Whatever a file holds, it is imported or refused, and no word goes missing unreported."""

import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from sizes import examples

from nomictool.importers import import_book
from nomictool.importers.rewriting.rewrite import rewrite
from nomictool.problems import BadInput
from nomictool.rulebook.model import Rule

OPENINGS = (
    *("", "", "", "    ", "\t", "# ", "## ", "### ", "== ", "=== ", "::", "**", "'''", "* ", "["),
    *("-----", "=====", "```", "<!--", "-->", "<pre>", "History:", "Contents", "<a name='x'/>"),
    *("<!-- nomictool markup: plain -->", "<!-- about -->", "<!-- typed: x -->", "Attributes: "),
)
LABELS = (
    *("", "", "", "Rule 1", "Rule 2/1", "Rule 2.1", "Section 1", "Article IV", "1.", "2.", "1.1"),
    *("101", "201.", "II.", "§3", "Immutable Rule 5", "Mutable Rules", "٣.", "Repealed Rules"),
)
JOINTS = ("", " ", " ", ": ", ". ", "** ", " (Power=2) ", " (Mutable)", " - ", "''' ", " &#0; ")
WORDS = ("", "", "Tolls@", "TOLLS@ DUE", "Carts@ pay two coins.", "and so@ on", "Dues@. All pay@.")
ENDINGS = ("", "", "", "\n", "\n", " ==", " ===", "::", "**", " #", "\n-----", "\n=====")
LINES = st.tuples(*map(st.sampled_from, (OPENINGS, LABELS, JOINTS, WORDS, ENDINGS))).map("".join)


def check(lines, file):
    text = "\n".join(line.replace("@", f"x{n}y") for n, line in enumerate(lines))
    try:
        result = import_book(text, file, "roads")
    except BadInput as error:
        assert error.problems[0].remedy
        return
    book = result.book
    if result.source and not result.source.page.declared and "<!--" not in text:
        reported = {i for i in result.source.page.skipped if result.warnings}
        told = "\n".join(s for i, s in enumerate(text.split("\n")) if i not in reported)
        assert not set(re.findall(r"x\d+y", told)) - set(re.findall(r"x\d+y", repr(book)))
    new = Rule("900", "Barges", "Barges pay.\nTwice.", attributes={"power": 2})
    sections = tuple(
        replace(s, rules=(*(replace(r, title="Fords", text="Free.") for r in s.rules[1:]), new))
        for s in book.sections
    )
    written, _ = rewrite(text.encode(), file, result, replace(book, sections=sections))
    assert b"Twice." in written


@examples(250)
@given(st.lists(LINES, max_size=14), st.sampled_from(["rules", "rules.md", "rules.wiki"]))
def test_a_jumble_of_layouts_is_read_or_refused(lines, file):
    check(lines, file)


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]) | st.just("\n")))
def test_any_text_below_a_heading_is_read_or_refused(text):
    check(["Rule 1: Tolls", text.replace("@", "")], "rules")
