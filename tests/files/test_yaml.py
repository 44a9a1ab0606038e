"""The YAML readers and the writer."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sizes import examples

from nomictool.files.node import parse_yaml
from nomictool.files.yaml_edit import revise
from nomictool.files.yaml_lines import LineReader
from nomictool.files.yaml_read import Document, read_exactly, read_quickly, spelling
from nomictool.files.yaml_write import dump, inline
from nomictool.problems import BadInput

ODD = """7.10 7.1 010 no No 10:00 1_000 _1 0x1F 0o7 +1 -0 -5 1e3 .inf .5 1. True TRUE true Null null
    ~ 2005-06-01 12345678901234567890 0 7 Zoë a:b it's - -- = <<""".split()  # noqa: SIM905
PIECES = [*ODD, *" \n\t#:,[]{}\"'\\|>&*!?%@`é\xa0\x85", ": ", " #", "- ", "\n  ", "\n\n", "---"]
texts = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=5).map("".join),
    st.text(st.characters(codec="utf-8"), max_size=8),
)
scalars = st.one_of(texts, st.integers(-(10**17), 10**17), st.booleans(), st.none())
values = st.recursive(
    scalars, lambda v: st.lists(v, max_size=3) | st.dictionaries(texts, v, max_size=3), max_leaves=8
)
bare = st.sampled_from([*ODD, '"010"', "'a b'", '"a, b: c"', "a b", ""])
flow = st.recursive(
    bare,
    lambda v: (
        st.lists(v, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.lists(st.tuples(bare, v).map(": ".join), max_size=3).map(
            lambda pairs: f"{{{', '.join(pairs)}}}"
        )
    ),
    max_leaves=5,
)


def exactly(text):
    return read_exactly(text, "f")[0]


def agrees(read, text):
    try:
        quick = read(text)
    except ValueError:
        return True
    return repr(quick) == repr(exactly(text))


@given(values)
@examples(150)
def test_save_then_load_is_the_identity(data):
    for text in (dump(data), inline(data) + "\n"):
        assert repr(Document(text, "f").data) == repr(data)
        assert repr(exactly(text)) == repr(data)


def by_lines(text):
    return [LineReader().mapping(line[3:-1]) for line in text.splitlines()]


@given(st.lists(flow, min_size=1, max_size=3))
@examples(150)
def test_the_fast_readers_agree_with_the_locating_one(items):
    lines = "".join(f"- {{key: {item}}}\n" for item in items)
    assert agrees(by_lines, lines)
    assert agrees(read_quickly, lines)
    assert agrees(read_quickly, "".join(f"k{n}: {item}\n" for n, item in enumerate(items)))


@pytest.mark.parametrize("layout", ["a: @\n", "a: [@]\n", '{"a":@}\n', "a: @  # note\n", "a: @"])
def test_a_scalar_stays_as_it_was_typed(layout):
    for word in set(ODD) - {"null", "~", "-", "<<"}:
        value = Document(layout.replace("@", word), "f").data["a"]
        assert spelling(value[0] if isinstance(value, list) else value) == word


def test_a_key_stays_as_it_was_typed():
    assert list(Document("7.1: a\n7.10: b\n010: c\n10: d\nno: e\n", "f").data) == [
        *("7.1", "7.10", "010", "10", "no")
    ]
    assert Document("010: c\n", "f").data == {"010": "c"}


def test_an_empty_block_at_the_end_is_empty():
    assert Document("a: |\n\n", "f").data == {"a": ""}


def test_a_file_with_tabs_between_its_words_has_lines_and_can_be_revised():
    text = "a: 1\t# one\nb: 2\t\n"
    assert parse_yaml(text, "f")["b"].line == 2
    assert revise(text, {"a": 1, "b": 3}) == "a: 1\t# one\nb: 3\n"


def test_code_that_says_true_does_not_need_the_slow_reader():
    assert read_quickly("revision: 0\ncode: |\n  x = True\n")["code"] == "x = True\n"


@pytest.mark.parametrize(
    "text",
    [
        "- {a: 1, a: 2}\n",
        "- {a: [{b: c}\n- {d: e}]}\n- {f: g}, null, {h: i}\n",
        "- {a: b #c}\n",
        "- {a: NaN, b}\n",
    ],
)
def test_the_line_reader_declines_what_is_not_simple(text):
    with pytest.raises(ValueError):
        by_lines(text)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: 1\nb: 2\na: 3\n", 3, 'the key "a" appears twice'),
        ("1: a\n'1': b\n", 2, "appears twice"),
        ("a: 1\nb: [1, 2\nc: 3\nd: 4\n", 2, "not valid YAML"),
        ("a:\n\t- 1\n", 2, "spaces, not tabs"),
        ("a: 1\nb: !!python/name:os.getcwd x\n", 2, "YAML tag"),
        ("a: 1\n---\nb: 2\n", 2, "second YAML document"),
        ("a: 1\nb: *bold*\n", 2, "no anchor"),
        ("a: 1\nformat: 99\n", 2, "Upgrade nomictool"),
        ('a: 1\nb: "\\ud800"\n', 2, "not a character"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    with pytest.raises(BadInput, match=cause) as caught:
        parse_yaml(text, "f.yaml")
    assert (caught.value.problems[0].file, caught.value.problems[0].line) == ("f.yaml", line)


def test_a_misspelt_key_is_refused():
    with pytest.raises(BadInput, match=r'f:2: unknown key "titel"\n  Did you mean "title"'):
        parse_yaml("id: 1\ntitel: x\n", "f").only("id", "title")


def test_aliases_work_within_their_limit():
    assert Document("a: &x [1, 2]\nb: *x\n", "f").data == {"a": [1, 2], "b": [1, 2]}
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    with pytest.raises(BadInput, match="aliases add over"):
        Document(bomb, "f")


def test_deep_nesting_is_refused_and_never_crashes_the_fast_reader():
    program = r"""
from nomictool.files.yaml_read import Document
from nomictool.problems import BadInput
n = 50_000
indented = "".join(" " * i + "a:\n" for i in range(3000))
for text in ("{a: " * n, "[a: " * n, "- " * n, "? " * n, "a:\r" + "- " * n, "[\n" * n, indented):
    try:
        Document(text, "f")
    except BadInput:
        print("refused")
print(len(Document("n: 1\na: " + "1_" * n + "x", "f").data["a"]))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert done.stdout.split() == [b"refused"] * 7 + [b"100001"]


KEPT = """\
# The tolls.
id: 7.10   # not 7.1
title: 'Tolls'

# Mind the price.
text: |
  A toll is 3 coins. # no comment
rulings:
- first   # by Ada
# between
- second
history: [{kind: enacted}]  # so far
# The end.
"""


def test_revise_changes_only_the_lines_that_it_must():
    data = Document(KEPT, "f").data
    assert revise(KEPT, data) == KEPT
    data["text"] = "A toll is 4 coins.\n"
    data["rulings"].append("third")
    assert revise(KEPT, data) == KEPT.replace("3 coins. # no comment", "4 coins.").replace(
        "- second\n", "- second\n- third\n"
    )


@given(st.dictionaries(st.sampled_from([*Document(KEPT, "f").data, "new"]), values, min_size=1))
def test_revise_holds_the_data_and_keeps_every_comment(data):
    def loosely(value):
        if isinstance(value, dict):
            return {key: loosely(item) for key, item in value.items()}
        if isinstance(value, list):
            return [loosely(item) for item in value]
        return value if value is None else spelling(value).rstrip("\n")

    revised = revise(KEPT, data)
    assert loosely(Document(revised, "f").data) == loosely(data)
    for comment in ("The tolls.", "not 7.1", "Mind the", "by Ada", "between", "so far", "The end."):
        assert f"# {comment}" in revised


def test_revise_keeps_the_comments_of_a_layout_that_it_cannot_edit():
    revised = revise("{a: 1, # one\n b: 2}\n", {"a": 1, "b": 3})
    assert revised == "# one\na: 1\nb: 3\n"


def test_the_comment_above_a_step_outlives_the_step_before_it():
    text = "steps:\n  - repeal: a\n  # Ada asked for this\n  - repeal: b\n"
    assert revise(text, {"steps": [{"repeal": "b"}]}) == text.replace("  - repeal: a\n", "")
