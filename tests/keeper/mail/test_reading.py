"""Reading a mailbox as a keeper does: accepting, answering, and reading again."""

import mailbox
import re
import shutil

import pytest
from mailing import fill, gist, mail
from playing import commit_all, files_of, git, run

from nomictool import BadInput, Game

DISTRIBUTION = """\
I distribute these proposals. For each decision the quorum is 5.

////////////////////////////////////////
ID: 41
Title: Overdraft
Adoption index: 1.5
Author: Bram

Amend rule B2 by replacing "below 0" with "below -5".

////////////////////////////////////////
ID: 42
Title: No gifts
Author: Cleo

Repeal rule B3.

////////////////////////////////////////
"""
RESOLUTION = """\
I resolve these decisions. The quorum for all below decisions was 2.

PROPOSAL 41 (Overdraft)
AUTHOR: Bram
FOR (2): Ada, Bram
AI (F/A): 6/0 (AI=1.5)
OUTCOME: ADOPTED

PROPOSAL 42 (No gifts)
AUTHOR: Cleo
FOR (1): Cleo
OUTCOME: FAILED QUORUM

////////////////////////////////////////
ID: 41
Title: Overdraft
Author: Bram

Amend rule B2 by replacing "below 0" with "below -5".

////////////////////////////////////////
"""
THREAD = """<!doctype html><html><head><title>The Harbour</title></head><body>
<div class="post"><h2>Proposal: No gifts</h2>
<p class="author">by <a href="/u/1">Ada</a> on 3 Mar 2020 10:00</p>
<div class="content"><p>Repeal rule B3.</p></div></div>
<ol><li class="comment"><span class="username">Bram</span>
<time datetime="2020-03-04T09:00:00+01:00">Wed</time>
<div class="comment-body"><img alt="for" src="for.gif"> <br>I pay Ada 2 coins.</div>
<div class="signature">I pay Cleo 9 coins.</div></li>
<li class="comment"><span class="username">Cleo</span> <span class="date">Mar 4, 2020 1:30 pm</span>
<div class="comment-body">
<blockquote><cite class="author">Bram</cite>I pay Ada 2 coins.</blockquote>
AGAINST</div></li></ol>
</body></html>"""


@pytest.fixture
def game(copy_game, tmp_path):
    return Game(copy_game("blank", tmp_path / "game", fill))


@pytest.fixture
def box(tmp_path):
    def write(*mails, name="week.mbox"):
        (tmp_path / name).write_text("".join(mails), encoding="utf-8")
        return tmp_path / name

    return write


def test_nothing_changes_without_accept_and_one_commit_with_it(game, box):
    proposal = 'I submit the proposal "Less":\n{\nRepeal rule B4.\n}'
    file = box(mail(proposal), mail("I vote FOR Less. I pay Ada 500 coins.", "bram@x.org", day=4))
    before = files_of(game.folder)
    shown = run("read", file, game=game.folder).out
    assert "vote proposal=p15 vote=FOR: legal" in shown
    assert "illegal by basics/B2" in shown
    assert files_of(game.folder) == before
    found = game.read(file, accept=True)
    assert git(game.folder, "rev-parse", "HEAD~") == before[1]
    assert game.state()["votes"] == {"p15": {"Bram": "FOR"}}
    assert found["entries"][0]["id"].startswith(found["entries"][0]["source"].strip("<>"))
    after = files_of(game.folder)
    assert gist(game.read(file, accept=True)) == []
    assert files_of(game.folder) == after


def test_an_answered_question_is_not_asked_again(game, box):
    file = box(mail("I pay Bram 1 coin.\nI vote FOR 11 if Bram does.\nI plant a tree."))
    first, second = (q["id"] for q in game.read(file, accept=True)["questions"])
    assert gist(game.read(file, accept=True, answer={first: "I vote FOR 11"})) == ["11 FOR", "?"]
    assert gist(game.read(file)) == ["?"]
    assert gist(game.read(file, answer={second: "trees"})) == ["?"]
    run("read", file, "--accept", "--answer", f"{second}=ignore", game=game.folder)
    assert gist(game.read(file)) == []
    assert game.state()["balances"]["Bram"] == {"coins": 101}
    with pytest.raises(BadInput, match="there is no question"):
        game.read(file, answer={first: "ignore"})


def test_the_rest_of_a_sentence_is_entered_once_its_proposal_is_known(game, box):
    ballot = mail("I vote FOR 11 and 41.", day=5)
    assert gist(game.read(box(ballot), accept=True)) == ["11 FOR", "?"]
    found = game.read(box(ballot, mail(DISTRIBUTION, "Keeper <k@x.org>")), accept=True)
    assert gist(found) == ["41 FOR", "proposal Overdraft", "proposal No gifts"]
    assert found["entries"][0]["verdict"]["kind"] == "legal"


def test_an_address_is_remembered_and_never_written_down(game, box, tmp_path):
    owl = "Night Owl <owl@private.example>"
    words = "I vote FOR 11.\nI submit this proposal:\n{\nRepeal rule B4.\n"
    words += "[ask owl@private.example]\n}\n-- \nowl@private.example"
    file = box(mail(words, owl).replace("@x.org>", ".owl@private.example>"))
    (question,) = game.read(file)["questions"]
    with pytest.raises(BadInput, match="not a player"):
        game.read(file, answer={question["id"]: "Bran"})
    game.read(file, accept=True, answer={question["id"]: "bram"})
    (entry,) = game.read(box(mail("I vote FOR 12.", "Owl <OWL@private.example>")))["entries"]
    assert entry["by"] == "Bram"
    assert [path for path, text in files_of(game.folder)[0].items() if b"private" in text] == []


def test_an_answer_about_one_member_of_a_list_is_not_about_the_others(game, box):
    file = box(
        *(mail("I vote FOR 11.", f"{name} via list <list@x.org>") for name in ("Owl", "Elk"))
    )
    owl, _ = game.read(file)["questions"]
    assert gist(game.read(file, answer={owl["id"]: "Bram"})) == ["11 FOR", "?"]


@pytest.mark.parametrize(
    ("sender", "words", "name"),
    [
        ("Edda Marsh <em@x.org>", "I join as Edda.", "Edda"),
        ("Edda Marsh <edda@x.org>", "I join the game.", "Edda"),
        ("em@x.org", "I register under the name Edda.", "Edda"),
        ("Edda Marsh <em@x.org>", "I join.", None),
    ],
)
def test_a_newcomers_name_is_not_guessed(game, box, sender, words, name):
    found = game.read(box(mail(words, sender), mail("I vote FOR 11.", sender, day=4)))
    assert [entry["by"] for entry in found["entries"]] == [name] * 2 * bool(name)
    assert len(found["questions"]) == 2 * (not name)


def test_a_newcomer_joins_past_words_that_are_in_doubt(game, box):
    found = game.read(box(mail("Count me in! I join.", "Dov <dov@example.org>")))
    assert [(entry["by"], entry["do"]) for entry in found["entries"]] == [("Dov", "join")]
    assert [question["text"] for question in found["questions"]] == ["Count me in!"]


def test_a_newcomers_own_words_for_joining_can_be_answered(game, box):
    file = box(mail("Deal me in, please.", "Dov <dov@example.org>"))
    _, words = game.read(file)["questions"]
    found = game.read(file, answer={words["id"]: "I join"})
    assert [(entry["by"], entry["do"]) for entry in found["entries"]] == [("Dov", "join")]
    assert found["questions"] == []


def test_a_message_with_no_date_waits_for_one(game, box):
    file = box(re.sub("Date: .*\n", "", mail("I vote FOR 11.")))
    (question,) = game.read(file)["questions"]
    (entry,) = game.read(file, answer={question["id"]: "2020-03-05"})["entries"]
    assert entry["at"] == "2020-03-05T00:00:00Z"


def test_a_maildir_is_read_in_the_order_sent_past_a_broken_message(game, tmp_path):
    folder = mailbox.Maildir(tmp_path / "Maildir")
    broken = mail("x").replace("Subject:", "Content-Type: text/plain; charset=klingon\nSubject:")
    for text in (mail("I retract my vote on 11.", day=5), broken, mail("I vote FOR 11.")):
        folder.add(text.partition("\n")[2])
    assert gist(game.read(tmp_path / "Maildir")) == ["11 FOR", "retract-vote p11", "?"]


def test_a_folder_names_what_it_leaves_out(game, tmp_path):
    (folder := tmp_path / "saved").mkdir()
    for name, number in ("a.eml", 11), ("B.EML", 12), ("c.txt", 13):
        (folder / name).write_text(mail(f"I vote FOR {number}.", day=number))
    shown = run("read", folder, game=game.folder)
    assert re.findall(r"proposal=(\w+)", shown.out) == ["p11", "p12"]
    assert "c.txt: was not read" in shown.err


def test_an_empty_mailbox_holds_no_message(game, box):
    assert game.read(box(""))["messages"] == 0


@pytest.mark.parametrize("sender", ["x at bram.org (Cleo)", "x@bram.org (=?utf-8?q?Cleo?=)"])
def test_an_archive_names_the_sender_last(game, box, sender):
    assert game.read(box(mail("I vote FOR 11.", sender)))["entries"][0]["by"] == "Cleo"


def test_a_vote_typed_into_an_earlier_message_is_answered_with_its_word(game, box):
    file = box(mail("Here.\n\n-----Original Message-----\n11  Bram  Harbour Dues\nAGAINST"))
    (question,) = game.read(file)["questions"]
    assert file.read_text().split("\n")[question["line"] - 1] == "AGAINST"
    assert gist(game.read(file, answer={question["id"]: "AGAINST"})) == ["11 AGAINST"]


def test_a_thread_as_browsers_save_it(game, box):
    clean = gist(game.read(file := box(THREAD, name="thread.html")))
    file.write_text(THREAD, encoding="utf-16")
    assert gist(game.read(file)) == clean
    file.write_text(f"From: <Saved by Blink>\nContent-Type: text/html\n\n{THREAD}")
    with pytest.raises(BadInput, match="web archive"):
        game.read(file)


def test_a_question_names_its_line_of_the_mailbox(game, box):
    file = box(mail("Hello.\nFrom now on, less."), mail("Hello.\n\nI plant a tree."))
    (question,) = game.read(file)["questions"]
    assert file.read_text().splitlines()[question["line"] - 1] == "I plant a tree."


def test_the_votes_of_a_thread_are_on_its_proposal(game, box):
    late = THREAD.index('<li class="comment"><span class="username">Cleo')
    found = game.read(box(THREAD[:late], name="thread.html"), accept=True)
    assert gist(found) == ["15 FOR", "transfer Ada 2 coins", "proposal No gifts"]
    (entry,) = game.read(box(THREAD, name="thread.html"))["entries"]
    assert (entry["by"], entry["at"], entry["proposal"]) == ("Cleo", "2020-03-04T13:30:00Z", "p15")


def test_a_distribution_gives_terms_and_its_resolution_outcomes(game, box):
    keeper = "Keeper <k@x.org>"
    first, _ = game.read(box(mail(DISTRIBUTION, keeper)), accept=True)["proposals"]
    assert first["attributes"] == {"quorum": 5, "adoption index": 1.5}
    assert (first["author"], first["submitted"]) == ("Bram", "2020-03-03T09:00:00Z")
    game.read(box(mail(RESOLUTION, keeper, day=10)), accept=True)
    decided = [(p["status"], p["decided"]) for p in game.proposals()["proposals"][-2:]]
    assert decided == [("adopted", "2020-03-10T09:00:00Z"), ("rejected", "2020-03-10T09:00:00Z")]


def submitted(game, box):
    text = "I submit this proposal:\n\nTitle: No gifts\n\nRepeal rule B3.\n"
    (filed,) = game.read(box(mail(text, "Cleo <c@x.org>"), name="a.mbox"), accept=True)["proposals"]
    return filed["id"]


def test_a_submitted_proposal_takes_the_number_that_it_is_distributed_under(game, box):
    first = submitted(game, box)
    found = game.read(box(mail(DISTRIBUTION, "Keeper <k@x.org>", day=5)), accept=True)
    assert found["warnings"][0]["message"].startswith(f"{first} is distributed as p42")
    assert [p["id"] for p in game.proposals()["proposals"] if p["title"] == "No gifts"] == ["p42"]


def test_one_that_has_votes_keeps_its_number_and_is_asked_about(game, box):
    first = submitted(game, box)
    game.record("vote", {"proposal": first, "vote": "FOR"}, by="Ada", at="2020-03-04")
    (asked,) = game.read(box(mail(DISTRIBUTION, "Keeper <k@x.org>", day=5)))["questions"]
    assert f"p42 is on file as {first}" in asked["message"]


def test_an_action_below_a_distribution_is_asked_about(game, box):
    found = game.read(box(mail(f"{DISTRIBUTION}\nI vote FOR 41.")))
    assert gist(found) == ["proposal Overdraft", "proposal No gifts", "?"]


@pytest.mark.parametrize(
    ("subject", "body", "meant"),
    [
        ("BUS: FOR 11", "(nt)", ["?"]),
        ("Re: FOR 11", "Hello.", []),
        ("[DIS] Votes", "I vote FOR 11.", ["?"]),
        ("Fwd: Votes", "> I vote FOR 11.", ["?"]),
        ("Fwd: An article", "> I like nomics.", []),
    ],
)
def test_what_a_subject_adds(game, box, subject, body, meant):
    assert gist(game.read(box(mail(body, subject=subject)))) == meant


def test_only_the_keeper_or_a_player_distributes(game, box):
    assert gist(game.read(box(mail(RESOLUTION, "Zed <zed@x.org>")))) == ["?"]


def test_a_saved_resolution_needs_no_sender(game, box):
    found = game.read(box(RESOLUTION, name="resolution.txt"), accept=True)
    assert [(p["id"], p["status"]) for p in found["proposals"]] == [
        ("p41", "adopted"),
        ("p42", "rejected"),
    ]
    game.apply("p41")
    assert gist(game.read(box(RESOLUTION + "\nThanks.", name="again.txt"))) == []


def test_results_and_records_in_other_layouts(game, box):
    results = mail("Proposal 11/0 (Harbour Dues): Passed\nProposal 12/1: Failed", subject="Results")
    records = "Proposal 88/3 : 2005-05-01 : Bram : Passed\n\nRepeal rule B3.\n\n"
    records += "Proposal 89/0 : 2005-05-02 : Cleo : Failed\n\nRepeal rule B4.\n"
    found = game.read(box(results), box(records, name="records.txt"))["proposals"]
    assert [p["status"] for p in found] == ["adopted", "rejected", "adopted", "rejected"]


def test_an_older_game_gains_the_wordings(game, box):
    for rule in (game.folder / "ruleset/basics").glob("B*.yaml"):
        rule.write_text(
            re.sub(r"phrases:\n(  .*\n)+", "", rule.read_text(encoding="utf-8")), encoding="utf-8"
        )
    commit_all(game.folder)
    file = box(mail("I pay Bram 5 coins."))
    assert "--learn-wordings" in run("read", file, game=game.folder, status=1).err
    run("read", "--learn-wordings", game=game.folder)
    run("apply", "wordings", game=game.folder)
    assert gist(Game.open(game.folder).read(file)) == ["transfer Bram 5 coins"]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_what_resolve_prints_is_read_as_a_resolution(game, box, tmp_path, format):
    text = "I submit this proposal:\n{\nTitle: Repeal the grants\n\nRepeal rule B4.\n}"
    game.read(box(mail(text), mail("I vote FOR 15, and AGAINST 11.", day=4)), accept=True)
    other = Game(shutil.copytree(game.folder, tmp_path / "other"))
    posted = game.resolve("p11", "p12", "p15", at="2020-03-09", format=format)["text"]
    file = box(mail(posted, "Keeper <k@x.org>", day=10))
    assert gist(game.read(file)) == []
    found, then = other.read(file), "2020-03-09T00:00:00Z"
    assert [(p["id"], p["status"], p["decided"]) for p in found["proposals"]] == [
        ("p11", "rejected", then),
        ("p12", "rejected", then),
        ("p15", "adopted", then),
    ]
    assert found["entries"] + found["questions"] == []
