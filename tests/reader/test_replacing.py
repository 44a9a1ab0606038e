import pytest
from reader.reading import FERRIES, LAMPS, TOLLS, WAGES, changes, edited, read, table

DEARER = {"1": edited(TOLLS, "2 coins", "3 coins")}


@pytest.mark.parametrize(
    "target",
    table("""
    Rule 1
    rule #1
    R1
    R1/0
    Rule 1/0 (Tolls)
    1 (Tolls)
    Rule 1 ("Tolls")
    Rule 1, "Tolls",
    Rule 1, "Tolls,"
    Rule 1, 'Tolls',
    Rule 1 “Tolls”
    Rule 1, Tolls,
    Rule 1 Tolls
    Rule 1 - Tolls
    Rule 1: Tolls
    Rule 1, titled "Tolls",
    Rule 1 (Power=1)
    Rule 1 (Tolls, Power 1)
    Rule 1 (Tolls) (Power=1)
    the Power-1 Rule 1
    Rule No. 1
    Tolls (Rule 1)
    Tolls (R1)
    "Tolls" (1)
    "Tolls" (Rule 1)
    "Tolls"
    Tolls
    the rule "Tolls"
    the rule Tolls
    the Rule entitled "Tolls"
    the rule with the title "Tolls"
    the rule with ID 1
    the rule numbered 1
    the "Tolls" rule
    the text of Rule 1
    Bylaw 1
    Section 1
    rule 1 of the Roads Rulebook
    the first paragraph of Rule 1
    Rule 1, paragraph 1,
    """),
)
def test_ways_to_name_a_rule(target):
    assert changes(f'Amend {target} by replacing "2 coins" with "3 coins".') == DEARER


@pytest.mark.parametrize(
    "proposal",
    table("""
    In rule 1, replace "2 coins" with "3 coins".
    In Rule 1: replace "2 coins" with "3 coins".
    In “Tolls”, change “2 coins” to “3 coins”
    In Tolls, change "2 coins" to "3 coins".
    Rule 1: Replace "2 coins" with "3 coins".
    Replace "2 coins" with "3 coins".
    Replace "2 coins" in rule 1 with "3 coins".
    Replace "2 coins" in “Tolls” with "3 coins".
    Replace "2 coins" with "3 coins" in rule 1.
    Replace, in rule 1, "2 coins" with "3 coins".
    Replace the words '2 coins' by '3 coins' in the first sentence of rule 1.
    Amend rule 1 to replace the phrase "2 coins" with the phrase "3 coins".
    Amend rule 1, replacing "2 coins" with "3 coins".
    Amend rule 1: replace "2 coins" with "3 coins".
    Amend rule 1 by changing the text "2 coins" to read "3 coins".
    Amend rule 1 by changing the text "2 coins" so that it reads "3 coins".
    Amend rule 1 by changing "2 coins" to instead read "3 coins".
    Amend rule 1 by changing "2 coins" with "3 coins".
    Amend rule 1 by replacing "2 coins" to "3 coins".
    Amend rule 1 by replacing the only instance of "2 coins" with "3 coins".
    Amend rule 1 by replacing the first occurrence of the string "2 coins" with "3 coins".
    Amend rule 1 by replacing, in the first paragraph, "2 coins" with "3 coins".
    Amend rule 1 by, in the first paragraph, replacing "2 coins" with "3 coins".
    Amend rule 1, in the first paragraph, by replacing "2 coins" with "3 coins".
    Amend rule 1 by replacing "2 coins" (in the first paragraph) with "3 coins".
    Amend rule 1 by replacing "2 coins" with "3 coins" (without the quotes).
    Amend rule 1 by replacing "2" with "3" in the sentence beginning "A toll".
    Amend rule 1 by replacing "2" in "is 2 coins" with "3".
    Amend rule 1 by replacing the number 2 with 3.
    Amend rule 1 by replacing the text that currently reads "2 coins" with text reading "3 coins".
    Amend rule 1 by replacing: "2 coins" with: "3 coins"
    Amend rule 1 by replacing {2 coins} with {{{3 coins}}}.
    Amend rule 1 by striking "2" and inserting "3".
    Amend rule 1 by striking out "2" and inserting in lieu thereof "3".
    Amend rule 1 by deleting "2" and adding "3" in its place.
    Amend rule 1 by removing "2" and replacing it with "3".
    Amend rule 1 by substituting "3" for "2".
    Amend rule 1 by inserting "3" in place of "2".
    Amend rule 1 by replacing:⏎⏎  2 coins⏎⏎with:⏎⏎  3 coins
    Amend rule 1 by replacing⏎  2⏎  coins⏎with⏎  3 coins
    Amend rule 1 by replacing:⏎⏎2 coins⏎⏎with:⏎⏎3 coins
    Amend rule 1 by replacing:⏎> 2 coins⏎⏎with:⏎> 3 coins
    Amend rule 1 by replacing⏎---⏎2 coins⏎---⏎with⏎---⏎3 coins⏎---
    Amend rule 1 by changing:⏎  2 coins⏎to:⏎  3 coins
    Amend rule 1 by changing it from "2 coins" to "3 coins".
    Amend rule 1 by, as one amendment (failing as a whole if any part fails), changing "2" to "3".
    Amend rule 1 as follows:⏎⏎Replace "2 coins" with "3 coins".
    Amend rule 1 with the following changes:⏎- Replace "2 coins" with "3 coins".
    Amend rule 1 by:⏎⏎1. replacing "2 coins" with "3 coins".
    Amend rule 1 by, as a single amendment: { Replacing "2 coins" with "3 coins". }
    Make the following changes to rule 1:⏎* "2 coins" -> "3 coins"
    In rule 1:⏎* Change "2 coins" to "3 coins"
    In rule 1, s/2 coins/3 coins/
    In rule 1, "2 coins" is replaced with "3 coins".
    In rule 1, "2 coins" becomes "3 coins".
    In rule 1, where it says "2 coins", change it to "3 coins".
    In the Ferry's absence nothing happens.⏎⏎In rule 1, change "2" to "3".
    Rule 1 is hereby amended by replacing "2 coins" with "3 coins".
    I propose that rule 1 be amended by striking "2" and inserting "3".
    I move to amend rule 1 by replacing "2" with "3".
    Resolved, that rule 1 be amended by replacing "2" with "3".
    Change the first sentence of rule 1 to "A toll is 3 coins."
    Change the first sentence of rule 1 from "A toll is 2 coins." to "A toll is 3 coins."
    Amend the first sentence of rule 1, "Tolls", to read as follows: A toll is 3 coins.
    Amend rule 1 so that its first sentence reads "A toll is 3 coins."
    Amend rule 1 by replacing its first sentence with the sentence "A toll is 3 coins."
    Replace the first sentence of the first paragraph of rule 1 with "A toll is 3 coins."
    In rule 1, replace the first sentence ("A toll is 2 coins.") with "A toll is 3 coins."
    Replace rule 1's first sentence with "A toll is 3 coins."
    Replace the sentence starting with "A toll..." in rule 1 with "A toll is 3 coins."
    Replace the text from "is 2" to "coins" (inclusive) in rule 1 with "is 3 coins".
    The first sentence of rule 1 shall read: "A toll is 3 coins."
    Amend the following text in Rule 1:⏎{{⏎2 coins⏎}}⏎to read:⏎{{⏎3 coins⏎}}
    Rule 1 currently reads:⏎⏎A toll is 2 coins.⏎⏎I propose changing this to:⏎⏎A toll is 3 coins.
    """),
)
def test_ways_to_replace_some_words(proposal):
    assert changes(proposal) == DEARER


@pytest.mark.parametrize(
    "proposal",
    table("""
    Amend rule 4 to read: Lamps are banned.
    Amend rule 4 to read, in full:⏎⏎  Lamps are⏎  banned.
    Amend rule 4 to read in its entirety as follows:⏎⏎Lamps are banned.
    Amend rule 4 to read (in full):⏎{⏎Lamps are banned.⏎}
    Amend rule 4 to read the following: "Lamps are banned."
    Amend rule 4 in full to read "Lamps are banned."
    Amend rule 4, in its entirety, to read: "Lamps are banned."
    Amend rule 4 so that it reads, in full: "Lamps are banned."
    Amend rule 4 by changing it to read in full: "Lamps are banned."
    Amend rule 4 by changing its text to: "Lamps are banned."
    Amend rule 4 by replacing its entire text with: "Lamps are banned."
    Amend rule 4 by replacing the text with: "Lamps are banned."
    Amend rule 4 by replacing the entire rule with: "Lamps are banned."
    Amend rule 4 by replacing it in its entirety with: "Lamps are banned."
    Amend rule 4 to fully read: "Lamps are banned."
    Change the title of rule 4 to "Lights", and its text to "Lamps are banned."
    Amend rule 4 to have the following text: "Lamps are banned."
    Amend rule 4 to the following: "Lamps are banned."
    Replace the text of rule 4 with the following: {{Lamps are banned.}}
    Replace the contents of “Lamps” with:⏎<blockquote>Lamps are banned.</blockquote>
    Rewrite the rule “Lamps” as follows:⏎⏎Lamps are banned.
    Reword “Lamps” to:-⏎⏎Lamps are banned.
    Set the text of rule 4 to "Lamps are banned."
    Rule 4 is amended to read: "Lamps are banned."
    Amend rule 4 to read:⏎⏎  Lamps are banned.⏎⏎[They smoke.]
    Amend rule 4 to read:⏎⏎Lamps are banned.⏎⏎[They smoke.]
    Amend rule 4 to read:⏎⏎  Lamps are banned.⏎⏎Grant each player 5 coins.
    Amend rule 4 to read:⏎{{⏎== Lamps ==⏎Lamps are banned.⏎}}
    """),
)
def test_ways_to_give_a_whole_new_text(proposal):
    assert changes(proposal) == {"4": "Lamps are banned."}


@pytest.mark.parametrize(
    "proposal",
    table("""
    In rule 4, replace every instance of "lamp" with "torch".
    In rule 4, replace all occurrences of the word "lamp" with the word "torch".
    In rule 4, replace both instances of "lamp" with "torch".
    In rule 4, replace the two instances of "lamp" with "torch".
    In rule 4, replace each "lamp" with "torch".
    In rule 4, replace "lamp" with "torch" wherever it appears.
    In rule 4, replace "lamp", each time it appears, with "torch".
    In rule 4, replace "lamp" with "torch" in both places it appears.
    In rule 4, replace "lamp" with "torch" (all instances).
    Replace "lamp" with "torch" throughout rule 4.
    Throughout rule 4, replace "lamp" with "torch".
    In rule 4, replace, wherever it appears, "lamp" with "torch".
    Amend rule 4 by globally replacing "lamp" with "torch".
    Amend each rule by replacing every instance of "lamp" with "torch".
    In every rule, replace each instance of "lamp" with "torch".
    Rename "lamp" to "torch" throughout rule 4.
    """),
)
def test_ways_to_say_everywhere(proposal):
    assert changes(proposal) == {"4": edited(LAMPS, "lamp", "torch")}


@pytest.mark.parametrize(
    "proposal",
    table("""
    In rule 1, replace "2" with "3" and "Geese" with "Ducks".
    In rule 1, replace "2" with "3", and replace "Geese" with "Ducks".
    In rule 1, replace "2" with "3"; replace "Geese" with "Ducks".
    In rule 1, replace "2" and "Geese" with "3" and "Ducks", respectively.
    In rule 1, replace:⏎* "2" with "3"⏎* "Geese" with "Ducks"
    In rule 1, replace "2" with "3". In the same rule, replace "Geese" with "Ducks".
    Amend rule 1 by replacing "2" with "3" and by then replacing "Geese" with "Ducks".
    Amend rule 1 by replacing "2" with "3", as well as replacing "Geese" with "Ducks".
    Amend rule 1 by replacing "2" with "3". Further amend it by replacing "Geese" with "Ducks".
    Amend rule 1 by (a) replacing "2" with "3", and (b) replacing "Geese" with "Ducks".
    Amend rule 1 by:⏎- replacing "2" with "3"; and⏎- replacing "Geese" with "Ducks".
    Amend rule 1 by replacing:⏎  2⏎with:⏎  3⏎and:⏎  Geese⏎with:⏎  Ducks
    Amend rule 1 by replacing:⏎  2⏎with:⏎  3⏎⏎and by replacing:⏎  Geese⏎with:⏎  Ducks
    Amend rule 1 by replacing:⏎  2⏎with:⏎  3⏎replacing:⏎  Geese⏎with:⏎  Ducks
    Amend rule 1 by replacing "2" with "3"⏎Amend rule 1 by replacing "Geese" with "Ducks"
    """),
)
def test_ways_to_make_two_changes(proposal):
    assert changes(proposal) == {"1": edited(TOLLS, "2", "3", "Geese", "Ducks")}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Amend rules 1 and 3 by replacing every instance of "coins" with "shells".
    Amend Rules 1 (Tolls) and 3, in that order, by replacing each "coins" with "shells".
    Amend rule 1 and rule 3 by replacing every instance of "coins" with "shells".
    Amend each of rules 1 and 3 by replacing every instance of "coins" with "shells".
    In the rules "Tolls" and "Wages and Fees", replace each "coins" with "shells".
    Amend the following rules by replacing each "coins" with "shells":⏎* Rule 1⏎* Rule 3
    In each of the following rules, replace each "coins" with "shells":⏎R1 (Tolls)⏎R3
    Replace each "coins" with "shells" in the following rules: 1, 3.
    """),
)
def test_ways_to_list_rules(proposal):
    expected = {"1": edited(TOLLS, "coins", "shells"), "3": edited(WAGES, "coins", "shells")}
    assert changes(proposal) == expected


@pytest.mark.parametrize(
    "item",
    table("""
    item 3
    list item 3
    item (3)
    the third item
    the last item of the list
    the final list item
    the item numbered 3
    the last bullet point in the numbered list
    the item that begins with "it is"
    the item containing the word "day"
    subsection 3
    section 3
    the text of item 3
    the "it is day" item
    """),
)
def test_ways_to_name_an_item(item):
    proposal = f'Amend rule 2 by replacing {item} with "3. it is dry."'
    assert changes(proposal) == {"2": edited(FERRIES, "day", "dry")}


def test_a_trailing_scope_does_not_reach_into_the_next_sentence():
    proposal = 'Replace "oil" with "wax"\n\nIn rule 1, delete "Carts pay double."'
    assert set(changes(proposal)) == {"1", "4"}


def test_that_paragraph_is_the_one_last_named():
    proposal = (
        'In rule 1, replace "2" with "3" in the first paragraph, and add "So." to that paragraph.'
    )
    assert changes(proposal) == {"1": edited(TOLLS, "2", "3", "double.", "double. So.")}


def test_dots_in_a_quotation_stand_for_the_words_between():
    assert changes('In rule 4, replace "burns ... lit" with "is lit".') == {
        "4": "A lamp is lit at dusk."
    }


def test_a_term_replaced_throughout_the_ruleset_is_a_rename():
    (step,) = read('Replace all instances of "Mason" in the ruleset with "Builder".').steps
    assert (step.verb, step.words) == ("rename", {"Mason": "Builder"})
