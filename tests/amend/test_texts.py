import pytest
from amending import after, applied, edited, refusal, ruleset
from hypothesis import given
from hypothesis import strategies as st

from nomictool.rulebook.sentences import sentences

TERMS = "Terms:\n\nCart - Two wheels.\n\nSled - No wheels.\n\nWagon - Four wheels."
WATCHES = "Watches:\n\n== Day ==\nGates open.\n\n== Night ==\nGates shut.\n\nDogs roam."
BULLETS = "A toll is due from:\n* carts\n* sleds\n\nIt is paid in coins."
NUMBERS = "Pay if:\n\n1. you cross; or\n\n2. you moor, even\n   briefly.\n\nMonks go free."
NESTED = "1. Roads:\n   a. paved\n   b. dirt\n2. Rivers"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A toll is 1.5 coins. Carts pay.", ["A toll is 1.5 coins.", "Carts pay."]),
        ("Some (e.g. Carts) pay. Dr. Bo too.", ["Some (e.g. Carts) pay.", "Dr. Bo too."]),
        ('E cries "Halt!" All stop.', ['E cries "Halt!"', "All stop."]),
        ("[[ Old. Odd. ]] Pay. [[ Why? ]]", ["Pay."]),
        ("Pay (at once. Always) here. Go.", ["Pay (at once. Always) here.", "Go."]),
        ("Needs:\n* A cart.\n* A coin.", ["Needs:", "A cart.", "A coin."]),
        ("Pay if:\n1. wet, or\n2. late.\n\nGo.", ["Pay if:\n1. wet, or\n2. late.", "Go."]),
        ("== Day ==\nPay No. 3. Go", ["Pay No. 3.", "Go"]),
        ("Ask Ada Q. Bo. The U.S. Mint pays.", ["Ask Ada Q. Bo.", "The U.S. Mint pays."]),
        ("Take Road B. It is N. Carts pay.", ["Take Road B.", "It is N.", "Carts pay."]),
        ("Come at 7 p.m. Monday. e pays.", ["Come at 7 p.m. Monday.", "e pays."]),
        ("Section 1. Pay.\n\nA.1. Go.", ["Pay.", "Go."]),
        ("1.5 Coins.\n\n1.5 coins buy tea.", ["1.5 Coins.", "1.5 coins buy tea."]),
        ("The toll is\n5. Carts pay.", ["The toll is\n5.", "Carts pay."]),
    ],
)
def test_sentences(text, expected):
    assert [span.of(text) for span in sentences(text)] == expected


@pytest.mark.parametrize(
    ("text", "address", "new", "expected"),
    [
        ("Old.\n", "", "New.", "New.\n"),
        ("Pay 2\n  coins.", "quote: 2 coins", "3 coins", "Pay 3 coins."),
        ("A monk’s cart.", 'quote: "monk\'s"', "nun", "A nun cart."),
        ("Pay ten at the tent.", "quote: ten", "six", "Pay six at the tent."),
        ("Pay 5, 15 or 1.5.", "quote: 5", "6", "Pay 6, 15 or 1.5."),
        ("A non-\npaying cart.", "quote: non-paying", "free", "A free cart."),
        ("Pay or go.", "quote: or go", ", then go", "Pay, then go."),
        ("Pay, then go.", "quote: ', then'", "and", "Pay and go."),
        ("a b a b", "quote: {text: a, every: true}", "c", "c b c b"),
        ("a b a b", "quote: {text: a, nth: last}", "c", "a b c b"),
        ("z a b c z", "quote: {text: a, through: {quote: z}}", "y", "z y"),
        ("One. Two. Three.", "sentence: -2", "Duo.", "One. Duo. Three."),
        ("One more. Two.", "sentence: {text: One more}", "Less", "Less. Two."),
        ("[[ Old. ]]\n\nOne.\n\nTwo.", "paragraph: first", "Uno.", "[[ Old. ]]\n\nUno.\n\nTwo."),
        (TERMS, "defining: sled", "Sled - Runners.", TERMS.replace("No wheels", "Runners")),
        ("Cart - Two.\nSled - None.", "defining: Cart", "Cart - 2.", "Cart - 2.\nSled - None."),
        ("Cart - Two.\n\nCarts are slow.", "defining: Cart", "Ox.", "Ox.\n\nCarts are slow."),
        ("One.\nTwo.\nThree.", "paragraph: last", "End.", "One.\nTwo.\nEnd."),
        ("2.1 Carts pay.\n2.2 Oxen go.", "item: '2.2'", "Run.", "2.1 Carts pay.\n2.2 Run."),
        (WATCHES, "heading: day", "All sleep.", WATCHES.replace("Gates open", "All sleep")),
        (WATCHES, "heading: Night", "== Dusk ==\\nRest.", WATCHES[:33] + "== Dusk ==\nRest."),
        (BULLETS, "item: 2", "boats", BULLETS.replace("sleds", "boats")),
        (NUMBERS, "item: last", "2. you swim.", NUMBERS.replace("moor, even\n   briefly", "swim")),
        (NUMBERS, "paragraph: 1", "Pay when:", NUMBERS.replace("if:", "when:")),
        (NUMBERS, "paragraph: 2", "All pay.", NUMBERS.replace("Monks go free", "All pay")),
        ('1. The term "ox" means a cow.\n2. B.', "defining: ox", "Ox.", "1. Ox.\n2. B."),
        (NESTED, "item: b", "mud", NESTED.replace("dirt", "mud")),
        (NESTED, "parts: [{item: 1}, {item: 1}]", "tar", NESTED.replace("paved", "tar")),
        ("A. One.\n\nMore.\n\nB. Two.", "item: A", "A. Uno.", "A. Uno.\n\nB. Two."),
    ],
)
def test_replace(text, address, new, expected):
    assert edited(text, f'replace: {{rule: 1, {address}}}, with: "{new}"') == expected


@pytest.mark.parametrize(
    ("text", "address", "expected"),
    [
        ("One. Two. Three.", "sentence: 2", "One. Three."),
        ("One.\n\nTwo. Three.", "sentence: 2", "One.\n\nThree."),
        ("One. Two.\n\nThree.", "sentence: 2", "One.\n\nThree."),
        ("One. Two more.\n", "sentence: {text: Two more}", "One.\n"),
        ("Pay at once.", "quote: at once", "Pay."),
        ("Pay (at once) here.", "quote: at", "Pay (once) here."),
        ("A cart, if laden, pays.", "quote: ', if laden,'", "A cart pays."),
        ("A.\n\nB.\n\nC.", "paragraph: {nth: -2, through: {paragraph: last}}", "A."),
        (BULLETS, "item: 2", BULLETS.replace("\n* sleds", "")),
        (BULLETS, "quote: carts", BULLETS.replace("\n* carts", "")),
        (NESTED, "item: 1", "2. Rivers"),
        (NESTED, "item: {containing: dirt}", NESTED.replace("\n   b. dirt", "")),
        ("* a x\n* b x\n* c\n* d x", "item: {containing: x, every: true}", "* c"),
        ("Go. Pay. Pay.", "sentence: {beginning: Pay, every: true}", "Go."),
        ("Pay up. Pay out.", "sentence: {ending: up}", "Pay out."),
    ],
)
def test_delete(text, address, expected):
    assert edited(text, f"delete: {{rule: 1, {address}}}") == expected


@pytest.mark.parametrize(
    ("text", "address", "beside", "expected"),
    [
        ("One.\n", "", "text: Two.", "One.\n\nTwo.\n"),
        ("One.", "", "text: Two., as: sentence", "One. Two."),
        ("One.", "", "text: Two., as: line", "One.\nTwo."),
        ("One.", "where: start", "text: Nil.", "Nil.\n\nOne."),
        ("One.\n\nTwo.", "paragraph: 1", "text: More.", "One. More.\n\nTwo."),
        ("One.\n\nTwo.", "after: {paragraph: 1}", "text: More.", "One.\n\nMore.\n\nTwo."),
        ("One. Two.", "before: {sentence: 2}", "text: More.", "One. More. Two."),
        ("One. Two.", "before: {quote: Two}", "text: '', as: paragraph", "One.\n\nTwo."),
        ("Carts pay.", "after: {quote: pay}", "text: twice", "Carts pay twice."),
        ("Carts pay.", "after: {quote: Carts}", "text: ', too,'", "Carts, too, pay."),
        ("Carts pay.", "before: {quote: pay}", "text: must", "Carts must pay."),
        ("Carts pay.", "", "text: ', or go.'", "Carts pay, or go."),
        ("Carts pay. Go.", "sentence: 1", "text: by day", "Carts pay by day. Go."),
        ("A paying cart.", "before: {quote: paying}", "text: non-", "A non-paying cart."),
        ("A cart.", "after: {quote: cart}", "text: /sled", "A cart/sled."),
        (BULLETS, "list: 1", "text: boats", BULLETS.replace("sleds", "sleds\n* boats")),
        (BULLETS, "", "text: boats, as: item", BULLETS.replace("sleds", "sleds\n* boats")),
        (BULLETS, "before: {item: 1}", "text: '* oxen'", BULLETS.replace("* c", "* oxen\n* c")),
        ("Due:\n- a\n- b", "", "text: '- c'", "Due:\n- a\n- b\n- c"),
        (NUMBERS, "list: 1", "text: you fly.", NUMBERS.replace("Monks", "3. you fly.\n\nMonks")),
        (NESTED, "after: {item: a}", "text: tar", NESTED.replace("b. d", "b. tar\n   b. d")),
        ("(i) x\n(ii) y", "before: {item: 1}", "text: w", "(i) w\n(i) x\n(ii) y"),
        (
            " 1) a\n\nAside.\n\n 2) b",
            "after: {item: 1}",
            "text: 9) z",
            " 1) a\n\n 9) z\n\nAside.\n\n 2) b",
        ),
        (
            WATCHES,
            "before: {heading: Night}",
            'text: "== Dusk ==\\nRest."',
            WATCHES.replace("== N", "== Dusk ==\nRest.\n\n== N"),
        ),
    ],
)
def test_insert(text, address, beside, expected):
    assert edited(text, f"insert: {{rule: 1, {address}}}, {beside}") == expected


def test_a_repeated_label_is_kept_with_a_warning_until_the_list_is_renumbered():
    step = "insert: {rule: 1, before: {item: b}}, text: b. Sleds."
    done = applied(ruleset("a. Carts.\n\nb. Boats."), step)
    assert 'two items are now labelled "b"' in done.warnings[0].message
    done = applied(ruleset("a. Carts.\n\nb. Boats."), step, "renumber: 1")
    assert done.ruleset.rule("roads/1").text == "a. Carts.\n\nb. Sleds.\n\nc. Boats."
    assert not done.warnings


def test_a_list_with_a_new_first_item_is_renumbered():
    steps = "insert: {rule: 1, before: {item: 1}}, text: w", "renumber: 1"
    assert edited("(i) x\n(ii) y", *steps) == "(i) w\n(ii) x\n(iii) y"


def test_a_paragraph_takes_its_list_with_it_and_says_so():
    done = applied(ruleset(NUMBERS), "delete: {rule: 1, paragraph: first}")
    assert done.ruleset.rule("roads/1").text == "Monks go free."
    assert "include the list" in done.warnings[0].message


def test_a_near_miss_is_refused_with_file_line_and_the_nearest_text():
    said = refusal(
        "Cross for 5 coins a day.", "note: Hello", "delete: {rule: 1, quote: for five coins}"
    )
    assert said.splitlines() == [
        "p7.yaml:4: step 2 cannot be applied",
        '  Rule roads/1 does not contain "for five coins".',
        '  The nearest text is "for 5 coins".',
        "  Correct the quotation, or mark the step void with a reason.",
    ]


@pytest.mark.parametrize(
    ("text", "address", "said"),
    [
        ("Pay. Pay.", "quote: Pay", "matches 2 times"),
        ("Pay 15 coins.", "quote: 5 coins", 'nearest text is "15 coins"'),
        ("One.\n\nTwo.", "paragraph: 3", "It has 2 paragraphs."),
        ("One.\n\nTwo.", "paragraph: {}", "matches 2 times"),
        ("A:\n* a\n\nB:\n* b", "item: 1", "matches 2 times"),
        ("a z z", "quote: {text: a, through: {quote: z}}", "matches 2 times"),
        (WATCHES, "heading: Gates", "Its headings begin"),
        ("One.", "quote: ' '", "does not contain"),
        ("One.", "", "names no part"),
    ],
)
def test_an_address_must_match_exactly_once(text, address, said):
    assert said in refusal(text, f"delete: {{rule: 1, {address}}}")


@pytest.mark.parametrize("text", ["Carts pay.", "Carts pay twice."])
def test_a_stray_full_stop_is_kept_with_a_warning(text):
    done = applied(ruleset(text), "replace: {rule: 1, quote: pay}, with: go.")
    assert done.ruleset.rule("roads/1").text == text.replace("pay", "go.")
    assert "full stop" in done.warnings[0].message


def test_every_instance_does_not_pass_over_a_plural_in_silence():
    one = "replace: {rule: 1, quote: {text: cart, every: true}}, with: sled"
    assert '"carts"' in refusal("A cart, two carts.", one)
    assert edited("A cart, two carts.", one, "delete: {rule: 1, quote: carts}") == "A sled, two."
    assert '"ferries"' in refusal("A ferry, two ferries.", one.replace("cart", "ferry"))


def test_a_quotation_with_no_rule_is_looked_for_in_all():
    before = ruleset("Carts pay.", "Sleds pay.")
    assert after(before, "replace: {quote: Sleds}, with: Oxen").rule("roads/2").text == "Oxen pay."
    assert "roads/2" in refusal(before, "replace: {quote: pay}, with: go")
    every = after(before, "replace: {quote: {text: pay, every: true}}, with: go")
    assert [rule.text for _, rule in every.rules()] == ["Carts go.", "Sleds go."]


@st.composite
def texts_of_known_sentences(draw):
    """A text that is wrapped and spaced at random, and its sentences."""
    text, known = "", []
    for number in range(draw(st.integers(2, 7))):
        words = draw(st.lists(st.sampled_from(["toll", "1.5", "(e.g. Ox)", "“é”"]), max_size=4))
        gap = draw(st.sampled_from([" ", "\n", "  "]))
        known.append(gap.join([f"Word{number}", *words, "end."]))
        apart = draw(st.sampled_from([" ", "  ", "\n", "\n\n", "\n\n\n", " [[ So. ]] "]))
        text += (apart if text else "") + known[-1]
    return text, known


@given(texts_of_known_sentences(), st.data())
def test_a_step_changes_only_what_it_addresses(made, data):
    text, known = made
    index = data.draw(st.integers(0, len(known) - 1))
    part = data.draw(
        st.sampled_from(
            [
                f"sentence: {index + 1}",
                f"sentence: {index - len(known)}",
                f"sentence: {{beginning: Word{index}}}",
                f"quote: '{' '.join(known[index].split())}'",
            ]
        )
    )
    left, right = text.split(known[index])
    before = ruleset(text, text)
    for step, middle in [
        (f"replace: {{rule: 1, {part}}}, with: New.", "New."),
        (f"insert: {{rule: 1, after: {{{part}}}}}, text: New.", f"{known[index]} New."),
        (f"insert: {{rule: 1, before: {{{part}}}}}, text: New.", f"New. {known[index]}"),
    ]:
        result = after(before, step)
        assert result.rule("roads/1").text == left + middle + right
        assert result.rule("roads/2") == before.rule("roads/2")
    rest = edited(text, f"delete: {{rule: 1, {part}}}")
    assert not rest.removeprefix(left.rstrip()).removesuffix(right.lstrip()).strip()


def test_a_sentence_with_no_full_stop_is_added_as_written_with_a_warning():
    step = "insert: 1, text: The toll is kept by the Mason of the day"
    (warning,) = applied(ruleset("Carts pay."), step).warnings
    assert "no full stop" in warning.message


SLOTS = "A cart has slots:\nWheel\nSeat\nLamp\n\nOne thing fills a slot."


@pytest.mark.parametrize(
    ("step", "lines"),
    [
        ("insert: {rule: 1, list: {}}, text: Horn", "Wheel\nSeat\nLamp\nHorn"),
        ("insert: {rule: 1, after: {quote: Seat}}, text: Horn", "Wheel\nSeat\nHorn\nLamp"),
        ("insert: {rule: 1, before: {item: 1}}, text: Horn", "Horn\nWheel\nSeat\nLamp"),
        ("insert: {rule: 1, after: {quote: Seat}}, text: belt", "Wheel\nSeat belt\nLamp"),
        ("delete: {rule: 1, item: 2}", "Wheel\nLamp"),
    ],
)
def test_a_name_on_each_line_after_a_colon_is_a_list(step, lines):
    assert edited(SLOTS, step) == SLOTS.replace("Wheel\nSeat\nLamp", lines)


def test_a_name_beside_an_item_is_a_new_item_with_a_warning():
    done = applied(
        ruleset("* Wheel\n* Seat"), "insert: {rule: 1, after: {quote: Wheel}}, text: Horn"
    )
    assert done.ruleset.rule("roads/1").text == "* Wheel\n* Horn\n* Seat"
    assert "new item" in done.warnings[0].message


@pytest.mark.parametrize(
    ("where", "text"),
    [
        ("after", "Stop. A cart pays a coin. Sleds wait."),
        ("before", "Stop. Sleds wait. A cart pays a coin."),
    ],
)
def test_a_new_sentence_never_splits_another(where, text):
    step = f"insert: {{rule: 1, {where}: {{quote: pays}}}}, as: sentence, text: Sleds wait."
    done = applied(ruleset("Stop. A cart pays a coin."), step)
    assert done.ruleset.rule("roads/1").text == text
    assert "whole sentence" in done.warnings[0].message


@pytest.mark.parametrize(
    ("word", "left"), [("Cart", "Carts"), ("Ferry", "ferries"), ("Carts", "cart")]
)
def test_a_rename_warns_of_the_plural_or_singular_that_it_leaves(word, left):
    before = ruleset("A cart or a ferry pays.", "Carts wait for ferries.")
    rename = f"rename: {{words: {{{word}: Sled}}}}"
    assert f'leaves "{left}"' in applied(before, rename).warnings[0].message
    assert not applied(before, rename, f"rename: {{words: {{{left}: Boats}}}}").warnings
