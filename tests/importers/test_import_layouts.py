"""Each layout in which a game may keep its rules: read, and then amended in place."""

import re
from collections import Counter
from dataclasses import replace
from textwrap import dedent

import pytest

from nomictool.importers import import_book
from nomictool.importers.rewriting.rewrite import rewrite
from nomictool.rulebook.model import HistoryLine, Rule

# A layout's text, a line of dots, and what it holds: "# title", "[id] section", "id|title|text".
LAYOUTS = {
    "ruled, with titles below": """
        THE ROADS

        Highest rule enacted: 40

        Table of Contents:

        Tolls
           * Rule  7: Carts
           * Rule 12: Rule Changes

        ==========
        Tolls
           What is paid.
        ----------
        Rule 7/3 (Power=1.5)
        Carts

              A cart pays as
              Rule 12/0
              says.

        History:

        Enacted by P4 'First' (Ada), 3 Jun 2019
        Amended(1) by P19 'A title that runs
           on' (Bo), 9 Jul 2020

        Annotations:

        Case 5: A barrow is a cart.

        ----------
        ==========
        Changes
        ----------
        Rule 12/0 (Power=3)
        Rule Changes

              1. Propose.

              2. Vote.

        ----------
        END OF THE ROADS
        ....
        # THE ROADS
        [] Tolls
        7|Carts|A cart pays as Rule 12/0 says.
        [] Changes
        12|Rule Changes|1. Propose. 2. Vote.
    """,
    "indented archive": """
                       The Roads

           Section VII: Tolls and Fees

           Rule 10/2: Carts
           A cart pays two coins, as is said in
           Rule 11. It pays once.

           [[ A comment. ]]

           Rule 11/0: Walkers
           Walkers pay nothing.

           Section VIII: Fords

           Rule 128/1: Fords
           Fords are free.
        ....
        # The Roads
        [VII] Tolls and Fees
        10|Carts|A cart pays two coins, as is said in Rule 11. It pays once. [[ A comment. ]]
        11|Walkers|Walkers pay nothing.
        [VIII] Fords
        128|Fords|Fords are free.
    """,
    "numbers with revisions": """
        Section I: Tolls
          10/2: Carts
            Carts pay.

          11/0: Walkers
            Walkers do not.
        ....
        [I] Tolls
        10|Carts|Carts pay.
        11|Walkers|Walkers do not.
    """,
    "numbered paragraphs": """
        Initial Set

        I. Immutable Rules

        101. Travellers keep to the road at all times, as was agreed in
        1982. They walk on the left.

        102. A toll is one of these:

        1. A coin.
        2. A song.

        II. Mutable Rules

        201. Carts pay.
        ....
        # Initial Set
        [I] Immutable Rules
        101||Travellers keep to the road at all times, as was agreed in 1982. They walk on the left.
        102||A toll is one of these: 1. A coin. 2. A song.
        [II] Mutable Rules
        201||Carts pay.
    """,
    "tight numbers": """
        1. Carts pay.
        2. Walkers may:
           1. Rest.
           2. Sing.
           3. Go.
        3. Fords are
           free.
        ....
        1||Carts pay.
        2||Walkers may: 1. Rest. 2. Sing. 3. Go.
        3||Fords are free.
    """,
    "numbered titles": """
        1. Carts
        A cart pays.

        2. Walkers and riders
        They do not.
        ....
        1|Carts|A cart pays.
        2|Walkers and riders|They do not.
    """,
    "decimal outline": """
        Club Rules

        1. Tolls

        1.1 Carts pay
            two coins.
            1.1.1 Empty carts pay one.
        1.2 Walkers do not.

        2. Fords

        2.1 Fords are free.
        ....
        # Club Rules
        [1] Tolls
        1.1||Carts pay two coins.
        1.1.1<1.1||Empty carts pay one.
        1.2||Walkers do not.
        [2] Fords
        2.1||Fords are free.
    """,
    "one line a rule": """
        Rule 1: Carts pay two coins.
        Rule 2: Walkers pay nothing at all.
        ....
        1||Carts pay two coins.
        2||Walkers pay nothing at all.
    """,
    "rule words with run-in text": """
        Rule 101. Carts pay two coins whenever they cross, by day or
        by night.

        Rule 102. Walkers pay nothing at all.
        ....
        101||Carts pay two coins whenever they cross, by day or by night.
        102||Walkers pay nothing at all.
    """,
    "bylaws": """
        BYLAWS OF THE BRIDGE CLUB

        ARTICLE I
        NAME

        The club is the Bridge Club.

        ARTICLE II
        MEMBERS

        Section 1. Eligibility. Anyone may join.

        Section 2. Annual Dues. Members pay:
        (a) a coin;
        (b) a song.

        ARTICLE III
        MEETINGS

        Section 1. Quorum. Three members are a quorum.
        ....
        # BYLAWS OF THE BRIDGE CLUB
        I|NAME|The club is the Bridge Club.
        [II] MEMBERS
        II.1|Eligibility|Anyone may join.
        II.2|Annual Dues|Members pay: (a) a coin; (b) a song.
        [III] MEETINGS
        III.1|Quorum|Three members are a quorum.
    """,
    "bylaws with dotted sections": """
        ARTICLE I - MEMBERS

        Section 1.1 Joining. Anyone may join.
        Section 1.2 Classes of members. There are two.

        ARTICLE II - MEETINGS

        Section 2.1 Quorum. Three are a quorum.
        Section 2.2 Minutes. They are kept.
        ....
        [I] MEMBERS
        1.1|Joining|Anyone may join.
        1.2|Classes of members|There are two.
        [II] MEETINGS
        2.1|Quorum|Three are a quorum.
        2.2|Minutes|They are kept.
    """,
    "a wrapped title": """
        Section VII: Tolls

           Rule 7-1/3: Carts, wagons, barrows and all other things that go
           on wheels

           They pay.

           Rule 7-2/0: Walkers

           Free.
             ______________________________

        Section VIII: Fords

           Rule 8-1/0: Fords

           Free too.
        ....
        [VII] Tolls
        7-1|Carts, wagons, barrows and all other things that go on wheels|They pay.
        7-2|Walkers|Free.
        [VIII] Fords
        8-1|Fords|Free too.
    """,
    "markdown, the state below": """
        ### Rule 101
        *Immutable*

        Keep to the road.

        ### Rule 201
        *Mutable*

        Carts pay.
        ....
        101||Keep to the road.
        201||Carts pay.
    """,
    "colons": """
        :::::Roads:::::
        ::CARTS::
        Carts pay.
        (1) once;
        ::FORDS AND FERRIES::
        Fords are free.
        ....
        # Roads
        1|CARTS|Carts pay. (1) once;
        2|FORDS AND FERRIES|Fords are free.
    """,
    "underlined": """
        Tolls
        =====

        Carts
        -----
        Carts pay.

        Walkers
        -------
        Walkers do not.

        Water
        =====

        Fords
        -----
        Fords are free.
        ....
        [1] Tolls
        1.1|Carts|Carts pay.
        1.2|Walkers|Walkers do not.
        [2] Water
        2.1|Fords|Fords are free.
    """,
    "capitals": """
        The Roads

        CARTS
        Carts pay.

        FORDS

        Fords are free.
        ....
        # The Roads
        1|CARTS|Carts pay.
        2|FORDS|Fords are free.
    """,
    "wiki, unnumbered": """
        This is the ruleset of the [[Road Dynasty]].
        __TOC__
        =Core Rules=
        ==Travellers==
        Anyone may '''travel'''.
        # One
        # Two
        ===Idle Travellers===
        They rest.
        == 3 Strikes ==
        {| class="wikitable"
        | a || b
        |}
        <pre>
        == No heading ==
        </pre>
        =Dynastic Rules=
        =Appendix=
        == Fords [Active] ==
        Free.

        [[Category:Rules]]
        ....
        [1] Core Rules
        1.1|Travellers|Anyone may '''travel'''. # One # Two
        1.1.1<1.1|Idle Travellers|They rest.
        1.2|3 Strikes|{| class="wikitable" | a || b |} <pre> == No heading == </pre>
        [2] Dynastic Rules
        [3] Appendix
        3.1|Fords [Active]|Free.
    """,
    "wiki, rule headings": """
        == Section 1: Tolls ==
        === Rule 1-1/2: Carts ===
        Carts pay.
        ==== At night ====
        Double.
        === Rule 1-2/0: Walkers ===
        Walkers do not.
        ....
        [1] Tolls
        1-1|Carts|Carts pay. ==== At night ==== Double.
        1-2|Walkers|Walkers do not.
    """,
    "wiki, bold numbers": """
        == Immutable Rules ==
        '''101.''' Keep to the road.

        == Mutable Rules ==
        '''201.''' Carts pay.

        '''202.''' ''Walkers'' do not.
        ....
        [] Immutable Rules
        101||Keep to the road.
        [] Mutable Rules
        201||Carts pay.
        202||''Walkers'' do not.
    """,
    "markdown, bold numbers": """
        # Road Nomic

        A game.

        ## How to play

        1. Fork.
        2. Propose.

        ## Rules

        **101** *Immutable* Keep to the road.

        1. By day.
        2. By night.

        **201** *Mutable*
        Carts pay.

        **202** *Mutable* **Walkers** do not.

        ## Licence

        Free.
        ....
        # Road Nomic
        [] How to play
        [] Rules
        101||Keep to the road. 1. By day. 2. By night.
        201||Carts pay.
        202||**Walkers** do not.
        [] Licence
    """,
    "markdown, bold titles": """
        **1. Carts.** Carts pay.

        **2. Walkers and riders.** They do not.

        **3. Fords**

        Fords are free.
        ....
        1|Carts|Carts pay.
        2|Walkers and riders|They do not.
        3|Fords|Fords are free.
    """,
    "markdown, numbered headings": """
        # Roads

        ## Immutable Rules

        ### 101

        Keep to the road.

        ```
        ### 999
        ```

        ## Mutable Rules

        ### 201. Carts

        Carts pay.

        #### Example

        Two coins.
        ....
        # Roads
        [] Immutable Rules
        101||Keep to the road. ``` ### 999 ```
        [] Mutable Rules
        201|Carts|Carts pay. #### Example Two coins.
    """,
    "markdown, a list of rules": """
        # Roads
        ## Tolls
        101. Carts pay.
        102. Walkers do not.
        ## Water
        201. Fords are free.
        ....
        # Roads
        [] Tolls
        101||Carts pay.
        102||Walkers do not.
        [] Water
        201||Fords are free.
    """,
    "markdown, lists under headings": """
        # Roads

        ## Carts

        1. Carts pay.
        2. Twice.

        ## Barrows

        1. Barrows pay half.

        ## Fords

        1. Fords are free.
        2. Always.
        3. Truly.
        ....
        # Roads
        1|Carts|1. Carts pay. 2. Twice.
        2|Barrows|1. Barrows pay half.
        3|Fords|1. Fords are free. 2. Always. 3. Truly.
    """,
    "markdown, nested with contents": """
        # Roads

        ## Contents

        * [**0. Tolls**](#tolls)
            * [**0.1. #carts**](#carts)
        * [**1. Fords**](#fords)

        ## <a name='tolls'/> Tolls

        Tolls are paid.

        ### <a name='carts'/> #carts

        Carts pay.

        ## <a name='fords'/> Fords

        Fords are free.
        ....
        # Roads
        0|Tolls|Tolls are paid.
        0.1<0|#carts|Carts pay.
        1|Fords|Fords are free.
    """,
    "markdown bylaws": """
        # Bylaws

        ## Article I - Members

        **Section 1.** Anyone may join.

        **Section 2.** Members pay.

        ## Article II - Meetings

        **Section 1.** Three are a quorum.
        ....
        # Bylaws
        [I] Members
        I.1||Anyone may join.
        I.2||Members pay.
        [II] Meetings
        II.1||Three are a quorum.
    """,
}
SAMPLES = (
    "agora/slr.txt",
    "rulesets/nomic-iv.txt",
    "rulesets/quonauts.md",
    "sources/nebraska.txt",
    "cards/rulebook.txt",
)


def layout(name):
    text, _, expected = dedent(LAYOUTS[name]).lstrip("\n").partition("....\n")
    return text, expected.splitlines()


def imported(text):
    return import_book(text, "rules", "roads")


def summary(book):
    lines = [f"# {book.title}"] if book.title else []
    for section in book.sections:
        lines += [f"[{section.id or ''}] {section.title}"] if section.title else []
        for rule in section.rules:
            name = rule.id + (f"<{rule.parent}" if rule.parent else "")
            lines.append(f"{name}|{rule.title}|{' '.join(rule.text.split())}")
    return lines


def rewritten(text, change, *, reads_back=True):
    before = imported(text)
    written, warnings = rewrite(text.encode(), "rules", before, change(before.book))
    assert not reads_back or all("table of contents" in warning.message for warning in warnings)
    return written.decode()


def with_rules(book, change):
    sections = (replace(s, rules=tuple(change(s.rules))) for s in book.sections)
    return replace(book, sections=tuple(sections))


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_recognised_by_its_content(name):
    text, expected = layout(name)
    assert summary(imported(text).book) == expected


def test_history_annotations_and_the_highest_numbers_are_kept():
    result = imported(layout("ruled, with titles below")[0])
    rule = result.book.rules["7"]
    assert (rule.revision, rule.attributes) == (3, {"power": 1.5})
    assert rule.history == (
        HistoryLine("enacted", "p4", "2019-06-03", None, "Enacted by P4 'First' (Ada), 3 Jun 2019"),
        HistoryLine(
            "amended",
            "p19",
            "2020-07-09",
            1,
            "Amended(1) by P19 'A title that runs on' (Bo), 9 Jul 2020",
        ),
    )
    assert rule.rulings == ("Case 5: A barrow is a cart.",)
    assert (result.book.highest_rule, result.highest_proposal) == ("40", 19)
    assert [w.message for w in result.warnings] == [
        "the table of contents was not imported (lines 5 to 9)",
        "text outside any rule was not imported (line 44)",
    ]


@pytest.mark.parametrize(
    "name",
    [
        "numbered paragraphs",
        "wiki, bold numbers",
        "markdown, bold numbers",
        "markdown, the state below",
    ],
)
def test_a_rule_is_immutable_by_its_section_or_its_mark(name):
    rules = imported(layout(name)[0]).book.rules
    assert [bool(rules[n].attributes.get("immutable")) for n in ("101", "201")] == [True, False]


@pytest.mark.parametrize(
    ("name", "markup"),
    [("colons", "plain"), ("wiki, unnumbered", "mediawiki"), ("markdown bylaws", "markdown")],
)
def test_the_markup_is_recorded(name, markup):
    assert imported(layout(name)[0]).book.markup == markup


def test_rules_listed_as_repealed_are_not_in_force():
    book = imported("## Rules\n### Rule 1\nPay.\n## Repealed Rules\n### Rule 2\nSing.\n").book
    assert (list(book.rules), [rule.id for rule in book.repealed]) == (["1"], ["2"])


def body(text):
    """The lines, but for a header and contents that are kept up to date."""
    header = r"(?s)(?:Highest rule enacted|Number of rules currently).*?(?======)"
    return Counter(re.sub(header, "", text).splitlines())


def check_rewriting(text, every=1):
    """Add to each rule in turn, replace it, and enact another after it."""
    rules = list(imported(text).book.rules.values())
    parents = {rule.parent for rule in rules}
    for rule in rules[::every]:
        longer = replace(rule, text=f"{rule.text}\n\nA barge pays too.")
        result = rewritten(text, lambda book, longer=longer: book.with_rule(longer))
        assert re.sub(r"\n *\n *A barge pays too\.", "", result) == text

        retold = replace(rule, title=rule.title and "BARGES", text="A barge pays.")
        result = rewritten(text, lambda book, retold=retold: book.with_rule(retold))
        assert list(imported(result).book.rules.values())[rules.index(rule)].text == retold.text

        if rule.id in parents:
            continue
        head, dot, last = rule.id.rpartition(".")
        if not last[-1].isdigit():
            continue
        new = Rule(f"{head}{dot}{last}99", rule.title and "BARGES", "A barge pays.", 0, rule.parent)

        def follow(rules, rule=rule, new=new):
            return (each for r in rules for each in ((r, new) if r == rule else (r,)))

        result = rewritten(text, lambda book: with_rules(book, follow))
        assert not body(text) - body(result)
        assert len(imported(result).book.rules) == len(rules) + 1


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_amended_in_place(name):
    check_rewriting(layout(name)[0])


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_repeal_takes_out_only_its_rule(name):
    text = layout(name)[0]
    last = list(imported(text).book.rules.values())[-1]
    result = rewritten(
        text, lambda b: with_rules(b, lambda rs: (r for r in rs if r != last)), reads_back=False
    )
    assert not body(result) - body(text)
    assert last.text not in result


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_real_rulebook_is_amended_in_place(shared, sample):
    check_rewriting((shared / sample).read_text(encoding="utf-8"), every=75)


@pytest.mark.parametrize(("sample", "count"), [*zip(SAMPLES, (143, 58, 42, 6, 15), strict=True)])
def test_a_real_rulebook_loses_no_word(shared, sample, count):
    text = (shared / sample).read_text(encoding="utf-8")
    result = imported(text)
    book, lines = result.book, text.split("\n")
    for warning in result.warnings:
        span = re.fullmatch(r"the table of contents .*lines (\d+) to (\d+)\)", warning.message)
        del lines[int(span[1]) - 1 : int(span[2])]
    kept = [book.title, book.text]
    for section in book.sections:
        kept += [section.id or "", section.title, section.text]
        for rule in section.rules:
            kept += [rule.id, str(rule.revision), rule.title, rule.text, *rule.rulings]
            kept += [f"{name} {value}" for name, value in rule.attributes.items()]
            kept += [change.note for change in rule.history]
    given, got = (Counter(re.findall(r"\w+", " ".join(t).lower())) for t in (lines, kept))
    assert len(book.rules) == count
    labels = given - got  # the words that only say what follows them
    assert labels.keys() <= {"rule", "section", "history", "judgments", "a", "name"}
    assert all(times <= count for times in labels.values())
