"""Questions that a search of the journal's text settles, with no replay."""

from __future__ import annotations

import re
import time
from datetime import datetime

from nomictool import times
from nomictool.files.text import read_text
from nomictool.history.folder import Folder
from nomictool.referee.journal import SIZE_LIMIT


def journal_mentions(folder: Folder, word: str) -> bool:
    pattern = re.compile(re.escape(word.lower()) + r"(?!\w)")
    return any(
        pattern.search(read_text(path, name, SIZE_LIMIT).lower())
        for path, name in folder.journal_files()
    )


def free_second(folder: Folder) -> datetime:
    """Now, or a moment later if an action was recorded in this very second.

    A decision or a version comes before the actions of its instant, and so would reach back to it.
    """
    now = times.now()
    if journal_mentions(folder, times.format_time(now)):
        time.sleep(max(0.0, min(1.0, now.timestamp() + 1.01 - time.time())))
        return times.now()
    return now
