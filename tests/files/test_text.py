"""Text files as people save them."""

import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomictool.files.text import characters, clean, decode, read_text
from nomictool.problems import BadInput, NomicWarning

TEXT = "Zoë pays “3 coins”.\nSo does Ada.\n"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "raw",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *(TEXT.encode(name) for name in ("utf-16-le", "utf-16-be")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(" ", "\xa0").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
)
def test_every_usual_way_of_saving_gives_the_same_text(raw):
    assert decode(raw, "f") == TEXT


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("name", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_the_encoding_found_writes_the_same_bytes(name, mark):
    assert characters((mark + TEXT).encode(name), "f") == (mark + TEXT, name)


def test_a_file_taken_as_windows_1252_draws_a_warning_that_shows_the_reading():
    with pytest.warns(NomicWarning, match='f:1: .* Windows-1252, which gives "Zoë"'):
        assert decode(TEXT.encode("cp1252"), "f") == TEXT
    with pytest.warns(NomicWarning, match="Ïîøëèíà") as caught:
        decode(b"Rule 1\n" * 50_000 + "Пошлина".encode("cp1251"), "f")
    assert caught[0].message.problem.line == 50_001


def test_utf_8_does_not_load_the_detector():
    program = "import sys; from nomictool.files.text import decode; decode(b'Zo\\xc3\\xab', 'f')"
    subprocess.run(
        [sys.executable, "-c", f"{program}; assert 'chardet' not in sys.modules"], check=True
    )


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("Zoë\n".encode() + "Zoë\n".encode("cp1252"), "f:2: is not in one encoding"),
        (b"one line\nand \x81 another\n", "f:2: is not in one encoding"),
        (b"one line of text\nand \x00 another\n", "f:2: holds the control character U\\+0000"),
    ],
)
def test_what_has_no_right_reading_is_refused_with_its_line(raw, cause):
    with pytest.raises(BadInput, match=cause):
        decode(raw, "f")


def test_a_file_over_the_limit_is_refused(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b"x" * (2 << 20))
    assert len(read_text(path, limit=2 << 20)) == 2 << 20
    with pytest.raises(BadInput, match="larger than the limit"):
        read_text(path, limit=(2 << 20) - 1)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(BadInput, match="cannot be read"):
            read_text(path)


@given(st.text("ae=\r\n \xa0é\u0301\u0338\u1100\u1161\u11a8\u212b\u09c7\u09be\ufeff\u2028美"))
def test_any_text_is_cleaned_whole(typed):
    assert decode(typed.encode(), "file") == clean(typed)
