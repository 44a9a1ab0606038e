"""What a command costs, with its child processes."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

NOMICTOOL = (sys.executable, "-m", "nomictool")


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds
    memory: float  # MB at the peak


def cost(*command: object, allowed: tuple[int, ...] = (0,)) -> Cost:
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in allowed:
        sys.exit(f"{' '.join(map(str, command))} exited with {process.returncode}")
    return Cost(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def typical(costs: Iterable[Cost]) -> Cost:
    """The median of each figure."""
    return Cost(*map(median, zip(*costs, strict=True)))


def compare(what: str, one: Iterable[Cost], other: Iterable[Cost], target: float) -> None:
    a, b = typical(one), typical(other)
    print(
        f"{what:34} {a.wall:5.2f} s / {b.wall:4.2f} s = {a.wall / b.wall:5.2f}"
        f"  (target {target:g}; CPU {a.cpu / b.cpu:.2f})"
    )
