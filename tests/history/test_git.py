"""A commit of nomictool's is a commit of git's, whatever the keeper has set up."""

import os
import subprocess
import sys

import pytest
from playing import commit_all, files_of, git, run, write

from nomictool.history.folder import changing
from nomictool.problems import NomicWarning

JOIN = ("record", "--by", "Bram", "--at", "2026-04-01", "join")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs sh and signals")


def hook(game, name, script):
    write(game / ".git/hooks" / name, f"{script}\n").chmod(0o755)


def commit(game, edits):
    with changing(game) as folder:
        return folder.commit(edits, "Take notes")


def killed_by(game, name, script):
    """Record a move, with a hook that kills. $command is nomictool's process, $PPID is git's."""
    hook(game, name, f'rm "$0"; read command < .git/command; {script}')
    command = ["sh", "-c", 'echo $$ > .git/command; exec "$@"', "-", sys.executable, "-m"]
    assert subprocess.run([*command, "nomictool", *JOIN], cwd=game).returncode == -9


def has_joined(game):
    joined = "Bram" in run("state", "--json", game=game).json["coins"]
    assert git(game, "status", "--porcelain") == ""
    assert list((game / ".git").rglob("*.lock")) == []
    return joined


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick", "revert", "am"])
def test_nothing_is_committed_while_git_has_stopped_half_way(tolls, command):
    for text in "abc":
        write(tolls / "notes", text)
        commit_all(tolls)
    git(tolls, "branch", "theirs")
    patch = git(tolls, "format-patch", "-1", "-o", tolls.parent)
    git(tolls, "reset", "--hard", "HEAD~2")
    write(tolls / "notes", "d")
    commit_all(tolls)
    with pytest.raises((subprocess.CalledProcessError, AssertionError)):
        git(tolls, command, patch if command == "am" else "theirs")
    assert f"a git {command} is in progress" in run(*JOIN, game=tolls, status=1).err
    git(tolls, command, "--abort")
    run(*JOIN, game=tolls)


def test_a_detached_head_draws_a_warning(tolls):
    git(tolls, "checkout", "--detach")
    with pytest.warns(NomicWarning, match="on no branch"):
        assert commit(tolls, {"notes": "a"}) == git(tolls, "rev-parse", "HEAD")


def test_filters_and_attributes_apply_by_path(tolls):
    write(tolls / ".gitattributes", "notes/** filter=loud text eol=crlf\n")
    git(tolls, "config", "filter.loud.clean", "tr a-z A-Z")
    git(tolls, "config", "core.safecrlf", "true")
    commit_all(tolls)
    commit(tolls, {"notes/[a].txt": "hush\n"})
    assert git(tolls, "show", "HEAD:notes/[a].txt") == "HUSH"
    assert git(tolls, "status", "--porcelain") == ""


def test_every_hook_runs_and_sees_the_new_files(tolls):
    hook(tolls, "pre-commit", "cat $(git diff --cached --name-only -- '*.txt') > .git/seen")
    hook(tolls, "prepare-commit-msg", 'echo Prepared >> "$1"')
    hook(tolls, "post-commit", "echo could not push")
    with pytest.warns(NomicWarning, match="could not push"):
        commit(tolls, {"notes.txt": "new"})
    assert (tolls / ".git/seen").read_text() == "new"
    assert "Prepared" in git(tolls, "log", "-1")


def test_a_hook_may_read_the_game_but_not_change_it(tolls):
    tool = f'"{sys.executable}" -m nomictool'
    hook(tolls, "pre-commit", f"{tool} state | grep -q Bram && {tool} record --by Cleo join")
    assert "a git hook cannot change the game" in run(*JOIN, game=tolls, status=1).err
    assert not has_joined(tolls)


def test_a_hook_that_rewrites_a_file_and_refuses_changes_nothing(tolls):
    hook(tolls, "pre-commit", "echo >> $(git diff --cached --name-only); exit 1")
    before = files_of(tolls)
    run(*JOIN, game=tolls, status=1)
    assert files_of(tolls) == before
    assert not has_joined(tolls)


def test_a_commit_that_cannot_be_signed_is_not_made(tolls):
    git(tolls, "config", "commit.gpgSign", "true")
    git(tolls, "config", "gpg.program", "false")
    assert "sign" in run(*JOIN, game=tolls, status=1).err
    assert not has_joined(tolls)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "script", "made"),
    [
        ("pre-commit", "kill -9 $command $PPID", False),
        ("reference-transaction", "kill -9 $command $PPID", False),
        ("post-commit", "kill -9 $command $PPID", True),
        ("pre-commit", "kill -9 $command; sleep 2", True),  # git lives on, and is waited for
    ],
)
def test_a_kill_in_a_hook(tolls, name, script, made):
    killed_by(tolls, name, script)
    assert has_joined(tolls) == made


@pytest.mark.slow
def test_an_edit_made_after_a_kill_is_kept(tolls):
    killed_by(tolls, "pre-commit", "kill -9 $command $PPID")
    (recorded,) = (tolls / "gamestate/recorded").iterdir()
    recorded.write_text(text := recorded.read_text() + "# mine\n")
    with pytest.warns(NomicWarning, match="kept, uncommitted"), changing(tolls):
        assert recorded.read_text() == text


def test_no_file_gets_a_name_that_windows_keeps_for_a_device(tolls):
    text = write(tolls.parent / "p.txt", "Rule 1: Name\n\nRepeal rule 2.\n")
    for command, name in (("import", "con"), ("propose", "aux.2")):
        assert "Windows" in run(command, text, "--as", name, game=tolls, status=2).err
