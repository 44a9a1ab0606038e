"""The present moment, kept in order with what was done earlier in the same second."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from stat import S_ISREG

from nomictool import times
from nomictool.history.folder import Folder
from nomictool.history.store import yaml_files

_LATELY = 10  # seconds; an older file was not written in this one


def present(folder: Folder, deciding: bool = False) -> datetime:
    """Now, and no earlier than anything that the game has from this second.

    A decision or a version comes before the actions of its instant, so to come after one that is
    on record already it takes the next millisecond.
    """
    second = times.now()
    ruling = (folder.versions.latest.file, *yaml_files(folder.root, "proposals"))
    acted = _moments((path for path, _ in folder.journal_files()), second)
    now = max([second, *acted, *_moments((f"{folder.root}/{name}" for name in ruling), second)])
    return now + timedelta(milliseconds=deciding and now in acted)


def _moments(files: Iterable[Path | str], second: datetime) -> set[datetime]:
    pattern = re.compile(times.format_time(second)[:-1].encode() + rb"(?:\.\d+)?Z")
    found: set[bytes] = set()
    for path in files:
        with suppress(OSError):
            about = os.stat(path)  # noqa: PTH116
            if about.st_mtime > time.time() - _LATELY and S_ISREG(about.st_mode):
                found.update(pattern.findall(Path(path).read_bytes()))
    return {times.parse_time(stamp.decode()) for stamp in found}
