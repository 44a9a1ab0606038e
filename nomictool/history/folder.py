"""A game's folder as one command sees it. Each part is read once, when first needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from nomictool.files.node import Node, load_yaml
from nomictool.history.commit import commit, recover, sole_writer
from nomictool.history.proposals import Proposals
from nomictool.history.repository import Repository
from nomictool.history.snapshot import difference, digest, snapshot
from nomictool.history.store import (
    GAME_FILE,
    Edits,
    RuleFiles,
    Settings,
    load_rule_files,
    load_settings,
    rule_edits,
    yaml_files,
)
from nomictool.history.version import Version, version_text
from nomictool.history.versions import Versions, with_mends
from nomictool.problems import BadInput, Problem, Refusal
from nomictool.rulebook.model import Era, Ruleset

FOLDERS = ("ruleset", "proposals", "gamestate")
REPORT_FILE = "ruleset/report.yaml"


def find_root(start: Path) -> Path:
    """The game that `start` is in."""
    if not start.is_dir():
        raise BadInput(Problem("is not a folder", str(start), remedy="Check the game's path."))
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / GAME_FILE).is_file():
            return folder
    remedy = "Name a game with -C GAME, or start one with: nomictool init DIR --from blank"
    raise BadInput(Problem(f"holds no game: there is no {GAME_FILE}", str(start), remedy=remedy))


def reading(start: Path) -> Folder:
    root = find_root(start)
    recover(root)
    return Folder(root)


@contextmanager
def changing(start: Path) -> Iterator[Folder]:
    """The game, for one change, with other commands kept out."""
    root = find_root(start)
    with sole_writer(root):
        yield Folder(root)


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.versions = Versions(root, lambda: self.ruleset)
        self.proposals = Proposals(root)
        self.settings: Settings = load_settings(root)

    @cached_property
    def files(self) -> RuleFiles:
        return load_rule_files(self.root)

    @cached_property
    def ruleset(self) -> Ruleset:
        """The latest version, which is the rule files unless somebody has edited them."""
        latest = self.versions.latest
        if not self.versions.stored or latest.digest == digest(self.files.ruleset):
            return self.files.ruleset
        return self.versions.ruleset(latest.number)

    def recall_first_version(self) -> None:
        """With no version stored, take version 1 to be the rule files as last committed."""
        from tempfile import TemporaryDirectory

        repository = Repository(self.root)
        if not self.versions.stored and self.edited_rule_files() and repository.head():
            with TemporaryDirectory() as scratch:
                if ((root := repository.export("ruleset", Path(scratch))) / GAME_FILE).is_file():
                    self.ruleset = load_rule_files(root).ruleset

    def ruleset_at(self, version: Version) -> Ruleset:
        if version.number == self.versions.latest.number:
            return self.ruleset
        return self.versions.ruleset(version.number)

    def eras(self) -> Iterator[Era]:
        """The versions in force. Faults in the latest point to the files that a keeper edits."""
        for era in with_mends(zip(self.versions.line(), self.versions.eras(), strict=True)):
            same = era.version == self.versions.latest.number and era.ruleset == self.ruleset
            yield replace(era, ruleset=self.ruleset) if same else era

    def journal_files(self) -> list[tuple[Path, str]]:
        return [(self.root / name, name) for name in yaml_files(self.root, "gamestate", deep=True)]

    def unread_files(self) -> list[Problem]:
        """What lies under gamestate/ and is no part of the journal."""
        read = {path for path, _ in self.journal_files()}
        remedy = 'If it holds entries, name it NAME.yaml. If not, move it out of "gamestate".'
        return [
            Problem("is not read", path.relative_to(self.root).as_posix(), remedy=remedy)
            for path in sorted((self.root / "gamestate").rglob("*"))
            if path not in read and (path.is_symlink() or not path.is_dir())
            if not path.name.startswith((".git", ".keep", ".DS_Store"))
        ]

    def report(self) -> Node | None:
        path = self.root / REPORT_FILE
        return load_yaml(path, REPORT_FILE) if path.is_file() else None

    def unrecorded(self, recorded: Ruleset | None = None) -> list[Problem]:
        """The edits to rule files that no version records."""
        recorded = recorded or self.ruleset
        if recorded is self.files.ruleset:
            return []
        before, number = snapshot(recorded), self.versions.latest.number
        remedy = 'Undo the edit, or record it with: nomictool correct --why "REASON"'
        remedy += "\nIf it came from a merge of two clones, run instead: nomictool reconcile"
        problems = []
        for group, changed in difference(before, snapshot(self.files.ruleset)).items():
            for ref, data in changed.items():
                node, old = self.files.nodes.get((group, ref)), before[group].get(ref)
                if node and old:
                    keys = [key for key in data | old if data.get(key) != old.get(key)]
                    place, what = node[keys[0]], f"its {', '.join(keys)} changed"
                else:
                    place, what = node or self.settings.node, "added" if node else "deleted"
                message = f"{ref} has an edit that no version records"
                detail = f"Since version {number}: {what}."
                problems.append(Problem.at(place, message, detail, remedy=remedy))
        if not problems and self.settings.books != tuple(book.id for book in recorded.books):
            message = "the order of the rulebooks has an edit that no version records"
            problems.append(Problem.at(self.settings.node["books"], message, remedy=remedy))
        return problems

    def uncommitted(self, *paths: str) -> list[str]:
        repository = Repository(self.root)
        return repository.uncommitted(*paths) if repository.exists() else []

    def edited_rule_files(self) -> list[str]:
        return [name for name in self.uncommitted("ruleset") if name.endswith((".yaml", ".yml"))]

    def require_settled(self) -> None:
        """Refuse to build on rule files that git or the versions do not hold."""
        remedy = 'Undo them, or record them with: nomictool correct --why "REASON"'
        if self.versions.stored:
            remedy += "\nIf they change only comments or layout, commit them with git."
        else:
            remedy += "\nTo make them part of version 1, commit them with git."
        if changed := self.edited_rule_files():
            raise Refusal(
                Problem("the ruleset has uncommitted changes", None, None, tuple(changed), remedy)
            )
        if problems := self.unrecorded():
            raise Refusal(*problems)

    def version_edits(self, *made: tuple[Version, Ruleset, Ruleset]) -> Edits:
        """The edits that add versions, each given with the rulesets before and after it."""
        if not self.versions.stored:
            made = ((Version(number=1), Ruleset(), self.ruleset), *made)
        edits = rule_edits(self.files, made[-1][2])
        for version, before, after in made:
            version = replace(version, digest=digest(after))
            edits[version.file] = version_text(version, before, after)
        return edits

    def commit(self, edits: Edits, message: str, also: Iterable[str] = ()) -> str:
        """One commit. A game that came without a repository, as from a ZIP file, gets one."""
        repository = Repository(self.root)
        if not repository.exists():
            repository.create()
            commit(self.root, {}, "Keep the game in git", repository.uncommitted(*FOLDERS))
        return commit(self.root, edits, message, also)
