"""A game's own templates cannot run away, or read what is not the game's."""

import sys

import pytest
from playing import run, write
from sizes import slow

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs links and memory limits")
LOOP = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
DOUBLING = "{% set n = namespace(a='a') %}{% for _ in range(60) %}{% set n.a = n.a ~ n.a %}"


@pytest.mark.parametrize(
    ("template", "message"),
    [
        (LOOP, ":2: the template failed: it takes more than 1 seconds"),
        slow("{{ 9 ** (9 ** 9) }}", ": the template failed: it takes more than 1 seconds"),
        ("{{ rule.id.center(10 ** 10) }}", ":2: the template failed: it needs too much memory"),
        slow(DOUBLING + "{% endfor %}", ":2: the template failed: it needs too much memory"),
        slow("{{ rule.id * 3000000 }}", ": the template failed: it writes more than"),
        slow("{% include 'rule.j2' %}", ":2: the template failed: maximum recursion"),
        ("{{" + "(" * 999 + "1" + ")" * 999 + "}}", ": the template failed: maximum recursion"),
    ],
    ids=["loop", "power", "padding", "doubling", "output", "recursion", "brackets"],
)
def test_a_runaway_template_is_stopped(tolls, monkeypatch, template, message):
    monkeypatch.setattr("nomictool.publish.templating._SECONDS", 1 if "seconds" in message else 9)
    write(tolls / "templates/mediawiki/rule.j2", f"A rule\n{template}\n")
    assert f"templates/mediawiki/rule.j2{message}" in run("render", game=tolls, status=2).err


@pytest.mark.parametrize(
    "link", ["templates", "templates/mediawiki", "templates/mediawiki/rule.j2"]
)
@pytest.mark.parametrize("place", ["..", ".git"])
def test_a_link_cannot_lead_to_a_template_outside_the_game(tolls, link, place):
    write(tolls / place / "other/templates/mediawiki/rule.j2", "secret")
    (tolls / link).parent.mkdir(parents=True, exist_ok=True)
    (tolls / link).symlink_to(tolls / place / "other" / link)
    assert "outside the game" in run("render", game=tolls, status=2).err
