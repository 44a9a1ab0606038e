"""What the totals show, and what a proposal changes in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from math import sqrt
from typing import NamedTuple

from nomictool.selfplay.totals import USUAL, Rate, Totals, Witness, mean, z_for

RISK = 0.01  # of a false finding among all the cards, and likewise for the seats
_DOMINANT = 0.7  # the share of wins that a card's player must clearly pass
_REFUSALS = 10  # matches, before a card is called unplayable
_STALLS = 0.02  # the share of matches that must clearly stall
_SEATS = ("first", "second")


class Finding(NamedTuple):
    kind: str
    about: str
    message: str
    witness: Witness


def findings(totals: Totals, drawn: bool) -> Iterator[Finding]:
    """Cards are compared only in `drawn` decks, where chance alone decides who has one."""
    shown = totals.witnesses
    for (kind, about), count in sorted(totals.signs.items()):
        rate, witness = Rate(count, totals.games), shown[kind, about]
        if kind == "endless":
            message = f"{rate} matches reached a position in which {witness.sign.message}"
        elif kind == "stall":
            if rate.interval()[0] <= _STALLS:
                continue
            message = f"{rate} matches were given up, as where {witness.sign.message}"
        else:
            message = f"{witness.sign.message} (seen in {rate} matches)"
        yield Finding(kind, about, message, witness)
    z = z_for(2 * RISK, len(totals.cards))  # one-sided
    for card, of in totals.cards.items():
        if drawn and of.when_held.interval(z)[0] > 0.5 and of.when_played.interval()[0] > _DOMINANT:
            message = (
                f"where only one side played {card}, it won {of.when_played} matches; "
                f"where only one deck had it, that won {of.when_held}"
            )
            yield Finding("dominant", card, message, shown["dominant", card])
        if not of.playable and of.refused >= _REFUSALS:
            witness = shown["unplayable", card]
            message = f"{card} was held in {of.refused} matches, and could never be played: "
            yield Finding("unplayable", card, message + witness.sign.message, witness)
    if totals.ties.count and totals.ties.interval()[0] > 0.5:
        message = f"{totals.ties} matches ended without a single winner"
        yield Finding("tie", "matches", message, shown["tie", ""])
    low, high = (first := totals.first_seat).interval(z_for(RISK))
    if not low <= 0.5 <= high:
        seat = int(high < 0.5)
        wins = Rate(first.of - first.count if seat else first.count, first.of)
        message = f"the {_SEATS[seat]} seat won {wins} matches"
        yield Finding("seat", f"{_SEATS[seat]} seat", message, shown["seat", str(seat)])


def is_added(finding: Finding, before: Totals, after: Totals, changed: Collection[str]) -> bool:
    """For one that was not made before: whether that is more than luck near a threshold."""
    key = finding.kind, finding.about
    if finding.kind == "seat":
        return before.first_seat.apart(after.first_seat) > USUAL
    if finding.kind == "tie":
        return before.ties.apart(after.ties) > USUAL
    if finding.kind in ("stall", "endless"):
        was, now = (Rate(totals.signs[key], totals.games) for totals in (before, after))
        return was.apart(now) > USUAL
    if finding.kind == "dominant" and finding.about not in changed:
        old, new = before.cards[finding.about], after.cards[finding.about]
        return (
            max(old.when_held.apart(new.when_held), old.when_played.apart(new.when_played)) > USUAL
        )
    return True


def significant_changes(before: Totals, after: Totals) -> Iterator[str]:
    """Each difference that is too large for luck, allowing for how many are looked for."""
    rates = {
        "matches finished": (before.share("finished"), after.share("finished")),
        "matches unjudged": (before.share("unjudged"), after.share("unjudged")),
        "ties": (before.ties, after.ties),
        "wins of the first seat": (before.first_seat, after.first_seat),
    }
    for name in sorted(before.decks.keys() & after.decks.keys()):
        rates[f"wins of the deck {name}"] = before.decks[name], after.decks[name]
    for card in sorted(before.cards.keys() & after.cards.keys()):
        rates[f"wins when {card} is played"] = (
            before.cards[card].when_played,
            after.cards[card].when_played,
        )
    z = z_for(RISK, len(rates) + 1)
    if _means_apart(before.lengths, after.lengths) > z:
        yield f"mean length: {mean(before.lengths):.1f} → {mean(after.lengths):.1f} turns"
    for what, (was, now) in rates.items():
        if was.apart(now) > z:
            yield f"{what}: {was.count / was.of:.0%} → {now.count / now.of:.0%}"


def _means_apart(one: Counter[int], other: Counter[int]) -> float:
    """The difference, in standard errors. Small samples show none."""
    if min(one.total(), other.total()) < 10:
        return 0
    variance = 0.0
    for counts in (one, other):
        middle, size = mean(counts), counts.total()
        variance += sum(n * (v - middle) ** 2 for v, n in counts.items()) / (size - 1) / size
    return abs(mean(one) - mean(other)) / sqrt(variance or 1e-9)
