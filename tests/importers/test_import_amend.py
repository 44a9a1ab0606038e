"""`amend` on a rulebook's file."""

import codecs
import json

import pytest
from playing import run

from nomictool.importers import import_book
from nomictool.keeper.amend_file import amend_file

RULED = """\
THE ROADS

----------
Rule 7/3 (Power=1.5)
Carts

      A cart pays
      2 coins.\x20\x20
\x20\x20\x20\x20\x20\x20
      A café\xa0pays nothing.

History:
Enacted by Proposal 4 (Ada), Jun 3, 2019

----------
Rule 8/0 (IMMUTABLE)
Fords

      Fords are free.

History:
Initial immutable Rule 8, Jun 1, 2019

----------
"""
DEARER = "{replace: {rule: '7', quote: 2 coins}, with: 3 coins}"


@pytest.fixture
def files(tmp_path):
    def files(rulebook, *steps):
        raw = rulebook.encode() if isinstance(rulebook, str) else rulebook
        (tmp_path / "rules").write_bytes(raw)
        (tmp_path / "p9.yaml").write_text(f"id: p9\nsteps: [{', '.join(steps)}]\n")
        return tmp_path / "rules", tmp_path / "p9.yaml"

    return files


def dearer(text):
    text = text.replace("7/3", "7/4").replace("2 coins.  ", "3 coins.")
    return text.replace("3, 2019\n", "3, 2019\nAmended by Proposal 9\n")


def test_the_rulebook_goes_to_stdout_and_the_diff_to_stderr(files):
    ran = run("amend", *files(RULED, DEARER))
    assert ran.out == dearer(RULED)
    assert "-Rule 7/3 (Power=1.5)\n+Rule 7/4 (Power=1.5)\n" in ran.err
    assert "warning" not in ran.err


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_untouched_lines_keep_their_bytes(files, newline, mark, encoding):
    before, after = (
        mark + t.replace("\n", newline).encode(encoding) for t in (RULED, dearer(RULED))
    )
    assert amend_file(*files(before, DEARER), {}).rewritten() == (after, [])


def test_headings_and_new_rules_follow_the_manner_of_the_file(files):
    steps = (
        "{set: {rule: '7'}, attributes: {power: 2}}",
        "{retitle: {rule: '7'}, to: Wagons}",
        "{set: {rule: '8'}, attributes: {immutable: false}}",
        "{enact: {title: Barges}, text: A barge pays., attributes: {power: 3}}",
    )
    ran = run("amend", *files(RULED, *steps))
    assert "Rule 7/4 (Power=2)\nWagons\n" in ran.out
    assert "Rule 8/1\nFords\n" in ran.out
    assert ran.out.endswith(
        "\n\n----------\nRule 9/0 (Power=3)\nBarges\n\n      A barge pays.\n\n"
        "History:\nEnacted by Proposal 9\n\n----------\n"
    )
    assert "warning" not in ran.err


def test_a_sub_rule_is_one_level_deeper(files):
    wiki = "=Core=\n==Carts==\nPay.\n\n==Fords==\nFree.\n\n=Appendix=\n"
    ran = run("amend", *files(wiki, "{enact: {rule: '1.1', title: Barrows}, text: Half.}"))
    assert ran.out == wiki.replace("==Fords", "===Barrows===\nHalf.\n\n==Fords")


def test_a_rule_that_differs_from_its_section_says_so(files):
    text = "Immutable Rules\n\n101. Keep left.\n\nMutable Rules\n\n201. Carts pay.\n"
    ran = run("amend", *files(text, "{set: {rule: '101'}, attributes: {immutable: false}}"))
    assert ran.out == text.replace("101.", "101 (Mutable).")
    assert "warning" not in ran.err


def test_new_text_that_looks_like_a_heading_is_reported(files):
    step = '{replace: {title: Carts}, with: "Pay.\\n\\n## Barges\\n\\nPay more."}'
    ran = run("amend", *files("## Carts\n\nPay.\n\n## Fords\n\nFree.\n", step))
    assert "rule 1 would not be read back as amended" in ran.err


@pytest.mark.parametrize("format", ["mediawiki", "markdown", "text"])
def test_a_rendered_rulebook_is_amended_in_place(files, tolls, format):
    text = run("render", "roads", "--format", format, game=tolls).out
    steps = (
        "{insert: {rule: '1'}, text: '* [[Nobody]] <b>may</b> leave.'}",
        "{set: {rule: '2'}, attributes: {power: 2}}",
        "{enact: {section: '1', title: '*Fords*'}, text: \"Free.\\n# Always.\"}",
    )
    done = amend_file(*files(text, *steps), {})
    written, warnings = done.rewritten()
    again = import_book(written.decode(), "rules", "rules").book
    assert [(r.title, r.text, r.attributes) for r in again.rules.values()] == [
        (r.title, r.text, r.attributes) for r in done.book.rules.values()
    ]
    assert all("table of contents" in warning.message for warning in warnings)


def test_json_in_gives_json_out(files):
    book = json.dumps({"sections": [{"rules": [{"id": "7", "text": "Pay 2 coins."}]}]})
    [rule] = run("amend", *files(book, DEARER)).json["sections"][0]["rules"]
    assert (rule["text"], rule["revision"]) == ("Pay 3 coins.", 1)


def test_the_json_reply_has_the_rulebook_steps_notes_and_warnings(files):
    reply = run("amend", *files(RULED, DEARER, "{note: Pay Ada.}"), "--json").json
    assert "3 coins" in reply["rulebook"]["sections"][0]["rules"][0]["text"]
    assert (len(reply["steps"]), reply["notes"], reply["warnings"]) == (2, ["Pay Ada."], [])


def test_a_refusal_prints_no_rulebook(files):
    paths = files(RULED, "{repeal: {rule: '70'}}")
    assert run("amend", *paths, status=1).out == ""
    assert run("amend", *paths, "--json", status=1).json["problems"][0]["line"] == 2


def test_another_proposals_outcome_can_be_assumed(files):
    paths = files(RULED, "{repeal: {rule: '7'}, if: {adopted: p8}}")
    assert "--assume p8=" in run("amend", *paths, status=1).err
    assert run("amend", *paths, "--assume", "p8=rejected").out == RULED
    assert "Carts" not in run("amend", *paths, "--assume", "p8=adopted").out
