"""Tables as spreadsheets save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomictool.files.sheet import guarded, is_sheet, mangling, read_sheet, sheet_text, unguarded
from nomictool.problems import BadInput, NomicWarning

TABLE = [("Name", "Text"), ("Zoë", 'One, two;\n"three"'), ("Oak", "")]
PLAIN = 'Name,Text\nZoë,"One, two;\n""three"""\nOak,\n'


def cells(text):
    sheet = read_sheet(text, "s.csv", ["name", "card"])
    return [row.cells for row in (sheet.header, *sheet.rows)]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        'Name;Text\nZoë;"One, two;\n""three"""\nOak;',
        'Name\tText\nZoë\t"One, two;\n""three"""\nOak\t\n',
        'sep=|\nName|Text\nZoë|"One, two;\n""three"""\nOak|\n',
        '"sep=,"\n' + PLAIN,
        "Cards; the first draft\n\n" + PLAIN,
        'Cards, first, rough, draft\nName;Text\nZoë;"One, two;\n""three"""\nOak;',
        "Card,\n,\n" + PLAIN,
        PLAIN.replace("Name", '"""Name"""'),
        PLAIN + "Name,Text\n",
        ',,,,\n,Name,,Text,\n,,,,\n,Zoë,,"One, two;\n""three""",\n,Oak,,,\n',
        ' Name , "Text" \n Zoë , "One, two; \n""three"" " \nOak , \n',
    ],
)
def test_every_way_to_save_a_table_gives_the_same_cells(text):
    assert cells(text) == TABLE


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_in_any_encoding(tmp_path, encoding):
    (tmp_path / "s.csv").write_bytes(f"sep=,\n{PLAIN}".replace("\n", "\r\n").encode(encoding))
    assert cells(sheet_text(tmp_path / "s.csv")) == TABLE


def test_a_row_is_placed_at_its_first_line():
    sheet = read_sheet(f"sep=,\nTitle\n\n{PLAIN}", "s.csv", ["name"])
    assert [row.place.line for row in (sheet.header, *sheet.rows)] == [4, 5, 7]


def test_a_single_column_is_a_table():
    assert cells("My cards\nName\nOak\n") == [("Name",), ("Oak",)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Text\nOak,One, two\n", "s.csv:2: has 3 cells, and the header has 2"),
        ('Name,Text\nOak,"One\nElm,Two\n', "s.csv:2: cannot be read as CSV"),
        ('Name,Text\nOak,"One" he said\n', "s.csv:2: cannot be read as CSV"),
        ("Ash,1\nElm,2\nName,Cost\nOak,3\n", "s.csv:1: .* the header is on line 3"),
    ],
)
def test_what_cannot_be_read_is_refused(text, said):
    with pytest.raises(BadInput, match=said):
        cells(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ash,1,\nName,Cost,Text\nOak,3,x\n", "s.csv:1: stands above the header"),
        ("Name,Text,Note\nOak,One, two,\nElm,Three,\n", "s.csv:2: has 4 cells"),
    ],
)
def test_what_may_be_lost_or_shifted_is_warned_of(text, said):
    with pytest.warns(NomicWarning, match=said):
        cells(text)


@pytest.mark.parametrize("name", ["s.xlsx", "s.ODS", "s.csv"])
def test_a_workbook_is_refused_whatever_its_name(tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04\x00\x00")
    assert is_sheet(tmp_path / name)
    with pytest.raises(BadInput, match=r"(?s)is a workbook.*Save As"):
        sheet_text(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name\tCost\tText\r\nOak\t1\t\r\nElm\t2\tGrow\r\n", True),
        ("Title\tTolls\nAuthor\tAda\n", False),
        ("Enact:\n\tA\tB\tC\n\t1\t2\t3\n", False),
    ],
)
def test_a_text_file_is_a_sheet_only_if_it_is_all_columns(tmp_path, text, expected):
    (tmp_path / "s.txt").write_bytes(text.encode("utf-16"))
    assert is_sheet(tmp_path / "s.txt") is expected


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "+2", "-1 life", "@me", "'=x", "1/2", "007", "1.50", "50%", "$5", "5 €", ".5"),
        *("1,200", "1 1/2", "3:30 pm", "May 4", "4 October", "2+", "1e-3"),
    ],
)
def test_what_a_spreadsheet_would_rewrite_is_guarded(text):
    assert guarded(text) == f"'{text}"


@pytest.mark.parametrize(
    "text", ["-4", "0", "1.5", "'Tis", "2d6", "May", "#1", "1/2/3 damage", "2 Marks"]
)
def test_other_cells_are_left_as_they_are(text):
    assert (guarded(text), unguarded(text), mangling(text)) == (text, text, None)


@given(st.text("'=+-@\"01/. a").map(str.strip))
def test_guarding_goes_round(text):
    assert unguarded(guarded(text)) == text
