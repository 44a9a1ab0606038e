import pytest
from reader.reading import applied, changes, new_rules, read, table


@pytest.mark.parametrize(
    "proposal",
    table("""
    Enact a new rule titled "Mills" with the following text: A mill grinds.
    Enact a rule, entitled "Mills", with the text "A mill grinds."
    Enact a new rule "Mills" as follows:⏎⏎  A mill grinds.
    Enact the following rule, with the title 'Mills' and the following text: { A mill grinds. }
    Enact the following as a new rule titled "Mills":⏎⏎  A mill grinds.
    Enact a new rule with the text "A mill grinds." and the title "Mills".
    Create a rule called Mills, reading:⏎⏎A mill grinds.
    Create a rule named "Mills" that reads as follows: "A mill grinds."
    Create a new rule, "Mills":⏎{{{⏎A mill grinds.⏎}}}
    Create the following rule, Mills:⏎⏎  A mill grinds.
    Create a rule titled "Mills" whose text is: "A mill grinds."
    Create a rule titled "Mills" containing the following text: "A mill grinds."
    Create a rule titled "Mills". Give it the following text:⏎⏎A mill grinds.
    Create a new rule:⏎{{⏎__Mills__⏎A mill grinds.⏎}}
    Create a new rule:⏎{⏎Title: Mills⏎⏎A mill grinds.⏎}
    Add a new rule to the ruleset, called “Mills”:-⏎⏎A mill grinds.
    Add a rule to section 7:⏎{{ == Mills ==⏎A mill grinds.⏎}}
    Add to section 7 the following:⏎{{⏎== Mills ==⏎A mill grinds.⏎}}
    In the section "Town", add a rule called "Mills": A mill grinds.
    Add a rule called "Mills" after rule 4: "A mill grinds."
    Create a sub-rule of rule 1 titled "Mills" with this text: A mill grinds.
    Add a subrule to “Tolls” called “Mills”:⏎⏎A mill grinds.
    A new rule is enacted, titled "Mills", reading "A mill grinds."
    Create a new rule:⏎⏎Title: Mills⏎Power: 2⏎Text:⏎⏎  A mill grinds.
    Enact "Mills" at power 1 with the following as its text: {A mill grinds.}
    New rule: "Mills"⏎⏎  A mill grinds.
    """),
)
def test_ways_to_enact(proposal):
    assert [(rule.title, rule.text) for rule in new_rules(proposal)] == [
        ("Mills", "A mill grinds.")
    ]


@pytest.mark.parametrize(
    "rule",
    table("""
    a power-2 rule titled "Mills"
    a new Power=2.0 rule, "Mills",
    a new (Power 2) rule titled Mills
    a P2 rule titled "Mills"
    a 2-power rule titled "Mills"
    a new rule of power 2 entitled "Mills"
    a rule at power 2, titled "Mills",
    a rule titled "Mills" (Power=2)
    a rule titled "Mills" with a power of 2 and
    a rule with title "Mills", power 2.0, and
    """),
)
def test_ways_to_give_a_new_rule_its_power(rule):
    (enacted,) = new_rules(f"Enact {rule} with the following text:\n\n  A mill grinds.")
    assert (enacted.title, enacted.attributes) == ("Mills", {"power": 2})


@pytest.mark.parametrize(
    "proposal",
    table("""
    Repeal rules 3 and 4.
    Repeal Rule 3 (Wages and Fees)⏎Repeal Rule 4 (Lamps)
    Repeal R3, "Wages and Fees", and R4, "Lamps".
    Repeal rule 3, then rule 4.
    Repeal, in order, rules 3 and 4.
    Repeal rules 3 and 4 in their entirety.
    Repeal the rules "Wages and Fees" and "Lamps".
    Repeal “Wages and Fees” and “Lamps”.
    Repeal the following rules, in order:⏎⏎* Rule 3 (Wages and Fees)⏎* Rule 4 (Lamps)
    Repeal each of the following:⏎  3 Wages and Fees⏎  4 Lamps
    Remove the rule “Wages and Fees”. Delete rule 4.
    Rules 3 and 4 are hereby repealed.
    The following rules are repealed in order: R3, R4.
    """),
)
def test_ways_to_repeal(proposal):
    assert changes(proposal) == {"3": None, "4": None}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Retitle rule 4 to "Lights".
    Retitle Rule 4 (Lamps) as "Lights."
    Retitle rule 4 "Lights".
    Retitle rule 4 from "Lamps" to "Lights".
    Rename the rule “Lamps” to “Lights”.
    Rename “Lamps” to “Lights”.
    Change the title of rule 4 to "Lights".
    Change rule 4's title to Lights.
    Amend the title of rule 4 to read "Lights".
    Amend rule 4 by changing its title to "Lights".
    Amend rule 4 by retitling it "Lights".
    Amend rule 4 to be titled "Lights".
    Rule 4 is renamed "Lights".
    """),
)
def test_ways_to_retitle(proposal):
    assert applied(proposal).rule("roads/4").title == "Lights"
    assert changes(proposal) == {}


def test_a_retitled_rule_is_still_it():
    proposal = 'Rename the rule "Lamps" to "Lights", and amend it to read: "Lights are free."'
    assert changes(proposal) == {"4": "Lights are free."}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Change the power of rule 1 to 2.
    Change the power of Rule 1, "Tolls", from 1 to 2.0.
    Set rule 1's power to 2
    Increase the Power of R1 to 2.
    Amend rule 1 by changing its power to 2.
    Amend rule 1 to have power 2.
    Make rule 1 power 2.
    Change rule 1 to power 2.
    Change the title of rule 1 to "Fees" and its power to 2.
    The power of rule 1 is set to 2.
    Retitle rule 1 to "Fees" and raise its power to 2.
    """),
)
def test_ways_to_set_the_power(proposal):
    assert applied(proposal).rule("roads/1").attributes == {"power": 2}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Transmute rule 9.
    Transmute rule 9 to mutable.
    Transmute rule 9 from an immutable rule into a mutable rule.
    Transmute immutable rule 9.
    Make rule 9 mutable.
    Rule 9 shall be transmuted to a mutable rule.
    """),
)
def test_ways_to_transmute(proposal):
    assert not applied(proposal).rule("roads/9").attributes.get("immutable")


@pytest.mark.parametrize(
    ("proposal", "text"),
    [
        ("Re-enact rule 8.", "A ford is free."),
        ('Reenact R8, "Fords", with the following text:\n\n  A ford is wet.', "A ford is wet."),
        ('Reenact rule 8 and amend it to read "A ford is wet."', "A ford is wet."),
        ('Re-enact rule 8 (Power=1), amended to read: "A ford is wet."', "A ford is wet."),
    ],
)
def test_ways_to_reenact(proposal, text):
    assert changes(proposal) == {"8": text}


def test_a_rule_moves_to_a_section_or_a_number():
    moved, renumbered = read("Move rule 4 to section 7. Renumber rule 3 as rule 12.").steps
    assert (moved.at.rule, moved.section, renumbered.at.rule, renumbered.id) == (
        "4",
        "7",
        "3",
        "12",
    )


def entries(proposal):
    return {entry.ref: dict(entry.properties) for entry in applied(proposal).catalogue}


def test_entries_of_any_kind_are_created_for_another():
    proposal = """Create a River called "Wend."

Create toll gates for Wend with the given properties:

"North Gate" - {{
Height - 9 feet

Text - Carts wait.
       Geese: pass.
}}
"South Gate" - {{ Height - 8 feet }}"""
    created = applied(proposal).catalogue[1:]
    assert [(entry.ref, entry.belongs_to) for entry in created] == [
        ("river/Wend", None),
        ("toll gate/North Gate", "river/Wend"),
        ("toll gate/South Gate", "river/Wend"),
    ]
    assert created[1].properties == {"Height": "9 feet", "Text": "Carts wait.\nGeese: pass."}


@pytest.mark.parametrize(
    "proposal",
    table("""
    In the bridge Old Span, replace "40" with "50".
    In the bridge "Old Span", change "40 feet" to "50 feet".
    Amend the bridge called Old Span by replacing "40" with "50".
    In the Old Span bridge, replace "40" with "50".
    In the Length of the bridge Old Span, replace "40" with "50".
    Change the Length of the bridge Old Span to "50 feet".
    Set the length of the bridge "Old Span" to 50 feet.
    Amend the bridge Old Span by changing its Length to "50 feet".
    Give the bridge Old Span the property "Length - 50 feet".
    """),
)
def test_ways_to_change_an_entry(proposal):
    assert entries(proposal) == {"bridge/Old Span": {"Length": "50 feet", "Text": "Pay 2 coins."}}


def test_the_text_of_an_entry_is_its_text_property():
    proposal = 'Change the text of the bridge Old Span to "Free."'
    assert entries(proposal) == {"bridge/Old Span": {"Length": "40 feet", "Text": "Free."}}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Remove the Old Span bridge from the game.
    Remove the bridge "Old Span".
    Delete the bridge Old Span and give each player 2 coins.
    """),
)
def test_ways_to_remove_an_entry(proposal):
    assert entries(proposal) == {}


@pytest.mark.parametrize(
    "proposal",
    table("""
    Replace rule 4 of the Roads Rulebook with "Lamps burn."
    Amend rule 4 of the Roads Rulebook to read: "Lamps burn."
    In the Roads Rulebook, replace rule 4 with "Lamps burn."
    In the Roads Rulebook, repeal rule 4.
    Delete the first sentence of rule 4 in the Roads Rulebook.
    Amend the Roads Rulebook by appending "Lamps burn." to rule 4.
    Amend the Roads Rulebook as follows:⏎- Retitle rule 4 to "Lights".
    Repeal section 7 and rule 4 of the Roads Rulebook.
    """),
)
def test_a_rule_keeps_the_rulebook_that_it_is_said_to_be_in(proposal):
    at = read(proposal).steps[-1].at
    assert (at.book, at.rule) == ("Roads Rulebook", "4")
