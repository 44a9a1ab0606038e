"""A command's output and status, whatever its streams lead to."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playing import run

BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}


def shell(game, line):
    command = ["sh", "-c", f'"$0" -m nomictool -C "$1" {line}', sys.executable, game]
    return subprocess.run(command, capture_output=True, text=True, env=BUFFERED)


def test_all_of_the_output_arrives(tolls):
    done = shell(tolls, "state")
    assert (done.returncode, done.stdout) == (0, run("state", game=tolls).out)


@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream_is_no_fault(tolls, closed):
    done = shell(tolls, f"state {closed}")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["state", "state --json"])
def test_a_full_disk_is_reported_once(tolls, command):
    done = shell(tolls, f"{command} >/dev/full")
    assert done.returncode == 2
    assert done.stderr.lower().count("no space left") == 1
