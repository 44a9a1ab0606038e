"""The starter `classic`, kept as a keeper keeps it: `read`, `resolve` and `apply`."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import count

import pytest
from playing import git, run, write

from nomictool import Game
from nomictool.history.folder import Folder
from nomictool.keeper.rules.enact import enact
from nomictool.mechanics.reads import pattern_problems
from nomictool.problems import Refusal
from nomictool.proposal.model import Address, Part, Proposal, Replace
from nomictool.reader import read_proposals
from nomictool.referee.chance import RandomChance
from nomictool.referee.referee import Referee
from nomictool.rulebook.model import Era

PLAYERS = ("Ada", "Bram", "Cleo")
START = datetime(2020, 1, 2, tzinfo=UTC)
NEW_RULE = 'I propose a new rule: "Players must be polite."'
_ids = count(1)


def seat(folder):
    for name in reversed(PLAYERS):
        Game(folder).record("join", by=name, at="2020-01-01")


class Table:
    def __init__(self, folder):
        self.folder, self.game, self.time = folder, Game(folder), START

    def later(self):
        self.time += timedelta(hours=1)
        return self.time

    def read(self, *letters, subject="Nomic", **given):
        box = "".join(
            f"From list Tue Mar  3 10:00:00 2020\nFrom: {by} <{by.lower()}@example.org>\n"
            f"Date: {format_datetime(self.later())}\nSubject: {subject}\n"
            f"Message-ID: <m{next(_ids)}@example.org>\n\n{body}\n\n"
            for by, body in letters
        )
        write(self.folder.with_name("in.mbox"), box)
        return self.game.read(self.folder.with_name("in.mbox"), accept=True, **given)

    def vote(self, text, against=()):
        """One mail from each player."""
        mover = self.state["turn"]["player"]
        votes = {by: f"I vote {'no' if by in against else 'yes'}." for by in PLAYERS}
        found = self.read((mover, f"{text}\n\n{votes.pop(mover)}\n\n{mover}"), *votes.items())
        assert not found["questions"] and len(found["entries"]) == len(PLAYERS)
        return found["proposals"][0]["id"]

    def turn(self, text, against=()):
        name = self.vote(text, against)
        status = self.game.resolve(name, at=self.later())["status"]
        self.applied = self.game.apply(name, at=self.time) if status == "adopted" else None
        return status

    def decree(self, text):
        """A proposal that takes no turn."""
        write(file := self.folder.with_name("decree.txt"), f"Author: Keeper\n\n{text}")
        return self.game.apply(self.game.propose(file)["proposal"], at=self.later())

    @property
    def state(self):
        return self.game.state()

    @property
    def scores(self):
        return [self.state["players"][name]["points"] for name in PLAYERS]

    @property
    def rules(self):
        return Folder(self.folder).ruleset.books[0].rules


@pytest.fixture
def table(copy_game, tmp_path, monkeypatch):
    """Every die shows its highest number."""
    monkeypatch.setattr(RandomChance, "new_roll", lambda _, sides: sides)
    return Table(copy_game("classic", tmp_path / "classic", seat))


@pytest.fixture(scope="module")
def ruleset(built):
    return Folder(built("classic")).ruleset


def amended(ruleset, text, name="p301"):
    (proposal,) = read_proposals(f"Proposal {name[1:]}\n\n{text}", "p.txt", ruleset)
    return enact(ruleset, proposal, START, {}).ruleset


def refusal_of(call, *args, **given):
    with pytest.raises(Refusal) as refused:
        call(*args, **given)
    return "\n".join(map(str, refused.value.problems))


def test_the_initial_set_is_whole_and_clean(built, ruleset):
    rules = ruleset.books[0].rules
    assert list(rules) == [str(n) for n in (*range(101, 117), *range(201, 214))]
    assert all(rule.immutable == (rule.id < "200") for rule in rules.values())
    assert "Peter Suber" in ruleset.books[0].text
    game = Game(built("classic"))
    assert game.lint()["findings"] == []
    assert {example["outcome"] for example in game.test()["examples"]} == {"passed"}


@pytest.mark.slow
def test_a_game_by_mail_from_the_first_turn_to_a_win(table):
    assert table.turn("Transmute rule 116", against=["Cleo"]) == "rejected"
    assert table.scores == [-4, 0, 0]
    assert table.turn("Transmute rule 116") == "adopted"
    assert table.turn("I propose to repeal rule 302. Each player gains 5 points.") == "adopted"
    assert table.scores == [1, 11, 11]
    for _ in PLAYERS:
        assert table.turn(NEW_RULE, against=["Bram"]) == "rejected"
    assert table.scores == [-3, 7, 7]

    # Two circuits have passed, so a majority is enough, except to make a rule mutable.
    assert table.turn(NEW_RULE, against=["Bram"]) == "adopted"
    assert table.scores == [3, 17, 7]
    assert table.turn("Transmute rule 115.", against=["Ada"]) == "rejected"
    assert table.turn("Transmute rule 307.", against=["Ada"]) == "adopted"
    assert table.rules["309"].immutable and table.rules["309"].formerly == ("307",)
    assert table.scores == [13, 13, 13]

    stricter = (
        'I propose to amend rule 203 to read "A proposal passes if 3/4 of the players vote yes."'
    )
    assert table.turn(stricter, against=["Cleo"]) == "adopted"
    assert table.turn(NEW_RULE, against=["Cleo"]) == "rejected"
    assert table.scores == [19, 9, 23]
    assert table.turn("I propose that each player gains 70 points.") == "adopted"
    assert table.scores == [89, 79, 99]
    for _ in PLAYERS:
        assert not any(player.get("won") for player in table.state["players"].values())
        assert table.turn(NEW_RULE) == "adopted"
    assert table.applied["said"][-1] == "Cleo wins the game"
    assert table.scores == [95, 85, 105]

    audit = table.game.audit()
    assert (audit["illegal"], audit["unjudged"], audit["warnings"]) == ([], [], [])
    assert table.game.lint()["findings"] == []
    assert not git(table.folder, "status", "--porcelain")
    late = table.read(("Cleo", f"{NEW_RULE} I vote yes."))
    assert late["entries"][0]["verdict"]["message"] == "the game is over: Cleo won"


def test_the_report_opens_with_the_scores_and_the_turn(table):
    table.turn(NEW_RULE)
    report = " ".join(re.sub("[-=]+", "", table.game.report("text")).split())
    opening = "Scores Player Points Ada 6 Bram 0 Cleo 0 Turn Whose turn Turn Full circuits Bram 2 0"
    assert re.match(rf"Classic Nomic: report [^|]{{,100}}{opening}", report)


@pytest.mark.slow
def test_the_die_is_thrown_by_chance_and_written_down(copy_game, tmp_path):
    table = Table(copy_game("classic", tmp_path / "classic", seat))
    table.turn(NEW_RULE)
    journal = "".join(file.read_text() for file in table.folder.glob("gamestate/recorded/*"))
    assert re.findall(r"rolls: \[([1-6])\]", journal) == [str(table.scores[0])]


@pytest.mark.slow
def test_a_rule_keeps_its_history_mechanics_and_rulings_under_each_new_number(table, tmp_path):
    rulings = table.rules["208"].rulings
    table.turn('In rule 208, replace "100" with "50".')
    table.turn('In rule 301, replace "50" with "7".')
    rule = table.rules["302"]
    assert (rule.formerly, rule.rulings, rule.revision) == (("208", "301"), rulings, 2)
    assert not rule.mechanics.stale and list(table.rules)[-1] == "302"
    assert re.findall(r"rules/(\d+), revision", run("-C", table.folder, "log", "208").out) == [
        "302",
        "301",
        "208",
    ]
    assert "p302" in run("-C", table.folder, "blame", "302").out
    assert "reach 7 points" in run("-C", table.folder, "show", "208").out
    table.game.site(tmp_path / "site")
    (page,) = (tmp_path / "site").rglob("302.html")
    assert all(words in page.read_text() for words in ("p301", "p302", "Then numbered 208"))
    assert "It is now rule rules/302" in refusal_of(table.decree, "Repeal rule 208.")


def test_each_changed_rule_takes_the_number(ruleset):
    after = amended(
        ruleset, f'{NEW_RULE}\n\nRepeal rule 210.\n\nIn rule 206, replace "10" with "5".'
    )
    rules = after.books[0].rules
    assert [(r.id, r.formerly) for r in rules.values()][-2:] == [("301", ("206",)), ("301.2", ())]
    back = amended(after, "Re-enact rule 210.", "p302").books[0]
    assert back.rules["302"].formerly == ("210",) and not back.repealed


@pytest.mark.slow
def test_revoking_keeps_the_later_numbers_and_the_throws(table):
    table.turn('In rule 206, replace "10" with "5".')
    table.turn(NEW_RULE)
    assert (
        "rules/206 (Defeat): changed" in run("-C", table.folder, "whatif", "--without", "p301").out
    )
    table.game.revoke("p301", why="The Judge voided it")
    assert "206" in table.rules and list(table.rules)[-1] == "302"
    assert table.scores == [-4, 6, 0] and table.state["turn"]["player"] == "Cleo"
    assert not table.game.audit()["illegal"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "old", "new", "against", "scores"),
    [
        ("206", "10", "three", ["Bram"], [3, 0, 0]),
        ("202", "6 sides", "20 sides", [], [20, 0, 0]),
        ("202", "1 die", "2 dice", [], [12, 0, 0]),
        ("203", "2 full", "0 full", ["Bram"], [6, 10, 0]),
        ("203", "a unanimous vote", "a simple majority", ["Bram"], [6, 10, 0]),
    ],
)
def test_an_amended_number_changes_the_scores(table, rule, old, new, against, scores):
    table.decree(f'In rule {rule}, replace "{old}" with "{new}".')
    table.turn(NEW_RULE, against)
    assert table.scores == scores


@pytest.mark.slow
def test_the_other_numbers_follow_their_rules(table):
    table.decree('In rule 203, replace "unanimous" with "two-thirds".')
    table.decree('In rule 204, replace "10" with "25".')
    table.decree("Transmute rule 108.")
    table.decree('In rule 303, replace "from 301" with "from 401".')
    table.turn('In rule 208, replace "100" with "25".', against=["Cleo"])
    assert "401" in table.rules and table.state["players"]["Cleo"]["won"]


@pytest.mark.slow
def test_a_change_takes_effect_before_the_throw(table):
    table.game.record("award", {"to": "Ada", "points": 98}, by="Keeper", at=table.later())
    table.turn('In rule 208, replace "100" with "200".')
    assert table.scores[0] == 104 and table.state["turn"]["player"] == "Bram"


def test_the_cap_on_mutable_rules(ruleset):
    full = amended(ruleset, "\n\n".join([NEW_RULE] * 12))
    for text in (NEW_RULE, "Transmute rule 116."):
        assert "there would be 26 mutable rules" in refusal_of(amended, full, text, "p302")
    assert amended(full, f"Repeal rule 210.\n\n{NEW_RULE}", "p302").rule("rules/302")
    for text in ('In rule 209, replace "25" with "26".', "Repeal rule 209."):
        assert amended(amended(full, text, "p302"), NEW_RULE, "p303").rule("rules/303")


@pytest.mark.parametrize(
    "text",
    [
        "Repeal rule 116.",
        'In rule 116, replace "anything" with "nothing".',
        'Retitle rule 116 to "Quiet".',
        "Transmute rule 116.\n\nRepeal rule 116.",
    ],
)
def test_an_immutable_rule_can_only_be_transmuted(ruleset, text):
    assert "rule 116 is immutable, and may only be transmuted" in refusal_of(amended, ruleset, text)


def test_the_players_may_open_immutable_rules_to_repeal(ruleset):
    ruleset = amended(ruleset, "Transmute rule 103.")
    wider = 'In rule 301, replace "only be transmuted" with "only be transmuted or repealed".'
    ruleset = amended(ruleset, wider, "p302")
    assert not amended(ruleset, "Repeal rule 116.", "p303").rule("rules/116")
    assert refusal_of(amended, ruleset, 'Retitle rule 116 to "Quiet".', "p303")


def filed(table, text):
    write(file := table.folder.with_name("filed.txt"), text)
    return table.game.propose(file)["proposal"]


def test_lint_and_mend_read_the_games_own_orders(table):
    name = filed(table, "Repeal rule 210.\n\nAda shall gain 5 points.")
    assert table.game.lint(name)["findings"] == []
    assert table.game.mend(name, 1, english="Repeal rule 211.", why="A slip")["problems"] == []


def test_whatif_knows_that_a_pending_order_needs_its_wording(table):
    pending = filed(table, "Ada shall gain 5 points.")
    table.decree("Transmute rule 112.")
    forecast = table.game.whatif(filed(table, "Repeal rule 302."))
    assert [each["name"] for each in forecast["pending"]] == [pending]


def test_lint_and_mend_leave_immutable_rules_to_the_game(table):
    name = filed(table, "Repeal rule 116.")
    (finding,) = table.game.lint(name)["findings"]
    assert "is immutable" in finding["message"]
    table.decree("Transmute rule 103.")
    table.decree('In rule 302, replace "only be transmuted" with "only be transmuted or repealed".')
    assert table.game.lint(name)["findings"] == []
    assert table.game.mend(name, 1, english="Repeal rule 115.", why="A slip")["problems"] == []
    retitling = table.game.mend(name, 1, english='Retitle rule 115 to "Self".', why="A slip")
    assert len(retitling["problems"]) == 1


def fewest_ayes(ruleset, circuits=0):
    """Of twelve players."""
    referee = Referee([Era(1, None, ruleset)], {})
    referee.run(f"state.turn.circuits = {circuits}")
    votes = '{"ayes": n, "noes": 12 - n, "possible": 12}'
    return referee.evaluate(f"min(n for n in range(13) if perform(share_needed(), {votes}))")


@pytest.mark.parametrize(
    ("text", "ayes"),
    [
        ("Adopting a proposal takes a simple majority of the players.", 7),
        ("Adopting a proposal takes a two-thirds majority of the players.", 8),
        ("Adoption requires at least 75% of the votes cast.", 9),
        ("Adoption needs more than 75 percent of the votes.", 10),
        ("A proposal is adopted by a simple majority.", 7),
        ("A proposal is adopted if a majority of players vote for it.", 7),
        ("A proposal is adopted if at least two thirds of the players vote in favour.", 8),
        ("A proposal is adopted if two-thirds or more of the eligible voters vote yes.", 8),
        ("A proposal passes when more than half of all players vote FOR it.", 7),
        ("A proposal is adopted if it receives more votes for than against.", 7),
        ("A proposal is adopted if every player votes for it.", 12),
        ("Proposals need a 2/3 majority to pass.", 8),
        ("Rule changes are adopted by **majority** vote.", 7),
        ("A simple majority is enough.", 7),
    ],
)
def test_the_voting_rule_is_read_from_its_text(ruleset, text, ayes):
    after = amended(ruleset, f'Amend rule 203 to read "{text}"')
    assert not after.rule("rules/301").mechanics.stale and not pattern_problems(after)
    assert fewest_ayes(after) == fewest_ayes(after, circuits=2) == ayes


def test_unanimity_lapses_after_two_circuits(ruleset):
    assert [fewest_ayes(ruleset, circuits) for circuits in range(4)] == [12, 12, 7, 7]


@pytest.mark.slow
def test_an_amended_voting_rule_does_not_lapse(table):
    table.decree('In rule 203, replace "a unanimous vote" with "three quarters".')
    table.decree('In rule 301, replace "2 full" with "0 full".')
    assert table.turn(NEW_RULE, against=["Bram"]) == "rejected"


@pytest.mark.parametrize(
    "order",
    [
        'Amend rule 203 to read "A proposal is adopted if the Judge likes it."',
        'Append to rule 203: "The author of a proposal has a veto."',
        'In rule 203, replace "of the players" with "of the players who have 10 points".',
    ],
)
@pytest.mark.slow
def test_a_voting_rule_that_cannot_be_followed_counts_nothing(table, order):
    warnings = table.decree(order)["warnings"]
    assert any("do not read its text" in warning["message"] for warning in warnings)
    name = table.vote(NEW_RULE)
    assert "cannot be counted" in refusal_of(table.game.resolve, name)
    table.game.resolve(name, ruled="rejected", why="So the Judge says", at=table.later())
    assert table.scores == [-4, 0, 0]


@pytest.mark.slow
def test_a_count_or_a_score_by_a_stale_rule_is_flagged(table):
    table.decree('Append to rule 207: "The leader has two."')
    table.decree('Append to rule 206: "The leader loses nothing."')
    told = run("-C", table.folder, "resolve", table.vote(NEW_RULE, against=["Bram"])).err
    assert "counted by rule rules/301, whose mechanics are stale" in told
    assert "leans on rule rules/302, whose mechanics are stale" in told


@pytest.mark.slow
def test_an_outcome_that_was_filed_from_the_mail_is_scored_by_resolve(table):
    name = table.vote(NEW_RULE, against=["Bram"])
    posted = "PROPOSAL 301 (Nomic)\nAGAINST (1): Bram\nOUTCOME: REJECTED"
    table.read(("Keeper", posted), subject="Resolution")
    assert Folder(table.folder).proposals[name].status == "rejected"
    for _ in range(2):
        table.game.resolve(name)
        assert table.scores == [-4, 0, 0]


@pytest.mark.slow
def test_applying_again_keeps_the_numbers(table):
    table.turn(f'{NEW_RULE}\n\nIn rule 206, replace "10" with "5".')
    before = list(table.rules)
    table.game.reapply("p301", why="To be sure")
    assert list(table.rules) == before and table.scores == [6, 0, 0]


@pytest.mark.parametrize(
    "sign",
    [
        "+1",
        "-1",
        "👍",
        "I'm in favor.",
        "Fine by me! Good luck.",
        "Yes from me",
        "Hi,\n\nIt's a no.",
        "Hi Ada,\n\nSounds good to me.",
    ],
)
def test_mere_assent_from_one_who_has_yet_to_vote_is_a_question(table, sign):
    found = table.read(("Ada", f"{NEW_RULE} I vote yes."), ("Bram", sign))
    assert [entry["by"] for entry in found["entries"]] == ["Ada"]
    assert len(found["questions"]) == 1


def test_talk_is_no_vote_and_a_reply_above_an_unmarked_message_is_one(table):
    earlier = f"From: Ada\nSent: Monday\nSubject: Nomic\n\n{NEW_RULE} I vote yes."
    found = table.read(
        ("Ada", f"{NEW_RULE} I vote yes."),
        ("Bram", f"No\n\n{earlier}"),
        ("Cleo", "No idea what this means."),
    )
    assert [(e["by"], e["vote"]) for e in found["entries"]] == [("Ada", "FOR"), ("Bram", "AGAINST")]
    assert not found["questions"]


@pytest.mark.slow
def test_a_late_vote_in_an_old_thread_is_not_on_the_next_proposal(table):
    table.turn(NEW_RULE)
    table.read(("Bram", "Repeal rule 210. I vote yes."), subject="Fewer rules")
    found = table.read(("Cleo", "I vote no."), subject="Re: Nomic")
    assert not found["entries"] and len(found["questions"]) == 1
    (entry,) = table.read(("Cleo", "I vote no."), subject="Re: Fewer rules")["entries"]
    assert entry["proposal"] == "p302"


def test_every_player_votes(table):
    table.read(("Ada", f"{NEW_RULE} I vote yes."), ("Bram", "Aye!"))
    assert "Cleo must still vote" in refusal_of(table.game.resolve, "p301")
    assert "Cleo must still vote" in refusal_of(table.game.apply, "p301")
    assert table.game.resolve(due=True)["resolved"] == []
    table.read(("Cleo", "I leave the game."))
    table.game.apply("p301")
    assert table.scores == [6, 0, 0] and table.state["turn"]["player"] == "Bram"
    assert not table.game.audit()["warnings"]


@pytest.mark.slow
def test_an_improper_proposal_is_left_to_the_keepers_word(table):
    found = table.read(("Ada", "Repeal rule 116. I vote yes."), ("Bram", "Yes"), ("Cleo", "FOR"))
    assert "p301 cannot be applied" in found["warnings"][0]["message"]
    assert "rule 116 is immutable" in refusal_of(table.game.resolve, "p301")
    table.game.resolve("p301", ruled="adopted", why="So the Judge says")
    warnings = [warning["message"] for warning in table.game.apply("p301")["warnings"]]
    assert "116" not in table.rules and "by the keeper's word, p301 breaks" in warnings[0]


@pytest.mark.slow
def test_an_overruled_defeat_is_repaid_with_no_second_throw(table):
    table.turn(NEW_RULE, against=["Bram"])
    table.game.resolve("p301", ruled="adopted", why="So the Judge says")
    table.game.apply("p301")
    assert table.scores == [6, 10, 0] and table.state["turn"]["player"] == "Bram"


@pytest.mark.parametrize(
    ("order", "scores"),
    [
        ("Each player gains 5 points.", [11, 5, 5]),
        ("I propose to give Cleo ten points. The proposer loses 1 point.", [5, 0, 10]),
        ("Everyone else loses 2 points.", [6, -2, -2]),
    ],
)
@pytest.mark.slow
def test_points_in_a_proposal_are_paid(table, order, scores):
    table.turn(order)
    assert table.scores == scores and not table.applied["versions"][0]["notes"]


@pytest.mark.slow
def test_an_order_that_is_not_paid_is_told(table):
    table.turn("Dora gains 5 points. Each player gains 5 points on Fridays.")
    assert table.scores == [6, 0, 0]
    assert table.applied["versions"][0]["notes"] == ["Each player gains 5 points on Fridays."]
    assert any("Dora is not a player" in w["message"] for w in table.applied["warnings"])


@pytest.mark.slow
def test_newcomers_and_leavers_keep_to_the_alphabet(table):
    table.turn(NEW_RULE)
    table.read(("Émile", "I join."), ("bea", "I join."), ("Zoe", "I join."))
    turns = []
    for name in ("Bram", "Cleo", "Émile", "Zoe", "Ada"):
        table.game.record("leave", by=name, at=table.later())
        turns.append(table.state["turn"]["player"])
    assert turns == ["Cleo", "Émile", "Zoe", "Ada", "bea"]


def test_a_proposal_out_of_turn_is_a_question_and_so_are_the_votes_after_it(table):
    found = table.read(("Ada", NEW_RULE), ("Bram", "Repeal rule 210."), ("Cleo", "I vote yes."))
    assert [proposal["id"] for proposal in found["proposals"]] == ["p301"]
    assert "it is Ada's turn" in found["questions"][0]["message"]
    assert (len(found["questions"]), found["entries"]) == (2, [])
    assert (
        "p301 is still pending"
        in table.read(("Ada", "Repeal rule 210."))["questions"][0]["message"]
    )


@pytest.mark.slow
def test_a_vote_that_names_nothing_is_taken_only_where_it_is_clear(table):
    table.read(("Ada", f"{NEW_RULE} I vote yes."))
    for letter, subject in [
        (("Ada", "I vote no."), "Nomic"),
        (("Bram", "No. That is not what I said."), "Nomic"),
        (("Bram", "I vote no."), "Re: Proposal 300"),
        (("Bram", "I vote yes if Cleo does."), "Nomic"),
    ]:
        found = table.read(letter, subject=subject)
        assert (len(found["questions"]), found["entries"]) == (1, []), letter
    found = table.read(("Ada", "I change my vote to no."), ("Bram", f"Nay.\n\n> {NEW_RULE}"))
    assert [(e["proposal"], e["vote"]) for e in found["entries"]] == [("p301", "AGAINST")] * 2


@pytest.mark.slow
def test_the_keeper_may_end_a_turn_after_the_next_has_been_mailed(table):
    for name in ("p301", "p302"):
        assert table.vote(NEW_RULE) == name
        table.game.resolve(due=True)
        table.game.apply(due=True)
    assert table.scores == [6, 6, 0]


@pytest.mark.parametrize(
    ("body", "verbs"),
    [
        ('Hi all,\n\nI propose to amend rule 208 by replacing "100"\nwith "50".', ["replace"]),
        ("Amend rule 210 to read:\n\nAnyone may plot.", ["replace"]),
        ("My proposal: repeal rule 210.", ["repeal"]),
        ("Rule 210 is silly. I move that rule 210 be repealed.", ["repeal"]),
        ("I propose the following new rule:\n\nBe polite.", ["enact"]),
        ("I submit this proposal:\n{\nTitle: Less\nRepeal rule 210.\n}", ["repeal"]),
        ("Title: Less\n\nRepeal rule 210.", ["repeal"]),
        ("Make the goal 50 in rule 208. Each player gains 5 points.", ["unread", "note"]),
    ],
)
def test_a_turn_as_players_write_it(table, body, verbs):
    name = table.vote(body)
    assert [step.verb for step in Folder(table.folder).proposals[name].steps] == verbs


@pytest.mark.parametrize(
    "body",
    [
        "Should I propose to repeal rule 210?",
        "One day we ought to\nrepeal rule 210.",
        "Here is a draft. Repeal rule 210.",
        "For example:\n\nRepeal rule 210.",
        "Nice.\n\n> Hello. Repeal rule 210.",
    ],
)
def test_talk_is_no_proposal(table, body):
    assert table.read(("Ada", body))["proposals"] == []


@pytest.mark.slow
def test_the_keepers_own_posts_come_back_in_the_mail_and_add_nothing(table):
    name = table.vote(NEW_RULE)
    posts = [table.game.resolve(name, format="text", at=table.later())["text"]]
    table.game.apply(name, at=table.time)
    posts += [table.game.report("text")]
    found = table.read(*(("Keeper", post) for post in posts), subject="Resolution and report")
    assert found["proposals"] + found["entries"] + found["questions"] == []


def test_a_refusal_offers_the_choices_that_the_games_own_immutability_allows(ruleset):
    def choices(rules):
        step = Replace(at=Address(rule="116", parts=(Part("quote", text="a rule"),)), text="a law")
        said = refusal_of(enact, rules, Proposal(id="p301", steps=(step,)), START, {})
        return re.findall(r"--match (\w+)", said)

    def reworded(rules, ref, text):
        return rules.with_rule(ref, replace(rules.rule(ref), text=text))

    closed = reworded(ruleset, "rules/116", "What a rule allows is allowed, if a rule says so.")
    assert choices(closed) == []
    opened = reworded(closed, "rules/103", "An immutable rule may only be transmuted or amended.")
    assert choices(opened) == ["1", "2", "every"]
