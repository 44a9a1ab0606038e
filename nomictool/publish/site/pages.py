"""The files of a site, and the path of each."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment
from markupsafe import Markup

from nomictool.progress import tracked
from nomictool.publish.catalogue import catalogue_csv, shelves
from nomictool.publish.html import html_templates
from nomictool.publish.references import anchor, own_anchors, references
from nomictool.publish.site.contents import Contents, story
from nomictool.publish.site.faces import Face, faces
from nomictool.publish.site.log import log
from nomictool.publish.site.matches import charts
from nomictool.publish.site.prose import linked, markdown_html, plain_html, redline_html, unmarked
from nomictool.publish.site.rulings import Ruling, Secrets, rulings
from nomictool.publish.site.wikitext import Wikitext
from nomictool.publish.tables import cell, state_tables
from nomictool.rulebook import wording
from nomictool.rulebook.model import Book, Era
from nomictool.rulebook.redline import word_diff
from nomictool.rulebook.words import capitalised, counted

_HERE = Path(__file__).parent
Page = tuple[str, str, dict[str, Any]]  # its path, its template and the template's values

_LONGEST = 80  # characters of a name that a file's name keeps


def site_files(
    contents: Contents, versions: int, printed: Sequence[Face]
) -> Iterator[tuple[str, str]]:
    """`versions` is how many of each rulebook get a page. A rule's own page has all its past."""
    present = contents.present
    drawn = faces(present.ruleset.catalogue, contents.report)
    shared = {"site": contents, "present": present, "faces": drawn}
    pages = [*_rulebooks(contents, versions), *_play(contents), *_others(contents)]
    if drawn:
        pages.append(("print.html", "print.html", {"printed": printed}))
    for path, template, values in tracked(pages, "Writing the pages"):
        root = "../" * path.count("/")
        prose = partial(_prose, contents, root)
        page = _templates().get_template(template)
        yield path, page.render(shared | values, root=root, path=path, prose=prose)
    for file in (_HERE / "static").iterdir():
        yield file.name, file.read_text(encoding="utf-8")
    # A script, because a page on file:// may not fetch. The mark tells spreadsheets it is UTF-8.
    yield "search-index.js", f"const searchIndex = {json.dumps(list(_index(contents)))};\n"
    yield "catalogue.csv", "\ufeff" + catalogue_csv(present.ruleset.catalogue)
    yield ".nojekyll", ""


@cache
def _templates() -> Environment:
    environment = html_templates(_HERE / "templates")
    helpers = (
        *(book_path, rule_path, proposal_path, match_path, anchor),
        *(wording.moment, wording.facts, wording.change_line, capitalised, counted),
        *(cell, word_diff, redline_html, unmarked),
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
    superseded: dict[str, list[tuple[Era, Book]]] = {}
    for era, _, before, _ in contents.superseded.values():
        for book in era.ruleset.books:
            if before.book(book.id) != book:
                superseded.setdefault(book.id, []).append((era, book))
    for name in editions | superseded:
        known = editions.get(name, [])
        past = [edition for edition in known if not contents.is_coming(edition[0])]
        shown = [*past[-versions:], *known[len(past) :]]
        offered, in_force = [era for era, _ in reversed(shown)], contents.present.ruleset.book(name)
        for era, book in (*shown, *superseded.get(name, [])[-versions:]):
            current = in_force is not None and era is past[-1][0]
            values = {"era": era, "book": book, "offered": offered, "current": current}
            yield book_path(name, era.version), "book.html", values
            if current:
                yield book_path(name), "book.html", values | {"era": contents.present}
    for ref in dict.fromkeys([*contents.wordings, *contents.taken_back]):
        yield rule_path(ref), "rule.html", {"ref": ref, "story": story(contents, ref)}


def _play(contents: Contents) -> Iterator[Page]:
    tables = state_tables(contents.audit.state, contents.report, contents.present.ruleset)
    yield "state.html", "state.html", {"tables": tables}
    secrets = Secrets(contents.matches, contents.eras)
    ruled = list(rulings(contents, secrets))
    yield "audit.html", "audit.html", {"secrets": secrets, "rulings": ruled}
    if contents.matches:
        yield "matches.html", "matches.html", {}
        by_event: dict[int, list[Ruling]] = {}
        for ruling in ruled:
            by_event.setdefault(ruling.about.event, []).append(ruling)
        for name, match in contents.matches.by_name.items():
            values = {"match": match, "charts": charts(match), "log": log(match, by_event)}
            yield match_path(name), "match.html", values | {"secrets": secrets}


def _others(contents: Contents) -> Iterator[Page]:
    for name in ("index.html", "search.html", "proposals.html"):
        yield name, name, {}
    for name, motion in contents.motions.items():
        yield proposal_path(name), "proposal.html", {"motion": motion}
    if catalogue := contents.present.ruleset.catalogue:
        yield "catalogue.html", "catalogue.html", {"shelves": shelves(catalogue)}


def _prose(
    contents: Contents, root: str, text: str, book: Book, era: Era, inline: bool = False
) -> Markup:
    """A text of a rulebook, whose references lead to the rules as they stood in that version."""

    def target(ref: str | None) -> str | None:
        if ref is None or not (then := contents.worded(ref, era.version)):
            return None
        now = contents.worded(ref, contents.present.version)
        return root + rule_path(ref, None if then == now else then)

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


def _index(contents: Contents) -> Iterator[tuple[str, str, str, str, list[str]]]:
    """What can be searched for: each thing's address, name, place, words and citations."""
    ruleset = contents.present.ruleset
    for book in (book for book in ruleset.books if book.printed):
        for rule in book.rules.values():
            ref, words = f"{book.id}/{rule.id}", " ".join([rule.text, *rule.rulings])
            name, place = f"{rule.id} {rule.title}", book.title or book.id
            yield rule_path(ref), name, place, words, _citations(ref)
    for entry in ruleset.catalogue:
        words = " ".join(f"{name}: {value}" for name, value in entry.properties.items())
        address = f"catalogue.html#{anchor(entry.ref)}"
        yield address, entry.name, capitalised(entry.kind), words, [entry.ref]
    for name, motion in reversed(dict(contents.motions).items()):
        number = name.removeprefix("p")
        cited = [f"proposal {name}", f"proposal {number}", name, number]
        title = f"{name} {motion.proposal.title}"
        yield proposal_path(name), title, "Proposal", motion.text, cited
    for ref in dict.fromkeys([*contents.wordings, *contents.taken_back]):
        if not ruleset.rule(ref) and (shown := story(contents, ref).shown.rule):
            name = f"{shown.id} {shown.title}"
            yield rule_path(ref), name, "Not in force", "", _citations(ref)


def _citations(ref: str) -> list[str]:
    book, _, rule = ref.partition("/")
    return [f"rule {ref}", f"rule {rule}", f"r{rule}", f"{book} {rule}", ref, rule]


def _slug(name: str) -> str:
    """No name can lead outside the site, or to another's page."""
    spelt = re.sub(r"[^A-Za-z0-9.-]|\A\.|\.\Z", lambda found: f"_{ord(found[0]):x}_", name) or "_"
    if len(spelt) <= _LONGEST:
        return spelt
    return f"{spelt[:_LONGEST]}-{hashlib.sha256(spelt.encode()).hexdigest()[:12]}"


def book_path(book: str, version: int | None = None) -> str:
    """With no version, the latest, whose address never changes."""
    return f"versions/{version}/{_slug(book)}.html" if version else f"books/{_slug(book)}.html"


def rule_path(ref: str, version: int | None = None) -> str:
    """`version` is one that gave the rule a new wording."""
    book, _, rule = ref.partition("/")
    return f"rules/{_slug(book)}/{_slug(rule)}.html" + (f"#v{version}" if version else "")


def proposal_path(name: str) -> str:
    return f"proposals/{_slug(name)}.html"


def match_path(name: str) -> str:
    return f"matches/{_slug(name)}.html"
