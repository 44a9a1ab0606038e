"""JSON kept in the game's work folder. It may be missing or damaged at any time."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from nomictool.history.commit import WORK


def fingerprint(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.hexdigest()


@cache
def tool_fingerprint() -> str:
    """Of this Python and of nomictool's code, which may change between releases too."""
    return fingerprint([sys.version.encode(), *sorted(_stamps(str(Path(__file__).parents[1])))])


def _stamps(folder: str) -> Iterator[bytes]:
    """Each module's path, size and time, by which Python too tells that it has changed."""
    for item in os.scandir(folder):
        if item.name.endswith(".py"):
            yield ascii((item.path, item.stat().st_size, item.stat().st_mtime_ns)).encode()
        elif item.is_dir() and item.name != "__pycache__":
            yield from _stamps(item.path)


def recall(root: Path, name: str) -> Any:
    """What was kept under this name, or None."""
    path = root / WORK / name
    with suppress(OSError, ValueError):
        if path.is_file():
            seal, _, payload = path.read_bytes().partition(b"\n")
            if seal == _seal(root, payload):
                return json.loads(payload)
    return None


def keep(root: Path, name: str, data: Any) -> None:
    """Where nothing can be written, nothing is kept."""
    folder, payload = root / WORK, json.dumps(data, separators=(",", ":"), default=dict).encode()
    ignore, draft = folder / ".gitignore", folder / f"{name}.{os.getpid()}"
    if folder.is_symlink() or ignore.is_symlink():
        return
    try:
        folder.mkdir(exist_ok=True)
        if not ignore.is_file() or not ignore.stat().st_size:
            ignore.write_text("*\n", encoding="utf-8")
        with draft.open("xb") as file:
            file.write(_seal(root, payload) + b"\n" + payload)
        draft.replace(folder / name)
    except OSError:
        with suppress(OSError):
            draft.unlink()


def _seal(root: Path, payload: bytes) -> bytes:
    """Tied to this very folder, so that a cache that came with someone's copy is never believed."""
    place = b"%d:%s" % (root.stat().st_ino, os.fsencode(root))
    return json.dumps(fingerprint([place, tool_fingerprint().encode(), payload])).encode()
