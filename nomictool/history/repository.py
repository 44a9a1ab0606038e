"""The git repository around a game. Nothing here reads its history."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from nomictool.problems import BadInput, Problem, Refusal

_NOBODY = {"NAME": "nomictool", "EMAIL": "nomictool@localhost"}


class Repository:
    def __init__(self, root: Path) -> None:
        try:
            from git import Git
        except ImportError:
            raise BadInput(Problem("git is not installed", remedy="Install git.")) from None
        self.root = root
        self._git = Git  # not Repo, which holds two child processes

    def attempt(
        self, *args: str, stdin: str = "", index: Path | None = None, where: Path | None = None
    ) -> tuple[bool, str, str]:
        """Run git, and give its success, its output and its complaint."""
        env = {"GIT_LITERAL_PATHSPECS": "1", "GIT_OPTIONAL_LOCKS": "0"}
        if index:
            env["GIT_INDEX_FILE"] = str(index)
        if args[0] in ("commit-tree", "update-ref"):
            env |= self._identity
        with tempfile.TemporaryFile() as given:
            given.write(os.fsencode(stdin))
            given.seek(0)
            status, out, err = self._git(where or self.root).execute(
                ["git", *args],
                istream=given,
                env=env,
                with_extended_output=True,
                with_exceptions=False,
            )
        return status == 0, out, err

    def run(
        self, *args: str, stdin: str = "", index: Path | None = None, where: Path | None = None
    ) -> str:
        done, out, err = self.attempt(*args, stdin=stdin, index=index, where=where)
        if not done:
            remedy = "Mend what git reports, and run the command again."
            raise Refusal(Problem(f"git {args[0]} failed", detail=(err.strip(),), remedy=remedy))
        return out

    def exists(self) -> bool:
        return any((folder / ".git").exists() for folder in (self.root, *self.root.parents))

    def create(self) -> None:
        self.run("-c", "init.defaultBranch=main", "init", "--quiet")

    def head(self) -> str | None:
        done, out, _ = self.attempt("rev-parse", "--verify", "--quiet", "HEAD")
        return out if done else None

    def uncommitted(self, *paths: str) -> list[str]:
        """The files at or under these paths that differ from the last commit."""
        flags = ("--porcelain", "-z", "--untracked-files=all", "--no-renames")
        entries = self.run("status", *flags, "--", *paths).split("\0")
        return [entry[3:].removeprefix(self.prefix) for entry in entries if entry]

    def export(self, folder: str, scratch: Path) -> Path:
        """Write a folder of the game as last committed. Gives the game's place in `scratch`."""
        index, into = scratch / "index", scratch / "files"
        self.run("read-tree", "HEAD", index=index)
        names = self.run("ls-files", "-z", "--", folder, index=index)
        self.run("checkout-index", f"--prefix={into}/", "-z", "--stdin", stdin=names, index=index)
        return into / self.prefix

    def stage(self, blobs: Mapping[str, str | None], index: Path | None = None) -> None:
        """Put files into an index by their object ids. None takes a file out."""
        nothing = "0 " + "0" * (64 if self._places[2] == "sha256" else 40)
        lines = "".join(
            f"{f'100644 {blob}' if blob else nothing}\t{self.prefix}{name}\0"
            for name, blob in blobs.items()
        )
        self.run("update-index", "-z", "--index-info", stdin=lines, index=index, where=self.top)

    def run_hook(self, name: str, index: Path, *args: str) -> None:
        """Let the keeper's own hook refuse a commit, as `git commit` would."""
        hook = self.root / self._places[3] / name
        if not os.access(hook, os.X_OK):
            return
        command = ["sh", str(hook)] if os.name == "nt" else [str(hook)]
        done = subprocess.run(
            [*command, *args],
            cwd=self.top,
            env={**os.environ, "GIT_INDEX_FILE": str(index)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        if done.returncode:
            said = (done.stdout + done.stderr).strip()
            remedy = "Nothing was changed. Satisfy the hook, and run the command again."
            raise Refusal(
                Problem(f"git's {name} hook refused the commit", None, None, (said,), remedy)
            )

    def inner_path(self, name: str) -> Path:
        """Where git keeps a file of its own, such as `index.lock`."""
        return self.root / self.run("rev-parse", "--git-path", name)

    @property
    def top(self) -> Path:
        return Path(self._places[0])

    @property
    def git_dir(self) -> Path:
        return Path(self._places[1])

    @property
    def prefix(self) -> str:
        return "".join(self._places[4:5])

    @cached_property
    def _places(self) -> list[str]:
        asked = ("--show-toplevel", "--absolute-git-dir", "--show-object-format")
        return self.run("rev-parse", *asked, "--git-path", "hooks", "--show-prefix").split("\n")

    @cached_property
    def _identity(self) -> dict[str, str]:
        """Stand-ins for whatever part of an identity git lacks."""
        if all(self.attempt("var", f"GIT_{who}_IDENT")[0] for who in ("AUTHOR", "COMMITTER")):
            return {}
        return {
            f"GIT_{who}_{part}": os.environ.get(f"GIT_{who}_{part}")
            or self.attempt("config", f"user.{part.lower()}")[1]
            or stand_in
            for who in ("AUTHOR", "COMMITTER")
            for part, stand_in in _NOBODY.items()
        }
