"""The pages that a game has on its wiki."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nomictool.files.node import load_yaml
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.keeper.render import TEMPLATES, render_proposal
from nomictool.keeper.report import report_game
from nomictool.publish.render import render, render_catalogue, render_index
from nomictool.publish.wording import edition

SETTINGS = "wiki.yaml"
FORMAT = "mediawiki"
_NO_TITLE = re.compile(r"[][#<>|{}\x00-\x1f\x7f]|~~~|&\w*;|%[0-9a-fA-F]{2}")


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    versions: tuple[Version, ...]  # those that changed it
    about: str  # the edit summary, where no version is the cause


def game_pages(folder: Folder) -> list[Page]:
    """A rulebook's page names the version that last changed it, so other versions leave it be."""
    ruleset, templates = folder.ruleset, folder.root / TEMPLATES
    changed = _changed_by(folder)
    proposals = [p for p in folder.proposals.values() if p.status != "draft"]
    labels = {f"rules/{book.id}": book.title or book.id for book in ruleset.books}
    labels |= {"catalogue": "Catalogue"} if "catalogue" in changed else {}
    labels |= {"report": "Report"}
    labels |= {f"proposals/{p.id}": f"{p.id}: {p.title}" if p.title else p.id for p in proposals}
    titles = _titles(folder, [*labels, "contents"])
    links = {book.id: titles[f"rules/{book.id}"] for book in ruleset.books}

    def pages() -> Iterator[tuple[str, str, str]]:
        for book in ruleset.books:
            last = changed[f"rules/{book.id}"][-1]
            text = render(
                ruleset,
                FORMAT,
                book=book.id,
                version=last.number,
                effective=last.effective,
                templates=templates,
                pages=links,
            )
            yield f"rules/{book.id}", text, "The rules"
        if "catalogue" in changed:
            last = changed["catalogue"][-1]
            made = edition(last.number, last.effective)
            text = render_catalogue(ruleset, FORMAT, edition=made, templates=templates)
            yield "catalogue", text, "The catalogue"
        for p in proposals:
            yield f"proposals/{p.id}", render_proposal(folder, FORMAT, p.id), f"{p.id}, {p.status}"
        yield "report", report_game(folder, FORMAT, dated=False).text, "The state of play"
        latest = folder.versions.latest
        index = [(titles[name], label) for name, label in labels.items()]
        made = edition(latest.number, latest.effective)
        yield "contents", render_index(index, folder.settings.title, made, templates), "Contents"

    return [
        Page(titles[name], text, tuple(changed.get(name, ())), about)
        for name, text, about in pages()
    ]


def _changed_by(folder: Folder) -> Mapping[str, list[Version]]:
    changed: dict[str, list[Version]] = {"contents": folder.versions.line()}
    before: dict[str, object] = {"catalogue": ()}
    for era in folder.versions.eras():
        version = folder.versions.get(era.version)
        after: dict[str, object] = {f"rules/{book.id}": book for book in era.ruleset.books}
        after["catalogue"] = era.ruleset.catalogue
        names = [name for name, held in after.items() if held != before.get(name)]
        for name in (*names, f"proposals/{version.proposal}"):
            changed.setdefault(name, []).append(version)
        before = after
    return changed


def _titles(folder: Folder, names: list[str]) -> dict[str, str]:
    prefix = " ".join(_NO_TITLE.sub(" ", folder.settings.title).split()).lstrip(":./") or "Nomic"
    own: dict[str, str] = {}
    if (folder.root / SETTINGS).is_file():
        settings = load_yaml(folder.root / SETTINGS, SETTINGS).only("format", "prefix", "pages")
        given = settings["pages"].only(*names).pairs()
        for node in (settings["prefix"], *(node for _, node in given)):
            if found := _NO_TITLE.search(node.text("")):
                raise node.bad(f"a page's title cannot hold {found[0]!r}", "Take it out.")
        prefix = settings["prefix"].text(prefix).strip()
        own = {name: node.text().strip() for name, node in given}
    stem = prefix if not prefix or prefix.endswith((":", "/")) else f"{prefix}/"
    return {name: own.get(name) or stem + name.capitalize() for name in names}
