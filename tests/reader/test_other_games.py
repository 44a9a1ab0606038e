"""How the players of other games write: tags, paths, forms, wrappers and headers."""
# ruff: noqa: E501 (a table has one wording to a line)

from functools import cache

import pytest
from reader.reading import table

from nomictool.amend import amend
from nomictool.problems import Refusal
from nomictool.reader import read_english, read_proposals
from nomictool.rulebook.model import Book, Rule, Ruleset, Section

SHOP = "The shop sells:\n\n* **Rope**: 2 bees\n* **Veil**: 3 bees\n\n== Hours ==\nIt opens at `dawn` daily."
CORE = (
    Rule("1", "Players", "A player may vote.", attributes={"tag": "folk"}),
    Rule("1.1", "Idling", "An idle player may not vote.", parent="1"),
    Rule("II", "Votes", "A vote is final."),
)
SEASON = (
    Rule("2", "The shop", SHOP),
    Rule("2.1", "Idling", "An idle shop is shut.", parent="2"),
    Rule("3", "Hives", "A hive holds 5 bees.", attributes={"nerve": 1}),
)
BOOK = Book(
    "rules", sections=(Section(None, "Core Rules", CORE), Section(None, "Season Rules", SEASON))
)
RULESET = Ruleset((BOOK,))


def read(text):
    return read_english(text, "p.txt", RULESET)


@cache
def after(text, **outcomes):
    book = amend(RULESET, read(text), outcomes=outcomes).ruleset.books[0]
    return [(r.id, r.parent, r.title, r.text.split()) for r in book.rules.values()]


def same(plainest, rows):
    return [(plainest.replace("⏎", "\n"), row) for row in table(rows)]


WORDINGS = [
    *same("Repeal rule 1.", """
        Remove %folk and its subrules.
        Remove the %folk rule section.
        Repeal Players.
        Repeal the players rule.
        Repeal Core Rule "Players".
        Eliminate section 1 (players)
        **Deletion**⏎> *Players*
        This proposal repeals the rule section "Players".
        Whereas voting is dull, repeal rule 1.
        # Repeal rule 1.
        I propose;⏎{{__Quiet__⏎Repeal rule 1.⏎}}⏎--Ada
        Rule 1 has been a nuisance.⏎⏎I make the following proposal:⏎\\begin{proposal}⏎Repeal rule 1.⏎\\end{proposal}
        [town] Proposal: Quiet⏎Repeal rule 1.⏎Nobody votes anyway, do they?
    """),
    *same('In rule 2.1, replace "shut" with "open".', """
        Amend "Idling" in "The shop" in the Season Rules by replacing "shut" with "open".
        In The shop > Idling, replace "shut" with "open".
        Edit rule 2.1, changing⏎> shut⏎to⏎> open
        Replace, in rule 2.1, the text⏎`[start]`⏎shut⏎`[end]`⏎with⏎```⏎open⏎```
        <p>Reword Rule 2.1 to:-</p><blockquote class="x"><p>An idle shop is open.</p></blockquote>
        Reword Rule 2.1 to:⏎[quote="Ada"]An idle shop is open.[/quote]⏎Could be handy.
        Edit rule 2.1 "Idling":⏎> An idle shop is open.
        **Content Edit**⏎> *The shop > Idling*⏎An idle shop is open.
        Replace rule 2.1 with the following HUM delimited text:⏎HUM⏎An idle shop is open.⏎HUM
        Wherever the word "shut" appears in rule 2.1, replace it with "open".
        Amend rule 2.1 to have the text labelled "A" below.⏎⏎A: {An idle shop is open.}
    """),
    *same('Enact a sub-rule of rule 3 titled "Queens": "A queen lays."', """
        Add a new rule section "Queens" (%queens) as a subsection of "Hives"⏎> A queen lays.
        Create a rule %queens ("Queens") under %hives with the following contents:⏎> A queen lays.
        Add a subrule to the rule "Hives." Call it "Queens" and give it the following text: "A queen lays."
        Add the following subrule, called "Queens", to the rule "Hives":⏎> A queen lays.
        Create a new subrule:⏎[quote]3.1 Queens⏎A queen lays.[/quote]
        **Addition**⏎> 3.1 - Queens⏎A queen lays.
        **Addition**⏎> *Hives > Queens*⏎A queen lays.
    """),
    *same('Enact a rule in the Season Rules titled "Wax": "Wax melts."', """
        Add a new season rule, "Wax", with the following text:⏎⏎Wax melts.
        Create a rule named Wax after "Hives":⏎[start]⏎Wax melts.⏎[end]
        Create a new rule "Wax" below all other rules:⏎> Wax melts.
        I propose a rule:⏎{{ __Wax__⏎Wax melts.⏎}}
        Add a new currency "wax" and add a new season rule "Wax":⏎> Wax melts.
    """),
    *same('Delete the last item of rule 2.', """
        In %the-shop, remove the item beginning "Veil".
    """),
    *same('In rule 2, replace "`dawn` daily" with "noon".', """
        In rule 2, replace "at dawn daily" with "at noon".
        In rule 2, replace the text under the heading "Hours" with "It opens at noon."
    """),
    *same('In rule 3, replace "5" with "6".', "Raise the limit in %hives from 5 to 6."),
    *same("Repeal rule 2. Repeal rule 3.", """
        Repeal rules 2 through 3.
        Repeal the "The shop" and "Hives" rules.
        Repeal rule 2. Do the same for rule 3.
    """),
    *same('In rule 2, replace every "bees" with "wasps".',
          'In rule 2, replace the first two instances of "bees" with "wasps".'),
    *same('Append to rule 3: "A vote is final."', "Append the body of Rule II to the end of rule 3."),
    *same('In rule 2, replace item 1 with "**Veil**: 3 bees". In rule 2, replace item 2 with "**Rope**: 2 bees".'
          .replace("item 1", "the first item").replace("item 2", "the second item"), """
        In rule 2, swap the first two items.
        Swap the first and second items of rule 2.
        In rule 2, move the second item before the first item.
        In rule 2, move the first item to the end of the list.
    """),
]  # fmt: skip


@pytest.mark.parametrize(("plainest", "wording"), WORDINGS)
def test_a_wording_does_what_the_plainest_one_does(plainest, wording):
    assert after(wording) == after(plainest) != after("Pay Ada 1 bee.")


def test_a_rule_with_a_roman_numeral_is_cited_by_it():
    assert "II" not in [rule[0] for rule in after("Repeal Rule II.")]


def test_a_title_that_two_rules_have_needs_its_path():
    with pytest.raises(Refusal, match=r"may be rule rules/1\.1"):
        after('Repeal the rule "Idling".')


@pytest.mark.parametrize(
    ("place", "ids"),
    [
        ('before "Hives"', ["2.1", "4", "3"]),
        ("after rule 2", ["2.1", "4", "3"]),
        ("as the first subrule of rule 2", ["2.2", "2.1", "3"]),
    ],
)
def test_a_new_rule_stands_where_it_is_put(place, ids):
    assert [rule[0] for rule in after(f'Add a rule "Wax" {place}:\n> Wax melts.')][-3:] == ids


def test_an_attribute_is_one_that_the_game_uses():
    assert read("Set the nerve of rule 3 to 2.").steps[0].attributes == {"nerve": 2}
    assert read("Set the size of rule 3 to 2.").steps[0].verb == "unread"


def test_a_dependency_is_presumed_with_a_warning_unless_it_is_known_to_fail():
    text = "This proposal depends on #8.\nRepeal rule 3."
    (warning,) = amend(RULESET, read(text)).warnings
    assert "takes p8 to be adopted" in warning.message
    assert after(text, p8=False) == after("Pay Ada 1 bee.")
    assert after("Incompatible with #8.\nRepeal rule 3.", p8=False) == after("Repeal rule 3.")


@pytest.mark.parametrize(
    ("header", "said"),
    [
        (
            "Proposal 68 (Democratic, AI=2.0) by Ada\nNo hives",
            ("p68", "No hives", "Ada", {"adoption index": 2.0, "class": "Democratic"}),
        ),
        (
            "ID 41\nNo hives (AI=1.5)\nauthor: Ada",
            ("p41", "No hives", "Ada", {"adoption index": 1.5}),
        ),
        (
            "Proposal 64\nNo hives\nAda\nStatus: open",
            ("p64", "No hives", "Ada", {"status": "open"}),
        ),
        ("Proposal: Repeal the hives (AI=2)", ("", "Repeal the hives", "", {"adoption index": 2})),
        ('I amend Proposal 19, titled "No hives", to read:', ("p19", "No hives", "", {})),
    ],
)
def test_what_a_header_says_is_kept(header, said):
    proposal = read(f"{header}\n\nRepeal rule 3.")
    assert (proposal.id, proposal.title, proposal.author, proposal.attributes) == said
    assert [step.verb for step in proposal.steps] == ["repeal"]


@pytest.mark.parametrize(
    "one",
    ["I propose:\n{{{{\n__{}__\nRepeal rule {}.\n}}}}", "Title: {}\nAI: 1\n\nRepeal rule {}."],
)
def test_two_proposals_in_a_message_stay_two(one):
    text = f"Hello.\n\n{one.format('Dark', 2)}\n\n{one.format('Dry', 3)}"
    found = read_proposals(text, "p.txt", RULESET)
    assert [(p.title, p.steps[-1].at.rule) for p in found] == [("Dark", "2"), ("Dry", "3")]
