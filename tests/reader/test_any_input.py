"""Whatever the text, the reader answers, and what it writes can be stored and read back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reader.reading import read

from nomictool.files.node import parse_yaml
from nomictool.files.yaml_write import dump
from nomictool.problems import BadInput
from nomictool.proposal.stored import proposal_data, read_proposal
from nomictool.reader import read_proposals

PIECES = (
    'Amend rule 1|by|replacing|with|"oil"|"|“|”|\'|{|{{|}}|}|[|]|(|)|:|.|,|;|\n|\n\n|\n    '
    "|and|then|the last paragraph|item 2|If p6 passes,|Otherwise|Repeal|Enact a rule|titled"
    "|to read|it|of|in|appending|deleting|after|every instance of|*|1."
    "|0th|> |---|Proposal 3:|ID: 4|power 2|¤"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=20).map(" ".join) | st.text())
def test_any_text_gives_steps_that_can_be_stored(text):
    try:
        proposals = read_proposals(text, "p.txt")
    except BadInput:
        return
    for proposal in proposals:
        stored = read_proposal(parse_yaml(dump(proposal_data(proposal) | {"id": "p1"}), "p1.yaml"))
        assert [step.verb for step in stored.steps] == [step.verb for step in proposal.steps]


@pytest.mark.parametrize("text", ["{" * 3000, "[(" * 2000, '"a" ' * 500, "and " * 1000])
def test_deep_or_endless_text_is_no_instruction(text):
    assert {step.verb for step in read(text).steps} <= {"note", "unread"}


@pytest.mark.slow
def test_a_long_list_of_rules_is_read():
    rules = ", ".join(f'R{n} "Title {n}"' for n in range(1, 61))
    assert len(read(f"Repeal the following rules: {rules}.").steps) == 60
    assert len(read(f"Repeal {rules}.").steps) == 60


def test_a_text_over_the_limit_is_refused_before_it_is_read():
    with pytest.raises(BadInput, match="the limit is 500,000"):
        read("Grant each player 5 coins.\n" * 20_000)
    with pytest.raises(BadInput, match="the limit of 2,000"):
        read("Repeal rule 4.\n" * 2001)


def test_an_empty_file_is_no_proposal():
    with pytest.raises(BadInput, match="holds no proposal"):
        read(" \n")
