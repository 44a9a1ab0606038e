"""E-mail is read from its bytes, and tags come off a post without changing its words."""

import pytest

from nomictool.inbox.blocks import read_blocks
from nomictool.inbox.messages import read_messages
from nomictool.problems import BadInput

HEAD = b"From: Ada <ada@example.org>\nSubject: Lamps\nMessage-ID: <1@example.org>\n"


def only(content):
    (message,) = read_messages(content, "m.eml")
    return message


def rows(content):
    return [line.text for line in only(content).lines if line.text.strip("> ")]


def multipart(kind, *parts):
    body = b"".join(b"--cut\n" + part + b"\n" for part in parts)
    return HEAD + b"Content-Type: multipart/%s; boundary=cut\n\n%s--cut--\n" % (kind, body)


@pytest.mark.parametrize(
    ("charset", "written", "text"),
    [
        (b"iso-8859-2", b"\xa3\xf3d\xbc", "Łódź"),
        (b"iso-8859-15", b"3 \xa4", "3 €"),
        (b"iso-8859-1", b"Ada\x92s", "Ada’s"),
        (b"koi8-r", b"\xcd\xc9\xd2", "мир"),
        (b"us-ascii", "Café".encode(), "Café"),
    ],
)
def test_a_body_is_read_in_its_own_charset(charset, written, text):
    assert rows(HEAD + b"Content-Type: text/plain; charset=%s\n\n%s" % (charset, written)) == [text]


def test_every_inline_text_part_is_read_and_the_others_are_named():
    message = only(
        multipart(
            b"mixed",
            b"Content-Type: text/html\n\n<p>One &amp; two.</p>",
            b"Content-Type: image/png; name=map.png\n\nAAAA",
            b"Content-Type: text/plain\n\nThree.",
            b"Content-Type: text/plain\nContent-Disposition: attachment; filename=p.txt\n\nFour.",
        )
    )
    assert [line.text for line in message.lines if line.text] == ["One & two.", "Three."]
    assert message.unread == ("map.png (image/png)", "p.txt (text/plain)")


def test_an_empty_plain_part_gives_way_to_the_html():
    parts = b"Content-Type: text/plain\n\n", b"Content-Type: text/html\n\n<p>One.</p>"
    assert rows(multipart(b"alternative", *parts)) == ["One."]


def test_flowed_lines_are_joined_within_one_level_of_quoting():
    mail = (
        HEAD + b"Content-Type: text/plain; format=flowed\n\n> One \n> two \nthree \nfour\n-- \nAda"
    )
    assert only(mail).lines == (("> One two ", 6), ("three four", 8), ("-- ", 10), ("Ada", 11))


def test_an_mbox_gives_each_message_with_its_own_lines():
    one = b"From ada Mon Jan  5 10:00:00 2026\n" + HEAD + b"\nOne.\n\nFrom now on, two.\n\n"
    other = b"From bo Mon Jan  5 11:00:00 2026\nFrom: Bo <b@example.org>\nTo: x\n\n>From here.\n"
    first, second = read_messages(one + other, "m.mbox")
    assert (first.id, first.text.split("\n")[2]) == ("<1@example.org>", "From now on, two.")
    assert (second.sender, second.lines[0]) == ("Bo", ("From here.", 14))


def test_a_list_that_sends_in_a_members_name_is_not_the_sender():
    message = only(b"From: Ada via town <town@example.org>\nReply-To: a@example.org\nTo: x\n\nHi")
    assert (message.sender, message.address) == ("Ada", "a@example.org")


@pytest.mark.parametrize(
    "post",
    [
        'Say:\n[quote="Ada"]\nOne & [b]two[/b].\nThree [sic].\n[/quote]\nDone.',
        "Say:[QUOTE]One & two.\nThree [sic].[/QUOTE]Done.",
        '<p>Say:</p>\n<blockquote class="x"><p>One &amp;\n<b>two</b>.<br />\nThree [sic].</p>'
        "</blockquote><script>x()</script><div>Done.</div>",
        "Say:\n<blockquote>\nOne &amp; two.\nThree [sic].\n</blockquote>\nDone.",
        "Say:\n> One & two.\n> Three [sic].\nDone.",
    ],
)
def test_each_markup_gives_the_same_blocks(post):
    say, quote, done = read_blocks(only(post).lines)
    assert (say.text, quote.kind, done.text) == ("Say:", "quote", "Done.")
    assert [block.text for block in quote.children] == ["One & two.\nThree [sic]."]


def test_lists_keep_their_bullets_and_numbers():
    assert rows("<ol><li>a<ul><li>b</ul><li>c</ol><p>d</p>") == ["1. a", "  * b", "2. c", "d"]
    assert rows("[list=1]\n[*]a\n[*]b\n[/list]") == ["1. a", "2. b"]


@pytest.mark.parametrize(
    "post", ["Say {{ a<br>b [b]c[/b] }}", 'Add "<p>" to <name> & <#12>.', "Item [b] or [i]."]
)
def test_tags_that_are_only_words_stay(post):
    assert rows(post) == [post]


def test_a_line_of_html_keeps_its_number():
    lines = only("<html>\n<body>\n\n<p>One.</p>\n<p>\nTwo.</p>").lines
    assert [line for line in lines if line.text] == [("One.", 4), ("Two.", 6)]


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("<blockquote>" * 100 + "<p>a</p>", "40 deep"),
        ("[quote]" * 100 + "a[/quote]", "40 deep"),
        (
            HEAD
            + b"".join(
                b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n)
                for n in range(1500)
            ),
            "40 deep",
        ),
        (HEAD + b"Content-Type: text/html\n\n" + b"<p>a</p>" * 70_000, "limit is 500,000"),
    ],
    ids=["html", "bbcode", "parts", "size"],
)
def test_the_limits_cover_mail_and_markup(content, limit):
    with pytest.raises(BadInput, match=limit):
        read_messages(content, "m.eml")
