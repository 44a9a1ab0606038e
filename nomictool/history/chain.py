"""Checking every version against its digest, its seal and its place among the others."""

from __future__ import annotations

from collections.abc import Iterator

from nomictool.files.text import read_bytes
from nomictool.history.cache import fingerprint, keep, recall
from nomictool.history.folder import Folder
from nomictool.history.snapshot import digest
from nomictool.history.version import Version, seal
from nomictool.history.versions import RESTORE, changed_ruleset
from nomictool.problems import Problem
from nomictool.rulebook.model import Ruleset

_SLOT = "chain.json"
_FEW = 20  # versions, which are quicker to check than to remember


def broken_links(folder: Folder, cached: bool = True) -> list[Problem]:
    versions = folder.versions.all() if folder.versions.stored else []
    marks = [fingerprint([read_bytes(folder.root / v.file, v.file)]) for v in versions]
    cached = cached and len(versions) > _FEW
    sound = (recall(folder.root, _SLOT) or {}).get("sound", []) if cached else []
    sound = sound if sound == marks[: len(sound)] else []
    faults = [*_altered(folder, versions, len(sound)), *_misplaced(versions)]
    if cached and not faults and sound != marks:
        keep(folder.root, _SLOT, {"sound": marks})
    problems = [Problem(f"version {v.number} {what}", v.file, remedy=RESTORE) for v, what in faults]
    for name, version in folder.versions.applied.items():
        if name not in folder.proposals:
            message = f"version {version.number} applies {name}, whose file is gone"
            problems.append(Problem(message, version.file, remedy="Restore that file from git."))
    return problems


def _altered(folder: Folder, versions: list[Version], sound: int) -> Iterator[tuple[Version, str]]:
    """Those that follow an altered version differ through no fault of theirs, and are left out."""
    last_needed = {version.follows: version.number for version in versions}
    rulesets: dict[int | None, Ruleset] = {None: Ruleset()}
    spoilt: set[int | None] = set()
    for version in versions if sound < len(versions) else ():
        after = changed_ruleset(rulesets[version.follows], folder.versions.changes(version))
        rulesets[version.number] = after
        if last_needed[version.follows] == version.number:
            del rulesets[version.follows]
        if version.number > sound and version.digest != digest(after):
            if version.follows not in spoilt:
                yield version, "does not match its digest: its rules were altered"
            spoilt.add(version.number)
        if version.seal and version.seal != seal(version):
            yield version, "does not match its seal: its time, cause, place or effects were altered"


def _misplaced(versions: list[Version]) -> Iterator[tuple[Version, str]]:
    line: list[Version] = []
    applied: set[str] = set()
    for version in versions:
        passed_over = []
        while line and line[-1].number != version.follows:
            passed_over.append(line[-1].number)
            applied.discard(line.pop().proposal or "")
        if version.follows and not line:
            yield version, f"follows version {version.follows}, which was superseded"
            return
        if sorted(passed_over) != sorted(version.supersedes):
            yield version, f"follows version {version.follows}, against what it says it supersedes"
        before = line[-1].effective if line else None
        if before and (version.effective is None or version.effective < before):
            yield version, f"takes effect before version {version.follows}, which it follows"
        if version.proposal in applied:
            yield version, f"applies {version.proposal} a second time"
        applied.update(filter(None, [version.proposal]))
        line.append(version)
