import pytest
from reader.reading import FERRIES, LAMPS, TOLLS, WAGES, applied, changes, edited, table, unread


@pytest.mark.parametrize(
    "proposal",
    table("""
    Amend rule 4 by appending the following paragraph: "Wax is dear."
    Amend rule 4 by appending:⏎⏎  Wax is dear.
    Amend rule 4 by appending a new paragraph, reading "Wax is dear."
    Amend rule 4 by appending a paragraph with the following text: "Wax is dear."
    Amend rule 4 by appending the following as a new, final paragraph: "Wax is dear."
    Amend rule 4 by appending "Wax is dear." as its own paragraph.
    Amend rule 4 by adding the following paragraph at the end of the rule: "Wax is dear."
    Amend rule 4 by adding, at the end, the following paragraph: "Wax is dear."
    Amend rule 4 by adding at its end the paragraph "Wax is dear."
    Amend rule 4 by adding a final paragraph: "Wax is dear."
    Amend rule 4 by adding a second paragraph reading: "Wax is dear."
    Amend rule 4 by adding the following text as the last paragraph: "Wax is dear."
    Amend rule 4 by adding the following in a new paragraph at the end: "Wax is dear."
    Amend rule 4 by adding the following (as a new paragraph): "Wax is dear."
    Amend rule 4 by inserting, after the last paragraph, the following: "Wax is dear."
    Amend rule 4 by appending the below text:⏎{⏎Wax is dear.⏎}
    Amend rule 4 by appending the following paragraph to it: "Wax is dear."
    Amend rule 4 to include the following paragraph: "Wax is dear."
    Append to rule 4: {{ Wax is dear. }}
    Append the following paragraph to the text of rule 4: "Wax is dear."
    Add a new paragraph to the end of rule 4:⏎{{{⏎Wax is dear.⏎}}}
    Add to the end of “Lamps”:⏎⏎Wax is dear.
    Add the following to the rule “Lamps”:-⏎⏎Wax is dear.
    To rule 4, add the paragraph "Wax is dear."
    At the end of rule 4, add a paragraph that says "Wax is dear."
    The following paragraph is added to rule 4: "Wax is dear."
    """),
)
def test_ways_to_append_a_paragraph(proposal):
    assert applied(proposal).rule("roads/4").text == f"{LAMPS}\n\nWax is dear."


@pytest.mark.parametrize(
    "proposal",
    table("""
    Amend rule 1 by appending "Mules pay half." to the first paragraph.
    Amend rule 1 by adding at the end of the first paragraph "Mules pay half."⏎⏎Pay Ada 1 coin.
    Amend rule 1 by appending to the paragraph beginning "A toll" the sentence: Mules pay half.
    Amend rule 1 by appending the following to paragraph one: " Mules pay half.".
    Amend rule 1 by inserting "Mules pay half." immediately after "Carts pay double."
    Amend rule 1 by inserting after the second sentence the sentence "Mules pay half."
    Amend rule 1 by inserting "Mules pay half." after the sentence ending "double."
    Amend rule 1 by adding "Mules pay half." as the last sentence of the first paragraph.
    Amend rule 1 by, after "pay double.", inserting "Mules pay half."
    Amend the first paragraph of rule 1 by appending the sentence "Mules pay half."
    In rule 1, after⏎{{{⏎Carts pay double.⏎}}},⏎add⏎{{{⏎Mules pay half.⏎}}}
    After "Carts pay double." in rule 1, add "Mules pay half."
    At the end of the 1st paragraph of rule 1, append the following sentence⏎"Mules pay half."
    """),
)
def test_ways_to_add_a_sentence(proposal):
    expected = TOLLS.replace("double.", "double. Mules pay half.")
    assert applied(proposal).rule("roads/1").text == expected


@pytest.mark.parametrize(
    "place",
    table("""
    after the first paragraph
    beneath the opening paragraph
    before the second paragraph
    immediately preceding the penultimate paragraph
    before the second-to-last paragraph
    before the paragraph beginning "The Mason"
    between the first and second paragraphs
    between the first paragraph and the second paragraph
    between paragraphs 1 and 2
    as the second paragraph
    as a new second paragraph
    as paragraph 2
    """),
)
def test_ways_to_place_a_paragraph(place):
    proposal = f"Amend rule 1 by inserting the following paragraph {place}:\n\n  Mules pay half."
    expected = TOLLS.replace("double.", "double.\n\nMules pay half.")
    assert applied(proposal).rule("roads/1").text == expected


@pytest.mark.parametrize(
    "proposal",
    table("""
    Amend rule 4 by prepending the following paragraph: "Wax is dear."
    Amend rule 4 by adding "Wax is dear." at the beginning.
    Amend rule 4 by inserting, as the first paragraph of the rule, "Wax is dear."
    Amend rule 4 by adding a new first paragraph: "Wax is dear."
    Prepend "Wax is dear." to rule 4.
    """),
)
def test_ways_to_prepend(proposal):
    assert changes(proposal) == {"4": f"Wax is dear. {LAMPS}"}


@pytest.mark.parametrize(
    "proposal",
    table("""
    In rule 4, insert "whale" before "oil".
    In rule 4, insert the word "whale" after the word "burns".
    In rule 4, insert "whale" between "burns" and "oil".
    In rule 4, insert "whale" between the words "burns" and "oil".
    In rule 4, prefix "oil" with "whale".
    """),
)
def test_ways_to_add_a_word(proposal):
    assert changes(proposal) == {"4": edited(LAMPS, "oil", "whale oil")}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Amend rule 3 by adding the following item to the list: "Cook: 1 coin"
    Amend rule 3 by appending the following list item:⏎⏎  * Cook: 1 coin
    Amend rule 3 by adding, at the end, to the list of wages:⏎⏎  * Cook: 1 coin
    Amend rule 3 by adding a bullet point reading "Cook: 1 coin" to the end of the bulleted list.
    Amend rule 3 by adding a new item after the one starting "Pilot": "Cook: 1 coin"
    Amend rule 3 by appending the following Wage:⏎{⏎* Cook: 1 coin⏎}
    Add as a third item in the list in rule 3: "Cook: 1 coin"
    """),
)
def test_ways_to_add_an_item(proposal):
    assert applied(proposal).rule("roads/3").text == f"{WAGES}\n* Cook: 1 coin"


@pytest.mark.parametrize(
    "proposal",
    table("""
    In rule 2, insert "2. it is dry;" after item 1, renumbering the later items accordingly.
    In rule 2, add 2. to read as follows and move the present 2. to 3.:⏎⏎2. it is dry;
    Amend rule 2 by inserting "2. it is dry;" before item 2 and renumbering the list.
    Amend rule 2 by inserting before item 2 (renumbering as needed): "2. it is dry;"
    Amend rule 2 by inserting "2. it is dry;" before item 2. Renumber the list accordingly.
    """),
)
def test_ways_to_renumber(proposal):
    assert changes(proposal) == {"2": edited(FERRIES, "3. it", "4. it", "2.", "2. it is dry; 3.")}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Amend rule 1 by deleting "Geese cross free."
    Amend rule 1 by removing the following:⏎⏎  Geese cross free.
    Amend rule 1 by striking the sentence "Geese cross free".
    Amend rule 1 by deleting its final paragraph.
    Amend rule 1 by deleting the last paragraph in its entirety.
    Amend rule 1 by deleting the last paragraph, which reads: "Geese cross free."
    Amend rule 1 by deleting the last paragraph:⏎⏎  Geese cross free.
    Amend rule 1 by deleting the third paragraph (beginning "Geese").
    Amend rule 1 by deleting the paragraph that starts with the word "Geese".
    Amend rule 1 by deleting the paragraph after the paragraph beginning "The Mason".
    Amend rule 1 by deleting all but the first two paragraphs.
    Amend rule 1 by deleting the text from "Geese" to the end of the rule.
    Amend rule 1 by replacing "Geese cross free." with nothing.
    Amend rule 1 by repealing the last paragraph.
    Delete paragraph 3 of rule 1.
    Delete from rule 1 the text "Geese cross free."
    From rule 1, remove "Geese cross free."
    Remove the following paragraph from Rule 1 “Tolls”: {⏎  Geese cross free.⏎}
    Remove the sentence “Geese cross free.”
    The last sentence of rule 1 is deleted.
    """),
)
def test_ways_to_delete(proposal):
    assert changes(proposal) == {"1": edited(TOLLS, "Geese cross free.", "")}


@pytest.mark.parametrize(
    "parts",
    table("""
    the last two paragraphs
    the second and third paragraphs
    the second paragraph and the third paragraph
    the second through third paragraphs
    paragraphs 2 and 3
    paragraphs 2-3
    the second paragraph and everything after it
    the following sentences:⏎* "The Mason keeps the tolls."⏎* "Geese cross free."
    all paragraphs that contain "Mason" or "Geese"
    the paragraphs beginning "The Mason" and "Geese"
    """),
)
def test_several_parts_are_counted_as_they_stood(parts):
    assert changes(f"Amend rule 1 by deleting {parts}.") == {
        "1": "A toll is 2 coins. Carts pay double."
    }


def test_a_paragraph_break_and_a_mark_can_be_inserted():
    proposal = (
        'Amend rule 4 by inserting a paragraph break before "A lamp is", then adding a comma'
        ' after "lit".'
    )
    assert applied(proposal).rule("roads/4").text == "A lamp burns oil.\n\nA lamp is lit, at dusk."


def test_a_place_between_words_that_may_be_absent_is_unread():
    assert unread('In rule 4, insert "whale" between the text, if present, "burns".')
