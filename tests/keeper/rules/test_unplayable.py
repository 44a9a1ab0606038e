"""Cards that can never be played are named before the vote, and once."""

import pytest
from playing import run, write

from nomictool import Game

RULES = "Rule 1: Tools\nA tool does what its Text says.\n\nRule 2: Prices\nA Price is at most 5.\n"
TOOLS = """
phrases:
  tool.text: {"gain {n} apples": gain}
mechanics: |
  def gain(n):
      pass
"""
PRICES = """
reads: ["at most {dearest}"]
mechanics: |
  @on("check")
  def check_price(kind, name):
      price = catalogue(kind)[name].price
      require(price.isdigit(), "its Price is no number")
      require(int(price) <= dearest, f"its Price is over {dearest}")
"""


def tool(name, price, text="Gain 2 apples."):
    order = f'Create a tool called "{name}" with the following properties:'
    return f"{order}\n{{{{\nPrice: {price}\nText: {text}\n}}}}\n\n"


@pytest.fixture
def game(tmp_path):
    game = Game.init(tmp_path / "game", write(tmp_path / "rules.txt", RULES))
    for rule, code in (("1", TOOLS), ("2", PRICES)):
        run("enforce", rule, write(tmp_path / "m.yaml", code), "--why", "a test", game=game.folder)
    text = tool("Ladder", 4) + tool("Crane", "<lots>") + tool("Flute", 1, "Play a tune.")
    game.propose(write(tmp_path / "p1.txt", f"Proposal 1\n\n{text}"))
    return game


def named(result):
    return [warning["message"].split('"')[1] for warning in result["warnings"]]


def test_lint_whatif_and_apply_name_them(game):
    found = {f["where"]: (f["check"], f["message"]) for f in game.lint("p1")["findings"]}
    assert found["tool/Crane"] == ("unplayable", "can never be played: its Price is no number")
    assert "tool/Flute" in found and "tool/Ladder" not in found
    assert named(game.whatif("p1")) == named(game.apply("p1")) == ["Flute", "Crane"]


def test_later_commands_name_only_those_that_they_spoil(game, tmp_path):
    game.apply("p1")
    game.propose(write(tmp_path / "p2.txt", 'Proposal 2\n\nIn rule 2, replace "5" with "3".'))
    assert named(game.apply("p2")) == ["Ladder"]
    for command in ("test", "state", "audit", "actions", "proposals", "render"):
        assert "Flute" not in run(command, game=game.folder).err


def test_the_site_marks_them(game, tmp_path):
    game.apply("p1", at="2020-01-01")
    game.site(tmp_path / "site")
    page = (tmp_path / "site/catalogue.html").read_text(encoding="utf-8")
    assert page.count('class="unplayable"') == 2 and "its Price is no number" in page
