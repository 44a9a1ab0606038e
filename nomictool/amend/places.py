"""From an address to the places in texts that it names, or to the reason why there are none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from nomictool.amend.parts import describe, describe_all, matches, units, wordings
from nomictool.amend.result import AmbiguousError, MissingError, listed, or_void, quoted
from nomictool.proposal.model import Part
from nomictool.rulebook.quotes import nearest_text
from nomictool.rulebook.spans import Span, whole
from nomictool.rulebook.words import capitalised, counted

_IN_FULL = 400  # characters of a quotation that a refusal shows


@dataclass(frozen=True)
class Passage:
    """A span of the text of a rule or a property."""

    ref: str  # the rule's, or the property's name
    text: str
    span: Span


class ManyPlacesError(AmbiguousError):
    """The part at `depth` in an address matches once in each of `refs`."""

    def __init__(self, *detail: str, remedy: str, depth: int, refs: list[str]) -> None:
        super().__init__(*detail, remedy=remedy)
        self.depth, self.refs = depth, refs


def find_passages(texts: dict[str, str], parts: Sequence[Part], holder: str) -> list[Passage]:
    """What `parts` name in `texts`, which are by ref. `holder` is what messages call those."""
    found = [Passage(ref, text, whole(text)) for ref, text in texts.items()]
    many = False
    for depth, part in enumerate(parts):
        where = describe_all(parts[:depth], holder)
        inner = [[Passage(p.ref, p.text, s) for s in matches(p.text, part, p.span)] for p in found]
        if not any(inner):
            raise _missing(found, part, where)
        groups = inner if many else [[passage for group in inner for passage in group]]
        for group in groups:
            if len(group) > 1 and (not part.every or part.through):
                raise _ambiguous(group, part, where, depth)
        found = [passage for group in inner for passage in group]
        many = many or part.every
    return found


def _missing(scopes: list[Passage], part: Part, where: str) -> MissingError:
    lacking = f"{capitalised(where)} does not contain {describe(part, _IN_FULL)}."
    for each in filter(None, (part, part.through)):
        for words in wordings(each):
            if not any(matches(p.text, Part("quote", text=words), p.span) for p in scopes):
                return _misquoted(scopes, words, lacking)
    count = ""
    if part.nth and not part.through:
        plain = Part(part.kind, text=part.text if part.kind == "quote" else None)
        number = sum(len(matches(p.text, plain, p.span)) for p in scopes)
        count = f"It has {counted(number, 'instance' if part.kind == 'quote' else part.kind)}."
    elif part.kind != "quote" and len(scopes) == 1:
        text = scopes[0].text
        spans = units(text, part.kind, scopes[0].span)
        openings = [quoted(" ".join(span.of(text).split()[:5])) for span in spans]
        count = f"Its {part.kind}s begin {listed(openings)}." if spans else ""
    return MissingError(lacking, count, remedy=or_void("Correct the address"))


def _misquoted(scopes: list[Passage], words: str, lacking: str) -> MissingError:
    (likeness, near), ref = max((nearest_text(p.span.of(p.text), words), p.ref) for p in scopes)
    remedy = or_void("Correct the quotation")
    if likeness < 0.4:
        return MissingError(lacking, remedy=remedy)
    elsewhere = f", in {ref}" if len({scope.ref for scope in scopes}) > 1 else ""
    hint = f"The nearest text is {quoted(near, _IN_FULL)}{elsewhere}."
    return MissingError(lacking, hint, remedy=remedy, near=(words, near))


def _ambiguous(found: list[Passage], part: Part, where: str, depth: int) -> ManyPlacesError:
    shown = [
        f"{p.ref}: {quoted(p.text[max(p.span.start - 20, 0) : p.span.end + 20], 100)}"
        for p in found[:8]
    ]
    return ManyPlacesError(
        f"In {where}, {describe(part)} matches {len(found)} times:",
        *(f"  {n}. {line}" for n, line in enumerate(shown, 1)),
        remedy='Narrow the address, choose one with "nth", or say "every: true".',
        depth=depth,
        refs=[passage.ref for passage in found],
    )
