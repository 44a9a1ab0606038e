"""Phrases for conditions: on another proposal, on the ruleset, or on anything else."""

from __future__ import annotations

from dataclasses import dataclass, replace

from nomictool.proposal.model import Part
from nomictool.reader import vocabulary as v
from nomictool.reader.parts import CALLED, MARK, trusted
from nomictool.reader.phrases import (
    COMMA,
    Facts,
    Parser,
    either,
    link,
    maybe,
    one_or_more,
    repeated,
    say,
)
from nomictool.reader.quoting import NAME
from nomictool.reader.references import REF, Ref
from nomictool.reader.unmarked import TEXT


@dataclass(frozen=True)
class Test:
    """A condition whose subject may still depend on the sentence around it."""

    holds: bool = True
    adopted: str | None = None
    claim: str | None = None  # words that only the keeper can judge
    subject: Ref | None = None  # it exists, and has the `detail`
    detail: Part | None = None
    ending: str | None = None
    presumed: bool = False
    in_full: bool = False  # the detail is all that the subject says


THAT_PROPOSAL = "it"


_NOT = maybe(say("not|never|no longer").means(negated=True))
_AUXILIARY = r"(has|have|had|is|are|was|were|does|do|did|will)"
_MAY_BE_NEGATED = either(
    maybe(_AUXILIARY) + _NOT,
    say(rf"{_AUXILIARY}n['’]t").means(negated=True),
)
_PROPOSAL = either(
    say(r"((proposal|prop\.?|motion) #?p?|p|#)(?P<number>\d+)(/\d+)?")
    + maybe(say(r"\([^()]{1,100}\)") | COMMA + NAME + COMMA),
    say("((the|a|my) )?proposal:?") + maybe(link(v.NAMED)) + NAME,
    NAME.gives("name", lambda found: found.get("name").removeprefix("Proposal: ")),
    say(rf"(?P<name>{v.URL})"),
    say("it|that( proposal| one)?").means(name=THAT_PROPOSAL),
)
_OUTCOME = maybe("already|yet|also") + either(
    say(
        r"(been |be )?(adopted|enacted|passed)|pass(es)?|(takes?|taken|took) effect|succeed(s|ed)?"
    ),
    say(r"fail(s|ed)?( to pass)?|(been )?(rejected|defeated)").means(negated=True),
)


def _holds(found: Facts) -> bool:
    return len(found.all("negated")) % 2 == 0


def _on_proposal(found: Facts) -> Test:
    name = f"p{found.get('number')}" if found.has("number") else found.get("name")
    return Test(_holds(found), adopted=name)


def _on_ruleset(found: Facts) -> Test:
    test = Test(_holds(found), subject=found.get("ref", Ref(each_rule=True)))
    if found.has("ends"):
        return replace(test, ending=trusted(found.get("text")))
    if found.has("says") and test.subject and test.subject.parts:
        said = Part(test.subject.parts[-1].kind, text=trusted(found.get("text")))
        return replace(test, detail=said, in_full=True)
    if found.has("text"):
        every = not found.has("exactly")
        return replace(test, detail=Part("quote", text=trusted(found.get("text")), every=every))
    return test


_CONTAINS = (
    _MAY_BE_NEGATED + maybe("already|still|currently") + say("contains?|includes?|mentions?")
)
_ENDS = _MAY_BE_NEGATED + maybe("already") + say("ends? (with|in)").means(ends=True)
_WORDS = maybe(CALLED) + TEXT
_ON_RULESET = either(
    say("there (is|exists)( already| still| currently)?")
    + maybe(say("not|no").means(negated=True))
    + REF,
    maybe(say("no").means(negated=True))
    + REF
    + _MAY_BE_NEGATED
    + say("((already|still|currently) )?(exists?|in (effect|force))"),
    REF + _CONTAINS + _WORDS,
    REF + say("(currently |still )?(?P<says>says|reads)") + _WORDS,
    _WORDS + _MAY_BE_NEGATED + say("(appears?|occurs?|found|present) in|(a )?part of|in") + REF,
    REF + _MAY_BE_NEGATED + say("(already )?(been )?repealed").means(negated=True),
    either(say("exactly one").means(exactly=True), say("an?y?"), say("no").means(negated=True))
    + say("rule")
    + _CONTAINS
    + _WORDS,
    REF + _ENDS + (say("an?") + MARK | _WORDS),
)
_UNDERSTOOD = either(
    (_PROPOSAL + _MAY_BE_NEGATED + _OUTCOME).gives("test", _on_proposal),
    _ON_RULESET.gives("test", _on_ruleset),
)
_CLAIM = say(
    r"(?P<claim>([^,:;.\"“\n]|\n(?!\s*\n)|[.:,](?=\w)|[\"“][^\"“”]{1,100}[\"”]){3,300}?)"
    r"(?=\s*[,:](?!\d)| then\b)"
).gives("test", lambda found: Test(claim=found.get("claim")))


def _signed(found: Facts) -> list[Test] | None:
    tests = found.all("test")
    if not found.has("unless"):
        return tests
    return [replace(tests[0], holds=not tests[0].holds)] if len(tests) == 1 else None


def _condition(word: Parser, unless: Parser, test: Parser) -> Parser:
    return ((word | unless.means(unless=True)) + test).gives("tests", _signed)


_IF = r"(only )?if( and only if)?|provided( that)?|on condition that|in (the event|case)( that)?"
_TESTS = _UNDERSTOOD + repeated(COMMA + link("and( if)?") + _UNDERSTOOD, most=5)
CONDITION = _condition(say(_IF), say("unless"), _TESTS | _CLAIM)
TRAILING_CONDITION = _condition(link(_IF), link("unless"), _TESTS).named("trailing")
OTHERWISE = say("otherwise|else|if not(?=,)").means(otherwise=True)
NO_EFFECT = either(
    say("the (rest|remainder) of this proposal").means(further=True),
    say("this proposal"),
) + say(
    r"(has|shall have|will have) no ((?P<further>further|other) )?effects?",
    r"does nothing(?P<further> else| further)?|is void",
)


def _dependencies(found: Facts) -> list[Test]:
    holds = not found.has("negated")
    return [replace(test, holds=holds, presumed=True) for test in found.all("test")]


# Games that write this let a proposal pass only if it holds, so it is presumed to.
DEPENDING = (
    maybe("this( proposal)?( is)?")
    + either(
        say("depends (up)?on|dependent on|requires"),
        say("incompatible with|conflicts with").means(negated=True),
    )
    + one_or_more((maybe("proposals") + _PROPOSAL).gives("test", _on_proposal))
).gives("tests", _dependencies)
