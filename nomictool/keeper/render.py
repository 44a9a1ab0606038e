"""A game's rulebooks, catalogue and proposals as text to publish."""

from __future__ import annotations

from datetime import datetime

from nomictool.history.folder import Folder
from nomictool.history.version import Version
from nomictool.problems import BadInput, Problem
from nomictool.publish import render as writing
from nomictool.publish.redline import redline
from nomictool.publish.wording import edition

TEMPLATES = "templates"


def render_game(
    folder: Folder,
    format: str,
    *,
    book: str | None = None,
    version: int | None = None,
    at: datetime | None = None,
    short: bool = False,
) -> str:
    """One rulebook, or all of them with the catalogue: by default, of the latest version."""
    chosen = _chosen(folder, version, at)
    return writing.render(
        folder.ruleset_at(chosen),
        format,
        book=book,
        title=folder.settings.title,
        version=chosen.number,
        effective=chosen.effective,
        templates=folder.root / TEMPLATES,
        short=short,
    )


def render_catalogue(
    folder: Folder, format: str, *, version: int | None = None, at: datetime | None = None
) -> str:
    chosen = _chosen(folder, version, at)
    return writing.render_catalogue(
        folder.ruleset_at(chosen),
        format,
        edition=edition(chosen.number, chosen.effective),
        templates=folder.root / TEMPLATES,
    )


def render_proposal(folder: Folder, format: str, name: str) -> str:
    """A proposal as it was submitted and, once it is applied, what it changed."""
    proposal = folder.proposals.find(name)
    made = folder.versions.applied().get(proposal.id)
    changes = []
    if made and made.follows:
        changes = redline(folder.versions.ruleset(made.follows), folder.ruleset_at(made))
    return writing.render_proposal(
        proposal,
        format,
        edition=edition(made.number, made.effective) if made else "",
        changes=changes,
        templates=folder.root / TEMPLATES,
    )


def _chosen(folder: Folder, version: int | None, at: datetime | None) -> Version:
    if version is not None and at is not None:
        remedy = "Give only one of them."
        raise BadInput(Problem("both a version and a time were given", remedy=remedy))
    if at is not None:
        return folder.versions.at(at)
    return folder.versions.latest if version is None else folder.versions.get(version)
