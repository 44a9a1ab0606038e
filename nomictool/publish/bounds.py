"""Running a game's own templates within limits of time and memory."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

MEMORY = 256 << 20  # bytes, beyond what the command already has


class Overrun(BaseException):
    """The work took too long. It is no Exception, as Jinja2 swallows those while it compiles."""


def bounded(work: Callable[[], str], seconds: int, memory: int) -> str:
    """What `work` gives or raises. Within it, the limits raise Overrun and MemoryError.

    One operation, such as 9 ** 9 ** 9, can break either limit, so the work has its own process.
    """
    if sys.platform == "win32":
        return _timed(work, seconds)
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as answer:
        with os.fdopen(writing, "wb") as pipe:
            if not (child := os.fork()):
                try:
                    answer.close()
                    pickle.dump(_outcome(work, seconds, memory), pipe)
                    pipe.flush()
                    os._exit(0)
                finally:
                    os._exit(1)
        sent = answer.read()
    if os.waitpid(child, 0)[1]:
        raise Overrun
    if isinstance(outcome := pickle.loads(sent), BaseException):
        raise outcome
    return str(outcome)


def _outcome(work: Callable[[], str], seconds: int, memory: int) -> str | Exception:
    assert sys.platform != "win32"
    import resource

    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, seconds + 1)
    with suppress(OSError, ValueError):  # not Linux, or a lower limit is in force
        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + memory, size + memory))
    try:
        return _timed(work, seconds)
    except Exception as error:
        return error


def _timed(work: Callable[[], str], seconds: int) -> str:
    deadline, events = time.process_time() + seconds, 0

    def watch(frame: FrameType, event: str, value: object) -> Any:
        nonlocal events
        events += 1
        if events % 64 == 0 and time.process_time() > deadline:
            raise Overrun
        return watch if "__jinja_template__" in frame.f_globals else None

    former = sys.gettrace()
    sys.settrace(watch)
    try:
        return work()
    finally:
        sys.settrace(former)
