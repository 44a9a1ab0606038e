from pathlib import Path

import pytest
from mailing import fill, gist, mail
from playing import Unchanging

LINES = Path(__file__).with_name("sayings.txt").read_text(encoding="utf-8").splitlines()
SAYINGS = [line.rpartition(" =>")[::2] for line in LINES if line and not line.startswith("#")]


@pytest.fixture(scope="module")
def game(copy_game, tmp_path_factory):
    return Unchanging(copy_game("blank", tmp_path_factory.mktemp("mail") / "game", fill))


@pytest.mark.parametrize(("said", "meant"), SAYINGS)
def test_what_a_saying_comes_to(game, tmp_path, said, meant):
    body = said.replace("\\n", "\n").replace("\\t", "\t")
    (file := tmp_path / "mail.mbox").write_text(mail(body), encoding="utf-8")
    assert "; ".join(gist(game.read(file))) == meant.strip()
