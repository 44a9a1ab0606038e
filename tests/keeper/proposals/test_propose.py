import pytest
from playing import edit, files_of, git, run, texts, write

FIRST = """
    id: p7
    status: adopted
    steps:
      # Checked against the e-mail.
      - replace: {rule: roads/2, quote: for two coins}  # sic
        with: for 3 coins
      - enact: {title: Ferries}
        text: A ferry costs 4 coins.
        rulings: [Rafts are ferries.]
        reads: ["costs {fare} coins"]
        mechanics: |
          @action("ferry")
          def ferry(by):
              state.coins[by] -= fare
      - effect: state.coins["Ada"] += 1
        says: Give Ada 1 coin.
"""


def file_the_first(tolls):
    run("propose", write(tolls.parent / "first.yaml", FIRST), game=tolls)


@pytest.fixture
def filed(copy_game, tmp_path):
    return copy_game("tolls", tmp_path / "tolls", file_the_first)


def revise(game, text, *options, status=0):
    body = f'Proposal 7/1: Ferries\n\nEnact a rule titled "Ferries" with the text:\n{{{{\n{text}'
    path = write(game.parent / "second.txt", body)
    return run("propose", "--replace", path, *options, game=game, status=status)


def applied(game):
    return run("apply", "p7", "--at", "2026-05-01", game=game).err


def test_a_revision_keeps_the_old_one_and_the_work_on_its_steps(filed):
    old = (filed / "proposals/p7.yaml").read_text()
    said = revise(filed, "A ferry costs 5 coins.\n}}\n\nGive Ada 1 coin.").out
    assert "Kept the mechanics and rulings" in said and "Kept the effect" in said
    assert (filed / "proposals/revisions/p7-0.yaml").read_text() == old
    assert "stale" not in applied(filed)
    write(filed / "gamestate/later.yaml", "- {at: 2026-06-01T00:00:00Z, by: Ada, do: ferry}")
    assert run("state", "--json", game=filed).out.count('"Ada": 0') == 1


@pytest.mark.parametrize("confirm", [(), ("--confirm",)])
def test_reworded_prose_leaves_the_kept_mechanics_stale_unless_confirmed(filed, confirm):
    revise(filed, "By day a ferry costs 4 coins.\n}}", *confirm)
    assert ("is stale" in applied(filed)) == (not confirm)


def test_work_that_finds_no_step_is_warned_of(filed):
    path = write(filed.parent / "second.txt", "Repeal rule 2.")
    said = run("propose", "--replace", "--as", "p7", path, game=filed).err
    assert "former step 2" in said and "former step 3" in said


def test_a_revision_in_yaml_keeps_its_comments(filed):
    text = "id: p7\nsteps:\n  # Shorter now.\n  - enact: {title: Ferries}\n    text: Row.\n"
    run("propose", "--replace", write(filed.parent / "second.yaml", text), game=filed)
    stored = (filed / "proposals/p7.yaml").read_text()
    assert all(part in stored for part in ("# Shorter now.", "revision: 1", "def ferry"))


def test_an_applied_or_unknown_proposal_cannot_be_replaced(filed):
    revise(filed, "A ferry costs 5 coins.\n}}")
    applied(filed)
    before = files_of(filed)
    assert "has been applied" in revise(filed, "None.\n}}", status=1).err
    assert "no proposal p9" in revise(filed, "None.\n}}", "--as", "p9", status=1).err
    assert files_of(filed) == before


def test_a_message_of_several_proposals_makes_one_commit(tolls):
    text = "".join(
        f"Proposal {n}/0: Less\nA Standard Proposal by Ada\n\nRepeal rule {n}.\n\n" for n in (1, 2)
    )
    said = run("propose", write(tolls.parent / "both.txt", text), "--json", game=tolls).json
    assert [one["proposal"] for one in said["proposals"]] == ["p1", "p2"]
    assert git(tolls, "log", "--format=%s", "-1") == "Propose p1, p2"


@pytest.mark.parametrize(("how", "toll"), [("--void", 2), ("--nearest", 3)])
def test_one_command_mends_a_step_and_keeps_the_comments(filed, how, toll):
    run("apply", "p7", game=filed, status=1)
    run("mend", "p7", 1, how, "--why", "Written in words.", game=filed)
    stored = (filed / "proposals/p7.yaml").read_text()
    assert all(part in stored for part in ("# Checked against", "# sic", "Written in words."))
    applied(filed)
    assert f"for {toll} coins" in texts(filed)["2"]


def test_a_step_that_cannot_be_mended_is_left_alone(filed):
    edit(filed / "proposals/p7.yaml", "for two coins", "quixotic jazz")
    before = files_of(filed)
    for step, status, said in [(1, 1, "no quotation"), (2, 1, "no mending"), (9, 2, "no step 9")]:
        ran = run("mend", "p7", step, "--nearest", "--why", "So.", game=filed, status=status)
        assert said in ran.err
    assert files_of(filed) == before


def test_a_revision_with_no_steps_of_its_own_takes_over_a_step_of_rulings(filed):
    first = "id: p8\nsteps:\n  - {enforce: roads/1, rulings: [A goose may join.]}\n"
    run("propose", write(filed.parent / "first.yaml", first), game=filed)
    run("propose", "--replace", write(filed.parent / "second.yaml", "id: p8\n"), game=filed)
    assert "A goose may join." in (filed / "proposals/p8.yaml").read_text()
