from pathlib import Path

from playing import files_of, propose, run, write

from nomictool.lint import CHECKS


def found(*args, game):
    reply = run("lint", *args, "--json", game=game, status=1).json
    return [(each["check"], each["where"], each["message"]) for each in reply["findings"]]


def test_a_finding_names_its_check_rule_file_and_line(tolls):
    before = files_of(tolls)
    [finding] = run("lint", "--json", game=tolls, status=1).json["findings"]
    assert (finding["check"], finding["where"]) == ("misspelling", "roads/2")
    assert (finding["file"], finding["line"]) == ("ruleset/roads/2.yaml", 6)
    assert files_of(tolls) == before


def test_a_silence_is_recorded_and_can_be_undone(tolls):
    run("silence", "roads/2", "misspelling", "--why", "As adopted", game=tolls)
    assert run("lint", game=tolls).out == "0 findings, and 1 silenced.\n"
    assert run("lint", "--json", game=tolls).json["silenced"][0]["why"] == "As adopted"
    run("audit", game=tolls)
    run("silence", "roads/2", "misspelling", "--undo", "--why", "To be mended", game=tolls)
    run("lint", game=tolls, status=1)


def test_an_unknown_check_cannot_be_silenced(tolls):
    ran = run("silence", "roads/2", "mispelling", "--why", "So", game=tolls, status=2)
    assert 'Did you mean "misspelling"?' in ran.err


def test_a_proposal_gives_the_same_findings_before_and_after_it_is_applied(tolls):
    propose(tolls, "p1", "{insert: {rule: roads/1}, text: Nobody may may leave.}")
    before = found("p1", game=tolls)
    assert {"repeated-word", "stale-mechanics"} <= {check for check, _, _ in before}
    run("apply", "p1", game=tolls)
    assert found("p1", game=tolls) == before


def test_files_need_no_game(tmp_path):
    rules = write(tmp_path / "rules.md", "## Carts\nPay the the toll.\n## Fords\nFree.\n")
    proposal = write(tmp_path / "p.txt", "Amend rule 1 to read:\n{{\nCarts recieve a coin.\n")
    assert [each[:2] for each in found(rules, game=tmp_path)] == [("repeated-word", "rules/1")]
    assert [each[0] for each in found(proposal, game=tmp_path)] == ["unclosed-block", "misspelling"]
    assert "cannot be read" in run("lint", tmp_path / "none.txt", status=2).err


def test_the_manual_lists_every_check():
    manual = (Path(__file__).parents[2] / "docs/lint.md").read_text(encoding="utf-8")
    assert [check for check in CHECKS if f"| `{check}` |" not in manual] == []


def test_the_known_slips_of_the_original_texts_are_found(shared, cards):
    findings = [
        *found(shared / "sources/p88.txt", game=cards),
        *found(shared / "sources/nebraska.txt", game=cards),
    ]
    for check, words in (
        ("unclosed-block", "{{"),
        ("repeated-word", "which which"),
        ("repeated-alternative", "increase or increase"),
        ("misspelling", "Frieght"),
        ("misspelling", "uptap"),
        ("misnumbered-list", "(2)"),
        ("abandoned-term", "Playing Cards"),
        ("abandoned-term", "Battle"),
        ("undefined-term", "Quick"),
    ):
        assert any(check == each[0] and words in each[2] for each in findings), words


def test_a_well_kept_ruleset_gives_few_findings(shared, tmp_path):
    assert len(found(shared / "agora/slr.txt", game=tmp_path)) <= 20
