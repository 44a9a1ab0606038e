"""Whatever a player types shows as typed, by the word of each format's real parser."""

import os
import random
import re
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playing import lacks
from sizes import slow

from nomictool.proposal.model import Proposal
from nomictool.publish.render import render, render_proposal, render_report
from nomictool.publish.tables import Table
from nomictool.rulebook.model import Book, Entry, HistoryLine, Rule, Ruleset, Section

TYPED = [
    *("[[x]]", "[[ a comment ]]", "{{x}}", "{{{x}}}", "{{subst:x}}", "[[File:x.png]]", "~~~~"),
    *("<script>alert(1)</script>", "</nowiki>", "<nowiki>", "<!--", "-->", "<br>", "<pre>"),
    *("|", "a || b", "a !! b", "{|", "|}", "|-", "= x =", "== x ==", "# x", "#REDIRECT [[x]]"),
    *("* x", ": x", "; x", "- x", "+ x", "> x", "1. x", "1) x", "a. x", "----", "===", "## x"),
    *("''x''", "'''x'''", "*x*", "**x**", "_x_", "__x__", "`x`", "```", "~~x~~", "^x^", ",,x,,"),
    *("&amp;", "&#91;", "&lt;b&gt;", "\\", "\\*", "x #", "[x](y)", "![x](y)", "[x]: y", "[^1]"),
    *("http://example.org/x", "[http://example.org x]", "[//example.org]", "<http://example.org>"),
    *("mailto:a@example.org", "__TOC__", "-{x}-", "ISBN 0123456789", "<<BR>>", "<<Include(x)>>"),
    *("/* x */", "--(x)--", "~-x-~", "~+x+~", "term:: x", ":)", "{X}", "/!\\", "(!)", "B)", "<!>"),
    *("@SIG@", "WikiWord", "$x$", "x'", "'x", "x]", "[x", "x{", ":-:", "<-2>", "Zoë", "x!"),
]
PIECES = [*"[]{}<>|!'~_*#=:;-+&\\`^,./()@$ ", "x", "A", "1", "nowiki", "http", "amp", "  "]


def jumbles(count):
    chance = random.Random(1)
    made = ("".join(chance.choices(PIECES, k=chance.randint(1, 7))).strip() for _ in range(count))
    return [text for text in made if text]


class Shown(HTMLParser):
    """A page as a reader sees it: its elements in order, and its text."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], [], [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids += [attrs["id"]] if "id" in attrs else []
        self.links += [attrs["href"]] if "href" in attrs else []
        if not (tag == "span" and list(attrs) == ["id"]):  # an anchor
            self.tags.append(tag)
        self.handle_endtag(tag)

    def handle_endtag(self, tag):
        self.text += "" if tag in ("a", "span", "b", "strong") else " "

    def handle_data(self, data):
        self.text += data


def moin_html(text):
    if not (python := os.environ.get("MOIN_PYTHON")):
        lacks("MoinMoin: set MOIN_PYTHON to a Python with `pip install --pre moin`")
    command = [python, Path(__file__).with_name("moin_parser.py")]
    done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture(params=["mediawiki", "markdown", "moin"])
def parser(request):
    """A format, and a function from its source to what is shown."""
    if request.param == "mediawiki":
        html = request.getfixturevalue("mediawiki").html
    elif request.param == "markdown":
        html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
    else:
        html = moin_html
    return request.param, lambda source: Shown(html(source))


def everywhere(texts, format):
    """Every kind of page, with each text in every place that a player can fill."""
    rules = tuple(
        Rule(
            str(number),
            text,
            f"{text}\n{text}\n\n  {text} and {text}\n=== ]{text}[ ===\n{text} rule 1 ({text})",
            attributes={text: text},
            rulings=(text,),
            history=(HistoryLine("amended", text, "2026-01-01"),),
        )
        for number, text in enumerate(texts, 1)
    )
    book = Book("roads", "Roads", tuple(Section(None, r.title, (r,), r.title) for r in rules))
    entries = tuple(Entry("sign", text, {"Text": f"{text}\n{text}"}) for text in texts)
    table = Table("Coins", (texts[0], texts[1]), tuple((text, text) for text in texts))
    proposal = Proposal(id="p1", title=texts[0], author=texts[1], text="\n".join(texts))
    pages = [
        render(Ruleset((book,), entries), format),
        render_report([table], format, title=texts[2]),
        render_proposal(proposal, format),
    ]
    return "\n".join(pages)


@pytest.mark.parametrize("texts", [TYPED, slow(jumbles(150))], ids=["markup", "jumbles"])
def test_a_page_of_markup_shows_just_as_a_page_of_plain_words_does(parser, texts):
    format, shown = parser
    plain = shown(everywhere([f"word{number}q" for number in range(len(texts))], format))
    marked = shown(everywhere(texts, format))
    expected = re.sub(r"word(\d+)q", lambda found: texts[int(found[1])], plain.text)
    assert marked.text.split() == expected.split()
    assert marked.tags == plain.tags
    assert marked.links == plain.links


def test_text_against_a_link_does_not_change_the_link(parser):
    format, shown = parser
    lines = [f"{mark}rule 1{mark}" for mark in "[]!{}'\\(<*`|"] + ["rule 1(x)", "rule 1: x"]
    book = Book("roads", "Roads", (Section(rules=(Rule("1", text="\n".join(lines)),)),))
    page = shown(render(Ruleset((book,)), format))
    assert page.text.endswith(" ".join(lines))
    assert [link.rpartition("#")[2] for link in page.links] == ["roads.1"] * (len(lines) + 1)


def test_a_bracketed_heading_becomes_a_sub_heading(parser):
    format, shown = parser
    rule = Rule("1", "Days", "A day has phases.\n=== ]Dawn[ ===\nTolls are due.")
    page = shown(render(Ruleset((Book("roads", "Roads", (Section(rules=(rule,)),)),)), format))
    assert "h4" in page.tags
    assert page.text.endswith("A day has phases. Dawn Tolls are due.")


def written_in(markup, text):
    rules = (Rule("1", "First", text), Rule("2", "Second", "The end."))
    return render(
        Ruleset((Book("roads", "Roads", (Section(rules=rules),), markup=markup),)), markup
    )


def test_a_rulebook_from_a_wiki_keeps_its_markup_but_cannot_sign_or_hide_rules(mediawiki):
    text = "* [[Ferry]]\n{|\n| cell\n|}\n<nowiki>[[x]]</nowiki> ~~~~ <!-- <pre>"
    page = Shown(mediawiki.html(written_in("mediawiki", text)))
    assert {"table", "li"} <= set(page.tags)
    assert any("Ferry" in link for link in page.links)
    assert page.text.endswith("[[x]] ~~~~ <!-- <pre> Rule 2/0: Second The end.")


def test_a_rulebook_from_markdown_keeps_its_markup_but_no_html_and_no_open_fence():
    text = "- [Ferry](ferry.md) `<b>`\n\n<script>x</script>\n\n```\n<i>"
    page = Shown(MarkdownIt("commonmark").render(written_in("markdown", text)))
    assert "ferry.md" in page.links
    assert "script" not in page.tags
    assert page.text.endswith("Ferry <b> <script>x</script> <i> Rule 2/0: Second The end.")
