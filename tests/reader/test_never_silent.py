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
    Transmute rule 99.
    Abrogez la règle 4.
    Amend rule 4 to read: A lamp burns gas. Repeal rule 3.
    Amend rule 4 to read: A lamp burns gas. This only applies if p7 passes.
    Append to rule 4: Dogs cross free. Best regards, Ada
    1. Amend rule 4 to read: A lamp burns gas.⏎2. Nuke rule 3.
    I vote against.⏎⏎-----Original Message-----⏎From: Bo⏎Sent: Monday⏎⏎Repeal rule 4.
    I vote against.⏎⏎From: Bo⏎Sent: Monday⏎⏎Repeal rule 4.
    [If Bo agrees:]⏎Repeal rule 4.
    Repeal rule 4.⏎## Alternatives considered⏎Repeal rule 3.
    ## If p7 fails⏎Repeal rule 4.
    Repeal rule 4.⏎⏎EDIT: new version below⏎⏎Repeal rule 3.
    - [ ] Repeal rule 4.⏎- [x] Repeal rule 3.
    Proto:⏎⏎Repeal rule 4.
    Repeal rule 4.⏎⏎If Bo wins, nothing happens.
    Repeal rule 4. Until the end of the month.
    Depends: p7⏎⏎Repeal rule 4.
    If Bo agrees⏎⏎Repeal rule 4.
    Amend rule 1 to read:⏎⏎> A toll is 3 coins.⏎⏎The rest stays the same.
    Repeal rule 4. (Just the second sentence.)
    Repeal rule 4.⏎⏎OR⏎⏎Repeal rule 3.
    Repeal rule 4. New law: dogs cross free.
    Repeal rule 4. Also the ferry rule.
    Amend rule 4 to read:⏎⏎> **Lamps**⏎> A lamp burns gas.
    Amend rule 4 to read:⏎```diff⏎-oil⏎+gas⏎```
    Remove Lamps.
    Rename Lamps to Lanterns
    Change the toll to 3 coins.
    Set the toll to 3 coins.
    Rule IV is no more.
    Lamps is no more.
    Insert the word "whale" into rule 4.
    Rule 4 now reads:⏎> A lamp burns gas.
    Reason: lamps are costly. Repeal rule 4.
    Proposal: Repeal rule 4⏎⏎Nobody likes it.
    Repeal rule 3.⏎# Repeal rule 4.
    Repeal rule 3. This happens only if Proposal 6 passed.
    Repeal rule 3.⏎--⏎This only takes effect if p6 passes.
    Only if p6 passes.⏎⏎I submit the following proposal:⏎⏎Repeal rule 3.
    Amend rule 4 to read:⏎> A lamp burns gas.⏎⏎> So does a stove.
    Create a new law of the road:⏎> A cart must keep left.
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


def test_each_possible_end_of_an_unmarked_text_is_offered():
    (step,) = read("Amend rule 4 to read:\n\nA lamp burns gas.\n\nGas is cheap. Vote early!").steps
    assert [reading.steps[0].text for reading in step.readings] == [
        "A lamp burns gas.",
        "A lamp burns gas.\n\nGas is cheap.",
        "A lamp burns gas.\n\nGas is cheap. Vote early!",
    ]
    assert step.readings[0].steps[1].text == "Gas is cheap. Vote early!"


@pytest.mark.parametrize(
    "last", ["Gas is sold by the Mason.", "Lamplighters carry the Wicks of the town."]
)
def test_a_last_paragraph_in_the_rules_own_terms_is_taken_with_a_warning(last):
    first = "The Lamplighter buys Gas and Wicks from the Mason."
    proposal = read(f"Amend rule 4 to read:\n\n{first}\n\n{last}")
    assert proposal.steps[0].text == f"{first}\n\n{last}"
    assert "nothing marks where a text ends" in proposal.warnings[0]


def test_a_count_of_paragraphs_marks_the_end():
    proposal = read("Replace rule 4 with the following two paragraphs:\n\nNo lamps.\n\nNo wax.")
    assert (proposal.steps[0].text, proposal.warnings) == ("No lamps.\n\nNo wax.", ())


@pytest.mark.parametrize(
    "proposal",
    table("""
    Repeal rule 3. [Repeal rule 4.]
    Repeal rule 3.⏎// Scupper rule 4.
    Repeal rule 3 [and rule 4].
    Repeal rule 3. [This only takes effect if p6 passes.]
    Bo wrote:⏎> Repeal rule 4.⏎⏎Repeal rule 3.
    Repeal rule 3 (Power=2).
    Repeal rule 3 [second sentence only].
    Repeal rule 3[2].
    """),
)
def test_what_is_passed_over_and_may_matter_draws_a_warning(proposal):
    found = read(proposal)
    assert ([step.at.rule for step in found.steps], len(found.warnings)) == (["3"], 1)


def test_a_quoted_proposal_is_not_the_repliers_but_may_be_chosen():
    _, quoted = read("Ada wrote:\n> Repeal rule 4.\n\nI vote AGAINST.").steps
    assert [reading.steps[0].verb for reading in quoted.readings] == ["repeal", "note"]
