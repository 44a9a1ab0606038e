"""Text files as people save them."""

import unicodedata

import pytest

from nomictool.files.text import decode, read_text
from nomictool.problems import BadInput

TEXT = "Zoë pays “3 coins”.\nSo does Ada.\n"


@pytest.mark.parametrize(
    "raw",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")),
        *(TEXT.encode(name) for name in ("utf-16-le", "utf-16-be")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(" ", "\xa0").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
)
def test_every_usual_way_of_saving_gives_the_same_text(raw):
    assert decode(raw, "f") == TEXT


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("Zoë\n".encode() + "Zoë\n".encode("cp1252"), "f:2: is not in one encoding"),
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
