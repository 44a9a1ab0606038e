import base64
import re

import pytest
from selenium.webdriver import ActionChains, Keys

MM = 96 / 25.4  # pixels


def found(browser, selector):
    return browser.find_elements("css selector", selector)


@pytest.mark.parametrize("starter", ["cards", "nebraska"])
def test_each_page_fits_a_phone_with_no_console_error(browser, sites, starter):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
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
