import base64
from datetime import UTC, datetime

import pytest
from reader.reading import read

from nomictool.problems import BadInput
from nomictool.reader import read_english, read_proposals

WRAPPED = """[town] [auto] Ada amends p12

Ada has amended p12.

---------------------------------
Proposal 12/2: Repeal the dark
A Standard Proposal by Ada
Last modified on week 9, day 3

Repeal rule 4.

---------------------------------

Please do not reply: replies will be ignored.
_______________________________________________
town mailing list
"""
HEADERS = """From: Ada <ada@example.org>
To: town@example.org
Subject: Re: [town] Darker nights
Date: Thu, 02 Jun 2005 14:00:00 +0200
"""
DISTRIBUTION = """I hereby distribute these proposals.

ID    Author   Title
--------------------
21    Ada      Repeal rule 4
22    Bo       Dearer tolls

//////////////////////////////
ID: 21
Title: Repeal rule 4
Adoption index: 1.5
Author: Ada

Repeal rule 4.

[As in my draft:

ID: 20

Repeal rule 3.]

//////////////////////////////
ID: 22
Title: Dearer tolls
Author: Bo
Co-authors: Ada

Amend rule 1 to read:

A toll is 3 coins.

//////////////////////////////
Votes must reach me by Monday.
"""


def summary(proposal):
    return [(step.verb, step.at.rule, step.origin.line) for step in proposal.steps]


def test_a_mailers_wrapper_comes_off_and_lines_keep_their_numbers():
    proposal = read(WRAPPED)
    header = (proposal.id, proposal.revision, proposal.title, proposal.author)
    assert header == ("p12", 2, "Repeal the dark", "Ada")
    assert summary(proposal) == [("repeal", "4", 10)]
    assert proposal.text == WRAPPED.rstrip()


def test_a_text_with_no_number_has_no_id():
    assert read("Repeal rule 4.").id == ""


def test_an_instruction_may_stand_on_the_heading_line():
    proposal = read("Proposal 7: Repeal rule 4.")
    assert (proposal.id, summary(proposal)) == ("p7", [("repeal", "4", 1)])


def test_a_quoted_mail_loses_its_marks_and_its_signature():
    text = (
        'On Monday, Bo wrote:\n> {{{\n> In rule 4, change "oil"\n> to "wax".\n> }}}\n> --\n> Bo\n'
    )
    assert summary(read(text)) == [("replace", "4", 3)]


def test_a_reply_does_not_enact_what_it_quotes():
    steps = read("Bo wrote:\n> Repeal rule 3.\n\nRepeal rule 4.").steps
    assert [step.at.rule for step in steps if step.verb == "repeal"] == ["4"]


def test_an_instruction_below_the_signature_is_not_lost():
    assert ("repeal", "3", 3) in summary(read("Repeal rule 4.\n--\nRepeal rule 3."))
    signed = read("Repeal rule 4.\n-- \nAda\nRepeal rule 3.")
    assert summary(signed) == [("repeal", "4", 1)]
    assert signed.warnings == (
        'line 2: the signature holds an order, which is not carried out: "Repeal rule 3."',
    )


def test_covering_words_come_off():
    text = "Hello all,\n\nI submit the following proposal:\n\nTitle: Dark\nAI: 2\n\nRepeal rule 4."
    proposal = read(text)
    assert (proposal.title, proposal.attributes) == ("Dark", {"adoption index": 2})
    assert summary(proposal) == [("repeal", "4", 8)]


def test_an_e_mail_gives_title_author_and_time():
    proposal = read(f"{HEADERS}\nRepeal rule 4.\n")
    assert (proposal.title, proposal.author) == ("Darker nights", "Ada")
    assert proposal.submitted == datetime(2005, 6, 2, 12, tzinfo=UTC)
    assert summary(proposal) == [("repeal", "4", 6)]
    assert "example.org" not in proposal.text


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("charset=utf-8", "Amend rule 4 to read “Café lamps.”"),
        (
            "charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable",
            'Amend rule 4 to re=\nad "Caf=E9 lamps."',
        ),
        (
            "charset=utf-8\nContent-Transfer-Encoding: base64",
            base64.b64encode('Amend rule 4 to read "Café lamps."'.encode()).decode(),
        ),
        ("charset=utf-8; format=flowed; delsp=yes", 'Amend rule 4 to read "Café la \nmps."'),
    ],
)
def test_encodings_of_the_plain_part(headers, body):
    text = (
        f"{HEADERS}Content-Type: multipart/alternative; boundary=B\n\n"
        f"--B\nContent-Type: text/plain; {headers}\n\n{body}\n"
        "--B\nContent-Type: text/html\n\n<p>Repeal rule 3.</p>\n--B--\n"
    )
    assert [step.text for step in read(text.replace("\n", "\r\n")).steps] == ["Café lamps."]


@pytest.mark.parametrize(
    "rest",
    [
        "Content-Type: application/pdf\n\n%PDF",
        "Content-Type: text/plain; charset=nope\nContent-Transfer-Encoding: base64\n\nQQ==",
    ],
)
def test_an_e_mail_that_cannot_be_read_says_so(rest):
    with pytest.raises(BadInput, match="plain text"):
        read(HEADERS + rest)


def test_a_distribution_holds_several_proposals():
    first, second = read_proposals(DISTRIBUTION, "all.txt")
    assert (first.id, first.attributes) == ("p21", {"adoption index": 1.5})
    assert summary(first) == [("repeal", "4", 14)]
    assert (second.id, second.author, summary(second)) == ("p22", "Bo", [("replace", "1", 28)])
    assert second.steps[0].text == "A toll is 3 coins."
    assert summary(read(second.text)) == [("replace", "1", 6)]
    with pytest.raises(BadInput, match="2 proposals"):
        read_english(DISTRIBUTION, "all.txt")


def test_numbered_headings_divide_a_ballot():
    text = "Proposal 3/0: Dark\n\nRepeal rule 4.\n\nProposal 4/1: Dry\n\nRepeal rule 2.\n"
    found = read_proposals(text, "ballot.txt")
    assert [(p.id, p.title, summary(p)) for p in found] == [
        ("p3", "Dark", [("repeal", "4", 3)]),
        ("p4", "Dry", [("repeal", "2", 7)]),
    ]


def test_the_real_e_mail_is_read_in_full(shared):
    proposal = read((shared / "sources/p88.txt").read_text(encoding="utf-8"))
    verbs = [step.verb for step in proposal.steps]
    assert (proposal.id, proposal.revision, len(proposal.warnings)) == ("p88", 3, 1)
    assert (verbs.count("enact"), verbs.count("create"), verbs[-2:]) == (5, 7, ["remove", "note"])
    assert "unread" not in verbs
