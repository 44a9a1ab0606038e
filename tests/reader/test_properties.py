"""Whatever stands around a good proposal, it gives the same rules or is refused."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reader.reading import RULESET, changes, table
from sizes import examples

from nomictool.inbox.messages import read_messages
from nomictool.problems import Refusal
from nomictool.reader.names import Names
from nomictool.reader.statements import Reader

GOOD = table("""
    Repeal rule 4.
    In rule 1, replace "2 coins" with "3 coins".
    Amend rule 4 to read:⏎⏎A lamp burns gas.
    Amend rule 4 to read: A lamp burns gas.
    Reword rule 4 to:-⏎A lamp burns gas.
    Append to rule 4:⏎> Wicks & oil are free.
    Enact a new rule titled "Mills":⏎{{⏎A mill grinds.⏎⏎A Miller owns it.⏎}}
    Add a paragraph to rule 1:⏎⏎  Ducks pay half.
    Delete the last paragraph of rule 1.⏎⏎Repeal rule 3.
    **Content Edit**⏎> 4 - Lamps⏎A lamp burns gas.
""")
PROSE = table("""
    Gas is cheaper, after all. Vote early!
    I think this is overdue.
    Could be handy in winter.
    does anyone still read these?
    (Thanks to Bram for the idea.)
    Cheers,⏎Ada
    Three stalls opened all month and Bram owns every one.
    Copied from an old logbook
    Nobody likes the dark.
    Give Ada 5 coins.
    Gas is cheaper.
""")
MARKUPS = [
    lambda text: "<p>" + html.escape(text).replace("\n\n", "</p><p>").replace("\n", "<br>"),
    lambda text: f"<html><body><pre>{html.escape(text)}</pre></body></html>",
    lambda text: f'<blockquote class="post">\n{html.escape(text)}\n</blockquote>',
    lambda text: f'[quote="Ada"]{text}[/quote]',
    lambda text: f"[b]{text}[/b]",
    lambda text: f"**{text}**",
    lambda text: f"'''{text}'''",
    lambda text: f"```\n{text}\n```",
    lambda text: f"{{{{{{\n{text}\n}}}}}}",
    lambda text: f"----\n{text}\n----",
    lambda text: f"# {text}",
    lambda text: f"* {text}",
    lambda text: f": {text}",
    lambda text: f"== Proposal ==\n{text}",
    lambda text: re.sub("(?m)^", "> ", text),
    lambda text: re.sub("(?m)^", "    ", text),
    lambda text: f"I submit the following proposal:\n\n{text}\n\n-- \nAda",
    lambda text: f"From: Ada <a@example.org>\nSubject: Light\n\n{text}",
]  # fmt: skip


def same_or_refused(changed, plain):
    try:
        got = changes(changed)
    except Refusal:
        return True
    return got == changes(plain)


def test_the_good_proposals_are_good():
    assert all(map(changes, GOOD))


@examples(150)
@given(
    st.sampled_from(GOOD[:-1]),
    st.lists(st.sampled_from(PROSE), max_size=2),
    st.lists(st.sampled_from(PROSE), max_size=2),
    st.sampled_from(["\n", "\n\n"]),
)
def test_prose_before_or_after_changes_no_rule(good, before, after, gap):
    assert same_or_refused(gap.join([*before, good, *after]), good)


@pytest.mark.parametrize("markup", range(len(MARKUPS)))
def test_markup_around_a_proposal_changes_no_rule(markup):
    assert [good for good in GOOD if not same_or_refused(MARKUPS[markup](good), good)] == []


@examples(150)
@given(
    st.from_regex(r"[ZKXQ][aeiou][bgmz][aeiou](rk|mp|lt|nd)", fullmatch=True),
    st.sampled_from(
        ["rule 4", "Lamps", '"Lamps"', "the toll", "the last paragraph of rule 1", "tolls", "R2"]
    ),
    st.sampled_from(["{}.", "{}", "Then {}.", "Please {}!", "If it rains, {}.", "1. {}."]),
    st.sampled_from(["{}", "Repeal rule 3.\n\n{}", "{}\n\nRepeal rule 3.", "Repeal rule 3. {}"]),
    st.sampled_from(MARKUPS[:4] + MARKUPS[8:10] + MARKUPS[14:] + [str]),
)
def test_an_unknown_verb_is_never_passed_over(verb, thing, sentence, around, markup):
    order = f"{verb if sentence[0] in '{1' else verb.lower()} {thing}"
    with pytest.raises(Refusal):
        changes(markup(around.format(sentence.format(order))))


def test_an_unknown_verb_in_a_last_line_with_no_full_stop_is_not_passed_over():
    with pytest.raises(Refusal):
        changes("Repeal rule 3.\n\nKabark R2")


@examples(150)
@given(
    st.lists(st.sampled_from([*GOOD, *PROSE, "[A comment.]"]), min_size=1, max_size=4), st.data()
)
def test_every_word_has_exactly_one_role(pieces, data):
    markup = data.draw(st.sampled_from([*MARKUPS, str]))
    (message,) = read_messages(markup("\n\n".join(pieces)), "p.txt")
    account = Reader(list(message.lines), "p.txt", Names(RULESET)).read()
    written = "".join(line.text for line in message.lines)
    assert "".join("".join(words for _, words in account.pieces).split()) == "".join(
        written.split()
    )


def test_the_roles_of_a_post():
    post = (
        "Proposal: Gas\n[Why not.]\nReword rule 4 to:\n> A lamp burns gas.\nPay Ada 1 coin. Zap it."
    )
    (message,) = read_messages(post, "p.txt")
    roles = [role for role, _ in Reader(list(message.lines), "p", Names()).read().pieces]
    assert roles == ["header", "comment", "step", "text", "note", "unread"]
