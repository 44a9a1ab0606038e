"""The manual's examples are run, a page at a time, in a folder of their own.

In a `console` block, `...` stands for any text, and what follows `Move:` is typed.
A block whose first line is `# file: PATH` is
written to that path. A `python` block with `>>>` lines is a doctest, and keeps the names of those
before it. In a table with the columns Text, Step and Result, the step amends a rule of that text.
"""

import doctest
import json
import os
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from playing import git, write
from sizes import slow

from nomictool.cli.main import nomictool

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Whole games, or matches between bots.
LONG = {"README.md", "guide.md", "new-game.md", "play.md", "simulate.md"}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
TYPED = re.compile(r"^Move: (.+)", re.MULTILINE)
TABLE = re.compile(r"\| Text \| Step \| Result \|\n.*\n((?:\|.*\n)+)")


def read(page):
    return page.read_text(encoding="utf-8")


def output_of(command, typed=()):
    program, *words = shlex.split(command, comments=True)
    if program == "cd":
        os.chdir(*words)
        return ""
    if program == "git":
        return git(".", *words)
    assert program in ("nomictool", "./run")
    keys = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(nomictool, words, keys, catch_exceptions=False).output


def fits(shown, output):
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
    return re.fullmatch(".*?".join(pieces), " ".join(output.split()))


def run_console(block):
    for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        output = output_of(command, TYPED.findall(shown))
        assert fits(shown, output), f"$ {command}\n{output}"


def run_python(block, names, page, line):
    test = doctest.DocTestParser().get_doctest(block, names, page, page, line)
    flags, report = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=flags)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    return test.globs


def run_page(text, page):
    names = {}
    for found in BLOCK.finditer(text):
        language, block = found.groups()
        first, _, rest = block.partition("\n")
        if first.startswith("# file: "):
            write(Path(first.removeprefix("# file: ")), rest)
        elif language == "console":
            run_console(block)
        elif language == "python" and ">>>" in block:
            names = run_python(block, names, page, text.count("\n", 0, found.start(2)))


def table_rows():
    tables = (table for page in PAGES for table in TABLE.findall(read(page)))
    return [row.strip("| ").split(" | ")[-3:] for table in tables for row in table.splitlines()]


def text_in(cell):
    return "\n".join(line.strip("`") for line in cell.split("<br>"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


@pytest.mark.parametrize(
    "page",
    [slow(p) if p.name in LONG else p for p in PAGES if re.search("```console|>>>", read(p))],
    ids=lambda p: p.name,
)
def test_each_example_prints_what_the_page_shows(page, folder):
    run_page(read(page), page.name)


def test_a_new_game_takes_under_40_lines_of_mechanics():
    page = read(ROOT / "docs/new-game.md")
    enforced = re.findall(r"^\$ nomictool enforce \S+ (\S+)", page, re.MULTILINE)
    files = dict(block.partition("\n")[::2] for _, block in BLOCK.findall(page))
    lines = [line for name in enforced for line in files[f"# file: {name}"].split("\n") if line]
    assert 0 < len(lines) < 40
    assert f"{len(lines)} lines of" in page


def test_python_blocks_run_in_order_with_the_others_and_can_fail(folder):
    page = (
        "```text\n# file: toll.txt\n3 coins\n```\n"
        "```python\n>>> from pathlib import Path\n>>> toll = Path('toll.txt')\n```\n"
        "```text\n# file: toll.txt\n4   gold coins\n```\n"
        "```python\n>>> print(toll.read_text())\n4 gold ...\n```\n"
    )
    run_page(page, "page.md")
    with pytest.raises(AssertionError, match=r'"page.md", line 14'):
        run_page(page.replace("4 gold ...", "3 ..."), "page.md")


@pytest.mark.parametrize(("text", "step", "result"), table_rows())
def test_each_step_in_a_table_has_the_result_shown(text, step, result, folder):
    book = {"sections": [{"rules": [{"id": "1", "text": text_in(text)}]}]}
    write(Path("rules.json"), json.dumps(book))
    write(Path("p1.yaml"), "id: p1\nsteps:\n- " + text_in(step).replace("\n", "\n  "))
    amended = json.loads(CliRunner().invoke(nomictool, "amend rules.json p1.yaml --json").stdout)
    if result == "refused":
        assert "step 1 cannot be applied" in amended["problems"][0]["message"]
    else:
        result, warns, _ = result.partition(", with a warning")
        assert amended["rulebook"]["sections"][0]["rules"][0]["text"] == text_in(result)
        assert bool(amended["warnings"]) == bool(warns)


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
