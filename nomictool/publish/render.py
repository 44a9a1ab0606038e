"""Rulebooks, the catalogue, a proposal, a resolution and the report, as text in any format."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

from nomictool.files.yaml_read import spelling
from nomictool.files.yaml_write import dump
from nomictool.problems import BadInput, Problem, did_you_mean
from nomictool.proposal.model import Proposal, mend_lines
from nomictool.proposal.stored import step_data
from nomictool.publish.catalogue import catalogue_csv, shelves
from nomictool.publish.dialects import DIALECTS
from nomictool.publish.dialects.base import Dialect, Links
from nomictool.publish.references import anchor, own_anchors, references
from nomictool.publish.tables import Table
from nomictool.rulebook import wording
from nomictool.rulebook.exchange import book_json
from nomictool.rulebook.model import Book, Ruleset
from nomictool.rulebook.redline import Changed
from nomictool.rulebook.stored import catalogue_data
from nomictool.rulebook.words import capitalised
from nomictool.times import format_time

FORMATS = (*DIALECTS, "json")
Pages = Mapping[str, str]  # for each rulebook that can be linked to, its page; "" for this one


def render(
    ruleset: Ruleset,
    format: str,
    *,
    book: str | None = None,
    title: str = "",
    version: int | None = None,
    effective: datetime | None = None,
    templates: Path | None = None,
    short: bool = False,
    pages: Pages | None = None,
) -> str:
    """One rulebook, or all of them with the catalogue. `short` leaves the history out."""
    printed = [each for each in ruleset.books if each.printed]
    books = printed if book is None else [find_book(ruleset, book)]
    if format == "json" and book is not None:
        return _json(book_json(books[0]))
    if format == "json":
        return _json(
            {
                "title": title,
                "version": version,
                "effective": effective and format_time(effective),
                "rulebooks": [{"id": each.id, **book_json(each)} for each in books],
                "catalogue": list(map(catalogue_data, ruleset.catalogue)),
            }
        )
    values = {
        "books": list(map(_without_empty_repealed, books)),
        "shelves": shelves(ruleset.catalogue) if book is None else [],
        "title": title,
        "edition": wording.edition(version, effective),
        "short": short,
    }
    pages = {**(pages or {}), **{each.id: "" for each in books}}
    return _page_of("ruleset.j2", format, templates, ruleset, pages, values)


def _without_empty_repealed(book: Book) -> Book:
    """Some stored games hold an empty section by the name under which repealed rules are listed."""
    kept = [s for s in book.sections if s.rules or s.text or s.title.lower() != "repealed rules"]
    return replace(book, sections=tuple(kept)) if book.repealed else book


def render_catalogue(
    ruleset: Ruleset, format: str, *, edition: str = "", templates: Path | None = None
) -> str:
    if format == "csv":
        return catalogue_csv(ruleset.catalogue)
    if format == "json":
        return _json({"catalogue": list(map(catalogue_data, ruleset.catalogue))})
    values = {"shelves": shelves(ruleset.catalogue), "edition": edition, "books": ()}
    return _page_of("catalogue.j2", format, templates, ruleset, {}, values)


def render_proposal(
    proposal: Proposal,
    format: str,
    *,
    edition: str = "",
    changes: Sequence[Changed] = (),
    templates: Path | None = None,
) -> str:
    """`edition` is the version that it made."""
    known = {
        "Author": proposal.author,
        "Revision": str(proposal.revision),
        "Status": "applied" if edition else proposal.status,
        "Submitted": wording.moment(proposal.submitted) if proposal.submitted else "",
        "Decided": wording.moment(proposal.decided) if proposal.decided else "",
        "Result": edition,
    }
    facts = [(label, fact) for label, fact in known.items() if fact]
    facts += [(capitalised(k), spelling(v)) for k, v in proposal.attributes.items()]
    facts += [(f"Mend {n}", line) for n, line in enumerate(mend_lines(proposal), 1)]
    text = proposal_text(proposal)
    if format == "json":
        head = {"id": proposal.id, "title": proposal.title, "facts": dict(facts), "text": text}
        return _json({**head, "changes": list(map(asdict, changes))})
    rows = tuple(
        (c.ref, c.title, ", ".join(f.name for f in c.fields) if c.change == "changed" else c.change)
        for c in changes
    )
    changed = Table("What it changed", ("What", "Title", "Change"), rows)
    values = {"proposal": proposal, "details": facts, "text": text, "changed": changed}
    return _page_of("proposal.j2", format, templates, Ruleset(), {}, values)


def proposal_text(proposal: Proposal) -> str:
    """As it was submitted, or else its steps."""
    return proposal.text or dump({"steps": list(map(step_data, proposal.steps))})


def render_report(
    tables: Sequence[Table],
    format: str,
    *,
    title: str,
    notes: Sequence[str] = (),
    templates: Path | None = None,
) -> str:
    values = {"title": title, "notes": notes, "tables": tables}
    if format == "json":
        return _json({**values, "tables": list(map(asdict, tables))})
    return _page_of("report.j2", format, templates, Ruleset(), {}, values)


def render_index(
    pages: Sequence[tuple[str, str]], title: str, edition: str, templates: Path | None = None
) -> str:
    """The wiki page that leads to the others, each given as its title and a label."""
    values = {"pages": pages, "title": title, "edition": edition}
    return _page_of("index.j2", "mediawiki", templates, Ruleset(), {}, values)


def find_book(ruleset: Ruleset, name: str) -> Book:
    """The rulebook with that id, or else that title."""
    alike = [b for b in ruleset.books if name.casefold() in (b.id.casefold(), b.title.casefold())]
    if found := ruleset.book(name) or (alike[0] if len(alike) == 1 else None):
        return found
    ids = [book.id for book in ruleset.books]
    remedy = did_you_mean(name, ids) or f"The rulebooks are: {', '.join(ids) or 'none'}."
    raise BadInput(Problem(f'there is no rulebook "{name}" in this version', remedy=remedy))


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _page_of(
    name: str,
    format: str,
    templates: Path | None,
    ruleset: Ruleset,
    pages: Pages,
    values: Mapping[str, object],
) -> str:
    from nomictool.publish.templating import fill

    if format not in DIALECTS:
        remedy = did_you_mean(format, FORMATS) or f"The formats are: {', '.join(FORMATS)}."
        raise BadInput(Problem(f'this cannot be written as "{format}"', remedy=remedy))
    dialect = DIALECTS[format]
    words = (wording.section_heading, wording.rule_heading, wording.facts, wording.change_line)
    known = {"format": format, **{function.__name__: function for function in words}}
    return fill(name, dialect, templates, _writers(dialect, ruleset, pages), {**known, **values})


def _writers(dialect: Dialect, ruleset: Ruleset, pages: Pages) -> dict[str, Callable[..., str]]:
    def target(ref: str | None) -> str | None:
        page = pages.get(ref.partition("/")[0]) if ref else None
        return f"{page}#{anchor(ref)}" if ref and page is not None else None

    def links(book: Book | None) -> Links:
        home = book.id if book else None
        return lambda text: [(piece, target(ref)) for piece, ref in references(text, home, ruleset)]

    own = {
        ref: names
        for b in ruleset.books
        if b.markup == dialect.name
        for ref, names in own_anchors(b).items()
    }

    def heading(level: int, text: str, ref: str = "") -> str:
        return dialect.heading(level, text, *([anchor(ref)] if ref else []), *own.get(ref, ()))

    def prose(text: str, book: Book | None = None, level: int | None = None) -> str:
        if book and book.markup == dialect.name:
            return dialect.native(text)
        return dialect.prose(text, links(book), level)

    return {
        "heading": heading,
        "link": lambda ref, label: dialect.link(target(ref) or f"#{anchor(ref)}", label),
        "page_link": dialect.link,
        "item": lambda text, book=None: dialect.item(text, links(book)),
        "bullet": lambda: dialect.bullet,
        "bold": dialect.bold,
        "comment": dialect.comment,
        "table": dialect.table,
        "prose": prose,
    }


@dataclass(frozen=True)
class Decision:
    proposal: Proposal  # with its status and the time of its decision
    outcome: str
    ballots: Mapping[str, str]
    figures: Mapping[str, str]
    overruled: str = ""

    @property
    def number(self) -> str:
        return re.sub(r"^p(?=\d+$)", "", self.proposal.id)

    @property
    def details(self) -> list[tuple[str, str]]:
        """Voters are grouped by their votes, with whatever a ballot has in brackets."""
        voters: dict[str, list[str]] = {}
        for voter, ballot in self.ballots.items():
            vote, bracket, note = ballot.partition(" (")
            voters.setdefault(vote, []).append(voter + bracket + note)
        rows = [
            ("Author", self.proposal.author),
            *((f"{vote} ({len(names)})", ", ".join(names)) for vote, names in voters.items()),
            ("Count", ", ".join(f"{name} {value}" for name, value in self.figures.items())),
            ("By the keeper's word", self.overruled),
            ("Decided", wording.moment(self.proposal.decided) if self.proposal.decided else ""),
            ("Outcome", self.outcome.upper()),
        ]
        return [(label, value) for label, value in rows if value]


def render_resolution(
    decisions: Sequence[Decision], format: str, templates: Path | None = None
) -> str:
    """The outcomes of some proposals, ready to post."""
    rows = tuple((each.number, each.proposal.title, each.outcome.upper()) for each in decisions)
    numbers = ", ".join(each.number for each in decisions)
    values = {
        "title": f"Resolution of proposal{'s' * (len(decisions) != 1)} {numbers}".strip(),
        "summary": Table("Outcomes", ("Proposal", "Title", "Outcome"), rows),
        "decisions": decisions,
    }
    return _page_of("resolution.j2", format, templates, Ruleset(), {}, values)
