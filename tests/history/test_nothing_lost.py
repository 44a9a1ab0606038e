"""Whatever interrupts a change, the game is wholly before it or wholly after."""

import errno
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playing import commit_all, edit, files_of, git, propose, run, texts, write

from nomictool.history import commit
from nomictool.history.repository import Repository

KILLS = int(os.environ.get("NOMICTOOL_KILLS", "20"))
COMMANDS = {
    "apply": ("apply", "p2", "--at", "2026-04-01"),
    "record": ("record", "--by", "Bram", "--at", "2026-04-01", "join"),
    "revoke": ("revoke", "p1", "--why", "Miscounted"),
}
posix = pytest.mark.skipif(not hasattr(os, "waitid"), reason="needs fork and signals")
each_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


@pytest.fixture
def game(tolls):
    propose(tolls, "p1", '{replace: {rule: "2", quote: 2 coins}, with: 3 coins}')
    propose(tolls, "p2", '{replace: {rule: "1", quote: 10 coins}, with: 20 coins}')
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    return tolls


def copy_of(game):
    shutil.rmtree(copy := game.with_name("copy"), ignore_errors=True)
    return shutil.copytree(game, copy)


def seen(game):
    """The game as the next commands find it, which must be sound."""
    state = run("state", "--json", game=game).json
    assert git(game, "status", "--porcelain") == ""
    git(game, "fsck", "--strict")
    return state, texts(game), git(game, "rev-list", "--count", "HEAD")


def before_and_after(game, command):
    copy = copy_of(game)
    run(*command, game=copy)
    before, after = seen(game), seen(copy)
    assert before[:2] != after[:2]
    return before, after


def goes_on(game, command, before, after):
    """Whether the change was made. Either way, the keeper can carry on."""
    found = seen(game)
    assert found in (before, after)
    if found == before:
        run(*command, game=game)
        assert seen(game) == after
    else:
        run("record", "--by", "Cleo", "join", game=game)
    return found == after


def started(game, command, prepare=lambda: None):
    """The id of a process, leading its own group, that runs the command with no time to load."""
    if (child := os.fork()) == 0:
        status = 99
        try:
            os.setpgid(0, 0)
            prepare()
            status = run(*command, game=game, status=None).status
        finally:
            os._exit(status)
    os.setpgid(child, child)
    return child


def planned(game, child):
    """Wait until the command is about to move the branch, or has ended."""
    while not (game / ".nomictool/plan.json").exists():
        if os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            break
        time.sleep(0.0005)
    return child


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@posix
@pytest.mark.parametrize(
    ("name", "kills"),
    [("apply", 2), *(pytest.param(name, KILLS, marks=pytest.mark.slow) for name in COMMANDS)],
)
def test_a_kill_at_any_moment(game, name, kills):
    command = COMMANDS[name]
    before, after = before_and_after(game, command)
    copy, began = copy_of(game), time.monotonic()
    child = planned(copy, started(copy, command))
    preparing = time.monotonic() - began
    assert status_of(child) == 0
    committing, moments, made = time.monotonic() - began - preparing, random.Random(7), 0
    for number in range(kills):
        copy = copy_of(game)
        child = started(copy, command)
        if number % 2:  # half of them in the short time when it matters most
            planned(copy, child)
        time.sleep(moments.uniform(0, committing if number % 2 else preparing))
        os.killpg(child, signal.SIGKILL)
        status_of(child)
        made += goes_on(copy, command, before, after)
    print(f"{name}: {made} of {kills} kills came after the change")


@pytest.mark.slow
@each_command
def test_a_disk_that_fills_at_each_write_in_turn(game, command, monkeypatch):
    before, after = before_and_after(game, command)
    room = 0

    def limited(function):
        def write_or_fail(*args, **keywords):
            nonlocal room
            if (room := room - 1) < 0:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return function(*args, **keywords)

        return write_or_fail

    for writes in itertools.count():
        copy, room = copy_of(game), writes
        with monkeypatch.context() as patch:
            for owner, name in ((commit, "_write"), (Repository, "stage"), (Path, "replace")):
                patch.setattr(owner, name, limited(getattr(owner, name)))
            ran = run(*command, game=copy, status=None)
        if ran.status == 0:
            break
        assert "no space left" in ran.err.lower()
        assert goes_on(copy, command, before, after) == ("Do not make it again" in ran.err)
    assert writes >= 5


@posix
@pytest.mark.slow
@each_command
def test_a_limit_on_file_size_that_stops_git_too(game, command):
    import resource

    before, after = before_and_after(game, command)
    for size in (0, 60, 140, 200, 400, 700, 900):
        copy = copy_of(game)
        child = started(
            copy, command, lambda size=size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        )
        assert status_of(child) == 1
        goes_on(copy, command, before, after)


@posix
@pytest.mark.parametrize("hook", ["pre-commit", "commit-msg", "reference-transaction"])
def test_a_failing_hook_changes_nothing(game, hook):
    script = write(game / ".git/hooks" / hook, "#!/bin/sh\necho not today >&2\nexit 1\n")
    script.chmod(0o755)
    before = files_of(game)
    for command in COMMANDS.values():
        assert "not today" in run(*command, game=game, status=1).err
        assert files_of(game) == before
    script.unlink()
    run(*COMMANDS["record"], game=game)


@pytest.mark.slow
def test_twenty_records_at_once(tolls):
    names = [f"Player {number}" for number in range(20)]
    command = [sys.executable, "-m", "nomictool", "-C", tolls, "record", "join", "--by"]
    running = [subprocess.Popen([*command, name], stdout=subprocess.DEVNULL) for name in names]
    assert [process.wait() for process in running] == [0] * 20
    state, _, commits = seen(tolls)
    assert (sorted(state["coins"]), commits) == (sorted(["Ada", *names]), "21")
    assert run("audit", "--json", game=tolls).json["events"] == 24


@pytest.mark.parametrize("copying", ["clone", "folder"])
def test_two_keepers_merge_without_a_conflict(tolls, copying):
    def record(game, *words):
        run("record", "--at", "2026-05-01", "--by", *words, game=game)

    record(tolls, "Bram", "join")
    other = tolls.with_name("other")
    git(tolls, "clone", ".", other) if copying == "clone" else shutil.copytree(tolls, other)
    for game, name in ((tolls, "Cleo"), (other, "Dora")):
        record(game, name, "join")
        record(game, name, "cross")
    git(tolls, "pull", "--no-rebase", "--no-edit", other)
    assert seen(tolls)[0]["coins"] == {"Ada": 4, "Bram": 10, "Cleo": 8, "Dora": 8}


def test_comments_and_layout_survive_every_command(game):
    run(*COMMANDS["record"], game=game)
    (recorded,) = (game / "gamestate/recorded").iterdir()
    noted = [*game.glob("ruleset/roads/*.yaml"), *game.glob("proposals/*.yaml"), recorded]
    for path in noted:
        path.write_text(f"# above\n\n{path.read_text()}\n# below\n")
    edit(game / "ruleset/roads/2.yaml", "title: The Bridge", "title:   'The Bridge'   # beside")
    commit_all(game)
    enact = '{enact: {section: "1", title: Ferries}, text: A ferry is free.}'
    propose(game, "p3", '{replace: {rule: "2", quote: stoen}, with: stone}', enact)
    for command in (
        COMMANDS["apply"],
        ("apply", "p3", "--at", "2026-04-02"),
        ("confirm", "roads/2"),
        ("record", "--by", "Bram", "--at", "2026-04-03", "cross"),
        ("set", "coins.Bram", "1", "--at", "2026-04-04", "--why", "A fine"),
        COMMANDS["revoke"],
    ):
        run(*command, game=game)
    for path in noted:
        assert path.read_text().startswith("# above\n\n")
        assert "\n# below\n" in path.read_text()
    assert "title:   'The Bridge'   # beside" in (game / "ruleset/roads/2.yaml").read_text()


def test_uncommitted_work_is_never_overwritten(game):
    run(*COMMANDS["record"], game=game)
    (recorded,) = (game / "gamestate/recorded").iterdir()
    recorded.write_text(recorded.read_text() + "- {at: 2026-04-02, by: Cleo, do: join}")
    edit(game / "ruleset/roads/2.yaml", "stoen", "stone")
    write(game / "notes.txt", "staged")
    git(game, "add", "notes.txt")
    before = files_of(game)
    for name in ("apply", "revoke"):
        assert "uncommitted" in run(*COMMANDS[name], game=game, status=1).err
    assert files_of(game) == before
    run("record", "--by", "Cleo", "--at", "2026-04-03", "cross", game=game)
    assert run("state", "--json", game=game).json["coins"]["Cleo"] == 7
    assert git(game, "status", "--porcelain") == "A  notes.txt\n M ruleset/roads/2.yaml"


@posix
def test_a_link_cannot_lead_a_record_outside_the_game(tolls):
    (outside := tolls.with_name("outside")).mkdir()
    (tolls / "gamestate/recorded").symlink_to(outside)
    assert "leads outside" in run(*COMMANDS["record"], game=tolls, status=2).err
    assert list(outside.iterdir()) == []
