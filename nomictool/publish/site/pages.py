"""The files of a site, by path."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from nomictool.progress import tracked
from nomictool.publish import wording
from nomictool.publish.catalogue import catalogue_csv, shelves
from nomictool.publish.dialects.base import printable
from nomictool.publish.references import anchor, own_anchors, references
from nomictool.publish.site import paths
from nomictool.publish.site.chart import charts
from nomictool.publish.site.contents import Contents
from nomictool.publish.site.faces import faces
from nomictool.publish.site.prose import abridged, linked, markdown_html, plain_html
from nomictool.publish.site.wikitext import Wikitext
from nomictool.publish.tables import cell, state_tables
from nomictool.rulebook.model import Book, Era
from nomictool.rulebook.redline import word_diff
from nomictool.rulebook.words import capitalised

_HERE = Path(__file__).parent
Page = tuple[str, str, dict[str, Any]]  # its path, its template and the template's values


def site_files(contents: Contents, versions: int) -> Iterator[tuple[str, str]]:
    """`versions` is how many of each rulebook get a page. A rule's own page has all its past."""
    latest = contents.eras[-1]
    drawn = faces(latest.ruleset.catalogue, contents.report)
    shared = {"site": contents, "latest": latest, "faces": drawn}
    pages = [*_rulebooks(contents, versions), *_play(contents), *_others(contents)]
    if drawn:
        pages.append(("print.html", "print.html", {}))
    for path, template, values in tracked(pages, "Writing the pages"):
        root = "../" * path.count("/")
        prose = partial(_prose, contents, root)
        page = _templates().get_template(template)
        yield path, page.render(shared | values, root=root, path=path, prose=prose)
    for file in (_HERE / "static").iterdir():
        yield file.name, file.read_text(encoding="utf-8")
    # A script, because a page on file:// may not fetch. The mark tells spreadsheets it is UTF-8.
    yield "search-index.js", f"const searchIndex = {json.dumps(list(_index(contents)))};\n"
    yield "catalogue.csv", "\ufeff" + catalogue_csv(latest.ruleset.catalogue)
    yield ".nojekyll", ""


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = (
        *(paths.book_path, paths.rule_path, paths.proposal_path, paths.match_path, anchor),
        *(wording.moment, wording.facts, wording.change_line, capitalised),
        *(cell, word_diff, abridged),
    )
    environment.globals |= {helper.__name__: helper for helper in helpers}
    return environment


def _rulebooks(contents: Contents, versions: int) -> Iterator[Page]:
    editions: dict[str, list[tuple[Era, Book]]] = {}
    for era in contents.eras:
        for book in era.ruleset.books:
            known = editions.setdefault(book.id, [])
            if not known or known[-1][1] != book:
                known.append((era, book))
    for name, known in editions.items():
        shown = known[-versions:]
        offered = [era for era, _ in reversed(shown)]
        for era, book in shown:
            values = {"era": era, "book": book, "offered": offered}
            current = era is offered[0] and contents.eras[-1].ruleset.book(name) is not None
            yield paths.book_path(name, era.version), "book.html", values | {"current": current}
            if current:
                values |= {"era": contents.eras[-1], "current": True}
                yield paths.book_path(name), "book.html", values
    for ref, wordings in contents.wordings.items():
        yield paths.rule_path(ref), "rule.html", {"ref": ref, "wordings": wordings}


def _play(contents: Contents) -> Iterator[Page]:
    ruleset = contents.eras[-1].ruleset
    tables = state_tables(contents.audit.state, contents.report, ruleset)
    yield "state.html", "state.html", {"tables": tables}
    yield "audit.html", "audit.html", {}
    if contents.matches:
        yield "matches.html", "matches.html", {}
        for name, match in contents.matches.by_name.items():
            yield paths.match_path(name), "match.html", {"match": match, "charts": charts(match)}


def _others(contents: Contents) -> Iterator[Page]:
    for name in ("index.html", "search.html", "proposals.html"):
        yield name, name, {}
    for name, motion in contents.motions.items():
        yield paths.proposal_path(name), "proposal.html", {"motion": motion}
    if catalogue := contents.eras[-1].ruleset.catalogue:
        yield "catalogue.html", "catalogue.html", {"shelves": shelves(catalogue)}


def _prose(
    contents: Contents, root: str, text: str, book: Book, era: Era, inline: bool = False
) -> Markup:
    """A text of a rulebook, whose references lead to the rules as they stood in that version."""

    def target(ref: str | None) -> str | None:
        if ref is None or ref not in contents.wordings:
            return None
        past = era.ruleset.rule(ref) != contents.wordings[ref][-1].rule
        return root + paths.rule_path(ref, contents.worded(ref, era.version) if past else None)

    def links(words: str) -> list[tuple[str, str | None]]:
        return [(piece, target(ref)) for piece, ref in references(words, book.id, era.ruleset)]

    def fragments(name: str) -> str | None:
        named = unquote(name).replace(" ", "_")
        return target(next((ref for ref, own in own_anchors(book).items() if named in own), None))

    if inline:
        return linked(text, links)
    if book.markup == "markdown":
        return markdown_html(text, links, fragments)
    if book.markup == "mediawiki":
        return Wikitext(links, fragments).html(text)
    return plain_html(text, links)


def _index(contents: Contents) -> Iterator[tuple[str, str, str, str]]:
    """What can be searched for: each thing's address, name, place and words."""
    ruleset = contents.eras[-1].ruleset
    for book in ruleset.books:
        for rule in book.rules.values():
            words = " ".join([rule.text, *rule.rulings])
            address = paths.rule_path(f"{book.id}/{rule.id}")
            yield address, f"{rule.id} {rule.title}", book.title or book.id, words
    for entry in ruleset.catalogue:
        words = " ".join(f"{name}: {value}" for name, value in entry.properties.items())
        place = capitalised(entry.kind)
        yield f"catalogue.html#{anchor(entry.ref)}", entry.name, place, words
    for name, motion in reversed(dict(contents.motions).items()):
        yield paths.proposal_path(name), f"{name} {motion.proposal.title}", "Proposal", motion.text
