"""A git merge of two clones, as copies of the game: their common past, ours, theirs, the result."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from nomictool.files.node import load_yaml
from nomictool.files.text import MEGABYTE, read_text
from nomictool.files.yaml_edit import revise
from nomictool.history.commit import commit, contents, inside
from nomictool.history.folder import FOLDERS
from nomictool.history.repository import Repository
from nomictool.history.store import GAME_FILE, Edits
from nomictool.problems import Problem, Refusal
from nomictool.times import parse_time

_MARKERS = re.compile(rb"^(<<<<<<<|>>>>>>>) ", re.MULTILINE)
_LONGEST = 256 * MEGABYTE
# The lines of a journal, a version or a proposal's steps that may name a proposal.
_NAMING = {
    "gamestate": r"""(?:\b(?:proposal|cast-on)["']?:|\bvote\b.*?(?<!\bby)(?<!\bid):) +["']?""",
    "ruleset": r"""^(?:(?:proposal|revokes): |assumed:.*?|  (?=\S+: (?:adopted|rejected)$))""",
    "proposals": r"""(?:^id|\b(?:adopted|rejected)): +["']?""",
}


class Merge:
    """The one in progress, or else the one that the last commit made."""

    def __init__(self, root: Path, scratch: Path) -> None:
        self._root, self._git = root, Repository(root)
        doing = self._git.unfinished() if self._git.exists() else None
        self._open = doing == "merge"
        ours, theirs = ("HEAD", "MERGE_HEAD") if self._open else ("HEAD^1", "HEAD^2")
        if doing and not self._open:
            remedy = f"Run git {doing.split()[0]} --abort and git pull --no-rebase, and then this."
            raise Refusal(Problem(f"a git {doing} is in progress, and no merge", remedy=remedy))
        if not (base := self._git.exists() and self._git.ask("merge-base", ours, theirs)):
            remedy = "Run git pull --no-rebase first."
            raise Refusal(Problem("there is no merge of two clones to settle", remedy=remedy))
        if not self._open and (edited := tuple(self._git.uncommitted(*FOLDERS))):
            message = "the game has uncommitted changes"
            raise Refusal(Problem(message, None, None, edited, "Undo or stash them first."))
        self.base, self.ours, self.theirs = (
            self._export(commit, scratch / side)
            for commit, side in ((base, "base"), (ours, "ours"), (theirs, "theirs"))
        )
        self.result = Path(shutil.copytree(self.theirs, scratch / "result"))
        self._touched = {
            name
            for name in _names(self.base) | _names(self.ours) | _names(self.theirs)
            if self.changed(self.ours, name) or self.changed(self.theirs, name)
        }
        self._renamed: set[str] = set()  # files of ours that git's own merge has under old ids

    def _export(self, commit: str, scratch: Path) -> Path:
        scratch.mkdir()
        for folder in FOLDERS:
            game = self._git.export(folder, scratch, commit)
        if not (game / GAME_FILE).is_file() or any(p.is_symlink() for p in game.rglob("*")):
            message = f"the commit {commit} holds no game here, or one with links in it"
            raise Refusal(Problem(message, remedy="Finish this merge with git."))
        return game

    def changed(self, side: Path, name: str) -> bool:
        return contents(side / name) != contents(self.base / name)

    def changed_by_both(self, name: str) -> bool:
        differ = contents(self.ours / name) != contents(self.theirs / name)
        return differ and self.changed(self.ours, name) and self.changed(self.theirs, name)

    def rename_ours(self, ids: Mapping[str, str]) -> None:
        """Call proposals by other ids in all that this clone wrote since the two parted."""
        either = "|".join(map(re.escape, ids))
        for name in sorted(_names(self.ours)):
            if not (self.changed(self.ours, name) and name.lower().endswith((".yaml", ".yml"))):
                continue
            naming = re.compile(
                rf"""({_NAMING[name.partition("/")[0]]})({either})(?![\w.-])""", re.IGNORECASE
            )
            text, had = _text(self.ours / name), _text(self.base / name)
            old = set(had.split("\n"))
            renamed = "\n".join(
                line if line in old else naming.sub(lambda m: m[1] + ids[m[2].lower()], line)
                for line in text.split("\n")
            )
            file = rf"^(proposals/(?:revisions/)?)({either})(?=(-[0-9.]+)?\.ya?ml$)"
            target = re.sub(file, lambda m: m[1] + ids[m[2]], name)
            if (target, renamed) != (name, text):
                write_files(self.ours, {name: None} | {target: renamed})
                self._renamed.add(target)

    def combine(self, leave: Callable[[str], bool]) -> None:
        """Bring our changes into the result, but for the files to `leave` as they have them."""
        for name in sorted(_names(self.ours) | _names(self.base)):
            if leave(name) or not self.changed(self.ours, name):
                continue
            both = self.changed_by_both(name)
            _put(self.result / name, self._joined(name) if both else contents(self.ours / name))

    def _joined(self, name: str) -> bytes | None:
        base, ours, theirs = (contents(side / name) for side in (self.base, self.ours, self.theirs))
        base, standing = base or b"", contents(self._root / name)
        if ours and theirs and name.startswith("gamestate/"):
            whole = theirs.endswith(b"\n") and (not base or base.endswith(b"\n"))
            if whole and ours.startswith(base) and theirs.startswith(base):
                return theirs + ours[len(base) :]
        if ours and theirs and name.startswith("proposals/") and (text := self._proposal(name)):
            return text.encode()
        if name not in self._renamed and not _MARKERS.search(standing or b""):
            return standing  # as git or the keeper merged it
        remedy = (
            "Edit it to hold what both meant, without the conflict markers, and run this again."
        )
        if name in self._renamed:
            remedy = (
                "Run git merge --abort, move this clone's changes to a new file, and merge again."
            )
        raise Refusal(Problem("was changed in both clones", name, remedy=remedy))

    def _proposal(self, name: str) -> str | None:
        """Key by key. If both decided it alike, the earlier time stands."""
        ours, theirs = (load_yaml(side / name, name) for side in (self.ours, self.theirs))
        base = load_yaml(self.base / name, name).value if (self.base / name).is_file() else None
        base = base or {"status": "pending"}
        data = dict(theirs.value)
        for key in ours.value | base:
            old, mine, other = base.get(key), ours.value.get(key), theirs.value.get(key)
            if other == old:
                data[key] = mine
            elif key in ("decided", "submitted") and mine and other:
                data[key] = min(mine, other, key=lambda typed: parse_time(str(typed)))
            elif mine not in (old, other):
                return None
        return revise(theirs.document.text, {k: v for k, v in data.items() if v is not None})

    def commit(self, message: str) -> str | None:
        """Put the result in the game. If that is cut short, the same command does it again."""
        names = sorted(
            name
            for name in self._touched | _names(self.result) | _names(self.theirs)
            if name in self._touched or contents(self.result / name) != contents(self.theirs / name)
        )
        paths = {name: inside(self._root, name) for name in names}
        differing = [
            name for name in names if contents(paths[name]) != contents(self.result / name)
        ]
        if not self._open:
            edits = {n: _text(self.result / n) or None for n in differing}
            return commit(self._root, edits, message) if edits else None
        unmerged = self._git.run("diff", "--name-only", "-z", "--diff-filter=U").split("\0")
        if others := tuple(
            n for n in unmerged if n and n.removeprefix(self._git.prefix) not in paths
        ):
            remedy = "Settle these with git, git add them, and run this again."
            raise Refusal(
                Problem("the merge has conflicts outside the game", None, None, others, remedy)
            )
        if edited := tuple(sorted(self._edited().intersection(differing))):
            remedy = (
                "Copy what you want to keep, undo the edits with git restore, and run this again."
            )
            raise Refusal(Problem("uncommitted edits would be lost", None, None, edited, remedy))
        for name in differing:
            _put(paths[name], contents(self.result / name))
        return self._git.conclude_merge(names, message)

    def _edited(self) -> set[str]:
        """The files that git's merge had no conflict in, and that the keeper has edited since."""
        since = self._git.differing() - self._git.differing("--diff-filter=U")
        return since | (set(self._git.uncommitted(*FOLDERS)) - self._touched)


def write_files(root: Path, edits: Edits) -> None:
    for name, text in edits.items():
        _put(root / name, None if text is None else text.encode())


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _names(root: Path) -> set[str]:
    paths = (path for folder in FOLDERS for path in (root / folder).rglob("*"))
    return {path.relative_to(root).as_posix() for path in paths if path.is_file()}


def _text(path: Path) -> str:
    return read_text(path, path.name, _LONGEST) if path.is_file() else ""
