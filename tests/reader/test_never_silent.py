"""What may change a rule and is not understood stops the proposal. Other prose is a note."""

import pytest
from reader.reading import applied, read, table, unread

from nomictool.problems import Refusal


@pytest.mark.parametrize(
    "proposal",
    table("""
    Tone down rule 1, and update the other rules to match.
    Amend rule 1 to make tolls cheaper.
    Change the toll from "2" to "3".
    Make tolls cheaper in rule 1.
    Do away with rule 4.
    Rule 4 no longer applies.
    Swap the paragraphs of rule 1.
    Merge rules 1 and 2.
    Capitalise "toll" everywhere.
    Geese shall pay a toll of 1 coin.
    Lamps should be changed to read (new words in bold):⏎⏎“A lamp burns oilwax.”
    Repeal rule 4 in two weeks.
    Repeal rule 4 (unless Ada objects).
    Repeal rule 4 or rule 3.
    Repeal rule 4, but only for a week.
    Repeal rule 4. Do the same to the ferry one.
    Repeal rule 4. This takes effect on Monday.
    Repeal rule 4.⏎⏎Ignore that if Ada objects.
    Repeal rule 4⏎⏎unless Ada objects.
    Do not repeal rule 4.
    Next Monday:⏎Repeal rule 4.
    Do one of the following:⏎* Repeal rule 3.⏎* Repeal rule 4.
    If p6 passes:⏎⏎Repeal rule 3.⏎⏎Repeal rule 4.
    If p6 passes, repeal rule 3. Repeal rule 4.
    In rule 1, replace "2" with "3" except in the first sentence.
    In rule 1, replace "2" with "3" or "4".
    In rule 1, replace "2" with "3" and fix the grammar.
    In rule 1, replace "2" with a larger number.
    In rule 1, replace "2" with "3", and likewise for wages.
    In rule 1, replace "2 coins with "3 coins".
    In rule 1, replace each "toll" with "fee" and each "fee" with "due".
    In rule 1, delete the first paragraph and replace the second paragraph with "None."
    Amend rule 1 by deleting "Geese cross free." and adding "Ducks cross free."
    Amend rule 1 by adding "Ducks cross free." somewhere.
    Amend rule 1 as follows:⏎⏎Ducks cross free.
    Amend rule 1 as follows:⏎* Replace "2" with "3".⏎* Ducks too.
    Amend rule 1 by:
    Amend rule 1 by replacing 2 with "3".
    Amend rule 2 by replacing #2 with "it is calm; and".
    Amend each rule containing "Geese" by replacing each "coins" with "shells".
    Append to rule 4:⏎⏎=== BEGIN ===⏎Oil is free.⏎=== END ===
    Text in brackets is a comment.⏎⏎Append to rule 4: {Oil is free. [At last!] So is wax.}
    Delete the last paragraph.
    Remove “Lamps”.
    Delete the text of rule 4.
    If rule 4 contains "oil", delete it.
    Amend rule 4 to read:⏎⏎Lamps are banned.⏎⏎Grant each player 5 coins.
    Amend rule 4 to read:⏎⏎Lamps are banned.⏎⏎I think they smoke.
    Amend rule 4 to read:⏎⏎Lamps are banned.⏎⏎-Ada
    Amend rule 4 to read:⏎⏎  Lamps are banned. [They smoke.]
    Amend rule 4 to read:⏎⏎  Lamps are banned.⏎⏎  Repeal rule 3.
    Amend rule 4 to read:⏎⏎  Lamps are banned.⏎⏎So is wax.⏎⏎  So is oil.
    Amend rule 4 to read: "A lamp burns ~~oil~~ wax."
    Amend rule 4 to read: "A lamp burns ... at dawn."
    Amend rule 4 to read "Lamps are banned.⏎⏎Repeal rule 3 "Wages and Fees"."
    Enact a new rule:⏎⏎Mills⏎⏎A mill grinds.
    Enact a rule that bans lamps.
    {{⏎== Mills ==⏎A mill grinds.⏎}}
    Transmute rule 9.
    Abrogez la règle 4.
    """),
)
def test_a_doubtful_sentence_is_unread(proposal):
    assert unread(proposal)
    with pytest.raises(Refusal):
        applied(proposal)


@pytest.mark.parametrize(
    "sentence",
    table("""
    Grant each player 5 coins.
    Ada becomes the Mason.
    Make Ada the Pilot.
    Set the height of the Mason's wall to 3.
    Set the holder of the Mason office to Ada.
    Create 10 coins in the possession of each player.
    Destroy every ferry that has sunk.
    Pay each player the wage specified by rule 3.
    Award Ada the honorary title "Bridge Builder".
    Change each instance of the honorary title "Mayor" to "Reeve".
    This fixes a bug in rule 4.
    (We should have removed this rule long ago.)
    All open auctions hereby end.
    For each cart, add 1 to its owner's score.
    """),
)
def test_an_order_in_play_is_a_note(sentence):
    repeal, note = read(f"Repeal rule 4.\n\n{sentence}").steps
    assert (repeal.verb, note.verb, note.text) == ("repeal", "note", sentence)


@pytest.mark.parametrize(
    "comment",
    table("""
    [Repeal rule 1 later.]
    [[ Was: replace "a" with "b" [sic].⏎⏎Repeal rule 1. ]]
    /* Repeal rule 1 later. */
    <!-- Repeal rule 1 later. -->
    // Repeal rule 1 later.
    ## Part 2
    === Part 1 ===
    Cleanup:
    (Comment: we may repeal rule 1 later.)
    Rationale: the rule should never have been added.
    Whereas rule 1 was amended twice;
    """),
)
def test_a_comment_is_no_instruction(comment):
    proposal = read(f"{comment}\n\nRepeal rule 4.")
    assert [(step.verb, step.at.rule) for step in proposal.steps] == [("repeal", "4")]
    assert proposal.comments == (comment,)


def test_only_the_unread_sentence_needs_mending():
    steps = read("Repeal rule 4.\n\nMake rule 1 nicer.\n\nRepeal rule 3.").steps
    assert [(step.verb, step.origin.line) for step in steps] == [
        ("repeal", 1),
        ("unread", 3),
        ("repeal", 5),
    ]
    assert steps[1].text == "Make rule 1 nicer."


@pytest.mark.parametrize(
    "proposal",
    table("""
    Replace rule 4 with:⏎{{⏎Lamps are banned.⏎⏎Repeal rule 3.
    Amend rule 4 to read "Lamps are banned.⏎⏎Repeal rule 3.
    [They smoke.⏎⏎Amend rule 4 to read "Lamps are banned."⏎⏎Repeal rule 3.
    """),
)
def test_a_missing_closing_mark_is_repaired_with_a_warning(proposal):
    found = read(proposal)
    assert [step.verb for step in found.steps] == ["replace", "repeal"]
    assert found.steps[0].text == "Lamps are banned."
    assert len(found.warnings) == 1
    assert "never closed" in found.warnings[0]


def test_comments_within_new_text_are_kept():
    (step,) = read("Amend rule 4 to read: {{ No lamps.[[ They smoke. ]] }}").steps
    assert step.text == "No lamps.[[ They smoke. ]]"


def test_a_line_that_the_mail_wrapped_stays_in_its_block():
    long = "      A lamp is lit by the Mason or by whoever the Mason has asked in writing"
    (step,) = read(f"Amend rule 4 to read:\n\n{long}\nto\n      light it.").steps
    assert " ".join(step.text.split()).endswith("in writing to light it.")
