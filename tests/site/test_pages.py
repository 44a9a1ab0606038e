import re

import pytest
from browsing import Page, broken_links, site_of
from playing import edit, propose, run, write

from nomictool import Game
from nomictool.publish.dialects.base import no_links
from nomictool.publish.site.prose import markdown_html
from nomictool.publish.site.wikitext import Wikitext

ODD = '<script>alert(1)</script> [[x]] {{y}} "&amp;" ../..'


@pytest.mark.parametrize("starter", ["cards", "nebraska", "blank"])
def test_every_link_leads_to_a_place_in_the_site(sites, starter):
    assert list(broken_links(sites[starter])) == []
    links = {link for path in sites[starter].rglob("*.html") for link in Page(path).links}
    assert [link for link in links if ":" in link] == ["data:,"]


def test_an_imported_rulebook_has_no_broken_link(shared, tmp_path):
    for number, book in enumerate([*shared.glob("rulesets/*"), shared / "agora/slr.txt"]):
        game = Game.init(tmp_path / str(number) / "game", book).folder
        assert list(broken_links(site_of(game))) == []


def test_an_illegal_action_leads_to_the_rule_as_it_then_stood(tolls):
    propose(tolls, "p1", "{replace: {rule: roads/2, quote: 2 coins}, with: 9 coins}")
    propose(tolls, "p2", "{repeal: roads/2}")
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    run("apply", "p2", "--at", "2026-05-01", game=tolls)
    site = site_of(tolls, "--versions", "1")
    assert "rules/roads/2.html#v2" in Page(site / "audit.html").links
    rule = Page(site / "rules/roads/2.html").text
    assert rule.index("Not in force since version 3") < rule.index("for 9 coins")
    assert "for 2 coins" in rule
    assert list(broken_links(site)) == []


def test_a_proposal_shows_its_votes_and_its_redline(sites):
    page = sites["nebraska"] / "proposals/p2.html"
    assert "Bram FORCleo FOR" in Page(page).text
    assert page.read_text(encoding="utf-8").count("<del>20</del><ins>40</ins>") == 2


def test_a_match_is_charted_by_turn(sites):
    html = (sites["cards"] / "matches/m2.html").read_text(encoding="utf-8")
    ada, *_ = re.findall(r'<polyline points="([^"]*)"', html)
    heights = [188 - float(point.split(",")[1]) for point in ada.split()]
    assert [round(20 * height / heights[-1]) for height in heights] == [0, 3, 3, 10, 10, 17, 17, 20]


def test_hands_and_draws_are_left_out_until_a_match_is_over(copy_game, tmp_path):
    game = copy_game("nebraska", tmp_path / "game")
    deck = "{Twister: 3, Heat Wave: 3}"
    picks = ", ".join(["Twister", "Twister", "Heat Wave", "Heat Wave"] * 2)
    write(
        game / "gamestate/journal.yaml",
        f"""
        - {{at: 2026-01-01, by: Ada, do: begin, match: m, players: [Ada, Bram], decks: [{deck}, {deck}], picks: [{picks}]}}
        - {{at: 2026-01-02, by: Ada, do: start-turn, match: m}}
        - {{at: 2026-01-03, by: Ada, do: discard, match: m, cards: [Twister, Twister, Twister]}}
        - {{at: 2026-01-04, by: Ada, do: draw, match: m, picks: [Twister, Heat Wave]}}
        """,  # noqa: E501
    )
    pages = ("matches/m.html", "matches.html", "state.html", "audit.html")
    site = site_of(game)
    assert [name for name in pages if "Twister" in (site / name).read_text(encoding="utf-8")] == []
    assert "Ada: draw" in Page(site / "matches/m.html").text
    run("record", "--by", "Bram", "concede", "match=m", "--at", "2026-01-05", game=game)
    assert "Ada draws Twister" in Page(site_of(game) / "matches/m.html").text


@pytest.mark.parametrize(
    ("said", "shown"), [('f"{by} concedes"', "<i>Bo&amp; concedes"), ('""', "<i>Bo&amp;: concede")]
)
def test_a_finished_log_says_who_did_what_as_text(copy_game, tmp_path, said, shown):
    game = copy_game("nebraska", tmp_path / "game")
    edit(game / "ruleset/nebraska/1.yaml", 'say(f"{by} concedes")', f"say({said})")
    deck, name = "{Twister: 6}", '"<i>Bo&amp;"'
    begin = f"match: m, players: [Ada, {name}], decks: [{deck}, {deck}]"
    write(
        game / "gamestate/journal.yaml",
        f"""
        - {{at: 2026-01-01, by: Ada, do: begin, {begin}, picks: [{", ".join(["Twister"] * 8)}]}}
        - {{at: 2026-01-02, by: {name}, do: concede, match: m}}
        """,
    )
    page = site_of(game) / "matches/m.html"
    assert shown in Page(page).text and "<i>" not in page.read_text(encoding="utf-8")


def test_players_words_stay_text_and_lead_nowhere(cards):
    write(
        cards.parent / "p90.yaml",
        f"""
        id: p90
        title: '{ODD}'
        steps:
          - {{enact: {{section: core/1, title: '{ODD}'}}, text: '{ODD}'}}
          - {{create: {{kind: card, name: '{ODD}'}}, properties: {{Text: '=1+1'}}}}
        """,
    )
    run("propose", cards.parent / "p90.yaml", game=cards)
    run("apply", "p90", game=cards)
    run("record", "--by", ODD, "join", game=cards)
    site = site_of(cards)
    for name in ("books/core", "proposals/p90", "catalogue", "print", "state", "index"):
        assert ODD in Page(site / f"{name}.html").text
    assert not any("<script>a" in page.read_text(encoding="utf-8") for page in site.rglob("*.html"))
    assert '"\'=1+1"' in (site / "catalogue.csv").read_text(encoding="utf-8")
    assert list(broken_links(site)) == []


def fragments(name):
    return "tolls.html" if name == "Tolls" else None


@pytest.mark.parametrize(
    "html",
    [
        markdown_html(
            "**Pay** [here](#Tolls), [there](https://example.org), [not](#Gone) or"
            " [so](javascript:go()) <script>go()</script> <img src=x> ![](x.png)\n\n"
            "- one\n  - two\n\n| A |\n|--:|\n| 1 |",
            no_links,
            fragments,
        ),
        Wikitext(no_links, fragments).html(
            "'''Pay''' [[#Tolls|here]], [https://example.org there], [[Gone|not]] or"
            " [javascript:go() so] <script>go()</script> <img src=x>\n"
            '* one\n** two\n{| class="wikitable"\n! A\n|-\n| style="x" | 1\n|}'
        ),
    ],
)
def test_a_rulebook_in_markup_keeps_its_links_lists_and_tables_and_nothing_else(html):
    page = Page(html)
    assert page.links == ["tolls.html", "https://example.org"]
    kept = [tag for tag in page.tags if tag not in ("p", "a", "span", "thead", "tbody")]
    assert kept == ["strong", "ul", "li", "ul", "li", "table", "tr", "th", "tr", "td"]
    assert "<script>go()</script> <img src=x>" in page.text
    assert "style" not in html


def test_a_second_run_removes_only_its_own_old_pages(tolls):
    propose(tolls, "p1", "{repeal: roads/2}")
    site = site_of(tolls)
    write(site / "mine.html", "Mine")
    (tolls / "proposals/p1.yaml").unlink()
    site_of(tolls)
    assert [(site / name).exists() for name in ("mine.html", "proposals/p1.html")] == [True, False]


def test_a_file_of_the_keepers_own_is_never_overwritten(tolls, tmp_path):
    mine = write(tmp_path / "site/index.html", "Mine")
    assert "index.html" in run("site", mine.parent, game=tolls, status=2).err
    assert (list(mine.parent.iterdir()), mine.read_text()) == ([mine], "Mine")
