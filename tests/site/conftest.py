"""The starters' sites, and headless Chromium to read them in."""

import shutil

import pytest
from playing import lacks, run

from nomictool import Game


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    run("demo", folder / "demo")
    for starter in ("nebraska", "blank"):
        run("site", folder / f"{starter}-site", game=Game.init(folder / starter, starter).folder)
    others = {starter: folder / f"{starter}-site" for starter in ("nebraska", "blank")}
    return {"cards": folder / "demo/published/site", **others}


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
