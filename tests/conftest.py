from pathlib import Path

import pytest
from hypothesis import settings
from playing import make_tolls

from nomictool import Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of material that may not be copied into the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "sources").is_dir():
        pytest.skip("needs ../shared, which holds texts that the project may not copy")
    return folder


@pytest.fixture
def cards(tmp_path):
    """The folder of a new game from the starter `cards`."""
    return Game.init(tmp_path / "cards", "cards").folder


@pytest.fixture
def blank(tmp_path):
    return Game.init(tmp_path / "blank", "blank").folder


@pytest.fixture
def tolls(tmp_path):
    return make_tolls(tmp_path / "tolls")
