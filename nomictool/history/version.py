"""One version: why and when the ruleset changed, and its file."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from nomictool.files.node import FORMAT, Node
from nomictool.files.yaml_write import LiteralText, dump
from nomictool.history.snapshot import difference, snapshot
from nomictool.rulebook.model import Effect, Era, Happening, Removal, Ruleset
from nomictool.rulebook.stored import filled
from nomictool.times import format_time

FOLDER = "ruleset/versions"
CAUSES = ("start", "proposal", "import", "correction", "confirmation", "revocation")
OUTCOMES = ("adopted", "rejected")
CHANGES = "changes"  # the last key, so that a file's head can be read alone


@dataclass(frozen=True, kw_only=True)
class Version:
    number: int = 0  # 0 until it has its place
    follows: int | None = None  # the version that its changes are made to
    effective: datetime | None = None  # None: from the beginning
    cause: str = "start"
    proposal: str | None = None
    revokes: str | None = None
    why: str = ""
    assumed: Mapping[str, bool] = field(default_factory=dict)  # proposal, and whether adopted
    supersedes: tuple[int, ...] = ()
    ids: Mapping[int, str] = field(default_factory=dict)  # step, and the id that its new rule got
    mends: int = 0  # how many the proposal had by then; later ones may have moved its steps
    retired: tuple[str, ...] = ()  # refs that only superseded versions used
    happenings: tuple[Happening, ...] = ()
    digest: str = ""  # of the whole ruleset that results
    seal: str = field(default="", compare=False)  # of its head, as stored. Release 0.1 had none.

    @property
    def file(self) -> str:
        return version_file(self.number)

    @property
    def summary(self) -> str:
        """Its cause, time and reason in a line."""
        what = self.proposal or (f"revocation of {self.revokes}" if self.revokes else self.cause)
        when = format_time(self.effective) if self.effective else "the beginning"
        return f"{what}, in force from {when}" + (f" ({self.why})" if self.why else "")

    def era(self, ruleset: Ruleset) -> Era:
        return Era(self.number, self.effective, ruleset, self.happenings, self.proposal)

    def as_json(self) -> dict[str, Any]:
        return {
            "version": self.number,
            "effective": self.effective and format_time(self.effective),
            "cause": self.cause,
            "proposal": self.proposal,
            "revokes": self.revokes,
            "why": self.why,
            "assumed": {p: OUTCOMES[not adopted] for p, adopted in self.assumed.items()},
            "supersedes": list(self.supersedes),
        }


def version_file(number: int) -> str:
    return f"{FOLDER}/{number:04}.yaml"


def read_version(node: Node) -> Version:
    node.only(
        *("format", "version", "follows", "effective", "cause", "proposal", "why", "assumed"),
        *("revokes", "supersedes", "ids", "mends", "retired", "happenings", "digest", "seal"),
        CHANGES,
    )
    for step, item in node["ids"].pairs():
        if not step.isdecimal():
            raise item.bad(f'"{step}" is not the number of a step', "Restore the file from git.")
    return Version(
        number=node["version"].number(),
        follows=node["follows"].optional_number(),
        effective=node["effective"].optional_time(),
        cause=node["cause"].choice(CAUSES),
        proposal=node["proposal"].optional_text(),
        revokes=node["revokes"].optional_text(),
        retired=node["retired"].texts(),
        why=node["why"].text(""),
        assumed={p: item.choice(OUTCOMES) == "adopted" for p, item in node["assumed"].pairs()},
        supersedes=tuple(item.number() for item in node["supersedes"].items()),
        ids={int(step): item.text() for step, item in node["ids"].pairs()},
        mends=node["mends"].number(0),
        happenings=tuple(map(_read_happening, node["happenings"].items())),
        digest=node["digest"].text(""),
        seal=node["seal"].text(""),
    )


def seal(version: Version) -> str:
    """A fingerprint of all that decides a verdict and that the digest leaves out."""
    happenings = [h.code.split() if isinstance(h, Effect) else vars(h) for h in version.happenings]
    head = [version.as_json() | {"why": ""}, version.follows, happenings, version.digest]
    return "sha256-" + hashlib.sha256(json.dumps(head, sort_keys=True).encode()).hexdigest()[:12]


def _read_happening(node: Node) -> Happening:
    if "effect" in node.only("effect", "removed"):
        return Effect(node["effect"].prose(), node["effect"])
    removed = node["removed"].only("kind", "name")
    return Removal(removed["kind"].text(), removed["name"].text())


def version_text(version: Version, before: Ruleset, after: Ruleset) -> str:
    head = filled(
        format=FORMAT,
        **version.as_json(),
        follows=version.follows,
        retired=list(version.retired),
        ids={str(step): rule_id for step, rule_id in version.ids.items()},
        mends=version.mends or None,
        happenings=[
            {"effect": LiteralText(h.code)} if isinstance(h, Effect) else {"removed": vars(h)}
            for h in version.happenings
        ],
        digest=version.digest,
        seal=seal(version),
    )
    books = [book.id for book in after.books]
    order = {"books": books} if books != [book.id for book in before.books] else {}
    return dump({**head, CHANGES: order | difference(snapshot(before), snapshot(after))})
