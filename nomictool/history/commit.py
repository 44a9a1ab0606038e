"""Changing a game's files in one commit, wholly or not at all.

A plan and copies of the old files are written first. Then the files are replaced, and `git commit`
decides, with the keeper's hooks, filters and signing. If no commit is made the old files are put
back: by this command or, if it was killed, by the next.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from nomictool.history.repository import Killed, Repository, held, pathspecs
from nomictool.history.store import DEVICE, Edits
from nomictool.problems import BadInput, NomicWarning, Problem, Refusal

WORK = ".nomictool"  # ignores itself, and may be deleted between commands
_STAGED = f"{WORK}/staged"
_PLAN = f"{WORK}/plan.json"
_LISTING = f"{_STAGED}/listing"  # git's input, so it is held for as long as git lives
_IN_HOOK = "NOMICTOOL_COMMITTING"  # tells a nomictool that a hook runs whose commit this is
_WAIT = 120  # seconds, for another command to end


@contextmanager
def sole_writer(root: Path) -> Iterator[None]:
    """Keep other commands out, and first finish what an interrupted one began."""
    from filelock import FileLock, Timeout

    if _in_hook(root):
        remedy = "Let the hook run only commands that read, such as audit, lint or site."
        raise Refusal(Problem("a git hook cannot change the game in mid-commit", remedy=remedy))
    try:
        inside(root, _STAGED)
        (root / WORK).mkdir(exist_ok=True)
        if not (ignore := root / WORK / ".gitignore").is_file() or not ignore.stat().st_size:
            ignore.write_text("*\n", encoding="utf-8")
        with FileLock(inside(root, f"{WORK}/lock"), timeout=_WAIT):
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
    if (root / _PLAN).exists() and not _in_hook(root):
        with sole_writer(root):
            pass


def commit(root: Path, edits: Edits, message: str, also: Iterable[str] = ()) -> str:
    """Make the edits and commit them, with the files `also` as they stand. Needs `sole_writer`."""
    repository = Repository(root)
    _require_idle(repository)
    _require_portable(root, edits)
    names = list(dict.fromkeys((*also, *edits)))
    standing = {name: contents(inside(root, name)) for name in names}
    try:
        files = _set_aside(root, edits, standing)
        _write(said := root / _STAGED / "message", f"{message.rstrip()}\n".encode(errors="replace"))
        plan = {"head": repository.first_head, "names": names, "files": files}
        _write(root / _STAGED / "plan", json.dumps(plan).encode())
        (root / _STAGED / "plan").replace(root / _PLAN)
        _put_in(root, {name: file for name, file in files.items() if file["after"]})
        listing = root / _LISTING
        listing.write_bytes(os.fsencode(pathspecs(n for n in names if (root / n).is_file())))
        repository.stage(listing)
        _put_in(root, {name: file for name, file in files.items() if not file["after"]})
        listing.write_bytes(os.fsencode(pathspecs(names)))
        if heard := repository.commit(listing, said, {_IN_HOOK: str(root)}):
            _warn("git made the commit, and said:", heard)
    except (Refusal, OSError, KeyboardInterrupt) as error:
        if not _recover(root, error):  # git may fail after it has moved the branch
            raise
    _clear(root)
    if repository.detached:
        remedy = "Keep it with: git switch -c NEW-BRANCH, and merge that into the game's branch."
        _warn("git's HEAD is detached, so this change is on no branch", remedy=remedy)
    return repository.head() or ""


def _warn(message: str, *detail: str, remedy: str = "") -> None:
    warnings.warn(NomicWarning(Problem(message, detail=detail, remedy=remedy)), stacklevel=2)


def _in_hook(root: Path) -> bool:
    return os.environ.get(_IN_HOOK) == str(root) and (root / _PLAN).exists()


def _require_idle(repository: Repository) -> None:
    if command := repository.unfinished():
        remedy = "Finish or abort it first."
        raise Refusal(Problem(f"a git {command} is in progress", remedy=remedy))
    if not _goes_away(lock := repository.git_dir / "index.lock"):
        remedy = "Wait for git to end. If no git is running, delete this file."
        raise Refusal(Problem("git is busy in this repository", str(lock), remedy=remedy))


def _require_portable(root: Path, edits: Edits) -> None:
    for name in edits:
        for path in (Path(name), *Path(name).parents):
            if (device := DEVICE.match(path.name)) and not (root / path).exists():
                message = f'Windows allows no file or folder to be called "{device[1]}"'
                raise BadInput(Problem(message, name, remedy="Give another name with --as."))


def _set_aside(root: Path, edits: Edits, standing: dict[str, bytes | None]) -> dict[str, Any]:
    """Write each file as it is and as it will be. Gives the fingerprints of both."""
    (root / _STAGED).mkdir(exist_ok=True)
    files = {}
    for name, text in edits.items():
        before = standing[name]
        after = None if text is None else _encoded(text, before)
        if before == after:
            continue
        for path, content in ((_kept(root, name), before), (_staged(root, name), after)):
            if content is not None:
                _write(path, content)
                if before is not None:
                    shutil.copymode(root / name, path)
        files[name] = {"before": _fingerprint(before), "after": _fingerprint(after)}
    return files


def _put_in(root: Path, files: dict[str, Any]) -> None:
    for name, file in files.items():
        if _now(root, name) == file["before"]:  # else already done, or edited by the keeper since
            _move(_staged(root, name) if file["after"] else None, inside(root, name))


def _move(source: Path | None, path: Path) -> None:
    if source is None:
        path.unlink(missing_ok=True)
        with suppress(OSError):
            path.parent.rmdir()
    elif source.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        source.replace(path)


def _recover(root: Path, failure: BaseException | None = None) -> bool:
    """Finish the planned change if it was committed, and say so. Otherwise undo it.

    `failure` is what stopped this very command. With none, the keeper may have been at work since.
    """
    made = False
    if (text := contents(root / _PLAN)) and (repository := Repository(root)).exists():
        plan = _read_plan(text)
        with suppress(FileNotFoundError), held(root / _LISTING):
            pass  # a git that outlived its command has now ended
        if failure is None or isinstance(failure, Killed | KeyboardInterrupt):
            _remove_own_locks(repository, (root / _PLAN).stat().st_mtime)
        (root / _PLAN).touch()  # this may be interrupted too, and leave locks of its own
        if made := not repository.changed_since(plan["head"]).isdisjoint(plan["names"]):
            _finish(repository, plan)
        elif not failure and (edited := _edited_since(root, plan["files"])):
            _put_in(root, plan["files"])
            message = "an interrupted change is kept, uncommitted, as its files were edited since"
            _warn(message, *edited, remedy="Look it over with git status, and commit or undo it.")
        else:
            _undo(repository, plan)
    _clear(root)
    return made


def _read_plan(text: bytes) -> dict[str, Any]:
    plan: dict[str, Any] = json.loads(text)
    if "commit" in plan:  # left by release 0.1, which changed no file before its commit
        files = {name: {**file, "after": file["blob"]} for name, file in plan["files"].items()}
        return {"head": f"{plan['commit']}^", "names": list(files), "files": files}
    return plan


def _edited_since(root: Path, files: dict[str, Any]) -> list[str]:
    replaced = (name for name in files if not _staged(root, name).exists())
    return [name for name in replaced if _now(root, name) not in files[name].values()]


def _finish(repository: Repository, plan: dict[str, Any]) -> None:
    """The change is made by now, so a failure must not invite the keeper to make it again."""
    try:
        _put_in(repository.root, plan["files"])
        _goes_away(repository.git_dir / "index.lock")
        repository.unstage(plan["names"])
    except (Refusal, OSError) as error:
        message = "the change is committed, but git's index or the files lag behind"
        remedy = "Do not make it again. Mend that, and any nomictool command will catch them up."
        causes = error.problems[0].detail if isinstance(error, Refusal) else (str(error),)
        raise Refusal(Problem(message, detail=causes, remedy=remedy)) from None


def _undo(repository: Repository, plan: dict[str, Any]) -> None:
    root = repository.root
    for name, file in plan["files"].items():
        if not _staged(root, name).exists() and _now(root, name) != file["before"]:
            _move(_kept(root, name) if file["before"] else None, inside(root, name))
    added = repository.differing("--cached", "--ita-visible-in-index", "--diff-filter=A")
    repository.unstage(added.intersection(plan["names"]))


def _remove_own_locks(repository: Repository, planned: float) -> None:
    """Locks of a git that was killed with the command: made just after its plan, and idle."""
    ages = {lock: lock.stat().st_mtime - planned for lock in repository.locks() if lock.exists()}
    # git locks the index first, and the refs only when the hooks have run, however long they take.
    newer = {lock: age for lock, age in ages.items() if age >= 0}
    if newer and min(newer.values()) < 30 and not _goes_away(min(newer, key=newer.__getitem__)):
        for lock in newer:
            lock.unlink(missing_ok=True)


def _goes_away(lock: Path) -> bool:
    deadline = time.monotonic() + 1
    while lock.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    return not lock.exists()


def _clear(root: Path) -> None:
    (root / _PLAN).unlink(missing_ok=True)
    shutil.rmtree(root / _STAGED, ignore_errors=True)


def inside(root: Path, name: str) -> Path:
    path = root / name
    if not path.resolve().is_relative_to(root) or ".git" in name.lower().split("/"):
        remedy = "Replace the link with a file or folder within the game."
        raise BadInput(Problem("leads outside the game's folder", name, remedy=remedy))
    return path


def _staged(root: Path, name: str) -> Path:
    return root / _STAGED / f"{_fingerprint(os.fsencode(name))}{Path(name).suffix}"


def _kept(root: Path, name: str) -> Path:
    return _staged(root, name).with_suffix(".old")


def _now(root: Path, name: str) -> str | None:
    return _fingerprint(contents(inside(root, name)))


def _encoded(text: str, before: bytes | None) -> bytes:
    crlf = before is not None and b"\r\n" in before[:2000]
    return (text.replace("\n", "\r\n") if crlf else text).encode()


def contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _fingerprint(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()[:32]


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
