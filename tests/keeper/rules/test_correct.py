"""Corrections by hand, and confirming or replacing mechanics."""

from playing import commit_all, edit, files_of, git, propose, run, texts, write

REWORDED = "{insert: {rule: roads/2}, text: Crossing twice costs no more.}"
FREE = '@action("cross")\ndef cross(by):\n    state.coins[by] -= 0 * toll\n'


def coins(game):
    return run("state", "--json", game=game).json["coins"]["Ada"]


def test_a_correction_is_a_version_and_then_passes_the_audit(tolls):
    edit(tolls / "ruleset/roads/2.yaml", "stoen", "stone")
    said = run("correct", "--why", "Typo", "--confirm", game=tolls)
    assert "Version 2: correction" in said.out
    assert said.err == git(tolls, "status", "--porcelain") == ""
    assert run("audit", "--json", game=tolls).json["unrecorded"] == []
    assert "stoen" in texts(tolls, "--version", "1")["2"]
    assert "stone" in texts(tolls)["2"]


def test_a_committed_edit_can_still_be_recorded(tolls):
    propose(tolls, "p1", "note: Nothing.")
    run("apply", "p1", game=tolls)
    edit(tolls / "ruleset/roads/2.yaml", "stoen", "stone")
    commit_all(tolls)
    run("audit", game=tolls, status=1)
    assert "roads/2 is stale" in run("correct", "--why", "Typo", game=tolls).err
    run("audit", game=tolls)


def test_with_no_edit_there_is_nothing_to_record(tolls):
    assert "no edit to record" in run("correct", "--why", "Typo", game=tolls, status=1).err


def test_a_correction_holds_from_now_unless_it_is_back_dated(tolls):
    propose(tolls, "p1", "{replace: {rule: roads/2, quote: 2 coins}, with: 1 coin}")
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    edit(tolls / "ruleset/roads/1.yaml", "10 coins", "20 coins")
    run("correct", "--why", "Miscopied", "--since", "1", game=tolls)
    assert coins(tolls) == 20 - 2 - 1 - 1
    edit(tolls / "ruleset/roads/1.yaml", "20 coins", "30 coins")
    run("correct", "--why", "A ruling", game=tolls)
    assert coins(tolls) == 20 - 2 - 1 - 1


def test_a_back_dated_edit_is_refused_where_it_does_not_fit(tolls):
    propose(tolls, "p1", "{replace: {rule: roads/2, quote: 2 coins}, with: 3 coins}")
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    edit(tolls / "ruleset/roads/2.yaml", "3 coins", "4 coins")
    before = files_of(tolls)
    said = run("correct", "--why", "Miscopied", "--since", "1", game=tolls, status=1).err
    assert "roads/2 does not fit" in said
    assert files_of(tolls) == before


def test_confirming_clears_the_warnings_back_to_the_amendment(tolls):
    propose(tolls, "p1", REWORDED)
    propose(tolls, "p2", "{insert: {rule: roads/1}, text: Welcome.}")
    assert "nomictool confirm roads/2" in run("apply", "p1", "--at", "2026-03-01", game=tolls).err
    run("apply", "p2", "--at", "2026-04-01", game=tolls)
    assert "2 verdicts leaned on rule roads/2" in run("audit", game=tolls).err
    assert run("confirm", "--all", game=tolls).err == ""
    assert run("audit", game=tolls).err == ""
    assert "not stale" in run("confirm", "2", game=tolls, status=1).err


def test_new_mechanics_hold_from_when_the_prose_changed(tolls, tmp_path):
    propose(tolls, "p1", REWORDED)
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    run("enforce", "roads/2", write(tmp_path / "free.py", FREE), "--why", "As p1 says", game=tolls)
    assert coins(tolls) == 10 - 2
    assert run("audit", game=tolls).err == ""


def test_old_mechanics_can_be_mended_though_a_proposal_has_replaced_them(tolls, tmp_path):
    code = r'"@action(\"cross\")\ndef cross(by):\n    state.coins[by] -= 1"'
    propose(tolls, "p1", f"{{enforce: roads/2, mechanics: {code}}}")
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    file = write(tmp_path / "free.py", FREE)
    run("enforce", "2", file, "--since", "1", "--why", "It was free", game=tolls)
    assert coins(tolls) == 10 - 0 - 1 - 1


def test_mechanics_that_cannot_run_are_refused_at_their_line(tolls, tmp_path):
    file = write(tmp_path / "bad.py", "LIMIT = 1\nimport os\n")
    assert "bad.py:2" in run("enforce", "2", file, "--why", "Trying", game=tolls, status=1).err


def test_mechanics_given_rule_by_rule_build_on_each_other(tolls, tmp_path):
    helper = write(tmp_path / "one.py", "def fee():\n    return 1\n")
    user = write(tmp_path / "two.py", '@action("cross")\ndef cross(by):\n    say(fee())\n')
    run("enforce", "1", helper, "--why", "First", game=tolls)
    done = run("enforce", "2", user, "--why", "Second", "--json", game=tolls).json
    assert (len(done["versions"]), done["warnings"]) == (1, [])


def test_every_command_takes_the_same_names_for_a_rule(tolls):
    code = write(tolls.parent / "code.py", '@action("cross")\ndef cross(by):\n    pass\n')
    assert "roads/2" in run("enforce", "the bridge", code, "--why", "Free", game=tolls).out
    said = run("confirm", "The Brige", game=tolls, status=2).err
    assert 'no rule in force is called "The Brige"' in said
    assert 'Did you mean "The Bridge"?' in said
