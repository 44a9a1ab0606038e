import pytest
from playing import make_tolls, propose, run


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = make_tolls(tmp_path_factory.mktemp("past") / "game")
    steps = [
        ["{insert: roads/2, text: Monks cross for nothing.}", "create: {kind: boat, name: Émilie}"],
        ["{replace: {rule: 2, quote: stoen}, with: stone}", "{move: roads/2, to: {id: 9}}"],
        ["{enact: {title: Ferries}, text: A ferry is “slow”.}", "remove: {name: Émilie}"],
        ["repeal: {title: Ferries}"],
    ]
    for number, given in enumerate(steps, 1):
        propose(game, f"p{number}", *given)
        run("apply", f"p{number}", "--at", f"2026-0{number + 4}-01", game=game)
    return game


def test_log_lists_the_newest_version_first(game):
    versions = run("log", "-n", 2, "--json", game=game).json["versions"]
    assert [(v["version"], v["proposal"], v["changed"]) for v in versions] == [
        (5, "p4", ["roads/10"]),
        (4, "p3", ["roads/10", "boat/Émilie"]),
    ]
    assert "Version 1: start" in run("log", game=game).out


@pytest.mark.parametrize("name", ["roads/9", "roads/2", "2", "the bridge"])
def test_log_follows_a_rule_through_renumbering(game, name):
    revisions = run("log", name, "--json", game=game).json["revisions"]
    assert [(r["ref"], r["revision"], r["changes"][0]) for r in revisions] == [
        ("roads/9", 2, "renumbered from 2"),
        ("roads/2", 1, "text"),
        ("roads/2", 0, "first recorded"),
    ]


@pytest.mark.parametrize(
    ("name", "changes"), [("Ferries", ["repealed", "enacted"]), ("Émilie", ["removed", "created"])]
)
def test_log_follows_what_is_gone(game, name, changes):
    revisions = run("log", name, "--json", game=game).json["revisions"]
    assert [change for revision in revisions for change in revision["changes"]] == changes


def test_show_prints_a_rule_as_it_stood(game):
    assert "stoen" in run("show", "roads/9", "--version", 2, game=game).out
    assert "made of stone" in run("show", "roads/9", "--at", "2026-06-01", game=game).out
    assert "def cross" in run("show", "9", "--mechanics", game=game).out
    assert run("show", "Ferries", "--json", game=game).json["repealed"]
    assert "not in version 3" in run("show", "Ferries", "--version", 3, game=game, status=1).err
    assert "removed in version 4" in run("show", "Émilie", game=game, status=1).err


def test_diff_marks_words(game):
    assert "[-stoen-]{+stone+}" in run("diff", 1, 5, "--rule", "9", game=game).out
    assert [c["ref"] for c in run("diff", "--json", game=game).json["changes"]] == ["roads/10"]


def test_blame_names_the_proposal_behind_each_sentence(game):
    sentences = run("blame", "roads/9", "--json", game=game).json["sentences"]
    assert [(s["text"][:9], s["proposal"], s["written"]["version"]) for s in sentences] == [
        ("A travell", None, 1),
        ("The bridg", "p2", 1),
        ("Monks cro", "p1", 2),
    ]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["STOEN"], []),
        (["stoen", "--version", 2], [("roads/2", 2, None)]),
        (["stoen", "--all"], [("roads/2", 1, 3)]),
        (['is "slow"', "--all"], [("roads/10", 4, 5)]),
        (["émilie", "--all"], [("boat/Émilie", 2, 4)]),
        (["anyone", "may", "--all"], [("roads/1", 1, None)]),
        (["cannot pay"], []),
        (["cannot pay", "--mechanics"], [("roads/9", 5, None)]),
    ],
)
def test_search(game, words, expected):
    hits = run("search", *words, "--json", game=game).json["hits"]
    assert [(hit["ref"], hit["first"], hit["until"]) for hit in hits] == expected


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["show", "Feries"], 'Did you mean "Ferries"'),
        (["show", "9", "--version", 6], "no version 6"),
        (["blame", "9", "--version", 1, "--at", "2026-01-01"], "Give one"),
        (["diff", 0], "no version 0"),
        (["search", " "], "nothing to look for"),
    ],
)
def test_bad_calls(game, words, said):
    assert said in run(*words, game=game, status=2).err


@pytest.mark.parametrize(
    "words", [["log"], ["log", "2"], ["show", "2"], ["blame", "2"], ["search", "bridge", "--all"]]
)
def test_a_game_with_no_stored_version_is_at_version_1(tolls, words):
    said = run(*words, game=tolls).out
    assert "roads/2" in said or "start (v1)" in said


def test_a_back_dated_proposal_leaves_superseded_versions_on_record(tolls):
    propose(tolls, "p1", "{insert: roads/2, text: Monks go free.}")
    propose(tolls, "p2", "{insert: roads/2, text: Nuns go free.}")
    run("apply", "p1", "--at", "2026-06-01", game=tolls)
    run("apply", "p2", "--at", "2026-05-01", game=tolls)
    versions = run("log", "--all", "--json", game=tolls).json["versions"]
    assert [v["superseded"] for v in versions] == [False, False, True, False]
    assert "Nuns" not in run("show", "2", "--version", 2, game=tolls).out
    hits = run("search", "monks", "--all", "--json", game=tolls).json["hits"]
    assert [(hit["first"], hit["superseded"]) for hit in hits] == [(2, True), (4, False)]
