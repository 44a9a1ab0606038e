import gc
import os
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from playing import apply_p88, copy_of, git, make_tolls, run, write
from sizes import QUICK, USUAL

from nomictool import Game
from nomictool.referee.replay import Replay


def pytest_configure(config):
    count = QUICK if config.getoption("markexpr") == "not slow" else USUAL
    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=count
    )
    settings.load_profile("seeded")
    gc.set_threshold(100_000, 20, 100)  # as the command line does


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs MediaWiki, MoinMoin, Chromium or other people's texts is slow."""
    for item in items:
        parser = item.callspec.params.get("parser") if hasattr(item, "callspec") else None
        heavy = {"mediawiki", "browser", "shared"} & set(item.fixturenames)
        if heavy or parser in ("mediawiki", "moin"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def no_housekeeping():
    """Spares a git process after each commit, and the sample hooks in each repository."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_TEMPLATE_DIR", "")
        count = int(os.environ.get("GIT_CONFIG_COUNT", "0"))
        patch.setenv(f"GIT_CONFIG_KEY_{count}", "maintenance.auto")
        patch.setenv(f"GIT_CONFIG_VALUE_{count}", "false")
        patch.setenv("GIT_CONFIG_COUNT", str(count + 1))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of material that may not be copied into the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "sources").is_dir():
        pytest.skip("needs ../shared, which holds texts that the project may not copy")
    return folder


def _start(name, folder):
    if name == "tolls":
        make_tolls(folder)
    elif name == "demo":
        write(folder.with_name("said.txt"), run("demo", folder).out)
    else:
        Game.init(folder, name)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder of "tolls", "demo" or a starter, after each of `steps` was called on it.

    It is built once in a run, for all the workers, so no test may change it.
    """
    root = tmp_path_factory.getbasetemp()
    root = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "built"
    root.mkdir(exist_ok=True)

    def build(name, *steps):
        key = "-".join([name, *(f"{step.__module__}.{step.__name__}" for step in steps)])
        done = root / f"{key}.txt"
        with FileLock(root / f"{key}.lock"):
            if not done.exists():
                folder = Path(tempfile.mkdtemp(prefix=name, dir=root)) / name
                if steps:
                    steps[-1](copy_of(build(name, *steps[:-1]), folder))
                else:
                    _start(name, folder)
                git(folder, "repack", "-a", "-d", "-n")  # fewer files to copy
                done.write_bytes(os.fsencode(folder))
        return Path(os.fsdecode(done.read_bytes()))

    return build


@pytest.fixture(scope="session")
def copy_game(built):
    """Gives a folder its own copy of a game that is `built`."""
    return lambda name, folder, *steps: copy_of(built(name, *steps), folder)


@pytest.fixture
def cards(copy_game, tmp_path):
    """The folder of a new game from the starter `cards`."""
    return copy_game("cards", tmp_path / "cards")


@pytest.fixture
def gamma(copy_game, tmp_path):
    """The same, with p88 applied."""
    return copy_game("cards", tmp_path / "cards", apply_p88)


@pytest.fixture
def nebraska(copy_game, tmp_path):
    return copy_game("nebraska", tmp_path / "nebraska")


@pytest.fixture
def blank(copy_game, tmp_path):
    return copy_game("blank", tmp_path / "blank")


@pytest.fixture
def tolls(copy_game, tmp_path):
    return copy_game("tolls", tmp_path / "tolls")


@pytest.fixture
def watch_play(monkeypatch):
    """To call it gives a list of the entries that are judged from then on."""

    def watch():
        seen, play = [], Replay.play
        monkeypatch.setattr(Replay, "skim", lambda run, entries, *_: next(entries, None))
        monkeypatch.setattr(
            Replay, "play", lambda run, e, **how: seen.append(e) or play(run, e, **how)
        )
        return seen

    return watch
