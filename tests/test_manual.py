"""The manual's examples are run, a page at a time, in a folder of their own.

In a `console` block, `...` stands for any text. A block whose first line is `# file: PATH` is
written to that path.
"""

import os
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from playing import git, write

from nomictool.cli.main import nomictool

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


def output_of(command):
    program, *words = shlex.split(command, comments=True)
    if program == "cd":
        os.chdir(*words)
        return ""
    if program == "git":
        return git(".", *words)
    assert program in ("nomictool", "./run")
    return CliRunner().invoke(nomictool, words, catch_exceptions=False).output


def fits(shown, output):
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
    return re.fullmatch(".*?".join(pieces), " ".join(output.split()))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in read(p)], ids=lambda p: p.name
)
def test_each_command_prints_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for language, block in BLOCK.findall(read(page)):
        first, _, rest = block.partition("\n")
        if first.startswith("# file: "):
            write(Path(first.removeprefix("# file: ")), rest)
        elif language == "console":
            for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
                command, _, shown = example.partition("\n")
                output = output_of(command)
                assert fits(shown, output), f"$ {command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", read(page)))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read(PAGES[0])] == []
