"""The git repository around a game. Nothing here reads its history."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import IO

from nomictool.problems import BadInput, Problem, Refusal

_NOBODY = {"NAME": "nomictool", "EMAIL": "nomictool@localhost"}
_LISTED = ("--pathspec-from-file=-", "--pathspec-file-nul")
_UNFINISHED = {
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "rebase-merge": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "sequencer": "cherry-pick or revert",
}


class Killed(Refusal):
    """A signal ended git, which may have left its locks behind."""


@contextmanager
def held(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, once no process has it from here as its input. That outlasts our own death."""
    with path.open("r+b") as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield file


class Repository:
    def __init__(self, root: Path) -> None:
        self.root = root

    def _call(
        self, args: Iterable[str], stdin: str | Path, env: Mapping[str, str]
    ) -> tuple[int, str, str]:
        """Not through GitPython, which is slow to load and would put hooks in the C locale."""
        import subprocess  # a command that only reads needs neither
        import tempfile

        if not shutil.which("git"):
            raise BadInput(Problem("git is not installed", remedy="Install git."))
        with held(stdin) if isinstance(stdin, Path) else tempfile.TemporaryFile() as given:
            if isinstance(stdin, str):
                given.write(os.fsencode(stdin))
                given.seek(0)
            done = subprocess.run(
                ["git", "-c", "core.safecrlf=false", *args],  # a new file has LF on any system
                cwd=self.root,
                stdin=given,
                env={**os.environ, "GIT_OPTIONAL_LOCKS": "0", **env},
                capture_output=True,
            )
        out = os.fsdecode(done.stdout).removesuffix("\n")
        return done.returncode, out, done.stderr.decode(errors="replace")

    def ask(self, *args: str) -> str | None:
        """What git answers, or None if it fails."""
        status, out, _ = self._call(args, "", {})
        return None if status else out

    def run(self, *args: str, stdin: str | Path = "", env: Mapping[str, str] | None = None) -> str:
        status, out, err = self._call(args, stdin, env or {})
        if status:
            raise _failure(args[0], status, err)
        return out

    def exists(self) -> bool:
        return any((folder / ".git").exists() for folder in (self.root, *self.root.parents))

    def create(self) -> None:
        self.run("-c", "init.defaultBranch=main", "init", "--quiet")

    def head(self) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "HEAD")

    def last_commit_by(self, time: datetime) -> str | None:
        """What the branch held then, by the dates of its commits."""
        flags = ("-1", "--first-parent", f"--min-age={int(time.timestamp())}")
        return self.ask("rev-list", *flags, "HEAD", "--", ".") or None

    def uncommitted(self, *paths: str) -> list[str]:
        """The files at or under these paths that differ from the last commit."""
        flags = ("--porcelain", "-z", "--untracked-files=all", "--no-renames")
        entries = self.run("status", *flags, "--", *map(_literal, paths)).split("\0")
        return [entry[3:].removeprefix(self.prefix) for entry in entries if entry]

    def export(self, folder: str, scratch: Path, commit: str = "HEAD") -> Path:
        """Write a folder of the game as committed. Gives the game's place in `scratch`."""
        from git import Git, GitCommandError

        git, into = Git(self.root), scratch / "files"
        git.update_environment(GIT_INDEX_FILE=str(scratch / "index"))
        try:
            git.read_tree(commit)
            (scratch / "names").write_bytes(os.fsencode(git.ls_files("-z", "--", folder)))
            with (scratch / "names").open("rb") as names:
                git.checkout_index("-z", "--stdin", prefix=f"{into}/", istream=names)
        except GitCommandError as error:
            raise _failure("checkout", 128, error.stderr) from None
        return into / self.prefix

    def unfinished(self) -> str | None:
        """The git command that has stopped half way, if any."""
        in_table = (self.git_dir / "reftable").is_dir()  # where these refs are not files
        for name, command in _UNFINISHED.items():
            if (self.git_dir / name).exists() or (
                in_table and name.isupper() and self.ask("rev-parse", "--verify", "--quiet", name)
            ):
                return command
        return None

    def differing(self, *what: str) -> set[str]:
        """The game's files that `git diff` names."""
        flags = ("--name-only", "-z", "--no-renames", "--relative")
        return set(self.run("diff", *flags, *what, "--").split("\0"))

    def changed_since(self, commit: str | None) -> set[str]:
        if not self.head():
            return set()
        empty = commit or self.run("hash-object", "-t", "tree", "--stdin")
        return self.differing(empty, "HEAD")

    def stage(self, listing: Path) -> None:
        """Make new files known to git, as a commit of named files needs."""
        self.run("add", "--intent-to-add", "--force", *_LISTED, stdin=listing)

    def unstage(self, names: Iterable[str]) -> None:
        """Make the index agree with the last commit about these files."""
        if listed := pathspecs(names):
            self.run("reset", "--quiet", *_LISTED, stdin=listed)

    def commit(self, listing: Path, message: Path, env: Mapping[str, str]) -> str:
        """Commit the listed files as they stand, and no others. Gives what the hooks said."""
        args = ("commit", "--quiet", "--only", "--allow-empty", "--file", str(message), *_LISTED)
        status, _, err = self._call(args, listing, env)
        if status == 128 and (identity := self._stand_ins()):
            status, _, err = self._call(args, listing, {**env, **identity})
        if status:
            raise _failure("commit", status, err)
        return err.strip()

    def conclude_merge(self, names: Iterable[str], message: str) -> str:
        """Commit the merge in progress, with these files as they stand."""
        listed = "".join(f"{name}\0" for name in names)
        self.run("update-index", "--add", "--remove", "-z", "--stdin", stdin=listed)
        self.run("commit", "--quiet", "--file=-", stdin=message, env=self._stand_ins())
        return self.head() or ""

    def locks(self) -> list[Path]:
        """The lock files that a commit takes, with refs in files or in a reftable."""
        branch = self.ask("symbolic-ref", "--quiet", "HEAD") or "HEAD"
        shared = self.root / self.run("rev-parse", "--git-common-dir")
        table = "reftable/tables.list.lock"
        return [
            *(self.git_dir / name for name in ("index.lock", "HEAD.lock", table)),
            *(shared / name for name in (f"{branch}.lock", "packed-refs.lock", table)),
            *self.git_dir.glob("next-index-*.lock"),
        ]

    @property
    def git_dir(self) -> Path:
        return Path(self._places[0])

    @property
    def prefix(self) -> str:
        return "".join(self._places[1:2])

    @property
    def first_head(self) -> str | None:
        """The last commit when this was first asked about the repository."""
        return "".join(self._places[2:3]) or None

    @property
    def detached(self) -> bool:
        return self._places[3:] == ["HEAD"]

    @cached_property
    def _places(self) -> list[str]:
        head = ("--revs-only", "HEAD", "--symbolic-full-name", "HEAD")
        return self.run("rev-parse", "--absolute-git-dir", "--show-prefix", *head).split("\n")

    def _stand_ins(self) -> dict[str, str]:
        """For whatever part of an identity git lacks."""
        if all(self.ask("var", f"GIT_{who}_IDENT") for who in ("AUTHOR", "COMMITTER")):
            return {}
        known = {part: self.ask("config", f"user.{part.lower()}") for part in _NOBODY}
        return {
            f"GIT_{who}_{part}": os.environ.get(f"GIT_{who}_{part}") or known[part] or stand_in
            for who in ("AUTHOR", "COMMITTER")
            for part, stand_in in _NOBODY.items()
        }


def pathspecs(names: Iterable[str]) -> str:
    return "".join(f"{_literal(name)}\0" for name in names)


def _literal(name: str) -> str:
    return f":(literal){name}"  # GIT_LITERAL_PATHSPECS would reach the keeper's hooks too


def _failure(command: str, status: int, said: str) -> Refusal:
    remedy = "Mend what git reports, and run the command again."
    if (command, status) == ("commit", 1):
        remedy = "Nothing was changed. Satisfy git's hooks, and run the command again."
    detail = (said.strip() or f"It ended with status {status}.",)
    kind = Killed if status < 0 else Refusal
    return kind(Problem(f"git {command} failed", detail=detail, remedy=remedy))
