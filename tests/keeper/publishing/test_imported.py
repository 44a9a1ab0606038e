"""Moving a rulebook in, printing it as it came, and comparing it with a published one."""

from dataclasses import replace
from textwrap import dedent

import pytest
from playing import run, write

from nomictool.history.folder import Folder
from nomictool.importers import import_book
from nomictool.importers.rewriting.reprint import wrapped
from nomictool.importers.sources import read_book_source
from nomictool.keeper.publishing.wiki import game_pages
from nomictool.publish.render import render
from nomictool.rulebook.model import Ruleset

RULES = """\
THE ROADS

Date of this ruleset: 18 Feb 2026
Last ratified: 1 Jan 2020
Number of rules currently enacted: 3
Highest ID'd Proposal Passed: 40

--------------------------------------------------

Table of Contents:

Roads
   * Rule    1: Roads
   * Rule    2: Geese
   * Rule    9: Voting

--------------------------------------------------

2  with Power=1
1  with Power=2

==================================================
Roads
--------------------------------------------------
Rule 1/1 (Power=2)
Roads

      A cart pays three coins at the gate, and a
      sled pays one coin at the gate, unless it is
      empty or the Warden lets it pass without any
      toll.

History:

Enacted by P7 'Gates' (Ada), 29 Jan 2020
Amended(1) by P9 'Sleds' (Bo), 03 Feb 2020

--------------------------------------------------
Rule 2/0 (Power=1)
Geese

      A goose pays nothing.

--------------------------------------------------
Rule 9/0 (Power=1)
Voting

      Each player
      has one vote.

--------------------------------------------------
"""


def started(tmp_path, text=RULES, name="rules.txt"):
    run("init", tmp_path / "game", "--from", write(tmp_path / name, text))
    return tmp_path / "game"


def enacted(game, text):
    filed = run("propose", write(game.parent / "p.txt", text), "--json", game=game).json
    run("apply", filed["proposal"], "--at", "2026-03-04", game=game)
    return run("render", "--format", "imported", game=game)


def test_a_week_is_printed_in_the_files_own_layout(tmp_path):
    game = started(tmp_path)
    assert run("render", "--format", "imported", game=game).out == RULES
    printed = enacted(
        game,
        'Title: Dearer\nAuthor: Cy\n\nIn rule 1, replace "three" with "twenty-three".\n\n'
        'Repeal rule 2.\n\nEnact a rule titled "Ferries" with the text "A ferry is free."\n',
    )
    assert printed.err == ""
    for part in (
        "ruleset: 4 Mar 2026\nLast ratified: 1 Jan 2020\n",
        "enacted: 3\nHighest ID'd Proposal Passed: 41\n",
        "Roads\n   * Rule    1: Roads\n   * Rule    9: Voting\n   * Rule   10: Ferries\n",
        "      A cart pays twenty-three coins at the gate,\n      and a sled pays",
        "Amended(2) by P41 'Dearer' (Cy), 04 Mar 2026\n",
        "      Each player\n      has one vote.\n",
        "Rule 10/0 (Power=1)\nFerries\n",
    ):
        assert part in printed.out
    assert run("compare", write(tmp_path / "new.txt", printed.out), game=game).status == 0
    text = run("render", "--format", "text", game=game).out
    assert text.lower().count("enacted by p7") == 1
    assert "Table of Contents" not in text
    assert "Passed: 41" in text


def test_players_join_and_vote_under_rules_that_are_not_printed(tmp_path):
    game = started(tmp_path)
    run("record", "--by", "Ada", "join", "--at", "2026-03-01", game=game)
    printed = enacted(game, 'Amend the rule titled "Voting" by replacing "one" with "a single".')
    assert "Each player has a single vote." in printed.out
    assert "Keeper" not in run("render", "--format", "text", game=game).out
    assert "Keeper" in run("render", "basics", "--format", "text", game=game).out
    assert "rules/basics" not in [page.name for page in game_pages(Folder(game))]
    run("site", tmp_path / "site", game=game)
    assert "basics" not in (tmp_path / "site/index.html").read_text(encoding="utf-8")


def test_a_games_own_mechanics_take_the_place_of_the_basics(tmp_path):
    game = started(tmp_path)
    code = "mechanics: |\n  @action('join')\n  def join(by):\n      require(False, 'we are full')\n"
    run("enforce", "9", write(tmp_path / "m.yaml", code), "--why", "Ours", game=game)
    assert "we are full" in run("record", "--by", "Ada", "join", game=game, status=1).err


def test_compare_finds_words_attributes_and_rules_but_not_wrapping(tmp_path):
    other = RULES.replace("Each player\n      has", "Each player has").replace("Rule 2/", "Rule 3/")
    other = other.replace("1/1 (Power=2)", "1/5 (Power=3)").replace("three", "four")
    found = run(
        "compare", write(tmp_path / "o.txt", other), "--json", game=started(tmp_path), status=1
    )
    rows = [(d["rule"], d["difference"]) for d in found.json["differences"]]
    assert rows == [
        ("rules/1", "differs"),
        ("rules/2", "only in the game"),
        ("rules/3", "only in the file"),
    ]
    assert [field["name"] for field in found.json["differences"][0]["fields"]] == ["power", "text"]


def test_compare_knows_unnumbered_rules_by_title(tmp_path):
    text = "# Roads\n## Carts\nPay 2.\n## Sleds\nPay 1.\n## Geese\nFree.\n"
    other = write(tmp_path / "o.md", text.replace("## Carts\nPay 2.\n", ""))
    found = run("compare", other, "--json", game=started(tmp_path, text, "r.md"), status=1).json
    assert [each["title"] for each in found["differences"]] == ["Carts"]


def test_repealed_rules_are_headed_once_and_take_in_the_newly_repealed(tmp_path):
    text = "# Roads\n\n## Tolls\n\n### Rule 1: Carts\n\nPay 2.\n\n### Rule 3: Sleds\n\nPay 1.\n\n"
    game = started(tmp_path, text + "## Repealed rules\n\n### Rule 2: Geese\n\nFree.\n", "r.md")
    assert run("render", "--format", "markdown", game=game).out.count("Repealed rules") == 1
    printed = enacted(game, "Repeal rule 3.").out
    assert printed.endswith("rules\n\n### Rule 2: Geese\n\nFree.\n\n### Rule 3: Sleds\n\nPay 1.\n")


def test_a_game_with_no_imported_file_is_told_how_to_get_one(blank):
    assert "imported.txt" in run("render", "--format", "imported", game=blank, status=2).err


def test_wrapping_hangs_items_and_leaves_tables_and_short_lines():
    new = ["- one two three four five six", "", "a    b    c    d    e    f", "", "Ada", "Bo"]
    assert wrapped([], new, 20) == ["- one two three four", "  five six", *new[1:]]


def gist(book):
    return [(rule.id, rule.title, rule.text) for rule in book.rules.values()]


CARTS = [("1", "Carts", "A cart pays."), ("2", "Sleds", "A sled pays.")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "r.html",
            "<html><title>x</title><nav><h2>Menu</h2></nav><h1>Roads</h1><h2>1. Carts</h2>"
            "<p>A cart\n pays.</p><script>x()</script><h2>2. Sleds</h2><p>A sled pays.</p></html>",
        ),
        ("r.html", "<pre>Rule 1: Carts\n\nA cart pays.\n\nRule 2: Sleds\n\nA sled pays.\n</pre>"),
        (
            "r.txt",
            "#format wiki\n## a note\n= Roads =\n<<TableOfContents>>\n== Carts ==\nA cart pays.\n"
            "<<Anchor(s)>>\n== Sleds ==\nA sled pays.\n----\nCategoryRules\n",
        ),
    ],
)
def test_web_pages_and_moinmoin_are_read(tmp_path, name, text):
    assert gist(read_book_source(write(tmp_path / name, text), "rules").book) == CARTS


def test_what_render_writes_for_moinmoin_is_read_back():
    book = replace(import_book(RULES, "r.txt", "rules").book, text="")
    again = import_book(render(Ruleset((book,)), "moin", book="rules"), "r.txt", "rules").book
    assert [(i, t, x.split()) for i, t, x in gist(again)] == [
        (i, t, x.split()) for i, t, x in gist(book)
    ]


def test_a_folder_holds_one_rule_a_file(tmp_path):
    write(tmp_path / "r/1-carts.md", "# Carts\n\nA cart pays.\n\n## Empty\n\nNothing.\n")
    write(tmp_path / "r/2.txt", "Rule 2/3: Sleds\n\nA sled pays.\n")
    write(tmp_path / "r/10.md", "---\ntitle: Reserved\npower: 2\n---\n")
    write(tmp_path / "r/README.md", "Our rules.\n")
    imported = read_book_source(tmp_path / "r", "rules")
    assert gist(imported.book) == [
        ("1", "Carts", "A cart pays.\n\n## Empty\n\nNothing."),
        CARTS[1],
        ("10", "Reserved", ""),
    ]
    assert [warning.file for warning in imported.warnings] == [str(tmp_path / "r/README.md")]


@pytest.mark.parametrize("number", ["", "10", "Rule "])
def test_a_rule_with_sub_headings_or_no_text_stays_a_rule(number):
    text = """\
        # Roads
        ## N1. Carts
        A cart pays.
        ## N2. Sleds
        ### By day
        One coin.
        ### By night
        Two coins.
        ## N3. Reserved
        ## N4. Geese
        Free.
    """
    book = import_book(dedent(text).replace(" N", f" {number}"), "r.md", "rules").book
    assert [rule.title for rule in book.rules.values()] == ["Carts", "Sleds", "Reserved", "Geese"]
