import base64
import re

import pytest
from browsing import site_of
from playing import propose, run, write
from selenium.webdriver import ActionChains, Keys

from nomictool import Game

pytestmark = pytest.mark.slow
MM = 96 / 25.4  # pixels


def found(browser, selector):
    return browser.find_elements("css selector", selector)


@pytest.fixture(autouse=True)
def on_a_phone_in_the_dark(browser):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    dark = {"name": "prefers-color-scheme", "value": "dark"}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [dark]})


@pytest.fixture(scope="module")
def agora(tmp_path_factory):
    """A rulebook as Agora prints it: wrapped by hand, with hanging lists."""
    folder = tmp_path_factory.mktemp("agora")
    line = "-" * 72
    book = write(
        folder / "slr.txt",
        f"""
        {"=" * 72}
        Proposals
        {line}
        Rule 23/1 (Power=1)
        See Rule 2350

              As rule 2350 says.

        {line}
        Rule 2350/11 (Power=3)
        Proposals

              1. The Spaaace Rules are defined to be those that any player so
                 names by announcement, with the consent of two other players
                 and no objection.

        {line}
        """,
    )
    return site_of(Game.init(folder / "game", book).folder)


@pytest.mark.parametrize("starter", ["cards", "nebraska"])
def test_each_page_fits_a_phone_with_no_console_error(browser, sites, starter):
    for page in sites[starter].rglob("*.html"):
        browser.get(page.as_uri())
        assert browser.get_log("browser") == [], page
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360, page


def test_a_search_can_be_made_by_keyboard_alone(browser, sites):
    browser.get((sites["cards"] / "books/core.html").as_uri())
    ActionChains(browser).send_keys(Keys.TAB * 9, "LEGAL decks", Keys.ENTER).perform()
    browser.implicitly_wait(20)
    assert found(browser, "#results a")[0].text == "3-2 Legal Decks"
    ActionChains(browser).send_keys(Keys.TAB, Keys.ENTER).perform()
    assert found(browser, "#history")
    assert browser.current_url.endswith("rules/cards/3-2.html")


def test_cards_print_at_their_size_nine_to_a_page_with_all_their_words(browser, sites):
    browser.get((sites["cards"] / "print.html").as_uri())
    found(browser, "#copies")[0].send_keys(Keys.ARROW_UP * 2)
    faces = found(browser, ".face")
    assert len(faces) == 18
    for face in faces:
        assert [round(face.rect[side] / MM) for side in ("width", "height")] == [63, 88]
        assert face.get_property("scrollHeight") <= face.get_property("clientHeight")
    for width, height in ((8.27, 11.69), (8.5, 11)):
        paper = {"paperWidth": width, "paperHeight": height}
        pdf = base64.b64decode(browser.execute_cdp_cmd("Page.printToPDF", paper)["data"])
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 2


def first_found(browser, site, query):
    browser.get((site / "search.html").as_uri())
    found(browser, "#query")[0].send_keys(query)
    return found(browser, "#results a")[0].get_dom_attribute("href")


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("rule 7-7", "rules/cards/7-7.html"),
        ("Rule #7\u20137.", "rules/cards/7-7.html"),
        ("cards/3-2", "rules/cards/3-2.html"),
        ("7-1", "rules/cards/7-1.html"),
        ("Proposal 88", "proposals/p88.html"),
        ("proposal 88/3", "proposals/p88.html"),
        ("P87", "proposals/p87.html"),
        ("basic laser", "catalogue.html#card.Basic_20_Laser"),
    ],
)
def test_a_search_puts_what_is_cited_first(browser, sites, query, address):
    assert first_found(browser, sites["cards"], query) == address


@pytest.mark.parametrize("query", ["R2350", "Rule 2350/11", "2350"])
def test_a_rule_comes_before_those_that_mention_it(browser, agora, query):
    assert first_found(browser, agora, query).endswith("/2350.html")


def test_after_back_the_results_fit_the_query(browser, sites):
    browser.get((sites["cards"] / "search.html").as_uri() + "?q=booster")
    found(browser, "#query")[0].send_keys(Keys.CONTROL, "a", Keys.NULL, "rule 7-7")
    results = found(browser, "#results")[0].text
    found(browser, "#results a")[0].click()
    browser.back()
    assert found(browser, "#query")[0].get_property("value") == "rule 7-7"
    assert found(browser, "#results")[0].text == results


def test_on_a_phone_lists_reflow_and_the_contents_have_numbers(browser, agora):
    browser.get(next(agora.glob("books/*.html")).as_uri())
    assert "2350 Proposals" in [link.text for link in found(browser, ".contents a")]
    label, words = found(browser, ".item > span")
    assert "any player so names by announcement" in words.text
    assert "other players and no objection" in words.text
    assert words.rect["x"] >= label.rect["x"] + label.rect["width"] - 1


def test_an_old_verdict_brings_the_old_wording_to_the_top(browser, tolls):
    propose(tolls, "p1", "{replace: {rule: roads/2, quote: 2 coins}, with: 9 coins}")
    propose(tolls, "p2", "{replace: {rule: roads/2, quote: 9 coins}, with: 1 coins}")
    run("apply", "p1", "--at", "2026-03-01", game=tolls)
    run("apply", "p2", "--at", "2026-05-01", game=tolls)
    browser.get((site_of(tolls) / "audit.html").as_uri())
    found(browser, ".faults a")[0].click()
    top = browser.execute_script("return document.elementFromPoint(180, 40).closest('section')")
    assert "as it stood until 2026-05-01" in top.text
    assert "for 9 coins" in top.text


@pytest.mark.parametrize(
    "name", ["Donaudampfschifffahrtsgesellschaft" * 3, "A Long Name " * 16 + "Z"]
)
def test_a_long_name_is_printed_whole(browser, cards, name):
    create = f"{{create: {{kind: card, name: {name}}}, properties: {{Action Points: '2'}}}}"
    propose(cards, "p90", create)
    run("apply", "p90", game=cards)
    browser.get((site_of(cards) / "print.html").as_uri())
    face = found(browser, ".face")[-1]
    assert face.text.startswith(name)
    for side in ("Width", "Height"):
        assert face.get_property(f"scroll{side}") <= face.get_property(f"client{side}")
