"""The starters' sites, and headless Chromium to read them in."""

import shutil

import pytest
from playing import lacks, run


def add_site(game):
    run("site", game.with_name("site"), game=game)


@pytest.fixture(scope="session")
def sites(built):
    others = {name: built(name, add_site).with_name("site") for name in ("nebraska", "blank")}
    return {"cards": built("demo") / "published/site", **others}


@pytest.fixture(scope="session")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        lacks("Chromium: apt-get install chromium chromium-driver")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in (
        "headless=new",
        "no-sandbox",
        "disable-dev-shm-usage",
        "disable-background-networking",
    ):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome
