"""The methods of `Game` that publish."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from nomictool.arguments import File, Time, choice, require, time
from nomictool.game.base import Base, Json, not_judged


class Publishing(Base):
    def render(
        self,
        format: str,
        *,
        book: str | None = None,
        version: int | None = None,
        at: Time | None = None,
        short: bool = False,
        catalogue: bool = False,
        proposal: str | None = None,
    ) -> str:
        from nomictool.history.log import version_at
        from nomictool.keeper.publishing import text
        from nomictool.publish.render import FORMATS

        format, when = choice(format, (*FORMATS, "csv", "imported"), "a format"), time(at)
        subjects = (book is not None) + catalogue + (proposal is not None)
        require(subjects < 2, "Give only one of BOOK, --catalogue and --proposal.")
        require(format != "csv" or catalogue, "Only the catalogue can be csv: add --catalogue.")
        folder = self._reading()
        if format == "imported":
            plain = not (short or catalogue or proposal)
            require(plain, "--format imported prints a whole rulebook, as its file had it.")
        elif proposal is not None:
            require(version is None and not at, "--version and --at choose rules, not a proposal.")
            return self._written(text.proposal_page(folder, format, proposal), ())
        chosen = version_at(folder, version, when)
        if format == "imported":
            from nomictool.keeper.publishing.imported import render_imported

            written, doubts = render_imported(folder, chosen, book, when)
            return self._written(written, [*doubts, *folder.unrecorded()])
        if catalogue:
            written = text.catalogue_page(folder, format, chosen)
        else:
            written = text.render_game(folder, format, chosen, book=book, at=when, short=short)
        return self._written(written, folder.unrecorded() if version is None else ())

    def compare(
        self,
        file: File,
        *,
        book: str | None = None,
        version: int | None = None,
        at: Time | None = None,
    ) -> Json:
        """Each rule in which a published rulebook differs from the game's, wrapping aside."""
        from nomictool.history.log import version_at
        from nomictool.keeper.publishing.compare import compare

        folder = self._reading()
        ruleset = folder.ruleset_at(version_at(folder, version, time(at)))
        done = compare(folder, ruleset, Path(file), book)
        return self._done(done, found=bool(done.differences))

    def report(
        self, format: str = "text", *, since: Time | None = None, at: Time | None = None
    ) -> str:
        from nomictool.keeper.publishing.text import report_game
        from nomictool.publish.render import FORMATS

        format, folder = choice(format, FORMATS, "a format"), self._reading()
        report = report_game(folder, format, at=time(at), since=time(since))
        return self._written(report.text, [*folder.unrecorded(), *not_judged(report.unjudged)])

    def publish(
        self,
        url: str,
        *,
        user: str | None = None,
        password: str | None = None,
        adopt: bool = False,
        maxlag: int = 5,
        dry_run: bool = False,
    ) -> Json:
        """`url` is the wiki's api.php, and the login is a bot password."""
        from nomictool.keeper.publishing.wiki import publish_game
        from nomictool.publish.wiki import Login, Wiki

        folder, login = self._reading(), Login(user, password) if user and password else None
        remedy = (
            "Make one at the wiki's page Special:BotPasswords, "
            "and set NOMICTOOL_WIKI_USER and NOMICTOOL_WIKI_PASSWORD."
        )
        require(login or dry_run, "publishing needs a bot password", remedy)
        edits = publish_game(folder, Wiki(url, login, maxlag), dry_run=dry_run, adopt=adopt)
        return self._done(edits, {"dry_run": dry_run, "pages": [edit.as_json() for edit in edits]})

    def site(
        self,
        folder: File,
        *,
        versions: int = 50,
        decks: Sequence[File] = (),
        quantity: str | None = None,
        omit: Sequence[str] = (),
    ) -> Json:
        """`decks`, `quantity` and `omit` say what the sheets of cards to print have."""
        from nomictool.keeper.publishing.printing import Printing
        from nomictool.keeper.publishing.site import write_site

        require(versions > 0, "--versions must be at least 1")
        require(not (decks and quantity), "Give either --deck or --quantity.")
        printing = Printing(tuple(map(Path, decks)), quantity, tuple(omit))
        site = write_site(self._reading(), Path(folder), versions, printing)
        data = {"home": str(site.home), "pages": site.pages, "printed": site.printed}
        return self._done(site, data)
