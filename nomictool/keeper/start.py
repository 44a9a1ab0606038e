"""Starting a game: from a starter, from a rulebook, or as the demo."""

from __future__ import annotations

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from nomictool.files.node import FORMAT, Node, load_yaml
from nomictool.files.text import read_text
from nomictool.files.yaml_edit import revise
from nomictool.files.yaml_write import dump
from nomictool.history import version
from nomictool.history.commit import WORK, commit, sole_writer
from nomictool.history.folder import FOLDERS, Folder, changing, reading
from nomictool.history.repository import Repository
from nomictool.history.store import (
    BOOK_ID_REMEDY,
    GAME_FILE,
    OUTLINE,
    Edits,
    is_book_id,
    new_book_edits,
    rule_edits,
    yaml_files,
)
from nomictool.importers.sources import read_book_source
from nomictool.keeper.play.audit import GameAudit, audit_game
from nomictool.keeper.play.clock import present
from nomictool.keeper.publishing.imported import layout_edits
from nomictool.keeper.publishing.text import render_game
from nomictool.keeper.rules.apply import apply_proposals
from nomictool.keeper.rules.enact import new_troubles
from nomictool.keeper.rules.plan import Outcome, Plan
from nomictool.keeper.rules.shipped import (
    report_edits,
    require_no_clash,
    shipped_book,
    shipped_names,
)
from nomictool.problems import BadInput, Problem, Refusal, did_you_mean
from nomictool.rulebook.stored import filled

if TYPE_CHECKING:
    from nomictool.keeper.play.simulate import Simulation

_PACKAGE = Path(__file__).resolve().parent.parent
_STARTERS = _PACKAGE / "starters"


@dataclass(frozen=True)
class Starter:
    name: str
    folder: Path
    manifest: Node

    @property
    def home(self) -> Path:
        """In a checkout, one starter's folders stand beside the package."""
        return self.folder if (self.folder / GAME_FILE).is_file() else _PACKAGE.parent

    def files(self) -> Edits:
        """Its files as they stood at version 1, whatever has been played in them since."""
        names = [n for n in yaml_files(self.home, "ruleset", deep=True) if version.FOLDER not in n]
        names += self.manifest["files"].texts()
        files: Edits = {name: read_text(self.home / name) for name in names}
        if (game := Folder(self.home)).versions.stored:
            files |= rule_edits(game.files, game.versions.ruleset(1))
        return {name: text for name, text in files.items() if text is not None}


def starters() -> dict[str, Starter]:
    return {
        path.parent.name: Starter(
            path.parent.name, path.parent, load_yaml(path).only("format", "files", "demo")
        )
        for path in sorted(_STARTERS.glob("*/starter.yaml"))
    }


def start_game(folder: Path, source: str | Path, book: str = "rules") -> tuple[Problem, ...]:
    """Make a game and its repository. Gives the warnings about an imported rulebook."""
    known = starters()
    if isinstance(source, str) and source.lower() in known:
        _create(folder, known[source.lower()].files(), f"Start from the starter {source.lower()}")
        return ()
    if not (path := Path(source)).exists():
        remedy = did_you_mean(str(source), known) or f"The starters are: {', '.join(known)}."
        if source in shipped_names():
            remedy = f"It is a rulebook. Start from blank, and then run: nomictool import {source}"
        raise BadInput(Problem(f'"{source}" is neither a starter nor a file', remedy=remedy))
    _require_book_id(book)
    imported, basics = read_book_source(path, book), "basics" if book != "basics" else "keeping"
    settings = filled(
        format=FORMAT,
        title=imported.book.title,
        books=[book, basics],
        highest_proposal=imported.highest_proposal or None,
    )
    files = {GAME_FILE: dump(settings), **new_book_edits(imported.book), **layout_edits(imported)}
    files |= _unprinted(known["blank"], basics)
    _create(folder, files, f"Start from {path.name}")
    return tuple(imported.warnings)


def _unprinted(starter: Starter, book: str) -> Edits:
    """The starter's one rulebook as `book`, for its mechanics alone, and its report."""
    files = starter.files()
    del files[GAME_FILE]
    files = {re.sub("(?<=^ruleset/)[^/]+(?=/)", book, name): text for name, text in files.items()}
    outline = f"ruleset/{book}/{OUTLINE}"
    return files | {outline: f"{files[outline]}printed: false\n"}


def _create(folder: Path, files: Edits, message: str) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadInput(Problem("is not a folder", str(folder), remedy="Name a new folder."))
    if taken := [name for name in FOLDERS if (folder / name).exists()]:
        raise BadInput(
            Problem(f"already holds {taken[0]}/", str(folder), remedy="Name a new folder.")
        )
    folder.mkdir(parents=True, exist_ok=True)
    root = folder.resolve()
    new = [root / name for name in (".git", WORK, *FOLDERS) if not (root / name).exists()]
    try:
        if not (root / ".git").exists():
            Repository(root).create()
        with sole_writer(root):
            commit(root, files, message)
    except BaseException:
        for path in new:
            shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            root.rmdir()
        raise


def _require_book_id(book: str) -> None:
    if not is_book_id(book):
        raise BadInput(Problem(f'"{book}" cannot name a rulebook', remedy=BOOK_ID_REMEDY))


def import_rulebook(
    folder: Folder, path: Path, book: str | None, at: datetime | None = None
) -> Outcome:
    """A shipped rulebook by its name, or else the one in a file or a folder.

    Until a game has a dated version, what it imports is in force from the beginning.
    """
    if at is None and folder.versions.latest.effective:
        at = present(folder, deciding=True)
    name, shipped = str(path).lower(), shipped_names()
    if name in shipped and not (book and path.exists()):
        return _import_shipped(folder, name, book or name, at)
    if not book and path.exists():
        raise BadInput(Problem("needs a short name", str(path), remedy="Give one with --as BOOK."))
    if not book:
        remedy = did_you_mean(name, shipped) or f"Those are: {', '.join(shipped)}."
        message = f'"{path}" is neither a file nor a rulebook that comes with nomictool'
        raise BadInput(Problem(message, remedy=remedy))
    _require_book_id(book)
    imported = read_book_source(path, book)
    plan = _plan_import(folder, book, at)
    after = plan.ruleset.with_book(imported.book)
    plan.add_edit(after, at, f"{path.name} as {book}", imported.warnings, cause="import")
    edits = layout_edits(imported)
    if (highest := imported.highest_proposal) > folder.settings.highest_proposal:
        node = folder.settings.node
        books = [book.id for book in plan.ruleset.books]
        settings = {**node.value, "books": books, "highest_proposal": highest}
        edits[GAME_FILE] = revise(node.document.text, settings)
    return plan.outcome(plan.commit(f"Import {path.name} as {book}", edits))


def _import_shipped(folder: Folder, name: str, book: str, at: datetime | None) -> Outcome:
    _require_book_id(book)
    added, plan = shipped_book(name, book), _plan_import(folder, book, at)
    for ruleset in (plan.ruleset, *map(folder.ruleset_at, plan.later)):
        require_no_clash(name, added, ruleset)
    after = plan.ruleset.with_book(added)
    plan.add_edit(after, at, f"{name} as {book}", new_troubles(plan.ruleset, after), cause="import")
    return plan.outcome(plan.commit(f"Import {name} as {book}", report_edits(name, folder)))


def _plan_import(folder: Folder, book: str, at: datetime | None) -> Plan:
    folder.require_settled()
    if folder.ruleset.book(book):
        remedy = "Choose another name with --as, or amend it by proposal."
        raise Refusal(Problem(f'the game already has a rulebook "{book}"', remedy=remedy))
    return Plan.at(folder, at) if at else Plan(folder)


PLAY = "gamestate/later-play.yaml"
WIKI = "published/rules.wiki"
SITE = "published/site"
TRIAL = "published/self-play.html"


@dataclass(frozen=True)
class Demo:
    starter: str
    applied: Outcome
    audit: GameAudit
    simulation: Simulation
    next_commands: tuple[str, ...]


def run_demo(root: Path) -> Demo:
    # `init` need not wait for these.
    from nomictool.keeper.play.simulate import Setting, simulate
    from nomictool.keeper.proposals.filing import propose
    from nomictool.keeper.publishing.site import write_site

    if root.is_dir() and any(root.iterdir()):
        raise BadInput(Problem("is not empty", str(root), remedy="Name a new folder."))
    starter = next(each for each in starters().values() if "demo" in each.manifest)
    script = starter.manifest["demo"].only("apply", "at", "play", "simulate", "games", "try")
    start_game(root, starter.name)
    with changing(root) as folder:
        applied = apply_proposals(folder, [script["apply"].text()], script["at"].time(), {})
    with changing(root) as folder:
        play = read_text(starter.folder / script["play"].text())
        folder.commit({PLAY: play, ".gitignore": "/published/\n"}, "Record play")
    folder = reading(root)
    (root / WIKI).parent.mkdir()
    latest = folder.versions.latest
    (root / WIKI).write_text(render_game(folder, "mediawiki", latest), encoding="utf-8")
    write_site(folder, root / SITE, versions=latest.number)
    known = set(folder.proposals)
    with changing(root) as folder:
        propose(folder, starter.folder / script["simulate"].text())
    folder = reading(root)
    (proposal,) = set(folder.proposals) - known
    setting = Setting(root, "1", ("greedy", "greedy"), proposal=proposal)
    trial = simulate(folder, setting, int(script["games"].text()), html=root / TRIAL)
    return Demo(starter.name, applied, audit_game(folder), trial, script["try"].texts())
