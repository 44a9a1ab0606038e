"""A spreadsheet of cards becomes a proposal."""

import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import files_of, run, write

from nomictool import Game
from nomictool.amend.run import rehearse
from nomictool.history.folder import reading
from nomictool.keeper.proposals.card_steps import from_sheet
from nomictool.problems import BadInput
from nomictool.proposal.stored import step_data
from nomictool.publish.catalogue import catalogue_csv
from nomictool.rulebook.model import Entry, Ruleset

WOODS = (
    Entry("set", "Woods"),
    Entry("card", "Oak", {"Cost": "1200", "Text": "Grow.\nRest."}, "set/Woods"),
    Entry("card", "Elm", {"Cost": "2", "Set": "Woods"}, "set/Woods"),
)


@pytest.fixture
def compared(tmp_path):
    return lambda text, catalogue=WOODS: from_sheet(write(tmp_path / "c.csv", text), catalogue)


def steps(done):
    return [step_data(step) for step in done.proposal.steps]


def card(name):
    return {"kind": "card", "name": name}


def test_a_game_with_no_catalogue_takes_its_cards_from_a_sheet(blank, tmp_path):
    sheet = write(tmp_path / "c.csv", 'Card name;Cost;Text\nNo;007;"One;\ntwo"\nElm;1.10;\n')
    done = Game.open(blank).propose(sheet)
    assert done["sheet"] == {"created": 2, "changed": 0, "same": 0, "left_alone": []}
    run("apply", done["proposal"], game=blank)
    assert [(e.ref, e.properties) for e in reading(blank).ruleset.catalogue] == [
        ("card/No", {"Cost": "007", "Text": "One;\ntwo"}),
        ("card/Elm", {"Cost": "1.10"}),
    ]


@pytest.mark.parametrize("name", ["gamma", "nebraska"])
def test_the_export_goes_round_and_an_edited_cell_is_the_only_change(request, tmp_path, name):
    game, sheet = request.getfixturevalue(name), tmp_path / "c.csv"
    before, files = reading(game).ruleset, files_of(game)
    export = run("render", "--catalogue", "--format", "csv", game=game).out
    assert "nothing was filed" in run("propose", write(sheet, export), game=game).out
    assert run("propose", sheet, "--json", game=game).json["proposal"] is None
    assert files_of(game) == files

    rows = list(csv.reader(io.StringIO(export)))
    rows[2][rows[0].index("Text")] = "'=1+1\nand more"
    with sheet.open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    done = run("propose", sheet, "--json", game=game).json
    assert len(done["steps"]) == 1
    run("apply", done["proposal"], game=game)
    first, edited, *rest = before.catalogue
    edited = replace(edited, properties={**edited.properties, "Text": "=1+1\nand more"})
    assert reading(game).ruleset == replace(before, catalogue=(first, edited, *rest))


def test_an_export_fills_an_empty_game(nebraska, compared):
    catalogue = reading(nebraska).ruleset.catalogue
    amended, failures = rehearse(Ruleset(), compared(catalogue_csv(catalogue), ()).proposal, {})
    assert (amended.ruleset.catalogue, failures) == (catalogue, {})


ODD = st.sampled_from(["Name", "kind", "Text", "text", "#NAME?", "2-Jan", "1.0", "Total", "a_b"])
WORDS = ODD | st.text("'=+-@\",;\t\n \xa001/.aé", min_size=1).filter(str.strip)


@given(name=WORDS, properties=st.lists(st.dictionaries(WORDS, WORDS, max_size=1), max_size=3))
def test_any_catalogue_goes_round(tmp_path_factory, name, properties):
    catalogue = [Entry("set", name)]
    catalogue += [Entry("card", name + "x" * n, p, f"set/{name}") for n, p in enumerate(properties)]
    sheet = tmp_path_factory.getbasetemp() / "any.csv"
    sheet.write_text(catalogue_csv(catalogue), encoding="utf-8")
    done = from_sheet(sheet, catalogue)
    assert (steps(done), done.left_alone, done.warnings) == ([], (), ())


def test_only_what_differs_is_changed_and_in_the_catalogues_spelling(compared):
    done = compared("NAME,COST,TEXT,Art\noak,1200,,Bark\nAsh,3,,\n")
    assert steps(done) == [
        {"change": card("Oak"), "properties": {"Text": None, "Art": "Bark"}},
        {"create": card("Ash"), "properties": {"Cost": "3"}},
    ]
    assert done.left_alone == ("Elm",)


def test_a_columns_format_is_no_change(compared):
    assert steps(compared('Name,Cost,Set\nOak,"1,200.00",woods\nElm,2.0,Woods\n')) == []
    done = compared("Name,Cost,Weight,Edition\nAsh,3.00,2.0,'1.0\nYew,4.00,2.5,'2.0\n")
    assert steps(done)[0]["properties"] == {"Cost": "3", "Weight": "2.0", "Edition": "1.0"}


def test_cards_that_the_sheet_lacks_are_named(nebraska, tmp_path):
    out = run("propose", write(tmp_path / "c.csv", "Name\nTwister\n"), game=nebraska).out
    assert "nothing was filed" in out
    assert "left alone: " in out and out.endswith(", and 3 more.\n") and "Prairie" not in out


def test_a_sheet_revises_its_proposal(blank, tmp_path):
    run("propose", write(tmp_path / "c.csv", "Name,Cost\nOak,1\n"), game=blank)
    sheet = write(tmp_path / "c.csv", "Name,Cost\nOak,2\n")
    done = Game.open(blank).propose(sheet, replace=True, name="p1")
    assert (done["revision"], done["steps"][0]["properties"]) == (1, {"Cost": "2"})


@pytest.mark.parametrize("column", ["Belongs to", "Set"])
def test_a_set_is_created_before_its_cards(compared, column):
    done = compared(f"Kind,Name,{column}\n,Reed,marsh\n,Ash,Woods\nSet,Marsh,\n")
    assert [(step.at.name, step.belongs_to) for step in done.proposal.steps] == [
        ("Marsh", None),
        ("Reed", "set/Marsh"),
        ("Ash", "set/Woods"),
    ]


def test_a_short_row_changes_only_the_cells_that_it_has(compared):
    done = compared("Name,Cost,Text\nOak,5\n")
    assert steps(done) == [{"change": card("Oak"), "properties": {"Cost": "5"}}]
    assert 'c.csv:2: "Oak" has no cell for Text' in str(done.warnings[0])


def test_real_dates_are_kept(compared):
    done = compared("Name,Date added,Text\nAsh,2026-01-02,'2-Jan\n")
    assert steps(done)[0]["properties"] == {"Date added": "2026-01-02", "Text": "2-Jan"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Kind\nAsh,Creature\n", 'the new kind "creature"'),
        ("Name,Set\nAsh,Wods\n", 'Did you mean "Woods"'),
        ("Name,Text\nAsh,\n", "stands alone"),
    ],
)
def test_a_likely_slip_is_warned_of(compared, text, said):
    (warning,) = compared(text).warnings
    assert said in str(warning)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "c.csv: holds no table"),
        ("Name,Cost\n", "c.csv:1: has a header and no cards"),
        ("Ash,1\nYew,2\n", 'c.csv:1: no column is headed "Name"'),
        ("Name,Cost,cost\nAsh,1,2\n", 'c.csv:1: columns 2 and 3 are both headed "cost"'),
        (",Name,,Cost\n,Ash,x,2\n", "c.csv:1: column 3 has no heading"),
        ('Name,Text\nAsh,"a\nb"\n\nASH,c\n', 'c.csv:5: "ASH" is also on line 2'),
        ("Name,Cost\n,1\n", "c.csv:2: has no name"),
        ("Name,Cost\nAsh,1\nTotal,1\n", "c.csv:3: is a line of totals"),
        ("Name,Cost,Text\nTrees,,\nAsh,1,\n", 'c.csv:2: "Trees" stands alone'),
        ("Name,Text\nAsh,#NAME?\n", 'c.csv:2: the Text of "Ash" is "#NAME'),
        ("Name,Text\n#NAME?,x\n", "c.csv:2: the Name of"),
        ("Name,Cost\nOak,Err:509\n", "c.csv:2: .*spreadsheet's error"),
        ("Name,Code\nOak,1.23E+11\n", "c.csv:2: .*rounded number"),
        *(
            (f"Name;Stats\nOak;{date}\n", "c.csv:2: .*spreadsheet's date")
            for date in ("2-Jan", "Jan-02", "01. Feb", "1/2/2026", "01/02/26", "2026-01-02")
        ),
        ("Name,Belongs to\nAsh,Wods\n", 'c.csv:2: there is no "Wods"'),
        ("Name,Belongs to\nOak,Elm\n", 'c.csv:2: "Oak" belongs to Woods, and cannot move'),
        ("Name,Set\nElm,Marsh\n", 'c.csv:2: "Elm" belongs to Woods, and cannot move'),
        ("Name,Belongs to\nAsh,Yew\nYew,Ash\n", "c.csv:2: .* belongs to it"),
        ("Name\n" + "".join(f"c{n}\n" for n in range(2001)), "c.csv: has 2,001 new or changed"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_sheet_is_refused_with_its_line_and_a_remedy(compared, text, said):
    with pytest.raises(BadInput, match=said) as refusal:
        compared(text)
    assert all(problem.remedy for problem in refusal.value.problems)


def test_a_refused_sheet_changes_nothing_and_shows_every_fault(blank, tmp_path):
    files, sheet = files_of(blank), write(tmp_path / "c.csv", "Name,A\nOak,#REF!\nElm,2-Jan\n")
    said = run("propose", sheet, game=blank, status=2).err
    assert ("c.csv:2" in said, "c.csv:3" in said, files_of(blank)) == (True, True, files)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,# of copies\nAsh,1\nFir,2", ['"# of copies" does not count as the number']),
        ("Name,#\nAsh,2\nFir,2", ['"#" does not count as the number']),
        ("Name,#\nAsh,1\nFir,2", []),
        ("Name,Max copies,Qty\nAsh,1,2\nFir,2,2", []),
        ("Name,Price\nOak,1200\nElm,2", ['"Price" repeats "Cost"']),
        ("Name,Price,Cost\nOak,1200,\nElm,2,", []),
        ("Name,Height\nOak,9\nElm,2", []),
    ],
)
def test_a_new_column_that_may_be_misheaded_is_warned_of(compared, text, said):
    warnings = [warning.message for warning in compared(text).warnings]
    assert len(warnings) == len(said)
    assert all(part in warning for part, warning in zip(said, warnings, strict=True))


@pytest.mark.parametrize("row", ["Étoile ★,Gain ?? and é.", "Étoile ?,Gain 🔥 and é."])
def test_signs_that_the_encoding_lost_are_no_change(compared, row):
    catalogue = [Entry("card", "Étoile ★", {"Text": "Gain 🔥 and é."})]
    with pytest.raises(BadInput, match=r'has "\?" where'):
        compared(f"Name,Text\n{row}", catalogue)
    assert compared("Name,Text\nÉtoile ★,Gain 🔥 and é?", catalogue).changed == 1
