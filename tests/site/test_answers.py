"""The questions that a player brings to the site."""

import re

import pytest
from browsing import Page, broken_links, site_of
from playing import edit, propose, run, write

from nomictool.publish.site.prose import plain_html, redline_html
from nomictool.rulebook.redline import word_diff

DECK = "{Twister: 3, Heat Wave: 3}"
PICKS = ", ".join(["Twister", "Twister", "Heat Wave", "Heat Wave"] * 2)
BEGIN = f"do: begin, match: m.1, players: [Ada, Bram], decks: [{DECK}, {DECK}], picks: [{PICKS}]"
RAISE = "{replace: {rule: roads/2, quote: 2 coins}, with: 9 coins}"
FERRY = "{enact: {section: roads/1, title: The Ferry}, text: The ferry is free.}"


def text(site, name):
    return Page(site / f"{name}.html").text


def part(site, address):
    """The words from where an address leads, to the end of that section."""
    path, _, fragment = address.removeprefix("../").partition("#")
    html = (site / path).read_text(encoding="utf-8").partition(f'id="{fragment}">')[2]
    return Page(re.split("</section>|<h2", html)[0]).text


@pytest.fixture
def match(copy_game, tmp_path):
    """A running match of Nebraska, with a line for each kind of refusal."""
    game = copy_game("nebraska", tmp_path / "game")
    write(
        game / "gamestate/journal.yaml",
        f"""
        - {{at: 2026-01-01, by: Ada, {BEGIN.replace("Heat Wave", "Barn Door", 2)}}}
        - {{at: 2026-01-02, by: Ada, {BEGIN}}}
        - {{at: 2026-01-03, by: Ada, do: start-turn, match: gone}}
        - {{at: 2026-01-04, by: Bram, do: start-turn, match: m.1, id: early}}
        - {{at: 2026-01-05, by: Ada, do: start-turn, match: m.1}}
        - {{at: 2026-01-06, by: Ada, do: draw, match: m.1, picks: [Crow Swarm]}}
        """,
    )
    return game


def test_a_reason_is_hidden_only_while_it_could_show_a_card(match):
    *plain, secret = (
        v["message"] for v in run("audit", "--json", game=match, status=1).json["illegal"]
    )
    site = site_of(match)
    assert len(plain) == 3
    assert [message for message in plain if message not in text(site, "audit")] == []
    assert plain[-1] in text(site, "matches/m.1")
    assert secret not in text(site, "audit") + text(site, "matches/m.1")
    run("record", "--by", "Bram", "concede", "match=m.1", game=match)
    assert secret in text(site_of(match), "audit")
    assert list(broken_links(site)) == []


def test_the_keepers_word_is_in_the_log_as_the_keepers(match):
    seat, when = "matches.m.1.seats.Bram", ("--at", "2026-01-02T12:00:00Z")
    run("set", f"{seat}.hp", "7", "--why", "A miscount", *when, game=match)
    run("set", f"{seat}.hand", "{Glowing Well: 1}", "--why", "Drew Glowing Well", game=match)
    run("uphold", "early", "--why", "Ada agreed", "--by", "Cleo", game=match)
    run("void", "journal.yaml:6", "--why", "A slip", game=match)
    site = site_of(match)
    for page in (text(site, "matches/m.1"), text(site, "audit")):
        assert re.search(rf"The keeper sets {seat}.hp: \d+ → 7 Reason: A miscount", page)
        assert "(Cleo) upholds Bram's start-turn of 2026-01-04 00:00 UTC, against" in page
        assert "The keeper voids Ada's draw of 2026-01-06 00:00 UTC Reason: A slip" in page
        assert "The keeper sets a value The rest could give away a card" in page
        assert not re.search(r"Glowing Well|\.yaml", page)
    assert re.findall(r"(\w+) Bram's HP:", text(site, "matches/m.1")) == ["miscount"]
    assert list(broken_links(site)) == []


def test_an_override_of_an_override_names_no_file(tolls):
    write(
        tolls / "gamestate/the keeper.yaml",
        """
        - {at: 2026-05-01, by: Cleo, do: keeper/set, path: coins.Ada, value: 1, why: One, id: a}
        - {at: 2026-05-02, by: Cleo, do: keeper/void, entry: a, why: Two}
        - {at: 2026-05-03, by: Cleo, do: keeper/void, entry: a, why: Three}
        """,
    )
    audit = text(site_of(tolls), "audit")
    assert "gives way to the keeper's word of 2026-05-03" in audit
    assert ".yaml" not in audit


def test_a_proposal_with_a_future_date_is_coming(tolls):
    propose(tolls, "p1", RAISE, FERRY, "{repeal: roads/1}")
    run("apply", "p1", "--at", "2999-01-01", game=tolls)
    site = site_of(tolls, "--versions", "1")
    assert "p1 coming" in text(site, "proposals")
    assert "It takes effect on 2999-01-01" in text(site, "proposals/p1")
    book = text(site, "books/roads")
    assert [words in book for words in ("2 coins", "Ferry", "Coming in")] == [True, False, True]
    assert "is coming" in text(site, "versions/2/roads")
    assert "for 2 coins" in text(site, "rules/roads/2").partition("History")[0]
    assert "Not in force" not in text(site, "rules/roads/1")
    assert "Not in force yet" in text(site, "rules/roads/3")
    assert "Version 1 of the rules" in text(site, "index")
    assert list(broken_links(site)) == []


def test_a_revoked_proposal_says_why_and_keeps_its_addresses(tolls):
    def addresses(site):
        pages = site.rglob("*.html")
        return {(page, name) for page in pages for name in Page(page).ids if name[0] == "v"} | {
            (page, "") for page in site.rglob("*.html")
        }

    propose(tolls, "p1", FERRY, "{replace: {rule: roads/2, quote: stoen}, with: wood}")
    propose(tolls, "p2", RAISE, "{retitle: roads/1, to: Walkers}")
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    run("apply", "p2", "--at", "2026-05-01", game=tolls)
    before = addresses(site_of(tolls))
    run("revoke", "p1", "--why", "It missed quorum", game=tolls)
    site = site_of(tolls)
    assert before <= addresses(site)
    assert "p1 revoked" in text(site, "proposals")
    for name in ("proposals/p1", "rules/roads/3", "versions/2/roads", "versions/3/roads"):
        assert re.search("revoked.*Reason: It missed quorum", text(site, name))
    assert "The ferry is free." in text(site, "proposals/p1").partition("As submitted")[0]
    assert "wood" not in text(site, "books/roads")
    assert list(broken_links(site)) == []


def test_an_old_proposal_leads_to_its_wording_and_a_history_follows_a_move(tolls):
    steps = (
        RAISE,
        "{move: roads/2, to: {id: '7'}}",
        RAISE.replace("/2", "/7").replace("2 c", "9 c").replace("with: 9", "with: 5"),
    )
    for number, step in enumerate(steps, 1):
        propose(tolls, f"p{number}", step)
        run("apply", f"p{number}", "--at", f"2026-0{number}-15", game=tolls)
    site = site_of(tolls)
    (link,) = (link for link in Page(site / "proposals/p1.html").links if "rules/" in link)
    assert "for 9 coins" in part(site, link)
    assert "for 2 coins" in part(site, "rules/roads/7.html#v1")
    assert "Renumbered from 2" in text(site, "rules/roads/7")
    assert "It became rule 7" in text(site, "rules/roads/2")
    assert list(broken_links(site)) == []


def test_a_redline_has_every_step(sites):
    shown = text(sites["cards"], "proposals/p88").partition("As submitted")[0]
    html = (sites["cards"] / "proposals/p88.html").read_text(encoding="utf-8")
    assert re.findall(r'<li value="(\d+)"', html) == [str(n) for n in range(1, 26)]
    assert "for each First Edition booster pack that e ever bought, opened or not." in shown
    assert "Setup Phase" in shown
    assert "===" not in shown


def test_a_heading_stays_one_when_a_word_of_it_changes():
    html = redline_html(word_diff("=== ]Draw Phase[ ===\nA <b>.", "=== ]Main Phase[ ===\nA <b>."))
    assert Page(html).text == "DrawMain Phase A <b>."
    assert '<del><b class="subheading">Draw</b></del>' in html


WRAPPED = """\
1. Any player CAN with Agoran Consent trigger this Rule.  When
   this Rule is triggered, the following events happen in order:
   (a) the Politics Rules are repealed, and (b) so is this one.
2. Then:
   a. one thing
   b. another thing, which is long enough that it has to run on
      Monday's line.

   Name     Power
   Tolls    3"""


def test_wrapped_items_reflow_and_deliberate_lines_stay():
    lines = [Page(line).text for line in plain_html(WRAPPED).split("\n")]
    assert [line[:5] for line in lines] == ["1. An", "2. Th", "a. on", "b. an", "Name ", "Tolls"]
    assert "When this Rule" in redline_html(word_diff("", WRAPPED))


def test_no_page_names_a_file_or_a_line(sites):
    pages = [page for site in sites.values() for page in site.rglob("*.html")]
    assert [page for page in pages if re.search(r"\.yaml\b", Page(page).text)] == []


def test_a_rewritten_paragraph_stands_below_the_old_one():
    html = redline_html(word_diff("Keep.\n\nTolls are paid daily.", "Keep.\n\nNobody may cross"))
    assert "<del>Tolls are paid daily.</del>\n<ins>Nobody may cross</ins>" in html


def test_versions_that_were_mended_or_made_again_keep_their_pages(tolls):
    propose(tolls, "p1", RAISE)
    propose(tolls, "p2", FERRY)
    run("apply", "p1", "--at", "2026-05-01", game=tolls)
    edit(tolls / "ruleset/roads/2.yaml", "stoen", "stone")
    run("correct", "--why", "A typo", "--at", "2026-05-01", game=tolls)
    run("apply", "p2", "--at", "2026-03-01", game=tolls)
    run("revoke", "p2", "--why", "No quorum", game=tolls)
    run("resolve", "p2", "--as", "adopted", "--why", "Recounted", game=tolls)
    run("apply", "p2", game=tolls)
    site = site_of(tolls)
    assert "p2 applied p1 applied" in text(site, "proposals")
    assert "proposal p2 was applied from the same time or earlier" in text(site, "versions/2/roads")
    assert list(broken_links(site)) == []


@pytest.mark.slow
def test_a_fault_that_follows_from_the_keepers_slip_links_to_it(copy_game, tmp_path):
    game = copy_game("cards", tmp_path / "game")
    run("set", "matches.m1.turn", "Ada", "--at", "2005-05-07T07:00", "--why", "A slip", game=game)
    site = site_of(game)
    links = [link for link in Page(site / "audit.html").links if link.startswith("#event-")]
    assert "A slip" in part(site, f"audit.html{links[0]}")
    assert list(broken_links(site)) == []
