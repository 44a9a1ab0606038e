from amending import ruleset
from hypothesis import given
from hypothesis import strategies as st

from nomictool.amend import amend
from nomictool.amend.difference import steps_between
from nomictool.files.node import parse_yaml
from nomictool.files.yaml_write import dump
from nomictool.proposal.model import Address, Proposal
from nomictool.proposal.stored import proposal_data, read_proposal

PIECES = st.sampled_from(
    [" a", " cart", " Pays", " 1.5", ".", ",", ' "x"', "\nb", "\n\nC", "\n* d"]
)
RUNS = st.lists(PIECES, max_size=8).map("".join)


@given(st.lists(st.tuples(RUNS, RUNS, RUNS), min_size=1, max_size=3))
def test_the_stored_steps_between_two_texts_give_the_second(runs):
    old = "Go" + "".join(same + gone for same, gone, _ in runs)
    new = "Go" + "".join(same + added for same, _, added in runs)
    made = Proposal(id="p1", steps=tuple(steps_between(Address(rule="1"), old, new)))
    stored = read_proposal(parse_yaml(dump(proposal_data(made)), "p1.yaml"))
    assert amend(ruleset(old), stored).ruleset.rule("roads/1").text == new
