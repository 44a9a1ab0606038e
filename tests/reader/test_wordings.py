"""Other ways to word an amendment give what its plainest wording does."""

from pathlib import Path

import pytest
from reader.reading import RULESET, applied, table

_, *GROUPS = Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").split("\n\n")


def rules(ruleset):
    return {
        rule.id: (rule.title, rule.text.split(), rule.attributes) for _, rule in ruleset.rules()
    }


@pytest.mark.parametrize(
    ("plainest", "wording"),
    [(plainest, wording) for plainest, *others in map(table, GROUPS) for wording in others],
)
def test_a_wording_does_what_the_plainest_one_does(plainest, wording):
    assert rules(applied(wording)) == rules(applied(plainest)) != rules(RULESET)
