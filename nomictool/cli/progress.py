"""A progress bar, on a terminal, for a command that has run for over a second."""

from __future__ import annotations

import time
from typing import TextIO

_WIDTH = 30


class Bar:
    """A listener that draws on one line, and wipes it when the work is done."""

    def __init__(self, stream: TextIO, delay: float = 1.0) -> None:
        self._stream, self._after = stream, time.monotonic() + delay
        self._drawn = ""

    def __call__(self, label: str, done: int, total: int) -> None:
        if done >= total:
            self.wipe()
        elif time.monotonic() >= self._after:
            filled = "#" * (_WIDTH * done // total)
            self._draw(f"{label} [{filled:-<{_WIDTH}}] {100 * done // total:2}%")

    def wipe(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        self._stream.write(f"\r{line:{len(self._drawn)}}\r")
        self._stream.flush()
        self._drawn = line
