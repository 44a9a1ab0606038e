from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from playing import copy_of, make_tolls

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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs MediaWiki, MoinMoin or Chromium is slow."""
    for item in items:
        parser = item.callspec.params.get("parser") if hasattr(item, "callspec") else None
        if {"mediawiki", "browser"} & set(item.fixturenames) or parser in ("mediawiki", "moin"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def copy_game(tmp_path_factory):
    """Gives a folder its own copy of the tolls game or of a starter, each built only once."""

    @cache
    def built(name):
        folder = tmp_path_factory.mktemp("built") / name
        return make_tolls(folder) if name == "tolls" else Game.init(folder, name).folder

    return lambda name, folder: copy_of(built(name), folder)


@pytest.fixture
def cards(copy_game, tmp_path):
    """The folder of a new game from the starter `cards`."""
    return copy_game("cards", tmp_path / "cards")


@pytest.fixture
def blank(copy_game, tmp_path):
    return copy_game("blank", tmp_path / "blank")


@pytest.fixture
def tolls(copy_game, tmp_path):
    return copy_game("tolls", tmp_path / "tolls")
