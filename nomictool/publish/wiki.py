"""A MediaWiki, through its API."""

from __future__ import annotations

import logging
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import mwclient  # type: ignore[import-untyped]
from mwclient import errors

from nomictool.problems import BadInput, NomicError, NomicWarning, Problem, Refusal

BATCH = 50  # titles in one query, the most that a wiki allows any account
RETRIES = 4
PAUSE, PAUSES = 10, 30  # seconds between tries while the wiki limits our rate, and how many
_CONFLICTS = ("editconflict", "articleexists", "missingtitle", "pagedeleted")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_ADDRESS = "Give the address of its api.php, which the wiki's page Special:Version shows."
_GRANTS = (
    'Give the bot password the grants "Edit existing pages" and "Create, edit, and move pages".'
)

logging.getLogger("mwclient").addHandler(logging.NullHandler())  # its retries are not for stderr


@dataclass(frozen=True)
class Login:
    user: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Revision:
    id: int
    user: str
    time: str
    summary: str
    text: str
    redirect: bool = False


@dataclass(frozen=True)
class PageMove:
    to: str
    user: str = ""  # nobody, where the redirect was written by hand


class Wiki:
    def __init__(self, url: str, login: Login | None, maxlag: int = 5) -> None:
        scheme, host, path = _address(url, login)
        self.url, self._maxlag = url, maxlag
        self._slowed = False
        self._site = mwclient.Site(
            host,
            path=path,
            scheme=scheme,
            clients_useragent="nomictool",
            max_retries=0,  # a wrong address should fail at once
            retry_timeout=2,
            do_init=False,
        )
        with self._talking():
            if login:
                self._site.login(login.user, login.password)
            else:
                self._site.site_init()
        self._site.sleepers.max_retries = RETRIES

    def current(self, titles: Sequence[str]) -> dict[str, tuple[str, Revision | None]]:
        """For each title, the wiki's own spelling of it and the page as it stands."""
        found: dict[str, tuple[str, Revision | None]] = {}
        for start in range(0, len(titles), BATCH):
            batch = titles[start : start + BATCH]
            spelt: dict[str, str] = {}
            pages: dict[str, Revision | None] = {}
            for answer in self._revisions(titles="|".join(batch)):
                spelt |= {each["from"]: each["to"] for each in answer.get("normalized", ())}
                for page in answer.get("pages", ()):
                    if page.get("revisions"):
                        redirect = bool(page.get("redirect"))
                        pages[page["title"]] = _revision(page["revisions"][0], redirect)
                    elif page.get("missing") and page["ns"] >= 0:
                        pages[page["title"]] = None
            for title in batch:
                if (name := spelt.get(title, title)) not in pages:
                    remedy = "Choose another title in wiki.yaml."
                    raise BadInput(Problem(f'the wiki allows no page "{title}"', remedy=remedy))
                found[title] = name, pages[name]
        return found

    def history(self, title: str) -> Iterator[Revision]:
        """Newest first."""
        for answer in self._revisions(titles=title, rvlimit=10):
            yield from map(_revision, answer["pages"][0].get("revisions", ()))

    def moved(self, title: str, now: Revision | None) -> PageMove | None:
        """Where the page has gone, if its title is now a redirect or was left empty by a move."""
        if now and not now.redirect:
            return None
        asked = {"list": "logevents", "letitle": title, "titles": title, "redirects": 1}
        answer = self._call("query", **asked)["query"]
        events = (e for e in answer["logevents"] if e.get("type") in ("move", "delete"))
        event: dict[str, Any] = next(events, {})
        to = event.get("params", {}).get("target_title")
        if not now:
            return PageMove(to, event.get("user", "(hidden)")) if to else None
        leads = {each["from"]: each["to"] for each in answer.get("redirects", ())}
        user = event.get("user", "(hidden)") if to and to in leads.values() else ""
        last = next((end for end in leads.values() if end not in leads), None)
        return PageMove(last or leads.get(title) or "another page", user)

    def as_saved(self, title: str, text: str) -> str:
        """The text as the wiki would store it."""
        saved: str = self._call("parse", title=title, text=text, onlypst=1)["parse"]["text"]
        return saved.rstrip()

    def save(self, title: str, text: str, summary: str, base: Revision | None) -> None:
        """Refuses if the page is no longer at `base`, or where None, if it now exists."""
        guard = {"baserevid": base.id, "nocreate": 1} if base else {"createonly": 1}
        with self._talking(title):
            token = self._site.get_token("csrf")
        order = {"title": title, "text": text, "summary": summary, "assert": "user", **guard}
        done = self._call("edit", **order, watchlist="nochange", token=token)["edit"]
        if done["result"] != "Success":
            cause = ", ".join(key for key in done if key != "result")
            remedy = "Ask the wiki's administrator to exempt the bot from it."
            raise Refusal(Problem(f"the wiki stopped the edit ({cause})", title, remedy=remedy))
        if base and done.get("oldrevid", base.id) != base.id:
            message = "was edited while it was being published, and the wiki merged the two edits"
            raise Refusal(Problem(message, title, remedy="Publish again to see the other edit."))

    def _revisions(self, **query: object) -> Iterator[dict[str, Any]]:
        query |= {"prop": "revisions|info", "rvprop": "ids|user|timestamp|comment|content"}
        more: dict[str, str] | None = {}
        while more is not None:
            answer = self._call("query", rvslots="main", **query, **more)
            yield answer["query"]
            more = answer.get("continue")

    def _call(self, action: str, **order: Any) -> Any:
        def post() -> Any:
            return self._site.post(action, formatversion=2, maxlag=self._maxlag, **order)

        with self._talking(order.get("title")):
            for _ in range(PAUSES):
                try:
                    return post()
                except (errors.APIError, OSError) as error:
                    if not _too_fast(error):
                        raise
                self._pause()
            return post()

    def _pause(self) -> None:
        if not self._slowed:
            self._slowed = True
            remedy = "An account in the wiki's group of bots is usually spared this."
            slow = Problem("the wiki limits how fast this account edits: waiting", remedy=remedy)
            warnings.warn(NomicWarning(slow), stacklevel=2)
        time.sleep(PAUSE)

    @contextmanager
    def _talking(self, title: str | None = None) -> Iterator[None]:
        try:
            yield
        except (errors.MwClientError, OSError) as error:
            raise _explained(error, title or self.url) from None


def _address(url: str, login: Login | None) -> tuple[str, str, str]:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if usable and "@" in parts.netloc:
        raise BadInput(Problem("the wiki's address holds a user's name", remedy=_ADDRESS))
    if not usable or not parts.path.endswith("/api.php"):
        raise BadInput(Problem("is not the address of a wiki's API", url, remedy=_ADDRESS))
    if login and parts.scheme == "http" and parts.hostname not in _LOOPBACK:
        message = "would carry the password unencrypted"
        raise BadInput(Problem(message, url, remedy="Use the wiki's https address."))
    return parts.scheme, parts.netloc, parts.path.removesuffix("api.php")


def _too_fast(error: Exception) -> bool:
    if isinstance(error, errors.APIError):
        return bool(error.code == "ratelimited")
    return getattr(getattr(error, "response", None), "status_code", None) == 429


def _revision(data: dict[str, Any], redirect: bool = False) -> Revision:
    text = data.get("slots", {}).get("main", {}).get("content", "")
    user = data.get("user", "(hidden)")
    return Revision(data["revid"], user, data["timestamp"], data.get("comment", ""), text, redirect)


def _explained(error: Exception, where: str) -> NomicError:
    if isinstance(error, errors.LoginError):
        remedy = "Check the name and password against the wiki's page Special:BotPasswords."
        return BadInput(Problem("refused the login", where, None, (str(error),), remedy))
    if isinstance(error, errors.MaximumRetriesExceeded):
        return Refusal(Problem("the wiki is lagging", where, remedy="Publish again later."))
    if _too_fast(error):
        remedy = "Publish again later: pages that were saved are not sent twice."
        return Refusal(Problem("the wiki still limits this account's rate", where, remedy=remedy))
    if isinstance(error, errors.APIError):
        if error.code in _CONFLICTS:
            message = "was edited while it was being published"
            return Refusal(Problem(message, where, remedy="Publish again to see the other edit."))
        remedy = "Publish again once that is mended: pages that were saved are not sent twice."
        if error.code in ("permissiondenied", "cantcreate", "noedit", "writeapidenied"):
            remedy = _GRANTS
        return Refusal(Problem("the wiki refused", where, None, (str(error.info),), remedy))
    if isinstance(error, OSError):
        answer = getattr(error, "response", None)
        cause = type(error).__name__ if answer is None else f"HTTP {answer.status_code}"
        return BadInput(Problem(f"cannot reach the wiki ({cause})", where, remedy=_ADDRESS))
    return BadInput(Problem("does not answer as MediaWiki does", where, remedy=_ADDRESS))
