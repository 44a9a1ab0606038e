from amending import ruleset

from nomictool.proposal.model import Note
from nomictool.reader import read_english


def steps(text):
    return read_english(text.encode(), "p.txt", ruleset("Carts pay.")).steps


def test_a_line_that_the_mail_wrapped_leaves_no_margin_on_the_rest():
    (step,) = steps(
        'Create a rule titled "Acres" with this text:\n\n'
        "        An acre is a kind of fixed asset, which is tracked by the Land\n"
        "Warden.\n\n        A player may buy one.\n"
    )
    assert step.text.endswith("Land\nWarden.\n\nA player may buy one.")


def test_a_revoked_honour_and_a_cited_reason_are_notes():
    found = steps(
        'The patent title "Mayor" is hereby revoked from each player that holds it.\n\n'
        "According to rule 1 (Tolls), a cart's toll varies with its load."
    )
    assert {type(step) for step in found} == {Note}
