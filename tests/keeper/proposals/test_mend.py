import re
import shlex
import shutil
import sys

import pytest
from playing import copy_of, files_of, git, propose, run, texts, write
from sizes import slow

from nomictool.reader import read_english, read_proposals

RULES = """
    Section 1: Roads

    Rule 1: Tolls
    A cart pays a coin. A sled pays a coin. A goose pays nothing.

    Rule 2: Lamps
    A lamp burns oil. The warden's lamp is lit at dusk.

    Section 2: Rivers

    Rule 3: Ferries
    A crossing costs a coin.
"""
READINGS = """unread: Amend rule 2 to read as below.
    readings:
      - {says: it ends at "gas.", steps: [{replace: {rule: 2}, with: Burn gas.}]}
      - {says: it ends at "Vote!", steps: [{replace: {rule: 2}, with: Burn gas. Vote!}]}"""


@pytest.fixture(scope="module")
def imported(copy_game, tmp_path_factory):
    folder = tmp_path_factory.mktemp("roads")
    game = copy_game("blank", folder / "game")
    run("import", write(folder / "roads.txt", RULES), "--as", "roads", game=game)
    return game


@pytest.fixture
def game(imported, tmp_path):
    write(tmp_path / "roads.txt", RULES)
    return copy_of(imported, tmp_path / "game")


def post(game, name, english, status=None):
    return run(
        "propose", write(game.parent / "post.txt", english), "--as", name, game=game, status=status
    )


def mend(game, *words, status=0):
    return run("mend", *words, "--why", "So it was meant.", game=game, status=status)


def applied(game, name="p1", *options):
    run("apply", name, *options, game=game)
    return texts(game)


def commands(said):
    """The commands that a message prints, by what it says that they do."""
    found = re.findall(r"^ *(.*?): nomictool ((?:mend|reapply) .*)$", said, re.MULTILINE)
    return [(does, shlex.split(command)) for does, command in found]


def follow(game, said, does):
    return run(*next(words for label, words in commands(said) if does in label), game=game)


def test_a_rewording_takes_the_place_of_a_step_and_is_on_the_record(game):
    propose(game, "p1", "repeal: {rule: 9}")
    said = mend(game, "p1", 1, "--as", "Repeal rule 2. Repeal rule 3.", "--json").json
    assert said.items() >= {"proposal": "p1", "step": 1, "file": "proposals/p1.yaml"}.items()
    assert "Repeal rule 2." in said["summary"]
    assert re.search(r"was:\s.*repeal.*9", (game / said["file"]).read_text(), re.DOTALL)
    assert "So it was meant." in git(game, "log", "-1", "--format=%B")
    assert "as mended: step 1 is reworded" in run("apply", "p1", game=game).err
    assert list(texts(game)) == ["1"]
    assert "So it was meant." in run("render", "--proposal", "p1", game=game).out
    run("site", game.parent / "site", game=game)
    assert "So it was meant." in (game.parent / "site/proposals/p1.html").read_text()


def test_the_text_as_submitted_stays(game):
    english = "Frobnicate rule 2.\n\n  Thanks,   all!\n"
    said = post(game, "p1", english, status=1).err
    shown = ("render", "--proposal", "p1", "--format", "json")
    before = run(*shown, game=game).json["text"]
    follow(game, said, "note")
    assert run(*shown, game=game).json["text"] == before
    assert "  - Frobnicate rule 2." in run("apply", "p1", game=game).out


def test_new_steps_keep_the_old_ones_conditions(game):
    propose(game, "p1", "{repeal: {rule: 9}, if: {adopted: p0}}")
    mend(game, "p1", 1, "--as", "Repeal rule 2. Repeal rule 3.")
    assert len(applied(game, "p1", "--assume", "p0=rejected")) == 3


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ((1, "--as", "Frobnicate rule 2."), 1, "not understood"),
        ((1, "--as", " "), 2, "empty"),
        ((1, "--choose", 1), 1, "no readings"),
        ((1, "--note"), 1, "--note --as"),
        ((1, "--match", 3), 1, "no match 3"),
        ((1, "--match", "all"), 2, "every"),
        ((1, "--rule", "9"), 2, 'no rule in force is called "9"'),
        ((1, "--in", "roads/9"), 2, "no section"),
        ((1, "--void", "--note"), 2, "give one of"),
        ((1, "--text", "absent.txt"), 2, "cannot be read"),
        ((1, "--of", 7, "--void"), 2, "never had"),
        ((2, "--void"), 2, "no step 2"),
        ((3, "--as", "Repeal rule 2."), 2, "2 adds steps"),
    ],
)
def test_a_mend_that_cannot_be_made_changes_nothing(game, words, status, said):
    propose(game, "p1", "delete: {rule: 1, quote: a coin}")
    before = files_of(game)
    assert said in mend(game, "p1", *words, status=status).err
    assert files_of(game) == before


def test_a_note_becomes_steps_and_steps_are_added_after_the_last(game):
    propose(game, "p1", "note: Remove Lamps.")
    mend(game, "p1", 1, "--as", "Repeal rule 2.")
    mend(game, "p1", 2, "--as", "Repeal rule 3.")
    assert list(applied(game)) == ["1"]


def test_a_proposal_with_no_steps_can_be_given_some(game):
    run("propose", write(game.parent / "p.yaml", "id: p1\ntext: Lamps must go."), game=game)
    mend(game, "p1", 1, "--as", "Repeal rule 2.")
    assert "2" not in applied(game)


def test_a_void_step_comes_back_when_it_is_mended(game):
    propose(game, "p1", "{repeal: {rule: 9}, void: No such rule.}")
    mend(game, "p1", 1, "--rule", "Lamps")
    assert "2" not in applied(game)


def test_readings_are_numbered_and_one_is_chosen(game):
    path = write(game.parent / "p.yaml", f"id: p1\nsteps:\n  - {READINGS}\n")
    said = run("propose", path, game=game, status=1).err
    assert 'Reading 2: it ends at "Vote!"' in said
    assert "Reading 1" in mend(game, "p1", 1, "--choose", 3, status=2).err
    follow(game, said, "reading 1")
    assert applied(game)["2"] == "Burn gas."


@pytest.mark.parametrize(
    ("new", "verbs"),
    [
        ("A cart pays a coin. A sled pays two coins. A goose pays nothing.", ["replace"]),
        ("A cart pays a coin. A sled pays a coin.", ["delete"]),
        (
            "A big cart pays a coin. A sled pays a coin. A goose pays nothing.\n\nPay.",
            ["insert"] * 2,
        ),
        ("Roads are free.\n\n  * Always.", ["replace"]),
    ],
)
def test_steps_are_made_from_the_difference_to_a_whole_text(game, new, verbs):
    propose(game, "p1", "delete: {rule: 1, quote: quixotic jazz}")
    said = mend(game, "p1", 1, "--text", write(game.parent / "new.txt", f"{new}\n"), "--json").json
    assert [step["verb"] for step in said["steps"]] == verbs
    assert applied(game)["1"] == new


def editor(game, monkeypatch, old, new):
    code = "import pathlib, sys; p = pathlib.Path(sys.argv[3])\n"
    code += "p.write_text(p.read_text().replace(*sys.argv[1:3]))"
    script = write(game.parent / "editor.py", code)
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, str(script), old, new]))


def test_the_editor_starts_from_what_the_earlier_steps_leave(game, monkeypatch):
    propose(game, "p1", "{replace: {rule: 2, quote: oil}, with: gas}", "note: Later, please.")
    editor(game, monkeypatch, "absent", "words")
    assert "same as the old" in mend(game, "p1", 2, "--edit", "--rule", 2, status=1).err
    editor(game, monkeypatch, "gas", "marsh gas")
    assert "--rule" in mend(game, "p1", 2, "--edit", status=1).err
    mend(game, "p1", 2, "--edit", "--rule", "roads/2")
    assert applied(game)["2"].startswith("A lamp burns marsh gas.")


def test_no_text_is_edited_while_an_earlier_step_fails(game):
    propose(game, "p1", "delete: {rule: 2, quote: oils}", "delete: {rule: 2, quote: dawn}")
    said = mend(game, "p1", 2, "--text", write(game.parent / "new.txt", "Dark."), status=1).err
    assert "mend p1 1 --nearest" in said


@pytest.mark.parametrize(
    ("step", "ways"),
    [
        slow("delete: {rule: 1, quote: a coin}", 3),
        slow("delete: {book: roads, quote: a coin}", 4),
        slow("delete: {rule: 1, sentence: {containing: coin}, quote: pays}", 3),
        ("delete: {rule: 2, quote: The warden's lamps is lit}", 1),
        ("repeal: {title: Players}", 2),
        ("{enact: {section: '1', title: Fords}, text: Wade.}", 2),
    ],
)
def test_each_choice_that_a_refusal_prints_gets_past_it(game, step, ways):
    other = write(
        game.parent / "other.txt", RULES.replace("Rule ", "Rule 1").replace("Tolls", "Players")
    )
    run("import", other, "--as", "other", game=game)
    propose(game, "p1", step)
    said = run("apply", "p1", game=game, status=1).err
    choices = [words for does, words in commands(said) if does.startswith("Take")]
    assert len(choices) == ways
    results = set()
    for n, words in enumerate(choices):
        copy = shutil.copytree(game, game.parent / f"copy{n}")
        run(*words, game=copy)
        run("apply", "p1", "--at", "2099-01-01", game=copy)
        results.add(run("render", "--format", "text", game=copy).out)
    assert len(results) == ways


def test_a_new_rule_is_given_its_section(game):
    propose(game, "p1", "{enact: {title: Fords}, text: Wade.}")
    mend(game, "p1", 1, "--in", "roads/Roads")
    assert list(applied(game)) == ["1", "2", "4", "3"]


def test_a_refusal_marks_the_differing_words_and_names_no_yaml_key(game):
    post(game, "p1", 'In rule 2, delete "A lamp burns the oil". In rule 1, delete "a coin".')
    said = run("apply", "p1", game=game, status=1).err
    assert "A lamp burns [-the -]oil" in said
    assert not re.search(r"nth|every: true|Correct the", said)
    assert "mend p1 1 --nearest" in run("whatif", "p1", game=game, status=1).err


def test_printed_commands_stay_right_when_an_earlier_step_becomes_several(game):
    propose(game, "p1", "repeal: {rule: 8}", "repeal: {rule: 9}")
    said = run("apply", "p1", game=game, status=1).err
    *_, (_, skip_second) = commands(said)
    left = mend(game, "p1", 1, "--as", "Repeal rule 2. Repeal rule 3.").err
    assert "mend p1 3 --void" in left
    assert "Step 3 of p1 is void" in run(*skip_second, game=game).out
    assert list(applied(game)) == ["1"]


def test_a_back_dated_refusal_prints_its_date(game):
    propose(game, "p1", "{replace: {rule: 2, quote: A lamps burns oil}, with: A lamp burns tar}")
    propose(game, "p2", "{insert: {rule: 2, after: {quote: A lamp burns}}, text: thick}")
    run("apply", "p2", "--at", "2026-03-01", game=game)
    said = run("apply", "p1", "--at", "2026-02-01", game=game, status=1).err
    assert "[-lamps-]{+lamp+} burns oil" in follow(game, said, "nearest").out
    assert "burns thick tar" in applied(game, "p1", "--at", "2026-02-01")["2"]


def test_within_a_batch_the_command_quotes_the_text_that_the_step_met(game):
    propose(game, "p1", "{replace: {rule: 2, quote: is lit}, with: is ~now~ lit}")
    propose(game, "p2", "{replace: {rule: 2, quote: The warden's lamp is now lit at}, with: Go at}")
    follow(game, run("apply", "p1", "p2", game=game, status=1).err, "nearest")
    run("apply", "p1", "p2", game=game)
    assert texts(game)["2"] == "A lamp burns oil. Go at dusk."


def test_an_applied_proposal_is_mended_and_its_rules_keep_their_ids(game):
    enact = "{{enact: {{section: roads/2, title: {0}}}, text: {0} are free.}}"
    propose(game, "p1", "note: Light the way.", enact.format("Fords"), enact.format("Weirs"))
    run("apply", "p1", "--at", "2026-02-01", game=game)
    new = 'Enact a rule titled "{}" in section 2 reading: {{{}}}'
    mend(game, "p1", 1, "--as", f"Repeal rule 2.\n\n{new.format('Buoys', 'Float.')}")
    both = f"{new.format('Locks', 'Wait.')}\n\n{new.format('Fords', 'Wade.')}"
    follow(game, mend(game, "p1", 3, "--as", both).out, "Put it into effect")
    wanted = {"4": "Wade.", "5": "Weirs are free.", "6": "Float.", "7": "Wait."}
    assert texts(game).items() >= wanted.items()
    run("reapply", "p1", "--at", "2026-01-01", "--why", "Earlier.", game=game)
    assert texts(game).items() >= wanted.items()


def test_an_applied_proposal_is_tried_on_the_version_before_it(game):
    propose(
        game, "p1", "{delete: {rule: 2, quote: A lamps burns oil.}, void: Misquoted.}", "repeal: 2"
    )
    run("apply", "p1", game=game)
    assert '"A lamp burns oil."' in mend(game, "p1", 1, "--nearest").out


def test_earlier_warnings_and_mends_follow_their_steps(game):
    text = "id: p1\nwarnings: [step 2 was odd]\nsteps:\n- note: One.\n- note: Two.\n"
    run("propose", write(game.parent / "p.yaml", text), game=game)
    mend(game, "p1", 2, "--as", "Repeal rule 1.")
    mend(game, "p1", 1, "--as", "Repeal rule 2. Repeal rule 3.")
    said = run("apply", "p1", game=game).err
    assert "step 3 was odd" in said and 'step 3 is reworded as "Repeal rule 1."' in said


def test_mechanics_go_to_the_new_step_about_their_rule(game):
    propose(game, "p1", "{delete: {rule: 2, quote: jazz}, rulings: [Tar is oil.]}")
    assert "carries mechanics" in mend(game, "p1", 1, "--as", "Repeal rule 3.", status=1).err
    mend(game, "p1", 1, "--as", 'In rule 2, replace "dusk" with "noon". Repeal rule 3.')
    applied(game)
    assert "Tar is oil." in (game / "ruleset/roads/2.yaml").read_text()


def test_a_new_revision_names_the_mends_that_it_loses(game):
    propose(game, "p1", "repeal: {rule: 9}")
    mend(game, "p1", 1, "--rule", 2)
    path = write(game.parent / "again.txt", "Repeal rule 9.")
    assert "not carried over" in run("propose", path, "--replace", "--as", "p1", game=game).err


def test_with_no_game_the_remedy_is_to_reword_the_file(game):
    rules = game.parent / "roads.txt"
    english = write(game.parent / "p.txt", 'In rule 1, delete "a coin".')
    said = run("amend", rules, english, status=1).err
    assert "every instance of" in said and not re.search("nth|void|mend ", said)
    typed = write(game.parent / "p.yaml", f"steps:\n  - {READINGS}\n")
    assert "Reading 2" in run("amend", rules, typed, status=1).err


def test_a_proposal_that_changes_no_rule_says_so_and_its_orders_are_listed(game):
    order = "Give Ada 3 coins" + " and Bram 4 coins" * 9 + "."
    path = write(game.parent / "p.yaml", f"id: p1\nsteps:\n- note: {order}\n")
    assert "changes no rule" in run("propose", path, game=game).err
    ran = run("apply", "p1", game=game)
    assert "changes no rule" in ran.err and order in ran.out
    ran = run("amend", game.parent / "roads.txt", path)
    assert "changes no rule" in ran.err and order in ran.err
    assert (
        "changes no rule"
        in run("amend", game.parent / "roads.txt", path, "--json").json["warnings"][-1]
    )


def test_a_batch_keeps_each_proposals_warnings(game):
    for name in ("p1", "p2"):
        propose(game, name, f"{{enact: {{title: {name}}}, text: Wade.}}")
    assert run("apply", "p1", "p2", game=game).err.count("names no section") == 2


def test_an_empty_yaml_file_is_no_proposal(game):
    path = write(game.parent / "p.yaml", "# to be written\n")
    assert "holds no proposal" in run("propose", path, game=game, status=2).err


def test_a_proposal_that_version_1_includes_is_not_reworded(cards):
    assert "version 1" in mend(cards, "p86", 1, "--as", "Repeal rule 7-1.", status=1).err


def test_a_proposal_is_read_as_bytes_against_the_rules_that_it_will_meet(game, monkeypatch):
    seen = []

    def watched(reader):
        def read(text, file, ruleset=None):
            seen.append(
                (type(text), ruleset and any(r.title == "Lamps" for _, r in ruleset.rules()))
            )
            return reader(text, file, ruleset)

        return read

    for module in ("nomictool.keeper.proposals.filing", "nomictool.keeper.checks"):
        monkeypatch.setattr(f"{module}.read_proposals", watched(read_proposals))
    monkeypatch.setattr("nomictool.reader.read_english", watched(read_english))
    post(game, "p1", "Repeal rule 2.")
    run("lint", game.parent / "post.txt", game=game, status=None)
    run("amend", game.parent / "roads.txt", game.parent / "post.txt")
    assert seen == [(bytes, True)] * 3
