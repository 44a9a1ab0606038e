"""`publish`, against a real MediaWiki."""

import re
import socket
import uuid
from html import unescape

import pytest
from playing import commit_all, edit, propose, run, write

from nomictool.history.folder import reading
from nomictool.keeper.publishing.wiki import publish_game
from nomictool.problems import NomicWarning
from nomictool.publish.render import render
from nomictool.publish.wiki import Login, Wiki
from nomictool.rulebook.model import Book, Rule, Ruleset, Section

DEARER = "{replace: {rule: roads/2, quote: 2 coins}, with: 3 coins}"


class Keeper:
    """The tolls game, with pages of its own on the wiki."""

    def __init__(self, game, server):
        self.game, self.server, self.prefix = game, server, f"T{uuid.uuid4().hex}"
        self.rules = server.admin.pages[f"{self.prefix}/Rules/roads"]
        write(game / "wiki.yaml", f"prefix: {self.prefix}\n")
        commit_all(game)

    def publish(self, *options, status=0):
        return run("publish", self.server.url, *options, game=self.game, status=status)

    def edited(self, *options):
        pages = self.publish("--json", *options).json["pages"]
        actions = {page["page"].removeprefix(f"{self.prefix}/"): page["action"] for page in pages}
        return {page: action for page, action in actions.items() if action != "unchanged"}

    def amend(self, name="p1", step=DEARER):
        propose(self.game, name, step)
        run("apply", name, game=self.game)

    def edits(self):
        site = self.server.admin
        return [c for c in site.recentchanges() if c["title"].startswith(self.prefix)]

    def on_the_wiki(self):
        return self.server.admin.pages[self.rules.name].text()

    def by_hand(self, old, new):
        page = self.server.admin.pages[self.rules.name]
        page.edit(page.text().replace(old, new) or new, "A small fix")


@pytest.fixture
def keeper(tolls, mediawiki, monkeypatch):
    monkeypatch.setenv("NOMICTOOL_WIKI_USER", mediawiki.bot)
    monkeypatch.setenv("NOMICTOOL_WIKI_PASSWORD", mediawiki.bot_password)
    return Keeper(tolls, mediawiki)


def test_a_second_publish_makes_no_edit_and_a_dry_run_none_at_all(keeper):
    created = dict.fromkeys(["Rules/roads", "Report", "Contents"], "create")
    assert keeper.edited("--dry-run") == created
    assert keeper.edits() == []
    assert keeper.edited() == created
    assert "may cross the bridge for 2 coins" in keeper.on_the_wiki()
    assert keeper.publish().out == "0 pages edited, 3 unchanged.\n"
    assert len(keeper.edits()) == 3


def test_only_changed_pages_are_edited_and_the_summary_names_the_proposals(keeper):
    harbour = write(keeper.game.parent / "h.txt", "Harbour\n\nRule 1/0: Boats\nSee the roads.\n")
    run("import", harbour, "--as", "harbour", game=keeper.game)
    keeper.publish()
    keeper.amend()
    keeper.amend("p2", "{retitle: {rule: roads/2}, to: The Span}")
    assert "Rules/harbour" not in keeper.edited()
    assert next(keeper.rules.revisions())["comment"].startswith("p1 (version 3), p2 (version 4) ")
    assert "for 3 coins" in keeper.on_the_wiki()


def test_an_edit_by_hand_is_shown_and_kept_until_the_keeper_adopts_the_page(keeper):
    keeper.publish()
    keeper.by_hand("stoen", "stone")
    keeper.amend()
    refused = keeper.publish(status=1).err
    assert "Rules/roads: was edited by hand by Admin" in refused
    assert "+ A traveller may cross the bridge for 2 coins. The bridge is made of stone." in refused
    assert len(keeper.edits()) == 4
    assert keeper.edited("--adopt")["Rules/roads"] == "overwrite"
    assert keeper.edited() == {}


def test_an_edit_that_was_undone_stops_nothing(keeper):
    keeper.publish()
    keeper.by_hand("stoen", "cheese")
    keeper.by_hand("cheese", "stoen")
    keeper.amend()
    assert keeper.edited()["Rules/roads"] == "update"


def test_a_page_that_was_there_first_is_not_overwritten(keeper):
    keeper.by_hand("-", "Our old rules")
    assert "+ Our old rules" in keeper.publish(status=1).err
    assert keeper.on_the_wiki() == "Our old rules"


@pytest.mark.parametrize("old", ["stoen", "Anyone"], ids=["same line", "another line"])
def test_an_edit_made_during_publishing_is_not_lost(keeper, monkeypatch, old):
    keeper.publish()
    keeper.amend()
    save = Wiki.save

    def save_late(*args):
        monkeypatch.setattr(Wiki, "save", save)
        keeper.by_hand(old, "Meanwhile")
        save(*args)

    monkeypatch.setattr(Wiki, "save", save_late)
    assert "was edited while it was being published" in keeper.publish(status=1).err
    assert "Meanwhile" in keeper.publish(status=1).err
    assert "Meanwhile" in keeper.on_the_wiki()


def test_a_lagging_wiki_is_waited_for_and_then_left_alone(keeper, monkeypatch):
    waits = []
    monkeypatch.setattr("mwclient.sleep.time", type("Clock", (), {"sleep": waits.append}))
    assert "the wiki is lagging" in keeper.publish("--maxlag", "-2", status=1).err
    assert len(waits) == 4
    assert min(waits) >= 5
    assert keeper.edits() == []


def test_a_limit_on_the_rate_of_edits_is_waited_out(keeper, monkeypatch):
    server = keeper.server
    monkeypatch.setattr("nomictool.publish.wiki.PAUSE", 1)
    limit = "$wgRateLimits['edit'] = ['&can-bypass' => false, 'user' => [1, 4]];"
    write(server.more_settings, f"<?php $wgMainCacheType = CACHE_DB; {limit}")
    try:
        with pytest.warns(NomicWarning, match="waiting"):
            wiki = Wiki(server.url, Login(server.bot, server.bot_password))
            publish_game(reading(keeper.game), wiki)
    finally:
        server.more_settings.unlink()
    assert len(keeper.edits()) == 3


@pytest.mark.parametrize("redirect", [True, False])
def test_a_page_that_was_moved_is_reported_and_can_be_followed(keeper, redirect):
    keeper.publish()
    keeper.server.admin.pages[keeper.rules.name].move(
        new := f"{keeper.prefix}/Laws", no_redirect=not redirect
    )
    keeper.amend()
    refused = keeper.publish(*["--adopt"] * redirect, status=1).err
    assert f'Rules/roads: was moved to "{new}" by Admin' in refused
    assert keeper.on_the_wiki() == f"#REDIRECT [[{new}]]" * redirect
    advice = re.search("wiki.yaml: (.*)", refused)[1]
    write(keeper.game / "wiki.yaml", f"prefix: {keeper.prefix}\npages:\n  {advice}\n")
    assert keeper.edited()["Laws"] == "update"


def test_links_lead_to_pages_in_a_category(keeper):
    write(keeper.game / "wiki.yaml", f"prefix: 'Category:{keeper.prefix}'\n")
    keeper.publish()
    contents = keeper.server.admin.pages[f"Category:{keeper.prefix}/Contents"]
    assert len(list(contents.links())) == 2
    assert list(contents.categories()) == []


def test_links_lead_to_rules_with_any_id(mediawiki):
    ids = ["7", "7(a)", "7(a)(i)", "7 b", "§8", "9*", "x_"]
    rules = tuple(Rule(each, "", "See rule 7(a).") for each in ids)
    ruleset = Ruleset((Book("roads_", "Roads", (Section("1", "Travel", rules),)),))
    html = unescape(mediawiki.html(render(ruleset, "mediawiki")))
    targets = set(re.findall('href="#([^"]+)"', html))
    assert len(targets) == len(ids)
    assert targets <= set(re.findall('id="([^"]+)"', html))
    assert html.count(">rule 7(a)</a>") == len(ids)


def test_a_wrong_password_is_explained_and_never_shown(keeper, monkeypatch):
    monkeypatch.setenv("NOMICTOOL_WIKI_PASSWORD", "a" * 32)
    error = keeper.publish(status=2).err
    assert "refused the login" in error
    assert "a" * 32 not in error


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("pages: {rules/raods: Rules}", 'Did you mean "rules/roads"?'),
        ("pages: {report: 'A|B'}", "wiki.yaml:1: a page's title cannot hold '|'"),
        ("pages: {report: 'Special:Version'}", 'allows no page "Special:Version"'),
        ("pages: {report: a_b, contents: A b}", 'two pages have the title "A b"'),
    ],
)
def test_a_faulty_title_is_refused(keeper, settings, message):
    write(keeper.game / "wiki.yaml", settings)
    assert message in keeper.publish(status=2).err


def test_an_unrecorded_edit_to_the_rules_is_not_passed_over(keeper):
    keeper.amend()
    edit(keeper.game / "ruleset/roads/2.yaml", "stoen", "stone")
    assert "no version records" in keeper.publish(status=1).err


def test_a_wrong_address_or_no_password_is_explained(tolls, monkeypatch):
    monkeypatch.delenv("NOMICTOOL_WIKI_PASSWORD", raising=False)
    with socket.socket() as silent:  # bound and not listening, so it refuses connections
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"

        def error(*args):
            return run("publish", *args, game=tolls, status=2).err

        assert "needs a bot password" in error(f"{url}/api.php")
        assert "cannot reach the wiki" in error(f"{url}/api.php", "--dry-run")
        assert "Give the address of its api.php" in error(f"{url}/wiki/Rules", "--dry-run")


def test_a_password_is_never_sent_unencrypted_to_another_machine(tolls, monkeypatch):
    monkeypatch.setenv("NOMICTOOL_WIKI_USER", "Keeper@bot")
    monkeypatch.setenv("NOMICTOOL_WIKI_PASSWORD", "secret")
    monkeypatch.setattr("mwclient.Site", lambda *args, **options: pytest.fail("it connected"))
    refused = run("publish", "http://wiki.invalid/api.php", game=tolls, status=2)
    assert "would carry the password unencrypted" in refused.err
