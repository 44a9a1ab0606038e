"""The pages of a wiki, and putting them on it."""

from __future__ import annotations

import difflib
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from nomictool.files.node import load_yaml
from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.keeper.publishing.text import TEMPLATES, proposal_page, report_game
from nomictool.problems import BadInput, NomicError, Problem, Refusal
from nomictool.publish.render import render, render_catalogue, render_index
from nomictool.publish.wiki import PageMove, Revision, Wiki
from nomictool.rulebook.wording import edition

SETTINGS = "wiki.yaml"
FORMAT = "mediawiki"
_NO_TITLE = re.compile(r"[][#<>|{}\x00-\x1f\x7f]|~~~|&\w*;|%[0-9a-fA-F]{2}")


@dataclass(frozen=True)
class Page:
    name: str  # its key in wiki.yaml
    title: str
    text: str
    versions: tuple[Version, ...]  # those that changed it
    about: str  # the edit summary, where no version is the cause


def game_pages(folder: Folder) -> list[Page]:
    """A rulebook's page names the version that last changed it, so other versions leave it be."""
    ruleset, templates = folder.ruleset, folder.root / TEMPLATES
    changed = _changed_by(folder)
    proposals = [p for p in folder.proposals.values() if p.status != "draft"]
    books = [book for book in ruleset.books if book.printed]
    labels = {f"rules/{book.id}": book.title or book.id for book in books}
    labels |= {"catalogue": "Catalogue"} if "catalogue" in changed else {}
    labels |= {"report": "Report"}
    labels |= {f"proposals/{p.id}": f"{p.id}: {p.title}" if p.title else p.id for p in proposals}
    titles = _titles(folder, [*labels, "contents"])
    links = {book.id: titles[f"rules/{book.id}"] for book in books}

    def pages() -> Iterator[tuple[str, str, str]]:
        for book in books:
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
            yield f"proposals/{p.id}", proposal_page(folder, FORMAT, p.id), f"{p.id}, {p.status}"
        yield "report", report_game(folder, FORMAT, dated=False).text, "The state of play"
        latest = folder.versions.latest
        index = [(titles[name], label) for name, label in labels.items()]
        made = edition(latest.number, latest.effective)
        yield "contents", render_index(index, folder.settings.title, made, templates), "Contents"

    return [
        Page(name, titles[name], text, tuple(changed.get(name, ())), about)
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


_MARK = re.compile(r"\[nomictool v(\d+) ([0-9a-f]{12})\]$")
_SHOWN = 40  # lines of somebody's change
_CAUSES = 12  # the most that a summary names


@dataclass(frozen=True)
class Edit:
    title: str
    action: str  # "create", "update", "overwrite" or "unchanged"
    summary: str = ""
    text: str = ""
    base: Revision | None = None
    by_hand: Problem | None = None

    def as_json(self) -> dict[str, Any]:
        return {"page": self.title, "action": self.action, "summary": self.summary}


def publish_game(
    folder: Folder, wiki: Wiki, *, dry_run: bool = False, adopt: bool = False
) -> list[Edit]:
    """Edit the pages that changed. If any was edited by hand, edit none, unless `adopt`.

    Even then, a redirect is left alone.
    """
    if unrecorded := folder.unrecorded():
        raise Refusal(*unrecorded)
    pages = game_pages(folder)
    current = wiki.current([page.title for page in pages])
    spelt = [current[page.title][0] for page in pages]
    if twice := next((title for title in spelt if spelt.count(title) > 1), None):
        remedy = "Give each page a title of its own."
        raise BadInput(Problem(f'two pages have the title "{twice}"', SETTINGS, remedy=remedy))
    moves = [
        _moved(page.name, title, move, now)
        for page in pages
        for title, now in [current[page.title]]
        if (now or not adopt) and (move := wiki.moved(title, now))
    ]
    if moves:
        raise Refusal(*moves)
    edits = [_plan(folder, wiki, page, *current[page.title]) for page in pages]
    if not adopt and (by_hand := [edit.by_hand for edit in edits if edit.by_hand]):
        raise Refusal(*by_hand)
    saved: list[str] = []
    for edit in edits:
        if edit.action != "unchanged" and not dry_run:
            try:
                wiki.save(edit.title, edit.text, edit.summary, edit.base)
            except NomicError as error:
                done = (f"Saved before that: {', '.join(saved) or 'nothing'}.",)
                told = (
                    replace(problem, detail=problem.detail + done) for problem in error.problems
                )
                raise type(error)(*told) from None
            saved.append(edit.title)
    return edits


def _moved(name: str, title: str, move: PageMove, redirect: Revision | None) -> Problem:
    to = json.dumps(move.to, ensure_ascii=False)
    message = f"was moved to {to} by {move.user}" if move.user else f"is a redirect to {to}"
    remedy = (
        f'To publish there, put this under "pages" in {SETTINGS}: {name}: {to}\nTo publish here, '
    )
    if redirect:
        remedy += "move the page back, or blank the redirect and publish with --adopt."
    else:
        remedy += "move the page back, or publish with --adopt."
    return Problem(message, title, remedy=remedy)


def _plan(folder: Folder, wiki: Wiki, page: Page, title: str, now: Revision | None) -> Edit:
    text = page.text.rstrip()
    if now is None or now.text != text:
        text = wiki.as_saved(title, text)
    if now and now.text == text:
        return Edit(title, "unchanged")
    published, by_hand = _last_published(wiki, title, now, text) if now else (0, None)
    action = "overwrite" if by_hand else "update" if now else "create"
    mark = f"[nomictool v{folder.versions.latest.number} {_digest(text)}]"
    return Edit(title, action, f"{_causes(folder, page, published)} {mark}", text, now, by_hand)


def _causes(folder: Folder, page: Page, published: int) -> str:
    """The proposals and other causes that changed the page since it was last published."""
    revocations = [v for v in folder.versions.all() if v.revokes and published and page.versions]
    versions = {v.number: v for v in (*page.versions, *revocations) if v.number > max(published, 1)}
    named = [
        f"{f'{v.revokes} revoked' if v.revokes else v.proposal or v.cause} (version {number})"
        for number, v in sorted(versions.items())
    ]
    text = ", ".join(["…", *named[-_CAUSES:]] if len(named) > _CAUSES else named)
    return text[-400:] or page.about  # a wiki cuts a summary at 500 characters


def _last_published(wiki: Wiki, title: str, now: Revision, text: str) -> tuple[int, Problem | None]:
    """The version that a keeper last published on a page, and any edit by hand since."""
    if version := _published(now):
        return version, None
    editors: list[Revision] = []
    for revision in wiki.history(title):
        if version := _published(revision):
            if revision.text == now.text:  # an edit that was undone, or a move
                return version, None
            who = ", ".join(dict.fromkeys(r.user for r in editors or [now]))
            message = f"was edited by hand by {who}, last at {now.time}"
            return version, _by_hand(title, message, revision.text, now.text)
        if not _MARK.search(revision.summary):
            editors.append(revision)
    message = f"holds text that nomictool did not publish, last edited by {now.user} at {now.time}"
    return 0, _by_hand(title, message, text, now.text)


def _published(revision: Revision) -> int:
    mark = _MARK.search(revision.summary)
    return int(mark[1]) if mark and mark[2] == _digest(revision.text) else 0


def _by_hand(title: str, message: str, ours: str, theirs: str) -> Problem:
    diff = difflib.unified_diff(ours.split("\n"), theirs.split("\n"), n=0, lineterm="")
    lines = [f"{line[0]} {line[1:]}" for line in list(diff)[2:] if not line.startswith("@@")]
    if len(lines) > _SHOWN:  # what they wrote matters more than what they took out
        lines = sorted(lines, key=lambda line: line[0] == "-")
        lines[_SHOWN:] = [f"... and {len(lines) - _SHOWN} more lines: see the page's history."]
    remedy = "If the change should stand, make it in the game. Then publish with --adopt,"
    remedy += "\nwhich overwrites the page and leaves their text in its history."
    return Problem(message, title, None, tuple(lines), remedy)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
