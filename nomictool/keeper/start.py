"""Starting a game, from a starter or from the rulebook that it already has."""

from __future__ import annotations

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nomictool.files.node import FORMAT, Node, load_yaml
from nomictool.files.text import read_text
from nomictool.files.yaml_write import dump
from nomictool.history import version
from nomictool.history.commit import WORK, commit, sole_writer
from nomictool.history.folder import FOLDERS, Folder
from nomictool.history.repository import Repository
from nomictool.history.store import GAME_FILE, Edits, new_book_edits, rule_edits, yaml_files
from nomictool.keeper.importing import read_rulebook
from nomictool.problems import BadInput, Problem, did_you_mean
from nomictool.rulebook.stored import filled

_PACKAGE = Path(__file__).resolve().parent.parent
_STARTERS = _PACKAGE / "starters"


@dataclass(frozen=True)
class Starter:
    name: str
    folder: Path
    manifest: Node

    def files(self) -> Edits:
        """Its files as they stood at version 1, whatever has been played in them since."""
        # In a checkout, one starter's folders stand beside the package.
        home = self.folder if (self.folder / GAME_FILE).is_file() else _PACKAGE.parent
        names = [n for n in yaml_files(home, "ruleset", deep=True) if version.FOLDER not in n]
        names += self.manifest["files"].texts()
        files: Edits = {name: read_text(home / name) for name in names}
        if (game := Folder(home)).versions.stored:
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
        raise BadInput(Problem(f'"{source}" is neither a starter nor a file', remedy=remedy))
    imported = read_rulebook(path, book)
    settings = filled(
        format=FORMAT,
        title=imported.book.title,
        books=[book],
        highest_proposal=imported.highest_proposal or None,
    )
    files = {GAME_FILE: dump(settings), **new_book_edits(imported.book)}
    _create(folder, files, f"Start from {path.name}")
    return tuple(imported.warnings)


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
