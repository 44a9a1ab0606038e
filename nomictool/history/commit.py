"""Changing a game's files in one commit, wholly or not at all.

The new files and the commit are made aside. Moving the branch is the one step that decides, and
the work tree follows. A plan written beforehand lets the next command finish an interrupted one.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from nomictool.history.repository import Repository
from nomictool.history.store import Edits
from nomictool.problems import BadInput, Problem, Refusal

WORK = ".nomictool"  # ignores itself, and may be deleted between commands
_STAGED = f"{WORK}/staged"
_PLAN = f"{WORK}/plan.json"
_WAIT = 120  # seconds, for another command to end


@contextmanager
def sole_writer(root: Path) -> Iterator[None]:
    """Keep other commands out, and first finish what an interrupted one began."""
    from filelock import FileLock, Timeout

    try:
        _inside(root, _STAGED)
        (root / WORK).mkdir(exist_ok=True)
        if not (ignore := root / WORK / ".gitignore").is_file() or not ignore.stat().st_size:
            ignore.write_text("*\n", encoding="utf-8")
        with FileLock(_inside(root, f"{WORK}/lock"), timeout=_WAIT):
            _recover(root)
            yield
    except Timeout:
        remedy = "Run this again when it has ended."
        raise Refusal(Problem("another nomictool is changing this game", remedy=remedy)) from None
    except OSError as error:
        remedy = "Mend that, and run nomictool again: the game is wholly before or wholly after."
        message = f"cannot be written: {(error.strerror or str(error)).lower()}"
        raise Refusal(Problem(message, str(error.filename or root), remedy=remedy)) from None


def recover(root: Path) -> None:
    """For commands that only read: wait for a change in progress, or finish an interrupted one."""
    if (root / _PLAN).exists():
        with sole_writer(root):
            pass


def commit(root: Path, edits: Edits, message: str, also: Iterable[str] = ()) -> str:
    """Make the edits and commit them, with the files `also` as they stand. Needs `sole_writer`."""
    repository = Repository(root)
    _require_idle(repository)
    standing = {name: _bytes(_inside(root, name)) for name in (*also, *edits)}
    contents = standing | {
        name: None if text is None else _encoded(text, standing[name])
        for name, text in edits.items()
    }
    try:
        files = _set_aside(repository, contents)
        head = repository.head()
        made = _make_commit(repository, head, files, message)
        for name, file in files.items():
            file["before"] = _fingerprint(standing[name])
        plan = {"commit": made, "files": files}
        _write(root / _STAGED / "plan", json.dumps(plan).encode())
        (root / _STAGED / "plan").replace(root / _PLAN)
        subject = message.partition("\n")[0].encode("ascii", "replace").decode()  # for any locale
        repository.run("update-ref", "-m", subject, "HEAD", made, head or "")
    except (Refusal, OSError):
        if _recover(root):  # git failed only after it had moved the branch
            return made
        raise
    _finish(repository, plan)
    return made


def _require_idle(repository: Repository) -> None:
    if (repository.git_dir / "MERGE_HEAD").exists():
        raise Refusal(Problem("a git merge is in progress", remedy="Finish or abort it first."))
    if not _goes_away(lock := repository.git_dir / "index.lock"):
        remedy = "Wait for git to end. If no git is running, delete this file."
        raise Refusal(Problem("git is busy in this repository", str(lock), remedy=remedy))


def _set_aside(repository: Repository, contents: dict[str, bytes | None]) -> dict[str, Any]:
    (repository.root / _STAGED).mkdir(exist_ok=True)
    files: dict[str, Any] = {name: {"blob": None} for name in contents}
    paths = {}
    for name, content in contents.items():
        if content is not None:
            paths[name] = _staged(repository.root, name)
            _write(paths[name], content)
    listing = "".join(f"{path.relative_to(repository.top).as_posix()}\n" for path in paths.values())
    blobs = repository.run(
        "hash-object", "-w", "--stdin-paths", stdin=listing, where=repository.top
    )
    for name, blob in zip(paths, blobs.split(), strict=True):
        files[name]["blob"] = blob
    return files


def _make_commit(
    repository: Repository, head: str | None, files: dict[str, Any], message: str
) -> str:
    index, said = repository.root / _STAGED / "index", repository.root / _STAGED / "message"
    repository.run("read-tree", head or "--empty", index=index)
    repository.stage({name: file["blob"] for name, file in files.items()}, index)
    tree = repository.run("write-tree", index=index)
    said.write_text(message.rstrip() + "\n", encoding="utf-8", errors="replace")
    repository.run_hook("pre-commit", index)
    repository.run_hook("commit-msg", index, str(said))
    return repository.run("commit-tree", tree, *(("-p", head) if head else ()), "-F", str(said))


def _finish(repository: Repository, plan: dict[str, Any]) -> None:
    """The change is made by now, so a failure must not invite the keeper to make it again."""
    try:
        _update_files(repository, plan)
    except (Refusal, OSError) as error:
        message = f"the change is committed as {plan['commit'][:7]}, but the files lag behind"
        remedy = "Do not make it again. Mend that, and any nomictool command will catch them up."
        causes = error.problems[0].detail if isinstance(error, Refusal) else (str(error),)
        raise Refusal(Problem(message, detail=causes, remedy=remedy)) from None


def _update_files(repository: Repository, plan: dict[str, Any]) -> None:
    root = repository.root
    for name, file in plan["files"].items():
        path, staged = _inside(root, name), _staged(root, name)
        if _fingerprint(_bytes(path)) != file["before"]:
            continue  # already done, or edited by the keeper since
        if file["blob"] is None:
            path.unlink(missing_ok=True)
            with suppress(OSError):
                path.parent.rmdir()
        elif staged.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            staged.replace(path)
    _goes_away(repository.git_dir / "index.lock")
    repository.stage({name: file["blob"] for name, file in plan["files"].items()})
    _clear(root)


def _recover(root: Path) -> bool:
    """Finish the planned change if the branch has moved, and say so. Otherwise forget it."""
    if (text := _bytes(root / _PLAN)) and (repository := Repository(root)).exists():
        plan = json.loads(text)
        _remove_own_locks(repository, (root / _PLAN).stat().st_mtime)
        (root / _PLAN).touch()  # this may be interrupted too, and leave locks of its own
        if repository.attempt("merge-base", "--is-ancestor", "--", plan["commit"], "HEAD")[0]:
            _finish(repository, plan)
            return True
    _clear(root)
    return False


def _remove_own_locks(repository: Repository, planned: float) -> None:
    """Locks of a git that was killed with the command: made just after its plan, and idle."""
    branch = repository.attempt("symbolic-ref", "--quiet", "HEAD")[1] or "HEAD"
    for name in ("index", "HEAD", branch):
        lock = repository.inner_path(f"{name}.lock")
        with suppress(FileNotFoundError):
            if 0 <= lock.stat().st_mtime - planned < 30 and not _goes_away(lock):
                lock.unlink()


def _goes_away(lock: Path) -> bool:
    deadline = time.monotonic() + 1
    while lock.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    return not lock.exists()


def _clear(root: Path) -> None:
    (root / _PLAN).unlink(missing_ok=True)
    shutil.rmtree(root / _STAGED, ignore_errors=True)


def _inside(root: Path, name: str) -> Path:
    path = root / name
    if not path.resolve().is_relative_to(root) or ".git" in name.lower().split("/"):
        remedy = "Replace the link with a file or folder within the game."
        raise BadInput(Problem("leads outside the game's folder", name, remedy=remedy))
    return path


def _staged(root: Path, name: str) -> Path:
    return root / _STAGED / f"{_fingerprint(os.fsencode(name))}{Path(name).suffix}"


def _encoded(text: str, before: bytes | None) -> bytes:
    crlf = before is not None and b"\r\n" in before[:2000]
    return (text.replace("\n", "\r\n") if crlf else text).encode()


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _fingerprint(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()[:32]


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
