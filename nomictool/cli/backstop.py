"""A cap on the command's memory, in case mechanics grow the state action after action."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

MEMORY = 4 << 30  # bytes


def cap_memory() -> None:
    """Only Linux enforces it. A cap that the keeper has set, as with `ulimit -d`, stands."""
    # yaml-rs would reserve a gigabyte on import, and leave little under a low cap.
    os.environ.setdefault("MIMALLOC_ARENA_RESERVE", "64MiB")
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, hard))
