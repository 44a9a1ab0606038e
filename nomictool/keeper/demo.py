"""The whole job on a starter, in a new folder."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from nomictool.files.text import read_text
from nomictool.history.folder import changing, reading
from nomictool.keeper.apply import apply_proposals
from nomictool.keeper.audit import GameAudit, audit_game
from nomictool.keeper.plan import Outcome
from nomictool.keeper.render import render_game
from nomictool.keeper.site import write_site
from nomictool.keeper.start import start_game, starters
from nomictool.problems import BadInput, Problem

PLAY = "gamestate/later-play.yaml"
WIKI = "published/rules.wiki"
SITE = "published/site"


@dataclass(frozen=True)
class Demo:
    starter: str
    applied: Outcome
    audit: GameAudit
    next_commands: tuple[str, ...]


def run_demo(root: Path) -> Demo:
    if root.is_dir() and any(root.iterdir()):
        raise BadInput(Problem("is not empty", str(root), remedy="Name a new folder."))
    starter = next(each for each in starters().values() if "demo" in each.manifest)
    script = starter.manifest["demo"].only("apply", "at", "play", "try")
    start_game(root, starter.name)
    with changing(root) as folder:
        applied = apply_proposals(folder, [script["apply"].text()], at=script["at"].time())
    with changing(root) as folder:
        play = read_text(starter.folder / script["play"].text())
        folder.commit({PLAY: play, ".gitignore": "/published/\n"}, "Record play")
    folder = reading(root)
    (root / WIKI).parent.mkdir()
    (root / WIKI).write_text(render_game(folder, "mediawiki"), encoding="utf-8")
    write_site(folder, root / SITE, versions=folder.versions.latest.number)
    return Demo(starter.name, applied, audit_game(folder), script["try"].texts())
